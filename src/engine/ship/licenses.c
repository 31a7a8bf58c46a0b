/* The terms of what travels with a game, as the machine's Debian packages state them. */
#include <limits.h>
#include <unistd.h>

#include "base/child.h"
#include "base/file.h"
#include "engine/ship/bundle.h"
#include "notices.h"

#define COMMON_LICENSES "/usr/share/common-licenses/"

typedef struct borrowed {
    const char *name;
    const char *paths[2]; /* /lib is /usr/lib, and a package may say either */
    const char *package;  /* or NULL */
} borrowed;

typedef struct search {
    sky_bundle *bundle;
    SKY_ARRAY(borrowed) files;
    SKY_ARRAY(const char *) words;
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

static void add_borrowed(search *s, const sky_json *files)
{
    SKY_JSON_EACH(file, files) {
        char real[PATH_MAX];
        const char *path = sky_arena_text(s->bundle->arena, sky_str_of(realpath(file->string, real)));
        const size_t usr = sky_str_starts_with(sky_str_of(path), sky_str_of("/usr/")) ? strlen("/usr") : 0;
        s->bundle->arena->failed |= !sky_array_push(&s->files, (borrowed){file->key, {path, path + usr}});
    }
}

static void add_word(search *s, const char *word)
{
    s->bundle->arena->failed |= !sky_array_push(&s->words, word);
}

/* Runs the words so far. A machine without dpkg has nothing to say. */
static sky_str ask(search *s)
{
    int status;
    add_word(s, NULL);
    s->words.count = 0;
    sky_buf_clear(&s->text);
    if (!s->bundle->arena->failed)
        sky_child_run(s->words.items, &s->text, &status);
    return sky_str_of(sky_arena_text(s->bundle->arena, sky_buf_str(&s->text)));
}

static void find_packages(search *s)
{
    add_word(s, "dpkg-query");
    add_word(s, "--search");
    for (size_t i = 0; i < 2 * s->files.count; i++)
        add_word(s, s->files.items[i / 2].paths[i % 2]);
    for (sky_str lines = ask(s); lines.size > 0;) {
        sky_str path = sky_str_split(&lines, "\n"), owner = sky_str_split(&path, ": ");
        const sky_str package = sky_str_split(&owner, ":");
        for (size_t i = 0; i < 2 * s->files.count; i++)
            if (sky_str_is(path, s->files.items[i / 2].paths[i % 2]))
                s->files.items[i / 2].package = sky_arena_text(s->bundle->arena, package);
    }
}

/* A line for each package. */
static sky_str find_versions(search *s)
{
    add_word(s, "dpkg-query");
    add_word(s, "--show");
    add_word(s, "--showformat=${Package} ${Version}\\n");
    for (size_t i = 0; i < s->files.count; i++)
        if (s->files.items[i].package)
            add_word(s, s->files.items[i].package);
    return ask(s);
}

static sky_str version_in(sky_str lines, const char *package)
{
    while (lines.size > 0) {
        sky_str line = sky_str_split(&lines, "\n");
        if (sky_str_is(sky_str_split(&line, " "), package))
            return line;
    }
    return lines;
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
    const sky_str versions = find_versions(s);
    sky_buf list = {0};
    sky_buf_puts(&list,
                 "skywalker.txt has the notices for what is built into the game's program.\n\n"
                 "The files below, in lib/ and fonts/, are unchanged copies from the packages named beside\n"
                 "them, and you may replace them. PACKAGE.txt has the terms of each, and the distribution\n"
                 "that made a package has its source.\n\n");
    for (size_t i = 0; i < s->files.count; i++) {
        const borrowed *file = &s->files.items[i];
        if (file->package && add_terms(s, file->package)) {
            const sky_str version = version_in(versions, file->package);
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
    sky_array_free(&s.words);
    sky_buf_free(&s.text);
}
