/* The `dialogue` component, and where its script comes from. */
#pragma once
#include "sim/readings.h"
#include "systems/dialogue/language/script.h"

enum { SKY_DIALOGUE_BOXED, SKY_DIALOGUE_BARE };

typedef struct sky_dialogue {
    sky_string *script, *source, *start_node, *portraits;
    sky_string *node, *speaker, *line, *choices, *tags;
    float typewriter;
    int32_t ui;
    bool auto_start, running;
} sky_dialogue;

extern const sky_component_def sky_dialogue_def;

static inline const sky_dialogue *sky_dialogue_of(const sky_entity *entity)
{
    return entity ? sky_entity_component(entity, &sky_dialogue_def) : NULL;
}

/* The same, failing with missing_component. */
const sky_dialogue *sky_dialogue_required_of(const sky_entity *entity, sky_error *err);

/* The first that is active, or else the first; NULL in a scene without any. */
sky_entity *sky_first_dialogue(sky_scene *scene);

/* A field of the live state. These fail only without memory. */
bool sky_dialogue_show_text(sky_heap *heap, sky_dialogue *data, const char *field, sky_str text,
                            sky_error *err);
bool sky_dialogue_show_value(sky_heap *heap, sky_dialogue *data, const char *field, sky_value value,
                             sky_error *err);

/* Gives the live state its defaults. */
bool sky_dialogue_clear(sky_heap *heap, sky_dialogue *data, sky_error *err);

/* Adds node, speaker, line, choices and tags to an object. */
void sky_dialogue_add_shown(sky_arena *arena, sky_json *object, const sky_dialogue *data);

/* The play's script from this file, or for an empty path from the component's source. NULL when it cannot
 * be read or has errors. */
const sky_dialogue_script *sky_dialogue_read(sky_sim *sim, const sky_entity *entity, sky_str path,
                                             sky_error *err);

/* Puts the file, or "source", and the error's line in front of its message. */
void sky_dialogue_place_error(sky_str path, sky_error *err);
