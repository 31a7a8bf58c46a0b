/* How agents keep apart.
 *
 * From afar, each picks the velocity near its wish that puts off a collision longest, and prefers the right.
 * Up close there is a right of way, which is a total order. Whoever has it may press into the other, who
 * backs off, and presses deeper the longer it is stuck. A character cannot, and has the jam around it back
 * off instead. So the first in any jam gets on, and none lasts. */
#include "systems/navigation/agents/mover.h"

/* In seconds: how far it looks ahead, and how long it is stuck before it presses deeper. */
#define HORIZON 2.0f
#define PATIENCE 1.5f
#define LONGEST_STUCK 5.0f

static bool is_fixed(const sky_nav_mover *m)
{
    return m->agent.avoidance == SKY_AVOID_NONE || m->agent.speed == 0;
}

static bool is_still(const sky_nav_mover *m)
{
    return !m->agent.navigating && sky_vec3_equal(m->velocity, (sky_vec3){0, 0, 0});
}

static int standing(const sky_nav_mover *m)
{
    return is_fixed(m) ? 3 : !m->agent.navigating ? 0 : m->walker->is_partial ? 1 : 2;
}

/* Two that are idle have none over each other. */
static bool has_right_of_way(const sky_nav_mover *m, const sky_nav_mover *other)
{
    if (standing(m) != standing(other) || standing(m) == 0)
        return standing(m) > standing(other);
    return m->remaining != other->remaining ? m->remaining < other->remaining
                                            : m->entity->id < other->entity->id;
}

/* Swerving */

typedef struct threat {
    sky_vec3 offset, velocity;
    float room; /* the squared distance, less the squared one at which they touch */
} threat;

typedef struct outlook {
    threat threats[SKY_MOST_NEIGHBORS];
    size_t count;
    float horizon;
} outlook;

/* There is no use in swerving for one who stands on the goal, or once it has led nowhere. */
static bool is_to_make_way(const sky_nav_mover *m, const sky_nav_mover *other)
{
    const sky_nav_walker *w = m->walker;
    const float reach = m->agent.radius + other->agent.radius;
    const bool is_on_goal = sky_level_distance(other->feet, w->n.corners[w->corner_count - 1]) < 2 * reach;
    return other->entity->id == w->followed ||
           (has_right_of_way(m, other) &&
            (w->n.stuck > PATIENCE / 3 || (is_on_goal && !other->agent.navigating)));
}

static outlook look_out(const sky_nav_mover *m, const sky_neighbors *neighbors, float speed)
{
    const float margin = 1.1f;
    outlook view = {.horizon = SKY_MIN(HORIZON, m->remaining / speed)};
    for (size_t i = 0; i < neighbors->count; i++) {
        const sky_nav_mover *other = neighbors->items[i];
        const sky_vec3 offset = sky_level(sky_vec3_sub(other->feet, m->feet));
        const float reach = margin * (m->agent.radius + other->agent.radius);
        if (!is_to_make_way(m, other))
            view.threats[view.count++] =
                (threat){offset, other->velocity, sky_vec3_dot(offset, offset) - reach * reach};
    }
    return view;
}

/* 0 when no collision lies within the horizon, and the more the sooner one does. */
static float danger(const outlook *view, sky_vec3 velocity)
{
    const float soonest = 0.15f;
    float seconds = view->horizon;
    for (const threat *t = view->threats; t < view->threats + view->count; t++) {
        const sky_vec3 closing = sky_vec3_sub(velocity, t->velocity);
        const float toward = sky_vec3_dot(closing, t->offset), squared = sky_vec3_dot(closing, closing);
        const float discriminant = toward * toward - squared * t->room;
        if (toward > 0 && discriminant > 0)
            seconds = SKY_MIN(seconds, t->room / (toward + sqrtf(discriminant)));
    }
    return 1 / SKY_MAX(seconds, soonest) - 1 / SKY_MAX(view->horizon, soonest);
}

