/* Which parts have to be tested against each other. */
#include "scene/tree.h"
#include "systems/physics/internal.h"

bool sky_spend_work(sky_physics *physics, size_t tests)
{
    const bool can_pay = physics->work_left >= tests;
    physics->work_left = can_pay ? physics->work_left - tests : 0;
    physics->was_overworked |= !can_pay;
    return can_pay;
}

/* What only follows its transform would push its own ancestor along for ever, and a trigger that someone
 * carries is not for them. */
static bool rides_on(const sky_solid *rider, const sky_solid *carrier)
{
    return !sky_is_dynamic(rider) && carrier->motion != SKY_MOTION_STATIC && rider->entity->parent &&
           sky_entity_is_within(rider->entity, carrier->entity);
}

static bool may_meet(const sky_physics *physics, const sky_solid *a, const sky_solid *b)
{
    return a != b && !(physics->rules.layers.ignores[a->layer] >> b->layer & 1) && !rides_on(a, b) &&
           !rides_on(b, a) &&
           !(a->errand.is_jointed && sky_pairings_have(&physics->exempt, a->id, b->id, false));
}

typedef struct gathering {
    sky_physics *physics;
    const sky_solid_part *part;
    const sky_beam *beam;
    size_t room;
} gathering;

static bool gather(void *context, void *item)
{
    gathering *g = context;
    sky_solid_part *other = item;
    if (!beam_meets(g->beam, &other->span) || !may_meet(g->physics, g->part->solid, other->solid))
        return true;
    return g->room-- > 0 && sky_array_push(&g->physics->near, other);
}

static int by_owner(const void *left, const void *right)
{
    const sky_solid_part *a = *(sky_solid_part *const *)left, *b = *(sky_solid_part *const *)right;
    if (a->solid != b->solid)
        return a->solid->id < b->solid->id ? -1 : 1;
    return (a->number > b->number) - (a->number < b->number);
}

bool sky_find_neighbors(sky_physics *physics, const sky_span_tree *tree, const sky_solid_part *part,
                        const sky_beam *beam, size_t most)
{
    const size_t first = physics->near.count;
    if (physics->work_left == 0 ||
        !sky_span_tree_search(tree, beam, gather, &(gathering){physics, part, beam, most}) ||
        !sky_spend_work(physics, physics->near.count - first)) {
        physics->near.count = first;
        return false;
    }
    if (physics->near.count > first + 1)
        qsort(physics->near.items + first, physics->near.count - first, sizeof(sky_solid_part *), by_owner);
    return true;
}
