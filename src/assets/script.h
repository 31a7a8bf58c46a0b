/* Wander files of the project: modules, and the code of behaviors that go by `path`. */
#pragma once
#include "assets/project.h"

/* Fails with invalid_path unless the path ends in .wander and stays inside the project, which may be NULL.
 * The file need not exist. */
bool sky_script_check_path(const sky_project *project, sky_str path, sky_error *err);

/* Reads one as plain UTF-8. Without a project it fails with not_found. */
bool sky_script_read(const sky_project *project, sky_str path, sky_buf *text, sky_error *err);
