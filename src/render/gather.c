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

static bool names_an_image(const sky_mesh *mesh)
{
    const sky_string *paths[] = {mesh->texture, mesh->normal_map, mesh->orm_map, mesh->emissive_map};
    for (size_t i = 0; i < SKY_COUNT(paths); i++) {
        if (sky_string_str(paths[i]).size > 0)
            return true;
    }
    return false;
}

static bool add_shape(sky_shape_list *shapes, sky_entity *entity, const sky_mesh *mesh, const sky_view *view,
                      sky_warnings *warnings)
{
    sky_shape shape;
    if (!sky_shape_of(&shape, entity)) {
        if (!sky_is_drawable(sky_entity_world(entity)))
            warn(warnings, entity, "not drawn, because its transform is not finite or reaches past 1e9 m");
        return true;
    }
    shape.mesh = mesh;
    if (shape.stand_in)
        warn(warnings, entity, "drawn as a cube, because only the eight primitives are drawn yet");
    if (names_an_image(mesh))
        warn(warnings, entity, "drawn in a plain color, because textures are not drawn yet");
    if (mesh->billboard)
        face_the_eye(&shape, view);
    return sky_array_push(shapes, shape);
}

bool sky_shapes_gather(sky_shape_list *shapes, sky_wardrobe *wardrobe, sky_scene *scene, const sky_view *view,
                       int32_t layers, sky_warnings *warnings)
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
        if (!mesh || (sky_mesh_is_shown(mesh, entity) && !add_shape(shapes, entity, mesh, view, warnings)))
            return false;
    }
    return true;
}
