#include "tools/modules/permission.h"

#include <errno.h>
#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <unistd.h>

#include "base/file.h"
#include "base/hash.h"

/* A project has a file of its own, which holds its path, so two engines never write the same one. */
typedef struct record {
    char folder[PATH_MAX], path[PATH_MAX + 32], text[PATH_MAX + 1];
} record;

static bool locate(const sky_project *project, record *r, sky_error *err)
{
    const char *config = getenv("XDG_CONFIG_HOME"), *home = getenv("HOME");
    bool has_config = config && config[0] == '/';
    if ((!has_config && (!home || home[0] != '/')) ||
        snprintf(r->folder, sizeof r->folder, "%s%s/skywalker/allow-native", has_config ? config : home,
                 has_config ? "" : "/.config") >= PATH_MAX) {
        sky_error_set(err, SKY_ERR_IO, "there is no configuration folder to keep the permission in");
        return sky_hint(err, "set HOME or XDG_CONFIG_HOME to an absolute path");
    }
    snprintf(r->path, sizeof r->path, "%s/%016" PRIx64, r->folder, sky_hash_text(sky_str_of(project->root)));
    snprintf(r->text, sizeof r->text, "%s\n", project->root);
    return true;
}

static bool lies_in(const char *path, const char *folder)
{
    size_t size = strcmp(folder, "/") == 0 ? 0 : strlen(folder);
    return strncmp(path, folder, size) == 0 && path[size] == '/';
}

/* A record that came with the project, or that a tool could have written, is nobody's word. */
static bool is_out_of_reach(const sky_project *project, const record *r)
{
    char real[PATH_MAX];
    bool is_outside = realpath(r->path, real) && !lies_in(real, project->root);
    for (size_t i = 0; is_outside && i < project->allowed.count; i++)
        is_outside = !lies_in(real, project->allowed.items[i]);
    return is_outside;
}

bool sky_permission_is_remembered(const sky_project *project)
{
    record r;
    sky_error unused;
    sky_buf text = {0};
    bool found = locate(project, &r, &unused) && is_out_of_reach(project, &r) &&
                 sky_file_read(r.path, sizeof r.text, &text, &unused) &&
                 sky_str_is(sky_buf_str(&text), r.text);
    sky_buf_free(&text);
    return found;
}

bool sky_permission_remember(const sky_project *project, sky_error *err)
{
    record r;
    if (!locate(project, &r, err) || !sky_file_write(r.path, sky_str_of(r.text), err))
        return false;
    if (is_out_of_reach(project, &r))
        return true;
    unlink(r.path);
    sky_error_set(err, SKY_ERR_INVALID_PATH, "the permission cannot be kept in %s, which the project reaches",
                  r.folder);
    return sky_hint(err, "give the project a folder of its own, or pass --allow-native each time");
}

bool sky_permission_forget(const sky_project *project, sky_error *err)
{
    record r;
    return locate(project, &r, err) &&
           (unlink(r.path) == 0 || errno == ENOENT || sky_file_fail("remove", r.path, err));
}
