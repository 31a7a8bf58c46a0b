/* Annotations, and demands on the type of an expression. */
#include <stdio.h>

#include "wander/check/checker.h"
#include "wander/vocabulary.h"

static sky_kinds kinds_named(sky_checker *c, const sky_annotation *word)
{
    const sky_type_name *type = sky_type_name_find(word->name);
    if (type)
        return type->kinds;
    sky_suggestion suggestion = sky_suggest_start(word->name, SKY_NAME_DISTANCE);
    for (type = sky_type_names; type->name; type++)
        sky_suggest_offer(&suggestion, sky_str_of(type->name));
    sky_diagnose(c->diagnostics, word->place, "unknown_type", "unknown type '%.*s'", SKY_STR_ARG(word->name));
    if (!sky_hint_suggestion(c, &suggestion))
        sky_diagnose_hint(c->diagnostics,
                          "types: number, bool, string, vec, color, entity, list, map, point, none, any");
    return SKY_ANY;
}

sky_kinds sky_check_annotation(sky_checker *c, const sky_annotation *annotation, sky_kinds otherwise)
{
    sky_kinds kinds = annotation ? 0 : otherwise;
    SKY_EACH(word, annotation)
        kinds |= kinds_named(c, word);
    return kinds;
}

void sky_require(sky_checker *c, const sky_expr *expr, sky_kinds wanted, const char *what)
{
    if (expr->type & wanted)
        return;
    sky_error err;
    sky_fail_kind(&err, what, wanted, expr->type);
    sky_diagnose_error(c->diagnostics, expr->place, &err);
}

void sky_require_for(sky_checker *c, const sky_expr *expr, sky_kinds wanted, sky_str name)
{
    char quoted[96];
    snprintf(quoted, sizeof quoted, "'%.*s'", (int)SKY_MIN(name.size, 80), name.data);
    sky_require(c, expr, wanted, quoted);
}

bool sky_in_frame_handler(const sky_checker *c)
{
    return c->body && c->body->kind == SKY_DECLARE_HANDLER && c->body->trigger == SKY_ON_FRAME;
}

void sky_forbid_in_frame(sky_checker *c, sky_place place, const char *action)
{
    if (!sky_in_frame_handler(c))
        return;
    sky_diagnose(c->diagnostics, place, "frame_not_cosmetic",
                 "'on frame' only changes the picture, so it cannot %s", action);
    sky_diagnose_hint(
        c->diagnostics,
        "do this in 'on tick'; a frame may set position, rotation, scale, color and visual components");
}
