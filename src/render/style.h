/* How a picture is to be made, beyond what its scene says. Zero is the usual way. */
#pragma once
#include "base/common.h"

typedef enum sky_quality { SKY_QUALITY_FULL, SKY_QUALITY_BALANCED, SKY_QUALITY_FAST } sky_quality;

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

typedef struct sky_style {
    sky_quality quality;
    sky_debug_view debug_view;
    bool clay;          /* every surface is plain and grey */
    float render_scale; /* in place of the environment's, unless it is 0 */
    bool hides_ui;
    bool is_naive; /* each mesh is drawn singly and at full detail: the benchmark's baseline */
} sky_style;