static sky_vec3 swerve(const sky_nav_mover *m, const sky_neighbors *neighbors)
{
    /* Ahead and to the right, as shares of the wish. */
    static const float choices[][2] = {
        {0.99f, 0.14f},  {0.95f, 0.31f},  {0.85f, 0.53f},  {0.64f, 0.77f},  {0.26f, 0.97f},  {0.5f, 0.35f},
        {0.99f, -0.14f}, {0.95f, -0.31f}, {0.85f, -0.53f}, {0.64f, -0.77f}, {0.26f, -0.97f}, {0.5f, -0.35f},
        {0.75f, 0},      {0.5f, 0},       {0.25f, 0},      {0, 0},
    };
    const float fear = 1, habit = 0.3f, left_handicap = 0.05f, speed = sky_vec3_length(m->wish);
    if (speed < 1e-3f)
        return m->wish;
    const outlook view = look_out(m, neighbors, speed);
    const float ahead = danger(&view, m->wish);
    if (ahead == 0)
        return m->wish;
    const sky_vec3 right = {-m->wish.z, 0, m->wish.x}, current = m->walker->n.velocity;
    sky_vec3 best = m->wish;
    float least = fear * ahead + habit * sky_vec3_distance(best, current) / speed;
    for (size_t i = 0; i < SKY_COUNT(choices); i++) {
        const sky_vec3 v =
            sky_vec3_add(sky_vec3_scale(m->wish, choices[i][0]), sky_vec3_scale(right, choices[i][1]));
        const float cost = (sky_vec3_distance(v, m->wish) + habit * sky_vec3_distance(v, current)) / speed +
                           (choices[i][1] < 0 ? left_handicap : 0) + fear * danger(&view, v);
        if (cost < least) {
            least = cost;
            best = v;
        }
    }
    return best;
}

/* Touching */

/* Two in one place part in a direction that their ids choose. */
static sky_vec3 direction_to(const sky_nav_mover *m, const sky_nav_mover *other)
{
    const sky_vec3 offset = sky_level(sky_vec3_sub(other->feet, m->feet));
    if (sky_vec3_length(offset) > 1e-4f)
        return sky_vec3_normalize(offset);
    sky_vec3 direction = {0, 0, 0};
    sky_sincos_degrees((float)((m->entity->id + other->entity->id) * 137 % 360), &direction.x, &direction.z);
    return m->entity->id < other->entity->id ? direction : sky_vec3_negate(direction);
}

static float gap_to(const sky_nav_mover *m, const sky_nav_mover *other)
{
    return sky_level_distance(m->feet, other->feet) - m->agent.radius - other->agent.radius;
}

/* How fast it may close in on the other, who may be coming just as fast. */
static float allowed_approach(const sky_nav_mover *m, const sky_nav_mover *other, float dt)
{
    const float press = 0.1f, press_a_second = 0.3f;
    const float depth =
        has_right_of_way(other, m) ? 0 : press + press_a_second * SKY_MAX(m->walker->n.stuck - PATIENCE, 0);
    const float room = gap_to(m, other) + depth * (m->agent.radius + other->agent.radius);
    return depth >= 1 ? INFINITY : SKY_MAX(room, 0) / (2 * dt);
}

static sky_vec3 hold_back(sky_vec3 velocity, sky_vec3 direction, float allowed)
{
    const float excess = sky_vec3_dot(velocity, direction) - allowed;
    return excess > 0 ? sky_vec3_sub(velocity, sky_vec3_scale(direction, excess)) : velocity;
}

/* The meters that a character asks of the others in its jam, since those next to it may have no room. */
static float berth_for(const sky_nav_mover *m, const sky_nav_mover *other)
{
    const float radii_a_second = 2;
    if (!other->character || m->stuck <= PATIENCE / 3)
        return 0;
    return SKY_MAX(other->stuck - 1.5f * PATIENCE, 0) * radii_a_second * other->agent.radius;
}

