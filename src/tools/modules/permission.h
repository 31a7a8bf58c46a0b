/* The user's word that a project's native code may run. It is kept in the user's configuration folder, out of
 * reach of tools and of whoever wrote the project. */
#pragma once
#include "assets/project.h"

bool sky_permission_is_remembered(const sky_project *project);

/* Only a host calls these, never a tool. */
bool sky_permission_remember(const sky_project *project, sky_error *err);
bool sky_permission_forget(const sky_project *project, sky_error *err);
