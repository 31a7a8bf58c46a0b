#include "render/shape.h"

#include "render/stance.h"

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

static sky_affine box_around(sky_vec3 center, sky_vec3 extent, const sky_affine *world)
{
    return (sky_affine){sky_vec3_scale(world->x, extent.x), sky_vec3_scale(world->y, extent.y),
                        sky_vec3_scale(world->z, extent.z), sky_affine_point(world, center)};
}

void sky_shape_place(sky_shape *shape, const sky_affine *world)
{
    shape->world = *world;
    shape->box = shape->stance ? box_around(shape->stance->center, shape->stance->extent, world)
                               : box_around(shape->model->center, shape->model->extent, world);
}

static const sky_mesh *drawable_mesh(sky_entity *entity)
{
    const sky_mesh *mesh = sky_entity_component(entity, &sky_mesh_def);
    return mesh && sky_is_drawable(sky_entity_world(entity)) ? mesh : NULL;
}

/* A model that keeps its file's size may reach far by itself. */
static bool has_surface(const sky_affine *box)
{
    return sky_is_drawable(box) &&
           (sky_vec3_length(box->x) > 0) + (sky_vec3_length(box->y) > 0) + (sky_vec3_length(box->z) > 0) >= 2;
}

bool sky_shape_in(sky_shape *shape, const sky_scene *scene, sky_entity *entity, sky_error *problem)
{
    problem->code = SKY_ERR_NONE;
    const sky_mesh *mesh = drawable_mesh(entity);
    if (!mesh)
        return false;

    *shape = (sky_shape){entity, mesh, sky_model_get(scene->project, sky_string_str(mesh->mesh), problem)};
    shape->stand_in = !shape->model;
    if (shape->stand_in && problem->code != SKY_ERR_OUT_OF_MEMORY)
        shape->model = sky_model_get(scene->project, sky_str_of("cube"), problem);
    if (!shape->model)
        return false;
    sky_shape_place(shape, sky_entity_world(entity));
    return has_surface(&shape->box);
}

bool sky_box_of(sky_affine *box, const sky_project *project, sky_entity *entity)
{
    const sky_mesh *mesh = drawable_mesh(entity);
    if (!mesh)
        return false;
    const sky_model outline = sky_model_outline(project, sky_string_str(mesh->mesh));
    *box = box_around(outline.center, outline.extent, sky_entity_world(entity));
    return has_surface(box);
}
