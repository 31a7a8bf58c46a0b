/* input.json, which binds controls to the game's actions. A map never changes once it is made. */
#pragma once
#include "assets/document.h"
#include "sim/input/controls.h"

#define SKY_INPUT_FILE "input.json"

typedef enum sky_action_type { SKY_ACTION_BUTTON, SKY_ACTION_AXIS, SKY_ACTION_AXIS2D } sky_action_type;

extern const char *const sky_action_type_names[]; /* ends in NULL */

typedef struct sky_binding {
    sky_control source;
    sky_control sides[SKY_SIDES]; /* of a composite, which has no source */
    sky_control_axes axes;
    sky_push scale; /* negative where it is inverted */
    float deadzone;
} sky_binding;

typedef struct sky_action {
    sky_string *name; /* interned */
    sky_action_type type;
    float threshold;
    sky_binding *bindings;
    size_t binding_count;
} sky_action;

typedef struct sky_input_map {
    size_t references;
    sky_action *actions; /* sorted by name */
    size_t count;
    uint64_t digest; /* of what it means, however it was spelled */
    sky_arena arena;
} sky_input_map;

/* The contents of the file that a project without one behaves as if it had. NULL without memory. */
sky_json *sky_input_default_json(sky_arena *arena);

/* Checks the contents of a file. NULL on failure, with the line in `err->line` and not in the message. */
sky_input_map *sky_input_map_create(sky_heap *heap, const sky_json *json, sky_error *err);
void sky_input_map_release(sky_input_map *map, sky_heap *heap);

/* Reads the project's file as it is now, staged or on the disk, or gives the default. */
bool sky_input_read_unchecked(const sky_project *project, sky_arena *arena, sky_document *file,
                              sky_error *err);

/* Both steps. A fault in the file is named with its line. */
sky_input_map *sky_input_map_read(const sky_project *project, sky_heap *heap, sky_error *err);

/* NULL when there is none. */
const sky_action *sky_input_map_find(const sky_input_map *map, sky_str name);

/* The same, but then it fills `err` with not_found and a hint. */
const sky_action *sky_input_map_require(const sky_input_map *map, sky_str name, sky_error *err);
