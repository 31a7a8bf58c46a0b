/* Prefabs: their files, their instances in a scene's file, their tools, and spawning them. */
#include <stdlib.h>

#include "base/random.h"
#include "bench.h"

#define LAMP "lamp.prefab.json"
#define BULB(light) "{'pid': 2, 'name': 'Bulb', 'light': {" light "}}"
#define CORD "{'pid': 3, 'name': 'Cord', 'joint': {'target': {'pid': 2}}}"

static void write_json(const bench *b, const char *name, const char *json)
{
    char *text = sky_str_copy(sky_str_of(json));
    for (char *c = text; *c; c++)
        *c = (char)(*c == '\'' ? '"' : *c);
    test_write_file(b->folder, name, text);
    free(text);
}

#define write_lamp(b, children) \
    write_json(b, LAMP, \
               "{'format': 'skywalker.prefab', 'version': 2, 'root': {'pid': 1, 'name': 'Lamp'," \
               " 'tags': ['prop'], 'children': [" children "]}}")

/* Left is 1 with Bulb 2 and Cord 3. Right is 4, 5 and 6. */
static void two_lamps(bench *b)
{
    write_lamp(b, BULB("'range': 8") "," CORD);
    call_tool(b, "prefab_instantiate", "{'prefab': '" LAMP "', 'name': 'Left'}");
    call_tool(b, "prefab_instantiate", "{'prefab': 'prefab:" LAMP "', 'name': 'Right'}");
}

static void assert_has(bench *b, int entity, const char *path, const char *expected)
{
    call_tool(b, "entity_get", "{'entity': %d}", entity);
    assert_result(b, path, expected);
}

static void set_light(bench *b, int entity, const char *fields)
{
    call_tool(b, "entity_update", "{'entity': %d, 'components': {'light': {%s}}}", entity, fields);
}

static void save(bench *b)
{
    call_tool(b, "scene_save", "{'path': 'main.sky.json', 'force': true}");
}

static void reload(bench *b)
{
    save(b);
    call_tool(b, "scene_load", "{'path': 'main.sky.json'}");
}

static void assert_file_has(const bench *b, const char *name, const char *part)
{
    char *text = project_file(b, name);
    assert_contains(text, part);
    free(text);
}

/* Files */

static void an_old_file_gets_pids_and_keeps_what_is_unknown(void **state)
{
    bench *b = *state;
    write_json(b, LAMP,
               "\xEF\xBB\xBF{'format': 'skywalker.prefab', 'version': 1, 'by': 'Ann', // note\r\n"
               "'root': {'name': 'Lamp', 'lod': 2, 'children': [{'name': 'Arm', 'children': [{'name': 'Tip',"
               " 'components': {'body': {'mass': 2}}}]}, {'name': 'Foot', 'joint': {'target': 'Tip'}},]}}");
    call_tool(b, "entity_create", "{'name': 'Tip'}");
    call_tool(b, "prefab_instantiate", "{'prefab': '" LAMP "'}");
    assert_names(b, "Tip Lamp Arm Tip Foot");
    assert_has(b, 5, "prefab", "{'instance':2,'pid':4}");
    assert_result(b, "components.joint.target.id", "4");

    set_light(b, 3, "");
    call_tool(b, "prefab_apply", "{'entity': 3}");
    assert_file_has(b, LAMP, "\"by\": \"Ann\"");
    assert_file_has(b, LAMP, "\"lod\": 2");
    assert_file_has(b, LAMP, "\"mass\": 2");
}

static void a_bad_file_is_named_with_its_line(void **state)
{
    bench *b = *state;
    static const char *const cases[][2] = {
        {"{'format': 'skywalker.scene'}", LAMP ":1: this is not a prefab"},
        {"{'format': 'skywalker.prefab'}", LAMP ":1: a prefab needs a root"},
        {"{'format': 'skywalker.prefab',\n'version': 3}", LAMP ":2: version is above 2"},
        {"{'format': 'skywalker.prefab',\n'root': {'children': [1]}}", LAMP ":2: each of the children"},
        {"{'format': 'skywalker.prefab', 'root': {\n\n'light': {'range': 'far'}}}",
         LAMP ":3: pid 1: light.range"},
        {"{'format':\n", LAMP ":2:"},
    };
    refuse(b, "not_found", "prefab_instantiate", "{'prefab': '" LAMP "'}");
    refuse(b, "invalid_path", "prefab_instantiate", "{'prefab': '../" LAMP "'}");
    for (size_t i = 0; i < SKY_COUNT(cases); i++) {
        write_json(b, LAMP, cases[i][0]);
        refuse(b, "invalid_prefab", "prefab_instantiate", "{'prefab': '" LAMP "'}");
        assert_says(b, cases[i][1]);
    }
}

