#include "assets/settings.h"

#include <math.h>

#include "assets/catalog.h"
#include "assets/mounts.h"
#include "base/color.h"
#include "base/number.h"
#include "base/suggest.h"

typedef enum key_type { TEXT, FLAG, WHOLE, NUMBER, COLOR, TEXT_LIST, TEXT_MAP, GROUP } key_type;

/* A table of these ends with a row that has no name. */
typedef struct key {
    const char *name;
    key_type type;
    bool or_zero; /* a number may also be 0 */
    double min, max;
    const char *const *choices;    /* of a text, ending in NULL */
    const struct key *members;     /* of a group */
    bool (*is_name)(sky_str name); /* of a map; NULL when any name will do */
    const char *names;             /* which those are, in words */
} key;

#define CHOICES(...) .choices = ((const char *const[]){__VA_ARGS__, NULL})

enum { MAX_SIDE = 16384, MAX_ENTITIES = 1000000, LAYERS = 20 };

static bool is_layer(sky_str name)
{
    unsigned layer = 0;
    for (size_t i = 0; i < name.size; i++) {
        if (i > 1 || !sky_is_digit(name.data[i]))
            return false;
        layer = layer * 10 + (unsigned)(name.data[i] - '0');
    }
    return layer >= 1 && layer <= LAYERS;
}

static const key window_keys[] = {
    {"width", WHOLE, .min = 1, .max = MAX_SIDE},
    {"height", WHOLE, .min = 1, .max = MAX_SIDE},
    {"fullscreen", FLAG},
    {"resizable", FLAG},
    {"vsync", FLAG},
    {0},
};

static const key render_keys[] = {
    {"layers", TEXT_MAP, .is_name = is_layer, .names = "a layer's number, from 1 to 20"},
    {0},
};

static const key transition_keys[] = {
    {"kind", TEXT, CHOICES("none", "fade", "crossfade")},
    {"duration", NUMBER, .max = INFINITY},
    {"color", COLOR},
    {0},
};

static const key scene_flow_keys[] = {
    {"carry", TEXT_LIST},
    {"loadingScene", TEXT},
    {"transition", GROUP, .members = transition_keys},
    {"preloadPerTick", WHOLE, .min = 1, .max = INFINITY},
    {0},
};

static const key saves_keys[] = {
    {"version", WHOLE, .min = 1, .max = INFINITY},
    {"maxSlots", WHOLE, .max = INFINITY},
    {"compress", FLAG},
    {"migrate", TEXT},
    {0},
};

static const key localization_keys[] = {
    {"source", TEXT},
    {"locale", TEXT},
    {"useSystemLocale", FLAG},
    {"maxLengthRatio", NUMBER, .max = INFINITY},
    {0},
};

static const key limits_keys[] = {
    {"entities", WHOLE, .min = 1, .max = MAX_ENTITIES},
    {0},
};

static const key game_keys[] = {
    {SKY_SCHEMA_KEY, TEXT},
    {"id", TEXT},
    {"title", TEXT},
    {"genre", TEXT},
    {"mood", TEXT},
    {"pitch", TEXT},
    {"assets", TEXT},
    {"startScene", TEXT},
    {"window", GROUP, .members = window_keys},
    {"quality", TEXT, CHOICES("low", "medium", "high", "ultra")},
    {"renderScale", NUMBER, .or_zero = true, .min = 0.33, .max = 1},
    {"quitOnEscape", FLAG},
    {"pauseOnFocusLoss", FLAG},
    {"icon", TEXT},
    {"bundleId", TEXT},
    {"version", TEXT},
    {"copyright", TEXT},
    {"include", TEXT_LIST},
    {"exclude", TEXT_LIST},
    {"render", GROUP, .members = render_keys},
    {"mounts", TEXT_MAP, .is_name = sky_mount_name_is_valid,
     .names = "one folder name that does not start with a dot"},
    {"scenes", TEXT_MAP},
    {"sceneFlow", GROUP, .members = scene_flow_keys},
    {"saves", GROUP, .members = saves_keys},
    {"localization", GROUP, .members = localization_keys},
    {"limits", GROUP, .members = limits_keys},
    {0},
};

/* Checking. A message starts with the name of its key, and each group around it puts its own in front. */

static bool at(const sky_json *json, sky_error *err)
{
    err->line = json->line;
    return false;
}

static bool expect(const sky_json *json, sky_json_kind kind, const char *name, sky_error *err)
{
    if (json->kind == kind)
        return true;
    sky_error_set(err, SKY_ERR_INVALID_VALUE, "%s must be %s, not %s", name,
                  sky_json_kind_name(&(sky_json){.kind = kind}), sky_json_kind_name(json));
    return at(json, err);
}

/* Offers a name both as what was meant, and to a list for when nothing is near. */
static void offer(sky_suggestion *suggestion, sky_buf *list, const char *name)
{
    sky_suggest_offer(suggestion, sky_str_of(name));
    sky_buf_printf(list, "%s%s", list->size ? ", " : "", name);
}

