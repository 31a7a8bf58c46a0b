#include "depot.h"
#include "scene/components.h"

static void plain_shapes_have_the_bounds_that_they_claim(void **state)
{
    depot *d = *state;
    for (size_t i = 0; i < SKY_SHAPE_COUNT; i++) {
        const sky_model *model = model_of(d, sky_primitive_names[i]);
        const sky_vec3 extent = sky_model_of_parts(model->parts, 1).extent;
        assert_vec3(model->extent, extent.x, extent.y, extent.z);
        assert_vec3(sky_model_outline(NULL, sky_str_of(sky_primitive_names[i])).extent, extent.x, extent.y,
                    extent.z);
    }
    assert_vec3(model_of(d, "capsule")->extent, 0.25, 0.5, 0.25);
    assert_null(sky_model_get(&d->project, sky_str_of("furn"), &d->err));
    assert_contains(d->err.hint, "fern");
}

static void nature_stands_on_the_ground_in_its_own_colors(void **state)
{
    depot *d = *state;
    for (const char *const *name = sky_primitive_names + SKY_SHAPE_COUNT; *name; name++) {
        const sky_model *model = model_of(d, *name);
        assert_true(model->center.y == model->extent.y);
        assert_true(sky_vec3_length(model->extent) > 0.1f && sky_vec3_length(model->extent) < 1.2f);
        assert_true(fabsf(model->center.x) < model->extent.x / 2 &&
                    fabsf(model->center.z) < model->extent.z / 2);
        assert_non_null(model->parts->colors[0]);
        assert_true(model->parts->level_count > 1);
    }
}

/* Twice the area that faces this way. */
static float area_facing(const sky_mesh_data *mesh, sky_vec3 direction)
{
    float area = 0;
    for (const uint32_t *t = mesh->indices.items; t < mesh->indices.items + mesh->indices.count; t += 3) {
        const sky_vertex *v = mesh->vertices.items;
        const sky_vec3 normal = sky_vec3_cross(sky_vec3_sub(v[t[1]].position, v[t[0]].position),
                                               sky_vec3_sub(v[t[2]].position, v[t[0]].position));
        area += fmaxf(sky_vec3_dot(normal, direction), 0);
    }
    return area;
}

static void leaves_cover_as_much_from_behind_and_at_every_level(void **state)
{
    static const char *const plants[] = {"grass", "grass_tall", "fern", "flowers"};
    for (size_t i = 0; i < SKY_COUNT(plants); i++) {
        const sky_model_part *part = model_of(*state, plants[i])->parts;
        const float front = area_facing(part->levels, (sky_vec3){0, 0.6f, 0.8f});
        assert_float_equal(area_facing(part->levels, (sky_vec3){0, -0.6f, -0.8f}) / front, 1, 0.1f);
        for (int level = 1; level < part->level_count; level++)
            assert_float_equal(area_facing(&part->levels[level], (sky_vec3){0, 0.6f, 0.8f}) / front, 1,
                               0.35f);
    }
}

static void a_plant_that_found_no_memory_grows_the_next_time(void **state)
{
    depot *d = *state;
    const sky_model *model = NULL;
    for (size_t nth = 1; !model; nth++) {
        test_fail_allocation(nth);
        model = sky_model_get(&d->project, sky_str_of("grass"), &d->err);
        assert_int_equal(test_allocation_failed(), !model);
    }
    assert_sound(model);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        DEPOT_TEST(plain_shapes_have_the_bounds_that_they_claim),
        DEPOT_TEST(nature_stands_on_the_ground_in_its_own_colors),
        DEPOT_TEST(leaves_cover_as_much_from_behind_and_at_every_level),
        DEPOT_TEST(a_plant_that_found_no_memory_grows_the_next_time),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
