/* The interpreter loop. Each instruction ends in a jump of its own through a table of labels, which lets the
 * CPU learn what tends to follow what. */
#include "value/convert.h"
#include "wander/vm/fast_paths.h"

static bool fail_call_depth(sky_vm *vm)
{
    sky_error_set(&vm->error, SKY_ERR_CALL_DEPTH, "calls nest more than %d deep", SKY_MAX_CALL_DEPTH);
    return sky_hint(&vm->error, "look for a fn that calls itself without end");
}

static inline void show_place(sky_vm *vm, const sky_instruction *in, sky_value *frame,
                              const sky_instruction *const *call)
{
    vm->at = in;
    vm->registers = frame;
    vm->depth = (size_t)(call - vm->calls);
}

#define A sky_register_at(frame, in->a)
#define B sky_register_at(frame, in->b)
#define C sky_register_at(frame, in->c)
#define D sky_register_at(frame, in->d)
#define K (in->number)
#define VAR(index) (&vars[slots[index]])
#define PATH_START \
    (in->path->from_var ? VAR(in->path->root) : sky_register_at(frame, (sky_register)in->path->root))

#define OP(name) op_##name:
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
#define SLOW_WRITE(path) \
    do { \
        if (SKY_UNLIKELY(!path(vm, frame, in))) \
            goto failed; \
        vars = vars_of(vm->script); \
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
#define CALL_BUILTIN(args, count, gathered) \
    do { \
        sky_value result = sky_none(); \
        vm->at = in; \
        bool ok = in->site->call(vm, args, count, &result); \
        if (SKY_UNLIKELY(!ok)) { \
            sky_release(vm->heap, result); \
            goto failed; \
        } \
        assert(result.kind & in->site->builtin->result); \
        vars = vars_of(vm->script); \
        sky_let_go(vm->heap, args, gathered); \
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
#define WATCH(name) &&watch,
    static const void *const plain[] = {SKY_OPCODES(LABEL)}, *const watched[] = {SKY_OPCODES(WATCH)};
#undef LABEL
#undef WATCH
    const void *const *labels = plain;
    const sky_instruction *in = code, **call = vm->calls;
    sky_value *frame = vm->stack, *vars = vars_of(vm->script);
    const uint32_t *slots = vm->script->slots;
    if (SKY_LIKELY(!vm->watcher))
        DISPATCH();

    labels = watched;
    if (!code) {
        in = vm->at;
        frame = vm->registers;
        call += vm->depth;
        if (vm->hold.has_failed)
            goto unwind;
        goto *plain[in->op];
    }
    if (in->op == SKY_OP_TAKE_OVER)
        goto op_TAKE_OVER;
    vm->watched_runs++;
watch:
    show_place(vm, in, frame, call);
    switch (vm->watcher->before(vm->watcher, vm)) {
    case SKY_PROCEED:
        goto *plain[in->op];
    case SKY_HALT:
        vm->hold.has_failed = false;
        return SKY_HELD;
    case SKY_REFUSE:
        goto failed;
    }

    /* Moving values */
    OP(COPY) {
        RESULT(sky_retain(load(B)));
    }
    OP(TAKE) {
        RESULT(take(B));
    }
    OP(NUMBER) {
        NUMBER_RESULT(K);
    }
    OP(CONSTANT) {
        RESULT(sky_retain(load(in->constant)));
    }
    OP(CLEAR) {
        sky_let_go(vm->heap, A, in->c);
        NEXT();
    }
    OP(LOAD_VAR) {
        const sky_value *var = VAR(in->index);
        if (SKY_LIKELY(var->kind & (SKY_ANY & ~SKY_COUNTED)))
            RESULT(load(var));
        if (in->flags & SKY_FEEDS_NEXT && in[1].op == SKY_OP_IN) {
            const sky_value *key = sky_register_at(frame, in[1].a);
            if (can_look_up(var, key)) {
                in++;
                BRANCH(look_up(var, key) != NULL);
            }
        } else if (in->flags & SKY_FEEDS_NEXT) {
            const sky_value *item = plain_place_at(var, sky_register_at(frame, in[1].c));
            if (item) {
                in++;
                RESULT(sky_retain(load(item)));
            }
        }
        RESULT(sky_retain(sky_var_reading(load(var))));
    }
    OP(STORE_VAR) {
        if (SKY_LIKELY(A->kind == SKY_NUMBER))
            put_number(vm, VAR(in->index), A->number);
        else
            put(vm, VAR(in->index), in->flags & SKY_SPENDS_A ? take(A) : sky_retain(load(A)));
        NEXT();
    }
    OP(BUMP_VAR) {
        sky_value *var = VAR(in->index);
        if (SKY_UNLIKELY(var->kind != SKY_NUMBER))
            goto op_LOAD_VAR;
        var->number += K;
        in += 3;
        DISPATCH();
    }
    OP(SELF) {
        RESULT(load(&vm->script->self));
    }
    OP(DT) {
        NUMBER_RESULT(vm->script->dt);
    }
    OP(CONTEXT) {
        if (in->index == SKY_CONTEXT_FRAME)
            NUMBER_RESULT((double)(int64_t)sky_vm_game_frame(vm));
        SLOW(sky_run_context);
    }

    /* Arithmetic */
    OP(ADD) {
        if (SKY_LIKELY(BOTH(B, C, SKY_NUMBER)))
            NUMBER_RESULT(B->number + C->number);
        if (BOTH(B, C, SKY_VECTOR))
            VECTOR_RESULT(LANES(B) + LANES(C));
        SLOW(sky_run_arithmetic);
    }
    OP(SUBTRACT) {
        if (SKY_LIKELY(BOTH(B, C, SKY_NUMBER)))
            NUMBER_RESULT(B->number - C->number);
        if (BOTH(B, C, SKY_VECTOR))
            VECTOR_RESULT(LANES(B) - LANES(C));
        SLOW(sky_run_arithmetic);
    }
    OP(MULTIPLY) {
        if (SKY_LIKELY(BOTH(B, C, SKY_NUMBER)))
            NUMBER_RESULT(B->number * C->number);
        if (B->kind == SKY_VECTOR && C->kind == SKY_NUMBER)
            VECTOR_RESULT(LANES(B) * (float)C->number);
        SLOW(sky_run_arithmetic);
    }
    OP(DIVIDE) {
        if (SKY_LIKELY(BOTH(B, C, SKY_NUMBER) && C->number != 0))
            NUMBER_RESULT(B->number / C->number);
        SLOW(sky_run_arithmetic);
    }
    OP(MODULO) {
        if (SKY_LIKELY(BOTH(B, C, SKY_NUMBER) && C->number != 0))
            NUMBER_RESULT(modulo(B->number, C->number));
        SLOW(sky_run_arithmetic);
    }
    OP(ADD_K) {
        if (SKY_LIKELY(B->kind == SKY_NUMBER))
            NUMBER_RESULT(B->number + K);
        SLOW(sky_run_arithmetic);
    }
    OP(SUBTRACT_K) {
        if (SKY_LIKELY(B->kind == SKY_NUMBER))
            NUMBER_RESULT(B->number - K);
        SLOW(sky_run_arithmetic);
    }
    OP(MULTIPLY_K) {
        if (SKY_LIKELY(B->kind == SKY_NUMBER))
            NUMBER_RESULT(B->number * K);
        if (B->kind == SKY_VECTOR)
            VECTOR_RESULT(LANES(B) * (float)K);
        SLOW(sky_run_arithmetic);
    }
    OP(DIVIDE_K) { /* K is never 0 */
        if (SKY_LIKELY(B->kind == SKY_NUMBER))
            NUMBER_RESULT(B->number / K);
        SLOW(sky_run_arithmetic);
    }
    OP(MODULO_K) {
        if (SKY_LIKELY(B->kind == SKY_NUMBER))
            NUMBER_RESULT(modulo(B->number, K));
        SLOW(sky_run_arithmetic);
    }
    OP(MULTIPLY_K_ADD) {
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
    }
    OP(BLEND) {
        const sky_value *second = sky_register_at(frame, in[1].b);
        if (SKY_LIKELY(BOTH(B, second, SKY_NUMBER))) {
            double sum = B->number * K + second->number * in[1].number;
            in += 2;
            NUMBER_RESULT(sum);
        }
        if (BOTH(B, second, SKY_VECTOR)) {
            sky_lanes sum = LANES(B) * (float)K + LANES(second) * (float)in[1].number;
            in += 2;
            VECTOR_RESULT(sum);
        }
        goto op_MULTIPLY_K;
    }
    OP(MULTIPLY_ADD) {
        if (SKY_LIKELY(BOTH(B, C, SKY_NUMBER) & D->kind)) {
            double sum = B->number * C->number + D->number;
            in++;
            NUMBER_RESULT(sum);
        }
        goto op_MULTIPLY;
    }
    OP(NEGATE) {
        if (SKY_LIKELY(B->kind == SKY_NUMBER))
            NUMBER_RESULT(-B->number);
        SLOW(sky_run_negate);
    }

    /* Making values */
    OP(VECTOR) {
        if (SKY_LIKELY(BOTH(B, C, SKY_NUMBER) & D->kind))
            VECTOR_RESULT(((sky_lanes){(float)B->number, (float)C->number, (float)D->number}));
        SLOW(sky_run_tuple);
    }
    OP(VECTOR_1) {
        if (SKY_LIKELY(B->kind == SKY_NUMBER))
            VECTOR_RESULT(sky_lanes_of(vector_with(in, (float)B->number)));
        SLOW(sky_run_tuple);
    }
    OP(COLOR) {
        SLOW(sky_run_tuple);
    }
    OP(LIST) {
        SLOW(sky_run_list);
    }
    OP(MAP) {
        SLOW(sky_run_map);
    }
    OP(TEXT) {
        SLOW(sky_run_text);
    }

    /* Parts of values */
    OP(MEMBER) {
        const sky_part *part = in->member->part;
        if (B->kind == SKY_VECTOR && part && part->owners == SKY_VECTOR)
            NUMBER_RESULT(part->index == 0 ? B->x : part->index == 1 ? B->y : B->z);
        if (B->kind == SKY_LIST && part && part->owners & SKY_LIST && !in->flags)
            NUMBER_RESULT(B->list->count);
        const sky_value *item = in->flags ? NULL : plain_member(B, in->member);
        if (item)
            RESULT(sky_retain(load(item)));
        SLOW(sky_run_member);
    }
    OP(PROPERTY) {
        size_t offset = in->member->property->vector_offset;
        const float *axes = (const float *)((const char *)vm->script->entity + offset);
        if (in->flags & SKY_FEEDS_NEXT) {
            in++;
            NUMBER_RESULT(axes[in->member->part->index]);
        }
        if (offset)
            VECTOR_RESULT(((sky_lanes){axes[0], axes[1], axes[2]}));
        sky_value result;
        if (SKY_UNLIKELY(!in->member->property->get(vm, vm->script->entity, &result)))
            goto failed;
        RESULT(load(&result));
    }
    OP(FIELD) {
        SLOW(sky_run_field);
    }
    OP(INDEX) {
        const sky_value *item = plain_item(B, C);
        if (SKY_UNLIKELY(!item) &&
            (in->flags & SKY_SPENDS_C || !can_look_up(B, C) || !(item = look_up(B, C))))
            SLOW(sky_run_index);
        sky_value result = sky_retain(load(item));
        if (in->flags & SKY_SPENDS_B)
            sky_let_go(vm->heap, B, 1);
        RESULT(result);
    }
    OP(STORE_PATH) {
        sky_value *place = A->kind & SKY_COUNTED ? NULL : plain_place(PATH_START, frame, in->path);
        if (!place)
            SLOW_WRITE(sky_run_store_path);
        store(place, load(A));
        NEXT();
    }
    OP(MUTATE) {
        SLOW_WRITE(sky_run_mutate);
    }
    OP(PUSH) {
        const sky_value *list = PATH_START;
        if (SKY_UNLIKELY(A->kind & SKY_COUNTED || !has_room(list)))
            SLOW_WRITE(sky_run_store_path);
        list->object->size += SKY_ITEM_SIZE;
        store(&list->list->items[list->list->count++], load(A));
        NEXT();
    }

    /* Builtins */
    OP(BUILTIN_3) {
        if (SKY_UNLIKELY(!accepts_three(in->site, B)))
            goto op_BUILTIN;
        CALL_BUILTIN(B, 3, 3);
    }
    OP(BUILTIN) {
        vm->at = in;
        SLOW_WRITE(sky_run_builtin);
    }
    OP(BUILTIN_1) {
        if (in->site->of_number && B->kind == SKY_NUMBER)
            NUMBER_RESULT(in->site->of_number(B->number));
        if (SKY_UNLIKELY(!(B->kind & in->site->accepts[0])))
            goto op_BUILTIN;
        CALL_BUILTIN(B, 1, 0);
    }
    OP(BUILTIN_2) {
        if (SKY_UNLIKELY(!(B->kind & in->site->accepts[0]) || !(C->kind & in->site->accepts[1])))
            goto op_BUILTIN;
        sky_value pair[2];
        store(&pair[0], load(B));
        store(&pair[1], load(C));
        CALL_BUILTIN(pair, 2, 0);
    }

    OP(ABS) {
        if (SKY_LIKELY(B->kind == SKY_NUMBER))
            NUMBER_RESULT(fabs(B->number));
        goto op_BUILTIN;
    }
    OP(FLOOR) {
        if (SKY_LIKELY(B->kind == SKY_NUMBER))
            NUMBER_RESULT(floor(B->number));
        goto op_BUILTIN;
    }
    OP(SQRT) {
        if (SKY_LIKELY(B->kind == SKY_NUMBER && B->number >= 0))
            NUMBER_RESULT(sqrt(B->number));
        goto op_BUILTIN;
    }
    OP(MIN) {
        if (SKY_LIKELY(BOTH(B, C, SKY_NUMBER)))
            NUMBER_RESULT(SKY_MIN(C->number, B->number));
        goto op_BUILTIN;
    }
    OP(MAX) {
        if (SKY_LIKELY(BOTH(B, C, SKY_NUMBER)))
            NUMBER_RESULT(SKY_MAX(C->number, B->number));
        goto op_BUILTIN;
    }
    OP(LENGTH) {
        if (SKY_LIKELY(B->kind == SKY_VECTOR))
            NUMBER_RESULT(sky_vec3_length(VEC(B)));
        goto op_BUILTIN;
    }
    OP(NORMALIZE) {
        float length = B->kind == SKY_VECTOR ? sky_vec3_length(VEC(B)) : 0;
        if (SKY_LIKELY(length > SKY_SHORTEST_DIRECTION))
            VECTOR_RESULT(LANES(B) / length);
        goto op_BUILTIN;
    }
    OP(DOT) {
        if (SKY_LIKELY(BOTH(B, C, SKY_VECTOR)))
            NUMBER_RESULT(sky_vec3_dot(VEC(B), VEC(C)));
        goto op_BUILTIN;
    }
    OP(CROSS) {
        if (SKY_LIKELY(BOTH(B, C, SKY_VECTOR)))
            VECTOR_RESULT(sky_lanes_cross(LANES(B), LANES(C)));
        goto op_BUILTIN;
    }

    /* Branches */
    OP(JUMP) {
        JUMP();
    }
    OP(TEST) {
        if (SKY_LIKELY(A->kind == SKY_BOOL))
            BRANCH(A->boolean);
        SLOW_BRANCH(sky_run_comparison);
    }
    OP(LESS) {
        if (SKY_LIKELY(BOTH(A, D, SKY_NUMBER)))
            BRANCH(A->number < D->number);
        SLOW_BRANCH(sky_run_comparison);
    }
    OP(LESS_EQUAL) {
        if (SKY_LIKELY(BOTH(A, D, SKY_NUMBER)))
            BRANCH(A->number <= D->number);
        SLOW_BRANCH(sky_run_comparison);
    }
    OP(EQUAL) {
        if (BOTH(A, D, SKY_NUMBER))
            BRANCH(A->number == D->number);
        SLOW_BRANCH(sky_run_comparison);
    }
    OP(IN) {
        if (!can_look_up(D, A))
            SLOW_BRANCH(sky_run_comparison);
        bool is_there = look_up(D, A) != NULL;
        sky_spend(vm, frame, in);
        BRANCH(is_there);
    }
    OP(LESS_K) {
        if (SKY_LIKELY(A->kind == SKY_NUMBER))
            BRANCH(A->number < K);
        SLOW_BRANCH(sky_run_comparison);
    }
    OP(LESS_EQUAL_K) {
        if (SKY_LIKELY(A->kind == SKY_NUMBER))
            BRANCH(A->number <= K);
        SLOW_BRANCH(sky_run_comparison);
    }
    OP(GREATER_K) {
        if (SKY_LIKELY(A->kind == SKY_NUMBER))
            BRANCH(A->number > K);
        SLOW_BRANCH(sky_run_comparison);
    }
    OP(GREATER_EQUAL_K) {
        if (SKY_LIKELY(A->kind == SKY_NUMBER))
            BRANCH(A->number >= K);
        SLOW_BRANCH(sky_run_comparison);
    }
    OP(EQUAL_K) {
        if (SKY_LIKELY(A->kind == SKY_NUMBER))
            BRANCH(A->number == K);
        SLOW_BRANCH(sky_run_comparison);
    }

    /* Loops */
    OP(CHARGE) {
        CHARGE(in->amount);
        NEXT();
    }
    OP(RANGE_START) {
        SLOW_BRANCH(sky_run_range_start);
    }
    OP(RANGE_NEXT) {
        sky_value *state = A;
        double counter = state[0].number += state[2].number;
        if (!(state[2].number > 0 ? counter < state[1].number : counter > state[1].number))
            NEXT();
        CHARGE(in->amount);
        put_number(vm, &state[3], counter);
        JUMP();
    }
    OP(RANGE_UP) {
        sky_value *state = A;
        double counter = state[0].number += state[2].number;
        if (SKY_UNLIKELY(!(counter < state[1].number)))
            NEXT();
        CHARGE(in->amount);
        put_number(vm, &state[3], counter);
        JUMP();
    }
    OP(EACH_START) {
        sky_value *state = A;
        if (SKY_LIKELY(state->kind & (SKY_LIST | SKY_MAP))) {
            put_number(vm, &state[1], 0);
            put_number(vm, &state[2], 0);
        } else if (!sky_run_each_start(vm, frame, in)) {
            goto failed;
        }
        JUMP();
    }
    OP(EACH_NEXT) {
        sky_value *state = A;
        uint32_t cursor = (uint32_t)state[1].number;
        if (state->kind == SKY_MAP && in->flags & SKY_PAIRS) {
            const sky_table *table = &state->map->table;
            while (cursor < table->slots && !table->keys[cursor])
                cursor++;
            if (cursor == table->slots)
                NEXT();
            state[1].number = cursor + 1;
            state[2].number++;
            CHARGE(in->amount);
            if (!(in->flags & SKY_IGNORES_KEY) || vm->watcher)
                put(vm, &state[3], sky_string_value(sky_string_retain(table->keys[cursor])));
            put(vm, &state[4], sky_retain(load(&table->values[cursor])));
            JUMP();
        }
        if (state->kind != SKY_LIST || in->flags & SKY_PAIRS)
            SLOW_BRANCH(sky_run_each_next);
        if (cursor == state->list->count)
            NEXT();
        state[2].number = ++state[1].number;
        CHARGE(in->amount);
        put(vm, &state[3], sky_retain(load(&state->list->items[cursor])));
        JUMP();
    }
    OP(EVERY) {
        goto op_AFTER;
    }
    OP(AFTER) {
        SLOW_BRANCH(sky_run_timer);
    }

    /* Calls, and the ends of a run */
    OP(CALL) {
        CHARGE(in->function->cost);
        if (SKY_UNLIKELY(call == vm->calls + SKY_MAX_CALL_DEPTH) && !fail_call_depth(vm))
            goto failed;
        *call++ = in;
        frame = A;
        in = in->function->code;
        DISPATCH();
    }
    OP(RETURN) {
        sky_value result = take(A);
        sky_let_go(vm->heap, frame, in->c);
        store(frame, result);
        in = *--call;
        frame = (sky_value *)((char *)frame - in->a);
        NEXT();
    }
    OP(WAIT) {
        if (!sky_run_wait(vm, frame, in))
            goto failed;
        vm->at = in;
        return SKY_WAITING;
    }
    OP(END) {
        sky_let_go(vm->heap, vm->stack, (size_t)(frame - vm->stack) + in->c);
        if (!vm->line || !move_along(vm, vm->line))
            return SKY_FINISHED;
        vars = vm->line->cue->vars;
        in = vm->line->handler->function.code;
        frame = vm->stack;
        call = vm->calls;
        DISPATCH();
    }
    OP(GO_TO) {
        sky_let_go(vm->heap, vm->stack, (size_t)(frame - vm->stack) + in->c);
        vm->at = in;
        return SKY_CHANGING_STATE;
    }
    OP(TAKE_OVER) {
        in = vm->at;
        frame = vm->registers;
        call += vm->depth;
        DISPATCH();
    }
    OP(HAND_BACK) {
        return SKY_RETURNED;
    }

out_of_steps:
    sky_vm_fail_budget(vm);
failed:
    show_place(vm, in, frame, call);
    if (vm->watcher && vm->watcher->holds_failure && vm->watcher->holds_failure(vm->watcher, vm)) {
        vm->hold.has_failed = true;
        return SKY_HELD;
    }
unwind:
    sky_let_go(vm->heap, vm->stack, (size_t)(frame - vm->stack) + SKY_MAX_REGISTERS);
    return SKY_FAILED;
}
