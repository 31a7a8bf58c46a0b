/* Lamps, finishes and budgets, as far as they are settled before OpenGL. */
#include "base/random.h"
#include "render/camera.h"
#include "render/miters.h"
#include "stage.h"

static bool build(stage *s, sky_style style)
{
    sky_frame_free(&s->frame);
    s->frame = (sky_render_frame){.layers = -1, .width = STAGE_WIDTH, .height = STAGE_HEIGHT, .style = style};
    assert_true(sky_view_of_camera(&s->frame.view, s->camera, (float)STAGE_WIDTH / STAGE_HEIGHT));
    return sky_frame_build(&s->frame, s->scene, NULL);
}

static sky_draw_counts stats_in(stage *s, sky_style style)
{
    assert_true(build(s, style));
    return sky_draw_counts_of(&s->frame);
}

static float between(sky_random *random, float low, float high)
{
    return low + (high - low) * sky_random_unit(random);
}

static void scatter_lamps(stage *s, sky_random *random, int count)
{
    for (int i = 0; i < count; i++) {
        float numbers[7];
        for (size_t n = 0; n < SKY_COUNT(numbers); n++)
            numbers[n] = sky_random_unit(random);
        add(s,
            "'transform': {'position': [%g, %g, %g], 'rotation': [%g, %g, 0]}, "
            "'light': {'kind': '%s', 'range': %g, 'spotAngle': %g}",
            30 * numbers[0] - 15, 16 * numbers[1] - 8, 12 - 50 * numbers[2], 360 * numbers[3],
            360 * numbers[4], i % 2 ? "spot" : "point", 0.5 + 5 * numbers[5], 5 + 80 * numbers[6]);
    }
}

static bool lights(const sky_lamp *lamp, sky_vec3 point)
{
    sky_vec3 ray = sky_vec3_sub(point, lamp->position);
    float length = sky_vec3_length(ray);
    return length < lamp->light.range &&
           (lamp->light.kind != SKY_LIGHT_SPOT ||
            sky_vec3_dot(ray, lamp->direction) > length * cos(sky_radians(lamp->light.spot_angle)));
}

/* Checks that the cell at this place of the picture lists each lamp that lights it, and counts its lamps. */
static size_t check_cell(const sky_render_frame *frame, float x, float y, float depth)
{
    const sky_clusters *c = &frame->clusters;
    const sky_view *view = &frame->view;
    float slice = depth < c->start ? 0 : 1 + log2f(1 + (depth - c->start) / c->unit) * c->density;
    int row = (int)fminf(slice, SKY_CLUSTER_SLICES - 1) * SKY_CLUSTER_ROWS + (int)(y * SKY_CLUSTER_ROWS);
    const uint32_t *lists =
        c->table.items + (size_t)2 * (row * SKY_CLUSTER_COLUMNS + (int)(x * SKY_CLUSTER_COLUMNS));
    float spread = sky_view_spread(view, depth);
    sky_vec3 point = sky_view_to_world(view, (sky_vec3){(2 * x - 1) * view->half_width * spread,
                                                        (2 * y - 1) * view->half_height * spread, depth});

    for (uint32_t i = 0; i < frame->lamps.count; i++) {
        const uint32_t *list = frame->lamps.items[i].shadow ? lists : lists + 1;
        int found = 0;
        for (uint32_t place = list[0]; place < list[1]; place++)
            found += c->table.items[place] == i;
        assert_in_range(found, lights(&frame->lamps.items[i], point), 1);
    }
    return lists[2] - lists[0];
}

static void a_cell_lists_every_lamp_that_lights_it_and_few_others(void **state)
{
    stage *s = *state;
    enum { PROBES = 2000 };
    sky_random random = sky_random_seeded(7);
    add(s, "'mesh': {}");
    scatter_lamps(s, &random, 200);
    for (int lens = 0; lens < 2; lens++) {
        const sky_render_frame *frame = plan(s);
        size_t listed = 0;
        for (int i = 0; i < PROBES; i++) {
            float x = sky_random_unit(&random), y = sky_random_unit(&random);
            listed += check_cell(frame, x, y, between(&random, 0.1f, 60));
        }
        assert_in_range(listed, PROBES / 4, PROBES * 4);
        change(s, s->camera, "'camera': {'orthographic': true}");
    }
}

