#include "sim/clock.h"

#include "sim/play.h"
#include "wander/library/library.h"

/* Ticks of an f32 length do not add up to a round number of seconds exactly. */
static const double tolerance = 1e-9;

static double legal_scale(double scale)
{
    return !isfinite(scale) ? 1 : scale > 0 ? SKY_MIN(scale, SKY_MAX_TIME_SCALE) : 0;
}

static double hit_stop_left(const sky_game_clock *clock)
{
    return SKY_MAX(clock->stop.seconds, clock->requested_stop.seconds);
}

sky_clock sky_sim_clock(const sky_sim *sim)
{
    const sky_game_clock *clock = &sim->clock;
    return (sky_clock){sim->vm.frame,    sim->vm.time,    clock->unscaled_time,
                       clock->requested, clock->in_force, hit_stop_left(clock)};
}

/* Requests from outside */

void sky_sim_pause_game(sky_sim *sim, bool paused)
{
    assert(sim->scene);
    sim->clock.requested.paused = paused;
    sky_record_pause(sim, paused);
}

void sky_sim_set_time_scale(sky_sim *sim, double scale)
{
    assert(sim->scene);
    sim->clock.requested.scale = legal_scale(scale);
    sky_record_time_scale(sim, sim->clock.requested.scale);
}

/* The tick */

const char *sky_clock_notice(const sky_game_clock *clock)
{
    if (clock->requested.paused == clock->in_force.paused)
        return NULL;
    return clock->requested.paused ? SKY_PAUSE_EVENT : SKY_RESUME_EVENT;
}

void sky_clock_begin_tick(sky_game_clock *clock)
{
    if (clock->requested_stop.seconds > 0)
        clock->stop = (sky_hit_stop){hit_stop_left(clock), clock->requested_stop.scale};
    clock->requested_stop = (sky_hit_stop){0};
    clock->in_force = clock->requested;
    if (clock->stop.seconds > 0)
        clock->in_force.scale *= clock->stop.scale;
}

double sky_clock_end_tick(sky_game_clock *clock)
{
    clock->unscaled_time += SKY_TICK_SECONDS;
    clock->stop.seconds -= SKY_TICK_SECONDS;
    if (clock->stop.seconds <= tolerance)
        clock->stop = (sky_hit_stop){0};
    return clock->in_force.paused ? 0 : SKY_TICK_SECONDS * clock->in_force.scale;
}

void sky_clock_hash(const sky_game_clock *clock, sky_hasher *hasher)
{
    sky_hash_uint(hasher, clock->requested.paused);
    sky_hash_number(hasher, clock->requested.scale);
    sky_hash_uint(hasher, clock->in_force.paused);
    sky_hash_number(hasher, clock->requested_stop.seconds);
    sky_hash_number(hasher, clock->requested_stop.scale);
    sky_hash_number(hasher, clock->stop.seconds);
    sky_hash_number(hasher, clock->stop.scale);
    sky_hash_number(hasher, clock->unscaled_time);
}

/* Builtins */

static sky_game_clock *clock_of(const sky_vm *vm)
{
    return &sky_sim_of(vm)->clock;
}

SKY_BUILTIN(time_pause_game)
{
    clock_of(vm)->requested.paused = count == 0 || sky_vm_truth(vm, args[0]);
    return true;
}

SKY_BUILTIN(time_resume_game)
{
    clock_of(vm)->requested.paused = false;
    return true;
}

SKY_BUILTIN(time_is_paused)
{
    return sky_give_bool(result, clock_of(vm)->requested.paused);
}

SKY_BUILTIN(time_scale)
{
    if (count > 0)
        clock_of(vm)->requested.scale = legal_scale(args[0].number);
    return sky_give_number(result, clock_of(vm)->requested.scale);
}

SKY_BUILTIN(time_unscaled_dt)
{
    return sky_give_number(result, SKY_TICK_SECONDS);
}

SKY_BUILTIN(time_unscaled_time)
{
    return sky_give_number(result, clock_of(vm)->unscaled_time);
}

SKY_BUILTIN(time_hit_stop)
{
    double seconds = args[0].number, scale = count > 1 ? args[1].number : 0;
    if (!isfinite(seconds)) {
        sky_error_set(&vm->error, SKY_ERR_INVALID_VALUE, "hit_stop takes a finite number of seconds");
        return sky_hint(&vm->error, "time_scale(0) holds the game clock until you set it again");
    }
    sky_hit_stop *requested = &clock_of(vm)->requested_stop;
    if (seconds > tolerance)
        *requested = (sky_hit_stop){SKY_MAX(requested->seconds, seconds), scale > 0 ? SKY_MIN(scale, 1) : 0};
    return true;
}

SKY_BUILTIN(time_hit_stop_left)
{
    return sky_give_number(result, hit_stop_left(clock_of(vm)));
}

enum { N = SKY_NUMBER, B = SKY_BOOL };

static const sky_builtin builtins[] = {
    {"pause_game",
     time_pause_game,
     {{"paused", B, true}},
     SKY_NONE,
     0,
     "Pauses the game from the next tick on, or with false resumes it."},
    {"resume_game", time_resume_game, {{0}}, SKY_NONE, 0, "Ends the game's pause with the next tick."},
    {"is_paused",
     time_is_paused,
     {{0}},
     B,
     SKY_READS_ONLY,
     "Whether the game is paused. A request counts at once."},
    {"time_scale",
     time_scale,
     {{"scale", N, true}},
     N,
     SKY_READS_WITHOUT_ARGUMENTS,
     "The speed of the game clock. With a number, sets it from the next tick on, within 0 to 10."},
    {"unscaled_dt", time_unscaled_dt, {{0}}, N, SKY_READS_ONLY, "The real length of a tick, in seconds."},
    {"unscaled_time",
     time_unscaled_time,
     {{0}},
     N,
     SKY_READS_ONLY,
     "Real seconds since the play began. Neither a pause nor the time scale holds them back."},
    {"hit_stop",
     time_hit_stop,
     {{"seconds", N}, {"scale", N, true}},
     SKY_NONE,
     0,
     "Freezes the game clock for so many real seconds, or slows it by a `scale` from 0 to 1. Another call "
     "can make that last longer, never shorter."},
    {"hit_stop_left", time_hit_stop_left, {{0}}, N, SKY_READS_ONLY, "The real seconds left of a hit stop."},
};

const sky_builtin_group sky_time_builtins = {"Time", builtins, SKY_COUNT(builtins)};
