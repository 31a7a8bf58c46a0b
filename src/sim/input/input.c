#include "sim/input/input.h"

#include "sim/play.h"
#include "value/convert.h"

bool sky_input_prepare(sky_sim *sim)
{
    size_t count = sim->input.queue.due.count;
    return sky_devices_reserve(&sim->input.devices, count) && sky_events_reserve(&sim->events, count, true);
}

static void apply(sky_sim *sim, const sky_input_item *item)
{
    if (item->kind == SKY_INPUT_EVENT) {
        sky_events_send(&sim->events,
                        (sky_event){sky_string_retain(item->name), sky_retain(sky_var_reading(item->payload)),
                                    sky_none(), item->target});
    } else if (item->kind == SKY_INPUT_CLICK) {
        sky_actor *clicked = sky_roster_find(&sim->roster, item->target);
        if (clicked)
            clicked->clicks++;
    } else if (item->kind != SKY_INPUT_ACTION) {
        sky_devices_apply(&sim->input.devices, sim->config.heap, item);
    }
}

void sky_input_begin_tick(sky_sim *sim)
{
    sky_input_queue *queue = &sim->input.queue;
    for (size_t i = 0; i < queue->due.count; i++)
        apply(sim, &queue->due.items[i]);
    sky_input_queue_advance(queue, sim->config.heap, sim->vm.frame);
    sim->input.has_presses = sim->input.devices.pressed.count + sim->input.pressed_actions.count > 0;
}

void sky_input_end_tick(sky_input *input, sky_heap *heap)
{
    sky_devices_end_tick(&input->devices, heap);
    input->pressed_actions.count = 0;
}

static void free_state(sky_input *input, sky_heap *heap)
{
    sky_devices_free(&input->devices, heap);
    sky_array_free(&input->pressed_actions);
}

bool sky_input_copy(sky_input *to, const sky_input *from, sky_heap *heap)
{
    sky_input copy = {to->queue};
    bool ok = sky_devices_copy(&copy.devices, &from->devices);
    free_state(ok ? to : &copy, heap);
    if (ok)
        *to = copy;
    return ok;
}

void sky_input_hash(const sky_input *input, sky_hasher *hasher)
{
    sky_devices_hash(&input->devices, hasher);
}

void sky_input_free(sky_input *input, sky_heap *heap)
{
    sky_input_queue_clear(&input->queue, heap);
    free_state(input, heap);
}
