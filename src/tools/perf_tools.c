/* What a scene costs to draw: perf_stats. */
#include "assets/catalog.h"
#include "base/real_time.h"
#include "sim/display/display.h"
#include "tools/describe.h"
#include "tools/display_report.h"
#include "tools/families.h"
#include "tools/looking.h"
#include "tools/params.h"
#include "tools/workspace.h"

/* A benchmark stops early after this long, so that a client does not give up on the call. */
#define LONGEST_BENCHMARK_SECONDS 30.0

static const sky_param view_members[] = {
    {"eye", SKY_ARG_VEC3, "Look from this point."},
    {"target", SKY_ARG_VEC3, "Look at this point."},
    {"fov", SKY_ARG_NUMBER, "Vertical field of view in degrees.", .min = 5, .max = 150},
    {0},
};

/* `own_camera` is where a camera for this one call goes. */
static bool choose_view(sky_call *call, sky_capture_options *options, sky_orbit *own_camera, sky_error *err)
{
    const sky_json *view = sky_arg_json(call, "view");
    const sky_str name = sky_json_str(view);
    if (!view || sky_str_is(name, "editor") || sky_str_is(name, "scene")) {
        sky_choose_view(call, name, options);
        return true;
    }
    if (!sky_json_is(view, SKY_JSON_OBJECT))
        return sky_fail(err, SKY_ERR_INVALID_ARGUMENTS,
                        "view must be \"editor\", \"scene\" or {eye, target, fov}");
    view = sky_check_object(call, view_members, view, err);
    if (!view) {
        sky_error_prefix(err, "view");
        return false;
    }
    *own_camera = call->workspace->viewport.camera;
    options->orbit = own_camera;
    return sky_aim_orbit(own_camera, view, err);
}

static void add_count(sky_call *call, sky_json *object, const char *key, size_t count)
{
    sky_json_add(object, key, sky_json_uint(call->arena, count));
}

static void add_milliseconds(sky_call *call, sky_json *object, const char *key, double seconds)
{
    sky_json_add(object, key, sky_json_number(call->arena, sky_round_decimals(seconds * 1000, 3)));
}

/* The benchmark */

typedef struct benchmark {
    size_t frames;
    double wall, drawing, fastest, slowest; /* seconds: two sums, and the ends of the second's range */
} benchmark;

/* The first picture compiles shaders and uploads meshes, and does not count. */
static bool run_benchmark(sky_call *call, sky_capture_options options, benchmark *result, sky_error *err)
{
    const size_t frames = (size_t)sky_arg_int(call, "frames");
    *result = (benchmark){.fastest = INFINITY};
    options.warnings = NULL;
    for (size_t i = 0; i <= frames && result->wall < LONGEST_BENCHMARK_SECONDS; i++) {
        sky_capture capture = {0};
        const double start = sky_real_time();
        if (!sky_capture_draw(&capture, &call->workspace->viewport, call->scene, &options, err))
            return false;
        if (i > 0) {
            *result = (benchmark){i, result->wall + sky_real_time() - start,
                                  result->drawing + capture.drawing_seconds,
                                  fmin(result->fastest, capture.drawing_seconds),
                                  fmax(result->slowest, capture.drawing_seconds)};
        }
        sky_capture_free(&capture);
    }
    if (result->frames < frames)
        sky_warn(call->warnings, "", "the benchmark stopped after %g seconds, at frame %zu of %zu",
                 LONGEST_BENCHMARK_SECONDS, result->frames, frames);
    return true;
}

static void report_benchmark(sky_call *call, const sky_capture_options *options, const benchmark *result)
{
    const double frames = (double)result->frames;
    sky_json *json = sky_json_add(call->json, "benchmark", sky_json_object(call->arena));
    add_count(call, json, "frames", result->frames);
    add_count(call, json, "width", (size_t)options->width);
    add_count(call, json, "height", (size_t)options->height);
    sky_json_add(json, "quality", sky_json_text(call->arena, sky_quality_names[options->style.quality]));
    add_milliseconds(call, json, "gpuMsAvg", result->drawing / frames);
    add_milliseconds(call, json, "gpuMsMin", result->fastest);
    add_milliseconds(call, json, "gpuMsMax", result->slowest);
    add_milliseconds(call, json, "wallMsAvg", result->wall / frames);
    sky_say(call, "%s of %dx%d at %s quality: %s ms each, of which drawing took %s",
            sky_counted(call, result->frames, "frame", "frames"), options->width, options->height,
            sky_quality_names[options->style.quality], sky_hundredths(result->wall / frames * 1000).text,
            sky_hundredths(result->drawing / frames * 1000).text);
}

/* The counts */

static void report_frame(sky_call *call, const sky_capture *plan)
{
    const sky_draw_counts *stats = &plan->stats;
    const char *renderer = sky_viewport_renderer_name(&call->workspace->viewport);
    add_milliseconds(call, call->json, "cpuFrameMs", plan->planning_seconds);
    add_count(call, call->json, "drawCalls", stats->draw_calls);
    add_count(call, call->json, "activeLights", stats->lights);
    sky_json_add(call->json, "renderer", sky_json_text(call->arena, renderer));
    sky_json *gpu = sky_json_add(call->json, "gpu", sky_json_object(call->arena));
    add_count(call, gpu, "triangles", stats->triangles);
    add_count(call, gpu, "instances", stats->instances);
    add_count(call, gpu, "shadowedLights", stats->shadowed_lights);
    sky_say(call, "%s: %s with %s, and %s; planned in %s ms", renderer,
            sky_counted(call, stats->draw_calls, "draw call", "draw calls"),
            sky_counted(call, stats->triangles, "triangle", "triangles"),
            sky_counted(call, stats->lights, "light", "lights"),
            sky_hundredths(plan->planning_seconds * 1000).text);
}

