/* Random scenes with absurd numbers from files, tools, scripts and saves. None may crash or hang the engine,
 * make a body's motion not finite, or keep a play from going the same way again.
 *
 * build/tests/systems_physics_extremes_test ROUNDS takes more scenes. */
#include <inttypes.h>

#include "base/random.h"
#include "bodies.h"
#include "systems/physics/character/component.h"

enum { THINGS = 6, TURNS = 6 };

static uint64_t rounds = 1;

typedef struct trial {
    bench *b;
    uint64_t seed;
    sky_random dice;
    sky_buf text;
    bool is_script; /* the text is Wander, which can also say what is not finite; else JSON */
} trial;

static const sky_component_def *const defs[] = {&sky_transform_def,        &sky_body_def,
                                                &sky_collider_def,         &sky_joint_def,
                                                &sky_physics_settings_def, &sky_character_def};

static uint32_t roll(trial *t, size_t sides)
{
    return (uint32_t)(sky_random_next(&t->dice) % sides);
}

#define PICK(t, list) ((list)[roll(t, SKY_COUNT(list))])

static void put_number(trial *t)
{
    static const char *const finite[] = {"0",     "-1",  "1",   "0.5",  "3",    "90",   "1e-4",  "1e-20",
                                         "1e-44", "1e3", "1e6", "-9e6", "1e12", "1e30", "-1e30", "3e38"};
    static const char *const others[] = {"pow(-1, 0.5)", "pow(10, 999)", "-pow(10, 999)", "1e300"};
    sky_buf_puts(&t->text, t->is_script && roll(t, 4) == 0 ? PICK(t, others) : PICK(t, finite));
}

static void put_vector(trial *t)
{
    for (int i = 0; i < 3; i++) {
        sky_buf_puts(&t->text, i > 0 ? ", " : t->is_script ? "(" : "[");
        if (roll(t, 2))
            put_number(t);
        else
            sky_buf_puts(&t->text, "1");
    }
    sky_buf_puts(&t->text, t->is_script ? ")" : "]");
}

static void put_value(trial *t, const sky_field *field)
{
    static const char *const texts[] = {"",         "-",    ",,", "default-default", "static-default",
                                        "hill.r16", ".r16", "/"};
    const char quote = t->is_script ? '`' : '\'';
    size_t choices = 0;
    while (field->choices && field->choices[choices])
        choices++;
    if (choices > 0 || field->type == SKY_FIELD_STRING)
        sky_buf_printf(&t->text, "%c%s%c", quote,
                       choices > 0 ? field->choices[roll(t, choices)] : PICK(t, texts), quote);
    else if (field->type == SKY_FIELD_LINK)
        sky_buf_printf(&t->text, t->is_script ? "find(`T%u`)" : "'T%u'", roll(t, THINGS));
    else if (field->type == SKY_FIELD_BOOL)
        sky_buf_puts(&t->text, roll(t, 2) ? "true" : "false");
    else if (field->type == SKY_FIELD_VEC3)
        put_vector(t);
    else if (strcmp(field->name, "resolution") == 0)
        sky_buf_puts(&t->text, roll(t, 2) ? "-7" : "33"); /* the finest takes a second to build */
    else if (field->type == SKY_FIELD_INT)
        sky_buf_puts(&t->text, roll(t, 2) ? "-7" : "2000000000");
    else
        put_number(t);
}

/* Each field has a chance of one in so many, but an enum or a link a better one. */
static void put_component(trial *t, const sky_component_def *def, size_t rarity)
{
    const char *comma = "";
    sky_buf_printf(&t->text, "'%s': {", def->name);
    for (const sky_field *field = def->fields; field < def->fields + def->field_count; field++) {
        const bool sets_the_stage = field->type == SKY_FIELD_LINK || strcmp(field->name, "kind") == 0 ||
                                    strcmp(field->name, "shape") == 0;
        if (!sets_the_stage && roll(t, rarity) != 0)
            continue;
        sky_buf_printf(&t->text, "%s'%s': ", comma, field->name);
        put_value(t, field);
        comma = ", ";
    }
    sky_buf_puts(&t->text, "}");
}

static void begin_text(trial *t, bool is_script)
{
    sky_buf_clear(&t->text);
    t->is_script = is_script;
}

