#include "wander/vm/script_json.h"

#include <inttypes.h>

#include "base/utf8.h"
#include "value/tagged.h"
#include "wander/vm/waits.h"

enum { LONGEST_QUOTE = 120 };

typedef struct program_sites {
    sky_sites waits, timers;
    const char *fingerprint;
} program_sites;

/* NULL, with the arena failed, without memory. */
static const program_sites *sites_of(sky_script_codec *codec, const sky_program *program)
{
    sky_arena *arena = codec->arena;
    program_sites *sites = sky_index_get(&codec->programs, sky_address_key(program));
    if (!sites && !arena->failed) {
        uint64_t fingerprint = program->file->fingerprint;
        for (size_t i = 0; i < program->modules.count; i++)
            fingerprint = fingerprint * 31 + program->modules.items[i]->fingerprint;
        sites = sky_arena_new(arena, program_sites);
        arena->failed |= !sites || !sky_index_put(&codec->programs, sky_address_key(program), sites) ||
                         !sky_sites_of_waits(&sites->waits, program, arena) ||
                         !sky_sites_of_timers(&sites->timers, program, arena);
        if (sites)
            sites->fingerprint = sky_arena_printf(arena, "%016" PRIx64, fingerprint);
    }
    return arena->failed ? NULL : sites;
}

void sky_script_codec_free(sky_script_codec *codec)
{
    for (size_t i = 0; i < codec->programs.capacity; i++) {
        program_sites *sites = codec->programs.entries[i].value;
        if (codec->programs.entries[i].key) {
            sky_index_free(&sites->waits.by_name);
            sky_index_free(&sites->timers.by_name);
        }
    }
    sky_index_free(&codec->programs);
}

/* Writing */

static sky_json *states_json(sky_arena *arena, const sky_script *script)
{
    sky_json *list = sky_json_array(arena);
    for (size_t i = 0; i < script->program->behaviors.count; i++) {
        const sky_behavior_code *code = &script->program->behaviors.items[i];
        const sky_machine machine = script->machines[i];
        sky_json *json = sky_json_push(list, sky_json_object(arena));
        sky_json_add(json, "behavior", sky_json_string(arena, code->declaration->name));
        if (machine.state != SKY_NO_STATE)
            sky_json_add(json, "state",
                         sky_json_string(arena, sky_string_str(code->state_names[machine.state])));
        sky_json_add(json, "time", sky_json_number(arena, machine.state_time));
    }
    return list;
}

static sky_json *timers_json(sky_arena *arena, const sky_script *script, const sky_sites *sites)
{
    sky_json *list = sky_json_array(arena);
    for (size_t i = 0; i < script->program->timer_count; i++) {
        if (script->timers[i] != 0)
            sky_json_add(sky_json_push(list, sky_site_to_json(&sites->items[i], arena)), "elapsed",
                         sky_json_number(arena, script->timers[i]));
    }
    return list;
}

static void add_unless_empty(sky_json *object, const char *key, sky_json *list)
{
    if (sky_json_first(list))
        sky_json_add(object, key, list);
}

sky_json *sky_script_to_json(sky_script_codec *codec, const sky_script *script)
{
    sky_arena *arena = codec->arena;
    const program_sites *sites = sites_of(codec, script->program);
    if (!sites)
        return NULL;
    sky_json *json = sky_json_object(arena), *waits = sky_json_array(arena);
    SKY_EACH(wait, script->waits)
        sky_json_push(waits, sky_wait_to_json(arena, script, wait, &sites->waits.items[wait->at->amount]));
    sky_json_add(json, "code", sky_json_text(arena, sites->fingerprint));
    if (script->errors > 0)
        sky_json_add(json, "errors", sky_json_uint(arena, script->errors));
    add_unless_empty(json, "states", states_json(arena, script));
    add_unless_empty(json, "timers", timers_json(arena, script, &sites->timers));
    add_unless_empty(json, "waits", waits);
    return json;
}

/* Reading */

typedef struct reader {
    sky_arena *arena;
    sky_script *script;
    const program_sites *sites;
    sky_json *misfits;
} reader;

static const char *quote(const reader *r, const sky_json *object, const char *key)
{
    return sky_arena_text(r->arena,
                          sky_utf8_truncate(sky_json_str(sky_json_get(object, key)), LONGEST_QUOTE));
}

