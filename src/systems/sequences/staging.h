/* Sequences outside a play: finding one for a tool, and posing a copy of a scene for a picture or a movie. */
#pragma once
#include "scene/warnings.h"
#include "systems/sequences/sequence.h"

/* What an argument `sequence` names. */
typedef struct sky_sequence_choice {
    const char *path;
    sky_entity *director; /* the entity that was named, else the first that plays the file; or NULL */
} sky_sequence_choice;

/* From the path of a file that exists, or an entity with a sequencer. The path lives in the arena. */
bool sky_sequence_choose(sky_sequence_choice *choice, sky_scene *scene, const sky_json *title,
                         sky_arena *arena, sky_error *err);

/* The first entity whose sequencer has this file, or NULL. */
sky_entity *sky_first_director(sky_scene *scene, const char *path, sky_arena *arena);

/* Gives an entity a sequencer for this file, if it has none, and returns it to write to. NULL on failure. */
struct sky_sequencer *sky_sequencer_attach(sky_scene *scene, sky_entity *entity, sky_str path,
                                           sky_error *err);

/* The system's hooks */
sky_scene *sky_sequences_preview(sky_scene *scene, sky_warnings *warnings);
bool sky_sequences_stage(sky_scene *scene, const sky_json *title, bool alone, double *seconds,
                         sky_error *err);
