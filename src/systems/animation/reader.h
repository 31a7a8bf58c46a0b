/* What the files that read a controller share. A fault has the line of its culprit. */
#pragma once
#include "systems/animation/controller.h"

typedef struct sky_controller_reader {
    sky_arena *arena;
    sky_controller *made; /* its parameters come first */
    sky_error *err;
} sky_controller_reader;

/* Gives the error that has been set the culprit's line, and keeps its hint. Always false. */
bool sky_controller_blame(const sky_controller_reader *r, const sky_json *culprit);

#define sky_controller_fail(r, culprit, ...) \
    (sky_error_set((r)->err, SKY_ERR_INVALID_ASSET, __VA_ARGS__), sky_controller_blame(r, culprit), \
     sky_failed())

/* Checks that it is an object with no other keys. `what` is like "a state". */
bool sky_controller_expect(const sky_controller_reader *r, const sky_json *json, const char *what,
                           const char *const *keys);

/* Adds the conditions of a transition's `when`, which may be NULL, to a list. */
bool sky_controller_read_when(const sky_controller_reader *r, const sky_json *when,
                              const sky_anim_condition **list);
