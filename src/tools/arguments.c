/* Checking a call's arguments.
 *
 * The result is a second tree in which every value has its declared type and every entity is an id, so that a
 * handler can read it without looking twice. An error starts as the end of a sentence, " must be a string",
 * and each level on the way out puts its own name in front: `operations[3].tool must be a string`.
 * When memory runs out a check gives NULL and leaves the error alone; the arena tells, at the end. */
#include <float.h>

#include "base/number.h"
#include "base/suggest.h"
#include "base/utf8.h"
#include "scene/record.h"
#include "tools/params.h"

enum { QUOTE_LIMIT = 80 }; /* bytes of a client's text that a message repeats */

static sky_json *check_members(sky_call *call, const sky_param *table, const sky_json *object,
                               sky_error *err);

/* A node for the checked tree. It shares its contents with the original, which may be large. */
static sky_json *borrow(sky_call *call, const sky_json *json)
{
    sky_json *node = sky_arena_copy(call->arena, json, sizeof *json);
    if (node)
        node->next = NULL;
    return node;
}

/* Some clients send every value as a string with JSON inside. Anything else comes back as it is. */
static const sky_json *unwrap(sky_call *call, const sky_json *json)
{
    if (!sky_json_is(json, SKY_JSON_STRING))
        return json;
    sky_error ignored;
    const sky_json *inner = sky_json_parse(call->arena, sky_json_str(json), &ignored);
    return inner ? inner : json;
}

/* The same where a string is a value too, and so "5" has to stay one. */
static const sky_json *unwrap_container(sky_call *call, const sky_json *json)
{
    const sky_json *inner = unwrap(call, json);
    return sky_json_is(inner, SKY_JSON_OBJECT) || sky_json_is(inner, SKY_JSON_ARRAY) ? inner : json;
}

static bool is_empty_string(const sky_json *json)
{
    return sky_json_is(json, SKY_JSON_STRING) && json->size == 0;
}

/* Some clients make a model fill in every argument, and it answers with null or "". */
static bool is_left_out(const sky_param *param, const sky_json *json)
{
    if (param->type == SKY_ARG_ANY && param->required)
        return false; /* then null is a value too */
    bool takes_any_text =
        !param->list && (param->type == SKY_ARG_ANY || (param->type == SKY_ARG_STRING && !param->choices));
    return sky_json_is(json, SKY_JSON_NULL) || (is_empty_string(json) && !takes_any_text);
}

static sky_json *wrong_type(const sky_json *json, const char *expected, sky_error *err)
{
    sky_error_set(err, SKY_ERR_INVALID_ARGUMENTS, " must be %s, not %s", expected, sky_json_kind_name(json));
    return NULL;
}

static bool is_choice(const sky_param *param, const sky_json *json)
{
    for (const char *const *choice = param->choices; choice && *choice; choice++)
        if (sky_str_is(sky_json_str(json), *choice))
            return true;
    return false;
}

static sky_json *unknown_choice(const sky_param *param, sky_str typed, sky_error *err)
{
    sky_buf choices = {0};
    sky_put_choices(&choices, param->choices);
    typed = sky_utf8_truncate(typed, QUOTE_LIMIT);
    sky_error_set(err, SKY_ERR_INVALID_ARGUMENTS, " must be one of %s, not \"%.*s\"",
                  sky_buf_str(&choices).data, SKY_STR_ARG(typed));
    sky_buf_free(&choices);

    sky_suggestion suggestion = sky_suggest_start(typed, SKY_SUGGEST_DISTANCE);
    for (const char *const *choice = param->choices; *choice; choice++)
        sky_suggest_offer(&suggestion, sky_str_of(*choice));
    sky_suggest_hint(&suggestion, err);
    return NULL;
}

static sky_json *check_string(sky_call *call, const sky_param *param, const sky_json *json, sky_error *err)
{
    if (!sky_json_is(json, SKY_JSON_STRING))
        return wrong_type(json, "a string", err);
    if (param->choices && !is_choice(param, json))
        return unknown_choice(param, sky_json_str(json), err);
    return borrow(call, json);
}

/* False for NaN too. */
static bool fits(double number, double limit, sky_error *err)
{
    return fabs(number) <= limit || sky_fail(err, SKY_ERR_INVALID_ARGUMENTS, " must be finite and within ±%s",
                                             sky_format_general(limit).text);
}

static sky_json *check_number(sky_call *call, const sky_param *param, const sky_json *json, sky_error *err)
{
    bool whole = param->type == SKY_ARG_INTEGER;
    if (!sky_json_is(json, SKY_JSON_NUMBER))
        return wrong_type(json, whole ? "a whole number" : "a number", err);
    double number = json->number;
    if (!fits(number, whole ? 0x1p53 : FLT_MAX, err))
        return NULL;
    if (whole && number != floor(number)) {
        sky_error_set(err, SKY_ERR_INVALID_ARGUMENTS, " must be a whole number, not %s",
                      sky_format_double(number).text);
        return NULL;
    }
    double clamped = param->min < param->max ? SKY_CLAMP(number, param->min, param->max) : number;
    if (clamped != number)
        sky_warn(call->warnings, param->name, "%s is out of range, so %s is used",
                 sky_format_double(number).text, sky_format_double(clamped).text);
    return sky_json_number(call->arena, clamped);
}

