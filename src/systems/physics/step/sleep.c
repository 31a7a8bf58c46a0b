/* Sleeping. Whether a sleeper wakes follows from the scene and its marks alone. The suspects only tell whose
 * marks are worth working out again, so it makes no difference that after a rewind everyone is one. */
#include "systems/physics/internal.h"
#include "systems/physics/world/mark.h"

#define DROWSY_SECONDS 0.5f
#define FIDGET 0.015 /* how far a point of a body may stray in that time */

/* Marks */

static uint64_t mark_of_part(const sky_solid_part *part)
{
    const sky_convex *shape = &part->form.convex;
    uint64_t mark =
        mark_uint(mark_uint(mark_uint(part->id, part->solid->id), part->form.source), shape->kind);
    mark = mark_vec(mark_frame(mark, &shape->frame), shape->size);
    mark = mark_vec(mark, vec(shape->radius, part->friction, part->restitution));
    return mark_uint(mark, (uint64_t)part->solid->layer * 2 + part->is_trigger);
}

typedef struct survey {
    sky_beam beam;
    sky_solid *solid;
    uint64_t sum;
} survey;

static bool add_to_survey(void *context, void *item)
{
    survey *s = context;
    const sky_solid_part *part = item;
    if (beam_meets(&s->beam, &part->span))
        s->sum += mark_of_part(part);
    return true;
}

static uint64_t mark_of(const sky_physics *physics, const sky_solid *solid)
{
    const sky_rigid_body *body = solid->body;
    uint64_t mark =
        mark_vec(mark_uint(physics->rules.mark, solid->id),
                 vec(body->mass, body->gravity_scale, body->lock_position * 8 + body->lock_rotation));
    mark = mark_vec(mark_vec(mark, widen(body->velocity)), widen(body->angular_velocity));
    SKY_EACH(part, solid->parts) {
        survey around = {{span_grown(part->span, SKY_NEARBY)}, .sum = mark_of_part(part)};
        sky_span_tree_search(&physics->solids.fixed, &around.beam, add_to_survey, &around);
        mark = mark_uint(mark, around.sum);
    }
    return mark >> 24 | 1; /* so that no sum of them wraps round to 0 */
}

/* Waking */

void sky_wake(sky_physics *physics, sky_solid *solid)
{
    if (!sky_is_dynamic(solid))
        return;
    sky_body_state *state = solid->errand.state;
    physics->has_lost_sleepers |= state->island != state->mark;
    state->island = state->mark = 0;
    state->still = 0;
}

static bool is_asleep(const sky_solid *solid)
{
    return sky_is_dynamic(solid) && !sky_is_awake(solid);
}

void sky_wake_islands(sky_physics *physics)
{
    if (!physics->has_lost_sleepers)
        return;
    sky_index *firsts = &physics->islands;
    sky_index_clear(firsts);
    SKY_EACH_SOLID(solid, &physics->solids.movers)
    {
        if (!is_asleep(solid))
            continue;
        const sky_body_state *state = solid->errand.state;
        sky_solid *first = sky_index_get(firsts, state->island);
        if (first)
            first->errand.mark_sum += state->mark;
        else if (sky_index_put(firsts, state->island, solid))
            solid->errand.mark_sum = state->mark;
    }
    SKY_EACH_SOLID(solid, &physics->solids.movers)
    {
        const sky_solid *first = is_asleep(solid) ? sky_index_get(firsts, solid->errand.state->island) : NULL;
        if (is_asleep(solid) && (!first || first->errand.mark_sum != solid->errand.state->island))
            sky_wake(physics, solid);
    }
    physics->has_lost_sleepers = false;
}

/* Falling asleep */

/* Those of `awake` whose leader is not restless. */
static void lay_down(sky_physics *physics)
{
    size_t count = 0;
    SKY_EACH_SOLID(solid, &physics->awake)
    {
        if (!sky_is_dynamic(solid) || sky_leader_of(solid)->errand.is_restless)
            continue;
        physics->awake.items[count++] = solid;
        sky_leader_of(solid)->errand.mark_sum = 0;
        sky_set_velocities(physics, solid, vec(0, 0, 0), vec(0, 0, 0));
    }
    physics->awake.count = count;
    SKY_EACH_SOLID(solid, &physics->awake)
    sky_leader_of(solid)->errand.mark_sum += solid->errand.state->mark = mark_of(physics, solid);
    SKY_EACH_SOLID(solid, &physics->awake)
    solid->errand.state->island = sky_leader_of(solid)->errand.mark_sum;
    sky_solids_update(&physics->solids, physics->scene);
}

