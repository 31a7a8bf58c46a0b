/* The inside of the simulation, shared by its files. */
#pragma once
#include "scene/prefab/prefab.h"
#include "sim/clock.h"
#include "sim/contacts.h"
#include "sim/debug/debugger.h"
#include "sim/display/display.h"
#include "sim/events.h"
#include "sim/input/input.h"
#include "sim/modules/module.h"
#include "sim/native.h"
#include "sim/profile/profile.h"
#include "sim/readings.h"
#include "sim/record/record.h"
#include "sim/roster.h"
#include "sim/system.h"
#include "wander/vm/vm.h"

enum { SKY_MAX_TICK_SPAWNS = 256, SKY_CORE_GROUPS = 9 };

typedef enum sky_stage {
    SKY_WAKING,
    SKY_BACKLOG,
    SKY_HELD_CONTACTS,
    SKY_EVENTS,
    SKY_CONTACTS,
    SKY_KEYS_PRESSED,
    SKY_ACTIONS_PRESSED,
    SKY_CLICKS,
    SKY_TICKING,
    SKY_STOPPED, /* the only one of a script that does not run */
} sky_stage;

/* A place within one script's turn. Zero is its beginning. */
typedef struct sky_turn {
    sky_stage stage;
    uint32_t item;   /* the event, contact, key, action or click */
    size_t progress; /* see script.h */
} sky_turn;

struct sky_sim {
    sky_sim_config config;
    sky_wander_host host;
    const sky_builtin_group *library[SKY_CORE_GROUPS + 1 + SKY_MAX_SYSTEMS + 1]; /* the host's */
    sky_sim_mode mode;
    sky_input input;
    sky_debugger debugger;
    sky_natives natives;
    sky_watcher *watcher; /* of every tick, in place of the debugger; or NULL */
    sky_profile *profile; /* or NULL; the debugger stops no tick that has one */
    bool shows_only_ticks;
    char *save_folder; /* or NULL for the project's */
    uint64_t serial;   /* rises with every Stop, to tell one play from the next */

    /* From play to stop */
    sky_scene *scene;
    sky_vm vm; /* holds the frame, the game time and the random generator too */
    sky_game_clock clock;
    sky_record record;
    sky_sources sources;
    sky_readings readings;
    sky_vm probing_vm; /* made on first use */
    sky_roster roster;
    sky_events events;
    sky_contacts contacts;    /* empty between ticks */
    sky_prefab_cache prefabs; /* those that scripts have spawned */
    sky_display display;
    sky_module_state module_state;
    sky_system_states systems;
    size_t entity_limit; /* where spawning stops */

    /* During a tick */
    const sky_role *role; /* whose script is running; NULL while scripts take their cues */
    size_t held_actor;    /* where a tick that is held goes on */
    sky_turn held_turn;
    unsigned spawns;
    SKY_ARRAY(sky_id) doomed; /* to be destroyed at its end */
    sky_index doomed_set;
    SKY_ARRAY(sky_value) module_values; /* what the running call into the module has been given */
};

static inline sky_sim *sky_sim_of(const sky_vm *vm)
{
    return vm->host->context;
}

static inline sky_scene *sky_scene_of(const sky_vm *vm)
{
    return sky_sim_of(vm)->scene;
}

/* Pays for a change that each descendant of the entity must hear of, as for a list of them. */
static inline bool sky_charge_subtree(sky_vm *vm, const sky_entity *top)
{
    return sky_vm_charge(vm, sky_subtree_count(top) * SKY_ITEM_SIZE);
}

/* Ends a system's part of the tick, for the profiler. */
static inline void sky_sim_lap(sky_sim *sim, const char *system)
{
    if (SKY_UNLIKELY(sim->profile != NULL))
        sky_profile_lap(sim->profile, system);
}

/* Sends a message from the role whose turn it is. */
void sky_sim_say(const sky_sim *sim, sky_message message);

/* What scripts can see and do: host.c, properties.c, commands.c, scene_builtins.c, clock.c and
 * input/builtins.c */
sky_wander_host sky_sim_host(sky_sim *sim);
void sky_sim_fill_library(sky_sim *sim);

/* A function of the core, or of the set's systems; else NULL. The set may be NULL. */
const sky_builtin *sky_engine_builtin(const sky_component_set *set, sky_str name);
extern const sky_property sky_entity_properties[];
extern const sky_builtin sky_commands[SKY_COMMAND_COUNT];
extern const sky_builtin_group sky_scene_builtins, sky_time_builtins, sky_input_builtins;
