/* Working with the surfaces of a scene: raycast, place_on_surface and scatter. */
#include "base/number.h"
#include "render/scatter.h"
#include "render/subtree.h"
#include "scene/prefab/prefab.h"
#include "scene/tree.h"
#include "tools/describe.h"
#include "tools/families.h"
#include "tools/pointing.h"
#include "tools/workspace.h"

enum { HIT_DECIMALS = 3, MAX_COPIES = 2000 };

/* raycast */

static bool choose_ray(sky_call *call, sky_ray *ray, sky_error *err)
{
    bool has_x = sky_arg_given(call, "x"), has_y = sky_arg_given(call, "y");
    if (!sky_arg_given(call, "origin")) {
        if (!has_x || !has_y)
            return sky_fail(err, SKY_ERR_INVALID_ARGUMENTS, "origin, or both x and y, is required");
        if (sky_arg_given(call, "direction"))
            sky_warn(call->warnings, "", "direction is not used, because there is no origin");
        sky_view view;
        *ray = sky_arg_pixel_ray(call, &view);
        return true;
    }
    if (has_x || has_y)
        sky_warn(call->warnings, "", "x and y are not used, because origin comes first");
    *ray = (sky_ray){sky_arg_vec3(call, "origin"), {0, -1, 0}};
    if (sky_arg_given(call, "direction"))
        ray->direction = sky_unit_direction(sky_arg_vec3(call, "direction"));
    return sky_vec3_length(ray->direction) > 0 ||
           sky_fail(err, SKY_ERR_INVALID_ARGUMENTS, "direction must not be [0, 0, 0]");
}

static void describe_hit(sky_call *call, const sky_hit *hit)
{
    sky_arena *arena = call->arena;
    sky_json_add(call->json, "hit", sky_json_bool(arena, hit->entity));
    if (!hit->entity) {
        sky_say(call, "the ray hits nothing");
        return;
    }
    double distance = sky_round_decimals(hit->distance, HIT_DECIMALS);
    sky_json_add(call->json, "entity", sky_json_uint(arena, hit->entity->id));
    sky_json_add(call->json, "name", sky_json_string(arena, sky_string_str(hit->entity->name)));
    sky_json_add(call->json, "point", sky_point_json(arena, hit->point, HIT_DECIMALS));
    sky_json_add(call->json, "normal", sky_point_json(arena, hit->normal, HIT_DECIMALS));
    sky_json_add(call->json, "distance", sky_json_number(arena, distance));
    sky_say(call, "hit %s at %s, normal %s, distance %s", sky_entity_title(call, hit->entity),
            sky_point_text(arena, hit->point, HIT_DECIMALS), sky_point_text(arena, hit->normal, HIT_DECIMALS),
            sky_format_double(distance).text);
}

static bool raycast(sky_call *call, sky_error *err)
{
    sky_ray ray;
    if (!choose_ray(call, &ray, err))
        return false;
    sky_surfaces surfaces = {.poser.sim =
                                 sky_workspace_is_playing(call->workspace) ? call->workspace->sim : NULL,
                             .follows_poses = true};
    bool ok = sky_surfaces_gather(&surfaces, call->scene, sky_arg_entities(call, "exclude"));
    if (ok) {
        sky_hit hit;
        sky_surfaces_cast(&surfaces, ray, &hit);
        describe_hit(call, &hit);
    }
    sky_surfaces_free(&surfaces);
    return ok || sky_fail_memory(err);
}

/* place_on_surface */

/* Those of the entities whose flag is `wanted`. */
static sky_entity_list those_with(sky_call *call, sky_entity_list entities, const bool *flags, bool wanted)
{
    sky_entity **chosen = sky_arena_array(call->arena, sky_entity *, entities.count);
    size_t count = 0;
    for (size_t i = 0; chosen && i < entities.count; i++) {
        if (flags[i] == wanted)
            chosen[count++] = entities.items[i];
    }
    return (sky_entity_list){chosen, count};
}

