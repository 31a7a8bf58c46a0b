#include "fixture.h"
#include "value/collection.h"
#include "value/convert.h"

static void ids_rise_and_creation_appends(void **state)
{
    fixture *f = *state;
    create(f, "A", NULL);
    sky_entity *b = create(f, "B", NULL);
    sky_value reference = sky_entity_value(b);
    assert_ptr_equal(sky_scene_resolve(f->scene, reference), b);

    assert_true(sky_entity_destroy(f->scene, b, &f->err));
    assert_int_equal(create(f, "", NULL)->id, 3);
    assert_string_equal(names_of(f), "A Entity 3");
    assert_null(sky_scene_resolve(f->scene, reference)); /* although its slot has a new tenant */
    assert_null(sky_scene_get(f->scene, 0));
}

static void a_reference_is_an_id_then_a_name_then_a_name_in_any_case(void **state)
{
    fixture *f = *state;
    load(f, document_with(f, "{'name': '3'}, {'name': 'gate'}, {'name': 'Gate'}, {'name': '99'}"));
    const struct {
        const char *reference;
        sky_id id;
    } cases[] = {{"3", 3}, {"#3", 3}, {"99", 4}, {"Gate", 3}, {"gate", 2}, {"GATE", 2}};
    for (size_t i = 0; i < SKY_COUNT(cases); i++)
        assert_int_equal(named(f, cases[i].reference)->id, cases[i].id);

    sky_entity *matches[4];
    assert_int_equal(sky_scene_find_all(f->scene, S("GATE"), matches, 4), 2);
    assert_int_equal(sky_scene_find_all(f->scene, S("Gate"), matches, 4), 1);
    assert_null(sky_scene_find(f->scene, S("#99")));
    assert_null(sky_scene_find(f->scene, S("")));
}

static void children_stay_in_scene_order_and_follow_their_parent(void **state)
{
    fixture *f = *state;
    sky_entity *a = create(f, "A", NULL), *top = create(f, "Top", NULL), *c = create(f, "C", top);
    assert_true(sky_entity_set_parent(f->scene, a, top, &f->err));
    assert_ptr_equal(top->first_child, a);
    assert_ptr_equal(a->next_sibling, c);
    assert_string_equal(names_of(f), "A Top C");

    assert_true(sky_entity_set_enabled(f->scene, top, false, &f->err));
    assert_true(c->enabled && !c->active);
    assert_true(sky_entity_set_parent(f->scene, c, NULL, &f->err));
    assert_true(c->active);

    assert_int_equal(sky_subtree_count(top), 2);
    assert_true(sky_entity_destroy(f->scene, top, &f->err));
    assert_string_equal(names_of(f), "C");
}

static void a_cycle_or_too_deep_a_hierarchy_is_refused(void **state)
{
    fixture *f = *state;
    sky_entity *top = create(f, "Top", NULL), *bottom = top;
    for (int depth = 2; depth <= SKY_MAX_HIERARCHY_DEPTH; depth++)
        bottom = create(f, "Link", bottom);

    assert_false(sky_entity_set_parent(f->scene, top, bottom, &f->err));
    assert_int_equal(f->err.code, SKY_ERR_INVALID_HIERARCHY);
    assert_false(sky_entity_set_parent(f->scene, bottom, bottom, &f->err));
    assert_int_equal(f->err.code, SKY_ERR_INVALID_HIERARCHY);

    sky_entity *extra = create(f, "Extra", NULL);
    assert_false(sky_entity_set_parent(f->scene, extra, bottom, &f->err));
    assert_int_equal(f->err.code, SKY_ERR_LIMIT_EXCEEDED);
    assert_false(sky_entity_set_parent(f->scene, top, extra, &f->err));
    assert_int_equal(f->err.code, SKY_ERR_LIMIT_EXCEEDED);

    sky_entity_edit_transform(f->scene, top, &f->err)->position.x = 5;
    assert_true(sky_entity_world(bottom)->origin.x == 5);
    assert_non_null(sky_entity_duplicate(f->scene, top, S("Copy"), &f->err));
    assert_true(sky_entity_destroy(f->scene, top, &f->err));
    assert_int_equal(f->scene->count, SKY_MAX_HIERARCHY_DEPTH + 1);
}

