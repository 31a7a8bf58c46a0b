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

static inline sky_id sky_merge_id_of(const sky_json *record)
{
    return sky_merge_id(sky_json_get(record, "id"));
}

/* Overwrites a number. */
void sky_merge_set_id(sky_merger *m, sky_json *json, sky_id id);

void sky_merge_conflict(sky_merger *m, const sky_trail *trail, const char *reason);

/* Gives new ids to their entities that both sides added under one id, unless the two are the same. */
void sky_merge_renumber(sky_merger *m);

/* Finds the changes to one member of an instance that clash though their keys differ, and edits the sides so
 * that the merge by key gives a sound instance. */
void sky_merge_settle_instances(sky_merger *m);

/* Gives `root` back the members that `from`, another version of it, has and that `side` lacks. It takes all
 * of them, since only the prefab could tell which are the ancestors of the one that is needed. */
bool sky_merge_restore_members(sky_merger *m, sky_merge_side *side, sky_json *root, const sky_json *from);

/* Fails when an id of the merged side has two holders, which a load without the prefabs would not notice. */
bool sky_merge_check_members(sky_merger *m, sky_error *err);

/* Mends what two sound changes of the hierarchy can break together: a lost parent, or a cycle. */
void sky_merge_mend_hierarchy(sky_merger *m);
