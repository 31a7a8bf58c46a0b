/* Every question about the scripts of tests/wander, as they are typed and after random damage. Each answer
 * has to point into the text. */
#include "editor.h"

#include <glob.h>

#include "base/file.h"
#include "base/random.h"
#include "lsp/analysis/names.h"
#include "support/random_program.h"

#define SCRIPTS SKY_SOURCE_DIR "/tests/wander"

enum { RANDOM_PROGRAMS = 10, MUTILATIONS = 40, LONGEST_PIECE = 16, LONGEST_TYPED = 600 };

static void assert_within(sky_code_span inner, sky_code_span outer)
{
    assert_true(outer.start <= inner.start && inner.start <= inner.end && inner.end <= outer.end);
}

static void check_symbols(const sky_code_symbol *first, sky_code_span text)
{
    SKY_EACH(symbol, first) {
        assert_true(sky_str_trim(symbol->description.name).size > 0);
        assert_within(symbol->whole, text);
        assert_within(symbol->name, symbol->whole);
        check_symbols(symbol->members, text);
    }
}

static void ask_at(sky_analysis *analysis, sky_str text, size_t offset)
{
    SKY_EACH(item, sky_code_complete(analysis, offset))
        assert_true(item->description.name.size > 0 && item->description.form[0]);
    sky_code_description description;
    sky_code_span word;
    if (sky_code_hover(analysis, offset, &description, &word)) {
        assert_within(word, (sky_code_span){0, text.size});
        assert_within((sky_code_span){offset, offset}, word);
    }
    sky_code_location definition;
    if (sky_code_find_definition(analysis, offset, &definition))
        assert_within(definition.span, (sky_code_span){0, definition.text.size});
    sky_code_call call = {0};
    sky_code_find_call(analysis, offset, &call);
    for (size_t i = 0; i < call.parameter_count; i++)
        assert_within(call.parameters[i], (sky_code_span){0, strlen(call.callee.form)});
}

static void ask(editor *e, sky_str text, size_t offset)
{
    sky_analysis *analysis = editor_analyze(e, text);
    ask_at(analysis, text, offset);
    check_symbols(sky_code_list_symbols(analysis), (sky_code_span){0, text.size});
    SKY_EACH(problem, sky_code_check(analysis))
        assert_within(problem->span, (sky_code_span){0, text.size});
    assert_false(e->arena.failed);
}

static void each_script(editor *e, void (*visit)(editor *e, sky_str source))
{
    glob_t found;
    assert_int_equal(glob(SCRIPTS "/*/*.wander", 0, NULL, &found), 0);
    assert_true(sky_lsp_add_folder(&e->server.desk, SCRIPTS));
    sky_buf source = {0};
    for (size_t i = 0; i < found.gl_pathc; i++) {
        sky_error err;
        assert_ok(sky_file_read(found.gl_pathv[i], SKY_MAX_SOURCE_SIZE, &source, &err), &err);
        visit(e, sky_buf_str(&source));
    }
    sky_buf_free(&source);
    globfree(&found);
}

static void type_out(editor *e, sky_str source)
{
    for (size_t size = 0; size <= SKY_MIN(source.size, LONGEST_TYPED); size++)
        ask(e, sky_str_slice(source, 0, size), size);
}

static void every_prefix_gets_answers(void **state)
{
    each_script(*state, type_out);
}

static bool is_offered(sky_analysis *analysis, size_t offset, sky_str word)
{
    SKY_EACH(item, sky_code_complete(analysis, offset)) {
        if (sky_str_equal(item->description.name, word))
            return true;
    }
    return false;
}

