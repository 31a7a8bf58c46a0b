/* Adding, moving and removing, with the version, the history and the lifetime of entities. */
#include <sys/wait.h>
#include <unistd.h>

#include "base/random.h"
#include "garden.h"

static bool move(garden *g, const char *name, const char *parent, ptrdiff_t index)
{
    return sky_scene_move(g->scene, named(g, name), parent ? named(g, parent) : NULL, index, &g->error);
}

static void undo(garden *g)
{
    use_tool(g, "history", "{`action`: `undo`}", "");
}

static void save_and_load(garden *g)
{
    use_tool(g, "scene_save", "{`path`: `a.sky.json`}", "");
    use_tool(g, "scene_load", "{`path`: `a.sky.json`}", "");
}

static void an_index_counts_without_the_entity_and_is_clamped(void **state)
{
    garden *g = *state;
    plant(g, "ABC(DE)");
    assert_done(g, move(g, "A", NULL, 1));
    assert_outline(g->scene, "BAC(DE)");
    assert_done(g, move(g, "C", NULL, -7));
    assert_outline(g->scene, "C(DE)BA");
    assert_done(g, move(g, "B", "C", 1));
    assert_done(g, move(g, "D", "C", 99));
    assert_outline(g->scene, "C(BED)A");
    assert_int_equal(sky_scene_index_of(g->scene, named(g, "E"), NULL), 1);
    assert_int_equal(sky_scene_index_of(g->scene, named(g, "A"), NULL), 1);
    assert_int_equal(sky_scene_count(g->scene), 5);
    assert_names(sky_scene_entities_now(g->scene), "CBEDA");
}

static void the_version_counts_subtrees_and_nothing_else(void **state)
{
    garden *g = *state;
    assert_int_equal(sky_scene_version(g->scene), 0);
    plant(g, "A(B(C))D");
    assert_int_equal(sky_scene_version(g->scene), 4);
    assert_done(g, move(g, "D", NULL, 1));
    assert_int_equal(sky_scene_version(g->scene), 5);
    SkyEntity *a = sky_scene_remove(g->scene, named(g, "A"), &g->error);
    assert_int_equal(sky_scene_version(g->scene), 6);
    assert_done(g, sky_scene_add(g->scene, a, named(g, "D"), 0, &g->error));
    assert_int_equal(sky_scene_version(g->scene), 7);

    patch(g, a,
          "{`name`: `Z`, `enabled`: false, `components`: {`mesh`: {}, `transform`: {`scale`: [2, 2, 2]}}}");
    assert_refused(g, move(g, "D", "C", 0), "invalid_hierarchy");
    assert_int_equal(sky_scene_version(g->scene), 7);
    assert_done(g, sky_entity_delete(a, &g->error));
    assert_int_equal(sky_scene_version(g->scene), 8);
    sky_entity_release(a);
}

static void tools_undo_and_scripts_count_too(void **state)
{
    garden *g = *state;
    plant(g, "A(B(C))");
    use_tool(g, "entity_create", "{`name`: `D`, `parent`: `A`}", "");
    assert_int_equal(sky_scene_version(g->scene), 4);
    use_tool(g, "entity_duplicate", "{`entity`: `A`}", "");
    assert_int_equal(sky_scene_version(g->scene), 5);
    undo(g);
    assert_int_equal(sky_scene_version(g->scene), 6);

    patch(g, named(g, "A"),
          "{`behaviors`: [{`source`: `on tick if frame == 1 then destroy find('B') end end`}]}");
    take_step(g);
    uint64_t playing = sky_scene_version(g->scene);
    assert_true(playing > 6);
    take_step(g);
    assert_outline(g->scene, "A(D)");
    assert_int_equal(sky_scene_version(g->scene), playing + 1);
}

static void a_spawned_prefab_counts_once(void **state)
{
    garden *g = *state;
    plant(g, "A(B(C)D)S");
    use_tool(g, "prefab_create", "{`entity`: `A`, `path`: `a.prefab.json`}", "");
    patch(g, named(g, "S"), "{`behaviors`: [{`source`: `on tick spawn('prefab:a.prefab.json') end`}]}");
    take_step(g);
    uint64_t version = sky_scene_version(g->scene);
    take_step(g);
    assert_int_equal(sky_scene_count(g->scene), 13);
    assert_int_equal(sky_scene_version(g->scene), version + 1);
}

