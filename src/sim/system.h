/* Systems: the parts of the engine that the core does not name. Each is a folder of src/systems, and one of
 * these in the engine's list. Any member but the name may be left out. */
#pragma once
#include "sim/process.h"

enum { SKY_MAX_SYSTEMS = 16 };

struct sky_bone_pose;
struct sky_pose_query;
struct sky_sketch;
struct sky_view;
struct sky_warnings;

typedef struct sky_system {
    const char *name; /* for the profiler, and in replays and saved games */
    sky_component_set components;
    const sky_builtin_group *builtins;
    const struct sky_tool_family *tools;
    const struct sky_text_format *files; /* for file_write to check with: see readings.h */

    /* What it keeps for one play: plain data that starts as zeros, and names entities by id. A rewind puts a
     * copy in its place, so nothing else may point into it. */
    size_t state_size;
    bool (*copy)(void *to, const void *from);            /* `to` is zero, and is freed after a failure too */
    void (*free)(void *state);                           /* all but the state's own bytes */
    size_t (*weigh)(const void *state);                  /* about how many bytes a copy takes */
    void (*hash)(const void *state, sky_hasher *hasher); /* adds nothing while the system is unused */

    /* Sees a tick's input, if there is any, before the game does, and may take items: see input/input.h.
     * Later systems draw over earlier ones, so they come first, and what they took is not for the others. */
    void (*take_input)(sky_sim *sim, void *state);

    /* Its parts of a tick, each in the order of the list. None can fail: without memory it leaves work
     * undone. What the first sends arrives in this tick, and what the others send in the next. */
    void (*before_scripts)(sky_sim *sim, void *state);
    void (*steer)(sky_sim *sim, void *state); /* after the scripts, to direct other systems' next part */
    void (*after_scripts)(sky_sim *sim, void *state);
    void (*after_tick)(sky_sim *sim, void *state); /* the doomed are gone, and the clock has moved on */

    /* Carries out an order from outside, between two ticks: see sky_system_order. One from a replay may be
     * any JSON. When it fails, it has changed nothing. */
    bool (*obey)(sky_sim *sim, void *state, const sky_json *order, sky_error *err);

    /* What a saved game needs of one entity beyond its components, so that it goes on exactly: NULL for
     * nothing. The entities that it names keep their ids. */
    sky_json *(*save)(sky_sim *sim, void *state, sky_entity *entity, sky_arena *arena);

    /* Called for each saved entity once all of them are back, with what `save` gave or NULL. It drops what it
     * had of the entity, and passes over what makes no sense. False without memory. */
    bool (*load)(sky_sim *sim, void *state, sky_entity *entity, const sky_json *saved);

    /* Brings a device up to date, whenever a host that runs in real time has had its turn. It must not change
     * what a tick can see. `state` is NULL while editing. */
    void (*present)(sky_sim *sim, void *state);

    /* Its part of a picture: see render/sketch.h. `state` is NULL while editing. */
    void (*paint)(struct sky_sketch *sketch, const void *state);

    /* Poses a mesh that has bones, for a picture or a pick: see media/rig/pose_query.h. `pose` comes as the
     * rest pose, and false leaves it to the next system. `state` is NULL while editing. */
    bool (*pose)(const struct sky_pose_query *query, const void *state, struct sky_bone_pose *pose);

    /* Moves entities for one frame, with sky_display_move: after they have been put between their ticks, and
     * before `on frame`. While editing, `state` is NULL and `scene` the edited one. False without memory. */
    bool (*arrange)(sky_sim *sim, sky_scene *scene, const void *state);

    /* Changes what a camera sees in a picture of this size. */
    void (*adjust_view)(struct sky_view *view, sky_entity *camera, int width, int height, const void *state);

    /* A scene that the play has left and that is still laid over its pictures, so opaque; or NULL. */
    sky_scene *(*afterimage)(const void *state, double alpha, float *opacity);

    /* A posed copy of a scene that is being edited, which one picture shows in its place; or NULL. */
    sky_scene *(*preview)(sky_scene *scene, struct sky_warnings *warnings);

    /* Sets up a movie's own copy of a scene to play the cutscene that `title` names, `alone` or with the rest
     * of the game, and gives its length. */
    bool (*stage_cutscene)(sky_scene *scene, const sky_json *title, bool alone, double *seconds,
                           sky_error *err);
} sky_system;

/* Each system that acts on a set of components. */
#define SKY_SYSTEMS_EACH(system, set) \
    for (const sky_system *const *(system) = (set)->systems; (system) && *(system); (system)++)

/* NULL while editing, for a NULL simulation, and for a system that it lacks or that keeps nothing. */
void *sky_system_state(const sky_sim *sim, const sky_system *system);

/* The seconds that this tick lasts for an entity: 0 when it does not run, or its clock stands still. */
float sky_entity_dt(sky_sim *sim, const sky_entity *entity);

/* Sends an event to one entity, or with a receiver of 0 to all. Takes the payload. `sender` may be NULL.
 * False without memory, or when the queue is full. */
bool sky_system_send(sky_sim *sim, sky_str name, sky_value payload, const sky_entity *sender,
                     sky_id receiver);

/* Logs a fault that is no script's, as a run-time error. Say each only once in a play. */
void sky_system_report(const sky_sim *sim, const sky_system *system, const sky_entity *entity,
                       const sky_error *fault);

/* How a tool changes a system's state in a play: has it obey, and records the order for rewinds and replays.
 * No rollback takes it back, and one that changes the scene must be given outside a transaction. */
bool sky_system_order(sky_sim *sim, const sky_system *system, const sky_json *order, sky_error *err);

/* Only records it. In a tick, this keeps an answer from the outside world: whoever plays that tick again has
 * the system obey it first. */
void sky_system_note(sky_sim *sim, const sky_system *system, const sky_json *order);

/* For a host that runs in real time. */
void sky_systems_present(sky_sim *sim);

/* For the simulation's own files */

/* In the order of the list. Zero stands for states that are all zeros. */
typedef struct sky_system_states {
    void *of[SKY_MAX_SYSTEMS];
} sky_system_states;

/* Fills `to`, which is zero and is to be freed after a failure too. */
SKY_MUST_CHECK bool sky_system_states_copy(sky_system_states *to, const sky_system_states *from,
                                           const sky_component_set *set);
void sky_system_states_free(sky_system_states *states, const sky_component_set *set);
size_t sky_systems_weigh(const sky_sim *sim);
void sky_systems_hash(const sky_sim *sim, sky_hasher *hasher);
void sky_systems_before_scripts(sky_sim *sim);
void sky_systems_after_scripts(sky_sim *sim);
void sky_systems_after_tick(sky_sim *sim);
bool sky_systems_obey(sky_sim *sim, sky_str name, const sky_json *order, sky_error *err);
