/* When the scene allocates, and what happens when it cannot: each allocation of an operation fails in turn,
 * which must be an error that leaves the scene whole. */
#include "fixture.h"

static const char village[] =
    "{'format': 'skywalker.scene', 'name': 'Village', 'note': 1, 'environment': {'hdri': 'sky.hdr', 'tide': "
    "1},\n"
    " 'entities': [ // with a little of everything\n"
    "  {'name': 'Door', 'parent': 'Hut', 'tags': ['wood', 'way'], 'vars': {'key': {'of': [1, 'two']}, 'by': "
    "'Al'},\n"
    "   'behaviors': [{'source': 'on tick end', 'spec': {'a': 1}}], 'mesh': {'gloss': 1}},\n"
    "  {'name': 'Hut', 'unique': true, 'components': {'light': {}, 'body': {}}, 'prefab': {'ids': {'2': "
    "9}}},\n"
    "  {'name': 'Well'}]}";

static const char big_patch[] =
    "{'name': 'Gate', 'parent': 'Well', 'unique': true, 'tags': ['iron', 'way', 'new'],"
    " 'vars': {'key': {'to': 'x'}, 'by': null, 'more': [1, {}]}, 'behaviors': [{'name': 'Creak', 'graph': "
    "{}}],"
    " 'components': {'mesh': {'texture': 'rust.png', 'gloss': null}, 'camera': {}}}";

typedef struct arguments {
    const sky_json *entity, *environment, *extra;
} arguments;

typedef bool operation(fixture *f, const arguments *given);

static void fail_each_allocation(fixture *f, operation *attempt)
{
    for (size_t nth = 1;; nth++) {
        sky_arena_reset(&f->arena);
        load(f, village);
        arguments given = {json_of(f, big_patch), json_of(f, "{'hdri': 'dusk.hdr', 'tide': null}"),
                           json_of(f, "{'spec': 2}")};
        const char *before = saved(f, f->scene);

        test_fail_allocation(nth);
        bool ok = attempt(f, &given), struck = test_allocation_failed();
        assert_consistent(f->scene);
        if (!ok) {
            assert_true(struck);
            assert_int_equal(f->err.code, SKY_ERR_OUT_OF_MEMORY);
            assert_string_equal(saved(f, f->scene), before);
        }
        if (!struck)
            return;
    }
}

static bool duplicate_hut(fixture *f, const arguments *given)
{
    (void)given;
    return sky_entity_duplicate(f->scene, named(f, "Hut"), S("Barn"), &f->err);
}

static bool tag_well(fixture *f, const arguments *given)
{
    (void)given;
    return sky_entity_add_tag(f->scene, named(f, "Well"), S("deep"), &f->err);
}

static bool set_well_s_var(fixture *f, const arguments *given)
{
    return sky_entity_set_var(f->scene, named(f, "Well"), S("plan"), given->entity, &f->err);
}

static bool give_well_a_mesh(fixture *f, const arguments *given)
{
    (void)given;
    return sky_entity_edit_component(f->scene, named(f, "Well"), &sky_mesh_def, &f->err);
}

static bool script_door(fixture *f, const arguments *given)
{
    sky_behavior_text text = {S("Behavior"), S("Swing."), S("on start end"), true, given->extra};
    return sky_entity_set_behavior(f->scene, named(f, "Door"), &text, &f->err);
}

static void a_single_change_needs_no_transaction_to_fail_cleanly(void **state)
{
    operation *const operations[] = {duplicate_hut, tag_well, set_well_s_var, give_well_a_mesh, script_door};
    for (size_t i = 0; i < SKY_COUNT(operations); i++)
        fail_each_allocation(*state, operations[i]);
}

static bool plant_trees(fixture *f)
{
    for (int i = 0; i < 40; i++)
        if (!sky_entity_create(f->scene, S(""), &f->err))
            return false;
    return true;
}

static bool rebuild(fixture *f, const arguments *given)
{
    sky_scene *scene = f->scene;
    if (!sky_txn_begin(scene, &f->err))
        return false;
    bool ok = duplicate_hut(f, given) && script_door(f, given) &&
              sky_entity_patch(scene, named(f, "Door"), given->entity, NULL, &f->err) &&
              sky_environment_patch(scene, given->environment, NULL, &f->err) &&
              sky_entity_destroy(scene, named(f, "Hut"), &f->err) && plant_trees(f);
    if (!ok) {
        size_t allocations = test_allocation_count();
        sky_txn_rollback(scene);
        assert_int_equal(test_allocation_count(), allocations);
        return false;
    }
    static const char long_label[16384] = "Rebuild"; /* so that the commit itself has to allocate */
    return try_commit(scene, (sky_str){long_label, sizeof(long_label)}, &f->err);
}

static void a_transaction_rolls_back(void **state)
{
    fail_each_allocation(*state, rebuild);
}

static bool clone_scene(fixture *f, const arguments *given)
{
    (void)given;
    sky_scene *clone = sky_scene_clone(f->scene);
    if (!clone)
        return sky_fail_memory(&f->err);
    assert_int_equal(hash_of(clone), hash_of(f->scene));
    sky_scene_destroy(clone);
    return true;
}

static void a_clone_is_whole_or_absent(void **state)
{
    fail_each_allocation(*state, clone_scene);
}

static void a_load_and_a_save_lose_nothing_or_fail(void **state)
{
    fixture *f = *state;
    sky_str bytes = quoted(f, village);
    load(f, village);
    const char *expected = saved(f, f->scene);
    load(f, "{'format': 'skywalker.scene'}"); /* so that the texts have to be interned anew */

    bool struck = true;
    for (size_t nth = 1; struck; nth++) {
        sky_buf text = {0};
        test_fail_allocation(nth);
        sky_scene *scene =
            sky_scene_load(&f->heap, &sky_core_components, NULL, bytes, "a.sky.json", NULL, &f->err);
        bool ok = scene && sky_scene_save(scene, &text, &f->err);
        struck = test_allocation_failed();
        if (ok)
            assert_string_equal(text.data, expected);
        else
            assert_true(struck && f->err.code == SKY_ERR_OUT_OF_MEMORY);
        sky_scene_destroy(scene);
        sky_buf_free(&text);
    }
}

static void spawn_and_destroy(fixture *f)
{
    sky_entity *spark = create(f, "", named(f, "Well"));
    assert_true(sky_entity_add_tag(f->scene, spark, S("hot"), &f->err));
    assert_non_null(sky_entity_edit_component(f->scene, spark, &sky_mesh_def, &f->err));
    assert_int_equal(sky_scene_tagged(f->scene, S("hot")).count, 1);
    assert_true(sky_entity_destroy(f->scene, spark, &f->err));
}

static void steady_spawning_allocates_nothing(void **state)
{
#ifdef SKY_SANITIZE
    skip(); /* the heap does not reuse blocks in this build */
#endif
    fixture *f = *state;
    load(f, village);
    spawn_and_destroy(f);
    size_t allocations = test_allocation_count();
    for (int i = 0; i < 1000; i++)
        spawn_and_destroy(f);
    assert_int_equal(test_allocation_count(), allocations);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCENE_TEST(a_single_change_needs_no_transaction_to_fail_cleanly),
        SCENE_TEST(a_transaction_rolls_back),
        SCENE_TEST(a_clone_is_whole_or_absent),
        SCENE_TEST(a_load_and_a_save_lose_nothing_or_fail),
        SCENE_TEST(steady_spawning_allocates_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
