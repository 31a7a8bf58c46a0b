#include "systems/dialogue/conduct.h"

#include "sim/play.h"
#include "systems/dialogue/dialogue.h"
#include "systems/text/typeset.h"
#include "systems/ui/sheet.h"
#include "systems/ui/state.h"
#include "value/collection.h"

#define EVENT_PREFIX "dialogue:"
#define ROUNDING 1e-5 /* so that sixty ticks make a second */

/* Tells whether the entity is in a talk. */
static bool take_up(sky_conductor *c)
{
    c->talker = sky_talker_find(sky_talkers_of(c->sim), c->entity->id);
    if (c->talker)
        c->runner = (sky_runner){&c->talker->talk,   c->sim->scene, &c->entity->vars,
                                 &c->sim->vm.random, &c->fault,     .work = c->runner.work};
    return sky_is_talking(c->talker) && sky_dialogue_of(c->entity)->running;
}

static sky_dialogue *edit(sky_conductor *c)
{
    return sky_entity_edit_component(c->sim->scene, c->entity, &sky_dialogue_def, &c->fault);
}

/* Events */

/* The box moves a talk on while the tick's input is being taken, so this leaves the room for that. */
static void send(const sky_conductor *c, const char *name, sky_value data)
{
    sky_buf event = {0};
    sky_buf_printf(&event, EVENT_PREFIX "%s", name);
    if (!event.failed)
        sky_input_broadcast(c->sim, sky_buf_str(&event), sky_retain(data), c->entity);
    sky_buf_free(&event);
}

sky_value sky_node_payload(sky_heap *heap, sky_str node)
{
    sky_string *key = sky_string_intern(heap, sky_str_of("node")), *title = sky_string_intern(heap, node);
    sky_value data = sky_none();
    if (key && title && sky_map_new(heap, 1, &data) &&
        !sky_map_set(heap, data.map, key, sky_string_value(title)))
        sky_replace(heap, &data, sky_none());
    sky_string_release(heap, title);
    sky_string_release(heap, key);
    return data;
}

static void send_with_node(const sky_conductor *c, const char *name)
{
    const sky_value data = sky_node_payload(c->sim->config.heap, c->talker->talk.node->title);
    send(c, name, data);
    sky_release(c->sim->config.heap, data);
}

/* The entity may be gone, or have lost its component. */
static void end(sky_conductor *c)
{
    send_with_node(c, "end");
    sky_talker_rest(c->sim->config.heap, c->talker);
    sky_dialogue *data = sky_dialogue_of(c->entity) ? edit(c) : NULL;
    if (data)
        sky_dialogue_clear(c->sim->config.heap, data, &c->fault);
}

static void break_off(sky_conductor *c)
{
    sky_dialogue_place_error(sky_string_str(c->talker->path), &c->fault);
    sky_system_report(c->sim, &sky_dialogue_system, c->entity, &c->fault);
    end(c);
}

/* Beats */

static bool show(sky_conductor *c, const char *field, sky_beat beat, const char *key)
{
    sky_heap *heap = c->sim->config.heap;
    sky_dialogue *data = edit(c);
    return data && sky_dialogue_show_value(heap, data, field, sky_beat_get(heap, beat, key), &c->fault);
}

static bool present(sky_conductor *c, sky_beat beat)
{
    const sky_heap *heap = c->sim->config.heap;
    switch (beat.kind) {
    case SKY_BEAT_NODE:
        return show(c, "node", beat, "node");
    case SKY_BEAT_COMMAND:
        send(c, sky_string_text(sky_beat_get(heap, beat, "name").string), beat.data);
        return true;
    case SKY_BEAT_LINE:
        send(c, "line", beat.data);
        c->talker->is_typing = sky_dialogue_of(c->entity)->typewriter > 0;
        return show(c, "speaker", beat, "speaker") && show(c, "line", beat, "text") &&
               show(c, "tags", beat, "tags");
    case SKY_BEAT_CHOICES:
        send(c, "choice", beat.data);
        return show(c, "choices", beat, "choices");
    case SKY_BEAT_WAIT:
        c->talker->clock = sky_beat_get(heap, beat, "seconds").number;
        return true;
    default:
        end(c);
        return true;
    }
}

