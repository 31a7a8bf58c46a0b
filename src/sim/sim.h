/* The simulation: play, tick and stop.
 *
 * A play runs on its own copy of the scene, so nothing that happens in it can reach the user's work, and
 * Stop only has to drop the copy. */
#pragma once
#include "assets/project.h"
#include "scene/journal/direct.h"
#include "scene/scene.h"
#include "wander/builtin.h"
#include "wander/wander.h"

#define SKY_TICK_SECONDS (1.0f / 60)
enum { SKY_MAX_TIME_SCALE = 10 };

typedef struct sky_sim sky_sim;

typedef enum sky_sim_mode { SKY_EDITING, SKY_PLAYING, SKY_PAUSED } sky_sim_mode;
typedef enum sky_message_kind {
    SKY_MESSAGE_LOG,
    SKY_MESSAGE_RUNTIME_ERROR,
    SKY_MESSAGE_COMPILE_ERROR
} sky_message_kind;

/* A log line or an error of a script. Its texts are borrowed for the call that delivers it. */
typedef struct sky_message {
    sky_message_kind kind;
    sky_id entity;      /* 0 for a fault in input.json */
    const char *script; /* the behavior's name on the entity */
    const char *file;   /* the path of a module or of the behavior's own file; else NULL */
    uint32_t line;
    uint32_t column;  /* 0 for a log line */
    const char *code; /* NULL for a log line */
    const char *hint; /* or NULL */
    sky_str text;     /* a log line can be megabytes long */
} sky_message;

typedef enum sky_recording {
    SKY_RECORD_NOTHING,
    SKY_RECORD_LOG,       /* enough for a replay, and for a rewind from the start */
    SKY_RECORD_KEYFRAMES, /* and copies along the way, which make a rewind quick */
} sky_recording;

/* What it points to must outlive the simulation. */
typedef struct sky_sim_config {
    sky_heap *heap;
    const sky_component_set *components;
    const sky_project *project; /* where Wander files come from; may be NULL */
    void (*on_message)(void *context, const sky_message *message);
    void *context;
    sky_recording recording;
    const struct sky_native_module *module; /* may be NULL */
    bool has_sound; /* false for the plays of tests, sweeps and the like, which read no clip */

    /* The seconds since 1970, to date saved games. A play without it keeps its saves in memory. */
    int64_t (*calendar)(void);
} sky_sim_config;

/* NULL without memory. */
sky_sim *sky_sim_create(const sky_sim_config *config);
void sky_sim_destroy(sky_sim *sim);

/* Keeps saved games in this folder, and not in the project's. False without memory. */
SKY_MUST_CHECK bool sky_sim_set_save_folder(sky_sim *sim, sky_str folder);

/* Compiles as a play would, with the engine's builtins and the project's modules. NULL without memory. */
sky_program *sky_sim_compile(sky_sim *sim, sky_str source);

/* The same for a behavior's code, wherever that is. A file that cannot be read is an error in the program. */
sky_program *sky_sim_compile_behavior(sky_sim *sim, const sky_behavior_text *behavior);

/* All that the compiler is told of this engine. */
const struct sky_wander_host *sky_sim_language(const sky_sim *sim);

/* The builtins that scripts can call, group by group: NULL past the last. */
const sky_builtin_group *sky_sim_builtins(const sky_sim *sim, size_t index);

/* The source of the script whose message is being delivered. Only for `on_message`. */
sky_str sky_sim_speaking_source(const sky_sim *sim);

/* Play control */

/* Starts a play on a copy of `scene` when editing; otherwise only ends the editor's pause. A play that is
 * recorded goes back to `scene`, which must then stay as it is until Stop. */
bool sky_sim_play(sky_sim *sim, const sky_scene *scene, sky_error *err);

/* The editor's pause, which tells a real-time host not to tick. Does nothing while editing. */
void sky_sim_pause(sky_sim *sim);

/* Drops the play and all input. Cannot fail. */
void sky_sim_stop(sky_sim *sim);

