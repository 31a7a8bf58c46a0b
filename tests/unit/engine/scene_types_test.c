/* Component types that a program registers. */
#include <math.h>

#include "garden.h"

typedef struct plant_data {
    float height;
    int32_t seeds, season;
    bool potted;
    const SkyText *species;
    float lean[3], petals[4];
} plant_data;

#define MEMBER(member, of_kind) \
    .name = #member, .kind = SKY_MEMBER_##of_kind, .offset = offsetof(plant_data, member)

static const char *const seasons[] = {"spring", "fall", NULL};
static const SkyMember members[] = {
    {MEMBER(height, FLOAT), .doc = "Meters.", .max = 10},
    {MEMBER(seeds, INT), .max = 99},
    {MEMBER(season, CHOICE), .choices = seasons},
    {MEMBER(potted, BOOL)},
    {MEMBER(species, TEXT), .default_text = "fern"},
    {MEMBER(lean, VECTOR)},
    {MEMBER(petals, COLOR)},
};
static const plant_data defaults = {.height = 1, .petals = {1, 1, 1, 1}};
static const SkyComponentInfo info = {"plant", "It grows.",        sizeof(plant_data),
                                      members, SKY_COUNT(members), &defaults};

static const SkyComponentType *register_plant(garden *g)
{
    const SkyComponentType *type = sky_component_register(g->engine, &info, &g->error);
    assert_done(g, type);
    return type;
}

static const plant_data *plant_of(garden *g, const char *name)
{
    const plant_data *data = sky_entity_get(named(g, name), sky_component_type(g->engine, "plant"));
    assert_non_null(data);
    return data;
}

static void it_loads_saves_undoes_and_shows_in_tools_and_scripts(void **state)
{
    garden *g = *state;
    const SkyComponentType *type = register_plant(g);
    use_tool(g, "component_schema", "{`component`: `plant`}", "Meters.");
    use_tool(g, "entity_create", "{`name`: `A`, `components`: {`plant`: {`season`: `fall`}}}", "");
    plant_data value = *plant_of(g, "A");
    assert_true(value.height == 1 && value.season == 1);
    assert_string_equal(sky_text_chars(value.species), "fern");

    value.seeds = 7;
    value.potted = true;
    value.lean[2] = 0.5f;
    assert_done(g, sky_entity_set(named(g, "A"), type, &value, &g->error));
    assert_done(g, sky_entity_set_text(named(g, "A"), type, "species", "oak", &g->error));
    assert_done(g, sky_entity_unset(named(g, "A"), type, &g->error));
    use_tool(g, "history", "{`action`: `undo`}", "");
    use_tool(g, "scene_save", "{`path`: `a.sky.json`}", "");
    use_tool(g, "scene_load", "{`path`: `a.sky.json`}", "");
    char *json = sky_entity_json(named(g, "A"));
    assert_contains(json,
                    "\"seeds\":7,\"season\":\"fall\",\"potted\":true,\"species\":\"oak\",\"lean\":[0,0,0.5]");
    sky_string_free(json);

    patch(g, named(g, "A"),
          "{`behaviors`: [{`source`: `on tick self.plant.height += self.plant.seeds end`}]}");
    take_step(g);
    assert_true(plant_of(g, "A")->height == 8);
}

static void values_are_clamped_or_refused(void **state)
{
    garden *g = *state;
    const SkyComponentType *type = register_plant(g), *mesh = sky_component_type(g->engine, "mesh");
    const SkyComponentType *family = sky_component_family(g->engine, &type, 1, &g->error);
    plant(g, "A");
    SkyEntity *a = named(g, "A");
    assert_refused(g, sky_entity_set(a, type, &(plant_data){.lean = {0, NAN}}, &g->error), "invalid_value");
    assert_refused(g, sky_entity_set(a, type, &(plant_data){.season = 2}, &g->error), "invalid_value");
    assert_refused(g, sky_entity_set_text(a, type, "season", "fell", &g->error), "invalid_value");
    assert_contains(g->error.hint, "fall");
    assert_refused(g, sky_entity_set(a, family, NULL, &g->error), "invalid_arguments");
    assert_refused(g, sky_entity_set(a, mesh, &defaults, &g->error), "invalid_arguments");
    assert_refused(g, sky_entity_set(a, NULL, NULL, &g->error), "unknown_component");
    assert_false(sky_entity_has(a, family));

    assert_done(g, sky_entity_set(a, type, &(plant_data){.height = 50, .seeds = -1}, &g->error));
    assert_true(plant_of(g, "A")->height == 10 && plant_of(g, "A")->seeds == 0);
    assert_true(sky_entity_has(a, family));

    const SkyComponentType *transform = sky_component_type(g->engine, "transform");
    assert_done(g, sky_entity_set(a, transform, &(SkyTransform){.position = {1, 2, 3}}, &g->error));
    assert_true(((const SkyTransform *)sky_entity_get(a, transform))->position[1] == 2);
    assert_refused(g, sky_entity_unset(a, transform, &g->error), "invalid_value");
}

