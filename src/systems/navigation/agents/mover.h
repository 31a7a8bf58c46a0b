/* An active agent, for the length of one tick. Its vectors are level, but for places. */
#pragma once
#include "systems/navigation/agents/walker.h"
#include "systems/navigation/mesh/path.h"
#include "systems/physics/character/component.h"

typedef struct sky_nav_mover {
    sky_entity *entity;
    sky_nav_agent agent;            /* a copy; `navigating` is cleared on arrival */
    const sky_character *character; /* or NULL */
    sky_nav_walker *walker;

    sky_vec3 start, feet; /* at the tick's start, and now */
    sky_nav_spot spot;    /* on the mesh, near the feet; nowhere until it is needed */
    sky_vec3 velocity;    /* as others see it */
    sky_vec3 wish;        /* the velocity that its path asks for */
    sky_vec3 next;        /* the one that it will have */
    float remaining;      /* meters of its path */
    float stuck;          /* its walker's, as others see it */
    bool has_arrived;
} sky_nav_mover;

/* Following a path */

/* Plans if need be, and then sets `wish` and `remaining`, or arrives. False when it is far from the mesh. */
bool sky_nav_mover_guide(sky_nav_mover *mover, const sky_nav_map *map, float dt);

/* Takes a step at the velocity `next`, along the walls in its way. */
void sky_nav_mover_advance(sky_nav_mover *mover, const sky_nav_map *map, float dt);

/* Keeping apart */

enum { SKY_MOST_NEIGHBORS = 12 };

typedef struct sky_neighbors {
    const sky_nav_mover *items[SKY_MOST_NEIGHBORS]; /* the nearest first */
    size_t count;
} sky_neighbors;

/* A hash of the squares that the movers stand in. Zero is empty. */
typedef struct sky_nav_mover_grid {
    const sky_nav_mover *movers;
    float square; /* its side */
    SKY_ARRAY(uint32_t) firsts;
    SKY_ARRAY(struct sky_grid_place) places;
} sky_nav_mover_grid;

SKY_MUST_CHECK bool sky_nav_mover_grid_fill(sky_nav_mover_grid *grid, const sky_nav_mover *movers,
                                            size_t count);
void sky_nav_mover_grid_free(sky_nav_mover_grid *grid);

/* As many as its `avoidance` asks for. It looks at a fixed number at most, however dense the crowd is. */
sky_neighbors sky_nav_mover_grid_near(const sky_nav_mover_grid *grid, const sky_nav_mover *mover);

/* Sets `next`, and `has_arrived` for one that others keep from their common goal. It reads nothing that it
 * sets of another, so the order of the movers does not count. */
void sky_nav_mover_steer(sky_nav_mover *mover, const sky_neighbors *neighbors, float dt);

static inline sky_vec3 sky_vec3_limit(sky_vec3 v, float longest)
{
    const float length = sky_vec3_length(v);
    return length <= longest  ? v
           : isfinite(length) ? sky_vec3_scale(v, longest / length)
                              : (sky_vec3){0, 0, 0};
}
