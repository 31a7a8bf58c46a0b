/* Which colliders make up a body, and their triangles. */
#include "systems/physics/character/component.h"
#include "systems/physics/physics.h"
#include "systems/physics/world/solids.h"

static bool is_owner(const sky_entity *entity)
{
    return sky_entity_component(entity, &sky_body_def) || sky_entity_component(entity, &sky_character_def);
}

/* A trigger below a character is on its own, so that a script there hears of it. */
sky_entity *sky_collider_owner(sky_entity *entity)
{
    sky_entity *owner = entity;
    while (owner && !is_owner(owner))
        owner = owner->parent;
    const bool is_loose = owner && owner != entity && sky_collider_of(entity)->is_trigger &&
                          sky_entity_component(owner, &sky_character_def);
    return is_loose ? NULL : owner;
}

sky_entity *sky_next_member(const sky_entity *top, const sky_entity *entity)
{
    sky_entity *next = sky_subtree_next(top, entity);
    while (next && (!next->active || is_owner(next))) {
        while (next != top && !next->next_sibling)
            next = next->parent;
        next = next == top ? NULL : next->next_sibling;
    }
    return next;
}

static bool has_shape(const sky_entity *entity)
{
    if (sky_entity_component(entity, &sky_collider_def))
        return true;
    for (const sky_entity *member = entity; member; member = sky_next_member(entity, member))
        if (sky_entity_component(member, &sky_collider_def))
            return false;
    return sky_entity_component(entity, &sky_body_def) && !sky_entity_component(entity, &sky_character_def);
}

static bool is_of_dynamic_body(sky_entity *entity)
{
    const sky_entity *owner = sky_collider_owner(entity);
    const sky_rigid_body *body = owner ? sky_entity_component(owner, &sky_body_def) : NULL;
    return body && body->motion == SKY_MOTION_DYNAMIC && !sky_entity_component(owner, &sky_character_def);
}

bool sky_collider_check(sky_stock *stock, const sky_project *project, sky_entity *entity, sky_error *err)
{
    sky_form form;
    return !has_shape(entity) ||
           sky_form_of(&form, stock, project, entity, is_of_dynamic_body(entity), err) == SKY_FORM_MADE;
}

/* Triangles */

static bool add_vertex(sky_mesh_data *mesh, dvec position)
{
    return sky_array_push(&mesh->vertices, (sky_vertex){narrow(position)});
}

static bool add_triangle(sky_mesh_data *mesh, size_t first, uint32_t a, uint32_t b, uint32_t c)
{
    const uint32_t base = (uint32_t)first;
    return sky_array_push(&mesh->indices, base + a) && sky_array_push(&mesh->indices, base + b) &&
           sky_array_push(&mesh->indices, base + c);
}

static bool add_soup(sky_mesh_data *mesh, const sky_form *form)
{
    const dvec scale = form->convex.size;
    const size_t first = mesh->vertices.count, second = scale.x * scale.y * scale.z < 0 ? 2 : 1;
    bool ok = true;
    for (size_t i = 0; ok && i < form->soup->points.count; i++)
        ok = add_vertex(mesh,
                        point_out(&form->convex.frame, stretch(widen(form->soup->points.items[i]), scale)));
    for (size_t i = 0; ok && i < form->soup->triangles.count; i++) {
        const uint32_t *corners = form->soup->triangles.items[i].corners;
        ok = add_triangle(mesh, first, corners[0], corners[second], corners[3 - second]);
    }
    return ok;
}

static sky_corner farthest_of_shape(const void *context, dvec direction)
{
    const sky_convex *shape = context;
    return (sky_corner){along(sky_convex_farthest(shape, direction), direction, shape->radius)};
}

static bool add_convex(sky_mesh_data *mesh, const sky_convex *shape)
{
    sky_convex centered = *shape;
    centered.frame.origin = vec(0, 0, 0);
    const double roundness = shape->kind == SKY_CYLINDER ? shape->size.x : shape->radius;
    sky_polytope polytope;
    if (!sky_polytope_wrap(&polytope, &(sky_convex_set){farthest_of_shape, &centered},
                           1e-5 + roundness / 100))
        return true;
    const size_t first = mesh->vertices.count;
    bool ok = true;
    for (int i = 0; ok && i < polytope.corner_count; i++)
        ok = add_vertex(mesh, add(shape->frame.origin, polytope.corners[i].at));
    for (int i = 0; ok && i < polytope.facet_count; i++) {
        const uint8_t *corners = polytope.facets[i].corners;
        ok = add_triangle(mesh, first, corners[0], corners[1], corners[2]);
    }
    return ok;
}

bool sky_collider_triangles(const sky_scene *scene, sky_entity *entity, sky_mesh_data *mesh)
{
    if (!has_shape(entity))
        return true;
    sky_stock stock = {0};
    sky_form form;
    sky_error err;
    const bool ok = sky_form_of(&form, &stock, scene->project, entity, is_of_dynamic_body(entity), &err) ==
                            SKY_FORM_MISSING
                        ? err.code != SKY_ERR_OUT_OF_MEMORY
                    : form.soup ? add_soup(mesh, &form)
                                : add_convex(mesh, &form.convex);
    sky_stock_free(&stock);
    return ok;
}
