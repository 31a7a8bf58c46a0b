/* The language of dialogues, through dialogue_check and dialogue_preview. */

#include "base/random.h"
#include "game.h"

static void write_body(bench *b, const char *body)
{
    sky_buf text = {0};
    sky_buf_printf(&text, "title: Start\n---\n%s\n===\n", body);
    test_write_file(b->folder, "a.dialogue", text.data);
    sky_buf_free(&text);
}

static void preview(bench *b, const char *more)
{
    call_tool(b, "dialogue_preview", "{'path': 'a.dialogue', %s}", more);
}
static void check(bench *b)
{
    call_tool(b, "dialogue_check", "{'path': 'a.dialogue'}");
}

/* The texts of the lines, and the codes of errors, each followed by a bar. */
static void assert_told(bench *b, const char *more, const char *expected)
{
    preview(b, more);
    sky_buf told = {0};
    SKY_JSON_EACH(entry, result_at(b, "transcript")) {
        const sky_json *text = sky_json_get(entry, "text"), *code = sky_json_get(entry, "code");
        if (text || code)
            sky_buf_printf(&told, "%s|", (text ? text : code)->string);
    }
    assert_string_equal(sky_buf_str(&told).data, expected);
    sky_buf_free(&told);
}

#define PLAIN "'seed': 1"

static void expressions_give_what_a_writer_expects(void **state)
{
    static const char *const cases[][2] = {
        {"{1 + 2 * 3} {(1 + 2) * 3} {10 - 2 - 3} {7 % 4} {-$n} {2 - -1} {0 * -1}", "7 9 5 3 -5 3 0|"},
        {"{1 / 3} {22 / 7} {1000 * 1000} {.5}", "0.3333 3.143 1000000 0.5|"},
        {"{\"a\" + 1 + 2} {1 + 2 + $s} {\"}\\\"\"} {'x'}", "a12 3hi }\" x|"},
        {"{not 1 == 2} {true or false and false} {true xor true} {!0 && !\"\" && !null}",
         "true true false true|"},
        {"{1 lt 2} {2 gte 3} {1 is 1} {1 = 1} {1 neq 1} {1 != 2} {\"a\" < \"b\"} {\"5\" == 5}",
         "true false true true false true true true|"},
        {"{$unset == 0} {$unset == none} {0 == null} {$unset + 1} [{$unset}] {null}",
         "true true false 1 [] null|"},
        {"{false and 1 / 0} {true || 1 / 0}", "false true|"},
        {"{round(2.5)} {floor(-1.5)} {ceil(1.2)} {abs(-2)} {min(3, 1, 2)} {max(3, $n)}", "3 -2 2 2 1 5|"},
        {"{string(1) + 1} {number(\" 1.5\") + 1} {number(\"x\")} {number(true)} {$bag}",
         "11 2.5 0 1 [1, 2]|"},
        {"{visited(\"Start\")} {visited_count(\"Start\")} {visited(\"Other\")} {dice(1)} {random() < 1}",
         "true 1 false 1 true|"},
        {"\\{a\\} \\#b C:\\d #1 fan", "{a} #b C:\\d #1 fan|"},
        {"one\n{1 % 0}\ntwo", "one|dialogue_error|"},
        {"<<set $n *= 4>>\n<<set $n /= 2>>\n<<set $n -= 1>>\n<<set $s += $n>>\n<<set $t to $s>> // why\n{$t}",
         "hi9|"},
        {"{$n} {$late}\n<<declare $n = 1>>\n<<declare $late = $n + 1>>", "5 6|"},
    };
    for (size_t i = 0; i < SKY_COUNT(cases); i++) {
        write_body(*state, cases[i][0]);
        assert_told(*state, "'vars': {'n': 5, '$s': 'hi', 'bag': [1, 2]}", cases[i][1]);
    }
}

