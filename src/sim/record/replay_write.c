/* Writing a replay. */
#include <inttypes.h>

#include "scene/journal/exact.h"
#include "sim/play.h"
#include "sim/record/digest.h"
#include "sim/record/replay.h"

/* A digest visits every entity. Past this many visits in all, only every so many ticks have one. */
enum { MOST_VISITS = 20 * 1000 * 1000, MOST_DIGESTS = 250 * 1000 };

static uint64_t stride_for(const sky_sim *sim)
{
    uint64_t entities = SKY_MAX(SKY_MAX(sim->scene->count, sim->record.start->count), 1);
    return 1 + sim->vm.frame / SKY_CLAMP(MOST_VISITS / entities, 1, MOST_DIGESTS + 1);
}

/* The second run */

static bool foresee_editions(sky_sim *copy, const sky_sources *sources)
{
    for (size_t i = 0; i < sources->editions.count; i++) {
        const sky_edition *e = sources->editions.items[i];
        if (!sky_sources_foresee(copy, sky_string_str(e->path), sky_string_str(e->text), &e->problem,
                                 e->frame))
            return false;
    }
    return true;
}

static bool run_again(sky_sim *copy, const sky_sim *sim, sky_buf *digests, sky_error *err)
{
    uint64_t ticks = sim->vm.frame, stride = stride_for(sim);
    sky_playback_begin(copy, true);
    while (copy->vm.frame < ticks) {
        if (!sky_playback_tick(copy, err))
            return false;
        if (copy->vm.frame % stride == 0 || copy->vm.frame == ticks)
            sky_digest_write(digests, sky_digest_of(copy));
    }
    if (sky_sim_is_held(sim))
        return true; /* half a tick has nothing to be compared with */
    if (!sky_playback_catch_up(copy, err))
        return false;
    if (sky_sim_hash(copy) == sky_sim_hash(sim))
        return true;
    sky_error_set(err, SKY_ERR_UNSUPPORTED,
                  "a second run of this play ends differently, so it has no replay");
    return sky_hint(err, "a lack of memory, in either run, can cause this");
}

/* The copy borrows the log, and the prefabs as the play read them. */
static bool put_digests(sky_sim *sim, sky_buf *out, sky_error *err)
{
    sky_sim *copy = sky_sim_create(&(sky_sim_config){sim->config.heap, sim->config.components,
                                                     sim->config.project, .module = sim->config.module});
    bool ok = copy ? sky_sim_play(copy, sim->record.start, err) : sky_fail_memory(err);
    if (ok && (foresee_editions(copy, &sim->sources) || (ok = sky_fail_memory(err)))) {
        copy->entity_limit = sim->entity_limit;
        copy->record.log = sim->record.log;
        copy->prefabs = sim->prefabs;
        sky_buf_puts(out, "{\"digests\":\"");
        ok = run_again(copy, sim, out, err);
        sky_buf_puts(out, "\"}\n");
        sim->prefabs = copy->prefabs;
        copy->prefabs = (sky_prefab_cache){0};
        copy->record.log = (sky_play_log){0};
    }
    sky_sim_destroy(copy);
    return ok;
}

/* Files */

static bool was_reloaded(const sky_sources *sources, const sky_string *path)
{
    const sky_edition *latest = sky_index_get(&sources->latest_editions, sky_address_key(path));
    return latest->is_reload;
}

typedef struct used_file {
    const sky_string *path, *text; /* the second is NULL for one that could not be read */
} used_file;

static int compare_paths(const void *a, const void *b)
{
    return sky_str_compare(sky_string_str(((const used_file *)a)->path),
                           sky_string_str(((const used_file *)b)->path));
}

/* Those that a replay reads from the project. */
static void put_files(const sky_sim *sim, sky_buf *out)
{
    const sky_sources *sources = &sim->sources;
    SKY_ARRAY(used_file) files = {0};
    for (size_t i = 0; i < sources->editions.count; i++) {
        const sky_edition *edition = sources->editions.items[i];
        if (!was_reloaded(sources, edition->path))
            out->failed |= !sky_array_push(&files, (used_file){edition->path, edition->text});
    }
    size_t cursor = 0;
    for (used_file prefab; sky_prefab_cache_next(&sim->prefabs, &cursor, &prefab.path, &prefab.text);)
        out->failed |= !sky_array_push(&files, prefab);
    if (files.count > 1)
        qsort(files.items, files.count, sizeof *files.items, compare_paths);
    for (size_t i = 0; i < files.count; i++) {
        sky_buf_puts(out, i > 0 ? ",{\"path\":" : "{\"path\":");
        sky_json_write_string(out, sky_string_str(files.items[i].path));
        if (files.items[i].text)
            sky_buf_printf(out, ",\"hash\":\"%016" PRIx64 "\"",
                           sky_hash_text(sky_string_str(files.items[i].text)));
        sky_buf_put(out, '}');
    }
    sky_array_free(&files);
}

/* A file that changed during the play has texts that the project no longer holds. */
static void put_editions(const sky_sources *sources, sky_buf *out)
{
    for (size_t i = 0; i < sources->editions.count; i++) {
        const sky_edition *edition = sources->editions.items[i];
        if (!was_reloaded(sources, edition->path))
            continue;
        sky_buf_printf(out, "{\"frame\":%" PRIu64 ",\"file\":", edition->frame);
        sky_json_write_string(out, sky_string_str(edition->path));
        if (edition->text) {
            sky_buf_puts(out, ",\"text\":");
            sky_json_write_string(out, sky_string_str(edition->text));
        }
        sky_buf_puts(out, "}\n");
    }
}

/* The whole */

static bool check_untampered(const sky_sim *sim, sky_error *err)
{
    uint64_t tick = sky_record_first_tampering(sim);
    if (tick == UINT64_MAX)
        return true;
    sky_error_set(err, SKY_ERR_UNSUPPORTED,
                  "a replay cannot repeat what wander_set_var did in the middle of tick %" PRIu64, tick);
    return sky_hint(err, "rewind to frame %" PRIu64 " or before, and make the change between two ticks",
                    tick);
}

bool sky_replay_write(sky_sim *sim, sky_buf *out, sky_error *err)
{
    if (!sky_record_check(sim, "save a replay", err) || !check_untampered(sim, err))
        return false;
    sky_buf_printf(out,
                   "{\"format\":\"" SKY_REPLAY_FORMAT "\",\"version\":%d,\"ticks\":%" PRIu64
                   ",\"stride\":%" PRIu64 ",\"entityLimit\":%zu,\"files\":[",
                   SKY_REPLAY_VERSION, sim->vm.frame, stride_for(sim), sim->entity_limit);
    put_files(sim, out);
    sky_buf_puts(out, "],\"scenePath\":");
    sky_json_write_string(out, sky_string_str(sim->record.start->path));
    sky_buf_puts(out, "}\n{\"scene\":");
    if (!sky_exact_write_scene(sim->record.start, out, err))
        return false;
    sky_buf_puts(out, "}\n");
    put_editions(&sim->sources, out);

    /* The input of a held tick is in the log already, though the tick is not in the replay. */
    const sky_play_log *log = &sim->record.log;
    size_t lines = sky_play_log_count_before(log, sim->vm.frame + !sky_sim_is_held(sim));
    sky_buf_append(out,
                   sky_str_slice(sky_buf_str(&log->text), 0, lines ? log->lines.items[lines - 1].end : 0));
    return put_digests(sim, out, err) && (!out->failed || sky_fail_memory(err));
}
