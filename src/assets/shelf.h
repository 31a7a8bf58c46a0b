/* The shelf: what has been made of the project's files, kept until they change. */
#pragma once
#include "assets/project.h"

/* One file on its way to the shelf. */
typedef struct sky_loading {
    const sky_project *project;
    const char *path; /* relative to the project */
    sky_str bytes;
    uint64_t serial; /* a number that nothing else from this project has */
    struct sky_shelved *entry;
} sky_loading;

typedef struct sky_loader {
    size_t size;  /* of what it makes, which starts as zeros */
    size_t limit; /* of a file, in bytes */
    bool (*load)(void *made, sky_loading *loading, sky_error *err);
    void (*free)(void *made); /* all but its own bytes; also after a failure */
    void (*trim)(void *made); /* of a locker, or NULL: lets go of what it can make again */
} sky_loader;

/* What the loader makes of the file that a reference names. A failure is remembered too, unless it is a lack
 * of memory. NULL then, with a message that names the file.
 *
 * It is borrowed until a file is staged, the call ends, or sky_shelf_doubt is called. */
const void *sky_shelf_get(const sky_project *project, const sky_loader *loader, sky_str reference,
                          sky_error *err);

/* For a loader: what it makes also depends on this file, whether that exists or not. False without memory. */
SKY_MUST_CHECK bool sky_loading_depend(sky_loading *loading, sky_str path);

/* The same, and reads it. */
bool sky_loading_read(sky_loading *loading, sky_str path, size_t limit, sky_buf *bytes, sky_error *err);

/* One of the files that something on the shelf depends on, its own first. NULL after the last. */
const char *sky_shelf_source(const sky_project *project, const void *made, size_t index);

/* Has each file looked at again when it is next asked for. The end of a call does so too. */
void sky_shelf_doubt(const sky_project *project);

/* For when another scene is opened: drops what nobody has asked for since the last time, and trims the
 * lockers. Nothing may be borrowed. */
void sky_shelf_trim(const sky_project *project);

/* A block that belongs to no file, such as a cache or a device: one for each loader, of which only `size`,
 * `free` and `trim` count. It lasts as long as the project. NULL without memory. */
void *sky_shelf_locker(const sky_project *project, const sky_loader *loader);

/* Another number like a loading's `serial`. */
uint64_t sky_shelf_serial(const sky_project *project);

/* For project.c. NULL without memory. */
struct sky_shelf *sky_shelf_create(void);
void sky_shelf_destroy(struct sky_shelf *shelf);
