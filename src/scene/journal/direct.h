/* The changes that a program makes to a play without a transaction, as a script's statements do.
 *
 * It may make thousands before each tick, so their record is short, and writing it needs no memory of its
 * own:
 * ["enable", ID], ["disable", ID], ["delete", ID], ["unset", ID, COMPONENT], ["set", ID, COMPONENT, BITS] or
 * ["nextId", ID]. BITS has eight hex digits for each number, bool and choice, in the order of the fields. */
#pragma once
#include "scene/scene.h"

typedef enum sky_direct_kind {
    SKY_DIRECT_ENABLE,
    SKY_DIRECT_DISABLE,
    SKY_DIRECT_DELETE,
    SKY_DIRECT_UNSET,
    SKY_DIRECT_SET,
    SKY_DIRECT_NEXT_ID, /* raises the counter to `id` */
} sky_direct_kind;

typedef struct sky_direct_change {
    sky_direct_kind kind;
    sky_id id;
    const sky_component_def *def;
    bool sets_fields; /* else SKY_DIRECT_SET only adds the component */
} sky_direct_change;

/* Appends the record of a change that has just been made. */
void sky_direct_write(const sky_scene *scene, const sky_direct_change *change, sky_buf *out);

/* Makes it again. Fails with invalid_value when the record is damaged, or does not fit the scene. */
bool sky_direct_apply(sky_scene *scene, const sky_json *record, sky_error *err);
