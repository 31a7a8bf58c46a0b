/* The record of a play: the scene that it began with, and a log of all that came from outside before each
 * tick. With the editions of its files, that is enough to play it again. Keyframes only make that quicker. */
#pragma once
#include "sim/sim.h"

enum { SKY_MAX_LOG_SIZE = 256 << 20 };

typedef struct sky_log_line {
    uint64_t frame;
    size_t end; /* in the log's text */
} sky_log_line;

/* Lines of JSON, each with `frame` and one of `input`, `edit`, `change`, `order`, `pause` and `timeScale`. */
typedef struct sky_play_log {
    sky_buf text; /* has `failed` when something could not be recorded */
    SKY_ARRAY(sky_log_line) lines;
} sky_play_log;

typedef struct sky_record {
    const sky_scene *start;
    sky_scene *own_start; /* the same, when it came from a replay; else NULL */
    sky_play_log log;
    bool is_too_long; /* so the log was dropped */

    /* While the log is played back, nothing is added to it and the debugger is off. */
    bool plays_back, is_silent;
    size_t played;    /* lines */
    bool ends_a_tick; /* the frame has been counted, and what is recorded still belongs to that tick */

    SKY_ARRAY(struct sky_keyframe *) keyframes; /* oldest first */
    size_t keyframe_bytes;
    uint64_t work;      /* in steps, since the last keyframe */
    unsigned thinnings; /* each of which doubles the work between two keyframes */

    /* The debugger has changed a variable in the middle of a tick, which no log can repeat. */
    bool is_tampered_with; /* this tick */
} sky_record;

/* What comes from outside: log.c. A lack of memory spoils the record, and not the play. */

/* The tick that what comes now is played back before. */
uint64_t sky_record_frame(const sky_sim *sim);

void sky_record_input(sky_sim *sim); /* what the tick that begins will consume */
void sky_record_pause(sky_sim *sim, bool paused);
void sky_record_time_scale(sky_sim *sim, double scale);
void sky_record_order(sky_sim *sim, const char *system, const sky_json *order); /* NULL without memory */

/* Adds a line of a replay. False without memory. */
SKY_MUST_CHECK bool sky_play_log_add(sky_play_log *log, uint64_t frame, sky_str line);

static inline sky_str sky_play_log_line(const sky_play_log *log, size_t index)
{
    return sky_str_slice(sky_buf_str(&log->text), index ? log->lines.items[index - 1].end : 0,
                         log->lines.items[index].end);
}

/* The number of lines from before this frame. */
size_t sky_play_log_count_before(const sky_play_log *log, uint64_t frame);

/* Fails unless the record is whole. `purpose` completes "cannot ...". */
bool sky_record_check(const sky_sim *sim, const char *purpose, sky_error *err);

/* Playing it back, from the present frame on: log.c */

void sky_playback_begin(sky_sim *sim, bool silent);

/* Does what came from outside at this frame. On failure `record.played` is the line that is to blame. */
bool sky_playback_catch_up(sky_sim *sim, sky_error *err);

/* That, and then the tick. */
bool sky_playback_tick(sky_sim *sim, sky_error *err);

/* Such ticks up to a frame, the last of them fit to be shown. */
bool sky_playback_until(sky_sim *sim, uint64_t frame, sky_error *err);

/* Forgets what has not been played, so that the play goes its own way from here. */
void sky_playback_end(sky_sim *sim);

/* Keyframes: keyframe.c */

/* Counts the tick's work, and takes a keyframe when one is due. */
void sky_record_end_tick(sky_sim *sim);

/* Between two ticks: makes a change to the game, and takes all of it back if it fails. The entities and the
 * systems' states then have other addresses. */
bool sky_sim_attempt(sky_sim *sim, bool (*change)(void *context, sky_error *err), void *context,
                     sky_error *err);

/* The first tick that the debugger has tampered with, or UINT64_MAX. */
uint64_t sky_record_first_tampering(const sky_sim *sim);

void sky_recorder_free(sky_record *record, sky_heap *heap);
