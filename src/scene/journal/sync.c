#include "scene/journal/sync.h"

#include <errno.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

/* Gathers a burst of edits into one sync, and leaves the disk most of the second. */
enum { DELAY_NS = 250000000, NS_PER_SECOND = 1000000000 };

struct sky_syncer {
    int file, folder;
    pthread_t thread;
    pthread_mutex_t mutex;
    pthread_cond_t signal;
    bool written, stopping; /* under the mutex */
    atomic_bool failed;
};

static struct timespec after_delay(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    time.tv_nsec += DELAY_NS;
    time.tv_sec += time.tv_nsec / NS_PER_SECOND;
    time.tv_nsec %= NS_PER_SECOND;
    return time;
}

/* False when it is time to stop. */
static bool wait_for_work(sky_syncer *syncer)
{
    pthread_mutex_lock(&syncer->mutex);
    while (!syncer->written && !syncer->stopping)
        pthread_cond_wait(&syncer->signal, &syncer->mutex);
    struct timespec due = after_delay();
    while (!syncer->stopping &&
           pthread_cond_clockwait(&syncer->signal, &syncer->mutex, CLOCK_MONOTONIC, &due) != ETIMEDOUT)
        ;
    syncer->written = false;
    bool stopping = syncer->stopping;
    pthread_mutex_unlock(&syncer->mutex);
    return !stopping;
}

static void *run(void *context)
{
    sky_syncer *syncer = context;
    for (bool is_new = true; wait_for_work(syncer); is_new = false) {
        if (fsync(syncer->file) != 0)
            syncer->failed = true;
        if (is_new)
            fsync(syncer->folder); /* for the file's name; some file systems cannot */
    }
    return NULL;
}

sky_syncer *sky_syncer_start(int file, int folder)
{
    sky_syncer *syncer = malloc(sizeof *syncer);
    if (!syncer)
        return NULL;
    *syncer =
        (sky_syncer){file, folder, .mutex = PTHREAD_MUTEX_INITIALIZER, .signal = PTHREAD_COND_INITIALIZER};

    /* Signals are for the host's own threads. */
    sigset_t all, former;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &former);
    bool started = pthread_create(&syncer->thread, NULL, run, syncer) == 0;
    pthread_sigmask(SIG_SETMASK, &former, NULL);
    if (started)
        return syncer;
    free(syncer);
    return NULL;
}

static void raise_flag(sky_syncer *syncer, bool *flag)
{
    pthread_mutex_lock(&syncer->mutex);
    if (!*flag)
        pthread_cond_signal(&syncer->signal);
    *flag = true;
    pthread_mutex_unlock(&syncer->mutex);
}

void sky_syncer_wake(sky_syncer *syncer)
{
    raise_flag(syncer, &syncer->written);
}

bool sky_syncer_failed(sky_syncer *syncer)
{
    return syncer->failed;
}

void sky_syncer_stop(sky_syncer *syncer)
{
    if (!syncer)
        return;
    raise_flag(syncer, &syncer->stopping);
    pthread_join(syncer->thread, NULL);
    pthread_cond_destroy(&syncer->signal);
    pthread_mutex_destroy(&syncer->mutex);
    free(syncer);
}
