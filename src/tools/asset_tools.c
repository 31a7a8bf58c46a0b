/* The catalog: listing, inspecting and registering the project's assets. */
#include <fnmatch.h>

#include "assets/catalog.h"
#include "scene/material.h"
#include "scene/prefab/prefab.h"
#include "tools/asset_clips.h"
#include "tools/asset_media.h"
#include "tools/asset_move.h"
#include "tools/asset_uses.h"
#include "tools/describe.h"
#include "tools/families.h"
#include "tools/workspace.h"

enum { NOTE_WIDTH = 160 };

typedef struct asset {
    const char *path;
    sky_asset_type type;
    sky_meta meta;
} asset;

/* A damaged .meta file is worth a warning, not a failure. */
static bool read_asset(sky_call *call, const char *path, asset *a, sky_error *err)
{
    *a = (asset){path, sky_asset_type_of(sky_str_of(path))};
    if (sky_meta_read(&call->workspace->project, call->arena, path, &a->meta, err))
        return true;
    sky_warn_of(call, "", err);
    return err->code != SKY_ERR_OUT_OF_MEMORY;
}

static bool settle_guid(sky_call *call, asset *a, sky_error *err)
{
    return sky_asset_settle_guid(&call->workspace->project, a->path, &a->meta.guid, err);
}

static const char *find_asset(sky_call *call, const char *argument, sky_error *err)
{
    const char *path =
        sky_asset_find(&call->workspace->project, call->arena, sky_arg_string(call, argument), err);
    if (!path || sky_asset_type_of(sky_str_of(path)) != SKY_ASSET_NONE)
        return path;
    sky_error_set(err, SKY_ERR_UNSUPPORTED, "%s is not a type of asset that the engine knows", path);
    sky_error_hint(err, "the ending tells the type; file_read reads any text file");
    return NULL;
}

/* {guid, path, type, tags, size, rev?, description?, source?, import?} */
static sky_json *asset_json(sky_call *call, const asset *a, bool with_rev)
{
    static const char *const further_keys[] = {"source", "import"};
    sky_arena *arena = call->arena;
    sky_file_status status;
    sky_error problem;
    if (!sky_project_status(&call->workspace->project, sky_str_of(a->path), &status, &problem))
        sky_warn_of(call, "", &problem);

    sky_json *json = sky_json_object(arena);
    sky_json_add(json, "guid", sky_json_text(arena, a->meta.guid.text));
    sky_json_add(json, "path", sky_json_text(arena, a->path));
    sky_json_add(json, "type", sky_json_text(arena, sky_asset_type_names[a->type]));
    sky_json_add(json, "tags", a->meta.tags ? sky_json_copy(arena, a->meta.tags) : sky_json_array(arena));
    sky_json_add(json, "size", sky_json_uint(arena, status.size));
    if (with_rev)
        sky_json_add(json, "rev", sky_json_uint(arena, status.stamp));
    if (*a->meta.description)
        sky_json_add(json, "description", sky_json_text(arena, a->meta.description));
    for (size_t i = 0; i < SKY_COUNT(further_keys); i++)
        sky_json_add(json, further_keys[i],
                     sky_json_copy(arena, sky_json_get(a->meta.file, further_keys[i])));
    return json;
}

/* materials/oak.mat.json (material) tags: wood floor - Worn planks */
static const char *asset_line(sky_call *call, const asset *a)
{
    sky_buf notes = {0}, line = {0};
    SKY_JSON_EACH(tag, a->meta.tags)
        sky_buf_printf(&notes, "%s %s", notes.size ? "" : " tags:", tag->string);
    if (*a->meta.description)
        sky_buf_printf(&notes, " - %s", a->meta.description);
    sky_buf_printf(&line, "%s (%s)", a->path, sky_asset_type_names[a->type]);
    sky_put_excerpt(&line, sky_str_of(sky_call_keep_text(call, &notes)), NOTE_WIDTH);
    return sky_call_keep_text(call, &line);
}

/* asset_list */

static bool has_tag(const asset *a, sky_str wanted)
{
    SKY_JSON_EACH(tag, a->meta.tags)
        if (sky_str_equal_ignoring_case(sky_json_str(tag), wanted))
            return true;
    return false;
}

static bool fits_query(const asset *a, sky_str query)
{
    const char *slash = strrchr(a->path, '/');
    if (strpbrk(query.data, "*?"))
        return fnmatch(query.data, a->path, FNM_CASEFOLD) == 0 ||
               (slash && fnmatch(query.data, slash + 1, FNM_CASEFOLD) == 0);
    return strcasestr(a->path, query.data) || strcasestr(a->meta.description, query.data) ||
           has_tag(a, query);
}

typedef struct listing {
    sky_json *assets;
    size_t offset, limit;
    size_t matches, shown; /* the text may show fewer than the JSON holds */
} listing;

