/* Finding an agent's neighbors. */
#include "systems/navigation/agents/mover.h"

enum { MOST_LOOKS = 96 };

typedef struct sky_grid_place {
    int32_t x, z;
    uint32_t next; /* the place of the next mover in its bucket, plus 1 */
} place;

static int32_t square_of(const sky_nav_mover_grid *grid, float meters)
{
    return fabsf(meters) < 1e8f ? (int32_t)floorf(meters / grid->square) : 0;
}

static size_t bucket_of(const sky_nav_mover_grid *grid, int32_t x, int32_t z)
{
    return ((uint32_t)x * 73856093U ^ (uint32_t)z * 19349663U) & (grid->firsts.count - 1);
}

bool sky_nav_mover_grid_fill(sky_nav_mover_grid *grid, const sky_nav_mover *movers, size_t count)
{
    size_t buckets = 16;
    while (buckets < 2 * count)
        buckets *= 2;
    if (!sky_array_reserve(&grid->firsts, buckets) || !sky_array_reserve(&grid->places, count))
        return false;
    grid->movers = movers;
    grid->firsts.count = buckets;
    memset(grid->firsts.items, 0, buckets * sizeof *grid->firsts.items);
    grid->square = 1.5f;
    for (size_t i = 0; i < count; i++)
        grid->square = SKY_MAX(grid->square, 2.5f * movers[i].agent.radius);
    for (size_t i = 0; i < count; i++) {
        const int32_t x = square_of(grid, movers[i].feet.x), z = square_of(grid, movers[i].feet.z);
        uint32_t *first = &grid->firsts.items[bucket_of(grid, x, z)];
        grid->places.items[i] = (place){x, z, *first};
        *first = (uint32_t)i + 1;
    }
    return true;
}

void sky_nav_mover_grid_free(sky_nav_mover_grid *grid)
{
    sky_array_free(&grid->firsts);
    sky_array_free(&grid->places);
}

typedef struct search {
    const sky_nav_mover *mover;
    size_t wanted, looks;
    sky_neighbors found;
    float distances[SKY_MOST_NEIGHBORS];
} search;

static void consider(search *s, const sky_nav_mover *other)
{
    const sky_nav_mover *m = s->mover;
    const float rise = other->feet.y - m->feet.y, distance = sky_level_distance(m->feet, other->feet);
    if (other == m || !(rise < m->agent.height && -rise < other->agent.height) || !isfinite(distance))
        return;
    size_t at = s->found.count;
    if (at < s->wanted)
        s->found.count++;
    else if (distance >= s->distances[--at])
        return;
    for (; at > 0 && distance < s->distances[at - 1]; at--) {
        s->distances[at] = s->distances[at - 1];
        s->found.items[at] = s->found.items[at - 1];
    }
    s->distances[at] = distance;
    s->found.items[at] = other;
}

static void search_square(search *s, const sky_nav_mover_grid *grid, int32_t x, int32_t z)
{
    for (uint32_t i = grid->firsts.items[bucket_of(grid, x, z)]; i > 0 && s->looks < MOST_LOOKS; s->looks++) {
        const place *there = &grid->places.items[i - 1];
        if (there->x == x && there->z == z)
            consider(s, &grid->movers[i - 1]);
        i = there->next;
    }
}

sky_neighbors sky_nav_mover_grid_near(const sky_nav_mover_grid *grid, const sky_nav_mover *mover)
{
    static const struct {
        int neighbors, rings;
    } care[] = {[SKY_AVOID_NONE] = {0, -1}, {4, 2}, {8, 3}, {SKY_MOST_NEIGHBORS, 4}};
    const int level = mover->agent.avoidance;
    const int rings = mover->agent.navigating ? care[level].rings : SKY_MIN(care[level].rings, 1);
    const place *home = &grid->places.items[mover - grid->movers];
    search s = {mover, (size_t)care[level].neighbors};
    for (int ring = 0; ring <= rings && (ring <= 1 || s.found.count < s.wanted); ring++) {
        for (int z = -ring; z <= ring; z++) {
            for (int x = -ring; x <= ring; x += abs(z) == ring ? 1 : 2 * ring)
                search_square(&s, grid, home->x + x, home->z + z);
        }
    }
    return s.found;
}
