/* A press of the mouse that no canvas has taken goes to what the camera shows under it. */
#include "render/sketch.h"
#include "sim/play.h"
#include "systems/ui/hit.h"

#define SAME_DEPTH 1.0001f /* a factor that covers rounding */

static bool hears_clicks(const sky_role *role)
{
    return role->script && role->enabled && role->program->handlers[SKY_ON_CLICK].count > 0;
}

static bool any_hears_clicks(const sky_roster *roster, size_t first, size_t count)
{
    for (size_t i = first; i < first + count; i++)
        if (hears_clicks(&roster->roles.items[i]))
            return true;
    return false;
}

bool sky_ui_hears_clicks(const sky_sim *sim, const sky_entity *entity)
{
    const sky_actor *actor = sky_roster_find(&sim->roster, entity->id);
    return actor && any_hears_clicks(&sim->roster, actor->first_role, actor->role_count);
}

/* The entity or its nearest ancestor that hears clicks; else 0. */
static sky_id listener_of(const sky_sim *sim, const sky_entity *entity)
{
    while (entity && !sky_ui_hears_clicks(sim, entity))
        entity = entity->parent;
    return entity ? entity->id : 0;
}

void sky_ui_click_upward(sky_sim *sim, const sky_entity *entity)
{
    const sky_id listener = listener_of(sim, entity);
    if (listener)
        sky_input_deliver_click(sim, listener);
}

/* How far along the ray the plane of a mark's x and y lies, if the ray passes through the mark; else
 * infinity. */
static float distance_to(const sky_mark *mark, const sky_ui_sight *sight)
{
    const sky_ui_surface plane = {
        .origin = mark->box.origin, .across = mark->box.x, .down = mark->box.y, .in_world = true};
    const sky_ui_spot spot = sky_ui_spot_on(&plane, sight);
    return fabsf(spot.point[SKY_UI_X]) <= 1 && fabsf(spot.point[SKY_UI_Y]) <= 1 ? spot.distance : INFINITY;
}

/* As strokes are sorted, for a mark that comes later in the sketch. */
static bool is_painted_over(const sky_mark *mark, float distance, const sky_mark *other, float other_distance)
{
    if (mark->layer != other->layer)
        return mark->layer > other->layer;
    return mark->order != other->order ? mark->order > other->order : distance <= other_distance * SAME_DEPTH;
}

/* The topmost sprite, tilemap or text in front of the mesh, or else that mesh. They count by their bounds,
 * which have clear parts, so only those that listen are looked at. */
static const sky_entity *pick_painted(sky_sim *sim, const sky_ui_sight *sight, sky_screen viewport,
                                      sky_hit mesh)
{
    sky_sketch sketch = {sim->scene,         &sight->view, viewport.width, viewport.height,
                         {.hides_ui = true}, sim,          .alpha = 1,     .time = sim->vm.time};
    const size_t count = sky_sketch_gather(&sketch) ? sketch.marks.count : 0;
    sky_mark top = {mesh.entity, .layer = INT32_MIN};
    float top_distance = INFINITY;
    for (size_t i = 0; i < count; i++) {
        const sky_mark *mark = &sketch.marks.items[i];
        const float distance = distance_to(mark, sight);
        if (isfinite(distance) && (!mesh.entity || distance <= mesh.distance * SAME_DEPTH) &&
            is_painted_over(mark, distance, &top, top_distance) && listener_of(sim, mark->entity)) {
            top = *mark;
            top_distance = distance;
        }
    }
    sky_sketch_free(&sketch);
    return top.entity;
}

void sky_ui_click_world(sky_sim *sim, float x, float y)
{
    if (!any_hears_clicks(&sim->roster, 0, sim->roster.roles.count))
        return;
    const sky_screen viewport = sky_devices_viewport(&sim->input.devices);
    const sky_ui_sight sight = sky_ui_sight_through(sim->scene, sim, viewport, x, y);
    sky_hit hit;
    if (sight.has_camera && sky_pick_mesh(sim->scene, sim, &sight.view, sight.ray, &hit))
        sky_ui_click_upward(sim, pick_painted(sim, &sight, viewport, hit));
}