static bool consider(sky_call *call, listing *list, const char *path, sky_error *err)
{
    if (sky_arg_given(call, "type") && sky_asset_type_of(sky_str_of(path)) != sky_arg_choice(call, "type"))
        return true;
    asset a;
    sky_str tag = sky_arg_string(call, "tag");
    if (!read_asset(call, path, &a, err))
        return false;
    if ((tag.size && !has_tag(&a, tag)) || !fits_query(&a, sky_arg_string(call, "query")))
        return true;

    size_t index = list->matches++;
    if (index < list->offset || index - list->offset >= list->limit)
        return true;
    if (!settle_guid(call, &a, err))
        return false;
    sky_json_push(list->assets, asset_json(call, &a, true));
    list->shown += sky_say_item(call, "%s", asset_line(call, &a));
    return true;
}

static bool asset_list(sky_call *call, sky_error *err)
{
    sky_asset_paths paths;
    if (!sky_asset_scan(&call->workspace->project, call->arena, &paths, err))
        return false;
    listing list = {sky_json_add(call->json, "assets", sky_json_array(call->arena)),
                    (size_t)sky_arg_int(call, "offset"), (size_t)sky_arg_int(call, "limit")};
    for (size_t i = 0; i < paths.count; i++)
        if (!consider(call, &list, paths.items[i], err))
            return false;

    sky_json_add(call->json, "matches", sky_json_uint(call->arena, list.matches));
    sky_json_add(call->json, "total", sky_json_uint(call->arena, paths.count));
    const char *total = sky_counted(call, paths.count, "asset", "assets");
    if (list.matches == paths.count)
        sky_say(call, "%s in the project", total);
    else
        sky_say(call, "%s among %s", sky_counted(call, list.matches, "match", "matches"), total);
    size_t next = list.offset + list.shown;
    if (next < list.matches)
        sky_say(call, "%zu more; repeat the call with offset %zu to read on", list.matches - next, next);
    return true;
}

/* asset_info. What is wrong inside a file is part of what there is to know about it, so it only warns. */

static void add_material(sky_call *call, const char *path)
{
    sky_material material;
    sky_error problem;
    if (sky_material_load(call->scene, call->arena, &material, sky_str_of(path), &path, call->warnings,
                          &problem))
        sky_json_add(call->json, "material", sky_material_to_json(call->arena, &material));
    else
        sky_warn_of(call, "", &problem);
    sky_material_release(call->scene, &material);
}

static void add_prefab(sky_call *call, const char *path)
{
    sky_error problem;
    sky_prefab *prefab = sky_prefab_load(call->scene, sky_str_of(path), call->warnings, &problem);
    if (!prefab) {
        sky_warn_of(call, "", &problem);
        return;
    }
    sky_json *json = sky_json_add(call->json, "prefab", sky_json_object(call->arena));
    sky_json_add(json, "root", sky_json_string(call->arena, sky_string_str(prefab->nodes->first->name)));
    sky_json_add(json, "entities", sky_json_uint(call->arena, prefab->nodes->count));
    sky_prefab_free(prefab);
}

static bool asset_info(sky_call *call, sky_error *err)
{
    asset a;
    sky_entity_list users;
    const char *path = find_asset(call, "asset", err);
    if (!path || !read_asset(call, path, &a, err) || !settle_guid(call, &a, err) ||
        !sky_asset_users(call, path, &users, err))
        return false;

    call->json = asset_json(call, &a, false);
    if (a.type == SKY_ASSET_MATERIAL)
        add_material(call, path);
    if (a.type == SKY_ASSET_PREFAB)
        add_prefab(call, path);
    if (a.type == SKY_ASSET_MESH)
        sky_describe_model(call, path);
    if (a.type == SKY_ASSET_ANIMATION)
        sky_describe_anim_file(call, path);
    if (a.type == SKY_ASSET_TEXTURE)
        sky_describe_image(call, path);
    sky_json *briefs = sky_json_add(call->json, "usedBy", sky_json_array(call->arena));
    for (size_t i = 0; i < users.count; i++)
        sky_json_push(briefs, sky_entity_brief(call, users.items[i]));
    return true;
}

/* asset_import */

/* How a model is to be read waits in its .meta file. */
static const sky_json *with_import_settings(sky_call *call, const sky_json *file)
{
    sky_json *patch = sky_json_object(call->arena);
    sky_json *settings = sky_json_add(patch, "import", sky_json_object(call->arena));
    sky_json_add(settings, "normalize", sky_json_copy(call->arena, sky_arg_json(call, "normalize")));
    sky_json_add(settings, "zUp", sky_json_copy(call->arena, sky_arg_json(call, "z_up")));
    return sky_json_first(settings) ? sky_json_merge(call->arena, file, patch) : file;
}

