/* physics_query. */
#include "systems/physics/query.h"

#include "base/index.h"
#include "base/number.h"
#include "systems/physics/tools/tools.h"
#include "tools/describe.h"
#include "tools/pointing.h"
#include "tools/workspace.h"

enum { RAYCAST, RAYCAST_ALL, SHAPECAST, OVERLAP };
enum { SPHERE, BOX, CAPSULE };
enum { FARTHEST = 1000000 };

const sky_param sky_physics_query_params[] = {
    {"type", SKY_ARG_STRING,
     "The first hit of a ray, all its hits, the first hit of a shape, or all that a shape overlaps.",
     .required = true, SKY_CHOICES("raycast", "raycast_all", "shapecast", "overlap")},
    {"origin", SKY_ARG_VEC3, "Where the ray starts, or the shape's center.", .required = true},
    {"direction", SKY_ARG_VEC3, "Of a cast. Default: straight down."},
    {"max_distance", SKY_ARG_NUMBER, "How far a cast goes.", .fallback = 100, .max = FARTHEST},
    {"shape", SKY_ARG_STRING, "For shapecast and overlap. Default: sphere.",
     SKY_CHOICES("sphere", "box", "capsule")},
    {"radius", SKY_ARG_NUMBER, "Of a sphere or a capsule.", .fallback = 0.5, .max = FARTHEST},
    {"height", SKY_ARG_NUMBER, "Of a whole capsule, along its y axis.", .fallback = 1.8, .max = FARTHEST},
    {"half_extents", SKY_ARG_VEC3, "Half the sides of a box. Default: 0.5 each."},
    {"rotation", SKY_ARG_VEC3, "Of a box or a capsule: [pitch, yaw, roll] in degrees."},
    {"exclude", SKY_ARG_ENTITY, "Entities to pass through, with their descendants.", .list = true},
    {"include_triggers", SKY_ARG_BOOL, "Find triggers too."},
    {"layers", SKY_ARG_STRING, "Find only what is on these layers. physics_settings lists them.",
     .list = true},
    {0},
};

static bool read_layers(const sky_call *call, sky_query_filter *filter, sky_error *err)
{
    const sky_json *layers = sky_arg_json(call, "layers");
    filter->skipped_layers = sky_json_first(layers) ? ~0u : 0;
    SKY_JSON_EACH(name, layers) {
        const size_t layer = sky_name_index(sky_layer_names, sky_json_str(name));
        if (layer == SKY_NOT_FOUND) {
            sky_error_set(err, SKY_ERR_UNKNOWN_LAYER, "there is no layer \"%.*s\"",
                          SKY_STR_ARG(sky_json_str(name)));
            return sky_hint_names(sky_layer_names, sky_json_str(name), err);
        }
        filter->skipped_layers &= ~(1u << layer);
    }
    return true;
}

static bool read_filter(sky_call *call, sky_query_filter *filter, sky_error *err)
{
    const sky_entity_list tops = sky_arg_distinct_entities(call, "exclude");
    size_t count = 0;
    for (size_t i = 0; i < tops.count; i++)
        count += sky_subtree_count(tops.items[i]);
    sky_id *ids = sky_arena_array(call->arena, sky_id, count + 1);
    if (!ids)
        return sky_fail_memory(err);
    *filter =
        (sky_query_filter){.includes_triggers = sky_arg_bool(call, "include_triggers"), .excluded = ids};
    for (size_t i = 0; i < tops.count; i++) {
        for (const sky_entity *entity = tops.items[i]; entity;
             entity = sky_subtree_next(tops.items[i], entity))
            ids[filter->excluded_count++] = entity->id;
    }
    return read_layers(call, filter, err);
}

static bool read_feeler(const sky_call *call, size_t type, sky_feeler *feeler, sky_error *err)
{
    *feeler = (sky_feeler){sky_arg_vec3(call, "origin"), sky_quat_of_degrees(sky_arg_vec3(call, "rotation"))};
    if (type == RAYCAST || type == RAYCAST_ALL)
        return true;
    const size_t shape = sky_arg_given(call, "shape") ? sky_arg_choice(call, "shape") : SPHERE;
    if (shape != BOX)
        feeler->radius = (float)sky_arg_number(call, "radius");
    if (shape == CAPSULE)
        feeler->half.y = SKY_MAX((float)sky_arg_number(call, "height") / 2 - feeler->radius, 0);
    if (shape == BOX)
        feeler->half = sky_arg_given(call, "half_extents") ? sky_arg_vec3(call, "half_extents")
                                                           : (sky_vec3){0.5f, 0.5f, 0.5f};
    return (feeler->half.x >= 0 && feeler->half.y >= 0 && feeler->half.z >= 0) ||
           sky_fail(err, SKY_ERR_INVALID_ARGUMENTS, "half_extents must not be negative");
}

