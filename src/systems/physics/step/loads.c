/* Carries the impulses of contacts from one step to the next. */
#include "systems/physics/internal.h"

#define HEAVIEST 1e15 /* newton seconds */

static bool is_reversed(const sky_meeting *meeting)
{
    return meeting->a->id > meeting->b->id;
}

static sky_load_key key_of(const sky_meeting *meeting)
{
    return (sky_load_key){SKY_MIN(meeting->a->id, meeting->b->id), SKY_MAX(meeting->a->id, meeting->b->id),
                          meeting->place};
}

static dvec middle_of(const sky_patch *patch)
{
    dvec middle = {0};
    for (int i = 0; i < patch->count; i++)
        middle = along(middle, patch->spots[i].at, 1.0 / patch->count);
    return middle;
}

static int nearest_spot(const sky_patch *patch, dvec point)
{
    int nearest = 0;
    double least = INFINITY;
    for (int i = 0; i < patch->count; i++) {
        const dvec offset = sub(patch->spots[i].at, point);
        if (dot(offset, offset) < least) {
            least = dot(offset, offset);
            nearest = i;
        }
    }
    return nearest;
}

/* Spots come and go, so each old impulse goes to the nearest of the new ones. None grows with the step: it
 * may have been a blow. */
void sky_recall_load(const sky_physics *physics, const sky_meeting *meeting, sky_stop *stops, double dt)
{
    const sky_load *load = sky_load_of(&physics->state, key_of(meeting));
    if (!load)
        return;
    const dvec middle = middle_of(&meeting->patch);
    const double share = (load->seconds > dt ? dt / load->seconds : 1) * (is_reversed(meeting) ? -1 : 1);
    for (int i = 0; i < SKY_PATCH_POINTS; i++) {
        sky_stop *stop = &stops[nearest_spot(&meeting->patch, add(middle, widen(load->offsets[i])))];
        stop->impulse = along(stop->impulse, widen(load->impulses[i]), share);
    }
}

void sky_note_load(sky_physics *physics, const sky_meeting *meeting, const sky_stop *stops, double dt)
{
    const dvec middle = middle_of(&meeting->patch);
    sky_load load = {key_of(meeting), (float)dt};
    bool bears = false;
    for (int i = 0; i < meeting->patch.count; i++) {
        load.offsets[i] = narrow(sub(stops[i].point, middle));
        load.impulses[i] = narrow(times(at_most(stops[i].impulse, HEAVIEST), is_reversed(meeting) ? -1 : 1));
        bears |= !is_zero(stops[i].impulse);
    }
    if (bears)
        (void)sky_array_push(&physics->next_loads, load);
}

void sky_keep_loads(sky_physics *physics)
{
    sky_sort(&physics->next_loads, sky_by_load);
    SKY_SWAP(physics->state.loads, physics->next_loads);
    physics->next_loads.count = 0;
}
