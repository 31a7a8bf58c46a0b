/* Adding, reaching and removing an entity's components. */
#include "scene/content.h"
#include "scene/edit.h"
#include "scene/store.h"
#include "scene/trail.h"

const void *sky_entity_component(const sky_entity *entity, const sky_component_def *def)
{
    if (def == &sky_transform_def)
        return &entity->transform;
    const sky_component *component = sky_content_component(entity, def);
    return component ? component->data : NULL;
}

const sky_component_def *sky_colored_component(const sky_entity *entity)
{
    if (sky_content_component(entity, &sky_mesh_def))
        return &sky_mesh_def;
    if (sky_content_component(entity, &sky_light_def))
        return &sky_light_def;
    SKY_EACH(component, entity->components)
        if (component->def->gives_color)
            return component->def;
    return &sky_mesh_def;
}

static void note_change(sky_scene *scene, const sky_component_def *def, bool came_or_went)
{
    if (def == &sky_process_def || (def == &sky_ui_canvas_def && came_or_went))
        scene->script_version++;
}

static sky_component *add_component(sky_scene *scene, sky_entity *entity, const sky_component_def *def)
{
    sky_group_key key = sky_group_key_of(SKY_BY_COMPONENT, def);
    sky_component *component =
        sky_store_reserve_listed(scene, key) ? sky_component_new(scene->heap, def) : NULL;
    if (!component)
        return NULL;
    component->next = entity->components;
    entity->components = component;
    sky_store_join(scene, key, entity);
    scene->store->stamps.layout++;
    return component;
}

void *sky_entity_edit_component(sky_scene *scene, sky_entity *entity, const sky_component_def *def,
                                sky_error *err)
{
    if (!sky_barrier_content(scene, entity, err))
        return NULL;
    if (def == &sky_transform_def) {
        if (scene->trail)
            sky_trail_note(scene->trail, entity);
        sky_entity_moved(scene, entity);
        return &entity->transform;
    }

    sky_component *component = sky_content_component(entity, def);
    bool is_new = !component;
    if (is_new)
        component = add_component(scene, entity, def);
    if (!component) {
        sky_fail_memory(err);
        return NULL;
    }
    note_change(scene, def, is_new);
    return component->data;
}

bool sky_entity_remove_component(sky_scene *scene, sky_entity *entity, const sky_component_def *def,
                                 sky_error *err)
{
    if (def == &sky_transform_def)
        return sky_fail(err, SKY_ERR_INVALID_VALUE, "the transform cannot be removed: every entity has one");
    sky_component *component = sky_content_component(entity, def);
    if (!component)
        return true;
    if (!sky_barrier_content(scene, entity, err))
        return false;

    sky_component **link = &entity->components;
    while (*link != component)
        link = &(*link)->next;
    *link = component->next;
    sky_component_free(scene->heap, component);
    sky_store_leave(scene, sky_group_key_of(SKY_BY_COMPONENT, def), entity);
    scene->store->stamps.layout++;
    note_change(scene, def, true);
    return true;
}
