/* Files that a call has written, moved or removed, held back until it has succeeded. Paths are absolute. Zero
 * is no changes. */
#pragma once
#include "base/array.h"
#include "base/buf.h"
#include "base/error.h"
#include "base/index.h"

typedef struct sky_staging {
    SKY_ARRAY(struct sky_staged_step *) steps;
    sky_index latest; /* a path's hash to the last step that touched it */
    size_t landed;
    uint64_t version; /* rises with every step, and when a call ends */
} sky_staging;

/* These copy their texts. A move takes a file that exists to a path where there is none. */
bool sky_staging_write(sky_staging *staging, const char *path, sky_str bytes, sky_error *err);
bool sky_staging_move(sky_staging *staging, const char *from, const char *to, sky_error *err);
bool sky_staging_remove(sky_staging *staging, const char *path, sky_error *err);

/* Looking at the disk as the steps will leave it */

typedef enum sky_file_kind {
    SKY_FILE_ABSENT,
    SKY_FILE_REGULAR,
    SKY_FILE_FOLDER,
    SKY_FILE_SPECIAL, /* a pipe, a socket or a device */
} sky_file_kind;

typedef struct sky_file_status {
    sky_file_kind kind;
    uint64_t size;
    uint32_t stamp; /* of a regular file: changes when it is written, by us or by anyone */
} sky_file_status;

sky_file_status sky_staging_status(const sky_staging *staging, const char *path);

/* As sky_file_read, but for regular files only, since reading a pipe could wait forever. */
bool sky_staging_read(const sky_staging *staging, const char *path, size_t limit, sky_buf *bytes,
                      sky_error *err);

/* The path that a step is about. A later step may have taken its file away. */
const char *sky_staging_path(const sky_staging *staging, size_t index);

/* Whether any step is about a path that ends so. */
bool sky_staging_has_suffix(const sky_staging *staging, const char *suffix);

/* Ending */

/* Takes the steps on the disk, in order, and stops at the first that fails. */
bool sky_staging_land(sky_staging *staging, sky_error *err);

/* Takes back the steps that have landed, with the folders they made, as far as the disk allows. */
void sky_staging_revert(sky_staging *staging);

/* Leaves it empty, and ready for the next call. */
void sky_staging_free(sky_staging *staging);
