/* The virtual machine, as builtins and the host see it. One VM runs all the scripts of a play, one at a time.
 */
#pragma once
#include "base/random.h"
#include "wander/bounds.h"
#include "wander/vm/script.h"
#include "wander/vm/watcher.h"

/* What it takes to go on with a run that a watcher has held. */
typedef struct sky_hold {
    const sky_handler *handler; /* NULL when none is held */
    struct sky_wait *wait;      /* that the run was resumed from, or NULL */
    int32_t next_state;         /* for an `on exit` */
    bool has_failed;
    size_t progress; /* of the script: see script.h */
} sky_hold;

/* What a run knows of the contact that started it, and of its latest raycast. */
typedef struct sky_senses {
    bool has_touch, has_hit;
    sky_contact_facts touch;
    sky_vec3 hit_point, hit_normal;
    float hit_distance;
} sky_senses;

struct sky_vm {
    sky_heap *heap;
    const sky_wander_host *host;
    const struct sky_native_services *services; /* for native code, which links with nothing */

    /* The host keeps these. */
    uint64_t frame;
    uint64_t frame_shift; /* what a loaded game adds to it for scripts, modulo 2^64 */
    double time;
    sky_random random;
    size_t memory_held_elsewhere; /* in the heap, and not to be counted against scripts */
    sky_watcher *watcher;         /* or NULL; it stays while a run is held */

    /* The tick */
    int64_t tick_steps; /* left */
    size_t tick_copies;
    bool tick_overrun_reported;
    bool was_starved; /* by the machine, far below the scripts' limit: another run would go differently */

    /* The run */
    sky_script *script;
    uint32_t behavior;
    sky_value other;
    int64_t steps;             /* left */
    const sky_instruction *at; /* kept up to date for builtins, and when the run ends */
    sky_line *line;            /* that the interpreter is in, or NULL */
    double wait_length;
    sky_senses senses;
    sky_error error;

    /* Of a run that is watched */
    sky_value *registers;  /* the innermost frame's */
    size_t depth;          /* calls in progress */
    uint64_t watched_runs; /* so far, to tell one from the next */
    bool reads_only;       /* a probe's, which logs nothing */
    sky_hold hold;

    /* The value that a write or a changing method is at work in */
    size_t written_size;
    unsigned written_depth; /* lists and maps around the place */

    sky_buf text;     /* see sky_vm_print */
    sky_value *stack; /* the registers of every frame */
    const sky_instruction *calls[SKY_MAX_CALL_DEPTH];
};

/* The `frame` that scripts see. */
static inline uint64_t sky_vm_game_frame(const sky_vm *vm)
{
    return vm->frame + vm->frame_shift;
}

/* False without memory. The heap and the host must outlive the VM. */
SKY_MUST_CHECK bool sky_vm_init(sky_vm *vm, sky_heap *heap, const sky_wander_host *host);
void sky_vm_free(sky_vm *vm);

/* Drops the run that is held, if there is one. Its script is then fit only to be destroyed. */
void sky_vm_abandon_run(sky_vm *vm);

/* Renews the tick's budget. */
void sky_vm_begin_tick(sky_vm *vm);
void sky_vm_end_tick(sky_vm *vm);

/* The heap serves tools too, so the scripts' limit is on only while they run. */
static inline void sky_vm_limit_memory(sky_vm *vm, bool limited)
{
    vm->heap->limit = limited ? SKY_MAX_SCRIPT_MEMORY + vm->memory_held_elsewhere : 0;
}

/* Where the running instruction came from. */
sky_origin sky_vm_origin(const sky_vm *vm);

/* For builtins. Each of these that gives false or NULL has put the reason in `vm->error`. */

#define sky_vm_fail(vm, ...) sky_fail(&(vm)->error, __VA_ARGS__)

/* Passes on the outcome of an allocation: `return sky_vm_allocated(vm, sky_list_new(...))`. */
static inline bool sky_vm_allocated(sky_vm *vm, bool allocated)
{
    return allocated || sky_fail_memory(&vm->error);
}

SKY_COLD bool sky_vm_fail_budget(sky_vm *vm);

/* For a probe that would leave a trace: "change", "a var". */
SKY_COLD bool sky_vm_fail_change(sky_vm *vm, const char *verb, const char *object);

/* Pays for work on this many bytes. */
static inline bool sky_vm_charge(sky_vm *vm, size_t bytes)
{
    return (vm->steps -= (int64_t)(bytes / SKY_BYTES_PER_STEP)) >= 0 || sky_vm_fail_budget(vm);
}

/* Checks that a value of this size may exist, and then pays for making it. */
bool sky_vm_afford(sky_vm *vm, size_t size);

/* For a changing method: checks that the receiver can take `item` and grow by `bytes`. */
bool sky_vm_admit(sky_vm *vm, size_t bytes, sky_value item);

/* Appends to a new list that has room, retaining `item`, within the limits of a value. */
bool sky_vm_append(sky_vm *vm, sky_list *list, sky_value item);

bool sky_vm_new_string(sky_vm *vm, sky_str text, sky_value *out);

/* Appends a value's printed form to `vm->text`, which the caller has cleared, and pays for it. */
bool sky_vm_print(sky_vm *vm, sky_value value);

/* Prints these values one after another, to a new string. */
bool sky_vm_join(sky_vm *vm, const sky_value *values, size_t count, sky_value *out);

/* The place that a number names among `count` items, negative numbers counting from the end. */
bool sky_vm_index(sky_vm *vm, double index, size_t count, size_t *place);

/* `item in container`, for a list, a map or a string. Anything but a string is in no map and no string. */
bool sky_vm_contains(sky_vm *vm, sky_value container, sky_value item, bool *found);

/* `left op right`, for an operator from SKY_LESS to SKY_NOT_IN. */
bool sky_vm_compare(sky_vm *vm, sky_operator op, sky_value left, sky_value right, bool *holds);

/* The place of the first equal item, or SKY_NOT_FOUND. */
bool sky_vm_search(sky_vm *vm, const sky_list *list, sky_value item, size_t *place);

/* NULL, and no error, when the value is not an entity that still exists. */
static inline struct sky_entity *sky_vm_find_entity(const sky_vm *vm, sky_value value)
{
    if (value.kind != SKY_ENTITY)
        return NULL;
    return value.id == vm->script->self.id ? vm->script->entity : vm->host->resolve(vm->host->context, value);
}

SKY_COLD void sky_vm_fail_destroyed(sky_vm *vm, sky_value reference);

static inline struct sky_entity *sky_vm_entity(sky_vm *vm, sky_value reference)
{
    struct sky_entity *entity = sky_vm_find_entity(vm, reference);
    if (!entity)
        sky_vm_fail_destroyed(vm, reference);
    return entity;
}

/* A vector, or an entity's place in the world. */
static inline bool sky_vm_point(sky_vm *vm, sky_value value, sky_vec3 *point)
{
    if (value.kind == SKY_VECTOR) {
        *point = sky_as_vec3(value);
        return true;
    }
    struct sky_entity *entity = sky_vm_entity(vm, value);
    if (entity)
        *point = vm->host->position_of(entity);
    return entity != NULL;
}

static inline bool sky_vm_truth(const sky_vm *vm, sky_value value)
{
    return value.kind == SKY_ENTITY ? sky_vm_find_entity(vm, value) != NULL : sky_is_truthy(value);
}
