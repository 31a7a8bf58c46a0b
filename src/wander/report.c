/* What a compilation found, as JSON. */
#include "value/convert.h"
#include "wander/program.h"

sky_json *sky_diagnostic_json(const sky_diagnostic *diagnostic, sky_arena *arena)
{
    sky_json *json = sky_json_object(arena);
    sky_json_add(json, "severity", sky_json_text(arena, diagnostic->is_error ? "error" : "warning"));
    sky_json_add(json, "line", sky_json_uint(arena, diagnostic->line));
    sky_json_add(json, "column", sky_json_uint(arena, diagnostic->column));
    sky_json_add(json, "code", sky_json_text(arena, diagnostic->code));
    sky_json_add(json, "message", sky_json_text(arena, diagnostic->message));
    if (diagnostic->hint)
        sky_json_add(json, "hint", sky_json_text(arena, diagnostic->hint));
    if (diagnostic->file)
        sky_json_add(json, "file", sky_json_text(arena, diagnostic->file));
    return json;
}

static sky_json *names_of(sky_arena *arena, const sky_declaration *owner, sky_declaration_kind kind)
{
    sky_json *names = sky_json_array(arena);
    SKY_EACH(member, owner->members) {
        if (member->kind == kind)
            sky_json_push(names, sky_json_string(arena, member->name));
    }
    return names;
}

static void add_unless_empty(sky_json *object, const char *key, sky_json *array)
{
    if (sky_json_first(array))
        sky_json_add(object, key, array);
}

/* `tick`, `event "damage"`, `Patrol: tick`. */
static void list_handlers(sky_arena *arena, sky_json *titles, const sky_declaration *owner,
                          const char *prefix)
{
    SKY_EACH(member, owner->members) {
        if (member->kind == SKY_DECLARE_STATE)
            list_handlers(arena, titles, member,
                          sky_arena_printf(arena, "%.*s: ", SKY_STR_ARG(member->name)));
        if (member->kind != SKY_DECLARE_HANDLER)
            continue;
        sky_str word = member->trigger == SKY_ON_TICK ? sky_str_of("tick") : member->name;
        const char *argument =
            member->text.data ? sky_arena_printf(arena, " \"%.*s\"", SKY_STR_ARG(member->text)) : "";
        sky_json_push(titles, sky_json_text(arena, sky_arena_printf(arena, "%s%.*s%s", prefix,
                                                                    SKY_STR_ARG(word), argument)));
    }
}

static sky_json *param_to_json(sky_arena *arena, const sky_declaration *param)
{
    sky_json *json = sky_json_object(arena);
    sky_json_add(json, "name", sky_json_string(arena, param->name));
    sky_json_add(json, "type", sky_json_text(arena, sky_kinds_annotation(param->type).text));
    sky_json_add(json, "default", sky_value_to_json(arena, *param->value->constant));
    if (param->low) {
        double low = param->low->constant->number, high = param->high->constant->number;
        sky_json_add(json, "min", sky_json_number(arena, SKY_MIN(low, high)));
        sky_json_add(json, "max", sky_json_number(arena, SKY_MAX(low, high)));
    }
    if (param->text.data)
        sky_json_add(json, "doc", sky_json_string(arena, param->text));
    return json;
}

static sky_json *behavior_to_json(sky_arena *arena, const sky_declaration *behavior)
{
    sky_str intent = sky_str_of("");
    sky_json *params = sky_json_array(arena);
    SKY_EACH(member, behavior->members) {
        if (member->kind == SKY_DECLARE_INTENT)
            intent = member->text;
        if (member->is_param)
            sky_json_push(params, param_to_json(arena, member));
    }

    sky_json *json = sky_json_object(arena);
    sky_json_add(json, "name", sky_json_string(arena, behavior->name));
    sky_json_add(json, "intent", sky_json_string(arena, intent));
    sky_json_add(json, "vars", names_of(arena, behavior, SKY_DECLARE_VAR));
    list_handlers(arena, sky_json_add(json, "handlers", sky_json_array(arena)), behavior, "");
    add_unless_empty(json, "params", params);
    add_unless_empty(json, "states", names_of(arena, behavior, SKY_DECLARE_STATE));
    add_unless_empty(json, "tests", names_of(arena, behavior, SKY_DECLARE_TEST));
    return json;
}

static void add_outline(sky_arena *arena, sky_json *report, const sky_program *program)
{
    sky_json *behaviors = sky_json_add(report, "behaviors", sky_json_array(arena));
    sky_json *functions = names_of(arena, program->file, SKY_DECLARE_FN);
    SKY_EACH(behavior, program->file->members) {
        if (behavior->kind != SKY_DECLARE_BEHAVIOR)
            continue;
        sky_json_push(behaviors, behavior_to_json(arena, behavior));
        SKY_JSON_EACH(name, names_of(arena, behavior, SKY_DECLARE_FN))
            sky_json_push(functions, sky_json_copy(arena, name));
    }
    add_unless_empty(report, "functions", functions);

    sky_json *modules = sky_json_array(arena);
    for (size_t i = 0; i < program->modules.count; i++)
        sky_json_push(modules, sky_json_string(arena, program->modules.items[i]->name));
    add_unless_empty(report, "modules", modules);
}

sky_json *sky_program_report(const sky_program *program, sky_arena *arena)
{
    sky_diagnostic_list list = sky_program_diagnostics(program);
    sky_json *report = sky_json_object(arena);
    sky_json_add(report, "ok", sky_json_bool(arena, list.errors == 0));
    sky_json_add(report, "errors", sky_json_uint(arena, list.errors));
    sky_json *diagnostics = sky_json_add(report, "diagnostics", sky_json_array(arena));
    for (size_t i = 0; i < list.count; i++)
        sky_json_push(diagnostics, sky_diagnostic_json(&list.items[i], arena));
    if (list.errors == 0)
        add_outline(arena, report, program);
    return report;
}
