#include "editor/gizmo/hand.h"

#include "base/quaternion.h"
#include "editor/gizmo/placing.h"
#include "tools/preview.h"

#define SCALE_STEP 0.1f
#define LEAST_FACTOR 0.01f
#define READABLE_RING 0.25f /* the cosine below which a ring is too flat to follow round */

typedef struct sky_held_entity {
    sky_id id;
    sky_transform start;
    sky_vec3 world_position;
    sky_affine from_world; /* to its parent's space */
} held_entity;

bool sky_hand_take(sky_hand *hand, const sky_gizmo *gizmo, sky_handle handle, sky_screen_spot from,
                   sky_entity_list entities)
{
    hand->held.count = 0;
    *hand = (sky_hand){*gizmo, handle, from, .factor = 1, .held = hand->held};
    for (size_t i = 0; i < entities.count; i++) {
        sky_entity *entity = entities.items[i];
        held_entity held = {entity->id, entity->transform, sky_entity_world_position(entity)};
        if (sky_world_to_space_of(entity->parent, &held.from_world) && !sky_array_push(&hand->held, held))
            return false;
    }
    return true;
}

void sky_hand_free(sky_hand *hand)
{
    sky_array_free(&hand->held);
}

/* From the pointer to an amount. Where the pointer means nothing, the amount stays as it was. */

static float snapped(float value, float step)
{
    return step > 0 ? roundf(value / step) * step : value;
}

/* Where the pointer was at first and is now on a plane through the pivot, from the pivot. */
static bool meet_twice(const sky_hand *hand, sky_screen_spot to, sky_vec3 normal, sky_vec3 *first,
                       sky_vec3 *now)
{
    const sky_gizmo *gizmo = &hand->gizmo;
    if (!sky_sight_meet(&gizmo->sight, hand->from, gizmo->pivot, normal, first) ||
        !sky_sight_meet(&gizmo->sight, to, gizmo->pivot, normal, now))
        return false;
    *first = sky_vec3_sub(*first, gizmo->pivot);
    *now = sky_vec3_sub(*now, gizmo->pivot);
    return true;
}

/* An axis is followed on the plane through it that faces the eye. */
static bool measure_travel(const sky_hand *hand, sky_screen_spot to, sky_vec3 *travel)
{
    sky_vec3 normal = sky_gizmo_axis(&hand->gizmo, hand->handle), first, now;
    if (hand->handle <= SKY_HANDLE_Z)
        normal = sky_vec3_normalize(sky_vec3_cross(normal, sky_vec3_cross(hand->gizmo.toward_eye, normal)));
    if (!meet_twice(hand, to, normal, &first, &now))
        return false;
    *travel = sky_vec3_sub(now, first);
    return true;
}

static bool moves_along(sky_handle handle, int axis)
{
    return handle <= SKY_HANDLE_Z ? (int)handle == axis
                                  : handle == SKY_HANDLE_VIEW || (int)handle % 3 != axis;
}

/* Along the world's axes the pivot lands on the grid. Along others it goes whole steps. */
static void measure_shift(sky_hand *hand, sky_screen_spot to, bool snaps)
{
    const sky_gizmo *gizmo = &hand->gizmo;
    sky_vec3 travel;
    if (!measure_travel(hand, to, &travel))
        return;
    hand->shift = (sky_vec3){0, 0, 0};
    for (int i = 0; i < 3; i++) {
        const float start = gizmo->settings.is_local ? 0 : sky_vec3_dot(gizmo->pivot, gizmo->axes[i]);
        float meters = sky_vec3_dot(travel, gizmo->axes[i]);
        if (snaps)
            meters = snapped(start + meters, gizmo->settings.step) - start;
        if (moves_along(hand->handle, i))
            hand->shift = sky_vec3_add(hand->shift, sky_vec3_scale(gizmo->axes[i], meters));
    }
}

/* A flat ring turns like a wheel that the pointer rolls. */
static float rolled_degrees(const sky_hand *hand, sky_screen_spot to, sky_vec3 axis)
{
    const sky_view *view = &hand->gizmo.sight.view;
    const sky_vec3 tangent = sky_vec3_normalize(sky_vec3_cross(axis, hand->gizmo.toward_eye));
    const float pixels = (to.x - hand->from.x) * sky_vec3_dot(tangent, view->right) -
                         (to.y - hand->from.y) * sky_vec3_dot(tangent, view->up);
    return (float)sky_degrees(pixels / SKY_HANDLE_PIXELS);
}

static void measure_turn(sky_hand *hand, sky_screen_spot to, bool snaps)
{
    const sky_vec3 axis = sky_gizmo_axis(&hand->gizmo, hand->handle);
    sky_vec3 first, now;
    if (fabsf(sky_vec3_dot(axis, hand->gizmo.toward_eye)) < READABLE_RING) {
        hand->raw_degrees = rolled_degrees(hand, to, axis);
    } else if (meet_twice(hand, to, axis, &first, &now)) {
        const double angle =
            sky_atan2(sky_vec3_dot(sky_vec3_cross(first, now), axis), sky_vec3_dot(first, now));
        hand->raw_degrees += sky_wrap_degrees((float)sky_degrees(angle) - hand->raw_degrees);
    }
    hand->degrees = snaps ? snapped(hand->raw_degrees, hand->gizmo.settings.degrees) : hand->raw_degrees;
}

