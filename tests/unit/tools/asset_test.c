#include <stdio.h>
#include <unistd.h>

#include "bench.h"

#define OAK "materials/oak.mat.json"
#define GUID "5a5a5a5a5a5a5a5a5a5a5a5a5a5a5a5a"

static bool exists(const bench *b, const char *name)
{
    char path[256];
    snprintf(path, sizeof path, "%s/%s", b->folder, name);
    return access(path, F_OK) == 0;
}

static void furnish(bench *b)
{
    test_write_file(b->folder, OAK, "{}");
    test_write_file(b->folder, OAK ".meta",
                    "{\"guid\": \"" GUID
                    "\", \"tags\": [\"wood\"], \"description\": \"Worn planks\", \"mine\": 1}");
    test_write_file(b->folder, "art/sky.HDR", "1234");
    test_write_file(b->folder, "art/fox.glb", "");
    load_scene(b, "{'name': 'Floor', 'components': {'mesh': {'material': './" OAK "'}}},"
                  "{'name': 'Wall', 'components': {'mesh': {'material': 'guid:" GUID "'}}},"
                  "{'name': 'Fox', 'components': {'mesh': {'mesh': 'asset:art/fox.glb#tail'}}}");
}

static void assets_are_listed_filtered_and_paged(void **state)
{
    bench *b = *state;
    furnish(b);
    static const char *const skipped[] = {"notes.txt", ".cache/a.png", "build/a.png", "x/node_modules/a.png"};
    for (size_t i = 0; i < SKY_COUNT(skipped); i++)
        test_write_file(b->folder, skipped[i], "");
    call_tool(b, "asset_list", "{'limit': 1, 'offset': 1}");
    assert_result(b, "total", "4");
    assert_result(b, "assets.0.size", "4");
    assert_says(b, "art/sky.HDR (texture)\n4 assets in the project\n2 more; repeat the call with offset 2");

    static const char *const filters[] = {"'type': 'material'", "'tag': 'Wood'", "'query': 'PLANK'",
                                          "'query': 'o?k.*'", "'query': 'mat*/*'"};
    for (size_t i = 0; i < SKY_COUNT(filters); i++) {
        call_tool(b, "asset_list", "{%s}", filters[i]);
        assert_string_equal(b->result.text,
                            OAK " (material) tags: wood - Worn planks\n1 match among 4 assets");
    }
}

static double rev_of_oak(bench *b)
{
    call_tool(b, "asset_list", "{'type': 'material'}");
    assert_non_null(result_at(b, "assets.0.rev"));
    return result_at(b, "assets.0.rev")->number;
}

static void rev_changes_with_the_file(void **state)
{
    bench *b = *state;
    furnish(b);
    double first = rev_of_oak(b);
    assert_true(rev_of_oak(b) == first);
    call_tool(b, "file_write", "{'path': '" OAK "', 'text': '{}'}");
    double second = rev_of_oak(b);
    assert_true(second != first);
    test_write_file(b->folder, OAK, "{ }");
    assert_true(rev_of_oak(b) != second);
}

static void info_tells_who_uses_an_asset(void **state)
{
    bench *b = *state;
    furnish(b);
    call_tool(b, "asset_info", "{'asset': 'guid:" GUID "'}");
    assert_int_equal(result_size(b, "usedBy"), 2);
    assert_result(b, "material.roughness", "0.55");
    call_tool(b, "prefab_create", "{'entity': 'Fox', 'path': 'fox.prefab.json'}");
    call_tool(b, "asset_info", "{'asset': 'fox.prefab.json'}");
    assert_result(b, "prefab", "{'root':'Fox','entities':1}");
    assert_result(b, "usedBy.0.name", "'Fox'");

    test_write_file(b->folder, OAK ".meta", "{\n\"tags\": 1}");
    call_tool(b, "asset_info", "{'asset': '" OAK "'}");
    assert_says(b, OAK ".meta:2: tags must be");
    refuse(b, "invalid_asset", "asset_import", "{'path': '" OAK "'}");
    refuse(b, "not_found", "asset_info", "{'asset': 'guid:12'}");
}

static void importing_annotates_and_keeps_what_was_there(void **state)
{
    bench *b = *state;
    furnish(b);
    call_tool(b, "asset_import", "{'path': '" OAK "', 'tags': ['floor']}");
    assert_result(b, "asset.guid", "'" GUID "'");
    assert_result(b, "asset.description", "'Worn planks'");
    call_tool(b, "file_read", "{'path': '" OAK ".meta'}");
    assert_says(b, "\"mine\": 1");
    assert_says(b, "\"floor\"");

    refuse(b, "invalid_asset", "asset_import", "{'path': 'art/fox.glb', 'create_entity': 'Cub'}");
    assert_says(b, "art/fox.glb cannot be read as a model: it is empty");
    assert_false(exists(b, "art/fox.glb.meta"));
    refuse(b, "invalid_arguments", "asset_import", "{'path': 'art/sky.HDR', 'create_entity': 'Sky'}");
    assert_false(exists(b, "art/sky.HDR.meta"));
    call_tool(b, "asset_import", "{'path': 'art/sky.HDR', 'position': [1, 2, 3]}");
    assert_says(b, "position has no effect");
}

