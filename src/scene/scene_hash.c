/* The scene's part of the state hash. Each list goes in with its length or an end mark, so that no two scenes
 * run together into the same stream. */
#include "scene/scene.h"

#include "value/convert.h"

static void hash_vars(sky_hasher *hasher, const sky_table *vars)
{
    SKY_TABLE_EACH(slot, vars) {
        if (vars->values[slot].kind == SKY_UNSET)
            continue;
        sky_hash_uint(hasher, true);
        sky_hash_str(hasher, sky_string_str(vars->keys[slot]));
        sky_value_hash(hasher, vars->values[slot]);
    }
    sky_hash_uint(hasher, false);
}

typedef void fields_hasher(sky_hasher *hasher, const sky_component_def *def, const void *data);

static void hash_components(sky_hasher *hasher, const sky_component_set *set, const sky_entity *entity,
                            fields_hasher *hash_fields)
{
    for (size_t i = 0; i < set->count; i++) {
        const void *data = sky_entity_component(entity, set->defs[i]);
        if (!data)
            continue;
        /* By name, so that an engine which knows more components hashes this scene alike. */
        sky_hash_uint(hasher, true);
        sky_hash_str(hasher, sky_str_of(set->defs[i]->name));
        hash_fields(hasher, set->defs[i], data);
    }
    sky_hash_uint(hasher, false);
}

static void hash_behaviors(sky_hasher *hasher, const sky_entity *entity)
{
    sky_hash_uint(hasher, entity->behaviors.count);
    for (size_t i = 0; i < entity->behaviors.count; i++) {
        const sky_behavior *behavior = &entity->behaviors.items[i];
        sky_hash_str(hasher, sky_string_str(behavior->name));
        sky_hash_uint(hasher, behavior->enabled);
        if (sky_behavior_file(behavior))
            sky_hash_str(hasher, sky_string_str(behavior->path));
    }
}

/* All but its components and behaviors. */
static void hash_entity(sky_hasher *hasher, const sky_entity *entity)
{
    sky_hash_uint(hasher, entity->id);
    sky_hash_uint(hasher, entity->parent ? entity->parent->id : 0);
    sky_hash_uint(hasher, entity->enabled);
    sky_hash_uint(hasher, entity->unique + (entity->prefab.instance ? 2u : 0u));
    if (entity->prefab.instance) /* it decides what a name means to the entity */
        sky_hash_uint(hasher, entity->prefab.instance);
    sky_hash_str(hasher, sky_string_str(entity->name));
    sky_hash_uint(hasher, entity->tags.count);
    for (size_t i = 0; i < entity->tags.count; i++)
        sky_hash_str(hasher, sky_string_str(entity->tags.items[i]));
    hash_vars(hasher, &entity->vars);
}

void sky_entity_hash_visible(const sky_entity *entity, const sky_component_set *components,
                             sky_hasher *hasher)
{
    hash_entity(hasher, entity);
    hash_components(hasher, components, entity, sky_fields_hash_changed);
}

void sky_scene_hash(const sky_scene *scene, sky_hasher *hasher)
{
    sky_hash_uint(hasher, scene->seed);
    sky_hash_uint(hasher, scene->next_id);
    sky_fields_hash(hasher, &sky_environment_def, &scene->environment);
    sky_hash_uint(hasher, scene->count);
    SKY_SCENE_EACH(entity, scene) {
        hash_entity(hasher, entity);
        hash_components(hasher, scene->components, entity, sky_fields_hash);
        hash_behaviors(hasher, entity);
    }
}
