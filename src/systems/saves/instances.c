#include "sim/play.h"
#include "systems/saves/file.h"
#include "systems/saves/persist.h"
#include "systems/saves/runtime.h"
#include "value/tagged.h"

static const char *const contact_names[] = {"collide", "trigger_enter", "trigger_exit", NULL};

/* Backlogs */

static void add_backlog(sky_arena *arena, sky_json *script, const sky_backlog *backlog)
{
    if (!backlog)
        return;
    sky_json *json = sky_json_add(script, "backlog", sky_json_object(arena));
    sky_json *events = sky_json_add(json, "events", sky_json_array(arena)),
             *contacts = sky_json_add(json, "contacts", sky_json_array(arena));
    const sky_occurrence *event;
    for (size_t i = 0; (event = sky_backlog_at(backlog, i)); i++)
        sky_json_push(events, sky_event_to_json(arena, event->argument, event->payload, event->other));
    for (size_t i = 0; i < backlog->contacts.count; i++) {
        const sky_contact *contact = &backlog->contacts.items[i];
        sky_json *facts = sky_json_push(contacts, sky_contact_facts_to_json(arena, &contact->touch));
        sky_json_add(facts, "on", sky_json_text(arena, contact_names[contact->trigger - SKY_ON_COLLIDE]));
        sky_json_add(facts, "other", sky_value_to_tagged_json(arena, contact->other));
    }
    sky_json_add(json, "overflowed", sky_json_bool(arena, backlog->has_overflowed));
}

static bool hold_event(sky_role *role, sky_heap *heap, const sky_json *json)
{
    sky_string *name;
    sky_value payload;
    if (!sky_event_from_json(heap, json, &name, &payload))
        return false;
    bool ok = sky_backlog_add(
        &role->backlog, heap,
        &(sky_occurrence){SKY_ON_EVENT, name, sky_tagged_entity(sky_json_get(json, "sender")), payload});
    sky_string_release(heap, name);
    sky_release(heap, payload);
    return ok;
}

static bool hold_contact(sky_role *role, const sky_json *json)
{
    sky_contact_list *held = &role->backlog->contacts;
    const size_t kind = sky_name_index(contact_names, sky_save_text(json, "on"));
    const sky_value other = sky_tagged_entity(sky_json_get(json, "other"));
    return kind == SKY_NOT_FOUND || other.kind != SKY_ENTITY || held->count == SKY_MAX_HELD_CONTACTS ||
           sky_array_push(held, (sky_contact){(sky_trigger)(SKY_ON_COLLIDE + kind), role->entity, other,
                                              sky_contact_facts_from_json(json)});
}

static bool restore_backlog(sky_role *role, sky_heap *heap, const sky_json *json)
{
    if (!json)
        return true;
    bool ok = (role->backlog = calloc(1, sizeof *role->backlog));
    SKY_JSON_EACH(event, sky_json_get(json, "events"))
        ok = ok && hold_event(role, heap, event);
    SKY_JSON_EACH(contact, sky_json_get(json, "contacts"))
        ok = ok && hold_contact(role, contact);
    if (ok)
        role->backlog->has_overflowed = sky_save_flag(json, "overflowed");
    return ok;
}

/* Writing */

typedef struct roles {
    sky_role *items;
    size_t count;
} roles;

static roles roles_of(const sky_sim *sim, sky_id entity)
{
    const sky_actor *actor = sky_roster_find(&sim->roster, entity);
    return actor ? (roles){&sim->roster.roles.items[actor->first_role], actor->role_count} : (roles){0};
}

/* An edit since the last tick may have left a role behind. */
static bool is_current(const sky_role *role, const sky_entity *entity)
{
    bool is = false;
    for (size_t i = 0; i < entity->behaviors.count; i++)
        is |= sky_role_plays(role, &entity->behaviors.items[i]);
    return is;
}

/* One that has not started is only its name, which keeps namesakes apart. */
static sky_json *scripts_json(const sky_transfer *t, sky_script_codec *codec, const sky_entity *entity)
{
    const roles all = roles_of(t->sim, entity->id);
    sky_json *list = sky_json_array(t->arena);
    for (size_t i = 0; i < all.count; i++) {
        const sky_role *role = &all.items[i];
        if (!is_current(role, entity))
            continue;
        const bool runs = role->script && role->script->started;
        sky_json *json =
            sky_json_push(list, runs ? sky_script_to_json(codec, role->script) : sky_json_object(t->arena));
        sky_json_add(json, "name", sky_json_string(t->arena, sky_string_str(role->name)));
        add_backlog(t->arena, json, role->backlog);
    }
    return list;
}

sky_json *sky_instance_to_json(const sky_transfer *t, sky_script_codec *codec, sky_entity *entity)
{
    sky_arena *arena = t->arena;
    sky_json *json = sky_json_object(arena), *scripts = scripts_json(t, codec, entity),
             *systems = sky_json_object(arena);
    SKY_SYSTEMS_EACH(system, t->sim->config.components) {
        sky_json *state = (*system)->save
                              ? (*system)->save(t->sim, sky_system_state(t->sim, *system), entity, arena)
                              : NULL;
        if (state)
            sky_json_add(systems, (*system)->name, state);
    }
    sky_json_add(json, "entity", sky_json_uint(arena, entity->id));
    if (sky_json_first(scripts))
        sky_json_add(json, "scripts", scripts);
    if (sky_json_first(systems))
        sky_json_add(json, "systems", systems);
    return json && json->size > 1 ? json : NULL;
}

