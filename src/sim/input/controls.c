#include "sim/input/controls.h"

#include "base/suggest.h"
#include "base/utf8.h"

enum { MOST_SPELLINGS = 4, QUOTE_LIMIT = 40 };

/* The first spelling is the name. A table of these ends with a row that has none. */
typedef struct sky_alias {
    const char *spellings[MOST_SPELLINGS + 1];
    sky_control_kind kind;
    unsigned index;
} sky_alias;

#define KEY(...) \
    { \
        {__VA_ARGS__}, SKY_CONTROL_KEY \
    }
#define PAD(bit, ...) \
    { \
        {__VA_ARGS__}, SKY_CONTROL_PAD_BUTTON, bit \
    }

static const sky_alias keys[] = {
    KEY("space", "spacebar"),
    KEY("enter", "return"),
    KEY("escape", "esc"),
    KEY("tab"),
    KEY("backspace"),
    KEY("delete", "del"),
    KEY("left", "arrowleft"),
    KEY("right", "arrowright"),
    KEY("up", "arrowup"),
    KEY("down", "arrowdown"),
    KEY("shift", "lshift", "rshift"),
    KEY("ctrl", "control"),
    KEY("alt", "option"),
    KEY("cmd", "command", "meta"),
    KEY("home"),
    KEY("end"),
    KEY("pageup", "pgup"),
    KEY("pagedown", "pgdn"),
    KEY("capslock"),
    KEY("f1"),
    KEY("f2"),
    KEY("f3"),
    KEY("f4"),
    KEY("f5"),
    KEY("f6"),
    KEY("f7"),
    KEY("f8"),
    KEY("f9"),
    KEY("f10"),
    KEY("f11"),
    KEY("f12"),
    {{0}},
};

static const sky_alias mouse_controls[] = {
    {{"left"}, SKY_CONTROL_MOUSE_BUTTON, SKY_MOUSE_LEFT},
    {{"right"}, SKY_CONTROL_MOUSE_BUTTON, SKY_MOUSE_RIGHT},
    {{"middle"}, SKY_CONTROL_MOUSE_BUTTON, SKY_MOUSE_MIDDLE},
    {{"delta", "move"}, SKY_CONTROL_MOUSE_PAIR, SKY_MOUSE_DX},
    {{"scroll", "wheel"}, SKY_CONTROL_MOUSE_PAIR, SKY_SCROLL_X},
    {{"position", "pos", "cursor"}, SKY_CONTROL_MOUSE_PAIR, SKY_MOUSE_X},
    {{0}},
};

enum { STICKS = 2 };

static const sky_alias pad_controls[] = {
    {{"leftStick", "ls"}, SKY_CONTROL_STICK, SKY_LEFT_X},
    {{"rightStick", "rs"}, SKY_CONTROL_STICK, SKY_RIGHT_X},
    PAD(0, "south", "a", "cross"),
    PAD(1, "east", "b", "circle"),
    PAD(2, "west", "x", "square"),
    PAD(3, "north", "y", "triangle"),
    PAD(4, "leftShoulder", "lb", "l1"),
    PAD(5, "rightShoulder", "rb", "r1"),
    PAD(6, "leftTrigger", "lt", "l2"),
    PAD(7, "rightTrigger", "rt", "r2"),
    PAD(8, "select", "back", "view", "share"),
    PAD(9, "start", "menu", "options"),
    PAD(10, "leftStickButton", "l3"),
    PAD(11, "rightStickButton", "r3"),
    PAD(12, "dpadUp", "up"),
    PAD(13, "dpadDown", "down"),
    PAD(14, "dpadLeft", "left"),
    PAD(15, "dpadRight", "right"),
    PAD(16, "guide", "home"),
    {{0}},
};

static const struct device {
    const char *name;
    const sky_alias *controls;
    const char *examples;
} device_names[] = {
    {"key", keys, "a key is one character, or a name such as space, enter, left, shift or f1"},
    {"mouse", mouse_controls, "the mouse has left, right, middle, delta, scroll and position"},
    {"pad", pad_controls,
     "a pad has names such as south, leftShoulder, rightTrigger, start, dpadUp and leftStick"},
};

static const struct composite {
    const char *name, *sides[SKY_SIDES];
} composites[] = {
    {"wasd", {"key:d", "key:a", "key:w", "key:s"}},
    {"arrows", {"key:right", "key:left", "key:up", "key:down"}},
    {"ijkl", {"key:l", "key:j", "key:i", "key:k"}},
    {"dpad", {"pad:right", "pad:left", "pad:up", "pad:down"}},
    {"ad", {"key:d", "key:a"}},
    {"leftright", {"key:right", "key:left"}},
    {"qe", {"key:e", "key:q"}},
    {"dpad_x", {"pad:right", "pad:left"}},
    {"ws", {[SKY_UP] = "key:w", "key:s"}},
    {"updown", {[SKY_UP] = "key:up", "key:down"}},
    {"dpad_y", {[SKY_UP] = "pad:up", "pad:down"}},
};

/* Names */

