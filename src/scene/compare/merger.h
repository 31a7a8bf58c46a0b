/* What the steps of a merge share. A lack of memory marks the arena as failed. */
#pragma once
#include "base/index.h"
#include "scene/compare/outline.h"

typedef struct sky_merge_side {
    sky_json *outline;
    sky_json *entities; /* the outline's member of that name */
    sky_index holders;  /* each id to its record; that of a prefab's member, to its instance's record */
} sky_merge_side;

typedef struct sky_merger {
    sky_comparison *comparison;
    sky_merge_side base, ours, theirs, merged;
    sky_id next_id; /* above every id that any side has used */
} sky_merger;

/* Fills in the rest of a side from its outline, anew, and raises `next_id`. */
void sky_merge_index(sky_merger *m, sky_merge_side *side);

/* 0 when it is no id. */
static inline sky_id sky_merge_id(const sky_json *json)
{
    sky_id id = 0;
    return sky_json_to_uint64(json, &id) ? id : 0;
}

/* Overwrites a number. */
void sky_merge_set_id(sky_merger *m, sky_json *json, sky_id id);

void sky_merge_conflict(sky_merger *m, const sky_trail *trail, const char *reason);

/* Gives new ids to their entities that both sides added under one id, unless the two are the same. */
void sky_merge_renumber(sky_merger *m);

/* Mends what two sound changes of the hierarchy can break together: a lost parent, or a cycle. */
void sky_merge_mend_hierarchy(sky_merger *m);
