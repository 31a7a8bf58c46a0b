#include "sim/input.h"

#include "sim/play.h"
#include "value/convert.h"
#include "wander/library/library.h"

enum { LONGEST_KEY_NAME = 64, MOST_QUEUED = 100000 };

typedef struct key_name {
    char text[LONGEST_KEY_NAME];
} key_name;

/* The name in lower case, in `storage`. It must fit. */
static sky_str fold_key(sky_str name, key_name *storage)
{
    for (size_t i = 0; i < name.size; i++)
        storage->text[i] = sky_lower(name.data[i]);
    return (sky_str){storage->text, name.size};
}

/* Tells whether the set has the key, and where it is or would go. */
static bool find_key(const sky_key_set *set, sky_str key, size_t *place)
{
    size_t low = 0, high = set->count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (sky_str_compare(sky_string_str(set->items[middle]), key) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    *place = low;
    return low < set->count && sky_str_equal(sky_string_str(set->items[low]), key);
}

/* Tells whether the key is new to the set, which must have room. */
static bool add_key(sky_key_set *set, sky_string *key)
{
    size_t place;
    if (find_key(set, sky_string_str(key), &place))
        return false;
    memmove(&set->items[place + 1], &set->items[place], (set->count++ - place) * sizeof *set->items);
    set->items[place] = sky_string_retain(key);
    return true;
}

static void remove_key(sky_key_set *set, sky_heap *heap, sky_string *key)
{
    size_t place;
    if (!find_key(set, sky_string_str(key), &place))
        return;
    sky_string_release(heap, key);
    memmove(&set->items[place], &set->items[place + 1], (--set->count - place) * sizeof *set->items);
}

static void clear_keys(sky_key_set *set, sky_heap *heap)
{
    while (set->count > 0)
        sky_string_release(heap, set->items[--set->count]);
}

/* The queue */

static void release_item(sky_heap *heap, sky_input_item item)
{
    sky_string_release(heap, item.name);
    sky_release(heap, item.payload);
}

static void truncate_queue(sky_input *input, sky_heap *heap, size_t count)
{
    while (input->queue.count > count)
        release_item(heap, input->queue.items[--input->queue.count]);
}

static bool enqueue(sky_sim *sim, sky_input_item item, sky_str name, const sky_json *data, sky_error *err)
{
    sky_heap *heap = sim->config.heap;
    if (sim->input.queue.count == MOST_QUEUED)
        return sky_fail(err, SKY_ERR_LIMIT_EXCEEDED, "%d inputs are waiting for the next tick already",
                        MOST_QUEUED);
    item.name = sky_string_intern(heap, name);
    if (item.name && sky_value_from_json(heap, data, &item.payload) &&
        sky_array_push(&sim->input.queue, item))
        return true;
    release_item(heap, item);
    return sky_fail_memory(err);
}

bool sky_sim_key(sky_sim *sim, sky_str key, sky_key_action action, sky_error *err)
{
    if (key.size == 0 || key.size > LONGEST_KEY_NAME) {
        sky_error_set(err, SKY_ERR_INVALID_VALUE, "a key's name has 1 to %d bytes", LONGEST_KEY_NAME);
        return sky_hint(err, "for example \"w\", \"space\" or \"left\"");
    }
    key_name storage;
    return enqueue(sim, (sky_input_item){SKY_INPUT_KEY, action}, fold_key(key, &storage), NULL, err);
}

bool sky_sim_click(sky_sim *sim, sky_id entity, sky_error *err)
{
    return enqueue(sim, (sky_input_item){SKY_INPUT_CLICK, .target = entity}, sky_str_of(""), NULL, err);
}

bool sky_sim_event(sky_sim *sim, sky_str name, const sky_json *data, sky_id target, sky_error *err)
{
    return enqueue(sim, (sky_input_item){SKY_INPUT_EVENT, .target = target}, name, data, err);
}

size_t sky_sim_input_mark(const sky_sim *sim)
{
    return sim->input.queue.count;
}

void sky_sim_input_rewind(sky_sim *sim, size_t mark)
{
    truncate_queue(&sim->input, sim->config.heap, mark);
}

/* The tick */

bool sky_input_reserve(sky_input *input, sky_events *events)
{
    size_t count = input->queue.count;
    return sky_array_reserve(&input->held, input->held.count + count) &&
           sky_array_reserve(&input->pressed, count) && sky_events_reserve(events, count, true);
}

static void apply_key(sky_input *input, sky_heap *heap, sky_string *key, sky_key_action action)
{
    bool went_down = (action == SKY_KEY_HOLD || action == SKY_KEY_DOWN) && add_key(&input->held, key);
    if (action == SKY_KEY_PRESS || (action == SKY_KEY_DOWN && went_down))
        add_key(&input->pressed, key);
    if (action == SKY_KEY_RELEASE)
        remove_key(&input->held, heap, key);
}

void sky_input_begin_tick(sky_input *input, sky_heap *heap, sky_events *events, const sky_roster *roster)
{
    for (size_t i = 0; i < input->queue.count; i++) {
        const sky_input_item *item = &input->queue.items[i];
        if (item->kind == SKY_INPUT_KEY) {
            apply_key(input, heap, item->name, item->action);
        } else if (item->kind == SKY_INPUT_EVENT) {
            sky_events_send(events, (sky_event){sky_string_retain(item->name), sky_retain(item->payload),
                                                sky_none(), item->target});
        } else {
            sky_actor *clicked = sky_roster_find(roster, item->target);
            if (clicked)
                clicked->clicks++;
        }
    }
    truncate_queue(input, heap, 0);
}

void sky_input_end_tick(sky_input *input, sky_heap *heap)
{
    clear_keys(&input->pressed, heap);
}

void sky_input_hash(const sky_input *input, sky_hasher *hasher)
{
    sky_hash_uint(hasher, input->held.count);
    for (size_t i = 0; i < input->held.count; i++)
        sky_hash_str(hasher, sky_string_str(input->held.items[i]));
}

void sky_input_free(sky_input *input, sky_heap *heap)
{
    truncate_queue(input, heap, 0);
    clear_keys(&input->held, heap);
    sky_array_free(&input->queue);
    sky_array_free(&input->held);
    sky_array_free(&input->pressed);
}

/* Builtins */

static bool has_key(const sky_key_set *set, const sky_string *name)
{
    key_name storage;
    size_t place;
    return name->object.size <= LONGEST_KEY_NAME &&
           find_key(set, fold_key(sky_string_str(name), &storage), &place);
}

SKY_BUILTIN(input_key)
{
    return sky_give_bool(result, has_key(&sky_sim_of(vm)->input.held, args[0].string));
}

SKY_BUILTIN(input_key_pressed)
{
    return sky_give_bool(result, has_key(&sky_sim_of(vm)->input.pressed, args[0].string));
}

static const sky_builtin builtins[] = {
    {"key",
     input_key,
     {{"name", SKY_STRING}},
     SKY_BOOL,
     SKY_READS_ONLY,
     "Whether a key is held: \"w\", \"space\", \"left\" and so on, in any case."},
    {"key_pressed",
     input_key_pressed,
     {{"name", SKY_STRING}},
     SKY_BOOL,
     SKY_READS_ONLY,
     "Whether a key went down for this tick."},
};

const sky_builtin_group sky_input_builtins = {"Input", builtins, SKY_COUNT(builtins)};
