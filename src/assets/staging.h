/* Files that a call has written, held back until it has succeeded. Paths are absolute. Zero is no files. */
#pragma once
#include "base/array.h"
#include "base/buf.h"
#include "base/error.h"
#include "base/index.h"

typedef struct sky_staging {
    SKY_ARRAY(struct sky_staged_file *) files;
    sky_index by_path;
    size_t landed;
} sky_staging;

/* Copies both texts. */
bool sky_staging_write(sky_staging *staging, const char *path, sky_str bytes, sky_error *err);

/* As sky_file_read, but a staged file comes before the disk. */
bool sky_staging_read(const sky_staging *staging, const char *path, size_t limit, sky_buf *bytes,
                      sky_error *err);

/* Writes the files to the disk, and stops at the first that fails. */
bool sky_staging_land(sky_staging *staging, sky_error *err);

/* Puts back what the landed files replaced, as far as the disk allows. */
void sky_staging_revert(sky_staging *staging);
/* Leaves it empty, and ready for the next call. */
void sky_staging_free(sky_staging *staging);