static void creating_flattens_instances_and_writes_links_by_pid(void **state)
{
    bench *b = *state;
    two_lamps(b);
    call_tool(b, "entity_create", "{'name': 'Pole', 'components': {'joint': {'target': 'Right'}}}");
    call_tool(b, "entity_update", "{'entity': 'Left', 'parent': 'Pole'}");
    refuse(b, "invalid_path", "prefab_create", "{'entity': 'Pole', 'path': 'pole.json'}");
    call_tool(b, "prefab_create", "{'entity': 'Pole', 'path': 'pole.prefab.json', 'tags': ['street']}");
    assert_file_has(b, "pole.prefab.json.meta", "street");
    call_tool(b, "prefab_overrides", "{'entity': 'Left'}");
    assert_says(b, "#7 Pole, from pole.prefab.json: 0 overrides, 0 removed, 0 added");

    call_tool(b, "prefab_instantiate", "{'prefab': 'pole.prefab.json'}");
    assert_has(b, 8, "components.joint.target", "{'id':4,'name':'Right'}");
    assert_has(b, 11, "components.joint.target", "{'id':10,'name':'Bulb'}");
}

static void replacing_a_prefab_keeps_the_pids_of_namesakes(void **state)
{
    bench *b = *state;
    two_lamps(b);
    set_light(b, 2, "'range': 3");
    call_tool(b, "entity_create", "{'name': 'New'}");
    call_tool(b, "entity_create", "{'name': 'Shade', 'parent': 'New'}");
    call_tool(b, "entity_create", "{'name': 'Bulb', 'parent': 'New', 'components': {'light': {'size': 2}}}");
    call_tool(b, "prefab_create", "{'entity': 'New', 'path': '" LAMP "', 'link': false}");
    assert_says(b, "updated 2 other instances");
    assert_names(b, "Left Bulb Right Bulb New Shade Bulb Shade Shade");
    assert_has(b, 2, "components.light.range", "3");
    assert_result(b, "components.light.size", "2");
}

/* Instances in a scene's file */

static void a_change_to_the_file_never_becomes_an_override(void **state)
{
    bench *b = *state;
    two_lamps(b);
    set_light(b, 2, "'intensity': 5");
    write_lamp(b, BULB("'range': 20") "," CORD ", {'name': 'Shade'}");
    reload(b);
    assert_names(b, "Left Bulb Cord Shade Right Bulb Cord Shade");
    assert_has(b, 2, "components.light.range", "20");
    assert_result(b, "components.light.intensity", "5");
}

static void members_that_move_or_go_stay_so(void **state)
{
    bench *b = *state;
    two_lamps(b);
    call_tool(b, "entity_update", "{'entity': 2, 'parent': 3}");
    call_tool(b, "entity_update", "{'entity': 5, 'parent': 0}");
    assert_null(result_at(b, "prefab"));
    call_tool(b, "entity_delete", "{'entity': 6}");
    reload(b);
    assert_names(b, "Left Cord Bulb Right Bulb");
    assert_has(b, 2, "parent", "3");
    assert_has(b, 3, "components.joint.target.id", "2");
    call_tool(b, "prefab_overrides", "{'entity': 4}");
    assert_result(b, "removed", "[2,3]");
}

static void what_cannot_be_kept_is_a_warning(void **state)
{
    bench *b = *state;
    write_lamp(b, BULB(""));
    load_scene(b, "{'id': 1, 'prefab': {'source': '" LAMP "', 'overrides':"
                  " [{'pid': 2, 'property': 'enabled', 'value': false, 'why': 'daytime'}]}},"
                  "{'id': 2, 'prefab': {'source': 'gone.prefab.json'}}");
    assert_says(b, "which a save drops");
    call_tool(b, "prefab_unpack", "{'entity': 2}");
    assert_says(b, "without its members");

    write_lamp(b, BULB("") "," CORD);
    call_tool(b, "prefab_create", "{'entity': 1, 'path': '" LAMP "'}");
    assert_says(b, "those changes are replaced");
}

