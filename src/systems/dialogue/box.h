/* The built-in box. It is a canvas like any other, but in a small scene of its own that is made for one
 * picture or one click, so the game's scene, its saves and its hash never hold any of it. */
#pragma once
#include "systems/dialogue/talkers.h"
#include "systems/ui/tree.h"

enum { SKY_BOX_SORT_ORDER = 100 };

/* The talk that the box shows. All NULL when there is none. */
typedef struct sky_shown_talk {
    sky_talker *talker;
    sky_entity *entity;
    const sky_dialogue *data;
    bool runs; /* by the process rules */
} sky_shown_talk;

sky_shown_talk sky_box_talk(sky_scene *scene, const sky_talkers *talkers, sky_pace pace);

/* How many options stand side by side. */
static inline size_t sky_box_columns(size_t options)
{
    return options > 18 ? 3 : options > 6 ? 2 : 1;
}

/* The caller fills in the tree's reader and viewport, and leaves the rest zero. */
typedef struct sky_box {
    sky_ui_tree tree;
    sky_heap heap;
    sky_ui_state states;
    sky_entity *canvas, *stack, *line, *options;
    sky_error fault;
} sky_box;

/* Lays it out. `portrait` is the image to show, if the line has that tag. False without memory; it is to be
 * freed all the same. */
bool sky_box_build(sky_box *box, sky_scene *game, sky_shown_talk talk, sky_str portrait);
void sky_box_free(sky_box *box);

void sky_box_paint(struct sky_sketch *sketch, const void *state);

/* In box_input.c */

void sky_box_take_input(sky_sim *sim, void *state);
