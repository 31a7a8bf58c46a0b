/* What 2D keeps for a play. */
#pragma once
#include "systems/sprites/clips.h"
#include "systems/sprites/maps.h"

/* Where an entity is in its clip. Zero is before the start of any. */
typedef struct sky_playhead {
    uint64_t clip;   /* the hash of its name */
    double position; /* in frames */
    bool has_begun;  /* the first frame has been announced */
    bool has_ended;
} sky_playhead;

typedef struct sky_flash {
    float length, left; /* in seconds */
    sky_color color;
} sky_flash;

/* All that moves by itself in one entity. */
typedef struct sky_figure {
    sky_id id;
    double age; /* the seconds that it has run for, which tiles, flames and shakes go by */
    sky_playhead playhead;
    sky_flash flash;
    float trauma;
    bool is_aging;     /* it has more than a playhead */
    bool was_animated; /* in the latest tick, so its entity was still there */
} sky_figure;

typedef struct sky_2d_state {
    SKY_ARRAY(sky_figure) figures;
    sky_index by_id; /* points into them */

    /* Caches, which a copy starts without */
    size_t next_figure; /* the one after the latest that was asked for, since ticks ask in one order */
    sky_clips clips;
    sky_maps maps;
} sky_2d_state;

/* NULL while editing. */
sky_2d_state *sky_2d_state_of(const sky_sim *sim);

/* NULL when the entity has none, and for a NULL state. */
const sky_figure *sky_figure_find(const sky_2d_state *state, const sky_entity *entity);

/* Adds it if need be. Borrowed until the next call. NULL without memory. */
sky_figure *sky_figure_of(sky_2d_state *state, const sky_entity *entity);

/* The same, for one that time is to pass for. */
sky_figure *sky_aging_figure_of(sky_2d_state *state, const sky_entity *entity);

/* Lets this tick's time pass for those, and drops the figures whose entities are gone. */
void sky_figures_age(sky_2d_state *state, sky_sim *sim);

/* As sky_system has them. */
bool sky_2d_state_copy(void *to, const void *from);
void sky_2d_state_free(void *state);
size_t sky_2d_state_weigh(const void *state);
void sky_2d_state_hash(const void *state, sky_hasher *hasher);
