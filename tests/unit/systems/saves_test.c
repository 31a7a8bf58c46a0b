#include <dirent.h>
#include <stdio.h>
#include <unistd.h>

#include "game.h"
#include "sim/play.h"

#define FOLDER ".skywalker/saves"
#define PERSIST "'components': {'persist': {}}"
#define RUNS(file) "'behaviors': [{'name': 'Script', 'path': '" file ".wander'}]"
#define HERO "{'id': 1, 'name': 'Hero', " PERSIST ", " RUNS("hero") "}"
#define MENU "{'id': 9, 'name': 'Menu', " RUNS("menu") "}"

static void put(const bench *b, const char *name, const char *text)
{
    test_write_file(b->folder, name, text);
}

static void start(bench *b, const char *entities, int ticks)
{
    bench_restart(b, NULL);
    load_scene(b, entities);
    step_game(b, ticks);
}

static void save(bench *b, const char *slot)
{
    call_tool(b, "save_game", "{'slot': '%s'}", slot);
}

static void load(bench *b, const char *slot)
{
    call_tool(b, "load_game", "{'slot': '%s'}", slot);
}

static void press(bench *b, const char *key)
{
    call_tool(b, "sim_input", "{'press': ['%s']}", key);
    step_game(b, 2);
}

static void assert_true_in_game(bench *b, const char *expression)
{
    call_tool(b, "wander_eval", "{'expression': '%s'}", expression);
    if (!sky_json_is(result_at(b, "value"), SKY_JSON_BOOL) || !result_at(b, "value")->boolean)
        fail_msg("%s: %s", expression, b->result.text);
}

static void assert_log(bench *b, const char *expected)
{
    sky_buf lines = {0};
    call_tool(b, "logs", "{}");
    SKY_JSON_EACH(message, result_at(b, "messages"))
        sky_buf_printf(&lines, "%s%s", lines.size ? "|" : "",
                       sky_json_str(sky_json_get(message, "text")).data);
    assert_string_equal(sky_buf_str(&lines).data, expected);
    sky_buf_free(&lines);
}

static size_t count_files(const bench *b)
{
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/" FOLDER, b->folder);
    DIR *folder = opendir(path);
    size_t count = 0;
    while (folder && readdir(folder))
        count++;
    return folder && closedir(folder) == 0 ? count - 2 : 0;
}

static uint64_t hash_of(const bench *b)
{
    return sky_sim_hash(b->workspace->sim);
}

/* What comes back */

static void each_mode_restores_its_own(void **state)
{
    bench *b = *state;
    start(b,
          "{'name': 'All', 'vars': {'n': 1, 'gone': 1}, 'components': {'light': {}, 'persist': {}}},"
          "{'name': 'Some', 'vars': {'n': 1, 'm': 1}, 'components': {'light': {}, 'persist': {'mode': "
          "'fields', "
          "'vars': false, 'fields': ['transform', 'light.range', 'vars.m', 'light.rnage']}}},"
          "{'name': 'Vars', 'vars': {'n': 1}, 'components': {'light': {}, 'persist': {'mode': 'vars'}}},"
          "{'name': 'Other', 'vars': {'n': 1}, 'components': {'light': {}}}",
          1);
    call_tool(b, "entity_update", "{'entity': 1, 'vars': {'gone': null}}");
    save(b, "a");
    assert_result(b, "entities", "3");
    assert_says(b, "did you mean \"range\"?");
    for (int id = 1; id <= 4; id++)
        call_tool(
            b, "entity_update",
            "{'entity': %d, 'name': 'New%d', 'tags': ['t'], 'vars': {'n': 2, 'm': 2, 'gone': 2}, "
            "'components': "
            "{'camera': {}, 'transform': {'position': [5, 0, 0]}, 'light': {'range': 3, 'intensity': 3}}}",
            id, id);
    call_tool(b, "entity_update", "{'entity': 1, 'parent': 4, 'enabled': false}");
    load(b, "a");
    assert_names(b, "All New2 New3 New4");
    call_tool(b, "entity_get", "{'entity': 1}");
    assert_result(b, "vars", "{'n':1}");
    assert_result(b, "parent", "0");
    assert_result(b, "enabled", "true");
    assert_result(b, "tags", "[]");
    assert_null(result_at(b, "components.camera"));
    call_tool(b, "entity_get", "{'entity': 2}");
    assert_result(b, "vars", "{'n':2,'gone':2,'m':1}");
    assert_result(b, "components.transform.position", "[0,0,0]");
    assert_result(b, "components.light.range", "10");
    assert_result(b, "components.light.intensity", "3");
    assert_true_in_game(b, "find(`New3`).n == 1 and find(`New3`).position.x == 5 and find(`New4`).n == 2");
}