static bool is_spelled(sky_str name, const char *spelling)
{
    return sky_str_equal_ignoring_case(name, sky_str_of(spelling));
}

static const sky_alias *find_alias(const sky_alias *table, sky_str name)
{
    for (; table->spellings[0]; table++)
        for (const char *const *spelling = table->spellings; *spelling; spelling++)
            if (is_spelled(name, *spelling))
                return table;
    return NULL;
}

static const struct device *find_device(sky_str name)
{
    for (size_t i = 0; i < SKY_COUNT(device_names); i++)
        if (is_spelled(name, device_names[i].name))
            return &device_names[i];
    return is_spelled(name, "gamepad") ? find_device(sky_str_of("pad")) : NULL;
}

static void refuse(sky_str name, const char *what, sky_error *err)
{
    name = sky_utf8_truncate(name, QUOTE_LIMIT);
    sky_error_set(err, SKY_ERR_INVALID_VALUE, "\"%.*s\" is not %s", SKY_STR_ARG(name), what);
}

/* Any short word is within a few edits of "f1" or "up", so it takes a longer one to earn a guess. */
static sky_suggestion start_suggestion(sky_str typed)
{
    return sky_suggest_start(typed,
                             SKY_MIN((typed.size + 1) / 3 + (typed.size == 4), (size_t)SKY_SUGGEST_DISTANCE));
}

static sky_str nearest_name(const sky_alias *table, sky_str typed)
{
    sky_suggestion suggestion = start_suggestion(typed);
    for (; table->spellings[0]; table++)
        sky_suggest_offer(&suggestion, sky_str_of(table->spellings[0]));
    return suggestion.best;
}

static bool parse_character(sky_str name, sky_control *control)
{
    if (name.size == 0 || sky_utf8_sequence(name) != name.size || name.data[0] == '\0')
        return false;
    *control = (sky_control){SKY_CONTROL_KEY};
    for (size_t i = 0; i < name.size; i++)
        control->character[i] = sky_lower(name.data[i]);
    return true;
}

/* Takes ".x" or ".y" off the name. */
static sky_control_axes take_axis(sky_str *name)
{
    sky_str ending = sky_str_slice(*name, name->size - SKY_MIN(name->size, (size_t)2), name->size);
    if (!is_spelled(ending, ".x") && !is_spelled(ending, ".y"))
        return SKY_BOTH_AXES;
    name->size -= ending.size;
    return is_spelled(ending, ".x") ? SKY_X_ONLY : SKY_Y_ONLY;
}

static bool parse_on_device(const struct device *device, sky_str name, sky_control *control)
{
    if (device->controls == keys && parse_character(name, control))
        return true;
    sky_control_axes axes = take_axis(&name);
    const sky_alias *alias = find_alias(device->controls, name);
    if (!alias)
        return false;
    bool is_pair = alias->kind >= SKY_CONTROL_MOUSE_PAIR;
    *control = (sky_control){alias->kind, is_pair ? axes : SKY_X_ONLY, alias->index,
                             .key = alias->kind == SKY_CONTROL_KEY ? alias : NULL};
    return is_pair || axes == SKY_BOTH_AXES;
}

/* The commonest slip is to leave out the device. */
static bool hint_at_device(sky_str name, sky_error *err)
{
    sky_control unused;
    for (size_t i = 0; i < SKY_COUNT(device_names); i++) {
        if (parse_on_device(&device_names[i], name, &unused)) {
            sky_error_hint(err, "did you mean \"%s:%.*s\"?", device_names[i].name, SKY_STR_ARG(name));
            return true;
        }
    }
    return false;
}

bool sky_control_parse(sky_str name, sky_control *control, sky_error *err)
{
    sky_str rest = name;
    const struct device *device = find_device(sky_str_split(&rest, ":"));
    if (device && parse_on_device(device, rest, control))
        return true;
    refuse(name, "a control", err);
    if (!device)
        return !hint_at_device(name, err) && sky_hint(err, "a control starts with key:, mouse: or pad:");
    take_axis(&rest);
    sky_str meant = nearest_name(device->controls, rest);
    if (meant.data)
        return sky_hint(err, "did you mean \"%s:%.*s\"?", device->name, SKY_STR_ARG(meant));
    return sky_hint(err, "%s", device->examples);
}

bool sky_composite_parse(sky_str name, sky_control sides[SKY_SIDES], sky_error *err)
{
    sky_suggestion suggestion = start_suggestion(name);
    for (const struct composite *c = composites; c < composites + SKY_COUNT(composites); c++) {
        sky_suggest_offer(&suggestion, sky_str_of(c->name));
        if (!is_spelled(name, c->name))
            continue;
        for (size_t i = 0; i < SKY_SIDES; i++)
            if (c->sides[i] && !sky_control_parse(sky_str_of(c->sides[i]), &sides[i], err))
                return false;
        return true;
    }
    refuse(name, "a control or a composite", err);
    if (!hint_at_device(name, err) && !sky_suggest_hint(&suggestion, err))
        sky_error_hint(err,
                       "write key:NAME, mouse:NAME, pad:NAME, or a composite such as wasd, arrows or qe");
    return false;
}

