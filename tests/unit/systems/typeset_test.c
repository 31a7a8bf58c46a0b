/* Setting text, which needs no picture. */
#include "systems/text/typeset.h"

#include <stdio.h>

#include "base/file.h"
#include "base/random.h"
#include "game.h"
#include "systems/text/block.h"

#define MONO_FILE "/usr/share/fonts/truetype/jetbrains-mono/JetBrainsMono-Regular.ttf"

/* Each letter of mono is 0.6 em wide, so here it is 6. */
#define MONO(...) ((sky_text_style){.font = S("mono"), .size = 10, .rich = true, __VA_ARGS__})
#define SANS(...) ((sky_text_style){.size = 100, .rich = true, __VA_ARGS__})
#define PLAIN .bold = false

static const sky_text_block *set(void **state, const char *text, sky_text_style style)
{
    return sky_typeset(&((bench *)*state)->workspace->project, S(text), &style);
}

/* The lines, joined by bars. */
static void assert_lines(void **state, const char *text, sky_text_style style, const char *expected)
{
    const sky_text_block *block = set(state, text, style);
    sky_buf joined = {0};
    for (size_t i = 0; i < block->line_count; i++) {
        sky_buf_puts(&joined, i ? "|" : "");
        sky_buf_append(&joined, sky_str_slice(S(text), block->lines[i].start, block->lines[i].end));
    }
    assert_string_equal(sky_buf_str(&joined).data, expected);
    sky_buf_free(&joined);
}

static void assert_shows_letters(void **state, const char *text, int count)
{
    assert_near(set(state, text, MONO(PLAIN))->width, 6 * count, 1e-3);
}

static float caret_x(const sky_text_block *block, size_t offset)
{
    return sky_text_caret_at(block, offset).x;
}

/* Shaping */

static void a_block_has_the_size_that_its_font_gives(void **state)
{
    const sky_text_block *block = set(state, "abcd\r\nef", MONO(PLAIN));
    assert_null(block->fault);
    assert_near(block->width, 24, 0);
    assert_near(block->height, 2 * 13.2, 1e-4);
    assert_near(block->lines[1].baseline, 13.2 + 10.2, 1e-4);
    assert_near(set(state, "a\nb", MONO(.line_spacing = 2))->height, 4 * 13.2, 1e-4);
    assert_near(set(state, "abc", MONO(.letter_spacing = 0.5f))->width, 18 + 2 * 5, 1e-4);
    assert_shows_letters(state, "a\tb ", 7);

    block = set(state, "", MONO(PLAIN));
    assert_int_equal(block->line_count, 1);
    assert_near(block->width, 0, 0);
    assert_near(block->height, 13.2, 1e-4);
}

static void pairs_are_kerned_and_joined_and_marks_take_no_room(void **state)
{
    const float apart = set(state, "A", SANS(PLAIN))->width + set(state, "V", SANS(PLAIN))->width;
    const float kerned = set(state, "AV", SANS(PLAIN))->width;
    assert_true(kerned < apart - 3);
    assert_near(set(state, "A<color=red>V", SANS(PLAIN))->width, kerned, 0);

    const sky_text_block *lam_alef = set(state, "لا", SANS(PLAIN));
    assert_int_equal(lam_alef->glyph_count, 1);
    assert_near(caret_x(lam_alef, 2), lam_alef->width / 2, 1e-3);

    const float bare = set(state, "q", SANS(PLAIN))->width;
    const sky_text_block *marked = set(state, "q\u0301", SANS(PLAIN));
    assert_int_equal(marked->glyph_count, 2);
    assert_near(marked->width, bare, 0);
}

static void right_to_left_runs_are_turned_and_their_numbers_are_not(void **state)
{
    const sky_text_block *block = set(state, "a אב 12 ג z", SANS(PLAIN));
    const size_t left_to_right[] = {0, 10, 7, 8, 4, 2, 13};
    for (size_t i = 1; i < SKY_COUNT(left_to_right); i++)
        assert_true(caret_x(block, left_to_right[i - 1]) < caret_x(block, left_to_right[i]));

    /* The paragraph's first word is on its first line, and the space after it takes no room. */
    block = set(state, "אבג דה", SANS(.wrap_width = 200));
    assert_int_equal(block->lines[0].end, 7);
    assert_near(caret_x(block, 0), block->lines[0].width, 1e-3);
}

