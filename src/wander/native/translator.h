/* What the parts of the translator from bytecode to C share.
 *
 * It follows which kinds each register can hold. Register N is a C variable: the double `nN` while it can
 * only be a number, the lanes `vN` while it can only be a vector, and else the value `rN`. Where a kind is
 * likely and not certain, a guard tests it, and hands the rest of the call to the interpreter if it is
 * another. So does whatever is about to fail: the interpreter makes the error, with the same place
 * and at the same step.
 *
 * A number that only counts, from a small constant in small steps, is in the integer `iN` as well, so that an
 * index needs no conversion. The C compiler drops whichever of the two is not read.
 *
 * A register's slot in the VM's frame holds the same value if that is counted, and else anything that is not.
 * So the engine can unwind a run at any point, and only has to be given the other values when it reads them.
 */
#pragma once
#include "wander/bounds.h"
#include "wander/program.h"

/* 0 for a register that is not in use. */
typedef struct sky_register_kinds {
    uint16_t of[SKY_MAX_REGISTERS];
    bool is_whole[SKY_MAX_REGISTERS]; /* of a number: see sky_is_whole */
} sky_register_kinds;

/* An instruction that something jumps to. */
typedef struct sky_label {
    sky_register_kinds kinds; /* all that arrives there */
    bool is_reached, follows_wait;
} sky_label;

/* A fn or a handler, which becomes one C function. */
typedef struct sky_unit {
    size_t first, end; /* instructions */
    const sky_declaration *declaration;
    bool is_reached;
    bool serves_frames;                  /* it is an `on frame`, or one of those leads to it */
    uint16_t parameters[SKY_MAX_LOCALS]; /* all that native code passes */
    sky_kinds result;                    /* all that native code returns */
} sky_unit;

typedef struct sky_translator {
    const sky_program *program;
    sky_arena arena, scratch;
    sky_label **labels;   /* for each instruction, or NULL */
    sky_index units;      /* by the address of their first instruction */
    sky_kinds *var_kinds; /* as they are declared */
    bool has_learned;     /* something in this pass, so there must be another */

    sky_buf *out;
    sky_unit *unit;
    unsigned variables; /* the registers that it has */

    /* The instruction */
    const sky_instruction *in;
    size_t at;
    sky_register_kinds kinds;
    bool goes_on;                    /* to the next one */
    sky_kinds result;                /* that it puts in A, or 0 */
    bool gives_whole;                /* that is in `iN` as well */
    unsigned arms;                   /* fast ones, so far */
    bool is_sure;                    /* one of them always applies */
    const sky_instruction *borrower; /* see sky_c_lend */
} sky_translator;

/* A piece of C, in `scratch`. It lasts until the next instruction. */
typedef const char *sky_code_text;

static inline unsigned sky_register_number(sky_register offset)
{
    return offset / sizeof(sky_value);
}

static inline bool sky_is_unboxed(sky_kinds kinds)
{
    return kinds == SKY_NUMBER || kinds == SKY_VECTOR;
}

/* Whether `iN` has the register's number. */
static inline bool sky_is_whole(const sky_translator *t, unsigned reg)
{
    return t->kinds.of[reg] == SKY_NUMBER && t->kinds.is_whole[reg];
}

/* A run has too few steps to count from such a number, by such numbers, to where a double would round. */
enum { SKY_LARGEST_COUNTED = 1 << 16 };
bool sky_can_count_by(double number);

/* Registers: registers.c */

void sky_c(sky_translator *t, const char *format, ...) SKY_PRINTF(2, 3); /* writes a line */
#define sky_c_text(t, ...) sky_arena_printf(&(t)->scratch, __VA_ARGS__)

sky_code_text sky_c_literal(sky_translator *t, double number);
sky_code_text sky_c_number(sky_translator *t, unsigned reg);
sky_code_text sky_c_lanes(sky_translator *t, unsigned reg);
sky_code_text sky_c_value(sky_translator *t, unsigned reg); /* borrowed */

/* Conditions. "1" and "0" are those that are known. */
sky_code_text sky_c_is(sky_translator *t, unsigned reg, sky_kinds kinds);
sky_code_text sky_c_both(sky_translator *t, sky_code_text first, sky_code_text second);

/* Between a register and its slot. */
void sky_c_spill(sky_translator *t, unsigned reg);
void sky_c_reload(sky_translator *t, unsigned reg);

/* Writes a register that holds nothing counted, as one of these kinds. It takes the value. */
void sky_c_set(sky_translator *t, unsigned reg, sky_kinds kinds, sky_code_text value);
void sky_c_set_whole(sky_translator *t, unsigned reg, sky_code_text integer);
sky_code_text sky_c_take(sky_translator *t, unsigned reg);
void sky_c_let_go(sky_translator *t, unsigned reg);

/* For a read that feeds the next instruction. A gets the value without a reference and without its slot, and
 * gets those only if that instruction spills it. */
void sky_c_lend(sky_translator *t, sky_kinds kinds, sky_code_text value);

/* Calls the engine, and ends the run unless it succeeds. */
void sky_c_attempt(sky_translator *t, sky_code_text call);

/* Hands over to the interpreter, at this instruction, when the condition holds. */
void sky_c_leave_if(sky_translator *t, sky_code_text condition, size_t at);

/* Guards that the register is of this kind, if it can be. */
void sky_c_expect(sky_translator *t, unsigned reg, sky_kind kind);

/* Forgets the registers that are not in use at the instruction. */
void sky_forget_unused(const sky_translator *t, size_t at, sky_register_kinds *kinds);

/* Adds the present kinds to those of a label. */
void sky_reach_label(sky_translator *t, size_t at);

/* That, and the `goto`. */
void sky_c_jump(sky_translator *t, size_t to);

/* One instruction is any number of fast arms, and then the engine's slow path: arms.c */

/* False when the arm could never apply, and so is not to be written. */
bool sky_c_arm(sky_translator *t, sky_code_text condition);

/* Each of these ends an arm: it spends the operands, and writes A. A value is taken. */
void sky_c_give_number(sky_translator *t, sky_code_text number);
void sky_c_give_whole(sky_translator *t, sky_code_text integer); /* only as the one arm, which is sure */
void sky_c_give_lanes(sky_translator *t, sky_code_text lanes);
void sky_c_give_value(sky_translator *t, sky_code_text value);

/* Writes the slow path if it is needed, and notes what the registers hold afterwards. */
void sky_c_finish(sky_translator *t);

/* The slow path of an instruction that may jump. It sets `taken`. */
void sky_c_decide(sky_translator *t);

/* sky_c_finish for a test, whose arms set `taken`. */
void sky_c_finish_branch(sky_translator *t);

/* Instructions */

void sky_translate_arithmetic(sky_translator *t); /* numbers.c */
void sky_translate_negation(sky_translator *t);
void sky_translate_vector(sky_translator *t);
void sky_translate_math(sky_translator *t); /* from ABS to CROSS */
void sky_translate_test(sky_translator *t);

void sky_translate_move(sky_translator *t); /* data.c: from COPY to CONTEXT */
void sky_translate_read(sky_translator *t);
void sky_translate_write(sky_translator *t);
void sky_translate_builtin(sky_translator *t);

/* A condition: the register is a key that costs no step to look up, in something that `is_map`. */
sky_code_text sky_c_can_look_up(sky_translator *t, sky_code_text is_map, unsigned key);

void sky_translate_loop(sky_translator *t); /* control.c */
void sky_translate_call(sky_translator *t);
void sky_translate_end(sky_translator *t);
