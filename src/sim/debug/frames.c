/* The frames of a held run: where they are, and their variables. */
#include "base/suggest.h"
#include "base/terminal.h"
#include "base/utf8.h"
#include "sim/debug/look.h"
#include "sim/play.h"
#include "value/convert.h"

/* A stack shows every variable at once, so a large one is only hinted at. wander_eval gives it whole. */
enum { LONGEST_DISPLAY = 200, LARGEST_SHOWN_VALUE = 16 * 1024 };

size_t sky_sim_frame_count(const sky_sim *sim)
{
    return sim->vm.depth + 1;
}

float sky_sim_held_dt(const sky_sim *sim)
{
    return sim->vm.script->dt;
}

const sky_entity *sky_sim_held_entity(const sky_sim *sim)
{
    return sim->vm.script->entity;
}

static const sky_origin *origin_of(const sky_sim *sim, size_t frame)
{
    return sky_origin_of(sim->vm.script->program, sky_vm_frame(&sim->vm, frame).at);
}

/* The start of the statement that is about to run; else the call, or what failed. */
static sky_place place_of(const sky_sim *sim, size_t frame)
{
    const sky_origin *origin = origin_of(sim, frame);
    return frame == 0 && !sim->vm.hold.has_failed ? origin->statement->place : origin->place;
}

sky_json *sky_sim_frame_json(const sky_sim *sim, size_t frame, sky_arena *arena)
{
    const sky_script *script = sim->vm.script;
    const sky_origin *origin = origin_of(sim, frame);
    sky_place place = place_of(sim, frame);
    sky_json *json = sky_json_object(arena);
    sky_json_add(json, "frame", sky_json_uint(arena, frame));
    sky_json_add(json, "function",
                 sky_json_text(arena, sky_title_of(arena, origin->statement->body->declaration)));
    sky_json_add(json, "script", sky_json_string(arena, sky_string_str(sim->role->name)));
    sky_json_add(json, "line", sky_json_uint(arena, place.line));
    sky_json_add(json, "column", sky_json_uint(arena, place.column));
    if (origin->file || sim->role->code->file)
        sky_json_add(
            json, "file",
            sky_json_text(arena, origin->file ? origin->file : sky_string_text(sim->role->code->file)));
    sky_json *entity = sky_json_add(json, "entity", sky_json_object(arena));
    sky_json_add(entity, "id", sky_json_uint(arena, script->entity->id));
    sky_json_add(entity, "name", sky_json_string(arena, sky_string_str(script->entity->name)));

    const sky_behavior_code *behavior = &script->program->behaviors.items[sim->vm.behavior];
    int32_t state = script->machines[sim->vm.behavior].state;
    sky_json_add(json, "behavior", sky_json_string(arena, behavior->declaration->name));
    if (state != SKY_NO_STATE)
        sky_json_add(json, "state", sky_json_string(arena, sky_string_str(behavior->state_names[state])));
    return json;
}

sky_str sky_sim_frame_line(const sky_sim *sim, size_t frame)
{
    sky_str line = sky_str_of("");
    sky_find_line(origin_of(sim, frame)->statement->body->file->text, place_of(sim, frame).line, &line);
    return line;
}

/* Variables */

static sky_json *describe(const sky_sim *sim, sky_value value, sky_arena *arena, sky_json *json)
{
    sky_buf text = {0};
    sky_value_show(sim->scene, value, LONGEST_DISPLAY, &text);
    sky_str display = sky_utf8_truncate(sky_buf_str(&text), LONGEST_DISPLAY);
    if (sky_value_size(value) <= LARGEST_SHOWN_VALUE)
        sky_json_add(json, "value", sky_value_to_json(arena, value));
    else
        sky_json_add(json, "truncated", sky_json_bool(arena, true));
    sky_json_add(json, "display",
                 sky_json_text(arena, sky_arena_printf(arena, "%.*s%s", SKY_STR_ARG(display),
                                                       display.size < text.size ? "..." : "")));
    sky_json_add(json, "type", sky_json_text(arena, sky_kind_name(value.kind)));
    arena->failed |= text.failed;
    sky_buf_free(&text);
    return json;
}

