/* A talker in a saved game. Its place is found again by its text, so a save outlasts changes to the dialogue.
 */
#include <inttypes.h>

#include "base/number.h"
#include "systems/dialogue/conduct.h"
#include "systems/dialogue/dialogue.h"

static const char *const stop_names[] = {"line", "choice", "wait", NULL};
static const sky_talk_step_kind stop_kinds[] = {SKY_DO_LINE, SKY_DO_CHOICE, SKY_DO_WAIT};

static void save_talk(sky_arena *arena, sky_json *json, const sky_talker *talker, const sky_dialogue *data)
{
    const sky_talk_place place = sky_talk_place_of(&talker->talk);
    size_t stop = 0;
    while (stop + 1 < SKY_COUNT(stop_kinds) && stop_kinds[stop] != place.kind)
        stop++;
    sky_json_add(json, "script", sky_json_string(arena, sky_string_str(talker->path)));
    sky_json_add(json, "node", sky_json_string(arena, place.node));
    sky_json_add(json, "at", sky_json_text(arena, stop_names[stop]));
    sky_json_add(json, "index", sky_json_uint(arena, place.index));
    sky_json_add(json, "digest", sky_json_text(arena, sky_arena_printf(arena, "%" PRIu64, place.digest)));
    sky_json_add(json, "clock", sky_json_number(arena, talker->clock));
    sky_json_add(json, "typing", sky_json_bool(arena, talker->is_typing));
    sky_json_add(json, "highlight", sky_json_uint(arena, talker->highlight));
    sky_json *offered = sky_json_add(json, "offered", sky_json_array(arena));
    for (size_t i = 0; i < talker->talk.offered_count; i++)
        sky_json_push(offered, sky_json_uint(arena, talker->talk.offered[i]));
    sky_dialogue_add_shown(arena, sky_json_add(json, "shown", sky_json_object(arena)), data);
}

sky_json *sky_talker_save(sky_sim *sim, void *state, sky_entity *entity, sky_arena *arena)
{
    (void)sim;
    const sky_talker *talker = sky_talker_find(state, entity->id);
    const sky_dialogue *data = sky_dialogue_of(entity);
    if (!talker || !data)
        return NULL;
    sky_json *json = sky_json_object(arena);
    sky_json_add(json, "turn", sky_json_uint(arena, talker->turn));
    sky_json *visits = sky_json_add(json, "visits", sky_json_object(arena));
    const sky_table *table = &talker->talk.visits;
    SKY_TABLE_EACH(slot, table)
        sky_json_add_copy(arena, visits, sky_string_str(table->keys[slot]),
                          sky_json_number(arena, table->values[slot].number));
    if (sky_is_talking(talker) && data->running)
        save_talk(arena, sky_json_add(json, "talk", sky_json_object(arena)), talker, data);
    return json;
}

/* Loading */

static uint64_t count_in(const sky_json *json, uint64_t most)
{
    uint64_t count;
    return sky_json_to_uint64(json, &count) ? SKY_MIN(count, most) : 0;
}

static sky_talk_place place_in(const sky_json *json)
{
    const size_t stop = sky_name_index(stop_names, sky_json_str(sky_json_get(json, "at")));
    sky_talk_place place = {sky_json_str(sky_json_get(json, "node")),
                            stop_kinds[stop == SKY_NOT_FOUND ? 0 : stop],
                            (uint32_t)count_in(sky_json_get(json, "index"), UINT32_MAX)};
    if (!sky_parse_uint64(sky_json_str(sky_json_get(json, "digest")), &place.digest))
        place.digest = 0;
    return place;
}

