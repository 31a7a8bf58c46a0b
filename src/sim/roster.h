/* Which scripts run, and in what order: the scene's behaviors, matched with their running state. */
#pragma once
#include "sim/backlog.h"
#include "sim/sources.h"
#include "wander/vm/script.h"

/* One entry of an entity's `behaviors`. */
typedef struct sky_role {
    sky_script *script;   /* NULL when the source does not compile */
    sky_backlog *backlog; /* owned, as the script is: see sky_backlog_copy */
    bool enabled;
    bool is_new;  /* its compile errors have yet to be reported */
    bool carried; /* into the roster that is being built */
    sky_id entity;
    sky_string *name;
    const sky_code *code;
    const sky_build *build;
    const sky_program *program; /* the build's */
} sky_role;

/* An entity with behaviors. */
typedef struct sky_actor {
    sky_entity *entity; /* valid from an update until the scene next changes outside a script */
    uint32_t first_role, role_count;
    uint32_t inbox, clicks; /* for this tick */
    int32_t priority;
    uint8_t mode; /* its process rules */
    bool on_real_clock;
    bool runs; /* at the roster's pace */
} sky_actor;

typedef struct sky_roster {
    SKY_ARRAY(sky_actor) actors; /* by priority, then in scene order */
    SKY_ARRAY(sky_role) roles;   /* in scene order */
    /* One for each actor. A turn fills it if the next can take the short way, and whatever would make that
     * turn differ empties it. So all of them may be emptied at any time. */
    sky_cue *cues;
    sky_index actor_by_id;
    uint64_t script_version;
    sky_pace pace; /* what `runs` and each script's dt follow from, if it `is_paced` */
    bool is_built, is_paced, has_newcomers;
} sky_roster;

/* Catches up with the play's scene and files. A script whose entity, name and program are unchanged keeps its
 * state. False without memory, and then no script has lost any. */
SKY_MUST_CHECK bool sky_roster_update(sky_sim *sim);

/* Settles who runs, and with which dt. It costs nothing while the pace and the roster stay the same. */
void sky_roster_set_pace(sky_roster *roster, sky_pace pace);

/* Sends the first error of each script that the latest update could not start, or could not reload. */
void sky_roster_report_errors(sky_sim *sim);

/* Whether the role is that behavior, with the code that it has now. */
bool sky_role_plays(const sky_role *role, const sky_behavior *behavior);

/* NULL for an entity without behaviors. */
sky_actor *sky_roster_find(const sky_roster *roster, sky_id entity);

/* Makes the actor's next turn look at its inbox and its clicks. */
static inline void sky_roster_alert(sky_roster *roster, const sky_actor *actor)
{
    roster->cues[actor - roster->actors.items].script = NULL;
}

/* Between ticks, fills `to`, which is zero, for a clone of the scene. It is as far behind that as the
 * original is. Without memory it is partly filled, and still has to be freed. */
SKY_MUST_CHECK bool sky_roster_copy(sky_roster *to, sky_scene *clone, const sky_roster *from,
                                    const sky_scene *scene);

void sky_roster_hash(const sky_roster *roster, const sky_scene *scene, sky_hasher *hasher);
void sky_roster_free(sky_roster *roster, sky_heap *heap);
