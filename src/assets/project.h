/* The project folder: the boundary that paths in tool calls, scenes and scripts stay inside. The mounts of
 * game.json extend it, where the user has allowed them. */
#pragma once
#include "assets/staging.h"

typedef struct sky_project {
    char *root;                /* absolute, with symbolic links resolved */
    SKY_ARRAY(char *) allowed; /* the folders that mounts may lead into, in the same form */
    sky_staging staged;        /* what the running call has written; reads see it */
    struct sky_guids *guids;   /* a cache, which lookups fill */
    struct sky_shelf *shelf;   /* another */
    char *bundle;              /* the folder of the shipped game that it is a part of, or NULL */
} sky_project;

/* Writes nothing and takes no lock. Fails when `folder` is not one. */
bool sky_project_open(sky_project *project, const char *folder, sky_error *err);
void sky_project_close(sky_project *project);

/* Lets game.json mount `folder`, or any folder inside it. It is relative to the working directory. Only a
 * host calls this, on its user's word: never a tool, and never because of a file of the project, which may
 * come from a stranger. Fails when `folder` is not one. */
bool sky_project_allow_mount(sky_project *project, const char *folder, sky_error *err);

/* Makes `path` absolute, following mounts and symbolic links. The file need not exist. Fails with
 * invalid_path when it leads outside the project. */
bool sky_project_resolve(const sky_project *project, sky_str path, sky_buf *absolute, sky_error *err);

/* The same for a file that a tool is to change. It also fails for a folder, a pipe or the like, and for what
 * lies in .git, whose hooks are programs, or in the engine's own .skywalker. */
bool sky_project_resolve_writable(const sky_project *project, sky_str path, sky_buf *absolute,
                                  sky_error *err);

/* How to show an absolute path: relative to the root when it lies inside. Points into `absolute`. */
const char *sky_project_relative(const sky_project *project, const char *absolute);

/* The same, but a file in a mount goes by the mount's name, so that the path suits another machine too. */
void sky_project_show(const sky_project *project, const char *absolute, sky_buf *shown);

/* What is at a path, staged or on the disk. Fails as sky_project_resolve does. */
bool sky_project_status(const sky_project *project, sky_str path, sky_file_status *status, sky_error *err);

/* A quick look that allocates nothing: true only when there is surely no file of this name in the root. */
bool sky_project_lacks(const sky_project *project, const char *name);

/* Reads a file of the project, of at most `limit` bytes. */
bool sky_project_read_bytes(const sky_project *project, sky_str path, size_t limit, sky_buf *bytes,
                            sky_error *err);

/* Reads a text file of the project, of at most `limit` bytes, as plain UTF-8. */
bool sky_project_read_text(const sky_project *project, sky_str path, size_t limit, sky_buf *text,
                           sky_error *err);

/* Stages a file, at a path that sky_project_resolve_writable accepts. Copies `bytes`. */
bool sky_project_write(sky_project *project, sky_str path, sky_str bytes, sky_error *err);