static void load_progress(sky_talker *talker, const sky_json *json, sky_talk_place place)
{
    sky_talk *talk = &talker->talk;
    const sky_json *clock = sky_json_get(json, "clock"), *typing = sky_json_get(json, "typing");
    talker->clock = sky_json_is(clock, SKY_JSON_NUMBER) ? SKY_MAX(clock->number, 0) : 0;
    talker->is_typing =
        sky_json_is(typing, SKY_JSON_BOOL) && typing->boolean && talk->at && place.kind == SKY_DO_LINE;
    const size_t options = talk->at && talk->at->digest == place.digest ? talk->at->options : 0;
    SKY_JSON_EACH(option, sky_json_get(json, "offered"))
        if (talk->offered_count < options)
            talk->offered[talk->offered_count++] = (uint8_t)count_in(option, options - 1);
    talker->highlight = count_in(sky_json_get(json, "highlight"), talk->offered_count);
}

/* The component may not have been saved, so the talk brings what it shows. */
static bool load_shown(sky_heap *heap, sky_dialogue *data, const sky_json *shown, sky_error *err)
{
    static const char *const names[] = {"node", "speaker", "line", "choices", "tags"};
    data->running = true;
    for (size_t i = 0; i < SKY_COUNT(names); i++) {
        const sky_field *field = sky_field_find(&sky_dialogue_def, sky_str_of(names[i]));
        const sky_json *value = sky_json_get(shown, names[i]);
        if (value && !(field->type == SKY_FIELD_JSON
                           ? sky_field_set_json(heap, field, data, value, err)
                           : sky_field_set_text(heap, field, data, sky_json_str(value), err)))
            return false;
    }
    return true;
}

static bool load_talk(sky_sim *sim, sky_talker *talker, sky_entity *entity, const sky_json *json,
                      sky_error *err)
{
    sky_scene *scene = sky_sim_scene(sim);
    const sky_str path = sky_json_str(sky_json_get(json, "script"));
    const sky_talk_place place = place_in(json);
    const sky_dialogue_script *script = sky_dialogue_read(sim, entity, path, err);
    if (!script || !sky_talk_move(&talker->talk, script, place, err))
        return false;
    load_progress(talker, json, place);
    if (path.size > 0 && !(talker->path = sky_string_intern(scene->heap, path)))
        return sky_fail_memory(err);
    sky_dialogue *data = sky_entity_edit_component(scene, entity, &sky_dialogue_def, err);
    return data && load_shown(scene->heap, data, sky_json_get(json, "shown"), err);
}

static bool load_visits(sky_heap *heap, sky_talker *talker, const sky_json *visits)
{
    SKY_JSON_EACH(count, sky_json_is(visits, SKY_JSON_OBJECT) ? visits : NULL)
        if (!sky_set_named_value(heap, &talker->talk.visits, sky_json_key(count),
                                 sky_number((double)count_in(count, UINT64_MAX))))
            return false;
    return true;
}

bool sky_talker_load(sky_sim *sim, void *state, sky_entity *entity, const sky_json *saved)
{
    sky_scene *scene = sky_sim_scene(sim);
    sky_talker *talker = sky_talker_find(state, entity->id);
    if (talker)
        sky_talker_remove(state, talker);
    if (!sky_dialogue_of(entity))
        return true;
    sky_error fault;
    sky_dialogue *data = sky_entity_edit_component(scene, entity, &sky_dialogue_def, &fault);
    if (!data || (data->running && !sky_dialogue_clear(scene->heap, data, &fault)))
        return false;
    if (!saved)
        return true;

    talker = sky_talker_obtain(sim, entity->id);
    if (!talker || !load_visits(scene->heap, talker, sky_json_get(saved, "visits")))
        return false;
    talker->turn = count_in(sky_json_get(saved, "turn"), INT64_MAX);
    const sky_json *talk = sky_json_get(saved, "talk");
    if (!talk || load_talk(sim, talker, entity, talk, &fault))
        return true;
    sky_talker_rest(scene->heap, talker);
    if (fault.code == SKY_ERR_OUT_OF_MEMORY)
        return false;
    sky_error_prefix(&fault, "the saved talk cannot go on: ");
    sky_system_report(sim, &sky_dialogue_system, entity, &fault);
    sky_system_send(sim, sky_str_of(SKY_TALK_END_EVENT), sky_node_payload(scene->heap, place_in(talk).node),
                    entity, 0);
    return true;
}
