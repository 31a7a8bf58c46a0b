/* Reading a replay, playing it, and saying how it went. */
#include <inttypes.h>

#include "assets/catalog.h"
#include "scene/journal/exact.h"
#include "sim/play.h"
#include "sim/record/digest.h"
#include "sim/record/replay.h"

enum { MOST_SUSPECTS = 5 };

typedef struct sky_replay {
    sky_sim *sim;
    sky_arena *arena;
    sky_error *err;

    sky_str rest;                  /* of the file */
    uint32_t line;                 /* the latest that was taken */
    SKY_ARRAY(uint32_t) log_lines; /* where each line of the log stands in the file */

    uint64_t ticks, stride;
    sky_str digests;
    sky_json *changed_files;
} player;

/* Reading */

static bool refuse(player *p, const char *why)
{
    return sky_fail(p->err, SKY_ERR_INVALID_REPLAY, "%s", why);
}

static bool read_count(const sky_json *object, const char *key, uint64_t *count)
{
    return sky_json_to_uint64(sky_json_get(object, key), count);
}

/* NULL on failure. Blank lines are skipped. */
static sky_json *take_line(player *p, sky_arena *arena, sky_str *text)
{
    for (*text = sky_str_of(""); text->size == 0; p->line++) {
        if (p->rest.size == 0) {
            refuse(p, p->line ? "the file ends too early" : "the file is empty");
            return NULL;
        }
        size_t end = SKY_MIN(sky_str_find(p->rest, sky_str_of("\n"), 0), p->rest.size);
        *text = sky_str_trim(sky_str_slice(p->rest, 0, end));
        p->rest = sky_str_slice(p->rest, SKY_MIN(end + 1, p->rest.size), p->rest.size);
    }
    return sky_json_parse(arena, *text, p->err);
}

static const sky_json *read_header(player *p)
{
    sky_str text;
    uint64_t version = 0;
    const sky_json *header = take_line(p, p->arena, &text);
    if (!header && (p->err->code == SKY_ERR_OUT_OF_MEMORY || p->line == 0))
        return NULL;
    if (!sky_str_is(sky_json_str(sky_json_get(header, "format")), SKY_REPLAY_FORMAT)) {
        refuse(p, "this is not a replay");
        sky_error_hint(p->err, "the tool sim_replay saves one");
    } else if (read_count(header, "version", &version) && version > SKY_REPLAY_VERSION) {
        sky_error_set(p->err, SKY_ERR_INVALID_REPLAY,
                      "the replay has version %" PRIu64 ", and this engine reads up to %d", version,
                      SKY_REPLAY_VERSION);
        sky_error_hint(p->err, "play it with a newer Skywalker");
    } else if (version == 0 || !read_count(header, "ticks", &p->ticks) ||
               !read_count(header, "stride", &p->stride) || p->stride == 0) {
        refuse(p, "the header lacks its version, ticks or stride");
    } else {
        return header;
    }
    return NULL;
}

static bool start_play(player *p, const sky_json *header)
{
    const sky_sim_config *config = &p->sim->config;
    uint64_t entity_limit = 0;
    if (!read_count(header, "entityLimit", &entity_limit) || entity_limit > SKY_MAX_ENTITIES)
        return refuse(p, "the header lacks a valid entityLimit");
    sky_scene *scene = sky_scene_create(config->heap, config->components);
    if (!scene)
        return sky_fail_memory(p->err);
    scene->project = (sky_project *)config->project;

    sky_arena scratch = {0};
    sky_str text;
    const sky_json *line = take_line(p, &scratch, &text);
    bool ok = line && sky_exact_apply(scene, sky_json_get(line, "scene"), p->err) &&
              sky_scene_set_path(scene, sky_json_str(sky_json_get(header, "scenePath")), p->err) &&
              sky_sim_play(p->sim, scene, p->err);
    sky_arena_free(&scratch);
    if (!ok) {
        sky_scene_destroy(scene);
        return false;
    }
    p->sim->record.own_start = scene;
    p->sim->entity_limit = entity_limit;
    sky_sim_pause(p->sim);
    return true;
}

static bool read_edition(player *p, const sky_json *entry, uint64_t frame)
{
    sky_str path = sky_json_str(sky_json_get(entry, "file"));
    const sky_json *text = sky_json_get(entry, "text");
    const sky_sources *sources = &p->sim->sources;
    if (sources->upcoming.count > 0 && sources->upcoming.items[sources->upcoming.count - 1]->frame > frame)
        return refuse(p, "the files are not in the order of their frames");
    sky_error problem = {0};
    if (!text)
        sky_error_set(&problem, SKY_ERR_NOT_FOUND, "%.*s could not be read", SKY_STR_ARG(path));
    return sky_sources_foresee(p->sim, path, sky_json_str(text), &problem, frame) || sky_fail_memory(p->err);
}

