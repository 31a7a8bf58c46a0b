#include "engine/sweep/table.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "assets/catalog.h"
#include "base/file.h"
#include "engine/sweep/csv.h"
#include "engine/sweep/stamp.h"

/* The ending is also what keeps a slip of the hand from replacing a scene or a script. */
static bool choose_form(sky_sweep_table *table, sky_str path, unsigned flags, sky_error *err)
{
    bool wants_json = flags & SKY_SWEEP_JSON_LINES;
    table->is_stream = sky_str_is(path, "-");
    table->is_csv = table->is_stream ? !wants_json : sky_path_has_ending(path, ".csv");
    if (table->is_stream || (table->is_csv && !wants_json) || sky_path_has_ending(path, ".jsonl"))
        return true;
    return sky_fail(err, SKY_ERR_INVALID_ARGUMENTS, "the name of the results ends in %s, and %s does not",
                    wants_json ? ".jsonl" : ".csv or .jsonl", path.data);
}

static bool make_folder_of(const char *path, sky_error *err)
{
    const char *slash = strrchr(path, '/');
    if (!slash || slash == path)
        return true;
    char *folder = sky_str_copy((sky_str){path, (size_t)(slash - path)});
    bool ok = folder ? sky_make_folders(folder, err) : sky_fail_memory(err);
    free(folder);
    return ok;
}