static void dice_show_every_side_and_no_other(void **state)
{
    write_body(*state,
               "<<set $a = dice(3)>>\n<<set $b = random_range(5, 3)>>\n"
               "<<set $low = min($a, $b - 2, $low + 9 * not $low)>>\n<<set $high = max($a, $b - 2, $high)>>\n"
               "<<if visited_count(\"Start\") < 200>>\n<<jump Start>>\n<<endif>>\n{$low} {$high}");
    assert_told(*state, PLAIN, "1 3|");
}

static void a_line_has_a_speaker_a_condition_and_tags(void **state)
{
    bench *b = *state;
    write_body(b, "Old Åse: At 10: <color=#f00>go</color> <<if 2 > 1>> #sad #line:a:1\nNever <<if false>>\n"
                  "12:30 is late\nHe said \"no: never\"\nNote\\: this\n"
                  "A name of forty-nine characters, which is too big: hi");
    assert_told(b, PLAIN,
                "At 10: <color=#f00>go</color>|12:30 is late|He said \"no: never\"|Note: this|"
                "A name of forty-nine characters, which is too big: hi|");
    assert_result(b, "transcript.1.speaker", "'Old Åse'");
    assert_result(b, "transcript.1.tags", "{'sad':true,'line':'a:1'}");
    assert_result(b, "transcript.2.speaker", "''");

    write_body(b, "Zoé\u00a0:\u00a0Salut");
    assert_told(b, PLAIN, "Salut|");
    assert_result(b, "transcript.1.speaker", "'Zoé'");
}

static const char tavern[] = "// before\ntitle: Start\ntags: a b\n---\n"
                             "-> Hidden <<if false>>\n    no\n"
                             "-> Ale\n\t<<if $rich>>\n\t-> Big\n\t\tbig\n\t-> Small\n\t<<elseif "
                             "$known>>\n\tcredit\n\t<<else>>\n\tnone\n\t<<endif>>\n\tcheers\n"
                             "\n-> Leave #quiet\n    <<jump {\"Out\" + \"side\"}>>\n-> Sleep\n    <<stop>>\n"
                             "after\n-> Skipped <<if false>>\nlast\n===\ntitle: Outside\n---\nrain\n===";

static void choices_and_ifs_nest_and_rejoin(void **state)
{
    bench *b = *state;
    test_write_file(b->folder, "a.dialogue", tavern);
    assert_told(b, "'choices': [0, 'BIG'], 'vars': {'rich': true}", "big|cheers|after|last|");
    assert_told(b, "'choices': ['al', '1'], 'vars': {'rich': true}", "cheers|after|last|");
    assert_told(b, "'choices': [0], 'vars': {'known': 1}", "credit|cheers|after|last|");
    assert_told(b, "'choices': [0]", "none|cheers|after|last|");
    assert_told(b, "'choices': [1]", "rain|");
    assert_told(b, "'choices': [2]", "");
    assert_result(b, "stopped", "'end'");
    assert_told(b, "'choices': [3]", "invalid_arguments|");
    assert_told(b, "'choices': [0], 'max_steps': 2", "none|");
    assert_result(b, "stopped", "'max_steps'");
    assert_told(b, PLAIN, "");
    assert_result(b, "pendingChoices", "['Ale','Leave','Sleep']");
    assert_result(b, "transcript.1.tags", "[{},{'quiet':true},{}]");
    check(b);
    assert_result(b, "diagnostics", "[]");
}

static void a_command_splits_its_arguments(void **state)
{
    bench *b = *state;
    write_body(b, "<<give \"iron >> key\" 2 007 {1 + 1} x{3} \"4\">>\n<<wait>>\n<<wait 0.5 * 3>>");
    preview(b, PLAIN);
    assert_result(b, "vars",
                  "{'dialogue_command':'give','dialogue_args':['iron >> "
                  "key',2,'007',2,'x3','4'],'dialogue_arg':'iron >> key'}");
    assert_result(b, "transcript.2.seconds", "1");
    assert_result(b, "transcript.3.seconds", "1.5");
}

