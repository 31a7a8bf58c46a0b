#include "render/shape.h"

#include <stdio.h>

#include "scene/parts.h"

_Static_assert((int)SKY_SHAPE_COUNT == (int)SKY_PRIMITIVE_COUNT,
               "the first names are those of the primitives");

static bool is_within_reach(sky_vec3 v)
{
    return fabsf(v.x) <= SKY_DRAWING_REACH && fabsf(v.y) <= SKY_DRAWING_REACH &&
           fabsf(v.z) <= SKY_DRAWING_REACH;
}

bool sky_is_drawable(const sky_affine *world)
{
    return is_within_reach(world->x) && is_within_reach(world->y) && is_within_reach(world->z) &&
           is_within_reach(world->origin);
}

static void place(sky_shape *shape, const sky_affine *world)
{
    sky_vec3 extent = sky_primitive_extent(shape->primitive);
    shape->world = *world;
    shape->box = (sky_affine){sky_vec3_scale(world->x, extent.x), sky_vec3_scale(world->y, extent.y),
                              sky_vec3_scale(world->z, extent.z), world->origin};
}

static bool has_surface(const sky_affine *box)
{
    return (sky_vec3_length(box->x) > 0) + (sky_vec3_length(box->y) > 0) + (sky_vec3_length(box->z) > 0) >= 2;
}

static bool find_primitive(sky_str name, sky_primitive *primitive)
{
    for (sky_primitive candidate = 0; candidate < SKY_PRIMITIVE_COUNT; candidate++) {
        if (sky_str_is(name, sky_primitive_names[candidate])) {
            *primitive = candidate;
            return true;
        }
    }
    return false;
}

bool sky_shape_of(sky_shape *shape, sky_entity *entity)
{
    const sky_mesh *mesh = sky_entity_component(entity, &sky_mesh_def);
    if (!mesh || !sky_is_drawable(sky_entity_world(entity)))
        return false;

    *shape = (sky_shape){.entity = entity, .mesh = mesh, .primitive = SKY_PRIMITIVE_CUBE};
    shape->stand_in = !find_primitive(sky_string_str(mesh->mesh), &shape->primitive);
    place(shape, sky_entity_world(entity));
    return has_surface(&shape->box);
}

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
    place(shape, &world);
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
