#include "fixture.h"

static void a_new_entity_has_this_record(void **state)
{
    fixture *f = *state;
    assert_string_equal(record_of(f, create(f, "A", NULL)),
                        "{'id':1,'name':'A','parent':0,'enabled':true,'tags':[],'vars':{},'components':"
                        "{'transform':{'position':[0,0,0],'rotation':[0,0,0],'scale':[1,1,1]}}}");
}

static void a_patch_merges_vars_and_components_and_replaces_tags(void **state)
{
    fixture *f = *state;
    sky_entity *torch = create(f, "Torch", NULL);
    patch(f, torch,
          "{'tags': ['a', 'b'], 'vars': {'hp': 3, 'old': 1, 'bag': {'rope': 1, 'key': 2}},"
          " 'components': {'light': {'intensity': 4, 'range': 6}, 'mesh': {}}}");
    patch(f, torch,
          "{'tags': ['c'], 'vars': {'old': null, 'bag': {'key': null, 'gem': 5}},"
          " 'components': {'light': {'range': 9}, 'mesh': null, 'process': null}}");
    assert_contains(record_of(f, torch), "'tags':['c'],'vars':{'hp':3,'bag':{'rope':1,'gem':5}}");
    assert_contains(record_of(f, torch), "'intensity':4,'range':9");
    assert_null(sky_entity_component(torch, &sky_mesh_def));
    assert_string_equal(warnings_of(f), "");
}

static void values_take_each_of_their_forms(void **state)
{
    fixture *f = *state;
    sky_entity *entity = create(f, "A", NULL);
    const char *cases[][2] = {
        {"{'transform': {'scale': 2}}", "'scale':[2,2,2]"},
        {"{'transform': {'scale': {'y': 0.1}}}", "'scale':[2,0.1,2]"},
        {"{'transform': {'position': [2.4000000953674316, 1.0000001, 0]}}", "'position':[2.4,1.0000001,0]"},
        {"{'mesh': {'color': '#8A5A3C'}}", "'color':'#8a5a3c'"},
        {"{'mesh': {'color': '#f008'}}", "'color':'#ff000088'"},
        {"{'mesh': {'color': [1, 0, 0]}}", "'color':'#ff0000'"},
        {"{'mesh': {'color': [0.3, 0.5, 0.7]}}", "'color':[0.3,0.5,0.7,1]"},
        {"{'mesh': {'emissive': [1, 0, 0, 4]}}", "'emissive':[1,0,0,4]"},
        {"{'mesh': {'roughness': 0.02}}", "'roughness':0.02"},
        {"{'mesh': {'mesh': 'asset:hut.glb#roof'}}", "'mesh':'asset:hut.glb#roof'"},
        {"{'mesh': {'layers': -1}}", "'layers':-1"},
        {"{'process': {'priority': -2.7, 'mode': 'always'}}", "'mode':'always','priority':-2"},
    };
    for (size_t i = 0; i < SKY_COUNT(cases); i++) {
        patch(f, entity, cases[i][0]);
        assert_contains(record_of(f, entity), cases[i][1]);
    }
    assert_string_equal(warnings_of(f), "");
}

static void a_number_outside_its_range_is_clamped_with_a_warning(void **state)
{
    fixture *f = *state;
    sky_entity *entity = create(f, "A", NULL);
    patch(f, entity, "{'light': {'intensity': -5, 'shadowResolution': 9000}}");
    assert_contains(record_of(f, entity), "'intensity':0");
    assert_contains(record_of(f, entity), "'shadowResolution':4096");
    assert_string_equal(warnings_of(f),
                        "entity #1: light.intensity was clamped to its range, 0 to 1000\n"
                        "entity #1: light.shadowResolution was clamped to its range, 0 to 4096\n");
}

