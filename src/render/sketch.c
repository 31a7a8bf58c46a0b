#include "render/sketch.h"

#include <inttypes.h>
#include <stdio.h>

#include "render/shape.h"
#include "scene/parts.h"
#include "sim/system.h"

const char *const sky_sorting_layer_names[] = {"background", "midground", "default",
                                               "foreground", "overlay",   NULL};

void sky_sketch_stroke(sky_sketch *sketch, const sky_stroke *stroke)
{
    sky_stroke begun = *stroke;
    begun.first = sketch->quads.count;
    begun.count = 0;
    if (isnan(begun.depth))
        begun.depth = 0;
    sketch->failed |= !sky_array_push(&sketch->strokes, begun);
}

void sky_sketch_quad(sky_sketch *sketch, const sky_quad *quad)
{
    if (sketch->failed || !sky_is_drawable(&(sky_affine){quad->across, quad->down, .origin = quad->corner}))
        return;
    assert(sketch->strokes.count > 0);
    if (sky_array_push(&sketch->quads, *quad))
        sketch->strokes.items[sketch->strokes.count - 1].count++;
    else
        sketch->failed = true;
}

void sky_sketch_glow(sky_sketch *sketch, sky_glow glow)
{
    sketch->failed |= !sky_array_push(&sketch->glows, glow);
}

void sky_sketch_mark(sky_sketch *sketch, sky_entity *entity, sky_affine box)
{
    const size_t strokes = sketch->strokes.count;
    const sky_stroke last = strokes > 0 ? sketch->strokes.items[strokes - 1] : (sky_stroke){0};
    sketch->failed |= sky_is_drawable(&box) &&
                      !sky_array_push(&sketch->marks, (sky_mark){entity, box, last.layer, last.order});
}

bool sky_sketch_shows(const sky_sketch *sketch, const sky_entity *entity)
{
    return entity->active && sky_entity_is_on_screen(entity, sky_scene_screen(sketch->scene));
}

void sky_sketch_warn(sky_sketch *sketch, const sky_entity *entity, const sky_error *fault)
{
    char place[32];
    snprintf(place, sizeof place, "entity #%" PRIu64, entity->id);
    sky_warn(sketch->warnings, place, "%s%s%s", fault->message, fault->hint[0] ? "; " : "", fault->hint);
    sketch->failed |= fault->code == SKY_ERR_OUT_OF_MEMORY;
}

static int back_to_front(const void *left, const void *right)
{
    const sky_stroke *a = left, *b = right;
    if (a->layer != b->layer)
        return SKY_COMPARE(a->layer, b->layer);
    if (a->order != b->order)
        return SKY_COMPARE(a->order, b->order);
    if (a->depth != b->depth)
        return SKY_COMPARE(b->depth, a->depth);
    return a->rank != b->rank ? SKY_COMPARE(a->rank, b->rank) : SKY_COMPARE(a->first, b->first);
}

bool sky_sketch_gather(sky_sketch *sketch)
{
    SKY_SYSTEMS_EACH(system, sketch->scene->components) {
        if ((*system)->paint)
            (*system)->paint(sketch, sky_system_state(sketch->sim, *system));
    }
    if (sketch->strokes.count > 1)
        qsort(sketch->strokes.items, sketch->strokes.count, sizeof(sky_stroke), back_to_front);
    return !sketch->failed && !sketch->arena.failed;
}

void sky_sketch_free(sky_sketch *sketch)
{
    sky_arena_free(&sketch->arena);
    sky_array_free(&sketch->strokes);
    sky_array_free(&sketch->quads);
    sky_array_free(&sketch->glows);
    sky_array_free(&sketch->marks);
}