static void a_missing_prefab_loses_nothing(void **state)
{
    bench *b = *state;
    two_lamps(b);
    set_light(b, 2, "'range': 3");
    call_tool(b, "entity_create", "{'name': 'Moth', 'parent': 2, 'components': {'joint': {'target': 2}}}");
    call_tool(b, "entity_create", "{'name': 'Bulb'}");
    char *before = saved_text(b);
    write_json(b, LAMP, "<<<<<<< ours");
    reload(b);
    assert_says(b, LAMP);
    assert_names(b, "Left Right Moth Bulb");
    refuse(b, "not_found", "prefab_revert", "{'entity': 'Left'}");
    refuse(b, "invalid_prefab", "prefab_create", "{'entity': 'Left', 'path': 'x.prefab.json'}");
    assert_saves_as(b, before);
    free(before);
}

static void an_override_waits_for_its_node_to_return(void **state)
{
    bench *b = *state;
    two_lamps(b);
    set_light(b, 2, "'range': 3");
    call_tool(b, "entity_create", "{'name': 'Moth', 'parent': 2}");
    write_lamp(b, CORD);
    reload(b);
    assert_says(b, "no longer has the node \"Bulb\"");
    assert_has(b, 7, "parent", "1");
    write_lamp(b, BULB("") "," CORD);
    reload(b);
    call_tool(b, "prefab_overrides", "{'entity': 1}");
    assert_says(b, "light.range is 3, and 10 in the prefab");
}

static void the_expanded_form_loads_and_bad_blocks_do_not(void **state)
{
    bench *b = *state;
    write_lamp(b, BULB("") "," CORD);
    load_scene(
        b,
        "{'id': 9, 'name': 'Bulb', 'parent': 4, 'light': {'range': 1}, 'prefab': {'instance': 4, 'pid': 2}},"
        "{'id': 4, 'tags': ['prop'], 'prefab': {'instance': 4, 'pid': 1, 'source': '" LAMP "'}}");
    call_tool(b, "prefab_overrides", "{}");
    assert_says(b, "1 override, 1 removed, 0 added");

    write_scene(b, "{'id': 1, 'prefab': {'source': '" LAMP "', 'ids': {'2': 5}}}, {'id': 5}");
    refuse(b, "duplicate_id", "scene_load", "{'path': 'main.sky.json'}");
    write_scene(b, "{'id': 1, 'parent': 5, 'prefab': {'source': '" LAMP "', 'ids': {'2': 5}}}");
    refuse(b, "invalid_scene", "scene_load", "{'path': 'main.sky.json'}");
    write_scene(b, "{'prefab': {'source': '" LAMP
                   "', 'overrides': [{'pid': 2, 'property': 'tags', 'value': 1}]}}");
    refuse(b, "invalid_scene", "scene_load", "{'path': 'main.sky.json'}");
}

static void thousands_of_instances_load_and_save(void **state)
{
    bench *b = *state;
    enum { INSTANCES = 3000 };
    write_lamp(b, BULB("") "," CORD);
    sky_buf records = {0};
    for (int i = 0; i < INSTANCES; i++)
        sky_buf_printf(&records, "%s{'prefab': {'source': '" LAMP "'}}", i ? "," : "");
    load_scene(b, records.data);
    sky_buf_free(&records);
    reload(b);
    assert_int_equal(b->workspace->scene->count, 3 * INSTANCES);
}

/* Each entity as entity_get gives it, in the order of the ids, but for a membership that a save may end. */
static char *entities_text(bench *b)
{
    sky_buf text = {0};
    for (sky_id id = 1; id < b->workspace->scene->next_id; id++) {
        if (!attempt(b, "entity_get", "{'entity': %d}", (int)id))
            continue;
        static const char *const keys[] = {"id",     "name",   "parent",     "enabled", "tags",
                                           "vars.a", "vars.b", "components", "unique"};
        for (size_t i = 0; i < SKY_COUNT(keys); i++)
            sky_json_write(&text, result_at(b, keys[i]));
        sky_buf_put(&text, '\n');
    }
    sky_buf_put(&text, '\n');
    return sky_buf_take(&text);
}

static void assert_same_lines(uint64_t seed, const char *after, const char *before)
{
    for (size_t size; *after || *before; after += size, before += size) {
        size = strcspn(before, "\n") + 1;
        if (strncmp(after, before, size) != 0)
            fail_msg("seed %d:\n%.*s became\n%.*s", (int)seed, (int)size, before, (int)strcspn(after, "\n"),
                     after);
    }
}

