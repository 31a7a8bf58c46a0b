#include "sim/testing/coverage.h"

typedef enum line_state { NO_CODE, MISSED, COVERED } line_state;

typedef struct sky_covered_source {
    struct sky_covered_source *next;
    const char *name; /* NULL for one that has only been seen to run */
    size_t line_count;
    uint8_t lines[]; /* by their number */
} covered_source;

static covered_source *source_with_text(sky_coverage *coverage, sky_str text)
{
    uint64_t key = sky_hash_text(text) | 1;
    covered_source *source = sky_index_get(&coverage->by_text, key);
    if (source)
        return source;
    size_t count = 2;
    for (size_t i = 0; i < text.size; i++)
        count += text.data[i] == '\n' || text.data[i] == '\r';
    source = sky_arena_alloc(&coverage->arena, sizeof *source + count);
    if (!source || !sky_index_put(&coverage->by_text, key, source))
        return NULL;
    source->line_count = count;
    return source;
}

/* NULL without memory. */
static covered_source *source_of(sky_coverage *coverage, const sky_declaration *file)
{
    covered_source *source = sky_index_get(&coverage->by_file, sky_address_key(file));
    if (source)
        return source;
    source = source_with_text(coverage, file->text);
    coverage->arena.failed |= !source || !sky_index_put(&coverage->by_file, sky_address_key(file), source);
    return source;
}

/* A test is not what is tested, and an entity's own value may stand in for that of a var. */
static bool counts(const sky_statement *stop)
{
    sky_declaration_kind kind = stop->body->declaration->kind;
    return kind == SKY_DECLARE_FN || kind == SKY_DECLARE_HANDLER;
}

void sky_coverage_add(sky_coverage *coverage, const sky_program *program, const char *name)
{
    for (size_t i = 0; i < program->stops.count; i++) {
        const sky_statement *stop = program->stops.items[i];
        covered_source *source = counts(stop) ? source_of(coverage, stop->body->file) : NULL;
        if (!source)
            continue;
        if (source->lines[stop->place.line] == NO_CODE)
            source->lines[stop->place.line] = MISSED;
        if (source->name)
            continue;
        const char *module = sky_statement_file(stop);
        source->name = sky_arena_text(&coverage->arena, sky_str_of(module ? module : name));
        *(coverage->last ? &coverage->last->next : &coverage->first) = source;
        coverage->last = source;
    }
}

void sky_coverage_visit(sky_coverage *coverage, const sky_vm *vm)
{
    const sky_statement *stop = sky_stop_at(vm->script->program, vm->at);
    covered_source *source = stop && counts(stop) ? source_of(coverage, stop->body->file) : NULL;
    if (source)
        source->lines[stop->place.line] = COVERED;
}

void sky_coverage_forget_programs(sky_coverage *coverage)
{
    sky_index_free(&coverage->by_file);
}

sky_json *sky_coverage_json(const sky_coverage *coverage, sky_arena *arena)
{
    size_t all_lines = 0, all_covered = 0;
    sky_json *sources = sky_json_array(arena);
    SKY_EACH(source, coverage->first) {
        size_t lines = 0, covered = 0;
        sky_json *json = sky_json_push(sources, sky_json_object(arena)), *missed = sky_json_array(arena);
        for (size_t line = 1; line < source->line_count; line++) {
            lines += source->lines[line] != NO_CODE;
            covered += source->lines[line] == COVERED;
            if (source->lines[line] == MISSED)
                sky_json_push(missed, sky_json_uint(arena, line));
        }
        sky_json_add(json, "name", sky_json_text(arena, source->name));
        sky_json_add(json, "lines", sky_json_uint(arena, lines));
        sky_json_add(json, "covered", sky_json_uint(arena, covered));
        sky_json_add(json, "missed", missed);
        all_lines += lines;
        all_covered += covered;
    }
    sky_json *json = sky_json_object(arena);
    sky_json_add(json, "lines", sky_json_uint(arena, all_lines));
    sky_json_add(json, "covered", sky_json_uint(arena, all_covered));
    sky_json_add(json, "sources", sources);
    arena->failed |= coverage->arena.failed;
    return json;
}

void sky_coverage_free(sky_coverage *coverage)
{
    sky_index_free(&coverage->by_text);
    sky_index_free(&coverage->by_file);
    sky_arena_free(&coverage->arena);
}
