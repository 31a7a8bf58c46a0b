/* Hover, definitions, calls, symbols, problems and places. */
#include "editor.h"

#include "wander/vocabulary.h"

static const char *text_of(editor *e, sky_str text, sky_code_span span)
{
    return sky_arena_text(&e->arena, sky_str_slice(text, span.start, span.end));
}

/* "FORM|DOC", or "". */
static const char *hover(editor *e, const char *marked)
{
    sky_analysis *analysis = editor_type(e, marked);
    sky_code_description description;
    sky_code_span word;
    bool found = sky_code_hover(analysis, e->cursor, &description, &word);
    return found ? sky_arena_printf(&e->arena, "%s|%s", description.form, description.doc) : "";
}

static void hover_shows_declarations_with_their_comments(void **state)
{
    editor *e = *state;
    assert_string_equal(
        hover(e, "-- Not this.\n\n-- Hit points,\n# at most 3.\nvar hp = 3\non tick log h$p end"),
        "var hp: number = 3|Hit points,\nat most 3.");
    assert_string_equal(hover(e, "var a = 1 -- of a\r\nvar b = [ -- open\r\n1]\r\nvar c = b$"),
                        "var b: list = [ -- open ...|");
    assert_string_equal(hover(e, "param speed = 3 in 0..9 \"m/s\" // tuned\non tick log self.$speed"),
                        "param speed: number = 3 in 0..9|m/s\ntuned");
    assert_string_equal(hover(e, "-- Adds.\nfn add(a:number,\n b):vec? end\non tick log add$(1, 2)"),
                        "fn add(a: number, b) -> vec?|Adds.");
    assert_string_equal(hover(e, "-- Adds.\nfn add(a: list|map) log $a end"), "a: list|map|");
    assert_string_equal(hover(e, "on tick\n let p = self.parent\n log $p"), "let p: entity? = self.parent|");
    assert_string_equal(hover(e, "var $has = 1 in [1]"), "var has = 1 in [1]|");
    assert_string_equal(hover(e, "behavior $B\n intent \"Guards.\"\nend"), "behavior B|Guards.");
    assert_string_equal(hover(e, "on event \"e\" log $data"), "data|The payload of the event.");
}

static void hover_shows_the_language_and_the_engine(void **state)
{
    editor *e = *state;
    assert_contains(hover(e, "on tick\n let clamp = 1\n log $clamp(1, 2, 3)"), "clamp(x: number, ");
    assert_contains(hover(e, "on tick log clamp$"), ") -> number|");
    assert_contains(hover(e, "var l = []\non tick l.$push(1)"), "list.push(");
    assert_contains(hover(e, "on tick log self.light.$intensity"), "light.intensity: number|");
    assert_contains(hover(e, "on tick log self.light.$intensity"), "\n\nFrom 0 to ");
    assert_contains(hover(e, "on tick log self.light.$kind"), "\"point\", ");
    assert_contains(hover(e, "on tick log self.$position"), "position: vector|");
    assert_contains(hover(e, "on $key \"a\" end"), "on key \"name\"|");
    assert_contains(hover(e, "$state S end"), "state NAME ... end|");
    assert_contains(hover(e, "on tick log $state end"), "state: string?|");
    assert_contains(hover(e, "fn f(c: $color) end"), "color|Four");
    assert_contains(hover(e, "on tick\n log self.\n$end"), "end|Closes");
    assert_contains(hover(e, "on tick $repeat 3 times"), sky_keyword_find(sky_str_of("repeat"))->doc);
}

static void hover_is_silent_elsewhere(void **state)
{
    static const char *const texts[] = {"$",
                                        "on tick $ end",
                                        "on tick log $nobody",
                                        "-- $clamp",
                                        "on tick log \"$clamp\"",
                                        "on tick log {$at: 1}",
                                        "var m = {}\non tick log m.$keys"};
    for (size_t i = 0; i < SKY_COUNT(texts); i++)
        assert_string_equal(hover(*state, texts[i]), "");
}

/* "MODULE:LINE TEXT", or "". */
static const char *definition(editor *e, const char *marked)
{
    sky_analysis *analysis = editor_type(e, marked);
    sky_code_location found;
    if (!sky_code_find_definition(analysis, e->cursor, &found))
        return "";
    sky_lines lines = sky_lines_of(&e->arena, found.text);
    return sky_arena_printf(&e->arena, "%s:%zu %s", found.module ? found.module : "",
                            sky_line_at(&lines, found.span.start) + 1, text_of(e, found.text, found.span));
}

