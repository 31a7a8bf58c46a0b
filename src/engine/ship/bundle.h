/* What a shipped game is made of: a list, from which both the folder and the archive are written. */
#pragma once
#include "engine/ship/trace.h"

#define SKY_BUNDLE_FORMAT "skywalker.bundle"
#define SKY_BUNDLE_MODULE "lib/module.so"

/* It has one of the last three. */
typedef struct sky_bundle_entry {
    const char *path;
    bool is_built_here; /* a program or library, which is stripped and may be run */
    const char *source; /* a file to copy */
    const char *text;
    const char *link;
} sky_bundle_entry;

typedef struct sky_bundle {
    sky_arena *arena;
    sky_warnings *warnings;
    SKY_ARRAY(sky_bundle_entry) entries;
    sky_json *libraries, *fonts; /* objects, from a name to the file of this machine that it is taken from */
    sky_json *host_libraries;    /* an array of those that the player's machine has to have */
} sky_bundle;

/* Does nothing when the path is taken. */
void sky_bundle_add(sky_bundle *bundle, sky_bundle_entry entry);
bool sky_bundle_entry_read(const sky_bundle_entry *entry, sky_buf *bytes, sky_error *err);

/* The libraries and fonts that the programs among the entries, and this game, need: runtime.c */
bool sky_bundle_add_runtime(sky_bundle *bundle, const sky_usage *usage, sky_error *err);

/* Their terms: licenses.c */
void sky_bundle_add_licenses(sky_bundle *bundle);

/* folder.c */

/* Fails with exists unless the folder is absent, empty, or holds only what its manifest lists. */
bool sky_bundle_may_replace(const char *folder, sky_arena *arena, sky_error *err);

/* Adds the files' sizes to `*size`. */
bool sky_bundle_write(const sky_bundle *bundle, const char *folder, uint64_t *size, sky_error *err);

/* NULL on failure. */
const sky_json *sky_bundle_read_manifest(const char *folder, sky_arena *arena, sky_error *err);
void sky_remove_folder(const char *folder);

/* archive.c */

/* Fails with exists for a file that sky_archive_write has not written. */
bool sky_archive_may_replace(const char *path, sky_error *err);

/* A .tar.gz with all in the folder `top`. Its bytes depend on the entries alone. */
bool sky_archive_write(const sky_bundle *bundle, const char *top, const char *path, sky_error *err);

/* Runs a shipped game with --check, and gives its report. NULL on failure: trial.c */
sky_json *sky_bundle_try(const char *program, sky_arena *arena, sky_error *err);
