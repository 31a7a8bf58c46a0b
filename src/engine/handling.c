/* A host's pointer in the scene: picking, dragging an entity, and the gizmo. */
#include "editor/gizmo/raster.h"
#include "engine/engine.h"
#include "tools/pointing.h"
#include "tools/preview.h"

static bool is_pointing(const SkyEngine *engine, float x, float y, int width, int height)
{
    return engine && isfinite(x) && isfinite(y) && width > 0 && height > 0;
}

static sky_sight sight_of(SkyEngine *engine, int width, int height)
{
    return sky_sight_of(engine->workspace, engine->view.scene_camera, width, height);
}

static sky_hit hit_at(SkyEngine *engine, const sky_sight *sight, sky_screen_spot spot)
{
    sky_hit hit;
    sky_error ignored;
    return sky_sight_pick(engine->workspace, sight, spot, &hit, &ignored) ? hit : (sky_hit){0};
}

uint64_t sky_pick(SkyEngine *engine, float x, float y, int width, int height)
{
    if (!is_pointing(engine, x, y, width, height))
        return 0;
    const sky_sight sight = sight_of(engine, width, height);
    const sky_hit hit = hit_at(engine, &sight, (sky_screen_spot){x, y});
    return hit.entity ? hit.entity->id : 0;
}

/* Drags of either kind */

static void end_drag(SkyEngine *engine)
{
    if (!engine || !engine->view.is_dragging)
        return;
    engine->view.is_dragging = false;
    sky_hand_free(&engine->view.hand);
    sky_error ignored;
    sky_preview_commit(engine->workspace, &ignored);
}

static bool take_hold(SkyEngine *engine, const sky_gizmo *gizmo, sky_handle handle, sky_screen_spot spot,
                      sky_entity_list entities)
{
    engine->view.dragged_scene = engine->workspace->scene_serial;
    return engine->view.is_dragging = sky_hand_take(&engine->view.hand, gizmo, handle, spot, entities);
}

/* The window may have another size than when the drag began. */
static void pull(SkyEngine *engine, float x, float y, int width, int height, bool snaps)
{
    if (!is_pointing(engine, x, y, width, height) || !engine->view.is_dragging ||
        engine->view.dragged_scene != engine->workspace->scene_serial)
        return;
    const sky_sight *first = &engine->view.hand.gizmo.sight;
    const sky_screen_spot spot = {x * (float)first->width / (float)width,
                                  y * (float)first->height / (float)height};
    sky_result ignored = sky_hand_pull(&engine->view.hand, engine->workspace, spot, snaps, SKY_USER);
    sky_result_free(&ignored);
}

/* An entity by itself */

void sky_drag_begin(SkyEngine *engine, uint64_t id, float x, float y, int width, int height)
{
    end_drag(engine);
    sky_entity *entity = is_pointing(engine, x, y, width, height)
                             ? sky_scene_get(sky_workspace_scene(engine->workspace), id)
                             : NULL;
    if (!entity)
        return;
    const sky_sight sight = sight_of(engine, width, height);
    const sky_entity_list held = {&entity, 1};
    sky_gizmo gizmo;
    if (!sky_gizmo_place(&gizmo, SKY_GIZMO_DEFAULTS, &sight, held))
        return;

    /* The point that was grabbed stays under the pointer. */
    const sky_hit hit = hit_at(engine, &sight, (sky_screen_spot){x, y});
    const bool sees_ground = sky_gizmo_shape(&gizmo, SKY_HANDLE_ZX).count > 0;
    if (hit.entity == entity)
        gizmo.pivot = hit.point;
    take_hold(engine, &gizmo, sees_ground ? SKY_HANDLE_ZX : SKY_HANDLE_VIEW, (sky_screen_spot){x, y}, held);
}

void sky_drag_update(SkyEngine *engine, float x, float y, int width, int height)
{
    pull(engine, x, y, width, height, false);
}

void sky_drag_end(SkyEngine *engine)
{
    end_drag(engine);
}

/* The gizmo */

void sky_gizmo_set_mode(SkyEngine *engine, int mode, int local_space)
{
    if (!engine)
        return;
    engine->view.gizmo.kind = mode > 0 && mode <= SKY_GIZMO_SCALE ? (sky_gizmo_kind)mode : SKY_GIZMO_NONE;
    engine->view.gizmo.is_local = local_space;
}

int sky_gizmo_mode(SkyEngine *engine)
{
    return engine ? (int)engine->view.gizmo.kind : 0;
}

void sky_gizmo_set_snap(SkyEngine *engine, float step, float degrees)
{
    if (engine && isfinite(step) && isfinite(degrees)) {
        engine->view.gizmo.step = step;
        engine->view.gizmo.degrees = degrees;
    }
}

bool sky_host_gizmo(SkyEngine *engine, int width, int height, sky_gizmo *gizmo)
{
    sky_arena arena = {0};
    const sky_sight sight = sight_of(engine, width, height);
    const bool is_shown =
        sky_gizmo_place(gizmo, engine->view.gizmo, &sight, sky_topmost_selected(engine->workspace, &arena));
    sky_arena_free(&arena);
    return is_shown;
}

int sky_gizmo_hover(SkyEngine *engine, float x, float y, int width, int height)
{
    if (!is_pointing(engine, x, y, width, height))
        return -1;
    sky_gizmo gizmo;
    if (!engine->view.is_dragging)
        engine->view.lit = sky_host_gizmo(engine, width, height, &gizmo)
                               ? sky_gizmo_handle_at(&gizmo, (sky_screen_spot){x, y})
                               : SKY_HANDLE_COUNT;
    return engine->view.lit == SKY_HANDLE_COUNT ? -1 : (int)engine->view.lit;
}

int sky_gizmo_begin(SkyEngine *engine, float x, float y, int width, int height)
{
    end_drag(engine);
    sky_gizmo gizmo;
    if (sky_gizmo_hover(engine, x, y, width, height) < 0 || !sky_host_gizmo(engine, width, height, &gizmo))
        return 0;
    sky_arena arena = {0};
    const bool holds = take_hold(engine, &gizmo, engine->view.lit, (sky_screen_spot){x, y},
                                 sky_topmost_selected(engine->workspace, &arena));
    sky_arena_free(&arena);
    return holds;
}

void sky_gizmo_drag(SkyEngine *engine, float x, float y, int width, int height, int snapping)
{
    pull(engine, x, y, width, height, snapping);
}

void sky_gizmo_end(SkyEngine *engine)
{
    end_drag(engine);
}
