#include "inventor.h"

#include "sandbox.h"

#define PICK(v, list) (list)[roll(v, SKY_COUNT(list))]

size_t roll(inventor *v, size_t count)
{
    return sky_random_next(&v->random) % count;
}

bool one_in(inventor *v, size_t count)
{
    return roll(v, count) == 0;
}

void set_member(inventor *v, sky_json *object, sky_str key, sky_json *value)
{
    sky_json_remove(object, key);
    sky_json_add_copy(&v->arena, object, key, value);
}

/* The examples */

static void learn_members(inventor *v, const sky_json *json)
{
    SKY_JSON_EACH(item, json) {
        require(json->kind != SKY_JSON_OBJECT || sky_array_push(&v->members, item));
        learn_members(v, item);
    }
}

static void learn(inventor *v, const char *path)
{
    sky_json *calls = sky_json_object(&v->lore);
    for (sky_str script = read_source(&v->lore, path); script.size > 0;) {
        sky_str line = sky_str_split(&script, "\n");
        const sky_str tool = sky_str_split(&line, " ");
        sky_error err;
        if (tool.size == 0)
            continue;
        sky_json *args = sky_parse_arguments(&v->lore, line, &err);
        require_ok(args, &err);
        require(sky_array_push(&v->examples, sky_json_add_copy(&v->lore, calls, tool, args)));
        learn_members(v, args);
    }
}

void inventor_open(inventor *v, uint64_t seed)
{
    *v = (inventor){sky_random_seeded(seed), .engine = sandbox_engine()};
    learn(v, "tests/fuzz/stage.calls");
    learn(v, "tests/fuzz/examples.calls");
}

void inventor_close(inventor *v)
{
    sky_engine_destroy(v->engine);
    sky_array_free(&v->members);
    sky_array_free(&v->examples);
    sky_arena_free(&v->lore);
    sky_arena_free(&v->arena);
}

/* A copy of any one with this key, or NULL. */
static sky_json *copy_one(inventor *v, const sky_json *const *items, size_t count, sky_str key)
{
    const sky_json *chosen = NULL;
    for (size_t i = 0, seen = 0; i < count; i++)
        if (sky_str_equal(sky_json_key(items[i]), key) && one_in(v, ++seen))
            chosen = items[i];
    return chosen ? sky_json_copy(&v->arena, chosen) : NULL;
}

sky_json *recall(inventor *v, sky_str key)
{
    sky_json *found = copy_one(v, v->members.items, v->members.count, key);
    return found ? found : sky_json_copy(&v->arena, v->members.items[roll(v, v->members.count)]);
}

/* Values */

static sky_json *parsed(inventor *v, const char *text)
{
    sky_error err;
    sky_json *json = sky_json_parse(&v->arena, sky_str_of(text), &err);
    require_ok(json, &err);
    return json;
}

sky_json *invent_odd_number(inventor *v)
{
    // clang-format off
    static const char *const numbers[] = {
        "0", "1", "2", "3", "4", "7", "-1", "-0.0", "0.5", "255", "256", "65536", "1e-7", "1e-30", "1e-45",
        "1e9", "-1e9", "1e19", "3e38", "-3e38", "1e39", "1e308", "2147483647", "2147483648", "-2147483648",
        "4294967295", "4294967296", "9007199254740991", "9007199254740993", "9223372036854775807",
        "18446744073709551615",
    };
    // clang-format on
    return parsed(v, PICK(v, numbers));
}

sky_json *invent_oddity(inventor *v)
{
    // clang-format off
    static const char *const oddities[] = {
        "null", "true", "false", "[]", "{}", "[[]]", "[null]", "[{}]", "[0,0,0]", "[3e38,-3e38,3e38]",
        "[1e-30,0,1e9]", "\"\"", "\" \"", "\"\\u0000\"", "\"a\\nb\"", "\"é😀\"", "\"#1\"", "\"#fff\"",
        "\"*\"", "\".\"", "\"/\"", "\"%s\"", "{\"\":0}", "{\"$entity\":1}", "{\"$entity\":99}",
        "{\"$vec\":[1,2,3]}", "{\"$json\":[]}",
    };
    // clang-format on
    return one_in(v, 2) ? invent_odd_number(v) : parsed(v, PICK(v, oddities));
}

static sky_json *invent_number(inventor *v, double min, double max, bool whole)
{
    if (one_in(v, 16))
        return invent_odd_number(v);
    if (min < max && max < 1e300 && one_in(v, 8))
        return sky_json_number(&v->arena, one_in(v, 2) ? min : max);
    const double low = min < max ? SKY_MAX(min, -4) : 0, high = min < max ? SKY_MIN(max, low + 8) : 8;
    const double number = low + (high - low) * (double)roll(v, 17) / 16;
    return sky_json_number(&v->arena, whole ? (double)(int64_t)number : number);
}

static sky_json *invent_numbers(inventor *v, size_t count)
{
    sky_json *array = sky_json_array(&v->arena);
    while (count-- > 0)
        sky_json_push(array, invent_number(v, -4, 4, false));
    return array;
}

static sky_json *invent_choice(inventor *v, const char *const *choices)
{
    size_t count = 1;
    while (choices[count])
        count++;
    return sky_json_text(&v->arena, choices[roll(v, count)]);
}

static sky_json *invent_entity(inventor *v)
{
    return one_in(v, 3) ? sky_json_uint(&v->arena, roll(v, 24)) : recall(v, TEXT("entity"));
}

/* Components */

