/* nav_build, nav_path and nav_debug. */
#include "base/number.h"
#include "scene/record.h"
#include "systems/navigation/chart.h"
#include "systems/navigation/navigation.h"
#include "tools/describe.h"
#include "tools/picture.h"
#include "tools/pointing.h"
#include "tools/stopwatch.h"
#include "tools/workspace.h"

static const sky_nav_map *map_of(sky_call *call, sky_error *err)
{
    return sky_navigation_map(call->workspace->sim, call->scene, false, err);
}

static const char *meters(sky_call *call, double number)
{
    return sky_arena_printf(call->arena, "%s m", sky_format_double(sky_round_decimals(number, 2)).text);
}

/* Reports */

typedef struct census {
    size_t polygons;
    double area;
    sky_bounds bounds;
} census;

static void count_polygon(void *context, const sky_vec3 *corners, int count)
{
    census *c = context;
    c->polygons++;
    for (int i = 0; i < count; i++)
        sky_bounds_add(&c->bounds, corners[i]);
    for (int i = 2; i < count; i++) {
        const sky_vec3 u = sky_vec3_sub(corners[i - 1], corners[0]), v = sky_vec3_sub(corners[i], corners[0]);
        c->area += sky_vec3_length(sky_vec3_cross(u, v)) / 2;
    }
}

static sky_json *tile_grid(sky_arena *arena, const sky_nav_map *map, const sky_bounds *bounds)
{
    const double width = (double)map->recipe.tile_size * map->recipe.cell_size, slack = 0.001;
    sky_json *grid = sky_json_array(arena);
    sky_json_push(grid, sky_json_number(arena, ceil(bounds->max.x / width - slack) -
                                                   floor(bounds->min.x / width + slack)));
    sky_json_push(grid, sky_json_number(arena, ceil(bounds->max.z / width - slack) -
                                                   floor(bounds->min.z / width + slack)));
    return grid;
}

/* Gives the bounds of the walkable surface. */
static sky_bounds report(sky_call *call, const sky_nav_map *map, sky_stopwatch watch)
{
    sky_arena *arena = call->arena;
    census c = {.bounds = SKY_BOUNDS_EMPTY};
    sky_detour_each_polygon(map->mesh, count_polygon, &c);
    const size_t tiles = sky_nav_map_count_tiles(map);
    sky_json *json = sky_json_add(call->json, "report", sky_json_object(arena));
    sky_json_add(json, "tiles", sky_json_uint(arena, tiles));
    sky_json_add(json, "tileGrid", tile_grid(arena, map, &c.bounds));
    sky_json_add(json, "polygons", sky_json_uint(arena, c.polygons));
    sky_json_add(json, "inputTriangles", sky_json_uint(arena, map->triangles));
    sky_json_add(json, "walkableArea", sky_json_number(arena, sky_round_decimals(c.area, 2)));
    sky_json *bounds = sky_json_add(json, "bounds", sky_json_object(arena));
    sky_json_add(bounds, "min", sky_json_vec3(arena, c.bounds.min));
    sky_json_add(bounds, "max", sky_json_vec3(arena, c.bounds.max));
    sky_json_add(json, "seconds",
                 sky_json_number(arena, sky_round_decimals(sky_stopwatch_seconds(watch), 3)));
    sky_say(call, "the navmesh has %s in %s, and covers %ld square meters from %s to %s",
            sky_counted(call, c.polygons, "polygon", "polygons"), sky_counted(call, tiles, "tile", "tiles"),
            lround(c.area), sky_point_text(arena, c.bounds.min, 1), sky_point_text(arena, c.bounds.max, 1));
    return c.bounds;
}

static void warn_of_saved_bake(sky_call *call, const sky_nav_map *map)
{
    const sky_str path = sky_string_str(sky_nav_settings_of(call->scene)->data);
    if (path.size == 0)
        return;
    sky_error problem;
    const sky_bake_file *file = sky_bake_file_get(&call->workspace->project, path, &problem);
    if (!file)
        sky_warn_of(call, "navmesh.data", &problem);
    else if (!sky_workspace_is_playing(call->workspace) && sky_nav_map_count_stale(map, file) > 0)
        sky_warn(call->warnings, "navmesh.data",
                 "the scene has changed since %.*s was saved, so each start bakes the rest; nav_build saves "
                 "it again",
                 SKY_STR_ARG(path));
}

/* nav_build */

static bool patch_settings(sky_call *call, sky_entity *holder, sky_json *fields, sky_error *err)
{
    sky_json *patch = sky_json_object(call->arena);
    sky_json_add(sky_json_add(patch, "components", sky_json_object(call->arena)), "navmesh", fields);
    return call->arena->failed ? sky_fail_memory(err)
                               : sky_entity_patch(call->scene, holder, patch, call->warnings, err);
}

