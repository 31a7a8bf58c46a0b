#include "systems/navigation/mesh/props.h"

#include "systems/physics/character/component.h"
#include "systems/physics/components.h"

/* The components that have a say, found in one walk: this runs for each prop in each tick. */
typedef struct parts {
    const sky_mesh *mesh;
    const sky_collider *collider;
    const sky_rigid_body *body;
    bool walks, is_obstacle;
} parts;

static parts parts_of(const sky_entity *entity)
{
    parts found = {0};
    SKY_EACH(component, entity->components) {
        const sky_component_def *def = component->def;
        const void *data = component->data;
        if (def == &sky_mesh_def)
            found.mesh = data;
        else if (def == &sky_collider_def)
            found.collider = data;
        else if (def == &sky_body_def)
            found.body = data;
        found.walks |= def == &sky_character_def || def == &sky_nav_agent_def;
        found.is_obstacle |= def == &sky_nav_obstacle_def;
    }
    return found;
}

/* What holds for the descendants too. */
static bool is_left_out(const sky_entity *entity, const parts *own)
{
    return own->walks || (own->body && own->body->motion != SKY_MOTION_STATIC) ||
           (entity->tags.count > 0 && sky_entity_has_tag(entity, sky_str_of("nav_ignore")));
}

static bool is_scenery(const sky_entity *entity, const parts *own)
{
    if (!entity->active || own->is_obstacle || (own->collider && own->collider->is_trigger) ||
        is_left_out(entity, own))
        return false;
    for (const sky_entity *above = entity->parent; above; above = above->parent) {
        const parts inherited = parts_of(above);
        if (is_left_out(above, &inherited))
            return false;
    }
    return true;
}

static bool is_firm(const sky_mesh *mesh)
{
    static const char *const plants[] = {"grass", "grass_tall", "fern", "flowers", NULL};
    return mesh && mesh->visible && !mesh->billboard && mesh->shading != SKY_SHADING_WATER &&
           sky_name_index(plants, sky_string_str(mesh->mesh)) == SKY_NOT_FOUND;
}

/* Whether this is the component that stands for the entity. */
static bool stands_for(const sky_component_def *def, const parts *own, int32_t geometry)
{
    if (def == &sky_mesh_def)
        return (geometry == SKY_NAV_FROM_MESHES || (!own->collider && !own->body)) && is_firm(own->mesh);
    return def == &sky_collider_def || !own->collider;
}

static bool gather_scenery(sky_nav_props *props, sky_scene *scene, const sky_component_def *def,
                           int32_t geometry)
{
    const sky_prop_kind kind = def == &sky_mesh_def ? SKY_PROP_MESH : SKY_PROP_COLLIDER;
    if (geometry == (kind == SKY_PROP_MESH ? SKY_NAV_FROM_COLLIDERS : SKY_NAV_FROM_MESHES))
        return true;
    const sky_entity_list holders = sky_scene_with_component(scene, def);
    for (size_t i = 0; i < holders.count; i++) {
        sky_entity *entity = holders.items[i];
        const parts own = parts_of(entity);
        if (stands_for(def, &own, geometry) && is_scenery(entity, &own) &&
            !sky_array_push(props, (sky_nav_prop){entity, kind}))
            return false;
    }
    return true;
}

/* An agent would stand in its own way, so it blocks only while it has nowhere to go. */
static bool blocks(const sky_entity *entity)
{
    const sky_nav_obstacle *obstacle = sky_entity_component(entity, &sky_nav_obstacle_def);
    const sky_nav_agent *agent = sky_entity_component(entity, &sky_nav_agent_def);
    return entity->active && obstacle->enabled && !(agent && agent->navigating);
}

bool sky_nav_props_gather(sky_nav_props *props, sky_scene *scene)
{
    props->count = 0;
    const sky_entity_list obstacles = sky_scene_with_component(scene, &sky_nav_obstacle_def);
    for (size_t i = 0; i < obstacles.count; i++) {
        if (blocks(obstacles.items[i]) &&
            !sky_array_push(props, (sky_nav_prop){obstacles.items[i], SKY_PROP_OBSTACLE}))
            return false;
    }
    const int32_t geometry = sky_nav_settings_of(scene)->geometry;
    return gather_scenery(props, scene, &sky_collider_def, geometry) &&
           gather_scenery(props, scene, &sky_body_def, geometry) &&
           gather_scenery(props, scene, &sky_mesh_def, geometry);
}
