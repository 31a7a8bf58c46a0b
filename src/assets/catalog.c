/* What kind of asset a file is, and which file a reference means. */
#include "assets/catalog.h"

#include "assets/guids.h"
#include "base/suggest.h"

enum { PATH_SUGGEST_DISTANCE = 6 };

const char *const sky_asset_type_names[] = {
    "scene", "prefab", "material", "script", "sequence", "controller", "animation",
    "agent", "mesh",   "texture",  "audio",  "video",    "dialogue",   NULL,
};

static_assert(SKY_COUNT(sky_asset_type_names) == SKY_ASSET_NONE + 1, "a name for each type");

enum { MAX_ENDINGS = 5 };

static const char *const endings[SKY_ASSET_NONE][MAX_ENDINGS] = {
    [SKY_ASSET_SCENE] = {".sky.json"},
    [SKY_ASSET_PREFAB] = {".prefab.json"},
    [SKY_ASSET_MATERIAL] = {".mat.json"},
    [SKY_ASSET_SCRIPT] = {".wander"},
    [SKY_ASSET_SEQUENCE] = {".sequence.json"},
    [SKY_ASSET_CONTROLLER] = {".animctl.json"},
    [SKY_ASSET_ANIMATION] = {".anim"},
    [SKY_ASSET_AGENT] = {".agent.json"},
    [SKY_ASSET_MESH] = {".obj", ".glb", ".gltf", ".ply", ".stl"},
    [SKY_ASSET_TEXTURE] = {".png", ".jpg", ".jpeg", ".hdr"},
    [SKY_ASSET_AUDIO] = {".wav", ".mp3", ".flac", ".ogg", ".m4a"},
    [SKY_ASSET_VIDEO] = {".mp4", ".mov", ".webm"},
    [SKY_ASSET_DIALOGUE] = {".dialogue"},
};

bool sky_path_has_ending(sky_str path, const char *ending)
{
    size_t size = strlen(ending);
    return path.size >= size &&
           sky_str_equal_ignoring_case(sky_str_slice(path, path.size - size, path.size), sky_str_of(ending));
}

const char *sky_asset_ending(sky_str path, sky_asset_type type)
{
    for (size_t i = 0; type < SKY_ASSET_NONE && i < MAX_ENDINGS && endings[type][i]; i++)
        if (sky_path_has_ending(path, endings[type][i]))
            return endings[type][i];
    return NULL;
}

sky_asset_type sky_asset_type_of(sky_str path)
{
    sky_asset_type type = 0;
    while (type < SKY_ASSET_NONE && !sky_asset_ending(path, type))
        type++;
    return type;
}

/* References */

sky_asset_reference sky_asset_reference_parse(sky_str text)
{
    static const char *const schemes[] = {"asset:", "prefab:", "guid:"};
    size_t start = 0, end = text.size;
    for (size_t i = 0; i < SKY_COUNT(schemes); i++)
        if (sky_str_starts_with(text, sky_str_of(schemes[i])))
            start = strlen(schemes[i]);

    sky_str scheme = sky_str_slice(text, 0, start);
    bool is_guid = sky_str_is(scheme, "guid:");

    /* A file's own name may have a # too, so a part has to follow a guid or an asset's ending. */
    const char *mark = text.size ? memrchr(text.data, '#', text.size) : NULL;
    sky_str before = sky_str_slice(text, 0, mark ? (size_t)(mark - text.data) : end);
    if (is_guid || (sky_asset_type_of(before) != SKY_ASSET_NONE && sky_asset_type_of(text) == SKY_ASSET_NONE))
        end = before.size;
    return (sky_asset_reference){scheme, sky_str_slice(text, start, end), sky_str_slice(text, end, text.size),
                                 is_guid};
}

static const char *keep(sky_arena *arena, sky_str path, sky_error *err)
{
    const char *kept = sky_arena_text(arena, path);
    return !arena->failed || sky_fail_memory(err) ? kept : NULL;
}