static sky_json *check_vec3(sky_call *call, const sky_json *json, sky_error *err)
{
    if (!sky_json_is(json, SKY_JSON_ARRAY))
        return wrong_type(json, "three numbers, [x, y, z]", err);
    if (json->size != 3) {
        sky_error_set(err, SKY_ERR_INVALID_ARGUMENTS, " must be three numbers, [x, y, z], but has %u",
                      json->size);
        return NULL;
    }
    const sky_param coordinate = {.type = SKY_ARG_NUMBER};
    sky_json *checked = sky_json_array(call->arena);
    size_t index = 0;
    SKY_JSON_EACH(item, json) {
        if (!sky_json_push(checked, check_number(call, &coordinate, unwrap(call, item), err))) {
            sky_error_prefix(err, "[%zu]", index);
            return NULL;
        }
        index++;
    }
    return checked;
}

static bool means_no_entity(const sky_json *json)
{
    sky_str text = sky_json_str(json);
    return sky_json_is(json, SKY_JSON_NUMBER) ? json->number == 0
                                              : sky_str_is(text, "0") || sky_str_is(text, "#0");
}

static sky_json *check_entity(sky_call *call, const sky_param *param, const sky_json *json, sky_error *err)
{
    if (!sky_json_is(json, SKY_JSON_STRING) && !sky_json_is(json, SKY_JSON_NUMBER))
        return wrong_type(json, "an entity's id or name", err);
    if (is_choice(param, json))
        return borrow(call, json);
    if (!param->required && !param->list && means_no_entity(json))
        return sky_json_uint(call->arena, 0);
    const sky_entity *entity = sky_scene_find_json(call->scene, json, call->warnings, err);
    if (!entity) {
        sky_error_prefix(err, ": ");
        return NULL;
    }
    return sky_json_uint(call->arena, entity->id);
}

static sky_json *check_value(sky_call *call, const sky_param *param, const sky_json *json, sky_error *err)
{
    switch (param->type) {
    case SKY_ARG_STRING:
        return check_string(call, param, json, err);
    case SKY_ARG_INTEGER:
    case SKY_ARG_NUMBER:
        return check_number(call, param, unwrap(call, json), err);
    case SKY_ARG_BOOL:
        json = unwrap(call, json);
        return sky_json_is(json, SKY_JSON_BOOL) ? borrow(call, json) : wrong_type(json, "true or false", err);
    case SKY_ARG_VEC3:
        return check_vec3(call, unwrap(call, json), err);
    case SKY_ARG_ENTITY:
        return check_entity(call, param, json, err);
    case SKY_ARG_OBJECT:
        json = unwrap(call, json);
        if (!sky_json_is(json, SKY_JSON_OBJECT))
            return wrong_type(json, "an object", err);
        return param->members ? check_members(call, param->members, json, err) : borrow(call, json);
    case SKY_ARG_ANY:
        break;
    }
    return borrow(call, unwrap_container(call, json));
}

static sky_json *check_list(sky_call *call, const sky_param *param, const sky_json *json, sky_error *err)
{
    if (!sky_json_is(json, SKY_JSON_ARRAY))
        return wrong_type(json, "an array", err);
    sky_json *checked = sky_json_array(call->arena);
    size_t index = 0;
    SKY_JSON_EACH(item, json) {
        if (!sky_json_push(checked, check_value(call, param, item, err))) {
            sky_error_prefix(err, "[%zu]", index);
            return NULL;
        }
        index++;
    }
    return checked;
}

static sky_json *check_pair(sky_call *call, const sky_param *param, const sky_json *json, sky_error *err)
{
    if (sky_json_is(json, SKY_JSON_ARRAY)) {
        if (json->size == 2)
            return check_list(call, param, json, err);
        sky_error_set(err, SKY_ERR_INVALID_ARGUMENTS, " must be one value or two, but has %u", json->size);
        return NULL;
    }
    sky_json *checked = sky_json_array(call->arena);
    const sky_json *both = sky_json_push(checked, check_value(call, param, json, err));
    return both && sky_json_push(checked, borrow(call, both)) ? checked : NULL;
}

static bool add_checked(sky_call *call, sky_json *checked, const sky_param *param, const sky_json *json,
                        sky_error *err)
{
    if (is_left_out(param, json))
        return true;
    sky_json *value = param->pair   ? check_pair(call, param, unwrap(call, json), err)
                      : param->list ? check_list(call, param, unwrap(call, json), err)
                                    : check_value(call, param, json, err);
    if (!value)
        sky_error_prefix(err, "%s", param->name);
    return sky_json_add(checked, param->name, value) != NULL;
}