static void assert_maps_lie_apart(const sky_lamp_shadows *shadows)
{
    for (size_t i = 0; i < shadows->count * SKY_CUBE_FACES; i++) {
        const sky_lamp_shadow *a = &shadows->items[i / SKY_CUBE_FACES];
        const sky_lamp_map *one = &a->maps[i % SKY_CUBE_FACES];
        if (one >= a->maps + a->map_count)
            continue;
        assert_true(one->x + a->side <= shadows->width && one->y + a->side <= shadows->height);
        for (const sky_lamp_shadow *b = shadows->items; b < a; b++) {
            for (const sky_lamp_map *other = b->maps; other < b->maps + b->map_count; other++)
                assert_true(one->x >= other->x + b->side || other->x >= one->x + a->side ||
                            one->y >= other->y + b->side || other->y >= one->y + a->side);
        }
    }
}

static void the_nearest_lamps_get_shadows_that_fit_the_atlas(void **state)
{
    stage *s = *state;
    sky_random random = sky_random_seeded(3);
    add(s, "'mesh': {}");
    add(s, "'light': {'range': 90, 'castShadows': false}");
    add(s, "'light': {'range': 80, 'shadowMaxDistance': 9}");
    add(s, "'light': {'range': 70, 'shadowResolution': 4096}");
    scatter_lamps(s, &random, 150);
    const sky_render_frame *frame = plan(s);
    for (size_t i = 0; i < frame->lamps.count; i++)
        assert_int_equal(frame->lamps.items[i].shadow != NULL, i >= 2 && i < 2 + 16);
    assert_int_equal(frame->lamps.items[2].shadow->side, 1024);
    assert_maps_lie_apart(&frame->lamp_shadows);

    set_environment(s, "'localShadowLights': 64, 'localShadowAtlas': 1024");
    assert_int_equal(plan(s)->lamp_shadows.count, 64);
    assert_true(frame->lamp_shadows.width <= 1024 && frame->lamp_shadows.height <= 1024);
    assert_maps_lie_apart(&frame->lamp_shadows);
    assert_int_equal(stats_in(s, (sky_style){SKY_QUALITY_FAST}).shadowed_lights, 2);
    set_environment(s, "'localShadowLights': 0");
    assert_int_equal(plan(s)->lamp_shadows.count, 0);
}

static void glows_are_lamps_unless_they_make_no_sense(void **state)
{
    stage *s = *state;
    const sky_color white = {1, 1, 1, 1};
    const sky_glow glows[] = {{{0}, white, 2, 3},  {{NAN}, white, 1, 1}, {{0}, white, NAN, 1},
                              {{0}, white, 1, -1}, {{0}, white, 1, NAN}, {{0}, white, 0, 1}};
    plan(s);
    for (size_t i = 0; i < SKY_COUNT(glows); i++)
        assert_true(sky_array_push(&s->frame.sketch.glows, glows[i]));
    assert_true(sky_lamps_gather(&s->frame.lamps, &s->frame.sketch));
    assert_int_equal(s->frame.lamps.count, 1);
    assert_true(s->frame.lamps.items[0].radiance.x == 2 && s->frame.lamps.items[0].light.range == 3);
}

static void the_texels_of_the_suns_map_stay_put_as_the_camera_moves(void **state)
{
    stage *s = *state;
    set_environment(s, "'sunIntensity': 1");
    add(s, "'transform': {'scale': 100}, 'mesh': {'mesh': 'quad'}");
    const sky_view before = plan(s)->shadows.cascades[0].view;
    transform_of(s, s->camera)->position = (sky_vec3){0.123f, 0.2f, 10.01f};
    const sky_view after = plan(s)->shadows.cascades[0].view;
    float texels =
        sky_view_from_world(&before, after.eye).x / (2 * before.half_width) * (float)s->frame.shadows.side;
    assert_true(after.half_width == before.half_width && fabsf(texels) > 1);
    assert_near(texels, roundf(texels), 0.01);
}

