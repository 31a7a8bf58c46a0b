/* What the parts of the code generator share. It sees only programs that the checker has passed. */
#pragma once
#include "wander/bounds.h"
#include "wander/program.h"

/* Jumps whose target is not known yet, chained through their `jump` fields. Zero is the empty list. */
typedef struct sky_jumps {
    size_t last_plus_one;
} sky_jumps;

typedef struct sky_loop {
    struct sky_loop *outer;
    unsigned body_start; /* the first register that a `break` or `continue` leaves behind */
    sky_jumps breaks, continues;
} sky_loop;

typedef struct sky_emitter {
    sky_program *program;
    const char *file;

    /* Of the function being generated. Registers are numbered here, and scaled by sky_offset. */
    sky_body around; /* its file, behavior and state */
    sky_body *body;
    sky_statement *statement;
    const sky_local *scope; /* the newest local */
    sky_place place;
    bool is_fn, overflowed;
    unsigned locals, top;            /* locals end at `locals`, temporaries at `top` */
    bool counted[SKY_MAX_REGISTERS]; /* which of the locals may hold a counted value */
    sky_loop *loop;
} sky_emitter;

/* Where an instruction finds a value. */
typedef struct sky_operand {
    sky_register offset;
    bool spent; /* a temporary that may be counted, which its reader must let go of */
} sky_operand;

static inline sky_register sky_offset(unsigned reg)
{
    return (sky_register)(reg * sizeof(sky_value));
}

static inline uint8_t sky_spends(sky_operand operand, uint8_t flag)
{
    return operand.spent ? flag : 0;
}

/* Instructions and registers: emitter.c */

void sky_emit(sky_emitter *e, sky_place place, sky_instruction instruction);
void sky_emit_jump(sky_emitter *e, sky_place place, sky_instruction instruction, sky_jumps *jumps);
size_t sky_here(const sky_emitter *e);
void sky_land(sky_emitter *e, sky_jumps jumps, size_t target);

/* Takes the next free register. */
unsigned sky_reserve(sky_emitter *e);

/* Lets go of the registers from `from` up to `to`, if there are any. */
void sky_emit_clear(sky_emitter *e, sky_place place, unsigned from, unsigned to);

/* Expressions: emit_expression.c and emit_call.c */

/* Only the last instruction writes `target`, so the expression may read it. */
void sky_emit_into(sky_emitter *e, const sky_expr *expr, unsigned target);

/* Evaluates into the next free register, and returns that. */
unsigned sky_emit_next(sky_emitter *e, const sky_expr *expr);

/* A local is used where it is, unless `copy` says that it could change before it is read. */
sky_operand sky_emit_operand(sky_emitter *e, const sky_expr *expr, bool copy);

/* Jumps when the truth of `condition` is `when`, and otherwise goes on. */
void sky_emit_branch(sky_emitter *e, const sky_expr *condition, bool when, sky_jumps *jumps);

void sky_emit_call(sky_emitter *e, const sky_expr *call, unsigned target);
void sky_emit_builtin(sky_emitter *e, const sky_expr *call, unsigned target);
void sky_emit_mutation(sky_emitter *e, const sky_expr *call, unsigned target);
void sky_emit_assignment(sky_emitter *e, const sky_expr *target, const sky_expr *value);

/* A call whose result is not wanted. */
void sky_emit_effect(sky_emitter *e, const sky_expr *call);

/* Bodies: emit_statement.c */

void sky_emit_body(sky_emitter *e, sky_declaration *declaration);

/* What the debugger and coverage need: stops.c */

void sky_begin_body(sky_emitter *e, const sky_declaration *declaration);

/* Makes the instructions that follow part of a new statement. */
void sky_begin_statement(sky_emitter *e, sky_place place);

/* Makes a debugger stop at the next instruction, and not at the first of the present statement. */
void sky_move_stop_here(sky_emitter *e);

/* Sorts the program's statements, and keeps those that are stops. */
void sky_find_stops(sky_program *program);

/* Sets SKY_FEEDS_NEXT throughout a finished program: feed.c */
void sky_find_feeds(sky_program *program);

/* Sets `proven` and `is_used` throughout a fn, a handler or a var's initializer: prove.c */
void sky_prove(sky_declaration *declaration);