static void each_fault_has_its_line_and_a_hint(void **state)
{
    static const char *const cases[][4] = {
        {"a\n<<jump Strat>>", "4", "'unknown_node'", "did you mean \"Start\""},
        {"<<if 1>>\na", "3", "'unclosed_if'", "<<endif>>"},
        {"-> a\n  <<if 1>>\nb", "4", "'unclosed_if'", "indented"},
        {"<<endif>>", "3", "'syntax'", "no <<if>>"},
        {"<<if 1>>\n<<else>>\n<<else>>\n<<endif>>", "5", "'syntax'", "the last"},
        {"<<set gold = 1>>", "3", "'syntax'", "$gold"},
        {"<<set $a = gold>>", "3", "'syntax'", "write $gold"},
        {"<<set $a = “x”>>", "3", "'syntax'", "curly"},
        {"<<set $a = 1", "3", "'syntax'", "never closed"},
        {"<<wait 2s>>", "3", "'syntax'", "without a unit"},
        {"a {$b", "3", "'syntax'", "\\{"},
        {"{flor(1)}", "3", "'syntax'", "did you mean \"floor\""},
        {"{dice()}", "3", "'syntax'", "dice(6)"},
        {"->", "3", "'syntax'", "no text"},
        {"<<<<<<< HEAD", "3", "'syntax'", "conflict"},
        {"a\ntitle: B\n---\nb", "1", "'unclosed_node'", "==="},
        {"===\ntitle: Start\n---", "4", "'duplicate_node'", "line 1"},
        {"===\n---", "4", "'missing_title'", "title: Name"},
        {"===\ntitle: Lost\n---", "4", "'unreachable_node'", "<<jump Lost>>"},
        {"<<stop>>\na", "4", "'unreachable_line'", "line 3"},
        {"<<set $coins = 1>>\n{$coisn}", "4", "'unknown_var'", "\"coins\""},
        {"<<shop>>\n<<jmup Start>>", "4", "'odd_command'", "\"jump\""},
        {"-> Go <<jump Start>>", "3", "'odd_command'", "its own"},
    };
    bench *b = *state;
    for (size_t i = 0; i < SKY_COUNT(cases); i++) {
        write_body(b, cases[i][0]);
        check(b);
        assert_result(b, "diagnostics.0.line", cases[i][1]);
        assert_result(b, "diagnostics.0.code", cases[i][2]);
        assert_says(b, cases[i][3]);
    }
    write_body(b, "<<if>>\n<<jump X>>\n<<endif>>\n{\n===\ntitle: Lost\n---");
    check(b);
    assert_result(b, "errors", "3");
    assert_result(b, "warnings", "1");
    assert_result(b, "nodes", "['Start','Lost']");
    refuse(b, "dialogue_error", "dialogue_preview", "{'path': 'a.dialogue'}");
    refuse(b, "invalid_arguments", "dialogue_check", "{}");
}

static void a_file_is_an_asset_and_is_checked_before_it_is_written(void **state)
{
    bench *b = *state;
    refuse(b, "compile_error", "file_write",
           "{'path': 'a.dialogue', 'text': 'title: A\\n---\\n<<jump B>>\\n==='}");
    assert_null(project_file(b, "a.dialogue"));
    call_tool(b, "file_write",
              "{'path': 'a.dialogue', 'text': '\\ufefftitle: A\\r\\n---\\r\\n-> a\\r\\u00a0\\u00a0b\\r\\n-> "
              "c\\r\\n==='}");
    assert_told(b, "'start': 'A', 'choices': [0]", "b|");
    call_tool(b, "asset_list", "{'type': 'dialogue'}");
    assert_result(b, "assets.0.path", "'a.dialogue'");
}

static void write_repeated(bench *b, const char *before, const char *part, int times)
{
    sky_buf text = {0};
    sky_buf_puts(&text, before);
    for (int i = 0; i < times; i++)
        sky_buf_puts(&text, part);
    write_body(b, text.data);
    sky_buf_free(&text);
}

