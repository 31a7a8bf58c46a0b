/* What the tracks of a sequence do to a scene. */
#pragma once
#include "systems/sequences/sequence.h"

/* A stretch of a sequence's time. */
typedef struct sky_stretch {
    double from, to;
    bool is_fresh; /* it was jumped to: keys at `from` count, and nothing is shown on its way there */
} sky_stretch;

typedef struct sky_performance {
    sky_scene *scene;
    sky_sim *sim;         /* NULL for a preview, which sends no event and plays no animation */
    sky_entity *director; /* who has the sequencer */

    /* Hears of a track that cannot be performed, which the others do not wait for. */
    void (*on_fault)(const struct sky_performance *performance, size_t track, sky_error *fault);
    void *context;
} sky_performance;

/* Acts on the keys within the stretch, and leaves the scene as it is at its end. */
void sky_perform(const sky_performance *performance, const sky_sequence *sequence, sky_stretch stretch);

/* For a loaded game: brings the cameras and animators that it does not hold to where the keys up to that time
 * have left them. The other tracks act in every tick, or not again. */
void sky_perform_resume(const sky_performance *performance, const sky_sequence *sequence, double time);

/* Of several with the name, the one nearest to the director, as for a link. `director` may be NULL. */
sky_entity *sky_cast_find(sky_scene *scene, const sky_entity *director, sky_str name);
