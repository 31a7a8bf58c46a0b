/* Taking pictures: viewport_capture and viewport_multi. */
#include "base/number.h"
#include "render/four_views.h"
#include "sim/display/display.h"
#include "tools/describe.h"
#include "tools/families.h"
#include "tools/looking.h"
#include "tools/messages.h"
#include "tools/picture.h"
#include "tools/pointing.h"
#include "tools/workspace.h"

/* viewport_capture */

static bool choose_scene_camera(sky_call *call, sky_capture_options *options, sky_error *err)
{
    options->camera = sky_arg_entity(call, "camera_entity");
    if (options->camera && !sky_entity_component(options->camera, &sky_camera_def)) {
        sky_error_set(err, SKY_ERR_INVALID_ARGUMENTS, "%s has no camera component",
                      sky_entity_title(call, options->camera));
        return sky_hint(err, "scene_query {\"component\": \"camera\"} lists the cameras");
    }
    sky_choose_view(call, sky_arg_string(call, "view"), options);
    return true;
}

/* `own_camera` is where a camera for this one picture goes. */
static bool choose_view(sky_call *call, sky_capture_options *options, sky_orbit *own_camera, sky_error *err)
{
    if (!sky_arg_given(call, "eye") && !sky_arg_given(call, "target")) {
        if (sky_arg_given(call, "fov"))
            sky_warn(call->warnings, "", "fov applies only together with eye or target");
        return choose_scene_camera(call, options, err);
    }

    if (sky_arg_entity(call, "camera_entity"))
        sky_warn(call->warnings, "", "camera_entity is not used, because eye and target come first");
    *own_camera = call->workspace->viewport.camera;
    options->orbit = own_camera;
    return sky_aim_orbit(own_camera, call->args, err);
}

static bool choose_style(sky_call *call, sky_style *style, sky_error *err)
{
    *style = (sky_style){
        .quality =
            sky_arg_given(call, "quality") ? (sky_quality)sky_arg_choice(call, "quality") : SKY_QUALITY_FULL,
        .clay = sky_arg_bool(call, "clay"),
        .lens = {(float)sky_arg_number(call, "aperture"), (float)sky_arg_number(call, "focus_distance"),
                 (float)sky_arg_number(call, "tilt_shift")},
    };
    return sky_debug_view_parse(&style->debug_view, sky_arg_string(call, "debug_view"), call->warnings, err);
}

/* A picture stands for a display that shows one frame a tick. */
static sky_moment choose_moment(sky_call *call)
{
    const sky_sim *sim = call->workspace->sim;
    const sky_moment moment = {sky_arg_number(call, "alpha"), SKY_TICK_SECONDS,
                               sky_arg_bool(call, "frame_handlers")};
    const char *obstacle = !sky_workspace_is_playing(call->workspace) ? "no play is running"
                           : sky_sim_is_held(sim)                     ? "the debugger holds a tick"
                                                                      : NULL;
    if (moment.runs_handlers && obstacle)
        sky_warn(call->warnings, "", "frame_handlers has no effect, because %s", obstacle);
    if (moment.alpha != 1 && (obstacle || !sky_display_is_smooth(sim)))
        sky_warn(call->warnings, "", "alpha has no effect, because %s",
                 obstacle ? obstacle : "sim_control has turned interpolation off");
    return moment;
}

/* `transcript` gets what `on frame` says. */
static bool draw_frame(sky_call *call, sky_capture *capture, const sky_capture_options *options,
                       sky_transcript *transcript, sky_error *err)
{
    sky_workspace *workspace = call->workspace;
    workspace->log.transcript = transcript;
    bool ok = sky_display_begin_picture(workspace->sim, call->scene, choose_moment(call), err) &&
              sky_capture_draw(capture, &workspace->viewport, call->scene, options, err);
    sky_display_end_frame(workspace->sim);
    workspace->log.transcript = NULL;
    return ok;
}

static sky_json *visible_json(sky_arena *arena, const sky_visible *seen)
{
    sky_rect box = seen->box;
    sky_json *json = sky_json_object(arena);
    sky_json_add(json, "id", sky_json_uint(arena, seen->entity->id));
    sky_json_add(json, "name", sky_json_string(arena, sky_string_str(seen->entity->name)));
    sky_json_add(json, "box",
                 sky_json_floats(arena, (const float[]){box.x, box.y, box.width, box.height}, 4));
    sky_json_add(json, "distance", sky_json_number(arena, sky_round_decimals(seen->distance, 2)));
    sky_json_add(json, "coverage", sky_json_number(arena, sky_round_decimals(seen->coverage, 3)));
    if (seen->hidden)
        sky_json_add(json, "hidden", sky_json_bool(arena, true));
    return json;
}

