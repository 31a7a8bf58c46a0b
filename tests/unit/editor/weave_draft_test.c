/* Finding the spec and the code in what models write. */
#include "editor/weave/draft.h"
#include "model_rig.h"

#define CODE "test \"a\"\n  expect true\nend\n"
#define SPEC "{\"summary\":\"\",\"rules\":[{\"text\":\"A.\",\"tests\":[\"a\"]}]}"
#define SPEC_BLOCK "```json\n" SPEC "\n```\n"
#define CODE_BLOCK "```wander\n" CODE "```\n"

static const char *const replies[] = {
    SPEC_BLOCK CODE_BLOCK,
    "\xef\xbb\xbf" CODE_BLOCK "and\n" SPEC_BLOCK "Good luck!",
    "```\n" SPEC "\n```\n```\n" CODE "```",
    "```JSON\r\n" SPEC "\r\n```\r\n```Wander title=a\r\ntest \"a\"\r\n  expect true\r\nend\r\n```\r\n",
    "~~~json\n" SPEC "\n~~~\n````lua\n" CODE "\n\n````\n",
    "The spec: ```json\n" SPEC "```\nThe code: ```wander\n" CODE "```",
    "1. Spec\n" SPEC_BLOCK "2. Code\n   ```wander\n   test \"a\"\n     expect true\n   end\n   ```\n",
    "Blocks go in ``` marks, as ```json``` does, and end in ```.\n" SPEC_BLOCK CODE_BLOCK,
    SPEC_BLOCK "```wander\ntest \"first try\" end\n```\nOr better:\n" CODE_BLOCK,
    SPEC_BLOCK CODE_BLOCK "Tune it with\n```wander\nspeed = 3\n```\nor\n```json\n{\"speed\": 3}\n```\n",
    SPEC_BLOCK "```wander\n" CODE,
    "```json\n// rules\n{\"rules\": [{\"text\": \"A.\", \"test\": \"a\"},],}\n```\n" CODE_BLOCK,
    "```json\n{\"spec\": " SPEC "}\n```\n" CODE_BLOCK,
    "```json\n[{\"rule\": \" A. \", \"tests\": [\"a\", 3], \"id\": 1}]\n```\n" CODE_BLOCK,
};

static void many_forms_give_one_draft(void **state)
{
    (void)state;
    for (size_t i = 0; i < SKY_COUNT(replies); i++) {
        sky_arena arena = {0};
        sky_buf spec = {0};
        sky_proposal draft = sky_proposal_read(&arena, sky_str_of(replies[i]), false);
        sky_json_write(&spec, draft.spec);
        if (!sky_str_is(draft.source, CODE) || strcmp(spec.data, SPEC) != 0 || draft.spec_problem)
            fail_msg("%s\ngave %s and\n%s", replies[i], spec.data, draft.source.data);
        sky_buf_free(&spec);
        sky_arena_free(&arena);
    }
}

static void a_cut_reply_never_gives_half_of_the_code(void **state)
{
    (void)state;
    sky_arena arena = {0};
    for (sky_str reply = sky_str_of(replies[0]); reply.size > 0; reply.size--) {
        sky_str source = sky_proposal_read(&arena, reply, true).source;
        assert_string_equal(source.data, reply.size >= strlen(replies[0]) - 1 ? CODE : "");
    }
    sky_arena_free(&arena);
}

static void a_bad_spec_says_why(void **state)
{
    (void)state;
    const char *cases[][2] = {{"{\n\"rules\": nope}", "line 2"},
                              {"{\"rules\": []}", "list of"},
                              {"{\"rules\": [{\"tests\": [\"a\"]}]}", "text"},
                              {"3", "list of"}};
    sky_arena arena = {0};
    for (size_t i = 0; i < SKY_COUNT(cases); i++) {
        const char *reply = sky_arena_printf(&arena, "```json\n%s\n```", cases[i][0]);
        sky_proposal draft = sky_proposal_read(&arena, sky_str_of(reply), false);
        assert_null(draft.spec);
        assert_contains(draft.spec_problem, cases[i][1]);
    }
    sky_arena_free(&arena);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(many_forms_give_one_draft),
        cmocka_unit_test(a_cut_reply_never_gives_half_of_the_code),
        cmocka_unit_test(a_bad_spec_says_why),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