static void a_world_matrix_follows_every_ancestor(void **state)
{
    fixture *f = *state;
    sky_entity *crane = create(f, "Crane", NULL), *hook = create(f, "Hook", create(f, "Arm", crane));
    patch(f, crane, "{'transform': {'position': [10, 0, 0], 'rotation': [0, 90, 0], 'scale': 2}}");
    patch(f, hook, "{'transform': {'position': [0, 1, -2]}}");
    assert_true(sky_vec3_equal(sky_entity_world(hook)->origin, (sky_vec3){6, 2, 0}));

    sky_entity_edit_transform(f->scene, crane, &f->err)->position.y = 1;
    assert_true(sky_vec3_equal(sky_entity_world_position(hook), (sky_vec3){6, 3, 0}));
    assert_true(sky_entity_set_parent(f->scene, hook, NULL, &f->err));
    assert_true(sky_vec3_equal(sky_entity_world(hook)->origin, (sky_vec3){0, 1, -2}));
}

static void a_transform_that_is_not_finite_harms_nothing(void **state)
{
    fixture *f = *state;
    sky_entity *parent = create(f, "Lost", NULL), *child = create(f, "Child", parent);
    *sky_entity_edit_transform(f->scene, parent, &f->err) =
        (sky_transform){{NAN, 0, 0}, {INFINITY, NAN, 1e30f}, {1, -INFINITY, 0}};
    assert_false(sky_vec3_is_finite(sky_entity_world(child)->origin));
    assert_contains(record_of(f, parent), "'position':[null,0,0]");

    uint64_t hash = hash_of(f->scene);
    begin(f);
    sky_entity_edit_transform(f->scene, parent, &f->err);
    assert_false(sky_txn_changed(f->scene));
    sky_txn_rollback(f->scene);
    assert_int_equal(hash_of(f->scene), hash);
}

static void tags_are_listed_in_scene_order_and_limited(void **state)
{
    fixture *f = *state;
    sky_entity *a = create(f, "A", NULL), *b = create(f, "B", NULL);
    patch(f, b, "{'tags': ['coin', 'coin', 'gold']}");
    assert_true(sky_entity_add_tag(f->scene, a, S("coin"), &f->err));
    assert_string_equal(names_in(f, sky_scene_tagged(f->scene, S("coin"))), "A B");
    assert_contains(record_of(f, b), "'tags':['coin','gold']");

    assert_true(sky_entity_remove_tag(f->scene, b, S("coin"), &f->err));
    assert_int_equal(sky_scene_count_tagged(f->scene, S("coin")), 1);
    assert_int_equal(sky_scene_tagged(f->scene, S("never used")).count, 0);

    while (sky_entity_add_tag(f->scene, a, S(sky_arena_printf(&f->arena, "%zu", a->tags.count)), &f->err))
        ;
    assert_int_equal(f->err.code, SKY_ERR_LIMIT_EXCEEDED);
    assert_int_equal(a->tags.count, SKY_MAX_TAGS);
}

static void tags_that_come_and_go_leave_no_memory_behind(void **state)
{
    fixture *f = *state;
    sky_entity *entity = create(f, "A", NULL);
    patch(f, entity, "{'tags': ['first']}");
    patch(f, entity, "{'tags': []}");
    size_t used = f->heap.used;
    for (int i = 0; i < 100; i++) {
        sky_str tag = S(sky_arena_printf(&f->arena, "tag %d", i));
        assert_true(sky_entity_add_tag(f->scene, entity, tag, &f->err));
        assert_true(sky_entity_remove_tag(f->scene, entity, tag, &f->err));
    }
    assert_int_equal(f->heap.used, used);
}

static void lookups_allocate_nothing(void **state)
{
    fixture *f = *state;
    for (int i = 0; i < 50; i++)
        patch(f, create(f, "Tree", NULL), "{'tags': ['oak'], 'mesh': {}}");
    assert_true(sky_entity_destroy(f->scene, named(f, "#20"), &f->err));

    size_t before = test_allocation_count();
    assert_int_equal(named(f, "TREE")->id, 1);
    assert_int_equal(sky_scene_tagged(f->scene, S("oak")).count, 49);
    assert_int_equal(sky_scene_with_component(f->scene, &sky_mesh_def).count, 49);
    assert_null(sky_scene_find(f->scene, S("Shrub")));
    assert_int_equal(test_allocation_count(), before);
}

