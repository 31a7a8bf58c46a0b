#include "systems/sequences/playback.h"

#include "sim/play.h"
#include "systems/sequences/perform.h"

#define END_EVENT "sequence:end"

enum { TRACK_FAULTS = 63 }; /* tracks beyond these share bits, and the last is the file's */

static const sky_sequencer *sequencer_of(const sky_entity *entity)
{
    return entity ? sky_entity_component(entity, &sky_sequencer_def) : NULL;
}

static uint64_t file_of(const sky_sequencer *sequencer)
{
    return sky_hash_text(sky_string_str(sequencer->sequence));
}

/* The list */

static size_t place_for(const sky_playbacks *all, sky_id entity)
{
    return sky_array_bisect(all, playback, playback->entity < entity);
}

static sky_playback *find(const sky_playbacks *all, sky_id entity)
{
    const size_t place = place_for(all, entity);
    return place < all->count && all->items[place].entity == entity ? &all->items[place] : NULL;
}

const sky_playback *sky_playback_of(const sky_sim *sim, const sky_entity *entity)
{
    const sky_playbacks *all = sky_system_state(sim, &sky_sequences_system);
    return all ? find(all, entity->id) : NULL;
}

/* A sequencer that has been given another file is as new. NULL without memory. */
static sky_playback *obtain(sky_playbacks *all, const sky_entity *entity)
{
    const sky_sequencer *sequencer = sequencer_of(entity);
    const sky_playback fresh = {entity->id, file_of(sequencer), 0, sequencer->play_on_start, true};
    sky_playback *playback = find(all, entity->id);
    if (playback && playback->file == fresh.file)
        return playback;
    if (!playback) {
        const size_t place = place_for(all, entity->id);
        if (!sky_array_reserve(all, all->count + 1))
            return NULL;
        playback = &all->items[place];
        memmove(playback + 1, playback, (all->count++ - place) * sizeof *playback);
    }
    *playback = fresh;
    return playback;
}

/* Those whose sequencer is gone, and that of one more entity. */
static void drop(sky_playbacks *all, const sky_scene *scene, sky_id also)
{
    size_t kept = 0;
    for (size_t i = 0; i < all->count; i++) {
        if (all->items[i].entity != also && sequencer_of(sky_scene_get(scene, all->items[i].entity)))
            all->items[kept++] = all->items[i];
    }
    all->count = kept;
}

bool sky_playbacks_copy(void *to, const void *from)
{
    const sky_playbacks *all = from;
    for (size_t i = 0; i < all->count; i++) {
        if (!sky_array_push((sky_playbacks *)to, all->items[i]))
            return false;
    }
    return true;
}

void sky_playbacks_free(void *state)
{
    sky_array_free((sky_playbacks *)state);
}

size_t sky_playbacks_weigh(const void *state)
{
    return ((const sky_playbacks *)state)->count * sizeof(sky_playback);
}

void sky_playbacks_hash(const void *state, sky_hasher *hasher)
{
    const sky_playbacks *all = state;
    for (size_t i = 0; i < all->count; i++) {
        const sky_playback *playback = &all->items[i];
        sky_hash_uint(hasher, playback->entity);
        sky_hash_uint(hasher, playback->file);
        sky_hash_number(hasher, playback->time);
        sky_hash_uint(hasher, playback->is_playing + 2 * playback->is_fresh);
    }
}

/* Orders */

static bool check_sequencer(const sky_entity *entity, sky_error *err)
{
    if (sequencer_of(entity))
        return true;
    sky_error_set(err, SKY_ERR_MISSING_COMPONENT, "\"%s\" has no sequencer component",
                  sky_string_text(entity->name));
    return sky_hint(err, "sequence_create gives an entity one");
}

static const sky_sequence *read_sequence(sky_sim *sim, const sky_entity *entity, sky_error *err)
{
    const sky_str path = sky_string_str(sequencer_of(entity)->sequence);
    if (path.size > 0)
        return sky_sim_read_file(sim, &sky_sequence_format, path, err);
    sky_error_set(err, SKY_ERR_NOT_FOUND, "the sequencer of \"%s\" names no sequence",
                  sky_string_text(entity->name));
    return NULL;
}

bool sky_sequencer_play(sky_sim *sim, const sky_entity *entity, double from, sky_error *err)
{
    const sky_sequence *sequence = check_sequencer(entity, err) ? read_sequence(sim, entity, err) : NULL;
    if (!sequence)
        return false;
    sky_playback *playback = obtain(sky_system_state(sim, &sky_sequences_system), entity);
    if (!playback)
        return sky_fail_memory(err);
    playback->time = from > 0 ? fmin(from, sequence->length) : 0;
    playback->is_playing = playback->is_fresh = true;
    return true;
}

