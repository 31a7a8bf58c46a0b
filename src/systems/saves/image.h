/* One entity in a saved game: its record as in a scene file, with tagged values for its vars and for the
 * fields that a file could not hold. */
#pragma once
#include "systems/saves/persist.h"

/* `original` is the entity as its scene's file has it, or NULL. What it has lost since is noted, so that a
 * load can tell it from what a later version of the file adds: a component as null, and a var in `varOrder`.
 */
sky_json *sky_image_of(sky_arena *arena, const sky_scene *scene, const sky_entity *entity,
                       const sky_entity *original);

/* The image that an existing entity has once it has taken its choice of a saved one. */
sky_json *sky_image_merge(sky_arena *arena, const sky_scene *scene, const sky_entity *entity,
                          const sky_entity *original, const sky_json *saved);

/* Gives the entity all of an image but its id and its parent, and takes the image apart. A failure leaves it
 * partly filled. */
bool sky_image_apply(sky_arena *arena, sky_scene *scene, sky_entity *entity, sky_json *image, sky_error *err);
