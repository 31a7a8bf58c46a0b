#include "assets/primitive.h"
#include "support/test.h"

static sky_mesh_data build(sky_primitive primitive, int detail)
{
    sky_mesh_data mesh = {0};
    assert_true(sky_primitive_build(&mesh, primitive, detail));
    return mesh;
}

static const sky_vertex *corner(const sky_mesh_data *mesh, size_t index)
{
    assert_in_range(mesh->indices.items[index], 0, mesh->vertices.count - 1);
    return &mesh->vertices.items[mesh->indices.items[index]];
}

/* Points out of the triangle's front, and is twice its area long. */
static sky_vec3 area_vector(const sky_mesh_data *mesh, size_t first)
{
    sky_vec3 a = corner(mesh, first)->position;
    return sky_vec3_cross(sky_vec3_sub(corner(mesh, first + 1)->position, a),
                          sky_vec3_sub(corner(mesh, first + 2)->position, a));
}

static void for_every_mesh(void (*check)(sky_primitive primitive, const sky_mesh_data *mesh))
{
    for (sky_primitive primitive = 0; primitive < SKY_PRIMITIVE_COUNT; primitive++) {
        for (int detail = 0; detail < SKY_DETAIL_LEVELS; detail++) {
            sky_mesh_data mesh = build(primitive, detail);
            check(primitive, &mesh);
            sky_mesh_data_free(&mesh);
        }
    }
}

static void check_extent(sky_primitive primitive, const sky_mesh_data *mesh)
{
    sky_vec3 reach = {0}, extent = sky_primitive_extent(primitive);
    for (size_t i = 0; i < mesh->vertices.count; i++) {
        sky_vec3 at = mesh->vertices.items[i].position;
        reach =
            (sky_vec3){fmaxf(reach.x, fabsf(at.x)), fmaxf(reach.y, fabsf(at.y)), fmaxf(reach.z, fabsf(at.z))};
    }
    assert_float_equal(sky_vec3_distance(reach, extent), 0, 1e-6);
}

static void every_level_reaches_exactly_to_its_extent(void **state)
{
    (void)state;
    for_every_mesh(check_extent);
}

static void check_facing(sky_primitive primitive, const sky_mesh_data *mesh)
{
    (void)primitive;
    for (size_t i = 0; i < mesh->indices.count; i++) {
        const sky_vertex *vertex = corner(mesh, i);
        assert_float_equal(sky_vec3_length(vertex->normal), 1, 1e-5);
        assert_true(sky_vec3_dot(sky_vec3_normalize(area_vector(mesh, i - i % 3)), vertex->normal) > 0.6f);
        assert_true(vertex->u >= 0 && vertex->u <= 1 && vertex->v >= 0 && vertex->v <= 1);
    }
}

static void triangles_wind_counter_clockwise_around_unit_normals(void **state)
{
    (void)state;
    for_every_mesh(check_facing);
}

static void solids_are_closed_and_have_their_true_volume(void **state)
{
    (void)state;
    const double volumes[SKY_PRIMITIVE_COUNT] = {
        [SKY_PRIMITIVE_CUBE] = 1,
        [SKY_PRIMITIVE_SPHERE] = SKY_PI / 6,
        [SKY_PRIMITIVE_CYLINDER] = SKY_PI / 4,
        [SKY_PRIMITIVE_CONE] = SKY_PI / 12,
        [SKY_PRIMITIVE_CAPSULE] = SKY_PI / 32 + SKY_PI / 48,
        [SKY_PRIMITIVE_TORUS] = 2 * SKY_PI * SKY_PI * 0.35 * 0.15 * 0.15,
    };
    for (sky_primitive primitive = 0; primitive < SKY_PRIMITIVE_COUNT; primitive++) {
        if (volumes[primitive] == 0)
            continue;
        sky_mesh_data mesh = build(primitive, 0);
        sky_vec3 total_area = {0};
        double volume = 0;
        for (size_t i = 0; i < mesh.indices.count; i += 3) {
            total_area = sky_vec3_add(total_area, area_vector(&mesh, i));
            volume += sky_vec3_dot(corner(&mesh, i)->position, area_vector(&mesh, i)) / 6;
        }
        assert_float_equal(sky_vec3_length(total_area), 0, 1e-4);
        assert_float_equal((float)(volume / volumes[primitive]), 1, 0.015);
        sky_mesh_data_free(&mesh);
    }
}

static void a_sphere_loses_three_quarters_of_its_triangles_with_each_level(void **state)
{
    (void)state;
    const size_t triangles[SKY_DETAIL_LEVELS] = {2 * 48 * 23, 2 * 24 * 11, 2 * 12 * 5, 2 * 8 * 3};
    for (int detail = 0; detail < SKY_DETAIL_LEVELS; detail++) {
        sky_mesh_data mesh = build(SKY_PRIMITIVE_SPHERE, detail);
        assert_int_equal(mesh.indices.count, 3 * triangles[detail]);
        sky_mesh_data_free(&mesh);
    }
}

static void check_texture_layout(sky_primitive primitive, const sky_mesh_data *mesh)
{
    for (size_t i = 0; i < mesh->vertices.count; i++) {
        sky_vertex vertex = mesh->vertices.items[i];
        sky_vec3 at = vertex.position;
        if (primitive == SKY_PRIMITIVE_PLANE)
            assert_true(vertex.normal.y == 1 && vertex.u == at.x + 0.5f && vertex.v == at.z + 0.5f);
        if (primitive == SKY_PRIMITIVE_QUAD)
            assert_true(vertex.normal.z == 1 && vertex.u == at.x + 0.5f && vertex.v == 0.5f - at.y);
        if (primitive == SKY_PRIMITIVE_SPHERE && at.z == 0.5f)
            assert_float_equal(hypotf(vertex.u - 0.25f, vertex.v - 0.5f), 0, 1e-5);
    }
}

static void textures_lie_upright(void **state)
{
    (void)state;
    for_every_mesh(check_texture_layout);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_level_reaches_exactly_to_its_extent),
        cmocka_unit_test(triangles_wind_counter_clockwise_around_unit_normals),
        cmocka_unit_test(solids_are_closed_and_have_their_true_volume),
        cmocka_unit_test(a_sphere_loses_three_quarters_of_its_triangles_with_each_level),
        cmocka_unit_test(textures_lie_upright),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
