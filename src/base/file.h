/* Whole files. Error messages name the path. */
#pragma once
#include "base/buf.h"
#include "base/error.h"

/* Replaces the contents of `bytes` with a regular file or a pipe. Fails with not_found, io_error, or
 * limit_exceeded when it is longer than `limit`. */
bool sky_file_read(const char *path, size_t limit, sky_buf *bytes, sky_error *err);

/* Writes beside the file, syncs and renames, so that a crash or a full disk leaves the old file or the new
 * one. Makes missing folders, follows a symbolic link and keeps the old file's permissions. */
bool sky_file_write(const char *path, sky_str bytes, sky_error *err);

/* Makes a folder and those above it. */
bool sky_make_folders(const char *path, sky_error *err);
