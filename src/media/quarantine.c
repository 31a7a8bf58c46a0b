#include "media/quarantine.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    LARGEST_FILE = 1 << 30,
    MOST_READS = 10000,
    BYTES_PER_SECOND = 1 << 20,
    MEMORY_PER_BYTE = 64,
    PATIENCE = 6, /* seconds of silence for each second of work, since the machine may be busy */
};

struct sky_hatch {
    const sky_quarantine *job;
    int socket;
    bool is_child;
    bool broken, silent, starved; /* the latter two are ways of being broken */
    size_t bytes_read;
    size_t inherited; /* the child's address space at its start */
};

/* What the child has to say. */
typedef enum request { LOST, READ, FAILED, DONE } request;

/* Carrying */

static void transfer(sky_hatch *hatch, bool sending, void *bytes, size_t size)
{
    for (size_t done = 0; done < size && !hatch->broken;) {
        char *rest = (char *)bytes + done;
        ssize_t moved = sending ? send(hatch->socket, rest, size - done, MSG_NOSIGNAL)
                                : recv(hatch->socket, rest, size - done, 0);
        hatch->silent = moved < 0 && errno == EAGAIN;
        hatch->broken = moved == 0 || (moved < 0 && errno != EINTR);
        done += (size_t)SKY_MAX(moved, 0);
    }
    if (hatch->broken && hatch->is_child)
        _exit(EXIT_FAILURE);
    if (hatch->broken && !sending && size > 0)
        memset(bytes, 0, size);
}

void sky_carry_bytes(sky_hatch *hatch, void *bytes, size_t size)
{
    transfer(hatch, hatch->is_child, bytes, size);
}

bool sky_carry_check(sky_hatch *hatch, bool condition)
{
    hatch->broken |= !condition;
    return !hatch->broken;
}

/* Never more than half of what the machine has. */
static size_t memory_allowed(const sky_hatch *hatch)
{
    size_t half = (size_t)sysconf(_SC_PHYS_PAGES) / 2 * (size_t)sysconf(_SC_PAGESIZE);
    return SKY_MIN(hatch->job->memory + hatch->bytes_read * MEMORY_PER_BYTE, half);
}

static unsigned seconds_allowed(const sky_hatch *hatch)
{
    return hatch->job->seconds + (unsigned)(hatch->bytes_read / BYTES_PER_SECOND);
}

void *sky_carry_items(sky_hatch *hatch, const void *items, size_t count, size_t size)
{
    if (count == 0 || !sky_carry_check(hatch, count <= memory_allowed(hatch) / size))
        return NULL;
    void *here = hatch->is_child ? (void *)items : sky_arena_alloc(hatch->job->arena, count * size);
    hatch->starved = !here;
    if (sky_carry_check(hatch, here))
        sky_carry_bytes(hatch, here, count * size);
    return hatch->broken ? NULL : here;
}

void sky_carry_starve(sky_hatch *hatch)
{
    hatch->starved = hatch->broken = true;
}

const char *sky_carry_text(sky_hatch *hatch, const char *text)
{
    size_t size = hatch->is_child && text ? strlen(text) + 1 : 0;
    sky_carry(hatch, size);
    const char *here = sky_carry_items(hatch, text, size, 1);
    return here && sky_carry_check(hatch, here[size - 1] == '\0') ? here : NULL;
}

const void *sky_carry_link(sky_hatch *hatch, const void *item, const void *items, size_t count, size_t size)
{
    size_t number =
        hatch->is_child && item ? (size_t)((const char *)item - (const char *)items) / size + 1 : 0;
    sky_carry(hatch, number);
    return number > 0 && sky_carry_check(hatch, number <= count) ? (const char *)items + (number - 1) * size
                                                                 : NULL;
}

static void carry_error(sky_hatch *hatch, sky_error *err)
{
    sky_carry(hatch, *err);
    err->message[sizeof err->message - 1] = err->hint[sizeof err->hint - 1] = '\0';
}

/* The child */

static void limit(int resource, rlim_t most)
{
    struct rlimit limits;
    if (getrlimit(resource, &limits) == 0)
        setrlimit(resource, &(struct rlimit){SKY_MIN(most, limits.rlim_max), limits.rlim_max});
}

static void set_limits(const sky_hatch *hatch)
{
    limit(RLIMIT_CPU, seconds_allowed(hatch));
    if (hatch->inherited > 0)
        limit(RLIMIT_AS, hatch->inherited + memory_allowed(hatch));
}

/* 0 without /proc. */
static size_t address_space(void)
{
    char pages[32] = "";
    FILE *file = fopen("/proc/self/statm", "r");
    if (file) {
        (void)!fgets(pages, sizeof pages, file);
        fclose(file);
    }
    return strtoull(pages, NULL, 10) * (size_t)sysconf(_SC_PAGESIZE);
}

/* The engine's descriptors include its locks and an agent's connection, and its handlers would take a fault
 * here for their own. */
static void cut_ties(sky_hatch *hatch)
{
    sigset_t blocked;
    sigfillset(&blocked);
    sigdelset(&blocked, SIGXCPU);
    signal(SIGXCPU, SIG_DFL);
    signal(SIGABRT, SIG_DFL);
    sigprocmask(SIG_SETMASK, &blocked, NULL);

    hatch->inherited = address_space();
    hatch->socket = dup2(hatch->socket, STDIN_FILENO);
    closefrom(STDOUT_FILENO);
    limit(RLIMIT_NOFILE, 0);
    limit(RLIMIT_CORE, 0);
    set_limits(hatch);
}

