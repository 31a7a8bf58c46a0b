/* Journals on the disk: their folder, their locks and their lines. Private to the journal.
 *
 * A line is 16 hex digits, a space, a text without line breaks whose hash they are, and a newline. The engine
 * that writes a journal holds its lock, so one that can be locked was left by a crash. */
#pragma once
#include <dirent.h>

#include "base/buf.h"
#include "base/error.h"

#define SKY_JOURNAL_FOLDER ".skywalker"
#define SKY_JOURNAL_PREFIX "journal-"
#define SKY_JOURNAL_FORMAT "skywalker.journal"
enum { SKY_JOURNAL_VERSION = 1 };

typedef struct sky_journal_file sky_journal_file;

/* A new, empty and locked file in the project at `root`. NULL on failure: unsupported where the project does
 * not allow one, else io_error or out_of_memory. */
sky_journal_file *sky_journal_file_create(const char *root, sky_error *err);

/* Writes all of `lines` or none. With `wait` they are synced on return, and otherwise within a second. */
bool sky_journal_file_append(sky_journal_file *file, sky_str lines, bool wait, sky_error *err);
size_t sky_journal_file_size(const sky_journal_file *file);

/* False once a sync has failed, or someone has deleted the file. */
bool sky_journal_file_is_sound(const sky_journal_file *file);

/* Takes NULL. */
void sky_journal_file_delete(sky_journal_file *file);

/* Keeps the folder out of git, for another user of it, as far as the disk allows. */
void sky_journal_folder_hide(const char *root);

/* Removes the folder if it holds nothing but the .gitignore that came with it. */
void sky_journal_folder_tidy(const char *root);

/* The project's folder of journals, which must not be a link. -1 or NULL, with errno set, on failure. */
int sky_journal_folder_open(const char *root);
DIR *sky_journal_folder_list(const char *root);

/* Opens and locks a journal that no engine holds, or gives -1. Lookers share the lock, and a taker does not.
 */
int sky_journal_claim(int folder, const char *name, bool take);

/* A line's text goes between these two. `start` is what the first returned. */
size_t sky_journal_line_begin(sky_buf *lines);
void sky_journal_line_end(sky_buf *lines, size_t start);

/* Takes the first line off `*lines`. False, taking nothing, when it is missing, torn or damaged. */
bool sky_journal_line_take(sky_str *lines, sky_str *text);
