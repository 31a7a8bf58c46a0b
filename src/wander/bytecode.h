/* The register bytecode.
 *
 * A function's registers hold its parameters, then its locals, then temporaries. Each register owns its
 * value, and one that is not in use never holds a counted value, so a frame can be unwound without knowing
 * where it stopped. An instruction that reads a temporary for the last time says so with a SKY_SPENDS flag,
 * and lets go of it. No stale reference is left to make a later `push` copy its list. */
#pragma once
#include "wander/member.h"

/* A, B, C and D are registers, K is `number`, and J is `jump`. */
// clang-format off
#define SKY_OPCODES(X) \
    X(COPY)         /* A = B */ \
    X(TAKE)         /* A = B, which is spent */ \
    X(NUMBER)       /* A = K */ \
    X(CONSTANT)     /* A = *constant */ \
    X(CLEAR)        /* lets go of `c` registers from A */ \
    X(LOAD_VAR)     /* A = var `index` */ \
    X(STORE_VAR)    /* var `index` = A */ \
    X(SELF)         /* A = self */ \
    X(DT)           /* A = dt */ \
    X(CONTEXT)      /* A = the sky_context_value `index` */ \
    \
    /* A = B op C, then A = B op K, in the order of sky_operator */ \
    X(ADD) X(SUBTRACT) X(MULTIPLY) X(DIVIDE) X(MODULO) \
    X(ADD_K) X(SUBTRACT_K) X(MULTIPLY_K) X(DIVIDE_K) X(MODULO_K) \
    X(NEGATE)       /* A = -B */ \
    \
    /* Each of these takes the place of the first instruction of a common run, and does the whole run when the \
     * kinds are the usual ones. Otherwise it acts as that first instruction, and the rest follow. */ \
    X(MULTIPLY_ADD)     /* MULTIPLY, ADD with D */ \
    X(MULTIPLY_K_ADD)   /* MULTIPLY_K, ADD with C */ \
    X(BLEND)            /* MULTIPLY_K, MULTIPLY_K, ADD of the two products */ \
    X(BUMP_VAR)         /* LOAD_VAR, ADD_K or SUBTRACT_K, STORE_VAR; K is what it adds */ \
    \
    X(VECTOR)       /* A = (B, C, D) */ \
    X(VECTOR_1)     /* A = `others`, with B put in at axis `c` */ \
    X(COLOR)        /* A = the four registers from B */ \
    X(LIST)         /* A = a list of `c` registers from B, with room for `amount` */ \
    X(MAP)          /* likewise, under `keys` */ \
    X(TEXT)         /* A = `c` registers from B, printed and joined */ \
    \
    X(MEMBER)       /* A = B.member */ \
    X(PROPERTY)     /* A = self.member, which is a property */ \
    X(FIELD)        /* A = B.member[0].member[1], the first of which may name a component */ \
    X(INDEX)        /* A = B[C] */ \
    X(STORE_PATH)   /* path = A */ \
    X(MUTATE)       /* A = path.method(`c` registers from B) */ \
    X(PUSH)         /* path.push(A), the path being a bare local or var */ \
    \
    X(BUILTIN)      /* A = site(`c` registers from B) */ \
    X(BUILTIN_1)    /* A = site(B) */ \
    X(BUILTIN_2)    /* A = site(B, C) */ \
    X(BUILTIN_3)    /* A = site(three registers from B) */ \
    /* BUILTIN_1 or BUILTIN_2, for a builtin that costs less than a call of it would */ \
    X(ABS) X(FLOOR) X(SQRT) X(MIN) X(MAX) X(LENGTH) X(NORMALIZE) X(DOT) X(CROSS) \
    \
    X(JUMP)         /* J */ \
    /* J when the test, on A and then D or K, comes out as SKY_WHEN_TRUE says */ \
    X(TEST) X(LESS) X(LESS_EQUAL) X(EQUAL) X(IN) \
    X(LESS_K) X(LESS_EQUAL_K) X(GREATER_K) X(GREATER_EQUAL_K) X(EQUAL_K) \
    \
    /* A `for` keeps its state from A on, and charges `amount` for each round. */ \
    X(RANGE_START)  /* counter, limit, step, variable; J past the loop */ \
    X(RANGE_NEXT)   /* J to the body */ \
    X(RANGE_UP)     /* the same, for a step that is known to be positive */ \
    X(EACH_START)   /* collection, cursor, count, one or two variables; J to the EACH_NEXT */ \
    X(EACH_NEXT)    /* J to the body */ \
    X(CHARGE)       /* `amount` steps, for a round of a `while` */ \
    X(EVERY)        /* J unless timer `amount` has run for A seconds again */ \
    X(AFTER)        /* J unless timer `amount` has run for A seconds for the first time */ \
    \
    X(WAIT)         /* the `amount`th, for A in the sky_wait_unit `b`, keeping `c` registers */ \
    X(CALL)         /* A = function(the registers from A) */ \
    X(RETURN)       /* gives A, and lets go of `c` registers */ \
    X(END)          /* ends the run, letting go of `c` registers and of the frames below */ \
    X(GO_TO)        /* likewise, to enter state `amount` */ \
    \
    /* No program has these. They are how the interpreter finishes a call that native code began. */ \
    X(TAKE_OVER) X(HAND_BACK)
