/* Keyframes: copies of a play between two ticks, from which a rewind simulates forward.
 *
 * One is taken whenever the game has done enough work to dwarf the cost of the copy. So recording adds about
 * the same small share to any game, and a rewind costs about as much as a few dozen copies. */
#include <inttypes.h>

#include "sim/play.h"

enum {
    BUDGET = 256 << 20,
    MOST_KEYFRAMES = 256,
    LEAST_TICKS_BETWEEN = 60,
    BYTES_PER_ENTITY = 2 * sizeof(sky_entity), /* with its components and its places in the indexes */
    STEPS_PER_BYTE = 24,
    STEPS_PER_TICK = 100, /* of even an empty one */
};

/* All of a play that a tick can change. */
typedef struct moment {
    uint64_t frame;
    double time;
    sky_random random;
    sky_game_clock clock;
    sky_scene *scene;
    sky_roster roster;
    sky_events events;
    sky_input input;
    sky_module_state module_state;
    sky_system_states systems;
    uint64_t frame_shift;
} moment;

typedef struct sky_keyframe {
    moment moment;
    sky_code_states codes;
    size_t bytes;
    bool is_pinned; /* it follows a tick that cannot be played again */
} keyframe;

/* Borrows everything. */
static moment present_of(const sky_sim *sim)
{
    return (moment){sim->vm.frame,     sim->vm.time, sim->vm.random,     sim->clock,
                    sim->scene,        sim->roster,  sim->events,        sim->input,
                    sim->module_state, sim->systems, sim->vm.frame_shift};
}

static moment start_of(const sky_sim *sim)
{
    const sky_scene *scene = sim->record.start;
    return (moment){.random = sky_random_seeded(scene->seed),
                    .clock = SKY_CLOCK_AT_START,
                    .scene = (sky_scene *)scene,
                    .module_state = {sim->config.module}};
}

static void free_moment(moment *m, sky_heap *heap)
{
    if (m->scene)
        sky_system_states_free(&m->systems, m->scene->components);
    sky_module_state_free(&m->module_state);
    sky_input_free(&m->input, heap);
    sky_events_free(&m->events, heap);
    sky_roster_free(&m->roster, heap);
    sky_scene_destroy(m->scene);
}

static bool copy_moment(moment *to, const moment *from, sky_heap *heap)
{
    *to = (moment){from->frame,
                   from->time,
                   from->random,
                   from->clock,
                   sky_scene_clone(from->scene),
                   .frame_shift = from->frame_shift};
    if (to->scene && sky_roster_copy(&to->roster, to->scene, &from->roster, from->scene) &&
        sky_events_copy(&to->events, &from->events) && sky_input_copy(&to->input, &from->input, heap) &&
        sky_module_state_copy(&to->module_state, &from->module_state) &&
        sky_system_states_copy(&to->systems, &from->systems, to->scene->components))
        return true;
    free_moment(to, heap);
    return false;
}

/* Takes the moment, and abandons a tick that is held. */
static void install(sky_sim *sim, moment m)
{
    moment old = present_of(sim);
    sky_vm_abandon_run(&sim->vm);
    sky_display_reset(sim);
    free_moment(&old, sim->config.heap);
    sim->doomed.count = 0;
    sky_index_clear(&sim->doomed_set);
    sim->debugger.is_stepping = false;
    sim->record.is_tampered_with = false;

    sim->vm.frame = m.frame;
    sim->vm.frame_shift = m.frame_shift;
    sim->vm.time = m.time;
    sim->vm.random = m.random;
    sim->clock = m.clock;
    sim->scene = m.scene;
    sim->roster = m.roster;
    sim->events = m.events;
    sim->input = m.input;
    sim->module_state = m.module_state;
    sim->systems = m.systems;
}

/* All or nothing */

#define TRADE(type, a, b) \
    do { \
        type held = (a); \
        (a) = (b); \
        (b) = held; \
    } while (0)

