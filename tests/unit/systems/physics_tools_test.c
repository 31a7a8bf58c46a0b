#include "course.h"

static void add(bench *b, const char *name, const char *preset, const char *set)
{
    call_tool(b, "physics_add", "{'entity': '%s', 'preset': '%s'}", name, preset);
    assert_result(b, "entities.0.set", set);
}

static void each_preset_replaces_the_one_before(void **state)
{
    bench *b = new_course(state);
    add_entity(b, "Thing", V(0, 5, 0), "'mesh': {'mesh': 'capsule'}", ", 'scale': [1.2, 2, 1.2]");
    char *plain = scene_text(b);
    add(b, "Thing", "projectile", "['body','collider']");
    assert_result(b, "entities.0.components.body.ccd", "true");
    add(b, "Thing", "debris", "['body','collider']");
    assert_result(b, "entities.0.components.body.layer", "'debris'");
    assert_result(b, "entities.0.components.body.ccd", "false");
    add(b, "Thing", "kinematic_platform", "['body','collider']");
    assert_result(b, "entities.0.components.body.motion", "'kinematic'");
    add(b, "Thing", "trigger_zone", "['collider']");
    assert_result(b, "entities.0.components.collider.isTrigger", "true");
    add(b, "Thing", "npc_character", "['character','nav_agent']");
    add(b, "Thing", "player_character", "['character']");
    assert_result(b, "entities.0.components.character.height", "2");
    assert_result(b, "entities.0.components.character.radius", "0.3");
    call_tool(b, "physics_add",
              "{'entities': ['Thing', 'Thing'], 'preset': 'prop', 'overrides': {'body': {'mass': 20}}}");
    assert_int_equal(result_size(b, "entities"), 1);
    assert_result(b, "entities.0.components.body.mass", "20");
    add(b, "Thing", "remove", "[]");
    assert_scene_is(b, plain);

    refuse(b, "invalid_arguments", "physics_add", "{'preset': 'prop'}");
    refuse(b, "unknown_field", "physics_add",
           "{'entity': 'Thing', 'preset': 'prop', 'overrides': {'body': {'mas': 2}}}");
    refuse(b, "unknown_component", "physics_add",
           "{'entity': 'Thing', 'preset': 'prop', 'overrides': {'bodies': {}}}");
    assert_scene_is(b, plain);
    free(plain);
}

static void a_level_is_solid_in_all_its_fixed_meshes(void **state)
{
    bench *b = new_course(state);
    add_entity(b, "House", V(0, 3, 0), "", "");
    add_entity(b, "Barrel", V(5, 0, 0), "'mesh': {}, 'body': {}", ", 'parent': 'House'");
    add_entity(b, "Lid", V(0, 1, 0), "'mesh': {}", ", 'parent': 'Barrel'");
    add_entity(b, "Wall", V(2, 0, 0), "'mesh': {}", ", 'parent': 'House'");
    add_entity(b, "Roof", V(0, 2, 0), "'mesh': {}", ", 'parent': 'Wall'");
    add(b, "House", "static_level", "[]");
    assert_result(b, "entities.0.children", "2");
    call_tool(b, "physics_query", "{'type': 'raycast_all', 'origin': [2, 9, 0]}");
    assert_result(b, "hits.0.name", "'Roof'");
    assert_result(b, "hits.1.name", "'Wall'");
    call_tool(b, "physics_query", "{'type': 'raycast', 'origin': [2, 9, 0], 'exclude': ['House']}");
    assert_result(b, "hit.name", "'Floor'");
}

static void queries_take_shapes_layers_and_triggers(void **state)
{
    bench *b = new_course(state);
    add_entity(b, "Zone", V(0, 2, 0), "'collider': {'shape': 'box', 'isTrigger': true}", "");
    call_tool(b, "physics_query", "{'type': 'shapecast', 'origin': [0, 9, 0], 'shape': 'capsule'}");
    assert_result(b, "hit.distance", "8.1");
    call_tool(b, "physics_query",
              "{'type': 'shapecast', 'origin': [0, 9, 0], 'shape': 'box', 'half_extents': [2, 1, 1], "
              "'rotation': [0, 0, 90]}");
    assert_result(b, "hit.distance", "7");
    call_tool(b, "physics_query", "{'type': 'shapecast', 'origin': [0, 9, 0], 'include_triggers': true}");
    assert_result(b, "hit.point", "[0,2.5,0]");
    call_tool(b, "physics_query", "{'type': 'raycast', 'origin': [0, 9, 0], 'max_distance': 8}");
    assert_result(b, "hit", "null");
    call_tool(b, "physics_query", "{'type': 'overlap', 'origin': [0, 0.5, 0]}");
    assert_result(b, "free", "true");
    call_tool(b, "physics_query",
              "{'type': 'overlap', 'origin': [0, 1, 0], 'radius': 2, 'include_triggers': true, 'layers': "
              "['trigger']}");
    assert_result(b, "entities", "[{'id':2,'name':'Zone'}]");
    refuse(b, "unknown_layer", "physics_query",
           "{'type': 'raycast', 'origin': [0, 9, 0], 'layers': ['statik']}");
    assert_says(b, "static");
    refuse(b, "invalid_arguments", "physics_query",
           "{'type': 'raycast', 'origin': [0, 9, 0], 'direction': [0, 0, 0]}");
}

