#include "render/style.h"

#include "base/suggest.h"

const char *const sky_quality_names[] = {"full", "balanced", "fast", NULL};

#define UNSUPPORTED(name) \
    { \
        name, SKY_VIEW_FINAL, "unsupported", "Not drawn here: it shows the final picture." \
    }

const sky_debug_view_name sky_debug_view_names[] = {
    {"final", SKY_VIEW_FINAL, "final", "The finished picture."},
    {"albedo", SKY_VIEW_ALBEDO, "surface", "Each surface's color times its texture, without light."},
    {"normals", SKY_VIEW_NORMALS, "surface", "Where a surface faces: red is +X, green +Y and blue +Z."},
    {"depth", SKY_VIEW_DEPTH, "geometry",
     "White at the near plane to black at the far one, by the logarithm."},
    {"wireframe", SKY_VIEW_WIREFRAME, "geometry", "The edges of the triangles that are drawn."},
    {"material", SKY_VIEW_MATERIAL, "surface", "Red is roughness, and green is metallic."},
    {"ao", SKY_VIEW_AO, "lighting", "Ambient occlusion: white is open, and black is shut in."},
    {"lighting", SKY_VIEW_LIGHTING, "lighting", "The diffuse light alone, on middle grey."},
    {"emission", SKY_VIEW_EMISSION, "surface", "The color that surfaces emit, dimmed to fit."},
    {"specular", SKY_VIEW_SPECULAR, "lighting", "Only highlights and reflections."},
    {"overdraw", SKY_VIEW_OVERDRAW, "geometry", "Dark red for one layer, through orange to white for many."},
    {"lod", SKY_VIEW_LOD, "geometry", "Green is full detail, yellow is coarser, and red is the coarsest."},
    {"uv_checker", SKY_VIEW_UV_CHECKER, "surface",
     "8 by 8 squares a repeat, redder with u and greener with v."},
    {"shadow_cascades", SKY_VIEW_SHADOW_CASCADES, "lighting",
     "The sun's shadow maps from near to far: green, yellow, red, blue. Grey has none."},
    {"light_complexity", SKY_VIEW_LIGHT_COMPLEXITY, "lighting",
     "Lights that a pixel considers: grey for none, blue 1, green 4, red 16 or more."},

    {"unshaded", SKY_VIEW_ALBEDO, "surface", "The same as albedo."},
    {"lighting_only", SKY_VIEW_LIGHTING, "lighting", "The same as lighting."},
    {"reflections", SKY_VIEW_SPECULAR, "lighting", "The same as specular."},
    {"texel_density", SKY_VIEW_UV_CHECKER, "surface", "The same as uv_checker."},
    UNSUPPORTED("gi"),
    UNSUPPORTED("shadow_atlas"),
    UNSUPPORTED("motion"),
    UNSUPPORTED("sketch"),
    UNSUPPORTED("impostors"),
    {0},
};

bool sky_debug_view_parse(sky_debug_view *view, sky_str name, sky_warnings *warnings, sky_error *err)
{
    sky_suggestion suggestion = sky_suggest_start(name, SKY_SUGGEST_DISTANCE);
    for (const sky_debug_view_name *row = sky_debug_view_names; row->name; row++) {
        if (name.size > 0 && !sky_str_is(name, row->name)) {
            sky_suggest_offer(&suggestion, sky_str_of(row->name));
            continue;
        }
        if (row->view == SKY_VIEW_FINAL && row != sky_debug_view_names)
            sky_warn(warnings, "", "the debug view %s is not drawn here, so this is the final picture",
                     row->name);
        *view = row->view;
        return true;
    }
    sky_error_set(err, SKY_ERR_INVALID_ARGUMENTS, "there is no debug view \"%.*s\"", SKY_STR_ARG(name));
    if (!sky_suggest_hint(&suggestion, err))
        sky_hint(err, "viewport_debug_view {\"list\": true} names them all");
    return false;
}