static void a_destroyed_entity_returns_with_its_children_in_its_place(void **state)
{
    bench *b = *state;
    put(b, "hero.wander", "var n = 0\non tick n += 1 end");
    start(b,
          "{'id': 1, 'name': 'Car', " PERSIST
          "}, {'id': 2, 'name': 'Camera'}, {'id': 3, 'name': 'Wheel', 'parent': 1, " RUNS("hero") "}",
          4);
    save(b, "a");
    call_tool(b, "entity_delete", "{'entity': 'Car'}");
    call_tool(b, "entity_create", "{'name': 'Bus', " PERSIST "}");
    call_tool(b, "entity_update", "{'entity': 'Camera', 'parent': 'Bus'}");
    call_tool(b, "entity_create", "{'name': 'Seat', 'parent': 'Bus'}");
    load(b, "a");
    assert_result(b, "spawned", "1");
    assert_result(b, "destroyed", "1");
    assert_names(b, "Car Camera Wheel");
    step_game(b, 1);
    assert_true_in_game(b, "find(`#3`).n == 5 and find(`#3`).parent == find(`#1`)");
    call_tool(b, "entity_create", "{'name': 'Next'}");
    assert_result(b, "id", "4");
}

static void a_paused_game_keeps_what_its_scripts_were_sent(void **state)
{
    bench *b = *state;
    put(b, "hero.wander", "on event \"mail\" log \"got {data.n}\" end");
    put(b, "menu.wander", "on pause log \"pause\" end\non resume log \"resume\" end");
    start(b, HERO ", " MENU, 1);
    call_tool(b, "sim_control", "{'action': 'pause_game'}");
    call_tool(b, "sim_input", "{'event': 'mail', 'data': {'n': 7}}");
    step_game(b, 2);
    save(b, "a");
    start(b, HERO ", " MENU, 1);
    load(b, "a");
    step_game(b, 5);
    assert_log(b, "pause");
    call_tool(b, "sim_control", "{'action': 'resume_game'}");
    step_game(b, 1);
    assert_log(b, "pause|got 7|resume");
}

static void a_load_goes_to_the_scene_of_the_save(void **state)
{
    static const char *const entities =
        "{'id': 1, 'name': 'Hero', 'components': {'persist': {'id': 'hero'}, 'carry': {}}, " RUNS("hero") "}";
    bench *b = *state;
    put(b, "hero.wander",
        "var n = 0\non tick n += random() end\non key \"c\" change_scene(\"cave.sky.json\") end\n"
        "on scene_loaded\ndestroy find(\"Bat\")\ngame_var(\"ore\", find(\"Ore\"))\nend");
    put(b, "cave.sky.json",
        "{\"format\": \"skywalker.scene\", \"entities\": [{\"name\": \"Bat\", \"persist\": {}}, {\"name\": "
        "\"Ore\", \"persist\": {}}]}");
    start(b, entities, 1);
    press(b, "c");
    step_game(b, 3);
    save(b, "a");
    step_game(b, 10);
    const uint64_t unbroken = hash_of(b);
    start(b, entities, 2);
    load(b, "a");
    assert_result(b, "sceneChanged", "true");
    step_game(b, 10);
    assert_names(b, "Hero Ore");
    assert_true_in_game(b, "game_var(`ore`).name == `Ore`");
    assert_int_equal(hash_of(b), unbroken);
}

