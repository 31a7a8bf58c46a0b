#include "scene/atlas.h"

enum {
    FEWEST_CHARTED = 96, /* entities with the tag */
    MOST_PINS = 2 * SKY_MAX_ENTITIES,

    /* Placing a pin takes as long as looking at some 30 entities. A search earns what looking at each would
     * take, and a chart catches up only when it can pay several times that. So a game in which thousands move
     * and one asks is hardly slower than without an index. */
    PRICE_OF_PLACING = 128,
};

/* One entity on one chart. */
typedef struct sky_pin {
    sky_point_node leaf;
    sky_entity *entity;
    struct tag_chart *chart;
    struct sky_pin *next;                     /* of the entity's, or of the spare ones */
    struct sky_pin *next_loose, **loose_link; /* the link is NULL while the leaf is right */
} sky_pin;

typedef struct tag_chart {
    sky_point_tree tree;
    size_t pin_count; /* 0 until the chart is first worth making; from then on, all with the tag */
    sky_pin *first_loose;
    size_t loose_count;
    size_t earnings;
} tag_chart;

/* Pins */

sky_entity *sky_atlas_entity(const sky_point_node *leaf)
{
    return ((const sky_pin *)leaf)->entity;
}

static void loosen(sky_pin *pin)
{
    if (pin->loose_link)
        return;
    tag_chart *chart = pin->chart;
    pin->loose_link = &chart->first_loose;
    pin->next_loose = chart->first_loose;
    if (pin->next_loose)
        pin->next_loose->loose_link = &pin->next_loose;
    chart->first_loose = pin;
    chart->loose_count++;
}

static void leave_the_loose(sky_pin *pin)
{
    if (!pin->loose_link)
        return;
    *pin->loose_link = pin->next_loose;
    if (pin->next_loose)
        pin->next_loose->loose_link = pin->loose_link;
    pin->loose_link = NULL;
    pin->chart->loose_count--;
}

/* A point with a NaN is near nothing, so it is left off as an inactive entity is. */
static void place(sky_atlas *atlas, sky_pin *pin)
{
    sky_entity *entity = pin->entity;
    leave_the_loose(pin);
    sky_entity_world(entity);
    sky_vec3 point = sky_entity_world_position(entity);
    if (entity->active && !isnan(point.x) && !isnan(point.y) && !isnan(point.z))
        sky_point_tree_put(&pin->chart->tree, &pin->leaf, point, entity->order, &atlas->spare_branches);
    else
        sky_point_tree_remove(&pin->chart->tree, &pin->leaf, &atlas->spare_branches);
}

static sky_pin *take_pin(sky_atlas *atlas)
{
    sky_pin *pin = atlas->spare_pins;
    if (pin) {
        atlas->spare_pins = pin->next;
        return pin;
    }
    sky_point_node *branch = sky_arena_new(&atlas->memory, sky_point_node);
    if (!branch)
        return NULL;
    branch->parent = atlas->spare_branches;
    atlas->spare_branches = branch;
    return sky_arena_new(&atlas->memory, sky_pin);
}

static bool add_pin(sky_atlas *atlas, tag_chart *chart, sky_entity *entity)
{
    while (atlas->slots.count <= entity->slot)
        if (!sky_array_push(&atlas->slots, NULL))
            return false;
    sky_pin *pin = atlas->pin_count < MOST_PINS ? take_pin(atlas) : NULL;
    if (!pin)
        return false;
    *pin = (sky_pin){.entity = entity, .chart = chart, .next = atlas->slots.items[entity->slot]};
    atlas->slots.items[entity->slot] = pin;
    atlas->pin_count++;
    chart->pin_count++;
    loosen(pin);
    return true;
}

static void remove_pin(sky_atlas *atlas, tag_chart *chart, const sky_entity *entity)
{
    sky_pin **link = &atlas->slots.items[entity->slot];
    while ((*link)->chart != chart)
        link = &(*link)->next;
    sky_pin *pin = *link;
    *link = pin->next;
    leave_the_loose(pin);
    sky_point_tree_remove(&chart->tree, &pin->leaf, &atlas->spare_branches);
    pin->next = atlas->spare_pins;
    atlas->spare_pins = pin;
    atlas->pin_count--;
    chart->pin_count--;
}

/* Charts */

static tag_chart *find_or_add_chart(sky_atlas *atlas, sky_group_key tag)
{
    tag_chart *chart = sky_index_get(&atlas->charts, tag);
    if (chart)
        return chart;
    chart = calloc(1, sizeof *chart);
    if (!chart || !sky_index_put(&atlas->charts, tag, chart)) {
        free(chart);
        return NULL;
    }
    return chart;
}

/* Without room for a pin it starts over: each chart then has to earn its place again. */
static bool pin_or_start_over(sky_atlas *atlas, tag_chart *chart, sky_entity *entity)
{
    if (add_pin(atlas, chart, entity))
        return true;
    sky_atlas_free(atlas);
    return false;
}

static bool pin_all(sky_atlas *atlas, tag_chart *chart, sky_entity_list tagged)
{
    if (atlas->pin_count + tagged.count > MOST_PINS)
        return false;
    for (size_t i = 0; i < tagged.count; i++)
        if (!pin_or_start_over(atlas, chart, tagged.items[i]))
            return false;
    return true;
}

const sky_point_tree *sky_atlas_consult(sky_atlas *atlas, sky_groups *groups, sky_group_key tag)
{
    size_t members = sky_group_count(groups, tag);
    tag_chart *chart = members >= FEWEST_CHARTED ? find_or_add_chart(atlas, tag) : NULL;
    if (!chart)
        return NULL;
    size_t price = (chart->pin_count ? chart->loose_count : members) * PRICE_OF_PLACING;
    chart->earnings = SKY_MIN(chart->earnings + members, members * PRICE_OF_PLACING);
    if (chart->earnings < price || (!chart->pin_count && !pin_all(atlas, chart, sky_group_list(groups, tag))))
        return NULL;
    chart->earnings -= price;
    while (chart->first_loose)
        place(atlas, chart->first_loose);
    return &chart->tree;
}

void sky_atlas_free(sky_atlas *atlas)
{
    for (size_t i = 0; i < atlas->charts.capacity; i++)
        if (atlas->charts.entries[i].key)
            free(atlas->charts.entries[i].value);
    sky_index_free(&atlas->charts);
    sky_array_free(&atlas->slots);
    sky_arena_free(&atlas->memory);
    *atlas = (sky_atlas){0};
}

/* Changes in the scene */

void sky_atlas_note_join(sky_atlas *atlas, sky_group_key group, sky_entity *entity)
{
    tag_chart *chart = sky_index_get(&atlas->charts, group);
    if (chart && chart->pin_count)
        pin_or_start_over(atlas, chart, entity);
}

/* Scripts can make up tags without end, so a chart goes with the last entity that has its tag. */
void sky_atlas_note_leave(sky_atlas *atlas, const sky_groups *groups, sky_group_key group,
                          const sky_entity *entity)
{
    tag_chart *chart = sky_index_get(&atlas->charts, group);
    if (!chart)
        return;
    if (chart->pin_count)
        remove_pin(atlas, chart, entity);
    if (sky_group_count(groups, group) == 0) {
        sky_index_remove(&atlas->charts, group);
        free(chart);
    }
}

void sky_atlas_note_move(sky_atlas *atlas, const sky_entity *entity)
{
    if (entity->slot < atlas->slots.count)
        SKY_EACH(pin, atlas->slots.items[entity->slot])
            loosen(pin);
}