/* Runs one tick of a play, paused or not, with no transaction open. Errors of scripts are messages; it fails
 * only without memory, and then before the tick has begun. */
bool sky_sim_tick(sky_sim *sim, sky_error *err);

/* Whether the debugger has stopped a tick half-way. Nothing may change the scene then, and sky_sim_tick goes
 * on with that tick. */
bool sky_sim_is_held(const sky_sim *sim);

/* Playing, and not held: ticks are due as time passes. */
bool sky_sim_is_running(const sky_sim *sim);

/* Returns a recorded play to where it was on reaching `frame`, pauses it, and forgets all that came after.
 * When memory runs out, it may be left at an earlier frame. */
bool sky_sim_rewind(sky_sim *sim, uint64_t frame, sky_error *err);

/* Call this just before a transaction on the play's scene is committed. */
void sky_sim_record_edit(sky_sim *sim);

/* And this just after a change from outside that had no transaction. */
void sky_sim_record_change(sky_sim *sim, const sky_direct_change *change);

sky_sim_mode sky_sim_state(const sky_sim *sim);

/* The play's scene, which tools may edit between ticks. NULL while editing. */
sky_scene *sky_sim_scene(sky_sim *sim);

/* The game's own pause, in which ticks go on, and the speed of its clock. */
typedef struct sky_pace {
    bool paused;
    double scale;
} sky_pace;

typedef struct sky_clock {
    uint64_t frame; /* ticks finished */
    double time;    /* game seconds */
    double unscaled_time;
    sky_pace requested; /* for the next tick */
    sky_pace in_force;  /* in the latest one, where a hit stop counts too */
    double hit_stop_left;
} sky_clock;

/* While editing, it is as at the start of a play. */
sky_clock sky_sim_clock(const sky_sim *sim);

/* Requests from outside a play that has started, for its next tick. The scale is clamped. */
void sky_sim_pause_game(sky_sim *sim, bool paused);
void sky_sim_set_time_scale(sky_sim *sim, double scale);

/* A hash of all the state of a play that can affect a later tick. */
uint64_t sky_sim_hash(const sky_sim *sim);

/* Wander files */

/* What a file held when a play read it. With the input and the edits, these decide how the play goes. */
typedef struct sky_edition {
    sky_string *path;
    sky_string *text; /* NULL when it could not be read, for the reason in `problem` */
    sky_error problem;
    uint64_t frame; /* the tick that it came in before */
    bool is_reload; /* the play had an earlier one */
} sky_edition;

/* Reads the play's behavior files and modules again, between two ticks. With the next tick, a script whose
 * code has changed starts again and keeps its vars. If the new code has errors, they are reported and the old
 * goes on. Does nothing while editing or while a tick is held, and fails only without memory. */
bool sky_sim_refresh_sources(sky_sim *sim, sky_error *err);

/* The play's editions in the order that they came in: NULL past the last. */
const sky_edition *sky_sim_edition(const sky_sim *sim, size_t index);

/* Input. It acts from the next tick, and may be sent before the play starts. */

typedef enum sky_key_action {
    SKY_KEY_PRESS,   /* fires `on key` and key_pressed() for one tick, without holding */
    SKY_KEY_HOLD,    /* makes key() true from now on, and fires nothing */
    SKY_KEY_RELEASE, /* ends a hold */
    SKY_KEY_DOWN,    /* what a keyboard does: a hold, and a press unless the key was held */
} sky_key_action;

/* Key names are folded to lower case. */
bool sky_sim_key(sky_sim *sim, sky_str key, sky_key_action action, sky_error *err);
bool sky_sim_click(sky_sim *sim, sky_id entity, sky_error *err);

/* `data` may be NULL. A `target` of 0 reaches every entity. */
bool sky_sim_event(sky_sim *sim, sky_str name, const sky_json *data, sky_id target, sky_error *err);

/* Input is not part of the scene, so a call that fails half-way takes back what it queued with these. */
size_t sky_sim_input_mark(const sky_sim *sim);
void sky_sim_input_rewind(sky_sim *sim, size_t mark);
