/* The interpreter loop. Each instruction ends in a jump of its own through a table of labels, which lets the
 * CPU learn what tends to follow what. */
#include "value/convert.h"
#include "wander/vm/execute.h"
#include "wander/vm/lanes.h"

/* Values move as two words and never as one 16-byte block: a wide load of two narrow stores stalls. */
static inline sky_value load(const sky_value *from)
{
    return (sky_value){.bits = from->bits, .tail = from->tail};
}

static inline void store(sky_value *to, sky_value value)
{
    to->bits = value.bits;
    to->tail = value.tail;
}

/* Writes a register or a var, taking `value` and letting go of what was there. */
static inline void put(sky_vm *vm, sky_value *to, sky_value value)
{
    if (SKY_UNLIKELY(to->kind & SKY_COUNTED))
        sky_release(vm->heap, *to);
    store(to, value);
}

/* A register that gets a number has mostly held one before, and then its kind needs no store. */
static inline void put_number(sky_vm *vm, sky_value *to, double number)
{
    if (SKY_LIKELY(to->kind == SKY_NUMBER))
        to->number = number;
    else
        put(vm, to, sky_number(number));
}

static inline void put_vector(sky_vm *vm, sky_value *to, sky_lanes lanes)
{
    if (SKY_UNLIKELY(to->kind & SKY_COUNTED))
        sky_release(vm->heap, *to);
    sky_store_lanes(to, lanes);
}

/* Moves a value out of a register that is done with it. */
static inline sky_value take(sky_value *from)
{
    sky_value value = load(from);
    if (SKY_UNLIKELY(value.kind & SKY_COUNTED))
        store(from, sky_none());
    return value;
}

static inline sky_vec3 vector_with(const sky_instruction *in, float part)
{
    float first = in->others[0], second = in->others[1];
    return in->c == 0   ? (sky_vec3){part, first, second}
           : in->c == 1 ? (sky_vec3){first, part, second}
                        : (sky_vec3){first, second, part};
}

/* The item that a number names in a list, when that takes no counting from the end. */
static inline sky_value *plain_item(const sky_value *list, const sky_value *index)
{
    if (list->kind != SKY_LIST || index->kind != SKY_NUMBER ||
        !(index->number >= 0 && index->number < list->list->count))
        return NULL;
    uint32_t place = (uint32_t)index->number;
    return place == index->number ? &list->list->items[place] : NULL;
}

/* The value of a map's key, when the map is small and holds that very string. */
static inline sky_value *plain_member(const sky_value *map, const sky_member *member)
{
    if (map->kind != SKY_MAP)
        return NULL;
    const sky_table *table = &map->map->table;
    for (uint32_t slot = 0; slot < SKY_MIN(table->slots, 8); slot++) {
        if (table->keys[slot] == member->name)
            return &table->values[slot];
    }
    return NULL;
}

/* The place that a one-step path names, when a value that is not counted can go there without more ado. */
static inline sky_value *plain_place(const sky_vm *vm, sky_value *frame, const sky_path *path)
{
    const sky_value *root = sky_path_start(vm, frame, path);
    const sky_path_step *step = path->steps;
    if (path->step_count != 1)
        return NULL;
    sky_value *place = step->member ? plain_member(root, step->member)
                                    : plain_item(root, sky_register_at(frame, step->index));
    return place && root->object->references == 1 && !(place->kind & SKY_COUNTED) ? place : NULL;
}

static inline bool has_room(const sky_value *list)
{
    return list->kind == SKY_LIST && list->object->references == 1 &&
           list->list->count < list->list->capacity &&
           list->object->size + SKY_ITEM_SIZE <= SKY_MAX_VALUE_SIZE;
}

static inline bool are_plain_arguments(const sky_call_site *site, const sky_value args[3])
{
    return args[0].kind & site->accepts[0] && args[1].kind & site->accepts[1] &&
           args[2].kind & site->accepts[2] && !((args[0].kind | args[1].kind | args[2].kind) & SKY_COUNTED);
}

static bool fail_call_depth(sky_vm *vm)
{
    sky_error_set(&vm->error, SKY_ERR_CALL_DEPTH, "calls nest more than %d deep", SKY_MAX_CALL_DEPTH);
    return sky_hint(&vm->error, "look for a fn that calls itself without end");
}

#define A sky_register_at(frame, in->a)
#define B sky_register_at(frame, in->b)
#define C sky_register_at(frame, in->c)
#define D sky_register_at(frame, in->d)
#define K (in->number)

