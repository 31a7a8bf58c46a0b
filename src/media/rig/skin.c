#include "media/rig/skin.h"

static sky_vec3 magnitudes(sky_vec3 v)
{
    return (sky_vec3){fabsf(v.x), fabsf(v.y), fabsf(v.z)};
}

/* A vertex is a mean of points that each lie within the reach of a binding. */
void sky_skin_bound(const sky_skin *skin, const sky_affine *places, sky_bounds *bounds)
{
    for (size_t i = 0; i < skin->binding_count; i++) {
        const sky_bone_binding *binding = &skin->bindings[i];
        if (sky_bounds_is_empty(&binding->reach))
            continue;
        const sky_affine *place = &places[binding->bone];
        const sky_affine spread = {magnitudes(place->x), magnitudes(place->y), magnitudes(place->z)};
        const sky_vec3 center = sky_affine_point(place, sky_bounds_center(&binding->reach));
        const sky_vec3 extent =
            sky_affine_direction(&spread, sky_vec3_scale(sky_bounds_size(&binding->reach), 0.5f));
        sky_bounds_add(bounds, sky_vec3_sub(center, extent));
        sky_bounds_add(bounds, sky_vec3_add(center, extent));
    }
}

static sky_lanes lanes_of(sky_vec3 v)
{
    return (sky_lanes){v.x, v.y, v.z, 0};
}

/* Normals go by the cofactors, which keep them upright on a squashed bone. */
static sky_grip grip_of(const sky_affine *m)
{
    const sky_vec3 x = sky_vec3_cross(m->y, m->z), y = sky_vec3_cross(m->z, m->x),
                   z = sky_vec3_cross(m->x, m->y);
    const float size = sqrtf((sky_vec3_dot(x, x) + sky_vec3_dot(y, y) + sky_vec3_dot(z, z)) / 3);
    const float factor = size > 0 ? copysignf(1 / size, sky_vec3_dot(m->x, x)) : 0;
    return (sky_grip){{lanes_of(m->x), lanes_of(m->y), lanes_of(m->z), lanes_of(m->origin)},
                      {lanes_of(x) * factor, lanes_of(y) * factor, lanes_of(z) * factor}};
}

void sky_skin_grip(const sky_skin *skin, const sky_affine *places, sky_grip *grips)
{
    for (size_t i = 0; i < skin->binding_count; i++) {
        const sky_affine whole =
            sky_affine_multiply(&places[skin->bindings[i].bone], &skin->bindings[i].offset);
        grips[i] = grip_of(&whole);
    }
}

SKY_INLINE sky_lanes times(const sky_lanes columns[3], sky_vec3 v)
{
    return columns[0] * v.x + columns[1] * v.y + columns[2] * v.z;
}

SKY_INLINE bool has_influence(const sky_skin_vertex *vertex, int index)
{
    return index < SKY_MAX_INFLUENCES && vertex->weights[index] > 0;
}

void sky_skin_pose(const sky_skin_vertex *vertices, size_t count, const sky_grip *grips,
                   sky_posed_vertex *posed)
{
    for (const sky_skin_vertex *vertex = vertices; vertex < vertices + count; vertex++) {
        sky_posed_vertex sum = {{0}};
        for (int i = 0; has_influence(vertex, i); i++) {
            const sky_grip *grip = &grips[vertex->bindings[i]];
            sum.position += (times(grip->points, vertex->position) + grip->points[3]) * vertex->weights[i];
            sum.normal += times(grip->directions, vertex->normal) * vertex->weights[i];
        }
        *posed++ = sum;
    }
}

void sky_skin_turn(const sky_skin_vertex *vertices, size_t count, const sky_grip *grips,
                   const sky_vec3 *directions, sky_lanes *turned)
{
    for (size_t v = 0; v < count; v++) {
        sky_lanes sum = {0};
        for (int i = 0; has_influence(&vertices[v], i); i++)
            sum += times(grips[vertices[v].bindings[i]].directions, directions[v]) * vertices[v].weights[i];
        turned[v] = sum;
    }
}

sky_vec3 sky_skin_point(const sky_skin *skin, const sky_skin_vertex *vertex, const sky_affine *places)
{
    sky_vec3 sum = {0};
    for (int i = 0; has_influence(vertex, i); i++) {
        const sky_bone_binding *binding = &skin->bindings[vertex->bindings[i]];
        const sky_vec3 point =
            sky_affine_point(&places[binding->bone], sky_affine_point(&binding->offset, vertex->position));
        sum = sky_vec3_add(sum, sky_vec3_scale(point, vertex->weights[i]));
    }
    return sum;
}
