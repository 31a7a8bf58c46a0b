/* The compiler's diagnostics, each with the stretch of text to underline. */
#include "lsp/analysis/file.h"

/* The compiler points at a member's dot, a handler's `on` and a `use`, where the next token is the point. */
static sky_code_span span_at(const sky_code_file *file, sky_place place)
{
    static const char *const leaders[] = {".", "on", "use", NULL};
    size_t start = sky_offset_of_place(&file->lines, place), index = sky_code_token_from(file, start);
    sky_code_span span = file->marks[index].span;
    if (span.start == start && index < file->end) {
        if (sky_token_among(&file->tokens[index], leaders) && index + 1 < file->end &&
            !sky_code_starts_line(file, index + 1))
            span.end = file->marks[index + 1].span.end;
        return span;
    }
    size_t line = sky_line_at(&file->lines, start); /* the lexer gave up on the rest of it */
    return (sky_code_span){start, file->lines.starts[line] + sky_line_text(&file->lines, line).size};
}

/* The `use` of `file` that leads to a module, at once or through others, or NULL. */
static const sky_code_declaration *use_leading_to(sky_analysis *analysis, sky_code_file *file,
                                                  const char *target)
{
    if (file->searched_for == target)
        return NULL;
    file->searched_for = target;
    const sky_code_declaration *indirect = NULL;
    SKY_EACH(use, file->top.first) {
        sky_code_file *module =
            use->kind == SKY_CODE_MODULE ? sky_code_open_module(analysis, use->text) : NULL;
        if (module && strcmp(module->module, target) == 0)
            return use;
        if (module && !indirect && use_leading_to(analysis, module, target))
            indirect = use;
    }
    return indirect;
}

static void locate_in_module(sky_analysis *analysis, sky_code_problem *problem,
                             const sky_diagnostic *diagnostic)
{
    const char *path = sky_arena_text(analysis->arena, sky_str_of(diagnostic->file)); /* at a new address */
    const sky_code_file *module = sky_code_open_module(analysis, sky_str_of(path));
    const sky_code_declaration *use = use_leading_to(analysis, analysis->file, path);
    problem->message =
        sky_arena_printf(analysis->arena, "%s:%u: %s", path, diagnostic->line, problem->message);
    if (use)
        problem->span = use->header;
    if (module)
        problem->cause = (sky_code_location){
            path, module->lines.text, span_at(module, (sky_place){diagnostic->line, diagnostic->column})};
}

static sky_code_problem *problem_of(sky_analysis *analysis, const sky_diagnostic *diagnostic)
{
    sky_arena *arena = analysis->arena;
    sky_code_problem problem = {
        .is_error = diagnostic->is_error,
        .code = sky_arena_text(arena, sky_str_of(diagnostic->code)),
        .message = sky_arena_text(arena, sky_str_of(diagnostic->message)),
        .hint = diagnostic->hint ? sky_arena_text(arena, sky_str_of(diagnostic->hint)) : NULL,
    };
    if (diagnostic->file)
        locate_in_module(analysis, &problem, diagnostic);
    else
        problem.span = span_at(analysis->file, (sky_place){diagnostic->line, diagnostic->column});
    return sky_arena_copy(arena, &problem, sizeof problem);
}

const sky_code_problem *sky_code_check(sky_analysis *analysis)
{
    sky_code_world world = analysis->world;
    sky_program *program = sky_program_compile(world.heap, world.host, analysis->file->lines.text);
    analysis->arena->failed |= !program;
    sky_diagnostic_list list = program ? sky_program_diagnostics(program) : (sky_diagnostic_list){0};

    sky_code_problem *first = NULL, **link = &first;
    for (size_t i = 0; i < list.count; i++) {
        const sky_diagnostic *diagnostic = &list.items[i];
        if ((diagnostic->is_error || !diagnostic->file) && (*link = problem_of(analysis, diagnostic)))
            link = &(*link)->next;
    }
    sky_program_free(program);
    return first;
}
