/* Anchors, layouts and styles, as ui_create builds them and ui_inspect reports them. */
#include "ui_bench.h"

enum { WIDTH = 2, HEIGHT };

static void each_anchor_pins_or_spans(void **state)
{
    static const char *const expected[][2] = {
        {"top_left", "[14,21,100,50]"},          {"top", "[920,21,100,50]"},
        {"top_right", "[1828,21,100,50]"},       {"left", "[14,535,100,50]"},
        {"center", "[920,535,100,50]"},          {"right", "[1828,535,100,50]"},
        {"bottom_left", "[14,1047,100,50]"},     {"bottom", "[920,1047,100,50]"},
        {"bottom_right", "[1828,1047,100,50]"},  {"fill", "[14,21,1914,1076]"},
        {"top_stretch", "[14,21,1914,50]"},      {"middle_stretch", "[14,535,1914,50]"},
        {"bottom_stretch", "[14,1047,1914,50]"}, {"left_stretch", "[14,21,100,1076]"},
        {"center_stretch", "[920,21,100,1076]"}, {"right_stretch", "[1828,21,100,1076]"},
        {"custom", "[494,250,954,50]"}};
    bench *b = with_ui(state, "{'name': 'A', 'size': [100, 50], 'position': [10, 20], 'margin': [1, 2, 3, 4],"
                              " 'anchorMin': 0.25, 'anchorMax': [0.75, 0.25], 'pivot': 0.8}");
    for (size_t i = 0; i < SKY_COUNT(expected); i++) {
        call_tool(b, "entity_update", "{'entity': 'A', 'components': {'ui': {'anchor': '%s'}}}",
                  expected[i][0]);
        assert_rect(b, "A", expected[i][1]);
    }
}

static void a_canvas_scales_with_the_side_that_it_matches(void **state)
{
    bench *b = with_ui(state, "{'name': 'A', 'anchor': 'bottom_right', 'size': [100, 50]}");
    set_fields(b, "UI", "ui_canvas", "'scaleMode': 'scale_with_screen', 'match': 0");
    call_tool(b, "ui_inspect", "{'width': 960, 'height': 2160}");
    assert_result(b, "canvases.0.elements.0.rect", "[910,2135,50,25]");
    set_fields(b, "UI", "ui_canvas", "'match': 1");
    call_tool(b, "ui_inspect", "{'width': 960, 'height': 2160}");
    assert_result(b, "canvases.0.elements.0.rect", "[760,2060,200,100]");
}

static void a_row_aligns_justifies_and_flexes(void **state)
{
    bench *b = with_ui(state, "{'name': 'Row', 'layout': 'row', 'size': [520, 120], 'padding': 10, 'gap': 20,"
                              " 'children': [{'name': 'A', 'size': [100, 40]}, {'visible': false},"
                              " {'name': 'Badge', 'ignoreLayout': true, 'anchor': 'top_right', 'size': 8},"
                              " {'name': 'B', 'size': [50, 20], 'margin': [0, 0, 10, 30]}]}");
    assert_rect(b, "B", "[160,10,50,20]");
    assert_rect(b, "Badge", "[502,10,8,8]");
    set_fields(b, "Row", "ui", "'align': 'center', 'justify': 'center'");
    assert_rect(b, "A", "[160,40,100,40]");
    set_fields(b, "Row", "ui", "'align': 'end', 'justify': 'end'");
    assert_rect(b, "A", "[310,70,100,40]");
    set_fields(b, "Row", "ui", "'align': 'stretch', 'justify': 'space_between'");
    assert_rect(b, "B", "[460,10,50,90]");

    set_fields(b, "A", "ui", "'flex': 1");
    set_fields(b, "B", "ui", "'flex': 2");
    assert_rect(b, "B", "[260,10,250,90]");
    set_fields(b, "Row", "ui", "'size': [190, 120]");
    assert_rect(b, "A", "[10,10,90,100]");
    set_fields(b, "Row", "ui", "'fit': 'both'");
    assert_rect(b, "Row", "[0,0,220,60]");
}

