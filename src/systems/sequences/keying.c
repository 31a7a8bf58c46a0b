/* sequence_key and sequence_camera_shot. They edit the file's JSON, so all else in it stays as it was. */
#include "scene/record.h"
#include "systems/sequences/property.h"
#include "systems/sequences/tools.h"
#include "tools/params.h"
#include "tools/workspace.h"

#define SAME_TIME 1e-6

#define TIME_PARAM \
    { \
        "t", SKY_ARG_NUMBER, "Seconds.", .required = true, .max = SKY_LONGEST_MOVIE \
    }

static const sky_param property_key[] = {
    {"entity", SKY_ARG_ENTITY, "Left out for the environment."},
    {"property", SKY_ARG_STRING, "COMPONENT.FIELD, or environment.FIELD.", .required = true},
    TIME_PARAM,
    {"value", SKY_ARG_ANY, "Default: the value that it has now.", .mostly_text = true},
    {"ease", SKY_ARG_ANY,
     "Toward the next key: linear (the default), step, smooth, ease_in, ease_out, auto or [x1, y1, x2, y2].",
     .mostly_text = true},
    {0},
};

static const sky_param camera_key[] = {
    TIME_PARAM,
    {"camera", SKY_ARG_ENTITY, "Becomes the primary one.", .required = true},
    {0},
};

static const sky_param event_key[] = {
    TIME_PARAM,
    {"event", SKY_ARG_STRING, "Its name.", .required = true},
    {"target", SKY_ARG_ENTITY, "Who gets it. Default: everyone."},
    {0},
};

static const sky_param animation_key[] = {
    {"entity", SKY_ARG_ENTITY, "It or a descendant has an animator.", .required = true},
    TIME_PARAM,
    {"play", SKY_ARG_STRING, "A state or a clip."},
    {"fade", SKY_ARG_NUMBER, "Seconds. Default: 0.2.", .max = SKY_LONGEST_MOVIE},
    {"loop", SKY_ARG_BOOL, "Default: as the state has it."},
    {"layer", SKY_ARG_INTEGER, "Of the controller.", .max = INT16_MAX},
    {"speed", SKY_ARG_NUMBER, "Default: 1."},
    {"params", SKY_ARG_OBJECT, "Parameters of the controller to set."},
    {0},
};

static const sky_param removal[] = {
    {"type", SKY_ARG_STRING, "Of the tracks.", .choices = sky_track_type_names},
    {"entity", SKY_ARG_STRING, "The name that they have."},
    {"property", SKY_ARG_STRING, "Likewise."},
    {"camera", SKY_ARG_STRING, "Of a track of shots."},
    {"t", SKY_ARG_NUMBER, "Only their keys at this time. Default: the whole tracks."},
    {0},
};

const sky_param sky_sequence_key_params[] = {
    SKY_SEQUENCE_PARAM,
    {"keys", SKY_ARG_OBJECT, "Values of properties.", .list = true, .members = property_key},
    {"camera_cuts", SKY_ARG_OBJECT, "Cuts.", .list = true, .members = camera_key},
    {"events", SKY_ARG_OBJECT, "Events for scripts.", .list = true, .members = event_key},
    {"animations", SKY_ARG_OBJECT, "Clips and states to start.", .list = true, .members = animation_key},
    {"remove", SKY_ARG_OBJECT, "Tracks or keys to take out first, by all that is given.", .list = true,
     .members = removal},
    {"replace", SKY_ARG_BOOL, "Empty the tracks that get keys first."},
    {"duration", SKY_ARG_NUMBER, "Seconds; 0 for until the last key.", .max = SKY_LONGEST_MOVIE},
    {0},
};

const sky_param sky_sequence_shot_params[] = {
    SKY_SEQUENCE_PARAM,
    {"camera", SKY_ARG_ENTITY, "The camera to move.", .required = true},
    {"shots", SKY_ARG_OBJECT, "Moves, each after the one before unless it has a t.", .required = true,
     .list = true, .members = sky_shot_params},
    {"cut", SKY_ARG_BOOL, "Also cut to the camera when the first begins.", .fallback = 1},
    {0},
};

