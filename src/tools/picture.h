/* Handing a picture to a client. A tool that does so has the arguments of SKY_PICTURE_PARAMS. */
#pragma once
#include "assets/image.h"
#include "tools/tool.h"

// clang-format off
#define SKY_PICTURE_PARAMS \
    {"include_image", SKY_ARG_BOOL, "Send the picture along with the text.", .fallback = true}, \
    {"save_path", SKY_ARG_STRING, "Also write it to this .png file in the project."}
// clang-format on

/* Call it before drawing, which takes time. Fails with invalid_path. */
bool sky_check_save_path(const sky_call *call, sky_error *err);

/* Saves and attaches the image, as the arguments ask. */
bool sky_deliver_picture(sky_call *call, const sky_image *image, sky_error *err);
