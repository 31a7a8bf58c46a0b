#include "render/raycast.h"

#include "base/random.h"
#include "stage.h"

static float between(sky_random *random, float low, float high)
{
    return low + (high - low) * sky_random_unit(random);
}

static sky_vec3 point_within(sky_random *random, float reach)
{
    float x = between(random, -reach, reach), y = between(random, -reach, reach);
    return (sky_vec3){x, y, between(random, -reach, reach)};
}

static sky_ray ray_toward(sky_vec3 origin, sky_vec3 target)
{
    return (sky_ray){origin, sky_vec3_normalize(sky_vec3_sub(target, origin))};
}

/* Mirrored, sheared by their parents, and now and then flat. */
static void add_jumble(stage *s, sky_random *random)
{
    sky_entity *previous = NULL;
    for (int i = 0; i < 160; i++) {
        sky_entity *entity = add(s, "'mesh': {'mesh': '%s'}", sky_primitive_names[i % SKY_PRIMITIVE_COUNT]);
        sky_transform *pose = transform_of(s, entity);
        pose->position = point_within(random, 6);
        pose->rotation = point_within(random, 180);
        pose->scale = point_within(random, 2);
        pose->scale.y *= (float)(i % 7 != 0);
        sky_error err;
        assert_ok(sky_entity_set_parent(s->scene, entity, i % 3 == 1 ? previous : NULL, &err), &err);
        previous = entity;
    }
}

static sky_hit nearest_of_all(sky_surfaces *surfaces, sky_ray ray)
{
    sky_hit nearest = {.distance = INFINITY}, hit;
    for (size_t i = 0; i < surfaces->shapes.count; i++) {
        if (sky_surfaces_cast_at(surfaces, &surfaces->shapes.items[i], ray, &hit) &&
            hit.distance < nearest.distance)
            nearest = hit;
    }
    return nearest;
}

static void the_index_finds_what_trying_every_shape_finds(void **state)
{
    stage *s = *state;
    sky_random random = sky_random_seeded(3);
    add_jumble(s, &random);
    sky_surfaces surfaces = {0};
    assert_true(sky_surfaces_gather(&surfaces, s->scene, (sky_entity_list){0}));

    int hits = 0;
    for (int i = 0; i < 1000; i++) {
        sky_vec3 origin = point_within(&random, 12);
        sky_ray ray = ray_toward(origin, point_within(&random, 5));
        sky_hit hit;
        bool found = sky_surfaces_cast(&surfaces, ray, &hit);
        assert_ptr_equal(hit.entity, nearest_of_all(&surfaces, ray).entity);
        if (!found)
            continue;
        hits++;
        sky_vec3 reached = sky_vec3_add(origin, sky_vec3_scale(ray.direction, (float)hit.distance));
        assert_near(sky_vec3_distance(hit.point, reached), 0, 1e-3);
        assert_near(sky_vec3_length(hit.normal), 1, 1e-5);
        assert_true(sky_vec3_dot(hit.normal, ray.direction) <= 0);
    }
    assert_true(hits > 300);
    sky_surfaces_free(&surfaces);
}

static void no_ray_slips_between_triangles(void **state)
{
    stage *s = *state;
    add(s, "'mesh': {'mesh': 'sphere'}");
    sky_surfaces surfaces = {0};
    assert_true(sky_surfaces_gather(&surfaces, s->scene, (sky_entity_list){0}));
    const sky_mesh_data *sphere = surfaces.shapes.items[0].model->parts[0].levels;
    for (size_t i = 0; i < sphere->vertices.count; i++) {
        sky_hit hit;
        assert_true(sky_surfaces_cast(&surfaces,
                                      ray_toward((sky_vec3){0}, sphere->vertices.items[i].position), &hit));
        assert_near(hit.distance, 0.5, 1e-5);
    }
    sky_surfaces_free(&surfaces);
}

static void a_ray_passes_through_the_hole_of_a_torus(void **state)
{
    stage *s = *state;
    add(s, "'mesh': {'mesh': 'torus'}");
    sky_surfaces surfaces = {0};
    assert_true(sky_surfaces_gather(&surfaces, s->scene, (sky_entity_list){0}));
    sky_hit hit;
    assert_false(sky_surfaces_cast(&surfaces, (sky_ray){{0, 1e9f, 0}, {0, -1, 0}}, &hit));
    assert_true(sky_surfaces_cast(&surfaces, (sky_ray){{0.35f, 1e9f, 0}, {0, -1, 0}}, &hit));
    assert_near(hit.point.y, 0.15, 1e-5);
    sky_surfaces_free(&surfaces);
}

static void a_new_entity_climbs_to_the_only_surface(void **state)
{
    stage *s = *state;
    sky_entity *crate = add(s, "'mesh': {}");
    bool rested;
    sky_error err;
    assert_ok(sky_rest_on_surface(s->scene, crate, 0, &rested, &err), &err);
    assert_false(rested);
    add(s, "'mesh': {'mesh': 'plane'}, 'transform': {'position': [0, 4, 0]}");
    assert_ok(sky_rest_on_surface(s->scene, crate, 0, &rested, &err), &err);
    assert_true(rested);
    assert_near(crate->transform.position.y, 4.5, 1e-6);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        STAGE_TEST(the_index_finds_what_trying_every_shape_finds),
        STAGE_TEST(no_ray_slips_between_triangles),
        STAGE_TEST(a_ray_passes_through_the_hole_of_a_torus),
        STAGE_TEST(a_new_entity_climbs_to_the_only_surface),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