static void ask(sky_hatch *hatch, request what)
{
    sky_carry(hatch, what);
}

_Noreturn static void be_the_child(sky_hatch *hatch)
{
    cut_ties(hatch);
    hatch->job->work(hatch, hatch->job->context);
    ask(hatch, DONE);
    hatch->job->carry(hatch, hatch->job->context);
    _exit(EXIT_SUCCESS);
}

void sky_hatch_fail(sky_hatch *hatch, const sky_error *err)
{
    ask(hatch, FAILED);
    sky_error copy = *err;
    carry_error(hatch, &copy);
    _exit(EXIT_FAILURE);
}

void sky_hatch_fail_memory(sky_hatch *hatch)
{
    sky_error err;
    sky_error_set(&err, SKY_ERR_LIMIT_EXCEEDED, "it needs more than %zu MiB of memory",
                  memory_allowed(hatch) >> 20);
    sky_hatch_fail(hatch, &err);
}

void *sky_hatch_alloc(sky_hatch *hatch, size_t count, size_t size)
{
    void *block = calloc(SKY_MAX(count, 1), size);
    if (!block)
        sky_hatch_fail_memory(hatch);
    return block;
}

bool sky_hatch_read(sky_hatch *hatch, const char *path, sky_buf *bytes, sky_error *err)
{
    ask(hatch, READ);
    sky_carry_text(hatch, path);
    size_t size;
    transfer(hatch, false, err, sizeof *err);
    transfer(hatch, false, &size, sizeof size);
    hatch->bytes_read += size;
    set_limits(hatch);
    char *room = sky_buf_extend(bytes, size);
    if (!room)
        sky_hatch_fail_memory(hatch);
    transfer(hatch, false, room, size);
    return err->code == SKY_ERR_NONE;
}

/* The engine */

/* A child that is stuck uses none of its time. */
static void set_patience(const sky_hatch *hatch)
{
    const struct timeval patience = {.tv_sec = (time_t)seconds_allowed(hatch) * PATIENCE};
    setsockopt(hatch->socket, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience);
    setsockopt(hatch->socket, SOL_SOCKET, SO_SNDTIMEO, &patience, sizeof patience);
}

static void serve_file(sky_hatch *hatch, sky_loading *loading)
{
    const char *path = sky_carry_text(hatch, NULL);
    if (!sky_carry_check(hatch, path))
        return;
    sky_buf bytes = {0};
    sky_error problem = {0};
    bool found = sky_loading_read(loading, sky_str_of(path), LARGEST_FILE, &bytes, &problem);
    if (found)
        problem.code = SKY_ERR_NONE;
    size_t size = found ? bytes.size : 0;
    hatch->broken = hatch->starved = problem.code == SKY_ERR_OUT_OF_MEMORY;
    hatch->bytes_read += size;
    set_patience(hatch);
    transfer(hatch, true, &problem, sizeof problem);
    transfer(hatch, true, &size, sizeof size);
    transfer(hatch, true, bytes.data, size);
    sky_buf_free(&bytes);
}

static request serve(sky_hatch *hatch, sky_loading *loading, sky_error *err)
{
    request what;
    set_patience(hatch);
    for (int reads = 0; sky_carry(hatch, what), what == READ; reads++) {
        if (reads == MOST_READS) {
            sky_error_set(err, SKY_ERR_LIMIT_EXCEEDED, "it names more than %d files", MOST_READS);
            return FAILED;
        }
        serve_file(hatch, loading);
    }
    if (what == FAILED)
        carry_error(hatch, err);
    if (what == DONE)
        hatch->job->carry(hatch, hatch->job->context);
    return sky_carry_check(hatch, what == FAILED || what == DONE) ? what : LOST;
}

/* Gives its status, or 0 when the host reaps children itself. Any other child ends at its next word. */
static int end(const sky_hatch *hatch, pid_t child)
{
    close(hatch->socket);
    if (hatch->silent)
        kill(child, SIGKILL);
    int status = 0;
    while (waitpid(child, &status, 0) < 0 && errno == EINTR)
        continue;
    return status;
}

static bool explain_loss(const sky_hatch *hatch, int status, sky_error *err)
{
    if (hatch->starved)
        return sky_fail_memory(err);
    if (hatch->silent || (WIFSIGNALED(status) && WTERMSIG(status) == SIGXCPU))
        return sky_fail(err, SKY_ERR_LIMIT_EXCEEDED, "the reader had not finished after %u s",
                        seconds_allowed(hatch));
    return sky_fail(err, SKY_ERR_INVALID_ASSET, "the reader crashed, so it is likely damaged or cut short");
}

/* A shortage that may pass, which the shelf should not remember. */
static bool fail_to_start(int error, sky_error *err)
{
    return sky_fail(err, SKY_ERR_OUT_OF_MEMORY, "no process could be started to read it: %s",
                    strerror(error));
}

bool sky_quarantine_run(const sky_quarantine *job, sky_loading *loading, sky_error *err)
{
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
        return fail_to_start(errno, err);
    const pid_t child = fork();
    const int error = errno;
    sky_hatch hatch = {job, ends[child == 0], child == 0, .bytes_read = loading->bytes.size};
    if (hatch.is_child)
        be_the_child(&hatch);
    close(ends[1]);
    if (child < 0) {
        close(ends[0]);
        return fail_to_start(error, err);
    }
    const request outcome = serve(&hatch, loading, err);
    const int status = end(&hatch, child);
    return outcome == LOST ? explain_loss(&hatch, status, err) : outcome == DONE;
}