static void case_changes_beyond_ascii(void **state)
{
    const float upper = set(state, "ÉЖSS", SANS(PLAIN))->width, lower = set(state, "éжa", SANS(PLAIN))->width;
    assert_near(set(state, "éжß", SANS(.letter_case = SKY_TEXT_UPPERCASE))->width, upper, 0);
    assert_near(set(state, "ÉЖA", SANS(.letter_case = SKY_TEXT_LOWERCASE))->width, lower, 0);
}

/* Lines */

static void lines_break_where_a_reader_expects(void **state)
{
    assert_lines(state, "one two three", MONO(.wrap_width = 42), "one two |three");
    assert_lines(state, "one   \n\ntwo\n", MONO(.wrap_width = 20), "one   ||two|");
    assert_lines(state, "well-known", MONO(.wrap_width = 42), "well-|known");
    assert_lines(state, "go to -12", MONO(.wrap_width = 42), "go to |-12");
    assert_lines(state, "at 10\u00a0km", MONO(.wrap_width = 42), "at |10\u00a0km");
    assert_lines(state, "a overlong", MONO(.wrap_width = 20), "a |ove|rlo|ng");
    assert_lines(state, "q\u0301b", MONO(.wrap_width = 1), "q\u0301|b");

    const float three = set(state, "日本語", SANS(PLAIN))->width;
    assert_lines(state, "日本語。です「あ」", SANS(.wrap_width = three + 1), "日本|語。で|す|「あ」");
}

static void lines_are_aligned_within_the_block(void **state)
{
    assert_near(set(state, "abcd\nef", MONO(.align = SKY_TEXT_CENTER))->lines[1].left, 6, 1e-4);
    assert_near(set(state, "abcd ef", MONO(.align = SKY_TEXT_RIGHT, .wrap_width = 30))->lines[1].left, 12,
                1e-4);

    const sky_text_block *block = set(state, "a b c de f", MONO(.align = SKY_TEXT_JUSTIFY, .wrap_width = 40));
    assert_near(block->width, 40, 1e-4);
    assert_near(caret_x(block, 2), 17, 1e-4);
    assert_near(caret_x(block, 4), 34, 1e-4);
    assert_near(block->lines[1].width, 24, 1e-4);
}

static void carets_step_over_whole_characters(void **state)
{
    const sky_text_block *block = set(state, "aq\u0301 <b>c", MONO(.wrap_width = 14));
    assert_int_equal(sky_text_offset_after(block, 1), 4);
    assert_int_equal(sky_text_offset_before(block, 4), 1);
    assert_int_equal(sky_text_offset_before(block, 0), 0);
    assert_int_equal(sky_text_offset_after(block, SIZE_MAX), 9);
    assert_int_equal(sky_text_caret_at(block, 5).line, 1);
    assert_near(caret_x(block, 99), 6, 1e-4);
    assert_int_equal(sky_text_offset_at(block, 8, 5), 1);
    assert_int_equal(sky_text_offset_at(block, 1e30f, -5), 4);
    assert_int_equal(sky_text_offset_at(block, 5, 500), 9);
}

/* Tags */

static void what_is_no_tag_stays_text(void **state)
{
    assert_shows_letters(state, "<B>a</b><i><u><s>b</i></u></s></color>", 2);
    assert_shows_letters(state, "a<b", 3);
    assert_shows_letters(state, "<<b>>", 2);
    assert_shows_letters(state, "<></><x>", 8);
    assert_shows_letters(state, "<color=#12>", 11);
    assert_shows_letters(state, "<size=nan><font>", 16);
    assert_shows_letters(state, "<noparse><b></noparse><b>", 3);
    assert_shows_letters(state, "a<br>bc<br/>", 2);
    assert_shows_letters(state, "@key", 3);
    assert_shows_letters(state, "@@me", 3);
    assert_shows_letters(state, "a@b", 3);
    assert_near(set(state, "@<b>", (sky_text_style){S("mono"), 10})->width, 24, 0);
}