#define DISPATCH() goto *labels[in->op] // NOLINT(bugprone-macro-parentheses)
#define NEXT() \
    do { \
        in++; \
        DISPATCH(); \
    } while (0)
#define JUMP() \
    do { \
        in += in->jump; \
        DISPATCH(); \
    } while (0)
#define RESULT(value) \
    do { \
        put(vm, A, value); \
        NEXT(); \
    } while (0)
#define NUMBER_RESULT(number) \
    do { \
        put_number(vm, A, number); \
        NEXT(); \
    } while (0)
#define VECTOR_RESULT(lanes) \
    do { \
        put_vector(vm, A, lanes); \
        NEXT(); \
    } while (0)
#define BRANCH(test) \
    do { \
        if ((test) == !!(in->flags & SKY_WHEN_TRUE)) \
            JUMP(); \
        NEXT(); \
    } while (0)
#define CHARGE(cost) \
    do { \
        if (SKY_UNLIKELY((vm->steps -= (cost)) < 0)) \
            goto out_of_steps; \
    } while (0)
#define SLOW(path) \
    do { \
        if (SKY_UNLIKELY(!path(vm, frame, in))) \
            goto failed; \
        NEXT(); \
    } while (0)
#define SLOW_BRANCH(path) \
    do { \
        sky_branch branch = path(vm, frame, in); \
        if (SKY_UNLIKELY(branch == SKY_BRANCH_FAILED)) \
            goto failed; \
        in += branch == SKY_BRANCH_TAKEN ? in->jump : 1; \
        DISPATCH(); \
    } while (0)
#define CALL_BUILTIN(args, count) \
    do { \
        sky_value result = sky_none(); \
        vm->at = in; \
        bool ok = in->site->call(vm, args, count, &result); \
        if (SKY_UNLIKELY(!ok)) { \
            sky_release(vm->heap, result); \
            goto failed; \
        } \
        assert(result.kind & in->site->builtin->result); \
        if (in->flags) \
            sky_spend(vm, frame, in); \
        RESULT(load(&result)); \
    } while (0)

#define BOTH(x, y, wanted) ((x)->kind & (y)->kind & (wanted))
#define VEC(value) sky_as_vec3(*(value))
#define LANES(value) sky_load_lanes(value)

