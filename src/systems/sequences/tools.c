/* sequence_create, sequence_get, sequence_scrub and sequence_play, and the table of all. */
#include "systems/sequences/tools.h"

#include "assets/catalog.h"
#include "base/number.h"
#include "systems/sequences/playback.h"
#include "systems/sequences/property.h"
#include "tools/describe.h"
#include "tools/workspace.h"

/* sequence_create */

static const char *choose_path(sky_call *call, sky_error *err)
{
    const sky_project *project = &call->workspace->project;
    const char *path = sky_asset_path(project, call->arena, sky_arg_string(call, "path"), err);
    sky_file_status status;
    if (!path || !sky_project_status(project, sky_str_of(path), &status, err))
        return NULL;
    if (!sky_path_has_ending(sky_str_of(path), SKY_SEQUENCE_ENDING)) {
        sky_error_set(err, SKY_ERR_INVALID_PATH, "the path must end in " SKY_SEQUENCE_ENDING);
        sky_error_hint(err, "such as cinematics/intro" SKY_SEQUENCE_ENDING);
    } else if (status.kind == SKY_FILE_REGULAR && !sky_arg_bool(call, "overwrite")) {
        sky_error_set(err, SKY_ERR_EXISTS, "%s exists", path);
        sky_error_hint(err, "sequence_key adds to it, and overwrite replaces it");
    } else {
        return path;
    }
    return NULL;
}

static sky_str choose_name(const sky_call *call, const char *path)
{
    const char *slash = strrchr(path, '/'), *file = slash ? slash + 1 : path;
    const sky_str name = sky_arg_string(call, "name");
    return name.size ? name : (sky_str){file, strlen(file) - strlen(SKY_SEQUENCE_ENDING)};
}

static sky_json *first_version(const sky_call *call, sky_str name)
{
    sky_arena *arena = call->arena;
    const sky_json *tracks = sky_arg_json(call, "tracks");
    sky_json *json = sky_json_object(arena);
    sky_json_add(json, "format", sky_json_text(arena, SKY_SEQUENCE_FORMAT));
    sky_json_add(json, "version", sky_json_uint(arena, 1));
    sky_json_add(json, "name", sky_json_string(arena, name));
    sky_json_add(json, "duration", sky_json_number(arena, sky_arg_number(call, "duration")));
    sky_json_add(json, "tracks", tracks ? sky_json_copy(arena, tracks) : sky_json_array(arena));
    return json;
}

/* An entity that merely has the sequence's name is not taken over. */
static sky_entity *choose_director(sky_call *call, const char *path, sky_str name, sky_error *err)
{
    const sky_str given = sky_arg_string(call, "entity");
    sky_entity *entity =
        given.size ? sky_scene_find(call->scene, given) : sky_first_director(call->scene, path, call->arena);
    return entity ? entity : sky_entity_create(call->scene, given.size ? given : name, err);
}

static bool sequence_create(sky_call *call, sky_error *err)
{
    const char *path = choose_path(call, err);
    if (!path)
        return false;
    const sky_str name = choose_name(call, path);
    sky_open_sequence open = {{path, choose_director(call, path, name, err)},
                              {path, first_version(call, name)}};
    sky_entity *director = open.choice.director;
    sky_sequencer *sequencer =
        director ? sky_sequencer_attach(call->scene, director, sky_str_of(path), err) : NULL;
    if (!sequencer || !sky_sequence_store(&open, call, err))
        return false;
    sequencer->play_on_start = sky_arg_bool(call, "play_on_start");
    sequencer->loop = sky_arg_bool(call, "loop");
    sky_sequence_report(&open, call);
    sky_json_add(call->json, "entity", sky_json_uint(call->arena, director->id));
    sky_say(call, "%s plays it", sky_entity_title(call, director));
    sky_label(call, "Create the sequence %s", sky_excerpt(call, name));
    return true;
}

/* sequence_get and sequence_scrub */

static void add_value(sky_call *call, const sky_track *track, double time, sky_json *values)
{
    sky_arena *arena = call->arena;
    sky_keyed_field keyed;
    sky_error ignored; /* the report has warned of it */
    sky_json *value =
        sky_keyed_field_find(&keyed, call->scene->components, track->component, track->field, &ignored)
            ? sky_property_json(arena, track, &keyed, time, &ignored)
            : NULL;
    sky_json *entry = value ? sky_json_push(values, sky_json_object(arena)) : NULL;
    sky_json_add(entry, "entity", sky_json_string(arena, track->entity));
    sky_json_add(entry, "property", sky_json_string(arena, track->property));
    sky_json_add(entry, "value", value);
}