bool sky_sequencer_stop(sky_sim *sim, const sky_entity *entity, sky_error *err)
{
    if (!check_sequencer(entity, err))
        return false;
    sky_playback *playback = obtain(sky_system_state(sim, &sky_sequences_system), entity);
    if (playback)
        playback->is_playing = false;
    return playback || sky_fail_memory(err);
}

/* A tick */

static bool is_news(sky_playback *playback, size_t bit)
{
    const uint64_t before = playback->told;
    playback->told |= (uint64_t)1 << bit;
    return playback->told != before;
}

static void report_track(const sky_performance *show, size_t track, sky_error *fault)
{
    if (!is_news(show->context, track % TRACK_FAULTS))
        return;
    sky_error_prefix(fault, "%s: tracks[%zu]: ", sky_string_text(sequencer_of(show->director)->sequence),
                     track);
    sky_system_report(show->sim, &sky_sequences_system, show->director, fault);
}

/* However short a sequence is, a tick goes round it at most once. */
static void advance(const sky_performance *show, const sky_sequence *sequence, sky_playback *playback,
                    double seconds)
{
    const double length = sequence->length, from = fmin(playback->time, length), to = from + seconds;
    const bool loops = sequencer_of(show->director)->loop && length > 0;
    playback->time = fmin(to, length);
    sky_perform(show, sequence, (sky_stretch){from, playback->time, playback->is_fresh});
    playback->is_fresh = false;
    if (to >= length && loops) {
        playback->time = fmod(to, length);
        sky_perform(show, sequence, (sky_stretch){0, playback->time, true});
    } else if (to >= length) {
        playback->is_playing = false;
        sky_system_send(show->sim, sky_str_of(END_EVENT), sky_none(), show->director, 0);
    }
}

static void step(sky_sim *sim, sky_playbacks *all, sky_entity *director)
{
    const sky_sequencer *sequencer = sequencer_of(director);
    const float dt = sky_entity_dt(sim, director);
    sky_playback *playback = dt > 0 ? obtain(all, director) : NULL;
    if (!playback || !playback->is_playing || sky_string_str(sequencer->sequence).size == 0)
        return;
    sky_error fault;
    const sky_sequence *sequence = read_sequence(sim, director, &fault);
    if (sequence)
        advance(&(sky_performance){sim->scene, sim, director, report_track, playback}, sequence, playback,
                (double)dt * sequencer->speed);
    else if (is_news(playback, TRACK_FAULTS))
        sky_system_report(sim, &sky_sequences_system, director, &fault);
}

/* No track adds or removes a component, so the list holds. */
void sky_playbacks_step(sky_sim *sim, void *state)
{
    drop(state, sim->scene, 0);
    const sky_entity_list directors = sky_scene_with_component(sim->scene, &sky_sequencer_def);
    for (size_t i = 0; i < directors.count; i++)
        step(sim, state, directors.items[i]);
}

/* Saved games */

sky_json *sky_playbacks_save(sky_sim *sim, void *state, sky_entity *entity, sky_arena *arena)
{
    (void)sim;
    const sky_playback *playback = find(state, entity->id);
    if (!playback || !sequencer_of(entity) || playback->file != file_of(sequencer_of(entity)))
        return NULL;
    sky_json *json = sky_json_object(arena);
    sky_json_add(json, "time", sky_json_number(arena, playback->time));
    sky_json_add(json, "playing", sky_json_bool(arena, playback->is_playing));
    sky_json_add(json, "fresh", sky_json_bool(arena, playback->is_fresh));
    return json;
}

static bool is_true(const sky_json *object, const char *key)
{
    const sky_json *json = sky_json_get(object, key);
    return sky_json_is(json, SKY_JSON_BOOL) && json->boolean;
}

bool sky_playbacks_load(sky_sim *sim, void *state, sky_entity *entity, const sky_json *saved)
{
    if (find(state, entity->id))
        drop(state, sim->scene, entity->id);
    if (!saved || !sequencer_of(entity))
        return true;
    sky_playback *playback = obtain(state, entity);
    if (!playback)
        return false;
    playback->time = SKY_CLAMP(sky_number_or(saved, "time", 0), 0, 2 * SKY_LONGEST_MOVIE);
    playback->is_playing = is_true(saved, "playing");
    playback->is_fresh = is_true(saved, "fresh");
    sky_error ignored; /* the next tick tells of it */
    const sky_sequence *sequence =
        playback->is_playing && !playback->is_fresh ? read_sequence(sim, entity, &ignored) : NULL;
    if (sequence)
        sky_perform_resume(&(sky_performance){sim->scene, sim, entity}, sequence, playback->time);
    return true;
}
