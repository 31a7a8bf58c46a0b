/* Bringing an older save up to date, with the game's own `fn migrate(from, data)`. */
#include <inttypes.h>
#include <stdio.h>

#include "sim/play.h"
#include "systems/saves/file.h"
#include "systems/saves/snapshot.h"
#include "value/tagged.h"
#include "wander/probe.h"

enum { STEPS = 10 * SKY_RUN_STEPS, MOST_VERSIONS = 10000 };

typedef struct migration {
    sky_sim *sim;
    sky_str path;
    sky_program *program;
    const sky_declaration *fn;
    sky_script *script;
    sky_vm vm;
} migration;

static bool blame(const migration *m, const char *file, sky_error *err)
{
    if (err->code == SKY_ERR_OUT_OF_MEMORY)
        return false;
    err->code = SKY_ERR_MIGRATION_FAILED;
    const sky_str shown = file ? sky_str_of(file) : m->path;
    if (err->line)
        sky_error_prefix(err, "%.*s:%u: ", SKY_STR_ARG(shown), err->line);
    else
        sky_error_prefix(err, "%.*s: ", SKY_STR_ARG(shown));
    err->line = err->column = 0;
    return false;
}

static const sky_declaration *find_fn(const sky_declaration *owner)
{
    SKY_EACH(member, owner->members) {
        const sky_declaration *found = member->kind == SKY_DECLARE_BEHAVIOR ? find_fn(member) : NULL;
        if (found || (member->kind == SKY_DECLARE_FN && sky_str_is(member->name, "migrate")))
            return found ? found : member;
    }
    return NULL;
}

static bool prepare(migration *m, sky_error *err)
{
    if (!(m->program = sky_sim_compile_behavior(
              m->sim, &(sky_behavior_text){.source = sky_str_of(""), .path = m->path})))
        return sky_fail_memory(err);
    const sky_diagnostic_list list = sky_program_diagnostics(m->program);
    for (const sky_diagnostic *d = list.items; list.errors > 0; d++) {
        if (!d->is_error)
            continue;
        sky_error_set(err, SKY_ERR_MIGRATION_FAILED, "%s", d->message);
        sky_error_hint(err, "%s", d->hint ? d->hint : "");
        err->line = d->line;
        return blame(m, d->file, err);
    }
    if (!(m->fn = find_fn(m->program->file)) || m->fn->parameter_count != 2) {
        sky_error_set(err, SKY_ERR_MIGRATION_FAILED, "there is no fn migrate(from, data)");
        return blame(m, NULL, err);
    }
    return ((m->script = sky_script_create(m->program, 0)) &&
            sky_vm_init(&m->vm, m->sim->config.heap, &m->sim->host)) ||
           sky_fail_memory(err);
}

/* All the calls share one budget of steps. */
static bool run_steps(migration *m, sky_value *data, uint64_t from, uint64_t to, sky_error *err)
{
    for (int64_t steps = STEPS; from < to; from++, steps = m->vm.steps) {
        sky_value result;
        if (!sky_probe_call(&m->vm, m->script, m->fn, (sky_value[]){sky_number((double)from), *data}, steps,
                            &result)) {
            *err = m->vm.error;
            if (err->code == SKY_ERR_BUDGET_EXCEEDED)
                snprintf(err->message, sizeof err->message, "the migration used up its %d steps", STEPS);
            return blame(m, m->vm.at ? sky_vm_origin(&m->vm).file : NULL, err);
        }
        sky_replace(m->vm.heap, data, result);
        if (result.kind != SKY_MAP) {
            sky_error_set(err, SKY_ERR_MIGRATION_FAILED, "migrate(%" PRIu64 ", data) gave %s, and not a map",
                          from, sky_kind_name(result.kind));
            sky_error_hint(err, "a fn changes its own copy of a map, so end it with: return data");
            return blame(m, NULL, err);
        }
    }
    return true;
}

/* Its log lines come from a role that stands in for a script. */
static bool run(migration *m, sky_value *data, uint64_t from, uint64_t to, sky_error *err)
{
    sky_sim *sim = m->sim;
    sky_string *file = sky_string_intern(m->vm.heap, m->path);
    if (!file)
        return sky_fail_memory(err);
    const sky_role *speaker = sim->role;
    const sky_role role = {.name = file,
                           .code = &(sky_code){.file = file},
                           .build = &(sky_build){m->program},
                           .program = m->program};
    sim->role = &role;
    m->vm.memory_held_elsewhere = sim->vm.memory_held_elsewhere;
    sky_vm_limit_memory(&m->vm, true);
    bool ok = run_steps(m, data, from, to, err);
    sky_vm_limit_memory(&m->vm, false);
    sim->role = speaker;
    sky_string_release(m->vm.heap, file);
    return ok;
}

/* What the systems saved is not the game's to change, and has numbers that a script would round. */
static sky_json *take_out_systems(sky_arena *arena, const sky_json *save)
{
    sky_json *all = sky_json_array(arena);
    SKY_JSON_EACH(instance, sky_json_get(sky_json_get(save, "runtime"), "instances")) {
        sky_json *systems = sky_json_remove(instance, sky_str_of("systems"));
        if (!systems)
            continue;
        sky_json *pair = sky_json_push(all, sky_json_object(arena));
        sky_json_add(pair, "entity", sky_json_copy(arena, sky_json_get(instance, "entity")));
        sky_json_add(pair, "systems", systems);
    }
    return all;
}

static void put_back_systems(sky_arena *arena, const sky_json *save, const sky_json *all)
{
    sky_index by_id = {0};
    SKY_JSON_EACH(pair, all)
        arena->failed |=
            sky_save_whole(pair, "entity") && !sky_index_put(&by_id, sky_save_whole(pair, "entity"), pair);
    SKY_JSON_EACH(instance, sky_json_get(sky_json_get(save, "runtime"), "instances")) {
        const sky_id id = sky_save_whole(instance, "entity");
        sky_json *systems = id ? sky_json_remove(sky_index_get(&by_id, id), sky_str_of("systems")) : NULL;
        sky_json_remove(instance, sky_str_of("systems"));
        if (systems)
            sky_json_add(instance, "systems", systems);
    }
    sky_index_free(&by_id);
}

static bool convert(migration *m, const sky_transfer *t, sky_json **save, uint64_t version, sky_error *err)
{
    const uint64_t from = sky_save_whole(*save, "version");
    const sky_json *systems = take_out_systems(t->arena, *save);
    sky_value data;
    if (version - from > MOST_VERSIONS)
        return sky_fail(err, SKY_ERR_MIGRATION_FAILED, "a save is migrated over at most %d versions",
                        MOST_VERSIONS);
    if (t->arena->failed || !sky_value_from_tagged_json(m->vm.heap, *save, &data))
        return sky_fail_memory(err);
    bool ok = run(m, &data, from, version, err);
    if (ok) {
        *save = sky_value_to_tagged_json(t->arena, data);
        put_back_systems(t->arena, *save, systems);
    }
    sky_release(m->vm.heap, data);
    return ok && (!t->arena->failed || sky_fail_memory(err));
}

sky_json *sky_snapshot_migrate(const sky_transfer *t, sky_json *save, sky_str path, uint64_t version,
                               sky_error *err)
{
    migration m = {t->sim, path};
    bool ok = prepare(&m, err) && convert(&m, t, &save, version, err);
    sky_vm_free(&m.vm);
    sky_script_destroy(m.script);
    sky_program_free(m.program);
    return ok ? save : NULL;
}