static void a_removed_subtree_stays_whole(void **state)
{
    garden *g = *state;
    plant(g, "A(B(CD))E");
    SkyEntity *b = named(g, "B"), *d = named(g, "D");
    patch(g, d, "{`components`: {`light`: {}}}");
    assert_ptr_equal(sky_scene_remove(g->scene, b, &g->error), b);
    assert_outline(g->scene, "AE");
    assert_null(sky_scene_find_id(g->scene, sky_entity_id(d)));
    assert_null(sky_entity_scene(d));
    assert_null(sky_entity_parent(b));
    assert_ptr_equal(sky_entity_child(b, 1), d);
    assert_refused(g, sky_scene_remove(g->scene, b, &g->error), "not_found");
    assert_int_equal(sky_scene_index_of(g->scene, b, NULL), -1);

    assert_done(g, sky_scene_add(g->scene, b, NULL, 1, &g->error));
    sky_entity_release(b);
    assert_outline(g->scene, "AB(CD)E");
    assert_ptr_equal(sky_scene_find_id(g->scene, sky_entity_id(d)), d);
    assert_true(sky_entity_has(d, sky_component_type(g->engine, "light")));
}

static void a_refused_call_changes_nothing(void **state)
{
    garden *g = *state;
    plant(g, "A(B)C(D)");
    SkyEntity *a = named(g, "A"), *d = named(g, "D"), *c = sky_scene_remove(g->scene, named(g, "C"), NULL);
    uint64_t version = sky_scene_version(g->scene), revision = sky_scene_revision(g->engine);
    assert_refused(g, sky_scene_add(g->scene, NULL, NULL, 0, &g->error), "invalid_arguments");
    assert_refused(g, sky_scene_add(NULL, c, NULL, 0, &g->error), "invalid_arguments");
    assert_refused(g, sky_scene_add(g->scene, a, NULL, 0, &g->error), "invalid_hierarchy");
    assert_refused(g, sky_scene_add(g->scene, d, NULL, 0, &g->error), "invalid_hierarchy");
    assert_refused(g, sky_scene_add(g->scene, c, d, 0, &g->error), "not_found");
    assert_refused(g, sky_scene_move(g->scene, c, NULL, 0, &g->error), "not_found");
    assert_refused(g, sky_scene_move(g->scene, a, c, 0, &g->error), "not_found");
    assert_refused(g, move(g, "A", "A", 0), "invalid_hierarchy");
    assert_refused(g, move(g, "A", "B", 0), "invalid_hierarchy");
    assert_refused(g, sky_entity_update(a, "{\"name\": \"X\", \"tgs\": []}", &g->error), "unknown_field");
    assert_refused(g, sky_entity_update(a, "{\"parent\": 0}", &g->error), "invalid_arguments");
    assert_refused(g, sky_entity_update(a, "{", &g->error), "invalid_json");
    assert_refused(g, sky_entity_rename(a, "\xff", &g->error), "invalid_encoding");
    assert_outline(g->scene, "A(B)");
    assert_int_equal(sky_scene_version(g->scene), version);
    assert_int_equal(sky_scene_revision(g->engine), revision);
    sky_entity_release(c);
}

static void an_id_deep_in_the_subtree_may_be_taken(void **state)
{
    garden *g = *state;
    plant(g, "A(B)");
    SkyEntity *a = sky_scene_remove(g->scene, named(g, "A"), &g->error);
    undo(g);
    assert_done(g, move(g, "B", NULL, 0));
    assert_done(g, sky_entity_delete(named(g, "A"), &g->error));
    assert_refused(g, sky_scene_add(g->scene, a, NULL, 0, &g->error), "duplicate_id");
    assert_outline(g->scene, "B");
    assert_int_equal(sky_entity_child_count(a), 1);
    sky_entity_release(a);
}

static void a_subtree_travels_to_another_engine(void **state)
{
    garden *g = *state;
    plant(g, "A(BC)");
    SkyEntity *c = named(g, "C"), *a = sky_scene_remove(g->scene, named(g, "A"), &g->error);
    patch(g, c, "{`components`: {`light`: {}}}");
    SkyEngine *other = sky_engine_create(g->folder);
    assert_done(g, sky_scene_add(sky_engine_scene(other), a, NULL, 0, &g->error));
    assert_outline(sky_engine_scene(other), "A(BC)");
    assert_true(sky_entity_has(c, sky_component_type(other, "light")));
    sky_engine_destroy(other);
    assert_false(sky_entity_exists(a));
    sky_entity_release(a);
}

