#include "render/scatter.h"

#include "base/index.h"
#include "base/random.h"
#include "scene/tree.h"

/* Meters. It keeps the number of a cell small. */
#define SMALLEST_CELL 1e-3

/* The spots so far, in square cells as wide as the spacing: a spot can crowd only those of nine cells. */
typedef struct grid {
    double spacing;
    sky_index cells; /* to the cell's latest member */
    struct member {
        sky_vec3 position;
        const struct member *next;
    } * members;
    size_t count;
} grid;

static int64_t cell_of(const grid *taken, float coordinate)
{
    return (int64_t)floor(coordinate / fmax(taken->spacing, SMALLEST_CELL));
}

/* Cells that share a key only share a list. */
static uint64_t key_of(int64_t column, int64_t row)
{
    return ((uint64_t)column << 32) + ((uint64_t)row << 1) + 1;
}

static bool is_crowded(const grid *taken, sky_vec3 position)
{
    int64_t column = cell_of(taken, position.x), row = cell_of(taken, position.z);
    for (int i = 0; i < 9; i++) {
        const struct member *first =
            sky_index_get(&taken->cells, key_of(column + i % 3 - 1, row + i / 3 - 1));
        SKY_EACH(other, first) {
            double across = (double)other->position.x - position.x,
                   along = (double)other->position.z - position.z;
            if (across * across + along * along < taken->spacing * taken->spacing)
                return true;
        }
    }
    return false;
}

static bool take(grid *taken, sky_vec3 position)
{
    uint64_t key = key_of(cell_of(taken, position.x), cell_of(taken, position.z));
    struct member *member = &taken->members[taken->count++];
    *member = (struct member){position, sky_index_get(&taken->cells, key)};
    return sky_index_put(&taken->cells, key, member);
}

static float draw_from(sky_random *random, sky_range range)
{
    return (float)(range.from + ((double)range.to - range.from) * sky_random_unit(random));
}

static sky_vec3 draw_position(sky_random *random, const sky_scatter_rules *rules)
{
    float x, z;
    do {
        x = sky_random_unit(random) - 0.5f;
        z = sky_random_unit(random) - 0.5f;
    } while (rules->round && x * x + z * z > 0.25f);
    return sky_vec3_add(rules->center, (sky_vec3){x * rules->width, 0, z * rules->depth});
}

static bool drop(const sky_scatter_rules *rules, sky_vec3 *position)
{
    sky_ray from_the_sky = {{position->x, 4 * SKY_DRAWING_REACH, position->z}, {0, -1, 0}};
    sky_hit hit;
    if (!sky_surfaces_cast(rules->surfaces, from_the_sky, &hit))
        return false;
    position->y = hit.point.y;
    return !rules->only_on || sky_entity_is_within(hit.entity, rules->only_on);
}

static bool try_spot(sky_scattering *result, const sky_scatter_rules *rules, grid *taken, sky_random *random)
{
    sky_spot spot = {draw_position(random, rules)};
    if (taken->spacing > 0 && is_crowded(taken, spot.position)) {
        result->crowded++;
        return true;
    }
    if (rules->surfaces && !drop(rules, &spot.position)) {
        result->unsupported++;
        return true;
    }
    spot.yaw = draw_from(random, rules->yaw);
    spot.scale = draw_from(random, rules->scale);
    return take(taken, spot.position) && sky_array_push(&result->spots, spot);
}

bool sky_scatter(sky_scattering *result, const sky_scatter_rules *rules)
{
    sky_random random = sky_random_seeded(rules->seed);
    grid taken = {rules->min_distance, .members = calloc(rules->count, sizeof(struct member))};
    bool ok = taken.members;
    for (size_t i = 0; ok && i < rules->count * SKY_SCATTER_TRIES && result->spots.count < rules->count; i++)
        ok = try_spot(result, rules, &taken, &random);
    free(taken.members);
    sky_index_free(&taken.cells);
    return ok;
}
