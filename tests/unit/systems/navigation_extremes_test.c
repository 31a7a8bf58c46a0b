/* Extreme values in every field, builtin and tool of navigation. `navigation_extremes_test FIRST COUNT` runs
 * other seeds. */
#include "base/random.h"
#include "systems/navigation/navigation.h"
#include "systems/physics/components.h"
#include "tools/workspace.h"
#include "yard.h"

#define PICK(random, items) ((items)[sky_random_next(random) % SKY_COUNT(items)])

static uint64_t first_seed = 1, seed_count = 24;

typedef struct chaos {
    bench *bench;
    sky_random random;
    sky_arena arena; /* of its texts */
} chaos;

static bool one_in(chaos *c, uint32_t count)
{
    return sky_random_next(&c->random) % count == 0;
}

static const char *some_name(chaos *c)
{
    static const char *const names[] = {"Floor", "Wall", "Crate", "Scout", "Guard", "Idler"};
    return PICK(&c->random, names);
}

static const char *some_number(chaos *c, bool for_script)
{
    static const char *const plain[] = {"0",    "-0",   "1",  "-1", "0.3",  "2",
                                        "-2.5", "0.04", "20", "89", "32768"};
    static const char *const json[] = {"1e-45", "1e-20", "-65536", "1e8",
                                       "3e9",   "-1e19", "3.4e38", "-3.4e38"};
    static const char *const wander[] = {"pow(10, -44)", "pow(10, 8)",   "-pow(2, 31)",  "pow(10, 19)",
                                         "pow(10, 38)",  "-pow(10, 39)", "pow(10, 999)", "pow(-1, 0.5)"};
    return one_in(c, 2) ? PICK(&c->random, plain)
           : for_script ? PICK(&c->random, wander)
                        : PICK(&c->random, json);
}

static const char *some_vector(chaos *c, bool for_script)
{
    const char *parts[3];
    for (size_t i = 0; i < SKY_COUNT(parts); i++)
        parts[i] = one_in(c, 2) ? "1" : some_number(c, for_script);
    return sky_arena_printf(&c->arena, "%c%s, %s, %s%c", for_script ? '(' : '[', parts[0], parts[1], parts[2],
                            for_script ? ')' : ']');
}

static const char *some_place(chaos *c, bool for_script)
{
    if (one_in(c, 3))
        return sky_arena_printf(&c->arena, for_script ? "find(`%s`)" : "'%s'", some_name(c));
    return some_vector(c, for_script);
}

static const char *some_value(chaos *c, const sky_field *field, bool for_script)
{
    static const char *const paths[] = {"", "main.sky.json", "none.navmesh", "main.navmesh", "."};
    if (field->type == SKY_FIELD_VEC3)
        return some_vector(c, for_script);
    if (field->type == SKY_FIELD_BOOL)
        return one_in(c, 2) ? "true" : "false";
    if (field->type != SKY_FIELD_ENUM && field->type != SKY_FIELD_STRING)
        return some_number(c, for_script);
    const char *text = PICK(&c->random, paths);
    for (uint32_t i = 0; field->choices && field->choices[i]; i++)
        text = one_in(c, i + 1) ? field->choices[i] : text;
    return sky_arena_printf(&c->arena, for_script ? "`%s`" : "'%s'", text);
}

/* Mischief. A refusal is as good as an answer. */

static void run(chaos *c, const char *entity, const char *statement)
{
    call_tool(c->bench, "behavior_set", "{'entity': '%s', 'name': 'Wild', 'source': 'on %s\\n%s\\nend'}",
              entity, one_in(c, 2) ? "start" : "tick", statement);
}

