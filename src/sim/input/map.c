/* An error starts as the end of a sentence, and each level on the way out puts its own name in front:
 * `actions.dash.bindings[1].scale must be a number`. */
#include "sim/input/map.h"

#include "base/number.h"
#include "base/suggest.h"
#include "base/utf8.h"

enum { MAX_FILE_SIZE = 4 << 20, QUOTE_LIMIT = 40 };

#define LARGEST_SCALE 1e6

const char *const sky_action_type_names[] = {"button", "axis", "axis2d", NULL};

static const char default_map[] =
    "{\"version\": 1, \"actions\": {"
    "\"move\": {\"type\": \"axis2d\", \"bindings\": [\"wasd\", \"arrows\", \"pad:leftStick\"]},"
    "\"look\": {\"type\": \"axis2d\", \"bindings\": [{\"source\": \"mouse:delta\", \"scale\": 0.1},"
    "                                                {\"source\": \"pad:rightStick\", \"scale\": 3}]},"
    "\"cursor\": {\"type\": \"axis2d\", \"bindings\": [\"mouse:position\"]},"
    "\"jump\": {\"type\": \"button\", \"bindings\": [\"key:space\", \"pad:south\"]},"
    "\"fire\": {\"type\": \"button\", \"bindings\": [\"mouse:left\", \"pad:rightTrigger\"]},"
    "\"aim\": {\"type\": \"button\", \"bindings\": [\"mouse:right\", \"pad:leftTrigger\"]},"
    "\"interact\": {\"type\": \"button\", \"bindings\": [\"key:e\", \"pad:west\"]},"
    "\"sprint\": {\"type\": \"button\", \"bindings\": [\"key:shift\", \"pad:leftStickButton\"]},"
    "\"pause\": {\"type\": \"button\", \"bindings\": [\"key:escape\", \"pad:start\"]}}}";

sky_json *sky_input_default_json(sky_arena *arena)
{
    sky_error unused;
    sky_json *json = sky_json_parse(arena, sky_str_of(default_map), &unused);
    arena->failed |= !json;
    return json;
}

/* Checking values. A member that is left out passes. */

#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

/* Puts the error on the value's line, and the key of a member in front of it. Always false. */
static bool within(const sky_json *json, sky_error *err)
{
    if (err->code == SKY_ERR_OUT_OF_MEMORY)
        return false;
    if (json->key) {
        sky_str key = sky_utf8_truncate(sky_json_key(json), QUOTE_LIMIT);
        sky_error_prefix(err, ".%.*s", SKY_STR_ARG(key));
    }
    if (err->line == 0)
        err->line = json->line;
    return false;
}

#define fail_at(json, err, ...) (sky_error_set(err, SKY_ERR_INVALID_VALUE, __VA_ARGS__), within(json, err))

static bool expect(const sky_json *json, sky_json_kind kind, sky_error *err)
{
    return json->kind == kind ||
           sky_fail(err, SKY_ERR_INVALID_VALUE, " must be %s, not %s",
                    sky_json_kind_name(&(sky_json){.kind = kind}), sky_json_kind_name(json));
}

static bool expect_member(const sky_json *member, sky_json_kind kind, sky_error *err)
{
    return !member || expect(member, kind, err) || within(member, err);
}

/* Always false. */
static bool hint_at_words(sky_str typed, const char *const *words, sky_error *err)
{
    sky_suggestion suggestion = sky_suggest_start(typed, SKY_SUGGEST_DISTANCE);
    sky_buf list = {0};
    for (; *words; words++) {
        sky_suggest_offer(&suggestion, sky_str_of(*words));
        sky_buf_printf(&list, "%s%s", list.size ? ", " : "", *words);
    }
    if (!sky_suggest_hint(&suggestion, err) && !list.failed)
        sky_error_hint(err, "use one of: %s", list.data);
    sky_buf_free(&list);
    return false;
}

