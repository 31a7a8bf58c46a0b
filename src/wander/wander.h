/* The Wander language, as tools see it: compile a source, then ask what came of it. */
#pragma once
#include "base/json.h"

enum { SKY_MAX_SOURCE_SIZE = 512 * 1024 };

typedef struct sky_diagnostic {
    bool is_error; /* else a warning */
    uint32_t line, column;
    const char *code;
    const char *message;
    const char *hint; /* or NULL */
    const char *file; /* a module's path, or NULL for the source itself */
} sky_diagnostic;

typedef struct sky_diagnostic_list {
    const sky_diagnostic *items; /* sorted by file, line and column */
    size_t count, errors;
} sky_diagnostic_list;

typedef struct sky_program sky_program;
struct sky_heap;
struct sky_wander_host;

/* Compiles a source and the modules it uses. A source with errors gives a program too, which holds its
 * diagnostics and cannot run. NULL without memory. The heap and the host must outlive the program. */
sky_program *sky_program_compile(struct sky_heap *heap, const struct sky_wander_host *host, sky_str source);
void sky_program_free(sky_program *program);

sky_diagnostic_list sky_program_diagnostics(const sky_program *program);
size_t sky_program_behavior_count(const sky_program *program);
size_t sky_program_instruction_count(const sky_program *program);

/* Appends a listing of the bytecode, for people. The program must have compiled. */
void sky_program_disassemble(const sky_program *program, sky_buf *out);

/* {ok, errors, diagnostics} and, when it compiled, {behaviors, functions?, modules?}. The tree holds no
 * pointer into the program. */
sky_json *sky_program_report(const sky_program *program, sky_arena *arena);

/* {severity, line, column, code, message, hint?, file?} */
sky_json *sky_diagnostic_json(const sky_diagnostic *diagnostic, sky_arena *arena);
