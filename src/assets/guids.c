#include "assets/guids.h"

#include "base/hash.h"

typedef struct entry {
    const char *path;
    sky_guid claimed; /* what its .meta file or its path says */
    sky_guid guid;    /* another, when a second file makes the same claim */
    bool has_meta;
} entry;

struct sky_guids {
    sky_arena arena;
    sky_asset_paths paths;
    sky_index by_guid;
    bool is_filled;
    uint64_t version; /* of the staging, when it was filled */
};

sky_guids *sky_guids_create(void)
{
    return calloc(1, sizeof(sky_guids));
}

void sky_guids_destroy(sky_guids *guids)
{
    if (!guids)
        return;
    sky_arena_free(&guids->arena);
    sky_index_free(&guids->by_guid);
    free(guids);
}

static uint64_t guid_key(const sky_guid *guid)
{
    return sky_hash_text((sky_str){guid->text, sizeof guid->text}) | 1;
}

static const entry *look_up(const sky_guids *guids, const sky_guid *guid)
{
    const entry *found = guids->is_filled ? sky_index_get(&guids->by_guid, guid_key(guid)) : NULL;
    return found && strcmp(found->guid.text, guid->text) == 0 ? found : NULL;
}

/* Filling */

static bool read_claim(const sky_project *project, entry *e, const char *path)
{
    sky_arena scratch = {0};
    sky_meta meta;
    sky_error problem;
    bool ok =
        sky_meta_read(project, &scratch, path, &meta, &problem) || problem.code != SKY_ERR_OUT_OF_MEMORY;
    *e = (entry){path, meta.guid, meta.guid, meta.file};
    sky_arena_free(&scratch);
    return ok;
}

/* A file whose guid is taken gets its path's, or else the hash of that, and so on. */
static bool enter(sky_guids *guids, entry *e)
{
    if (sky_index_get(&guids->by_guid, guid_key(&e->guid)))
        e->guid = sky_guid_of_text(e->path);
    while (sky_index_get(&guids->by_guid, guid_key(&e->guid)))
        e->guid = sky_guid_of_text(e->guid.text);
    return sky_index_put(&guids->by_guid, guid_key(&e->guid), e);
}

static bool fill(const sky_project *project, sky_guids *guids, sky_error *err)
{
    guids->is_filled = false;
    sky_arena_reset(&guids->arena);
    sky_index_clear(&guids->by_guid);
    if (!sky_asset_scan(project, &guids->arena, &guids->paths, err))
        return false;

    /* A guid that is written down comes before one that merely follows from a path. */
    size_t count = guids->paths.count;
    entry *entries = sky_arena_array(&guids->arena, entry, count + 1);
    bool ok = entries;
    for (size_t i = 0; ok && i < count; i++)
        ok = read_claim(project, &entries[i], guids->paths.items[i]) &&
             (!entries[i].has_meta || enter(guids, &entries[i]));
    for (size_t i = 0; ok && i < count; i++)
        ok = entries[i].has_meta || enter(guids, &entries[i]);

    guids->is_filled = ok;
    guids->version = project->staged.version;
    return ok || sky_fail_memory(err);
}

static bool is_fresh(const sky_project *project)
{
    return project->guids->is_filled && project->guids->version == project->staged.version;
}

static bool refresh(const sky_project *project, sky_error *err)
{
    return is_fresh(project) || fill(project, project->guids, err);
}

/* Asking */

/* Without memory this is false, and the scan that follows reports it. */
static bool still_holds(const sky_project *project, const entry *e)
{
    sky_file_status status;
    sky_guid claimed;
    sky_error ignored;
    return sky_project_status(project, sky_str_of(e->path), &status, &ignored) &&
           status.kind == SKY_FILE_REGULAR && sky_asset_guid(project, e->path, &claimed, &ignored) &&
           strcmp(claimed.text, e->claimed.text) == 0;
}

bool sky_guids_find(const sky_project *project, const sky_guid *guid, const char **path, sky_error *err)
{
    const entry *found = look_up(project->guids, guid);
    if (!found || !still_holds(project, found)) {
        if (!(found ? fill(project, project->guids, err) : refresh(project, err)))
            return false;
        found = look_up(project->guids, guid);
    }
    *path = found ? found->path : NULL;
    return true;
}

bool sky_guids_paths(const sky_project *project, sky_asset_paths *paths, sky_error *err)
{
    if (!refresh(project, err))
        return false;
    *paths = project->guids->paths;
    return true;
}

bool sky_asset_settle_guid(const sky_project *project, const char *path, sky_guid *guid, sky_error *err)
{
    const char *owner;
    if (!sky_guids_find(project, guid, &owner, err))
        return false;
    if (!owner || strcmp(owner, path) == 0)
        return true;
    if (!refresh(project, err))
        return false;

    /* Retraces the steps of `enter`. */
    const entry *found = look_up(project->guids, guid);
    for (bool first = true; found && strcmp(found->path, path) != 0; first = false) {
        *guid = sky_guid_of_text(first ? path : guid->text);
        found = look_up(project->guids, guid);
    }
    return true;
}
