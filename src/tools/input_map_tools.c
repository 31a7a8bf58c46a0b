/* The project's input.json: input_map. */
#include "sim/input/input.h"
#include "tools/describe.h"
#include "tools/families.h"
#include "tools/workspace.h"

enum { GET, SET_ACTION, REMOVE_ACTION, RESET, SET, ADD_PRESET };
static const char *const operations[] = {[GET] = "get",
                                         [SET_ACTION] = "set_action",
                                         [REMOVE_ACTION] = "remove_action",
                                         [RESET] = "reset",
                                         [SET] = "set",
                                         [ADD_PRESET] = "add_preset",
                                         NULL};

static const char *const presets[] = {"drive", NULL};

static const char drive_preset[] =
    "{\"throttle\": {\"type\": \"axis\", \"bindings\": [\"key:w\", \"key:up\", \"pad:rightTrigger\"]},"
    "\"brake\": {\"type\": \"axis\", \"bindings\": [\"key:s\", \"key:down\", \"pad:leftTrigger\"]},"
    "\"steer\": {\"type\": \"axis\", \"bindings\": [\"ad\", \"leftright\", \"pad:leftStick.x\"]},"
    "\"handbrake\": {\"type\": \"button\", \"bindings\": [\"key:space\", \"pad:south\"]}}";

/* Changing. Only the result is checked, so that a change can mend a faulty file. */

static bool require(sky_call *call, const char *name, sky_error *err)
{
    const sky_json *value = sky_arg_json(call, name);
    return (value && (value->kind != SKY_JSON_STRING || value->size > 0)) ||
           sky_fail(err, SKY_ERR_INVALID_ARGUMENTS, "%s is required for %s", name,
                    operations[sky_arg_choice(call, "operation")]);
}

static sky_json *with_actions(sky_arena *arena, const sky_json *map, sky_json *patch)
{
    sky_json *outer = sky_json_object(arena);
    sky_json_add(outer, "actions", patch);
    return sky_json_merge(arena, map, outer);
}

static bool set_action(sky_call *call, sky_json **map, sky_error *err)
{
    static const char *const keys[] = {"type", "bindings", "deadzone", "threshold", "description"};
    sky_arena *arena = call->arena;
    sky_str name = sky_arg_string(call, "name");
    bool is_new = !sky_json_find(sky_json_get(*map, "actions"), name);
    if (!require(call, "name", err) || (is_new && !require(call, "bindings", err)))
        return false;
    sky_json *patch = sky_json_object(arena),
             *action = sky_json_add_copy(arena, patch, name, sky_json_object(arena));
    if (is_new && !sky_arg_given(call, "type"))
        sky_json_add(action, "type", sky_json_text(arena, sky_action_type_names[SKY_ACTION_BUTTON]));
    for (size_t i = 0; i < SKY_COUNT(keys); i++)
        if (sky_arg_given(call, keys[i]))
            sky_json_add(action, keys[i], sky_json_copy(arena, sky_arg_json(call, keys[i])));
    *map = with_actions(arena, *map, patch);
    return true;
}

static bool remove_action(sky_call *call, sky_json **map, sky_error *err)
{
    sky_workspace *workspace = call->workspace;
    sky_str name = sky_arg_string(call, "name");
    if (!require(call, "name", err))
        return false;
    if (sky_json_remove(sky_json_get(*map, "actions"), name))
        return true;
    sky_input_map *known = sky_input_map_read(&workspace->project, &workspace->heap, err);
    if (known)
        (void)sky_input_map_require(known, name, err);
    sky_input_map_release(known, &workspace->heap);
    return false;
}

/* An action that the game has already stays as it is. */
static bool add_preset(sky_call *call, sky_json **map, sky_error *err)
{
    sky_json *preset =
        require(call, "preset", err) ? sky_json_parse(call->arena, sky_str_of(drive_preset), err) : NULL;
    if (!preset)
        return false;
    SKY_JSON_EACH(action, sky_json_get(*map, "actions"))
        sky_json_remove(preset, sky_json_key(action));
    *map = with_actions(call->arena, *map, preset);
    return true;
}

static bool change(sky_call *call, size_t operation, sky_json **map, sky_error *err)
{
    switch (operation) {
    case SET_ACTION:
        return set_action(call, map, err);
    case REMOVE_ACTION:
        return remove_action(call, map, err);
    case ADD_PRESET:
        return add_preset(call, map, err);
    case RESET:
        *map = sky_input_default_json(call->arena);
        return true;
    case SET:
        *map = sky_json_copy(call->arena, sky_arg_json(call, "map"));
        return require(call, "map", err);
    default:
        return true;
    }
}

/* Reporting */

