/* The statements that instructions belong to, and which of them a debugger can stop at. */
#include "wander/compile/emitter.h"

static sky_statement *begin(sky_emitter *e, const sky_body *body, sky_place place)
{
    const sky_statement statement = {place, body, e->scope, sky_here(e), e->locals};
    sky_statement *kept = sky_arena_copy(&e->program->arena, &statement, sizeof statement);
    if (kept)
        e->statement = kept;
    return kept;
}

/* The code that ends a body belongs to a statement that is no stop. */
void sky_begin_body(sky_emitter *e, const sky_declaration *declaration)
{
    e->around.declaration = declaration;
    e->around.registers = e->top;
    e->body = sky_arena_copy(&e->program->arena, &e->around, sizeof e->around);
    begin(e, e->body, declaration->place);
}

void sky_begin_statement(sky_emitter *e, sky_place place)
{
    sky_program *program = e->program;
    sky_statement *statement = program->arena.failed ? NULL : begin(e, e->statement->body, place);
    program->arena.failed |= !statement || !sky_array_push(&program->stops, statement);
}

void sky_move_stop_here(sky_emitter *e)
{
    if (!e->program->arena.failed)
        e->statement->entry = sky_here(e);
}

static int compare_statements(const void *left, const void *right)
{
    const sky_statement *a = *(sky_statement *const *)left, *b = *(sky_statement *const *)right;
    if (a->body->file != b->body->file)
        return sky_str_compare(sky_str_of(sky_statement_file(a)), sky_str_of(sky_statement_file(b)));
    if (a->place.line != b->place.line)
        return a->place.line < b->place.line ? -1 : 1;
    return (a->place.column > b->place.column) - (a->place.column < b->place.column);
}

static uint32_t first_line_of(const sky_statement *statement, const sky_statement *previous_stop)
{
    if (!previous_stop || previous_stop->body->file != statement->body->file)
        return 1;
    if (previous_stop->place.line < statement->place.line)
        return previous_stop->place.line + 1;
    return previous_stop->body == statement->body ? 0 : previous_stop->from_line;
}

void sky_find_stops(sky_program *program)
{
    sky_statement **stops = program->stops.items;
    if (program->stops.count == 0)
        return;
    qsort(stops, program->stops.count, sizeof *stops, compare_statements);
    size_t kept = 0;
    for (size_t i = 0; i < program->stops.count; i++) {
        sky_statement *statement = stops[i];
        bool has_code = program->origins.items[statement->entry].statement == statement; /* not `if true` */
        statement->from_line = has_code ? first_line_of(statement, kept > 0 ? stops[kept - 1] : NULL) : 0;
        if (statement->from_line > 0)
            stops[kept++] = statement;
    }
    program->stops.count = kept;
}