static void describe_placing(sky_call *call, sky_entity_list placed, sky_entity_list skipped)
{
    sky_json_add(call->json, "placed", sky_ids_json(call->arena, placed));
    sky_json_add(call->json, "skipped", sky_ids_json(call->arena, skipped));
    sky_say(call, "placed %s", sky_counted(call, placed.count, "entity", "entities"));
    if (skipped.count > 0)
        sky_say(call, "skipped %s: no mesh is below, or the transform cannot be moved there",
                sky_entity_titles(call, skipped));
    for (size_t i = 0; i < placed.count; i++) {
        if (!sky_say_item(
                call, "%s is at %s", sky_entity_title(call, placed.items[i]),
                sky_point_text(call->arena, sky_entity_world_position(placed.items[i]), HIT_DECIMALS))) {
            sky_say(call, "and %zu more", placed.count - i);
            break;
        }
    }
}

static bool place_on_surface(sky_call *call, sky_error *err)
{
    sky_entity_list entities = sky_arg_distinct_entities(call, "entities");
    bool *rested = sky_arena_array(call->arena, bool, entities.count + 1);
    if (!rested)
        return sky_fail_memory(err);
    if (!sky_rest_on_surfaces(call->scene, entities, (float)sky_arg_number(call, "offset"), rested, err))
        return false;
    sky_label(call, "Place on surface");
    describe_placing(call, those_with(call, entities, rested, true),
                     those_with(call, entities, rested, false));
    return true;
}

/* scatter */

/* What is copied: an entity of the scene, or else the root of a prefab. */
typedef struct model {
    sky_entity *root;
    const sky_prefab *prefab;
} model;

static sky_range range_of(const sky_call *call, const char *name, sky_range fallback)
{
    const sky_json *first = sky_json_first(sky_arg_json(call, name));
    return first ? (sky_range){(float)first->number, (float)first->next->number} : fallback;
}

static sky_scatter_rules rules_of(sky_call *call)
{
    sky_range size = range_of(call, "size", (sky_range){20, 20});
    bool round = sky_arg_given(call, "radius");
    if (round && sky_arg_given(call, "size"))
        sky_warn(call->warnings, "", "size is not used, because radius comes first");
    if (round)
        size.from = size.to = 2 * (float)sky_arg_number(call, "radius");
    return (sky_scatter_rules){
        .count = (size_t)sky_arg_int(call, "count"),
        .seed = (uint64_t)sky_arg_int(call, "seed"),
        .center = sky_arg_vec3(call, "center"),
        .width = size.from,
        .depth = size.to,
        .round = round,
        .min_distance = (float)sky_arg_number(call, "min_distance"),
        .yaw = range_of(call, "yaw", (sky_range){0, 360}),
        .scale = range_of(call, "scale", (sky_range){1, 1}),
        .only_on = sky_arg_entity(call, "surface"),
    };
}

static bool check_scatter(sky_call *call, model what, const sky_scatter_rules *rules, sky_error *err)
{
    if (!sky_is_drawable(&(sky_affine){.origin = rules->center}))
        return sky_fail(err, SKY_ERR_INVALID_ARGUMENTS, "center must be within 1e9 m of the origin");
    if (!sky_is_drawable(sky_entity_world(what.root)))
        return sky_fail(err, SKY_ERR_INVALID_VALUE, "the transform of %s is not finite or reaches past 1e9 m",
                        sky_entity_title(call, what.root));
    if (!what.prefab && rules->only_on && sky_entity_is_within(rules->only_on, what.root))
        return sky_fail(err, SKY_ERR_INVALID_ARGUMENTS,
                        "surface is part of the source, and copies never land on that");

    size_t total = call->scene->count + 1 + rules->count * sky_subtree_count(what.root);
    return total <= SKY_MAX_ENTITIES ||
           sky_fail(err, SKY_ERR_LIMIT_EXCEEDED, "that would make %zu entities, and a scene holds at most %d",
                    total, SKY_MAX_ENTITIES);
}

/* The surfaces are gathered before there is any copy, so no copy lands on another. */
static bool find_spots(sky_call *call, model what, sky_scatter_rules rules, sky_scattering *found)
{
    if (!sky_arg_bool(call, "on_surface")) {
        if (rules.only_on)
            sky_warn(call->warnings, "", "surface is not used, because on_surface is false");
        return sky_scatter(found, &rules);
    }
    sky_surfaces surfaces = {.favorite = rules.only_on};
    rules.surfaces = &surfaces;
    bool ok =
        sky_surfaces_gather(&surfaces, call->scene, (sky_entity_list){&what.root, what.prefab ? 0 : 1}) &&
        sky_scatter(found, &rules);
    sky_surfaces_free(&surfaces);
    return ok;
}

