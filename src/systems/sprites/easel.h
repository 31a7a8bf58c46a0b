/* Painting 2D: what sprites and tilemaps share for one picture. */
#pragma once
#include "systems/sprites/atlas.h"
#include "systems/sprites/lighting2d.h"

typedef struct sky_easel {
    sky_sketch *sketch;
    const sky_2d_state *state; /* NULL while editing */
    sky_maps *maps;
    sky_clips clips;
    sky_lighting2d lighting;
    float pixel;          /* in meters, when things are drawn at whole pixels; else 0 */
    float y_sorted_depth; /* of the nearest thing that is sorted by y */
} sky_easel;

/* How some quads are painted. */
typedef struct sky_coat {
    sky_entity *entity;
    const sky_texture *texture, *normal_map; /* either may be NULL */
    bool nearest, lit, y_sorts;
    int32_t sorting_layer, order;
    sky_color color;
    sky_vec3 glow; /* linear */
    float cutoff;
    sky_vec4 flash; /* a linear color, and how much of it */
} sky_coat;

/* What stands in for a picture that cannot be had. */
#define SKY_MISSING_COLOR ((sky_color){1, 0, 1, 1})

/* Begins quads that are sorted as one thing at this place. */
void sky_easel_stroke(sky_easel *easel, const sky_coat *coat, sky_vec3 place);

/* Fills in the rest of a quad that has its place and its uv. */
void sky_easel_quad(sky_easel *easel, const sky_coat *coat, sky_quad *quad);

/* The texture in the palette's colors, if there is a palette and it can be read. */
const sky_texture *sky_easel_recolor(sky_easel *easel, const sky_entity *entity, const sky_texture *texture,
                                     sky_str name, const sky_string *palette);

sky_vec3 sky_easel_snap(const sky_easel *easel, sky_vec3 point);

/* As view.h has boxes. */
sky_affine sky_quad_box(const sky_quad *quad);

/* Each takes an entity with that component, and also adds the shadows that it casts. */
void sky_paint_sprite(sky_easel *easel, sky_entity *entity);
void sky_paint_tilemap(sky_easel *easel, sky_entity *entity);

/* As sky_system has it. */
void sky_paint_2d(sky_sketch *sketch, const void *state);