// clang-format on

#define SKY_OPCODE(name) SKY_OP_##name,
typedef enum sky_opcode { SKY_OPCODES(SKY_OPCODE) } sky_opcode;
#undef SKY_OPCODE

enum {
    SKY_SPENDS_A = 1 << 0,
    SKY_SPENDS_B = 1 << 1,
    SKY_SPENDS_C = 1 << 2,
    SKY_SPENDS_D = 1 << 3,
    SKY_WHEN_TRUE = 1 << 4,   /* a test jumps when it holds, not when it fails */
    SKY_SWAPPED = 1 << 5,     /* the source had the operands the other way round */
    SKY_INCLUSIVE = 1 << 6,   /* a range includes its limit */
    SKY_PAIRS = 1 << 6,       /* a loop has two variables */
    SKY_EXTENDS = 1 << 6,     /* a list or map is added to the one in A */
    SKY_IGNORES_KEY = 1 << 7, /* only a watcher can tell whether the first of the two is set */
    SKY_FEEDS_NEXT = 1 << 7,  /* only the next instruction wants A: see feed.c */
};

typedef enum sky_wait_unit { SKY_WAIT_SECONDS, SKY_WAIT_FRAMES, SKY_WAIT_RETEST } sky_wait_unit;

/* A register is named by its byte offset in the frame, which saves the VM a shift. */
typedef uint16_t sky_register;

typedef struct sky_instruction {
    uint8_t op, flags;
    sky_register a;
    union {
        struct {
            sky_register b, c;
        };
        int32_t jump; /* from this instruction, in instructions */
        uint32_t index;
    };
    union {
        double number;
        float others[2];
        struct {
            sky_register d;
            uint32_t amount;
        };
        const sky_value *constant;
        const sky_member *member;
        const struct sky_keys *keys;
        const struct sky_path *path;
        const struct sky_call_site *site;
        const struct sky_function *function;
    };
} sky_instruction;

static_assert(sizeof(sky_instruction) == 16, "four instructions fill a cache line");

typedef struct sky_function {
    const sky_instruction *code;
    size_t entry; /* the same, as a place in the program's code */
    uint32_t cost;
} sky_function;

/* The keys for one MAP instruction. */
typedef struct sky_keys {
    uint32_t capacity; /* of the whole literal */
    sky_string *names[];
} sky_keys;

typedef struct sky_call_site {
    const sky_builtin *builtin;
    sky_builtin_fn *call;
    double (*of_number)(double x);
    uint32_t count; /* of arguments, a method's receiver included */
    /* What the first of them may be without a closer look. */
    sky_kinds accepts[SKY_MAX_PARAMETERS];
} sky_call_site;

typedef struct sky_path_step {
    const sky_member *member; /* NULL for [index] */
    sky_register index;
} sky_path_step;

/* Where a write goes: a register or a var, then members and indexes. */
typedef struct sky_path {
    bool from_var;
    uint32_t root;
    const sky_builtin *method; /* of a MUTATE or a PUSH */
    uint32_t step_count;
    sky_path_step steps[];
} sky_path;
