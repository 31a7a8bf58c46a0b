/* The project folder: the boundary that paths in tool calls, scenes and scripts stay inside. */
#pragma once
#include "assets/staging.h"

typedef struct sky_project {
    char *root;         /* absolute, with symbolic links resolved */
    sky_staging staged; /* what the running call has written; reads see it */
} sky_project;

/* Writes nothing and takes no lock. Fails when `folder` is not one. */
bool sky_project_open(sky_project *project, const char *folder, sky_error *err);
void sky_project_close(sky_project *project);

/* Lets game.json mount `folder`, or any folder inside it. It is relative to the working directory. Only a
 * host calls this, on its user's word: never a tool, and never because of a file of the project, which may
 * come from a stranger. Fails when `folder` is not one. */
bool sky_project_allow_mount(sky_project *project, const char *folder, sky_error *err);

/* Makes `path` absolute, following symbolic links. The file need not exist. Fails with invalid_path when it
 * leads outside the project. */
bool sky_project_resolve(const sky_project *project, sky_str path, sky_buf *absolute, sky_error *err);

/* How to show an absolute path: relative to the root when it lies inside. Points into `absolute`. */
const char *sky_project_relative(const sky_project *project, const char *absolute);

/* Reads a text file of the project, of at most `limit` bytes, as plain UTF-8. */
bool sky_project_read_text(const sky_project *project, sky_str path, size_t limit, sky_buf *text,
                           sky_error *err);
