/* Opening a sequence for a tool, storing it, and saying what is in it. */
#include "base/number.h"
#include "systems/sequences/perform.h"
#include "systems/sequences/property.h"
#include "systems/sequences/tools.h"
#include "tools/describe.h"
#include "tools/workspace.h"

enum { LARGEST_FILE = 4 << 20 }; /* as much as a play reads */

bool sky_sequence_open(sky_open_sequence *open, sky_call *call, sky_error *err)
{
    const sky_project *project = &call->workspace->project;
    if (!sky_sequence_choose(&open->choice, call->scene, sky_arg_json(call, "sequence"), call->arena, err))
        return false;
    open->was_there = true;
    open->file = (sky_document){open->choice.path};
    open->sequence =
        sky_format_read_file(&sky_sequence_format, project, sky_str_of(open->choice.path), call->arena, err);
    return open->sequence && sky_document_read(&open->file, project, call->arena, LARGEST_FILE, err);
}

/* Checking */

static bool check_values(const sky_track *track, const sky_component_set *components, sky_error *err)
{
    sky_keyed_field keyed;
    if (track->type != SKY_TRACK_PROPERTY || track->is_muted)
        return true;
    bool ok = sky_keyed_field_find(&keyed, components, track->component, track->field, err);
    for (size_t i = 0; ok && i < track->key_count; i++)
        ok = sky_key_check(&track->keys[i], &keyed, err);
    return ok;
}

/* A track that the file had, and so has a line, may be for a component that this engine lacks. */
bool sky_sequence_store(sky_open_sequence *open, sky_call *call, sky_error *err)
{
    if (call->arena->failed)
        return sky_fail_memory(err);
    if (!(open->sequence = sky_sequence_read(call->arena, open->file.json, err)))
        return false;
    for (size_t i = 0; i < open->sequence->track_count; i++) {
        const sky_track *track = &open->sequence->tracks[i];
        if (!check_values(track, call->scene->components, err) && (!open->was_there || !track->line)) {
            sky_error_prefix(err, "tracks[%zu]: ", i);
            return false;
        }
    }
    sky_warn_of_comments(call, open->file.path, open->file.comment_line);
    return sky_document_write(&call->workspace->project, open->file.path, open->file.json, err);
}

/* It may be spawned before the track needs it. */
static void warn_if_missing(const sky_open_sequence *open, sky_call *call, sky_str name)
{
    if (name.size > 0 && !sky_cast_find(call->scene, open->choice.director, name))
        sky_warn(call->warnings, open->choice.path, "the scene has no entity \"%s\"",
                 sky_excerpt(call, name));
}

static void warn_of_track(const sky_open_sequence *open, sky_call *call, size_t index)
{
    const sky_track *track = &open->sequence->tracks[index];
    sky_error problem;
    if (!check_values(track, call->scene->components, &problem))
        sky_warn_of(call, sky_arena_printf(call->arena, "tracks[%zu]", index), &problem);
    warn_if_missing(open, call, track->entity);
    warn_if_missing(open, call, track->camera);
    for (size_t i = 0; i < track->key_count; i++) {
        warn_if_missing(open, call, sky_key_text(&track->keys[i], "camera"));
        warn_if_missing(open, call, sky_key_text(&track->keys[i], "target"));
    }
}

/* The result */

static void add_text(sky_arena *arena, sky_json *json, const char *key, sky_str text)
{
    if (text.size > 0)
        sky_json_add(json, key, sky_json_string(arena, text));
}

static sky_json *track_json(sky_arena *arena, const sky_track *track)
{
    sky_json *json = sky_json_object(arena);
    sky_json_add(json, "type", sky_json_text(arena, sky_track_type_names[track->type]));
    sky_json_add(json, "keys", sky_json_uint(arena, track->key_count));
    add_text(arena, json, "entity", track->entity);
    add_text(arena, json, "property", track->property);
    add_text(arena, json, "camera", track->camera);
    if (track->key_count > 0) {
        sky_json *span = sky_json_add(json, "span", sky_json_array(arena));
        sky_json_push(span, sky_json_number(arena, track->keys[0].time));
        sky_json_push(span, sky_json_number(arena, sky_track_end(track)));
    }
    if (track->is_muted)
        sky_json_add(json, "muted", sky_json_bool(arena, true));
    return json;
}

void sky_sequence_report(const sky_open_sequence *open, sky_call *call)
{
    sky_arena *arena = call->arena;
    const sky_sequence *sequence = open->sequence;
    sky_json_add(call->json, "path", sky_json_text(arena, open->choice.path));
    sky_json_add(call->json, "name", sky_json_string(arena, sequence->name));
    sky_json_add(call->json, "length", sky_json_number(arena, sequence->length));
    sky_json *tracks = sky_json_add(call->json, "tracks", sky_json_array(arena));
    for (size_t i = 0; i < sequence->track_count; i++) {
        sky_json_push(tracks, track_json(arena, &sequence->tracks[i]));
        if (!sequence->tracks[i].is_muted)
            warn_of_track(open, call, i);
    }
    sky_say(call, "%s: %s s, %s", open->choice.path, sky_format_general(sequence->length).text,
            sky_counted(call, sequence->track_count, "track", "tracks"));
}