static void a_var_set_to_its_own_json_keeps_its_live_value(void **state)
{
    fixture *f = *state;
    sky_entity *entity = create(f, "A", NULL);
    patch(f, entity, "{'vars': {'path': 0, 'unset': 0}}");

    sky_value list;
    assert_true(sky_list_new(&f->heap, 3, &list));
    for (int i = 1; i <= 3; i++)
        sky_list_append(list.list, sky_number(i));
    entity->vars.values[0] = list;
    entity->vars.values[1] = (sky_value){.kind = SKY_UNSET};

    patch(f, entity, "{'vars': {'path': [1, 2, 3]}}");
    assert_ptr_equal(entity->vars.values[0].list, list.list);
    assert_contains(record_of(f, entity), "'vars':{'path':[1,2,3]}");

    uint64_t hash = hash_of(f->scene);
    sky_table_remove(&f->heap, &entity->vars, 1);
    assert_int_equal(hash_of(f->scene), hash);
}

static void script_version_rises_only_for_what_scripts_cache(void **state)
{
    fixture *f = *state;
    sky_entity *entity = create(f, "A", NULL);
    create(f, "B", NULL);
    const struct {
        const char *patch;
        bool rises;
    } cases[] = {
        {"{'vars': {'hp': 1}}", false},
        {"{'vars': {'hp': 2, 'absent': null}}", false},
        {"{'vars': {'hp': null}}", true},
        {"{'enabled': false, 'name': 'C', 'tags': ['x'], 'mesh': {}}", false},
        {"{'parent': 'B'}", true},
        {"{'parent': 'B'}", false},
        {"{'process': {'priority': 1}}", true},
        {"{'process': null}", true},
        {"{'behaviors': [{'source': 'on tick end'}]}", true},
    };
    for (size_t i = 0; i < SKY_COUNT(cases); i++) {
        uint64_t version = f->scene->script_version;
        patch(f, entity, cases[i].patch);
        assert_int_equal(f->scene->script_version > version, cases[i].rises);
    }

    uint64_t version = f->scene->script_version;
    assert_true(sky_entity_destroy(f->scene, create(f, "Plain", NULL), &f->err));
    assert_int_equal(f->scene->script_version, version);
    assert_true(sky_entity_destroy(f->scene, named(f, "B"), &f->err));
    assert_true(f->scene->script_version > version);
}

static void a_behavior_is_replaced_by_name_and_keeps_its_notes(void **state)
{
    fixture *f = *state;
    sky_entity *entity = create(f, "A", NULL);
    patch(f, entity, "{'behaviors': [{'name': 'Spin', 'graph': {'a': [1, 2]}}, {'name': 'Hop'}]}");

    sky_behavior_text text = {S("Spin"), S("Turn."), S("new"), false,
                              json_of(f, "{'spec': {'summary': 'x'}}")};
    assert_ok(sky_entity_set_behavior(f->scene, entity, &text, &f->err), &f->err);
    assert_string_equal(
        text_of(f, sky_behavior_to_json(&f->arena, sky_entity_find_behavior(entity, S("Spin")))),
        "{'name':'Spin','intent':'Turn.','source':'new','enabled':false,"
        "'graph':{'a':[1,2]},'spec':{'summary':'x'}}");

    assert_true(sky_entity_remove_behavior(f->scene, entity, S("Spin"), &f->err));
    assert_false(sky_entity_remove_behavior(f->scene, entity, S("Spin"), &f->err));
    assert_int_equal(f->err.code, SKY_ERR_NOT_FOUND);
    assert_string_equal(sky_string_text(entity->behaviors.items[0].name), "Hop");
}

