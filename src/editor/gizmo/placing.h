/* The `batch` call that puts entities where a hand has taken them. Its numbers are rounded as far as no one
 * can see, to keep scene files readable, and a number that the hand left alone keeps all of its digits. */
#pragma once
#include "scene/scene.h"

typedef struct sky_placing {
    sky_arena *arena;
    sky_json *operations;
    const sky_entity *first;
    size_t count; /* of entities */
} sky_placing;

sky_placing sky_placing_begin(sky_arena *arena);

/* `parent` is the one that it is to have, or NULL. */
void sky_placing_add(sky_placing *placing, const sky_entity *entity, const sky_entity *parent,
                     sky_transform before, sky_transform after);

/* Gives the arguments, with a label such as "Move Crate" or "Move 3 entities". */
sky_json *sky_placing_end(sky_placing *placing, const char *verb);

/* From the world to the space of a parent, or of NULL for none. False when that parent is flat. */
bool sky_world_to_space_of(sky_entity *parent, sky_affine *map);

/* The batch that gives entities a new parent, or NULL for none, and leaves them where they are in the world.
 */
sky_json *sky_placing_under(sky_arena *arena, sky_entity_list entities, sky_entity *parent);
