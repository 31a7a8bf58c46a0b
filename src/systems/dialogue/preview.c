/* dialogue_preview */
#include "base/number.h"
#include "systems/dialogue/language/runner.h"
#include "systems/dialogue/tools.h"
#include "tools/describe.h"
#include "value/convert.h"

enum { MOST_SILENT_ENTRIES = 200 }; /* between two lines; a loop would fill the transcript with its jumps */

typedef struct preview {
    sky_call *call;
    sky_runner runner;
    sky_error fault;
    sky_json *transcript;
    const sky_json *pick; /* the next of the given choices */
    int64_t steps_left;
    size_t silent_entries, omitted;
    const char *stopped;
} preview;

static sky_json *add_entry(preview *p, const char *type, const sky_json *members)
{
    sky_arena *arena = p->call->arena;
    sky_json *entry = sky_json_push(p->transcript, sky_json_object(arena));
    sky_json_add(entry, "type", sky_json_text(arena, type));
    SKY_JSON_EACH(member, members)
        sky_json_add(entry, member->key, sky_json_copy(arena, member));
    return entry;
}

static const char *text_in(const sky_json *entry, const char *key)
{
    return sky_json_str(sky_json_get(entry, key)).data;
}

/* Choices */

static bool contains_ignoring_case(sky_str text, sky_str part)
{
    for (size_t at = 0; at + part.size <= text.size; at++)
        if (sky_str_equal_ignoring_case(sky_str_slice(text, at, at + part.size), part))
            return true;
    return false;
}

/* The whole text of an option counts first, then an index, and then a part. SKY_NOT_FOUND for none. */
static size_t find_option(const sky_json *texts, const sky_json *pick)
{
    const sky_str wanted = sky_json_str(pick);
    size_t index = 0, partly = SKY_NOT_FOUND;
    SKY_JSON_EACH(text, wanted.size > 0 ? texts : NULL) {
        if (sky_str_equal_ignoring_case(sky_json_str(text), wanted))
            return index;
        if (partly == SKY_NOT_FOUND && contains_ignoring_case(sky_json_str(text), wanted))
            partly = index;
        index++;
    }
    uint64_t number;
    const bool is_index =
        (sky_json_to_uint64(pick, &number) || sky_parse_uint64(wanted, &number)) && number < texts->size;
    return is_index ? (size_t)number : partly;
}

static bool answer(preview *p, sky_json *entry)
{
    sky_call *call = p->call;
    const sky_json *texts = sky_json_get(entry, "choices");
    if (call->arena->failed)
        return sky_fail_memory(&p->fault);
    const size_t chosen = find_option(texts, p->pick);
    size_t index = 0;
    SKY_JSON_EACH(text, texts) {
        sky_say_item(call, "%s [%zu] %s", index == chosen ? "->" : "  ", index, text->string);
        index++;
    }
    if (chosen != SKY_NOT_FOUND) {
        sky_json_add(entry, "chosen", sky_json_uint(call->arena, chosen));
        sky_runner_choose(&p->runner, chosen);
        p->pick = p->pick->next;
        return true;
    }
    sky_json_add(call->json, "pendingChoices", sky_json_copy(call->arena, texts));
    p->stopped = "choices";
    if (!p->pick)
        return true;
    sky_buf pick = {0};
    sky_json_write(&pick, p->pick);
    sky_error_set(&p->fault, SKY_ERR_INVALID_ARGUMENTS, "no option here is %s",
                  sky_call_keep_text(call, &pick));
    p->fault.line = p->runner.talk->at->line;
    return sky_hint(&p->fault, "give an index from 0 to %zu, or a part of an option's text", index - 1);
}

/* Beats */

static void say_command(sky_call *call, const sky_json *entry)
{
    sky_buf args = {0};
    SKY_JSON_EACH(arg, sky_json_get(entry, "args")) {
        sky_buf_put(&args, ' ');
        sky_json_write(&args, arg);
    }
    sky_say_item(call, "<<%s%s>>", text_in(entry, "name"), sky_call_keep_text(call, &args));
}

static bool note(preview *p, sky_beat beat)
{
    static const char *const types[] = {"node", "command", "line", "choices", "wait"};
    sky_call *call = p->call;
    const bool is_silent = beat.kind < SKY_BEAT_LINE;
    p->silent_entries = is_silent ? p->silent_entries + 1 : 0;
    if (beat.kind == SKY_BEAT_END || (!is_silent && p->steps_left-- == 0)) {
        p->stopped = beat.kind == SKY_BEAT_END ? "end" : "max_steps";
        return true;
    }
    if (p->silent_entries > MOST_SILENT_ENTRIES) {
        p->omitted++;
        return true;
    }
    p->runner.work += 20; /* for the entry, so that a transcript stays of a size that can be sent */
    sky_json *entry = add_entry(p, types[beat.kind], sky_value_to_json(call->arena, beat.data));
    if (beat.kind == SKY_BEAT_CHOICES)
        return answer(p, entry);
    if (beat.kind == SKY_BEAT_NODE)
        sky_say_item(call, "== %s", text_in(entry, "node"));
    else if (beat.kind == SKY_BEAT_COMMAND)
        say_command(call, entry);
    else if (beat.kind == SKY_BEAT_WAIT)
        sky_say_item(call, "<<wait %s>>",
                     sky_format_general(sky_beat_get(call->scene->heap, beat, "seconds").number).text);
    else
        sky_say_item(call, "%s%s%s", text_in(entry, "speaker"), *text_in(entry, "speaker") ? ": " : "",
                     text_in(entry, "text"));
    if (!is_silent)
        sky_runner_go_on(&p->runner);
    return true;
}