static bool read_direction(const sky_call *call, sky_vec3 *direction, sky_error *err)
{
    *direction = sky_arg_given(call, "direction") ? sky_unit_direction(sky_arg_vec3(call, "direction"))
                                                  : (sky_vec3){0, -1, 0};
    return sky_vec3_length(*direction) > 0 ||
           sky_fail(err, SKY_ERR_INVALID_ARGUMENTS, "direction must not be [0, 0, 0]");
}

static sky_json *describe_hit(sky_call *call, const sky_physics_hit *hit)
{
    sky_arena *arena = call->arena;
    const double distance = sky_round_decimals(hit->distance, SKY_PHYSICS_DECIMALS);
    sky_json *json = sky_json_object(arena);
    sky_json_add(json, "entity", sky_json_uint(arena, hit->entity->id));
    sky_json_add(json, "name", sky_json_string(arena, sky_string_str(hit->entity->name)));
    sky_json_add(json, "point", sky_point_json(arena, hit->point, SKY_PHYSICS_DECIMALS));
    sky_json_add(json, "normal", sky_point_json(arena, hit->normal, SKY_PHYSICS_DECIMALS));
    sky_json_add(json, "distance", sky_json_number(arena, distance));
    if (hit->collider != hit->entity)
        sky_json_add(json, "collider", sky_json_uint(arena, hit->collider->id));
    sky_say_item(call, "hit %s at %s, normal %s, distance %s", sky_entity_title(call, hit->entity),
                 sky_point_text(arena, hit->point, SKY_PHYSICS_DECIMALS),
                 sky_point_text(arena, hit->normal, SKY_PHYSICS_DECIMALS), sky_format_double(distance).text);
    return json;
}

/* Each entity once, by its first hit. A shape that only rests against something leaves it free. */
static void describe_all(sky_call *call, sky_physics_hits hits, size_t type)
{
    sky_json *list =
        sky_json_add(call->json, type == OVERLAP ? "entities" : "hits", sky_json_array(call->arena));
    sky_index seen = {0};
    for (size_t i = 0; i < hits.count; i++) {
        sky_entity *entity = hits.items[i].entity;
        if (sky_index_get(&seen, entity->id) || (type == OVERLAP && hits.items[i].distance > -1e-4f))
            continue;
        call->arena->failed |= !sky_index_put(&seen, entity->id, entity);
        if (type == OVERLAP)
            sky_say_item(call, "overlaps %s", sky_entity_title(call, entity));
        sky_json_push(list, type == OVERLAP ? sky_physics_subject_json(call->arena, entity)
                                            : describe_hit(call, &hits.items[i]));
    }
    if (type == OVERLAP)
        sky_json_add(call->json, "free", sky_json_bool(call->arena, seen.count == 0));
    sky_say(call, "%s in all", sky_counted(call, seen.count, "entity", "entities"));
    sky_index_free(&seen);
}

static bool ask(sky_call *call, sky_physics *physics, sky_error *err)
{
    const size_t type = sky_arg_choice(call, "type");
    const float reach = (float)sky_arg_number(call, "max_distance");
    sky_query_filter filter;
    sky_feeler feeler;
    sky_vec3 direction;
    sky_physics_hit hit;
    if (!read_filter(call, &filter, err) || !read_feeler(call, type, &feeler, err) ||
        (type != OVERLAP && !read_direction(call, &direction, err)))
        return false;
    if (type == OVERLAP) {
        describe_all(call, sky_physics_overlap(physics, &feeler, 0, &filter), type);
    } else if (type == RAYCAST_ALL) {
        describe_all(call, sky_physics_cast_all(physics, &feeler, direction, reach, &filter), type);
    } else if (sky_physics_cast(physics, &feeler, direction, reach, &filter, &hit)) {
        sky_json_add(call->json, "hit", describe_hit(call, &hit));
    } else {
        sky_json_add(call->json, "hit", sky_json_null(call->arena));
        sky_say(call, "it hits no collider");
    }
    return true;
}

bool sky_tool_physics_query(sky_call *call, sky_error *err)
{
    if (sky_workspace_is_playing(call->workspace))
        return ask(call, sky_physics_of(call->workspace->sim), err);
    sky_physics *physics = sky_physics_create(call->scene);
    if (!physics)
        return sky_fail_memory(err);
    const bool ok = ask(call, physics, err);
    sky_physics_destroy(physics);
    return ok;
}
