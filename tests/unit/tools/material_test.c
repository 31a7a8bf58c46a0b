#include "assets/shelf.h"
#include "bench.h"
#include "render/wardrobe.h"

#define PAINT "materials/paint.mat.json"

static void a_material_is_created_once_and_then_updated(void **state)
{
    bench *b = *state;
    call_tool(b, "material_create", "{'path': '" PAINT "', 'preset': 'gold', 'roughness': 7, 'fuzz': 0.5}");
    assert_result(b, "metallic", "1");
    assert_result(b, "roughness", "1");
    assert_says(b, "clamped");
    refuse(b, "exists", "material_create", "{'path': '" PAINT "'}");

    call_tool(b, "material_update", "{'path': 'asset:" PAINT "', 'color': '#102030', 'texture': 'no.png'}");
    assert_result(b, "metallic", "1");
    assert_result(b, "fuzz", "0.5");
    assert_says(b, "texture: the project has no file");

    refuse(b, "invalid_arguments", "material_create", "{'path': 'paint.json'}");
    refuse(b, "invalid_value", "material_update", "{'path': '" PAINT "', 'color': 'red'}");
    refuse(b, "not_found", "material_update", "{'path': 'materials/pain.mat.json'}");
    assert_says(b, "did you mean \"" PAINT "\"");
}

static void no_preset_leaves_a_trace_in_the_next(void **state)
{
    bench *b = *state;
    call_tool(b, "material_create", "{'path': '" PAINT "', 'preset': 'clay'}");
    char *clay = project_file(b, PAINT);
    for (size_t i = 0; sky_material_preset_names[i]; i++) {
        call_tool(b, "material_update", "{'path': '" PAINT "', 'preset': '%s'}",
                  sky_material_preset_names[i]);
        assert_null(result_at(b, "warnings"));
        call_tool(b, "material_update", "{'path': '" PAINT "', 'preset': 'clay'}");
        char *again = project_file(b, PAINT);
        assert_string_equal(again, clay);
        free(again);
    }
    free(clay);
}

static void a_faulty_file_is_rejected_at_its_line(void **state)
{
    bench *b = *state;
    test_write_file(b->folder, PAINT, "{\n\"tiling\": 2}");
    refuse(b, "invalid_asset", "material_update", "{'path': '" PAINT "'}");
    assert_says(b, PAINT ":2: a material has no field \"tiling\"");
    assert_says(b, "tilingU");
    test_write_file(b->folder, PAINT, "{\n\n\"metallic\": \"yes\"}");
    refuse(b, "invalid_asset", "material_assign", "{'entities': [], 'material': '" PAINT "'}");
    assert_says(b, PAINT ":3: material.metallic");

    test_write_file(b->folder, PAINT, "{\"metallic\": 1, // shiny\r\n}");
    call_tool(b, "material_update", "{'path': '" PAINT "', 'rim': 1}");
    assert_says(b, "had comments");
}

static void assigning_is_one_edit_and_adds_no_mesh(void **state)
{
    bench *b = *state;
    call_tool(b, "scene_new", "{}");
    call_tool(b, "material_create", "{'path': '" PAINT "'}");
    char *before = scene_text(b);
    call_tool(b, "material_assign", "{'entities': [1, 2, 3], 'material': './" PAINT "'}");
    assert_result(b, "count", "2");
    assert_result(b, "material", "'" PAINT "'");
    assert_says(b, "Main Camera: it has no mesh");
    call_tool(b, "history", "{'action': 'undo'}");
    assert_scene_is(b, before);
    free(before);
}

/* The surface that a picture would give the scene's first mesh. */
static sky_mesh drawn(bench *b, const char *expected_problem)
{
    sky_scene *scene = b->workspace->scene;
    sky_shelf_doubt(scene->project);
    sky_wardrobe wardrobe = {0};
    const char *problem;
    sky_mesh mesh =
        *sky_wardrobe_dress(&wardrobe, scene, sky_entity_component(scene->first, &sky_mesh_def), &problem);
    if (expected_problem)
        assert_contains(problem, expected_problem);
    else
        assert_null(problem);
    sky_wardrobe_free(&wardrobe);
    return mesh;
}

static void a_picture_takes_the_surface_from_the_file_as_it_is_now(void **state)
{
    bench *b = *state;
    load_scene(b, "{'components': {'mesh': {'material': '" PAINT "', 'color': '#f00', 'metallic': 1,"
                  " 'unlit': true, 'outline': 3}}}");
    assert_true(drawn(b, "has no file").color.r == 1);

    call_tool(b, "material_create", "{'path': '" PAINT "', 'color': '#0f0'}");
    sky_mesh mesh = drawn(b, NULL);
    assert_true(mesh.color.r == 0 && mesh.color.g == 1 && mesh.metallic == 0);
    assert_true(mesh.unlit && mesh.outline == 3);

    test_write_file(b->folder, PAINT, "{\"outline\": 1, \"shading\": \"skin\"}");
    mesh = drawn(b, NULL);
    assert_true(mesh.outline == 1 && mesh.shading == SKY_SHADING_PBR);
    test_write_file(b->folder, PAINT, "{");
    assert_true(drawn(b, PAINT ":1:").color.r == 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        BENCH_TEST(a_material_is_created_once_and_then_updated),
        BENCH_TEST(no_preset_leaves_a_trace_in_the_next),
        BENCH_TEST(a_faulty_file_is_rejected_at_its_line),
        BENCH_TEST(assigning_is_one_edit_and_adds_no_mesh),
        BENCH_TEST(a_picture_takes_the_surface_from_the_file_as_it_is_now),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
