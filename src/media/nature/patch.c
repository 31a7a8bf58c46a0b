#include "media/nature/patch.h"

/* A step in u or v that is small next to any bend. */
#define NUDGE 0.01f

sky_vec3 sky_leaning(float heading, float tilt)
{
    float x, z, out, up;
    sky_sincos_degrees(heading, &x, &z);
    sky_sincos_degrees(tilt, &out, &up);
    return (sky_vec3){x * out, up, z * out};
}

sky_vec3 sky_sown(int index, int count, float radius)
{
    return sky_vec3_scale(sky_leaning((float)index * SKY_GOLDEN_DEGREES, 90),
                          radius * sqrtf((float)index / (float)count));
}

static sky_vec3 position_at(const sky_patch *patch, float u, float v)
{
    sky_vec3 position = patch->at(patch->shape, u, v).position;
    position.y = fmaxf(position.y, 0);
    return position;
}

/* Without blur it is taken a little inside, since the patch may end in a point. */
static sky_vec3 normal_at(const sky_patch *patch, float u, float v)
{
    const float step = fmaxf(patch->blur, NUDGE), margin = patch->blur > 0 ? 0 : NUDGE;
    u = SKY_CLAMP(u, margin, 1 - margin);
    v = SKY_CLAMP(v, margin, 1 - margin);
    const sky_vec3 right = sky_vec3_sub(position_at(patch, u + step, v), position_at(patch, u - step, v));
    const sky_vec3 up = sky_vec3_sub(position_at(patch, u, v + step), position_at(patch, u, v - step));
    return sky_vec3_normalize(sky_vec3_cross(sky_vec3_normalize(right), sky_vec3_normalize(up)));
}

static void add_vertex(sky_garden *garden, const sky_patch *patch, float u, float v, bool is_back)
{
    sky_vec3 normal = sky_vec3_scale(normal_at(patch, u, v), is_back ? -1 : 1);
    if (patch->uplift > 0)
        normal.y = fabsf(normal.y) + patch->uplift;
    normal = sky_vec3_length(normal) > 0 ? sky_vec3_normalize(normal) : (sky_vec3){0, 1, 0};
    const sky_vec3 color = patch->at(patch->shape, u, v).color;
    garden->failed |=
        !sky_array_push(&garden->mesh.vertices, (sky_vertex){position_at(patch, u, v), normal, u, 1 - v}) ||
        !sky_array_push(&garden->colors, (sky_color){color.x, color.y, color.z, 1});
}

static void add_triangle(sky_garden *garden, uint32_t a, uint32_t b, uint32_t c, bool is_back)
{
    const uint32_t corners[] = {a, is_back ? c : b, is_back ? b : c};
    const sky_vertex *vertices = garden->mesh.vertices.items;
    for (int i = 0; i < 3; i++)
        if (garden->failed ||
            sky_vec3_equal(vertices[corners[i]].position, vertices[corners[(i + 1) % 3]].position))
            return;
    for (int i = 0; i < 3; i++)
        garden->failed |= !sky_array_push(&garden->mesh.indices, corners[i]);
}

static void add_side(sky_garden *garden, const sky_patch *patch, bool is_back)
{
    for (int row = 0; row <= patch->rows; row++) {
        for (int column = 0; column <= patch->columns; column++) {
            const uint32_t here = (uint32_t)garden->mesh.vertices.count,
                           below = here - (uint32_t)patch->columns - 1;
            add_vertex(garden, patch, (float)column / (float)patch->columns, (float)row / (float)patch->rows,
                       is_back);
            if (row > 0 && column > 0) {
                add_triangle(garden, below - 1, below, here, is_back);
                add_triangle(garden, below - 1, here, here - 1, is_back);
            }
        }
    }
}

void sky_garden_add(sky_garden *garden, sky_patch patch)
{
    add_side(garden, &patch, false);
    if (patch.has_back)
        add_side(garden, &patch, true);
}
