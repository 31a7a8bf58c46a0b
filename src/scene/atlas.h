/* The spatial index: for each tag that is common and often searched, a chart of where its active entities
 * are. Private to this layer. Zero is the empty atlas.
 *
 * It is a cache. A search that is given no chart looks at every entity with the tag and finds the same, so
 * nothing here can fail, and a clone of the scene starts without it.
 *
 * A chart keeps the world matrices of its entities fresh. So their next move takes the write barrier's slow
 * path, which reports it here, and the moves of all other entities cost nothing more. */
#pragma once
#include "scene/groups.h"
#include "scene/point_tree.h"

typedef struct sky_atlas {
    sky_index charts;                  /* by the tag's group key */
    SKY_ARRAY(struct sky_pin *) slots; /* each entity's pins: one for each chart that it is on */
    size_t pin_count;
    sky_arena memory;
    struct sky_pin *spare_pins;
    sky_point_node *spare_branches;
} sky_atlas;

void sky_atlas_free(sky_atlas *atlas);

/* For one search: the tag's chart, brought up to date, or NULL when looking at each entity is cheaper. */
const sky_point_tree *sky_atlas_consult(sky_atlas *atlas, sky_groups *groups, sky_group_key tag);

sky_entity *sky_atlas_entity(const sky_point_node *leaf);

/* For the store. The entity has joined a group, or left one, or may have moved or changed its `active`. */
void sky_atlas_note_join(sky_atlas *atlas, sky_group_key group, sky_entity *entity);
void sky_atlas_note_leave(sky_atlas *atlas, const sky_groups *groups, sky_group_key group,
                          const sky_entity *entity);
void sky_atlas_note_move(sky_atlas *atlas, const sky_entity *entity);
