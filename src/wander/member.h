/* A name after a dot. What it means depends on the kind of the value before the dot, which may be known only
 * at run time, so the compiler looks it up once under every meaning. */
#pragma once
#include "wander/host.h"

typedef struct sky_member {
    sky_string *name;             /* as a map's key or an entity's var; interned */
    const sky_part *part;         /* of a vector, color, list or string */
    const sky_property *property; /* of an entity */
    sky_component_info component; /* of an entity */
    sky_field_info field;         /* of the component that the member before this one names */
} sky_member;

/* `before` is the member to the left of this one, or NULL. The member borrows `name`. */
sky_member sky_member_resolve(const sky_wander_host *host, sky_string *name, const sky_member *before);

/* Every kind that reading the member can give, for an object of these kinds: 0 when none of them has it. */
sky_kinds sky_member_result(const sky_member *member, sky_kinds object);

/* The faults that the checker reports when it is sure of them, and the VM otherwise. These return false. */
bool sky_fail_component_as_value(sky_error *err, const sky_wander_host *host, const sky_member *component);
bool sky_fail_field(sky_error *err, const sky_wander_host *host, const sky_member *component,
                    const sky_member *field);
bool sky_fail_readonly(sky_error *err, const sky_member *member);
