/* Tilemaps without pictures: their data, terrains, builtins and tools. */
#include "flat.h"

#define TERRAINS \
    "'autotile': {'wall': {'mode': 'wang16', 'first': 101}, 'rock': {'first': 201}," \
    "'grass': {'mode': 'random', 'tiles': [1, '2-3'], 'weights': [3, 0]}, 'rug': {'mode': 'single', " \
    "'first': 9}}"

static void assert_rows(bench *b, const char *layer, const char *expected)
{
    call_tool(b, "tilemap_inspect", "{'entity': 'Map', 'layer': '%s', 'exact': true}", layer);
    assert_result(b, "layers.0.rows", expected);
}

static void assert_data(bench *b, const char *expected)
{
    assert_has(b, "Map", "components.tilemap.layers.0.data", expected);
}

static void set_data(bench *b, const char *data)
{
    call_tool(b, "entity_update", "{'entity': 'Map', 'components': {'tilemap': {'layers': [{'data': %s}]}}}",
              data);
}

static void data_is_read_in_every_encoding(void **state)
{
    static const char *const alike[] = {"[0, 0, 0, 0, 2, 2]", "'rle:4*0,2,2'", "'csv:0,0,0,\\n0, 2, 2\\n'",
                                        "' 4 * 0, 2*2'", "'b64z:eJxjYEAFTFAMAAAwAAU='"};
    static const char *const faulty[][2] = {
        {"[1, 2]", "has 2 tiles, and the map has 6 cells"},
        {"'4000000000*1'", "has 4000000000 tiles"},
        {"'1,2,x'", "cannot be read after 2 tiles"},
        {"[0, 0, 0, -1, 0, 0]", "item 3"},
        {"[0, 0, 0, 0, 0, 0.5]", "item 5"},
        {"'b64z:AAAA'", "damaged"},
        {"'b64z:?'", "not base64"},
        {"7", "not a number"},
    };
    bench *b = *state;
    load_game(b, THING("Map", "'tilemap': {'width': 3, 'height': 2}"));
    assert_rows(b, "", "['...','...']");
    for (size_t i = 0; i < SKY_COUNT(alike); i++) {
        set_data(b, alike[i]);
        assert_rows(b, "", "['...','.22']");
    }
    change(b, "Map", "'tilemap': {'height': 1}");
    refuse(b, "invalid_tiles", "tilemap_inspect", "{'entity': 'Map'}");
    change(b, "Map", "'tilemap': {'height': 2}");
    for (size_t i = 0; i < SKY_COUNT(faulty); i++) {
        set_data(b, faulty[i][0]);
        refuse(b, "invalid_tiles", "tilemap_inspect", "{'entity': 'Map'}");
        assert_says(b, faulty[i][1]);
    }
    change(b, "Map", "'tilemap': {'width': 2000000000, 'height': 2000000000}");
    refuse(b, "limit_exceeded", "tilemap_inspect", "{'entity': 'Map'}");
    change(b, "Map", "'tilemap': {'width': -1}");
    refuse(b, "invalid_tiles", "tilemap_inspect", "{'entity': 'Map'}");
}

static void terrains_fit_their_neighbors(void **state)
{
    bench *b = *state;
    load_game(b, THING("Map", "'tilemap': {" TERRAINS "}"));
    call_tool(b, "tilemap_from_ascii",
              "{'entity': 'Map', 'ascii': '....\\n.ww.\\n.w..', 'legend': {'w': 'wall'}}");
    assert_data(b, "'rle:5*0,107,109,2*0,106,2*0'"); /* east and south; west; north and the map's edge */
    call_tool(b, "tilemap_paint", "{'entity': 'Map', 'tile': 0, 'cells': [[2, 1]]}");
    assert_data(b, "'rle:5*0,105,3*0,106,2*0'");

    /* The masks 28, 112, 7 and 193; then a corner without its sides changes nothing. */
    call_tool(b, "tilemap_from_ascii",
              "{'entity': 'Map', 'ascii': '.....\\n.rr..\\n.rr..\\n...r.\\n.....', 'legend': {'r': 'rock'}}");
    assert_data(b, "'rle:6*0,211,227,3*0,205,235,5*0,201,6*0'");
    call_tool(b, "tilemap_paint", "{'entity': 'Map', 'tile': 'rock', 'flood': [0, 0]}");
    assert_data(b, "'rle:25*247'");
    call_tool(b, "tilemap_paint", "{'entity': 'Map', 'tile': 'rug', 'flood': [0, 0]}");
    assert_data(b, "'rle:25*9'");

    change(b, "Map", "'tilemap': {'width': 64, 'height': 32, 'layers': []}");
    call_tool(b, "tilemap_paint", "{'entity': 'Map', 'tile': 'grass', 'rect': [-5, -5, 99, 99]}");
    call_tool(b, "tilemap_inspect", "{'entity': 'Map', 'exact': true}");
    int counts[4] = {0};
    SKY_JSON_EACH(row, result_at(b, "layers.0.rows"))
        for (const char *id = row->string; *id; id++)
            counts[*id - '0']++;
    assert_in_range(counts[1], 1450, 1620);
    assert_int_equal(counts[1] + counts[3], 64 * 32);

    refuse(b, "not_found", "tilemap_paint", "{'entity': 'Map', 'tile': 'gras', 'cells': []}");
    assert_says(b, "did you mean \"grass\"");
    change(b, "Map", "'tilemap': {'autotile': {'wall': {'tiles': '1-16'}}}");
    refuse(b, "invalid_value", "tilemap_inspect", "{'entity': 'Map'}");
    assert_says(b, "has 16 tiles, and blob47 needs 47");
}