static void add_capture_json(sky_call *call, const sky_capture *capture, size_t offset)
{
    sky_arena *arena = call->arena;
    sky_json_add(call->json, "width", sky_json_number(arena, capture->image.width));
    sky_json_add(call->json, "height", sky_json_number(arena, capture->image.height));
    sky_json *camera = sky_json_add(call->json, "camera", sky_json_object(arena));
    sky_json_add(camera, "eye", sky_json_vec3(arena, capture->eye));
    sky_json_add(camera, "target", sky_json_vec3(arena, capture->target));
    sky_json_add(call->json, "total", sky_json_uint(arena, capture->visible.count));
    sky_json *visible = sky_json_add(call->json, "visible", sky_json_array(arena));
    for (size_t i = offset; i < capture->visible.count; i++)
        sky_json_push(visible, visible_json(arena, &capture->visible.items[i]));
}

static void say_visible(sky_call *call, const sky_visible_list *visible, size_t offset)
{
    for (size_t i = offset; i < visible->count; i++) {
        const sky_visible *seen = &visible->items[i];
        if (!sky_say_item(call, "%s box [%d,%d,%d,%d] dist %s%s", sky_entity_title(call, seen->entity),
                          seen->box.x, seen->box.y, seen->box.width, seen->box.height,
                          sky_hundredths(seen->distance).text, seen->hidden ? " (hidden)" : "")) {
            sky_say(call, "%zu more of %zu in total: call again with offset %zu", visible->count - i,
                    visible->count, i);
            return;
        }
    }
}

static void describe_capture(sky_call *call, const sky_capture *capture, const sky_transcript *transcript)
{
    size_t count = capture->visible.count, offset = (size_t)sky_arg_int(call, "offset");
    sky_say(call, "%dx%d picture from %s toward %s; in view: %s", capture->image.width, capture->image.height,
            sky_point_text(call->arena, capture->eye, 2), sky_point_text(call->arena, capture->target, 2),
            sky_counted(call, count, "entity", "entities, nearest first"));
    if (sky_arg_bool(call, "annotate") && capture->labeled < count)
        sky_say(call, "%zu of them have a label; the others are hidden or found no room", capture->labeled);
    if (sky_arg_bool(call, "frame_handlers"))
        sky_report_transcript(call, transcript);
    say_visible(call, &capture->visible, offset);
    add_capture_json(call, capture, offset);
}

static bool viewport_capture(sky_call *call, sky_error *err)
{
    sky_orbit own_camera;
    sky_capture capture = {0};
    sky_capture_options options = {
        .width = (int)sky_arg_int(call, "width"),
        .height = (int)sky_arg_int(call, "height"),
        .samples = (int)sky_arg_int(call, "samples"),
        .sim = call->workspace->sim,
        .annotate = sky_arg_bool(call, "annotate"),
        .overlays = sky_arg_bool(call, "overlays"),
        .selection = sky_selected_entities(call->workspace, call->arena),
        .warnings = call->warnings,
    };
    sky_transcript transcript = {call->arena, sky_json_array(call->arena)};
    if (!sky_check_save_path(call, err) || !choose_view(call, &options, &own_camera, err) ||
        !choose_style(call, &options.style, err) || !draw_frame(call, &capture, &options, &transcript, err))
        return false;

    bool ok = sky_deliver_picture(call, &capture.image, err);
    if (ok)
        describe_capture(call, &capture, &transcript);
    sky_capture_free(&capture);
    return ok;
}

static const sky_param capture_params[] = {
    {"width", SKY_ARG_INTEGER, "Pixels.", .fallback = SKY_PICTURE_WIDTH, .min = 16, .max = 2048},
    {"height", SKY_ARG_INTEGER, "Pixels.", .fallback = SKY_PICTURE_HEIGHT, .min = 16, .max = 2048},
    {"view", SKY_ARG_STRING,
     "The editor's camera (see camera_set) or the scene's primary one. Default: editor while editing, scene "
     "during play.",
     .choices = sky_view_names},
    {"camera_entity", SKY_ARG_ENTITY, "Look through this entity's camera instead."},
    {"eye", SKY_ARG_VEC3, "Look from this point, for this picture only."},
    {"target", SKY_ARG_VEC3, "Look at this point, for this picture only."},
    {"fov", SKY_ARG_NUMBER, "Vertical field of view in degrees, with eye or target.", .min = 5, .max = 150},
    {"annotate", SKY_ARG_BOOL, "Draw each entity's box and #id.", .fallback = true},
    {"overlays", SKY_ARG_BOOL,
     "Outline the selection, and draw the 1 m grid if the environment's showGrid is on: X is red, Z blue.",
     .fallback = true},
    {"samples", SKY_ARG_INTEGER, "Anti-aliasing samples for each pixel.", .fallback = SKY_PICTURE_SAMPLES,
     .min = 1, .max = SKY_CAPTURE_MAX_SAMPLES},
    SKY_PICTURE_PARAMS,
    {"offset", SKY_ARG_INTEGER, "Skip this many of the visible entities in the list.",
     .max = SKY_MAX_ENTITIES},
    {"alpha", SKY_ARG_NUMBER, "During play, the moment to show: 0 is before the latest tick and 1 after it.",
     .fallback = 1, .max = 1},
    {"frame_handlers", SKY_ARG_BOOL,
     "During play, run `on frame` for this picture. Its changes do not last."},
    {"aperture", SKY_ARG_NUMBER, "F-number for depth of field, in place of the camera's: 1.4 blurs much.",
     .max = 64},
    {"focus_distance", SKY_ARG_NUMBER,
     "Meters to what is sharp. Default: the camera's, or what is in the middle.", .max = 1e5},
    {"tilt_shift", SKY_ARG_NUMBER, "Blur toward the top and the bottom, as of a miniature.", .max = 1},
    {"clay", SKY_ARG_BOOL, "Make every surface plain grey, to judge shapes and light."},
    {"debug_view", SKY_ARG_STRING,
     "Such as albedo, normals, depth or wireframe; viewport_debug_view lists them."},
    {"quality", SKY_ARG_STRING, "Default: full.", .choices = sky_quality_names},
    {0},
};