static void a_grid_has_equal_cells_and_scrolls(void **state)
{
    bench *b =
        with_ui(state, "{'name': 'Grid', 'type': 'scroll', 'layout': 'grid', 'columns': 3, 'gap': 10,"
                       " 'size': [320, 60], 'children': [{}, {'size': 70}, {'name': 'C'}, {'name': 'D'}]}");
    assert_result(b, "layout.0.maxScroll", "60");
    assert_rect(b, "C", "[220,0,100,40]");
    assert_rect(b, "D", "[0,80,100,40]");
    set_fields(b, "Grid", "ui", "'scroll': 1000");
    assert_rect(b, "D", "[0,20,100,40]");
}

static void text_fits_and_wraps_in_its_column(void **state)
{
    bench *b =
        with_ui(state, "{'name': 'Card', 'layout': 'column', 'size': [900, 0], 'fit': 'height', 'padding': 5,"
                       " 'children': [{'type': 'text', 'text': 'one two three four five six'}]}");
    const double width = rect_part(b, "Text", WIDTH), line = rect_part(b, "Text", HEIGHT);
    assert_in_range(width, 200, 400);
    set_fields(b, "Card", "ui", "'size': [190, 0]");
    assert_near(rect_part(b, "Text", WIDTH), 180, 0);
    assert_near(rect_part(b, "Card", HEIGHT), 2 * line + 10, 1);
}

static void numbers_from_scripts_cannot_spoil_a_layout(void **state)
{
    bench *b =
        with_ui(state, "{'name': 'A', 'type': 'scroll', 'layout': 'grid', 'columns': -4, 'anchor': 'custom',"
                       " 'children': [{'type': 'slider', 'name': 'B', 'maxValue': 0}]}");
    call_tool(
        b, "behavior_set",
        "{'entity': 'A', 'name': 'Spoil', 'source': 'on start\\nlet far = (1e30, -1e30, 0) * 1e30\\n"
        "self.ui.size = far\\nself.ui.pivot = far - far\\nself.ui.position = far\\nself.ui.padding = -1e30\\n"
        "find(`UI`).ui_canvas.referenceResolution = far - far\\nend'}");
    call_tool(b, "sim_input", "{'mouse': {'x': 0.5, 'y': 0, 'scroll': 1e6, 'press': ['left']}, 'after': 1}");
    step_game(b, 2);
    assert_int_equal(result_size(b, "messages"), 0);
    for (size_t place = 0; place < 4; place++)
        assert_true(fabs(rect_part(b, "B", place)) <= 2e6);
}

/* Styles */

static bench *with_sheet(void **state, const char *nodes, const char *sheet)
{
    bench *b = with_ui(state, nodes);
    char *text = sky_str_copy(S(sheet));
    for (char *quote = text; (quote = strchr(quote, '\''));)
        *quote = '"';
    test_write_file(b->folder, "look.uistyle.json", text);
    free(text);
    set_fields(b, "UI", "ui_canvas", "'styleSheet': 'look.uistyle.json'");
    return b;
}

