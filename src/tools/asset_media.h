/* What asset_info and asset_import do for models and images. */
#pragma once
#include "tools/workspace.h"

/* These add `model` or `image` to the result, or else warn that the file does not load. */
void sky_describe_model(sky_call *call, const char *path);
void sky_describe_image(sky_call *call, const char *path);

/* Reads a model, writes the materials and the prefab that it does not have yet, and makes the entity that the
 * call asks for. */
bool sky_import_model_asset(sky_call *call, const char *path, sky_error *err);
