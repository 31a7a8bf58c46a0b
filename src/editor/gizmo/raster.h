/* The gizmo for a host that has only pixels. The editor's page does both of these by itself. */
#pragma once
#include "assets/image.h"
#include "editor/gizmo/gizmo.h"

/* SKY_HANDLE_COUNT when none is near. */
sky_handle sky_gizmo_handle_at(const sky_gizmo *gizmo, sky_screen_spot spot);

/* The image has the size of the gizmo's sight. `lit` may be SKY_HANDLE_COUNT. */
void sky_gizmo_paint(const sky_gizmo *gizmo, sky_handle lit, sky_image *image);