/* The compiler is the judge here: what it accepts, completion has to offer. */
static void retype_words(editor *e, sky_str source)
{
    static const char *const short_units[] = {"s", "second", NULL};
    sky_analysis *analysis = editor_analyze(e, source);
    const sky_code_file *file = analysis->file;
    if (sky_code_check(analysis))
        return;
    for (size_t i = 0; i < file->end; i++) {
        const sky_token *token = &file->tokens[i];
        sky_code_name name = {0};
        bool is_known = sky_code_resolve(analysis, i, &name);
        if (!sky_token_is_word(token) || file->marks[i].declares || name.is_synonym ||
            name.kind == SKY_CODE_TRIGGER || sky_token_among(token, short_units) ||
            (!is_known && sky_code_is_label(file, i)))
            continue;
        if (!is_offered(analysis, file->marks[i].span.end, token->text))
            fail_msg("'%.*s' is not offered in: %.*s", SKY_STR_ARG(token->text),
                     SKY_STR_ARG(sky_line_text(&file->lines, token->place.line - 1)));
    }
}

static void every_word_of_a_sound_script_is_offered_in_its_place(void **state)
{
    each_script(*state, retype_words);
    sky_buf source = {0};
    for (uint64_t seed = 1; seed <= RANDOM_PROGRAMS; seed++) {
        sky_buf_clear(&source);
        random_program(&source, seed, 0);
        retype_words(*state, sky_buf_str(&source));
    }
    sky_buf_free(&source);
}

static sky_str random_piece(sky_random *random, sky_str text)
{
    size_t from = sky_random_next(random) % text.size, size = sky_random_next(random) % LONGEST_PIECE;
    return sky_str_slice(text, from, SKY_MIN(from + size, text.size));
}

/* The damage adds up, so the last texts have little left of a program. */
static void mutilate(editor *e, sky_str source)
{
    sky_str debris =
        sky_str_of("\"{'}\\\r.([,: end fn on state else for use param\n#--é\xff\xef\xbb\xbf self.");
    sky_random random = sky_random_seeded(source.size);
    sky_buf text = {0};
    sky_buf_append(&text, source);
    for (int i = 0; i < MUTILATIONS && text.size > 0; i++) {
        sky_str old = sky_buf_str(&text), hole = random_piece(&random, old);
        sky_buf damaged = {0};
        sky_buf_append(&damaged, sky_str_slice(old, 0, (size_t)(hole.data - old.data)));
        sky_buf_append(&damaged, random_piece(&random, i % 2 ? source : debris));
        size_t cursor = damaged.size;
        sky_buf_append(&damaged, sky_str_slice(old, (size_t)(hole.data - old.data) + hole.size, old.size));
        sky_buf_free(&text);
        text = damaged;
        ask(e, sky_buf_str(&text), cursor);
        ask_at(e->study.analysis, sky_buf_str(&text), sky_random_next(&random) % (text.size + 1));
    }
    sky_buf_free(&text);
}

static void damaged_scripts_get_answers(void **state)
{
    each_script(*state, mutilate);
}

static void endless_repetition_exhausts_no_stack(void **state)
{
    static const char *const pieces[] = {"(",    "f(",   "a.",   "a[0]",       "\"{", "if a ",     "-",
                                         "a + ", "end ", "[a].", "let a = a ", "fn ", "state S\n", "x 1e "};
    sky_buf text = {0};
    for (size_t i = 0; i < SKY_COUNT(pieces); i++) {
        sky_buf_clear(&text);
        sky_buf_puts(&text, "on tick let a = ");
        for (int count = 0; count < 3000; count++)
            sky_buf_puts(&text, pieces[i]);
        sky_buf_puts(&text, "a.");
        ask(*state, sky_buf_str(&text), text.size);
    }
    while (text.size <= SKY_MAX_SOURCE_SIZE)
        sky_buf_puts(&text, "var too_much = 1\n");
    ask(*state, sky_buf_str(&text), text.size);
    assert_string_equal(sky_code_check(editor_analyze(*state, sky_buf_str(&text)))->code, "too_large");
    sky_buf_free(&text);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        EDITOR_TEST(every_prefix_gets_answers),
        EDITOR_TEST(every_word_of_a_sound_script_is_offered_in_its_place),
        EDITOR_TEST(damaged_scripts_get_answers),
        EDITOR_TEST(endless_repetition_exhausts_no_stack),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