static void settling_keeps_only_transforms_and_is_one_edit(void **state)
{
    bench *b = new_course(state);
    add_entity(b, "Shelf", V(0, 2, 0), "'mesh': {}, 'body': {}", "");
    add_entity(b, "Book", V(0, 4, 0), "'mesh': {}", ", 'scale': [0.5, 0.2, 0.5]");
    add_entity(b, "Hero", V(5, 3, 0), "'character': {'offset': [0, 0.9, 0]}", ", 'scale': [2, 2, 2]");
    add_entity(b, "Nothing", V(9, 4, 0), "", "");
    char *before = scene_text(b);
    call_tool(b, "physics_settle", "{'entities': ['Book', 'Hero']}");
    assert_result(b, "atRest", "true");
    assert_place(b, "Book", V(0, 2.6, 0), 0.02f);
    assert_place(b, "Hero", V(5, 0, 0), 0.02f);
    assert_place(b, "Shelf", V(0, 2, 0), 0);
    assert_null(entity_named(b, "Book")->components->next);
    call_tool(b, "history", "{'action': 'undo'}");
    assert_scene_is(b, before);
    free(before);

    call_tool(b, "physics_settle", "{'entity': 'Book', 'freeze_others': false}");
    assert_result(b, "entities.1.name", "'Shelf'");
    assert_place(b, "Book", V(0, 1.1, 0), 0.05f);
    call_tool(b, "entity_delete", "{'entity': 'Floor'}");
    call_tool(b, "physics_settle", "{'seconds': 0.5}");
    assert_result(b, "atRest", "false");
    refuse(b, "missing_component", "physics_settle", "{'entity': 'Nothing'}");
    step_game(b, 1);
    refuse(b, "not_editing", "physics_settle", "{'entity': 'Book'}");
}

static void settings_make_their_entity_only_when_changed(void **state)
{
    bench *b = new_course(state);
    call_tool(b, "physics_settings", "{}");
    assert_result(b, "settings.gravity", "[0,-9.81,0]");
    assert_names(b, "Floor");
    call_tool(b, "physics_settings", "{'gravity': [0, -2, 0]}");
    call_tool(b, "physics_settings", "{'substeps': 3, 'ignorePairs': 'player-enemi'}");
    assert_result(b, "settings.gravity", "[0,-2,0]");
    assert_result(b, "settings.substeps", "3");
    assert_says(b, "enemy");
    assert_int_equal(result_size(b, "warnings"), 1);
    assert_names(b, "Floor Physics");
}

static void no_lack_of_memory_leaves_a_call_half_done(void **state)
{
    static const char *const calls[][2] = {
        {"physics_add", "{'entity': 'Box', 'preset': 'player_character'}"},
        {"physics_query", "{'type': 'raycast_all', 'origin': [0, 9, 0], 'exclude': ['Box']}"},
        {"physics_settings", "{'substeps': 2}"},
        {"physics_settle", "{'entity': 'Box', 'seconds': 0.1}"}};
    for (size_t i = 0; i < SKY_COUNT(calls); i++) {
        bench *b = new_course(state);
        add_entity(b, "Box", V(0, 0.6, 0), "'mesh': {}", "");
        char *before = scene_text(b);
        for (size_t nth = 1;; nth++) {
            test_fail_allocation(nth);
            const bool succeeded = attempt(b, calls[i][0], "%s", calls[i][1]);
            const bool struck = test_allocation_failed();
            if (succeeded)
                break;
            assert_true(struck);
            assert_scene_is(b, before);
        }
        free(before);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GAME_TEST(each_preset_replaces_the_one_before),
        GAME_TEST(a_level_is_solid_in_all_its_fixed_meshes),
        GAME_TEST(queries_take_shapes_layers_and_triggers),
        GAME_TEST(settling_keeps_only_transforms_and_is_one_edit),
        GAME_TEST(settings_make_their_entity_only_when_changed),
        GAME_TEST(no_lack_of_memory_leaves_a_call_half_done),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
