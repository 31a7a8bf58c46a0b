/* Groups of entities that stay in scene order: those with one name, one tag, one parent and so on.
 * Zero is the empty collection. Each group is a balanced tree, so no operation walks its members.
 *
 * Memory that a member has used stays reserved when it leaves. Going back to any earlier state, by leaving
 * first and joining afterwards, therefore needs none, which is why a rollback cannot fail. */
#pragma once
#include "scene/scene.h"

/* Names a group. Never 0. */
typedef uint64_t sky_group_key;

typedef struct sky_groups {
    sky_index trees; /* key to root node */
    sky_index lists; /* key to the members as an array, for the groups that reserved one */
    sky_arena nodes;
    struct sky_group_node *spare;
    size_t spare_count;
} sky_groups;

void sky_groups_free(sky_groups *groups, sky_heap *heap);

/* Makes room for this many more joins. */
SKY_MUST_CHECK bool sky_groups_reserve(sky_groups *groups, size_t joins);

/* Makes room for one more member in the group's list. */
SKY_MUST_CHECK bool sky_group_reserve_list(sky_groups *groups, sky_heap *heap, sky_group_key key);

/* Gives up the list of a group that has no members. */
void sky_group_trim(sky_groups *groups, sky_heap *heap, sky_group_key key);

void sky_group_join(sky_groups *groups, sky_group_key key, sky_entity *entity);
void sky_group_leave(sky_groups *groups, sky_group_key key, const sky_entity *entity);

size_t sky_group_count(const sky_groups *groups, sky_group_key key);

/* NULL past the last member. */
sky_entity *sky_group_at(const sky_groups *groups, sky_group_key key, size_t index);

/* How many members come before `entity`. */
size_t sky_group_rank(const sky_groups *groups, sky_group_key key, const sky_entity *entity);

/* The last member that comes before `entity`, or NULL. */
sky_entity *sky_group_before(const sky_groups *groups, sky_group_key key, const sky_entity *entity);

/* For a group whose list was reserved before each join. It is refilled only after a change. */
sky_entity_list sky_group_list(sky_groups *groups, sky_group_key key);
