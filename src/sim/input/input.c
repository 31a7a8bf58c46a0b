#include "sim/input/input.h"

#include "sim/play.h"
#include "value/convert.h"

const sky_input *sky_sim_input(const sky_sim *sim)
{
    return &sim->input;
}

/* The map */

static void report_fault(const sky_sim *sim, const sky_error *fault, bool keeps_former)
{
    sky_error note;
    sky_error_hint(&note, "%s%s%s",
                   keeps_former ? "the actions from before this change stay"
                                : "the play has the default actions",
                   fault->hint[0] ? "; " : "", fault->hint);
    if (sim->config.on_message)
        sim->config.on_message(sim->config.context,
                               &(sky_message){SKY_MESSAGE_COMPILE_ERROR, .script = SKY_INPUT_FILE,
                                              .file = SKY_INPUT_FILE, .line = SKY_MAX(fault->line, 1),
                                              .column = fault->column, .code = sky_error_name(fault->code),
                                              .hint = note.hint, .text = sky_str_of(fault->message)});
}

/* The default map for a NULL text. */
static sky_input_map *parse_map(sky_heap *heap, const sky_string *text, sky_error *err)
{
    sky_arena arena = {0};
    const sky_json *json =
        text ? sky_json_parse_source(&arena, &(sky_json_source){sky_string_str(text), .lenient = true}, err)
             : sky_input_default_json(&arena);
    sky_input_map *map = json || !text ? sky_input_map_create(heap, json, err) : NULL;
    if (json && !map && err->code != SKY_ERR_OUT_OF_MEMORY)
        err->code = SKY_ERR_INVALID_ASSET;
    sky_arena_free(&arena);
    return map;
}

/* As with a script, a save that breaks the file does not stop what is running. */
static bool take_in_file(sky_sim *sim, const sky_edition *file)
{
    sky_input *input = &sim->input;
    sky_heap *heap = sim->config.heap;
    sky_error fault = file->problem, unused;
    sky_input_map *map =
        file->text || fault.code == SKY_ERR_NOT_FOUND ? parse_map(heap, file->text, &fault) : NULL;
    if (!map && fault.code == SKY_ERR_OUT_OF_MEMORY)
        return false;

    bool is_faulty = !map, keeps_former = is_faulty && input->actions.map;
    if (!keeps_former) {
        map = map ? map : parse_map(heap, NULL, &unused);
        bool ok = map && sky_actions_remap(&input->actions, map, heap);
        sky_input_map_release(map, heap);
        if (!ok)
            return false;
        input->has_own_map = !is_faulty && file->text;
    }
    if (is_faulty)
        report_fault(sim, &fault, keeps_former);
    input->file = file;
    return true;
}

/* The tick */

bool sky_input_prepare(sky_sim *sim)
{
    size_t count = sim->input.queue.due.count;
    const sky_edition *file = sky_sources_edition(sim, sky_str_of(SKY_INPUT_FILE));
    return file && (file == sim->input.file || take_in_file(sim, file)) &&
           sky_devices_reserve(&sim->input.devices, count) && sky_events_reserve(&sim->events, count, true);
}

void sky_input_deliver_click(sky_sim *sim, sky_id entity)
{
    sky_actor *clicked = sky_roster_find(&sim->roster, entity);
    if (clicked) {
        clicked->clicks++;
        sky_roster_alert(&sim->roster, clicked);
    }
}

void sky_input_broadcast(sky_sim *sim, sky_str name, sky_value payload, const sky_entity *sender)
{
    const size_t with_this_and_a_notice = sim->input.queue.due.count + 2;
    if (sky_events_reserve(&sim->events, with_this_and_a_notice, true))
        sky_system_send(sim, name, payload, sender, 0);
    else
        sky_release(sim->config.heap, payload);
}

static void apply(sky_sim *sim, const sky_input_item *item)
{
    if (item->kind == SKY_INPUT_EVENT) {
        sky_events_send(&sim->events,
                        (sky_event){sky_string_retain(item->name), sky_retain(sky_var_reading(item->payload)),
                                    sky_none(), item->target});
    } else if (item->kind == SKY_INPUT_CLICK) {
        sky_input_deliver_click(sim, item->target);
    } else if (item->kind == SKY_INPUT_ACTION) {
        sky_push push = {item->levels.values[0], item->levels.values[1]};
        sky_actions_drive(&sim->input.actions, sky_string_str(item->name), push, item->ticks);
    } else {
        sky_devices_apply(&sim->input.devices, sim->config.heap, item);
    }
}

static void offer_to_systems(sky_sim *sim)
{
    size_t count = 0;
    SKY_SYSTEMS_EACH(system, sim->config.components)
        count++;
    while (count-- > 0) {
        const sky_system *system = sim->config.components->systems[count];
        if (system->take_input)
            system->take_input(sim, sky_system_state(sim, system));
    }
}

static void take_due_items(sky_sim *sim)
{
    const sky_input_queue *queue = &sim->input.queue;
    for (size_t i = 0; i < queue->due.count; i++)
        if (queue->due.items[i].kind == SKY_INPUT_VIEWPORT)
            apply(sim, &queue->due.items[i]);
    offer_to_systems(sim);
    for (size_t i = 0; i < queue->due.count; i++)
        if (!queue->due.items[i].is_taken)
            apply(sim, &queue->due.items[i]);
}

void sky_input_begin_tick(sky_sim *sim)
{
    sky_input *input = &sim->input;
    if (input->queue.due.count > 0)
        take_due_items(sim);
    sky_actions_update(&input->actions, &input->devices, input->queue.due.count > 0);
    sky_input_queue_advance(&input->queue, sim->config.heap, sim->vm.frame);
    input->has_presses = input->devices.pressed.count + input->actions.pressed_count > 0;
}

void sky_input_end_tick(sky_input *input, sky_heap *heap)
{
    sky_devices_end_tick(&input->devices, heap);
    input->actions.pressed_count = 0;
}

/* The state */

static void free_state(sky_input *input, sky_heap *heap)
{
    sky_devices_free(&input->devices, heap);
    sky_actions_free(&input->actions, heap);
}

bool sky_input_copy(sky_input *to, const sky_input *from, sky_heap *heap)
{
    sky_input copy = *from;
    copy.queue = to->queue;
    copy.actions = (sky_actions){0};
    bool ok = sky_devices_copy(&copy.devices, &from->devices) &&
              sky_actions_copy(&copy.actions, &from->actions, heap);
    free_state(ok ? to : &copy, heap);
    if (ok)
        *to = copy;
    return ok;
}

void sky_input_hash(const sky_input *input, sky_hasher *hasher)
{
    sky_devices_hash(&input->devices, hasher);
    sky_actions_hash(&input->actions, hasher);
    if (input->has_own_map)
        sky_hash_uint(hasher, input->actions.map->digest);
    if (input->locks_cursor || input->wants_to_quit)
        sky_hash_uint(hasher, input->locks_cursor + 2U * input->wants_to_quit);
}

void sky_input_free(sky_input *input, sky_heap *heap)
{
    sky_input_queue_clear(&input->queue, heap);
    free_state(input, heap);
}