static void a_bad_patch_says_what_is_wrong(void **state)
{
    fixture *f = *state;
    sky_entity *entity = create(f, "Box", NULL);
    const struct {
        const char *patch;
        sky_error_code code;
        const char *message, *hint;
    } cases[] = {
        {"{'transform': {'position': 'abc'}}", SKY_ERR_INVALID_VALUE, "transform.position must be", ""},
        {"{'transform': {'position': [1, 2]}}", SKY_ERR_INVALID_VALUE, "3 numbers, not 2", ""},
        {"{'transform': {'position': [1, 2, null]}}", SKY_ERR_INVALID_VALUE, "position", ""},
        {"{'transform': {'position': {'w': 1}}}", SKY_ERR_INVALID_VALUE, "axes", ""},
        {"{'transform': {'scale': [1, 1e39, 1]}}", SKY_ERR_INVALID_VALUE, "transform.scale", ""},
        {"{'components': {'transform': null}}", SKY_ERR_INVALID_VALUE, "transform", ""},
        {"{'process': {'priority': 3e9}}", SKY_ERR_INVALID_VALUE, "process.priority", ""},
        {"{'mesh': {'color': 'red'}}", SKY_ERR_INVALID_VALUE, "mesh.color", "#rrggbb"},
        {"{'mesh': {'visible': 1}}", SKY_ERR_INVALID_VALUE, "true or false", ""},
        {"{'mesh': {'mesh': 'spere'}}", SKY_ERR_INVALID_VALUE, "spere", "did you mean \"sphere\"?"},
        {"{'mesh': {'mesh': 'dodecahedron'}}", SKY_ERR_INVALID_VALUE, "primitive", "cube, sphere"},
        {"{'mesh': {'rougness': 1}}", SKY_ERR_UNKNOWN_FIELD, "rougness", "\"roughness\""},
        {"{'mesh': {'rougness': null}}", SKY_ERR_UNKNOWN_FIELD, "rougness", "\"roughness\""},
        {"{'light': {'kind': 'Spot'}}", SKY_ERR_INVALID_VALUE, "light.kind", "\"spot\""},
        {"{'light': 3}", SKY_ERR_INVALID_VALUE, "light must be an object, not a number", ""},
        {"{'components': {'ligt': {}}}", SKY_ERR_UNKNOWN_COMPONENT, "ligt", "\"light\""},
        {"{'components': {'vehicle': {}}}", SKY_ERR_UNSUPPORTED, "vehicle", ""},
        {"{'name': ''}", SKY_ERR_INVALID_VALUE, "name", ""},
        {"{'tag': []}", SKY_ERR_UNKNOWN_FIELD, "tag", "\"tags\""},
        {"{'tags': [1]}", SKY_ERR_INVALID_VALUE, "tags", ""},
        {"{'parent': 'Bax'}", SKY_ERR_NOT_FOUND, "parent", "\"Box\""},
        {"{'parent': 7}", SKY_ERR_NOT_FOUND, "#7", "scene_overview"},
        {"{'parent': 1.5}", SKY_ERR_INVALID_VALUE, "whole number", ""},
        {"{'parent': 1}", SKY_ERR_INVALID_HIERARCHY, "own parent", ""},
    };
    for (size_t i = 0; i < SKY_COUNT(cases); i++) {
        assert_false(sky_entity_patch(f->scene, entity, json_of(f, cases[i].patch), NULL, &f->err));
        assert_contains(f->err.message, cases[i].message);
        assert_contains(f->err.hint, cases[i].hint);
        assert_int_equal(f->err.code, cases[i].code);
    }
}

static void null_removes_unknown_data_that_a_file_brought(void **state)
{
    fixture *f = *state;
    load(f, document_with(
                f, "{'name': 'A', 'components': {'floater': {}, 'mesh': {'rougness': 0.3, 'gloss': 1}}}"));
    patch(f, named(f, "A"),
          "{'components': {'floater': null, 'mesh': {'rougness': null, 'roughness': 0.3}}}");
    assert_contains(record_of(f, named(f, "A")), "'layers':1,'gloss':1}}}");
}

static void an_ambiguous_name_warns_with_every_id(void **state)
{
    fixture *f = *state;
    load(f, document_with(
                f, "{'id': 57, 'name': 'Tree'}, {'id': 41, 'name': 'Tree'}, {'id': 60, 'name': 'Rock'}"));
    assert_int_equal(sky_scene_find_json(f->scene, json_of(f, "'Rock'"), &f->warnings, &f->err)->id, 60);
    assert_int_equal(sky_scene_find_json(f->scene, json_of(f, "'Tree'"), &f->warnings, &f->err)->id, 57);
    assert_string_equal(warnings_of(f), "'Tree' names 2 entities, and the first was used: #57 #41\n");
}

static void the_environment_is_patched_like_a_component(void **state)
{
    fixture *f = *state;
    assert_true(
        sky_environment_patch(f->scene, json_of(f, "{'tonemap': 'agx', 'exposure': 99}"), NULL, &f->err));
    assert_int_equal(f->scene->environment.tonemap, SKY_TONEMAP_AGX);
    assert_true(f->scene->environment.exposure == 20);
    assert_false(sky_environment_patch(f->scene, json_of(f, "{'exposur': 1}"), NULL, &f->err));
    assert_contains(f->err.hint, "exposure");
}

static sky_json *nested(fixture *f, int depth)
{
    sky_json *top = sky_json_array(&f->arena), *inner = top;
    while (--depth)
        inner = sky_json_push(inner, sky_json_array(&f->arena));
    return top;
}

static void a_var_nests_no_deeper_than_its_file_could(void **state)
{
    fixture *f = *state;
    sky_entity *entity = create(f, "A", NULL);
    assert_false(sky_entity_set_var(f->scene, entity, S("deep"), nested(f, 253), &f->err));
    assert_int_equal(f->err.code, SKY_ERR_LIMIT_EXCEEDED);
    assert_ok(sky_entity_set_var(f->scene, entity, S("deep"), nested(f, 252), &f->err), &f->err);
    assert_ok(try_load(f, S(saved(f, f->scene))), &f->err);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCENE_TEST(a_new_entity_has_this_record),
        SCENE_TEST(a_patch_merges_vars_and_components_and_replaces_tags),
        SCENE_TEST(values_take_each_of_their_forms),
        SCENE_TEST(a_number_outside_its_range_is_clamped_with_a_warning),
        SCENE_TEST(a_bad_patch_says_what_is_wrong),
        SCENE_TEST(null_removes_unknown_data_that_a_file_brought),
        SCENE_TEST(an_ambiguous_name_warns_with_every_id),
        SCENE_TEST(the_environment_is_patched_like_a_component),
        SCENE_TEST(a_var_nests_no_deeper_than_its_file_could),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
