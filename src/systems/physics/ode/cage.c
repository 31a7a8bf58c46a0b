#include "systems/physics/ode/cage.h"

#include <setjmp.h>
#include <stdlib.h>
#include <string.h>

#define LEAST_MEMORY ((size_t)1 << 18)
#define MOST_MEMORY ((size_t)1 << 30)

enum { ALIGNMENT = 16 };
enum { FINISHED, NEEDS_MEMORY, GAVE_UP };

typedef struct cage {
    sky_solver *solver;
    size_t used;
    jmp_buf exit; /* ODE cannot return a failure, and has nothing to clean up but its memory */
} cage;

/* ODE's hooks take no context. */
static _Thread_local cage *current;

void *sky_cage_take(size_t size)
{
    const size_t start = current->used;
    current->used += (size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    if (current->used > current->solver->size)
        longjmp(current->exit, NEEDS_MEMORY);
    return current->solver->memory + start;
}

static int attempt(cage *around, void (*work)(void *context), void *context)
{
    switch (setjmp(around->exit)) {
    case 0:
        work(context);
        return FINISHED;
    case NEEDS_MEMORY:
        return NEEDS_MEMORY;
    default:
        return GAVE_UP;
    }
}

static bool enlarge(sky_solver *solver, size_t wanted)
{
    const size_t size = SKY_MAX(2 * wanted, LEAST_MEMORY);
    char *memory = wanted <= MOST_MEMORY ? malloc(size) : NULL;
    if (!memory)
        return false;
    free(solver->memory);
    *solver = (sky_solver){memory, size};
    return true;
}

bool sky_cage_run(sky_solver *solver, void (*work)(void *context), void *context)
{
    cage around;
    around.solver = solver;
    current = &around;
    int outcome;
    do {
        around.used = 0;
        outcome = attempt(&around, work, context);
    } while (outcome == NEEDS_MEMORY && enlarge(solver, around.used));
    current = NULL;
    return outcome == FINISHED;
}

/* What ODE calls. The linker knows these by their labels. */

#define IN_PLACE_OF(name, declaration) \
    declaration __asm__("__wrap_" #name); \
    declaration

IN_PLACE_OF(dAlloc, void *caged_alloc(size_t size))
{
    return sky_cage_take(size);
}

IN_PLACE_OF(dRealloc, void *caged_realloc(void *block, size_t size, size_t wanted))
{
    void *moved = sky_cage_take(wanted);
    return block ? memcpy(moved, block, SKY_MIN(size, wanted)) : moved;
}

IN_PLACE_OF(dFree, void caged_free(void *block, size_t size))
{
    (void)block;
    (void)size;
}

/* C++'s new and delete, which each body uses. */

IN_PLACE_OF(_Znwm, void *caged_new(size_t size))
{
    return sky_cage_take(size);
}

IN_PLACE_OF(_Znam, void *caged_new_array(size_t size))
{
    return sky_cage_take(size);
}

IN_PLACE_OF(_ZdlPvm, void caged_delete(void))
{
}
IN_PLACE_OF(_ZdaPv, void caged_delete_array(void))
{
}
IN_PLACE_OF(_ZdaPvm, void caged_delete_sized_array(void))
{
}

/* A failed assertion, such as on a number that is not finite. */
IN_PLACE_OF(dDebug, void caged_debug(void))
{
    longjmp(current->exit, GAVE_UP);
}

IN_PLACE_OF(dError, void caged_error(void))
{
    longjmp(current->exit, GAVE_UP);
}

/* The exact solver says so when it has lost its way. */
IN_PLACE_OF(dMessage, void caged_message(void))
{
    longjmp(current->exit, GAVE_UP);
}

/* ODE shuffles its rows by swapping each with a random one up to itself. Left in their order they converge as
 * well, and are the same in every step, so that a pile comes to rest. */
IN_PLACE_OF(dRandInt, int caged_random(int count))
{
    return count - 1;
}

IN_PLACE_OF(atan2, double caged_atan2(double y, double x))
{
    return sky_atan2(y, x);
}

IN_PLACE_OF(sincos, void caged_sincos(double radians, double *sine, double *cosine))
{
    *sine = sky_sin(radians);
    *cosine = sky_cos(radians);
}

IN_PLACE_OF(asin, double caged_asin(double x))
{
    return sky_asin(x);
}

IN_PLACE_OF(acos, double caged_acos(double x))
{
    return sky_acos(x);
}

IN_PLACE_OF(asinf, float caged_asinf(float x))
{
    return (float)sky_asin(x);
}

IN_PLACE_OF(acosf, float caged_acosf(float x))
{
    return (float)sky_acos(x);
}

/* Only colliders that we never run print. A shared library could not link the way that they name the stream.
 */
void *const sky_caged_stream = NULL;
