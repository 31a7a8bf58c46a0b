#include "sim/input/queue.h"

#include "base/utf8.h"
#include "sim/play.h"
#include "value/convert.h"

enum { MOST_QUEUED = 100000 };

/* Anything fainter is 0, so that a replay never has to spell -0 or a denormal. */
#define FAINTEST_LEVEL 1e-9f
#define FARTHEST_MOTION 1e6f

/* Checking */

static bool check_key(sky_str name, sky_error *err)
{
    if (name.size > 0 && name.size <= SKY_LONGEST_KEY_NAME && sky_utf8_valid_size(name) == name.size)
        return true;
    sky_error_set(err, SKY_ERR_INVALID_VALUE, "a key's name has 1 to %d bytes of UTF-8",
                  SKY_LONGEST_KEY_NAME);
    return sky_hint(err, "for example \"w\", \"space\" or \"left\"");
}

static bool is_viewport_side(float pixels)
{
    return pixels >= 1 && pixels <= SKY_WIDEST_VIEWPORT && pixels == floorf(pixels);
}

static bool check(const sky_input_request *request, sky_error *err)
{
    const sky_input_item *item = &request->item;
    for (size_t i = 0; i < SKY_MOST_LEVELS; i++)
        if (!isfinite(item->levels.values[i]))
            return sky_fail(err, SKY_ERR_INVALID_VALUE, "a number in the input is not finite");
    if (item->kind == SKY_INPUT_BUTTON && item->index >= SKY_MOUSE_BUTTONS)
        return sky_fail(err, SKY_ERR_INVALID_VALUE, "the mouse has no button %u", item->index);
    if (item->kind == SKY_INPUT_PAD && item->index >= SKY_PADS)
        return sky_fail(err, SKY_ERR_INVALID_VALUE, "gamepads are numbered from 0 to %d", SKY_PADS - 1);
    if (item->kind == SKY_INPUT_TEXT && sky_utf8_valid_size(request->name) < request->name.size)
        return sky_fail(err, SKY_ERR_INVALID_VALUE, "typed text must be UTF-8");
    if (item->kind == SKY_INPUT_VIEWPORT &&
        !(is_viewport_side(item->levels.values[0]) && is_viewport_side(item->levels.values[1])))
        return sky_fail(err, SKY_ERR_INVALID_VALUE, "a viewport is 1 to %d whole pixels each way",
                        SKY_WIDEST_VIEWPORT);
    return item->kind != SKY_INPUT_KEY || check_key(request->name, err);
}

static float in_range(sky_input_kind kind, unsigned level, float value)
{
    bool is_pad = kind == SKY_INPUT_PAD, is_position = kind == SKY_INPUT_MOUSE && level < SKY_MOUSE_DX;
    float most = is_pad || is_position ? 1 : FARTHEST_MOTION;
    float least = is_position || (is_pad && level >= SKY_LEFT_TRIGGER) ? 0 : -most;
    return fabsf(value) < FAINTEST_LEVEL ? 0 : SKY_CLAMP(value, least, most);
}

static void bring_into_range(sky_input_item *item)
{
    for (unsigned i = 0; i < SKY_MOST_LEVELS; i++)
        item->levels.values[i] = in_range(item->kind, i, item->levels.values[i]);
    item->buttons &= (1U << SKY_PAD_BUTTONS) - 1;
}

/* Queuing */

static void release_item(sky_heap *heap, const sky_input_item *item)
{
    sky_string_release(heap, item->name);
    sky_release(heap, item->payload);
}

/* `due` always has room for what is `later`, so that moving it up cannot fail. */
static bool put(sky_input_queue *queue, const sky_input_item *item, bool is_due)
{
    if (!sky_array_reserve(&queue->due, queue->due.count + queue->later.count + 1) ||
        !(is_due ? sky_array_push(&queue->due, *item) : sky_array_push(&queue->later, *item)))
        return false;
    queue->is_shuffled |= !is_due;
    queue->next_serial++;
    return true;
}

bool sky_input_enqueue(sky_sim *sim, const sky_input_request *request, sky_error *err)
{
    sky_heap *heap = sim->config.heap;
    sky_input_queue *queue = &sim->input.queue;
    if (!check(request, err))
        return false;
    if (queue->due.count + queue->later.count == MOST_QUEUED)
        return sky_fail(err, SKY_ERR_LIMIT_EXCEEDED, "%d inputs are waiting for their tick already",
                        MOST_QUEUED);

    sky_input_item item = request->item;
    bring_into_range(&item);
    item.frame = sky_sim_clock(sim).frame + sky_sim_is_held(sim) + request->after;
    item.serial = queue->next_serial;
    item.payload = sky_none();
    sky_key_name storage;
    sky_str name = request->name.data ? request->name : sky_str_of("");
    item.name = sky_string_intern(heap, item.kind == SKY_INPUT_KEY ? sky_key_fold(name, &storage) : name);
    if (item.name && sky_value_store_json(heap, request->data, &item.payload) &&
        put(queue, &item, request->after == 0))
        return true;
    release_item(heap, &item);
    return sky_fail_memory(err);
}