typedef struct editor {
    sky_call *call;
    sky_open_sequence open;
    sky_json *tracks;
    bool replaces;
    sky_index touched; /* the tracks that have got a key, by address */
    size_t added;
} editor;

/* JSON */

/* Leaves only the items that `goes` is false of, and tells how many went. */
static size_t sift(sky_json *array, bool (*goes)(const sky_json *item, const sky_json *by),
                   const sky_json *by)
{
    if (!array)
        return 0;
    const size_t before = array->size;
    sky_json *item = array->first;
    array->first = array->last = NULL;
    array->size = 0;
    for (sky_json *next; item; item = next) {
        next = item->next;
        item->next = NULL;
        if (!goes(item, by))
            sky_json_push(array, item);
    }
    return before - array->size;
}

static sky_json *list_in(sky_arena *arena, sky_json *object, const char *key)
{
    if (sky_json_is(sky_json_get(object, key), SKY_JSON_ARRAY))
        return sky_json_get(object, key);
    sky_json_remove(object, sky_str_of(key));
    return sky_json_add(object, key, sky_json_array(arena));
}

static sky_str text_in(const sky_json *object, const char *key)
{
    return sky_json_str(sky_json_get(object, key));
}

/* Whether the track has each of the pattern's texts. */
static bool fits(const sky_json *track, const sky_json *pattern)
{
    SKY_JSON_EACH(member, pattern) {
        const sky_str its = text_in(track, member->key), wanted = sky_json_str(member);
        const bool is_usual_type = sky_str_is(sky_json_key(member), "type") && its.size == 0;
        if (wanted.size > 0 && !sky_str_equal(is_usual_type ? sky_str_of("property") : its, wanted))
            return false;
    }
    return true;
}

static bool is_at_same_time(const sky_json *key, const sky_json *other)
{
    return fabs(sky_number_or(key, "t", -1) - sky_number_or(other, "t", -2)) < SAME_TIME;
}

/* Several events may share a moment, and so may the animations of several layers. */
static bool gives_way(const sky_json *key, const sky_json *newer)
{
    return is_at_same_time(key, newer) && sky_str_equal(text_in(key, "event"), text_in(newer, "event")) &&
           (!sky_json_get(key, "event") || sky_str_equal(text_in(key, "target"), text_in(newer, "target"))) &&
           sky_number_or(key, "layer", 0) == sky_number_or(newer, "layer", 0);
}

/* Files name entities. */
static sky_json *named(const editor *e, const sky_json *id)
{
    sky_id number = 0;
    sky_json_to_uint64(id, &number);
    const sky_entity *entity = sky_scene_get(e->call->scene, number);
    if (entity && sky_scene_find(e->call->scene, sky_string_str(entity->name)) != entity)
        sky_warn(e->call->warnings, "", "a sequence goes by names, and another entity is also called \"%s\"",
                 sky_string_text(entity->name));
    return entity ? sky_json_string(e->call->arena, sky_string_str(entity->name)) : NULL;
}

/* Adding */

static sky_json *keys_of_track(editor *e, sky_json *pattern)
{
    sky_json *track = sky_json_first(e->tracks);
    while (track &&
           !(fits(track, pattern) && sky_str_equal(text_in(track, "entity"), text_in(pattern, "entity"))))
        track = track->next;
    if (!track && !(track = sky_json_push(e->tracks, pattern)))
        return NULL;
    if (e->replaces && !sky_index_get(&e->touched, sky_address_key(track)))
        sky_json_remove(track, sky_str_of("keys"));
    e->call->arena->failed |= !sky_index_put(&e->touched, sky_address_key(track), track);
    track->line = 0; /* so that its values are checked */
    return list_in(e->call->arena, track, "keys");
}

