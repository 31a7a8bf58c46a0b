/* What a replay keeps of each tick, to tell whether another run is the same.
 *
 * Unlike the play's hash it covers only what a game can be seen to do, and nothing of its code. So a replay
 * still holds after a change to a script, or to the engine, that changes nothing. */
#pragma once
#include "sim/sim.h"

/* With h for the hash of an entity, `sum` adds up h and `moment` adds up id * h, modulo a prime. When one
 * entity differs between two digests, the ratio of the two differences is its id. */
typedef struct sky_digest {
    uint32_t world, sum, moment;
} sky_digest;

enum { SKY_DIGEST_TEXT_SIZE = 24 };

sky_digest sky_digest_of(const sky_sim *sim);
void sky_digest_write(sky_buf *out, sky_digest digest);

/* From SKY_DIGEST_TEXT_SIZE hex digits. */
bool sky_digest_read(const char *text, sky_digest *digest);

static inline bool sky_digests_differ_in_entities(sky_digest a, sky_digest b)
{
    return a.sum != b.sum || a.moment != b.moment;
}

/* The only entity that differs, which the scene may lack. 0 when there are several, or none. */
sky_id sky_digest_culprit(sky_digest a, sky_digest b, const sky_scene *scene);