static bool expect_object(const sky_json *json, const char *const *keys, sky_error *err)
{
    if (!expect(json, SKY_JSON_OBJECT, err))
        return false;
    SKY_JSON_EACH(member, json) {
        const char *const *key = keys;
        while (*key && !sky_str_is(sky_json_key(member), *key))
            key++;
        if (!*key)
            return fail_at(member, err, " is not a known key") ||
                   hint_at_words(sky_json_key(member), keys, err);
    }
    return true;
}

typedef struct range {
    double least, most;
    const char *words;
} range;

/* Both open ends are the nearest f32. */
static const range deadzones = {0, 1 - 0x1p-24, "at least 0 and below 1"},
                   thresholds = {0x1p-126, 1, "above 0 and at most 1"},
                   scales = {-LARGEST_SCALE, LARGEST_SCALE, "within ±1000000"};

static bool read_number(const sky_json *member, const range *allowed, float *number, sky_error *err)
{
    if (!member || !expect_member(member, SKY_JSON_NUMBER, err))
        return !member;
    if (!(member->number >= allowed->least && member->number <= allowed->most))
        return fail_at(member, err, " must be %s, not %s", allowed->words,
                       sky_format_double(member->number).text);
    *number = (float)member->number;
    return true;
}

/* Bindings */

static bool after_colon(sky_error *err)
{
    sky_error_prefix(err, ": ");
    return false;
}

static bool read_control(const sky_json *member, sky_control *control, sky_error *err)
{
    return !member || (expect_member(member, SKY_JSON_STRING, err) &&
                       (sky_control_parse(sky_json_str(member), control, err) || after_colon(err) ||
                        within(member, err)));
}

static bool read_side(const sky_json *json, const char *key, sky_control *side, sky_error *err)
{
    const sky_json *member = sky_json_get(json, key);
    if (!member || !read_control(member, side, err))
        return !member;
    return side->axes != SKY_BOTH_AXES || fail_at(member, err, " has two axes, and a side takes one") ||
           sky_hint(err, "add .x or .y to its name");
}

/* Either name will do in `source`, `composite` or a binding that is a string. */
static bool read_name(const sky_json *json, sky_binding *binding, sky_error *err)
{
    sky_str name = sky_json_str(json);
    bool has_device = sky_str_find(name, sky_str_of(":"), 0) != SKY_NOT_FOUND;
    return (has_device ? sky_control_parse(name, &binding->source, err)
                       : sky_composite_parse(name, binding->sides, err)) ||
           after_colon(err);
}

static bool has_any(const sky_json *json, const char *const *keys)
{
    while (*keys && !sky_json_get(json, *keys))
        keys++;
    return *keys;
}

static bool read_controls(const sky_json *json, sky_binding *binding, sky_error *err)
{
    const sky_json *source = sky_json_get(json, "source"), *composite = sky_json_get(json, "composite");
    int forms = (source != NULL) + (composite != NULL) + has_any(json, WORDS("up", "down", "left", "right")) +
                has_any(json, WORDS("negative", "positive"));
    if (forms != 1) {
        sky_error_set(err, SKY_ERR_INVALID_VALUE, forms ? " binds in more than one way" : " binds nothing");
        return sky_hint(err,
                        "give one of: source; composite; up, down, left and right; negative and positive");
    }
    const sky_json *name = source ? source : composite;
    if (name)
        return expect_member(name, SKY_JSON_STRING, err) &&
               (read_name(name, binding, err) || within(name, err));
    sky_control *sides = binding->sides;
    return read_side(json, "right", &sides[SKY_RIGHT], err) &&
           read_side(json, "left", &sides[SKY_LEFT], err) && read_side(json, "up", &sides[SKY_UP], err) &&
           read_side(json, "down", &sides[SKY_DOWN], err) &&
           read_side(json, "positive", &sides[SKY_RIGHT], err) &&
           read_side(json, "negative", &sides[SKY_LEFT], err);
}

