#include "wander/kinds.h"

#include <stdio.h>

#include "base/suggest.h"

static void append(sky_kinds_text *out, const char *first, const char *second)
{
    size_t size = strlen(out->text);
    snprintf(out->text + size, sizeof out->text - size, "%s%s", first, second);
}

sky_kinds_text sky_kinds_annotation(sky_kinds kinds)
{
    if (kinds == SKY_ANY)
        return (sky_kinds_text){"any"};
    if (kinds == SKY_POINT)
        return (sky_kinds_text){"point"};
    sky_kinds_text out = {0};
    for (sky_kinds kind = SKY_BOOL; kind <= SKY_MAP; kind *= 2) {
        if (kinds & kind)
            append(&out, out.text[0] ? "|" : "", sky_kind_name(kind));
    }
    if (kinds & SKY_NONE)
        append(&out, out.text[0] ? "?" : "none", "");
    return out;
}

sky_kinds_text sky_kinds_phrase(sky_kinds kinds)
{
    if (kinds == SKY_ANY)
        return (sky_kinds_text){"any value"};
    sky_kinds_text out = {0};
    for (sky_kinds kind = SKY_BOOL; kind <= SKY_MAP; kind *= 2) {
        if (!(kinds & kind))
            continue;
        kinds &= ~kind;
        append(&out, !out.text[0] ? "" : kinds ? ", " : " or ", kind == SKY_ENTITY ? "an " : "a ");
        append(&out, sky_kind_name(kind), "");
    }
    if (kinds & SKY_NONE)
        append(&out, out.text[0] ? " or " : "", "none");
    return out;
}

double sky_arithmetic(sky_operator op, double left, double right)
{
    switch (op) {
    case SKY_ADD:
        return left + right;
    case SKY_SUBTRACT:
        return left - right;
    case SKY_MULTIPLY:
        return left * right;
    case SKY_DIVIDE:
        return left / right;
    default:
        assert(op == SKY_MODULO);
        return sky_fmod(left, right);
    }
}

sky_kinds sky_operator_result(sky_operator op, sky_kinds left, sky_kinds right)
{
    sky_kinds both = left & right, number = left & SKY_NUMERIC && right & SKY_NUMERIC ? SKY_NUMBER : 0;
    sky_kinds scaled_left = right & SKY_NUMERIC ? left : 0, scaled_right = left & SKY_NUMERIC ? right : 0;
    switch (op) {
    case SKY_ADD:
        return number | (both & (SKY_VECTOR | SKY_COLOR | SKY_LIST)) | ((left | right) & SKY_STRING);
    case SKY_SUBTRACT:
        return number | (both & SKY_VECTOR);
    case SKY_MULTIPLY:
        return number | (both & SKY_VECTOR) | ((scaled_left | scaled_right) & (SKY_VECTOR | SKY_COLOR));
    case SKY_DIVIDE:
        return number | (scaled_left & SKY_VECTOR);
    case SKY_MODULO:
        return number;
    case SKY_LESS:
    case SKY_LESS_EQUAL:
    case SKY_GREATER:
    case SKY_GREATER_EQUAL:
        return number || both & SKY_STRING ? SKY_BOOL : 0;
    case SKY_IN:
    case SKY_NOT_IN:
        return right & (SKY_LIST | SKY_MAP) || both & SKY_STRING ? SKY_BOOL : 0;
    default:
        return SKY_BOOL;
    }
}

sky_kinds sky_negation_result(sky_kinds operand)
{
    return (operand & SKY_NUMERIC ? SKY_NUMBER : 0) | (operand & SKY_VECTOR);
}

sky_kinds sky_index_result(sky_kinds object, sky_kinds index)
{
    if ((object & SKY_LIST && index & SKY_NUMBER) || (object & SKY_MAP && index & SKY_STRING))
        return SKY_ANY;
    return index & SKY_NUMBER ? object & SKY_STRING : 0;
}

const sky_part sky_parts[] = {
    {"x", SKY_VECTOR, 0, "Along the axis that points right."},
    {"y", SKY_VECTOR, 1, "Along the axis that points up."},
    {"z", SKY_VECTOR, 2, "Along the axis that points backward."},
    {"r", SKY_COLOR, 0, "Red, where 1 is full."},
    {"g", SKY_COLOR, 1, "Green, where 1 is full."},
    {"b", SKY_COLOR, 2, "Blue, where 1 is full."},
    {"a", SKY_COLOR, 3, "Opacity, where 1 is solid."},
    {"length", SKY_VECTOR | SKY_LIST | SKY_STRING, -1,
     "How long a vector is, or how many items a list has, or code points a string."},
    {0},
};

