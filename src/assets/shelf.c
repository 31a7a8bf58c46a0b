#include "assets/shelf.h"

#include "assets/catalog.h"
#include "base/hash.h"

typedef struct source {
    char *path;
    uint64_t state; /* of the file, when it was read */
} source;

typedef struct sky_shelved {
    const sky_loader *loader;
    char *reference;           /* NULL for a locker */
    SKY_ARRAY(source) sources; /* the first is the file itself */
    uint64_t checked;          /* the shelf's age, when they were last as noted */
    void *made;                /* NULL when `problem` says why */
    sky_error problem;
    bool is_wanted; /* it has been asked for since the last trim */
    struct sky_shelved *same_key, *earlier;
} entry;

typedef struct sky_shelf {
    sky_index by_key;
    entry *latest;
    uint64_t doubts, serials;
} shelf;

shelf *sky_shelf_create(void)
{
    return calloc(1, sizeof(shelf));
}

static void drop_made(entry *e)
{
    if (e->made && e->loader->free)
        e->loader->free(e->made);
    free(e->made);
    e->made = NULL;
}

static void empty(entry *e)
{
    drop_made(e);
    while (e->sources.count > 0)
        free(e->sources.items[--e->sources.count].path);
    e->checked = 0;
}

static void destroy(entry *e)
{
    empty(e);
    sky_array_free(&e->sources);
    free(e->reference);
    free(e);
}

/* The latest goes first, since it may use what came before it. */
void sky_shelf_destroy(shelf *s)
{
    if (!s)
        return;
    for (entry *e = s->latest, *earlier; e; e = earlier) {
        earlier = e->earlier;
        destroy(e);
    }
    sky_index_free(&s->by_key);
    free(s);
}

void sky_shelf_doubt(const sky_project *project)
{
    project->shelf->doubts++;
}

uint64_t sky_shelf_serial(const sky_project *project)
{
    return ++project->shelf->serials;
}

/* `reference` is NULL for a locker. */
static uint64_t key_of(const sky_loader *loader, const sky_str *reference)
{
    return ((reference ? sky_hash_text(*reference) : 0) ^ sky_address_key(loader)) | 1;
}

static void unlist(shelf *s, const entry *gone)
{
    const sky_str reference = sky_str_of(gone->reference);
    const uint64_t key = key_of(gone->loader, &reference);
    entry *first = sky_index_get(&s->by_key, key), **link = &first;
    while (*link != gone)
        link = &(*link)->same_key;
    *link = gone->same_key;
    sky_index_remove(&s->by_key, key);
    if (first)
        (void)sky_index_put(&s->by_key, key, first); /* it has had room for that */
}

void sky_shelf_trim(const sky_project *project)
{
    shelf *s = project->shelf;
    for (entry **link = &s->latest, *e; (e = *link);) {
        if (e->reference && !e->is_wanted) {
            *link = e->earlier;
            unlist(s, e);
            destroy(e);
            continue;
        }
        if (e->made && e->loader->trim)
            e->loader->trim(e->made);
        e->is_wanted = false;
        link = &e->earlier;
    }
}

static entry *find_or_add(shelf *s, const sky_loader *loader, const sky_str *reference)
{
    const uint64_t key = key_of(loader, reference);
    entry *first = sky_index_get(&s->by_key, key);
    for (entry *e = first; e; e = e->same_key) {
        if (e->loader == loader && !e->reference == !reference &&
            (!reference || sky_str_is(*reference, e->reference)))
            return e;
    }
    entry *e = malloc(sizeof *e);
    char *copy = reference ? sky_str_copy(*reference) : NULL;
    if (!e || (reference && !copy) || !sky_index_put(&s->by_key, key, e)) {
        free(e);
        free(copy);
        return NULL;
    }
    *e = (entry){loader, copy, .same_key = first, .earlier = s->latest};
    return s->latest = e;
}