static bool offer_ahead(sky_conductor *c)
{
    sky_beat beat;
    const bool ok =
        sky_runner_look_ahead(&c->runner, &beat) && (beat.data.kind == SKY_NONE || present(c, beat));
    sky_release(c->sim->config.heap, beat.data);
    return ok;
}

/* Up to where the talk stands still. The latest line stays on show through a wait or a choice. */
static void run(sky_conductor *c)
{
    sky_heap *heap = c->sim->config.heap;
    sky_dialogue *data = edit(c);
    c->talker->clock = 0;
    c->talker->is_typing = false;
    c->talker->highlight = 0;
    sky_beat beat = {SKY_BEAT_NODE};
    bool ok = data && sky_dialogue_show_text(heap, data, "choices", sky_str_of("[]"), &c->fault);
    while (ok && beat.kind < SKY_BEAT_LINE) {
        ok = sky_runner_next(&c->runner, &beat) && present(c, beat);
        sky_release(heap, beat.data);
    }
    if (!ok || (beat.kind == SKY_BEAT_LINE && !c->talker->is_typing && !offer_ahead(c)))
        break_off(c);
}

/* Moves the talk into the script as it is now. As with Wander, a change that breaks the file leaves the old
 * text running. False when the talk has had to end. */
static bool follow_changes(sky_conductor *c)
{
    sky_talker *talker = c->talker;
    const sky_dialogue_script *script =
        sky_dialogue_read(c->sim, c->entity, sky_string_str(talker->path), &c->fault);
    if (!script && !talker->has_complained) {
        sky_error_prefix(&c->fault, "the talk goes on with the text from before this change: ");
        sky_system_report(c->sim, &sky_dialogue_system, c->entity, &c->fault);
    }
    talker->has_complained = !script;
    if (!script || script == talker->talk.script ||
        (sky_talk_move(&talker->talk, script, sky_talk_place_of(&talker->talk), &c->fault) &&
         sky_runner_declare(&c->runner)))
        return true;
    break_off(c);
    return false;
}

static void go_on(sky_conductor *c)
{
    if (!follow_changes(c))
        return;
    sky_runner_go_on(&c->runner);
    run(c);
}

/* Moving on */

static uint64_t next_turn(const sky_talkers *talkers)
{
    uint64_t turn = 0;
    for (size_t i = 0; i < talkers->all.count; i++)
        turn = SKY_MAX(turn, talkers->all.items[i].turn);
    return turn + 1;
}

static void begin(sky_conductor *c, const sky_dialogue_script *script, const sky_dialogue_node *node)
{
    sky_heap *heap = c->sim->config.heap;
    const sky_dialogue *settings = sky_dialogue_of(c->entity);
    take_up(c);
    sky_talker_rest(heap, c->talker);
    c->talker->turn = next_turn(sky_talkers_of(c->sim));
    c->talker->path = sky_string_retain(settings->script);
    if (settings->ui == SKY_DIALOGUE_BOXED) /* or the button that began the talk would keep Enter */
        sky_ui_give_state(c->sim, SKY_UI_FOCUS, 0);

    sky_dialogue *data = sky_runner_start(&c->runner, script, node) ? edit(c) : NULL;
    send_with_node(c, "start");
    if (!data || !sky_dialogue_clear(heap, data, &c->fault)) {
        break_off(c);
        return;
    }
    data->running = true;
    run(c);
}

bool sky_conduct_start(sky_conductor *c, sky_str node, sky_error *err)
{
    const sky_dialogue *settings = sky_dialogue_of(c->entity);
    const sky_str path = sky_string_str(settings->script),
                  title = node.size > 0 ? node : sky_string_str(settings->start_node);
    const sky_dialogue_script *script = sky_dialogue_read(c->sim, c->entity, path, err);
    if (!script)
        return false;
    const sky_dialogue_node *first =
        sky_dialogue_require(script, title.size > 0 ? title : sky_str_of(SKY_USUAL_START), err);
    if (!first) {
        sky_dialogue_place_error(path, err);
        return false;
    }
    if (!sky_talker_obtain(c->sim, c->entity->id))
        return sky_fail_memory(err);
    begin(c, script, first);
    return true;
}