static void each_kind_of_tag_nests_by_itself(void **state)
{
    const sky_text_block *block =
        set(state, "<size=20>a<color=#f00><size=150%>b<size=-5>c</size></size><alpha=0.5>d</size></color>e",
            MONO(PLAIN));
    const float sizes[] = {20, 30, 25, 20, 10}, alphas[] = {1, 1, 1, 0.5f, 0.5f};
    for (size_t i = 0; i < SKY_COUNT(sizes); i++) {
        assert_near(block->glyphs[i].size, sizes[i], 0);
        assert_near(block->glyphs[i].tint.color.a, alphas[i], 0);
        assert_int_equal(block->glyphs[i].tint.recolors, i >= 1 && i <= 3);
    }
    assert_near(block->height, 3 * 13.2, 1e-4);
    assert_near(set(state, "<font=\"JetBrains Mono\">ii", SANS(PLAIN))->width, 120, 0);

    block = set(state, "a<u>b c</u>d", MONO(PLAIN));
    const sky_set_glyph *bar = &block->glyphs[block->glyph_count - 1];
    assert_null(bar->font);
    assert_near(bar->x, 6, 0);
    assert_near(bar->width, 18, 0);
}

/* Fonts */

static void write_font(void **state, size_t size)
{
    bench *b = *state;
    char path[512];
    snprintf(path, sizeof path, "%s/my.ttf", b->folder);
    sky_buf bytes = {0};
    sky_error err;
    assert_ok(sky_file_read(MONO_FILE, SIZE_MAX, &bytes, &err), &err);
    assert_ok(sky_file_write(path, (sky_str){bytes.data, SKY_MIN(size, bytes.size)}, &err), &err);
    sky_buf_free(&bytes);
    sky_shelf_doubt(&b->workspace->project);
}

static void assert_sans_stands_in(void **state, const char *font, const char *message, const char *hint)
{
    const float in_sans = set(state, "ii", SANS(PLAIN))->width;
    const sky_text_block *block = set(state, "ii", SANS(.font = S(font)));
    assert_near(block->width, in_sans, 0);
    assert_contains(block->fault->message, message);
    assert_contains(block->fault->hint, hint);
}

static void a_font_of_the_project_follows_its_file(void **state)
{
    assert_sans_stands_in(state, "Serf", "Serf", "did you mean \"serif\"");
    assert_sans_stands_in(state, "../my.ttf", "my.ttf", "");
    assert_sans_stands_in(state, "Helvetica", "Helvetica", "sans, serif, mono");
    assert_sans_stands_in(state, "my.ttf", "my.ttf", "asset_list");
    write_font(state, 0);
    assert_sans_stands_in(state, "my.ttf", "my.ttf is not a font", "TrueType");
    write_font(state, 5000);
    assert_sans_stands_in(state, "my.ttf", "my.ttf is cut short", "TrueType");

    write_font(state, SIZE_MAX);
    const sky_text_block *block = set(state, "ii", SANS(.font = S("my.ttf")));
    assert_null(block->fault);
    assert_near(block->width, 120, 0);
    block = set(state, "<b><i>i", SANS(.font = S("my.ttf")));
    assert_true(block->glyphs[0].thickened && block->glyphs[0].slanted && block->width > 60);
    block = set(state, "<b><i>i", MONO(PLAIN));
    assert_false(block->glyphs[0].thickened || block->glyphs[0].slanted);
}

static void other_fonts_fill_the_gaps(void **state)
{
    const sky_text_block *block = set(state, "aא", MONO(PLAIN));
    assert_null(block->fault);
    assert_ptr_not_equal(block->glyphs[0].font, block->glyphs[1].font);
    assert_near(block->height, 13.2, 1e-4);
    assert_contains(set(state, "a\U000e0fff", MONO(PLAIN))->fault->message, "U+E0FFF");
}

static void a_machine_without_fonts_is_told_what_to_install(void **state)
{
    assert_int_equal(setenv("SKYWALKER_FONTS", ((bench *)*state)->folder, 1), 0);
    const sky_text_block *block = set(state, "<u>one\ntwo", SANS(PLAIN));
    assert_int_equal(unsetenv("SKYWALKER_FONTS"), 0);
    assert_int_equal(block->line_count, 2);
    assert_contains(block->fault->hint, "apt install fonts-inter");
}

/* Costs and limits */

static void the_same_text_is_not_set_again_however_many_come_between(void **state)
{
    const sky_text_block *first = set(state, "Score", SANS(PLAIN));
    const size_t allocations = test_allocation_count();
    assert_ptr_equal(set(state, "Score", SANS(PLAIN)), first);
    assert_int_equal(test_allocation_count(), allocations);

    char long_text[20000] = {0};
    memset(long_text, '.', sizeof long_text - 1);
    for (int i = 0; i < 10; i++) {
        (void)set(state, long_text, SANS(.line_spacing = (float)i + 1));
        assert_ptr_equal(set(state, "Score", SANS(PLAIN)), first);
    }
    const size_t before = test_allocation_count();
    (void)set(state, long_text, SANS(.line_spacing = 1));
    assert_true(test_allocation_count() > before); /* it had been dropped */
}

