#include "wander/program.h"

const sky_value *sky_program_keep(sky_program *program, sky_value value)
{
    sky_kept_value *kept = sky_arena_new(&program->arena, sky_kept_value);
    if (!kept) {
        sky_release(program->heap, value);
        return NULL;
    }
    *kept = (sky_kept_value){value, program->kept};
    program->kept = kept;
    return &kept->value;
}

sky_string *sky_program_intern(sky_program *program, sky_str text)
{
    sky_string *string = sky_string_intern(program->heap, text);
    program->arena.failed |= !string;
    return string && sky_program_keep(program, sky_string_value(string)) ? string : NULL;
}

sky_program *sky_program_create(sky_heap *heap, const sky_wander_host *host)
{
    sky_program *program = malloc(sizeof *program);
    if (program)
        *program = (sky_program){.heap = heap, .host = host, .diagnostics = {.arena = &program->arena}};
    return program;
}

sky_program *sky_program_compile(sky_heap *heap, const sky_wander_host *host, sky_str source)
{
    sky_program *program = sky_program_create(heap, host);
    if (!program)
        return NULL;

    /* The tree points into its source, and reports are made from the tree. */
    if (source.size <= SKY_MAX_SOURCE_SIZE)
        source.data = sky_arena_text(&program->arena, source);
    if (sky_program_is_sound(program))
        program->file = sky_parse(source, &program->diagnostics);
    if (sky_program_is_sound(program))
        sky_check(program);
    if (sky_program_is_sound(program))
        sky_generate(program);
    sky_diagnostics_sort(&program->diagnostics);

    if (!program->arena.failed)
        return program;
    sky_program_free(program);
    return NULL;
}

void sky_program_free(sky_program *program)
{
    if (!program)
        return;
    SKY_EACH(kept, program->kept)
        sky_release(program->heap, kept->value);
    for (size_t trigger = 0; trigger < SKY_TRIGGER_COUNT; trigger++)
        sky_array_free(&program->handlers[trigger]);
    sky_array_free(&program->tests);
    sky_array_free(&program->stops);
    sky_array_free(&program->initializers);
    sky_array_free(&program->behaviors);
    sky_array_free(&program->origins);
    sky_array_free(&program->code);
    sky_index_free(&program->symbols);
    sky_array_free(&program->var_names);
    sky_array_free(&program->modules);
    sky_array_free(&program->diagnostics.list);
    sky_arena_free(&program->arena);
    free(program);
}

sky_diagnostic_list sky_program_diagnostics(const sky_program *program)
{
    const sky_diagnostics *d = &program->diagnostics;
    return (sky_diagnostic_list){d->list.items, d->list.count, d->errors};
}

size_t sky_program_behavior_count(const sky_program *program)
{
    return program->behaviors.count;
}

size_t sky_program_instruction_count(const sky_program *program)
{
    return program->code.count;
}

const sky_local *sky_statement_local(const sky_statement *statement, sky_str name)
{
    const sky_local *local = statement->locals;
    while (local && !sky_str_equal(local->name, name))
        local = local->outer;
    return local;
}

const char *sky_title_of(sky_arena *arena, const sky_declaration *declaration)
{
    static const char *const keywords[] = {[SKY_DECLARE_VAR] = "var",
                                           [SKY_DECLARE_FN] = "fn",
                                           [SKY_DECLARE_HANDLER] = "on",
                                           [SKY_DECLARE_TEST] = "test"};
    const char *keyword = keywords[declaration->kind];
    if (declaration->kind == SKY_DECLARE_TEST)
        return sky_arena_printf(arena, "%s \"%.*s\"", keyword, SKY_STR_ARG(declaration->name));
    if (declaration->kind == SKY_DECLARE_HANDLER && declaration->text.data)
        return sky_arena_printf(arena, "%s %.*s \"%.*s\"", keyword, SKY_STR_ARG(declaration->name),
                                SKY_STR_ARG(declaration->text));
    return sky_arena_printf(arena, "%s %.*s", keyword, SKY_STR_ARG(declaration->name));
}