static sky_json *given_settings(sky_call *call)
{
    static const char *const names[][2] = {
        {"agent_radius", "agentRadius"}, {"agent_height", "agentHeight"}, {"max_climb", "maxClimb"},
        {"max_slope", "maxSlope"},       {"cell_size", "cellSize"},       {"cell_height", "cellHeight"},
        {"tile_size", "tileSize"},       {"geometry", "geometry"},
    };
    sky_json *fields = sky_json_object(call->arena);
    for (size_t i = 0; i < SKY_COUNT(names); i++) {
        if (sky_arg_given(call, names[i][0]))
            sky_json_add(fields, names[i][1], sky_json_copy(call->arena, sky_arg_json(call, names[i][0])));
    }
    return fields;
}

/* A slip of the pen must not put a bake in the place of a scene or a script. */
static bool choose_path(sky_call *call, sky_str *path, sky_error *err)
{
    const sky_str ending = sky_str_of(SKY_BAKE_ENDING), given = sky_arg_string(call, "path"),
                  earlier = sky_string_str(sky_nav_settings_of(call->scene)->data);
    if (given.size > 0 && !sky_str_ends_with(given, ending))
        return sky_fail(err, SKY_ERR_INVALID_PATH, "path \"%s\" does not end in " SKY_BAKE_ENDING,
                        given.data);
    if (given.size > 0 || sky_str_ends_with(earlier, ending)) {
        *path = given.size > 0 ? given : sky_str_of(sky_arena_text(call->arena, earlier));
        return true;
    }
    sky_str scene = sky_str_of(sky_workspace_path(call->workspace));
    if (scene.size == 0 || scene.data[0] == '/')
        scene = sky_str_of("scenes/untitled");
    const sky_str stem =
        sky_str_split(&scene, sky_str_ends_with(scene, sky_str_of(".sky.json")) ? ".sky.json" : ".json");
    *path = sky_str_of(sky_arena_printf(call->arena, "%.*s" SKY_BAKE_ENDING, SKY_STR_ARG(stem)));
    return true;
}

static bool save_bake(sky_call *call, const sky_nav_map *map, sky_entity *holder, sky_str path,
                      sky_error *err)
{
    sky_buf bytes = {0};
    sky_nav_map_write(map, &bytes);
    sky_json *fields = sky_json_object(call->arena);
    sky_json_add(fields, "data", sky_json_string(call->arena, path));
    const bool ok =
        (bytes.failed ? sky_fail_memory(err) : sky_call_write_file(call, path, sky_buf_str(&bytes), err)) &&
        patch_settings(call, holder, fields, err);
    sky_buf_free(&bytes);
    sky_json_add(call->json, "file", sky_json_string(call->arena, path));
    sky_say(call, "saved %.*s", SKY_STR_ARG(path));
    return ok;
}

static bool nav_build(sky_call *call, sky_error *err)
{
    const sky_stopwatch watch = sky_stopwatch_start();
    const bool saves = sky_arg_bool(call, "save");
    sky_str path = {0};
    if (saves && !choose_path(call, &path, err))
        return false;
    sky_entity *holder = sky_nav_settings_holder(call->scene);
    if (!holder && !(holder = sky_entity_create(call->scene, sky_str_of("Navigation"), err)))
        return false;
    const sky_nav_map *map =
        patch_settings(call, holder, given_settings(call), err) ? map_of(call, err) : NULL;
    if (!map)
        return false;
    report(call, map, watch);
    sky_json_add(call->json, "entity", sky_json_uint(call->arena, holder->id));
    sky_say(call, "its settings are on %s", sky_entity_title(call, holder));
    return !saves || save_bake(call, map, holder, path, err);
}

/* nav_path */

static bool read_point(const sky_json *json, sky_vec3 *point)
{
    float numbers[3];
    size_t count = 0;
    SKY_JSON_EACH(item, json) {
        if (json->size != 3 || !sky_json_is(item, SKY_JSON_NUMBER) || !(fabs(item->number) < 1e18))
            return false;
        numbers[count++] = (float)item->number;
    }
    if (count == 3)
        *point = (sky_vec3){numbers[0], numbers[1], numbers[2]};
    return count == 3;
}

