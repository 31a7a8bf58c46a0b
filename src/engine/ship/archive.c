/* A shipped game as a .tar.gz, in GNU tar's format, with no owner and one fixed date. */
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#define ZLIB_CONST
#include <zlib.h>

#include "base/file.h"
#include "engine/ship/bundle.h"

/* The comment in the gzip header, by which a later build knows the file. */
#define SIGNATURE "skywalker build"

enum { BLOCK = 512, GZIP_HEADER_SIZE = 10, GZIP_WINDOW = 15 + 16, UNIX = 3, YEAR_2000 = 946684800 };

typedef struct tar_header {
    char name[100], mode[8], owner[8], group[8], size[12], time[12], checksum[8], type, link[100];
    char magic[8], unused[247];
} tar_header;

static_assert(sizeof(tar_header) == BLOCK, "a header is one block");

typedef struct archive {
    z_stream stream;
    int file;
    int error; /* the first errno */
} archive;

bool sky_archive_may_replace(const char *path, sky_error *err)
{
    struct stat status;
    if (lstat(path, &status) != 0)
        return errno == ENOENT || sky_file_fail("write", path, err);
    char start[GZIP_HEADER_SIZE + sizeof SIGNATURE];
    FILE *file = S_ISREG(status.st_mode) ? fopen(path, "rbe") : NULL;
    const bool is_ours = file && fread(start, sizeof start, 1, file) == 1 &&
                         memcmp(start + GZIP_HEADER_SIZE, SIGNATURE, sizeof SIGNATURE) == 0;
    if (file)
        fclose(file);
    if (is_ours)
        return true;
    sky_error_set(err, SKY_ERR_EXISTS, "%s exists, and is not an earlier build", path);
    return sky_hint(err, "move it away, or name another folder");
}

static void squeeze(archive *a, sky_str bytes, int flush)
{
    a->stream.next_in = (const Bytef *)bytes.data;
    a->stream.avail_in = (uInt)bytes.size;
    Bytef out[1 << 15];
    do {
        a->stream.next_out = out;
        a->stream.avail_out = sizeof out;
        deflate(&a->stream, flush);
        if (!sky_write_all(a->file, (sky_str){(char *)out, sizeof out - a->stream.avail_out}))
            a->error = errno;
    } while (a->stream.avail_out == 0 && !a->error);
}

static const char zeros[2 * BLOCK] = {0};

static void put_record(archive *a, char type, const char *name, const char *link, unsigned mode,
                       sky_str content)
{
    tar_header header = {.owner = "0000000", .group = "0000000", .type = type, .magic = "ustar  "};
    memcpy(header.name, name, strnlen(name, sizeof header.name));
    memcpy(header.link, link, strnlen(link, sizeof header.link));
    snprintf(header.mode, sizeof header.mode, "%07o", mode & 0777);
    snprintf(header.size, sizeof header.size, "%011o", (unsigned)content.size);
    snprintf(header.time, sizeof header.time, "%011o", (unsigned)YEAR_2000);
    memset(header.checksum, ' ', sizeof header.checksum);
    unsigned sum = 0;
    for (size_t i = 0; i < sizeof header; i++)
        sum += ((const unsigned char *)&header)[i];
    snprintf(header.checksum, sizeof header.checksum, "%06o", sum & 0777777);
    squeeze(a, (sky_str){(const char *)&header, sizeof header}, Z_NO_FLUSH);
    squeeze(a, content, Z_NO_FLUSH);
    squeeze(a, (sky_str){zeros, (BLOCK - content.size % BLOCK) % BLOCK}, Z_NO_FLUSH);
}

/* A name that is too long for the header comes before it, in a record of its own. */
static void put_long_name(archive *a, char type, const char *name)
{
    if (strlen(name) >= sizeof((tar_header){0}).name)
        put_record(a, type, "././@LongLink", "", 0644, (sky_str){name, strlen(name) + 1});
}

static void put_file(archive *a, char type, const char *name, const char *link, unsigned mode,
                     sky_str content)
{
    put_long_name(a, 'K', link);
    put_long_name(a, 'L', name);
    put_record(a, type, name, link, mode, content);
}

/* The entries are sorted, so a folder is new when the path before did not lie in it. */
static void put_folders(archive *a, const char *path, const char *before, sky_arena *arena)
{
    for (const char *slash = path; (slash = strchr(slash, '/')); slash++) {
        const sky_str folder = {path, (size_t)(slash + 1 - path)};
        if (!sky_str_starts_with(sky_str_of(before), folder))
            put_file(a, '5', sky_arena_text(arena, folder), "", 0755, sky_str_of(""));
    }
}

static bool put_entries(archive *a, const sky_bundle *bundle, const char *top, sky_error *err)
{
    sky_buf bytes = {0};
    const char *before = "";
    bool ok = true;
    for (size_t i = 0; ok && !a->error && i < bundle->entries.count; i++) {
        const sky_bundle_entry *entry = &bundle->entries.items[i];
        const char *path = sky_arena_printf(bundle->arena, "%s/%s", top, entry->path);
        ok = sky_bundle_entry_read(entry, &bytes, err);
        put_folders(a, path, before, bundle->arena);
        put_file(a, entry->link ? '2' : '0', path, entry->link ? entry->link : "",
                 entry->is_built_here ? 0755 : 0644, sky_buf_str(&bytes));
        before = path;
    }
    squeeze(a, (sky_str){zeros, sizeof zeros}, Z_FINISH);
    sky_buf_free(&bytes);
    return ok && (!bundle->arena->failed || sky_fail_memory(err));
}

bool sky_archive_write(const sky_bundle *bundle, const char *top, const char *path, sky_error *err)
{
    archive a = {.file = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666)};
    if (a.file < 0)
        return sky_file_fail("write", path, err);
    gz_header header = {.os = UNIX, .comment = (Bytef *)SIGNATURE};
    const bool is_ready = deflateInit2(&a.stream, Z_DEFAULT_COMPRESSION, Z_DEFLATED, GZIP_WINDOW, 8,
                                       Z_DEFAULT_STRATEGY) == Z_OK &&
                          deflateSetHeader(&a.stream, &header) == Z_OK;
    const bool ok = is_ready ? put_entries(&a, bundle, top, err) : sky_fail_memory(err);
    deflateEnd(&a.stream);
    if (close(a.file) != 0 && !a.error)
        a.error = errno;
    errno = a.error;
    return ok && (!a.error || sky_file_fail("write", path, err));
}
