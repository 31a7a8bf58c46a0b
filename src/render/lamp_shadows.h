/* Which lamps cast shadows, and where their maps lie in the atlas that they share. */
#pragma once
#include "render/draw_list.h"
#include "render/lights.h"

enum { SKY_MAX_LAMP_SHADOWS = 64, SKY_CUBE_FACES = 6 };

/* Texels around a map that lie outside its cone or its face of the cube, for the filter to reach into. */
enum { SKY_LAMP_MAP_MARGIN = 3 };

typedef struct sky_lamp_map {
    sky_view view;
    int x, y; /* in the atlas */
    sky_draw_list casters;
} sky_lamp_map;

/* One map along a spot's cone, or six for a cube. Those lie in three columns, along X, Y and Z, and two rows,
 * the first of which looks up its axis. */
typedef struct sky_lamp_shadow {
    const sky_lamp *lamp;
    int side;       /* of each map, in texels */
    float strength; /* below 1 as it fades with distance */
    int map_count;
    sky_lamp_map maps[SKY_CUBE_FACES];
} sky_lamp_shadow;

/* Zero is none. */
typedef struct sky_lamp_shadows {
    sky_lamp_shadow *items;
    size_t count;
    int width, height; /* of the part of the atlas that they take */
} sky_lamp_shadows;

/* Gives the first of `lamps` that want one a `shadow`, within the budgets of the environment and the quality.
 * False without memory. */
SKY_MUST_CHECK bool sky_lamp_shadows_plan(sky_lamp_shadows *shadows, sky_lamp_list *lamps,
                                          const sky_piece_list *pieces, const sky_sketch *sketch);
void sky_lamp_shadows_free(sky_lamp_shadows *shadows);