static bool is_parameter(const sky_statement *statement, const sky_local *local)
{
    const sky_local *parameter = statement->body->declaration->parameters;
    while (parameter && parameter != local)
        parameter = parameter->next;
    return parameter != NULL;
}

void sky_sim_add_variables(const sky_sim *sim, size_t frame, sky_arena *arena, sky_json *json)
{
    const sky_statement *statement = origin_of(sim, frame)->statement;
    const sky_value *registers = sky_vm_frame(&sim->vm, frame).registers;
    const sky_local *visible[SKY_MAX_LOCALS];
    size_t count = 0;
    for (const sky_local *local = statement->locals; local; local = local->outer) {
        if (sky_statement_local(statement, local->name) == local)
            visible[count++] = local;
    }
    sky_json *args = sky_json_add(json, "args", sky_json_array(arena));
    sky_json *locals = sky_json_add(json, "locals", sky_json_array(arena));
    while (count > 0) {
        const sky_local *local = visible[--count];
        sky_json *entry =
            sky_json_push(is_parameter(statement, local) ? args : locals, sky_json_object(arena));
        sky_json_add(entry, "name", sky_json_string(arena, local->name));
        describe(sim, registers[local->home], arena, entry);
    }

    sky_json *self = sky_json_add(json, "self", sky_json_object(arena));
    const sky_table *vars = sim->vm.script->vars;
    SKY_TABLE_EACH(slot, vars) {
        if (vars->values[slot].kind != SKY_UNSET)
            sky_json_add_copy(
                arena, self, sky_string_str(vars->keys[slot]),
                describe(sim, sky_var_reading(vars->values[slot]), arena, sky_json_object(arena)));
    }
}

/* The code leaves out the release of a local that the compiler has proved to need none. */
static bool check_local(const sky_local *local, sky_value value, sky_error *err)
{
    if (local->constant)
        return sky_fail(err, SKY_ERR_INVALID_ARGUMENT, "'%.*s' is a const", SKY_STR_ARG(local->name));
    if (!(value.kind & SKY_COUNTED) || value.kind & local->proven)
        return true;
    return sky_fail(err, SKY_ERR_INVALID_ARGUMENT, "'%.*s' was compiled to hold %s, and cannot be given %s",
                    SKY_STR_ARG(local->name), sky_kinds_phrase(local->proven).text,
                    sky_kinds_phrase(value.kind).text);
}

static sky_value *find_var(const sky_table *vars, sky_str name, sky_suggestion *suggestion)
{
    SKY_TABLE_EACH(slot, vars) {
        if (vars->values[slot].kind == SKY_UNSET)
            continue;
        if (sky_str_equal(sky_string_str(vars->keys[slot]), name))
            return &vars->values[slot];
        sky_suggest_offer(suggestion, sky_string_str(vars->keys[slot]));
    }
    return NULL;
}

bool sky_sim_set_variable(sky_sim *sim, size_t frame, sky_str name, sky_value value, sky_error *err)
{
    const sky_statement *statement = origin_of(sim, frame)->statement;
    const sky_local *local = sky_statement_local(statement, name);
    if (local && !check_local(local, value, err))
        return false;

    const sky_str prefix = sky_str_of("self.");
    if (sky_str_starts_with(name, prefix))
        name = sky_str_slice(name, prefix.size, name.size);
    sky_suggestion suggestion = sky_suggest_start(name, SKY_SUGGEST_DISTANCE);
    sky_value *place = local ? &sky_vm_frame(&sim->vm, frame).registers[local->home]
                             : find_var(sim->vm.script->vars, name, &suggestion);
    if (place) {
        sky_replace(sim->config.heap, place, sky_retain(value));
        sim->record.is_tampered_with = true;
        return true;
    }
    sky_error_set(err, SKY_ERR_UNKNOWN_VARIABLE, "frame %zu has no local or var named '%.*s'", frame,
                  SKY_STR_ARG(name));
    for (local = statement->locals; local; local = local->outer)
        sky_suggest_offer(&suggestion, local->name);
    if (!sky_suggest_hint(&suggestion, err))
        sky_error_hint(err, "wander_stack lists them");
    return false;
}
