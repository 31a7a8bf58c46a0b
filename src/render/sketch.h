/* What the systems add to a picture: sprites, text, particles and UI are all quads.
 *
 * A system brings its own shading as a brush, and touches no graphics API. Adding never needs a check:
 * without memory the sketch has `failed`. */
#pragma once
#include "media/texture.h"
#include "render/style.h"
#include "render/view.h"
#include "scene/warnings.h"
#include "sim/sim.h"

enum { SKY_BRUSH_IMAGES = 4, SKY_QUAD_EXTRAS = 5 };

/* GLSL that defines `vec4 paint()`. brush.glsl tells what it may use, and what it must give. */
typedef struct sky_brush {
    const char *name;
    const char *glsl;
} sky_brush;

/* Seen from both sides. Laid out as the vertex shader reads it. */
typedef struct sky_quad {
    sky_vec3 corner, across, down; /* its top left, and the edges from there */
    sky_vec4 uv;                   /* at the top left, then at the bottom right */
    sky_color color;
    sky_vec4 extra[SKY_QUAD_EXTRAS]; /* for the brush */
} sky_quad;

/* Quads that are painted alike, and in their order. */
typedef struct sky_stroke {
    const sky_brush *brush;
    const sky_texture *images[SKY_BRUSH_IMAGES]; /* white where NULL; they must outlive the picture */
    bool nearest;                                /* images are not filtered */

    /* In pixels from the top left, over the finished picture. Otherwise it is in the world, in meters: after
     * all meshes, tested against their depth, and before bloom. */
    bool on_screen;

    /* Strokes are painted by rising layer, then rising order, then falling depth, then rising rank, and then
     * as they were added. Layer 0 is the default sorting layer. */
    int32_t layer, order;
    float depth;
    uint64_t rank;

    sky_entity *entity; /* what a click on its quads picks, or NULL */

    size_t first, count; /* of the sketch's quads; it fills these in */
} sky_stroke;

/* The sorting layers, back to front: layer 0 is at SKY_DEFAULT_SORTING_LAYER. Ends in NULL. */
extern const char *const sky_sorting_layer_names[];
enum { SKY_DEFAULT_SORTING_LAYER = 2 };

/* A point light that no light component stands for. */
typedef struct sky_glow {
    sky_vec3 position;
    sky_color color;
    float intensity, range;
    bool casts_shadows;
} sky_glow;

/* The oriented bounds of what was painted for an entity, by which it is listed as visible. */
typedef struct sky_mark {
    sky_entity *entity;
    sky_affine box;       /* as view.h has it */
    int32_t layer, order; /* of the stroke that came before it */
} sky_mark;

typedef struct sky_sketch {
    /* For the systems to read */
    sky_scene *scene;
    const sky_view *view;
    int width, height;
    sky_style style;
    const sky_sim *sim; /* NULL while editing */
    double alpha;       /* 0 shows the tick before the latest, and 1 the latest */
    double time;        /* the game's, as shown */
    sky_warnings *warnings;

    sky_arena arena; /* lasts as long as the picture */
    SKY_ARRAY(sky_stroke) strokes;
    SKY_ARRAY(sky_quad) quads;
    SKY_ARRAY(sky_glow) glows;
    SKY_ARRAY(sky_mark) marks;
    bool failed;
} sky_sketch;

/* Begins a stroke, which the quads after it belong to. */
void sky_sketch_stroke(sky_sketch *sketch, const sky_stroke *stroke);

/* Leaves out one that is not finite. */
void sky_sketch_quad(sky_sketch *sketch, const sky_quad *quad);
void sky_sketch_glow(sky_sketch *sketch, sky_glow glow);
void sky_sketch_mark(sky_sketch *sketch, sky_entity *entity, sky_affine box);

/* Whether an entity's parts belong in the picture: it is active and on the screen. */
bool sky_sketch_shows(const sky_sketch *sketch, const sky_entity *entity);

/* Warns of an entity's fault, with its hint. A lack of memory fails the sketch. */
void sky_sketch_warn(sky_sketch *sketch, const sky_entity *entity, const sky_error *fault);

/* Has each system paint, and sorts the strokes. False without memory. */
SKY_MUST_CHECK bool sky_sketch_gather(sky_sketch *sketch);
void sky_sketch_free(sky_sketch *sketch);
