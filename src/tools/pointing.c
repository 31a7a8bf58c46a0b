#include "tools/pointing.h"

#include "base/index.h"
#include "base/number.h"
#include "render/camera.h"
#include "render/pick.h"
#include "sim/display/display.h"
#include "tools/describe.h"
#include "tools/workspace.h"

enum { MAX_TITLES = 8 };

static float pixel_coordinate(sky_call *call, const char *name, int size)
{
    double given = sky_arg_number(call, name), inside = SKY_CLAMP(given, 0, size);
    if (inside != given)
        sky_warn(call->warnings, name, "%s is outside the picture, so %s is used",
                 sky_format_double(given).text, sky_format_double(inside).text);
    return (float)inside;
}

sky_ray sky_arg_pixel_ray(sky_call *call, sky_view *view)
{
    int width = (int)sky_arg_int(call, "width"), height = (int)sky_arg_int(call, "height");
    float x = pixel_coordinate(call, "x", width), y = pixel_coordinate(call, "y", height);
    *view = sky_view_of_orbit(&call->workspace->viewport.camera, (float)width / (float)height);
    return sky_pixel_ray(view, x, y, width, height);
}

bool sky_pick_in_picture(sky_workspace *workspace, const sky_view *view, int width, int height, sky_ray ray,
                         sky_hit *hit, sky_error *err)
{
    sky_scene *scene = sky_workspace_scene(workspace);
    const sky_sim *sim = sky_workspace_is_playing(workspace) ? workspace->sim : NULL;
    const bool ok = sky_display_begin_picture(workspace->sim, scene, SKY_LATEST_TICK, err) &&
                    sky_pick_shown(scene, sim, view, width, height, ray, hit);
    sky_display_end_frame(workspace->sim);
    return ok || sky_fail_memory(err);
}

sky_entity_list sky_arg_distinct_entities(const sky_call *call, const char *name)
{
    sky_entity_list given = sky_arg_entities(call, name);
    sky_entity **distinct = given.count ? sky_arena_array(call->arena, sky_entity *, given.count) : NULL;
    sky_index seen = {0};
    for (size_t i = 0; distinct && i < given.count; i++) {
        distinct[seen.count] = given.items[i]; /* a repeat does not raise the count, so it is overwritten */
        call->arena->failed |= !sky_index_put(&seen, given.items[i]->id, given.items[i]);
    }
    sky_entity_list list = {distinct, seen.count};
    sky_index_free(&seen);
    return list;
}

sky_entity_list sky_selected_entities(sky_workspace *workspace, sky_arena *arena)
{
    const sky_selection *ids = &workspace->selection;
    sky_entity **entities = ids->count ? sky_arena_array(arena, sky_entity *, ids->count) : NULL;
    size_t count = 0;
    for (size_t i = 0; entities && i < ids->count; i++) {
        sky_entity *entity = sky_scene_get(sky_workspace_scene(workspace), ids->items[i]);
        if (entity)
            entities[count++] = entity;
    }
    return (sky_entity_list){entities, count};
}

static bool has_ancestor_in(const sky_index *set, const sky_entity *entity)
{
    for (const sky_entity *above = entity->parent; above; above = above->parent)
        if (sky_index_get(set, above->id))
            return true;
    return false;
}

sky_entity_list sky_topmost_entities(sky_entity_list entities, sky_arena *arena)
{
    if (entities.count < 2)
        return entities;
    sky_index set = {0};
    sky_entity **tops = sky_arena_array(arena, sky_entity *, entities.count);
    bool ok = tops;
    for (size_t i = 0; ok && i < entities.count; i++)
        ok = sky_index_put(&set, entities.items[i]->id, entities.items[i]);
    size_t count = 0;
    for (size_t i = 0; ok && i < entities.count; i++)
        if (!has_ancestor_in(&set, entities.items[i]))
            tops[count++] = entities.items[i];
    sky_index_free(&set);
    arena->failed |= !ok;
    return (sky_entity_list){tops, count};
}

sky_entity_list sky_topmost_selected(sky_workspace *workspace, sky_arena *arena)
{
    return sky_topmost_entities(sky_selected_entities(workspace, arena), arena);
}

sky_json *sky_ids_json(sky_arena *arena, sky_entity_list entities)
{
    sky_json *ids = sky_json_array(arena);
    for (size_t i = 0; i < entities.count; i++)
        sky_json_push(ids, sky_json_uint(arena, entities.items[i]->id));
    return ids;
}

const char *sky_entity_titles(sky_call *call, sky_entity_list entities)
{
    sky_buf text = {0};
    for (size_t i = 0; i < entities.count && i < MAX_TITLES; i++)
        sky_buf_printf(&text, "%s%s", i ? ", " : "", sky_entity_title(call, entities.items[i]));
    if (entities.count > MAX_TITLES)
        sky_buf_printf(&text, " and %zu more", entities.count - MAX_TITLES);
    return sky_call_keep_text(call, &text);
}

const char *sky_point_text(sky_arena *arena, sky_vec3 point, int decimals)
{
    return sky_arena_printf(arena, "[%s, %s, %s]",
                            sky_format_double(sky_round_decimals(point.x, decimals)).text,
                            sky_format_double(sky_round_decimals(point.y, decimals)).text,
                            sky_format_double(sky_round_decimals(point.z, decimals)).text);
}

sky_json *sky_point_json(sky_arena *arena, sky_vec3 point, int decimals)
{
    sky_json *json = sky_json_array(arena);
    const float parts[] = {point.x, point.y, point.z};
    for (size_t i = 0; i < SKY_COUNT(parts); i++)
        sky_json_push(json, sky_json_number(arena, sky_round_decimals(parts[i], decimals)));
    return json;
}

sky_vec3 sky_unit_direction(sky_vec3 v)
{
    float longest = fmaxf(fabsf(v.x), fmaxf(fabsf(v.y), fabsf(v.z)));
    return longest > 0 ? sky_vec3_normalize(sky_vec3_div(v, longest)) : v;
}
