/* A compiled source with its modules. Any number of scripts can run one program. */
#pragma once
#include "base/index.h"
#include "wander/bytecode.h"
#include "wander/syntax/ast.h"

enum { SKY_NO_STATE = -1 };

/* Runs a handler from the instruction `at` of the program's `code`, and gives a sky_outcome. */
typedef int sky_native_entry(sky_vm *vm, const sky_instruction *code, ptrdiff_t at);

/* Runs every `on tick` for the script of the line's cue, and for all with that program that follow it. */
struct sky_line;
typedef int sky_native_line(sky_vm *vm, const sky_instruction *code, struct sky_line *line);

typedef struct sky_handler {
    sky_function function;
    sky_native_entry *native;   /* or NULL */
    const sky_string *argument; /* the event or key it waits for, interned; or NULL */
    uint32_t behavior;
    int32_t state; /* the one it belongs to, or SKY_NO_STATE */
    sky_place place;
    const sky_declaration *declaration;
} sky_handler;

/* By behavior; within one, its own handlers and then those of its states, each in source order. */
typedef SKY_ARRAY(sky_handler) sky_handlers;

typedef struct sky_initializer {
    sky_handler handler; /* it assigns the var */
    uint32_t var;
} sky_initializer;

typedef struct sky_behavior_code {
    const sky_declaration *declaration;
    sky_string **state_names;
    uint32_t state_count;
} sky_behavior_code;

/* A fn, a handler, a test or a var's initializer, and what it stands in. */
typedef struct sky_body {
    const sky_declaration *declaration;
    const sky_declaration *state, *behavior; /* either may be NULL */
    const sky_declaration *file;
    unsigned registers; /* the most that it has in use */
} sky_body;

/* What the debugger and coverage know of a statement. */
typedef struct sky_statement {
    sky_place place;
    const sky_body *body;
    const sky_local *locals; /* the newest in scope, from which `outer` leads to the rest */
    size_t entry;            /* its first instruction, or that of the test of a `while` */

    unsigned registers; /* in use before it; the rest hold nothing that counts */

    /* A body's first statement on each line is a stop. It stands for the lines from this one to its own,
     * since those before it have no code. 0 for any other statement. */
    uint32_t from_line;
} sky_statement;

/* Where an instruction came from. */
typedef struct sky_origin {
    sky_place place;
    const char *file; /* a module's path, or NULL */
    const sky_statement *statement;
} sky_origin;

/* A value that the program keeps alive, at an address that instructions can hold. */
typedef struct sky_kept_value {
    sky_value value;
    struct sky_kept_value *next;
} sky_kept_value;

/* What a run is likely to touch, for a prefetch. */
typedef enum sky_reach { SKY_REACHES_VARS, SKY_REACHES_SCRIPT, SKY_REACHES_ENTITY } sky_reach;

struct sky_program {
    sky_heap *heap;
    const sky_wander_host *host;
    sky_arena arena;
    sky_diagnostics diagnostics;
    sky_kept_value *kept;

    /* From the checker */
    sky_declaration *file; /* with its loose members gathered into the behavior Main */
    SKY_ARRAY(sky_declaration *) modules;
    SKY_ARRAY(sky_string *) var_names; /* each once, whichever behaviors declare it */
    sky_index symbols;                 /* kept for probes */

    /* From the code generator */
    SKY_ARRAY(sky_instruction) code;
    SKY_ARRAY(sky_origin) origins; /* one for each instruction */
    SKY_ARRAY(sky_behavior_code) behaviors;
    SKY_ARRAY(sky_initializer) initializers;
    sky_handlers handlers[SKY_TRIGGER_COUNT];
    sky_reach tick_reach;             /* of every `on tick` */
    bool reads_senses;                /* somewhere it names `impact`, `hit_point` or their like */
    sky_native_line *native_line;     /* or NULL */
    sky_handlers tests;               /* those of behaviors, then those of the file */
    SKY_ARRAY(sky_statement *) stops; /* by file, then by line */
    uint32_t timer_count, wait_count;
};

static inline const sky_origin *sky_origin_of(const sky_program *program, const sky_instruction *instruction)
{
    return &program->origins.items[instruction - program->code.items];
}

/* The stop that begins with this instruction, or NULL. */
static inline const sky_statement *sky_stop_at(const sky_program *program, const sky_instruction *instruction)
{
    const sky_statement *statement = sky_origin_of(program, instruction)->statement;
    return statement->from_line > 0 && &program->code.items[statement->entry] == instruction ? statement
                                                                                             : NULL;
}

/* The local of this name that is in scope at the statement, or NULL. */
const sky_local *sky_statement_local(const sky_statement *statement, sky_str name);

/* A module's path, or NULL for the source itself. */
static inline const char *sky_statement_file(const sky_statement *statement)
{
    return statement->body->file->name.data;
}

/* `fn twice`, `on event "hit"`, `test "opens"` or `var speed`. */
const char *sky_title_of(sky_arena *arena, const sky_declaration *declaration);

/* An empty program, for the passes to fill. NULL without memory. */
sky_program *sky_program_create(sky_heap *heap, const sky_wander_host *host);

/* Whether the passes so far have found no error, and enough memory. */
static inline bool sky_program_is_sound(const sky_program *program)
{
    return program->diagnostics.errors == 0 && !program->arena.failed;
}

/* Takes `value` and keeps it for as long as the program lives. NULL, with the arena failed, without memory.
 */
const sky_value *sky_program_keep(sky_program *program, sky_value value);

/* An interned string that the program keeps. NULL likewise. */
sky_string *sky_program_intern(sky_program *program, sky_str text);

/* The passes. Each runs only when those before it found no error. */
void sky_check(sky_program *program);
void sky_generate(sky_program *program);

/* Makes a checked fn the whole of the program's code. */
sky_function sky_generate_alone(sky_program *program, sky_declaration *fn);
