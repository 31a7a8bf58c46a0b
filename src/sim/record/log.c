/* Writing the log of a play, and playing it back. */
#include <inttypes.h>

#include "base/number.h"
#include "scene/journal/exact.h"
#include "sim/play.h"

/* The first lines find room for many more, so that a program's steady changes seldom allocate. */
enum { FIRST_LINES = 1024, FIRST_BYTES = 64 << 10 };

/* About what it costs to play a line back, and more for an edit, which visits the whole scene. */
enum { STEPS_PER_LINE = 300, STEPS_PER_ENTITY = 30 };

/* Writing */

static void end_line(sky_play_log *log, uint64_t frame)
{
    log->text.failed |= !sky_array_push(&log->lines, (sky_log_line){frame, log->text.size});
}

bool sky_play_log_add(sky_play_log *log, uint64_t frame, sky_str line)
{
    sky_buf_append(&log->text, line);
    sky_buf_put(&log->text, '\n');
    end_line(log, frame);
    return !log->text.failed;
}

static void give_up(sky_record *record)
{
    sky_buf_free(&record->log.text);
    sky_array_free(&record->log.lines);
    record->log.text.failed = record->is_too_long = true;
}

static void make_first_room(sky_play_log *log)
{
    sky_buf_extend(&log->text, FIRST_BYTES);
    sky_buf_truncate(&log->text, 0);
    log->text.failed |= !sky_array_reserve(&log->lines, FIRST_LINES);
}

uint64_t sky_record_frame(const sky_sim *sim)
{
    return sim->vm.frame - sim->record.ends_a_tick;
}

/* Gives the text to write the value to, or NULL when nothing is recorded. */
static sky_buf *begin_entry(sky_sim *sim, const char *key)
{
    sky_buf *text = &sim->record.log.text;
    if (sim->config.recording == SKY_RECORD_NOTHING || sim->record.plays_back || text->failed)
        return NULL;
    if (text->size > SKY_MAX_LOG_SIZE) {
        give_up(&sim->record);
        return NULL;
    }
    if (text->capacity == 0)
        make_first_room(&sim->record.log);
    sky_buf_printf(text, "{\"frame\":%" PRIu64 ",\"%s\":", sky_record_frame(sim), key);
    return text;
}

static void end_entry(sky_sim *sim)
{
    sky_buf_puts(&sim->record.log.text, "}\n");
    end_line(&sim->record.log, sky_record_frame(sim));
    sim->record.work += STEPS_PER_LINE;
}

void sky_record_input(sky_sim *sim)
{
    const sky_input_queue *queue = &sim->input.queue;
    sky_arena arena = {0};
    sky_buf *text;
    for (size_t i = 0; i < queue->due.count && (text = begin_entry(sim, "input")); i++) {
        sky_json_write(text, sky_input_item_json(&queue->due.items[i], &arena));
        text->failed |= arena.failed;
        end_entry(sim);
        sky_arena_reset(&arena);
    }
    sky_arena_free(&arena);
}

static void record_word(sky_sim *sim, const char *key, const char *word)
{
    sky_buf *text = begin_entry(sim, key);
    if (!text)
        return;
    sky_buf_puts(text, word);
    end_entry(sim);
}

void sky_record_pause(sky_sim *sim, bool paused)
{
    record_word(sim, "pause", paused ? "true" : "false");
}

void sky_record_time_scale(sky_sim *sim, double scale)
{
    record_word(sim, "timeScale", sky_format_double(scale).text);
}

void sky_record_order(sky_sim *sim, const char *system, const sky_json *order)
{
    sky_buf *text = begin_entry(sim, "order");
    if (!text)
        return;
    if (order)
        sky_json_write(text, order);
    sky_buf_printf(text, ",\"system\":\"%s\",\"reloads\":%zu", system, sky_sources_reloads(&sim->sources));
    end_entry(sim);
    text->failed |= !order;
}

void sky_sim_record_edit(sky_sim *sim)
{
    sky_error unused;
    sky_buf *text = sky_exact_edit_exists(sim->scene) ? begin_entry(sim, "edit") : NULL;
    if (!text)
        return;
    bool written = sky_exact_write_edit(sim->scene, text, &unused);
    end_entry(sim);
    text->failed |= !written;
    sim->record.work += sim->scene->count * STEPS_PER_ENTITY;
}

void sky_sim_record_change(sky_sim *sim, const sky_direct_change *change)
{
    sky_buf *text = begin_entry(sim, "change");
    if (!text)
        return;
    sky_direct_write(sim->scene, change, text);
    end_entry(sim);
}