/* The scene keeps its address, which whoever asked for the tick may hold. */
static void trade_games(sky_sim *sim, moment *m)
{
    sky_display_reset(sim);
    TRADE(sky_scene, *sim->scene, *m->scene);
    TRADE(uint64_t, sim->vm.frame_shift, m->frame_shift);
    TRADE(double, sim->vm.time, m->time);
    TRADE(sky_random, sim->vm.random, m->random);
    TRADE(sky_game_clock, sim->clock, m->clock);
    TRADE(sky_roster, sim->roster, m->roster);
    TRADE(sky_events, sim->events, m->events);
    TRADE(sky_system_states, sim->systems, m->systems);
}

bool sky_sim_attempt(sky_sim *sim, bool (*change)(void *context, sky_error *err), void *context,
                     sky_error *err)
{
    moment present = present_of(sim), before;
    present.input = (sky_input){0};
    present.module_state = (sky_module_state){0};
    if (!copy_moment(&before, &present, sim->config.heap))
        return sky_fail_memory(err);
    bool ok = change(context, err);
    if (!ok)
        trade_games(sim, &before);
    free_moment(&before, sim->config.heap);
    sim->record.work += sim->scene->count * BYTES_PER_ENTITY;
    return ok;
}

/* Keeping */

static void free_keyframe(keyframe *k, sky_heap *heap)
{
    free_moment(&k->moment, heap);
    sky_array_free(&k->codes);
    free(k);
}

/* What keyframes hold on to is not held against the scripts. */
static void count_bytes(sky_sim *sim, size_t bytes)
{
    sim->vm.memory_held_elsewhere = sim->record.keyframe_bytes = bytes;
}

static void drop(sky_sim *sim, keyframe *k)
{
    count_bytes(sim, sim->record.keyframe_bytes - k->bytes);
    free_keyframe(k, sim->config.heap);
}

/* Every other one goes, so that no part of the play is much further from a keyframe than the rest. */
static void thin(sky_sim *sim)
{
    sky_record *record = &sim->record;
    size_t kept = 0;
    for (size_t i = 0; i < record->keyframes.count; i++) {
        keyframe *k = record->keyframes.items[i];
        if (i % 2 == 1 || k->is_pinned)
            record->keyframes.items[kept++] = k;
        else
            drop(sim, k);
    }
    record->thinnings += kept < record->keyframes.count;
    record->keyframes.count = kept;
}

/* A copy shares its values with the play at first, but has them to itself once the scripts have written to
 * them. */
static size_t estimate_bytes(const sky_sim *sim)
{
    enum { LARGE = 1024 };
    size_t bytes = (sim->scene->count + 1) * BYTES_PER_ENTITY + sky_module_state_size(&sim->module_state) +
                   sky_systems_weigh(sim);
    sky_index counted = {0};
    SKY_SCENE_EACH(entity, sim->scene) {
        SKY_TABLE_EACH(slot, &entity->vars) {
            sky_value value = entity->vars.values[slot];
            size_t size = sky_value_size(value);
            bool may_repeat = size >= LARGE && value.object->references > 1;
            bytes += sizeof value +
                     (may_repeat && sky_index_get(&counted, sky_address_key(value.object)) ? 0 : size);
            if (may_repeat)
                sky_index_put(&counted, sky_address_key(value.object), value.object);
        }
    }
    sky_index_free(&counted);
    return bytes;
}

static bool take(sky_sim *sim, size_t bytes, bool is_pinned)
{
    sky_record *record = &sim->record;
    if (record->keyframe_bytes + bytes > BUDGET || record->keyframes.count >= MOST_KEYFRAMES)
        thin(sim);
    if (record->keyframe_bytes + bytes > BUDGET && !is_pinned)
        return false;
    const moment present = present_of(sim);
    keyframe *k =
        sky_array_reserve(&record->keyframes, record->keyframes.count + 1) ? calloc(1, sizeof *k) : NULL;
    if (!k || !copy_moment(&k->moment, &present, sim->config.heap)) {
        free(k);
        return false;
    }
    if (!sky_sources_note(&sim->sources, &k->codes)) {
        free_keyframe(k, sim->config.heap);
        return false;
    }
    k->bytes = bytes;
    k->is_pinned = is_pinned;
    record->keyframes.items[record->keyframes.count++] = k;
    count_bytes(sim, record->keyframe_bytes + bytes);
    return true;
}

