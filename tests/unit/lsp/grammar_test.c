/* The TextMate grammar lists the words of the vocabulary, and no others. */
#include "support/test.h"

#include "base/file.h"
#include "base/json.h"
#include "wander/vocabulary.h"

/* Appends "|a|b" for each \b(a|b)\b in the rules whose names start with `family`. */
static void read_words(sky_buf *words, const char *family)
{
    sky_buf text = {0};
    sky_arena arena = {0};
    sky_error err;
    assert_ok(
        sky_file_read(SKY_SOURCE_DIR "/editors/vscode/wander.tmLanguage.json", SIZE_MAX / 2, &text, &err),
        &err);
    const sky_json *grammar = sky_json_parse(&arena, sky_buf_str(&text), &err);
    assert_ok(grammar, &err);
    SKY_JSON_EACH(rule, sky_json_get(grammar, "repository")) {
        const char *list = strstr(sky_json_str(sky_json_get(rule, "match")).data, "\\b(");
        if (list && sky_str_starts_with(sky_json_key(rule), sky_str_of(family)))
            sky_buf_printf(words, "|%.*s", (int)strcspn(list + 3, ")"), list + 3);
    }
    sky_arena_free(&arena);
    sky_buf_free(&text);
}

/* `table` is one of the vocabulary's, whose rows start with their name. */
static void assert_lists(const char *family, const void *table, size_t row_size)
{
    sky_buf words = {0}, wanted = {0};
    read_words(&words, family);
    sky_buf_put(&words, '|');
    size_t expected_size = 1;
    for (const char *row = table; *(const char *const *)row; row += row_size) {
        sky_buf_clear(&wanted);
        sky_buf_printf(&wanted, "|%s|", *(const char *const *)row);
        assert_contains(words.data, wanted.data);
        expected_size += wanted.size - 1;
    }
    if (words.size != expected_size)
        fail_msg("a word is repeated, or is not in the vocabulary: %s", words.data);
    sky_buf_free(&wanted);
    sky_buf_free(&words);
}

static void the_grammar_is_in_step_with_the_vocabulary(void **state)
{
    (void)state;
    assert_lists("keywords", sky_keywords, sizeof *sky_keywords);
    assert_lists("triggers", sky_trigger_words, sizeof *sky_trigger_words);
    assert_lists("values", sky_named_values, sizeof *sky_named_values);
    assert_lists("types", sky_type_names, sizeof *sky_type_names);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_grammar_is_in_step_with_the_vocabulary)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