/* A game that has changed */

static void changed_code_keeps_what_still_fits(void **state)
{
    bench *b = *state;
    put(b, "hero.wander",
        "on start\nlet kept = \"kept\"\nwait 0.2\nlog kept\nend\n"
        "on start\nlet n = 1\nwait 0.1\nlog n\nend\n"
        "on start\nwait 0.1\nlog \"cut\"\nend\n"
        "state Old\non tick\nend\nend\non tick\nafter 0.01 log \"once\" end\nend");
    start(b, HERO, 2);
    save(b, "a");
    put(b, "hero.wander",
        "var added = 4 + 1\non tick\nevery 9 log \"new\" end\nafter 0.01 log \"once\" end\nend\n"
        "on start\nlet early = [1]\nlog early\nlet kept = \"new\"\nwait 5\n\nwait 0.2\nlog \"{kept} "
        "{added}\"\nend\n"
        "on start\nlet n = \"text\"\nwait 0.1\nlog n\nend\n"
        "state New\non enter\nlog \"entered\"\nend\nend");
    bench_restart(b, NULL);
    load_scene(b, HERO);
    call_tool(b, "sim_control", "{'action': 'play'}");
    load(b, "a");
    assert_int_equal(result_size(b, "warnings"), 3);
    assert_says(b, "no longer has the state Old");
    assert_says(b, "on start (2) is dropped: the save has no fitting value for 'n'");
    assert_says(b, "on start (3) is dropped: the code no longer has this wait");
    step_game(b, 20);
    assert_log(b, "entered|kept 5");
}

static void a_changed_scene_keeps_its_news_and_the_saves_references(void **state)
{
    bench *b = *state;
    put(b, "hero.wander",
        "var pet = none\non key \"p\"\npet = spawn(\"cube\", (0, 0, 0), \"Pet\")\npet.persist.vars = true\n"
        "pet.owner = self\nend");
    start(b, "{'id': 1, 'name': 'Hero', 'components': {'persist': {'id': 'hero'}}, " RUNS("hero") "}", 1);
    press(b, "p");
    save(b, "a");
    start(b,
          "{'id': 2, 'name': 'Coin', " PERSIST "}, {'id': 7, 'name': 'Hero', 'vars': {'luck': 3}, "
          "'components': {'light': {}, 'persist': {'id': 'hero'}}, " RUNS("hero") "}",
          1);
    load(b, "a");
    assert_true_in_game(
        b, "find(`#7`).pet.name == `Pet` and find(`Pet`).owner == find(`#7`) and find(`#2`).name == `Coin`");
    assert_true_in_game(b, "find(`#7`).luck == 3 and find(`#7`).light.range == 10");
}

static void put_wolf(const bench *b, const char *cry)
{
    char text[400];
    snprintf(text, sizeof text,
             "{\"format\": \"skywalker.prefab\", \"root\": {\"name\": \"Wolf\", \"persist\": {}, "
             "\"children\": [{\"name\": "
             "\"Head\", \"behaviors\": [{\"source\": \"on start\\nlet n = 3\\nwait 0.1\\nlog '%s' + "
             "n\\nend\"}]}]}}",
             cry);
    put(b, "wolf.prefab.json", text);
}

static void a_recreated_instance_runs_its_prefabs_new_code(void **state)
{
    bench *b = *state;
    put_wolf(b, "old");
    put(b, "hero.wander", "on key \"w\" spawn(\"prefab:wolf.prefab.json\") end");
    start(b, HERO, 1);
    press(b, "w");
    save(b, "a");
    put_wolf(b, "new");
    start(b, HERO, 1);
    load(b, "a");
    step_game(b, 10);
    assert_log(b, "new3");
}