static void edit_at_random(bench *b, sky_random *dice)
{
    static const char *const edits[][2] = {
        {"entity_update", "'parent': #"},
        {"entity_update", "'name': 'N#', 'unique': true"},
        {"entity_update", "'enabled': false, 'tags': ['t#']"},
        {"entity_update", "'vars': {'a': #, 'b': null}"},
        {"entity_update", "'vars': {'b': [#], 'a': null}"},
        {"entity_update", "'components': {'light': {'range': #}}"},
        {"entity_update", "'components': {'light': null, 'joint': {'target': #}}"},
        {"transform", "'position': [#, 0, 0]"},
        {"entity_create", "'name': 'Extra', 'parent': #"},
        {"entity_duplicate", "'count': 1"},
        {"entity_delete", ""},
        {"prefab_revert", "'all': true"},
        {"prefab_revert", "'all': false"},
        {"prefab_apply", "'property': ''"},
        {"prefab_apply", "'property': 'joint'"},
    };
    unsigned ids = (unsigned)b->workspace->scene->next_id;
    const char *const *edit = edits[sky_random_next(dice) % SKY_COUNT(edits)];
    sky_buf args = {0};
    if (strcmp(edit[0], "entity_create") != 0)
        sky_buf_printf(&args, "'entity': %u%s", 1 + sky_random_next(dice) % ids, *edit[1] ? ", " : "");
    for (const char *c = edit[1]; *c; c++) {
        if (*c == '#')
            sky_buf_printf(&args, "%u", 1 + sky_random_next(dice) % ids);
        else
            sky_buf_put(&args, *c);
    }
    attempt(b, edit[0], "{%s}", args.data);
    sky_buf_free(&args);
}

static void any_edit_survives_a_save_and_a_load(void **state)
{
    bench *b = *state;
    for (uint64_t seed = 1; seed <= 100; seed++) {
        sky_random dice = sky_random_seeded(seed);
        bench_clear(b);
        two_lamps(b);
        for (int round = 0; round < 3; round++) {
            for (int i = 0; i < 8; i++)
                edit_at_random(b, &dice);
            char *file = saved_text(b), *before = entities_text(b);
            reload(b);
            char *after = entities_text(b);
            assert_same_lines(seed, after, before);
            assert_saves_as(b, file);
            free(file);
            free(before);
            free(after);
        }
    }
}

/* Tools */

static void a_members_unknown_components_survive_whatever_their_names(void **state)
{
    static const char *const oddities[] = {
        "'': 1",
        "'name': 1",
        "'vars': {'a': 1}",
        "'components': 1",
        "'acme.glow': {'a': 1}",
        "'a\\u0000b': 1",
        "'light': {'a\\u0000b': 1}",
    };
    bench *b = *state;
    write_lamp(b, BULB(""));
    for (size_t i = 0; i < SKY_COUNT(oddities); i++) {
        sky_buf entities = {0}, before = {0}, after = {0};
        sky_buf_printf(&entities,
                       "{'id': 1, 'name': 'Lamp', 'prefab': {'instance': 1, 'pid': 1, 'source': '" LAMP "'}},"
                       "{'id': 2, 'name': 'Bulb', 'parent': 1, 'components': {%s},"
                       " 'prefab': {'instance': 1, 'pid': 2}}",
                       oddities[i]);
        load_scene(b, entities.data);
        call_tool(b, "entity_get", "{'entity': 2}");
        sky_json_write(&before, b->result.json);
        reload(b);
        call_tool(b, "entity_get", "{'entity': 2}");
        sky_json_write(&after, b->result.json);
        assert_string_equal(after.data, before.data);
        sky_buf_free(&entities);
        sky_buf_free(&before);
        sky_buf_free(&after);
    }
}

static void copies_of_roots_are_instances_and_of_members_are_not(void **state)
{
    bench *b = *state;
    two_lamps(b);
    call_tool(b, "entity_duplicate", "{'entities': [1, 5]}");
    assert_says(b, "[prefab " LAMP "]");
    assert_has(b, 9, "prefab", "{'instance':7,'pid':3}");
    assert_result(b, "components.joint.target.id", "8");
    call_tool(b, "entity_get", "{'entity': 10}");
    assert_null(result_at(b, "prefab"));
    refuse(b, "not_linked", "prefab_unpack", "{'entity': 10}");
}

