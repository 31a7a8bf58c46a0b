/* The edits of a play, written so that a rewind or a replay can make them again bit for bit.
 *
 * They are the journal's records. But what scripts compute need not fit a scene file: a var may be a NaN or a
 * list of three numbers, a position may be infinite and a name empty. So an entity's record has these under
 * `exact`, in the forms of value/exact.h. A var that the edit left as it was is ["same"]. */
#pragma once
#include "scene/scene.h"

/* Whether the open transaction has left any trace, if only in the id counter. */
bool sky_exact_edit_exists(const sky_scene *scene);

/* These append one JSON object: what the open transaction did, and the whole of a scene. */
bool sky_exact_write_edit(const sky_scene *scene, sky_buf *out, sky_error *err);
bool sky_exact_write_scene(const sky_scene *scene, sky_buf *out, sky_error *err);

/* Makes such a change, or on failure none. No transaction may be open. It takes the record apart. */
bool sky_exact_apply(sky_scene *scene, sky_json *record, sky_error *err);

/* One entity's record. */
sky_json *sky_exact_image(sky_arena *arena, const sky_scene *scene, const sky_entity *entity);
