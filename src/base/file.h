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

/* Backups let a write be taken back even on a disk that has filled up since. */

/* Keeps a regular file under a hidden name beside it. `*backup` is that name, or NULL when there is no such
 * file. One of the next two frees it and leaves NULL. */
bool sky_file_back_up(const char *path, char **backup, sky_error *err);

/* Puts the kept file back, or removes `path` if there was none. Needs neither space nor memory. */
void sky_file_restore(const char *path, char **backup);
void sky_file_drop_backup(char **backup);

/* Open files */

/* Appends the rest of a file to `bytes`, and fails as sky_file_read does. */
bool sky_read_all(int file, const char *path, size_t limit, sky_buf *bytes, sky_error *err);

/* Goes on after a short write. False, with errno set, on failure. */
bool sky_write_all(int file, sky_str bytes);

/* Fails with "cannot ACTION PATH" and the words for errno. */
bool sky_file_fail(const char *action, const char *path, sky_error *err);