/* viewport_multi */

static void describe_views(sky_call *call, const sky_four_views *views, const sky_entity *focus)
{
    sky_arena *arena = call->arena;
    sky_vec3 center = sky_bounds_center(&views->bounds), extent = sky_bounds_size(&views->bounds);
    sky_say(call, "four views of %s: center %s, extent %s",
            focus ? sky_entity_title(call, focus) : "the scene", sky_point_text(arena, center, 2),
            sky_point_text(arena, extent, 2));
    sky_say(call, "upper row: perspective, top (+X right, -Z up); lower row: front (from +Z, +X right), "
                  "side (from +X, -Z right)");
    sky_say(call, "the last three are orthographic and %s m across", sky_hundredths(views->span).text);
    sky_json_add(call->json, "size", sky_json_number(arena, sky_arg_number(call, "size")));
    sky_json_add(call->json, "center", sky_json_vec3(arena, center));
    sky_json_add(call->json, "extent", sky_json_vec3(arena, extent));
    sky_json_add(call->json, "span", sky_json_float(arena, views->span));
}

static bool viewport_multi(sky_call *call, sky_error *err)
{
    sky_entity *focus = sky_arg_entity(call, "focus");
    int size = (int)sky_arg_int(call, "size");
    sky_four_views views = {0};
    sky_capture_options options = {
        .width = size,
        .height = size,
        .samples = SKY_PICTURE_SAMPLES,
        .style.hides_ui = true,
        .sim = call->workspace->sim,
        .annotate = sky_arg_bool(call, "annotate"),
        .overlays = sky_arg_bool(call, "overlays"),
        .selection = sky_selected_entities(call->workspace, call->arena),
        .warnings = call->warnings,
    };
    const bool is_taken =
        sky_check_save_path(call, err) &&
        sky_display_begin_picture(options.sim, call->scene, SKY_LATEST_TICK, err) &&
        sky_four_views_take(&views, &call->workspace->viewport, call->scene, focus, &options, err);
    sky_display_end_frame(options.sim);
    if (!is_taken)
        return false;

    describe_views(call, &views, focus);
    bool ok = sky_deliver_picture(call, &views.image, err);
    sky_image_free(&views.image);
    return ok;
}

static const sky_param multi_params[] = {
    {"focus", SKY_ARG_ENTITY, "Show this entity and its children. Default: everything but ground planes."},
    {"size", SKY_ARG_INTEGER, "Pixels along the side of each view.", .fallback = 384, .min = 96, .max = 1024},
    {"annotate", SKY_ARG_BOOL, "Draw each entity's box and #id."},
    {"overlays", SKY_ARG_BOOL, "Draw the grid, a dark line at height 0 and the selection's outline.",
     .fallback = true},
    SKY_PICTURE_PARAMS,
    {0},
};

static const sky_tool tools[] = {
    {"viewport_capture", "Look at the scene",
     "Renders the scene, or the running game, to a PNG and lists the entities in view, nearest first, each "
     "with its screen box [x, y, width, height] in pixels from the top left. The picture labels them with "
     "their #id. One that is covered by others is marked hidden. Use it to check every visual change.",
     "view", .params = capture_params, .run = viewport_capture},
    {"viewport_multi", "Look from four sides",
     "Renders one 2x2 picture of the scene or of one entity: in perspective, and from the top, the front "
     "and the side without perspective, all three at one scale. Use it to see what floats, sinks, overlaps "
     "or is out of line.",
     "view", SKY_TOOL_UNLISTED, multi_params, .run = viewport_multi},
};

const sky_tool_family sky_capture_tools = {tools, SKY_COUNT(tools)};