static void revert_takes_a_property_an_entity_or_all(void **state)
{
    bench *b = *state;
    two_lamps(b);
    set_light(b, 2, "'range': 3, 'size': 1");
    call_tool(b, "entity_update", "{'entity': 1, 'tags': []}");
    call_tool(b, "entity_delete", "{'entity': 3}");
    char *edited = scene_text(b);
    call_tool(b, "prefab_revert", "{'entity': 2, 'property': 'light.rang'}");
    assert_says(b, "does not override light.rang");
    call_tool(b, "prefab_revert", "{'entity': 2, 'property': 'light.range'}");
    assert_result(b, "remaining", "2");
    call_tool(b, "prefab_revert", "{'entity': 2}");
    assert_result(b, "remaining", "1");
    call_tool(b, "prefab_revert", "{'entity': 2, 'all': true}");
    assert_result(b, "reverted", "2");
    assert_has(b, 7, "components.joint.target", "{'id':2,'name':'Bulb'}");

    for (int i = 0; i < 3; i++)
        call_tool(b, "history", "{'action': 'undo'}");
    assert_scene_is(b, edited);
    free(edited);
}

static void apply_reshapes_the_others_and_keeps_a_change_to_the_file(void **state)
{
    bench *b = *state;
    two_lamps(b);
    set_light(b, 5, "'size': 2");
    call_tool(b, "entity_create", "{'name': 'Shade', 'parent': 2}");
    call_tool(b, "entity_create", "{'name': 'Plug', 'parent': 6}");
    call_tool(b, "entity_delete", "{'entity': 3}");
    write_lamp(b, BULB("'range': 20") "," CORD);
    call_tool(b, "prefab_apply", "{'entity': 'Left'}");
    assert_result(b, "applied", "2");
    assert_result(b, "instances_updated", "2");
    assert_names(b, "Left Bulb Right Bulb Shade Plug Shade");
    assert_has(b, 5, "components.light.range", "20");
    assert_result(b, "components.light.size", "2");
    assert_has(b, 8, "parent", "4");

    call_tool(b, "sim_control", "{'action': 'step', 'ticks': 1}");
    refuse(b, "invalid_state", "prefab_apply", "{'entity': 'Right'}");
}

static void relink_takes_back_what_unpack_let_go(void **state)
{
    bench *b = *state;
    two_lamps(b);
    set_light(b, 5, "'range': 3");
    char *linked = saved_text(b);
    call_tool(b, "prefab_unpack", "{'entity': 2}");
    assert_result(b, "unlinked", "3");
    call_tool(b, "prefab_unpack", "{'entity': 4}");
    call_tool(b, "prefab_relink", "{'prefab': '" LAMP "', 'dry_run': true}");
    assert_result(b, "linked", "[1]");
    assert_result(b, "skipped", "[{'entity':4,'name':'Right','overrides':1}]");
    call_tool(b, "prefab_relink", "{'prefab': '" LAMP "', 'max_overrides': 1}");
    assert_saves_as(b, linked);
    free(linked);
}

static void on_surface_needs_a_surface(void **state)
{
    bench *b = *state;
    write_lamp(b, "{'mesh': {}}");
    refuse(b, "no_surface", "prefab_instantiate", "{'prefab': '" LAMP "', 'on_surface': true}");
    call_tool(b, "entity_create", "{'name': 'Floor', 'mesh': 'cube'}");
    call_tool(b, "prefab_instantiate", "{'prefab': '" LAMP "', 'position': [0, 4, 0], 'on_surface': true}");
    assert_says(b, "pos [0, 1, 0]");
}

/* Scripts */

static void spawned_scripts_start_next_tick_inside_their_instance(void **state)
{
    bench *b = *state;
    write_json(b, "gun.prefab.json",
               "{'format': 'skywalker.prefab', 'root': {'name': 'Gun', 'children': [{'name': 'Tip', "
               "'unique': true}],"
               " 'behaviors': [{'source': 'var ammo = 1\\nvar tip = 0\\non start\\n tip = "
               "find(\\'%Tip\\').id\\nend'}]}}");
    write_json(b, "game.json", "{'limits': {'entities': 6}}");
    load_script(b, "on tick\\n  spawn(`prefab:gun.prefab.json`, (1, 2, 3)).ammo = 9\\nend");
    call_tool(b, "sim_control", "{'action': 'step', 'ticks': 1}");
    assert_has(b, 2, "vars", "{'ammo':9}");
    assert_result(b, "components.transform.position", "[1,2,3]");

    write_json(b, "gun.prefab.json", "the play has read it already");
    call_tool(b, "sim_control", "{'action': 'step', 'ticks': 2}");
    assert_says(b, "spawn stops when the scene has 6 entities");
    assert_has(b, 4, "vars", "{'ammo':9,'tip':5}");
}

