#include "assets/staging.h"

#include <stdio.h>

#include "base/file.h"
#include "base/hash.h"
#include "base/json.h"

typedef struct sky_staged_file {
    sky_buf bytes;
    sky_buf replaced; /* what was on the disk when it landed */
    bool is_new;
    char path[];
} sky_staged_file;

static uint64_t path_key(const char *path)
{
    return sky_hash_text(sky_str_of(path)) | 1;
}

static sky_staged_file *find(const sky_staging *staging, const char *path)
{
    sky_staged_file *file = sky_index_get(&staging->by_path, path_key(path));
    return file && strcmp(file->path, path) == 0 ? file : NULL;
}

static sky_staged_file *add(sky_staging *staging, const char *path)
{
    size_t size = strlen(path) + 1;
    sky_staged_file *file = calloc(1, sizeof *file + size);
    if (!file || !sky_array_push(&staging->files, file)) {
        free(file);
        return NULL;
    }
    memcpy(file->path, path, size);
    return sky_index_put(&staging->by_path, path_key(path), file) ? file : NULL;
}

bool sky_staging_write(sky_staging *staging, const char *path, sky_str bytes, sky_error *err)
{
    sky_staged_file *file = find(staging, path);
    if (!file)
        file = add(staging, path);
    if (!file)
        return sky_fail_memory(err);
    sky_buf_clear(&file->bytes);
    sky_buf_append(&file->bytes, bytes);
    return !file->bytes.failed || sky_fail_memory(err);
}

bool sky_staging_read(const sky_staging *staging, const char *path, size_t limit, sky_buf *bytes,
                      sky_error *err)
{
    const sky_staged_file *file = find(staging, path);
    if (!file)
        return sky_file_read(path, limit, bytes, err);
    sky_buf_clear(bytes);
    sky_buf_append(bytes, sky_buf_str(&file->bytes));
    return !bytes->failed || sky_fail_memory(err);
}

static bool land(sky_staged_file *file, sky_error *err)
{
    file->is_new = !sky_file_read(file->path, SKY_JSON_MAX_SIZE, &file->replaced, err);
    if (file->is_new && err->code != SKY_ERR_NOT_FOUND)
        return false;
    return sky_file_write(file->path, sky_buf_str(&file->bytes), err);
}

bool sky_staging_land(sky_staging *staging, sky_error *err)
{
    for (; staging->landed < staging->files.count; staging->landed++)
        if (!land(staging->files.items[staging->landed], err))
            return false;
    return true;
}

void sky_staging_revert(sky_staging *staging)
{
    while (staging->landed > 0) {
        const sky_staged_file *file = staging->files.items[--staging->landed];
        sky_error ignored; /* the error that led here is the one to report */
        if (file->is_new)
            remove(file->path);
        else
            sky_file_write(file->path, sky_buf_str(&file->replaced), &ignored);
    }
}

void sky_staging_free(sky_staging *staging)
{
    for (size_t i = 0; i < staging->files.count; i++) {
        sky_staged_file *file = staging->files.items[i];
        sky_buf_free(&file->bytes);
        sky_buf_free(&file->replaced);
        free(file);
    }
    sky_array_free(&staging->files);
    sky_index_free(&staging->by_path);
    staging->landed = 0;
}
