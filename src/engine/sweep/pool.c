#include "engine/sweep/pool.h"

#include <math.h>
#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <unistd.h>

#include "base/real_time.h"

/* How far the workers may get ahead of the oldest run that has not been taken. */
enum { SLOTS_A_WORKER = 256, MAX_WAITING_BYTES = 64 << 20 };

struct sky_sweep_pool {
    const sky_sweep_setup *setup;
    bool makes_replays;
    SKY_ARRAY(pthread_t) threads;
    atomic_bool stop;

    pthread_mutex_t lock; /* for all that follows */
    pthread_cond_t has_room, has_news;
    sky_error failure;

    /* Runs from `oldest` up to `unready` can be taken, and those from there up to `next` have a worker. */
    uint64_t oldest, unready, next;
    size_t waiting_bytes;
    size_t slot_count;
    sky_sweep_outcome slots[]; /* a ring; an empty row marks a run that has not ended */
};

static sky_sweep_outcome *slot_of(sky_sweep_pool *pool, uint64_t run)
{
    return &pool->slots[run % pool->slot_count];
}

static size_t size_of(const sky_sweep_outcome *outcome)
{
    return outcome->row.size + outcome->replay.size;
}

/* Waking the taker for each of a million short runs would cost more than they do. */
static bool is_worth_waking(const sky_sweep_pool *pool)
{
    uint64_t ready = pool->unready - pool->oldest;
    return pool->failure.code || pool->unready > pool->setup->plan.runs || ready >= pool->slot_count / 2 ||
           (ready > 0 && pool->waiting_bytes >= MAX_WAITING_BYTES / 2);
}

/* The run to play next, or 0 when the work is over. */
static uint64_t claim(sky_sweep_pool *pool)
{
    uint64_t run = 0;
    pthread_mutex_lock(&pool->lock);
    while (!run && !pool->stop && pool->next <= pool->setup->plan.runs) {
        if (pool->next - pool->oldest < pool->slot_count && pool->waiting_bytes < MAX_WAITING_BYTES)
            run = pool->next++;
        else
            pthread_cond_wait(&pool->has_room, &pool->lock);
    }
    pthread_mutex_unlock(&pool->lock);
    return run;
}

static void deliver(sky_sweep_pool *pool, uint64_t run, sky_sweep_outcome *outcome)
{
    pthread_mutex_lock(&pool->lock);
    *slot_of(pool, run) = *outcome;
    pool->waiting_bytes += size_of(outcome);
    while (pool->unready < pool->next && slot_of(pool, pool->unready)->row.size > 0)
        pool->unready++;
    if (is_worth_waking(pool))
        pthread_cond_signal(&pool->has_news);
    pthread_mutex_unlock(&pool->lock);
    *outcome = (sky_sweep_outcome){0};
}

/* `failure` may be NULL. */
static void halt(sky_sweep_pool *pool, const sky_error *failure)
{
    pthread_mutex_lock(&pool->lock);
    if (failure && !pool->stop)
        pool->failure = *failure;
    pool->stop = true;
    pthread_cond_broadcast(&pool->has_room);
    pthread_cond_signal(&pool->has_news);
    pthread_mutex_unlock(&pool->lock);
}

static void *work(void *context)
{
    sky_sweep_pool *pool = context;
    sky_error err;
    sky_sweep_outcome outcome = {0};
    sky_sweep_player *player = sky_sweep_player_create(pool->setup, pool->makes_replays, &err);
    bool ok = player;
    for (uint64_t run; ok && (run = claim(pool));) {
        ok = sky_sweep_player_play(player, run, &pool->stop, &outcome, &err);
        if (ok)
            deliver(pool, run, &outcome);
    }
    if (!ok)
        halt(pool, &err);
    sky_sweep_outcome_free(&outcome);
    sky_sweep_player_destroy(player);
    return NULL;
}

