#include "fixture.h"

static const char rich_scene[] =
    "{'format': 'skywalker.scene', 'version': 1, 'name': 'Harbor', 'seed': 18446744073709551615,\n"
    " 'studioNotes': ['draft', null], 'environment': {'tideHeight': 2, 'exposure': 3},\n"
    " 'entities': [\n"
    "  {'id': 9007199254740993, 'name': 'Buoy \\u00e9\\t', 'reviewer': 'Ida', 'unique': true,\n"
    "   'vars': {'sum': 0.30000000000000004, 'tint': '#0F0', 'gone': null, 'bag': {'a': null}},\n"
    "   'components': {'floater': {'depth': 0.1}, 'vehicle': {'mass': 2}, 'mesh': {'rougness': 0.3, 'mesh': "
    "'cub'},\n"
    "                  'transform': {'pivot': 1, 'position': [0.33333334, -0.0, 3.4028235e38]}},\n"
    "   'behaviors': [{'source': '\\non tick\\r\\nend', 'spec': null, 'graph': {'n': [1, 2]}, 'sorce': 1},\n"
    "                 {'path': 'bob.wander'}]}]}";

static void save_load_save_gives_the_same_bytes(void **state)
{
    fixture *f = *state;
    load(f, rich_scene);
    const char *first = saved(f, f->scene);
    uint64_t hash = hash_of(f->scene);
    assert_ok(try_load(f, S(first)), &f->err);
    assert_string_equal(saved(f, f->scene), first);
    assert_int_equal(hash_of(f->scene), hash);
}

static void nothing_is_dropped(void **state)
{
    fixture *f = *state;
    load(f, rich_scene);
    const char *text = text_of(f, sky_json_parse(&f->arena, S(saved(f, f->scene)), &f->err));
    const char *parts[] = {
        "'seed':18446744073709551615",
        "'tideHeight':2},'studioNotes':['draft',null]",
        "'id':9007199254740993",
        "'vars':{'sum':0.30000000000000004,'tint':'#0F0','bag':{'a':null}}",
        "'pivot':1",
        "'mesh':'cub'",
        "'rougness':0.3},'floater':{'depth':0.1},'vehicle':{'mass':2}}",
        "'spec':null,'graph':{'n':[1,2]},'sorce':1}",
        "{'name':'Behavior','intent':'','path':'bob.wander','enabled':true}",
        "'reviewer':'Ida'",
    };
    for (size_t i = 0; i < SKY_COUNT(parts); i++)
        assert_contains(text, parts[i]);
}

static void what_is_kept_is_reported(void **state)
{
    fixture *f = *state;
    load(f, rich_scene);
    const char *parts[] = {
        "a.sky.json:2: unknown scene key 'studioNotes'",
        "a.sky.json:2: environment has no field 'tideHeight'",
        "a.sky.json:4: entity #9007199254740993: unknown entity key 'reviewer'",
        "unknown component 'floater'",
        "this version does not act on the component 'vehicle'",
        "mesh has no field 'rougness'; it is kept as it is; did you mean 'roughness'?",
        "did you mean 'cube'?",
        "did you mean 'source'?",
    };
    for (size_t i = 0; i < SKY_COUNT(parts); i++)
        assert_contains(warnings_of(f), parts[i]);
}

static void a_saved_file_has_this_layout(void **state)
{
    fixture *f = *state;
    assert_contains(saved(f, f->scene), "  },\n  \"entities\": []\n}\n");
    create(f, "A", NULL);
    create(f, "B", NULL);
    const char *text = saved(f, f->scene);
    assert_contains(text,
                    quoted(f, "{\n  'format': 'skywalker.scene',\n  'version': 1,\n  'name': 'Untitled',\n"
                              "  'seed': 1,\n  'environment': {\n    'skyMode': 'gradient',\n")
                        .data);
    assert_contains(
        text, "\n          \"scale\": [1, 1, 1]\n        }\n      }\n    },\n    {\n      \"id\": 2,\n");
    assert_contains(text, "\n    }\n  ]\n}\n");
}