/* Reading */

typedef struct reader {
    sky_sim *sim;
    const sky_transfer *transfer;
    sky_script_codec codec;
} reader;

static void warn(const reader *r, const sky_entity *entity, sky_str script, const char *text)
{
    sky_arena *arena = r->transfer->arena;
    sky_warn(r->transfer->warnings, sky_persist_place(arena, entity), "script %.80s: %s",
             sky_arena_text(arena, script), text);
}

static bool restore_role(reader *r, sky_role *role, sky_entity *entity, const sky_json *saved)
{
    sky_heap *heap = r->sim->config.heap;
    const bool had_started = sky_json_get(saved, "code");
    if (!role->script) {
        if (had_started)
            warn(r, entity, sky_string_str(role->name), "it does not compile, so its state is dropped");
        return true;
    }
    sky_script *fresh = sky_script_create(role->program, SKY_TICK_SECONDS);
    if (!fresh)
        return false;
    sky_script_destroy(role->script);
    sky_backlog_free(role->backlog, heap);
    role->script = fresh;
    role->backlog = NULL;
    sky_json *misfits = sky_json_array(r->transfer->arena);
    bool ok = sky_script_bind(fresh, entity, sky_entity_value(entity)) &&
              (!had_started || (sky_script_from_json(&r->codec, fresh, saved, misfits) &&
                                restore_backlog(role, heap, sky_json_get(saved, "backlog"))));
    SKY_JSON_EACH(misfit, misfits)
        warn(r, entity, sky_string_str(role->name), misfit->string);
    return ok;
}

/* Each saved script goes to the first role with its name, and loses the name. */
static bool restore_scripts(reader *r, sky_entity *entity, const sky_json *scripts)
{
    const roles all = roles_of(r->sim, entity->id);
    for (size_t i = 0; i < all.count; i++) {
        sky_json *saved = sky_json_first(scripts);
        for (size_t tries = 0;
             saved && !(sky_json_get(saved, "name") &&
                        sky_str_equal(sky_save_text(saved, "name"), sky_string_str(all.items[i].name)));)
            saved = ++tries < 2 * all.count + 64 ? saved->next : NULL;
        sky_json_remove(saved, sky_str_of("name"));
        if (!restore_role(r, &all.items[i], entity, saved))
            return false;
    }
    SKY_JSON_EACH(saved, scripts) {
        if (sky_json_get(saved, "name") && sky_json_get(saved, "code"))
            warn(r, entity, sky_save_text(saved, "name"),
                 "the entity no longer runs it, so its state is dropped");
    }
    return true;
}

/* A system's state goes with its components. */
static bool is_chosen(const sky_system *system, const sky_choice *choice)
{
    bool is = choice->all;
    for (size_t i = 0; i < system->components.count; i++)
        is |= sky_choice_takes(choice, sky_str_of(system->components.defs[i]->name), sky_str_of(""));
    return is;
}

static bool restore_systems(sky_sim *sim, sky_entity *entity, sky_choice choice, const sky_json *saved)
{
    SKY_SYSTEMS_EACH(system, sim->config.components) {
        if ((*system)->load && is_chosen(*system, &choice) &&
            !(*system)->load(sim, sky_system_state(sim, *system), entity,
                             sky_json_get(saved, (*system)->name)))
            return false;
    }
    return true;
}

bool sky_instances_restore(const sky_plan *plan, const sky_json *instances)
{
    sky_arena *arena = plan->transfer->arena;
    reader r = {plan->transfer->sim, plan->transfer, {arena}};
    sky_index by_id = {0};
    r.sim->scene->script_version++; /* so that no script has a cue */
    bool ok = sky_roster_update(r.sim);
    SKY_JSON_EACH(instance, instances) {
        const sky_id id = sky_save_whole(instance, "entity");
        ok = ok && (!id || sky_index_put(&by_id, id, instance));
    }
    for (size_t i = 0; ok && i < plan->items.count; i++) {
        const sky_saved_entity *item = &plan->items.items[i];
        const sky_json *instance = sky_index_get(&by_id, item->saved_id);
        ok = !item->entity ||
             (restore_scripts(&r, item->entity, sky_json_get(instance, "scripts")) &&
              restore_systems(r.sim, item->entity,
                              sky_persist_choice(arena, item->is_recreated ? NULL : item->entity),
                              sky_json_get(instance, "systems")));
    }
    sky_index_free(&by_id);
    sky_script_codec_free(&r.codec);
    return ok && !arena->failed;
}

void sky_instances_catch_up(const sky_plan *plan)
{
    sky_sim *sim = plan->transfer->sim;
    sky_vm *vm = &sim->vm;
    sky_watcher *watcher = vm->watcher;
    const int64_t steps_left = vm->tick_steps;
    vm->watcher = NULL;
    vm->tick_steps = SKY_TICK_STEPS;
    vm->tick_copies = sim->spawns = 0;
    sky_vm_limit_memory(vm, true);
    for (size_t i = 0; i < plan->items.count; i++) {
        const sky_saved_entity *item = &plan->items.items[i];
        const roles all = item->entity ? roles_of(sim, item->entity->id) : (roles){0};
        for (size_t j = 0; j < all.count; j++) {
            sim->role = &all.items[j];
            if (sim->role->script && sim->role->script->started)
                sky_script_catch_up(vm, sim->role->script, item->first_new_slot);
        }
    }
    sky_vm_limit_memory(vm, false);
    vm->tick_steps = steps_left;
    vm->watcher = watcher;
}