static sky_control_axes axes_of(const sky_binding *binding, sky_action_type type)
{
    const sky_control *source = &binding->source, *sides = binding->sides;
    /* An axis takes the x of a pair, but a wheel turns along y. */
    if (type == SKY_ACTION_AXIS && source->kind == SKY_CONTROL_MOUSE_PAIR && source->index == SKY_SCROLL_X &&
        source->axes == SKY_BOTH_AXES)
        return SKY_Y_ONLY;
    bool has_x = sides[SKY_RIGHT].kind || sides[SKY_LEFT].kind,
         has_y = sides[SKY_UP].kind || sides[SKY_DOWN].kind;
    sky_control_axes axes = source->kind ? source->axes
                            : !has_y     ? SKY_X_ONLY
                            : has_x      ? SKY_BOTH_AXES
                                         : SKY_Y_ONLY;
    return axes == SKY_BOTH_AXES && type == SKY_ACTION_AXIS ? SKY_X_ONLY : axes;
}

static bool read_modifiers(const sky_json *json, sky_binding *binding, sky_error *err)
{
    const sky_json *invert_x = sky_json_get(json, "invertX"), *invert_y = sky_json_get(json, "invertY");
    float scale = 1;
    if (!read_number(sky_json_get(json, "scale"), &scales, &scale, err) ||
        !read_number(sky_json_get(json, "deadzone"), &deadzones, &binding->deadzone, err) ||
        !expect_member(invert_x, SKY_JSON_BOOL, err) || !expect_member(invert_y, SKY_JSON_BOOL, err))
        return false;
    bool flips_x = invert_x && invert_x->boolean, flips_y = invert_y && invert_y->boolean;
    if (binding->axes != SKY_BOTH_AXES)
        flips_x = flips_y = flips_x || flips_y;
    binding->scale = (sky_push){flips_x ? -scale : scale, flips_y ? -scale : scale};
    return true;
}

static bool read_binding(const sky_json *json, sky_action_type type, sky_binding *binding, sky_error *err)
{
    const char *const *keys = WORDS("source", "composite", "up", "down", "left", "right", "negative",
                                    "positive", "scale", "invertX", "invertY", "deadzone");
    if (json->kind != SKY_JSON_STRING && json->kind != SKY_JSON_OBJECT)
        return sky_fail(err, SKY_ERR_INVALID_VALUE, " must be a string or an object, not %s",
                        sky_json_kind_name(json));
    if (json->kind == SKY_JSON_STRING ? !read_name(json, binding, err)
                                      : !expect_object(json, keys, err) || !read_controls(json, binding, err))
        return false;
    binding->axes = axes_of(binding, type);
    return read_modifiers(json, binding, err);
}

static bool read_bindings(const sky_json *list, float deadzone, sky_action *action, sky_arena *arena,
                          sky_error *err)
{
    action->bindings = sky_arena_array(arena, sky_binding, list->size);
    if (arena->failed)
        return sky_fail_memory(err);
    SKY_JSON_EACH(item, list) {
        sky_binding *binding = &action->bindings[action->binding_count];
        binding->deadzone = deadzone;
        if (!read_binding(item, action->type, binding, err)) {
            sky_error_prefix(err, "[%zu]", action->binding_count);
            err->line = err->line ? err->line : item->line;
            return within(list, err);
        }
        action->binding_count++;
    }
    return true;
}

/* Actions */

static bool read_type(const sky_json *member, sky_action_type *type, sky_error *err)
{
    static const struct {
        const char *name;
        sky_action_type type;
    } types[] = {
        {"button", SKY_ACTION_BUTTON}, {"axis", SKY_ACTION_AXIS},      {"axis1d", SKY_ACTION_AXIS},
        {"axis2d", SKY_ACTION_AXIS2D}, {"vector2", SKY_ACTION_AXIS2D}, {"vec2", SKY_ACTION_AXIS2D},
    };
    if (!member || !expect_member(member, SKY_JSON_STRING, err))
        return !member;
    for (size_t i = 0; i < SKY_COUNT(types); i++) {
        *type = types[i].type;
        if (sky_str_equal_ignoring_case(sky_json_str(member), sky_str_of(types[i].name)))
            return true;
    }
    sky_str typed = sky_utf8_truncate(sky_json_str(member), QUOTE_LIMIT);
    return fail_at(member, err, " cannot be \"%.*s\"", SKY_STR_ARG(typed)) ||
           hint_at_words(typed, sky_action_type_names, err);
}

