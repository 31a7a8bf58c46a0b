/* What the page draws over a frame: the gizmo, and a marker for each entity that has nothing else to click.
 */
#include "editor/live_view.h"

#include "base/number.h"
#include "tools/pointing.h"

enum { MOST_MARKERS = 100 };

static void add_spot(sky_json *list, sky_arena *arena, sky_screen_spot spot)
{
    sky_json_push(list, sky_json_number(arena, sky_round_decimals(spot.x, 1)));
    sky_json_push(list, sky_json_number(arena, sky_round_decimals(spot.y, 1)));
}

static sky_json *gizmo_json(sky_arena *arena, const sky_gizmo *gizmo)
{
    sky_json *json = sky_json_object(arena);
    sky_json_add(json, "kind", sky_json_text(arena, sky_gizmo_kind_names[gizmo->settings.kind]));
    sky_json *handles = sky_json_add(json, "handles", sky_json_object(arena));
    for (sky_handle handle = 0; handle < SKY_HANDLE_COUNT; handle++) {
        const sky_handle_shape shape = sky_gizmo_shape(gizmo, handle);
        sky_json *spots =
            shape.count ? sky_json_add(handles, sky_handle_names[handle], sky_json_array(arena)) : NULL;
        for (int i = 0; i < shape.count; i++)
            add_spot(spots, arena, shape.spots[i]);
    }
    return json;
}

static bool needs_marker(sky_entity *entity, const sky_sight *sight, sky_screen_spot *spot)
{
    return entity->active && !sky_entity_component(entity, &sky_mesh_def) &&
           sky_sight_project(sight, sky_entity_world_position(entity), spot) && spot->x >= 0 &&
           spot->y >= 0 && spot->x <= (float)sight->width && spot->y <= (float)sight->height;
}

static sky_json *markers_json(sky_arena *arena, sky_scene *scene, const sky_sight *sight)
{
    static const char *const marked[] = {"camera", "light", "light2d", "audio", "particles"};
    sky_json *markers = sky_json_array(arena);
    size_t count = 0;
    for (size_t kind = 0; kind < SKY_COUNT(marked); kind++) {
        const sky_component_def *def = sky_component_find(scene->components, sky_str_of(marked[kind]));
        const sky_entity_list entities = def ? sky_scene_with_component(scene, def) : (sky_entity_list){0};
        for (size_t i = 0; i < entities.count && count < MOST_MARKERS; i++) {
            sky_screen_spot spot;
            if (!needs_marker(entities.items[i], sight, &spot))
                continue;
            sky_json *marker = sky_json_push(markers, sky_json_array(arena));
            sky_json_push(marker, sky_json_uint(arena, entities.items[i]->id));
            sky_json_push(marker, sky_json_text(arena, marked[kind]));
            add_spot(marker, arena, spot);
            count++;
        }
    }
    return markers;
}

void sky_add_overlays(sky_json *header, sky_arena *arena, const sky_live_view *view, sky_workspace *workspace)
{
    if (sky_live_view_is_game(view, workspace))
        return;
    const sky_sight sight = sky_live_view_sight(view, workspace);
    sky_gizmo gizmo;
    if (sky_gizmo_place(&gizmo, view->gizmo, &sight, sky_topmost_selected(workspace, arena)))
        sky_json_add(header, "gizmo", gizmo_json(arena, &gizmo));
    if (view->scene_camera)
        return;
    sky_json_add(header, "markers", markers_json(arena, sky_workspace_scene(workspace), &sight));
    const sky_orbit *camera = &workspace->viewport.camera;
    sky_json_add(header, "angles", sky_json_floats(arena, (float[]){camera->yaw, camera->pitch}, 2));
}