static void styles_are_layered_and_text_inherits(void **state)
{
    bench *b = with_sheet(
        state,
        "{'fontSize': 31, 'radius': 9, 'css': 'letter-spacing: 2px; shadow-offset: 1 -2', 'children': ["
        " {'type': 'toggle', 'name': 'A', 'style': 'late primary', 'value': 1, 'opacity': 0.25}]}",
        "{'format': 'skywalker.uistyle', 'extends': 'pixel', 'vars': {'ink': '$red', 'red': '#f00', "
        "'accentColor': '#0f0'}, 'rules': {'#A': {'borderWidth': 3, 'opacity': 0.5},"
        " '.primary': {'shadowBlur': 7}, '.late': {'borderWidth': 2, 'shadowBlur': 6, 'background': '$ink'},"
        " 'slider, toggle': {'borderWidth': 1, 'background': '#00f', 'checked': {'knobSize': 5},"
        " 'disabled': {'knobSize': 6}}}}");
    inspect(b, "A");
    assert_int_equal(result_size(b, "warnings"), 0);
    assert_result(b, "canvases.0.theme", "'pixel'");
    static const char *const expected[][2] = {{"style.opacity", "0.25"},
                                              {"style.borderWidth", "3"},
                                              {"style.shadowBlur", "7"},
                                              {"style.background", "'#ff0000'"},
                                              {"style.background2", "'#ff0000'"},
                                              {"style.accent", "'#00ff00'"},
                                              {"style.knobSize", "5"},
                                              {"style.fontSize", "31"},
                                              {"style.letterSpacing", "2"},
                                              {"style.font", "'mono'"},
                                              {"style.radius", "[0,0,0,0]"},
                                              {"style.shadowOffset", "[0,0]"}};
    for (size_t i = 0; i < SKY_COUNT(expected); i++)
        assert_result(b, expected[i][0], expected[i][1]);
    set_fields(b, "Panel", "ui", "'interactable': false");
    inspect(b, "A");
    assert_result(b, "style.knobSize", "6");
    inspect(b, "Panel");
    assert_result(b, "style.shadowOffset", "[1,-2]");
}

static void a_faulty_style_is_a_warning_with_its_place(void **state)
{
    bench *b =
        with_sheet(state, "{'name': 'A', 'style': 'crad', 'image': 'gone.png', 'css': {'borderRadius': 1}}",
                   "{'extends': 'lite', 'vars': {'a': '$a'}, 'rules': {\n"
                   "'buton': {}, 'a b': {},\n"
                   "'panel': {'colour': '#fff', 'color': 'red', 'fontSize': 9,\n"
                   "'hovered': {}, 'radius': -1, 'knob': '$a', 'track': '$textColour'}}}");
    inspect(b, "A");
    assert_result(b, "style.fontSize", "9");
    static const char *const warnings[] = {
        "look.uistyle.json:1: there is no theme \"lite\"; did you mean \"light\"?",
        "json:2: there is no widget \"buton\"; did you mean \"button\"?",
        "json:2: \"a b\" is not a selector",
        "json:3: there is no style property \"colour\"; did you mean \"color\"?",
        "json:3: color has a value that it cannot take; write \"#rrggbb\"",
        "json:4: there is no state \"hovered\"; did you mean \"hover\"?",
        "json:4: radius has a value",
        "json:4: the style var \"a\" never leads to a value",
        "did you mean \"textColor\"?",
        "no rule has the class \"crad\"; did you mean \"card\"?",
        "ui.styleOverrides: there is no style property \"borderRadius\"; did you mean \"radius\"?",
        "gone.png"};
    for (size_t i = 0; i < SKY_COUNT(warnings); i++)
        assert_says(b, warnings[i]);

    test_write_file(b->folder, "look.uistyle.json", "{\n\"rules\": }");
    call_tool(b, "entity_create", "{'name': 'Stray', 'components': {'ui': {}}}");
    inspect(b, "A");
    assert_says(b, "look.uistyle.json:2:");
    assert_says(b, "is on no canvas");
    assert_result(b, "style.fontSize", "24");
}

/* ui_create */

static void assert_inside(const sky_json *node, const sky_json *room)
{
    const sky_json *rect = sky_json_get(node, "rect");
    for (size_t axis = 0; axis < 2; axis++) {
        const double start = sky_json_at(rect, axis)->number - sky_json_at(room, axis)->number;
        if (start < -0.1 ||
            start + sky_json_at(rect, axis + 2)->number > sky_json_at(room, axis + 2)->number + 0.1)
            fail_msg("%s sticks out", sky_json_get(node, "name")->string);
    }
    SKY_JSON_EACH(child, sky_json_get(node, "maxScroll") ? NULL : sky_json_get(node, "children"))
        assert_inside(child, rect);
}