static void edits_are_credited_undone_and_saved(void **state)
{
    garden *g = *state;
    plant(g, "A(BC)D");
    assert_done(g, sky_scene_set_actor(g->scene, "gardener", &g->error));
    assert_done(g, move(g, "C", "A", 0));
    assert_done(g, move(g, "D", NULL, 0));
    use_tool(g, "history", "{`action`: `list`}", "gardener");
    undo(g);
    assert_outline(g->scene, "A(CB)D");
    use_tool(g, "history", "{`action`: `redo`}", "");

    SkyEntity *before = sky_entity_retain(named(g, "A"));
    save_and_load(g);
    assert_outline(g->scene, "DA(CB)");
    assert_false(sky_entity_exists(before));
    assert_refused(g, sky_entity_enable(before, true, &g->error), "destroyed_entity");
    sky_entity_release(before);
}

static void edit_and_crash(garden *g)
{
    SkyEngine *engine = sky_engine_create(g->folder);
    SkyScene *scene = sky_engine_scene(engine);
    sky_run_tool(engine, "scene_load", "{\"path\": \"a.sky.json\"}", NULL);
    SkyEntity *a = sky_scene_root(scene, 0), *c = sky_entity_child(a, 1);
    sky_scene_move(scene, sky_scene_root(scene, 1), NULL, 0, NULL);
    sky_scene_add(scene, sky_scene_remove(scene, c, NULL), a, 0, NULL);
    sky_scene_add(scene, sky_entity_new(engine, "E", NULL), a, 1, NULL);
    _exit(0);
}

static void edits_survive_a_crash(void **state)
{
    garden *g = *state;
    plant(g, "A(BC)D");
    use_tool(g, "scene_save", "{`path`: `a.sky.json`}", "");
    pid_t child = fork();
    if (child == 0)
        edit_and_crash(g);
    assert_int_equal(waitpid(child, NULL, 0), child);
    use_tool(g, "scene_load", "{`path`: `a.sky.json`}", "scene_recover");
    use_tool(g, "scene_recover", "{}", "");
    assert_outline(g->scene, "DA(CEB)");
}

static void an_instance_stays_one_and_travels_without_its_prefab(void **state)
{
    garden *g = *state;
    plant(g, "A(BC(D)E)");
    use_tool(g, "prefab_create", "{`entity`: `A`, `path`: `a.prefab.json`}", "");
    assert_done(g,
                sky_scene_add(g->scene, sky_scene_remove(g->scene, named(g, "A"), NULL), NULL, 0, &g->error));
    sky_entity_release(named(g, "A"));
    save_and_load(g);
    use_tool(g, "entity_get", "{`entity`: `A`}", "a.prefab.json");
    assert_outline(g->scene, "A(BC(D)E)");

    SkyEntity *c = sky_scene_remove(g->scene, named(g, "C"), &g->error);
    SkyEntity *a = sky_scene_remove(g->scene, named(g, "A"), &g->error);
    SkyEngine *other = sky_engine_create(SKY_SOURCE_DIR);
    assert_done(g, sky_scene_add(sky_engine_scene(other), a, NULL, 0, &g->error));
    assert_done(g, sky_scene_add(sky_engine_scene(other), c, NULL, 0, &g->error));
    assert_outline(sky_engine_scene(other), "C(D)A(BE)");
    sky_engine_destroy(other);
    sky_entity_release(a);
    sky_entity_release(c);
}

static void a_play_takes_its_changes_with_it(void **state)
{
    garden *g = *state;
    plant(g, "AB");
    SkyEntity *a = sky_entity_retain(named(g, "A"));
    take_step(g);
    use_tool(g, "entity_create", "{`name`: `C`}", "");
    SkyEntity *c = sky_entity_retain(named(g, "C"));
    assert_done(g, sky_entity_delete(a, &g->error));
    assert_done(g, move(g, "C", NULL, 0));
    assert_outline(g->scene, "CB");
    assert_int_equal(sky_scene_step(g->scene), 1);
    assert_refused(g, sky_scene_begin_step(g->scene, &g->error), "invalid_state");

    use_tool(g, "sim_control", "{`action`: `stop`}", "");
    use_tool(g, "entity_create", "{`name`: `D`}", "");
    assert_outline(g->scene, "ABD");
    assert_ptr_equal(named(g, "A"), a);
    assert_int_equal(sky_entity_id(named(g, "D")), sky_entity_id(c));
    assert_false(sky_entity_exists(c));
    assert_int_equal(sky_scene_step(g->scene), 0);
    sky_entity_release(a);
    sky_entity_release(c);
}