static sky_json *state_json(sky_arena *arena, const sky_actions *running, const sky_action *action)
{
    const sky_action *live =
        running->map ? sky_input_map_find(running->map, sky_string_str(action->name)) : NULL;
    sky_action_state state = live ? running->states[live - running->map->actions] : (sky_action_state){0};
    sky_json *json = sky_json_object(arena);
    sky_json_add(json, "held", sky_json_bool(arena, state.held));
    sky_json_add(json, "pressed", sky_json_bool(arena, state.pressed));
    sky_json_add(json, "released", sky_json_bool(arena, state.released));
    sky_json_add(json, "value",
                 action->type == SKY_ACTION_AXIS2D
                     ? sky_json_floats(arena, (float[]){state.value.x, state.value.y}, 2)
                     : sky_json_float(arena, state.value.x));
    return json;
}

/* move (axis2d): wasd, pad:leftStick; held at [0,1] */
static void say_action(sky_call *call, const sky_json *action, const sky_json *state)
{
    sky_buf line = {0};
    const char *separator = ": ";
    sky_buf_printf(&line, "%s (%s)", action->key, sky_json_str(sky_json_get(action, "type")).data);
    SKY_JSON_EACH(binding, sky_json_get(action, "bindings")) {
        sky_buf_puts(&line, separator);
        if (binding->kind == SKY_JSON_STRING)
            sky_buf_append(&line, sky_json_str(binding));
        else
            sky_json_write(&line, binding);
        separator = ", ";
    }
    SKY_JSON_EACH(member, action) {
        if (strcmp(member->key, "type") != 0 && strcmp(member->key, "bindings") != 0) {
            sky_buf_printf(&line, "; %s ", member->key);
            sky_json_write(&line, member);
        }
    }
    const sky_json *held = sky_json_get(state, "held");
    if (held && held->boolean) {
        sky_buf_puts(&line, "; held at ");
        sky_json_write(&line, sky_json_get(state, "value"));
    }
    sky_say_item(call, "%s", sky_call_keep_text(call, &line));
}

/* The file's actions as it spells them, except that each has the usual name of its type. */
static void report_actions(sky_call *call, const sky_json *file, const sky_input_map *map)
{
    sky_arena *arena = call->arena;
    sky_json *shown = sky_json_add(call->json, "map", sky_json_object(arena));
    sky_json_add(shown, "version", sky_json_number(arena, 1));
    sky_json *actions = sky_json_add(shown, "actions", sky_json_object(arena));
    sky_json *states = sky_json_add(call->json, "state", sky_json_object(arena));
    SKY_JSON_EACH(member, sky_json_get(file, "actions")) {
        const sky_action *action = sky_input_map_find(map, sky_json_key(member));
        sky_json *type = sky_json_object(arena);
        sky_json_add(type, "type", sky_json_text(arena, sky_action_type_names[action->type]));
        sky_json *json = sky_json_add(actions, member->key, sky_json_merge(arena, member, type));
        sky_json *state = sky_json_add(
            states, member->key, state_json(arena, &sky_sim_input(call->workspace->sim)->actions, action));
        if (json && !call->list_is_full)
            say_action(call, json, state);
    }
    if (call->list_is_full)
        sky_say(call, "there are more; file_read gives all of " SKY_INPUT_FILE);
}

static void report_catalog(sky_call *call)
{
    sky_buf text = {0};
    sky_json_write(&text, sky_json_add(call->json, "catalog", sky_control_catalog(call->arena)));
    sky_say(call,
            "controls, each with its aliases; any one character is a key too, and a stick or a motion takes "
            ".x or .y:\n%s",
            sky_call_keep_text(call, &text));
}

static void report_requests(sky_call *call)
{
    const sky_input *input = sky_sim_input(call->workspace->sim);
    sky_json_add(call->json, "cursorLocked", sky_json_bool(call->arena, input->locks_cursor));
    sky_json_add(call->json, "quitRequested", sky_json_bool(call->arena, input->wants_to_quit));
    if (input->locks_cursor)
        sky_say(call, "the game has locked the cursor");
    if (input->wants_to_quit)
        sky_say(call, "the game has asked to quit");
}

/* The tool */

/* A forgotten `operation` must not pass for a change that was made. */
static bool check_get(sky_call *call, sky_error *err)
{
    if (!sky_json_first(sky_arg_json(call, "bindings")) && !sky_json_first(sky_arg_json(call, "map")))
        return true;
    sky_error_set(err, SKY_ERR_INVALID_ARGUMENTS, "the operation is get, which changes nothing");
    return sky_hint(err, "pass set_action with bindings, or set with a map");
}

/* A patch would replace what is no object on the way to its action, and that would be lost. */
static bool can_be_patched(const sky_json *map)
{
    const sky_json *actions = sky_json_get(map, "actions");
    return map->kind == SKY_JSON_OBJECT && (!actions || actions->kind == SKY_JSON_OBJECT);
}

