/* Instructions, jumps and registers. */
#include "wander/compile/emitter.h"

void sky_emit(sky_emitter *e, sky_place place, sky_instruction instruction)
{
    sky_program *program = e->program;
    if (!sky_array_push(&program->code, instruction) ||
        !sky_array_push(&program->origins, (sky_origin){place, e->file, e->statement}))
        program->arena.failed = true;
}

void sky_emit_jump(sky_emitter *e, sky_place place, sky_instruction instruction, sky_jumps *jumps)
{
    instruction.index = (uint32_t)jumps->last_plus_one;
    sky_emit(e, place, instruction);
    jumps->last_plus_one = sky_here(e);
}

size_t sky_here(const sky_emitter *e)
{
    return e->program->code.count;
}

void sky_land(sky_emitter *e, sky_jumps jumps, size_t target)
{
    for (size_t next = jumps.last_plus_one; next > 0 && !e->program->arena.failed;) {
        size_t at = next - 1;
        sky_instruction *jump = &e->program->code.items[at];
        next = jump->index;
        jump->jump = (int32_t)target - (int32_t)at;
    }
}

unsigned sky_reserve(sky_emitter *e)
{
    if (e->top < SKY_MAX_REGISTERS) {
        if (e->body)
            e->body->registers = SKY_MAX(e->body->registers, e->top + 1);
        return e->top++;
    }
    if (!e->overflowed) {
        sky_diagnose(&e->program->diagnostics, e->place, "too_complex",
                     "this needs more than %d locals and temporaries at once", SKY_MAX_REGISTERS);
        sky_diagnose_hint(&e->program->diagnostics, "move a part into a fn, or pass many values as one list");
    }
    e->overflowed = true;
    return SKY_MAX_REGISTERS - 1; /* the code will never run */
}

void sky_emit_clear(sky_emitter *e, sky_place place, unsigned from, unsigned to)
{
    if (from < to)
        sky_emit(e, place,
                 (sky_instruction){SKY_OP_CLEAR, .a = sky_offset(from), .c = (uint16_t)(to - from)});
}