bool sky_pad_button_parse(sky_str name, unsigned *bit, sky_error *err)
{
    const sky_alias *buttons = pad_controls + STICKS, *alias = find_alias(buttons, name);
    if (alias) {
        *bit = alias->index;
        return true;
    }
    refuse(name, "a button of a pad", err);
    sky_str meant = nearest_name(buttons, name);
    if (meant.data)
        return sky_hint(err, "did you mean \"%.*s\"?", SKY_STR_ARG(meant));
    return sky_hint(err, "buttons have names such as south, leftShoulder, start and dpadUp");
}

static sky_json *names_json(const sky_alias *table, sky_arena *arena)
{
    sky_json *json = sky_json_object(arena);
    for (; table->spellings[0]; table++) {
        sky_json *aliases = sky_json_add(json, table->spellings[0], sky_json_array(arena));
        for (const char *const *spelling = table->spellings + 1; *spelling; spelling++)
            sky_json_push(aliases, sky_json_text(arena, *spelling));
    }
    return json;
}

sky_json *sky_control_catalog(sky_arena *arena)
{
    sky_json *catalog = sky_json_object(arena);
    for (size_t i = 0; i < SKY_COUNT(device_names); i++)
        sky_json_add(catalog, device_names[i].name, names_json(device_names[i].controls, arena));
    sky_json *names = sky_json_add(catalog, "composites", sky_json_array(arena));
    for (size_t i = 0; i < SKY_COUNT(composites); i++)
        sky_json_push(names, sky_json_text(arena, composites[i].name));
    return catalog;
}

sky_str sky_key_usual_name(sky_str name)
{
    const sky_alias *key = find_alias(keys, name);
    return key ? sky_str_of(key->spellings[0]) : name;
}

/* Reading. A tap counts as held for its tick. */

static bool key_is_down(const sky_devices *devices, const char *name)
{
    return sky_key_set_has(&devices->held, sky_str_of(name)) ||
           sky_key_set_has(&devices->tapped, sky_str_of(name));
}

static bool read_key(const sky_control *control, const sky_devices *devices)
{
    if (!control->key)
        return key_is_down(devices, control->character);
    for (const char *const *spelling = control->key->spellings; *spelling; spelling++)
        if (key_is_down(devices, *spelling))
            return true;
    return false;
}

static bool button_is_down(const sky_device *device, unsigned bit)
{
    return ((device->held & ~device->taken) | device->tapped) >> bit & 1;
}

/* What is left past the deadzone is stretched to 0..1, so that the value does not jump at its edge. */
static sky_push past_deadzone(sky_push push, float deadzone)
{
    float length = sky_push_length(push);
    if (length <= deadzone)
        return (sky_push){0};
    float stretched = (SKY_MIN(length, 1.0f) - deadzone) / (1 - deadzone);
    return (sky_push){push.x / length * stretched, push.y / length * stretched};
}

static sky_push read_pad(const sky_control *control, const sky_device *pad, float deadzone)
{
    unsigned index = control->index;
    if (control->kind == SKY_CONTROL_STICK)
        return sky_push_on_axes(
            past_deadzone((sky_push){pad->levels[index], pad->levels[index + 1]}, deadzone), control->axes);
    /* Some triggers report both how far they are pulled and a button. */
    bool is_trigger = index == SKY_LEFT_TRIGGER_BUTTON || index == SKY_RIGHT_TRIGGER_BUTTON;
    float pull = is_trigger ? pad->levels[SKY_LEFT_TRIGGER + index - SKY_LEFT_TRIGGER_BUTTON] : 0;
    return pull > 0 ? past_deadzone((sky_push){pull}, deadzone) : (sky_push){button_is_down(pad, index)};
}

sky_push sky_control_read(const sky_control *control, const sky_devices *devices, float deadzone)
{
    sky_push push = {0};
    switch (control->kind) {
    case SKY_NO_CONTROL:
        break;
    case SKY_CONTROL_KEY:
        return (sky_push){read_key(control, devices)};
    case SKY_CONTROL_MOUSE_BUTTON:
        return (sky_push){button_is_down(&devices->mouse, control->index)};
    case SKY_CONTROL_MOUSE_PAIR: {
        const float *pair = &devices->mouse.levels[control->index];
        return sky_push_on_axes((sky_push){pair[0], control->index == SKY_MOUSE_DX ? -pair[1] : pair[1]},
                                control->axes);
    }
    case SKY_CONTROL_PAD_BUTTON:
    case SKY_CONTROL_STICK:
        for (size_t i = 0; i < SKY_PADS; i++) {
            sky_push other = read_pad(control, &devices->pads[i], deadzone);
            if (sky_push_length(other) > sky_push_length(push))
                push = other;
        }
        break;
    }
    return push;
}

void sky_control_hash(const sky_control *control, sky_hasher *hasher)
{
    sky_hash_uint(hasher, control->kind);
    sky_hash_uint(hasher, control->axes);
    sky_hash_uint(hasher, control->index);
    sky_hash_str(hasher, sky_str_of(control->key ? control->key->spellings[0] : control->character));
}
