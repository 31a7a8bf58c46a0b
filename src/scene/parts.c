#include "scene/parts.h"

#include "scene/store.h"

static const sky_field pause_group_fields[] = {
    {SKY_FIELD("paused", sky_pause_group, paused, BOOL), .doc = "Holds the group still, from the next tick."},
};

const sky_component_def sky_pause_group_def = {
    .name = "pause_group",
    .doc = "Lets the entity and its descendants be paused: still drawn, but without scripts and input.",
    .size = sizeof(sky_pause_group),
    .defaults = &(const sky_pause_group){0},
    .fields = pause_group_fields,
    .field_count = SKY_COUNT(pause_group_fields),
};

#define MINIGAME(key, member, kind) SKY_FIELD(key, sky_minigame_root, member, kind)

static const sky_field minigame_root_fields[] = {
    {MINIGAME("order", order, INT), .doc = "The open minigame with the highest order has the screen."},
    {MINIGAME("pausesRest", pauses_rest, BOOL), .doc = "Pauses all but the minigames of this order and up."},
    {MINIGAME("ended", ended, BOOL), .doc = "Gives the screen back and lets the rest go on."},
};

const sky_component_def sky_minigame_root_def = {
    .name = "minigame_root",
    .doc = "Makes a root entity and its descendants a game within the game, which takes the screen.",
    .size = sizeof(sky_minigame_root),
    .defaults = &(const sky_minigame_root){.pauses_rest = true},
    .fields = minigame_root_fields,
    .field_count = SKY_COUNT(minigame_root_fields),
};

static const sky_field player_owner_fields[] = {
    {SKY_FIELD("player", sky_player_owner, player, INT), .doc = "The player's number, from 1; 0 is nobody."},
};

const sky_component_def sky_player_owner_def = {
    .name = "player_owner",
    .doc = "Says which player of a network game the entity and its descendants belong to.",
    .size = sizeof(sky_player_owner),
    .defaults = &(const sky_player_owner){0},
    .fields = player_owner_fields,
    .field_count = SKY_COUNT(player_owner_fields),
};

static const sky_minigame_root *unended_marker(const sky_entity *root)
{
    const sky_minigame_root *marker = sky_entity_component(root, &sky_minigame_root_def);
    return marker && !marker->ended ? marker : NULL;
}

const sky_entity *sky_entity_minigame(const sky_entity *entity)
{
    while (entity->parent)
        entity = entity->parent;
    return unended_marker(entity) ? entity : NULL;
}

const sky_minigame_root *sky_open_minigame(const sky_entity *entity)
{
    return entity->active && !entity->parent ? unended_marker(entity) : NULL;
}

const sky_entity *sky_scene_screen(sky_scene *scene)
{
    sky_entity_list marked = sky_scene_with_component(scene, &sky_minigame_root_def);
    const sky_entity *screen = NULL;
    for (size_t i = 0; i < marked.count; i++) {
        const sky_minigame_root *marker = sky_open_minigame(marked.items[i]);
        if (marker && (!screen || marker->order > sky_open_minigame(screen)->order))
            screen = marked.items[i];
    }
    return screen;
}

/* The nearest owner on the entity or above it decides. */
static int32_t player_of(const sky_entity *entity)
{
    for (; entity; entity = entity->parent) {
        const sky_player_owner *owner = sky_entity_component(entity, &sky_player_owner_def);
        if (owner)
            return owner->player;
    }
    return 0;
}

/* Finding by name */

const sky_entity *sky_find_inside(const sky_name_query *query)
{
    for (const sky_entity *each = query->near; each; each = sky_subtree_next(query->near, each))
        if ((each->active || !query->active_only) && sky_str_equal(sky_string_str(each->name), query->name))
            return each;
    return NULL;
}

static bool has_active_marker(sky_scene *scene)
{
    sky_entity_list marked = sky_scene_with_component(scene, &sky_minigame_root_def);
    for (size_t i = 0; i < marked.count; i++)
        if (marked.items[i]->active)
            return true;
    return false;
}

const sky_entity *sky_find_by_part(sky_scene *scene, const sky_name_query *query)
{
    const sky_groups *groups = &scene->store->groups;
    sky_group_key namesakes =
        sky_group_key_of(SKY_BY_NAME, sky_string_find_interned(scene->heap, query->name));
    bool parts_count = has_active_marker(scene);
    const sky_entity *wanted = query->near ? sky_entity_minigame(query->near) : sky_scene_screen(scene);

    const sky_entity *best = NULL;
    int best_rank = 0;
    for (size_t i = 0, count = sky_group_count(groups, namesakes); i < count; i++) {
        const sky_entity *match = sky_group_at(groups, namesakes, i);
        if (query->active_only && !match->active)
            continue;
        bool is_elsewhere = parts_count && sky_entity_minigame(match) != wanted;
        bool is_foreign = query->local_player && player_of(match) != query->local_player;
        int rank = 2 * is_elsewhere + is_foreign;
        if (!best || rank < best_rank || (rank == best_rank && sky_entity_precedes(match, best))) {
            best = match;
            best_rank = rank;
        }
    }
    return best;
}
