/* Where the entities that moved during one tick came from, so that a frame can show them on their way.
 *
 * The write barrier feeds it, so an entity that stands still costs nothing. It is no part of an edit, a file
 * or the state hash. */
#pragma once
#include "scene/scene.h"

typedef struct sky_stride {
    sky_value entity;
    sky_id parent;            /* at the end of the tick; 0 for none */
    sky_transform start, end; /* both in that parent's space */
    bool is_jump, has_new_parent;
} sky_stride;

/* Zero is the empty trail. */
typedef struct sky_trail {
    SKY_ARRAY(sky_stride) strides;
    SKY_ARRAY(uint32_t) place_by_slot; /* a guess at an entity's stride, which is never cleared */
    sky_id first_new_id;               /* an entity that the tick has made comes from nowhere */
} sky_trail;

/* Empties the trail and makes it the scene's. Without memory it stays empty. */
void sky_trail_begin(sky_trail *trail, sky_scene *scene);

/* Takes the scene's trail off it, if it has one. */
void sky_trail_end(sky_scene *scene);

/* For the barrier: as sky_trail_note, before a change of the entity's parent. */
void sky_trail_note_parent(sky_trail *trail, const sky_entity *entity, const sky_entity *parent);

/* Makes a jump of the entity's stride, during the tick or after it. */
void sky_trail_cut(sky_trail *trail, const sky_scene *scene, const sky_entity *entity);

/* Who took the stride. NULL for a jump, and when the entity is gone or has been put elsewhere since. */
sky_entity *sky_stride_walker(const sky_stride *stride, const sky_scene *scene);

void sky_trail_free(sky_trail *trail);