const sky_part *sky_part_find(sky_str name)
{
    for (const sky_part *part = sky_parts; part->name; part++) {
        if (sky_str_is(name, part->name))
            return part;
    }
    return NULL;
}

bool sky_fail_operator(sky_error *err, sky_operator op, sky_kinds left, sky_kinds right)
{
    static const char *const symbols[] = {
        "+", "-", "*", "/", "%", "<", "<=", ">", ">=", "==", "!=", "in", "not in"};
    assert(op < SKY_COUNT(symbols));
    sky_error_set(err, SKY_ERR_TYPE_MISMATCH, "'%s' does not work on %s and %s", symbols[op],
                  sky_kinds_phrase(left).text, sky_kinds_phrase(right).text);
    if (left == SKY_NONE || right == SKY_NONE)
        return sky_hint(err, "a var or a map key that was never set reads as none");
    if (left == SKY_ENTITY || right == SKY_ENTITY)
        return sky_hint(err, "for where an entity is, use its .position or world_position(e)");
    if ((left | right) == (SKY_STRING | SKY_NUMBER))
        return sky_hint(err, "num(text) reads a string as a number");
    return false;
}

bool sky_fail_negation(sky_error *err, sky_kinds operand)
{
    return sky_fail_kind(err, "what '-' negates", SKY_NUMBER | SKY_VECTOR, operand);
}

bool sky_fail_string_write(sky_error *err)
{
    sky_error_set(err, SKY_ERR_READONLY, "a string cannot be changed in place");
    return sky_hint(err, "build a new one with slice, replace or +");
}

bool sky_fail_index(sky_error *err, sky_kinds object, sky_kinds index)
{
    if (!(object & (SKY_LIST | SKY_STRING | SKY_MAP)))
        return sky_fail_kind(err, "what is indexed", SKY_LIST | SKY_STRING | SKY_MAP, object);
    return object & SKY_MAP ? sky_fail_kind(err, "a map's key", SKY_STRING, index)
                            : sky_fail_kind(err, "an index", SKY_NUMBER, index);
}

bool sky_fail_member(sky_error *err, sky_kinds object, sky_str name)
{
    if (object == SKY_NONE) {
        sky_error_set(err, SKY_ERR_TYPE_MISMATCH, "none has no member '%.*s'", SKY_STR_ARG(name));
        return sky_hint(err, "test the value first: if value then ... end");
    }
    sky_error_set(err, SKY_ERR_UNKNOWN_PROPERTY, "%s has no member '%.*s'", sky_kinds_phrase(object).text,
                  SKY_STR_ARG(name));
    sky_suggestion suggestion = sky_suggest_start(name, 2);
    sky_kinds_text all = {0};
    for (const sky_part *part = sky_parts; part->name; part++) {
        if (part->owners & object) {
            append(&all, all.text[0] ? ", ." : ".", part->name);
            if (part->index < 0)
                sky_suggest_offer(&suggestion, sky_str_of(part->name));
        }
    }
    if (!sky_suggest_hint(&suggestion, err) && all.text[0])
        sky_error_hint(err, "it has %s", all.text);
    return false;
}

bool sky_fail_method(sky_error *err, sky_kinds receiver, sky_str name)
{
    if (receiver == SKY_ANY)
        return sky_fail(err, SKY_ERR_UNKNOWN_METHOD, "unknown method '%.*s'", SKY_STR_ARG(name));
    return sky_fail(err, SKY_ERR_UNKNOWN_METHOD, "%s has no method '%.*s'", sky_kinds_phrase(receiver).text,
                    SKY_STR_ARG(name));
}

bool sky_fail_kind(sky_error *err, const char *what, sky_kinds wanted, sky_kinds given)
{
    return sky_fail(err, SKY_ERR_TYPE_MISMATCH, "%s must be %s, not %s", what, sky_kinds_phrase(wanted).text,
                    sky_kinds_phrase(given).text);
}
