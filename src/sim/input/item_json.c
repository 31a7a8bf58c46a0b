/* Input items as replay files hold them. The first key tells the kind, and what is zero is left out:
 *
 *     {"key": "w", "as": "hold"}          {"mouse": {"x": 0.5, "dy": -3}}
 *     {"button": "left", "as": "press"}   {"pad": 0, "levels": {"leftX": 1}, "buttons": ["south"]}
 *     {"click": 7}                        {"action": "move", "ticks": 30, "levels": {"y": 1}}
 *     {"text": "Hi"}                      {"event": "hail", "data": [1, 2], "target": 7}
 *     {"viewport": {"width": 1280, "height": 720}}
 *     {"activate": 7}                     {"focus": 7}
 *
 * Old replays must go on working, so a name here is never changed. */
#include <float.h>

#include "sim/input/queue.h"
#include "value/convert.h"

#define NAMES(...) ((const char *const[]){__VA_ARGS__, NULL})

static const struct form {
    const char *const *keys;
    const char *const *levels;
} forms[] = {
    [SKY_INPUT_KEY] = {NAMES("key", "as")},
    [SKY_INPUT_TEXT] = {NAMES("text")},
    [SKY_INPUT_BUTTON] = {NAMES("button", "as")},
    [SKY_INPUT_MOUSE] = {NAMES("mouse"), NAMES("x", "y", "dx", "dy", "scrollX", "scrollY")},
    [SKY_INPUT_PAD] = {NAMES("pad", "levels", "buttons", "unplugs"),
                       NAMES("leftX", "leftY", "rightX", "rightY", "leftTrigger", "rightTrigger")},
    [SKY_INPUT_ACTION] = {NAMES("action", "ticks", "levels"), NAMES("x", "y")},
    [SKY_INPUT_CLICK] = {NAMES("click")},
    [SKY_INPUT_EVENT] = {NAMES("event", "data", "target")},
    [SKY_INPUT_VIEWPORT] = {NAMES("viewport"), NAMES("width", "height")},
    [SKY_INPUT_ACTIVATE] = {NAMES("activate")},
    [SKY_INPUT_FOCUS] = {NAMES("focus")},
};

static const char *const key_actions[] = {[SKY_KEY_PRESS] = "press",
                                          [SKY_KEY_HOLD] = "hold",
                                          [SKY_KEY_RELEASE] = "release",
                                          [SKY_KEY_DOWN] = "down",
                                          NULL};

/* Writing */

static sky_json *levels_json(const sky_input_item *item, sky_arena *arena)
{
    sky_json *json = sky_json_object(arena);
    const char *const *names = forms[item->kind].levels;
    for (unsigned i = 0; names[i]; i++)
        if (sky_levels_have(&item->levels, i))
            sky_json_add(json, names[i], sky_json_float(arena, item->levels.values[i]));
    return json;
}

static sky_json *subject_json(const sky_input_item *item, sky_arena *arena)
{
    switch (item->kind) {
    case SKY_INPUT_BUTTON:
        return sky_json_text(arena, sky_mouse_button_names[item->index]);
    case SKY_INPUT_MOUSE:
    case SKY_INPUT_VIEWPORT:
        return levels_json(item, arena);
    case SKY_INPUT_PAD:
        return sky_json_uint(arena, item->index);
    case SKY_INPUT_CLICK:
    case SKY_INPUT_ACTIVATE:
    case SKY_INPUT_FOCUS:
        return sky_json_uint(arena, item->target);
    default:
        return sky_json_string(arena, sky_string_str(item->name));
    }
}

static sky_json *buttons_json(uint32_t buttons, sky_arena *arena)
{
    sky_json *json = sky_json_array(arena);
    for (unsigned i = 0; i < SKY_PAD_BUTTONS; i++)
        if (buttons >> i & 1)
            sky_json_push(json, sky_json_text(arena, sky_pad_button_names[i]));
    return json;
}

sky_json *sky_input_item_json(const sky_input_item *item, sky_arena *arena)
{
    sky_json *json = sky_json_object(arena);
    sky_json_add(json, forms[item->kind].keys[0], subject_json(item, arena));
    if (item->kind == SKY_INPUT_KEY || item->kind == SKY_INPUT_BUTTON)
        sky_json_add(json, "as", sky_json_text(arena, key_actions[item->action]));
    if (item->ticks > 0)
        sky_json_add(json, "ticks", sky_json_uint(arena, item->ticks));
    if (item->levels.given && item->kind != SKY_INPUT_MOUSE && item->kind != SKY_INPUT_VIEWPORT)
        sky_json_add(json, "levels", levels_json(item, arena));
    if (item->sets_buttons)
        sky_json_add(json, "buttons", buttons_json(item->buttons, arena));
    if (item->unplugs)
        sky_json_add(json, "unplugs", sky_json_bool(arena, true));
    if (item->payload.kind != SKY_NONE)
        sky_json_add(json, "data", sky_value_to_json(arena, item->payload));
    if (item->kind == SKY_INPUT_EVENT && item->target)
        sky_json_add(json, "target", sky_json_uint(arena, item->target));
    return json;
}

