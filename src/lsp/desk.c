#include "lsp/desk.h"

#include <unistd.h>

#include "assets/path_walk.h"
#include "lsp/uri.h"

/* The file need not exist yet. */
static const char *real_path_of(sky_arena *arena, const char *path)
{
    sky_path_walk walk = {.root = "/"};
    return path && sky_path_walk_to(&walk, sky_str_of(path)) ? sky_arena_text(arena, sky_str_of(walk.reached))
                                                             : NULL;
}

sky_lsp_document *sky_lsp_find_document(const sky_lsp_desk *desk, sky_str uri)
{
    SKY_EACH(document, desk->documents) {
        if (sky_str_equal(document->uri, uri))
            return document;
    }
    return NULL;
}

sky_lsp_document *sky_lsp_open_document(sky_lsp_desk *desk, sky_str uri)
{
    sky_lsp_document *document = sky_lsp_find_document(desk, uri);
    if (document || !(document = calloc(1, sizeof *document)))
        return document;
    document->next = desk->documents;
    desk->documents = document;
    document->uri = (sky_str){sky_arena_text(&document->names, uri), uri.size};
    document->path = sky_path_of_uri(&document->names, uri);
    document->real_path = real_path_of(&document->names, document->path);
    if (!document->names.failed)
        return document;
    sky_lsp_close_document(desk, document);
    return NULL;
}

void sky_lsp_close_document(sky_lsp_desk *desk, sky_lsp_document *document)
{
    sky_lsp_document **link = &desk->documents;
    while (*link != document)
        link = &(*link)->next;
    *link = document->next;
    sky_arena_free(&document->names);
    sky_buf_free(&document->text);
    free(document);
}

/* Folders are kept without a final slash. */
static sky_str folder_name(const char *folder)
{
    sky_str name = sky_str_of(folder);
    while (name.size > 1 && name.data[name.size - 1] == '/')
        name.size--;
    return name;
}

bool sky_lsp_add_folder(sky_lsp_desk *desk, const char *folder)
{
    sky_lsp_remove_folder(desk, folder);
    char *copy = sky_str_copy(folder_name(folder));
    if (copy && sky_array_push(&desk->folders, copy))
        return true;
    free(copy);
    return false;
}

void sky_lsp_remove_folder(sky_lsp_desk *desk, const char *folder)
{
    size_t kept = 0;
    for (size_t i = 0; i < desk->folders.count; i++) {
        if (sky_str_is(folder_name(folder), desk->folders.items[i]))
            free(desk->folders.items[i]);
        else
            desk->folders.items[kept++] = desk->folders.items[i];
    }
    desk->folders.count = kept;
}

void sky_lsp_desk_free(sky_lsp_desk *desk)
{
    while (desk->documents)
        sky_lsp_close_document(desk, desk->documents);
    for (size_t i = 0; i < desk->folders.count; i++)
        free(desk->folders.items[i]);
    sky_array_free(&desk->folders);
}

/* Studies */

static const char *game_folder_around(sky_arena *arena, const char *path)
{
    for (size_t size = strlen(path); size-- > 1;) {
        if (path[size] == '/' &&
            access(sky_arena_printf(arena, "%.*s/game.json", (int)size, path), F_OK) == 0)
            return sky_arena_text(arena, (sky_str){path, size});
    }
    return NULL;
}

static const char *project_folder(const sky_lsp_desk *desk, const sky_lsp_document *document,
                                  sky_arena *arena)
{
    const char *path = document->real_path ? document->path : NULL; /* it has a sane length then */
    const char *game = path ? game_folder_around(arena, path) : NULL, *nearest = NULL;
    for (size_t i = 0; path && i < desk->folders.count; i++) {
        const char *folder = desk->folders.items[i];
        if (sky_path_within(folder, path) && (!nearest || strlen(folder) > strlen(nearest)))
            nearest = folder;
    }
    return game                      ? game
           : nearest                 ? nearest
           : desk->folders.count > 0 ? desk->folders.items[0]
                                     : desk->home->root;
}

/* Staged writes are seen by reads and, since these never land, by nothing else. */
static bool open_project(sky_lsp_study *study)
{
    const sky_lsp_desk *desk = study->desk;
    sky_error err;
    if (!sky_project_open(&study->project, study->folder, &err))
        return err.code != SKY_ERR_OUT_OF_MEMORY;
    for (size_t i = 0; i < desk->home->allowed.count; i++) {
        if (!sky_project_allow_mount(&study->project, desk->home->allowed.items[i], &err) &&
            err.code == SKY_ERR_OUT_OF_MEMORY)
            return false;
    }
    SKY_EACH(document, desk->documents) {
        if (document->real_path && !sky_staging_write(&study->project.staged, document->real_path,
                                                      sky_buf_str(&document->text), &err))
            return false;
    }
    return true;
}

bool sky_lsp_begin_study(sky_lsp_study *study, const sky_lsp_desk *desk, const sky_lsp_document *document,
                         sky_arena *arena)
{
    sky_str text = sky_buf_str(&document->text);
    *study = (sky_lsp_study){desk, arena, sky_lines_of(arena, text),
                             .folder = project_folder(desk, document, arena)};
    if (open_project(study))
        study->sim = sky_sim_create(
            &(sky_sim_config){&study->heap, desk->components, study->project.root ? &study->project : NULL});
    if (study->sim)
        study->analysis = sky_analyze(
            arena, (sky_code_world){&study->heap, sky_sim_language(study->sim), desk->components}, text);
    arena->failed |= !study->analysis;
    return !arena->failed;
}

void sky_lsp_end_study(sky_lsp_study *study)
{
    sky_sim_destroy(study->sim);
    sky_project_close(&study->project);
    sky_heap_free(&study->heap);
}

/* An editor takes two spellings of a path for two files, so its own spelling is kept wherever that is true.
 */
sky_str sky_lsp_module_uri(const sky_lsp_study *study, const char *module)
{
    sky_arena *arena = study->arena;
    const char *spelled = sky_arena_printf(arena, "%s/%s", study->folder, module), *real = spelled;
    sky_buf resolved = {0};
    sky_error err;
    if (sky_project_resolve(&study->project, sky_str_of(module), &resolved, &err))
        real = sky_arena_text(arena, sky_buf_str(&resolved));
    else
        arena->failed |= err.code == SKY_ERR_OUT_OF_MEMORY;
    sky_buf_free(&resolved);

    SKY_EACH(document, study->desk->documents) {
        if (sky_str_is(sky_str_of(document->real_path), real))
            return document->uri;
    }
    bool spelled_leads_there = sky_str_is(sky_str_of(real_path_of(arena, spelled)), real);
    return sky_str_of(sky_uri_of_path(arena, spelled_leads_there ? spelled : real));
}
