#include "render/gather.h"

#include <stdio.h>

#include "scene/parts.h"

/* Keeps the shape's size, and its top toward the top of the picture. */
static void face_the_eye(sky_shape *shape, const sky_view *view)
{
    sky_affine world = shape->world;
    sky_vec3 away = sky_vec3_normalize(sky_vec3_sub(world.origin, view->eye));
    sky_view toward = *view;
    if (!view->orthographic && sky_vec3_length(away) > 0)
        sky_view_aim(&toward, away, view->up);

    world.x = sky_vec3_scale(toward.right, sky_vec3_length(world.x));
    world.y = sky_vec3_scale(toward.up, sky_vec3_length(world.y));
    world.z = sky_vec3_scale(toward.forward, -sky_vec3_length(world.z));
    sky_shape_place(shape, &world);
}

static void warn(sky_warnings *warnings, const sky_entity *entity, const char *problem)
{
    char place[32];
    snprintf(place, sizeof(place), "entity #%llu", (unsigned long long)entity->id);
    sky_warn(warnings, place, "%s", problem);
}

bool sky_warn_of_stand_in(sky_warnings *warnings, const sky_entity *entity, const char *how,
                          const sky_error *fault)
{
    if (fault->code == SKY_ERR_OUT_OF_MEMORY)
        return false;
    char problem[sizeof fault->message + sizeof fault->hint + 64];
    snprintf(problem, sizeof problem, "drawn %s: %s%s%s", how, fault->message, *fault->hint ? "; " : "",
             fault->hint);
    warn(warnings, entity, problem);
    return true;
}

static bool add_shape(sky_shape_list *shapes, sky_poser *poser, const sky_scene *scene, sky_entity *entity,
                      const sky_mesh *mesh, const sky_view *view, sky_warnings *warnings)
{
    sky_shape shape;
    sky_error fault;
    if (!sky_shape_in(&shape, scene, entity, &fault)) {
        if (!sky_is_drawable(sky_entity_world(entity)))
            warn(warnings, entity, "not drawn, because its transform is not finite or reaches past 1e9 m");
        return fault.code != SKY_ERR_OUT_OF_MEMORY;
    }
    shape.mesh = mesh;
    if (shape.stand_in && !sky_warn_of_stand_in(warnings, entity, "as a cube", &fault))
        return false;
    if (shape.model->flaw)
        warn(warnings, entity, shape.model->flaw);
    if (mesh->billboard)
        face_the_eye(&shape, view);
    return sky_shape_pose(&shape, poser, scene) && sky_array_push(shapes, shape);
}

bool sky_shapes_gather(sky_shape_list *shapes, sky_wardrobe *wardrobe, sky_poser *poser, sky_scene *scene,
                       const sky_view *view, int32_t layers, sky_warnings *warnings)
{
    const sky_entity *screen = sky_scene_screen(scene);
    SKY_SCENE_EACH(entity, scene) {
        const sky_mesh *mesh = sky_entity_component(entity, &sky_mesh_def);
        if (!mesh || !entity->active || !mesh->visible || !(mesh->layers & layers) ||
            !sky_entity_is_on_screen(entity, screen))
            continue;
        const char *problem;
        mesh = sky_wardrobe_dress(wardrobe, scene, mesh, &problem);
        if (problem)
            warn(warnings, entity, problem);
        if (!mesh || (sky_mesh_is_shown(mesh, entity) &&
                      !add_shape(shapes, poser, scene, entity, mesh, view, warnings)))
            return false;
    }
    return true;
}