static void hint(const sky_suggestion *suggestion, sky_buf *list, sky_error *err)
{
    if (!sky_suggest_hint(suggestion, err) && !list->failed)
        sky_error_hint(err, "use one of: %s", list->data);
    sky_buf_free(list);
}

static bool check_choice(const key *k, const sky_json *json, sky_error *err)
{
    for (size_t i = 0; k->choices[i]; i++)
        if (sky_str_is(sky_json_str(json), k->choices[i]))
            return true;
    sky_error_set(err, SKY_ERR_INVALID_VALUE, "%s cannot be \"%s\"", k->name, json->string);
    sky_suggestion suggestion = sky_suggest_start(sky_json_str(json), SKY_SUGGEST_DISTANCE);
    sky_buf list = {0};
    for (size_t i = 0; k->choices[i]; i++)
        offer(&suggestion, &list, k->choices[i]);
    hint(&suggestion, &list, err);
    return at(json, err);
}

static bool check_number(const key *k, const sky_json *json, sky_error *err)
{
    double number = json->number;
    bool in_range = (number >= k->min && number <= k->max) || (k->or_zero && number == 0);
    if (in_range && isfinite(number) && (k->type == NUMBER || number == floor(number)))
        return true;
    bool has_top = isfinite(k->max);
    sky_error_set(err, SKY_ERR_INVALID_VALUE, "%s must be %sa %snumber from %s %s%s, not %s", k->name,
                  k->or_zero ? "0 or " : "", k->type == WHOLE ? "whole " : "", sky_format_double(k->min).text,
                  has_top ? "to " : "up", has_top ? sky_format_double(k->max).text : "",
                  sky_format_double(number).text);
    return at(json, err);
}

static bool check_color(const key *k, const sky_json *json, sky_error *err)
{
    size_t numbers = 0;
    SKY_JSON_EACH(item, json)
        numbers += item->kind == SKY_JSON_NUMBER;
    sky_color color;
    if (sky_color_parse(sky_json_str(json), &color) ||
        (json->kind == SKY_JSON_ARRAY && numbers == json->size && (numbers == 3 || numbers == 4)))
        return true;
    sky_error_set(err, SKY_ERR_INVALID_VALUE, "%s is not a color", k->name);
    sky_error_hint(err, "write \"#rrggbb\" or [r, g, b]");
    return at(json, err);
}

static bool check_texts(const key *k, const sky_json *json, sky_error *err)
{
    SKY_JSON_EACH(item, json) {
        if (item->kind != SKY_JSON_STRING) {
            sky_error_set(err, SKY_ERR_INVALID_VALUE, "%s must hold strings, not %s", k->name,
                          sky_json_kind_name(item));
            return at(item, err);
        }
        if (k->is_name && !k->is_name(sky_json_key(item))) {
            sky_error_set(err, SKY_ERR_INVALID_VALUE, "%s cannot have the key \"%s\"", k->name, item->key);
            sky_error_hint(err, "each key is %s", k->names);
            return at(item, err);
        }
    }
    return true;
}

static bool check_members(const key *keys, const sky_json *object, sky_error *err);

static bool check_group(const key *k, const sky_json *json, sky_error *err)
{
    if (check_members(k->members, json, err))
        return true;
    sky_error_prefix(err, "%s.", k->name);
    return false;
}

static bool check_value(const key *k, const sky_json *json, sky_error *err)
{
    switch (k->type) {
    case TEXT:
        return expect(json, SKY_JSON_STRING, k->name, err) && (!k->choices || check_choice(k, json, err));
    case FLAG:
        return expect(json, SKY_JSON_BOOL, k->name, err);
    case WHOLE:
    case NUMBER:
        return expect(json, SKY_JSON_NUMBER, k->name, err) && check_number(k, json, err);
    case COLOR:
        return check_color(k, json, err);
    case TEXT_LIST:
        return expect(json, SKY_JSON_ARRAY, k->name, err) && check_texts(k, json, err);
    case TEXT_MAP:
        return expect(json, SKY_JSON_OBJECT, k->name, err) && check_texts(k, json, err);
    case GROUP:
        break;
    }
    return expect(json, SKY_JSON_OBJECT, k->name, err) && check_group(k, json, err);
}

static bool fail_unknown(const key *keys, const sky_json *member, sky_error *err)
{
    sky_error_set(err, SKY_ERR_UNKNOWN_FIELD, "%s is not a setting", member->key);
    sky_suggestion suggestion = sky_suggest_start(sky_json_key(member), SKY_SUGGEST_DISTANCE);
    sky_buf list = {0};
    for (const key *k = keys; k->name; k++)
        offer(&suggestion, &list, k->name);
    hint(&suggestion, &list, err);
    return at(member, err);
}

static bool check_members(const key *keys, const sky_json *object, sky_error *err)
{
    SKY_JSON_EACH(member, object) {
        const key *k = keys;
        while (k->name && !sky_str_is(sky_json_key(member), k->name))
            k++;
        if (!(k->name ? check_value(k, member, err) : fail_unknown(keys, member, err)))
            return false;
    }
    return true;
}