/* In the order of time, for whoever reads the file. */
static void insert(sky_json *keys, sky_json *key)
{
    if (!keys || !key)
        return;
    sift(keys, gives_way, key);
    sky_json **link = &keys->first;
    while (*link && sky_number_or(*link, "t", 0) <= sky_number_or(key, "t", INFINITY))
        link = &(*link)->next;
    key->next = *link;
    *link = key;
    keys->size++;
    if (!key->next)
        keys->last = key;
}

/* What belongs to the track goes there, and the rest is the key, which this returns. */
static sky_json *add_key(editor *e, sky_track_type type, const sky_json *given, const sky_json *camera)
{
    sky_arena *arena = e->call->arena;
    sky_json *pattern = sky_json_object(arena), *key = sky_json_object(arena);
    sky_json_add(pattern, "type", sky_json_text(arena, sky_track_type_names[type]));
    if (camera)
        sky_json_add(pattern, "camera", named(e, camera));
    SKY_JSON_EACH(member, given) {
        const sky_str name = sky_json_key(member);
        const bool is_entity =
            sky_json_is(member, SKY_JSON_NUMBER) &&
            (sky_str_is(name, "entity") || sky_str_is(name, "camera") || sky_str_is(name, "target"));
        sky_json *value = is_entity ? named(e, member) : sky_json_copy(arena, member);
        if (value)
            sky_json_add(sky_str_is(name, "entity") || sky_str_is(name, "property") ? pattern : key,
                         member->key, value);
    }
    insert(keys_of_track(e, pattern), key);
    e->added++;
    return key;
}

static bool add_present_value(const editor *e, const sky_json *given, sky_json *key, sky_error *err)
{
    const sky_scene *scene = e->call->scene;
    sky_str field = text_in(given, "property");
    const sky_str component = sky_str_split(&field, ".");
    sky_keyed_field keyed;
    if (!sky_keyed_field_find(&keyed, scene->components, component, field, err))
        return false;
    sky_id id = 0;
    sky_json_to_uint64(sky_json_get(given, "entity"), &id);
    const sky_entity *entity = sky_scene_get(scene, id);
    const void *data = keyed.def == &sky_environment_def ? &scene->environment
                       : entity                          ? sky_entity_component(entity, keyed.def)
                                                         : NULL;
    if (!data || keyed.field->type == SKY_FIELD_LINK)
        return sky_fail(err, SKY_ERR_INVALID_ARGUMENTS,
                        "the key for %s.%s needs a value, or an entity that has one", keyed.def->name,
                        keyed.field->name);
    sky_json_add(key, "value", sky_field_to_json(e->call->arena, keyed.field, data));
    return true;
}

static bool add_keys(editor *e, sky_error *err)
{
    static const char *const lists[] = {[SKY_TRACK_PROPERTY] = "keys",
                                        [SKY_TRACK_CAMERA] = "camera_cuts",
                                        [SKY_TRACK_EVENT] = "events",
                                        [SKY_TRACK_ANIMATION] = "animations"};
    for (size_t type = 0; type < SKY_COUNT(lists); type++) {
        SKY_JSON_EACH(given, sky_arg_json(e->call, lists[type])) {
            sky_json *key = add_key(e, (sky_track_type)type, given, NULL);
            if (type == SKY_TRACK_PROPERTY && !sky_json_get(given, "value") &&
                !add_present_value(e, given, key, err))
                return false;
        }
    }
    return true;
}

/* Removing */