static bool read_entry(player *p, const sky_json *entry, sky_str text)
{
    sky_play_log *log = &p->sim->record.log;
    uint64_t frame = 0;
    if (!read_count(entry, "frame", &frame) || frame > p->ticks)
        return refuse(p, "this line has no frame within the replay");
    if (sky_json_get(entry, "file"))
        return read_edition(p, entry, frame);
    if (log->lines.count > 0 && log->lines.items[log->lines.count - 1].frame > frame)
        return refuse(p, "the lines are not in the order of their frames");
    return (sky_play_log_add(log, frame, text) && sky_array_push(&p->log_lines, p->line)) ||
           sky_fail_memory(p->err);
}

static bool read_digests(player *p, sky_str digests)
{
    uint64_t count = p->ticks / p->stride + (p->ticks % p->stride > 0);
    bool ok = digests.size % SKY_DIGEST_TEXT_SIZE == 0 && digests.size / SKY_DIGEST_TEXT_SIZE == count;
    sky_digest unused;
    for (size_t at = 0; ok && at < digests.size; at += SKY_DIGEST_TEXT_SIZE)
        ok = sky_digest_read(digests.data + at, &unused);
    if (!ok)
        return refuse(p, "the digests are damaged, or do not fit the number of ticks");
    p->digests = (sky_str){sky_arena_text(p->arena, digests), digests.size};
    if (p->arena->failed)
        return sky_fail_memory(p->err);
    return sky_str_trim(p->rest).size == 0 || refuse(p, "the file goes on after its digests");
}

static bool read_entries(player *p)
{
    sky_arena scratch = {0};
    const sky_json *entry;
    sky_str text;
    while ((entry = take_line(p, &scratch, &text)) && !sky_json_get(entry, "digests") &&
           read_entry(p, entry, text))
        sky_arena_reset(&scratch);
    bool ok = sky_json_get(entry, "digests") && read_digests(p, sky_json_str(sky_json_get(entry, "digests")));
    sky_arena_free(&scratch);
    return ok;
}

/* The project's files */

/* "" when it cannot be read. A prefab counts without its layout. */
static const char *present_hash(const player *p, sky_str path)
{
    sky_error problem = {0};
    sky_buf text = {0};
    sky_prefab *prefab = NULL;
    bool exists = sky_asset_type_of(path) == SKY_ASSET_PREFAB
                      ? (prefab = sky_prefab_load(p->sim->scene, path, NULL, &problem)) != NULL
                      : sky_sources_read_file(p->sim->config.project, path, &text, &problem);
    uint64_t hash = sky_hash_text(prefab ? sky_string_str(prefab->text) : sky_buf_str(&text));
    p->arena->failed |= !exists && problem.code == SKY_ERR_OUT_OF_MEMORY;
    sky_prefab_free(prefab);
    sky_buf_free(&text);
    return exists ? sky_arena_printf(p->arena, "%016" PRIx64, hash) : "";
}

static void find_changed_files(player *p, const sky_json *files)
{
    p->changed_files = sky_json_array(p->arena);
    SKY_JSON_EACH(file, files) {
        sky_str path = sky_json_str(sky_json_get(file, "path")),
                then = sky_json_str(sky_json_get(file, "hash"));
        const char *now = present_hash(p, path);
        if (sky_str_is(then, now))
            continue;
        sky_json *entry = sky_json_push(p->changed_files, sky_json_object(p->arena));
        sky_json_add(entry, "path", sky_json_string(p->arena, path));
        sky_json_add(entry, "change",
                     sky_json_text(p->arena, !*now       ? "missing"
                                             : then.size ? "changed"
                                                         : "new"));
    }
}

/* Differences */

static bool uses_changed_file(const player *p, const sky_build *build)
{
    for (size_t i = 0; i < build->inputs.count; i++) {
        SKY_JSON_EACH(file, p->changed_files) {
            if (sky_str_equal(sky_json_str(sky_json_get(file, "path")),
                              sky_string_str(build->inputs.items[i]->path)))
                return true;
        }
    }
    return false;
}

static sky_json *suspects_json(const player *p)
{
    const sky_roster *roster = &p->sim->roster;
    sky_json *suspects = sky_json_array(p->arena);
    sky_id last = 0;
    for (size_t i = 0; suspects && i < roster->roles.count && suspects->size < MOST_SUSPECTS; i++) {
        const sky_role *role = &roster->roles.items[i];
        if (role->entity != last && sky_scene_get(p->sim->scene, role->entity) &&
            uses_changed_file(p, role->build))
            sky_json_push(suspects, sky_json_uint(p->arena, last = role->entity));
    }
    return suspects;
}