bool sky_record_check(const sky_sim *sim, const char *purpose, sky_error *err)
{
    if (!sim->scene) {
        sky_error_set(err, SKY_ERR_INVALID_STATE, "cannot %s, because no play is running", purpose);
        return sky_hint(err, "a play's record is dropped when it stops");
    }
    if (sim->config.recording == SKY_RECORD_NOTHING)
        return sky_fail(err, SKY_ERR_UNSUPPORTED, "cannot %s, because this play is not recorded", purpose);
    if (sim->record.is_too_long)
        return sky_fail(err, SKY_ERR_LIMIT_EXCEEDED,
                        "cannot %s, because the input and edits of this play have passed the limit of %d MiB",
                        purpose, SKY_MAX_LOG_SIZE >> 20);
    return !sim->record.log.text.failed ||
           sky_fail(err, SKY_ERR_OUT_OF_MEMORY,
                    "cannot %s, because memory ran out while the play was recorded", purpose);
}

/* Playing back */

size_t sky_play_log_count_before(const sky_play_log *log, uint64_t frame)
{
    size_t low = 0, high = log->lines.count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (log->lines.items[middle].frame < frame)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

void sky_playback_begin(sky_sim *sim, bool silent)
{
    sky_record *record = &sim->record;
    record->plays_back = true;
    record->is_silent = silent;
    record->played = sky_play_log_count_before(&record->log, sim->vm.frame);
    sky_input_queue_clear(&sim->input.queue, sim->config.heap);
}

static bool act_on(sky_sim *sim, const sky_json *entry, sky_error *err)
{
    const sky_json *pause = sky_json_get(entry, "pause"), *scale = sky_json_get(entry, "timeScale");
    const sky_json *system = sky_json_get(entry, "system");
    if (sky_json_get(entry, "input"))
        return sky_input_queue_json(sim, sky_json_get(entry, "input"), err);
    if (sky_json_get(entry, "edit"))
        return sky_exact_apply(sim->scene, sky_json_get(entry, "edit"), err);
    if (sky_json_get(entry, "change"))
        return sky_direct_apply(sim->scene, sky_json_get(entry, "change"), err);
    if (sky_json_get(entry, "order") && sky_json_is(system, SKY_JSON_STRING))
        return sky_systems_obey(sim, sky_json_str(system), sky_json_get(entry, "order"), err);
    if (sky_json_is(pause, SKY_JSON_BOOL))
        sky_sim_pause_game(sim, pause->boolean);
    else if (sky_json_is(scale, SKY_JSON_NUMBER))
        sky_sim_set_time_scale(sim, scale->number);
    else
        return sky_fail(err, SKY_ERR_INVALID_VALUE,
                        "this is no input, edit, change, order, pause or time scale");
    return true;
}

/* A file may have changed between an order and the next tick, and the order must read it as it was. */
static bool admit_files_for(sky_sim *sim, const sky_json *entry)
{
    uint64_t reloads = UINT64_MAX;
    if (!sky_json_to_uint64(sky_json_get(entry, "reloads"), &reloads) && !sky_json_get(entry, "input") &&
        !sky_json_get(entry, "order"))
        reloads = 0;
    return sky_sources_admit_due(sim, reloads);
}

bool sky_playback_catch_up(sky_sim *sim, sky_error *err)
{
    sky_record *record = &sim->record;
    const sky_play_log *log = &record->log;
    sky_arena arena = {0};
    bool ok = true;
    while (ok && record->played < log->lines.count &&
           log->lines.items[record->played].frame <= sim->vm.frame) {
        sky_arena_reset(&arena);
        const sky_json *entry = sky_json_parse(&arena, sky_play_log_line(log, record->played), err);
        ok = entry && (admit_files_for(sim, entry) || sky_fail_memory(err)) && act_on(sim, entry, err);
        record->played += ok;
    }
    sky_arena_free(&arena);
    return ok && (sky_sources_admit_due(sim, UINT64_MAX) || sky_fail_memory(err));
}

bool sky_playback_tick(sky_sim *sim, sky_error *err)
{
    return sky_playback_catch_up(sim, err) && sky_sim_tick(sim, err) &&
           (!sim->vm.was_starved || sky_fail_memory(err));
}

bool sky_playback_until(sky_sim *sim, uint64_t frame, sky_error *err)
{
    while (sim->vm.frame < frame) {
        if (sim->vm.frame + 1 == frame)
            sky_display_expect_tick(sim);
        if (!sky_playback_tick(sim, err))
            return false;
    }
    return true;
}

void sky_playback_end(sky_sim *sim)
{
    sky_record *record = &sim->record;
    sky_play_log *log = &record->log;

    /* Input that a failure has left in the queue would be recorded a second time. */
    log->text.failed |= sim->input.queue.due.count > 0;
    log->lines.count = record->played;
    sky_buf_truncate(&log->text, record->played ? log->lines.items[record->played - 1].end : 0);
    sky_sources_forget_upcoming(&sim->sources);
    record->plays_back = record->is_silent = false;
}