static bool open_locked(sky_sweep_table *table, sky_error *err)
{
    struct stat status;
    bool is_new = lstat(table->path, &status) != 0;
    table->file = open(table->path, O_RDWR | O_CREAT | O_APPEND | O_CLOEXEC, 0666);
    if (table->file < 0 || fstat(table->file, &status) != 0)
        return sky_file_fail("open", table->path, err);
    if (!S_ISREG(status.st_mode))
        return sky_fail(err, SKY_ERR_IO, "%s is not a regular file", table->path);
    if (flock(table->file, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK)
        return sky_fail(err, SKY_ERR_INVALID_STATE, "another sweep is writing to %s", table->path);
    table->is_unused = is_new && sky_sweep_table_is_empty(table);
    return true;
}

bool sky_sweep_table_open(sky_sweep_table *table, const char *path, unsigned flags, sky_error *err)
{
    if (!choose_form(table, sky_str_of(path), flags, err))
        return false;
    table->file = table->is_stream ? STDOUT_FILENO : -1;
    table->path = sky_str_copy(sky_str_of(table->is_stream ? "standard output" : path));
    if (!table->path)
        return sky_fail_memory(err);
    return table->is_stream || (make_folder_of(path, err) && open_locked(table, err));
}

bool sky_sweep_table_is_empty(const sky_sweep_table *table)
{
    return !table->path || table->is_stream || lseek(table->file, 0, SEEK_END) == 0;
}

static void put_header(const sky_sweep_table *table, const sky_sweep_plan *plan, sky_buf *out)
{
    sky_arena arena = {0};
    sky_json *names = sky_json_array(&arena);
    for (size_t i = 0; table->is_csv && i < plan->columns.count; i++)
        sky_json_push(names, sky_json_text(&arena, plan->columns.items[i]));
    sky_csv_write(out, names);
    out->failed |= arena.failed;
    sky_arena_free(&arena);
}

static bool cut_at(sky_sweep_table *table, size_t size, sky_error *err)
{
    return ftruncate(table->file, (off_t)size) == 0 || sky_file_fail("write", table->path, err);
}

/* The file is empty while its stamp changes, so no kill can leave old rows under a new stamp. */
bool sky_sweep_table_begin(sky_sweep_table *table, const sky_sweep_setup *setup, sky_error *err)
{
    if (!table->path)
        return true;
    if (!table->is_stream && !(cut_at(table, 0, err) && sky_sweep_stamp_write(setup, table->path, err)))
        return false;
    table->is_unused = false;
    put_header(table, &setup->plan, &table->pending);
    return sky_sweep_table_flush(table, err);
}

/* Resuming */

typedef struct reader {
    const sky_sweep_table *table;
    const sky_sweep_plan *plan;
    FILE *stream;
    sky_buf record;
    uint64_t line, next_line; /* where the record starts, and where the next does */
    size_t whole_size;        /* of the records that have been accepted */
    sky_arena arena;
} reader;

/* Reads up to a line's end that is not inside a cell. False when the file ends first. */
static bool read_record(reader *r)
{
    sky_buf_clear(&r->record);
    r->line = r->next_line;
    bool quoted = false;
    for (int c; (c = getc_unlocked(r->stream)) != EOF;) {
        sky_buf_put(&r->record, (char)c);
        quoted ^= c == '"' && r->table->is_csv;
        r->next_line += c == '\n';
        if (c == '\n' && !quoted)
            return true;
    }
    /* After a power cut, what had not reached the disk may read as zeros. */
    while (r->record.size > 0 && r->record.data[r->record.size - 1] == '\0')
        sky_buf_truncate(&r->record, r->record.size - 1);
    return false;
}

static const sky_json *parse_row(reader *r)
{
    sky_error unused;
    if (!r->table->is_csv)
        return sky_json_parse(&r->arena, sky_buf_str(&r->record), &unused);
    sky_json *cells = sky_json_array(&r->arena), *row = sky_json_object(&r->arena);
    if (sky_csv_read(&r->arena, sky_buf_str(&r->record), cells) != SKY_CSV_WHOLE ||
        cells->size != r->plan->columns.count)
        return NULL;
    const char *const *column = r->plan->columns.items;
    SKY_JSON_EACH(cell, cells)
        sky_json_add(row, *column++, sky_json_copy(&r->arena, cell));
    return row;
}

static bool refuse(const reader *r, const char *reason, sky_error *err)
{
    if (r->arena.failed || r->record.failed)
        return sky_fail_memory(err);
    return sky_fail(err, SKY_ERR_FILE_CHANGED, "line %" PRIu64 " %s", r->line, reason);
}

static bool read_header(reader *r, sky_error *err)
{
    sky_buf header = {0};
    put_header(r->table, r->plan, &header);
    bool is_whole = read_record(r), failed = header.failed || r->record.failed;
    bool fits = sky_str_starts_with(sky_buf_str(&header), sky_buf_str(&r->record));
    sky_buf_free(&header);
    r->whole_size = is_whole ? r->record.size : 0;
    return failed ? sky_fail_memory(err)
                  : fits || refuse(r,
                                   "is not this sweep's header: the columns differ, or another program has "
                                   "saved the file",
                                   err);
}

/* Anything else at the end is somebody's edit, and not ours to cut off. */
static bool is_torn_row(reader *r, uint64_t run)
{
    sky_str tail = sky_buf_str(&r->record);
    sky_str start = sky_str_of(sky_arena_printf(&r->arena, "%s%" PRIu64 ",",
                                                r->table->is_csv ? "" : "{\"" SKY_COLUMN_RUN "\":", run));
    if (!sky_str_starts_with(tail, start))
        return sky_str_starts_with(start, tail);
    return r->table->is_csv ? sky_csv_read(&r->arena, tail, sky_json_array(&r->arena)) == SKY_CSV_CUT_SHORT
                            : !memchr(tail.data, '\r', tail.size);
}

static bool read_rows(reader *r, sky_row_fn *on_row, void *context, sky_error *err)
{
    const char *const damaged = "is not a row as a sweep writes it";
    uint64_t run = 1;
    for (; read_record(r); run++) {
        const sky_json *row = r->record.failed ? NULL : parse_row(r);
        if (!row)
            return refuse(r, damaged, err);
        if (run > r->plan->runs)
            return refuse(r, "lies past this sweep's last run", err);
        if (!sky_sweep_plan_owns(r->plan, run, row, &r->arena) || r->arena.failed)
            return refuse(r, "has another seed or param than this sweep has there, or was edited", err);
        on_row(context, row);
        r->whole_size += r->record.size;
        sky_arena_reset(&r->arena);
    }
    if (ferror(r->stream))
        return sky_file_fail("read", r->table->path, err);
    return (is_torn_row(r, run) && !r->record.failed && !r->arena.failed) || refuse(r, damaged, err);
}

bool sky_sweep_table_resume(sky_sweep_table *table, const sky_sweep_setup *setup, sky_row_fn *on_row,
                            void *context, sky_error *err)
{
    reader r = {table, &setup->plan, fopen(table->path, "re"), .next_line = 1};
    if (!r.stream)
        return sky_file_fail("read", table->path, err);
    bool ok = sky_sweep_stamp_check(setup, table->path, err) && (!table->is_csv || read_header(&r, err)) &&
              read_rows(&r, on_row, context, err);
    fclose(r.stream);
    sky_buf_free(&r.record);
    sky_arena_free(&r.arena);
    if (ok)
        return r.whole_size == 0 ? sky_sweep_table_begin(table, setup, err)
                                 : cut_at(table, r.whole_size, err);
    if (err->code != SKY_ERR_FILE_CHANGED)
        return false;
    sky_error_prefix(err, "cannot resume %s: ", table->path);
    return sky_hint(err, "put back what has changed, write to another file, or overwrite this one");
}

/* Writing */

void sky_sweep_table_add(sky_sweep_table *table, const sky_json *row)
{
    if (table->path && table->is_csv) {
        sky_csv_write(&table->pending, row);
    } else if (table->path) {
        sky_json_write(&table->pending, row);
        sky_buf_put(&table->pending, '\n');
    }
}

bool sky_sweep_table_flush(sky_sweep_table *table, sky_error *err)
{
    if (table->pending.failed)
        return sky_fail_memory(err);
    bool ok = table->pending.size == 0 || sky_write_all(table->file, sky_buf_str(&table->pending)) ||
              sky_file_fail("write", table->path, err);
    sky_buf_clear(&table->pending);
    return ok;
}

void sky_sweep_table_close(sky_sweep_table *table)
{
    if (table->is_unused)
        unlink(table->path);
    if (table->path && !table->is_stream && table->file >= 0)
        close(table->file);
    free(table->path);
    sky_buf_free(&table->pending);
    *table = (sky_sweep_table){0};
}