static void report_scene(sky_call *call, size_t assets)
{
    size_t entities = 0, meshes = 0, lights = 0, scripted = 0;
    SKY_SCENE_EACH(entity, call->scene) {
        entities++;
        meshes += sky_entity_component(entity, &sky_mesh_def) != NULL;
        lights += sky_entity_component(entity, &sky_light_def) != NULL;
        scripted += entity->behaviors.count > 0;
    }
    add_count(call, call->json, "entities", entities);
    add_count(call, call->json, "meshEntities", meshes);
    add_count(call, call->json, "lightEntities", lights);
    add_count(call, call->json, "behaviorEntities", scripted);
    add_count(call, call->json, "assets", assets);
    sky_say(call, "%s: %zu with a mesh, %zu with a light, %zu with behaviors; %s",
            sky_counted(call, entities, "entity", "entities"), meshes, lights, scripted,
            sky_counted(call, assets, "asset", "assets"));

    /* Clients that were written for engines with terrain and vehicles look for these. */
    sky_json *world = sky_json_add(call->json, "world", sky_json_object(call->arena));
    add_count(call, world, "terrains", 0);
    add_count(call, world, "foliageChunks", 0);
    add_count(call, world, "foliageInstances", 0);
    sky_json_add(call->json, "vehicles", sky_json_object(call->arena));
}

static void report_flow(sky_call *call)
{
    sky_arena *arena = call->arena;
    sky_sim *sim = call->workspace->sim;
    const sky_display *display = sky_sim_display(sim);
    const sky_pace pace = sky_sim_clock(sim).requested;
    sky_json *flow = sky_json_add(call->json, "frameFlow", sky_json_object(arena));
    sky_json_add(flow, "interpolation", sky_json_bool(arena, sky_display_is_smooth(sim)));
    sky_json_add(flow, "alpha",
                 sky_json_number(arena, sky_round_decimals(sky_pacer_alpha(&display->pacer), 4)));
    add_count(call, flow, "interpolatedLastFrame", display->blended);
    add_count(call, flow, "frameHandlerRunsLastFrame", display->handler_runs);
    sky_json_add(flow, "gamePaused", sky_json_bool(arena, pace.paused));
    sky_json_add(flow, "timeScale", sky_json_number(arena, pace.scale));
    sky_json_add(flow, "pacing", sky_pacing_json(arena, &display->pacer, sky_display_is_smooth(sim)));
}

static bool perf_stats(sky_call *call, sky_error *err)
{
    sky_workspace *workspace = call->workspace;
    sky_capture_options options = {
        .width = (int)sky_arg_int(call, "width"),
        .height = (int)sky_arg_int(call, "height"),
        .samples = SKY_PICTURE_SAMPLES,
        .style.quality =
            sky_arg_given(call, "quality") ? (sky_quality)sky_arg_choice(call, "quality") : SKY_QUALITY_FULL,
        .sim = workspace->sim,
        .skips_visible = true,
        .warnings = call->warnings,
    };
    sky_orbit own_camera;
    sky_asset_paths assets;
    sky_capture plan = {0};
    benchmark result = {0};
    if (!choose_view(call, &options, &own_camera, err) ||
        !sky_asset_scan(&workspace->project, call->arena, &assets, err) ||
        (sky_arg_int(call, "frames") > 0 && !run_benchmark(call, options, &result, err)) ||
        !sky_capture_plan(&plan, &workspace->viewport, call->scene, &options, err))
        return false;

    report_frame(call, &plan);
    report_scene(call, assets.count);
    report_flow(call);
    if (result.frames > 0)
        report_benchmark(call, &options, &result);
    if (sky_arg_bool(call, "passes"))
        sky_warn(call->warnings, "",
                 "passes are not timed singly: compare qualities, or switch an effect off");
    if (sky_arg_bool(call, "characters"))
        sky_warn(call->warnings, "", "characters has no effect, because no mesh is skinned");
    return true;
}

static const sky_param perf_params[] = {
    {"frames", SKY_ARG_INTEGER, "Draw this many frames, and time them.", .max = 600},
    {"width", SKY_ARG_INTEGER, "Pixels.", .fallback = 1920, .min = 64, .max = 4096},
    {"height", SKY_ARG_INTEGER, "Pixels.", .fallback = 1080, .min = 64, .max = 4096},
    {"view", SKY_ARG_ANY,
     "\"editor\", \"scene\" or {eye, target, fov}. Default: editor while editing, scene during play.",
     .mostly_text = true},
    {"quality", SKY_ARG_STRING, "Default: full.", .choices = sky_quality_names},
    {"passes", SKY_ARG_BOOL, "No effect."},
    {"characters", SKY_ARG_BOOL, "No effect."},
    {0},
};

static const sky_tool tools[] = {
    {"perf_stats", "Measure what drawing costs",
     "Counts the draw calls, triangles and lights of one frame, and the scene's entities. With `frames` it "
     "also "
     "draws and times that many, for 30 seconds at most. For the time that scripts take, use sim_profile.",
     "view", SKY_TOOL_UNLISTED, perf_params, .run = perf_stats},
};

const sky_tool_family sky_perf_tools = {tools, SKY_COUNT(tools)};
