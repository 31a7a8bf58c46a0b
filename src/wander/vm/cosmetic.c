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

/* A path that starts at a var leaves it alone when its first step is taken from an entity. */
static bool changes_own_var(const sky_vm *vm, const sky_path *path)
{
    return path->from_var && !(sky_var_reading(*sky_script_var(vm->script, path->root)).kind == SKY_ENTITY &&
                               path->step_count > 0 && path->steps[0].member);
}

static bool permits(sky_vm *vm, const sky_instruction *in)
{
    switch (in->op) {
    case SKY_OP_BUILTIN:
    case SKY_OP_BUILTIN_1:
    case SKY_OP_BUILTIN_2:
    case SKY_OP_BUILTIN_3:
        return in->site->builtin->flags & SKY_READS_ONLY ||
               sky_fail_not_cosmetic(&vm->error, "use", in->site->builtin->name);
    case SKY_OP_STORE_VAR:
    case SKY_OP_BUMP_VAR:
        return sky_fail_not_cosmetic(&vm->error, "change a var", NULL);
    case SKY_OP_STORE_PATH:
    case SKY_OP_MUTATE:
    case SKY_OP_PUSH:
        return !changes_own_var(vm, in->path) || sky_fail_not_cosmetic(&vm->error, "change a var", NULL);
    case SKY_OP_GO_TO:
        return sky_fail_not_cosmetic(&vm->error, "change state", NULL);
    default:
        return true; /* a fn can neither wait nor run a timer */
    }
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
    return (sky_cosmetic_guard){{before, .allows_write = allows_write}, prepare_write};
}
