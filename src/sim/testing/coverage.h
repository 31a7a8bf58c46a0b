/* Which lines of Wander have run. A source is known by its text, wherever and however often it is compiled.
 * Zero is the empty record. */
#pragma once
#include "wander/vm/vm.h"

typedef struct sky_coverage {
    sky_arena arena; /* has `failed` if memory ran out */
    sky_index by_text, by_file;
    struct sky_covered_source *first, *last; /* those that have a name */
} sky_coverage;

/* Makes a program and its modules part of the report. A module goes by its path. */
void sky_coverage_add(sky_coverage *coverage, const sky_program *program, const char *name);

/* For a watcher, before each instruction. */
void sky_coverage_visit(sky_coverage *coverage, const sky_vm *vm);

/* Call this when a program that has been added or visited is freed. */
void sky_coverage_forget_programs(sky_coverage *coverage);

/* {lines, covered, sources: [{name, lines, covered, missed: [line]}]} */
sky_json *sky_coverage_json(const sky_coverage *coverage, sky_arena *arena);
void sky_coverage_free(sky_coverage *coverage);
