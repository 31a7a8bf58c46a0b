/* Talks that are cut off from outside, by a change of scene or a load. Their end is only for the scripts that
 * were there while they went on: to any other it would be the end of a talk that never began. */
#pragma once
#include "sim/system.h"

/* Ends the talks whose entities are gone, for the scripts that the scene has now. */
void sky_talks_cut_off(sky_sim *sim);

typedef struct sky_open_talk {
    sky_id entity;
    sky_str node; /* stays until Stop */
} sky_open_talk;

typedef SKY_ARRAY(sky_open_talk) sky_open_talks;

/* Adds the talks that are going on. False without memory. */
SKY_MUST_CHECK bool sky_open_talks_note(sky_open_talks *talks, const sky_sim *sim);

/* Tells one entity's scripts of those that no longer are. */
void sky_open_talks_tell_ends(const sky_open_talks *talks, sky_sim *sim, sky_id receiver);
