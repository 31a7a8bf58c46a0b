/* Triangles go into the world, rather than the ray into each mesh, so a flattened or sheared shape needs no
 * inverse. */
#include "render/raycast.h"

#include "render/gather.h"
#include "render/subtree.h"
#include "scene/parts.h"
#include "scene/tree.h"

/* Gathering */

static bool index_shape(sky_surfaces *surfaces, const sky_shape *shape)
{
    for (size_t i = 0; !shape->stance && i < shape->model->part_count; i++)
        if (!sky_triangle_tree(surfaces->triangles, &shape->model->parts[i]))
            return false;
    return sky_box_tree_add(&surfaces->tree, sky_bounds_of_box(&shape->box));
}

static bool index_shapes(sky_surfaces *surfaces, const sky_scene *scene)
{
    if (surfaces->shapes.count == 0)
        return true;
    bool ok = (surfaces->triangles = sky_triangle_trees_open(scene->project));
    for (size_t i = 0; ok && i < surfaces->shapes.count; i++)
        ok = index_shape(surfaces, &surfaces->shapes.items[i]);
    return ok && sky_box_tree_finish(&surfaces->tree);
}

static bool add_if_shown(sky_surfaces *surfaces, sky_scene *scene, sky_entity *entity)
{
    sky_shape shape;
    sky_error fault; /* a picture warns of it, and of the problem */
    const char *problem;
    if (!sky_shape_in(&shape, scene, entity, &fault))
        return fault.code != SKY_ERR_OUT_OF_MEMORY;
    if (surfaces->follows_poses && !sky_shape_pose(&shape, &surfaces->poser, scene))
        return false;
    shape.mesh = sky_wardrobe_dress(&surfaces->wardrobe, scene, shape.mesh, &problem);
    return shape.mesh && (!sky_mesh_is_shown(shape.mesh, entity) || sky_array_push(&surfaces->shapes, shape));
}

static bool add_shapes(sky_surfaces *surfaces, sky_scene *scene, const sky_index *excluded)
{
    const sky_entity *screen = sky_scene_screen(scene);
    sky_entity_list holders = sky_scene_with_component(scene, &sky_mesh_def);
    for (size_t i = 0; i < holders.count; i++) {
        sky_entity *entity = holders.items[i];
        bool counts =
            entity->active && !sky_index_get(excluded, entity->id) && sky_entity_is_on_screen(entity, screen);
        if (counts && !add_if_shown(surfaces, scene, entity))
            return false;
    }
    return true;
}

bool sky_surfaces_gather(sky_surfaces *surfaces, sky_scene *scene, sky_entity_list excluded)
{
    sky_index left_out = {0};
    bool ok = sky_index_subtrees(&left_out, excluded) && add_shapes(surfaces, scene, &left_out) &&
              index_shapes(surfaces, scene);
    sky_index_free(&left_out);
    return ok;
}

void sky_surfaces_free(sky_surfaces *surfaces)
{
    sky_array_free(&surfaces->shapes);
    sky_wardrobe_free(&surfaces->wardrobe);
    sky_poser_free(&surfaces->poser);
    sky_box_tree_free(&surfaces->tree);
    sky_triangle_trees_close(surfaces->triangles);
    surfaces->triangles = NULL;
}

/* Casting */

typedef struct cast {
    sky_surfaces *surfaces;
    sky_ray ray;
    sky_view along;         /* looks down the ray */
    const sky_shape *shape; /* the one being tried */
    const sky_model_part *part;
    sky_hit nearest;
} cast;

/* A point as seen along the ray, which runs through x = y = 0. */
typedef struct seen {
    double x, y, depth;
} seen;

static seen see(const sky_view *along, sky_vec3 point)
{
    double x = (double)point.x - along->eye.x, y = (double)point.y - along->eye.y,
           z = (double)point.z - along->eye.z;
    return (seen){x * along->right.x + y * along->right.y + z * along->right.z,
                  x * along->up.x + y * along->up.y + z * along->up.z,
                  x * along->forward.x + y * along->forward.y + z * along->forward.z};
}

/* Positive when the ray passes on the left of an edge. The two triangles that share an edge get exactly
 * opposite values, so no ray slips between them. */
static double side_of(seen from, seen to)
{
    return from.x * to.y - from.y * to.x;
}

static float blend(const double weights[3], float a, float b, float c)
{
    return (float)(weights[0] * a + weights[1] * b + weights[2] * c);
}

/* In doubles, since the product of two edges may be too large or too small for an f32. */
static sky_vec3 normal_of(const sky_vec3 corners[3])
{
    sky_vec3 a = sky_vec3_sub(corners[1], corners[0]), b = sky_vec3_sub(corners[2], corners[0]);
    double x = (double)a.y * b.z - (double)a.z * b.y, y = (double)a.z * b.x - (double)a.x * b.z,
           z = (double)a.x * b.y - (double)a.y * b.x;
    double length = sqrt(x * x + y * y + z * z);
    return length > 0 ? (sky_vec3){(float)(x / length), (float)(y / length), (float)(z / length)}
                      : (sky_vec3){0, 1, 0};
}

static bool is_back(const cast *c, bool counter_clockwise)
{
    const sky_affine *world = &c->shape->world;
    bool mirrored = sky_vec3_dot(sky_vec3_cross(world->x, world->y), world->z) < 0;
    return counter_clockwise == mirrored;
}

/* A material takes the place of the model's own surface. */
static bool backs_count(const cast *c)
{
    const sky_mesh *mesh = c->shape->mesh;
    const sky_model_surface *own = sky_string_str(mesh->material).size > 0 ? NULL : c->part->surface;
    return !c->surfaces->as_drawn || mesh->double_sided || (own && own->double_sided);
}

