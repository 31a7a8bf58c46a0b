/* Reads an .animctl.json file. */
#include "scene/read/reader.h"
#include "systems/animation/reader.h"

#define KEYS(...) ((const char *const[]){__VA_ARGS__, NULL})
#define FORMAT "skywalker.animctl"
#define FAR 1e9f

enum { MOST_ITEMS = 4096 }; /* of any other list */

typedef sky_controller_reader reader;

bool sky_controller_blame(const reader *r, const sky_json *culprit)
{
    r->err->code = SKY_ERR_INVALID_ASSET;
    r->err->line = culprit->line;
    return false;
}

bool sky_controller_expect(const reader *r, const sky_json *json, const char *what, const char *const *keys)
{
    if (json->kind != SKY_JSON_OBJECT)
        return sky_controller_fail(r, json, "%s must be an object, not %s", what, sky_json_kind_name(json));
    SKY_JSON_EACH(member, json) {
        if (sky_name_index(keys, sky_json_key(member)) == SKY_NOT_FOUND) {
            (void)sky_controller_fail(r, member, "%s has no key \"%s\"", what, member->key);
            return sky_hint_names(keys, sky_json_key(member), r->err);
        }
    }
    return true;
}

/* Members. Each of these leaves `value` alone when the object lacks the key, or has null for it. */

static bool need(const reader *r, const sky_json *object, const char *what, const char *key)
{
    return sky_given(object, key) || sky_controller_fail(r, object, "%s needs \"%s\"", what, key);
}

static bool get_text(const reader *r, const sky_json *object, const char *key, const char **value)
{
    const sky_json *member = sky_given(object, key);
    if (sky_json_is(member, SKY_JSON_STRING))
        *value = member->string;
    else if (member)
        return sky_controller_fail(r, member, "\"%s\" must be a string", key);
    return true;
}

static bool get_bool(const reader *r, const sky_json *object, const char *key, bool *value)
{
    const sky_json *member = sky_given(object, key);
    if (sky_json_is(member, SKY_JSON_BOOL))
        *value = member->boolean;
    else if (member)
        return sky_controller_fail(r, member, "\"%s\" must be true or false", key);
    return true;
}

static bool is_within(const sky_json *json, float least, float most)
{
    return sky_json_is(json, SKY_JSON_NUMBER) && json->number >= least && json->number <= most;
}

static bool get_number(const reader *r, const sky_json *object, const char *key, float least, float most,
                       float *value)
{
    const sky_json *member = sky_given(object, key);
    if (is_within(member, least, most))
        *value = (float)member->number;
    else if (member && least == -FAR)
        return sky_controller_fail(r, member, "\"%s\" must be a number of at most nine digits", key);
    else if (member)
        return sky_controller_fail(r, member, "\"%s\" must be a number from %d to %d", key, (int)least,
                                   (int)most);
    return true;
}

/* Always sets `place`. */
static bool get_parameter(const reader *r, const sky_json *object, const char *key, int *place)
{
    const char *name = "";
    *place = SKY_NO_PARAMETER;
    if (!get_text(r, object, key, &name))
        return false;
    if (!name[0])
        return true;
    *place = sky_controller_parameter(r->made, sky_str_of(name), r->err);
    return *place != SKY_NO_PARAMETER || sky_controller_blame(r, sky_given(object, key));
}

/* Zeroed room for the items of a member, which may be missing. NULL on failure. */
static void *room_for(const reader *r, const sky_json *member, sky_json_kind kind, size_t most, size_t size)
{
    if (member && member->kind != kind)
        (void)sky_controller_fail(r, member, "\"%s\" must be %s", member->key,
                                  kind == SKY_JSON_ARRAY ? "an array" : "an object");
    else if (member && member->size > most)
        (void)sky_controller_fail(r, member, "\"%s\" may have at most %zu entries", member->key, most);
    else {
        void *room = sky_arena_alloc(r->arena, size * (member ? member->size + 1 : 1));
        return room || sky_fail_memory(r->err) ? room : NULL;
    }
    return NULL;
}

/* Parameters */