static void write_field(chaos *c)
{
    static const struct {
        const char *entity;
        const sky_component_def *def;
    } parts[] = {
        {"Floor", &sky_nav_settings_def}, {"Scout", &sky_nav_agent_def},    {"Guard", &sky_nav_agent_def},
        {"Idler", &sky_nav_agent_def},    {"Crate", &sky_nav_obstacle_def}, {"Guard", &sky_character_def},
        {"Wall", &sky_collider_def},
    };
    const size_t part = sky_random_next(&c->random) % SKY_COUNT(parts);
    const sky_component_def *def = parts[part].def;
    const sky_field *field = &def->fields[sky_random_next(&c->random) % def->field_count];
    if (one_in(c, 2))
        run(c, parts[part].entity,
            sky_arena_printf(&c->arena, "self.%s.%s = %s", def->name, field->name,
                             some_value(c, field, true)));
    else
        attempt(c->bench, "entity_update", "{'entity': '%s', 'components': {'%s': {'%s': %s}}}",
                parts[part].entity, def->name, field->name, some_value(c, field, false));
}

static void write_transform(chaos *c)
{
    static const char *const members[] = {"position", "position", "rotation", "scale"};
    const char *name = some_name(c), *member = PICK(&c->random, members);
    if (one_in(c, 4))
        attempt(c->bench, "entity_update", "{'entity': '%s', 'parent': '%s'}", name, some_name(c));
    if (one_in(c, 2))
        run(c, name, sky_arena_printf(&c->arena, "self.%s = %s", member, some_vector(c, true)));
    else
        attempt(c->bench, "entity_update", "{'entity': '%s', 'components': {'transform': {'%s': %s}}}", name,
                member, some_vector(c, false));
}

static void call_builtin(chaos *c)
{
    const char *name = some_name(c), *from = some_place(c, true), *to = some_place(c, true);
    const char *const statements[] = {
        sky_arena_printf(&c->arena, "navigate(self, %s)", to),
        sky_arena_printf(&c->arena, "log path_length(%s, %s)", from, to),
        sky_arena_printf(&c->arena, "time_scale(%s)", some_number(c, true)),
        "stop_navigation(self)",
        "log arrived(self)",
        "self.enabled = false",
    };
    run(c, name, PICK(&c->random, statements));
}

static void call_nav_tool(chaos *c)
{
    static const char *const settings[] = {"agent_radius", "agent_height", "max_climb", "max_slope",
                                           "cell_size",    "cell_height",  "tile_size"};
    const char *from = some_place(c, false), *to = some_place(c, false),
               *setting = PICK(&c->random, settings);
    if (one_in(c, 3))
        attempt(c->bench, "nav_build", "{'%s': %s}", setting, some_number(c, false));
    else if (one_in(c, 2))
        attempt(c->bench, "nav_path", "{'from': %s, 'to': %s}", from, to);
    else
        attempt(c->bench, "nav_debug", "{'from': %s, 'to': %s, 'size': 64}", from, to);
}

static void load_small_yard(bench *b)
{
    load_yard(b, BOX("Floor", "0, -0.5, 0", "6, 1, 6", ", 'navmesh': {}"),
              BOX("Wall", "0, 1, -1", "0.4, 2, 3", ""),
              MESH("Crate", "cube", "2, 0.3, 2", "1, 1, 1", OBSTACLE),
              AGENT("Scout", "-2, 0, -2", TO("2, 0, -2"), ""),
              AGENT("Guard", "2, 0.9, -1", TO("-2, 0, 0"), CHARACTER), AGENT("Idler", "-1.5, 0, -1", "", ""));
}

/* What is not finite would be hashed differently from one CPU to the next, and could not be saved. */
static void assert_walkers_are_finite(bench *b, uint64_t seed)
{
    const sky_navigation *navigation = sky_system_state(b->workspace->sim, &sky_navigation_system);
    for (size_t i = 0; i < navigation->crowd.walkers.records.count; i++) {
        const sky_nav_walker *walker = navigation->crowd.walkers.records.items[i];
        float numbers[sizeof walker->n / sizeof(float)];
        memcpy(numbers, &walker->n, sizeof numbers);
        for (size_t k = 0; k < SKY_COUNT(numbers); k++) {
            if (!isfinite(numbers[k]))
                fail_msg("seed %d: number %zu of agent %d is %g", (int)seed, k, (int)walker->entry.entity,
                         numbers[k]);
        }
    }
}