static void report_moment(sky_call *call, const sky_sequence *sequence, double time)
{
    sky_json *values = sky_json_add(call->json, "values", sky_json_array(call->arena));
    const sky_key *cut = NULL;
    time = fmin(time, sequence->length);
    for (const sky_track *track = sequence->tracks; track < sequence->tracks + sequence->track_count;
         track++) {
        const size_t passed = sky_track_keys_until(track, time);
        if (track->is_muted || track->key_count == 0)
            continue;
        if (track->type == SKY_TRACK_PROPERTY)
            add_value(call, track, time, values);
        else if (track->type == SKY_TRACK_CAMERA && passed > 0)
            cut = &track->keys[passed - 1];
    }
    if (cut)
        sky_json_add(call->json, "camera", sky_json_string(call->arena, sky_key_text(cut, "camera")));
}

static void add_playback(sky_call *call, const sky_open_sequence *open, sky_json *json)
{
    const sky_playback *playback = sky_playback_of(call->workspace->sim, open->choice.director);
    const sky_sequencer *sequencer = sky_entity_component(open->choice.director, &sky_sequencer_def);
    const bool will_start = sequencer->play_on_start && sky_workspace_is_playing(call->workspace);
    sky_json_add(json, "playing", sky_json_bool(call->arena, playback ? playback->is_playing : will_start));
    sky_json_add(json, "time", sky_json_float(call->arena, playback ? (float)playback->time : 0));
    sky_json_add(json, "length", sky_json_number(call->arena, open->sequence->length));
}

static bool sequence_get(sky_call *call, sky_error *err)
{
    sky_open_sequence open;
    if (!sky_sequence_open(&open, call, err))
        return false;
    sky_sequence_report(&open, call);
    if (open.choice.director)
        sky_json_add(call->json, "player", sky_json_uint(call->arena, open.choice.director->id));
    if (sky_arg_given(call, "time"))
        report_moment(call, open.sequence, sky_arg_number(call, "time"));
    if (open.choice.director && sky_workspace_is_playing(call->workspace))
        add_playback(call, &open, sky_json_add(call->json, "playback", sky_json_object(call->arena)));
    return true;
}

static bool open_with_director(sky_open_sequence *open, sky_call *call, sky_error *err)
{
    if (!sky_sequence_open(open, call, err))
        return false;
    if (open->choice.director)
        return true;
    sky_error_set(err, SKY_ERR_NOT_FOUND, "no entity plays %s", open->choice.path);
    return sky_hint(err, "give one the component sequencer, with this path as its sequence");
}

static bool sequence_scrub(sky_call *call, sky_error *err)
{
    sky_open_sequence open;
    if (!sky_workspace_check_editing(call->workspace, "a preview", err) ||
        !open_with_director(&open, call, err))
        return false;
    sky_sequencer *sequencer =
        sky_entity_edit_component(call->scene, open.choice.director, &sky_sequencer_def, err);
    if (!sequencer)
        return false;
    sequencer->preview = sky_arg_given(call, "time");
    sequencer->time = (float)sky_arg_number(call, "time");
    sky_sequence_report(&open, call);
    if (sequencer->preview)
        report_moment(call, open.sequence, sequencer->time);
    sky_say(call, "pictures show the scene %s",
            sequencer->preview
                ? sky_arena_printf(call->arena, "at %s s", sky_format_general(sequencer->time).text)
                : "as it is");
    return true;
}

/* sequence_play */

static bool sequence_play(sky_call *call, sky_error *err)
{
    sky_workspace *workspace = call->workspace;
    const bool plays = sky_arg_choice(call, "action") == 0;
    sky_open_sequence open;
    if (!open_with_director(&open, call, err))
        return false;
    sky_json *order = sky_json_object(call->arena);
    sky_json_add(order, "entity", sky_json_uint(call->arena, open.choice.director->id));
    if (plays)
        sky_json_add(order, "from", sky_json_number(call->arena, sky_arg_number(call, "from")));
    if (plays && !sky_workspace_is_playing(workspace) && !sky_workspace_play(workspace, err))
        return false;
    if (sky_workspace_is_playing(workspace) &&
        !sky_system_order(workspace->sim, &sky_sequences_system, call->arena->failed ? NULL : order, err))
        return false;
    sky_json_add(call->json, "simulation", sky_json_text(call->arena, sky_workspace_state_name(workspace)));
    sky_json_add(call->json, "path", sky_json_text(call->arena, open.choice.path));
    sky_json_add(call->json, "entity", sky_json_uint(call->arena, open.choice.director->id));
    add_playback(call, &open, call->json);
    sky_say(call, "%s %s", open.choice.path, plays ? "plays from the next tick" : "is stopped");
    return true;
}

