#include "systems/sequences/sequence.h"

#include <float.h>

#include "tools/params.h"

const char *const sky_track_type_names[] = {"property", "camera", "event", "animation", "shot", NULL};

const sky_param sky_sequence_params[] = {
    {SKY_SCHEMA_KEY, SKY_ARG_STRING},
    {"format", SKY_ARG_STRING, "", .choices = (const char *const[]){SKY_SEQUENCE_FORMAT, NULL}},
    {"version", SKY_ARG_NUMBER},
    {"name", SKY_ARG_STRING},
    {"duration", SKY_ARG_NUMBER, .max = SKY_LONGEST_MOVIE},
    {"tracks", SKY_ARG_OBJECT, .list = true},
    {0},
};

const sky_param sky_track_params[] = {
    {"type", SKY_ARG_STRING, .choices = sky_track_type_names},
    {"entity", SKY_ARG_STRING},
    {"property", SKY_ARG_STRING},
    {"camera", SKY_ARG_STRING},
    {"muted", SKY_ARG_BOOL},
    {"name", SKY_ARG_STRING},
    {"keys", SKY_ARG_OBJECT, .list = true},
    {0},
};

// clang-format off
#define KEY_PARAMS(...) \
    ((const sky_param[]){{"t", SKY_ARG_NUMBER, "Seconds from the start.", .required = true, .max = SKY_LONGEST_MOVIE}, \
                         {"ease", SKY_ARG_ANY}, __VA_ARGS__, {0}})
// clang-format on

const sky_param *const sky_key_params[] = {
    [SKY_TRACK_PROPERTY] = KEY_PARAMS({"value", SKY_ARG_ANY}, {"v", SKY_ARG_ANY}),
    [SKY_TRACK_CAMERA] =
        KEY_PARAMS({"camera", SKY_ARG_STRING, "The name of the camera to cut to.", .required = true}),
    [SKY_TRACK_EVENT] = KEY_PARAMS({"event", SKY_ARG_STRING, "The event's name.", .required = true},
                                   {"target", SKY_ARG_STRING}),
    [SKY_TRACK_ANIMATION] =
        KEY_PARAMS({"play", SKY_ARG_STRING}, {"fade", SKY_ARG_NUMBER, .max = SKY_LONGEST_MOVIE},
                   {"loop", SKY_ARG_BOOL}, {"layer", SKY_ARG_INTEGER, .max = INT16_MAX},
                   {"speed", SKY_ARG_NUMBER, .min = -100, .max = 100}, {"params", SKY_ARG_OBJECT}),
    [SKY_TRACK_SHOT] = sky_shot_params,
};

/* Checking. A message starts with the name of its key, and each level around it puts its own in front. */

static bool blame(const sky_json *json, sky_error *err)
{
    if (err->code != SKY_ERR_OUT_OF_MEMORY)
        err->code = SKY_ERR_INVALID_SEQUENCE;
    if (!err->line)
        err->line = json->line;
    return false;
}

static bool check_is_known(const sky_param *params, const sky_json *member, sky_error *err)
{
    enum { MOST_PARAMS = 24 };
    const char *names[MOST_PARAMS + 1] = {0};
    for (size_t i = 0; i < MOST_PARAMS && params[i].name; i++)
        names[i] = params[i].name;
    if (sky_name_index(names, sky_json_key(member)) != SKY_NOT_FOUND)
        return true;
    sky_error_set(err, SKY_ERR_INVALID_SEQUENCE, ".%s does not belong here", member->key);
    return sky_hint_names(names, sky_json_key(member), err) || blame(member, err);
}

static const sky_json *check(sky_arena *arena, const sky_param *params, const sky_json *json, sky_error *err)
{
    SKY_JSON_EACH(member, json->kind == SKY_JSON_OBJECT ? json : NULL) {
        if (!check_is_known(params, member, err))
            return NULL;
    }
    return sky_check_json(arena, NULL, "", params, json, err);
}

/* Keys */

