/* What the checker and the VM both know about kinds: their names, their operators and their members. */
#pragma once
#include "base/error.h"
#include "value/collection.h"

enum { SKY_NUMERIC = SKY_NUMBER | SKY_BOOL }; /* in arithmetic a bool is 1 or 0 */

/* Whether a value counts as true. An entity does here; the VM also asks whether it still exists. */
static inline bool sky_is_truthy(sky_value value)
{
    if (value.kind & SKY_NUMERIC)
        return sky_as_number(value) != 0;
    if (value.kind & (SKY_STRING | SKY_LIST | SKY_MAP))
        return value.object->size > 0;
    return value.kind != SKY_NONE;
}

typedef struct sky_kinds_text {
    char text[112];
} sky_kinds_text;

/* As an annotation spells it: "number|string", "entity?", "point", "any". */
sky_kinds_text sky_kinds_annotation(sky_kinds kinds);

/* As a sentence does: "a number or a string". */
sky_kinds_text sky_kinds_phrase(sky_kinds kinds);

typedef enum sky_operator {
    SKY_ADD,
    SKY_SUBTRACT,
    SKY_MULTIPLY,
    SKY_DIVIDE,
    SKY_MODULO,
    SKY_LESS,
    SKY_LESS_EQUAL,
    SKY_GREATER,
    SKY_GREATER_EQUAL,
    SKY_EQUAL,
    SKY_NOT_EQUAL,
    SKY_IN,
    SKY_NOT_IN,
    SKY_AND,
    SKY_OR,
} sky_operator;

static inline bool sky_is_arithmetic(sky_operator op)
{
    return op <= SKY_MODULO;
}

/* The comparison that says the same with its operands swapped. */
static inline sky_operator sky_mirrored(sky_operator op)
{
    bool orders = op >= SKY_LESS && op <= SKY_GREATER_EQUAL;
    return !orders ? op : op < SKY_GREATER ? op + 2 : op - 2;
}

/* The caller has ruled out a divisor of 0. */
double sky_arithmetic(sky_operator op, double left, double right);

/* Every kind that an operator can give for operands of these kinds: 0 when no pair of them is valid. */
sky_kinds sky_operator_result(sky_operator op, sky_kinds left, sky_kinds right);
sky_kinds sky_negation_result(sky_kinds operand);
sky_kinds sky_index_result(sky_kinds object, sky_kinds index);

/* A member that vectors, colors, lists or strings have. It is always a number. */
typedef struct sky_part {
    const char *name;
    sky_kinds owners;
    int index; /* among x y z, or r g b a; negative for `length`, which is read-only */
    const char *doc;
} sky_part;

extern const sky_part sky_parts[]; /* ends in one without a name */

/* NULL when no kind has such a member. */
const sky_part *sky_part_find(sky_str name);

/* The faults that the checker reports when it is sure of them, and the VM otherwise. These return false. */
bool sky_fail_operator(sky_error *err, sky_operator op, sky_kinds left, sky_kinds right);
bool sky_fail_negation(sky_error *err, sky_kinds operand);
bool sky_fail_string_write(sky_error *err);
bool sky_fail_index(sky_error *err, sky_kinds object, sky_kinds index);
bool sky_fail_member(sky_error *err, sky_kinds object, sky_str name);
bool sky_fail_method(sky_error *err, sky_kinds receiver, sky_str name);

/* "`what` must be a number, not a string". */
bool sky_fail_kind(sky_error *err, const char *what, sky_kinds wanted, sky_kinds given);