static void every_template_holds_together_in_every_theme(void **state)
{
    static const char *const templates[] = {"main_menu", "hud",      "pause_menu", "settings",
                                            "inventory", "document", "dialogue"};
    bench *b = *state;
    for (const char *const *theme = sky_field_find(&sky_ui_canvas_def, S("theme"))->choices; *theme;
         theme++) {
        for (size_t i = 0; i < SKY_COUNT(templates); i++) {
            call_tool(b, "ui_create", "{'template': '%s', 'canvas': {'theme': '%s'}}", templates[i], *theme);
            assert_int_equal(result_size(b, "warnings"), 0);
            assert_inside(result_at(b, "layout.0"), result_at(b, "layout.0.rect"));
            call_tool(b, "history", "{'action': 'undo'}");
        }
    }
    assert_names(b, "");
}

static void nodes_become_entities_or_nothing_does(void **state)
{
    bench *b = with_ui(state, "{'type': 'button', 'text': 'Go', 'tags': ['main'], 'vars': {'n': 1},"
                              " 'components': {'process': {'priority': 2}}}");
    assert_result(b, "created", "[{'id':3,'name':'Go','widget':'button'}]");
    call_tool(b, "ui_create", "{'root': {'type': 'spacer'}}");
    call_tool(b, "ui_create", "{'parent': 'Go', 'root': {'type': 'image'}}");
    assert_result(b, "canvas", "2");
    call_tool(b, "entity_get", "{'entity': 'Go'}");
    assert_result(b, "vars.n", "1");
    assert_result(b, "components.process.priority", "2");

    refuse(b, "unknown_field", "ui_create", "{'root': {'children': [{}, {'fontsiz': 3}]}}");
    assert_says(b, "root.children[1]: a node has no key \"fontsiz\"");
    refuse(b, "invalid_value", "ui_create", "{'canvas': {'name': 'New'}, 'root': {'type': 'label'}}");
    refuse(b, "invalid_arguments", "ui_create", "{'root': {'children': [3]}}");
    refuse(b, "invalid_arguments", "ui_create", "{'root': {'components': {'ui': null, 'ui_canvas': {}}}}");
    refuse(b, "invalid_arguments", "ui_create", "{'parent': 'Camera', 'root': {}}");
    refuse(b, "invalid_arguments", "ui_create", "{}");
    refuse(b, "not_found", "ui_inspect", "{'element': 'Camera'}");
    assert_names(b, "Camera UI Go Spacer Image");
}

static void a_lack_of_memory_leaves_nothing_behind(void **state)
{
    bench *b = with_sheet(state, "{}", "{'rules': {'button': {'radius': 2}}}");
    for (size_t nth = 1;; nth++) {
        test_fail_allocation(nth);
        const bool ok =
            attempt(b, "ui_create", "{'root': {'css': 'radius: 1', 'children': [{'type': 'slider'}]}}");
        if (!test_allocation_failed())
            break;
        if (ok)
            call_tool(b, "history", "{'action': 'undo'}");
        assert_names(b, "Camera UI Panel");
    }
    assert_names(b, "Camera UI Panel Panel Slider");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GAME_TEST(each_anchor_pins_or_spans),
        GAME_TEST(a_canvas_scales_with_the_side_that_it_matches),
        GAME_TEST(a_row_aligns_justifies_and_flexes),
        GAME_TEST(a_grid_has_equal_cells_and_scrolls),
        GAME_TEST(text_fits_and_wraps_in_its_column),
        GAME_TEST(numbers_from_scripts_cannot_spoil_a_layout),
        GAME_TEST(styles_are_layered_and_text_inherits),
        GAME_TEST(a_faulty_style_is_a_warning_with_its_place),
        GAME_TEST(every_template_holds_together_in_every_theme),
        GAME_TEST(nodes_become_entities_or_nothing_does),
        GAME_TEST(a_lack_of_memory_leaves_nothing_behind),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