static void ids_stay_retired(void **state)
{
    fixture *f = *state;
    load(f, document_with(
                f, "{}, {'id': 40}, {'id': 7, 'prefab': {'source': 'p.prefab.json', 'ids': {'2': 50}}}"));
    assert_string_equal(names_of(f), "Entity 51 Entity 40 Entity 7");
    assert_contains(warnings_of(f), "p.prefab.json");
    assert_null(strstr(saved(f, f->scene), "nextId"));

    assert_true(sky_entity_destroy(f->scene, named(f, "#51"), &f->err));
    assert_contains(saved(f, f->scene), "\"nextId\": 52,");
    assert_true(try_load(f, S(saved(f, f->scene))));
    assert_int_equal(create(f, "Next", NULL)->id, 52);

    load(f, document_with(f, "{'id': 18446744073709551614}"));
    assert_null(sky_entity_create(f->scene, S("One too many"), &f->err));
    assert_int_equal(f->err.code, SKY_ERR_LIMIT_EXCEEDED);
}

static void a_child_may_come_before_its_parent(void **state)
{
    fixture *f = *state;
    load(f, document_with(
                f, "{'id': 1, 'name': 'Bolt', 'parent': 2}, {'id': 2, 'name': 'Wheel', 'parent': 'Cart'},"
                   "{'id': 3, 'name': 'Cart', 'parent': null, 'enabled': false, 'tags': null}"));
    assert_string_equal(names_of(f), "Bolt Wheel Cart");
    assert_int_equal(named(f, "Bolt")->depth, 3);
    assert_consistent(f->scene);
}

static void files_load_as_people_save_them(void **state)
{
    fixture *f = *state;
    load(f, "\xef\xbb\xbf{'format': 'skywalker.scene',\r\n// cast\r\n'entities': [{'name': 'a//b', /* x "
            "*/},],}\r\n");
    assert_string_equal(names_of(f), "a//b");
    assert_contains(warnings_of(f), "a.sky.json:2: the file has comments");

    sky_str plain = quoted(f, document_with(f, "{'name': 'Wide'}"));
    char *wide = sky_arena_alloc(&f->arena, 2 * plain.size + 2);
    wide[0] = '\xff';
    wide[1] = '\xfe';
    for (size_t i = 0; i < plain.size; i++)
        wide[2 + 2 * i] = plain.data[i];
    assert_ok(try_load(f, (sky_str){wide, 2 * plain.size + 2}), &f->err);
    assert_string_equal(names_of(f), "Wide");
}

static void assert_refused(fixture *f, const char *text, sky_error_code code, const char *words)
{
    assert_false(try_load(f, quoted(f, text)));
    assert_contains(f->err.message, words);
    assert_int_equal(f->err.code, code);
}

static void a_bad_entity_is_named_with_its_line_and_field(void **state)
{
    fixture *f = *state;
    const char *cases[][2] = {
        {"{},\n{'name': 'B' 'tags': []}", "a.sky.json:3: "},
        {"{},\n<<<<<<< HEAD\n{}", "conflict"},
        {"{},\n{'name': 'Caf\xe9'}", "a.sky.json:3: "},
        {"{'light': {'range': 4,\n'intensity': 'bright'}}",
         "a.sky.json:3: entity #1: light.intensity must be a number"},
        {"{'id': 1},\n{'id': 2, 'parent': 9}", "a.sky.json:3: entity #2: parent: there is no entity #9"},
        {"{'id': 1, 'parent': 2},\n{'id': 2, 'parent': 1}", "a.sky.json:2: entity #1: parent makes a cycle"},
        {"{'id': 1, 'parent': 1}", "cycle"},
        {"{},\n{'id': -1}", "a.sky.json:3: id must be a whole number"},
        {"{'name': 5}", "name must be a string, not a number"},
        {"{},\n7", "a.sky.json:3: each of the entities must be an object"},
        {"{'vars': []}", "vars must be an object"},
        {"{'behaviors': [{'enabled': 'yes'}]}", "enabled must be a boolean"},
        {"{'mesh': {}, 'components': {'mesh': {}}}", "both"},
    };
    for (size_t i = 0; i < SKY_COUNT(cases); i++)
        assert_refused(f, document_with(f, cases[i][0]), SKY_ERR_INVALID_SCENE, cases[i][1]);
    assert_refused(f, document_with(f, "{'id': 705},\n{'id': 705}"), SKY_ERR_DUPLICATE_ID,
                   "a.sky.json:3: id 705 already belongs to the entity at line 2");

    assert_refused(f, document_with(f, "{'prefab': {'ids': {'2': 'x'}}}"), SKY_ERR_INVALID_SCENE,
                   "prefab.ids");
}

