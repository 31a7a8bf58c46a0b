/* Stands between our code and the calls that need room on the disk, by the linker's --wrap. Each thread has
 * its own disk to fill. */
#include <errno.h>
#include <stdatomic.h>
#include <sys/stat.h>
#include <sys/types.h>

#include "support/test.h"

static _Thread_local struct {
    size_t calls_left; /* until the disk is full; 0 when it is not going to be */
    bool struck;
} disk;

static atomic_size_t syncs;
static atomic_bool next_sync_fails;

/* Whether this is the call that fills the disk. */
static bool strikes(void)
{
    if (disk.calls_left == 0 || --disk.calls_left > 0)
        return false;
    disk.struck = true;
    return true;
}

static bool is_full(void)
{
    return strikes() || disk.struck;
}

static int fail_with(int cause)
{
    errno = cause;
    return -1;
}

// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the linker chooses these names
ssize_t __real_write(int file, const void *bytes, size_t size);
int __real_fsync(int file);
int __real_rename(const char *from, const char *to);
int __real_link(const char *from, const char *to);
int __real_mkdir(const char *path, mode_t mode);
ssize_t __wrap_write(int file, const void *bytes, size_t size);
int __wrap_fsync(int file);
int __wrap_rename(const char *from, const char *to);
int __wrap_link(const char *from, const char *to);
int __wrap_mkdir(const char *path, mode_t mode);

ssize_t __wrap_write(int file, const void *bytes, size_t size)
{
    if (strikes() && size > 1)
        return __real_write(file, bytes, size / 2);
    return disk.struck ? fail_with(ENOSPC) : __real_write(file, bytes, size);
}

int __wrap_fsync(int file)
{
    bool fails = atomic_exchange(&next_sync_fails, false) || is_full();
    int status = fails ? fail_with(EIO) : __real_fsync(file);
    syncs++;
    return status;
}

/* Later ones succeed, since one that takes a step back reuses a name. */
int __wrap_rename(const char *from, const char *to)
{
    return strikes() ? fail_with(ENOSPC) : __real_rename(from, to);
}

int __wrap_link(const char *from, const char *to)
{
    return is_full() ? fail_with(ENOSPC) : __real_link(from, to);
}

int __wrap_mkdir(const char *path, mode_t mode)
{
    struct stat status;
    return stat(path, &status) != 0 && is_full() ? fail_with(ENOSPC) : __real_mkdir(path, mode);
}
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)

void test_fill_disk(size_t nth)
{
    disk.calls_left = nth;
}

bool test_disk_filled(void)
{
    bool struck = disk.struck;
    disk.calls_left = 0;
    disk.struck = false;
    return struck;
}

size_t test_sync_count(void)
{
    return syncs;
}

void test_fail_next_sync(void)
{
    next_sync_fails = true;
}