static bool check_action_name(sky_str name, sky_error *err)
{
    bool is_sound = name.size > 0;
    for (size_t i = 0; i < name.size; i++) {
        char c = sky_lower(name.data[i]);
        is_sound &= (c >= 'a' && c <= 'z') || sky_is_digit(c) || c == '_' || c == '-' || c == '.';
    }
    return is_sound || sky_fail(err, SKY_ERR_INVALID_VALUE, " is no name for an action") ||
           sky_hint(err, "a name is made of ASCII letters, digits, _, - and .");
}

static bool read_action(const sky_json *json, sky_action *action, sky_arena *arena, sky_error *err)
{
    float deadzone = 0.15f;
    action->threshold = 0.5f;
    if (!check_action_name(sky_json_key(json), err) ||
        !expect_object(json, WORDS("type", "bindings", "deadzone", "threshold", "description"), err))
        return false;
    const sky_json *bindings = sky_json_get(json, "bindings");
    if (!bindings) {
        sky_error_set(err, SKY_ERR_INVALID_VALUE, " has no bindings");
        return sky_hint(err, "add a list such as \"bindings\": [\"key:q\", \"pad:east\"]");
    }
    return read_type(sky_json_get(json, "type"), &action->type, err) &&
           read_number(sky_json_get(json, "deadzone"), &deadzones, &deadzone, err) &&
           read_number(sky_json_get(json, "threshold"), &thresholds, &action->threshold, err) &&
           expect_member(sky_json_get(json, "description"), SKY_JSON_STRING, err) &&
           expect_member(bindings, SKY_JSON_ARRAY, err) &&
           read_bindings(bindings, deadzone, action, arena, err);
}

static int by_name(const void *left, const void *right)
{
    const sky_action *a = left, *b = right;
    return sky_str_compare(sky_string_str(a->name), sky_string_str(b->name));
}

static bool read_actions(const sky_json *actions, sky_input_map *map, sky_heap *heap, sky_error *err)
{
    map->actions = sky_arena_array(&map->arena, sky_action, actions->size + 1);
    if (!map->actions)
        return sky_fail_memory(err);
    SKY_JSON_EACH(member, actions) {
        sky_action *action = &map->actions[map->count++];
        action->name = sky_string_intern(heap, sky_json_key(member));
        if (!action->name)
            return sky_fail_memory(err);
        if (!read_action(member, action, &map->arena, err))
            return within(member, err) || within(actions, err);
    }
    qsort(map->actions, map->count, sizeof *map->actions, by_name);
    return true;
}

static bool read_map(const sky_json *json, sky_input_map *map, sky_heap *heap, sky_error *err)
{
    const sky_json *version = sky_json_get(json, "version"), *actions = sky_json_get(json, "actions");
    if (!expect_object(json, WORDS("version", "actions", SKY_SCHEMA_KEY), err) ||
        !expect_member(version, SKY_JSON_NUMBER, err))
        return false;
    if (version && version->number != 1)
        return fail_at(version, err, " must be 1, not %s", sky_format_double(version->number).text);
    if (!actions) {
        sky_error_set(err, SKY_ERR_INVALID_VALUE, " has no actions");
        return sky_hint(err, "write {\"actions\": {\"jump\": {\"bindings\": [\"key:space\"]}}}");
    }
    return expect_member(actions, SKY_JSON_OBJECT, err) && read_actions(actions, map, heap, err);
}

/* The map */

static void hash_binding(const sky_binding *binding, sky_hasher *hasher)
{
    sky_control_hash(&binding->source, hasher);
    for (size_t i = 0; i < SKY_SIDES; i++)
        sky_control_hash(&binding->sides[i], hasher);
    sky_hash_number(hasher, binding->scale.x);
    sky_hash_number(hasher, binding->scale.y);
    sky_hash_number(hasher, binding->deadzone);
}