static void definitions_follow_the_rules_of_scope(void **state)
{
    editor *e = *state;
    assert_string_equal(definition(e, "var x = 1\non tick\n let x = $x + 1\nend"), ":1 x");
    assert_string_equal(definition(e, "var x = 1\non tick\n let x = 2\n log $x\nend"), ":3 x");
    assert_string_equal(definition(e, "var x = 1\non tick\n let x = 2\n log self.$x\nend"), ":1 x");
    assert_string_equal(definition(e, "on tick\n let f = 1\n $f()\nend\nfn f() end"), ":5 f");
    assert_string_equal(definition(e, "fn f() end\nbehavior B\n fn f() end\n on tick f$() end\nend"), ":3 f");
    assert_string_equal(definition(e, "on tick go to $S end\nstate S end"), ":2 S");
    assert_string_equal(definition(e, "fn f(\n a)\n log \"{$a}\""), ":2 a");
    assert_string_equal(definition(e, "on tick log $clamp(1)"), "");
}

static void definitions_lead_into_modules(void **state)
{
    editor *e = *state;
    test_write_file(e->folder, "lib/kit.wander", "const N = 1\n\n-- Grows.\nfn grow() end\n");
    assert_string_equal(definition(e, "use \"lib/kit\"\non tick kit.$grow()"), "lib/kit.wander:4 grow");
    assert_string_equal(definition(e, "use \"lib/kit\" as k\nvar n = k.N$"), "lib/kit.wander:1 N");
    assert_string_equal(definition(e, "use \"lib/kit\"\non tick $kit.grow()"), "lib/kit.wander:1 ");
    assert_string_equal(definition(e, "use \"lib/$kit\" as k"), "lib/kit.wander:1 ");
    assert_string_equal(definition(e, "use \"../kit\"\non tick kit.$grow()"), "");
    assert_string_equal(hover(e, "use \"lib/kit\"\non tick kit.$grow()"), "fn grow()|Grows.");
}

/* "CALLEE PARAMETER", or "". */
static const char *call_at(editor *e, const char *marked)
{
    sky_analysis *analysis = editor_type(e, marked);
    sky_code_call call;
    if (!sky_code_find_call(analysis, e->cursor, &call))
        return "";
    sky_code_span span =
        call.argument < call.parameter_count ? call.parameters[call.argument] : (sky_code_span){0};
    return sky_arena_printf(&e->arena, "%.*s %s", SKY_STR_ARG(call.callee.name),
                            text_of(e, sky_str_of(call.callee.form), span));
}

static void the_call_around_the_cursor_is_found(void **state)
{
    editor *e = *state;
#define FNS "fn f(a, b: vec) end\nfn g() end\non tick log "
    assert_string_equal(call_at(e, FNS "f($"), "f a");
    assert_string_equal(call_at(e, FNS "f([1, 2], $)"), "f b: vec");
    assert_string_equal(call_at(e, FNS "f(g(),\n (1, 2, $"), "f b: vec");
    assert_string_equal(call_at(e, FNS "f(\"a, {g()}, $\""), "f a");
    assert_string_equal(call_at(e, FNS "f({at: 1, to: self}, to$"), "f b: vec");
    assert_string_equal(call_at(e, FNS "f(1, g($))"), "g ");
    assert_string_equal(call_at(e, FNS "f(1, 2, $"), "f ");
    assert_string_equal(call_at(e, FNS "f(1, 2) $"), "");
    assert_string_equal(call_at(e, FNS "f(1,\n log $"), "");
    assert_string_equal(call_at(e, "fn f($"), "");
    assert_contains(call_at(e, FNS "max(1, 2, 3, 4, $"), ": number");
    assert_contains(call_at(e, FNS "\"a\".split($"), ": string");
}

static const char *outline(editor *e, const sky_code_symbol *first)
{
    const char *all = "";
    SKY_EACH(symbol, first) {
        all = sky_arena_printf(&e->arena, "%s(%.*s %zu-%zu%s)", all, SKY_STR_ARG(symbol->description.name),
                               sky_line_at(&e->study.lines, symbol->whole.start) + 1,
                               sky_line_at(&e->study.lines, symbol->whole.end) + 1,
                               outline(e, symbol->members));
    }
    return all;
}