void *sky_shelf_locker(const sky_project *project, const sky_loader *loader)
{
    entry *e = find_or_add(project->shelf, loader, NULL);
    if (e && !e->made)
        e->made = calloc(1, loader->size);
    return e ? e->made : NULL;
}

/* Files */

static uint64_t state_of(const sky_project *project, sky_str path)
{
    sky_file_status status;
    sky_error unused; /* reading it will fail in the same way */
    if (!sky_project_status(project, path, &status, &unused))
        return UINT64_MAX;
    return (status.size << 2 | status.kind) << 32 | status.stamp;
}

bool sky_loading_depend(sky_loading *loading, sky_str path)
{
    const source noted = {sky_str_copy(path), state_of(loading->project, path)};
    if (noted.path && sky_array_push(&loading->entry->sources, noted))
        return true;
    free(noted.path);
    return false;
}

bool sky_loading_read(sky_loading *loading, sky_str path, size_t limit, sky_buf *bytes, sky_error *err)
{
    if (!sky_loading_depend(loading, path))
        return sky_fail_memory(err);
    return sky_project_read_bytes(loading->project, path, limit, bytes, err);
}

const char *sky_shelf_source(const sky_project *project, const void *made, size_t index)
{
    const entry *e = project->shelf->latest;
    while (e && e->made != made)
        e = e->earlier;
    return e && index < e->sources.count ? e->sources.items[index].path : NULL;
}

static bool is_fresh(const entry *e, const sky_project *project, sky_str path)
{
    bool fresh = e->checked > 0 && sky_str_is(path, e->sources.items[0].path);
    for (size_t i = 0; fresh && i < e->sources.count; i++)
        fresh = state_of(project, sky_str_of(e->sources.items[i].path)) == e->sources.items[i].state;
    return fresh;
}

static bool load(entry *e, const sky_project *project, sky_str path, sky_error *err)
{
    sky_buf bytes = {0};
    sky_loading loading = {project, .serial = sky_shelf_serial(project), .entry = e};
    bool ok = sky_loading_read(&loading, path, e->loader->limit, &bytes, err);
    if (ok) {
        loading.path = e->sources.items[0].path;
        loading.bytes = sky_buf_str(&bytes);
        e->made = calloc(1, e->loader->size);
        ok = e->made ? e->loader->load(e->made, &loading, err) : sky_fail_memory(err);
    } else if (err->code == SKY_ERR_NOT_FOUND) {
        sky_asset_hint(project, path, err);
    }
    sky_buf_free(&bytes);
    return ok;
}

/* False when what came of it is not worth remembering. */
static bool refresh(entry *e, const sky_project *project)
{
    sky_arena arena = {0};
    sky_str path;
    bool is_named = sky_asset_target(project, &arena, sky_str_of(e->reference), &path, &e->problem);
    if (!is_named || !is_fresh(e, project, path)) {
        empty(e);
        if (is_named && !load(e, project, path, &e->problem))
            drop_made(e);
    }
    sky_arena_free(&arena);
    return e->made || (e->sources.count > 0 && e->problem.code != SKY_ERR_OUT_OF_MEMORY);
}

const void *sky_shelf_get(const sky_project *project, const sky_loader *loader, sky_str reference,
                          sky_error *err)
{
    if (!project || memchr(reference.data, '\0', reference.size)) {
        sky_error_set(err, SKY_ERR_NOT_FOUND, "the project has no file \"%.*s\"", SKY_STR_ARG(reference));
        return NULL;
    }
    entry *e = find_or_add(project->shelf, loader, &reference);
    if (!e) {
        (void)sky_fail_memory(err);
        return NULL;
    }
    e->is_wanted = true;
    const uint64_t age = 1 + project->shelf->doubts + project->staged.version;
    if (e->checked != age)
        e->checked = refresh(e, project) ? age : 0;
    if (!e->made)
        *err = e->problem;
    return e->made;
}