static sky_json *difference_json(const player *p, sky_digest recorded, sky_digest found)
{
    sky_arena *arena = p->arena;
    uint64_t tick = p->sim->vm.frame - 1;
    sky_id culprit = sky_digest_culprit(recorded, found, p->sim->scene);
    const sky_entity *entity = culprit ? sky_scene_get(p->sim->scene, culprit) : NULL;
    const char *what = culprit                                           ? "entity"
                       : sky_digests_differ_in_entities(recorded, found) ? "entities"
                                                                         : "world";
    sky_json *json = sky_json_object(arena);
    sky_json_add(json, "tick", sky_json_uint(arena, tick));
    sky_json_add(json, "firstPossibleTick", sky_json_uint(arena, tick - tick % p->stride));
    sky_json_add(json, "what", sky_json_text(arena, what));
    if (culprit)
        sky_json_add(json, "entity", sky_json_uint(arena, culprit));
    else
        sky_json_add(json, "suspects", suspects_json(p));
    if (entity)
        sky_json_add(json, "name", sky_json_string(arena, sky_string_str(entity->name)));
    return json;
}

/* Playing */

/* Tells whether the tick that has just run is as it was recorded, if it has a digest. */
static bool matches(const player *p, sky_json *report)
{
    uint64_t frame = p->sim->vm.frame;
    sky_digest recorded = {0};
    if (frame % p->stride != 0 && frame != p->ticks)
        return true;
    sky_digest_read(p->digests.data + (frame - 1) / p->stride * SKY_DIGEST_TEXT_SIZE, &recorded);
    sky_digest found = sky_digest_of(p->sim);
    if (found.world == recorded.world && !sky_digests_differ_in_entities(found, recorded))
        return true;
    sky_json_add(report, "difference", difference_json(p, recorded, found));
    return false;
}

static void find_faulty_line(player *p)
{
    if (p->sim->record.played < p->log_lines.count)
        p->line = p->log_lines.items[p->sim->record.played];
}

static bool play(player *p, uint64_t last_frame, sky_json *report)
{
    sky_sim *sim = p->sim;
    uint64_t end = SKY_MIN(last_frame, p->ticks);
    bool ok = true, same = true;
    sky_playback_begin(sim, false);
    while (ok && same && sim->vm.frame < end) {
        if (sim->vm.frame + 1 == end)
            sky_display_expect_tick(sim);
        ok = sky_playback_tick(sim, p->err);
        same = !ok || matches(p, report);
    }
    if (ok && same && last_frame >= p->ticks)
        ok = sky_playback_catch_up(sim, p->err);
    if (!ok)
        find_faulty_line(p);
    sky_playback_end(sim);
    sky_json_add(report, "matches", sky_json_bool(p->arena, same));
    return ok;
}

static bool read_replay(player *p)
{
    assert(!p->sim->scene);
    const sky_json *header = read_header(p);
    if (!header || !start_play(p, header) || !read_entries(p))
        return false;
    find_changed_files(p, sky_json_get(header, "files"));
    return true;
}

static void blame_line(const player *p)
{
    if (p->err->code != SKY_ERR_OUT_OF_MEMORY) {
        p->err->code = SKY_ERR_INVALID_REPLAY;
        p->err->line = SKY_MAX(p->line, 1);
    }
}

sky_json *sky_replay_play(sky_sim *sim, sky_str text, uint64_t last_frame, sky_arena *arena, sky_error *err)
{
    player p = {sim, arena, err, text};
    sky_json *report = sky_json_object(arena);
    bool ok = read_replay(&p);
    if (ok) {
        sky_json_add(report, "ticks", sky_json_uint(arena, p.ticks));
        sky_json_add(report, "changedFiles", p.changed_files);
        ok = play(&p, last_frame, report) && (!arena->failed || sky_fail_memory(err));
    }
    sky_array_free(&p.log_lines);
    if (ok)
        return report;
    sky_sim_stop(sim);
    blame_line(&p);
    return NULL;
}

/* Tick by tick */

sky_replay *sky_replay_open(sky_sim *sim, sky_str text, sky_arena *arena, sky_error *err)
{
    player p = {sim, arena, err, text};
    player *kept = read_replay(&p) ? sky_arena_copy(arena, &p, sizeof p) : NULL;
    if (kept && p.log_lines.count > 0)
        kept->log_lines.items =
            sky_arena_copy(arena, p.log_lines.items, p.log_lines.count * sizeof(uint32_t));
    sky_array_free(&p.log_lines);
    if ((!arena->failed || sky_fail_memory(err)) && kept) {
        sky_playback_begin(sim, false);
        return kept;
    }
    sky_sim_stop(sim);
    blame_line(&p);
    return NULL;
}

uint64_t sky_replay_ticks(const sky_replay *replay)
{
    return replay->ticks;
}

bool sky_replay_tick(sky_replay *replay, sky_error *err)
{
    assert(replay->sim->vm.frame < replay->ticks);
    replay->err = err;
    if (!sky_playback_tick(replay->sim, err)) {
        find_faulty_line(replay);
        blame_line(replay);
        return false;
    }
    if (matches(replay, NULL))
        return true;
    const sky_json *changed = sky_json_get(sky_json_first(replay->changed_files), "path");
    sky_error_set(err, SKY_ERR_REPLAY_DIFFERS,
                  "the replay goes another way than it was recorded, by tick %" PRIu64,
                  replay->sim->vm.frame - 1);
    return changed && sky_hint(err, "%s is not as it was then", sky_json_str(changed).data);
}
