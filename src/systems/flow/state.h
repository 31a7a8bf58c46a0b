/* What scene flow keeps for a play, and the parts of the system that act on it. */
#pragma once
#include "systems/flow/files.h"
#include "systems/flow/flow.h"
#include "tools/tool.h"

enum { SKY_MOST_ADDITIVE_SCENES = 1024, SKY_LONGEST_HANDLE = 64, SKY_HANDLE_SIZE = SKY_LONGEST_HANDLE + 8 };
enum { SKY_USUAL_PRELOADS = 4, SKY_LONGEST_TRANSITION = 600 /* seconds */ };

/* A scene file in the play. */
typedef struct sky_staged_scene {
    sky_scene_source source;
    sky_id *ids; /* by the slot of each original: the entity that stands for it, or 0. NULL until it is in */
} sky_staged_scene;

typedef enum sky_additive_phase {
    SKY_ADDITIVE_COMING,
    SKY_ADDITIVE_IN,
    SKY_ADDITIVE_DISMISSED, /* its scripts have yet to hear of that */
    SKY_ADDITIVE_LEAVING,
} sky_additive_phase;

typedef struct sky_additive {
    sky_staged_scene staged;
    char handle[SKY_HANDLE_SIZE];
    sky_id parent;
    sky_vec3 offset;
    sky_additive_phase phase;
} sky_additive;

typedef enum sky_transition_kind { SKY_NO_TRANSITION, SKY_FADE, SKY_CROSSFADE } sky_transition_kind;
extern const char *const sky_transition_names[];

typedef struct sky_transition {
    sky_transition_kind kind;
    uint32_t ticks; /* each way; at least 1 */
    sky_color color;
} sky_transition;

/* The scene that a crossfade has left. It never changes, so the copies of a play share it. */
typedef struct sky_afterimage {
    sky_scene *scene;
    size_t users;
} sky_afterimage;

/* What covers the picture. Zero is open. */
typedef struct sky_curtain {
    sky_transition transition;
    uint32_t level, level_before; /* in ticks, up to those of the transition */
    sky_afterimage *afterimage;   /* or NULL */
} sky_curtain;

/* A change that has yet to arrive. Zero is none. */
typedef struct sky_scene_change {
    sky_scene_source target, loading; /* the second is zero when there is no loading scene */
    sky_transition transition;
    char *request; /* the JSON that it was read from */
    bool has_started, shows_loading;

    SKY_ARRAY(const sky_string *) assets; /* the files that the target refers to */
    size_t per_tick, preloaded;
    size_t warmed; /* of those, how many a real-time host has read; no tick sees this */
} sky_scene_change;

typedef struct sky_flow {
    sky_staged_scene main; /* zero for the first scene with its own ids */
    SKY_ARRAY(sky_additive) additives;
    sky_scene_change change;
    sky_curtain curtain;
} sky_flow;

static inline sky_flow *sky_flow_of(const sky_sim *sim)
{
    return sky_system_state(sim, &sky_flow_system);
}

/* state.c */
bool sky_flow_copy(void *to, const void *from);
void sky_flow_free(void *state);
size_t sky_flow_weigh(const void *state);
void sky_flow_hash(const void *state, sky_hasher *hasher);
void sky_change_free(sky_scene_change *change); /* leaves it zero */
sky_scene_source sky_flow_current(sky_sim *sim);

/* Sends scene_loaded, or with a `destination` scene_unloading. */
void sky_flow_announce(sky_sim *sim, sky_str id, sky_str path, const sky_str *destination, bool is_additive);

/* carry.c */

typedef struct sky_carry {
    sky_string *id;
    bool spawn;
} sky_carry;

extern const sky_component_def sky_carry_def, sky_persistent_def;

/* The entities that a change spares, with their descendants. Zero is none. */
typedef struct sky_luggage {
    SKY_ARRAY(sky_id) tops; /* in scene order */
    sky_index by_id, by_key;
} sky_luggage;

/* Those with the component, and those that two lists name, either of which may be NULL. It has to be freed,
 * and holds until one of its entities is destroyed. False without memory. */
SKY_MUST_CHECK bool sky_luggage_gather(sky_luggage *luggage, sky_scene *scene, const sky_json *names,
                                       const sky_json *more_names);
void sky_luggage_free(sky_luggage *luggage);

/* The carried entity that takes the place of one in a scene file, or NULL. */
sky_entity *sky_luggage_stand_in(const sky_luggage *luggage, const sky_entity *original);

/* Whether it is carried, or lies below one that is. False for NULL. */
bool sky_luggage_holds(const sky_luggage *luggage, const sky_entity *entity);

/* Destroys all else. */
bool sky_luggage_keep_only(const sky_luggage *luggage, sky_scene *scene, sky_error *err);