static void the_vars_of_a_spawn_beat_the_prefab_and_its_initializers(void **state)
{
    bench *b = *state;
    write_json(b, "gun.prefab.json",
               "{'format': 'skywalker.prefab', 'root': {'name': 'Gun', 'vars': {'ammo': 1, 'heat': 2},"
               " 'behaviors': [{'source': 'var range = 3\\nvar reach = range * 2'}]}}");
    load_script(b, "on start\\n  spawn(`prefab:gun.prefab.json`, self, none, {ammo: 9, range: 5})\\nend");
    call_tool(b, "sim_control", "{'action': 'step', 'ticks': 2}");
    assert_has(b, 2, "vars", "{'ammo':9,'heat':2,'range':5,'reach':10}");
    assert_has(b, 2, "name", "'Gun'");
}

/* Without memory */

static void every_failed_allocation_leaves_the_scene_as_it_was(void **state)
{
    bench *b = *state;
    static const char *const calls[][2] = {
        {"prefab_instantiate", "{'prefab': '" LAMP "'}"},
        {"entity_duplicate", "{'entities': [1, 4]}"},
        {"prefab_overrides", "{'entity': 1}"},
        {"prefab_apply", "{'entity': 2, 'property': 'light'}"},
        {"prefab_apply", "{'entity': 1}"},
        {"prefab_revert", "{'entity': 4, 'all': true}"},
        {"prefab_create", "{'entity': 4, 'path': '" LAMP "'}"},
        {"scene_save", "{'path': 'main.sky.json'}"},
        {"scene_load", "{'path': 'main.sky.json'}"},
    };
    two_lamps(b);
    set_light(b, 2, "'range': 3");
    set_light(b, 5, "'size': 3");
    call_tool(b, "entity_create", "{'name': 'Shade', 'parent': 2}");
    for (size_t i = 0; i < SKY_COUNT(calls); i++) {
        char *before = saved_text(b);
        for (size_t nth = 1;; nth++) {
            test_fail_allocation(nth);
            bool ok = attempt(b, calls[i][0], "%s", calls[i][1]), struck = test_allocation_failed();
            if (ok)
                break;
            assert_true(struck);
            assert_saves_as(b, before);
        }
        free(before);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        BENCH_TEST(an_old_file_gets_pids_and_keeps_what_is_unknown),
        BENCH_TEST(a_bad_file_is_named_with_its_line),
        BENCH_TEST(creating_flattens_instances_and_writes_links_by_pid),
        BENCH_TEST(replacing_a_prefab_keeps_the_pids_of_namesakes),
        BENCH_TEST(a_change_to_the_file_never_becomes_an_override),
        BENCH_TEST(members_that_move_or_go_stay_so),
        BENCH_TEST(what_cannot_be_kept_is_a_warning),
        BENCH_TEST(a_missing_prefab_loses_nothing),
        BENCH_TEST(an_override_waits_for_its_node_to_return),
        BENCH_TEST(the_expanded_form_loads_and_bad_blocks_do_not),
        BENCH_TEST(thousands_of_instances_load_and_save),
        BENCH_TEST(any_edit_survives_a_save_and_a_load),
        BENCH_TEST(a_members_unknown_components_survive_whatever_their_names),
        BENCH_TEST(copies_of_roots_are_instances_and_of_members_are_not),
        BENCH_TEST(revert_takes_a_property_an_entity_or_all),
        BENCH_TEST(apply_reshapes_the_others_and_keeps_a_change_to_the_file),
        BENCH_TEST(relink_takes_back_what_unpack_let_go),
        BENCH_TEST(on_surface_needs_a_surface),
        BENCH_TEST(spawned_scripts_start_next_tick_inside_their_instance),
        BENCH_TEST(the_vars_of_a_spawn_beat_the_prefab_and_its_initializers),
        BENCH_TEST(every_failed_allocation_leaves_the_scene_as_it_was),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
