#include "wander/vm/vm.h"

sky_frame sky_vm_frame(const sky_vm *vm, size_t index)
{
    assert(index <= vm->depth);
    sky_frame frame = {vm->at, vm->registers};
    for (size_t i = 1; i <= index; i++) {
        frame.at = vm->calls[vm->depth - i];
        frame.registers -= frame.at->a / sizeof(sky_value);
    }
    return frame;
}

bool sky_needs_self(const sky_instruction *in)
{
    switch (in->op) {
    case SKY_OP_LOAD_VAR:
    case SKY_OP_STORE_VAR:
    case SKY_OP_BUMP_VAR:
    case SKY_OP_PROPERTY:
        return true;
    case SKY_OP_STORE_PATH:
    case SKY_OP_MUTATE:
    case SKY_OP_PUSH:
        return in->path->from_var;
    default:
        return false;
    }
}