static void scenes_and_pictures_take_references_too(void **state)
{
    bench *b = *state;
    call_tool(b, "scene_save", "{'path': 'asset:scenes/cave.sky.json'}");
    assert_true(exists(b, "scenes/cave.sky.json"));
    test_write_file(b->folder, "scenes/cave.sky.json.meta", "{\"guid\": \"" GUID "\"}");
    call_tool(b, "scene_load", "{'path': 'guid:" GUID "'}");
    assert_says(b, "loaded scenes/cave.sky.json");
    refuse(b, "not_found", "scene_load", "{'path': 'scenes/cove.sky.json'}");
    assert_says(b, "scenes/cave.sky.json");
    call_tool(b, "viewport_capture", "{'width': 16, 'height': 16, 'save_path': 'asset:shot.png'}");
    assert_true(exists(b, "shot.png"));
}

static void a_copy_gets_a_guid_of_its_own(void **state)
{
    bench *b = *state;
    furnish(b);
    test_write_file(b->folder, "z.mat.json", "{}");
    test_write_file(b->folder, "z.mat.json.meta", "{\"guid\": \"" GUID "\"}");
    call_tool(b, "asset_info", "{'asset': 'z.mat.json'}");
    char guid[33];
    snprintf(guid, sizeof guid, "%s", result_at(b, "guid")->string);
    assert_string_not_equal(guid, GUID);
    call_tool(b, "asset_import", "{'path': 'guid:%s'}", guid);
    call_tool(b, "file_read", "{'path': 'z.mat.json.meta'}");
    assert_says(b, guid);
}

static void a_move_keeps_the_guid_and_rewrites_the_scene(void **state)
{
    bench *b = *state;
    furnish(b);
    call_tool(b, "asset_info", "{'asset': 'art/fox.glb'}");
    char guid[33];
    snprintf(guid, sizeof guid, "%s", result_at(b, "guid")->string);
    char *before = scene_text(b);
    test_write_file(b->folder, "models/fox.glb.meta", "{}");
    call_tool(b, "asset_move", "{'asset': 'art/fox.glb', 'to': 'models'}");
    assert_result(b, "references", "1");
    assert_says(b, "had no asset beside it");
    call_tool(b, "entity_get", "{'entity': 'Fox'}");
    assert_result(b, "components.mesh.mesh", "'asset:models/fox.glb#tail'");
    call_tool(b, "asset_info", "{'asset': 'guid:%s'}", guid);
    assert_result(b, "path", "'models/fox.glb'");
    call_tool(b, "history", "{'action': 'undo'}");
    assert_scene_is(b, before);
    free(before);

    call_tool(b, "environment_update", "{'hdri': 'art/sky.HDR'}");
    call_tool(b, "asset_move", "{'asset': 'art/sky.HDR', 'to': 'sky.hdr'}");
    call_tool(b, "environment_get", "{}");
    assert_result(b, "hdri", "'sky.hdr'");
}

static void a_move_repoints_instances_and_names_what_it_left(void **state)
{
    bench *b = *state;
    furnish(b);
    call_tool(b, "prefab_create", "{'entity': 'Fox', 'path': 'fox.prefab.json'}");
    call_tool(b, "entity_update", "{'entity': 'Wall', 'vars': {'what': 'prefab:fox.prefab.json'}}");
    test_write_file(b->folder, "den.wander", "fn f()\n  spawn(\"fox.prefab.json\")\nend");
    call_tool(b, "asset_move", "{'asset': 'fox.prefab.json', 'to': 'prefabs/'}");
    assert_says(b, "#2 Wall: a behavior, a var");
    assert_says(b, "den.wander still names fox.prefab.json");
    call_tool(b, "entity_get", "{'entity': 'Fox'}");
    assert_result(b, "prefab.source", "'prefabs/fox.prefab.json'");
}

static void a_moved_module_is_found_in_every_spelling_of_use(void **state)
{
    bench *b = *state;
    test_write_file(b->folder, "lib/x.wander", "const K = 1");
    test_write_file(b->folder, "bare.wander", "use \"lib/x\"");
    test_write_file(b->folder, "dotted.wander", "use './lib/x' as y");
    test_write_file(b->folder, "a.prefab.json", "{\"source\": \"use \\\"lib/x\\\"\"}");
    test_write_file(b->folder, "other.wander", "use 'lib/xy' use 'old/lib/x' const NAME = 'lib/x'");
    load_script(b, "use `lib/x`");
    call_tool(b, "asset_move", "{'asset': 'lib/x.wander', 'to': 'lib/z.wander'}");
    assert_says(b, "#1 Hero: a behavior");
    assert_says(b, "bare.wander still names lib/x.wander");
    assert_says(b, "dotted.wander still names");
    assert_says(b, "a.prefab.json still names");
    assert_int_equal(result_size(b, "warnings"), 4);
}

