/* The limits that keep a script from hanging or exhausting the engine. */
#pragma once
#include <stddef.h>

enum {
    SKY_MAX_MODULES = 64,
    SKY_MAX_LOCALS = 240,    /* in scope at once in one body */
    SKY_MAX_REGISTERS = 512, /* those locals and the temporaries above them */

    SKY_RUN_STEPS = 1000000,
    SKY_TICK_STEPS = 200000000,
    SKY_LEAST_RUN_STEPS = 10,   /* what even an empty run takes from the tick */
    SKY_BYTES_PER_STEP = 256,   /* of work that grows with a value */
    SKY_NODES_PER_STEP = 64,    /* in a stretch of source without a statement, an operator or a call */
    SKY_HANDLERS_PER_STEP = 16, /* that an event is compared with */

    SKY_MAX_CALL_DEPTH = 200,
    SKY_MAX_WAITS = 64,       /* of one script */
    SKY_MAX_TRANSITIONS = 32, /* of one script in one tick */
    SKY_MAX_SCRIPT_ERRORS = 5,

    SKY_MAX_VALUE_SIZE = 16 << 20,
    SKY_MAX_VALUE_DEPTH = 200,
    SKY_MAX_SCRIPT_MEMORY = 1 << 30,

    /* Steps must not depend on what is shared, so the copies that sharing causes have a bound of their own.
     */
    SKY_MAX_TICK_COPIES = 1 << 28, /* items */
};
