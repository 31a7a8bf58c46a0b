/* The entities that live through a change of scene. */
#include "scene/tree.h"
#include "sim/display/display.h"
#include "systems/flow/state.h"

static const sky_field fields[] = {
    {SKY_FIELD("id", sky_carry, id, STRING),
     .doc = "The next scene's entity with this key is left out. Empty: the entity's name."},
    {SKY_FIELD("spawn", sky_carry, spawn, BOOL),
     .doc =
         "Whether it moves to a change's spawn_at. When no carried entity does, those tagged player move."},
};

static const sky_carry defaults;

const sky_component_def sky_carry_def = {
    .name = "carry",
    .doc = "The entity and its descendants live through a change of scene, and their scripts go on.",
    .size = sizeof defaults,
    .defaults = &defaults,
    .fields = fields,
    .field_count = SKY_COUNT(fields),
};

const sky_component_def sky_persistent_def = {
    .name = "persistent",
    .doc = "The same as carry, under its earlier name.",
    .size = sizeof defaults,
    .defaults = &defaults,
    .fields = fields,
    .field_count = SKY_COUNT(fields),
};

static const sky_carry *carry_of(const sky_entity *entity)
{
    const sky_carry *carry = sky_entity_component(entity, &sky_carry_def);
    return carry ? carry : sky_entity_component(entity, &sky_persistent_def);
}

/* Both kinds of key are interned. */
static uint64_t key_of(const sky_entity *entity)
{
    const sky_carry *carry = carry_of(entity);
    return sky_address_key(carry && sky_string_str(carry->id).size > 0 ? carry->id : entity->name);
}

/* Gathering */

static bool mark(sky_luggage *luggage, sky_scene *scene, sky_str name)
{
    const size_t count = sky_scene_find_all(scene, name, NULL, 0);
    sky_entity **matches = calloc(count + 1, sizeof(sky_entity *));
    bool ok = matches;
    if (ok)
        sky_scene_find_all(scene, name, matches, count);
    for (size_t i = 0; ok && i < count; i++)
        ok = sky_index_put(&luggage->by_id, matches[i]->id, matches[i]);
    free(matches);
    return ok;
}

static bool mark_all(sky_luggage *luggage, sky_scene *scene, const sky_json *names)
{
    SKY_JSON_EACH(name, names) {
        if (!mark(luggage, scene, sky_json_str(name)))
            return false;
    }
    return true;
}

static bool add(sky_luggage *luggage, sky_entity *top)
{
    return sky_array_push(&luggage->tops, top->id) && sky_index_put(&luggage->by_id, top->id, top) &&
           (sky_index_get(&luggage->by_key, key_of(top)) ||
            sky_index_put(&luggage->by_key, key_of(top), top));
}

bool sky_luggage_gather(sky_luggage *luggage, sky_scene *scene, const sky_json *names,
                        const sky_json *more_names)
{
    if (!mark_all(luggage, scene, names) || !mark_all(luggage, scene, more_names))
        return false;
    SKY_SCENE_EACH(entity, scene) {
        if ((carry_of(entity) || sky_index_get(&luggage->by_id, entity->id)) && !add(luggage, entity))
            return false;
    }
    return true;
}

void sky_luggage_free(sky_luggage *luggage)
{
    sky_array_free(&luggage->tops);
    sky_index_free(&luggage->by_id);
    sky_index_free(&luggage->by_key);
}

/* A part of a prefab that happens to have the name is not meant. */
sky_entity *sky_luggage_stand_in(const sky_luggage *luggage, const sky_entity *original)
{
    const bool is_part = original->prefab.instance && original->prefab.instance != original->id;
    return is_part && !carry_of(original) ? NULL : sky_index_get(&luggage->by_key, key_of(original));
}

/* Leaving */

bool sky_luggage_holds(const sky_luggage *luggage, const sky_entity *entity)
{
    while (entity && !sky_index_get(&luggage->by_id, entity->id))
        entity = entity->parent;
    return entity;
}

bool sky_luggage_keep_only(const sky_luggage *luggage, sky_scene *scene, sky_error *err)
{
    for (size_t i = 0; i < luggage->tops.count; i++) {
        sky_entity *top = sky_scene_get(scene, luggage->tops.items[i]);
        if (!sky_luggage_holds(luggage, top->parent) && !sky_stage_detach(scene, top, err))
            return false;
    }
    for (size_t staying = 0; staying < sky_child_count(scene, NULL);) {
        sky_entity *root = sky_child_at(scene, NULL, staying);
        if (sky_index_get(&luggage->by_id, root->id))
            staying++;
        else if (!sky_entity_destroy(scene, root, err))
            return false;
    }
    return true;
}

/* Arriving */

/* A marker that is not turned says nothing about the way to face. */
static bool move_to(sky_sim *sim, sky_entity *entity, sky_entity *marker, sky_error *err)
{
    sky_affine place = *sky_entity_world(marker), inverse;
    sky_transform at;
    sky_affine_decompose(&place, &at.position, &at.rotation, &at.scale);
    const bool is_turned = !sky_vec3_equal(at.rotation, (sky_vec3){0});
    if (entity->parent && sky_affine_invert(sky_entity_world(entity->parent), &inverse)) {
        place = sky_affine_multiply(&inverse, &place);
        sky_affine_decompose(&place, &at.position, &at.rotation, &at.scale);
    } else if (!marker->parent) {
        at = marker->transform;
    }
    sky_transform *transform = sky_entity_edit_transform(sky_sim_scene(sim), entity, err);
    if (!transform)
        return false;
    transform->position = at.position;
    if (is_turned)
        transform->rotation = at.rotation;
    sky_display_jump(sim, entity);
    return true;
}

static bool spawns(const sky_entity *entity)
{
    return entity && carry_of(entity) && carry_of(entity)->spawn;
}

bool sky_luggage_spawn_at(const sky_luggage *luggage, sky_sim *sim, sky_entity *marker, sky_error *err)
{
    const sky_scene *scene = sky_sim_scene(sim);
    bool is_told = false;
    for (size_t i = 0; i < luggage->tops.count; i++)
        is_told |= spawns(sky_scene_get(scene, luggage->tops.items[i]));
    for (size_t i = 0; i < luggage->tops.count; i++) {
        sky_entity *top = sky_scene_get(scene, luggage->tops.items[i]);
        if ((is_told ? spawns(top) : sky_entity_has_tag(top, sky_str_of("player"))) &&
            !move_to(sim, top, marker, err))
            return false;
    }
    return true;
}