static void note_fault(preview *p)
{
    sky_arena *arena = p->call->arena;
    const sky_error *fault = &p->fault;
    sky_json *entry = add_entry(p, "error", NULL);
    sky_json_add(entry, "code", sky_json_text(arena, sky_error_name(fault->code)));
    sky_json_add(entry, "line", sky_json_uint(arena, fault->line));
    sky_json_add(entry, "message", sky_json_text(arena, fault->message));
    if (fault->hint[0])
        sky_json_add(entry, "hint", sky_json_text(arena, fault->hint));
    sky_say(p->call, "line %u: error: %s [%s]%s%s", (unsigned)fault->line, fault->message,
            sky_error_name(fault->code), fault->hint[0] ? "; " : "", fault->hint);
    arena->failed |= fault->code == SKY_ERR_OUT_OF_MEMORY;
    p->stopped = "error";
}

static void read_through(preview *p, const sky_dialogue_script *script, const sky_dialogue_node *start)
{
    bool ok = sky_runner_start(&p->runner, script, start);
    while (ok && !p->stopped) {
        sky_beat beat;
        ok = sky_runner_next(&p->runner, &beat) && note(p, beat);
        sky_release(p->call->scene->heap, beat.data);
    }
    if (!ok)
        note_fault(p);
    else if (p->pick)
        sky_warn(p->call->warnings, "", "the talk stopped before all of the choices were used");
}

/* The tool */

static bool fill_vars(sky_call *call, const sky_entity *entity, sky_table *vars)
{
    sky_heap *heap = call->scene->heap;
    bool ok = !entity || sky_table_copy(heap, vars, &entity->vars);
    SKY_JSON_EACH(var, sky_arg_json(call, "vars")) {
        const sky_str name = sky_json_key(var);
        sky_value value = sky_none();
        ok = ok && sky_value_store_json(heap, var, &value) &&
             sky_set_named_value(heap, vars, sky_str_slice(name, var->key[0] == '$', name.size), value);
        sky_release(heap, value);
    }
    return ok;
}

static void report(const preview *p)
{
    sky_call *call = p->call;
    const sky_table *table = p->runner.vars;
    sky_json_add(call->json, "stopped", sky_json_text(call->arena, p->stopped));
    if (p->omitted > 0)
        sky_json_add(call->json, "omitted", sky_json_uint(call->arena, p->omitted));
    sky_json *vars = sky_json_add(call->json, "vars", sky_json_object(call->arena));
    SKY_TABLE_EACH(slot, table)
        if (table->values[slot].kind != SKY_UNSET)
            sky_json_add_copy(call->arena, vars, sky_string_str(table->keys[slot]),
                              sky_value_to_json(call->arena, table->values[slot]));
    sky_buf text = {0}, excerpt = {0};
    sky_json_write(&text, vars);
    sky_put_excerpt(&excerpt, sky_str_of(sky_call_keep_text(call, &text)), 200);
    sky_say(call, "stopped: %s; vars: %s", p->stopped, sky_call_keep_text(call, &excerpt));
}

bool sky_dialogue_preview(sky_call *call, sky_error *err)
{
    sky_named_dialogue named;
    if (!sky_dialogue_named_by(call, &named, err))
        return false;
    if (named.script->findings.errors > 0) {
        sky_dialogue_add_findings(call->arena, call->json, named.script);
        sky_dialogue_say_findings(call, &named);
        call->explains_failure = true;
        return sky_fail(err, SKY_ERR_DIALOGUE, "a dialogue with errors cannot run");
    }
    const sky_dialogue_node *start = sky_dialogue_require(
        named.script, named.start.size > 0 ? named.start : sky_str_of(SKY_USUAL_START), err);
    if (!start)
        return false;

    sky_talk talk = {0};
    sky_table vars = {0};
    sky_random random = sky_random_seeded(sky_arg_given(call, "seed") ? (uint64_t)sky_arg_int(call, "seed")
                                                                      : call->scene->seed);
    preview p = {call,
                 {&talk, call->scene, &vars, &random, &p.fault},
                 .transcript = sky_json_add(call->json, "transcript", sky_json_array(call->arena)),
                 sky_json_first(sky_arg_json(call, "choices")),
                 sky_arg_int(call, "max_steps")};
    const bool ok = fill_vars(call, named.entity, &vars) || sky_fail_memory(err);
    if (ok) {
        read_through(&p, named.script, start);
        report(&p);
    }
    sky_table_free(call->scene->heap, &vars);
    sky_table_free(call->scene->heap, &talk.visits);
    return ok;
}
