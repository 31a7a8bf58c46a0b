/* Builtins: functions and methods written in C. One row drives checking, calling and the reference. */
#pragma once
#include "base/buf.h"
#include "base/error.h"
#include "value/value.h"

typedef struct sky_vm sky_vm;

/* The arguments are borrowed and already of the declared kinds, except that a bool may be any value; optional
 * ones that were left out are not counted. `result` starts as none, and is released if the function fails,
 * which it does through sky_vm_fail. */
typedef bool sky_builtin_fn(sky_vm *vm, const sky_value *args, size_t count, sky_value *result);

/* A method that changes its receiver, which the caller has made the sole owner of its list or map. */
typedef bool sky_mutator_fn(sky_vm *vm, sky_value receiver, const sky_value *args, size_t count,
                            sky_value *result);

typedef struct sky_parameter {
    const char *name;
    sky_kinds kinds;
    bool optional;
} sky_parameter;

enum { SKY_MAX_PARAMETERS = 4 };

typedef enum sky_builtin_flags {
    /* Changes nothing and draws no random number, so `on frame` and the debugger may call it. It must also
     * work, or fail with an error, in a script that has no entity. */
    SKY_READS_ONLY = 1 << 0,
    SKY_VARIADIC = 1 << 1,                /* the last parameter repeats */
    SKY_BLENDS = 1 << 2,                  /* the first two arguments and the result are of one kind */
    SKY_STATEMENT = 1 << 3,               /* stands behind a statement, whose form its `doc` gives */
    SKY_READS_WITHOUT_ARGUMENTS = 1 << 4, /* only reads when it is given no optional one */
} sky_builtin_flags;

typedef struct sky_builtin {
    const char *name;
    sky_builtin_fn *call;
    sky_parameter parameters[SKY_MAX_PARAMETERS];
    sky_kinds result; /* the compiler relies on this: it must cover all that `call` can give */
    unsigned flags;
    const char *doc;
    sky_kinds receiver;     /* for a method, which gets it as args[0], before its parameters */
    sky_mutator_fn *mutate; /* in place of `call` */

    /* All that `call` does with one number, for a builtin so quick that the way there counts; or NULL. */
    double (*of_number)(double x);

    /* For native code, the name of an inline function that does the usual case of a builtin without a result.
     * It takes the VM, the script and the arguments, unchecked, and tells whether it has done the work. */
    const char *shortcut;
} sky_builtin;

typedef struct sky_builtin_group {
    const char *title; /* "Math", "Scene" */
    const sky_builtin *builtins;
    size_t count;
} sky_builtin_group;

/* The fewest and the most arguments, a method's receiver aside. The most is SIZE_MAX for a variadic one. */
size_t sky_builtin_least(const sky_builtin *builtin);
size_t sky_builtin_most(const sky_builtin *builtin);

static inline bool sky_builtin_only_reads(const sky_builtin *builtin, size_t count)
{
    return builtin->flags & SKY_READS_ONLY ||
           (builtin->flags & SKY_READS_WITHOUT_ARGUMENTS && count <= sky_builtin_least(builtin));
}

/* The parameter that takes argument `index`, which must not be past the most. */
const sky_parameter *sky_builtin_parameter(const sky_builtin *builtin, size_t index);

/* Appends "clamp(x: number, low: number, high: number) -> number", or "list.pop() -> any". */
void sky_builtin_signature(sky_buf *out, const sky_builtin *builtin);

/* The faults that the checker reports when it is sure of them, and the VM otherwise. These return false. */
bool sky_builtin_fail_arity(const sky_builtin *builtin, size_t count, sky_error *err);
bool sky_builtin_fail_argument(const sky_builtin *builtin, size_t index, sky_kinds given, sky_error *err);