static bool read_parameter(const reader *r, const sky_json *json, sky_anim_parameter *parameter)
{
    const bool is_short = json->kind == SKY_JSON_STRING;
    if (!is_short && !sky_controller_expect(r, json, "a parameter", KEYS("type", "default")))
        return sky_hint(r->err, "write \"float\", \"int\", \"bool\", \"trigger\" or {\"type\", \"default\"}");
    const sky_json *name = is_short ? json : sky_given(json, "type");
    const sky_json *initial = is_short ? NULL : sky_given(json, "default");
    const size_t type = name ? sky_name_index(sky_anim_type_names, sky_json_str(name)) : SKY_ANIM_FLOAT;
    if (name && type == SKY_NOT_FOUND) {
        (void)sky_controller_fail(r, name, "the parameter \"%s\" has an unknown type", json->key);
        return sky_hint_names(sky_anim_type_names, sky_json_str(name), r->err);
    }
    *parameter = (sky_anim_parameter){json->key, (sky_anim_type)type};
    if (initial && initial->kind == SKY_JSON_BOOL)
        parameter->initial = initial->boolean;
    else if (initial && !get_number(r, json, "default", -FAR, FAR, &parameter->initial))
        return false;
    parameter->initial = sky_anim_value(parameter->type, parameter->initial);
    return true;
}

static bool read_parameters(const reader *r, const sky_json *json)
{
    sky_anim_parameter *all = room_for(r, json, SKY_JSON_OBJECT, SKY_MOST_ANIM_PARAMETERS, sizeof *all);
    if (!(r->made->parameters = all))
        return false;
    SKY_JSON_EACH(member, json) {
        if (!read_parameter(r, member, &all[r->made->parameter_count++]))
            return false;
    }
    return true;
}

static bool read_drive(const reader *r, const sky_json *json)
{
    struct sky_anim_drive *drive = &r->made->drive;
    return (!json || sky_controller_expect(r, json, "\"drive\"",
                                           KEYS("speed", "x", "y", "rise", "turn", "grounded"))) &&
           get_parameter(r, json, "speed", &drive->speed) && get_parameter(r, json, "x", &drive->x) &&
           get_parameter(r, json, "y", &drive->y) && get_parameter(r, json, "rise", &drive->rise) &&
           get_parameter(r, json, "turn", &drive->turn) &&
           get_parameter(r, json, "grounded", &drive->grounded);
}

/* States */

static bool read_motion(const reader *r, const sky_json *json, bool is_2d, sky_motion *motion)
{
    const char *place = is_2d ? "pos" : "at";
    if (!sky_controller_expect(r, json, "a motion", KEYS("clip", place)) ||
        !need(r, json, "a motion", "clip") || !need(r, json, "a motion", place) ||
        !get_text(r, json, "clip", &motion->clip))
        return false;
    if (!is_2d)
        return get_number(r, json, place, -FAR, FAR, &motion->x);
    const sky_json *pos = sky_given(json, place), *x = sky_json_first(pos);
    if (pos->kind != SKY_JSON_ARRAY || pos->size != 2 || !is_within(x, -FAR, FAR) ||
        !is_within(x->next, -FAR, FAR))
        return sky_controller_fail(r, pos, "\"pos\" must be two numbers, as in [0, 1]");
    motion->x = (float)x->number;
    motion->y = (float)x->next->number;
    return true;
}

static bool read_blend(const reader *r, const sky_json *json, bool is_2d, sky_anim_state *state)
{
    const char *what = is_2d ? "\"blend2d\"" : "\"blend\"", *x = is_2d ? "x" : "parameter";
    if (!sky_controller_expect(r, json, what, KEYS("motions", x, is_2d ? "y" : NULL)) ||
        !get_parameter(r, json, x, &state->x) || !get_parameter(r, json, "y", &state->y))
        return false;
    if (state->x == SKY_NO_PARAMETER || (is_2d && state->y == SKY_NO_PARAMETER))
        return sky_controller_fail(r, json, "%s needs \"%s\"", what, state->x == SKY_NO_PARAMETER ? x : "y");
    sky_motion *motions =
        room_for(r, sky_given(json, "motions"), SKY_JSON_ARRAY, SKY_MOST_MOTIONS, sizeof *motions);
    if (!(state->motions = motions))
        return false;
    SKY_JSON_EACH(item, sky_given(json, "motions")) {
        sky_motion motion = {0};
        if (!read_motion(r, item, is_2d, &motion))
            return false;
        size_t place = state->motion_count++;
        for (; !is_2d && place > 0 && motions[place - 1].x > motion.x; place--)
            motions[place] = motions[place - 1];
        motions[place] = motion;
    }
    return state->motion_count > 0 ||
           sky_controller_fail(r, json, "%s needs at least one of \"motions\"", what);
}