static void nothing_grows_or_loops_without_end(void **state)
{
    bench *b = *state;
    static const char *const too_many[][2] = {
        {"{", "("},     {"{", "-"},
        {"{1", "+1"},   {"", "<<if 1>>\n"},
        {"", "-> a\n"}, {"", "a line that goes on and on and on, and never comes to an end, "}};
    for (size_t i = 0; i < SKY_COUNT(too_many); i++) {
        write_repeated(b, too_many[i][0], too_many[i][1], 300);
        check(b);
        assert_says(b, "limit_exceeded");
    }
    write_body(b, "a\n===\ntitle: Loop\n---\n<<jump Loop>>");
    assert_told(b, "'start': 'Loop'", "dialogue_loop|");
    assert_says(b, "100000 steps");
    write_body(b, "<<set $s += $s + \"x\">>\n<<jump Start>>");
    assert_told(b, PLAIN, "dialogue_error|");
    write_body(b, "<<set $n = $n * $n + 2>>\n<<jump Start>>");
    assert_told(b, PLAIN, "dialogue_error|");
}

static void whatever_passes_the_check_runs(void **state)
{
    static const char *const pieces[] = {"\n",
                                         "\n",
                                         "\n  ",
                                         "\n-> a",
                                         "\n<<if $a>>\n",
                                         "\n<<else>>\n",
                                         "\n<<endif>>\n",
                                         "\n<<jump B>>\n",
                                         "\n===\ntitle: B\n---\n",
                                         "\n<<set $a += 1>>\n",
                                         "\n<<wait>>\n",
                                         " <<if ",
                                         "<<",
                                         ">>",
                                         "{",
                                         "}",
                                         "{$a}",
                                         "\"",
                                         "\\",
                                         " #t",
                                         "A: ",
                                         "é",
                                         "(",
                                         "\nb\n",
                                         "\n  c\n"};
    bench *b = *state;
    sky_random random = sky_random_seeded(8);
    int sound = 0;
    for (int round = 0; round < 1000; round++) {
        sky_buf text = {0};
        for (int i = 0; i < 2 + round % 10; i++)
            sky_buf_puts(&text, pieces[sky_random_next(&random) % SKY_COUNT(pieces)]);
        write_body(b, text.data);
        sky_buf_free(&text);
        check(b);
        const bool is_sound = result_at(b, "ok")->boolean;
        assert_int_equal(
            attempt(b, "dialogue_preview", "{'path': 'a.dialogue', 'choices': [0, 0], 'max_steps': 20}"),
            is_sound);
        sound += is_sound;
    }
    assert_in_range(sound, 100, 900);
}

static void a_lack_of_memory_is_an_error(void **state)
{
    bench *b = *state;
    test_write_file(b->folder, "a.dialogue", tavern);
    for (size_t nth = 1;; nth++) {
        test_fail_allocation(nth);
        const bool ok =
            attempt(b, "dialogue_preview", "{'path': 'a.dialogue', 'choices': [1], 'vars': {'a': 'b'}}");
        const bool has_struck = test_allocation_failed();
        if (ok || !has_struck)
            assert_result(b, "stopped", "'end'");
        if (!has_struck)
            break;
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GAME_TEST(expressions_give_what_a_writer_expects),
        GAME_TEST(dice_show_every_side_and_no_other),
        GAME_TEST(a_line_has_a_speaker_a_condition_and_tags),
        GAME_TEST(choices_and_ifs_nest_and_rejoin),
        GAME_TEST(a_command_splits_its_arguments),
        GAME_TEST(each_fault_has_its_line_and_a_hint),
        GAME_TEST(a_file_is_an_asset_and_is_checked_before_it_is_written),
        GAME_TEST(nothing_grows_or_loops_without_end),
        GAME_TEST(whatever_passes_the_check_runs),
        GAME_TEST(a_lack_of_memory_is_an_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