#define MISFIT(r, ...) \
    sky_json_push((r)->misfits, sky_json_text((r)->arena, sky_arena_printf((r)->arena, __VA_ARGS__)))

static void read_machine(const reader *r, const sky_behavior_code *code, const sky_json *json,
                         sky_machine *machine)
{
    const sky_json *name = sky_json_get(json, "state");
    for (uint32_t i = 0; name && i < code->state_count; i++) {
        if (sky_str_equal(sky_string_str(code->state_names[i]), sky_json_str(name)))
            machine->state = (int32_t)i;
    }
    if (name && machine->state == SKY_NO_STATE)
        MISFIT(r, "%s no longer has the state %s, and begins in its first", quote(r, json, "behavior"),
               quote(r, json, "state"));
    else if (sky_json_is(sky_json_get(json, "time"), SKY_JSON_NUMBER))
        machine->state_time = sky_json_get(json, "time")->number;
}

/* The search for each begins where the last ended, which finds them at once while their order is the same. */
static void read_states(const reader *r, const sky_json *list)
{
    const sky_program *program = r->script->program;
    const size_t count = program->behaviors.count;
    size_t at = 0, spare_tries = 64 * (count + 1);
    SKY_JSON_EACH(json, list) {
        const sky_str name = sky_json_str(sky_json_get(json, "behavior"));
        bool is_found = false;
        for (size_t tries = 0; !is_found && tries < count && spare_tries > 0; tries++, spare_tries--, at++) {
            const sky_behavior_code *code = &program->behaviors.items[at % count];
            if ((is_found = sky_str_equal(code->declaration->name, name)))
                read_machine(r, code, json, &r->script->machines[at % count]);
        }
        if (!is_found && sky_json_get(json, "state"))
            MISFIT(r, "the code no longer has the behavior %s", quote(r, json, "behavior"));
    }
}

static void read_timers(const reader *r, const sky_json *list)
{
    SKY_JSON_EACH(json, list) {
        const sky_site *site = sky_site_find(&r->sites->timers, json);
        const sky_json *elapsed = sky_json_get(json, "elapsed");
        if (site && sky_json_is(elapsed, SKY_JSON_NUMBER) &&
            (elapsed->number >= 0 || site->at->op == SKY_OP_AFTER))
            r->script->timers[site->at->amount] = elapsed->number;
        else
            MISFIT(r, "the code no longer has the timer `%s` in %s", quote(r, json, "line"),
                   quote(r, json, "in"));
    }
}

static bool read_waits(const reader *r, const sky_json *list)
{
    sky_wait **link = &r->script->waits;
    size_t count = 0;
    for (const sky_json *json = sky_json_first(list); json && count++ < SKY_MAX_WAITS; json = json->next) {
        const char *misfit;
        if (!sky_wait_from_json(r->arena, r->script, sky_site_find(&r->sites->waits, json), json, link,
                                &misfit))
            return false;
        if (*link) {
            r->script->wait_count++;
            link = &(*link)->next;
        } else {
            MISFIT(r, "the run at `%s` in %s is dropped: %s", quote(r, json, "line"), quote(r, json, "in"),
                   misfit);
        }
    }
    return true;
}

bool sky_script_from_json(sky_script_codec *codec, sky_script *script, const sky_json *json,
                          sky_json *misfits)
{
    assert(!script->started);
    const reader r = {codec->arena, script, sites_of(codec, script->program), misfits};
    if (!r.sites)
        return false;
    script->started = true;

    /* New code gets a new chance. */
    uint64_t errors;
    if (sky_str_is(sky_json_str(sky_json_get(json, "code")), r.sites->fingerprint) &&
        sky_json_to_uint64(sky_json_get(json, "errors"), &errors))
        script->errors = (uint8_t)SKY_MIN(errors, SKY_MAX_SCRIPT_ERRORS);
    script->disabled = script->errors == SKY_MAX_SCRIPT_ERRORS;
    read_states(&r, sky_json_get(json, "states"));
    read_timers(&r, sky_json_get(json, "timers"));
    return (script->disabled || read_waits(&r, sky_json_get(json, "waits"))) && !r.arena->failed;
}