/* A copy leaves the model's parent, and keeps the size and the tilt that it had there. */
static sky_transform pose_at(sky_entity *root, const sky_spot *spot)
{
    sky_transform pose = root->transform;
    if (root->parent)
        sky_affine_decompose(sky_entity_world(root), &pose.position, &pose.rotation, &pose.scale);
    pose.position = spot->position;
    pose.rotation.y += spot->yaw;
    pose.scale = sky_vec3_scale(pose.scale, spot->scale);
    return pose;
}

static sky_entity *copy_into(sky_scene *scene, sky_entity *group, model what, sky_str name, sky_error *err)
{
    if (what.prefab)
        return sky_prefab_instantiate(scene, what.prefab, name, group, err);
    sky_entity *copy = sky_entity_duplicate(scene, what.root, name, err);
    return copy && sky_entity_set_parent(scene, copy, group, err) ? copy : NULL;
}

static bool set_down(sky_call *call, sky_entity *copy, sky_transform pose, sky_error *err)
{
    sky_transform *transform = sky_entity_edit_transform(call->scene, copy, err);
    if (!transform)
        return false;
    *transform = pose;
    if (!sky_arg_bool(call, "on_surface"))
        return true;

    /* Measuring fills the cached world transforms, so the second write passes the barrier again. */
    float rise = pose.position.y - sky_subtree_bounds(call->scene, copy).min.y;
    transform = sky_entity_edit_transform(call->scene, copy, err);
    if (transform)
        transform->position.y += rise;
    return transform;
}

static sky_entity *make_copies(sky_call *call, model what, const sky_scattering *found, sky_error *err)
{
    const char *name = sky_string_text(what.root->name);
    sky_str group_name = sky_arg_string(call, "group");
    if (group_name.size == 0)
        group_name = sky_str_of(sky_arena_printf(call->arena, "%s scatter", name));
    sky_entity *group = sky_entity_create(call->scene, group_name, err);
    for (size_t i = 0; group && i < found->spots.count; i++) {
        sky_str numbered = sky_str_of(sky_arena_printf(call->arena, "%s %zu", name, i + 1));
        sky_entity *copy = copy_into(call->scene, group, what, numbered, err);
        if (!copy || !set_down(call, copy, pose_at(what.root, &found->spots.items[i]), err))
            return NULL;
    }
    return group;
}

static void warn_of_shortfall(sky_call *call, const sky_scatter_rules *rules, const sky_scattering *found)
{
    const char *reason = "the others found no mesh below them; move the area, or pass on_surface false";
    if (found->crowded >= found->unsupported)
        reason = "there is no room for more; widen the area, or lower min_distance";
    else if (rules->only_on)
        reason = "in the rest of the area `surface` is missing or lies under another mesh";
    sky_warn(call->warnings, "", "%zu of %zu copies fit: %s", found->spots.count, rules->count, reason);
}

static void describe_scatter(sky_call *call, model what, const sky_entity *group, size_t count)
{
    const char *name = sky_excerpt(call, sky_string_str(what.root->name));
    if (!what.root->enabled)
        sky_warn(call->warnings, "", "%s is disabled, and so are its copies", name);
    sky_label(call, "Scatter %s", name);
    sky_say(call, "scattered %s of %s under %s", sky_counted(call, count, "copy", "copies"), name,
            sky_entity_title(call, group));
    sky_json_add(call->json, "group", sky_json_uint(call->arena, group->id));
    sky_json_add(call->json, "count", sky_json_uint(call->arena, count));
}

static bool scatter_model(sky_call *call, model what, sky_error *err)
{
    sky_scatter_rules rules = rules_of(call);
    if (!check_scatter(call, what, &rules, err))
        return false;

    sky_scattering found = {0};
    bool planned = find_spots(call, what, rules, &found) || sky_fail_memory(err);
    const sky_entity *group = planned ? make_copies(call, what, &found, err) : NULL;
    if (group && found.spots.count < rules.count)
        warn_of_shortfall(call, &rules, &found);
    if (group)
        describe_scatter(call, what, group, found.spots.count);
    sky_array_free(&found.spots);
    return group;
}

