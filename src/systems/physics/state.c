#include "systems/physics/state.h"

static int compare(uint64_t a, uint64_t b)
{
    return (a > b) - (a < b);
}

int sky_by_leading_id(const void *left, const void *right)
{
    return compare(*(const sky_id *)left, *(const sky_id *)right);
}

int sky_by_load(const void *left, const void *right)
{
    const sky_load_key *x = left, *y = right;
    return x->a != y->a   ? compare(x->a, y->a)
           : x->b != y->b ? compare(x->b, y->b)
                          : compare(x->place, y->place);
}

int sky_by_pairing(const void *left, const void *right)
{
    const sky_pairing *x = left, *y = right;
    return x->a != y->a   ? compare(x->a, y->a)
           : x->b != y->b ? compare(x->b, y->b)
                          : x->is_trigger - y->is_trigger;
}

int sky_by_touch(const void *left, const void *right)
{
    const sky_pairing x = sky_pairing_of(left), y = sky_pairing_of(right);
    return sky_by_pairing(&x, &y);
}

size_t sky_sorted_place(const void *items, size_t count, size_t size, const void *key,
                        int (*order)(const void *, const void *))
{
    size_t low = 0;
    while (low < count) {
        const size_t middle = (low + count) / 2;
        if (order((const char *)items + middle * size, key) < 0)
            low = middle + 1;
        else
            count = middle;
    }
    return low;
}

void *sky_sorted_insert(void *items, size_t *count, size_t size, const void *item,
                        int (*order)(const void *, const void *))
{
    const size_t place = sky_sorted_place(items, *count, size, item, order);
    char *at = (char *)items + place * size;
    memmove(at + size, at, ((*count)++ - place) * size);
    return memcpy(at, item, size);
}

#define FIND(array, key, order) \
    ((array)->count > 0 ? bsearch(key, (array)->items, (array)->count, sizeof(*(array)->items), order) : NULL)

sky_body_state *sky_body_state_of(const sky_physics_state *state, sky_id id)
{
    return FIND(&state->bodies, &id, sky_by_leading_id);
}

sky_tie *sky_tie_of(const sky_ties *ties, sky_id id)
{
    return FIND(ties, &id, sky_by_leading_id);
}

const sky_load *sky_load_of(const sky_physics_state *state, sky_load_key key)
{
    return FIND(&state->loads, &key, sky_by_load);
}

bool sky_pairings_have(const sky_pairings *pairings, sky_id a, sky_id b, bool is_trigger)
{
    const sky_pairing key = {SKY_MIN(a, b), SKY_MAX(a, b), is_trigger};
    return FIND(pairings, &key, sky_by_pairing) != NULL;
}

sky_body_state *sky_body_state_for(sky_physics_state *state, sky_id id)
{
    sky_body_states *bodies = &state->bodies;
    sky_body_state *known = sky_body_state_of(state, id);
    if (known || !sky_array_reserve(bodies, bodies->count + 1))
        return known;
    const sky_body_state fresh = {id, SKY_MOTION_UNSEEN};
    return sky_sorted_insert(bodies->items, &bodies->count, sizeof fresh, &fresh, sky_by_leading_id);
}

#define BYTES(array) ((array)->count * sizeof(*(array)->items))
#define COPY(to, from) \
    ((from)->count == 0 || \
     (sky_array_reserve(to, (from)->count) && \
      ((to)->count = (from)->count, memcpy((to)->items, (from)->items, BYTES(from)), true)))

bool sky_physics_state_copy(sky_physics_state *to, const sky_physics_state *from)
{
    return COPY(&to->bodies, &from->bodies) && COPY(&to->ties, &from->ties) &&
           COPY(&to->loads, &from->loads) && COPY(&to->touching, &from->touching) &&
           COPY(&to->news, &from->news);
}

void sky_physics_state_free(sky_physics_state *state)
{
    sky_array_free(&state->bodies);
    sky_array_free(&state->ties);
    sky_array_free(&state->loads);
    sky_array_free(&state->touching);
    sky_array_free(&state->news);
}

size_t sky_physics_state_weigh(const sky_physics_state *state)
{
    return BYTES(&state->bodies) + BYTES(&state->ties) + BYTES(&state->loads) + BYTES(&state->touching) +
           BYTES(&state->news);
}

static void hash_vec(sky_hasher *hasher, dvec v)
{
    for (int i = 0; i < 3; i++)
        sky_hash_number(hasher, v.at[i] + 0.0);
}

static void hash_body(sky_hasher *hasher, const sky_body_state *body)
{
    const sky_vec3 vectors[] = {body->anchor.x,
                                body->anchor.y,
                                body->anchor.z,
                                body->anchor.origin,
                                body->force,
                                body->torque,
                                {body->still, (float)body->motion}};
    sky_hash_uint(hasher, body->id);
    sky_hash_uint(hasher, body->mark);
    sky_hash_uint(hasher, body->island);
    for (size_t i = 0; i < SKY_COUNT(vectors); i++)
        hash_vec(hasher, widen(vectors[i]));
}

static void hash_tie(sky_hasher *hasher, const sky_tie *tie)
{
    const uint64_t numbers[] = {tie->id, tie->ends[0], tie->ends[1], tie->layout, tie->mark};
    for (size_t i = 0; i < SKY_COUNT(numbers); i++)
        sky_hash_uint(hasher, numbers[i]);
    for (int i = 0; i < 3; i++)
        hash_vec(hasher, tie->rest.axes[i]);
    hash_vec(hasher, tie->rest.origin);
    sky_hash_number(hasher, tie->length);
}

static void hash_load(sky_hasher *hasher, const sky_load *load)
{
    sky_hash_uint(hasher, load->key.a);
    sky_hash_uint(hasher, load->key.b);
    sky_hash_uint(hasher, load->key.place);
    sky_hash_number(hasher, load->seconds);
    for (int i = 0; i < SKY_PATCH_POINTS; i++) {
        hash_vec(hasher, widen(load->offsets[i]));
        hash_vec(hasher, widen(load->impulses[i]));
    }
}

static void hash_pairing(sky_hasher *hasher, sky_pairing pairing)
{
    sky_hash_uint(hasher, pairing.a);
    sky_hash_uint(hasher, pairing.b * 2 + pairing.is_trigger);
}

void sky_physics_state_hash(const sky_physics_state *state, sky_hasher *hasher)
{
    for (size_t i = 0; i < state->bodies.count; i++)
        hash_body(hasher, &state->bodies.items[i]);
    for (size_t i = 0; i < state->ties.count; i++)
        hash_tie(hasher, &state->ties.items[i]);
    for (size_t i = 0; i < state->loads.count; i++)
        hash_load(hasher, &state->loads.items[i]);
    for (size_t i = 0; i < state->touching.count; i++)
        hash_pairing(hasher, state->touching.items[i]);
    for (size_t i = 0; i < state->news.count; i++) {
        const sky_touch *touch = &state->news.items[i];
        hash_pairing(hasher, sky_pairing_of(touch));
        hash_vec(hasher, widen(touch->point));
        hash_vec(hasher, widen(touch->normal));
        hash_vec(hasher, vec(touch->speed, touch->impulse, touch->has_ended));
    }
}
