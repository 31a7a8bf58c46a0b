/* Where the focus can be, and how it moves. */
#include "systems/ui/hit.h"
#include "systems/ui/turn.h"

/* Among the widgets that lie some way, one that is off to the side counts as this much further. */
#define SIDESTEP_COST 3.0f

/* The foremost thing that covers the screen, behind which nothing can be reached; or NULL. */
static const sky_ui_node *curtain_of(const sky_ui_tree *tree)
{
    for (const sky_ui_node *node = tree->last; node && !node->surface->in_world; node = node->previous) {
        const sky_ui_box screen = node->surface->root->box;
        const sky_ui_box covered = sky_ui_overlap(screen, sky_ui_overlap(node->box, node->clip));
        if (covered.size[SKY_UI_X] >= screen.size[SKY_UI_X] - 1 &&
            covered.size[SKY_UI_Y] >= screen.size[SKY_UI_Y] - 1 && sky_ui_is_solid(tree, node))
            return node;
    }
    return NULL;
}

bool sky_ui_is_in_menu(sky_ui_turn *turn)
{
    return sky_sim_clock(turn->sim).in_force.paused || curtain_of(sky_ui_laid_out(turn));
}

static bool is_within(const sky_ui_node *node, const sky_ui_node *top)
{
    while (node && node != top)
        node = node->parent;
    return node;
}

static bool holds_a_control(const sky_ui_node *top)
{
    for (const sky_ui_node *node = top->next; node && is_within(node, top); node = node->next)
        if (sky_ui_is_control(node->element) && node->interactable)
            return true;
    return false;
}

/* A scroll that has only text to show takes the focus itself. Keys do not wander off into the world. */
static bool can_be_reached(const sky_ui_node *node, const sky_ui_node *from)
{
    return sky_ui_takes_input(node) && node->opacity > 0 &&
           (!node->surface->in_world || (from && from->surface == node->surface)) &&
           (sky_ui_is_control(node->element) || (node->max_scroll > 0 && !holds_a_control(node)));
}

static const sky_ui_node *first_in_reach(const sky_ui_tree *tree)
{
    const sky_ui_node *curtain = curtain_of(tree);
    return curtain ? curtain : tree->first;
}

const sky_ui_node *sky_ui_focused(sky_ui_turn *turn)
{
    const sky_ui_node *focused = sky_ui_live_node(turn, turn->state->focused);
    for (const sky_ui_node *node = focused ? first_in_reach(&turn->tree) : NULL; node; node = node->next)
        if (node == focused)
            return focused;
    sky_ui_give_state(turn->sim, SKY_UI_FOCUS, 0);
    return NULL;
}

void sky_ui_focus(sky_ui_turn *turn, const sky_ui_node *node)
{
    sky_ui_give_state(turn->sim, SKY_UI_FOCUS, node ? node->entity->id : 0);
    if (!node)
        return;
    sky_ui_box box = node->box;
    for (const sky_ui_node *scroll = node; (scroll = sky_ui_scroll_around(scroll->parent));) {
        const int axis = sky_ui_flow_axis(scroll);
        const sky_ui_box window = sky_ui_inside(scroll);
        const float past_end = fmaxf(sky_ui_end(box, axis) - sky_ui_end(window, axis), 0);
        const float shift = fminf(box.start[axis] - window.start[axis], past_end);
        if (sky_ui_scroll_by(turn, scroll, shift))
            box.start[axis] -= shift;
    }
}

bool sky_ui_focus_next(sky_ui_turn *turn, bool backward)
{
    const sky_ui_node *from = sky_ui_focused(turn), *first = NULL, *last = NULL, *before = NULL,
                      *after = NULL;
    bool is_past = false;
    SKY_EACH(node, first_in_reach(sky_ui_laid_out(turn))) {
        if (node == from) {
            before = last;
            is_past = true;
        } else if (can_be_reached(node, from)) {
            first = first ? first : node;
            after = is_past && !after ? node : after;
            last = node;
        }
    }
    const sky_ui_node *next = backward ? (before ? before : last) : (after ? after : first);
    if (next)
        sky_ui_focus(turn, next);
    return next || from;
}

static sky_ui_box on_screen(const sky_ui_node *node)
{
    const float scale = node->surface->scale;
    const sky_ui_box box = node->box;
    return (sky_ui_box){{box.start[0] * scale, box.start[1] * scale},
                        {box.size[0] * scale, box.size[1] * scale}};
}

/* The room from the one to the other that way: negative where they overlap, or the other lies behind. */
static float room_between(sky_ui_box from, sky_ui_box to, int axis, float sign)
{
    return sign > 0 ? to.start[axis] - sky_ui_end(from, axis) : from.start[axis] - sky_ui_end(to, axis);
}

static bool lies_toward(sky_ui_box from, sky_ui_box to, int axis, float sign)
{
    return room_between(from, to, axis, sign) > -fminf(from.size[axis], to.size[axis]) / 2;
}

static const sky_ui_node *nearest_toward(const sky_ui_tree *tree, const sky_ui_node *from, int axis,
                                         float sign, bool wraps)
{
    const sky_ui_node *best = NULL, *scroll = sky_ui_scroll_around(from->parent);
    const sky_ui_box here = on_screen(from);
    const int across = !axis;
    double least = INFINITY;
    SKY_EACH(node, first_in_reach(tree)) {
        const sky_ui_box there = on_screen(node);
        if (node == from || !lies_toward(here, there, axis, wraps ? -sign : sign) ||
            !can_be_reached(node, from))
            continue;
        const float aside =
            fmaxf(room_between(here, there, across, 1), room_between(here, there, across, -1));
        const float off_center = fabsf(sky_ui_middle(there, across) - sky_ui_middle(here, across));
        /* What is scrolled out of view comes before what merely lies next to the scroll. */
        const double cost = (double)room_between(here, there, axis, sign) +
                            (wraps ? 0 : fmaxf(aside, 0) * SIDESTEP_COST) + off_center / 100 +
                            (scroll && !wraps && !is_within(node, scroll) ? 10 * SKY_UI_FARTHEST : 0);
        if (cost < least) {
            least = cost;
            best = node;
        }
    }
    return best;
}

void sky_ui_focus_toward(sky_ui_turn *turn, const sky_ui_node *from, int axis, float sign)
{
    const sky_ui_node *next = nearest_toward(&turn->tree, from, axis, sign, false);
    if (!next && axis == SKY_UI_Y)
        next = nearest_toward(&turn->tree, from, axis, sign, true);
    if (next)
        sky_ui_focus(turn, next);
}