static bool scatter(sky_call *call, sky_error *err)
{
    sky_entity *source = sky_arg_entity(call, "source");
    sky_str path = sky_arg_string(call, "prefab");
    if ((source != NULL) == (path.size > 0))
        return sky_fail(err, SKY_ERR_INVALID_ARGUMENTS, "either source or prefab is required, and not both");
    if (source)
        return scatter_model(call, (model){source}, err);

    sky_prefab *prefab = sky_prefab_load(call->scene, path, call->warnings, err);
    bool ok = prefab && scatter_model(call, (model){prefab->nodes->first, prefab}, err);
    sky_prefab_free(prefab);
    return ok;
}

static const sky_param raycast_params[] = {
    {"origin", SKY_ARG_VEC3, "Where the ray starts, in the world."},
    {"direction", SKY_ARG_VEC3, "Which way it goes from `origin`. Default: straight down."},
    {"x", SKY_ARG_NUMBER, "Instead of `origin`: pixels from the left of the editor camera's picture."},
    {"y", SKY_ARG_NUMBER, "Pixels from its top."},
    SKY_PICTURE_SIZE_PARAMS,
    {"exclude", SKY_ARG_ENTITY, "The ray passes through these and their descendants.", .list = true},
    {0},
};

static const sky_param place_params[] = {
    {"entities", SKY_ARG_ENTITY, "Ids or names.", .required = true, .list = true},
    {"offset", SKY_ARG_NUMBER, "Meters to leave above the surface; below 0 it sinks in."},
    {0},
};

static const sky_param scatter_params[] = {
    {"source", SKY_ARG_ENTITY, "The entity to copy, with its descendants."},
    {"prefab", SKY_ARG_STRING, "Or the path of a .prefab.json file to place instances of."},
    {"count", SKY_ARG_INTEGER, "How many copies to try for.", .required = true, .min = 1, .max = MAX_COPIES},
    {"center", SKY_ARG_VEC3, "The middle of the area. Default: the origin."},
    {"size", SKY_ARG_NUMBER, "A rectangle's [x, z] sides in meters; [20, 20] unless given.", .list = true,
     .pair = true, .max = SKY_DRAWING_REACH},
    {"radius", SKY_ARG_NUMBER, "A circle instead of the rectangle.", .max = SKY_DRAWING_REACH},
    {"min_distance", SKY_ARG_NUMBER, "Meters between copies at least, seen from above.", .max = INFINITY},
    {"yaw", SKY_ARG_NUMBER,
     "Degrees to turn each copy by, as [min, max] or one number; [0, 360] unless given.", .list = true,
     .pair = true, .min = -3600, .max = 3600},
    {"scale", SKY_ARG_NUMBER, "A factor on each copy's size, as [min, max] or one number; 1 unless given.",
     .list = true, .pair = true, .min = -1e4, .max = 1e4},
    {"on_surface", SKY_ARG_BOOL,
     "Rest each copy on the highest mesh at its spot; else it is level with `center`.", .fallback = true},
    {"surface", SKY_ARG_ENTITY, "Use only spots where that mesh is this entity's or a descendant's."},
    {"seed", SKY_ARG_INTEGER, "The same seed gives the same layout.", .fallback = 1},
    {"group", SKY_ARG_STRING, "The name of the new root that holds the copies. Default: `NAME scatter`."},
    {0},
};

static const sky_tool tools[] = {
    {"raycast", "Cast a ray",
     "Finds the first shown mesh along a ray, and gives its entity, the point, the normal and the distance. "
     "Cast down from an `origin` to learn the ground's height, or through a pixel of viewport_capture to "
     "turn it into a world position. It tests triangles and needs no colliders.",
     "world", .params = raycast_params, .run = raycast},
    {"place_on_surface", "Set entities down",
     "Moves entities straight down, or up out of the ground, until their bounds and their children's rest on "
     "the mesh below their middle. One with nothing below it stays, and is listed in `skipped`.",
     "world", SKY_TOOL_EDITS | SKY_TOOL_UNLISTED, place_params, .run = place_on_surface},
    {"scatter", "Scatter copies",
     "Spreads many copies of an entity or a prefab over an area at random, each turned, scaled and "
     "resting on the ground: trees, rocks, coins. They are named `NAME 1` onward under one new root, and "
     "one undo removes them all. Fewer may fit than `count`.",
     "world", SKY_TOOL_EDITS, scatter_params, .run = scatter},
};

const sky_tool_family sky_world_tools = {tools, SKY_COUNT(tools)};