static bool read_clip(const reader *r, const sky_json *json, sky_anim_state *state)
{
    if (!sky_given(json, "clip"))
        return true;
    sky_motion *motion = sky_arena_new(r->arena, sky_motion);
    state->motions = motion;
    state->motion_count = 1;
    return motion ? get_text(r, json, "clip", &motion->clip) : sky_fail_memory(r->err);
}

static bool read_events(const reader *r, const sky_json *json, sky_anim_state *state)
{
    sky_anim_event *events = room_for(r, json, SKY_JSON_ARRAY, MOST_ITEMS, sizeof *events);
    if (!(state->events = events))
        return false;
    SKY_JSON_EACH(item, json) {
        sky_anim_event event = {""};
        if (!sky_controller_expect(r, item, "an event", KEYS("time", "name")) ||
            !need(r, item, "an event", "name") || !get_text(r, item, "name", &event.name) ||
            !get_number(r, item, "time", 0, 1, &event.time))
            return false;
        event.name = sky_arena_printf(r->arena, "anim:%s", event.name);
        size_t place = state->event_count++;
        for (; place > 0 && events[place - 1].time > event.time; place--)
            events[place] = events[place - 1];
        events[place] = event;
    }
    return true;
}

static bool read_state(const reader *r, const sky_json *json, sky_anim_state *state)
{
    *state =
        (sky_anim_state){json->key, .x = SKY_NO_PARAMETER, .y = SKY_NO_PARAMETER, .speed = 1, .loops = true};
    if (!sky_controller_expect(r, json, "a state",
                               KEYS("clip", "blend", "blend2d", "speed", "speedParameter", "loop", "events")))
        return false;
    const sky_json *line = sky_given(json, "blend"), *plane = sky_given(json, "blend2d");
    if (!!sky_given(json, "clip") + !!line + !!plane > 1)
        return sky_controller_fail(
            r, json, "the state \"%s\" may have just one of \"clip\", \"blend\" and \"blend2d\"", json->key);
    return (line || plane ? read_blend(r, line ? line : plane, !line, state) : read_clip(r, json, state)) &&
           get_number(r, json, "speed", -SKY_FASTEST_TAKE, SKY_FASTEST_TAKE, &state->speed) &&
           get_parameter(r, json, "speedParameter", &state->speed_parameter) &&
           get_bool(r, json, "loop", &state->loops) && read_events(r, sky_given(json, "events"), state);
}

/* Layers */

static bool get_state(const reader *r, const sky_anim_layer *layer, const sky_json *object, const char *key,
                      const sky_anim_state **state)
{
    const char *name = NULL;
    if (!get_text(r, object, key, &name))
        return false;
    if (!name || (*state = sky_layer_state(layer, sky_str_of(name))))
        return true;
    const char *names[SKY_MOST_ANIM_STATES + 1] = {0};
    for (size_t i = 0; i < layer->state_count; i++)
        names[i] = layer->states[i].name;
    (void)sky_controller_fail(r, sky_given(object, key), "the layer has no state \"%s\"", name);
    return sky_hint_names(names, sky_str_of(name), r->err);
}

static bool read_transition(const reader *r, const sky_anim_layer *layer, const sky_json *json,
                            sky_anim_transition *made)
{
    const char *what = "a transition";
    if (!sky_controller_expect(r, json, what,
                               KEYS("from", "to", "when", "duration", "exit", "offset", "interruptible")) ||
        !need(r, json, what, "to") || !sky_controller_read_when(r, sky_given(json, "when"), &made->when))
        return false;
    made->duration = SKY_USUAL_FADE;
    made->exit = made->when ? -1 : 1;
    const bool is_from_any =
        !sky_given(json, "from") ||
        sky_str_equal_ignoring_case(sky_json_str(sky_given(json, "from")), sky_str_of("any"));
    return (is_from_any || get_state(r, layer, json, "from", &made->from)) &&
           get_state(r, layer, json, "to", &made->to) &&
           get_number(r, json, "duration", 0, SKY_LONGEST_FADE, &made->duration) &&
           get_number(r, json, "exit", 0, 1, &made->exit) &&
           get_number(r, json, "offset", 0, 1, &made->offset) &&
           get_bool(r, json, "interruptible", &made->is_interruptible);
}

