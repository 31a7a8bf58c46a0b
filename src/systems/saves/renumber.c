#include "systems/saves/renumber.h"

#include "sim/play.h"
#include "value/tagged.h"

static void renumber_id(const sky_plan *plan, sky_json *json)
{
    sky_id id;
    const sky_saved_entity *item = sky_json_to_uint64(json, &id) ? sky_plan_find(plan, id) : NULL;
    const sky_json *now = item && item->entity && item->entity->id != id
                              ? sky_json_uint(plan->transfer->arena, item->entity->id)
                              : NULL;
    if (now) {
        json->number = now->number;
        json->digits = now->digits;
    }
}

static void renumber_values(const sky_plan *plan, const sky_json *json)
{
    if (json->kind == SKY_JSON_OBJECT && json->size == 1)
        renumber_id(plan, sky_json_get(json, SKY_ENTITY_TAG));
    SKY_JSON_EACH(item, json)
        renumber_values(plan, item);
}

static void renumber_links(const sky_plan *plan, const sky_component_def *def, const sky_json *fields)
{
    for (size_t i = 0; fields && i < def->field_count; i++) {
        if (def->fields[i].type == SKY_FIELD_LINK)
            renumber_id(plan, sky_json_get(sky_json_get(fields, def->fields[i].name), "id"));
    }
}

void sky_plan_renumber(const sky_plan *plan, sky_json *save)
{
    const sky_component_set *set = plan->transfer->sim->scene->components;
    bool differs = false;
    for (size_t i = 0; i < plan->items.count; i++)
        differs |=
            plan->items.items[i].entity && plan->items.items[i].entity->id != plan->items.items[i].saved_id;
    if (!differs)
        return;
    renumber_values(plan, save);
    for (size_t i = 0; i < plan->items.count; i++) {
        const sky_json *image = plan->items.items[i].image;
        renumber_id(plan, sky_json_get(image, "parent"));
        renumber_id(plan, sky_json_get(sky_json_get(image, "prefab"), "instance"));
        for (size_t j = 0; j < set->count; j++)
            renumber_links(plan, set->defs[j],
                           sky_json_get(sky_json_get(image, "components"), set->defs[j]->name));
    }
}