static void an_older_save_is_migrated_one_version_at_a_time(void **state)
{
    static const char *const faults[][2] = {
        {"fn migrate(from, data)\ndata.version = 0\nend", "end it with: return data"},
        {"fn migrate(from, data)\nreturn 1 / (from - 1)\nend", "m.wander:2: "},
        {"fn migrate(from, data)\nwhile true\nend\nend", "steps"},
        {"fn migrate(from, data)\nspawn(\"cube\")\nend", "may only read"},
        {"fn migrate(from, data)\nreturn self.position\nend", "no entity"},
        {"fn migrate(from, data)\nreturn {}\nend", "scene"},
        {"fn migrate(data)\nend", "there is no fn migrate(from, data)"},
        {"fn migrate(", "m.wander:1: "},
    };
    bench *b = *state;
    put(b, "hero.wander", "var hp = 5\non start game_var(\"gold\", 1) end\non loaded log data.version end");
    start(b, HERO, 1);
    save(b, "a");
    put(b, "game.json", "{\"saves\": {\"version\": 3, \"migrate\": \"m.wander\"}}");
    const uint64_t before = hash_of(b);
    for (size_t i = 0; i < SKY_COUNT(faults); i++) {
        put(b, "m.wander", faults[i][0]);
        assert_false(attempt(b, "load_game", "{'slot': 'a'}"));
        assert_says(b, faults[i][1]);
        assert_int_equal(hash_of(b), before);
    }
    put(b, "m.wander",
        "fn migrate(from, data)\nlog \"from {from}\"\ndata.globals.gold = data.globals.gold * 10 + from\n"
        "data.entities[0].entity.vars.hp *= 2\n"
        "data.entities[0].entity.components[\"transform\"].position = (from, 0, 0)\nreturn data\nend");
    load(b, "a");
    assert_result(b, "migratedFrom", "1");
    step_game(b, 1);
    assert_log(b, "from 1|from 2|3");
    assert_true_in_game(b,
                        "game_var(`gold`) == 112 and find(`Hero`).hp == 20 and find(`Hero`).position.x == 2");
    save(b, "a");
    put(b, "game.json", "{\"saves\": {\"version\": 2}}");
    refuse(b, "save_too_new", "load_game", "{'slot': 'a'}");
}

/* Slots */

static void slots_have_a_limit_and_two_forms(void **state)
{
    bench *b = *state;
    put(b, "game.json", "{\"saves\": {\"maxSlots\": 1}}");
    start(b, "{'name': 'Hero', " PERSIST "}", 1);
    save(b, "b");
    save(b, "autosave");
    save(b, "quicksave");
    refuse(b, "slot_limit", "save_game", "{'slot': 'c'}");
    refuse(b, "invalid_slot", "save_game", "{'slot': '../b'}");
    put(b, "game.json", "{\"saves\": {\"maxSlots\": 1, \"compress\": true}}");
    call_tool(b, "save_game", "{'slot': 'b', 'meta': {'at': [1, 2, 3]}}");
    assert_result(b, "file", "'" FOLDER "/b.save.json.gz'");
    assert_int_equal(count_files(b), 3);
    load(b, "b");
    assert_result(b, "compressed", "true");

    put(b, FOLDER "/autosave.save.json", "{\"format\": \"skywalker.save\", \"formatVersion\": 2}");
    refuse(b, "save_too_new", "load_game", "{'slot': 'autosave'}");
    call_tool(b, "sim_control", "{'action': 'stop'}");
    call_tool(b, "save_delete", "{'slot': 'quicksave'}");
    refuse(b, "save_not_found", "save_delete", "{'slot': 'quicksave'}");
    refuse(b, "not_playing", "load_game", "{'slot': 'b'}");
    call_tool(b, "save_list", "{}");
    assert_int_equal(result_size(b, "slots"), 1);
    assert_int_equal(result_size(b, "warnings"), 1);
    assert_result(b, "slots.0.meta", "{'at':[1,2,3]}");
    assert_true_in_game(b, "has_save(`b`) and game_var(`x`) == none");

    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/" FOLDER "/b.save.json.gz", b->folder);
    assert_int_equal(truncate(path, 100), 0);
    step_game(b, 1);
    refuse(b, "save_corrupted", "load_game", "{'slot': 'b'}");
}

