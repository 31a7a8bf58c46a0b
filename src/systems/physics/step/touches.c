/* Who touches whom, and for whom that is news. */
#include "systems/physics/internal.h"

sky_touch_list sky_physics_contacts(const sky_physics *physics)
{
    return (sky_touch_list){physics->state.news.items, physics->state.news.count};
}

void sky_physics_note_touch(sky_physics *physics, const sky_touch *touch)
{
    sky_touch noted = *touch;
    noted.has_ended = false;
    if (noted.a > noted.b) {
        SKY_SWAP(noted.a, noted.b);
        noted.normal = narrow(times(widen(noted.normal), -1));
    }
    if (noted.a != noted.b)
        (void)sky_array_push(&physics->found, noted);
}

void sky_note_touch(sky_physics *physics, const sky_solid *a, const sky_solid *b, bool is_trigger, dvec point,
                    dvec normal)
{
    const dvec closing = sub(sky_velocity_at(&b->mover, point), sky_velocity_at(&a->mover, point));
    const double speed = fmin(fmax(dot(closing, normal), 0), 2 * SKY_TOP_SPEED);
    const double x = a->mover.mass, y = b->mover.mass, mass = x > 0 && y > 0 ? x * y / (x + y) : x + y;
    sky_physics_note_touch(physics,
                           &(sky_touch){a->id, b->id, is_trigger, false, narrow(point), narrow(normal),
                                        (float)speed, is_trigger ? 0 : (float)(speed * mass)});
}

/* The hardest touch of each pair comes first. */
static int by_pair_and_speed(const void *left, const void *right)
{
    const sky_touch *x = left, *y = right;
    const int order = sky_by_touch(x, y);
    if (order != 0 || x->speed != y->speed)
        return order != 0 ? order : x->speed > y->speed ? -1 : 1;
    /* Any fixed order will do for the rest, so bits are compared. */
    /* NOLINTNEXTLINE(bugprone-suspicious-memory-comparison,cert-exp42-c,cert-flp37-c) */
    return memcmp(&x->point, &y->point,
                  offsetof(sky_touch, impulse) + sizeof x->impulse - offsetof(sky_touch, point));
}

/* Whether a step would not have looked: a sleeper does not, and nothing that is fixed looks for a sleeper. */
static bool is_dormant(const sky_physics *physics, const sky_pairing *pair)
{
    const sky_solid *a = sky_solid_of(&physics->solids, pair->a),
                    *b = sky_solid_of(&physics->solids, pair->b);
    return a && b && (sky_is_dynamic(a) || sky_is_dynamic(b)) &&
           !(sky_is_dynamic(a) && a->errand.has_moved) && !(sky_is_dynamic(b) && b->errand.has_moved);
}

void sky_settle_touches(sky_physics *physics)
{
    const sky_touches *found = &physics->found;
    const sky_pairings *before = &physics->state.touching;
    sky_pairings *now = &physics->next_touching;
    sky_touches *news = &physics->state.news;
    const size_t most = found->count + before->count;
    if (!sky_array_reserve(now, most) || !sky_array_reserve(news, most))
        return;
    sky_sort(&physics->found, by_pair_and_speed);
    now->count = 0;
    for (size_t old = 0, fresh = 0; old < before->count || fresh < found->count;) {
        const sky_pairing pair =
            fresh < found->count ? sky_pairing_of(&found->items[fresh]) : (sky_pairing){UINT64_MAX};
        const int order = old < before->count ? sky_by_pairing(&before->items[old], &pair) : 1;
        if (order < 0) {
            const sky_pairing *unseen = &before->items[old++];
            if (is_dormant(physics, unseen))
                now->items[now->count++] = *unseen;
            else
                news->items[news->count++] = (sky_touch){unseen->a, unseen->b, unseen->is_trigger, true};
            continue;
        }
        now->items[now->count++] = pair;
        if (order > 0)
            news->items[news->count++] = found->items[fresh];
        old += order == 0;
        for (const size_t first = fresh;
             fresh < found->count && sky_by_touch(&found->items[fresh], &found->items[first]) == 0;)
            fresh++;
    }
    SKY_SWAP(physics->state.touching, physics->next_touching);
}
