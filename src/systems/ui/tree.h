/* A scene's canvases and their elements, styled and laid out for one viewport.
 *
 * A tree is made afresh for a picture, a tool call or a tick that has input, and nothing of it is kept. So
 * it can never be out of date, and has no place in a hash or a keyframe. */
#pragma once
#include "sim/input/devices.h"
#include "systems/ui/box.h"
#include "systems/ui/sheet.h"
#include "systems/ui/state.h"

/* A canvas. Its own pixels run from `origin` along `across` and `down`, on the screen or in the world. */
typedef struct sky_ui_surface {
    sky_entity *entity;
    const sky_ui_canvas *canvas;
    const sky_ui_sheet *sheet;
    struct sky_ui_node *root; /* stands for the canvas itself, as a bare panel */
    sky_vec3 origin, across, down;
    float scale; /* pixels of the viewport to one of its own; 1 in the world */
    bool in_world;
    bool runs; /* by the process rules */
} sky_ui_surface;

/* Lengths are in its canvas's pixels. */
typedef struct sky_ui_node {
    sky_entity *entity;
    const sky_ui_element *element;
    const sky_ui_surface *surface;
    struct sky_ui_node *parent, *first_child, *last_child, *next_sibling;
    struct sky_ui_node *previous, *next; /* in the order of painting, through all canvases */

    sky_ui_style style;
    unsigned states;
    float opacity; /* these three count its ancestors' too */
    bool visible, interactable;

    sky_ui_box box;
    sky_ui_box clip;           /* what the scrolls around it let through */
    float wanted[SKY_UI_AXES]; /* its size, before its parent has had a say */
    float max_scroll;

    size_t untyped; /* bytes at the end of its text that keep their room, but are not painted */
} sky_ui_node;

/* The caller fills in the first part. The nodes are borrowed until the scene gains or loses anything. */
typedef struct sky_ui_tree {
    sky_ui_reader reader;
    sky_scene *scene;
    sky_screen viewport;
    const sky_ui_state *state; /* NULL while editing */
    sky_pace pace;
    bool lists_hidden;
    bool shows_transitions; /* as they are at the tick `now` */
    double now;

    sky_ui_surface *surfaces; /* from back to front */
    size_t surface_count;
    sky_ui_node *first, *last;
} sky_ui_tree;

/* False without memory, and then the tree is empty. */
bool sky_ui_tree_build(sky_ui_tree *tree);

/* NULL when the entity has none. */
sky_ui_node *sky_ui_node_of(const sky_ui_tree *tree, sky_id entity);

static inline bool sky_ui_takes_input(const sky_ui_node *node)
{
    return node->visible && node->interactable && node->surface->runs;
}

static inline bool sky_ui_has_state(const sky_ui_node *node, unsigned state)
{
    return node->states >> state & 1;
}

static inline sky_vec3 sky_ui_surface_point(const sky_ui_surface *surface, float x, float y)
{
    return sky_affine_point(&(sky_affine){surface->across, surface->down, .origin = surface->origin},
                            (sky_vec3){x, y, 0});
}

/* Its box without its padding. */
static inline sky_ui_box sky_ui_inside(const sky_ui_node *node)
{
    return sky_ui_inset(node->box, node->style.padding);
}

/* In paint.c */

void sky_ui_tree_paint(const sky_ui_tree *tree, struct sky_sketch *sketch);

/* In layout.c */

/* Gives each node its `box`, `clip` and `max_scroll`. A root has its box already. */
void sky_ui_lay_out(sky_ui_tree *tree);

/* The axis that its children follow one another along, and that it scrolls along. */
static inline int sky_ui_flow_axis(const sky_ui_node *node)
{
    return node->element->layout == SKY_UI_ROW ? SKY_UI_X : SKY_UI_Y;
}

/* How far it is scrolled, within its range. */
static inline float sky_ui_scrolled(const sky_ui_node *node)
{
    return SKY_CLAMP(sky_ui_tame(node->element->scroll), 0, node->max_scroll);
}