static size_t core_count(void)
{
    cpu_set_t allowed;
    long count = sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed)
                                                                     : sysconf(_SC_NPROCESSORS_ONLN);
    return (size_t)SKY_MAX(count, 1);
}

/* Fewer than were asked for give the same rows, so only having none is a failure. */
static bool start_threads(sky_sweep_pool *pool, size_t count, sky_error *err)
{
    if (!sky_array_reserve(&pool->threads, count))
        return sky_fail_memory(err);
    sigset_t all, former;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &former);
    while (pool->threads.count < count &&
           pthread_create(&pool->threads.items[pool->threads.count], NULL, work, pool) == 0)
        pool->threads.count++;
    pthread_sigmask(SIG_SETMASK, &former, NULL);
    return count == 0 || pool->threads.count > 0 ||
           sky_fail(err, SKY_ERR_LIMIT_EXCEEDED, "the system allows no more threads");
}

sky_sweep_pool *sky_sweep_pool_start(const sky_sweep_setup *setup, uint64_t first, size_t workers,
                                     bool makes_replays, sky_error *err)
{
    workers = workers ? workers : core_count();
    size_t slot_count = workers * SLOTS_A_WORKER;
    sky_sweep_pool *pool = calloc(1, sizeof *pool + slot_count * sizeof *pool->slots);
    if (!pool) {
        (void)sky_fail_memory(err);
        return NULL;
    }
    pool->setup = setup;
    pool->makes_replays = makes_replays;
    pool->oldest = pool->unready = pool->next = first;
    pool->slot_count = slot_count;
    pthread_mutex_init(&pool->lock, NULL);
    pthread_cond_init(&pool->has_room, NULL);
    pthread_cond_init(&pool->has_news, NULL);
    if (start_threads(pool, SKY_MIN(workers, setup->plan.runs + 1 - first), err))
        return pool;
    sky_sweep_pool_stop(pool);
    return NULL;
}

void sky_sweep_pool_stop(sky_sweep_pool *pool)
{
    if (!pool)
        return;
    halt(pool, NULL);
    for (size_t i = 0; i < pool->threads.count; i++)
        pthread_join(pool->threads.items[i], NULL);
    for (size_t i = 0; i < pool->slot_count; i++)
        sky_sweep_outcome_free(&pool->slots[i]);
    pthread_cond_destroy(&pool->has_news);
    pthread_cond_destroy(&pool->has_room);
    pthread_mutex_destroy(&pool->lock);
    sky_array_free(&pool->threads);
    free(pool);
}

bool sky_sweep_pool_wait(sky_sweep_pool *pool, double seconds, size_t *ready, sky_error *err)
{
    double end = sky_real_time() + seconds;
    const struct timespec deadline = {(time_t)end, (long)((end - floor(end)) * 1e9)};
    pthread_mutex_lock(&pool->lock);
    int waited = 0;
    while (!is_worth_waking(pool) && waited == 0)
        waited = pthread_cond_clockwait(&pool->has_news, &pool->lock, CLOCK_MONOTONIC, &deadline);
    *ready = pool->unready - pool->oldest;
    *err = pool->failure;
    pthread_mutex_unlock(&pool->lock);
    return !err->code;
}

/* Only the taker moves `oldest`, and no worker touches a slot that is ready. */
const sky_sweep_outcome *sky_sweep_pool_oldest(sky_sweep_pool *pool)
{
    return slot_of(pool, pool->oldest);
}

void sky_sweep_pool_drop_oldest(sky_sweep_pool *pool)
{
    pthread_mutex_lock(&pool->lock);
    assert(pool->oldest < pool->unready);
    sky_sweep_outcome *slot = slot_of(pool, pool->oldest++), taken = *slot;
    *slot = (sky_sweep_outcome){0};
    pool->waiting_bytes -= size_of(&taken);
    pthread_cond_broadcast(&pool->has_room);
    pthread_mutex_unlock(&pool->lock);
    sky_sweep_outcome_free(&taken);
}
