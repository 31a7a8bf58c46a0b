/* The conditions of a transition, as text or as JSON. */
#include "base/number.h"
#include "systems/animation/reader.h"

typedef sky_controller_reader reader;

/* As sky_anim_op, where none is the start of a later one. */
static const char *const op_names[] = {">=", "<=", "==", "!=", ">", "<", NULL};

static bool add(const reader *r, const sky_json *culprit, sky_str name, sky_anim_condition condition,
                const sky_anim_condition **list)
{
    condition.parameter = sky_controller_parameter(r->made, name, r->err);
    if (condition.parameter == SKY_NO_PARAMETER)
        return sky_controller_blame(r, culprit);
    condition.next = *list;
    *list = sky_arena_copy(r->arena, &condition, sizeof condition);
    return *list || sky_fail_memory(r->err);
}

static bool take(sky_str *rest, const char *start)
{
    if (!sky_str_starts_with(*rest, sky_str_of(start)))
        return false;
    *rest = sky_str_trim(sky_str_slice(*rest, strlen(start), rest->size));
    return true;
}

static sky_str take_word(sky_str *rest)
{
    size_t size = 0;
    while (size < rest->size && !sky_is_space(rest->data[size]) && !strchr("<>=!&|()", rest->data[size]))
        size++;
    const sky_str word = sky_str_slice(*rest, 0, size);
    *rest = sky_str_trim(sky_str_slice(*rest, size, rest->size));
    return word;
}

static bool take_value(sky_str *rest, float *value)
{
    const sky_str word = take_word(rest);
    double number = sky_str_is(word, "true");
    if (number == 0 && !sky_str_is(word, "false") && !(sky_parse_double(word, &number) && isfinite(number)))
        return false;
    *value = sky_anim_value(SKY_ANIM_FLOAT, number);
    return true;
}

/* `name`, `!name`, `not name` or `name > 2`. */
static bool take_condition(sky_str *rest, sky_str *name, sky_anim_condition *condition)
{
    const bool is_denied = take(rest, "!") || take(rest, "not ");
    *name = take_word(rest);
    *condition = (sky_anim_condition){.op = is_denied ? SKY_ANIM_EQUAL : SKY_ANIM_UNEQUAL};
    for (int op = 0; !is_denied && op_names[op]; op++) {
        if (take(rest, op_names[op])) {
            condition->op = (sky_anim_op)op;
            return name->size > 0 && take_value(rest, &condition->value);
        }
    }
    return name->size > 0;
}

static bool read_text(const reader *r, const sky_json *when, const sky_anim_condition **list)
{
    for (sky_str rest = sky_str_trim(sky_json_str(when)); rest.size > 0;) {
        sky_str name;
        sky_anim_condition condition;
        if (!take_condition(&rest, &name, &condition) ||
            !(rest.size == 0 || ((take(&rest, "&&") || take(&rest, "and ")) && rest.size > 0))) {
            (void)sky_controller_fail(r, when, "\"%s\" is no condition", when->string);
            return sky_hint(r->err, "write it like \"speed > 2 and !tired\", with > < >= <= == or !=; for an "
                                    "\"or\", write two transitions");
        }
        if (!add(r, when, name, condition, list))
            return false;
    }
    return true;
}

static bool read_object(const reader *r, const sky_json *when, const sky_anim_condition **list)
{
    if (!sky_controller_expect(r, when, "a condition", (const char *const[]){"param", "op", "value", NULL}))
        return false;
    const sky_json *name = sky_json_get(when, "param"), *op = sky_json_get(when, "op"),
                   *value = sky_json_get(when, "value");
    const size_t place = op      ? sky_name_index(op_names, sky_json_str(op))
                         : value ? SKY_ANIM_EQUAL
                                 : SKY_ANIM_UNEQUAL;
    if (!sky_json_is(name, SKY_JSON_STRING))
        return sky_controller_fail(r, when, "a condition needs the name of a parameter as its \"param\"");
    if (place == SKY_NOT_FOUND)
        return sky_controller_fail(r, op, "\"op\" must be one of > < >= <= == !=");
    if ((op || value) && !sky_json_is(value, SKY_JSON_NUMBER) && !sky_json_is(value, SKY_JSON_BOOL))
        return sky_controller_fail(r, value ? value : when, "\"value\" must be a number, true or false");
    const double number = !value ? 0 : value->kind == SKY_JSON_BOOL ? value->boolean : value->number;
    return add(
        r, name, sky_json_str(name),
        (sky_anim_condition){.op = (sky_anim_op)place, .value = sky_anim_value(SKY_ANIM_FLOAT, number)},
        list);
}

static bool read_one(const reader *r, const sky_json *when, const sky_anim_condition **list)
{
    return when->kind == SKY_JSON_STRING ? read_text(r, when, list) : read_object(r, when, list);
}

bool sky_controller_read_when(const reader *r, const sky_json *when, const sky_anim_condition **list)
{
    if (!sky_json_is(when, SKY_JSON_ARRAY))
        return !when || read_one(r, when, list);
    SKY_JSON_EACH(item, when) {
        if (!read_one(r, item, list))
            return false;
    }
    return true;
}
