/* Which entity of a play each saved one is, and which of the play's a load removes. */
#pragma once
#include "systems/saves/snapshot.h"

typedef struct sky_saved_entity {
    sky_str key; /* empty for a part: a descendant without `persist`, saved only to be recreated */
    sky_json *image;
    sky_id saved_id;
    bool is_spawned; /* it came from no scene's file */
    bool has_stock_behaviors;

    sky_entity *entity; /* in the play, or NULL */
    bool is_recreated;
    uint32_t first_new_slot; /* of its vars: those from here on were not in the save */
} sky_saved_entity;

typedef struct sky_plan {
    const sky_transfer *transfer;
    SKY_ARRAY(sky_saved_entity) items; /* each followed by its parts, parents first */
    sky_index by_saved_id, by_present_id;
    sky_index originals; /* by the id in the play */
    sky_index destroyed; /* by the hash of the key */
} sky_plan;

/* The entities that the play's scene files brought, as the files have them. False without memory. */
bool sky_originals_find(const sky_sim *sim, sky_index *by_id);

/* Changes nothing in the play. Fails with save_corrupted, and is to be freed then too. */
bool sky_plan_make(sky_plan *plan, const sky_transfer *transfer, const sky_json *save, sky_error *err);
void sky_plan_free(sky_plan *plan);

/* NULL for an id that is no saved entity's, and for 0. */
sky_saved_entity *sky_plan_find(const sky_plan *plan, sky_id saved_id);
const sky_entity *sky_plan_original(const sky_plan *plan, sky_id id);

typedef enum sky_fate {
    SKY_FATE_RESTORED,
    SKY_FATE_DESTROYED_IN_SAVE,
    SKY_FATE_SPAWNED_SINCE,
    SKY_FATE_ADDED_SINCE, /* to its scene's file, so it stays */
} sky_fate;

/* Of an entity in the play that has `persist`. */
sky_fate sky_plan_fate(const sky_plan *plan, const sky_entity *entity);