/* The scene checks fields when it applies them, so here they are only taken out of their strings. */
static bool add_field(sky_call *call, sky_json *fields, const sky_field *field, const sky_json *json)
{
    if (sky_json_is(json, SKY_JSON_NULL) || (is_empty_string(json) && field->type != SKY_FIELD_STRING))
        return true;
    if (field->type != SKY_FIELD_STRING && field->type != SKY_FIELD_ENUM)
        json = unwrap(call, json);
    return sky_json_add(fields, field->name, borrow(call, json)) != NULL;
}

static bool unknown_key(const sky_param_list *params, const sky_component_def *def, sky_str key,
                        sky_error *err)
{
    key = sky_utf8_truncate(key, QUOTE_LIMIT);
    sky_error_set(err, SKY_ERR_INVALID_ARGUMENTS, "%.*s is not a known argument", SKY_STR_ARG(key));

    sky_suggestion suggestion = sky_suggest_start(key, SKY_SUGGEST_DISTANCE);
    sky_buf names = {0};
    for (size_t i = 0; i < params->count; i++) {
        sky_suggest_offer(&suggestion, sky_str_of(params->items[i]->name));
        sky_buf_printf(&names, "%s%s", i ? ", " : "", params->items[i]->name);
    }
    for (size_t i = 0; def && i < def->field_count; i++)
        sky_suggest_offer(&suggestion, sky_str_of(def->fields[i].name));
    if (def)
        sky_buf_printf(&names, " and the fields that component_schema gives for %s", def->name);
    if (!sky_suggest_hint(&suggestion, err))
        sky_error_hint(err, "it takes %s", params->count ? sky_buf_str(&names).data : "none");
    sky_buf_free(&names);
    return false;
}

static bool has_required(const sky_param_list *params, const sky_json *checked, sky_error *err)
{
    for (size_t i = 0; i < params->count; i++) {
        const sky_param *param = params->items[i];
        if (param->required && !sky_json_get(checked, param->name)) {
            sky_error_set(err, SKY_ERR_INVALID_ARGUMENTS, "%s is required", param->name);
            return sky_hint(err, "%s: %s", param->name, param->doc);
        }
    }
    return true;
}

/* Members that name a field of `def`, which may be NULL, go to `fields`. */
static sky_json *check_object(sky_call *call, const sky_param_list *params, const sky_component_def *def,
                              sky_json *fields, const sky_json *object, sky_error *err)
{
    sky_json *checked = sky_json_object(call->arena);
    SKY_JSON_EACH(member, object) {
        sky_str key = sky_json_key(member);
        const sky_param *param = sky_params_find(params, key);
        const sky_field *field = def ? sky_field_find(def, key) : NULL;
        bool ok = param   ? add_checked(call, checked, param, member, err)
                  : field ? add_field(call, fields, field, member)
                          : unknown_key(params, def, key, err);
        if (!ok)
            return NULL;
    }
    return has_required(params, checked, err) ? checked : NULL;
}

static sky_json *check_members(sky_call *call, const sky_param *table, const sky_json *object, sky_error *err)
{
    sky_param_list params = sky_table_params(table);
    sky_json *checked = check_object(call, &params, NULL, NULL, object, err);
    if (!checked)
        sky_error_prefix(err, ".");
    return checked;
}

const sky_json *sky_check_object(sky_call *call, const sky_param *members, const sky_json *json,
                                 sky_error *err)
{
    return check_value(call, &(sky_param){.type = SKY_ARG_OBJECT, .members = members}, json, err);
}

const sky_json *sky_check_json(sky_arena *arena, sky_scene *scene, const char *name, const sky_param *members,
                               const sky_json *json, sky_error *err)
{
    sky_error_set(err, SKY_ERR_NONE, "%s", "");
    const sky_json *checked =
        sky_check_object(&(sky_call){.scene = scene, .arena = arena}, members, json, err);
    if (arena->failed)
        (void)sky_fail_memory(err);
    else if (!checked)
        sky_error_prefix(err, "%s", name);
    return arena->failed ? NULL : checked;
}

bool sky_check_arguments(sky_call *call, const sky_json *args, sky_error *err)
{
    args = unwrap(call, args);
    if (args && !sky_json_is(args, SKY_JSON_OBJECT) && !sky_json_is(args, SKY_JSON_NULL))
        return sky_fail(err, SKY_ERR_INVALID_ARGUMENTS, "the arguments must be an object, not %s",
                        sky_json_kind_name(args));

    sky_error_set(err, SKY_ERR_NONE, "%s", "");
    const sky_component_def *def = call->tool->fields;
    sky_param_list params = sky_tool_params(call->tool);
    sky_json *fields = def ? sky_json_object(call->arena) : NULL;
    call->fields = fields;
    call->args = check_object(call, &params, def, fields, args, err);
    if (call->arena->failed)
        return sky_fail_memory(err);
    return call->args != NULL;
}
