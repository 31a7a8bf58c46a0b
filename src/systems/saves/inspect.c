/* save_inspect: a saved game against the one in play. */
#include <inttypes.h>

#include "base/json_members.h"
#include "sim/play.h"
#include "systems/flow/flow.h"
#include "systems/saves/file.h"
#include "systems/saves/image.h"
#include "systems/saves/parts.h"
#include "systems/saves/renumber.h"
#include "systems/saves/transfer.h"
#include "tools/describe.h"
#include "value/tagged.h"

typedef enum status { SAME, DIFFERS, MISSING, DESTROYED_IN_SAVE, NOT_IN_SAVE, STATUS_COUNT } status;

static const char *const status_names[] = {"same", "differs", "missing", "destroyedInSave", "notInSave"};

typedef struct inspection {
    sky_call *call;
    sky_plan plan;
    sky_json *entities;
    size_t counts[STATUS_COUNT];
    size_t diffs, most_diffs;
} inspection;

/* Differences */

static const sky_json *without_wrapper(const sky_json *json)
{
    return sky_json_is(json, SKY_JSON_OBJECT) && json->size == 1 && sky_json_get(json, "$json") ? json->first
                                                                                                : json;
}

static bool has_members(const sky_json *json)
{
    return sky_json_is(json, SKY_JSON_OBJECT) && !(json->size == 1 && json->first->key[0] == '$');
}

static void compare(inspection *in, const char *path, const sky_json *saved, const sky_json *current,
                    sky_json *diffs);

static const char *path_to(sky_arena *arena, const char *path, const sky_json *member)
{
    return sky_arena_printf(arena, "%s%s%s", path, *path ? "." : "", member->key);
}

static void compare_members(inspection *in, const char *path, const sky_json *saved, const sky_json *current,
                            sky_json *diffs)
{
    sky_json_members then = sky_json_members_of(saved), now = sky_json_members_of(current);
    SKY_JSON_EACH(member, saved)
        compare(in, path_to(in->call->arena, path, member), member,
                sky_json_members_find(&now, sky_json_key(member)), diffs);
    SKY_JSON_EACH(member, current) {
        if (!sky_json_members_find(&then, sky_json_key(member)))
            compare(in, path_to(in->call->arena, path, member), NULL, member, diffs);
    }
    sky_json_members_free(&then);
    sky_json_members_free(&now);
}

static sky_json *copy_or_null(sky_arena *arena, const sky_json *json)
{
    return json ? sky_json_copy(arena, json) : sky_json_null(arena);
}

static void compare(inspection *in, const char *path, const sky_json *saved, const sky_json *current,
                    sky_json *diffs)
{
    sky_arena *arena = in->call->arena;
    saved = without_wrapper(saved);
    current = without_wrapper(current);
    if (has_members(saved) && has_members(current)) {
        compare_members(in, path, saved, current, diffs);
        return;
    }
    if (saved && current ? sky_json_equal(saved, current)
                         : !current && (!saved || saved->kind == SKY_JSON_NULL))
        return;
    if (in->diffs++ >= in->most_diffs)
        return;
    sky_json *diff = sky_json_push(diffs, sky_json_object(arena));
    sky_json_add(diff, "path", sky_json_text(arena, path));
    sky_json_add(diff, "saved", copy_or_null(arena, saved));
    sky_json_add(diff, "current", copy_or_null(arena, current));
}

/* Entities */

static sky_json *add_entity(inspection *in, sky_str key, sky_str name, const sky_entity *entity,
                            status outcome)
{
    sky_arena *arena = in->call->arena;
    sky_json *json = sky_json_push(in->entities, sky_json_object(arena));
    sky_json_add(json, "key", sky_json_string(arena, key));
    sky_json_add(json, "name", sky_json_string(arena, name));
    if (entity)
        sky_json_add(json, "id", sky_json_uint(arena, entity->id));
    sky_json_add(json, "status", sky_json_text(arena, status_names[outcome]));
    in->counts[outcome]++;
    return json;
}

/* Components go by their own names, as in "light.range". */
static void inspect_saved(inspection *in, const sky_saved_entity *item)
{
    sky_arena *arena = in->call->arena;
    const sky_scene *scene = in->call->scene;
    const sky_str name = sky_save_text(item->image, "name");
    if (!item->entity) {
        add_entity(in, item->key, name, NULL, MISSING);
        return;
    }
    sky_json *then = sky_image_merge(arena, scene, item->entity,
                                     sky_plan_original(&in->plan, item->entity->id), item->image),
             *now = sky_image_of(arena, scene, item->entity, NULL), *diffs = sky_json_array(arena);
    const size_t before = in->diffs;
    sky_json_remove(then, sky_str_of("varOrder"));
    sky_json_remove(now, sky_str_of("varOrder"));
    compare(in, "", sky_json_remove(then, sky_str_of("components")),
            sky_json_remove(now, sky_str_of("components")), diffs);
    compare(in, "", then, now, diffs);
    sky_json *json = add_entity(in, item->key, name, item->entity, in->diffs > before ? DIFFERS : SAME);
    if (sky_json_first(diffs))
        sky_json_add(json, "diffs", diffs);
}

