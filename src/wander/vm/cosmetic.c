#include "wander/vm/cosmetic.h"

#include "value/convert.h"
#include "wander/vm/execute.h"

bool sky_fail_not_cosmetic(sky_error *err, const char *action, const char *name)
{
    sky_error_set(err, SKY_ERR_FRAME_NOT_COSMETIC,
                  "'on frame' only changes the picture, so it cannot %s%s%s%s", action, name ? " '" : "",
                  name ? name : "", name ? "'" : "");
    return sky_hint(
        err, "do this in 'on tick'; a frame may set position, rotation, scale, color and visual components");
}

bool sky_frame_guard_may_refuse(const sky_instruction *in)
{
    switch (in->op) {
    case SKY_OP_BUILTIN:
    case SKY_OP_BUILTIN_1:
    case SKY_OP_BUILTIN_2:
    case SKY_OP_BUILTIN_3:
        return !(in->site->builtin->flags & SKY_READS_ONLY);
    case SKY_OP_STORE_PATH:
    case SKY_OP_MUTATE:
    case SKY_OP_PUSH:
        return in->path->from_var;
    case SKY_OP_STORE_VAR:
    case SKY_OP_BUMP_VAR:
    case SKY_OP_GO_TO:
        return true;
    default:
        return false; /* a fn can neither wait nor run a timer */
    }
}

/* A path that starts at a var leaves it alone when its first step is taken from an entity. */
static bool leaves_var_alone(const sky_vm *vm, const sky_path *path)
{
    return sky_var_reading(*sky_script_var(vm->script, path->root)).kind == SKY_ENTITY &&
           path->step_count > 0 && path->steps[0].member;
}

static bool permits(sky_vm *vm, const sky_instruction *in)
{
    if (!sky_frame_guard_may_refuse(in))
        return true;
    if (in->op == SKY_OP_GO_TO)
        return sky_fail_not_cosmetic(&vm->error, "change state", NULL);
    if (in->op >= SKY_OP_BUILTIN)
        return sky_fail_not_cosmetic(&vm->error, "use", in->site->builtin->name);
    return (in->op >= SKY_OP_STORE_PATH && leaves_var_alone(vm, in->path)) ||
           sky_fail_not_cosmetic(&vm->error, "change a var", NULL);
}

static sky_verdict before(sky_watcher *watcher, sky_vm *vm)
{
    (void)watcher;
    return permits(vm, vm->at) ? SKY_PROCEED : SKY_REFUSE;
}

static bool allows_write(sky_watcher *watcher, sky_vm *vm, struct sky_entity *entity,
                         const sky_member *member)
{
    if (member->property ? member->property->cosmetic : member->component.cosmetic)
        return ((sky_cosmetic_guard *)watcher)->prepare_write(vm, entity, member);
    bool is_var = !member->property && !member->component.exists;
    return sky_fail_not_cosmetic(&vm->error, is_var ? "change the var" : "change",
                                 sky_string_text(member->name));
}

sky_cosmetic_guard sky_cosmetic_guard_of(sky_prepare_write_fn *prepare_write)
{
    return (sky_cosmetic_guard){{before, .allows_write = allows_write, .guards_frames = true}, prepare_write};
}
