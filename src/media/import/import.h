/* Reads a model's file with Assimp, in quarantine. */
#pragma once
#include "media/model_file.h"

/* Fills a file that is zero, but for its serials, `whole` and `alone`. Messages start with the path. */
bool sky_import_model(sky_model_file *file, sky_loading *loading, sky_error *err);