static void a_failed_write_leaves_the_good_save(void **state)
{
    bench *b = *state;
    start(b, "{'name': 'Hero', " PERSIST "}", 1);
    save(b, "a");
    char *good = project_file(b, FOLDER "/a.save.json");
    step_game(b, 1);
    size_t nth = 1;
    for (;; nth++) {
        test_fill_disk(nth);
        const bool saved = attempt(b, "save_game", "{'slot': 'a'}");
        (void)test_disk_filled();
        if (saved)
            break;
        char *text = project_file(b, FOLDER "/a.save.json");
        assert_string_equal(text, good);
        assert_int_equal(count_files(b), 1);
        free(text);
    }
    assert_true(nth > 3);
    *strstr(good, "Hero") = 'Z';
    put(b, FOLDER "/a.save.json", good);
    refuse(b, "save_corrupted", "load_game", "{'slot': 'a'}");
    free(good);
}

static void a_link_leads_no_save_out_of_the_project(void **state)
{
    bench *b = *state;
    char path[PATH_MAX];
    start(b, "{'name': 'Hero'}", 1);
    save(b, "a");
    put(b, "precious.txt", "mine");
    snprintf(path, sizeof path, "%s/" FOLDER "/b.save.json", b->folder);
    assert_int_equal(symlink("../../precious.txt", path), 0);
    refuse(b, "io_error", "save_game", "{'slot': 'b'}");
    refuse(b, "save_not_found", "load_game", "{'slot': 'b'}");
}

static void inspecting_shows_what_a_load_would_change(void **state)
{
    bench *b = *state;
    start(b, "{'name': 'A', " PERSIST "}, {'name': 'B', " PERSIST "}, {'name': 'C', " PERSIST "}", 1);
    save(b, "a");
    call_tool(b, "entity_update",
              "{'entity': 'B', 'vars': {'n': 1}, 'components': {'transform': {'scale': 2}}}");
    call_tool(b, "entity_delete", "{'entity': 'C'}");
    call_tool(b, "entity_create", "{'name': 'D', " PERSIST "}");
    call_tool(b, "save_inspect", "{'slot': 'a', 'max_diffs': 1}");
    assert_result(b, "summary", "{'same':1,'differs':1,'missing':1,'destroyedInSave':0,'notInSave':1}");
    assert_result(b, "entities.1.diffs", "[{'path':'transform.scale','saved':[1,1,1],'current':[2,2,2]}]");
    assert_says(b, "only 1 of the 2 differences");
    save(b, "b");
    load(b, "a");
    call_tool(b, "save_inspect", "{'slot': 'b'}");
    assert_result(b, "summary.destroyedInSave", "1");
}

/* Scripts */

static const char *const menu =
    "var seen = 0\n"
    "on tick if has_save(\"a\") then seen += list_saves().length end end\n"
    "on key \"s\" save_game(\"a\", {at: (1, 2, 3)}) end\n"
    "on key \"b\" save_game(\"b\") end\n"
    "on key \"l\" log load_game(\"a\") end\n"
    "on key \"d\" log [delete_save(\"a\"), delete_save(\"a\"), list_saves()] end\n"
    "on saved log \"saved {data.slot} {data.meta.at.z}\" end\n"
    "on loaded log \"loaded {list_saves()[0].keys()}\" end\n"
    "on event \"save_failed\" log data.error end\n";

static void start_with_menu(bench *b)
{
    put(b, "game.json", "{\"saves\": {\"maxSlots\": 1}}");
    put(b, "hero.wander", "var n = 0\non tick n += random() + frame end");
    put(b, "menu.wander", menu);
    start(b, HERO ", " MENU, 1);
}

