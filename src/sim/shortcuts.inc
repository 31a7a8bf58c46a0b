/* For native code: the usual cases of the statements in commands.c, which round exactly as those do. */

/* The script's own entity, when it is meant, and sky_entity_edit_transform would have nothing to do. */
INLINE char *moving_self(machine *vm, char *script, value entity, value point)
{
    char *self = AT(char *, script, script_entity);
    char *scene = AT(char *, AT(char *, AT(char *, vm, vm_host), host_context), sim_scene);
    _Bool is_usual = LIKELY(KIND(entity) == ENTITY) && LIKELY(entity.bits == AT(u64, script, script_self)) &&
                     LIKELY(KIND(point) == VECTOR) && LIKELY(AT(_Bool, self, entity_world_stale)) &&
                     LIKELY(!AT(char *, scene, scene_trail));
    return is_usual ? self : 0;
}

INLINE _Bool move_by(machine *vm, char *script, value entity, value offset)
{
    char *self = moving_self(vm, script, entity, offset);
    if (LIKELY(self))
        store_vec3(self + entity_position, load_vec3(self + entity_position) + lanes_of(offset));
    return self;
}

INLINE _Bool move_toward(machine *vm, char *script, value entity, value goal, value speed)
{
    char *self = moving_self(vm, script, entity, goal);
    if (UNLIKELY(!self) || UNLIKELY(KIND(speed) != NUMBER) || UNLIKELY(AT(char *, self, entity_parent)))
        return 0;
    lanes position = load_vec3(self + entity_position), offset = lanes_of(goal) - position;
    float distance = length(offset), reach = (float)number_of(speed) * AT(float, script, script_dt);
    if (LIKELY(distance > 1e-6f))
        store_vec3(self + entity_position, position + offset * ((reach < distance ? reach : distance) / distance));
    return 1;
}

INLINE _Bool rotate_by(machine *vm, char *script, value entity, value degrees)
{
    char *self = moving_self(vm, script, entity, degrees);
    if (UNLIKELY(!self))
        return 0;
    lanes sum = load_vec3(self + entity_rotation) + lanes_of(degrees);
    lane_pairs fits = (lane_pairs)(sum <= 180 & sum >= -180);
    if (UNLIKELY(~(fits[0] & fits[1])))
        return 0;
    store_vec3(self + entity_rotation, sum);
    return 1;
}

