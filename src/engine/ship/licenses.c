/* The terms of what travels with a game, as the machine's Debian packages state them. */
#include <glob.h>
#include <limits.h>
#include <unistd.h>

#include "base/file.h"
#include "engine/ship/bundle.h"
#include "notices.h"

#define DATABASE "/var/lib/dpkg/"
#define COMMON_LICENSES "/usr/share/common-licenses/"

typedef struct borrowed {
    const char *name;
    const char *line;    /* that a package's list of files has for it */
    const char *package; /* or NULL */
} borrowed;

typedef struct search {
    sky_bundle *bundle;
    SKY_ARRAY(borrowed) files;
    sky_buf text;
} search;

static bool read_text(search *s, const char *path)
{
    sky_error problem = {0};
    const bool ok = sky_file_read(path, INT32_MAX, &s->text, &problem);
    s->bundle->arena->failed |= problem.code == SKY_ERR_OUT_OF_MEMORY;
    if (!ok)
        sky_buf_clear(&s->text);
    return ok;
}

/* /lib is /usr/lib, and a list may have either. */
static void add_borrowed(search *s, const sky_json *files)
{
    SKY_JSON_EACH(file, files) {
        char real[PATH_MAX];
        const char *path = realpath(file->string, real) ? real : file->string;
        path += sky_str_starts_with(sky_str_of(path), sky_str_of("/usr/")) ? strlen("/usr") : 0;
        const borrowed added = {file->key, sky_arena_printf(s->bundle->arena, "%s\n", path)};
        s->bundle->arena->failed |= !sky_array_push(&s->files, added);
    }
}

static void find_packages(search *s)
{
    glob_t lists = {0};
    glob(DATABASE "info/*.list", 0, NULL, &lists);
    for (size_t i = 0; i < lists.gl_pathc; i++) {
        const char *file = strrchr(lists.gl_pathv[i], '/') + 1;
        const bool may_have_any = strstr(file, "lib") || strstr(file, "font");
        if (!may_have_any || !read_text(s, lists.gl_pathv[i]))
            continue;
        const sky_str package = {file, SKY_MIN(strcspn(file, ":"), strlen(file) - strlen(".list"))};
        for (size_t j = 0; j < s->files.count; j++)
            if (!s->files.items[j].package && strstr(sky_buf_str(&s->text).data, s->files.items[j].line))
                s->files.items[j].package = sky_arena_text(s->bundle->arena, package);
    }
    globfree(&lists);
}

static sky_str version_in(sky_str status, const char *package, sky_arena *arena)
{
    const char *record = strstr(status.data, sky_arena_printf(arena, "Package: %s\n", package));
    const char *field = record ? strstr(record, "\nVersion: ") : NULL;
    const char *version = field ? field + strlen("\nVersion: ") : "";
    return (sky_str){version, strcspn(version, "\n")};
}

static bool add_file(sky_bundle *bundle, const char *name, const char *source)
{
    if (access(source, R_OK) != 0)
        return false;
    sky_bundle_add(bundle, (sky_bundle_entry){sky_arena_printf(bundle->arena, "licenses/%s.txt", name),
                                              .source = source});
    return true;
}

/* A package only points to the longer licenses, which other systems do not have. */
static bool add_terms(search *s, const char *package)
{
    sky_arena *arena = s->bundle->arena;
    const char *path = sky_arena_printf(arena, "/usr/share/doc/%s/copyright", package);
    if (!read_text(s, path))
        return false;
    for (const char *at = sky_buf_str(&s->text).data; (at = strstr(at, COMMON_LICENSES));) {
        at += strlen(COMMON_LICENSES);
        size_t size = strcspn(at, " \t\n'\"`,;()<>/");
        while (size > 0 && (at[size - 1] == '.' || (unsigned char)at[size - 1] > '~'))
            size--;
        if (size > 0)
            add_file(s->bundle, sky_arena_text(arena, (sky_str){at, size}),
                     sky_arena_printf(arena, COMMON_LICENSES "%.*s", (int)size, at));
    }
    return add_file(s->bundle, package, path);
}

static const char *describe_all(search *s)
{
    sky_arena *arena = s->bundle->arena;
    read_text(s, DATABASE "status");
    sky_buf status = s->text, list = {0};
    s->text = (sky_buf){0};
    sky_buf_puts(&list,
                 "skywalker.txt has the notices for what is built into the game's program.\n\n"
                 "The files below, in lib/ and fonts/, are unchanged copies from the packages named beside\n"
                 "them, and you may replace them. PACKAGE.txt has the terms of each, and the distribution\n"
                 "that made a package has its source.\n\n");
    for (size_t i = 0; i < s->files.count; i++) {
        const borrowed *file = &s->files.items[i];
        if (file->package && add_terms(s, file->package)) {
            const sky_str version = version_in(sky_buf_str(&status), file->package, arena);
            sky_buf_printf(&list, "%-32s %s %.*s\n", file->name, file->package, SKY_STR_ARG(version));
        } else {
            sky_warn(s->bundle->warnings, "",
                     "no Debian package tells the license of %s: ship its text through `include`",
                     file->name);
        }
    }
    const char *text = sky_arena_text(arena, sky_buf_str(&list));
    arena->failed |= list.failed;
    sky_buf_free(&list);
    sky_buf_free(&status);
    return text;
}

void sky_bundle_add_licenses(sky_bundle *bundle)
{
    search s = {bundle};
    add_borrowed(&s, bundle->libraries);
    add_borrowed(&s, bundle->fonts);
    find_packages(&s);
    sky_bundle_add(bundle, (sky_bundle_entry){"licenses/README.txt", .text = describe_all(&s)});
    sky_bundle_add(bundle, (sky_bundle_entry){"licenses/skywalker.txt", .text = sky_txt_notices});
    sky_array_free(&s.files);
    sky_buf_free(&s.text);
}
