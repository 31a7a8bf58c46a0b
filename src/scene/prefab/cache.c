/* Finding a prefab in the project, and reading it only once. */
#include "assets/catalog.h"
#include "scene/content.h"
#include "scene/prefab/prefab.h"

/* Scripts can make up references without end. Past this many, only files are remembered. */
enum { MAX_REMEMBERED = 4096 };

static const char *locate(const sky_scene *scene, sky_arena *arena, sky_str guid, sky_str reference,
                          sky_error *err)
{
    if (scene->project)
        return sky_asset_follow(scene->project, arena, guid, reference, err);
    sky_error_set(err, SKY_ERR_NOT_FOUND, "there is no project to find %.*s in", SKY_STR_ARG(reference));
    return NULL;
}

static sky_prefab *read_file(const sky_scene *scene, const char *path, sky_warnings *warnings, sky_error *err)
{
    sky_buf text = {0};
    sky_guid guid;
    sky_prefab *prefab = NULL;
    if (sky_project_read_text(scene->project, sky_str_of(path), SKY_JSON_MAX_SIZE, &text, err) &&
        sky_asset_guid(scene->project, path, &guid, err))
        prefab = sky_prefab_parse(scene, sky_buf_str(&text), path, warnings, err);
    else if (err->code == SKY_ERR_INVALID_ENCODING)
        err->code = SKY_ERR_INVALID_PREFAB;
    sky_buf_free(&text);

    if (prefab && !(sky_string_assign(scene->heap, &prefab->source, sky_str_of(path)) &&
                    sky_string_assign(scene->heap, &prefab->guid, sky_str_of(guid.text)))) {
        sky_prefab_free(prefab);
        sky_fail_memory(err);
        return NULL;
    }
    return prefab;
}

sky_prefab *sky_prefab_load(const sky_scene *scene, sky_str reference, sky_warnings *warnings, sky_error *err)
{
    sky_arena arena = {0};
    const char *path = locate(scene, &arena, sky_str_of(""), reference, err);
    sky_prefab *prefab = path ? read_file(scene, path, warnings, err) : NULL;
    sky_arena_free(&arena);
    return prefab;
}

/* The cache. Its keys are the addresses of interned texts: a path, a reference, or a baseline. */

typedef struct cache_entry {
    sky_string *key;
    sky_prefab *prefab; /* NULL for a failure */
    bool owns_prefab;
    sky_error failure;
} cache_entry;

static const cache_entry *look_up(const sky_prefab_cache *cache, const sky_string *key)
{
    return key ? sky_index_get(&cache->entries, sky_address_key(key)) : NULL;
}

static sky_prefab *outcome(const cache_entry *entry, sky_error *err)
{
    if (!entry->prefab)
        *err = entry->failure;
    return entry->prefab;
}

/* Stores a prefab, or else the failure in `err`, and passes it on. */
static sky_prefab *remember(sky_prefab_cache *cache, sky_heap *heap, sky_str key, sky_prefab *prefab,
                            bool owns, sky_error *err)
{
    if (!prefab && err->code == SKY_ERR_OUT_OF_MEMORY)
        return NULL;
    sky_string *interned = sky_string_intern(heap, key);
    cache_entry *entry = interned ? malloc(sizeof *entry) : NULL;
    if (entry && sky_index_put(&cache->entries, sky_address_key(interned), entry)) {
        *entry = (cache_entry){interned, prefab, owns, prefab ? (sky_error){0} : *err};
        return prefab;
    }
    free(entry);
    sky_string_release(heap, interned);
    sky_prefab_free(owns ? prefab : NULL);
    sky_fail_memory(err);
    return NULL;
}

static sky_prefab *cached_file(sky_prefab_cache *cache, const sky_scene *scene, const char *path,
                               sky_warnings *warnings, sky_error *err)
{
    const cache_entry *entry = look_up(cache, sky_string_find_interned(scene->heap, sky_str_of(path)));
    return entry ? outcome(entry, err)
                 : remember(cache, scene->heap, sky_str_of(path), read_file(scene, path, warnings, err), true,
                            err);
}

const sky_prefab *sky_prefab_cached(sky_prefab_cache *cache, const sky_scene *scene, sky_str guid,
                                    sky_str reference, sky_warnings *warnings, sky_error *err)
{
    sky_arena arena = {0};
    sky_str key =
        guid.size
            ? sky_str_of(sky_arena_printf(&arena, "%.*s\n%.*s", SKY_STR_ARG(guid), SKY_STR_ARG(reference)))
            : reference;
    const cache_entry *entry = look_up(cache, sky_string_find_interned(scene->heap, key));
    sky_prefab *prefab = NULL;
    if (arena.failed) {
        sky_fail_memory(err);
    } else if (entry) {
        prefab = outcome(entry, err);
    } else {
        const char *path = locate(scene, &arena, guid, reference, err);
        prefab = path ? cached_file(cache, scene, path, warnings, err) : NULL;
        if (cache->entries.count < MAX_REMEMBERED && !(path && sky_str_is(key, path)))
            prefab = remember(cache, scene->heap, key, prefab, false, err);
    }
    sky_arena_free(&arena);
    return prefab;
}

const sky_prefab *sky_prefab_baseline(sky_prefab_cache *cache, const sky_scene *scene, const sky_entity *root,
                                      sky_error *err)
{
    assert(root->prefab.baseline);
    const cache_entry *entry = look_up(cache, root->prefab.baseline);
    if (entry)
        return outcome(entry, err);
    sky_str text = sky_string_str(root->prefab.baseline);
    sky_prefab *prefab = sky_prefab_parse(scene, text, sky_string_text(root->prefab.source), NULL, err);
    return remember(cache, scene->heap, text, prefab, true, err);
}

bool sky_prefab_cache_next(const sky_prefab_cache *cache, size_t *cursor, const sky_string **path,
                           const sky_string **text)
{
    while (*cursor < cache->entries.capacity) {
        size_t i = (*cursor)++;
        const cache_entry *entry = cache->entries.entries[i].key ? cache->entries.entries[i].value : NULL;
        if (!entry)
            continue;
        *path = entry->prefab ? entry->prefab->source : entry->key;
        *text = entry->prefab ? entry->prefab->text : NULL;
        if (entry->prefab ? entry->owns_prefab && *path
                          : sky_asset_type_of(sky_string_str(*path)) == SKY_ASSET_PREFAB)
            return true;
    }
    return false;
}

void sky_prefab_cache_free(sky_prefab_cache *cache, sky_heap *heap)
{
    for (size_t i = 0; i < cache->entries.capacity; i++) {
        cache_entry *entry = cache->entries.entries[i].key ? cache->entries.entries[i].value : NULL;
        if (!entry)
            continue;
        sky_string_release(heap, entry->key);
        sky_prefab_free(entry->owns_prefab ? entry->prefab : NULL);
        free(entry);
    }
    sky_index_free(&cache->entries);
}
