/* An instance, set beside its prefab: which entity stands for which node, and how the two differ.
 *
 * Nothing records an override. It is whatever differs from the prefab as the instance last saw it, its
 * baseline, so a change to the prefab's file is never taken for one. A member that has left its node's place
 * counts as removed, and as an ordinary entity where it is now.
 *
 * A failure in here can leave a change half made, so make changes in a transaction. */
#pragma once
#include "scene/prefab/prefab.h"

/* What an instance has for one node. */
typedef struct sky_part {
    sky_entity *member; /* NULL where it has none */

    /* While the instance is being built or updated */
    sky_id wanted_id; /* 0 for the next */
    bool removed, fresh;
    sky_json *record; /* what the member is to become, when that is more than a copy of the node */
} sky_part;

/* Holds until the scene changes. */
typedef struct sky_instance {
    sky_scene *scene;
    const sky_prefab *prefab;
    sky_part *parts; /* by the node's slot, so the root's is the first */
} sky_instance;

/* NULL when the prefab has no such node or the instance no member for it. */
sky_entity *sky_instance_member(const sky_instance *instance, sky_id pid);

/* Pairing entities with nodes */

typedef enum sky_pairing {
    SKY_PAIR_IN_PLACE, /* members that are where their nodes are */
    SKY_PAIR_ANYWHERE, /* members anywhere below the root */
    SKY_PAIR_BY_NAME,  /* entities that have the place and the name of a node, members or not */
} sky_pairing;

/* The parts live in `arena`. */
bool sky_instance_pair(sky_instance *instance, sky_arena *arena, sky_scene *scene, const sky_prefab *prefab,
                       sky_entity *root, sky_pairing pairing, sky_error *err);

/* Differences, as JSON in the arena */

/* [{pid, node, property, value}]. With `detailed`, each has `entity` and `prefab_value` too. */
sky_json *sky_instance_overrides(sky_arena *arena, const sky_instance *instance, bool detailed);

/* The pids of the topmost nodes that have no member. */
sky_json *sky_instance_removed(sky_arena *arena, const sky_instance *instance);

/* The ids of the children of members that are not members themselves. */
sky_json *sky_instance_added(sky_arena *arena, const sky_instance *instance);

/* The value of an override's `property` in a record, or NULL. */
const sky_json *sky_record_property(const sky_json *record, sky_str property);

/* Sets it to a copy of `value`. Null removes it. */
void sky_record_set_property(sky_arena *arena, sky_json *record, sky_str property, const sky_json *value);

/* Changing */

/* Makes the instance that of `prefab`, another version of its own, with these `overrides` and `removed`,
 * either of which may be NULL. Members keep their ids. Those whose nodes are gone are destroyed, and leave
 * their other children to the root. */
bool sky_instance_update(const sky_instance *instance, const sky_prefab *prefab, const sky_json *overrides,
                         const sky_json *removed, sky_warnings *warnings, sky_error *err);

/* Updates each instance of the prefab's file that last saw another version, keeping what it overrides and
 * removes, and adds their number to `*count`. */
bool sky_instances_follow(sky_scene *scene, const sky_prefab *prefab, size_t *count, sky_warnings *warnings,
                          sky_error *err);

/* Drops the overrides that wait for nodes which the prefab no longer has. */
bool sky_instance_forget_dormant(sky_scene *scene, sky_entity *root, sky_error *err);

/* Makes the paired entities the members of an instance, and changes nothing else about them. */
bool sky_instance_link(const sky_instance *instance, sky_error *err);

/* Makes the root and the members ordinary entities, and adds their number to `*count`. */
bool sky_instance_unlink(sky_scene *scene, sky_entity *root, size_t *count, sky_error *err);