static bool read_file(sky_call *call, size_t operation, sky_document *file, sky_error *err)
{
    if (sky_input_read_unchecked(&call->workspace->project, call->arena, file, err))
        return true;
    file->json = NULL;
    return (operation == RESET || operation == SET) && err->code != SKY_ERR_OUT_OF_MEMORY;
}

static bool refuse_change(sky_error *err)
{
    if (err->code != SKY_ERR_OUT_OF_MEMORY) {
        err->code = SKY_ERR_INVALID_ARGUMENTS;
        err->line = 0;
        sky_error_prefix(err, SKY_INPUT_FILE " is unchanged, because ");
    }
    return false;
}

static bool input_map(sky_call *call, sky_error *err)
{
    sky_workspace *workspace = call->workspace;
    size_t operation = sky_arg_given(call, "operation") ? sky_arg_choice(call, "operation") : GET;
    sky_document file;
    if ((operation == GET && !check_get(call, err)) || !read_file(call, operation, &file, err))
        return false;
    if (operation != RESET && operation != SET && !can_be_patched(file.json))
        operation = GET; /* which names the fault */
    sky_json *json = operation == GET ? file.json : sky_json_copy(call->arena, file.json);
    if (call->arena->failed)
        return sky_fail_memory(err);
    if (!change(call, operation, &json, err))
        return false;
    sky_input_map *map = sky_input_map_create(&workspace->heap, call->arena->failed ? NULL : json, err);
    if (!map)
        return operation == GET ? sky_document_reject(&file, err->line, err) : refuse_change(err);

    bool changed = !file.json || !sky_json_equal(file.json, json);
    sky_json_add(call->json, "path", sky_json_text(call->arena, SKY_INPUT_FILE));
    if (operation != GET)
        sky_json_add(call->json, "changed", sky_json_bool(call->arena, changed));
    sky_say(call, "%s %s",
            changed            ? "wrote " SKY_INPUT_FILE " with"
            : operation == GET ? "the game has"
                               : "nothing changed: the game has",
            sky_counted(call, map->count, "action", "actions"));
    report_requests(call);
    if (sky_arg_bool(call, "catalog"))
        report_catalog(call);
    report_actions(call, json, map);
    sky_input_map_release(map, &workspace->heap);
    if (!changed)
        return true;
    sky_warn_of_comments(call, file.path, file.comment_line);
    return sky_document_write(&workspace->project, file.path, json, err);
}

static const sky_param params[] = {
    {"operation", SKY_ARG_STRING, "What to do. Default `get`.", .choices = operations},
    {"name", SKY_ARG_STRING, "The action to set or remove: letters, digits, `_`, `-` and `.`."},
    {"type", SKY_ARG_STRING, "Its type. A new action is a `button` unless this is given.",
     .choices = sky_action_type_names},
    {"bindings", SKY_ARG_ANY,
     "Its controls: `key:q`, `mouse:left`, `pad:south`, `pad:leftStick`; composites such as `wasd` or `qe`; "
     "or objects "
     "with `source`, or `up`, `down`, `left` and `right`, or `negative` and `positive`, and optionally "
     "`scale`, "
     "`invertX`, `invertY` and `deadzone`.",
     .list = true, .mostly_text = true},
    {"deadzone", SKY_ARG_NUMBER, "How far a stick or a trigger moves before it counts, below 1.",
     .fallback = 0.15},
    {"threshold", SKY_ARG_NUMBER, "The value at which a button is held, above 0 and at most 1.",
     .fallback = 0.5},
    {"description", SKY_ARG_STRING, "What the action is for."},
    {"map", SKY_ARG_OBJECT,
     "The whole file, for `set`: `{\"actions\": {\"dash\": {\"bindings\": [\"key:q\"]}}}`."},
    {"preset", SKY_ARG_STRING, "For `add_preset`. `drive` adds throttle, brake, steer and handbrake.",
     .choices = presets},
    {"catalog", SKY_ARG_BOOL, "Also give the name of every control."},
    {0},
};

static const sky_tool tools[] = {
    {"input_map", "Read or change the input actions",
     "Gives the actions in input.json with their bindings, and their state in the latest tick. Scripts use "
     "them through "
     "`on action`, action(), pressed(), released() and axis(). Without the file a game has move, look, "
     "cursor, jump, "
     "fire, aim, interact, sprint and pause. `set_action` adds to those, or changes the given keys of one; "
     "`set` "
     "replaces the whole map, and `reset` brings back the default. A running play follows at its next step. "
     "Undo does "
     "not cover files.",
     "sim", SKY_TOOL_MUTATES | SKY_TOOL_UNLISTED, params, .run = input_map},
};

const sky_tool_family sky_input_map_tools = {tools, SKY_COUNT(tools)};
