#include "engine/ship/trace.h"

#include "assets/path_walk.h"
#include "assets/settings.h"
#include "base/hash.h"
#include "engine/ship/glob.h"
#include "media/model_file.h"

static uint64_t key_of(sky_str text)
{
    return sky_hash_text(text) | 1;
}

bool sky_usage_is_new(sky_usage *u, sky_index *index, sky_str text)
{
    if (sky_index_get(index, key_of(text)))
        return false;
    u->arena->failed |= !sky_index_put(index, key_of(text), u);
    return !u->arena->failed;
}

bool sky_usage_has(const sky_usage *u, const char *path)
{
    return sky_index_get(&u->used, key_of(sky_str_of(path)));
}

bool sky_usage_has_type(const sky_usage *u, sky_asset_type type)
{
    for (size_t i = 0; i < u->files.count; i++)
        if (sky_asset_type_of(sky_str_of(u->files.items[i].path)) == type)
            return true;
    return false;
}

const char *sky_usage_place(const sky_usage *u)
{
    return u->line ? sky_arena_printf(u->arena, "%s:%u", u->file, u->line) : u->file;
}

/* Wanting a file */

/* Without "." and "..", and with an inner mount's folder for its name. NULL for a path that depends on where
 * the project lies. */
static const char *tidy(const sky_usage *u, sky_str path)
{
    bool stays = path.size > 0 && path.data[0] != '/' && !sky_str_starts_with(path, sky_str_of("~/"));
    sky_buf out = {0};
    while (stays && path.size > 0) {
        sky_str name = sky_str_split(&path, "/");
        const sky_json *mount = out.size == 0 ? sky_json_find(u->inner_mounts, name) : NULL;
        name = mount ? sky_json_str(mount) : name;
        if (sky_str_is(name, "..")) {
            stays = out.size > 0;
            const char *slash = stays ? strrchr(out.data, '/') : NULL;
            sky_buf_truncate(&out, slash ? (size_t)(slash - out.data) : 0);
        } else if (name.size > 0 && !sky_str_is(name, ".")) {
            sky_buf_printf(&out, "%s%.*s", out.size ? "/" : "", SKY_STR_ARG(name));
        }
    }
    const char *tidied = stays ? sky_arena_text(u->arena, sky_buf_str(&out)) : NULL;
    u->arena->failed |= out.failed;
    sky_buf_free(&out);
    return tidied;
}

static bool fits(const sky_usage *u, const sky_json *pattern, const char *path)
{
    const char *written = pattern->string;
    const sky_json *mount = sky_json_find(u->inner_mounts, (sky_str){written, strcspn(written, "/")});
    return sky_glob_fits(mount ? sky_arena_printf(u->arena, "%s/%s", mount->string, written + mount->key_size)
                               : written,
                         path);
}

static bool is_excluded(const sky_usage *u, const char *path)
{
    SKY_JSON_EACH(pattern, sky_json_get(u->settings, "exclude"))
        if (fits(u, pattern, path))
            return strcmp(path, SKY_SETTINGS_FILE) != 0;
    return false;
}

static bool locate(const sky_usage *u, sky_str path, sky_used_file *file)
{
    sky_buf absolute = {0}, shown = {0};
    sky_error problem = {0};
    const bool found = sky_project_resolve(u->project, path, &absolute, &problem) &&
                       sky_staging_status(&u->project->staged, absolute.data).kind == SKY_FILE_REGULAR;
    if (found) {
        sky_project_show(u->project, absolute.data, &shown);
        *file = (sky_used_file){tidy(u, path), sky_arena_text(u->arena, sky_buf_str(&shown)),
                                sky_arena_text(u->arena, sky_buf_str(&absolute)), sky_usage_place(u)};
    }
    u->arena->failed |= shown.failed || problem.code == SKY_ERR_OUT_OF_MEMORY;
    sky_buf_free(&absolute);
    sky_buf_free(&shown);
    return found;
}

static void add(sky_usage *u, sky_used_file file)
{
    if (sky_usage_is_new(u, &u->used, sky_str_of(file.path)))
        u->arena->failed |= !sky_array_push(&u->files, file);
}

bool sky_usage_want(sky_usage *u, sky_str path)
{
    sky_used_file file;
    if (!locate(u, path, &file))
        return false;
    if (!file.path) {
        sky_warn(u->warnings, file.used_by, "the shipped game will not find \"%.*s\": write it as \"%s\"",
                 SKY_STR_ARG(path), file.real);
        file.path = file.real;
    }
    if (is_excluded(u, file.path) || is_excluded(u, file.real)) {
        sky_warn(u->warnings, file.used_by, "the game uses %s, which `exclude` leaves out", file.path);
        return true;
    }
    add(u, file);
    file.path = file.real;
    add(u, file);
    return true;
}

/* Reading one */

static void read_model(sky_usage *u)
{
    sky_error problem;
    const sky_model_file *model = sky_model_file_get(u->project, sky_str_of(u->file), &problem);
    if (!model) {
        sky_warn(u->warnings, "", "%s", problem.message);
        return;
    }
    if (model->flaws[0])
        sky_warn(u->warnings, u->file, "%s", model->flaws[0]);
    const char *side_file;
    for (size_t i = 1; (side_file = sky_shelf_source(u->project, model, i)); i++)
        sky_usage_want(u, sky_str_of(side_file));
}

