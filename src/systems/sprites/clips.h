/* The clips of sprite_anim components, worked out once for all the entities that share them. */
#pragma once
#include "sim/sim.h"
#include "systems/sprites/components.h"

/* Where a sprite's frames are cut from. */
typedef struct sky_sheet {
    sky_string *texture;
    int32_t columns, rows;
} sky_sheet;

typedef struct sky_clip_frame {
    sky_string *name;  /* as a sprite's `frame` has it */
    sky_string *event; /* with its "anim:", or NULL */
} sky_clip_frame;

/* What a clip is made from. The strings are interned. */
typedef struct sky_clip_key {
    sky_string *clips, *name;
    sky_sheet sheet; /* the sprite's */
} sky_clip_key;

typedef struct sky_clip {
    SKY_ARRAY(sky_clip_frame) frames; /* at least one */
    float fps;
    bool loops;
    sky_sheet sheet; /* its own, or one without a texture */

    sky_clip_key key;
    sky_string *atlas;          /* the reference of the one whose names it has matched, or NULL */
    const sky_edition *edition; /* of that, in a play */
    sky_error *fault;           /* why it cannot be played, or NULL */
    sky_error *remark;          /* on a key that means nothing, or NULL */
    bool is_told;               /* the fault has been reported */
} sky_clip;

/* Zero is the empty cache. */
typedef struct sky_clips {
    sky_heap *heap;
    sky_index by_key;
} sky_clips;

/* The entity's clip of this interned name, which may have a fault. The entity has a sprite_anim. A tick
 * passes its `sim`, for the atlas that the play has read, and a picture NULL. Borrowed until the next call.
 * NULL without memory. */
sky_clip *sky_clips_get(sky_clips *clips, sky_scene *scene, sky_sim *sim, const sky_entity *entity,
                        sky_string *name);
void sky_clips_free(sky_clips *clips);

/* For clips.c: fills the rest of a clip that has its key. */
bool sky_clip_read(sky_clip *clip, sky_scene *scene, sky_sim *sim, sky_error *err);