void sky_conduct_finish_line(sky_conductor *c)
{
    if (!take_up(c) || !c->talker->is_typing)
        return;
    c->talker->is_typing = false;
    c->talker->clock = 0;
    if (follow_changes(c) && !offer_ahead(c))
        break_off(c);
}

void sky_conduct_advance(sky_conductor *c)
{
    if (!take_up(c))
        return;
    if (c->talker->is_typing)
        sky_conduct_finish_line(c);
    else if (c->talker->talk.offered_count == 0 && !sky_talker_waits(c->talker))
        go_on(c);
}

void sky_conduct_stop(sky_conductor *c)
{
    if (take_up(c))
        end(c);
}

bool sky_conduct_choose(sky_conductor *c, size_t index)
{
    if (!take_up(c) || index >= c->talker->talk.offered_count)
        return false;
    if (!follow_changes(c))
        return true;
    if (c->talker->talk.offered_count > 0)
        sky_runner_choose(&c->runner, index);
    else /* the options have changed, so the player has to see them first */
        sky_runner_go_on(&c->runner);
    run(c);
    return true;
}

/* Time */

static bool type_on(sky_talker *talker, const sky_dialogue *data, float dt)
{
    const sky_str line = sky_string_str(data->line);
    talker->clock = fmin(talker->clock + (double)data->typewriter * dt, (double)line.size);
    return data->typewriter > 0 && sky_rich_text_offset(line, (size_t)talker->clock) < line.size;
}

/* A change of the text has left it with nothing to show. */
static bool is_adrift(const sky_talk *talk)
{
    return !talk->at || (talk->at->kind == SKY_DO_CHOICE && talk->offered_count == 0);
}

static void pass_time(sky_conductor *c, float dt)
{
    sky_talker *talker = c->talker;
    if (talker->is_typing) {
        if (!type_on(talker, sky_dialogue_of(c->entity), dt))
            sky_conduct_finish_line(c);
    } else if (sky_talker_waits(talker) ? (talker->clock -= dt) <= ROUNDING : is_adrift(&talker->talk)) {
        go_on(c);
    }
}

static void tend(sky_sim *sim, const sky_talkers *talkers, sky_entity *entity)
{
    const sky_dialogue *data = sky_dialogue_of(entity);
    const sky_talker *talker = sky_talker_find(talkers, entity->id);
    if (!data->running && !sky_is_talking(talker) && (talker || !data->auto_start))
        return;
    sky_conductor c = {sim, entity};
    const float dt = sky_entity_dt(sim, entity);
    sky_error fault;
    if (take_up(&c)) {
        if (dt > 0)
            pass_time(&c, dt);
    } else if (sky_is_talking(talker)) {
        end(&c);
    } else if (data->running) { /* only a start can turn it on */
        sky_dialogue *stale = edit(&c);
        if (stale && sky_dialogue_clear(sim->config.heap, stale, &fault))
            tend(sim, talkers, entity);
    } else if (dt > 0 && sky_talker_obtain(sim, entity->id) &&
               !sky_conduct_start(&c, sky_str_of(""), &fault)) {
        sky_system_report(sim, &sky_dialogue_system, entity, &fault);
    }
}

/* A game that waits for the end of a talk still hears of it. */
void sky_conduct_drop_departed(sky_sim *sim, void *state)
{
    sky_talkers *talkers = state;
    for (size_t i = talkers->all.count; i-- > 0;) {
        sky_talker *talker = &talkers->all.items[i];
        sky_entity *entity = sky_scene_get(sim->scene, talker->entity);
        if (sky_dialogue_of(entity))
            continue;
        if (sky_is_talking(talker))
            end(&(sky_conductor){sim, entity, talker});
        sky_talker_remove(talkers, talker);
    }
}

void sky_conduct_tick(sky_sim *sim, void *state)
{
    sky_conduct_drop_departed(sim, state);
    const sky_entity_list all = sky_scene_with_component(sim->scene, &sky_dialogue_def);
    for (size_t i = 0; i < all.count; i++)
        tend(sim, state, all.items[i]);
}
