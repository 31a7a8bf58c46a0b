/* Links between entities, through the joint's target. */
#include "bench.h"

#define JOINT_TO(target) "'joint': {'target': " target "}"

static void assert_target(bench *b, int holder, const char *expected)
{
    call_tool(b, "entity_get", "{'entity': %d}", holder);
    assert_result(b, "components.joint.target", expected);
}

static void aim(bench *b, int holder, const char *target)
{
    attempt(b, "entity_update", "{'entity': %d, 'components': {" JOINT_TO("%s") "}}", holder, target);
}

static void every_form_is_read(void **state)
{
    bench *b = *state;
    static const char *const forms[] = {"'Gate'",
                                        "'gate'",
                                        "'#7'",
                                        "7",
                                        "{'id': 7, 'name': 'Old'}",
                                        "{'name': 'Gate'}",
                                        "{'$entity': 7}",
                                        "{'id': 99, 'name': 'Gate'}"};
    load_scene(b, "{'id': 1}, {'id': 7, 'name': 'Gate'}");
    for (size_t i = 0; i < SKY_COUNT(forms); i++) {
        aim(b, 1, forms[i]);
        assert_target(b, 1, "{'id':7,'name':'Gate'}");
        aim(b, 1, i % 2 ? "null" : "''");
        assert_target(b, 1, "null");
    }
}

static void mistakes_are_refused_and_a_name_may_wait(void **state)
{
    bench *b = *state;
    static const char *const forms[] = {"true",         "1.5",         "-1",        "[1]",
                                        "{'nam': 'A'}", "{'id': 'x'}", "{'pid': 2}"};
    load_scene(b, "{'id': 1}");
    for (size_t i = 0; i < SKY_COUNT(forms); i++) {
        aim(b, 1, forms[i]);
        assert_failed(b, "invalid_value");
        assert_says(b, "joint.target must be");
    }
    aim(b, 1, "9");
    assert_failed(b, "not_found");
    aim(b, 1, "'Gate'");
    assert_says(b, "leads nowhere");
    assert_target(b, 1, "{'name':'Gate'}");
    call_tool(b, "entity_create", "{'name': 'Gate'}");
    assert_target(b, 1, "{'id':2,'name':'Gate'}");
}

static void a_near_namesake_wins_and_far_ones_stay_unbound(void **state)
{
    bench *b = *state;
    load_scene(b, "{'name': 'Pin'}, {'name': 'Rig'}, {'name': 'Pin', 'parent': 2},"
                  "{'parent': 2, " JOINT_TO("'Pin'") "}, {'parent': 2, " JOINT_TO(
                      "'Pin'") "},"
                               "{'name': 'Pin', 'parent': 5}, {" JOINT_TO("'Pin'") "}");
    assert_target(b, 4, "{'id':3,'name':'Pin'}");
    assert_target(b, 5, "{'id':6,'name':'Pin'}");
    assert_target(b, 7, "{'name':'Pin'}");

    call_tool(b, "entity_update", "{'entity': 3, 'name': 'Peg'}");
    assert_result(b, "renamed", "{'from':'Pin','links_following':1,'links_broken':1}");
}

static void a_dead_id_falls_back_on_the_latest_name(void **state)
{
    bench *b = *state;
    load_scene(b, "{" JOINT_TO("2") "}, {'name': 'Frame'}");
    call_tool(b, "entity_update", "{'entity': 2, 'name': 'Arch'}");
    call_tool(b, "entity_delete", "{'entity': 2}");
    assert_target(b, 1, "{'name':'Arch'}");
    call_tool(b, "entity_create", "{'name': 'Arch'}");
    assert_target(b, 1, "{'id':3,'name':'Arch'}");
    for (int i = 0; i < 3; i++)
        call_tool(b, "history", "{'action': 'undo'}");
    assert_target(b, 1, "{'id':2,'name':'Frame'}");
}

static void each_round_of_copies_links_to_itself(void **state)
{
    bench *b = *state;
    load_scene(b, "{'name': 'A', " JOINT_TO("2") "}, {'name': 'B', " JOINT_TO("3") "}, {'name': 'Wall'}");
    call_tool(b, "entity_duplicate", "{'entities': [1, 2], 'count': 2}");
    assert_target(b, 4, "{'id':5,'name':'B copy 1'}");
    assert_target(b, 6, "{'id':7,'name':'B copy 2'}");
    assert_target(b, 7, "{'id':3,'name':'Wall'}");
}

static void the_hash_sees_a_link(void **state)
{
    bench *b = *state;
    load_scene(b, "{" JOINT_TO("2") "}, {'name': 'Pin'}, {'name': 'Pin'}");
    call_tool(b, "sim_control", "{'action': 'step', 'ticks': 1}");
    uint64_t before = sky_sim_hash(b->workspace->sim);
    aim(b, 1, "3");
    assert_int_not_equal(sky_sim_hash(b->workspace->sim), before);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        BENCH_TEST(every_form_is_read),
        BENCH_TEST(mistakes_are_refused_and_a_name_may_wait),
        BENCH_TEST(a_near_namesake_wins_and_far_ones_stay_unbound),
        BENCH_TEST(a_dead_id_falls_back_on_the_latest_name),
        BENCH_TEST(each_round_of_copies_links_to_itself),
        BENCH_TEST(the_hash_sees_a_link),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