static bool remove_matching(editor *e, const sky_json *pattern, size_t *removed, sky_error *err)
{
    size_t count = 0, clues = 0;
    SKY_JSON_EACH(member, pattern)
        clues += member->kind == SKY_JSON_NUMBER || member->size > 0;
    if (clues == 0)
        return sky_fail(err, SKY_ERR_INVALID_ARGUMENTS,
                        "each of remove needs a type, entity, property, camera or t");
    if (!sky_json_get(pattern, "t"))
        count = sift(e->tracks, fits, pattern);
    SKY_JSON_EACH(track, sky_json_get(pattern, "t") ? e->tracks : NULL) {
        if (fits(track, pattern))
            count += sift(list_in(e->call->arena, track, "keys"), is_at_same_time, pattern);
    }
    if (count == 0)
        sky_warn(e->call->warnings, "remove", "one of them fits nothing; sequence_get lists the tracks");
    *removed += count;
    return true;
}

/* The tools */

static bool begin(editor *e, sky_call *call, sky_error *err)
{
    *e = (editor){call};
    if (!sky_sequence_open(&e->open, call, err))
        return false;
    e->tracks = list_in(call->arena, e->open.file.json, "tracks");
    return true;
}

static bool finish(editor *e, sky_error *err)
{
    if (!sky_sequence_store(&e->open, e->call, err))
        return false;
    sky_sequence_report(&e->open, e->call);
    sky_json_add(e->call->json, "added", sky_json_uint(e->call->arena, e->added));
    return true;
}

bool sky_sequence_key(sky_call *call, sky_error *err)
{
    editor e;
    size_t removed = 0;
    bool ok = begin(&e, call, err);
    e.replaces = sky_arg_bool(call, "replace");
    SKY_JSON_EACH(pattern, sky_arg_json(call, "remove"))
        ok = ok && remove_matching(&e, pattern, &removed, err);
    ok = ok && add_keys(&e, err);
    if (ok && sky_arg_given(call, "duration")) {
        sky_json *patch = sky_json_object(call->arena);
        sky_json_add(patch, "duration", sky_json_number(call->arena, sky_arg_number(call, "duration")));
        e.open.file.json = sky_json_merge(call->arena, e.open.file.json, patch);
    }
    ok = ok && finish(&e, err);
    sky_json_add(call->json, "removed", sky_json_uint(call->arena, removed));
    sky_index_free(&e.touched);
    return ok;
}

static double end_of_shots(const sky_sequence *sequence)
{
    double end = 0;
    for (size_t i = 0; i < sequence->track_count; i++) {
        if (sequence->tracks[i].type == SKY_TRACK_SHOT)
            end = fmax(end, sky_track_end(&sequence->tracks[i]));
    }
    return end;
}

static void add_cut(editor *e, double time)
{
    sky_arena *arena = e->call->arena;
    sky_json *cut = sky_json_object(arena);
    sky_json_add(cut, "t", sky_json_number(arena, time));
    sky_json_add(cut, "camera", sky_json_copy(arena, sky_arg_json(e->call, "camera")));
    add_key(e, SKY_TRACK_CAMERA, cut, NULL);
}

bool sky_sequence_camera_shot(sky_call *call, sky_error *err)
{
    const sky_entity *camera = sky_arg_entity(call, "camera");
    if (!sky_entity_component(camera, &sky_camera_def))
        return sky_fail(err, SKY_ERR_MISSING_COMPONENT, "\"%s\" has no camera component",
                        sky_string_text(camera->name));
    editor e;
    if (!begin(&e, call, err))
        return false;
    double time = end_of_shots(e.open.sequence);
    SKY_JSON_EACH(given, sky_arg_json(call, "shots")) {
        sky_json *start = sky_json_object(call->arena);
        time = sky_number_or(given, "t", time);
        sky_json_add(start, "t", sky_json_number(call->arena, time));
        if (e.added == 0 && sky_arg_bool(call, "cut"))
            add_cut(&e, time);
        add_key(&e, SKY_TRACK_SHOT, sky_json_merge(call->arena, start, given), sky_arg_json(call, "camera"));
        time += sky_number_or(given, "duration", 0);
    }
    const bool ok = finish(&e, err);
    sky_index_free(&e.touched);
    return ok;
}
