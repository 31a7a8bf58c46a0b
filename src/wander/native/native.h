/* Native behaviors: a program's handlers as machine code, built by the machine's C compiler.
 *
 * They do exactly what the interpreter does, step for step, so a program may change over between any two
 * runs. */
#pragma once
#include "base/buf.h"
#include "wander/program.h"

/* Of a handler's function, given its first instruction. */
#define SKY_NATIVE_ENTRY_NAME "run_%zu"
#define SKY_NATIVE_LINE_NAME "run_line"

/* Appends the C source of a program that has compiled. It holds nothing of the Wander source's text. */
void sky_translate_program(const sky_program *program, sky_buf *out);

/* A constant for the C, such as where a member lies in its struct. */
typedef struct sky_native_fact {
    const char *name;
    size_t value;
} sky_native_fact;

void sky_put_native_facts(sky_buf *out, const sky_native_fact *facts, size_t count);

/* The libraries that an engine has loaded. Zero is none. They must outlive the programs that use them. */
typedef struct sky_native_libraries {
    sky_index by_key;
} sky_native_libraries;

typedef enum sky_native_effort {
    SKY_USE_LOADED, /* only a library that has been loaded before */
    SKY_BUILD_MISSING,
    SKY_BUILD_ANEW,
} sky_native_effort;

typedef struct sky_native_report {
    uint64_t key;    /* of the C source */
    bool was_cached; /* it needed no compiler */
    size_t handlers, native_handlers;
} sky_native_report;

/* Makes the program's handlers run natively. Fails, leaving them as they are, with no_compiler,
 * compile_error, io_error or load_failed; or for SKY_USE_LOADED with not_found. */
bool sky_native_attach(sky_native_libraries *libraries, sky_program *program, sky_native_effort effort,
                       sky_native_report *report, sky_error *err);

void sky_native_libraries_free(sky_native_libraries *libraries);