static bool is_pushed(const sky_body_state *state)
{
    return !is_zero(widen(state->force)) || !is_zero(widen(state->torque));
}

static bool starts_asleep(const sky_solid *solid)
{
    return sky_is_awake(solid) && solid->errand.is_new && !solid->body->start_awake &&
           !solid->errand.is_driven && is_zero(solid->mover.velocity) && is_zero(solid->mover.spin) &&
           !is_pushed(solid->errand.state);
}

static bool join_if_dormant(void *context, void *item)
{
    const survey *s = context;
    const sky_solid_part *part = item;
    if (starts_asleep(part->solid) && beam_meets(&s->beam, &part->span))
        sky_join_islands(s->solid, part->solid);
    return true;
}

/* Those that start asleep next to each other make an island, so that a stack falls when its foot is taken. */
static void lay_down_the_new(sky_physics *physics)
{
    physics->awake.count = 0;
    SKY_EACH_SOLID(solid, &physics->solids.movers)
    if (starts_asleep(solid))
        solid->errand.leader = physics->awake.items[physics->awake.count++] = solid;
    SKY_EACH_SOLID(solid, &physics->awake)
    {
        SKY_EACH(part, solid->parts) {
            survey around = {{span_grown(part->span, SKY_NEARBY)}, solid};
            if (sky_spend_work(physics, 1 + physics->awake.count / 256))
                sky_span_tree_search(&physics->solids.dynamic, &around.beam, join_if_dormant, &around);
        }
    }
    lay_down(physics);
}

void sky_rouse(sky_physics *physics)
{
    const bool doubts_all = physics->slept_under != physics->rules.mark;
    physics->slept_under = physics->rules.mark;
    physics->has_lost_sleepers |= physics->solids.has_restarted;
    physics->solids.has_restarted = false;
    SKY_EACH_SOLID(solid, &physics->solids.movers)
    {
        const sky_body_state *state = solid->errand.state;
        if (is_pushed(state) ||
            (is_asleep(solid) && (solid->is_suspect || doubts_all) && mark_of(physics, solid) != state->mark))
            sky_wake(physics, solid);
        solid->is_suspect = false;
    }
    sky_wake_islands(physics);
    if (physics->rules.settings.allow_sleep)
        lay_down_the_new(physics);
}

/* About how far its farthest point has strayed from the anchor. */
static double straying(const sky_solid *solid)
{
    const sky_rigid_frame anchor = sky_frame_of(&solid->errand.state->anchor, NULL);
    double reach = 0.25, turn = 0;
    SKY_EACH(part, solid->parts) {
        const dvec half = span_half(part->span);
        reach = SKY_MAX(reach, SKY_MAX(SKY_MAX(half.x, half.y), half.z));
    }
    for (int i = 0; i < 3; i++)
        turn = SKY_MAX(turn, length(sub(solid->frame.axes[i], anchor.axes[i])));
    return length(sub(solid->frame.origin, anchor.origin)) + turn * reach;
}

/* However weak gravity is, what falls freely must not stop. */
static bool falls_freely(const sky_physics *physics, sky_solid *solid)
{
    const dvec pull = times(widen(physics->rules.settings.gravity), solid->body->gravity_scale);
    return !sky_leader_of(solid)->errand.is_held &&
           !is_zero(sky_without_axes(pull, solid->mover.locked_axes));
}

void sky_lull(sky_physics *physics, float seconds)
{
    SKY_EACH_SOLID(solid, &physics->awake)
    {
        if (!sky_is_dynamic(solid))
            continue;
        sky_body_state *state = solid->errand.state;
        state->still = SKY_MIN(state->still + seconds, DROWSY_SECONDS);
        if (!(straying(solid) <= FIDGET)) {
            state->anchor = *sky_entity_world(solid->entity);
            state->still = 0;
        }
        sky_leader_of(solid)->errand.is_restless |=
            state->still < DROWSY_SECONDS || solid->errand.is_driven ||
            !physics->rules.settings.allow_sleep || falls_freely(physics, solid);
    }
    lay_down(physics);
}