static void load_things(trial *t)
{
    static const char *const meshes[] = {"cube", "sphere", "capsule", "cylinder", "cone", "plane", "quad"};
    begin_text(t, false);
    sky_buf_puts(&t->text, "{'id': 99, 'name': 'Floor', 'components': {'collider': {'size': [50, 1, 50]}}}");
    for (uint32_t i = 0; i < THINGS; i++) {
        sky_buf_printf(&t->text, ", {'id': %u, 'name': 'T%u', ", i + 1, i);
        if (i > 0 && roll(t, 4) == 0)
            sky_buf_printf(&t->text, "'parent': %u, ", 1 + roll(t, i));
        const char *mesh = PICK(t, meshes);
        sky_buf_printf(
            &t->text,
            "'components': {'persist': {}, 'mesh': {'mesh': '%s'}, 'transform': {'position': [%g, %g, 0]}",
            mesh, 0.8 * (i % 3), i < 3 ? 1 : 1.9);
        for (size_t k = 1; k <= 3; k++) {
            if (roll(t, 4) < (defs[k] == &sky_joint_def ? 2 : 1))
                continue;
            sky_buf_puts(&t->text, ", ");
            put_component(t, defs[k], 8);
        }
        sky_buf_puts(&t->text, "}}");
    }
    load_scene(t->b, t->text.data);
}

static void edit_by_tool(trial *t)
{
    begin_text(t, false);
    put_component(t, PICK(t, defs), 3);
    call_tool(t->b, "entity_update", "{'entity': 'T%u', 'components': {%s}}", roll(t, THINGS), t->text.data);
}

static void put_statement(trial *t)
{
    static const char *const forces[] = {"push", "impulse", "torque"};
    const sky_component_def *def = PICK(t, defs);
    const sky_field *field = &def->fields[roll(t, def->field_count)];
    switch (roll(t, 8)) {
    case 0:
        sky_buf_printf(&t->text, "%s(self, ", PICK(t, forces));
        put_vector(t);
        break;
    case 1:
        sky_buf_puts(&t->text, "raycast(");
        put_vector(t);
        sky_buf_puts(&t->text, ", ");
        put_vector(t);
        sky_buf_puts(&t->text, ", ");
        put_number(t);
        break;
    case 2:
        sky_buf_puts(&t->text, "overlap_sphere(");
        put_vector(t);
        sky_buf_puts(&t->text, ", ");
        put_number(t);
        break;
    default:
        sky_buf_printf(&t->text, "self.%s.%s = (", def->name, field->name);
        put_value(t, field);
    }
    sky_buf_puts(&t->text, ")");
}

/* A handler for each statement, so that one that is refused does not keep the others from running. */
static void edit_by_script(trial *t)
{
    begin_text(t, true);
    for (int i = 0; i < 3; i++) {
        sky_buf_puts(&t->text, "on start ");
        put_statement(t);
        sky_buf_puts(&t->text, " end\\n");
    }
    call_tool(t->b, "behavior_set", "{'entity': 'T%u', 'name': 'Script', 'source': '%s'}", roll(t, THINGS),
              t->text.data);
}

static void ask(trial *t)
{
    static const char *const types[] = {"raycast", "raycast_all", "shapecast", "overlap"};
    static const char *const shapes[] = {"sphere", "box", "capsule"};
    static const char *const arguments[] = {"origin", "direction", "half_extents", "rotation",
                                            "radius", "height",    "max_distance"};
    begin_text(t, false);
    const char *type = PICK(t, types);
    sky_buf_printf(&t->text, "'type': '%s', 'shape': '%s'", type, PICK(t, shapes));
    for (size_t i = 0; i < SKY_COUNT(arguments); i++) {
        if (i > 0 && roll(t, 2))
            continue;
        sky_buf_printf(&t->text, ", '%s': ", arguments[i]);
        (i < 4 ? put_vector : put_number)(t);
    }
    if (!attempt(t->b, "physics_query", "{%s}", t->text.data))
        assert_failed(t->b, "invalid_arguments");
    for (int i = 0; result_at(t->b, "hit.name") && i < 3; i++)
        assert_true(isfinite(sky_json_at(result_at(t->b, "hit.normal"), (size_t)i)->number));
}

static bool is_finite(trial *t, uint32_t thing)
{
    const sky_entity *entity = entity_named(t->b, (char[]){'T', (char)('0' + thing), 0});
    const sky_rigid_body *body = sky_entity_component(entity, &sky_body_def);
    return sky_vec3_is_finite(entity->transform.position) && sky_vec3_is_finite(entity->transform.rotation) &&
           (!body || (sky_vec3_is_finite(body->velocity) && sky_vec3_is_finite(body->angular_velocity)));
}

/* Scripts act in the first tick. After that only physics does. */
static void run_and_check(trial *t)
{
    bool was_finite[THINGS];
    step_game(t->b, 1);
    for (uint32_t i = 0; i < THINGS; i++)
        was_finite[i] = is_finite(t, i);
    step_game(t->b, roll(t, 8) == 0 ? 40 : 3);
    for (uint32_t i = 0; i < THINGS; i++)
        if (was_finite[i] && !is_finite(t, i))
            fail_msg("seed %" PRIu64 ": physics made T%u not finite", t->seed, i);
}

static trial begin_trial(void **state, uint64_t seed)
{
    trial t = {*state, seed, sky_random_seeded(seed)};
    test_write_file(t.b->folder, "hill.r16", "  ~~aa00");
    load_things(&t);
    return t;
}

