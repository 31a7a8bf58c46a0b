#include "assets/primitive.h"

/* A point of an outline that is turned about Y. */
typedef struct profile_point {
    float radius, y;
    float normal_out, normal_y;
    float v;
} profile_point;

/* Runs downward where the surface faces away from the axis. */
typedef struct profile {
    profile_point points[25];
    int count;
    bool planar_uv;
} profile;

static bool add_triangle(sky_mesh_data *mesh, uint32_t a, uint32_t b, uint32_t c)
{
    return sky_array_push(&mesh->indices, a) && sky_array_push(&mesh->indices, b) &&
           sky_array_push(&mesh->indices, c);
}

/* A unit square whose texture runs along `u` and `v`. */
static bool add_square(sky_mesh_data *mesh, sky_vec3 center, sky_vec3 normal, sky_vec3 u, sky_vec3 v)
{
    static const float corners[4][2] = {{0, 0}, {1, 0}, {1, 1}, {0, 1}};
    uint32_t first = (uint32_t)mesh->vertices.count;
    for (int i = 0; i < 4; i++) {
        float s = corners[i][0], t = corners[i][1];
        sky_vec3 offset = sky_vec3_add(sky_vec3_scale(u, s - 0.5f), sky_vec3_scale(v, t - 0.5f));
        if (!sky_array_push(&mesh->vertices, (sky_vertex){sky_vec3_add(center, offset), normal, s, t}))
            return false;
    }
    bool counter_clockwise = sky_vec3_dot(sky_vec3_cross(u, v), normal) > 0;
    uint32_t second = first + (counter_clockwise ? 1 : 3), fourth = first + (counter_clockwise ? 3 : 1);
    return add_triangle(mesh, first, second, first + 2) && add_triangle(mesh, first, first + 2, fourth);
}

/* Its first and last vertices meet, with u = 0 and u = 1. */
static bool add_ring(sky_mesh_data *mesh, profile_point point, int segments, bool planar_uv)
{
    /* A vertex on the axis serves one segment, so it takes the normal of that segment's middle. */
    float shift = point.radius == 0 ? 0.5f : 0;
    for (int i = 0; i <= segments; i++) {
        float u = ((float)i + shift) / (float)segments, sine, cosine;
        sky_sincos_degrees(360 * u, &sine, &cosine);
        sky_vec3 position = {point.radius * cosine, point.y, point.radius * sine};
        sky_vertex vertex = {
            .position = position,
            .normal = {point.normal_out * cosine, point.normal_y, point.normal_out * sine},
            .u = planar_uv ? position.x + 0.5f : fminf(u, 1),
            .v = planar_uv ? position.z + 0.5f : point.v,
        };
        if (!sky_array_push(&mesh->vertices, vertex))
            return false;
    }
    return true;
}

/* Joins the last two rings, leaving out the triangles that a ring on the axis would flatten. */
static bool join_rings(sky_mesh_data *mesh, int segments, bool upper_on_axis, bool lower_on_axis)
{
    uint32_t lower = (uint32_t)mesh->vertices.count - (segments + 1), upper = lower - (segments + 1);
    for (int i = 0; i < segments; i++, upper++, lower++) {
        if (!upper_on_axis && !add_triangle(mesh, upper, upper + 1, lower_on_axis ? lower : lower + 1))
            return false;
        if (!lower_on_axis && !add_triangle(mesh, upper, lower + 1, lower))
            return false;
    }
    return true;
}

static bool add_turned(sky_mesh_data *mesh, const profile *outline, int segments)
{
    const profile_point *points = outline->points;
    for (int i = 0; i < outline->count; i++) {
        if (!add_ring(mesh, points[i], segments, outline->planar_uv))
            return false;
        if (i > 0 && !join_rings(mesh, segments, points[i - 1].radius == 0, points[i].radius == 0))
            return false;
    }
    return true;
}

/* The flat end of a cylinder or cone: `side` is 1 for the top and -1 for the bottom. */
static bool add_cap(sky_mesh_data *mesh, float side, int segments)
{
    profile_point middle = {0, side / 2, 0, side}, rim = {0.5f, side / 2, 0, side};
    profile cap = {{side > 0 ? middle : rim, side > 0 ? rim : middle}, .count = 2, .planar_uv = true};
    return add_turned(mesh, &cap, segments);
}

/* Part of a circle around (`out`, `y`). Angles are degrees from its top. */
typedef struct arc {
    float out, y, radius;
    float from, to;
} arc;

static void extend_profile(profile *outline, arc curve, int steps)
{
    assert(outline->count + steps < (int)SKY_COUNT(outline->points));
    for (int i = 0; i <= steps; i++) {
        float degrees = curve.from + (curve.to - curve.from) * (float)i / (float)steps, sine, cosine;
        sky_sincos_degrees(degrees, &sine, &cosine);
        outline->points[outline->count++] =
            (profile_point){curve.out + curve.radius * sine, curve.y + curve.radius * cosine, sine, cosine};
    }
}

/* Lets v run from 0 to 1 at an even pace along the outline. */
static void spread_v(profile *outline)
{
    profile_point *points = outline->points;
    for (int i = 1; i < outline->count; i++) {
        float out = points[i].radius - points[i - 1].radius, down = points[i].y - points[i - 1].y;
        points[i].v = points[i - 1].v + sqrtf(out * out + down * down);
    }
    for (int i = 1; i < outline->count; i++)
        points[i].v /= points[outline->count - 1].v;
}