static void symbols_make_a_tree(void **state)
{
    editor *e = *state;
    const char *text =
        "use \"lib/kit\"\nbehavior B\n var v = [\n 1]\n state S\n  on key \"a\"\n   const c = 1\n  end\n"
        " end\n test \"works\" end\nend\nfn f(a) end";
    assert_string_equal(outline(e, sky_code_list_symbols(editor_type(e, text))),
                        "(kit 1-1)(B 2-11(v 3-4)(S 5-9(on key \"a\" 6-8))(works 10-10))(f 12-12)");
    text = "behavior\n state S\n  on tick\n   if\n\n fn f(\n test \" \"";
    assert_string_equal(outline(e, sky_code_list_symbols(editor_type(e, text))),
                        "(behavior 1-7(S 2-4(on tick 3-4))(f 6-6)(test \" \" 7-7))");
}

/* A line "CODE <TEXT>" for each, with the cause after it. */
static const char *problems(editor *e, const char *text)
{
    const char *all = "";
    SKY_EACH(problem, sky_code_check(editor_type(e, text))) {
        all = sky_arena_printf(
            &e->arena, "%s%s <%s>%s\n", all, problem->code, text_of(e, sky_str_of(text), problem->span),
            problem->cause.module ? text_of(e, problem->cause.text, problem->cause.span) : "");
    }
    return all;
}

static void problems_cover_what_is_wrong(void **state)
{
    editor *e = *state;
    assert_string_equal(problems(e, "\xef\xbb\xbfon tick log flor(1) + self.hpp end on tock end"),
                        "unknown_function <flor>\nundeclared_var <.hpp>\nunknown_trigger <on tock>\n");
    assert_string_equal(problems(e, "on tick\r\n log \"open\r\nend"), "unterminated_string <\"open>\n");
    assert_string_equal(problems(e, "on tick\r log abs('it\\'s')\rend"), "type_mismatch <'it\\'s'>\n");
    assert_string_equal(problems(e, "on tick\n"), "expected_keyword <>\n");
}

static void an_error_in_a_module_shows_at_the_use_that_leads_to_it(void **state)
{
    editor *e = *state;
    test_write_file(e->folder, "fine.wander", "fn abs() end"); /* whose warning stays there */
    test_write_file(e->folder, "middle.wander", "use \"fine\"\nuse \"broken\"");
    test_write_file(e->folder, "broken.wander", "const A = nobody\nconst B = nothing_");
    assert_string_equal(problems(e, "use \"fine\"\nuse \"middle\" as m\nuse \"absent\""),
                        "unknown_module <use \"absent\">\nunknown_name <use \"middle\" as m>nobody\n"
                        "unknown_name <use \"middle\" as m>nothing_\n");
}

static void editor_places_count_utf16(void **state)
{
    editor *e = *state;
    sky_lines lines = sky_lines_of(&e->arena, sky_str_of("a\r\né😀b\rc\n"));
    static const size_t places[][3] = {{0, 0, 0}, {0, 1, 1},  {1, 0, 3},  {1, 1, 5},
                                       {1, 3, 9}, {1, 4, 10}, {2, 0, 11}, {3, 0, 13}};
    for (size_t i = 0; i < SKY_COUNT(places); i++) {
        sky_editor_place place = {places[i][0], places[i][1]},
                         back = sky_editor_place_at(&lines, places[i][2]);
        assert_int_equal(sky_offset_of_editor_place(&lines, place), places[i][2]);
        assert_memory_equal(&back, &place, sizeof place);
    }
    assert_int_equal(sky_offset_of_editor_place(&lines, (sky_editor_place){1, 2}), 5); /* half a pair */
    assert_int_equal(sky_offset_of_editor_place(&lines, (sky_editor_place){0, 99}), 1);
    assert_int_equal(sky_offset_of_editor_place(&lines, (sky_editor_place){99, 0}), 13);

    const char *long_line = "\n";
    for (int i = 0; i < 200; i++)
        long_line = sky_arena_printf(&e->arena, "%s😀é", long_line);
    lines = sky_lines_of(&e->arena, sky_str_of(long_line));
    for (size_t i = 0; i <= 200; i++)
        assert_int_equal(sky_editor_place_at(&lines, 1 + 6 * i).character, 3 * i);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        EDITOR_TEST(hover_shows_declarations_with_their_comments),
        EDITOR_TEST(hover_shows_the_language_and_the_engine),
        EDITOR_TEST(hover_is_silent_elsewhere),
        EDITOR_TEST(definitions_follow_the_rules_of_scope),
        EDITOR_TEST(definitions_lead_into_modules),
        EDITOR_TEST(the_call_around_the_cursor_is_found),
        EDITOR_TEST(symbols_make_a_tree),
        EDITOR_TEST(problems_cover_what_is_wrong),
        EDITOR_TEST(an_error_in_a_module_shows_at_the_use_that_leads_to_it),
        EDITOR_TEST(editor_places_count_utf16),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