static void the_tools_draw_stamp_and_read_back(void **state)
{
    bench *b = *state;
    write_json(b, "art/a.tileset.json",
               "{'format': 'skywalker.tileset', 'names': {'door': 40}, 'solid': ['door'],"
               "'terrains': {'wall': {'mode': 'wang16', 'first': 11}}}");
    call_tool(b, "tilemap_from_ascii",
              "{'name': 'Map', 'ascii': '\\n██D\\r\\n█23\\n', 'legend': {'█': 'wall', 'D': 'door'}, 'solid': "
              "'tiles',"
              "'position': [1, 2, 0], 'tilemap': {'tileset': 'art/a.tileset.json', 'solidTiles': ['3-4']}}");
    call_tool(b, "tilemap_from_ascii",
              "{'entity': 'Map', 'layer': 'top', 'at': [2, 1], 'ascii': '_#', 'legend': {'_': null}, "
              "'solid': 'all'}");
    assert_result(b, "painted", "1");
    call_tool(b, "tilemap_inspect", "{'entity': 'Map'}");
    assert_result(b, "layers",
                  "[{'name':'tiles','solid':'tiles','tiles':6,'rows':['##a.','#23.']},"
                  "{'name':'top','solid':'all','tiles':1,'rows':['....','...1']}]");
    assert_result(b, "legend", "{'#':'wall','a':40}");
    assert_result(b, "solid", "['..#.','..##']");
    assert_says(b, "the middle of the first is at [1.5, 1.5, 0]");

    char *before = scene_text(b);
    call_tool(b, "tilemap_paint",
              "{'entity': 'Map', 'layer': '1', 'tile': '7', 'cells': [{'x': 0, 'y': 0}, [9, 9]]}");
    assert_says(b, "1 cell lies outside");
    assert_rows(b, "top", "['7...','...1']");
    call_tool(b, "history", "{'action': 'undo'}");
    refuse(b, "invalid_arguments", "tilemap_from_ascii", "{'ascii': '..\\n.x'}");
    assert_says(b, "line 2, character 2: the legend does not have \"x\"");
    refuse(b, "limit_exceeded", "tilemap_from_ascii", "{'entity': 'Map', 'ascii': '1', 'at': [1e9, 1e9]}");
    refuse(b, "not_found", "tilemap_paint", "{'entity': 'Map', 'layer': 'tpo', 'tile': 1, 'cells': []}");
    refuse(b, "invalid_arguments", "tilemap_paint", "{'entity': 'Map', 'tile': 1}");
    refuse(b, "invalid_arguments", "tilemap_paint", "{'entity': 'Map', 'tile': 1, 'rect': [4, 0, 1, 1]}");
    refuse(b, "invalid_value", "tilemap_paint", "{'entity': 'Map', 'tile': -1, 'cells': []}");
    assert_scene_is(b, before);
    free(before);

    write_json(b, "art/a.tileset.json", "{\n'margin': -1}");
    refuse(b, "invalid_asset", "tilemap_inspect", "{'entity': 'Map'}");
    assert_says(b, "art/a.tileset.json:2: \"margin\" must be");
}

/* Scripts */

#define TWO_LAYERS \
    THING("Map", AT(10, 20) "'tilemap': {'width': 3, 'height': 2, 'cellSize': 2, " TERRAINS ", 'layers': [" \
                            "{'name': 'low', 'data': [1, 2, 3, 4, 5, 6], 'mine': 7}," \
                            "{'name': 'high', 'data': '2147483656,5*0'}]}")