static bool read_machine(const reader *r, const sky_json *json, sky_anim_layer *layer)
{
    sky_anim_state *states =
        room_for(r, sky_given(json, "states"), SKY_JSON_OBJECT, SKY_MOST_ANIM_STATES, sizeof *states);
    sky_anim_transition *transitions =
        states ? room_for(r, sky_given(json, "transitions"), SKY_JSON_ARRAY, MOST_ITEMS, sizeof *transitions)
               : NULL;
    layer->states = layer->first = states;
    if (!(layer->transitions = transitions))
        return false;
    SKY_JSON_EACH(member, sky_given(json, "states")) {
        if (!read_state(r, member, &states[layer->state_count++]))
            return false;
    }
    if (layer->state_count == 0)
        return sky_controller_fail(r, json, "a layer needs at least one of \"states\"");
    SKY_JSON_EACH(item, sky_given(json, "transitions")) {
        if (!read_transition(r, layer, item, &transitions[layer->transition_count++]))
            return false;
    }
    return get_state(r, layer, json, "default", &layer->first);
}

static bool read_mask(const reader *r, const sky_json *json, sky_anim_layer *layer)
{
    if (sky_json_is(json, SKY_JSON_STRING)) {
        layer->mask = &json->string;
        layer->mask_count = 1;
        return true;
    }
    const char **bones = room_for(r, json, SKY_JSON_ARRAY, MOST_ITEMS, sizeof *bones);
    if (!(layer->mask = bones))
        return false;
    SKY_JSON_EACH(item, json) {
        if (item->kind != SKY_JSON_STRING)
            return sky_controller_fail(r, item, "\"mask\" must be a list of the names of bones");
        bones[layer->mask_count++] = item->string;
    }
    return true;
}

static bool read_layer(const reader *r, const sky_json *json, sky_anim_layer *layer)
{
    const char *blending = "";
    layer->weight = 1;
    const bool ok = sky_controller_expect(r, json, "a layer",
                                          KEYS("name", "default", "states", "transitions", "weight",
                                               "weightParameter", "blending", "mask")) &&
                    get_text(r, json, "name", &layer->name) &&
                    get_number(r, json, "weight", 0, 1, &layer->weight) &&
                    get_parameter(r, json, "weightParameter", &layer->weight_parameter) &&
                    get_text(r, json, "blending", &blending) &&
                    read_mask(r, sky_given(json, "mask"), layer) && read_machine(r, json, layer);
    layer->is_additive = sky_str_equal_ignoring_case(sky_str_of(blending), sky_str_of("additive"));
    return ok;
}

static bool read_layers(const reader *r, const sky_json *json)
{
    sky_anim_layer *layers =
        room_for(r, sky_given(json, "layers"), SKY_JSON_ARRAY, SKY_MOST_ANIM_LAYERS, sizeof *layers);
    if (!(r->made->layers = layers))
        return false;
    SKY_JSON_EACH(item, sky_given(json, "layers")) {
        const size_t place = r->made->layer_count++;
        layers[place].name = place == 0 ? "Base" : sky_arena_printf(r->arena, "Layer %zu", place);
        if (!read_layer(r, item, &layers[place]))
            return false;
    }
    return r->made->layer_count > 0 ||
           sky_controller_fail(r, json, "a controller needs at least one of \"layers\"");
}

static bool read_file(const reader *r, const sky_json *json)
{
    const sky_json *format = sky_json_is(json, SKY_JSON_OBJECT) ? sky_given(json, "format") : NULL;
    if (format && !sky_str_is(sky_json_str(format), FORMAT))
        return sky_controller_fail(r, format, "\"format\" must be \"" FORMAT "\"");
    if (!sky_controller_expect(
            r, json, "a controller",
            KEYS("format", "version", "name", "library", "parameters", "drive", "layers", SKY_SCHEMA_KEY)))
        return false;
    if (sky_given(json, "version") && !is_within(sky_given(json, "version"), 0, 1))
        return sky_controller_fail(r, sky_given(json, "version"),
                                   "\"version\" must be 1, the latest that this engine reads");
    r->made->library = "";
    return get_text(r, json, "library", &r->made->library) &&
           read_parameters(r, sky_given(json, "parameters")) && read_drive(r, sky_given(json, "drive")) &&
           read_layers(r, json);
}

const sky_controller *sky_controller_of_json(sky_arena *arena, const sky_json *json, sky_error *err)
{
    const reader r = {arena, sky_arena_new(arena, sky_controller), err};
    return (r.made && json ? read_file(&r, json) : sky_fail_memory(err)) ? r.made : NULL;
}

static const void *parse(sky_arena *arena, sky_str text, sky_error *err)
{
    const sky_json *json = sky_json_parse_source(arena, &(sky_json_source){text, true}, err);
    return json ? sky_controller_of_json(arena, json, err) : NULL;
}

const sky_text_format sky_controller_format = {SKY_CONTROLLER_ENDING, parse};