/* Pulling a handle by its own length doubles the size. */
static void measure_growth(sky_hand *hand, sky_screen_spot to, bool snaps)
{
    sky_vec3 travel;
    float growth;
    if (hand->handle == SKY_HANDLE_VIEW)
        growth = (to.x - hand->from.x + hand->from.y - to.y) / SKY_HANDLE_PIXELS;
    else if (measure_travel(hand, to, &travel))
        growth = sky_vec3_dot(travel, hand->gizmo.axes[hand->handle]) / hand->gizmo.reach;
    else
        return;
    hand->factor =
        snaps ? fmaxf(snapped(1 + growth, SCALE_STEP), SCALE_STEP) : fmaxf(1 + growth, LEAST_FACTOR);
}

/* From the amount to transforms */

/* The same turn in the parent's space. A mirror reverses it. */
static sky_vec3 turned_rotation(const held_entity *held, sky_vec3 axis, float degrees)
{
    const sky_affine *space = &held->from_world;
    const bool mirrors = sky_vec3_dot(sky_vec3_cross(space->x, space->y), space->z) < 0;
    const sky_quat turn =
        sky_quat_about(sky_vec3_normalize(sky_affine_direction(space, axis)), mirrors ? -degrees : degrees);
    return sky_quat_degrees(sky_quat_multiply(turn, sky_quat_of_degrees(held->start.rotation)));
}

static sky_vec3 stretch_of(const sky_hand *hand)
{
    return (sky_vec3){moves_along(hand->handle, 0) ? hand->factor : 1,
                      moves_along(hand->handle, 1) ? hand->factor : 1,
                      moves_along(hand->handle, 2) ? hand->factor : 1};
}

static sky_transform pulled(const sky_hand *hand, const held_entity *held)
{
    const sky_vec3 axis = sky_gizmo_axis(&hand->gizmo, hand->handle);
    const sky_vec3 arm = sky_vec3_sub(held->world_position, hand->gizmo.pivot);
    sky_transform result = held->start;
    sky_vec3 shift = hand->shift;
    if (hand->degrees != 0) {
        shift = sky_vec3_sub(sky_quat_turn(sky_quat_about(axis, hand->degrees), arm), arm);
        result.rotation = turned_rotation(held, axis, hand->degrees);
    } else if (hand->factor != 1) {
        const sky_vec3 stretched =
            hand->handle == SKY_HANDLE_VIEW ? arm : sky_vec3_scale(axis, sky_vec3_dot(arm, axis));
        shift = sky_vec3_scale(stretched, hand->factor - 1);
        result.scale = sky_vec3_mul(result.scale, stretch_of(hand));
    }
    result.position = sky_vec3_add(result.position, sky_affine_direction(&held->from_world, shift));
    return result;
}

static sky_result show(const sky_hand *hand, sky_workspace *workspace, const char *actor)
{
    static const char *const verbs[] = {
        [SKY_GIZMO_MOVE] = "Move", [SKY_GIZMO_ROTATE] = "Rotate", [SKY_GIZMO_SCALE] = "Scale"};
    sky_arena arena = {0};
    sky_placing placing = sky_placing_begin(&arena);
    for (size_t i = 0; i < hand->held.count; i++) {
        const held_entity *held = &hand->held.items[i];
        const sky_entity *entity = sky_scene_get(sky_workspace_scene(workspace), held->id);
        if (entity) /* a play may have destroyed it */
            sky_placing_add(&placing, entity, entity->parent, held->start, pulled(hand, held));
    }
    const sky_json *batch = sky_placing_end(&placing, verbs[hand->gizmo.settings.kind]);
    sky_error err;
    const bool is_whole = !arena.failed || sky_fail_memory(&err);
    sky_result result =
        is_whole ? sky_preview_show(workspace, sky_str_of("batch"), batch, actor) : sky_result_of_error(&err);
    sky_arena_free(&arena);
    return result;
}

sky_result sky_hand_pull(sky_hand *hand, sky_workspace *workspace, sky_screen_spot to, bool snaps,
                         const char *actor)
{
    if (hand->gizmo.settings.kind == SKY_GIZMO_MOVE)
        measure_shift(hand, to, snaps);
    else if (hand->gizmo.settings.kind == SKY_GIZMO_ROTATE)
        measure_turn(hand, to, snaps);
    else
        measure_growth(hand, to, snaps);
    return show(hand, workspace, actor);
}

sky_result sky_hand_restore(sky_hand *hand, sky_workspace *workspace, const char *actor)
{
    hand->shift = (sky_vec3){0, 0, 0};
    hand->degrees = hand->raw_degrees = 0;
    hand->factor = 1;
    return show(hand, workspace, actor);
}