static void a_move_that_would_do_harm_is_refused(void **state)
{
    bench *b = *state;
    furnish(b);
    test_write_file(b->folder, "b.mat.json", "{}");
    refuse(b, "exists", "asset_move", "{'asset': '" OAK "', 'to': 'b.mat.json'}");
    refuse(b, "invalid_arguments", "asset_move", "{'asset': '" OAK "', 'to': 'oak.png'}");
    refuse(b, "invalid_arguments", "asset_move", "{'asset': '" OAK ".meta', 'to': 'a.meta'}");
    refuse(b, "invalid_path", "asset_move", "{'asset': '" OAK "', 'to': '.git/'}");
    refuse(b, "invalid_state", "asset_move", "{'asset': 'main.sky.json', 'to': 'scenes/'}");
    call_tool(b, "sim_control", "{'action': 'step'}");
    refuse(b, "invalid_state", "asset_move", "{'asset': '" OAK "', 'to': 'art/'}");
}

/* Plain JSON, because the bench's shorthand would need memory of its own. */
#define OPERATIONS \
    "{\"tool\": \"asset_move\", \"args\": {\"asset\": \"" OAK "\", \"to\": \"new/deep/\"}}," \
    "{\"tool\": \"material_update\", \"args\": {\"path\": \"guid:" GUID "\", \"preset\": \"wax\"}}," \
    "{\"tool\": \"material_create\", \"args\": {\"path\": \"new/pine.mat.json\"}}," \
    "{\"tool\": \"file_write\", \"args\": {\"path\": \"new/a.wander\", \"text\": \"fn f()\\nend\"}}," \
    "{\"tool\": \"game_settings\", \"args\": {\"patch\": {\"title\": \"A\"}}}," \
    "{\"tool\": \"asset_list\", \"args\": {\"type\": \"material\"}}"

static void assert_untouched(const bench *b, const char *scene)
{
    char *oak = project_file(b, OAK);
    assert_string_equal(oak, "{}");
    free(oak);
    assert_true(exists(b, OAK ".meta") && !exists(b, "new") && !exists(b, "game.json"));
    assert_scene_is(b, scene);
}

static void a_batch_sees_its_moves_and_takes_them_back(void **state)
{
    bench *b = *state;
    furnish(b);
    char *before = scene_text(b);
    assert_false(attempt(b, "batch", "{'operations': [%s, {'tool': 'entity_delete', 'args': {'entity': 9}}]}",
                         OPERATIONS));
    assert_untouched(b, before);

    /* This one fails only as it lands, since a file is in the way of its folder. */
    refuse(b, "io_error", "batch",
           "{'operations': [%s, {'tool': 'file_write', 'args': {'path': 'game.json/a', 'text': ''}}]}",
           OPERATIONS);
    assert_untouched(b, before);
    free(before);

    call_tool(b, "batch", "{'operations': [%s]}", OPERATIONS);
    assert_result(b, "results.5.matches", "2");
    assert_result(b, "results.5.assets.0.path", "'new/deep/oak.mat.json'");
    assert_true(!exists(b, OAK) && !exists(b, OAK ".meta") && exists(b, "new/deep/oak.mat.json.meta"));
}

static void a_lack_of_memory_changes_nothing(void **state)
{
    bench *b = *state;
    furnish(b);
    char *before = scene_text(b);
    for (size_t nth = 1;; nth++) {
        sky_result_free(&b->result);
        test_fail_allocation(nth);
        b->result = sky_dispatch_text(b->workspace, sky_str_of("batch"),
                                      sky_str_of("{\"operations\": [" OPERATIONS "]}"), b->actor);
        bool struck = test_allocation_failed();
        if (!b->result.is_error)
            break;
        assert_true(struck);
        assert_says(b, "out of memory");
        assert_untouched(b, before);
    }
    assert_result(b, "results.5.matches", "2");
    free(before);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        BENCH_TEST(assets_are_listed_filtered_and_paged),
        BENCH_TEST(rev_changes_with_the_file),
        BENCH_TEST(info_tells_who_uses_an_asset),
        BENCH_TEST(importing_annotates_and_keeps_what_was_there),
        BENCH_TEST(scenes_and_pictures_take_references_too),
        BENCH_TEST(a_copy_gets_a_guid_of_its_own),
        BENCH_TEST(a_move_keeps_the_guid_and_rewrites_the_scene),
        BENCH_TEST(a_move_repoints_instances_and_names_what_it_left),
        BENCH_TEST(a_moved_module_is_found_in_every_spelling_of_use),
        BENCH_TEST(a_move_that_would_do_harm_is_refused),
        BENCH_TEST(a_batch_sees_its_moves_and_takes_them_back),
        BENCH_TEST(a_lack_of_memory_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
