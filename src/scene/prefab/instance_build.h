/* The steps that build an instance, for placing, loading and updating one. Private to this layer. */
#pragma once
#include "scene/prefab/instance.h"
#include "scene/read/reader.h"

/* The key of a `prefab` block for overrides whose nodes are gone. They wait there for the nodes to return. */
#define SKY_DORMANT_KEY "dormant"

/* An instance without members. */
bool sky_instance_start(sky_instance *instance, sky_arena *arena, sky_scene *scene, const sky_prefab *prefab,
                        sky_error *err);

/* NULL when `pid` is not the pid of a node. */
const sky_entity *sky_instance_node(const sky_instance *instance, const sky_json *pid);

void sky_instance_mark_removed(const sky_instance *instance, const sky_json *removed);

/* Gives each node that is not removed a member in its place, copying the node where there is none. The other
 * parts lose theirs. `name` and `parent` are for a new root. */
bool sky_instance_fill(const sky_instance *instance, sky_str name, sky_entity *parent, sky_error *err);

/* The record that a node's member would have without overrides. Links into the instance hold the members'
 * ids, and the root has its own name and transform. With `as_written`, so do links by name that a load is
 * certain to bind to the same entity; it puts members in another order. */
sky_json *sky_instance_base(sky_arena *arena, const sky_instance *instance, const sky_entity *node,
                            bool as_written);

/* Applies overrides, and any dormant ones whose nodes are back, and makes each member that is not a fresh
 * copy match its node in all else. */
bool sky_instance_dress(sky_reader *reader, const sky_instance *instance, const sky_json *overrides);

/* A record's `prefab` */

/* True for a block that stands for the members, where the expanded form lists them. */
bool sky_block_is_compact(const sky_json *block);

/* Checks the types of what a block holds. */
bool sky_check_block(sky_reader *reader, const sky_json *block);

/* The prefab that a block names. `*prefab` is NULL, with a warning, when it does not load. */
bool sky_find_block_prefab(sky_reader *reader, sky_prefab_cache *cache, const sky_json *block,
                           const sky_prefab **prefab);

/* Makes the root and the members that a compact block describes, as plain copies of their nodes. */
bool sky_expand_block(sky_reader *reader, const sky_instance *instance, const sky_json *block, sky_id id,
                      sky_str name);

/* Gives `reader->entity` the membership that its record states, and expands nothing. */
bool sky_read_membership(sky_reader *reader, sky_prefab_cache *cache, const sky_json *record);
