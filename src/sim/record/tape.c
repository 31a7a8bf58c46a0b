#include "sim/record/tape.h"

#include "sim/play.h"

/* Gives `to`, which holds the first lines of `from`, the others. */
static bool complete_log(sky_play_log *to, const sky_play_log *from)
{
    for (size_t i = to->lines.count; i < from->lines.count; i++)
        if (!sky_play_log_add(to, from->lines.items[i].frame, sky_play_log_line(from, i)))
            return false;
    return true;
}

bool sky_tape_take(sky_tape *tape, sky_sim *sim, sky_error *err)
{
    if (!sky_record_check(sim, "rewind", err))
        return false;
    tape->end = sim->vm.frame;
    tape->was_held = sky_sim_is_held(sim);
    for (size_t i = 0; i < sim->sources.editions.count; i++)
        if (!sky_array_push(&tape->editions, sim->sources.editions.items[i]))
            return sky_fail_memory(err);
    return complete_log(&tape->log, &sim->record.log) || sky_fail_memory(err);
}

static bool has_edition(const sky_sources *sources, const sky_edition *edition)
{
    for (size_t i = 0; i < sources->editions.count; i++)
        if (sources->editions.items[i] == edition)
            return true;
    return false;
}

static bool foresee_editions(const sky_tape *tape, sky_sim *sim)
{
    for (size_t i = 0; i < tape->editions.count; i++) {
        sky_edition *edition = tape->editions.items[i];
        if (edition->frame >= sim->vm.frame && !has_edition(&sim->sources, edition) &&
            !sky_array_push(&sim->sources.upcoming, edition))
            return false;
    }
    return true;
}

bool sky_tape_play(const sky_tape *tape, sky_sim *sim, uint64_t frame, sky_error *err)
{
    assert(frame >= sim->vm.frame && frame <= tape->end);
    sky_playback_begin(sim, true);
    bool ok =
        (complete_log(&sim->record.log, &tape->log) && foresee_editions(tape, sim)) || sky_fail_memory(err);
    ok = ok && sky_playback_until(sim, frame, err);

    /* What was edited in the last pause comes back too. The input of a tick that never ended does not. */
    if (ok && frame == tape->end && !tape->was_held)
        ok = sky_playback_catch_up(sim, err);
    sky_playback_end(sim);
    return ok;
}

void sky_tape_mark(sky_tape *tape, const sky_sim *sim)
{
    tape->marked_play = sim->serial;
    tape->marked_frame = sim->vm.frame;
    tape->marked_lines = sim->record.log.lines.count;
}

bool sky_tape_goes_on_from(const sky_tape *tape, const sky_sim *sim)
{
    return sky_sim_state(sim) == SKY_PAUSED && !sky_sim_is_held(sim) && sim->serial == tape->marked_play &&
           sim->vm.frame == tape->marked_frame && sim->record.log.lines.count == tape->marked_lines;
}

void sky_tape_free(sky_tape *tape)
{
    sky_buf_free(&tape->log.text);
    sky_array_free(&tape->log.lines);
    sky_array_free(&tape->editions);
    *tape = (sky_tape){0};
}
