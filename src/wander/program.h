/* A compiled source with its modules. Any number of scripts can run one program. */
#pragma once
#include "wander/bytecode.h"
#include "wander/syntax/ast.h"

enum { SKY_NO_STATE = -1 };

typedef struct sky_handler {
    sky_function function;
    const sky_string *argument; /* the event or key it waits for, interned; or NULL */
    uint32_t behavior;
    int32_t state; /* the one it belongs to, or SKY_NO_STATE */
    sky_place place;
} sky_handler;

/* By behavior; within one, its own handlers and then those of its states, each in source order. */
typedef SKY_ARRAY(sky_handler) sky_handlers;

typedef struct sky_initializer {
    sky_handler handler; /* it assigns the var */
    uint32_t var;
} sky_initializer;

typedef struct sky_behavior_code {
    sky_string **state_names;
    uint32_t state_count;
    sky_place place;
} sky_behavior_code;

/* Where an instruction came from. */
typedef struct sky_origin {
    sky_place place;
    const char *file; /* a module's path, or NULL */
} sky_origin;

/* A value that the program keeps alive, at an address that instructions can hold. */
typedef struct sky_kept_value {
    sky_value value;
    struct sky_kept_value *next;
} sky_kept_value;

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

    /* From the code generator */
    SKY_ARRAY(sky_instruction) code;
    SKY_ARRAY(sky_origin) origins; /* one for each instruction */
    SKY_ARRAY(sky_behavior_code) behaviors;
    SKY_ARRAY(sky_initializer) initializers;
    sky_handlers handlers[SKY_TRIGGER_COUNT];
    uint32_t timer_count;
};

/* Takes `value` and keeps it for as long as the program lives. NULL, with the arena failed, without memory.
 */
const sky_value *sky_program_keep(sky_program *program, sky_value value);

/* An interned string that the program keeps. NULL likewise. */
sky_string *sky_program_intern(sky_program *program, sky_str text);

/* The passes. Each runs only when those before it found no error. */
void sky_check(sky_program *program);
void sky_generate(sky_program *program);
