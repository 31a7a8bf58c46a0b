/* The sky, the sun, the fog and the look of the picture. */
#include "base/number.h"
#include "render/panorama.h"
#include "scene/record.h"
#include "tools/describe.h"
#include "tools/families.h"

/* Every preset sets the same fields, so that none leaves a trace in the next. */
typedef struct preset {
    const char *sky_top, *sky_horizon, *ground, *fog_color, *sun_color;
    float sun_azimuth, sun_elevation, sun_intensity, shadow_softness;
    float ambient, fog_density, exposure;
} preset;

static const char *const preset_names[] = {"noon", "sunset", "night", "overcast", "studio", NULL};

static const preset presets[] = {
    {"#3b78d8", "#b5d2f0", "#55584f", "#c3d8ee", "#fff6e6", 30, 65, 1.5f, 1, 0.4f, 0.003f, 0.95f},
    {"#35457f", "#ff9d63", "#4d4250", "#e39a78", "#ffc590", 300, 14, 2.4f, 1.6f, 0.6f, 0.006f, 1.05f},
    {"#141a30", "#2f3c5e", "#20242f", "#262f4a", "#b4c6ff", 320, 42, 0.5f, 1.5f, 1.8f, 0.012f, 1.1f},
    {"#8d98a6", "#c9ced4", "#5d6062", "#bfc5cb", "#eef1f5", 35, 58, 0.45f, 6, 1, 0.014f, 1.05f},
    {"#5c5f66", "#a4a6ab", "#7a7a7c", "#a4a6ab", "#ffffff", 40, 45, 1.25f, 3, 1, 0, 1},
};

static_assert(SKY_COUNT(presets) + 1 == SKY_COUNT(preset_names), "a name for each preset");

static sky_json *preset_patch(sky_arena *arena, const preset *p)
{
    sky_json *patch = sky_json_object(arena);
    sky_json_add(patch, "skyMode", sky_json_text(arena, "gradient"));
    sky_json_add(patch, "skyTop", sky_json_text(arena, p->sky_top));
    sky_json_add(patch, "skyHorizon", sky_json_text(arena, p->sky_horizon));
    sky_json_add(patch, "ground", sky_json_text(arena, p->ground));
    sky_json_add(patch, "fogColor", sky_json_text(arena, p->fog_color));
    sky_json_add(patch, "sunColor", sky_json_text(arena, p->sun_color));
    sky_json_add(patch, "sunAzimuth", sky_json_float(arena, p->sun_azimuth));
    sky_json_add(patch, "sunElevation", sky_json_float(arena, p->sun_elevation));
    sky_json_add(patch, "sunIntensity", sky_json_float(arena, p->sun_intensity));
    sky_json_add(patch, "shadowSoftness", sky_json_float(arena, p->shadow_softness));
    sky_json_add(patch, "ambient", sky_json_float(arena, p->ambient));
    sky_json_add(patch, "fogDensity", sky_json_float(arena, p->fog_density));
    sky_json_add(patch, "exposure", sky_json_float(arena, p->exposure));
    return patch;
}

static bool environment_get(sky_call *call, sky_error *err)
{
    (void)err;
    call->json = sky_environment_to_json(call->arena, call->scene);
    return true;
}

/* Adds the angles to `patch`. */
static bool align_sun(sky_call *call, const sky_json **patch, sky_error *err)
{
    const sky_environment *environment = &call->scene->environment;
    const sky_str hdri = sky_string_str(environment->hdri);
    if (hdri.size == 0) {
        sky_error_set(err, SKY_ERR_INVALID_ARGUMENTS, "there is no hdri to align the sun to");
        return sky_hint(err, "give `hdri` the path of a panoramic .hdr file");
    }
    const sky_panorama *panorama = sky_panorama_get(call->scene->project, hdri, err);
    if (!panorama)
        return false;

    const sky_vec3 sun = panorama->toward_brightest;
    const double azimuth =
        sky_degrees(sky_atan2(sun.x, sun.z)) + sky_wrap_degrees(environment->hdri_rotation);
    const double elevation = sky_degrees(sky_asin(SKY_CLAMP(sun.y, -1, 1)));
    sky_json *angles = sky_json_object(call->arena);
    sky_json_add(angles, "sunAzimuth",
                 sky_json_number(call->arena, sky_round_decimals(fmod(azimuth + 360, 360), 1)));
    sky_json_add(angles, "sunElevation", sky_json_number(call->arena, sky_round_decimals(elevation, 1)));
    *patch = sky_json_merge(call->arena, *patch, angles);
    return call->arena->failed ? sky_fail_memory(err)
                               : sky_environment_patch(call->scene, angles, call->warnings, err);
}

static bool environment_update(sky_call *call, sky_error *err)
{
    const sky_json *patch = call->fields;
    if (sky_arg_given(call, "preset"))
        patch = sky_json_merge(call->arena,
                               preset_patch(call->arena, &presets[sky_arg_choice(call, "preset")]), patch);
    if (call->arena->failed)
        return sky_fail_memory(err);
    if (!sky_environment_patch(call->scene, patch, call->warnings, err))
        return false;

    if (sky_arg_bool(call, "align_sun_to_hdri") && !align_sun(call, &patch, err))
        return false;

    call->json = sky_environment_to_json(call->arena, call->scene);
    sky_label(call, "Lighting");
    sky_say(call, "updated the environment");
    sky_say_patched(call, patch, call->json);
    return true;
}

static const sky_param update_params[] = {
    {"preset", SKY_ARG_STRING, "A ready-made sky, sun, fog and exposure, applied before the other arguments.",
     .choices = preset_names},
    {"align_sun_to_hdri", SKY_ARG_BOOL, "Afterwards, put the sun where the `hdri` is brightest."},
    {0},
};

static const sky_tool tools[] = {
    {"environment_get", "Read the environment",
     "Gives every setting of the scene's sky, sun, ambient light, fog and picture processing, as JSON.",
     "scene", SKY_TOOL_SHOWS_JSON | SKY_TOOL_LONG_TEXT, .run = environment_get},
    {"environment_update", "Light the scene",
     "Changes the sky, sun, ambient light, fog and picture processing. Start from a `preset`, adjust single "
     "settings, and judge the result with viewport_capture. What you leave out stays as it is. Colors are "
     "`#rrggbb`.",
     "scene", SKY_TOOL_EDITS, update_params, &sky_environment_def, environment_update},
};

const sky_tool_family sky_environment_tools = {tools, SKY_COUNT(tools)};
