/* Playing clips. */
#pragma once
#include "systems/sprites/state.h"

/* Moves each sprite_anim on by this tick, sends its events, and sets its sprite's `frame`. */
void sky_animate_sprites(sky_sim *sim, sky_2d_state *state);

/* Whether the playhead is in the clip of this name. It may be NULL. */
bool sky_figure_plays(const sky_figure *figure, const sky_string *clip);

/* The name of the frame at a position. */
sky_string *sky_clip_frame_at(const sky_clip *clip, double position);
