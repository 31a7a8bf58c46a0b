/* Scene flow: changing the scene of a play, and loading further scenes into it.
 *
 * A play keeps one sky_scene throughout. A change destroys what is not carried and adds the next file's
 * entities under fresh ids, between two ticks, so other systems only see entities go and come. */
#pragma once
#include "sim/system.h"

extern const sky_system sky_flow_system;

/* For saved games. All of these are for a play, between two ticks or in `after_tick`. */

/* The play's edition of game.json, checked, and an empty object when there is none. It stays until Stop. NULL
 * when the file is faulty, with its place in `err`. */
const sky_json *sky_flow_settings(sky_sim *sim, sky_error *err);

/* The current scene's alias, else its path; "" for a first scene that has no file. Borrowed until the scene
 * changes. */
sky_str sky_flow_scene_name(sky_sim *sim);

/* An entity that the current scene's file, or an additive scene's, brought into the play. */
typedef struct sky_arrival {
    const sky_entity *original; /* as the file has it, with the file's id */
    sky_id id;                  /* in the play, where it may have been destroyed since */
    size_t scene;               /* the cursor's own */
} sky_arrival;

/* Goes through them in the order of their files, from an arrival that is zero. False past the last. */
bool sky_flow_next_arrival(const sky_sim *sim, sky_arrival *at);

/* Adds to a saved game's object:
 *
 *   scene       as sky_flow_scene_name
 *   sceneIds    the [file id, running id] pairs that differ
 *   flow        the additive scenes and what is left of a transition, when there are any
 *
 * A change that was asked for and has not yet left the scene is not saved: "save, then go to the menu" must
 * not lead to the menu again. */
void sky_flow_save(sky_sim *sim, sky_json *saved_game, sky_arena *arena);

/* Has the systems drop what they keep of an entity, without a word to the game: a load gives ids out again.
 */
bool sky_flow_forget(sky_sim *sim, sky_entity *entity, sky_error *err);

/* Makes the play's scenes those of such an object, at once and without events, and drops a change that is
 * under way. A scene that is there already, with the same ids, is left as it is. Any other is loaded from its
 * file with the saved ids, and `*changed` tells whether the main one was. Carried entities stay, unless they
 * hold one of those ids. `next_id` does not fall, and rises to the object's `nextId`.
 *
 * The object may be any JSON. On failure nothing has changed, unless memory ran out half-way. */
bool sky_flow_restore(sky_sim *sim, const sky_json *saved_game, bool *changed, sky_error *err);