static void scripts_hear_how_it_went(void **state)
{
    bench *b = *state;
    start_with_menu(b);
    for (const char *key = "lsbld"; *key; key++)
        press(b, (char[]){*key, 0});
    assert_log(b, "false|saved a 3|slot_limit|true|loaded [\"slot\", \"meta\", \"play_time\", \"saved_at\", "
                  "\"version\", \"scene\"]|[true, false, []]");
    assert_int_equal(count_files(b), 0);
    put(b, FOLDER "/a.save.json", "{");
    press(b, "l");
    assert_result(b, "messages.1.code", "'save_corrupted'");
    refuse(b, "eval_error", "wander_eval", "{'expression': 'game_var(`x`, 1)'}");
}

static void rewinds_and_replays_need_no_slots_and_write_none(void **state)
{
    bench *b = *state;
    start_with_menu(b);
    for (const char *key = "sbl"; *key; key++)
        press(b, (char[]){*key, 0});
    step_game(b, 100);
    load(b, "a");
    save(b, "autosave");
    step_game(b, 3);
    const uint64_t middle = hash_of(b);
    call_tool(b, "save_delete", "{'slot': 'autosave'}");
    press(b, "d");
    call_tool(b, "sim_replay", "{'action': 'save', 'path': 'run.replay'}");
    call_tool(b, "sim_control", "{'action': 'rewind', 'frame': 110}");
    assert_int_equal(hash_of(b), middle);
    assert_true_in_game(b, "frame == 5 and not has_save(`a`)");
    call_tool(b, "sim_control", "{'action': 'stop'}");
    call_tool(b, "sim_replay", "{'action': 'load', 'path': 'run.replay'}");
    assert_says(b, "matches");
    assert_int_equal(count_files(b), 0);
}

static void a_test_has_slots_of_its_own(void **state)
{
    bench *b = *state;
    put(b, "hero.wander",
        "var n = 0\ntest \"round trip\"\nexpect not has_save(\"a\")\nn = 1\nsave_game(\"b\")\nwait frames 1\n"
        "n = 2\nexpect load_game(\"b\")\nwait frames 1\nexpect n == 1\nexpect delete_save(\"b\")\n"
        "wait frames 1\nexpect list_saves() == []\nend");
    start(b, HERO, 1);
    save(b, "a");
    call_tool(b, "sim_control", "{'action': 'stop'}");
    call_tool(b, "wander_test", "{'entity': 'Hero', 'name': 'Script'}");
    assert_result(b, "passed", "1");
    assert_int_equal(count_files(b), 1);
}

static void asking_in_every_tick_costs_no_memory_and_no_record(void **state)
{
    bench *b = *state;
    start_with_menu(b);
    press(b, "s");
    sky_sim *sim = b->workspace->sim;
    const size_t lines = sim->record.log.lines.count, allocations = test_allocation_count();
    sky_error err;
    for (int i = 0; i < 20; i++)
        assert_ok(sky_sim_tick(sim, &err), &err);
    assert_int_equal(sim->record.log.lines.count, lines);
#ifndef SKY_SANITIZE
    assert_int_equal(test_allocation_count(), allocations);
#endif
    (void)allocations;
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GAME_TEST(each_mode_restores_its_own),
        GAME_TEST(a_destroyed_entity_returns_with_its_children_in_its_place),
        GAME_TEST(a_paused_game_keeps_what_its_scripts_were_sent),
        GAME_TEST(a_load_goes_to_the_scene_of_the_save),
        GAME_TEST(changed_code_keeps_what_still_fits),
        GAME_TEST(a_changed_scene_keeps_its_news_and_the_saves_references),
        GAME_TEST(a_recreated_instance_runs_its_prefabs_new_code),
        GAME_TEST(an_older_save_is_migrated_one_version_at_a_time),
        GAME_TEST(slots_have_a_limit_and_two_forms),
        GAME_TEST(a_failed_write_leaves_the_good_save),
        GAME_TEST(a_link_leads_no_save_out_of_the_project),
        GAME_TEST(inspecting_shows_what_a_load_would_change),
        GAME_TEST(scripts_hear_how_it_went),
        GAME_TEST(rewinds_and_replays_need_no_slots_and_write_none),
        GAME_TEST(a_test_has_slots_of_its_own),
        GAME_TEST(asking_in_every_tick_costs_no_memory_and_no_record),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