static void a_huge_text_is_cut(void **state)
{
    sky_buf text = {0};
    while (text.size <= SKY_TYPESET_MAX_BYTES)
        sky_buf_puts(&text, "<b><i><u>é");
    const sky_text_block *block = set(state, text.data, SANS(PLAIN));
    assert_int_equal(block->fault->code, SKY_ERR_LIMIT_EXCEEDED);
    assert_in_range(block->lines[0].end, SKY_TYPESET_MAX_BYTES - 1, SKY_TYPESET_MAX_BYTES);
    sky_buf_free(&text);
}

static void any_text_and_style_give_a_block_that_fits_its_own_width(void **state)
{
    static const char *const parts[] = {
        "a",         "fi",      " ",      "\n",     "\t",  "-",    "אב",   "لا",
        "日",        "\u0301",  "\u200d", "\u200f", "🇫",   "1",    "(",    "\r",
        "<",         "\xff",    "\xe2",   "@",      "<u>", "<br>", "</u>", "<size=1e300>",
        "<size=-9>", "</size>",
    };
    static const float numbers[] = {0, 0.3f, 1, 17, 40, -1, 1e-30f, 1e30f, INFINITY, NAN};
    sky_random random = sky_random_seeded(1);
#define ANY(list) (list)[sky_random_next(&random) % SKY_COUNT(list)]
    for (int round = 0; round < 2000; round++) {
        sky_buf text = {0};
        for (int i = 0; i <= round % 14; i++)
            sky_buf_puts(&text, ANY(parts));
        sky_text_style style = {.rich = true, .align = round % 4};
        style.size = ANY(numbers);
        style.letter_spacing = ANY(numbers);
        style.line_spacing = ANY(numbers);
        style.wrap_width = ANY(numbers);
        const sky_text_block *block = set(state, text.data, style);
        assert_true(isfinite(block->width) && block->width >= 0 && isfinite(block->height));
        assert_int_equal(sky_text_offset_after(block, text.size), text.size);
        for (size_t i = 0; i < block->line_count; i++)
            assert_int_equal(sky_text_caret_at(block, block->lines[i].start).line, i);
        const size_t lines = block->line_count;
        style.wrap_width = block->width;
        assert_true(set(state, text.data, style)->line_count <= lines);
        sky_buf_free(&text);
    }
}

static void a_lack_of_memory_is_a_fault_that_passes(void **state)
{
    write_font(state, SIZE_MAX);
    for (size_t nth = 1;; nth++) {
        test_fail_allocation(nth);
        const sky_text_block *block = set(state, "<u>a</u> <font=my.ttf>b א", SANS(.wrap_width = 70));
        const bool failed = test_allocation_failed();
        assert_true(block->fault ? block->fault->code == SKY_ERR_OUT_OF_MEMORY : block->line_count == 3);
        if (!failed) {
            assert_null(block->fault);
            break;
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        BENCH_TEST(a_block_has_the_size_that_its_font_gives),
        BENCH_TEST(pairs_are_kerned_and_joined_and_marks_take_no_room),
        BENCH_TEST(right_to_left_runs_are_turned_and_their_numbers_are_not),
        BENCH_TEST(case_changes_beyond_ascii),
        BENCH_TEST(lines_break_where_a_reader_expects),
        BENCH_TEST(lines_are_aligned_within_the_block),
        BENCH_TEST(carets_step_over_whole_characters),
        BENCH_TEST(what_is_no_tag_stays_text),
        BENCH_TEST(each_kind_of_tag_nests_by_itself),
        BENCH_TEST(a_font_of_the_project_follows_its_file),
        BENCH_TEST(other_fonts_fill_the_gaps),
        BENCH_TEST(a_machine_without_fonts_is_told_what_to_install),
        BENCH_TEST(the_same_text_is_not_set_again_however_many_come_between),
        BENCH_TEST(a_huge_text_is_cut),
        BENCH_TEST(any_text_and_style_give_a_block_that_fits_its_own_width),
        BENCH_TEST(a_lack_of_memory_is_a_fault_that_passes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