static bool is_due(const sky_sim *sim)
{
    const sky_record *record = &sim->record;
    const keyframe *last =
        record->keyframes.count ? record->keyframes.items[record->keyframes.count - 1] : NULL;
    uint64_t bytes = SKY_MAX(last ? last->bytes : 0, (sim->scene->count + 1) * BYTES_PER_ENTITY);
    return record->work >> record->thinnings >= bytes * STEPS_PER_BYTE &&
           sim->vm.frame >= (last ? last->moment.frame : 0) + LEAST_TICKS_BETWEEN;
}

void sky_record_end_tick(sky_sim *sim)
{
    sky_record *record = &sim->record;
    if (sim->config.recording == SKY_RECORD_NOTHING || record->log.text.failed)
        return;
    record->work +=
        (uint64_t)(SKY_TICK_STEPS - sim->vm.tick_steps) + sim->roster.actors.count + STEPS_PER_TICK;
    if (record->is_tampered_with)
        record->log.text.failed |= !take(sim, estimate_bytes(sim), true);
    else if (sim->config.recording == SKY_RECORD_KEYFRAMES && is_due(sim))
        take(sim, estimate_bytes(sim), false); /* without it a rewind is only slower */
    else
        return;
    record->is_tampered_with = false;
    record->work = 0;
}

uint64_t sky_record_first_tampering(const sky_sim *sim)
{
    for (size_t i = 0; i < sim->record.keyframes.count; i++) {
        if (sim->record.keyframes.items[i]->is_pinned)
            return sim->record.keyframes.items[i]->moment.frame - 1;
    }
    return UINT64_MAX;
}

void sky_recorder_free(sky_record *record, sky_heap *heap)
{
    for (size_t i = 0; i < record->keyframes.count; i++)
        free_keyframe(record->keyframes.items[i], heap);
    sky_array_free(&record->keyframes);
    sky_buf_free(&record->log.text);
    sky_array_free(&record->log.lines);
    sky_scene_destroy(record->own_start);
}

/* Going back */

/* How many keyframes a rewind keeps. It runs the last tick again if it can, for what is shown between two
 * ticks. */
static size_t keyframes_before(const sky_record *record, uint64_t frame)
{
    size_t count = record->keyframes.count;
    while (count > 0 && record->keyframes.items[count - 1]->moment.frame >=
                            frame + record->keyframes.items[count - 1]->is_pinned)
        count--;
    return count;
}

static bool return_to_keyframe(sky_sim *sim, size_t kept)
{
    sky_record *record = &sim->record;
    const keyframe first = {start_of(sim)}, *from = kept ? record->keyframes.items[kept - 1] : &first;
    moment copy;
    if (!copy_moment(&copy, &from->moment, sim->config.heap))
        return false;
    if (!sky_sources_go_back(&sim->sources, &from->codes, copy.frame)) {
        free_moment(&copy, sim->config.heap);
        return false;
    }
    install(sim, copy);
    while (record->keyframes.count > kept)
        drop(sim, record->keyframes.items[--record->keyframes.count]);
    record->work = 0;
    if (kept == 0)
        record->thinnings = 0;
    return true;
}

bool sky_sim_rewind(sky_sim *sim, uint64_t frame, sky_error *err)
{
    if (!sky_record_check(sim, "rewind", err) || !sky_module_check_rewind(sim->config.module, err))
        return false;
    if (frame > sim->vm.frame) {
        sky_error_set(err, SKY_ERR_INVALID_ARGUMENTS,
                      "cannot rewind to frame %" PRIu64 ": the play is only at %" PRIu64, frame,
                      sim->vm.frame);
        return sky_hint(err, "step goes forward");
    }
    if (!return_to_keyframe(sim, keyframes_before(&sim->record, frame)))
        return sky_fail_memory(err);
    sky_playback_begin(sim, true);
    bool ok = sky_playback_until(sim, frame, err);
    sky_playback_end(sim);
    sky_sim_pause(sim);
    return ok;
}
