/* What the core offers to any system, tried with one that is made up. */
#include "game.h"
#include "render/sketch.h"
#include "systems/systems.h"

typedef struct dial {
    sky_vec4 insets;
    sky_string *notes;
} dial;

static const sky_field dial_fields[] = {
    {SKY_FIELD("insets", dial, insets, VEC4), .doc = "Four numbers."},
    {SKY_FIELD("notes", dial, notes, JSON), .default_text = "{}", .doc = "Anything."},
};
static const sky_component_def dial_def = {
    "dial", "For tests.", sizeof(dial), &(const dial){.notes = NULL}, dial_fields, SKY_COUNT(dial_fields)};
static const sky_brush flat = {"flat", "vec4 paint() { return lit(color); }"};

/* The state is the time that the first dial has run for. */
static void turn(sky_sim *sim, void *state)
{
    const sky_entity *entity = sky_scene_with_component(sky_sim_scene(sim), &dial_def).items[0];
    *(float *)state += sky_entity_dt(sim, entity);
    assert_true(sky_system_send(sim, S("turned"), sky_number(*(float *)state), NULL, entity->id));
}

static void hash_dial(const void *state, sky_hasher *hasher)
{
    sky_hash_number(hasher, *(const float *)state);
}

static void paint(sky_sketch *sketch, const void *state)
{
    const float x = state ? *(const float *)state : 0;
    sky_sketch_stroke(sketch, &(sky_stroke){&flat, .order = 1});
    sky_sketch_quad(sketch, &(sky_quad){{x, 1, 0}, {1, 0, 0}, {0, -1, 0}, .color = {0, 0.5f, 0, 1}});
    sky_sketch_stroke(sketch, &(sky_stroke){&flat, .on_screen = true});
    sky_sketch_quad(sketch, &(sky_quad){{0, 0, 0}, {20, 0, 0}, {0, 10, 0}, .color = {1, 1, 1, 0.5f}});
    sky_sketch_stroke(sketch, &(sky_stroke){&flat});
    sky_sketch_quad(sketch, &(sky_quad){{0, 1, 0}, {4, 0, 0}, {0, -1, 0}, .color = {1, 0, 0, 1}});
}

static const sky_system dials = {"dials", .state_size = sizeof(float), .hash = hash_dial,
                                 .after_scripts = turn, .paint = paint};

static bench *with_dial(void **state, const char *source)
{
    static const sky_component_def *const defs[] = {&sky_transform_def, &sky_camera_def, &dial_def};
    static const sky_system *const systems[] = {&dials, NULL};
    static const sky_component_set set = {defs, SKY_COUNT(defs), systems};
    bench *b = *state;
    b->components = &set;
    bench_restart(b, NULL);
    load_game(b, "{'name': 'Dial', 'components': {'dial': {'insets': [1, 2], 'notes': [{'a': 0.1}]}}}");
    call_tool(b, "behavior_set", "{'entity': 'Dial', 'name': 'Script', 'source': '%s'}", source);
    return b;
}

static void four_numbers_and_json_are_fields(void **state)
{
    bench *b = with_dial(state, "on start\\nself.dial.notes = {seen: self.dial.insets[3] + "
                                "self.dial.notes[0].a}\\nself.dial.insets = [5, 6, 7]\\nend");
    call_tool(b, "entity_get", "{'entity': 'Dial'}");
    assert_result(b, "components.dial", "{'insets':[1,2,1,2],'notes':[{'a':0.1}]}");
    refuse(b, "invalid_value", "entity_update", "{'entity': 'Dial', 'components': {'dial': {'insets': []}}}");
    step_game(b, 1);
    call_tool(b, "entity_get", "{'entity': 'Dial'}");
    assert_result(b, "components.dial", "{'insets':[5,6,7,6],'notes':{'seen':2.1}}");
}

static void strokes_are_sorted_and_follow_the_state_through_a_rewind(void **state)
{
    bench *b = with_dial(state, "var heard = 0\\non event `turned`\\nheard += 1\\nend");
    step_game(b, 120);
    const uint64_t hash = sky_sim_hash(b->workspace->sim);
    step_game(b, 100);
    call_tool(b, "sim_control", "{'action': 'rewind', 'frame': 120}");
    assert_int_equal(sky_sim_hash(b->workspace->sim), hash);
    call_tool(b, "entity_get", "{'entity': 'Dial'}");
    assert_result(b, "vars.heard", "119");

    sky_capture picture = take_picture(b);
    assert_color(pixel_at(&picture, 1.5f, 0.5f), 255, 0, 0, 1);
    assert_color(pixel_at(&picture, 2.5f, 0.5f), 0, 128, 0, 1);
    assert_color(*sky_image_at(&picture.image, 19, 9), 128, 128, 128, 1);
    assert_color(*sky_image_at(&picture.image, 20, 9), 0, 0, 0, 1);
    sky_capture_free(&picture);
}

static bool count_bytes(void *made, sky_loading *loading, sky_error *err)
{
    *(uint64_t *)made = loading->serial * 100 + loading->bytes.size;
    return sky_loading_depend(loading, S("other.txt")) || sky_fail_memory(err);
}

static void the_shelf_keeps_a_thing_until_one_of_its_files_changes(void **state)
{
    static const sky_loader loader = {sizeof(uint64_t), 99, count_bytes};
    bench *b = *state;
    const sky_project *project = &b->workspace->project;
    sky_error err;
    assert_null(sky_shelf_get(project, &loader, S("a.txt"), &err));
    assert_int_equal(err.code, SKY_ERR_NOT_FOUND);
    assert_null(sky_shelf_get(project, &loader, S("../a.txt"), &err));
    assert_int_equal(err.code, SKY_ERR_INVALID_PATH);

    call_tool(b, "file_write", "{'path': 'a.txt', 'text': 'four'}");
    const uint64_t first = *(const uint64_t *)sky_shelf_get(project, &loader, S("a.txt"), &err);
    assert_int_equal(first % 100, 4);
    sky_shelf_doubt(project);
    assert_int_equal(*(const uint64_t *)sky_shelf_get(project, &loader, S("a.txt"), &err), first);
    test_write_file(b->folder, "other.txt", "");
    sky_shelf_doubt(project);
    assert_int_equal(*(const uint64_t *)sky_shelf_get(project, &loader, S("a.txt"), &err), first + 100);
}

static void every_field_has_a_doc_and_a_default_that_reads_back(void **state)
{
    bench *b = *state;
    SKY_SYSTEMS_EACH(system, b->components) {
        for (size_t i = 0; i < (*system)->components.count; i++) {
            const sky_component_def *def = (*system)->components.defs[i];
            for (size_t j = 0; j < def->field_count; j++)
                assert_non_null(def->fields[j].doc);
            call_tool(b, "entity_create", "{'name': 'A', 'components': {'%s': {}}}", def->name);
        }
    }
    char *text = saved_text(b);
    call_tool(b, "scene_save", "{'path': 'all.sky.json'}");
    call_tool(b, "scene_load", "{'path': 'all.sky.json'}");
    assert_int_equal(result_size(b, "warnings"), 0);
    assert_saves_as(b, text);
    free(text);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        BENCH_TEST(four_numbers_and_json_are_fields),
        BENCH_TEST(strokes_are_sorted_and_follow_the_state_through_a_rewind),
        BENCH_TEST(the_shelf_keeps_a_thing_until_one_of_its_files_changes),
        GAME_TEST(every_field_has_a_doc_and_a_default_that_reads_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
