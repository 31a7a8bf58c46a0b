#include "fixture.h"

static void edit(fixture *f, const char *name, const char *json)
{
    begin(f);
    patch(f, named(f, name), json);
    commit(f, "Edit");
}

static void a_rollback_restores_order_addresses_and_the_id_counter(void **state)
{
    fixture *f = *state;
    sky_entity *cart = create(f, "Cart", NULL), *wheel = create(f, "Wheel", cart),
               *road = create(f, "Road", NULL);
    const char *before = saved(f, f->scene);
    uint64_t version = f->scene->script_version;

    begin(f);
    patch(f, wheel, "{'name': 'Tyre', 'tags': ['round'], 'mesh': {}, 'parent': 'Road'}");
    assert_true(sky_entity_set_parent(f->scene, road, create(f, "New", NULL), &f->err));
    assert_true(sky_entity_destroy(f->scene, cart, &f->err));
    assert_true(sky_scene_set_name(f->scene, S("Renamed"), &f->err));
    sky_scene_edit_environment(f->scene)->exposure = 3;
    sky_txn_rollback(f->scene);

    assert_string_equal(saved(f, f->scene), before);
    assert_ptr_equal(named(f, "Cart"), cart);
    assert_ptr_equal(cart->first_child, wheel);
    assert_true(f->scene->script_version > version);
    assert_int_equal(sky_history_count(f->scene), 0);
    assert_consistent(f->scene);
}

static void an_entry_says_who_did_what_to_whom(void **state)
{
    fixture *f = *state;
    create(f, "Gate", NULL);
    create(f, "Wall", NULL);
    begin(f);
    create(f, "Post", NULL);
    patch(f, named(f, "Wall"), "{'name': 'Wall'}");
    patch(f, named(f, "Gate"), "{'enabled': false}");
    commit(f, "Build");
    begin(f);
    sky_scene_edit_environment(f->scene)->exposure = 2;
    commit(f, "Lighting");

    const sky_history_entry *undone = sky_history_undo(f->scene), *latest = sky_history_latest(f->scene);
    assert_true(undone->serial == 2 && undone->undone && undone->environment && undone->entity_count == 0);
    assert_true(f->scene->environment.exposure == 1);
    assert_ptr_equal(latest, sky_history_at(f->scene, 0));
    assert_string_equal(latest->actor, "tester");
    assert_string_equal(latest->label, "Build");
    assert_true(latest->entity_count == 2 && latest->entities[0] == 3 && latest->entities[1] == 1);
    assert_false(latest->environment || latest->undone);
}

static void an_edit_that_changes_nothing_leaves_no_entry_and_keeps_redo(void **state)
{
    fixture *f = *state;
    sky_entity *entity = create(f, "A", NULL);
    patch(f, entity, "{'vars': {'word': 'x', 'bag': [1]}, 'tags': ['t'], 'mesh': {}}");
    edit(f, "A", "{'unique': true}");
    sky_history_undo(f->scene);

    begin(f);
    patch(f, entity, "{'name': 'B', 'vars': {'word': 'y', 'bag': 2}, 'tags': [], 'mesh': null}");
    assert_true(sky_txn_changed(f->scene));
    patch(f, entity, "{'name': 'A', 'vars': {'word': 'x', 'bag': [1]}, 'tags': ['t'], 'mesh': {}}");
    assert_true(sky_entity_destroy(f->scene, create(f, "Brief", entity), &f->err));
    sky_scene_edit_environment(f->scene);
    assert_false(sky_txn_changed(f->scene));
    commit(f, "Nothing");

    assert_int_equal(sky_history_count(f->scene), 1);
    assert_non_null(sky_history_redo(f->scene));
    assert_true(entity->unique);
}

static void undo_retires_ids_and_a_new_edit_drops_redo(void **state)
{
    fixture *f = *state;
    begin(f);
    create(f, "First", NULL);
    commit(f, "Create");
    sky_history_undo(f->scene);
    assert_null(sky_history_undo(f->scene));

    begin(f);
    assert_int_equal(create(f, "Second", NULL)->id, 2);
    commit(f, "Create");
    assert_null(sky_history_redo(f->scene));
    assert_int_equal(sky_history_count(f->scene), 1);
    assert_int_equal(sky_history_at(f->scene, 0)->serial, 2);
}

static void the_last_256_edits_are_kept(void **state)
{
    fixture *f = *state;
    sky_entity *counter = create(f, "Counter", NULL);
    for (int n = 1; n <= 300; n++)
        edit(f, "Counter", sky_arena_printf(&f->arena, "{'vars': {'n': %d}}", n));
    assert_int_equal(sky_history_count(f->scene), SKY_HISTORY_CAPACITY);
    while (sky_history_undo(f->scene))
        ;
    assert_contains(record_of(f, counter), "'vars':{'n':44}");
}

static void an_unrecorded_commit_keeps_live_vars_where_they_are(void **state)
{
    fixture *f = *state;
    sky_entity *entity = create(f, "A", NULL);
    patch(f, entity, "{'vars': {'hp': 1}}");
    const sky_value *hp = &entity->vars.values[0];
    uint64_t version = f->scene->script_version;

    begin(f);
    patch(f, entity, "{'vars': {'hp': 5}}");
    assert_true(sky_entity_destroy(f->scene, create(f, "Brief", NULL), &f->err));
    sky_txn_commit_unrecorded(f->scene);
    assert_true(hp == &entity->vars.values[0] && hp->number == 5);
    assert_int_equal(f->scene->script_version, version);
    assert_int_equal(sky_history_count(f->scene), 0);
}

static void a_change_outside_a_transaction_discards_the_history(void **state)
{
    fixture *f = *state;
    sky_entity *entity = create(f, "A", NULL);
    edit(f, "A", "{'tags': ['x']}");
    assert_true(sky_entity_destroy(f->scene, entity, &f->err));
    assert_null(sky_history_undo(f->scene));
}

static void a_scene_can_be_destroyed_in_the_middle_of_a_transaction(void **state)
{
    fixture *f = *state;
    sky_entity *entity = create(f, "A", NULL);
    begin(f);
    create(f, "B", NULL);
    assert_true(sky_entity_destroy(f->scene, entity, &f->err));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCENE_TEST(a_rollback_restores_order_addresses_and_the_id_counter),
        SCENE_TEST(an_entry_says_who_did_what_to_whom),
        SCENE_TEST(an_edit_that_changes_nothing_leaves_no_entry_and_keeps_redo),
        SCENE_TEST(undo_retires_ids_and_a_new_edit_drops_redo),
        SCENE_TEST(the_last_256_edits_are_kept),
        SCENE_TEST(an_unrecorded_commit_keeps_live_vars_where_they_are),
        SCENE_TEST(a_change_outside_a_transaction_discards_the_history),
        SCENE_TEST(a_scene_can_be_destroyed_in_the_middle_of_a_transaction),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