/* Moves those that spawn. */
bool sky_luggage_spawn_at(const sky_luggage *luggage, sky_sim *sim, sky_entity *marker, sky_error *err);

/* stage.c */

/* Room for the ids of a file's entities, all 0. NULL without memory. */
sky_id *sky_stage_new_ids(const sky_scene *file);

/* Gives each original that has the id 0 the scene's next. Fails when the ids run out. */
bool sky_stage_number(sky_scene *scene, const sky_staged_scene *staged, sky_error *err);

/* Makes a root of an entity, where it stands. */
bool sky_stage_detach(sky_scene *scene, sky_entity *entity, sky_error *err);

typedef struct sky_swap {
    sky_scene_source source;
    const sky_json *keep; /* names, or NULL */
    sky_str spawn_at;     /* or empty */
    const sky_id *ids;    /* of a saved game; NULL for fresh ones */
} sky_swap;

/* Puts a scene in place of all that is not carried, and forgets the additive scenes that were in. */
bool sky_stage_swap(sky_sim *sim, const sky_swap *swap, sky_error *err);

/* Brings in a scene whose ids a saved game has chosen, so that its entities inherit nothing by them. */
bool sky_stage_revive(sky_sim *sim, const sky_staged_scene *staged, sky_id parent, sky_vec3 offset,
                      sky_error *err);

/* request.c */

#define SKY_SCENE_PARAM \
    { \
        "scene", SKY_ARG_STRING, "An alias of game.json's `scenes`, a path, or a name in scenes/.", \
            .required = true \
    }

extern const sky_param sky_change_params[]; /* which start with the scene */

/* Fills a change that is zero from any JSON, and loads its scenes. It has to be freed after a failure too. */
bool sky_change_read(sky_scene_change *change, sky_sim *sim, const sky_json *request, sky_error *err);

/* Sets what a kind's name or {kind, duration, color} says. NULL says nothing. */
bool sky_transition_read(sky_transition *transition, const sky_json *json, sky_arena *arena, sky_error *err);
sky_json *sky_transition_json(sky_arena *arena, const sky_transition *transition);

/* What game.json's sceneFlow, which may be NULL, makes the default. */
sky_transition sky_usual_transition(const sky_json *scene_flow);

/* change.c */

/* Asks for a change, which starts at the end of a tick, or makes it `at_once`. */
bool sky_change_ask(sky_sim *sim, const sky_json *request, bool at_once, sky_error *err);
void sky_change_advance(sky_sim *sim, sky_flow *flow);
double sky_change_progress(const sky_scene_change *change);
void sky_change_preload(sky_sim *sim, void *state);

/* curtain.c */

static inline float sky_curtain_opacity(const sky_curtain *curtain, double alpha)
{
    const double level = curtain->level_before * (1 - alpha) + curtain->level * alpha;
    return (float)(level / SKY_MAX(curtain->transition.ticks, 1));
}

static inline bool sky_curtain_is_closed(const sky_curtain *curtain)
{
    return curtain->transition.kind == SKY_FADE && curtain->level == curtain->transition.ticks;
}

/* A fade takes over from where another is. */
void sky_curtain_begin_fade(sky_curtain *curtain, sky_transition fade);

/* Covers the picture all at once: with its color, or for a crossfade with a copy of the play's scene. */
void sky_curtain_drop(sky_curtain *curtain, sky_transition transition, sky_sim *sim);

/* One tick's part of the way. */
void sky_curtain_move(sky_curtain *curtain, bool closes);
void sky_curtain_free(sky_curtain *curtain); /* leaves it open */
void sky_curtain_paint(struct sky_sketch *sketch, const void *state);
sky_scene *sky_curtain_afterimage(const void *state, double alpha, float *opacity);

/* additive.c */

extern const sky_param sky_additive_params[]; /* which start with the scene */

/* These take any JSON, and any handle. They act at the end of a tick, or `at_once`. A new one is the last. */
bool sky_additive_load(sky_sim *sim, const sky_json *request, bool at_once, sky_error *err);
bool sky_additive_unload(sky_sim *sim, sky_str handle, bool at_once, sky_error *err);

/* NULL on failure: scene_not_loaded. */
sky_additive *sky_additive_find(const sky_flow *flow, sky_str handle, sky_error *err);

/* How many of its entities are in the scene. */
size_t sky_additive_count(const sky_additive *additive, const sky_scene *scene);

/* The ids of the other entities that have one of them as their parent. */
sky_json *sky_additive_orphans(const sky_additive *additive, const sky_scene *scene, sky_arena *arena);

/* Takes it out of the scene and of the list. */
bool sky_additive_remove(sky_sim *sim, sky_additive *additive, sky_error *err);
void sky_additives_advance(sky_sim *sim, sky_flow *flow);

/* flow_tools.c */
extern const sky_tool_family sky_flow_tools;