static void inspect_entities(inspection *in)
{
    for (size_t i = 0; i < in->plan.items.count; i++) {
        if (in->plan.items.items[i].key.size > 0)
            inspect_saved(in, &in->plan.items.items[i]);
    }
    const sky_entity_list list = sky_scene_with_component(in->call->scene, &sky_persist_def);
    for (size_t i = 0; i < list.count; i++) {
        const sky_entity *entity = list.items[i];
        const sky_fate fate = sky_plan_fate(&in->plan, entity);
        if (fate != SKY_FATE_RESTORED)
            add_entity(in, sky_persist_key(in->call->arena, sky_persist_name(entity), entity->id),
                       sky_string_str(entity->name), entity,
                       fate == SKY_FATE_DESTROYED_IN_SAVE ? DESTROYED_IN_SAVE : NOT_IN_SAVE);
    }
}

/* The report */

static const char *excerpt_of(sky_call *call, const sky_json *json)
{
    sky_buf text = {0};
    sky_json_write(&text, json);
    return sky_excerpt(call, sky_str_of(sky_call_keep_text(call, &text)));
}

static void say_diffs(sky_call *call, const char *lead, const sky_json *diffs)
{
    SKY_JSON_EACH(diff, diffs) {
        if (!sky_say_item(call, "%s%s: saved %s, now %s", lead,
                          sky_excerpt(call, sky_save_text(diff, "path")),
                          excerpt_of(call, sky_json_get(diff, "saved")),
                          excerpt_of(call, sky_json_get(diff, "current"))))
            return;
    }
}

static void say_findings(const inspection *in, const sky_json *globals)
{
    sky_call *call = in->call;
    const size_t *counts = in->counts;
    sky_say(
        call,
        "%zu the same, %zu differ, %zu missing from the play, %zu destroyed in the save, %zu not in the save",
        counts[SAME], counts[DIFFERS], counts[MISSING], counts[DESTROYED_IN_SAVE], counts[NOT_IN_SAVE]);
    say_diffs(call, "game var ", globals);
    SKY_JSON_EACH(entity, in->entities) {
        const sky_str outcome = sky_save_text(entity, "status");
        if (!sky_str_is(outcome, status_names[SAME]) &&
            sky_say_item(call, "%s %s: %s", sky_excerpt(call, sky_save_text(entity, "key")),
                         sky_excerpt(call, sky_save_text(entity, "name")), outcome.data))
            say_diffs(call, "  ", sky_json_get(entity, "diffs"));
    }
    if (in->diffs > in->most_diffs)
        sky_warn(call->warnings, "", "only %zu of the %zu differences are listed; raise max_diffs",
                 in->most_diffs, in->diffs);
}

static void add_heading(sky_call *call, sky_sim *sim, const sky_json *summary, const sky_json *save)
{
    sky_arena *arena = call->arena;
    const sky_str saved_scene = sky_save_text(save, "scene"), scene = sky_flow_scene_name(sim);
    const uint64_t saved_tick = sky_save_whole(summary, "tick"), tick = sky_vm_game_frame(&sim->vm);
    sky_json_add(call->json, "slot", sky_json_string(arena, sky_save_text(summary, "slot")));
    sky_json_add(call->json, "version", sky_json_uint(arena, sky_save_whole(summary, "version")));
    sky_json *scenes = sky_json_add(call->json, "scene", sky_json_object(arena)),
             *ticks = sky_json_add(call->json, "tick", sky_json_object(arena));
    sky_json_add(scenes, "saved", sky_json_string(arena, saved_scene));
    sky_json_add(scenes, "current", sky_json_string(arena, scene));
    sky_json_add(scenes, "same", sky_json_bool(arena, sky_str_equal(saved_scene, scene)));
    sky_json_add(ticks, "saved", sky_json_uint(arena, saved_tick));
    sky_json_add(ticks, "current", sky_json_uint(arena, tick));
    sky_say(call, "'%s' is from tick %" PRIu64 ", and the game is at %" PRIu64,
            sky_save_text(summary, "slot").data, saved_tick, tick);
    if (!sky_str_equal(saved_scene, scene))
        sky_say(call, "it is in the scene %s, and the game in %s", sky_excerpt(call, saved_scene),
                sky_excerpt(call, scene));
}

static void report(inspection *in, sky_sim *sim, const sky_json *summary, sky_json *save)
{
    sky_call *call = in->call;
    sky_arena *arena = call->arena;
    const sky_value globals = sky_saves_of(sim)->globals;
    sky_plan_renumber(&in->plan, save);
    add_heading(call, sim, summary, save);
    sky_json *counts = sky_json_add(call->json, "summary", sky_json_object(arena));
    in->entities = sky_json_add(call->json, "entities", sky_json_array(arena));
    sky_json *global_diffs = sky_json_add(call->json, "globals", sky_json_array(arena));
    compare(in, "", sky_json_get(save, "globals"),
            globals.kind == SKY_MAP ? sky_value_to_tagged_json(arena, globals) : sky_json_object(arena),
            global_diffs);
    inspect_entities(in);
    for (size_t i = 0; i < STATUS_COUNT; i++)
        sky_json_add(counts, status_names[i], sky_json_uint(arena, in->counts[i]));
    say_findings(in, global_diffs);
}

bool sky_save_inspect(sky_call *call, sky_error *err)
{
    sky_transfer t;
    sky_str slot;
    sky_json *summary, *save = sky_save_tool_begin(call, true, &t, &slot, err)
                                   ? sky_transfer_fetch(&t, slot, &summary, err)
                                   : NULL;
    inspection in = {call, .most_diffs = (size_t)sky_arg_int(call, "max_diffs")};
    const bool ok = save && sky_plan_make(&in.plan, &t, save, err);
    if (ok)
        report(&in, t.sim, summary, save);
    sky_plan_free(&in.plan);
    return ok;
}