static bool read_place(sky_call *call, const char *name, sky_vec3 *point, sky_error *err)
{
    const sky_json *json = sky_arg_json(call, name);
    if (!sky_json_is(json, SKY_JSON_STRING) && !sky_json_is(json, SKY_JSON_NUMBER))
        return (sky_json_is(json, SKY_JSON_ARRAY) && read_point(json, point)) ||
               sky_fail(err, SKY_ERR_INVALID_ARGUMENTS, "%s must be three numbers, or an entity's id or name",
                        name);
    sky_entity *entity = sky_scene_find_json(call->scene, json, call->warnings, err);
    if (entity)
        *point = sky_entity_world_position(entity);
    else
        sky_error_prefix(err, "%s: ", name);
    return entity;
}

typedef struct journey {
    sky_vec3 from, to;
    sky_nav_route route; /* without corners when there is no floor at its start */
} journey;

static void find_route(journey *j, const sky_nav_map *map)
{
    const sky_nav_spot start = sky_nav_locate(map, j->from);
    j->route = start.polygon ? sky_nav_path(map, start, j->to) : (sky_nav_route){0};
}

static void say_route(sky_call *call, const journey *j)
{
    const sky_nav_route route = j->route;
    if (route.count == 0) {
        sky_say(call, "no path: there is nothing to walk on near %s",
                sky_point_text(call->arena, j->from, 2));
        return;
    }
    const sky_vec3 end = route.corners[route.count - 1].position;
    const char *length = meters(call, sky_nav_route_length(route, 0));
    if (route.is_whole)
        sky_say(call, "reachable in %s; a straight line is %s", length,
                meters(call, sky_vec3_distance(j->from, j->to)));
    else
        sky_say(call, "not reachable: a path of %s ends at %s, %s short of it", length,
                sky_point_text(call->arena, end, 2), meters(call, sky_vec3_distance(end, j->to)));
    for (size_t i = 0; i < route.count; i++) {
        if (!sky_say_item(call, "  %s", sky_point_text(call->arena, route.corners[i].position, 2))) {
            sky_say(call, "and %zu more points", route.count - i);
            break;
        }
    }
}

static bool nav_path(sky_call *call, sky_error *err)
{
    journey j;
    const sky_nav_map *map = read_place(call, "from", &j.from, err) && read_place(call, "to", &j.to, err)
                                 ? map_of(call, err)
                                 : NULL;
    if (!map)
        return false;
    warn_of_saved_bake(call, map);
    find_route(&j, map);
    sky_arena *arena = call->arena;
    sky_json_add(call->json, "found", sky_json_bool(arena, j.route.count > 0));
    sky_json_add(call->json, "reachable", sky_json_bool(arena, j.route.is_whole));
    sky_json_add(call->json, "partial", sky_json_bool(arena, j.route.count > 0 && !j.route.is_whole));
    sky_json_add(call->json, "length", sky_json_float(arena, sky_nav_route_length(j.route, 0)));
    sky_json_add(call->json, "straightDistance", sky_json_float(arena, sky_vec3_distance(j.from, j.to)));
    sky_json *points = sky_json_add(call->json, "points", sky_json_array(arena));
    for (size_t i = 0; i < j.route.count; i++)
        sky_json_push(points, sky_json_vec3(arena, j.route.corners[i].position));
    say_route(call, &j);
    return true;
}

/* nav_debug */

static void draw_agents(sky_call *call, sky_nav_chart *chart)
{
    const sky_pixel white = {255, 255, 255}, green = {90, 230, 120};
    const sky_navigation *navigation = sky_system_state(call->workspace->sim, &sky_navigation_system);
    const sky_entity_list holders = sky_scene_with_component(call->scene, &sky_nav_agent_def);
    for (size_t i = 0; i < holders.count; i++) {
        sky_entity *entity = holders.items[i];
        if (!entity->active)
            continue;
        const sky_nav_agent *agent = sky_entity_component(entity, &sky_nav_agent_def);
        const sky_nav_walker *walker =
            navigation ? sky_ledger_get(&navigation->crowd.walkers, entity->id) : NULL;
        const sky_vec3 position = sky_entity_world_position(entity);
        for (size_t k = 0; walker && k < walker->corner_count; k++)
            sky_nav_chart_line(chart, k > 0 ? walker->n.corners[k - 1] : position, walker->n.corners[k],
                               green);
        sky_nav_chart_ring(chart, position, agent->radius, white);
    }
}

static void draw_route(sky_nav_chart *chart, const journey *j)
{
    const sky_pixel color = j->route.is_whole ? (sky_pixel){255, 220, 60} : (sky_pixel){255, 90, 70};
    for (size_t i = 1; i < j->route.count; i++)
        sky_nav_chart_line(chart, j->route.corners[i - 1].position, j->route.corners[i].position, color);
    sky_nav_chart_ring(chart, j->to, 0, color);
}

