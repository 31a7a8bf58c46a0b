/* An entity's mesh, placed in the world. */
#pragma once
#include "media/model.h"
#include "render/view.h"
#include "render/wardrobe.h"

/* Meters. Past this, products of coordinates would overflow an f32. */
#define SKY_DRAWING_REACH 1e9f

/* For sorting: -1, 0 or 1. */
#define SKY_COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

typedef struct sky_shape {
    sky_entity *entity;
    const sky_mesh *mesh;            /* in a gathered shape, with its material applied */
    const sky_model *model;          /* borrowed from the shelf */
    const struct sky_stance *stance; /* NULL at rest */
    bool stand_in;                   /* the cube takes the place of a mesh that cannot be drawn */
    bool hidden;                     /* drawing has shown that it gets no pixel */
    sky_affine world;
    sky_affine box; /* its oriented bounds */
} sky_shape;

typedef SKY_ARRAY(sky_shape) sky_shape_list;

/* False when a transform holds NaN or reaches too far. */
bool sky_is_drawable(const sky_affine *world);

/* False when the entity has no mesh, or a transform that is not drawable or leaves no surface. `problem` says
 * why a shape is a stand-in. After false, its code is out_of_memory if that was the reason. */
bool sky_shape_in(sky_shape *shape, const sky_scene *scene, sky_entity *entity, sky_error *problem);

/* Just the `box` of that shape. */
bool sky_box_of(sky_affine *box, const sky_project *project, sky_entity *entity);

static inline bool sky_mesh_is_shown(const sky_mesh *mesh, const sky_entity *holder)
{
    return holder->active && mesh->visible && mesh->color.a > 0;
}

static inline bool sky_shape_is_unlit(const sky_shape *shape)
{
    return shape->mesh->unlit || shape->mesh->shading == SKY_SHADING_UNLIT;
}

/* Sets its `world` and its `box`. */
void sky_shape_place(sky_shape *shape, const sky_affine *world);
