/* The components of 2D. Their field tables give each member's meaning, default and range. */
#pragma once
#include "scene/field.h"

enum { SKY_SPRITE_LINEAR, SKY_SPRITE_NEAREST };
enum { SKY_SPRITE_FIXED, SKY_SPRITE_FACES_UPRIGHT, SKY_SPRITE_FACES_FULLY };

typedef struct sky_sprite {
    sky_string *texture, *normal_map, *palette, *frame;
    sky_vec4 region;
    sky_vec3 pivot, size;
    sky_color color, emissive;
    float pixels_per_unit, alpha_cutoff;
    int32_t columns, rows, sorting_layer, order, filter, billboard;
    bool flip_x, flip_y, cast_shadows, lit, visible, y_sort;
} sky_sprite;

typedef struct sky_sprite_anim {
    sky_string *clips, *clip;
    float speed;
    bool playing;
} sky_sprite_anim;

enum { SKY_TILES_NEAREST, SKY_TILES_LINEAR };

typedef struct sky_tilemap {
    sky_string *tileset, *palette, *layers, *solid_tiles, *autotile;
    sky_color color;
    float cell_size;
    int32_t tile_size, width, height, sorting_layer, order, filter;
    bool lit, cast_shadows;
} sky_tilemap;

enum { SKY_LIGHT2D_POINT, SKY_LIGHT2D_SPOT, SKY_LIGHT2D_GLOBAL };

typedef struct sky_light2d {
    sky_color color;
    float intensity, radius, falloff, inner_angle, outer_angle, height;
    float shadow_softness, flicker, halo;
    int32_t kind, bands;
    bool shadows;
} sky_light2d;

typedef struct sky_camera2d {
    sky_link follow;
    sky_vec4 bounds;
    sky_vec3 dead_zone, offset;
    float pixels_per_unit, zoom, smoothing;
    int32_t reference_height;
    bool pixel_snap;
} sky_camera2d;

extern const sky_component_def sky_sprite_def, sky_sprite_anim_def, sky_tilemap_def, sky_light2d_def,
    sky_camera2d_def;
