#include "mcp/socket.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <libgen.h>
#include <limits.h>
#include <poll.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

#include "base/hash.h"

enum { PRIVATE_FOLDER = 0700, PRIVATE_FILE = 0600, LOCK_TRIES = 100, LOCK_PAUSE_MS = 10 };

typedef struct sockaddr_un unix_address;

bool sky_socket_default_path(const char *project_root, sky_buf *path, sky_error *err)
{
    const char *home = getenv("HOME");
    if (!home || !*home) {
        sky_error_set(err, SKY_ERR_NOT_FOUND, "there is no default socket, because HOME is not set");
        return sky_hint(err, "set HOME, or name a socket");
    }
    sky_buf_clear(path);
    sky_buf_printf(path, "%s/.skywalker/", home);
    if (project_root)
        sky_buf_printf(path, "serve-%012" PRIx64 ".sock", sky_hash_text(sky_str_of(project_root)) >> 16);
    else
        sky_buf_puts(path, "editor.sock");
    return !path->failed || sky_fail_memory(err);
}

static bool make_address(unix_address *address, const char *path, sky_error *err)
{
    *address = (unix_address){.sun_family = AF_UNIX};
    size_t size = strlen(path), limit = sizeof address->sun_path - 1;
    if (size == 0)
        return sky_fail(err, SKY_ERR_INVALID_PATH, "the socket's path is empty");
    if (size > limit) {
        sky_error_set(err, SKY_ERR_INVALID_PATH,
                      "a socket's path may have at most %zu bytes, and this one has %zu: %s", limit, size,
                      path);
        return sky_hint(err, "name a shorter one; it may be relative to the working directory");
    }
    memcpy(address->sun_path, path, size + 1);
    return true;
}

static int new_socket(void)
{
    return socket(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
}

int sky_socket_connect(const char *path, sky_error *err)
{
    unix_address address;
    if (!make_address(&address, path, err))
        return -1;
    int descriptor = new_socket();
    if (descriptor >= 0 && connect(descriptor, (struct sockaddr *)&address, sizeof address) == 0)
        return descriptor;
    if (errno == ENOENT || errno == ENOTDIR || errno == ECONNREFUSED)
        sky_error_set(err, SKY_ERR_NOT_FOUND, "no server is listening on %s", path);
    else
        sky_error_set(err, SKY_ERR_IO, "cannot connect to %s: %s", path, strerror(errno));
    if (descriptor >= 0)
        close(descriptor);
    return -1;
}

static bool fail_to_listen(const char *path, sky_error *err)
{
    return sky_fail(err, SKY_ERR_IO, "cannot listen on %s: %s", path, strerror(errno));
}

/* A failure shows when the socket is made in them. */
static void make_private_folders(unix_address address)
{
    for (char *slash = address.sun_path; (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        mkdir(address.sun_path, PRIVATE_FOLDER);
        *slash = '/';
    }
}

/* Of two servers that start together, one could take the other's new socket for a stale one. That is rare
 * enough to go on without the lock when it cannot be had. Gives a descriptor to close, or -1. */
static int lock_folder(unix_address address)
{
    int folder = open(dirname(address.sun_path), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    for (int i = 0; folder >= 0 && i < LOCK_TRIES; i++) {
        if (flock(folder, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK)
            break;
        poll(NULL, 0, LOCK_PAUSE_MS);
    }
    return folder;
}

static bool remove_if_stale(const char *path, sky_error *err)
{
    struct stat info;
    if (lstat(path, &info) != 0)
        return true;
    if (!S_ISSOCK(info.st_mode)) {
        sky_error_set(err, SKY_ERR_EXISTS, "%s exists and is not a socket", path);
        return sky_hint(err, "move it away, or name another socket");
    }
    int probe = sky_socket_connect(path, err);
    if (probe < 0)
        return err->code == SKY_ERR_NOT_FOUND && (unlink(path) == 0 || fail_to_listen(path, err));
    close(probe);
    sky_error_set(err, SKY_ERR_EXISTS, "a server is already listening on %s", path);
    return sky_hint(err, "attach to it, or name another socket");
}

/* Nobody can connect before `listen`, so the mode is set in time. */
static bool start_listening(sky_socket *listening, const char *path, sky_error *err)
{
    struct stat info;
    char absolute[PATH_MAX];
    if (chmod(path, PRIVATE_FILE) != 0 || stat(path, &info) != 0 || !realpath(path, absolute) ||
        listen(listening->descriptor, SOMAXCONN) != 0)
        return fail_to_listen(path, err);
    listening->device = info.st_dev;
    listening->inode = info.st_ino;
    listening->path = sky_str_copy(sky_str_of(path[0] == '/' ? path : absolute));
    return listening->path || sky_fail_memory(err);
}

static bool claim(sky_socket *listening, const unix_address *address, sky_error *err)
{
    const char *path = address->sun_path;
    if (!remove_if_stale(path, err))
        return false;
    if (bind(listening->descriptor, (const struct sockaddr *)address, sizeof *address) != 0)
        return fail_to_listen(path, err);
    if (start_listening(listening, path, err))
        return true;
    unlink(path);
    return false;
}

bool sky_socket_listen(sky_socket *listening, const char *path, sky_error *err)
{
    unix_address address;
    if (!make_address(&address, path, err))
        return false;
    *listening = (sky_socket){.descriptor = new_socket()};
    if (listening->descriptor < 0)
        return fail_to_listen(path, err);

    make_private_folders(address);
    int lock = lock_folder(address);
    bool ok = claim(listening, &address, err);
    if (lock >= 0)
        close(lock);
    if (!ok)
        close(listening->descriptor);
    return ok;
}

static bool close_folder_to_others(const char *path, sky_error *err)
{
    unix_address address;
    if (!make_address(&address, path, err))
        return false;
    return chmod(dirname(address.sun_path), PRIVATE_FOLDER) == 0 || errno == ENOENT ||
           fail_to_listen(path, err);
}

bool sky_socket_listen_by_default(sky_socket *listening, const char *project_root, sky_error *err)
{
    sky_buf path = {0};
    bool ok = sky_socket_default_path(project_root, &path, err) && close_folder_to_others(path.data, err) &&
              sky_socket_listen(listening, path.data, err);
    sky_buf_free(&path);
    return ok;
}

void sky_socket_close(sky_socket *listening)
{
    struct stat info;
    if (lstat(listening->path, &info) == 0 && info.st_dev == listening->device &&
        info.st_ino == listening->inode)
        unlink(listening->path);
    close(listening->descriptor);
    free(listening->path);
}