/* Reading. These only tell whether the JSON was sound. */

static bool find_name(const char *const *names, sky_str name, uint32_t *index)
{
    for (*index = 0; names[*index]; ++*index)
        if (sky_str_is(name, names[*index]))
            return true;
    return false;
}

static bool read_count(const sky_json *json, uint32_t most, uint32_t *count)
{
    uint64_t number;
    if (!sky_json_to_uint64(json, &number) || number > most)
        return false;
    *count = (uint32_t)number;
    return true;
}

static bool read_levels(const sky_json *json, sky_input_item *item)
{
    SKY_JSON_EACH(member, json) {
        uint32_t which;
        if (json->kind != SKY_JSON_OBJECT || member->kind != SKY_JSON_NUMBER ||
            fabs(member->number) > FLT_MAX ||
            !find_name(forms[item->kind].levels, sky_json_key(member), &which))
            return false;
        sky_levels_set(&item->levels, which, (float)member->number);
    }
    return json->kind == SKY_JSON_OBJECT;
}

static bool read_buttons(const sky_json *json, sky_input_item *item)
{
    SKY_JSON_EACH(name, json) {
        uint32_t button;
        if (!find_name(sky_pad_button_names, sky_json_str(name), &button))
            return false;
        item->buttons |= 1U << button;
    }
    item->sets_buttons = true;
    return json->kind == SKY_JSON_ARRAY;
}

static bool read_key_action(const sky_json *json, sky_input_item *item)
{
    uint32_t action;
    if (!find_name(key_actions, sky_json_str(json), &action))
        return false;
    item->action = (sky_key_action)action;
    return true;
}

static bool read_member(const sky_json *member, sky_input_request *request)
{
    sky_input_item *item = &request->item;
    sky_str key = sky_json_key(member);
    if (sky_str_is(key, "as"))
        return read_key_action(member, item);
    if (sky_str_is(key, "button"))
        return find_name(sky_mouse_button_names, sky_json_str(member), &item->index);
    if (sky_str_is(key, "mouse") || sky_str_is(key, "viewport") || sky_str_is(key, "levels"))
        return read_levels(member, item);
    if (sky_str_is(key, "pad"))
        return read_count(member, SKY_PADS - 1, &item->index);
    if (sky_str_is(key, "buttons"))
        return read_buttons(member, item);
    if (sky_str_is(key, "ticks"))
        return read_count(member, SKY_MOST_ACTION_TICKS, &item->ticks);
    if (sky_str_is(key, "click") || sky_str_is(key, "activate") || sky_str_is(key, "focus") ||
        sky_str_is(key, "target"))
        return sky_json_to_uint64(member, &item->target);
    if (sky_str_is(key, "unplugs")) {
        item->unplugs = member->kind == SKY_JSON_BOOL && member->boolean;
        return member->kind == SKY_JSON_BOOL;
    }
    if (sky_str_is(key, "data")) {
        request->data = member;
        return true;
    }
    request->name = sky_json_str(member);
    return member->kind == SKY_JSON_STRING;
}

static bool read_request(const sky_json *json, sky_input_request *request, sky_error *err)
{
    size_t kind = 0;
    while (kind < SKY_COUNT(forms) && !sky_json_get(json, forms[kind].keys[0]))
        kind++;
    if (kind == SKY_COUNT(forms))
        return sky_fail(err, SKY_ERR_INVALID_VALUE, "an input is of no known kind");
    request->item.kind = (sky_input_kind)kind;
    SKY_JSON_EACH(member, json) {
        uint32_t unused;
        if (!find_name(forms[kind].keys, sky_json_key(member), &unused) || !read_member(member, request))
            return sky_fail(err, SKY_ERR_INVALID_VALUE, "the \"%s\" of an input is damaged", member->key);
    }
    if ((kind == SKY_INPUT_KEY || kind == SKY_INPUT_BUTTON) && !sky_json_get(json, "as"))
        return sky_fail(err, SKY_ERR_INVALID_VALUE, "an input lacks its \"as\"");
    return true;
}

bool sky_input_queue_json(sky_sim *sim, const sky_json *json, sky_error *err)
{
    sky_input_request request = {0};
    if (read_request(json, &request, err) && sky_input_enqueue(sim, &request, err))
        return true;
    err->line = json ? json->line : 0;
    return false;
}
