/* Loose handlers, vars, intents and states form the behavior Main, which comes first. In a file without a
 * `behavior` block the fns, consts and tests join it too. */
#pragma once
#include "wander/syntax/ast.h"

#define SKY_MAIN_BEHAVIOR "Main"

typedef struct sky_loose_members {
    const sky_declaration *first; /* that needs a behavior; NULL when there is no Main */
    bool has_blocks;
} sky_loose_members;

static inline bool sky_needs_behavior(const sky_declaration *member)
{
    sky_declaration_kind kind = member->kind;
    return kind == SKY_DECLARE_HANDLER || kind == SKY_DECLARE_VAR || kind == SKY_DECLARE_INTENT ||
           kind == SKY_DECLARE_STATE;
}

static inline sky_loose_members sky_find_loose_members(const sky_declaration *file)
{
    sky_loose_members loose = {0};
    SKY_EACH(member, file->members) {
        loose.has_blocks |= member->kind == SKY_DECLARE_BEHAVIOR;
        if (!loose.first && sky_needs_behavior(member))
            loose.first = member;
    }
    return loose;
}

static inline bool sky_joins_main(sky_loose_members loose, const sky_declaration *member)
{
    return sky_needs_behavior(member) ||
           (loose.first && !loose.has_blocks && member->kind != SKY_DECLARE_USE);
}