/* A copy has none of the caches that the play has kept up to date. */
static void check_against_a_fresh_start(trial *t)
{
    step_game(t->b, 3);
    const uint64_t hash = hash_of_play(t->b), frame = sky_sim_clock(t->b->workspace->sim).frame;
    call_tool(t->b, "sim_control", "{'action': 'rewind', 'frame': %" PRIu64 "}", frame - 3);
    step_game(t->b, 3);
    if (hash_of_play(t->b) != hash)
        fail_msg("seed %" PRIu64 " goes differently after a rewind", t->seed);
}

static void no_value_harms_a_play(void **state)
{
    for (uint64_t seed = 1; seed <= 50 * rounds; seed++) {
        trial t = begin_trial(state, seed);
        for (int turn = 0; turn < TURNS; turn++) {
            run_and_check(&t);
            (roll(&t, 3) ? edit_by_script : edit_by_tool)(&t);
            ask(&t);
        }
        run_and_check(&t);
        check_against_a_fresh_start(&t);
        call_tool(t.b, "sim_control", "{'action': 'stop'}");
        sky_buf_free(&t.text);
    }
}

static void no_value_harms_an_edit(void **state)
{
    static const char *const presets[] = {"prop",
                                          "static_level",
                                          "kinematic_platform",
                                          "player_character",
                                          "npc_character",
                                          "trigger_zone",
                                          "debris",
                                          "projectile",
                                          "remove"};
    for (uint64_t seed = 1; seed <= 50 * rounds; seed++) {
        trial t = begin_trial(state, seed);
        for (int turn = 0; turn < TURNS; turn++) {
            edit_by_tool(&t);
            ask(&t);
        }
        const char *preset = PICK(&t, presets);
        call_tool(t.b, "physics_add", "{'entity': 'T%u', 'preset': '%s'}", roll(&t, THINGS), preset);
        begin_text(&t, false);
        put_vector(&t);
        call_tool(t.b, "physics_settings", "{'gravity': %s}", t.text.data);
        call_tool(t.b, "physics_settle", "{%s'seconds': 0.1}", seed % 2 ? "'entity': 'T0', " : "");
        for (uint32_t i = 0; i < THINGS; i++)
            assert_true(is_finite(&t, i));
        sky_buf_free(&t.text);
    }
}

/* A save's checksum is no bar to someone who edits it. */
static void no_value_harms_a_load(void **state)
{
    static const double numbers[] = {0, -1, 1, 2, 7, 1e-30, 1e9, 1e29, -1e29, 1e300};
    for (uint64_t seed = 1; seed <= 50 * rounds; seed++) {
        trial t = begin_trial(state, seed);
        run_and_check(&t);
        sky_sim *sim = t.b->workspace->sim;
        sky_arena arena = {0};
        SKY_SCENE_EACH(entity, sky_sim_scene(sim)) {
            sky_json *saved = sky_physics_system.save(sim, sky_physics_of(sim), entity, &arena);
            SKY_JSON_EACH(list, saved) {
                SKY_JSON_EACH(value, sky_json_first(list)) {
                    if (sky_json_is(value, SKY_JSON_NUMBER) && roll(&t, 6) == 0)
                        ((sky_json *)value)->number = PICK(&t, numbers);
                }
            }
            assert_true(sky_physics_system.load(sim, sky_physics_of(sim), entity, saved));
        }
        sky_arena_free(&arena);
        run_and_check(&t);
        call_tool(t.b, "sim_control", "{'action': 'stop'}");
        sky_buf_free(&t.text);
    }
}

static void load_crowd(bench *b, int count)
{
    sky_buf crowd = {0};
    for (int i = 0; i < count; i++)
        sky_buf_printf(&crowd, "%s{'name': 'B%d', 'components': {'mesh': {'mesh': 'sphere'}, 'body': {}}}",
                       i > 0 ? ", " : "", i);
    load_scene(b, crowd.data);
    sky_buf_free(&crowd);
}

static void a_crowd_in_one_spot_comes_apart_or_is_warned_of(void **state)
{
    bench *b = *state;
    load_crowd(b, 20);
    assert_logs(b, 60, "");
    assert_between(sky_vec3_distance(place_of(b, "B0"), place_of(b, "B19")), 0.9, 20);
    call_tool(b, "sim_control", "{'action': 'stop'}");
    load_crowd(b, 2000);
    step_game(b, 2);
    assert_says(b, "too many shapes overlap");
}

int main(int argc, char **argv)
{
    if (argc > 1)
        rounds = strtoull(argv[1], NULL, 10);
    const struct CMUnitTest tests[] = {
        GAME_TEST(no_value_harms_a_play),
        GAME_TEST(no_value_harms_an_edit),
        GAME_TEST(no_value_harms_a_load),
        GAME_TEST(a_crowd_in_one_spot_comes_apart_or_is_warned_of),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