static void a_duplicate_is_complete_and_shares_no_prefab_ids(void **state)
{
    fixture *f = *state;
    load(f, document_with(f, "{'id': 1, 'name': 'Wheel', 'parent': 2, 'behaviors': [{'source': 'x'}]},"
                             "{'id': 2, 'name': 'Cart', 'parent': 3, 'tags': ['prop'], 'vars': {'load': [1]},"
                             " 'prefab': {'source': 'cart.prefab.json', 'ids': {'2': 4}}},"
                             "{'id': 3, 'name': 'Yard'}"));
    sky_entity *copy = sky_entity_duplicate(f->scene, named(f, "Cart"), S("Twin"), &f->err);
    assert_ok(copy, &f->err);
    assert_string_equal(names_of(f), "Wheel Cart Yard Twin Wheel");
    assert_contains(record_of(f, copy),
                    "{'id':5,'name':'Twin','parent':3,'enabled':true,'tags':['prop'],'vars':{'load':[1]}");
    assert_contains(record_of(f, copy), "'prefab':{'source':'cart.prefab.json'}");
    assert_int_equal(copy->first_child->behaviors.count, 1);
    assert_consistent(f->scene);
}

static void a_clone_is_equal_and_independent(void **state)
{
    fixture *f = *state;
    load(f, document_with(f, "{'name': 'Child', 'parent': 'Top', 'light': {'glow': 1}, 'note': 1},"
                             "{'name': 'Top', 'enabled': false, 'vars': {'a': {'b': 1}}}, {'name': 'Gone'}"));
    assert_true(sky_entity_destroy(f->scene, named(f, "Gone"), &f->err));
    const char *before = saved(f, f->scene);

    sky_scene *clone = sky_scene_clone(f->scene);
    assert_consistent(clone);
    assert_string_equal(saved(f, clone), before);
    assert_int_equal(hash_of(clone), hash_of(f->scene));

    assert_true(sky_entity_destroy(clone, sky_scene_find(clone, S("Top")), &f->err));
    sky_scene_destroy(clone);
    assert_string_equal(saved(f, f->scene), before);
}

static void the_hash_sees_every_kind_of_change(void **state)
{
    fixture *f = *state;
    sky_entity *entity = create(f, "A", NULL);
    create(f, "B", NULL);
    const char *patches[] = {
        "{'name': 'C'}",
        "{'parent': 2}",
        "{'enabled': false}",
        "{'unique': true}",
        "{'tags': ['x']}",
        "{'vars': {'a': 1}}",
        "{'vars': {'a': 2}}",
        "{'mesh': {}}",
        "{'mesh': {'mesh': 'cone'}}",
        "{'mesh': {'color': '#123'}}",
        "{'transform': {'scale': 2}}",
        "{'behaviors': [{}]}",
        "{'behaviors': [{'name': 'x'}]}",
    };
    for (size_t i = 0; i < SKY_COUNT(patches); i++) {
        uint64_t hash = hash_of(f->scene);
        patch(f, entity, patches[i]);
        assert_int_not_equal(hash_of(f->scene), hash);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCENE_TEST(ids_rise_and_creation_appends),
        SCENE_TEST(a_reference_is_an_id_then_a_name_then_a_name_in_any_case),
        SCENE_TEST(children_stay_in_scene_order_and_follow_their_parent),
        SCENE_TEST(a_cycle_or_too_deep_a_hierarchy_is_refused),
        SCENE_TEST(a_world_matrix_follows_every_ancestor),
        SCENE_TEST(a_transform_that_is_not_finite_harms_nothing),
        SCENE_TEST(tags_are_listed_in_scene_order_and_limited),
        SCENE_TEST(tags_that_come_and_go_leave_no_memory_behind),
        SCENE_TEST(lookups_allocate_nothing),
        SCENE_TEST(a_var_set_to_its_own_json_keeps_its_live_value),
        SCENE_TEST(script_version_rises_only_for_what_scripts_cache),
        SCENE_TEST(a_behavior_is_replaced_by_name_and_keeps_its_notes),
        SCENE_TEST(a_duplicate_is_complete_and_shares_no_prefab_ids),
        SCENE_TEST(a_clone_is_equal_and_independent),
        SCENE_TEST(the_hash_sees_every_kind_of_change),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