/* Two that stand still are left as they are, however near. */
static sky_vec3 back_off(const sky_nav_mover *m, const sky_neighbors *neighbors, sky_vec3 velocity)
{
    const float recoil = 25, slack = 0.005f;
    for (size_t i = neighbors->count; i-- > 0;) {
        const sky_nav_mover *other = neighbors->items[i];
        const float overlap = berth_for(m, other) - gap_to(m, other) - slack;
        if (overlap > 0 && !has_right_of_way(m, other) && !(is_still(m) && is_still(other)))
            velocity = hold_back(velocity, direction_to(m, other), -recoil * overlap);
    }
    return sky_vec3_limit(velocity, m->agent.speed);
}

/* It slides along those that it meets, and slows down where that is not enough. */
static sky_vec3 keep_clear(const sky_nav_mover *m, const sky_neighbors *neighbors, sky_vec3 velocity,
                           float dt)
{
    const float tolerance = 0.01f;
    sky_vec3 directions[SKY_MOST_NEIGHBORS];
    float allowed[SKY_MOST_NEIGHBORS];
    size_t count = 0;
    for (size_t i = 0; i < neighbors->count; i++) {
        allowed[count] = allowed_approach(m, neighbors->items[i], dt);
        if (allowed[count] < m->agent.speed)
            directions[count++] = direction_to(m, neighbors->items[i]);
    }
    for (size_t i = 0; i < 3 * count; i++)
        velocity = hold_back(velocity, directions[i % count], allowed[i % count]);
    for (size_t i = 0; i < count; i++) {
        const float approach = sky_vec3_dot(velocity, directions[i]);
        if (approach > allowed[i] + tolerance)
            velocity = sky_vec3_scale(velocity, (allowed[i] + tolerance) / approach);
    }
    return velocity;
}

/* One that waits for its turn keeps its patience. The first in a jam waits for no one. */
static bool is_queuing(const sky_nav_mover *m, const sky_neighbors *neighbors)
{
    for (size_t i = 0; i < neighbors->count; i++) {
        const sky_nav_mover *other = neighbors->items[i];
        if (has_right_of_way(other, m) && !is_fixed(other) && gap_to(m, other) < m->agent.radius)
            return true;
    }
    return false;
}

static void count_stuck(sky_nav_mover *m, const sky_neighbors *neighbors, float dt)
{
    const bool gains = sky_vec3_dot(m->velocity, m->wish) >= 0.3f * sky_vec3_dot(m->wish, m->wish);
    const float longest = is_queuing(m, neighbors) ? PATIENCE : LONGEST_STUCK;
    const float stuck = SKY_CLAMP(m->walker->n.stuck + (gains ? -dt : dt), 0, longest);

    /* A character that a crate holds up must not keep the others off for good. */
    m->walker->n.stuck = m->character && stuck == LONGEST_STUCK ? 0 : stuck;
}

/* Many cannot stand on one point. */
static bool is_crowded_out(const sky_nav_mover *m, const sky_neighbors *neighbors)
{
    const sky_nav_walker *w = m->walker;
    if (w->n.stuck <= PATIENCE / 3 || w->corner_count != 1 || w->is_partial)
        return false;
    for (size_t i = 0; i < neighbors->count; i++) {
        const sky_nav_mover *other = neighbors->items[i];
        if (!other->agent.navigating && other->walker->outcome == SKY_WALK_ARRIVED &&
            gap_to(m, other) < m->agent.radius &&
            sky_vec3_distance(other->agent.destination, m->agent.destination) <= m->agent.radius)
            return true;
    }
    return false;
}

void sky_nav_mover_steer(sky_nav_mover *m, const sky_neighbors *neighbors, float dt)
{
    sky_vec3 velocity = {0, 0, 0};
    if (m->agent.navigating) {
        count_stuck(m, neighbors, dt);
        m->has_arrived = is_crowded_out(m, neighbors);
        const sky_vec3 current = m->walker->n.velocity;
        const sky_vec3 change = sky_vec3_sub(swerve(m, neighbors), current);
        velocity = sky_level(sky_vec3_add(current, sky_vec3_limit(change, m->agent.acceleration * dt)));
    }
    m->next = keep_clear(m, neighbors, back_off(m, neighbors, velocity), dt);
}