static size_t count_numbers(const sky_json *json, float numbers[4])
{
    sky_color color;
    if (sky_color_parse(sky_json_str(json), &color)) {
        memcpy(numbers, &color, sizeof color);
        return 4;
    }
    const bool is_one = json->kind == SKY_JSON_NUMBER, has_axes = json->kind == SKY_JSON_OBJECT;
    const size_t count = is_one ? 1 : sky_json_first(json) ? json->size : 0;
    for (size_t i = 0; i < count; i++) {
        static const char *const axes[] = {"x", "y", "z", "w"};
        const sky_json *item = count > 4  ? NULL
                               : is_one   ? json
                               : has_axes ? sky_json_get(json, axes[i])
                                          : sky_json_at(json, i);
        if (!sky_json_is(item, SKY_JSON_NUMBER) || !(fabs(item->number) <= FLT_MAX))
            return 0;
        numbers[i] = (float)item->number;
    }
    return count;
}

/* From the key as the file has it, since a check would look for JSON inside a string. */
static bool read_value(sky_key *key, const sky_json *json, sky_arena *arena, sky_error *err)
{
    const sky_json *value = sky_json_get(json, "value"), *short_form = sky_json_get(json, "v");
    if (!value == !short_form)
        return sky_fail(err, SKY_ERR_INVALID_SEQUENCE,
                        value ? " has both value and v" : ".value is required");
    key->value = value ? value : short_form;
    key->number_count = count_numbers(key->value, key->numbers);
    sky_buf text = {0};
    sky_json_write(&text, key->value);
    key->value_text = sky_str_of(sky_arena_text(arena, sky_buf_str(&text)));
    arena->failed |= text.failed;
    sky_buf_free(&text);
    return true;
}

static double key_end(const sky_key *key)
{
    return key->time + (key->shot ? key->shot->duration : 0);
}

static bool read_move(sky_key *key, sky_track_type type, sky_arena *arena, sky_error *err)
{
    sky_shot *shot = type == SKY_TRACK_SHOT ? sky_arena_new(arena, sky_shot) : NULL;
    key->shot = shot;
    key->ease.kind = shot ? SKY_EASE_SMOOTH : SKY_EASE_LINEAR;
    if ((!shot || sky_shot_read(shot, key->json, arena, err)) &&
        sky_ease_read(&key->ease, sky_json_get(key->json, "ease"), err))
        return true;
    sky_error_prefix(err, ".");
    return false;
}

static bool read_key(sky_key *key, sky_track_type type, const sky_json *json, sky_arena *arena,
                     sky_error *err)
{
    if (!(key->json = check(arena, sky_key_params[type], json, err)) || !read_move(key, type, arena, err))
        return false;
    key->time = sky_number_or(key->json, "t", key->place > 0 ? key_end(key - 1) : 0);
    SKY_JSON_EACH(param, sky_json_get(key->json, "params")) {
        if (param->kind != SKY_JSON_NUMBER && param->kind != SKY_JSON_BOOL)
            return sky_fail(err, SKY_ERR_INVALID_SEQUENCE, ".params.%s must be a number, true or false",
                            param->key);
    }
    return type != SKY_TRACK_PROPERTY || read_value(key, json, arena, err);
}

static int compare_keys(const void *first, const void *second)
{
    const sky_key *a = first, *b = second;
    return a->time != b->time ? (a->time > b->time) - (a->time < b->time)
                              : (a->place > b->place) - (a->place < b->place);
}

static bool read_keys(sky_track *track, const sky_json *list, sky_arena *arena, sky_error *err)
{
    sky_key *keys = sky_arena_array(arena, sky_key, list ? list->size + 1 : 1);
    if (!keys)
        return sky_fail_memory(err);
    SKY_JSON_EACH(json, list) {
        sky_key *key = &keys[track->key_count];
        key->place = track->key_count++;
        if (!read_key(key, track->type, json, arena, err)) {
            sky_error_prefix(err, ".keys[%zu]", key->place);
            return blame(json, err);
        }
    }
    qsort(keys, track->key_count, sizeof *keys, compare_keys);
    track->keys = keys;
    return true;
}

/* Tracks */

static bool require(sky_str text, const char *key, const sky_track *track, sky_error *err)
{
    return text.size > 0 ||
           sky_fail(err, SKY_ERR_INVALID_SEQUENCE, ".%s is required in a track of the type %s", key,
                    sky_track_type_names[track->type]);
}

