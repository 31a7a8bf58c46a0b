#include "systems/navigation/agents/walker.h"

#include <float.h>

enum { NUMBERS = sizeof(sky_nav_walker_numbers) / sizeof(float) };

uint64_t sky_nav_walker_digest(const void *walker)
{
    const sky_nav_walker *w = walker;
    const uint64_t parts[] = {w->entry.entity, w->followed,  w->map,     w->corner_count,
                              w->is_partial,   w->is_placed, w->outcome, sky_digest_of(&w->n, sizeof w->n)};
    return sky_digest_of(parts, sizeof parts);
}

sky_json *sky_nav_walker_to_json(const sky_nav_walker *walker, sky_arena *arena)
{
    float numbers[NUMBERS];
    memcpy(numbers, &walker->n, sizeof numbers);
    sky_json *json = sky_json_object(arena);
    sky_json_add(json, "followed", sky_json_uint(arena, walker->followed));
    sky_json_add(json, "map", sky_json_uint(arena, walker->map));
    sky_json_add(json, "corners", sky_json_uint(arena, walker->corner_count));
    sky_json_add(json, "partial", sky_json_bool(arena, walker->is_partial));
    sky_json_add(json, "placed", sky_json_bool(arena, walker->is_placed));
    sky_json_add(json, "outcome", sky_json_uint(arena, walker->outcome));
    sky_json_add(json, "numbers", sky_json_floats(arena, numbers, NUMBERS));
    return json;
}

static bool read_numbers(sky_nav_walker_numbers *out, const sky_json *json)
{
    float numbers[NUMBERS];
    size_t count = 0;
    SKY_JSON_EACH(item, json) {
        if (count == NUMBERS || !sky_json_is(item, SKY_JSON_NUMBER) || !(fabs(item->number) <= FLT_MAX))
            return false;
        numbers[count++] = (float)item->number;
    }
    if (count == NUMBERS)
        memcpy(out, numbers, sizeof numbers);
    return count == NUMBERS;
}

static bool is_true(const sky_json *json)
{
    return sky_json_is(json, SKY_JSON_BOOL) && json->boolean;
}

void sky_nav_walker_from_json(sky_nav_walker *walker, const sky_json *json)
{
    sky_nav_walker read = *walker = (sky_nav_walker){walker->entry};
    uint64_t corners, outcome;
    if (!sky_json_to_uint64(sky_json_get(json, "followed"), &read.followed) ||
        !sky_json_to_uint64(sky_json_get(json, "map"), &read.map) ||
        !sky_json_to_uint64(sky_json_get(json, "corners"), &corners) || corners > SKY_WALKER_CORNERS ||
        !sky_json_to_uint64(sky_json_get(json, "outcome"), &outcome) || outcome > SKY_WALK_STOPPED ||
        !read_numbers(&read.n, sky_json_get(json, "numbers")))
        return;
    read.corner_count = (uint32_t)corners;
    read.is_partial = is_true(sky_json_get(json, "partial"));
    read.is_placed = is_true(sky_json_get(json, "placed"));
    read.outcome = (sky_walk_outcome)outcome;
    *walker = read;
}