static uint64_t digest_of(const sky_input_map *map)
{
    sky_hasher hasher = {0};
    for (const sky_action *action = map->actions; action < map->actions + map->count; action++) {
        sky_hash_str(&hasher, sky_string_str(action->name));
        sky_hash_uint(&hasher, action->type);
        sky_hash_number(&hasher, action->threshold);
        sky_hash_uint(&hasher, action->binding_count);
        for (size_t i = 0; i < action->binding_count; i++)
            hash_binding(&action->bindings[i], &hasher);
    }
    return sky_hash_finish(&hasher);
}

/* ".actions.x is" becomes "actions.x is", and " must be" becomes "the map must be". */
static void finish_sentence(const sky_json *json, sky_error *err)
{
    if (err->code == SKY_ERR_OUT_OF_MEMORY)
        return;
    if (err->message[0] == '.')
        memmove(err->message, err->message + 1, strlen(err->message));
    else
        sky_error_prefix(err, "the map");
    err->line = err->line ? err->line : json->line;
}

sky_input_map *sky_input_map_create(sky_heap *heap, const sky_json *json, sky_error *err)
{
    sky_input_map *map = json ? calloc(1, sizeof *map) : NULL;
    if (!map) {
        (void)sky_fail_memory(err);
        return NULL;
    }
    map->references = 1;
    if (!read_map(json, map, heap, err)) {
        finish_sentence(json, err);
        sky_input_map_release(map, heap);
        return NULL;
    }
    map->digest = digest_of(map);
    return map;
}

void sky_input_map_release(sky_input_map *map, sky_heap *heap)
{
    if (!map || --map->references > 0)
        return;
    for (size_t i = 0; i < map->count; i++)
        sky_string_release(heap, map->actions[i].name);
    sky_arena_free(&map->arena);
    free(map);
}

bool sky_input_read_unchecked(const sky_project *project, sky_arena *arena, sky_document *file,
                              sky_error *err)
{
    *file = (sky_document){SKY_INPUT_FILE};
    if (sky_document_read(file, project, arena, MAX_FILE_SIZE, err))
        return true;
    if (err->code != SKY_ERR_NOT_FOUND)
        return false;
    file->json = sky_input_default_json(arena);
    return file->json || sky_fail_memory(err);
}

sky_input_map *sky_input_map_read(const sky_project *project, sky_heap *heap, sky_error *err)
{
    sky_arena arena = {0};
    sky_document file;
    sky_input_map *map = NULL;
    if (sky_input_read_unchecked(project, &arena, &file, err)) {
        map = sky_input_map_create(heap, file.json, err);
        if (!map)
            sky_document_reject(&file, err->line, err);
    }
    sky_arena_free(&arena);
    return map;
}

static void fail_unknown_action(const sky_input_map *map, sky_str name, sky_error *err)
{
    enum { MOST_OFFERED = 1000 }; /* a script can ask in every tick */
    name = sky_utf8_truncate(name, QUOTE_LIMIT);
    sky_error_set(err, SKY_ERR_NOT_FOUND, "there is no input action \"%.*s\"", SKY_STR_ARG(name));
    sky_suggestion suggestion = sky_suggest_start(name, SKY_MIN(name.size / 2, (size_t)SKY_SUGGEST_DISTANCE));
    for (size_t i = 0; i < SKY_MIN(map->count, (size_t)MOST_OFFERED); i++)
        sky_suggest_offer(&suggestion, sky_string_str(map->actions[i].name));
    if (suggestion.best.data)
        sky_error_hint(err, "did you mean '%.*s'?", SKY_STR_ARG(suggestion.best));
    else
        sky_error_hint(err,
                       "actions come from " SKY_INPUT_FILE "; the tool input_map lists them and adds more");
}

const sky_action *sky_input_map_find(const sky_input_map *map, sky_str name)
{
    size_t low = 0, high = map->count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        int order = sky_str_compare(sky_string_str(map->actions[middle].name), name);
        if (order == 0)
            return &map->actions[middle];
        if (order < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return NULL;
}

const sky_action *sky_input_map_require(const sky_input_map *map, sky_str name, sky_error *err)
{
    const sky_action *action = sky_input_map_find(map, name);
    if (!action)
        fail_unknown_action(map, name, err);
    return action;
}