static void a_bad_description_is_refused(void **state)
{
    garden *g = *state;
    const SkyMember bad[] = {
        {"two words", SKY_MEMBER_INT, 4},
        {"height", SKY_MEMBER_INT, 4},
        {"a", (SkyMemberKind)99, 4},
        {"a", SKY_MEMBER_COLOR, sizeof(plant_data) - 4},
        {"a", SKY_MEMBER_INT, SIZE_MAX - 3},
        {"a", SKY_MEMBER_INT, 5},
        {"a", SKY_MEMBER_BOOL, 3},
        {"a", SKY_MEMBER_INT, 4, .min = 1},
        {"a", SKY_MEMBER_INT, 4, .max = 0.5},
        {"a", SKY_MEMBER_CHOICE, 4},
        {"a", SKY_MEMBER_INT, 4, .default_text = ""},
    };
    for (size_t i = 0; i < SKY_COUNT(bad); i++) {
        SkyComponentInfo wrong = {"wrong", NULL, sizeof(plant_data), (SkyMember[]){members[0], bad[i]}, 2};
        assert_refused(g, sky_component_register(g->engine, &wrong, &g->error), "invalid_arguments");
    }
    const char *taken[] = {"mesh", "collider", "position", "tags", "vars"};
    for (size_t i = 0; i < SKY_COUNT(taken); i++)
        assert_refused(g, sky_component_register(g->engine, &(SkyComponentInfo){taken[i]}, &g->error),
                       "exists");
    assert_null(sky_component_type(g->engine, "wrong"));

    const SkyComponentType *marker =
        sky_component_register(g->engine, &(SkyComponentInfo){"marker"}, &g->error);
    assert_string_equal(sky_component_name(marker), "marker");
    use_tool(g, "entity_create", "{`name`: `A`, `components`: {`marker`: {}}}", "");
    assert_true(sky_entity_has(named(g, "A"), marker));
    assert_refused(g, sky_component_register(g->engine, &info, &g->error), "invalid_state");
}

static void an_engine_and_a_type_may_find_no_memory(void **state)
{
    garden *g = *state;
    bool registered = false;
    for (size_t nth = 1; !registered; nth++) {
        test_fail_allocation(nth);
        SkyEngine *engine = sky_engine_create(g->folder);
        registered = sky_component_register(engine, &info, NULL);
        assert_true(test_allocation_failed() || registered);
        assert_true(registered == (sky_component_type(engine, "plant") != NULL));
        sky_engine_destroy(engine);
    }
}

typedef struct hash_text {
    char text[32];
} hash_text;

static hash_text hash_of(garden *g)
{
    hash_text hash = {""};
    const SkyReply *reply = sky_run_tool(g->engine, "sim_control", "{\"action\": \"status\"}", NULL);
    memcpy(hash.text, strstr(reply->json, "\"hash\""), sizeof "`hash`:`0123456789abcdef`" - 1);
    sky_reply_free(reply);
    return hash;
}

static void what_a_program_does_to_a_play_is_rewound_and_replayed(void **state)
{
    garden *g = *state;
    const SkyComponentType *type = register_plant(g), *light = sky_component_type(g->engine, "light");
    const plant_data value = {0.1f, 7, 1, true, NULL, {-0.0f, 2, 3}, {4, -1, 0.3f, 1}};
    plant(g, "A(B)C(D)EF");
    patch(g, named(g, "A"),
          "{`components`: {`light`: {}}, `behaviors`: [{`source`: `on tick spawn('cube') end`}]}");
    take_step(g);
    assert_done(g, sky_entity_set(named(g, "A"), type, &value, &g->error));
    assert_done(g, sky_entity_set_text(named(g, "A"), type, "species", "oak", &g->error));
    assert_done(g, sky_entity_unset(named(g, "A"), light, &g->error));
    assert_done(g, sky_entity_set(named(g, "B"), light, NULL, &g->error));
    assert_done(g, sky_entity_enable(named(g, "B"), false, &g->error));
    assert_done(g, sky_entity_delete(named(g, "C"), &g->error));
    SkyEntity *removed = sky_scene_remove(g->scene, named(g, "E"), &g->error);
    sky_entity_release(sky_entity_new(g->engine, "Never added", &g->error));
    take_step(g);
    assert_done(g, sky_scene_add(g->scene, removed, named(g, "F"), 0, &g->error));
    sky_entity_release(removed);
    take_step(g);

    const hash_text hash = hash_of(g);
    SkyEntity *held = sky_entity_retain(named(g, "F"));
    assert_done(g, sky_entity_delete(held, &g->error));
    take_step(g);
    assert_names(sky_scene_entities_now(g->scene), "ABcccc");
    use_tool(g, "sim_control", "{`action`: `rewind`, `frame`: 3}", hash.text);
    assert_names(sky_scene_entities_now(g->scene), "ABFEccc");
    assert_true(sky_entity_exists(held));
    sky_entity_release(held);
    use_tool(g, "sim_replay", "{`action`: `save`, `path`: `a.replay`}", "");
    use_tool(g, "sim_control", "{`action`: `stop`}", "");
    use_tool(g, "sim_replay", "{`action`: `load`, `path`: `a.replay`}", hash.text);
}

static void a_program_cannot_change_a_tick_that_the_debugger_holds(void **state)
{
    garden *g = *state;
    plant(g, "A");
    patch(g, named(g, "A"), "{`behaviors`: [{`source`: `on tick log 1 end`}]}");
    use_tool(g, "wander_break_set", "{`line`: 1}", "");
    use_tool(g, "sim_control", "{`action`: `step`}", "debugger");
    assert_refused(g, sky_entity_delete(named(g, "A"), &g->error), "paused_in_debugger");
    assert_refused(g, sky_entity_new(g->engine, "B", &g->error), "paused_in_debugger");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ENGINE_TEST(it_loads_saves_undoes_and_shows_in_tools_and_scripts),
        TEST_IN_BOTH(values_are_clamped_or_refused),
        ENGINE_TEST(a_bad_description_is_refused),
        ENGINE_TEST(an_engine_and_a_type_may_find_no_memory),
        ENGINE_TEST(what_a_program_does_to_a_play_is_rewound_and_replayed),
        ENGINE_TEST(a_program_cannot_change_a_tick_that_the_debugger_holds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