static void a_bad_document_is_refused(void **state)
{
    fixture *f = *state;
    assert_refused(f, "", SKY_ERR_INVALID_SCENE, "a.sky.json:1: ");
    assert_refused(f, "[]", SKY_ERR_INVALID_SCENE, "must be an object");
    assert_refused(f, "{'format': 'skywalker.prefab'}", SKY_ERR_INVALID_SCENE, "format");
    assert_refused(f, "{'format': 'skywalker.scene', 'version': 2, 'entities': 1}", SKY_ERR_SCENE_TOO_NEW,
                   "version");
    assert_refused(f, "{'format': 'skywalker.scene', 'seed': 0.5}", SKY_ERR_INVALID_SCENE, "seed");
    assert_refused(f, "{'format': 'skywalker.scene',\n'environment': {'gi': 'on'}}", SKY_ERR_INVALID_SCENE,
                   "a.sky.json:2: environment.gi");
}

/* A document of `count` records, the nth with n and n + 1 under the two keys, and then `last`. */
static const char *numbered(fixture *f, int count, const char *first_key, const char *second_key,
                            const char *last)
{
    sky_buf text = {0};
    for (int i = 1; i <= count; i++)
        sky_buf_printf(&text, "{'%s': %d, '%s': %d},", first_key, i, second_key, i + 1);
    sky_buf_puts(&text, last);
    const char *document = document_with(f, text.data);
    sky_buf_free(&text);
    return document;
}

static void depth_has_a_limit(void **state)
{
    fixture *f = *state;
    load(f, numbered(f, 999, "id", "parent", "{'id': 1000}"));
    assert_int_equal(named(f, "#1")->depth, 1000);
    assert_refused(f, numbered(f, 1000, "id", "parent", "{'id': 1001}"), SKY_ERR_LIMIT_EXCEEDED, "1000");
    assert_refused(f, numbered(f, 2000, "id", "parent", "{'id': 2001, 'parent': 1}"), SKY_ERR_INVALID_SCENE,
                   "cycle");
}

static void the_number_of_entities_has_a_limit(void **state)
{
    fixture *f = *state;
    sky_buf records = {0};
    for (int i = 0; i <= SKY_MAX_ENTITIES; i++)
        sky_buf_puts(&records, "{},");
    const char *document = document_with(f, records.data);
    sky_buf_free(&records);
    assert_refused(f, document, SKY_ERR_LIMIT_EXCEEDED, "at most 1000000");
}

static void repeated_warnings_fold(void **state)
{
    fixture *f = *state;
    load(f, numbered(f, 500, "id", "reviewer", "{}"));
    assert_string_equal(warnings_of(f),
                        "a.sky.json:2: entity #1: unknown entity key 'reviewer'; it is kept as it is"
                        " (and 499 more like it)\n");

    for (int i = 0; i < 150; i++)
        sky_warn(&f->warnings, "", "number %d", i);
    assert_contains(warnings_of(f), "number 98\n51 more warnings are not shown\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCENE_TEST(save_load_save_gives_the_same_bytes),
        SCENE_TEST(nothing_is_dropped),
        SCENE_TEST(what_is_kept_is_reported),
        SCENE_TEST(a_saved_file_has_this_layout),
        SCENE_TEST(ids_stay_retired),
        SCENE_TEST(a_child_may_come_before_its_parent),
        SCENE_TEST(files_load_as_people_save_them),
        SCENE_TEST(a_bad_entity_is_named_with_its_line_and_field),
        SCENE_TEST(a_bad_document_is_refused),
        SCENE_TEST(depth_has_a_limit),
        SCENE_TEST(the_number_of_entities_has_a_limit),
        SCENE_TEST(repeated_warnings_fold),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