bool sky_settings_check(const sky_json *json, sky_error *err)
{
    return expect(json, SKY_JSON_OBJECT, "the settings", err) && check_members(game_keys, json, err);
}

/* The same table as a schema */

static sky_json *schema_of_members(sky_arena *arena, const key *keys);

static sky_json *schema_of_type(sky_arena *arena, key_type type)
{
    static const char *const names[] = {
        [TEXT] = "string", [FLAG] = "boolean",    [WHOLE] = "integer",   [NUMBER] = "number",
        [COLOR] = "color", [TEXT_LIST] = "array", [TEXT_MAP] = "object", [GROUP] = "object"};
    sky_json *schema = sky_json_object(arena);
    sky_json_add(schema, type == COLOR ? "$ref" : "type", sky_json_text(arena, names[type]));
    if (type == TEXT_LIST || type == TEXT_MAP)
        sky_json_add(schema, type == TEXT_LIST ? "items" : "additionalProperties",
                     schema_of_type(arena, TEXT));
    return schema;
}

static sky_json *schema_of(sky_arena *arena, const key *k)
{
    sky_json *schema = schema_of_type(arena, k->type);
    if (k->min < k->max)
        sky_json_add(schema, "minimum", sky_json_number(arena, k->or_zero ? 0 : k->min));
    if (k->min < k->max && isfinite(k->max))
        sky_json_add(schema, "maximum", sky_json_number(arena, k->max));
    if (k->or_zero) {
        sky_json *gap = sky_json_add(schema, "not", sky_json_object(arena));
        sky_json_add(gap, "exclusiveMinimum", sky_json_number(arena, 0));
        sky_json_add(gap, "exclusiveMaximum", sky_json_number(arena, k->min));
    }
    sky_json *choices = k->choices ? sky_json_add(schema, "enum", sky_json_array(arena)) : NULL;
    for (size_t i = 0; k->choices && k->choices[i]; i++)
        sky_json_push(choices, sky_json_text(arena, k->choices[i]));
    if (k->members) {
        sky_json_add(schema, "additionalProperties", sky_json_bool(arena, false));
        sky_json_add(schema, "properties", schema_of_members(arena, k->members));
    }
    return schema;
}

static sky_json *schema_of_members(sky_arena *arena, const key *keys)
{
    sky_json *properties = sky_json_object(arena);
    for (const key *k = keys; k->name; k++)
        sky_json_add(properties, k->name, schema_of(arena, k));
    return properties;
}

sky_json *sky_settings_schema(sky_arena *arena)
{
    return schema_of_members(arena, game_keys);
}

/* Reading */

bool sky_settings_read_unchecked(const sky_project *project, sky_arena *arena, sky_document *file,
                                 sky_error *err)
{
    *file = (sky_document){SKY_SETTINGS_FILE};
    if (sky_document_read(file, project, arena, SKY_SETTINGS_MAX_SIZE, err))
        return true;
    if (err->code != SKY_ERR_NOT_FOUND)
        return false;
    file->json = sky_json_object(arena);
    return file->json || sky_fail_memory(err);
}

bool sky_settings_read(const sky_project *project, sky_arena *arena, sky_game_settings *settings,
                       sky_error *err)
{
    *settings = (sky_game_settings){.entity_limit = SKY_DEFAULT_ENTITY_LIMIT};
    sky_document file;
    if (!sky_settings_read_unchecked(project, arena, &file, err))
        return false;
    if (!sky_settings_check(file.json, err))
        return sky_document_reject(&file, err->line, err);

    const sky_json *limit = sky_json_get(sky_json_get(file.json, "limits"), "entities");
    settings->json = file.json;
    if (limit)
        settings->entity_limit = (size_t)limit->number;
    return true;
}

static const char *default_start_scene(const sky_project *project, sky_arena *arena, sky_error *err)
{
    static const char usual[] = "scenes/main.sky.json";
    sky_file_status status;
    if (sky_project_status(project, sky_str_of(usual), &status, err) && status.kind == SKY_FILE_REGULAR)
        return usual;
    sky_asset_paths paths;
    if (!sky_asset_scan(project, arena, &paths, err))
        return NULL;
    for (size_t i = 0; i < paths.count; i++)
        if (sky_asset_type_of(sky_str_of(paths.items[i])) == SKY_ASSET_SCENE)
            return paths.items[i];
    return "";
}

const char *sky_settings_start_scene(const sky_project *project, sky_arena *arena, sky_error *err)
{
    sky_game_settings settings;
    if (!sky_settings_read(project, arena, &settings, err))
        return NULL;
    const sky_json *named = sky_json_get(settings.json, "startScene");
    if (sky_json_str(named).size == 0)
        return default_start_scene(project, arena, err);

    const sky_json *alias = sky_json_find(sky_json_get(settings.json, "scenes"), sky_json_str(named));
    const char *path = sky_asset_find(project, arena, sky_json_str(alias ? alias : named), err);
    if (!path && err->code != SKY_ERR_OUT_OF_MEMORY)
        sky_error_prefix(err, SKY_SETTINGS_FILE ":%u: startScene: ", named->line);
    return path;
}
