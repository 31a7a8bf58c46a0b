/* A play as a file: sim_replay. */
#include <inttypes.h>

#include "assets/catalog.h"
#include "base/file.h"
#include "base/text.h"
#include "sim/record/replay.h"
#include "tools/describe.h"
#include "tools/families.h"
#include "tools/messages.h"
#include "tools/workspace.h"

/* Saving */

/* A replay takes the place of an earlier one, and of nothing else. */
static bool check_target(sky_call *call, sky_str path, sky_error *err)
{
    const sky_project *project = &call->workspace->project;
    sky_file_status status;
    if (!sky_project_status(project, path, &status, err))
        return false;
    if (sky_asset_type_of(path) != SKY_ASSET_NONE) {
        sky_error_set(err, SKY_ERR_INVALID_PATH, "%s would pass for an asset of the type %s", path.data,
                      sky_asset_type_names[sky_asset_type_of(path)]);
        return sky_hint(err, "choose another path, such as replays/run.replay");
    }
    if (status.kind != SKY_FILE_REGULAR || status.size == 0)
        return true;
    sky_buf text = {0};
    bool readable = sky_project_read_text(project, path, SKY_JSON_MAX_SIZE, &text, err);
    bool is_replay = readable && sky_str_starts_with(sky_buf_str(&text),
                                                     sky_str_of("{\"format\":\"" SKY_REPLAY_FORMAT "\""));
    sky_buf_free(&text);
    if (is_replay || (!readable && err->code == SKY_ERR_OUT_OF_MEMORY))
        return is_replay;
    sky_error_set(err, SKY_ERR_INVALID_PATH, "%s exists, and is not a replay", path.data);
    return sky_hint(err, "choose another path, such as replays/run.replay");
}

static bool save(sky_call *call, sky_str path, sky_error *err)
{
    sky_sim *sim = call->workspace->sim;
    sky_buf text = {0};
    bool ok = check_target(call, path, err) && sky_replay_write(sim, &text, err) &&
              sky_call_write_file(call, path, sky_buf_str(&text), err);
    uint64_t ticks = sky_sim_clock(sim).frame;
    sky_json_add(call->json, "path", sky_json_string(call->arena, path));
    sky_json_add(call->json, "ticks", sky_json_uint(call->arena, ticks));
    sky_json_add(call->json, "bytes", sky_json_uint(call->arena, text.size));
    sky_say(call, "saved %s to %s (%zu bytes)", sky_counted(call, ticks, "tick", "ticks"),
            sky_excerpt(call, path), text.size);
    sky_buf_free(&text);
    return ok;
}

/* Loading */

static uint64_t count_of(const sky_json *json)
{
    uint64_t count = 0;
    return sky_json_to_uint64(json, &count) ? count : 0;
}

static const char *culprit_of(sky_call *call, const sky_json *difference)
{
    sky_id id = count_of(sky_json_get(difference, "entity"));
    const sky_entity *entity = id ? sky_scene_get(call->scene, id) : NULL;
    if (id)
        return entity ? sky_entity_title(call, entity)
                      : sky_arena_printf(call->arena, "#%" PRIu64 ", which should exist", id);
    return sky_str_is(sky_json_str(sky_json_get(difference, "what")), "entities")
               ? "several entities"
               : "the events, the random numbers, the clock or the environment";
}

static bool fail_with_difference(sky_call *call, const sky_json *difference, sky_error *err)
{
    uint64_t tick = count_of(sky_json_get(difference, "tick")),
             first = count_of(sky_json_get(difference, "firstPossibleTick"));
    const char *since =
        first < tick ? sky_arena_printf(call->arena, " (or up to %" PRIu64 " ticks before)", tick - first)
                     : "";
    SKY_JSON_EACH(suspect, sky_json_get(difference, "suspects"))
        sky_say_item(call, "%s runs a file that has changed",
                     sky_entity_title(call, sky_scene_get(call->scene, count_of(suspect))));
    return sky_fail(err, SKY_ERR_REPLAY_DIFFERS, "the replay first differs in tick %" PRIu64 "%s, in %s",
                    tick, since, culprit_of(call, difference));
}

static void say_changed_files(sky_call *call)
{
    SKY_JSON_EACH(file, sky_json_get(call->json, "changedFiles")) {
        sky_str change = sky_json_str(sky_json_get(file, "change"));
        sky_say_item(call, "%s %s since the recording",
                     sky_excerpt(call, sky_json_str(sky_json_get(file, "path"))),
                     sky_str_is(change, "changed") ? "has changed"
                     : sky_str_is(change, "new")   ? "is new"
                                                   : "has gone, or become unreadable,");
    }
}

