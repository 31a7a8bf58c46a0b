/* Which scripts run, and in what order: the scene's behaviors, matched with their running state. */
#pragma once
#include "scene/scene.h"
#include "wander/vm/script.h"

/* One entry of an entity's `behaviors`. */
typedef struct sky_role {
    sky_script *script; /* NULL when the source does not compile */
    bool enabled;
    bool is_new;  /* its compile errors have yet to be reported */
    bool carried; /* into the roster that is being built */
    sky_id entity;
    sky_string *name, *source;
    const sky_program *program;
} sky_role;

/* An entity with behaviors. */
typedef struct sky_actor {
    sky_entity *entity; /* valid from an update until the scene next changes outside a script */
    uint32_t first_role, role_count;
    uint32_t inbox, clicks; /* for this tick */
    int32_t priority;
    bool runs; /* by its process mode */
} sky_actor;

typedef struct sky_roster {
    SKY_ARRAY(sky_actor) actors; /* by priority, then in scene order */
    SKY_ARRAY(sky_role) roles;   /* in scene order */
    sky_index actor_by_id;
    sky_index programs; /* by the address of their interned source, which the roster retains */
    uint64_t script_version;
    bool is_built, has_newcomers;
} sky_roster;

/* Catches up with the scene. A script whose entity, name and source are unchanged keeps its state. False
 * without memory, and then no script has lost any. */
SKY_MUST_CHECK bool sky_roster_update(sky_roster *roster, sky_scene *scene, const sky_wander_host *host);

/* NULL for an entity without behaviors. */
sky_actor *sky_roster_find(const sky_roster *roster, sky_id entity);

void sky_roster_hash(const sky_roster *roster, const sky_scene *scene, sky_hasher *hasher);
void sky_roster_free(sky_roster *roster, sky_heap *heap);