static bool check_placement(sky_call *call, const asset *a, sky_error *err)
{
    const bool creates = sky_arg_string(call, "create_entity").size > 0;
    if (!creates && sky_arg_given(call, "position"))
        sky_warn(call->warnings, "", "position has no effect without create_entity");
    if (!creates || a->type == SKY_ASSET_MESH)
        return true;
    sky_error_set(err, SKY_ERR_INVALID_ARGUMENTS, "create_entity needs a mesh, which %s is not", a->path);
    return sky_hint(err, "prefab_instantiate places a prefab, and material_assign uses a material");
}

static bool asset_import(sky_call *call, sky_error *err)
{
    sky_project *project = &call->workspace->project;
    const char *path = find_asset(call, "path", err);
    if (!path)
        return false;
    asset a = {path, sky_asset_type_of(sky_str_of(path))};
    if (!check_placement(call, &a, err) || !sky_meta_read(project, call->arena, path, &a.meta, err) ||
        !settle_guid(call, &a, err))
        return false;

    if (sky_arg_given(call, "description"))
        a.meta.description = sky_arg_string(call, "description").data;
    if (sky_arg_given(call, "tags"))
        a.meta.tags = sky_arg_json(call, "tags");
    if (a.type == SKY_ASSET_MESH)
        a.meta.file = with_import_settings(call, a.meta.file);
    sky_json_add(call->json, "asset", asset_json(call, &a, false));
    sky_say(call, "registered %s\nguid:%s", asset_line(call, &a), a.meta.guid.text);
    return sky_meta_write(project, path, &a.meta, err) &&
           (a.type != SKY_ASSET_MESH || sky_import_model_asset(call, path, err));
}

#define ASSET_PARAM \
    { \
        "asset", SKY_ARG_STRING, "A path, `asset:PATH` or `guid:HEX`.", .required = true \
    }

static const sky_param list_params[] = {
    {"type", SKY_ARG_STRING, "Only assets of this type.", .choices = sky_asset_type_names},
    {"tag", SKY_ARG_STRING, "Only assets with this tag."},
    {"query", SKY_ARG_STRING,
     "Part of a path or a description, a tag, or a pattern with `*` and `?` for paths. Ignores case."},
    {"limit", SKY_ARG_INTEGER, "How many matches to give at most.", .fallback = 60, .max = INFINITY},
    {"offset", SKY_ARG_INTEGER, "How many matches to skip.", .max = INFINITY},
    {0},
};

static const sky_param info_params[] = {ASSET_PARAM, {0}};

static const sky_param import_params[] = {
    {"path", SKY_ARG_STRING, "A file that is in the project already.", .required = true},
    {"description", SKY_ARG_STRING, "What it is, for asset_list to show and search."},
    {"tags", SKY_ARG_STRING, "Replaces its tags.", .list = true},
    {"create_entity", SKY_ARG_STRING, "For a mesh: the name of a new entity that uses it."},
    {"position", SKY_ARG_VEC3, "Where that entity goes."},
    {"normalize", SKY_ARG_BOOL,
     "For a mesh: center it and fit it into a meter. Off for a rigged one, unless given.", .fallback = 1},
    {"z_up", SKY_ARG_BOOL, "For a mesh: its file has +Z up."},
    {0},
};

static const sky_param move_params[] = {
    ASSET_PARAM,
    {"to", SKY_ARG_STRING, "The new path, or a folder with a final slash.", .required = true},
    {0},
};

static const sky_tool tools[] = {
    {"asset_list", "List the project's assets",
     "Lists the project's scenes, prefabs, materials, scripts, images, models and sounds by path, "
     "with their tags and descriptions. asset_info tells more of one, and file_read shows its text.",
     "asset", 0, list_params, .run = asset_list},
    {"asset_info", "Inspect an asset",
     "Gives an asset's guid, type, size, tags and description, the entities of the open scene that use it, "
     "and a material's fields, a prefab's root and size, a model's parts, bounds, bones and clips, or an "
     "image's size.",
     "asset", SKY_TOOL_SHOWS_JSON | SKY_TOOL_LONG_TEXT | SKY_TOOL_UNLISTED, info_params, .run = asset_info},
    {"asset_import", "Register an asset",
     "Registers a file of the project: writes its guid, tags and description to a `.meta` file beside it. "
     "Call it again to change them. Any asset works without this. "
     "A model (glTF, GLB, OBJ, PLY or STL) also gets material files, a prefab when it has several parts, "
     "and a `.anim` file when it has bones.",
     "asset", SKY_TOOL_MUTATES | SKY_TOOL_EDITS | SKY_TOOL_UNLISTED, import_params, .run = asset_import},
    {"asset_move", "Move or rename an asset",
     "Moves a file with its `.meta` file, keeps its guid, and changes the fields and prefab instances "
     "of the open scene to match. Warns of scripts and other files that still name the old path. "
     "Fails with exists rather than replace a file. Undo restores the scene, not the file.",
     "asset", SKY_TOOL_MUTATES | SKY_TOOL_EDITS | SKY_TOOL_UNLISTED, move_params, .run = sky_asset_move},
};

const sky_tool_family sky_asset_tools = {tools, SKY_COUNT(tools)};
