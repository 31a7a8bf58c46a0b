/* Rays against the triangles of a scene's meshes, in main memory. Both sides of a triangle stop a ray. */
#pragma once
#include "render/stance.h"
#include "render/triangle_trees.h"

typedef struct sky_hit {
    sky_entity *entity;
    sky_vec3 point;
    sky_vec3 normal; /* of the triangle, on the side that the ray came from */
    double distance;
    bool from_behind; /* it met the triangle's back */
} sky_hit;

/* Shown meshes, indexed for any number of rays. It borrows their entities. Zero is the empty set. */
typedef struct sky_surfaces {
    sky_shape_list shapes;
    sky_wardrobe wardrobe; /* holds the meshes of those that have a material */
    sky_poser poser;
    bool follows_poses; /* else meshes with bones stand at rest */
    sky_box_tree tree;
    sky_triangle_trees *triangles;
    bool as_drawn;              /* backs of faces that a picture leaves out stop no ray */
    const sky_entity *favorite; /* NULL, or a subtree that wins where it lies flush with others */
} sky_surfaces;

/* Fills an empty set, leaving out the `excluded` entities and their descendants. Free it after a failure too,
 * which is a lack of memory. */
SKY_MUST_CHECK bool sky_surfaces_gather(sky_surfaces *surfaces, sky_scene *scene, sky_entity_list excluded);
void sky_surfaces_free(sky_surfaces *surfaces);

/* The nearest hit; of two at one distance, the earlier in scene order. False for a miss. */
bool sky_surfaces_cast(sky_surfaces *surfaces, sky_ray ray, sky_hit *hit);

/* The same against one shape, whose model is among those of the set. */
bool sky_surfaces_cast_at(sky_surfaces *surfaces, const sky_shape *shape, sky_ray ray, sky_hit *hit);

/* What a view sees at a point of its picture, in pixels from the top left. */
sky_ray sky_pixel_ray(const sky_view *view, float x, float y, int width, int height);

/* What a picture with this view shows along one of its rays. `sim` is NULL while editing. The hit's entity is
 * NULL for the sky. False without memory. */
SKY_MUST_CHECK bool sky_pick_mesh(sky_scene *scene, const sky_sim *sim, const sky_view *view, sky_ray ray,
                                  sky_hit *hit);

/* Resting, in rest.c */

/* Moves each entity straight up or down until the bounds of its subtree rest `offset` above the mesh below
 * their middle, or on top of the one that they are buried in. The lowest goes first, so a pile keeps its
 * order. `rested[i]` is false, and that entity stays, when it has nothing below it or its parent is flat.
 * No entity may be listed twice. False on failure. */
bool sky_rest_on_surfaces(sky_scene *scene, sky_entity_list entities, float offset, bool *rested,
                          sky_error *err);

/* The same for one entity whose height means nothing yet: with nothing below it, a mesh above it will do. */
bool sky_rest_on_surface(sky_scene *scene, sky_entity *top, float offset, bool *rested, sky_error *err);