static bool nav_debug(sky_call *call, sky_error *err)
{
    const sky_stopwatch watch = sky_stopwatch_start();
    const bool has_route = sky_arg_given(call, "from");
    if (has_route != sky_arg_given(call, "to"))
        return sky_fail(err, SKY_ERR_INVALID_ARGUMENTS, "a path needs both from and to");
    journey j = {0};
    if (!sky_check_save_path(call, err) ||
        (has_route && !(read_place(call, "from", &j.from, err) && read_place(call, "to", &j.to, err))))
        return false;
    const sky_nav_map *map = map_of(call, err);
    sky_nav_chart chart;
    if (!map ||
        !sky_nav_chart_draw(&chart, map, report(call, map, watch), (int)sky_arg_int(call, "size"), err))
        return false;
    warn_of_saved_bake(call, map);
    draw_agents(call, &chart);
    if (has_route) {
        find_route(&j, map);
        draw_route(&chart, &j);
        say_route(call, &j);
    }
    const bool ok = sky_deliver_picture(call, &chart.image, err);
    sky_image_free(&chart.image);
    return ok;
}

#define PLACE "A point in the world as [x, y, z], or an entity's id or name."

static const sky_tool tools[] = {
    {
        .name = "nav_build",
        .title = "Bake the navmesh",
        .description =
            "Finds where agents can walk, from the static colliders and meshes, and saves that so that "
            "a play starts at once. The settings go into the scene's `navmesh` component, on a new entity "
            "if there is none; those left out stay as they are. Paths and agents work without this call, "
            "and follow later changes of the scene by themselves.",
        .category = "physics",
        .flags = SKY_TOOL_EDITS | SKY_TOOL_UNLISTED,
        .params =
            (const sky_param[]){
                {"agent_radius", SKY_ARG_NUMBER, "How far paths keep from walls.", .fallback = 0.4,
                 .max = 20},
                {"agent_height", SKY_ARG_NUMBER, "The head room that they need.", .fallback = 1.8, .min = 0.1,
                 .max = 50},
                {"max_climb", SKY_ARG_NUMBER, "The highest step.", .fallback = 0.4, .max = 20},
                {"max_slope", SKY_ARG_NUMBER, "The steepest ground, in degrees.", .fallback = 45, .max = 89},
                {"cell_size", SKY_ARG_NUMBER, "The width of a sample.", .fallback = 0.2, .min = 0.01,
                 .max = 5},
                {"cell_height", SKY_ARG_NUMBER, "Its height.", .fallback = 0.1, .min = 0.01, .max = 5},
                {"tile_size", SKY_ARG_INTEGER, "Cells along a tile.", .fallback = 64, .min = 16, .max = 256},
                {"geometry", SKY_ARG_STRING, "What is baked; at first both.",
                 .choices = sky_nav_geometry_names},
                {"save", SKY_ARG_BOOL, "Write the bake to a file, and name that in `data`.",
                 .fallback = true},
                {"path", SKY_ARG_STRING,
                 "A .navmesh file; by default the earlier one, or one beside the scene's."},
                {0},
            },
        .run = nav_build,
    },
    {
        .name = "nav_path",
        .title = "Find a path",
        .description =
            "The way that an agent would walk in the scene as it is now. When there is none, the path is "
            "partial and ends as near as it gets. It bakes what it needs, and changes nothing.",
        .category = "physics",
        .flags = SKY_TOOL_UNLISTED,
        .params =
            (const sky_param[]){
                {"from", SKY_ARG_ANY, PLACE, .required = true, .mostly_text = true},
                {"to", SKY_ARG_ANY, PLACE, .required = true, .mostly_text = true},
                {0},
            },
        .run = nav_path,
    },
    {
        .name = "nav_debug",
        .title = "Show the navmesh",
        .description =
            "Draws where agents can walk, from above, with -Z at the top and higher ground lighter. Agents "
            "are white rings with their paths in green. A path between from and to is yellow, or red "
            "when it does not get there.",
        .category = "physics",
        .flags = SKY_TOOL_UNLISTED,
        .params =
            (const sky_param[]){
                {"from", SKY_ARG_ANY, PLACE, .mostly_text = true},
                {"to", SKY_ARG_ANY, PLACE, .mostly_text = true},
                {"size", SKY_ARG_INTEGER, "Pixels along the longer side.", .fallback = 512, .min = 64,
                 .max = 4096},
                SKY_PICTURE_PARAMS,
                {0},
            },
        .run = nav_debug,
    },
};

const sky_tool_family sky_nav_tools = {tools, SKY_COUNT(tools)};
