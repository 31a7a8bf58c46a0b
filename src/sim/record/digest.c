#include "sim/record/digest.h"

#include <inttypes.h>

#include "base/number.h"
#include "sim/play.h"

static const uint64_t prime = 4294967291; /* the largest below 2^32 */

/* A fresh hasher would be cleared from end to end. */
static uint64_t finish_and_restart(sky_hasher *hasher)
{
    uint64_t hash = sky_hash_finish(hasher);
    hasher->digest = hasher->pending = 0;
    return hash;
}

sky_digest sky_digest_of(const sky_sim *sim)
{
    sky_index known = {0};
    sky_hasher hasher = {.known = &known};
    uint64_t sum = 0, moment = 0;
    SKY_SCENE_EACH(entity, sim->scene) {
        sky_entity_hash_visible(entity, sim->scene->components, &hasher);
        uint64_t hash = finish_and_restart(&hasher) % prime;
        sum = (sum + hash) % prime;
        moment = (moment + entity->id % prime * hash) % prime;
    }
    sky_hash_number(&hasher, sim->vm.time);
    sky_hash_uint(&hasher, sim->vm.random.state);
    sky_hash_uint(&hasher, sim->scene->next_id);
    sky_fields_hash_changed(&hasher, &sky_environment_def, &sim->scene->environment);
    sky_events_hash(&sim->events, &hasher);
    sky_index_free(&known);
    return (sky_digest){(uint32_t)sky_hash_finish(&hasher), (uint32_t)sum, (uint32_t)moment};
}

void sky_digest_write(sky_buf *out, sky_digest digest)
{
    sky_buf_printf(out, "%08" PRIx32 "%08" PRIx32 "%08" PRIx32, digest.world, digest.sum, digest.moment);
}

bool sky_digest_read(const char *text, sky_digest *digest)
{
    return sky_parse_hex32(text, &digest->world) && sky_parse_hex32(text + 8, &digest->sum) &&
           sky_parse_hex32(text + 16, &digest->moment);
}

static uint64_t difference(uint32_t a, uint32_t b)
{
    return (a % prime + prime - b % prime) % prime;
}

/* By Fermat's little theorem. */
static uint64_t inverse(uint64_t number)
{
    uint64_t result = 1;
    for (uint64_t exponent = prime - 2; exponent > 0; exponent /= 2, number = number * number % prime)
        result = exponent % 2 ? result * number % prime : result;
    return result;
}

/* Several entities give a ratio that is as good as random, and so is almost never an id in use. */
sky_id sky_digest_culprit(sky_digest a, sky_digest b, const sky_scene *scene)
{
    uint64_t ratio = difference(a.moment, b.moment) * inverse(difference(a.sum, b.sum)) % prime;
    if (a.sum == b.sum)
        return 0;
    SKY_SCENE_EACH(entity, scene) {
        if (entity->id % prime == ratio)
            return entity->id;
    }
    return scene->next_id < prime / 1000 && ratio <= scene->next_id + SKY_MAX_TICK_SPAWNS ? ratio : 0;
}