static const char *spell(const sky_project *project, sky_arena *arena, sky_str path, sky_file_kind *kind,
                         sky_error *err)
{
    sky_buf absolute = {0}, shown = {0};
    const char *spelled = NULL;
    if (sky_project_resolve(project, path, &absolute, err)) {
        *kind = sky_staging_status(&project->staged, absolute.data).kind;
        sky_project_show(project, absolute.data, &shown);
        arena->failed |= shown.failed;
        spelled = keep(arena, sky_buf_str(&shown), err);
    }
    sky_buf_free(&shown);
    sky_buf_free(&absolute);
    return spelled;
}

const char *sky_asset_path(const sky_project *project, sky_arena *arena, sky_str reference, sky_error *err)
{
    sky_asset_reference parts = sky_asset_reference_parse(reference);
    sky_file_kind kind;
    if (parts.is_guid)
        return sky_asset_find(project, arena, reference, err);
    return spell(project, arena, parts.target, &kind, err);
}

bool sky_asset_target(const sky_project *project, sky_arena *arena, sky_str reference, sky_str *path,
                      sky_error *err)
{
    sky_asset_reference parts = sky_asset_reference_parse(reference);
    const char *found = parts.is_guid ? sky_asset_find(project, arena, reference, err) : NULL;
    *path = found ? sky_str_of(found) : parts.target;
    return found || !parts.is_guid;
}

bool sky_asset_hint(const sky_project *project, sky_str typed, sky_error *err)
{
    sky_asset_paths paths;
    if (!sky_guids_paths(project, &paths, err))
        return false;
    sky_suggestion suggestion = sky_suggest_start(typed, PATH_SUGGEST_DISTANCE);
    for (size_t i = 0; i < paths.count; i++)
        sky_suggest_offer(&suggestion, sky_str_of(paths.items[i]));

    /* Or the name is right and the folder is not. */
    for (size_t i = 0; !suggestion.best.data && i < paths.count; i++) {
        const char *slash = strrchr(paths.items[i], '/');
        if (slash && sky_path_has_ending(typed, slash + 1))
            suggestion.best = sky_str_of(paths.items[i]);
    }
    if (!sky_suggest_hint(&suggestion, err))
        sky_error_hint(err, "asset_list shows the project's assets");
    return false;
}

static const char *find_by_guid(const sky_project *project, sky_arena *arena, sky_str text, sky_error *err)
{
    sky_guid guid;
    const char *path = NULL;
    if (sky_guid_parse(text, &guid) && !sky_guids_find(project, &guid, &path, err))
        return NULL;
    if (path)
        return keep(arena, sky_str_of(path), err);
    sky_error_set(err, SKY_ERR_NOT_FOUND, "no asset has the guid \"%.*s\"", SKY_STR_ARG(text));
    sky_error_hint(err, "a guid is 32 hex digits; asset_info gives an asset's");
    return NULL;
}

const char *sky_asset_find(const sky_project *project, sky_arena *arena, sky_str reference, sky_error *err)
{
    sky_asset_reference parts = sky_asset_reference_parse(reference);
    if (parts.is_guid)
        return find_by_guid(project, arena, parts.target, err);
    sky_file_kind kind;
    const char *path = spell(project, arena, parts.target, &kind, err);
    if (!path || kind == SKY_FILE_REGULAR)
        return path;
    sky_error_set(err, SKY_ERR_NOT_FOUND, "the project has no file \"%.*s\"", SKY_STR_ARG(parts.target));
    sky_asset_hint(project, parts.target, err);
    return NULL;
}

const char *sky_asset_follow(const sky_project *project, sky_arena *arena, sky_str guid, sky_str reference,
                             sky_error *err)
{
    if (reference.size == 0)
        return find_by_guid(project, arena, guid, err);
    const char *named = sky_asset_find(project, arena, reference, err);
    sky_guid wanted, actual;
    if (!sky_guid_parse(guid, &wanted) || (!named && err->code == SKY_ERR_OUT_OF_MEMORY))
        return named;
    if (named && !sky_asset_guid(project, named, &actual, err))
        return NULL;
    if (named && strcmp(actual.text, wanted.text) == 0)
        return named;

    sky_error problem;
    const char *owner;
    if (sky_guids_find(project, &wanted, &owner, &problem))
        return owner ? keep(arena, sky_str_of(owner), err) : named;
    *err = problem;
    return NULL;
}
