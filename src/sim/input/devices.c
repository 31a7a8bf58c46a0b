#include "sim/input/devices.h"

#include "sim/input/queue.h"

const char *const sky_mouse_button_names[] = {"left", "right", "middle", NULL};

const char *const sky_pad_button_names[] = {
    "south",       "east",         "west",     "north",     "leftShoulder",    "rightShoulder",
    "leftTrigger", "rightTrigger", "select",   "start",     "leftStickButton", "rightStickButton",
    "dpadUp",      "dpadDown",     "dpadLeft", "dpadRight", "guide",           NULL};

/* Keys */

sky_str sky_key_fold(sky_str name, sky_key_name *storage)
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

bool sky_key_set_has(const sky_key_set *set, sky_str folded)
{
    size_t place;
    return find_key(set, folded, &place);
}

/* The tick */

bool sky_devices_reserve(sky_devices *devices, size_t count)
{
    return sky_array_reserve(&devices->held, devices->held.count + count) &&
           sky_array_reserve(&devices->tapped, count) && sky_array_reserve(&devices->pressed, count) &&
           sky_array_reserve(&devices->typed, count);
}

static void apply_key(sky_devices *devices, sky_heap *heap, sky_string *key, sky_key_action action)
{
    if (action == SKY_KEY_RELEASE) {
        remove_key(&devices->held, heap, key);
    } else if (action == SKY_KEY_PRESS || add_key(&devices->held, key)) {
        add_key(&devices->tapped, key);
        if (action != SKY_KEY_HOLD)
            add_key(&devices->pressed, key);
    }
}

static void hold_buttons(sky_device *device, uint32_t buttons)
{
    device->tapped |= buttons & ~device->held;
    device->held = buttons;
}

static void apply_button(sky_device *mouse, uint32_t bit, sky_key_action action)
{
    if (action == SKY_KEY_PRESS)
        mouse->tapped |= bit;
    else
        hold_buttons(mouse, action == SKY_KEY_RELEASE ? mouse->held & ~bit : mouse->held | bit);
}

void sky_levels_apply(float levels[SKY_MOST_LEVELS], const sky_input_item *item)
{
    for (unsigned i = 0; i < SKY_MOST_LEVELS; i++) {
        bool adds_up = item->kind == SKY_INPUT_MOUSE && i >= SKY_MOUSE_DX;
        if (sky_levels_have(&item->levels, i))
            levels[i] = item->levels.values[i] + (adds_up ? levels[i] : 0);
    }
}

static void apply_pad(sky_device *pad, const sky_input_item *item)
{
    sky_levels_apply(pad->levels, item);
    if (item->sets_buttons)
        hold_buttons(pad, item->buttons);
    pad->taken = (pad->taken | item->taken_buttons) & pad->held;
    pad->tapped &= ~item->taken_buttons;
    if (item->unplugs)
        *pad = (sky_device){0};
}

static void apply_viewport(sky_devices *devices, const sky_input_item *item)
{
    const sky_screen size = {(int)item->levels.values[0], (int)item->levels.values[1]};
    bool is_usual = size.width == SKY_USUAL_WIDTH && size.height == SKY_USUAL_HEIGHT;
    devices->viewport = is_usual ? (sky_screen){0} : size;
}

void sky_devices_apply(sky_devices *devices, sky_heap *heap, const sky_input_item *item)
{
    if (item->kind == SKY_INPUT_KEY)
        apply_key(devices, heap, item->name, item->action);
    else if (item->kind == SKY_INPUT_TEXT)
        devices->typed.items[devices->typed.count++] = sky_string_retain(item->name);
    else if (item->kind == SKY_INPUT_BUTTON)
        apply_button(&devices->mouse, 1U << item->index, item->action);
    else if (item->kind == SKY_INPUT_MOUSE)
        sky_levels_apply(devices->mouse.levels, item);
    else if (item->kind == SKY_INPUT_VIEWPORT)
        apply_viewport(devices, item);
    else if (item->kind == SKY_INPUT_PAD)
        apply_pad(&devices->pads[item->index], item);
}

void sky_devices_end_tick(sky_devices *devices, sky_heap *heap)
{
    clear_keys(&devices->tapped, heap);
    clear_keys(&devices->pressed, heap);
    while (devices->typed.count > 0)
        sky_string_release(heap, devices->typed.items[--devices->typed.count]);
    const sky_device *mouse = &devices->mouse;
    devices->mouse = (sky_device){{mouse->levels[SKY_MOUSE_X], mouse->levels[SKY_MOUSE_Y]}, mouse->held};
    for (size_t i = 0; i < SKY_PADS; i++)
        devices->pads[i].tapped = 0;
}

/* The state */

bool sky_devices_copy(sky_devices *to, const sky_devices *from)
{
    *to = (sky_devices){.mouse = from->mouse, .viewport = from->viewport};
    memcpy(to->pads, from->pads, sizeof to->pads);
    if (!sky_array_reserve(&to->held, from->held.count))
        return false;
    for (size_t i = 0; i < from->held.count; i++)
        to->held.items[to->held.count++] = sky_string_retain(from->held.items[i]);
    return true;
}

/* A device at rest adds nothing, so a new kind of device leaves the hashes of older plays as they were. */
static void hash_device(const sky_device *device, size_t number, sky_hasher *hasher)
{
    bool is_at_rest = device->held == 0;
    for (size_t i = 0; i < SKY_MOST_LEVELS; i++)
        is_at_rest &= device->levels[i] == 0;
    if (is_at_rest)
        return;
    sky_hash_uint(hasher, number);
    sky_hash_uint(hasher, (uint64_t)device->taken << 32 | device->held);
    for (size_t i = 0; i < SKY_MOST_LEVELS; i++)
        sky_hash_number(hasher, device->levels[i]);
}

void sky_devices_hash(const sky_devices *devices, sky_hasher *hasher)
{
    sky_hash_uint(hasher, devices->held.count);
    for (size_t i = 0; i < devices->held.count; i++)
        sky_hash_str(hasher, sky_string_str(devices->held.items[i]));
    for (size_t i = 0; i < SKY_PADS; i++)
        hash_device(&devices->pads[i], i, hasher);
    hash_device(&devices->mouse, SKY_PADS, hasher);
    hash_device(&(sky_device){{(float)devices->viewport.width, (float)devices->viewport.height}},
                SKY_PADS + 1, hasher);
}

void sky_devices_free(sky_devices *devices, sky_heap *heap)
{
    sky_devices_end_tick(devices, heap);
    clear_keys(&devices->held, heap);
    sky_array_free(&devices->held);
    sky_array_free(&devices->tapped);
    sky_array_free(&devices->pressed);
    sky_array_free(&devices->typed);
}
