/* Finds the reads whose value the next instruction uses up. The interpreter does such a pair in one step, and
 * native code spares the value its reference. Taking the two one by one is always right too. */
#include "wander/compile/emitter.h"

static bool feeds(const sky_instruction *in, const sky_instruction *next)
{
    if (in->op == SKY_OP_PROPERTY)
        return in->member->property->vector_offset && next->op == SKY_OP_MEMBER && next->a == in->a &&
               next->b == in->a && next->member->part && next->member->part->owners == SKY_VECTOR;
    if (in->op != SKY_OP_LOAD_VAR)
        return false;
    switch (next->op) {
    case SKY_OP_INDEX:
        return next->a == in->a && next->b == in->a && next->c != in->a && !(next->flags & SKY_SPENDS_C);
    case SKY_OP_IN:
        return next->d == in->a && next->a != in->a &&
               (next->flags & (SKY_SPENDS_A | SKY_SPENDS_D)) == SKY_SPENDS_D;
    default:
        return false;
    }
}

void sky_find_feeds(sky_program *program)
{
    sky_instruction *code = program->code.items;
    const sky_origin *origins = program->origins.items;
    for (size_t at = 0; at + 1 < program->code.count; at++) {
        if (origins[at].statement == origins[at + 1].statement && feeds(&code[at], &code[at + 1]))
            code[at].flags |= SKY_FEEDS_NEXT;
    }
}