static bool read_text(sky_usage *u, sky_asset_type type, sky_error *err)
{
    sky_buf text = {0};
    sky_arena scratch = {0};
    sky_document document = {u->file};
    bool ok = sky_project_read_text(u->project, sky_str_of(u->file), SKY_JSON_MAX_SIZE, &text, err);
    if (ok && type == SKY_ASSET_DIALOGUE) {
        sky_usage_read_dialogue(u, sky_buf_str(&text));
    } else if (ok && type == SKY_ASSET_SCRIPT) {
        ok =
            sky_usage_read_script(u, sky_buf_str(&text), false) ||
            sky_fail(err, SKY_ERR_COMPILE_FAILED, "%s does not compile; `skywalker check` says why", u->file);
    } else if (ok) {
        ok = sky_document_parse(&document, &scratch, sky_buf_str(&text), err);
        sky_usage_read_json(u, document.json);
    }
    sky_arena_free(&scratch);
    sky_buf_free(&text);
    return ok;
}

static bool read_file(sky_usage *u, const char *path, sky_error *err)
{
    const sky_asset_type type = sky_asset_type_of(sky_str_of(path));
    u->file = path;
    u->line = 0;
    sky_usage_want(u, sky_str_of(sky_arena_printf(u->arena, "%s" SKY_META_ENDING, path)));
    if (type == SKY_ASSET_MESH)
        read_model(u);
    const bool is_json =
        sky_path_has_ending(sky_str_of(path), ".json") && strcmp(path, SKY_SETTINGS_FILE) != 0;
    return !(is_json || type == SKY_ASSET_SCRIPT || type == SKY_ASSET_DIALOGUE) || read_text(u, type, err);
}

/* Where it starts */

static bool is_visible(sky_str absolute)
{
    return strrchr(absolute.data, '/')[1] != '.';
}

/* Fails for a mount that the user has not allowed. */
static bool sort_mounts(sky_usage *u, sky_error *err)
{
    u->inner_mounts = sky_json_object(u->arena);
    sky_buf folder = {0};
    bool ok = true;
    SKY_JSON_EACH(mount, sky_json_get(u->settings, "mounts")) {
        ok = ok && sky_project_resolve(u->project, sky_json_key(mount), &folder, err);
        const char *inner = ok ? sky_path_within(u->project->root, folder.data) : NULL;
        if (inner)
            sky_json_add(u->inner_mounts, mount->key, sky_json_text(u->arena, *inner ? inner : "."));
    }
    sky_buf_free(&folder);
    return ok;
}

static bool list_files(sky_usage *u, sky_error *err)
{
    if (!sky_project_scan(u->project, is_visible, u->arena, &u->all, err))
        return false;
    for (size_t i = 0; i < u->all.count; i++)
        if (sky_asset_type_of(sky_str_of(u->all.items[i])) == SKY_ASSET_SCENE)
            sky_usage_is_new(u, &u->scenes, sky_str_of(u->all.items[i]));
    return true;
}

static bool want_start_scene(sky_usage *u, sky_error *err)
{
    const char *start = sky_settings_start_scene(u->project, u->arena, err);
    if (!start)
        return false;
    if (!*start) {
        sky_error_set(err, SKY_ERR_NOT_FOUND, "there is no scene to ship in %s", u->project->root);
        return sky_hint(err, "name the folder of a game, which has a game.json or a .sky.json file");
    }
    if (is_excluded(u, start))
        return sky_fail(err, SKY_ERR_INVALID_VALUE, "`exclude` leaves out %s, where the game starts", start);
    sky_usage_want(u, sky_str_of(start));
    return true;
}

static void want_included(sky_usage *u, const sky_json *pattern)
{
    u->line = pattern->line;
    bool fits_any = false;
    for (size_t i = 0; i < u->all.count; i++) {
        const bool is_included = fits(u, pattern, u->all.items[i]);
        if (is_included && !is_excluded(u, u->all.items[i]))
            sky_usage_want(u, sky_str_of(u->all.items[i]));
        fits_any |= is_included;
    }
    if (!fits_any && !sky_usage_want(u, sky_json_str(pattern)))
        sky_warn(u->warnings, sky_usage_place(u), "no file fits \"%s\" of `include`", pattern->string);
}

static bool want_roots(sky_usage *u, sky_error *err)
{
    static const char *const files[] = {SKY_SETTINGS_FILE, "input.json", "audio.json"};
    static const char *const keys[] = {"startScene", "scenes", "sceneFlow", "saves", "icon"};
    u->file = SKY_SETTINGS_FILE;
    if (!want_start_scene(u, err))
        return false;
    for (size_t i = 0; i < SKY_COUNT(files); i++)
        sky_usage_want(u, sky_str_of(files[i]));
    for (size_t i = 0; i < SKY_COUNT(keys); i++)
        sky_usage_read_json(u, sky_json_get(u->settings, keys[i]));
    SKY_JSON_EACH(pattern, sky_json_get(u->settings, "include"))
        want_included(u, pattern);
    return true;
}

static int by_path(const void *a, const void *b)
{
    return strcmp(((const sky_used_file *)a)->path, ((const sky_used_file *)b)->path);
}

bool sky_usage_trace(sky_usage *u, sky_error *err)
{
    bool ok = sort_mounts(u, err) && list_files(u, err) && want_roots(u, err);
    for (size_t next = 0; ok && !u->arena->failed && next < u->files.count;) {
        ok = read_file(u, u->files.items[next++].path, err);
        if (next == u->files.count)
            sky_usage_want_portraits(u);
    }
    if (u->files.count > 0)
        qsort(u->files.items, u->files.count, sizeof *u->files.items, by_path);
    return u->arena->failed ? sky_fail_memory(err) : ok;
}

void sky_usage_free(sky_usage *u)
{
    sky_array_free(&u->files);
    sky_array_free(&u->characters);
    sky_array_free(&u->portraits);
    sky_array_free(&u->portrait_folders);
    sky_index_free(&u->used);
    sky_index_free(&u->tried);
    sky_index_free(&u->sources);
    sky_index_free(&u->scenes);
    sky_index_free(&u->seen_characters);
}