static void no_value_stops_a_play_or_its_rewind(void **state)
{
    static void (*const mischief[])(chaos *) = {write_field,  write_field,  write_field,  write_transform,
                                                call_builtin, call_builtin, call_nav_tool};
    bench *b = *state;
    for (uint64_t seed = first_seed; seed < first_seed + seed_count; seed++) {
        chaos c = {b, sky_random_seeded(seed)};
        load_small_yard(b);
        for (int round = 0; round < 10; round++) {
            PICK(&c.random, mischief)(&c);
            step_game(b, 3);
            assert_walkers_are_finite(b, seed);
        }
        sky_arena_free(&c.arena);
        const uint64_t earlier = hash_of_play(b);
        step_game(b, 2);
        call_tool(b, "sim_control", "{'action': 'rewind', 'frame': 30}");
        if (hash_of_play(b) != earlier)
            fail_msg("seed %d: the rewind differs", (int)seed);
    }
}

static void no_number_in_a_saved_agent_leads_it_off_the_floor(void **state)
{
    static const double numbers[] = {0, -1, 2, 1e-40, 1e9, -1e20, 3.4e38, -3.4e38, 1e300};
    bench *b = *state;
    for (uint64_t seed = first_seed; seed < first_seed + seed_count; seed++) {
        sky_random random = sky_random_seeded(seed);
        sky_arena arena = {0};
        load_small_yard(b);
        step_game(b, 5);
        sky_sim *sim = b->workspace->sim;
        void *navigation = sky_system_state(sim, &sky_navigation_system);
        sky_json *saved = sky_navigation_system.save(sim, navigation, entity_named(b, "Scout"), &arena);
        SKY_JSON_EACH(item, sky_json_get(sky_json_get(saved, "agent"), "numbers")) {
            if (sky_random_next(&random) % 12 == 0)
                ((sky_json *)item)->number = PICK(&random, numbers);
        }
        assert_true(sky_navigation_system.load(sim, navigation, entity_named(b, "Scout"), saved));
        sky_arena_free(&arena);
        for (int tick = 0; tick < 20; tick++) {
            run_ticks(b, 1);
            assert_walkers_are_finite(b, seed);
        }
        const sky_vec3 place = place_of(b, "Scout");
        if (!(fabsf(place.x) < 3 && fabsf(place.y) < 2.5f && fabsf(place.z) < 3))
            fail_msg("seed %d: it is at (%g, %g, %g)", (int)seed, place.x, place.y, place.z);
    }
}

static void a_bake_gets_over_any_failed_allocation(void **state)
{
    bench *b = *state;
    for (size_t nth = 1;; nth++) {
        bench_restart(b, NULL);
        load_yard(b, BOX("Floor", "3, -0.5, 3", "4, 1, 4", ", 'navmesh': {'tileSize': 32}"),
                  MESH("Post", "cylinder", "3, 0, 3", "0.5, 1, 0.5", OBSTACLE));
        sky_error err;
        test_fail_allocation(nth);
        const bool ok = sky_nav_map_for(b->workspace->scene, NULL, &err);
        if (!test_allocation_failed())
            break;
        assert_true(ok || err.code == SKY_ERR_OUT_OF_MEMORY);
        call_tool(b, "nav_path", "{'from': [1.6, 0, 3], 'to': [4.4, 0, 3]}");
        assert_result(b, "reachable", "true");
        assert_true(result_at(b, "length")->number > 3);
    }
}

int main(int argc, char **argv)
{
    if (argc == 3) {
        first_seed = strtoull(argv[1], NULL, 10);
        seed_count = strtoull(argv[2], NULL, 10);
    }
    const struct CMUnitTest tests[] = {
        GAME_TEST(no_value_stops_a_play_or_its_rewind),
        GAME_TEST(no_number_in_a_saved_agent_leads_it_off_the_floor),
        GAME_TEST(a_bake_gets_over_any_failed_allocation),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