enum { SHOWN = SKY_TOOL_SHOWS_JSON | SKY_TOOL_UNLISTED };

static const sky_tool tools[] = {
    {"sequence_create", "Create a sequence",
     "Writes a cutscene's file and gives an entity a sequencer that plays it. Fill it with sequence_key and "
     "sequence_camera_shot, or give whole tracks: {type: property/camera/event/animation/shot, entity, "
     "property, "
     "camera, keys: [{t, ...}]}.",
     "animation", SKY_TOOL_EDITS | SKY_TOOL_MUTATES | SHOWN,
     (const sky_param[]){
         {"path", SKY_ARG_STRING, "Ends in .sequence.json.", .required = true},
         {"name", SKY_ARG_STRING, "Default: the file's."},
         {"entity", SKY_ARG_STRING,
          "Who plays it; it is made if there is none. Default: a new one with that name."},
         {"duration", SKY_ARG_NUMBER, "Seconds; 0 for until the last key.", .max = SKY_LONGEST_MOVIE},
         {"tracks", SKY_ARG_OBJECT, "As the file has them.", .list = true},
         {"play_on_start", SKY_ARG_BOOL, "Whether it starts with the game.", .fallback = 1},
         {"loop", SKY_ARG_BOOL, "Whether it starts again at its end."},
         {"overwrite", SKY_ARG_BOOL, "Replace a file that exists."},
         {0},
     },
     .run = sequence_create},
    {"sequence_key", "Key a sequence",
     "Adds keys to a sequence's file, or removes them: values of properties, camera cuts, events and "
     "animations. "
     "Tracks are made as needed, and a key takes the place of one at the same time.",
     "animation", SKY_TOOL_MUTATES | SHOWN, sky_sequence_key_params, .run = sky_sequence_key},
    {"sequence_camera_shot", "Add camera shots",
     "Adds moves such as an orbit, a dolly or a crane to a sequence's file, for one camera. They follow the "
     "sequence's last shot unless they have a time.",
     "animation", SKY_TOOL_MUTATES | SHOWN, sky_sequence_shot_params, .run = sky_sequence_camera_shot},
    {"sequence_get", "Show a sequence",
     "Lists a sequence's tracks and warns of what the scene lacks for them. With a time it gives the values "
     "and "
     "the camera then, and in a play it tells how far the sequence has come.",
     "animation", SHOWN,
     (const sky_param[]){
         SKY_SEQUENCE_PARAM, {"time", SKY_ARG_NUMBER, "Seconds.", .max = SKY_LONGEST_MOVIE}, {0}},
     .run = sequence_get},
    {"sequence_scrub", "Preview a sequence",
     "While editing, makes pictures show the scene as a sequence has it at a time; viewport_capture with the "
     "view "
     "'scene' looks through its camera. Only the sequencer's `preview` and `time` change.",
     "animation", SKY_TOOL_EDITS | SHOWN,
     (const sky_param[]){SKY_SEQUENCE_PARAM,
                         {"time", SKY_ARG_NUMBER, "Seconds. Without it the preview ends.", .max = 3600},
                         {0}},
     .run = sequence_scrub},
    {"sequence_play", "Play a sequence",
     "Starts a sequence in the game, and the game if need be, or stops it where it is. Step the game to let "
     "it run.",
     "animation", SKY_TOOL_MUTATES | SKY_TOOL_IRREVERSIBLE | SHOWN,
     (const sky_param[]){
         SKY_SEQUENCE_PARAM,
         {"action", SKY_ARG_STRING, "Default: play.", .choices = (const char *const[]){"play", "stop", NULL}},
         {"from", SKY_ARG_NUMBER, "Seconds into it.", .max = SKY_LONGEST_MOVIE},
         {0},
     },
     .run = sequence_play},
};

const sky_tool_family sky_sequence_tools = {tools, SKY_COUNT(tools)};
