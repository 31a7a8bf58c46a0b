/* The scene that a test plays in. */
#include "sim/testing/trial.h"

static sky_scene *scene_for(const sky_subject *subject, const sky_entity *original)
{
    const sky_scene *scene = subject->scene;
    if (subject->mode == SKY_SANDBOX_SCENE)
        return sky_scene_clone(scene);
    sky_scene *fresh =
        original ? sky_scene_of_one(scene, original) : sky_scene_create(scene->heap, scene->components);
    if (fresh)
        fresh->project = scene->project;
    return fresh;
}

static sky_entity *add_subject(sky_scene *scene, sky_error *err)
{
    sky_entity *entity = sky_entity_create(scene, sky_str_of("Subject"), err);
    return entity && sky_entity_edit_component(scene, entity, &sky_mesh_def, err) ? entity : NULL;
}

static bool attach(sky_scene *scene, sky_entity *entity, const sky_subject *subject, sky_error *err)
{
    while (subject->mode != SKY_SANDBOX_SCENE && entity->behaviors.count > 0) {
        if (!sky_entity_remove_behavior(scene, entity, sky_string_str(entity->behaviors.items[0].name), err))
            return false;
    }
    sky_behavior_text behavior = subject->behavior;
    behavior.enabled = true;
    return sky_entity_set_behavior(scene, entity, &behavior, err);
}

sky_scene *sky_sandbox_create(const sky_subject *subject, sky_id *self, sky_error *err)
{
    const sky_entity *original = subject->mode == SKY_SANDBOX_ISOLATED ? NULL : subject->entity;
    sky_scene *scene = scene_for(subject, original);
    if (!scene) {
        (void)sky_fail_memory(err);
        return NULL;
    }
    sky_entity *entity = original ? sky_scene_get(scene, original->id) : add_subject(scene, err);
    if (!entity || !attach(scene, entity, subject, err)) {
        sky_scene_destroy(scene);
        return NULL;
    }
    *self = entity->id;
    return scene;
}