static bool add_cube(sky_mesh_data *mesh)
{
    static const sky_vec3 normals[] = {{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}};
    for (size_t i = 0; i < SKY_COUNT(normals); i++) {
        sky_vec3 normal = normals[i], u = normal.y == 0 ? (sky_vec3){0, 1, 0} : (sky_vec3){1, 0, 0};
        if (!add_square(mesh, sky_vec3_scale(normal, 0.5f), normal, u, sky_vec3_cross(normal, u)))
            return false;
    }
    return true;
}

/* Halved for each level, but never so few that the shape loses its extent. */
static int steps_at(int detail, int full, int fewest)
{
    return SKY_MAX(full >> detail, fewest);
}

static bool add_sphere(sky_mesh_data *mesh, int detail)
{
    profile outline = {0};
    extend_profile(&outline, (arc){.radius = 0.5f, .to = 180}, steps_at(detail, 24, 4));
    spread_v(&outline);
    return add_turned(mesh, &outline, steps_at(detail, 48, 8));
}

static bool add_cylinder(sky_mesh_data *mesh, int detail)
{
    int segments = steps_at(detail, 48, 8);
    profile wall = {{{0.5f, 0.5f, 1, 0, 0}, {0.5f, -0.5f, 1, 0, 1}}, .count = 2};
    return add_turned(mesh, &wall, segments) && add_cap(mesh, 1, segments) && add_cap(mesh, -1, segments);
}

static bool add_cone(sky_mesh_data *mesh, int detail)
{
    /* With one band of triangles the shading would fan out from the tip in streaks. */
    static const float all_depths[SKY_DETAIL_LEVELS][5] = {
        {0, 0.0625f, 0.25f, 0.5f, 1}, {0, 0.0625f, 0.25f, 0.5f, 1}, {0, 0.25f, 1}, {0, 1}};
    static const int counts[SKY_DETAIL_LEVELS] = {5, 5, 3, 2};
    const float *depths = all_depths[detail];
    float normal_y = sqrtf(0.2f);
    profile wall = {.count = counts[detail]};
    for (int i = 0; i < wall.count; i++)
        wall.points[i] = (profile_point){depths[i] / 2, 0.5f - depths[i], 2 * normal_y, normal_y, depths[i]};
    return add_turned(mesh, &wall, steps_at(detail, 48, 8)) && add_cap(mesh, -1, steps_at(detail, 48, 8));
}

static bool add_capsule(sky_mesh_data *mesh, int detail)
{
    profile outline = {0};
    extend_profile(&outline, (arc){.y = 0.25f, .radius = 0.25f, .to = 90}, 8 >> detail);
    extend_profile(&outline, (arc){.y = -0.25f, .radius = 0.25f, .from = 90, .to = 180}, 8 >> detail);
    spread_v(&outline);
    return add_turned(mesh, &outline, steps_at(detail, 32, 8));
}

static bool add_torus(sky_mesh_data *mesh, int detail)
{
    profile outline = {0};
    extend_profile(&outline, (arc){.out = 0.35f, .radius = 0.15f, .to = 360},
                   detail < 3 ? steps_at(detail, 24, 8) : 4);
    spread_v(&outline);
    return add_turned(mesh, &outline, 64 >> detail);
}

static const struct {
    sky_vec3 extent;
    bool (*add_round)(sky_mesh_data *mesh, int detail);
} shapes[SKY_PRIMITIVE_COUNT] = {
    [SKY_PRIMITIVE_CUBE] = {{0.5f, 0.5f, 0.5f}},
    [SKY_PRIMITIVE_SPHERE] = {{0.5f, 0.5f, 0.5f}, add_sphere},
    [SKY_PRIMITIVE_PLANE] = {{0.5f, 0, 0.5f}},
    [SKY_PRIMITIVE_CYLINDER] = {{0.5f, 0.5f, 0.5f}, add_cylinder},
    [SKY_PRIMITIVE_CONE] = {{0.5f, 0.5f, 0.5f}, add_cone},
    [SKY_PRIMITIVE_QUAD] = {{0.5f, 0.5f, 0}},
    [SKY_PRIMITIVE_CAPSULE] = {{0.25f, 0.5f, 0.25f}, add_capsule},
    [SKY_PRIMITIVE_TORUS] = {{0.5f, 0.15f, 0.5f}, add_torus},
};

sky_vec3 sky_primitive_extent(sky_primitive primitive)
{
    return shapes[primitive].extent;
}

bool sky_primitive_is_round(sky_primitive primitive)
{
    return shapes[primitive].add_round != NULL;
}

bool sky_primitive_build(sky_mesh_data *mesh, sky_primitive primitive, int detail)
{
    assert(detail >= 0 && detail < SKY_DETAIL_LEVELS);
    const sky_vec3 origin = {0}, x = {1, 0, 0}, y = {0, 1, 0}, z = {0, 0, 1};
    switch (primitive) {
    case SKY_PRIMITIVE_CUBE:
        return add_cube(mesh);
    case SKY_PRIMITIVE_PLANE:
        return add_square(mesh, origin, y, x, z);
    case SKY_PRIMITIVE_QUAD:
        return add_square(mesh, origin, z, x, sky_vec3_negate(y));
    default:
        return shapes[primitive].add_round(mesh, detail);
    }
}