static bool play(sky_call *call, const char *path, sky_str text, sky_error *err)
{
    sky_workspace *workspace = call->workspace;
    sky_transcript transcript = {call->arena, sky_json_array(call->arena)};
    uint64_t last_frame = sky_arg_given(call, "frame") ? (uint64_t)sky_arg_int(call, "frame") : UINT64_MAX;
    workspace->log.transcript = &transcript;
    sky_json *report = sky_replay_play(workspace->sim, text, last_frame, call->arena, err);
    workspace->log.transcript = NULL;
    if (!report) {
        if (err->line)
            sky_error_prefix(err, "%s:%u: ", path, err->line);
        return false;
    }
    workspace->scene_serial++; /* its ids have nothing to do with those of the scene being edited */
    workspace->editions_told = 0;
    call->scene = sky_workspace_scene(workspace);
    call->json = report;
    call->explains_failure = true;

    uint64_t frame = sky_sim_clock(workspace->sim).frame;
    const sky_json *difference = sky_json_get(report, "difference");
    sky_json_add(report, "frame", sky_json_uint(call->arena, frame));
    sky_json_add(report, "hash",
                 sky_json_text(call->arena,
                               sky_arena_printf(call->arena, "%016" PRIx64, sky_sim_hash(workspace->sim))));
    if (!difference)
        sky_say(call, "%s matches, for %" PRIu64 " of its %s", sky_excerpt(call, sky_str_of(path)), frame,
                sky_counted(call, count_of(sky_json_get(report, "ticks")), "tick", "ticks"));
    say_changed_files(call);
    bool ok = !difference || fail_with_difference(call, difference, err);
    sky_report_transcript(call, &transcript);
    return ok;
}

static bool load(sky_call *call, sky_str path, bool is_confined, sky_error *err)
{
    sky_buf text = {0};
    bool is_withheld;
    bool ok = sky_workspace_check_editing(call->workspace, "loading a replay", err) &&
              sky_modules_require(call->workspace, &is_withheld, err);
    if (ok && is_confined) {
        ok = sky_project_read_text(&call->workspace->project, path, SKY_JSON_MAX_SIZE, &text, err);
    } else if (ok && (ok = sky_file_read(path.data, SKY_JSON_MAX_SIZE, &text, err)) &&
               !(ok = sky_text_decode(&text, err))) {
        sky_error_prefix(err, "%s:%u: ", path.data, err->line);
    }
    ok = ok && play(call, path.data, sky_buf_str(&text), err);
    sky_buf_free(&text);
    return ok;
}

enum { SAVE, LOAD };
static const char *const actions[] = {[SAVE] = "save", [LOAD] = "load", NULL};

static bool sim_replay(sky_call *call, sky_error *err)
{
    sky_str path = sky_arg_string(call, "path");
    if (sky_arg_choice(call, "action") == LOAD)
        return load(call, path, true, err);
    if (sky_arg_given(call, "frame")) {
        sky_error_set(err, SKY_ERR_INVALID_ARGUMENTS, "frame is for load; save writes the whole play");
        return sky_hint(err, "rewind first to save less");
    }
    return save(call, path, err);
}

static bool replay_operand(sky_call *call, sky_error *err)
{
    return load(call, sky_arg_string(call, "path"), false, err);
}

static const sky_param replay_params[] = {
    {"action", SKY_ARG_STRING, "What to do.", .required = true, .choices = actions},
    {"path", SKY_ARG_STRING, "The file in the project, such as `replays/win.replay`.", .required = true},
    {"frame", SKY_ARG_INTEGER, "Where `load` stops. Default: at the end.", .max = INFINITY},
    {0},
};

enum { FLAGS = SKY_TOOL_MUTATES | SKY_TOOL_IRREVERSIBLE | SKY_TOOL_WHILE_HELD | SKY_TOOL_UNLISTED };

static const sky_tool tools[] = {
    {"sim_replay", "Save or load a replay",
     "`save` writes the play so far to a file: its first scene, every input and live edit, and a digest of "
     "each tick. `load`, while editing, plays such a file with the project's present scripts and leaves that "
     "play paused, to look at, rewind, debug or step on; the scene being edited is untouched. It stops at "
     "the first tick that differs from the recording, and then fails with replay_differs, naming the tick "
     "and if it can the entity.",
     "sim", FLAGS, replay_params, .run = sim_replay},
};

const sky_tool_family sky_replay_tools = {tools, SKY_COUNT(tools)};

const sky_tool sky_replay_operand_tool = {"replay", .flags = FLAGS, .params = replay_params + 1,
                                          .run = replay_operand};
