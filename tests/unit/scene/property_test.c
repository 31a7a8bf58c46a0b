/* Random edits from fixed seeds, against the saved bytes and a search of the whole scene. */
#include "base/random.h"
#include "fixture.h"

enum { SEEDS = 6, ROUNDS = 150, MOST_ENTITIES = 40 };

static const char *const names[] = {"Tree", "tree", "TREE", "Rock", "Lamp"};

static const char *const patches[] = {
    "{'name': 'Tree'}",
    "{'name': 'rock', 'unique': true}",
    "{'unique': false}",
    "{'enabled': false}",
    "{'enabled': true}",
    "{'parent': 0}",
    "{'tags': []}",
    "{'tags': ['a', 'b']}",
    "{'tags': ['c', 'a']}",
    "{'vars': {'x': 1, 'y': {'deep': [1, 2, 3]}}}",
    "{'vars': {'x': null, 'z': 'text'}}",
    "{'vars': {'y': {'deep': null, 'more': '#F00'}}}",
    "{'mesh': {'mesh': 'cone', 'texture': 'bark.png'}}",
    "{'mesh': null, 'light': {'range': 3}}",
    "{'light': null, 'process': {'mode': 'always'}}",
    "{'transform': {'rotation': [10, 20, 30], 'scale': 0.9}}",
    "{'behaviors': [{'name': 'Spin', 'source': 'on tick end', 'spec': {}}]}",
    "{'behaviors': []}",
    "{'name': 'Half', 'tags': ['d'], 'camera': {'fov': 'wide'}}",
};

static uint32_t below(sky_random *random, size_t limit)
{
    return sky_random_next(random) % limit;
}

static sky_entity *any_entity(sky_scene *scene, sky_random *random)
{
    sky_entity_list all = sky_scene_with_component(scene, &sky_transform_def);
    return all.items[below(random, all.count)];
}

/* Some are refused: a cycle, or the patch that is wrong half-way. */
static void random_edit(fixture *f, sky_random *random)
{
    sky_scene *scene = f->scene;
    sky_str name = S(names[below(random, SKY_COUNT(names))]);
    uint32_t choice = scene->count ? below(random, 14) : 0;
    if (choice < 2) {
        sky_entity_create(scene, name, &f->err);
        return;
    }

    sky_entity *entity = any_entity(scene, random);
    if (choice == 2 || scene->count > MOST_ENTITIES)
        sky_entity_destroy(scene, entity, &f->err);
    else if (choice == 3)
        sky_entity_duplicate(scene, entity, name, &f->err);
    else if (choice < 7)
        sky_entity_set_parent(scene, entity, any_entity(scene, random), &f->err);
    else if (choice == 7)
        sky_entity_edit_transform(scene, entity, &f->err)->position.x = sky_random_unit(random);
    else if (choice == 8)
        sky_scene_edit_environment(scene)->ambient = sky_random_unit(random);
    else
        sky_entity_patch(scene, entity, json_of(f, patches[below(random, SKY_COUNT(patches))]), NULL,
                         &f->err);

    if (scene->count)
        sky_entity_world(any_entity(scene, random));
}

static void random_edits(fixture *f, sky_random *random)
{
    for (uint32_t left = 1 + below(random, 8); left; left--)
        random_edit(f, random);
}

/* The saved text without the id counter, which undo leaves alone. */
static const char *state_of(fixture *f)
{
    sky_id next_id = f->scene->next_id;
    f->scene->next_id = 1;
    const char *text = saved(f, f->scene);
    f->scene->next_id = next_id;
    return text;
}

typedef struct timeline {
    const char *states[ROUNDS + 1]; /* after each number of entries */
    size_t now;
} timeline;

static bool travel(fixture *f, timeline *line, bool back)
{
    size_t allocations = test_allocation_count();
    if (!(back ? sky_history_undo(f->scene) : sky_history_redo(f->scene)))
        return false;
    assert_int_equal(test_allocation_count(), allocations);
    line->now = back ? line->now - 1 : line->now + 1;
    assert_string_equal(state_of(f), line->states[line->now]);
    assert_consistent(f->scene);
    return true;
}

static void play_round(fixture *f, sky_random *random, timeline *line)
{
    uint32_t choice = below(random, 10);
    if (choice < 2) {
        for (uint32_t steps = 1 + below(random, 3); steps; steps--)
            travel(f, line, choice == 0);
        return;
    }

    begin(f);
    random_edits(f, random);
    assert_consistent(f->scene);
    const char *edited = state_of(f);
    bool changed = sky_txn_changed(f->scene);
    assert_int_equal(changed, strcmp(edited, line->states[line->now]) != 0);

    if (choice < 4) {
        sky_txn_rollback(f->scene);
    } else {
        commit(f, "Random");
        line->now += changed;
        line->states[line->now] = edited;
    }
    assert_string_equal(state_of(f), line->states[line->now]);
    assert_consistent(f->scene);
}

static void undo_and_redo_pass_through_every_saved_state(void **state)
{
    fixture *f = *state;
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        sky_random random = sky_random_seeded(seed);
        load(f, document_with(
                    f, "{'name': 'A', 'parent': 'B', 'note': 1}, {'name': 'B', 'mesh': {'gloss': 1}}"));
        timeline line = {.states = {state_of(f)}};
        for (int round = 0; round < ROUNDS; round++)
            play_round(f, &random, &line);

        while (travel(f, &line, true))
            ;
        assert_int_equal(line.now, 0);
        while (travel(f, &line, false))
            ;
        assert_true(line.now > ROUNDS / 5);
        sky_arena_reset(&f->arena);
    }
}

static void old_entries_expire_without_harming_newer_ones(void **state)
{
    fixture *f = *state;
    sky_random random = sky_random_seeded(7);
    for (int round = 0; round < 4 * SKY_HISTORY_CAPACITY; round++) {
        begin(f);
        random_edits(f, &random);
        commit(f, "Random");
    }
    const char *last = saved(f, f->scene);
    while (sky_history_undo(f->scene))
        assert_consistent(f->scene);
    while (sky_history_redo(f->scene))
        ;
    assert_string_equal(saved(f, f->scene), last);
}

/* As in a play: changes without a transaction, and now and then a tool's call between them. */
static void direct_changes_mix_with_rollbacks_clones_and_reloads(void **state)
{
    fixture *f = *state;
    sky_random random = sky_random_seeded(8);
    for (int round = 0; round < ROUNDS; round++) {
        random_edits(f, &random);
        const char *before = saved(f, f->scene);
        begin(f);
        random_edits(f, &random);
        sky_txn_rollback(f->scene);
        assert_consistent(f->scene);

        sky_scene *clone = sky_scene_clone(f->scene);
        assert_consistent(clone);
        assert_string_equal(saved(f, clone), before);
        sky_scene_destroy(clone);

        uint64_t hash = hash_of(f->scene);
        if (round % 10 == 0)
            assert_ok(try_load(f, S(before)), &f->err);
        assert_int_equal(hash_of(f->scene), hash);

        begin(f);
        random_edits(f, &random);
        sky_txn_commit_unrecorded(f->scene);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCENE_TEST(undo_and_redo_pass_through_every_saved_state),
        SCENE_TEST(old_entries_expire_without_harming_newer_ones),
        SCENE_TEST(direct_changes_mix_with_rollbacks_clones_and_reloads),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