static bool read_property(sky_track *track, sky_error *err)
{
    track->field = track->property;
    track->component = sky_str_split(&track->field, ".");
    if (track->component.size == 0 || track->field.size == 0) {
        sky_error_set(err, SKY_ERR_INVALID_SEQUENCE, ".property must be COMPONENT.FIELD, not \"%.*s\"",
                      SKY_STR_ARG(track->property));
        return sky_hint(err, "such as transform.position, light.intensity or environment.fogDensity");
    }
    return sky_str_is(track->component, "environment") || require(track->entity, "entity", track, err);
}

static bool read_track(sky_track *track, const sky_json *json, sky_arena *arena, sky_error *err)
{
    const sky_json *checked = check(arena, sky_track_params, json, err);
    if (!checked)
        return false;
    const sky_json *type = sky_json_get(checked, "type"), *muted = sky_json_get(checked, "muted");
    *track = (sky_track){
        .type = type ? (sky_track_type)sky_name_index(sky_track_type_names, sky_json_str(type))
                     : SKY_TRACK_PROPERTY,
        .line = json->line,
        .is_muted = muted && muted->boolean,
        .entity = sky_json_str(sky_json_get(checked, "entity")),
        .camera = sky_json_str(sky_json_get(checked, "camera")),
        .property = sky_json_str(sky_json_get(checked, "property")),
    };
    return (track->type != SKY_TRACK_PROPERTY || read_property(track, err)) &&
           (track->type != SKY_TRACK_ANIMATION || require(track->entity, "entity", track, err)) &&
           (track->type != SKY_TRACK_SHOT || require(track->camera, "camera", track, err)) &&
           read_keys(track, sky_json_get(checked, "keys"), arena, err);
}

double sky_track_end(const sky_track *track)
{
    double end = 0;
    for (size_t i = 0; i < track->key_count; i++)
        end = fmax(end, key_end(&track->keys[i]));
    return end;
}

size_t sky_track_keys_until(const sky_track *track, double time)
{
    size_t low = 0, high = track->key_count;
    while (low < high) {
        const size_t middle = low + (high - low) / 2;
        if (track->keys[middle].time <= time)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* The file */

static bool read_tracks(sky_sequence *sequence, const sky_json *list, sky_arena *arena, sky_error *err)
{
    sky_track *tracks = sky_arena_array(arena, sky_track, list ? list->size + 1 : 1);
    if (!tracks)
        return sky_fail_memory(err);
    SKY_JSON_EACH(json, list) {
        sky_track *track = &tracks[sequence->track_count];
        if (!read_track(track, json, arena, err)) {
            sky_error_prefix(err, "tracks[%zu]", sequence->track_count);
            return blame(json, err);
        }
        sequence->track_count++;
        sequence->length = fmax(sequence->length, sky_track_end(track));
    }
    sequence->tracks = tracks;
    return true;
}

const sky_sequence *sky_sequence_read(sky_arena *arena, const sky_json *json, sky_error *err)
{
    sky_sequence *sequence = sky_arena_new(arena, sky_sequence);
    const sky_json *checked = check(arena, sky_sequence_params, json, err);
    if (!checked) {
        sky_error_prefix(err, "sequence");
        blame(json, err);
    }
    if (!checked || !read_tracks(sequence, sky_json_get(checked, "tracks"), arena, err))
        return NULL;
    const double duration = sky_number_or(checked, "duration", 0);
    sequence->length = duration > 0 ? duration : sequence->length;
    sequence->name = sky_json_str(sky_json_get(checked, "name"));
    return !arena->failed || sky_fail_memory(err) ? sequence : NULL;
}

static const void *parse(sky_arena *arena, sky_str text, sky_error *err)
{
    const sky_json *json = sky_json_parse_source(arena, &(sky_json_source){text, .lenient = true}, err);
    if (!json && err->code == SKY_ERR_INVALID_JSON)
        err->code = SKY_ERR_INVALID_SEQUENCE;
    return json ? sky_sequence_read(arena, json, err) : NULL;
}

const sky_text_format sky_sequence_format = {SKY_SEQUENCE_ENDING, parse};
