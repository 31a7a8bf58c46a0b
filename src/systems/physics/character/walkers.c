#include "systems/physics/character/walkers.h"

#include <float.h>

#include "scene/record.h"

#define WALKER(key, member, kind) SKY_FIELD(key, sky_walker, member, kind)

/* All but the ids. The table drives the hash and saved games. */
static const sky_field fields[] = {
    {WALKER("wish", wish, VEC3)},
    {WALKER("shift", shift, VEC3)},
    {WALKER("hasWish", has_wish, BOOL)},
    {WALKER("position", position, VEC3)},
    {WALKER("velocity", velocity, VEC3)},
    {WALKER("shove", shove, VEC3)},
    {WALKER("drift", drift, VEC3)},
    {WALKER("stillness", stillness, FLOAT)},
    {WALKER("grounded", is_grounded, BOOL)},
    {WALKER("groundPoint", ground_point, VEC3)},
    {WALKER("anchor", anchor, VEC3)},
    {WALKER("anchorPlace", anchor_place, VEC3)},
    {WALKER("groundFacing", ground_facing, VEC3)},
};

static const sky_component_def layout = {
    .name = "walker", .size = sizeof(sky_walker), .fields = fields, .field_count = SKY_COUNT(fields)};

/* Of the first one whose id is not lower. */
static size_t place_of(const sky_walkers *walkers, sky_id id)
{
    return sky_array_bisect(walkers, walker, walker->id < id);
}

sky_walker *sky_walker_find(const sky_walkers *walkers, sky_id id)
{
    if (!walkers)
        return NULL;
    const size_t place = place_of(walkers, id);
    return place < walkers->count && walkers->items[place].id == id ? &walkers->items[place] : NULL;
}

sky_walker *sky_walker_get(sky_walkers *walkers, sky_id id)
{
    const size_t place = place_of(walkers, id);
    if (place < walkers->count && walkers->items[place].id == id)
        return &walkers->items[place];
    if (!sky_array_reserve(walkers, walkers->count + 1))
        return NULL;
    sky_walker *walker = &walkers->items[place];
    memmove(walker + 1, walker, (walkers->count++ - place) * sizeof *walker);
    *walker = (sky_walker){.id = id};
    return walker;
}

void sky_walkers_prune(sky_walkers *walkers, const sky_scene *scene)
{
    size_t kept = 0;
    for (size_t i = 0; i < walkers->count; i++) {
        const sky_entity *entity = sky_scene_get(scene, walkers->items[i].id);
        if (entity && entity->active && sky_entity_component(entity, &sky_character_def))
            walkers->items[kept++] = walkers->items[i];
    }
    walkers->count = kept;
}

bool sky_walkers_copy(void *to, const void *from)
{
    sky_walkers *copy = to;
    const sky_walkers *walkers = from;
    if (!sky_array_reserve(copy, walkers->count))
        return false;
    for (size_t i = 0; i < walkers->count; i++)
        copy->items[copy->count++] = walkers->items[i];
    return true;
}

void sky_walkers_free(void *state)
{
    sky_array_free((sky_walkers *)state);
}

size_t sky_walkers_weigh(const void *state)
{
    return ((const sky_walkers *)state)->count * sizeof(sky_walker);
}

void sky_walkers_hash(const void *state, sky_hasher *hasher)
{
    const sky_walkers *walkers = state;
    for (size_t i = 0; i < walkers->count; i++) {
        sky_hash_uint(hasher, walkers->items[i].id);
        sky_hash_uint(hasher, walkers->items[i].ground);
        sky_fields_hash(hasher, &layout, &walkers->items[i]);
    }
}

sky_json *sky_walkers_save(sky_sim *sim, void *state, sky_entity *entity, sky_arena *arena)
{
    (void)sim;
    const sky_walker *walker = sky_walker_find(state, entity->id);
    sky_json *saved = walker ? sky_fields_to_json(arena, &layout, walker) : NULL;
    if (saved)
        sky_json_add(saved, "ground", sky_json_uint(arena, walker->ground));
    return saved;
}

static float float_of(const sky_json *json)
{
    return sky_json_is(json, SKY_JSON_NUMBER) && fabs(json->number) <= FLT_MAX ? (float)json->number : 0;
}

static void load_field(sky_walker *walker, const sky_field *field, const sky_json *json)
{
    if (field->type == SKY_FIELD_BOOL)
        SKY_FIELD_PLACE(bool, field, walker) = sky_json_is(json, SKY_JSON_BOOL) && json->boolean;
    else if (field->type == SKY_FIELD_FLOAT)
        SKY_FIELD_PLACE(float, field, walker) = float_of(json);
    else
        SKY_FIELD_PLACE(sky_vec3, field, walker) = (sky_vec3){
            float_of(sky_json_at(json, 0)), float_of(sky_json_at(json, 1)), float_of(sky_json_at(json, 2))};
}

bool sky_walkers_load(sky_sim *sim, void *state, sky_entity *entity, const sky_json *saved)
{
    (void)sim;
    sky_walkers *walkers = state;
    sky_walker *walker = sky_walker_find(walkers, entity->id);
    if (walker)
        memmove(walker, walker + 1, (size_t)(&walkers->items[--walkers->count] - walker) * sizeof *walker);
    if (!sky_json_is(saved, SKY_JSON_OBJECT))
        return true;
    if (!(walker = sky_walker_get(walkers, entity->id)))
        return false;
    for (size_t i = 0; i < SKY_COUNT(fields); i++)
        load_field(walker, &fields[i], sky_json_get(saved, fields[i].name));
    if (!sky_json_to_uint64(sky_json_get(saved, "ground"), &walker->ground))
        walker->ground = 0;
    return true;
}
