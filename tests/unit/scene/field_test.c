#include "fixture.h"

static void check_table(fixture *f, const sky_component_def *def)
{
    void *data = sky_arena_alloc(&f->arena, def->size);
    assert_true(sky_fields_init(&f->heap, def, data));
    for (size_t i = 0; i < def->field_count; i++) {
        const sky_field *field = &def->fields[i];
        assert_ptr_equal(sky_field_find(def, S(field->name)), field);
        assert_non_null(field->doc);
        assert_int_equal(field->choices != NULL, field->type == SKY_FIELD_ENUM);
        for (size_t j = 0; j < i; j++)
            assert_int_not_equal(def->fields[j].offset, field->offset);

        /* Writing back what was read changes nothing, so each default lies in its range. */
        if (field->type == SKY_FIELD_LINK)
            continue; /* it needs a scene */
        const char *before = text_of(f, sky_field_to_json(&f->arena, field, data));
        sky_value value;
        assert_true(sky_field_get_value(&f->heap, field, data, &value));
        assert_true(value.kind & sky_field_kind(field));
        assert_ok(sky_field_set_value(&f->heap, field, data, value, &f->err), &f->err);
        sky_release(&f->heap, value);
        assert_string_equal(text_of(f, sky_field_to_json(&f->arena, field, data)), before);
    }
    sky_fields_release(&f->heap, def, data);
}

static void every_table_is_sound(void **state)
{
    for (size_t i = 0; i < sky_core_components.count; i++) {
        check_table(*state, sky_core_components.defs[i]);
        assert_false(sky_component_is_reserved(S(sky_core_components.defs[i]->name)));
    }
    check_table(*state, &sky_environment_def);
}

static bool set(fixture *f, sky_light *light, const char *name, sky_value value)
{
    return sky_field_set_value(&f->heap, sky_field_find(&sky_light_def, S(name)), light, value, &f->err);
}

static void a_script_s_numbers_clamp_and_truncate(void **state)
{
    fixture *f = *state;
    sky_light light = {0};
    assert_true(set(f, &light, "intensity", sky_number(1e300)) && light.intensity == 1000);
    assert_true(set(f, &light, "range", sky_number(-INFINITY)) && light.range == 0.01f);
    assert_true(set(f, &light, "cullMask", sky_number(-2.9)) && light.cull_mask == -2);
    assert_true(set(f, &light, "cullMask", sky_number(INFINITY)) && light.cull_mask == INT32_MAX);
}

static void a_script_s_bad_value_changes_nothing(void **state)
{
    fixture *f = *state;
    sky_light light = {.intensity = 2};
    assert_false(set(f, &light, "intensity", sky_number(NAN)));
    assert_int_equal(f->err.code, SKY_ERR_INVALID_VALUE);
    assert_false(set(f, &light, "intensity", sky_bool(true)));
    assert_int_equal(f->err.code, SKY_ERR_TYPE_MISMATCH);
    assert_true(light.intensity == 2);

    sky_string *name = sky_string_new(&f->heap, S("Spot"));
    assert_false(set(f, &light, "kind", sky_string_value(name)));
    assert_int_equal(f->err.code, SKY_ERR_INVALID_VALUE);
    assert_string_equal(f->err.hint, "did you mean \"spot\"?");
    sky_string_release(&f->heap, name);
}

static void a_schema_gives_type_range_and_default(void **state)
{
    fixture *f = *state;
    const sky_json *fields = sky_json_get(sky_component_schema(&f->arena, &sky_mesh_def), "properties");
    assert_int_equal(fields->size, sky_mesh_def.field_count);
    assert_contains(text_of(f, sky_json_get(fields, "roughness")),
                    "'minimum':0.02,'maximum':1,'default':0.55");
    assert_contains(text_of(f, sky_json_get(fields, "mesh")), "'default':'cube'");
    assert_contains(text_of(f, sky_json_get(fields, "shading")), "'enum':['pbr','toon','unlit','water']");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCENE_TEST(every_table_is_sound),
        SCENE_TEST(a_script_s_numbers_clamp_and_truncate),
        SCENE_TEST(a_script_s_bad_value_changes_nothing),
        SCENE_TEST(a_schema_gives_type_range_and_default),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