/* Of surfaces that lie flush, the lowest rank is hit. */
static uint64_t rank_of(const sky_surfaces *surfaces, const sky_entity *entity)
{
    return surfaces->favorite && sky_entity_is_within(entity, surfaces->favorite) ? 0 : entity->order + 1;
}

static bool is_nearer(const cast *c, double distance)
{
    if (distance == c->nearest.distance)
        return rank_of(c->surfaces, c->shape->entity) < rank_of(c->surfaces, c->nearest.entity);
    return distance >= 0 && distance < c->nearest.distance;
}

static sky_vec3 corner_of(const cast *c, size_t triangle, size_t corner)
{
    if (!c->shape->stance)
        return sky_triangle_corner(&c->part->levels[0], triangle, corner);
    const uint32_t vertex = c->part->levels[0].indices.items[3 * triangle + corner];
    return sky_skin_point(&c->part->skin, &c->part->skin_vertices[0][vertex], c->shape->stance->places);
}

static void try_triangle(void *context, uint32_t triangle)
{
    cast *c = context;
    sky_vec3 p[3];
    seen s[3];
    for (size_t i = 0; i < 3; i++) {
        p[i] = sky_affine_point(&c->shape->world, corner_of(c, triangle, i));
        s[i] = see(&c->along, p[i]);
    }

    double u = side_of(s[1], s[2]), v = side_of(s[2], s[0]), w = side_of(s[0], s[1]), area = u + v + w;
    bool outside = (u < 0 || v < 0 || w < 0) && (u > 0 || v > 0 || w > 0);
    if (outside || area == 0 || (is_back(c, area > 0) && !backs_count(c)))
        return;
    double weights[] = {u / area, v / area, w / area};
    double distance =
        s[0].depth + weights[1] * (s[1].depth - s[0].depth) + weights[2] * (s[2].depth - s[0].depth);
    if (!is_nearer(c, distance))
        return;

    sky_vec3 point = {blend(weights, p[0].x, p[1].x, p[2].x), blend(weights, p[0].y, p[1].y, p[2].y),
                      blend(weights, p[0].z, p[1].z, p[2].z)};
    sky_vec3 normal = area > 0 ? normal_of(p) : sky_vec3_negate(normal_of(p));
    c->nearest = (sky_hit){c->shape->entity, point, normal, distance, is_back(c, area > 0)};
}

/* A tree for a pose would be used once, and cost more than it saves. */
static void try_every_triangle(cast *c)
{
    for (uint32_t i = 0; i < c->part->levels[0].indices.count / 3; i++)
        try_triangle(c, i);
}

static void try_shape(cast *c, const sky_shape *shape)
{
    c->shape = shape;
    const sky_box_search search = {c->ray, &shape->world, &c->nearest.distance, try_triangle, c};
    for (size_t i = 0; i < shape->model->part_count; i++) {
        c->part = &shape->model->parts[i];
        if (shape->stance)
            try_every_triangle(c);
        else
            sky_box_tree_search(sky_triangle_tree(c->surfaces->triangles, c->part), &search);
    }
}

static void try_listed_shape(void *context, uint32_t number)
{
    cast *c = context;
    try_shape(c, &c->surfaces->shapes.items[number]);
}

static cast begin_cast(sky_surfaces *surfaces, sky_ray ray)
{
    cast c = {surfaces, ray, {.eye = ray.origin}, .nearest.distance = INFINITY};
    sky_view_aim(&c.along, ray.direction, (sky_vec3){0, 1, 0});
    return c;
}

bool sky_surfaces_cast(sky_surfaces *surfaces, sky_ray ray, sky_hit *hit)
{
    cast c = begin_cast(surfaces, ray);
    sky_box_tree_search(&surfaces->tree, &(sky_box_search){ray, &SKY_AFFINE_IDENTITY, &c.nearest.distance,
                                                           try_listed_shape, &c});
    *hit = c.nearest;
    return hit->entity;
}

bool sky_surfaces_cast_at(sky_surfaces *surfaces, const sky_shape *shape, sky_ray ray, sky_hit *hit)
{
    cast c = begin_cast(surfaces, ray);
    try_shape(&c, shape);
    *hit = c.nearest;
    return hit->entity;
}

/* Picking */

sky_ray sky_pixel_ray(const sky_view *view, float x, float y, int width, int height)
{
    sky_vec3 at_depth_one = {(2 * x / (float)width - 1) * view->half_width,
                             (1 - 2 * y / (float)height) * view->half_height, 1};
    if (view->orthographic)
        return (sky_ray){sky_view_to_world(view, (sky_vec3){at_depth_one.x, at_depth_one.y, 0}),
                         view->forward};
    sky_affine axes = {view->right, view->up, view->forward};
    return (sky_ray){view->eye, sky_vec3_normalize(sky_affine_direction(&axes, at_depth_one))};
}

bool sky_pick_mesh(sky_scene *scene, const sky_sim *sim, const sky_view *view, sky_ray ray, sky_hit *hit)
{
    sky_surfaces surfaces = {.poser.sim = sim, .as_drawn = true};
    bool ok = sky_shapes_gather(&surfaces.shapes, &surfaces.wardrobe, &surfaces.poser, scene, view,
                                SKY_ALL_LAYERS, NULL) &&
              index_shapes(&surfaces, scene);
    if (ok)
        sky_surfaces_cast(&surfaces, ray, hit);
    sky_surfaces_free(&surfaces);
    return ok;
}