static void batches_split_by_finish_and_the_baseline_has_none(void **state)
{
    stage *s = *state;
    for (int i = 0; i < 6; i++)
        add(s, "'mesh': {'mesh': 'sphere', 'color': [0.%d, 0, 0], 'clearcoat': %d}", i, i % 2);
    sky_draw_counts full = stats_in(s, (sky_style){0}), naive = stats_in(s, (sky_style){.is_naive = true});
    assert_true(full.draw_calls == 2 && full.instances == 6);
    assert_true(naive.draw_calls == 6 && naive.triangles == (size_t)6 * 2 * 48 * 23);
    assert_true(naive.triangles > full.triangles &&
                full.triangles > stats_in(s, (sky_style){SKY_QUALITY_FAST}).triangles);
    assert_int_equal(stats_in(s, (sky_style){.clay = true}).draw_calls, 1);
}

static void a_part_keeps_its_own_surface_where_the_entity_is_silent(void **state)
{
    stage *s = *state;
    test_write_file(s->folder, "sail.mtl", "newmtl cloth\nKd 1 1 0\nKe 0 0 1\n");
    test_write_file(s->folder, "sail.obj",
                    "mtllib sail.mtl\nusemtl cloth\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    test_write_file(s->folder, "blue.mat.json", "{\"color\": \"#00f\"}");
    sky_entity *sail = add(s, "'mesh': {'mesh': 'asset:sail.obj'}");
    const sky_instance *drawn = plan(s)->opaque.instances.items;
    assert_true(sky_vec3_equal(drawn->albedo, (sky_vec3){1, 1, 0}) && drawn->emission.z == 1);

    change(s, sail, "'mesh': {'color': '#0ff', 'roughness': 0.25}");
    drawn = plan(s)->opaque.instances.items;
    assert_true(sky_vec3_equal(drawn->albedo, (sky_vec3){0, 1, 0}) && drawn->roughness == 0.25f);

    change(s, sail, "'mesh': {'material': 'blue.mat.json'}");
    drawn = plan(s)->opaque.instances.items;
    assert_true(sky_vec3_equal(drawn->albedo, (sky_vec3){0, 0, 1}) && drawn->emission.z == 0);
}

static void a_miter_moves_each_face_of_a_cube_and_a_sphere_by_one(void **state)
{
    (void)state;
    for (sky_primitive primitive = SKY_PRIMITIVE_CUBE; primitive <= SKY_PRIMITIVE_SPHERE; primitive++) {
        sky_mesh_data mesh = {0};
        assert_true(sky_primitive_build(&mesh, primitive, 1));
        sky_vec3 *miters = test_calloc(mesh.vertices.count, sizeof *miters);
        assert_true(sky_find_miters(&mesh, miters));
        for (size_t i = 0; i < mesh.indices.count; i++) {
            const sky_vertex *vertex = &mesh.vertices.items[mesh.indices.items[i]];
            assert_near(sky_vec3_distance(miters[mesh.indices.items[i]], sky_vec3_scale(vertex->position, 2)),
                        0, 1e-4);
        }
        test_free(miters);
        sky_mesh_data_free(&mesh);
    }
}

static void a_frame_survives_each_failure_to_allocate(void **state)
{
    stage *s = *state;
    set_environment(s, "'sunIntensity': 1");
    test_write_file(s->folder, "toon.mat.json", "{\"outline\": 2, \"texture\": \"gone.png\"}");
    add(s, "'mesh': {'material': 'toon.mat.json'}, 'light': {}");
    add(s, "'mesh': {'color': '#fff8', 'doubleSided': true}");
    const size_t triangles = stats_in(s, (sky_style){0}).triangles;
    for (size_t nth = 1;; nth++) {
        test_fail_allocation(nth);
        const bool built = build(s, (sky_style){0}), failed = test_allocation_failed();
        assert_true(built ? sky_draw_counts_of(&s->frame).triangles == triangles : failed);
        if (!failed)
            break;
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        STAGE_TEST(a_cell_lists_every_lamp_that_lights_it_and_few_others),
        STAGE_TEST(the_nearest_lamps_get_shadows_that_fit_the_atlas),
        STAGE_TEST(glows_are_lamps_unless_they_make_no_sense),
        STAGE_TEST(the_texels_of_the_suns_map_stay_put_as_the_camera_moves),
        STAGE_TEST(batches_split_by_finish_and_the_baseline_has_none),
        STAGE_TEST(a_part_keeps_its_own_surface_where_the_entity_is_silent),
        STAGE_TEST(a_miter_moves_each_face_of_a_cube_and_a_sphere_by_one),
        STAGE_TEST(a_frame_survives_each_failure_to_allocate),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