sky_outcome sky_vm_execute(sky_vm *vm, const sky_instruction *code)
{
#define LABEL(name) &&op_##name, // NOLINT(bugprone-macro-parentheses)
    static const void *const labels[] = {SKY_OPCODES(LABEL)};
#undef LABEL
    const sky_instruction *in = code, **call = vm->calls;
    sky_value *frame = vm->stack;
    const sky_script *script = vm->script;
    DISPATCH();

    /* Moving values */
op_COPY:
    RESULT(sky_retain(load(B)));
op_TAKE:
    RESULT(take(B));
op_NUMBER:
    NUMBER_RESULT(K);
op_CONSTANT:
    RESULT(sky_retain(load(in->constant)));
op_CLEAR:
    sky_let_go(vm->heap, A, in->c);
    NEXT();
op_LOAD_VAR : {
    const sky_value *var = sky_script_var(script, in->index);
    if (SKY_LIKELY(var->kind & (SKY_ANY & ~SKY_COUNTED)))
        RESULT(load(var));
    RESULT(sky_retain(sky_var_reading(load(var))));
}
op_STORE_VAR:
    if (SKY_LIKELY(A->kind == SKY_NUMBER))
        put_number(vm, sky_script_var(script, in->index), A->number);
    else
        put(vm, sky_script_var(script, in->index), in->flags & SKY_SPENDS_A ? take(A) : sky_retain(load(A)));
    NEXT();
op_BUMP_VAR : {
    sky_value *var = sky_script_var(script, in->index);
    if (SKY_UNLIKELY(var->kind != SKY_NUMBER))
        goto op_LOAD_VAR;
    var->number += K;
    in += 3;
    DISPATCH();
}
op_SELF:
    RESULT(load(&script->self));
op_DT:
    NUMBER_RESULT(script->dt);
op_CONTEXT:
    SLOW(sky_run_context);

    /* Arithmetic */
op_ADD:
    if (SKY_LIKELY(BOTH(B, C, SKY_NUMBER)))
        NUMBER_RESULT(B->number + C->number);
    if (BOTH(B, C, SKY_VECTOR))
        VECTOR_RESULT(LANES(B) + LANES(C));
    SLOW(sky_run_arithmetic);
op_SUBTRACT:
    if (SKY_LIKELY(BOTH(B, C, SKY_NUMBER)))
        NUMBER_RESULT(B->number - C->number);
    if (BOTH(B, C, SKY_VECTOR))
        VECTOR_RESULT(LANES(B) - LANES(C));
    SLOW(sky_run_arithmetic);
op_MULTIPLY:
    if (SKY_LIKELY(BOTH(B, C, SKY_NUMBER)))
        NUMBER_RESULT(B->number * C->number);
    if (B->kind == SKY_VECTOR && C->kind == SKY_NUMBER)
        VECTOR_RESULT(LANES(B) * (float)C->number);
    SLOW(sky_run_arithmetic);
op_DIVIDE:
    if (SKY_LIKELY(BOTH(B, C, SKY_NUMBER) && C->number != 0))
        NUMBER_RESULT(B->number / C->number);
    SLOW(sky_run_arithmetic);
op_MODULO:
    if (SKY_LIKELY(BOTH(B, C, SKY_NUMBER) && C->number != 0))
        NUMBER_RESULT(sky_fmod(B->number, C->number));
    SLOW(sky_run_arithmetic);
op_ADD_K:
    if (SKY_LIKELY(B->kind == SKY_NUMBER))
        NUMBER_RESULT(B->number + K);
    SLOW(sky_run_arithmetic);
op_SUBTRACT_K:
    if (SKY_LIKELY(B->kind == SKY_NUMBER))
        NUMBER_RESULT(B->number - K);
    SLOW(sky_run_arithmetic);
op_MULTIPLY_K:
    if (SKY_LIKELY(B->kind == SKY_NUMBER))
        NUMBER_RESULT(B->number * K);
    if (B->kind == SKY_VECTOR)
        VECTOR_RESULT(LANES(B) * (float)K);
    SLOW(sky_run_arithmetic);
op_DIVIDE_K: /* K is never 0 */
    if (SKY_LIKELY(B->kind == SKY_NUMBER))
        NUMBER_RESULT(B->number / K);
    SLOW(sky_run_arithmetic);
op_MODULO_K:
    if (SKY_LIKELY(B->kind == SKY_NUMBER))
        NUMBER_RESULT(sky_fmod(B->number, K));
    SLOW(sky_run_arithmetic);
op_MULTIPLY_K_ADD:
    if (SKY_LIKELY(BOTH(B, C, SKY_NUMBER))) {
        double sum = B->number * K + C->number;
        in++;
        NUMBER_RESULT(sum);
    }
    if (BOTH(B, C, SKY_VECTOR)) {
        sky_lanes sum = LANES(B) * (float)K + LANES(C);
        in++;
        VECTOR_RESULT(sum);
    }
    goto op_MULTIPLY_K;
op_MULTIPLY_ADD:
    if (SKY_LIKELY(BOTH(B, C, SKY_NUMBER) & D->kind)) {
        double sum = B->number * C->number + D->number;
        in++;
        NUMBER_RESULT(sum);
    }
    goto op_MULTIPLY;
op_NEGATE:
    if (SKY_LIKELY(B->kind == SKY_NUMBER))
        NUMBER_RESULT(-B->number);
    SLOW(sky_run_negate);

    /* Making values */
op_VECTOR:
    if (SKY_LIKELY(BOTH(B, C, SKY_NUMBER) & D->kind))
        VECTOR_RESULT(((sky_lanes){(float)B->number, (float)C->number, (float)D->number}));
    SLOW(sky_run_tuple);
op_VECTOR_1:
    if (SKY_LIKELY(B->kind == SKY_NUMBER))
        VECTOR_RESULT(sky_lanes_of(vector_with(in, (float)B->number)));
    SLOW(sky_run_tuple);
op_COLOR:
    SLOW(sky_run_tuple);
op_LIST:
    SLOW(sky_run_list);
op_MAP:
    SLOW(sky_run_map);
op_TEXT:
    SLOW(sky_run_text);

    /* Parts of values */
op_MEMBER : {
    const sky_part *part = in->member->part;
    if (B->kind == SKY_VECTOR && part && part->owners == SKY_VECTOR)
        NUMBER_RESULT(part->index == 0 ? B->x : part->index == 1 ? B->y : B->z);
    const sky_value *item = in->flags ? NULL : plain_member(B, in->member);
    if (item)
        RESULT(sky_retain(load(item)));
    SLOW(sky_run_member);
}
op_PROPERTY : {
    sky_value result;
    if (SKY_UNLIKELY(!in->member->property->get(vm, script->entity, &result)))
        goto failed;
    RESULT(load(&result));
}
op_FIELD:
    SLOW(sky_run_field);
op_INDEX : {
    const sky_value *item = plain_item(B, C);
    if (SKY_UNLIKELY(!item))
        SLOW(sky_run_index);
    sky_value result = sky_retain(load(item));
    if (in->flags & SKY_SPENDS_B)
        sky_let_go(vm->heap, B, 1);
    RESULT(result);
}
op_STORE_PATH : {
    sky_value *place = A->kind & SKY_COUNTED ? NULL : plain_place(vm, frame, in->path);
    if (!place)
        SLOW(sky_run_store_path);
    store(place, load(A));
    NEXT();
}
op_MUTATE:
    SLOW(sky_run_mutate);
op_PUSH : {
    const sky_value *list = sky_path_start(vm, frame, in->path);
    if (SKY_UNLIKELY(A->kind & SKY_COUNTED || !has_room(list)))
        SLOW(sky_run_store_path);
    list->object->size += SKY_ITEM_SIZE;
    store(&list->list->items[list->list->count++], load(A));
    NEXT();
}

    /* Builtins */
op_BUILTIN_3:
    if (SKY_UNLIKELY(!are_plain_arguments(in->site, B)))
        goto op_BUILTIN;
    CALL_BUILTIN(B, 3);
op_BUILTIN:
    vm->at = in;
    SLOW(sky_run_builtin);
op_BUILTIN_1:
    if (SKY_UNLIKELY(!(B->kind & in->site->accepts[0])))
        goto op_BUILTIN;
    CALL_BUILTIN(B, 1);
op_BUILTIN_2 : {
    if (SKY_UNLIKELY(!(B->kind & in->site->accepts[0]) || !(C->kind & in->site->accepts[1])))
        goto op_BUILTIN;
    sky_value pair[2];
    store(&pair[0], load(B));
    store(&pair[1], load(C));
    CALL_BUILTIN(pair, 2);
}

op_ABS:
    if (SKY_LIKELY(B->kind == SKY_NUMBER))
        NUMBER_RESULT(fabs(B->number));
    goto op_BUILTIN;
op_FLOOR:
    if (SKY_LIKELY(B->kind == SKY_NUMBER))
        NUMBER_RESULT(floor(B->number));
    goto op_BUILTIN;
op_SQRT:
    if (SKY_LIKELY(B->kind == SKY_NUMBER && B->number >= 0))
        NUMBER_RESULT(sqrt(B->number));
    goto op_BUILTIN;
op_MIN:
    if (SKY_LIKELY(BOTH(B, C, SKY_NUMBER)))
        NUMBER_RESULT(SKY_MIN(C->number, B->number));
    goto op_BUILTIN;
op_MAX:
    if (SKY_LIKELY(BOTH(B, C, SKY_NUMBER)))
        NUMBER_RESULT(SKY_MAX(C->number, B->number));
    goto op_BUILTIN;
op_LENGTH:
    if (SKY_LIKELY(B->kind == SKY_VECTOR))
        NUMBER_RESULT(sky_vec3_length(VEC(B)));
    goto op_BUILTIN;
op_NORMALIZE : {
    float length = B->kind == SKY_VECTOR ? sky_vec3_length(VEC(B)) : 0;
    if (SKY_LIKELY(length > SKY_SHORTEST_DIRECTION))
        VECTOR_RESULT(LANES(B) / length);
    goto op_BUILTIN;
}
op_DOT:
    if (SKY_LIKELY(BOTH(B, C, SKY_VECTOR)))
        NUMBER_RESULT(sky_vec3_dot(VEC(B), VEC(C)));
    goto op_BUILTIN;
op_CROSS:
    if (SKY_LIKELY(BOTH(B, C, SKY_VECTOR)))
        VECTOR_RESULT(sky_lanes_cross(LANES(B), LANES(C)));
    goto op_BUILTIN;

    /* Branches */
op_JUMP:
    JUMP();
op_TEST:
    if (SKY_LIKELY(A->kind == SKY_BOOL))
        BRANCH(A->boolean);
    SLOW_BRANCH(sky_run_comparison);
op_LESS:
    if (SKY_LIKELY(BOTH(A, D, SKY_NUMBER)))
        BRANCH(A->number < D->number);
    SLOW_BRANCH(sky_run_comparison);
op_LESS_EQUAL:
    if (SKY_LIKELY(BOTH(A, D, SKY_NUMBER)))
        BRANCH(A->number <= D->number);
    SLOW_BRANCH(sky_run_comparison);
op_EQUAL:
    if (BOTH(A, D, SKY_NUMBER))
        BRANCH(A->number == D->number);
    SLOW_BRANCH(sky_run_comparison);
op_IN:
    SLOW_BRANCH(sky_run_comparison);
op_LESS_K:
    if (SKY_LIKELY(A->kind == SKY_NUMBER))
        BRANCH(A->number < K);
    SLOW_BRANCH(sky_run_comparison);
op_LESS_EQUAL_K:
    if (SKY_LIKELY(A->kind == SKY_NUMBER))
        BRANCH(A->number <= K);
    SLOW_BRANCH(sky_run_comparison);
op_GREATER_K:
    if (SKY_LIKELY(A->kind == SKY_NUMBER))
        BRANCH(A->number > K);
    SLOW_BRANCH(sky_run_comparison);
op_GREATER_EQUAL_K:
    if (SKY_LIKELY(A->kind == SKY_NUMBER))
        BRANCH(A->number >= K);
    SLOW_BRANCH(sky_run_comparison);
op_EQUAL_K:
    if (SKY_LIKELY(A->kind == SKY_NUMBER))
        BRANCH(A->number == K);
    SLOW_BRANCH(sky_run_comparison);

    /* Loops */
op_CHARGE:
    CHARGE(in->amount);
    NEXT();
op_RANGE_START:
    SLOW_BRANCH(sky_run_range_start);
op_RANGE_NEXT : {
    sky_value *state = A;
    double counter = state[0].number += state[2].number;
    if (!(state[2].number > 0 ? counter < state[1].number : counter > state[1].number))
        NEXT();
    CHARGE(in->amount);
    put_number(vm, &state[3], counter);
    JUMP();
}
op_RANGE_UP : {
    sky_value *state = A;
    double counter = state[0].number += state[2].number;
    if (SKY_UNLIKELY(!(counter < state[1].number)))
        NEXT();
    CHARGE(in->amount);
    put_number(vm, &state[3], counter);
    JUMP();
}
op_EACH_START:
    if (!sky_run_each_start(vm, frame, in))
        goto failed;
    JUMP();
op_EACH_NEXT : {
    sky_value *state = A;
    uint32_t cursor = (uint32_t)state[1].number;
    if (state->kind != SKY_LIST || in->flags & SKY_PAIRS || cursor == state->list->count)
        SLOW_BRANCH(sky_run_each_next);
    state[2].number = ++state[1].number;
    CHARGE(in->amount);
    put(vm, &state[3], sky_retain(load(&state->list->items[cursor])));
    JUMP();
}
op_EVERY:
op_AFTER:
    SLOW_BRANCH(sky_run_timer);

    /* Calls, and the ends of a run */
op_CALL:
    CHARGE(in->function->cost);
    if (SKY_UNLIKELY(call == vm->calls + SKY_MAX_CALL_DEPTH) && !fail_call_depth(vm))
        goto failed;
    *call++ = in;
    frame = A;
    in = in->function->code;
    DISPATCH();
op_RETURN : {
    sky_value result = take(A);
    sky_let_go(vm->heap, frame, in->c);
    store(frame, result);
    in = *--call;
    frame = (sky_value *)((char *)frame - in->a);
    NEXT();
}
op_WAIT:
    if (!sky_run_wait(vm, frame, in))
        goto failed;
    vm->at = in;
    return SKY_WAITING;
op_END:
    sky_let_go(vm->heap, vm->stack, (size_t)(frame - vm->stack) + in->c);
    return SKY_FINISHED;
op_GO_TO:
    sky_let_go(vm->heap, vm->stack, (size_t)(frame - vm->stack) + in->c);
    vm->at = in;
    return SKY_CHANGING_STATE;

out_of_steps:
    sky_vm_fail_budget(vm);
failed:
    sky_let_go(vm->heap, vm->stack, (size_t)(frame - vm->stack) + SKY_MAX_REGISTERS);
    vm->at = in;
    return SKY_FAILED;
}
