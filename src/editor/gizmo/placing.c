#include "editor/gizmo/placing.h"

#include "base/number.h"
#include "base/utf8.h"

enum { METER_DECIMALS = 4, DEGREE_DECIMALS = 2, SCALE_DIGITS = 4, LONGEST_NAME = 60 };

static float tidy(float before, float after, int decimals)
{
    const float rounded = (float)sky_round_decimals(after, decimals);
    return rounded == (float)sky_round_decimals(before, decimals) ? before : rounded;
}

static sky_json *tidy_json(sky_arena *arena, sky_vec3 before, sky_vec3 after, int decimals)
{
    return sky_json_vec3(arena,
                         (sky_vec3){tidy(before.x, after.x, decimals), tidy(before.y, after.y, decimals),
                                    tidy(before.z, after.z, decimals)});
}

/* A model in millimeters has a scale of 0.001, and needs more of them. */
static int decimals_for(sky_vec3 scale)
{
    const float least = fminf(fabsf(scale.x), fminf(fabsf(scale.y), fabsf(scale.z)));
    int decimals = SCALE_DIGITS;
    for (int shift = 1; shift < 100000 && least * (float)shift < 0.1f; shift *= 10)
        decimals++;
    return decimals;
}

sky_placing sky_placing_begin(sky_arena *arena)
{
    return (sky_placing){arena, sky_json_array(arena)};
}

static sky_json *add_call(sky_placing *placing, const char *tool, const sky_entity *entity)
{
    sky_arena *arena = placing->arena;
    sky_json *operation = sky_json_push(placing->operations, sky_json_object(arena));
    sky_json_add(operation, "tool", sky_json_text(arena, tool));
    sky_json *args = sky_json_add(operation, "args", sky_json_object(arena));
    sky_json_add(args, "entity", sky_json_uint(arena, entity->id));
    return args;
}

void sky_placing_add(sky_placing *placing, const sky_entity *entity, const sky_entity *parent,
                     sky_transform before, sky_transform after)
{
    sky_arena *arena = placing->arena;
    if (placing->count++ == 0)
        placing->first = entity;
    if (parent != entity->parent)
        sky_json_add(add_call(placing, "entity_update", entity), "parent",
                     sky_json_uint(arena, parent ? parent->id : 0));
    sky_json *args = add_call(placing, "transform", entity);
    sky_json_add(args, "position", tidy_json(arena, before.position, after.position, METER_DECIMALS));
    sky_json_add(args, "rotation", tidy_json(arena, before.rotation, after.rotation, DEGREE_DECIMALS));
    sky_json_add(args, "scale", tidy_json(arena, before.scale, after.scale, decimals_for(after.scale)));
}

sky_json *sky_placing_end(sky_placing *placing, const char *verb)
{
    sky_arena *arena = placing->arena;
    const char *label =
        placing->count == 1
            ? sky_arena_printf(
                  arena, "%s %.*s", verb,
                  SKY_STR_ARG(sky_utf8_truncate(sky_string_str(placing->first->name), LONGEST_NAME)))
            : sky_arena_printf(arena, "%s %zu entities", verb, placing->count);
    sky_json *args = sky_json_object(arena);
    sky_json_add(args, "operations", placing->operations);
    sky_json_add(args, "label", sky_json_text(arena, label));
    return args;
}

bool sky_world_to_space_of(sky_entity *parent, sky_affine *map)
{
    *map = SKY_AFFINE_IDENTITY;
    return !parent || sky_affine_invert(sky_entity_world(parent), map);
}

static bool only_shifts(const sky_affine *m)
{
    const sky_affine same = SKY_AFFINE_IDENTITY;
    return sky_vec3_equal(m->x, same.x) && sky_vec3_equal(m->y, same.y) && sky_vec3_equal(m->z, same.z);
}

/* Taking a matrix apart may choose other angles and another mirror, so it is done only where it has to be. */
static sky_transform transform_under(sky_entity *entity, sky_entity *parent)
{
    sky_transform result = entity->transform;
    sky_affine change;
    if (parent == entity->parent || !sky_world_to_space_of(parent, &change))
        return result;
    const sky_affine local = sky_affine_multiply(&change, sky_entity_world(entity));
    if (entity->parent)
        change = sky_affine_multiply(&change, sky_entity_world(entity->parent));
    if (only_shifts(&change))
        result.position = local.origin;
    else
        sky_affine_decompose(&local, &result.position, &result.rotation, &result.scale);
    return result;
}

sky_json *sky_placing_under(sky_arena *arena, sky_entity_list entities, sky_entity *parent)
{
    sky_placing placing = sky_placing_begin(arena);
    for (size_t i = 0; i < entities.count; i++) {
        sky_entity *entity = entities.items[i];
        sky_placing_add(&placing, entity, parent, entity->transform, transform_under(entity, parent));
    }
    return sky_placing_end(&placing, "Reparent");
}