static void scripts_read_and_write_by_place_in_the_world(void **state)
{
    bench *b = *state;
    load_game(b, TWO_LAYERS);
    give_script(
        b, "Map",
        "var seen = [] on start "
        "for p in [(10, 20), (12, 19), (15.9, 16.1), (16, 19), (9.9, 19), (11, 20.1), (pow(10, 99), 0)] "
        "seen.push(tile_at(self, p)) end "
        "seen.push(tile_at(self, self, `low`)) "
        "set_tile(self, (13, 17), `rug`, `high`) set_tile(self, (13, 19), 0) set_tile(self, (0, 0), 1) "
        "seen.push(tile_at(self, (13, 17))) end");
    step_game(b, 1);
    assert_has(b, "Map", "vars.seen", "[8,2,6,0,0,0,0,1,9]");
    assert_result(
        b, "components.tilemap.layers",
        "[{'name':'low','mine':7,'data':'rle:1,0,3,4,5,6'},{'name':'high','data':'rle:2147483656,3*0,9,0'}]");
    control(b, "stop");
    assert_data(b, "[1,2,3,4,5,6]");

    give_script(b, "Map", "on start set_tile(self, self, 1, `hihg`) end");
    step_game(b, 1);
    assert_says(b, "did you mean \"high\"");
}

static void other_changes_to_the_layers_mix_with_set_tile(void **state)
{
    bench *b = *state;
    load_game(b, TWO_LAYERS);
    give_script(b, "Map",
                "on key `a` set_tile(self, self, 7) let all = self.tilemap.layers all[0].visible = false "
                "self.tilemap.layers = all end "
                "on key `b` set_tile(self, (15, 17), tile_at(self, self, `low`)) end");
    call_tool(b, "sim_input", "{'press': ['a']}");
    step_game(b, 1);
    assert_rows(b, "low", "['723','456']");
    assert_has(b, "Map", "components.tilemap.layers.0.visible", "false");
    call_tool(b, "tilemap_paint", "{'entity': 'Map', 'tile': 8, 'cells': [[0, 0]]}");
    call_tool(b, "sim_input", "{'press': ['b']}");
    step_game(b, 1);
    assert_rows(b, "low", "['823','458']");
    assert_repeatable(b, 2);
}

static void a_map_that_is_decoded_again_and_again_is_paid_for(void **state)
{
    bench *b = *state;
    load_game(b, THING("Map", "'tilemap': {'height': 1000}"));
    give_script(b, "Map",
                "on start for i in 0..9999 self.tilemap.width = 1000 + i % 2 tile_at(self, self) end end");
    step_game(b, 1);
    assert_says(b, "budget_exceeded");
}

static void changed_tiles_survive_rewind_and_replay(void **state)
{
    bench *b = *state;
    load_game(b, THING("Map", "'tilemap': {'width': 50, 'height': 40, 'layers': [{}, {}], " TERRAINS "}"));
    give_script(b, "Map",
                "var sum = 0 on tick " BUSY "let p = (random(0, 50), random(-40, 0)) sum += tile_at(self, p) "
                "set_tile(self, p, pick([`rock`, `wall`, `grass`, 0]), pick([`0`, `1`])) end");
    step_game(b, 130);
    assert_int_equal(result_size(b, "messages"), 0);
    assert_repeatable(b, 70);
}

static void a_tool_without_memory_changes_nothing(void **state)
{
    static const char *const calls[][2] = {
        {"tilemap_from_ascii", "{\"entity\": \"Map\", \"ascii\": \"1234\", \"layer\": \"new\"}"},
        {"tilemap_paint", "{\"entity\": \"Map\", \"tile\": \"wall\", \"flood\": [0, 0]}"},
        {"tilemap_inspect", "{\"entity\": \"Map\"}"},
    };
    bench *b = *state;
    load_game(b, TWO_LAYERS);
    for (size_t i = 0; i < SKY_COUNT(calls); i++) {
        char *before = scene_text(b);
        for (size_t nth = 1;; nth++) {
            sky_result_free(&b->result);
            test_fail_allocation(nth);
            b->result = sky_dispatch_text(b->workspace, S(calls[i][0]), S(calls[i][1]), b->actor);
            (void)test_allocation_failed();
            if (!b->result.is_error)
                break;
            assert_failed(b, "out_of_memory");
            assert_scene_is(b, before);
        }
        free(before);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GAME_TEST(data_is_read_in_every_encoding),
        GAME_TEST(terrains_fit_their_neighbors),
        GAME_TEST(the_tools_draw_stamp_and_read_back),
        GAME_TEST(scripts_read_and_write_by_place_in_the_world),
        GAME_TEST(other_changes_to_the_layers_mix_with_set_tile),
        GAME_TEST(a_map_that_is_decoded_again_and_again_is_paid_for),
        GAME_TEST(changed_tiles_survive_rewind_and_replay),
        GAME_TEST(a_tool_without_memory_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