static void what_the_program_holds_outlasts_the_engine(void **state)
{
    garden *g = *state;
    plant(g, "AB");
    const SkyList *list = sky_scene_entities(g->scene);
    SkyEntity *removed = sky_scene_remove(g->scene, named(g, "B"), &g->error);
    sky_engine_destroy(g->engine);
    g->engine = NULL;
    assert_names(list, "--");
    assert_int_equal(sky_scene_count(g->scene), 0);
    assert_null(sky_scene_entities(g->scene));
    sky_list_release(list);
    sky_entity_release(removed);
}

enum { ROOTS = 12, MOVES = 200 };

static void assert_roots(garden *g, const char *order)
{
    assert_outline(g->scene, order);
    assert_names(sky_scene_entities_now(g->scene), order);
}

/* Most moves aim at one gap, which uses it up and has the neighbors renumbered. */
static void random_moves_match_an_array_and_all_undo(void **state)
{
    garden *g = *state;
    char orders[MOVES + 1][ROOTS + 1] = {"ABCDEFGHIJKL"};
    plant(g, orders[0]);
    sky_random random = sky_random_seeded(5);
    for (size_t i = 1; i <= MOVES; i++) {
        size_t to = i % 64 ? 3 : 0, from = to + 1 + sky_random_next(&random) % (ROOTS - to - 1);
        char *order = memcpy(orders[i], orders[i - 1], sizeof orders[i]), name[] = {order[from], '\0'};
        memmove(order + to + 1, order + to, from - to);
        order[to] = name[0];
        assert_done(g, move(g, name, NULL, (ptrdiff_t)to));
        assert_roots(g, order);
    }
    for (size_t i = MOVES; i-- > 0;) {
        uint64_t version = sky_scene_version(g->scene);
        undo(g);
        assert_roots(g, orders[i]);
        assert_int_equal(sky_scene_version(g->scene), version + 1);
    }
}

static void a_failed_allocation_changes_nothing(void **state)
{
    garden *g = *state;
    plant(g, "A(B(CD))E");
    SkyEntity *b = named(g, "B"), *e = named(g, "E");
    for (size_t nth = 1; sky_entity_scene(b); nth++) {
        assert_outline(g->scene, "A(B(CD))E");
        test_fail_allocation(nth);
        bool done = sky_scene_remove(g->scene, b, &g->error);
        assert_true(test_allocation_failed() || done);
    }
    for (size_t nth = 1; !sky_entity_scene(b); nth++) {
        assert_outline(g->scene, "AE");
        assert_int_equal(sky_scene_version(g->scene), 6);
        test_fail_allocation(nth);
        bool done = sky_scene_add(g->scene, b, e, 0, &g->error);
        assert_true(test_allocation_failed() || done);
    }
    assert_outline(g->scene, "AE(B(CD))");
    sky_entity_release(b);

    b = NULL;
    for (size_t nth = 1; !b; nth++) {
        test_fail_allocation(nth);
        b = sky_entity_new(g->engine, "F", &g->error);
        assert_true(test_allocation_failed() || b);
        assert_string_equal(g->error.code, "out_of_memory");
    }
    sky_entity_release(b);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST_IN_BOTH(an_index_counts_without_the_entity_and_is_clamped),
        TEST_IN_BOTH(the_version_counts_subtrees_and_nothing_else),
        ENGINE_TEST(tools_undo_and_scripts_count_too),
        ENGINE_TEST(a_spawned_prefab_counts_once),
        TEST_IN_BOTH(a_removed_subtree_stays_whole),
        TEST_IN_BOTH(a_refused_call_changes_nothing),
        ENGINE_TEST(an_id_deep_in_the_subtree_may_be_taken),
        TEST_IN_BOTH(a_subtree_travels_to_another_engine),
        ENGINE_TEST(edits_are_credited_undone_and_saved),
        ENGINE_TEST(edits_survive_a_crash),
        ENGINE_TEST(an_instance_stays_one_and_travels_without_its_prefab),
        ENGINE_TEST(a_play_takes_its_changes_with_it),
        PROGRAM_TEST(what_the_program_holds_outlasts_the_engine),
        ENGINE_TEST(random_moves_match_an_array_and_all_undo),
        TEST_IN_BOTH(a_failed_allocation_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