/* A button is pressed where the mouse was then, so no movement is folded across one. */
static sky_input_item *latest_due(sky_input_queue *queue, const sky_input_item *like)
{
    for (size_t i = queue->due.count; i-- > 0;) {
        sky_input_item *item = &queue->due.items[i];
        if (item->kind == SKY_INPUT_BUTTON && like->kind == SKY_INPUT_MOUSE)
            break;
        if (item->kind == like->kind && item->index == like->index)
            return item;
    }
    return NULL;
}

static bool tells_nothing_new(const sky_devices *devices, const sky_input_item *report)
{
    const sky_screen size = sky_devices_viewport(devices);
    if (report->kind == SKY_INPUT_VIEWPORT)
        return report->levels.values[0] == (float)size.width &&
               report->levels.values[1] == (float)size.height;
    const sky_device *pad = &devices->pads[report->index];
    bool is_same = report->kind == SKY_INPUT_PAD && pad->held == report->buttons;
    for (size_t i = 0; i < SKY_MOST_LEVELS; i++)
        is_same &= pad->levels[i] == report->levels.values[i];
    return is_same;
}

bool sky_input_report(sky_sim *sim, sky_input_item report, sky_error *err)
{
    if (!check(&(sky_input_request){report}, err))
        return false;
    bring_into_range(&report);
    sky_input_item *waiting = latest_due(&sim->input.queue, &report);
    if (!waiting && tells_nothing_new(&sim->input.devices, &report))
        return true;
    if (!waiting || waiting->sets_buttons != report.sets_buttons || waiting->buttons != report.buttons ||
        waiting->unplugs != report.unplugs)
        return sky_input_enqueue(sim, &(sky_input_request){report}, err);
    sky_levels_apply(waiting->levels.values, &report);
    waiting->levels.given |= report.levels.given;
    bring_into_range(waiting);
    return true;
}

bool sky_sim_key(sky_sim *sim, sky_str key, sky_key_action action, sky_error *err)
{
    return sky_input_enqueue(sim, &(sky_input_request){{SKY_INPUT_KEY, action}, key}, err);
}

bool sky_sim_click(sky_sim *sim, sky_id entity, sky_error *err)
{
    return sky_input_enqueue(sim, &(sky_input_request){{SKY_INPUT_CLICK, .target = entity}}, err);
}

bool sky_sim_event(sky_sim *sim, sky_str name, const sky_json *data, sky_id target, sky_error *err)
{
    return sky_input_enqueue(sim, &(sky_input_request){{SKY_INPUT_EVENT, .target = target}, name, data}, err);
}

/* Taking out */

/* Keeps the items that were queued before the mark, in their order, and gives their number. */
static size_t keep_older(sky_input_item *items, size_t count, size_t mark, sky_heap *heap)
{
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        if (items[i].serial < mark)
            items[kept++] = items[i];
        else
            release_item(heap, &items[i]);
    }
    return kept;
}

static void drop_since(sky_input_queue *queue, size_t mark, sky_heap *heap)
{
    queue->due.count = keep_older(queue->due.items, queue->due.count, mark, heap);
    queue->later.count = keep_older(queue->later.items, queue->later.count, mark, heap);
    queue->next_serial = mark;
}

size_t sky_sim_input_mark(const sky_sim *sim)
{
    return sim->input.queue.next_serial;
}

void sky_sim_input_rewind(sky_sim *sim, size_t mark)
{
    drop_since(&sim->input.queue, mark, sim->config.heap);
}

static int soonest_last(const void *left, const void *right)
{
    const sky_input_item *a = left, *b = right;
    return (a->frame != b->frame ? a->frame < b->frame : a->serial < b->serial) ? 1 : -1;
}

void sky_input_queue_advance(sky_input_queue *queue, sky_heap *heap, uint64_t frame)
{
    queue->due.count = keep_older(queue->due.items, queue->due.count, 0, heap);
    if (queue->is_shuffled)
        qsort(queue->later.items, queue->later.count, sizeof *queue->later.items, soonest_last);
    queue->is_shuffled = false;
    while (queue->later.count > 0 && queue->later.items[queue->later.count - 1].frame <= frame + 1)
        queue->due.items[queue->due.count++] = queue->later.items[--queue->later.count];
}

void sky_input_queue_clear(sky_input_queue *queue, sky_heap *heap)
{
    drop_since(queue, 0, heap);
    sky_array_free(&queue->due);
    sky_array_free(&queue->later);
    queue->is_shuffled = false;
}
