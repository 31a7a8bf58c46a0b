/* How a picture is to be made, beyond what its scene says. Zero is the usual way. */
#pragma once
#include "base/error.h"
#include "scene/warnings.h"

typedef enum sky_quality { SKY_QUALITY_FULL, SKY_QUALITY_BALANCED, SKY_QUALITY_FAST } sky_quality;

/* In that order. Ends in NULL. */
extern const char *const sky_quality_names[];

/* All but the first show numbers as colors, and so are neither exposed nor graded. */
typedef enum sky_debug_view {
    SKY_VIEW_FINAL,
    SKY_VIEW_ALBEDO,
    SKY_VIEW_NORMALS,
    SKY_VIEW_DEPTH,
    SKY_VIEW_WIREFRAME,
    SKY_VIEW_MATERIAL,
    SKY_VIEW_AO,
    SKY_VIEW_LIGHTING,
    SKY_VIEW_EMISSION,
    SKY_VIEW_SPECULAR,
    SKY_VIEW_OVERDRAW,
    SKY_VIEW_LOD,
    SKY_VIEW_UV_CHECKER,
    SKY_VIEW_SHADOW_CASCADES,
    SKY_VIEW_LIGHT_COMPLEXITY,
} sky_debug_view;

/* One of the names that a debug view goes by. */
typedef struct sky_debug_view_name {
    const char *name;
    sky_debug_view view; /* the final picture for one that is not drawn here */
    const char *kind;    /* "final", "surface", "lighting", "geometry", or "unsupported" */
    const char *legend;
} sky_debug_view_name;

/* Each view's own name is at its number, and the other names follow. Ends in a row without a name. */
extern const sky_debug_view_name sky_debug_view_names[];

/* "" is the final picture, and so is a view that only other engines draw, with a warning. An unknown name is
 * invalid_arguments. */
bool sky_debug_view_parse(sky_debug_view *view, sky_str name, sky_warnings *warnings, sky_error *err);

/* What is out of focus, as the camera component has it. */
typedef struct sky_lens {
    float aperture, focus_distance, tilt_shift;
} sky_lens;

typedef struct sky_style {
    sky_quality quality;
    sky_debug_view debug_view;
    bool clay;          /* every surface is plain and grey */
    float render_scale; /* in place of the environment's, unless it is 0 */
    sky_lens lens;      /* likewise, each member in place of the camera's */
    bool follows_last;  /* it comes after the viewport's last picture, from which auto exposure adapts */
    bool hides_ui;
    bool is_naive; /* each mesh is drawn singly and at full detail: the benchmark's baseline */
} sky_style;
