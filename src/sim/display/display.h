/* What a display shows of a play: the world between its last two ticks, touched up by `on frame`.
 *
 * A frame is written into the play's scene, so whatever reads a scene can draw it, and is taken out again
 * before anything else happens. Nothing here can affect a tick or the state hash. */
#pragma once
#include "scene/trail.h"
#include "sim/display/makeup.h"
#include "sim/display/pacer.h"
#include "sim/sim.h"
#include "wander/vm/vm.h"

/* In meters. An entity that goes further in one tick has jumped. */
#define SKY_LONGEST_STRIDE 25.0f

/* Zero is that of a play which has shown nothing. */
typedef struct sky_display {
    sky_trail trail; /* of the latest tick; empty unless that was expected */
    bool expects_tick;
    sky_pacer pacer; /* for a host that plays in real time */

    double lag;       /* of the frame that is being shown: 1 - alpha */
    sky_scene *shown; /* in that frame */
    sky_makeup makeup;
    sky_vm vm;                    /* of `on frame`; made on first use */
    size_t blended, handler_runs; /* in the latest frame */
} sky_display;

sky_display *sky_sim_display(sky_sim *sim);

/* The switch for all interpolation. It starts on, and Stop leaves it as it is. */
bool sky_display_is_smooth(const sky_sim *sim);
void sky_display_set_smooth(sky_sim *sim, bool smooth);

/* Says that a frame may follow the coming tick. Only such a tick keeps where entities came from, and after
 * any other a frame shows them where they are. */
void sky_display_expect_tick(sky_sim *sim);

/* Forgets the latest tick and the part of the next that has passed, for a play that is put at another time.
 */
void sky_display_reset(sky_sim *sim);

/* The entity is not shown on its way to where this tick, or the latest, leaves it. */
void sky_display_jump(sky_sim *sim, const sky_entity *entity);

typedef struct sky_moment {
    double alpha;   /* 0 is the tick before the latest, and 1 the latest */
    double seconds; /* of real time since the frame before */
    bool runs_handlers;
} sky_moment;

#define SKY_LATEST_TICK ((sky_moment){.alpha = 1})

/* The frame that is due by a pacer. Its time counts as shown from here on. */
sky_moment sky_display_take_moment(sky_pacer *pacer);

/* Between these two the play's scene is that of the frame, and may only be read. While editing, and while the
 * debugger holds a tick, it stays as it is. Errors of scripts are messages; it fails only without memory, and
 * then the frame has ended. To end one twice is harmless. */
bool sky_display_begin_frame(sky_sim *sim, sky_moment moment, sky_error *err);
void sky_display_end_frame(sky_sim *sim);

/* The same for a picture of `scene`, which is the play's or else the edited one. Systems arrange that too. */
bool sky_display_begin_picture(sky_sim *sim, sky_scene *scene, sky_moment moment, sky_error *err);

/* Of the frame that is being shown; else those of the latest tick. */
double sky_display_alpha(const sky_sim *sim);
double sky_display_time(const sky_sim *sim);

/* The same for one entity: 1 when its process rules turn interpolation off. */
float sky_display_alpha_of(const sky_sim *sim, const sky_entity *entity);

/* For a system's `arrange`: the entity's transform, to write to until the frame ends. NULL without memory. */
sky_transform *sky_display_move(sky_sim *sim, sky_entity *entity);

/* For the simulation's own files */

void sky_display_begin_tick(sky_sim *sim);
bool sky_display_run_handlers(sky_sim *sim, sky_moment moment);
void sky_display_free(sky_display *display);