static sky_json *invent_field(inventor *v, const sky_field *field)
{
    switch (field->type) {
    case SKY_FIELD_FLOAT:
    case SKY_FIELD_INT:
        return invent_number(v, field->min, field->max, field->type == SKY_FIELD_INT);
    case SKY_FIELD_BOOL:
        return sky_json_bool(&v->arena, one_in(v, 2));
    case SKY_FIELD_ENUM:
        return invent_choice(v, field->choices);
    case SKY_FIELD_VEC2:
        return invent_numbers(v, 2);
    case SKY_FIELD_VEC3:
        return invent_numbers(v, 3);
    case SKY_FIELD_COLOR:
    case SKY_FIELD_VEC4:
        return invent_numbers(v, 4);
    case SKY_FIELD_LINK:
        return invent_entity(v);
    default:
        return recall(v, sky_str_of(field->name));
    }
}

static void invent_fields(inventor *v, const sky_component_def *def, sky_json *object)
{
    for (size_t left = def->field_count ? 1 + roll(v, 3) : 0; left > 0; left--) {
        const sky_field *field = &def->fields[roll(v, def->field_count)];
        set_member(v, object, sky_str_of(field->name), invent_field(v, field));
    }
}

void invent_component(inventor *v, sky_json *components)
{
    const sky_component_set *set = v->engine->workspace->components;
    const sky_component_def *def = NULL;
    if (components->size > 0 && one_in(v, 2))
        def = sky_component_find(set, sky_json_key(sky_json_at(components, roll(v, components->size))));
    def = def ? def : set->defs[roll(v, set->count)];
    if (!sky_json_is(sky_json_get(components, def->name), SKY_JSON_OBJECT))
        set_member(v, components, sky_str_of(def->name), sky_json_object(&v->arena));
    invent_fields(v, def, sky_json_get(components, def->name));
}

/* Calls */

static void invent_arguments(inventor *v, const sky_param *params, sky_json *args);

static sky_json *invent_object(inventor *v, const sky_param *param)
{
    sky_json *object = sky_json_object(&v->arena);
    if (param->members)
        invent_arguments(v, param->members, object);
    else if (strcmp(param->name, "components") == 0)
        invent_component(v, object);
    else
        return recall(v, sky_str_of(param->name));
    return object;
}

/* Some texts are new, since a table by name grows only with new names. A path keeps its ending. */
static sky_json *invent_text(inventor *v, const sky_param *param)
{
    sky_json *known = recall(v, sky_str_of(param->name));
    if (known->kind != SKY_JSON_STRING || !one_in(v, 6))
        return known;
    const int stem = (int)strcspn(known->string, ".");
    return sky_json_text(&v->arena, sky_arena_printf(&v->arena, "%.*s%zu%s", stem, known->string,
                                                     roll(v, 1000000), known->string + stem));
}

static sky_json *invent_item(inventor *v, const sky_param *param)
{
    if (param->choices)
        return invent_choice(v, param->choices);
    switch (param->type) {
    case SKY_ARG_INTEGER:
    case SKY_ARG_NUMBER:
        return invent_number(v, param->min, param->max, param->type == SKY_ARG_INTEGER);
    case SKY_ARG_BOOL:
        return sky_json_bool(&v->arena, one_in(v, 2));
    case SKY_ARG_VEC3:
        return invent_numbers(v, 3);
    case SKY_ARG_ENTITY:
        return invent_entity(v);
    case SKY_ARG_OBJECT:
        return invent_object(v, param);
    default:
        return invent_text(v, param);
    }
}

static sky_json *invent_argument(inventor *v, const sky_param *param)
{
    if (one_in(v, 20))
        return invent_oddity(v);
    sky_json *item = invent_item(v, param);
    const bool recalled_list = item->kind == SKY_JSON_ARRAY && param->type != SKY_ARG_VEC3;
    if (!param->list || recalled_list)
        return item;
    sky_json *list = sky_json_array(&v->arena);
    sky_json_push(list, item);
    for (size_t left = param->pair ? 1 : roll(v, 3); left > 0; left--)
        sky_json_push(list, invent_item(v, param));
    return list;
}

static void invent_arguments(inventor *v, const sky_param *params, sky_json *args)
{
    size_t count = 0;
    while (params && params[count].name)
        count++;
    for (size_t i = 0; i < count; i++) {
        const bool lacking = params[i].required && !sky_json_get(args, params[i].name);
        if (lacking || one_in(v, count + 1))
            set_member(v, args, sky_str_of(params[i].name), invent_argument(v, &params[i]));
    }
}

/* The examples call some tools often, as users do. */
static const sky_tool *choose_tool(inventor *v)
{
    const sky_registry *registry = &v->engine->workspace->registry;
    if (one_in(v, 2))
        return registry->items[roll(v, registry->count)];
    sky_error err;
    const sky_tool *tool =
        sky_registry_find(registry, sky_json_key(v->examples.items[roll(v, v->examples.count)]), &err);
    require_ok(tool, &err);
    return tool;
}

void invent_call(inventor *v, sky_buf *out)
{
    const sky_tool *tool = choose_tool(v);
    sky_json *args = copy_one(v, v->examples.items, v->examples.count, sky_str_of(tool->name));
    if (!args || one_in(v, 8))
        args = sky_json_object(&v->arena);
    if (args->size == 0 || one_in(v, 2))
        invent_arguments(v, tool->params, args);
    if (tool->fields)
        invent_fields(v, tool->fields, args);
    sky_buf_printf(out, "%s ", tool->name);
    sky_json_write(out, args);
    sky_buf_put(out, '\n');
}
