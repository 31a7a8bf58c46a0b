/* The start of every translated program. It includes nothing, so it compiles quickly and on any machine. Each
 * function does what its namesake in vm/fast_paths.h or vm/lanes.h does. */

typedef __UINT32_TYPE__ u32;
typedef __UINT64_TYPE__ u64;
typedef __INT64_TYPE__ i64;
typedef __SIZE_TYPE__ size;
typedef float lanes __attribute__((vector_size(16)));
typedef u32 lane_bits __attribute__((vector_size(16)));
typedef u64 lane_pairs __attribute__((vector_size(16)));
typedef float two_floats __attribute__((vector_size(8), aligned(4)));
typedef struct machine machine;

/* Memory that is written here is always used as one type, or else as this. So the C compiler knows that a new
 * number or position leaves kinds and pointers as they were. */
typedef u64 any_bits __attribute__((may_alias));

/* Without a union, so that a C compiler keeps it in two registers. */
typedef struct value {
    u64 bits, tail;
} value;

typedef struct instruction {
    u64 head;
    const char *operand;
} instruction;

/* How a fn or a handler ended: with these steps left, or else with the outcome ~steps. */
typedef struct ending {
    i64 steps;
    double number; /* the result of a fn that gives nothing but numbers */
} ending;

typedef struct services {
    int (*take_over)(machine *vm, value *frame, const instruction *in, size depth);
    int (*fail)(machine *vm, value *frame, const instruction *in);
    void (*destroy)(machine *vm, char *object, u32 kind);
    u32 (*find)(const char *table, char *key);
    _Bool (*renew)(char *cue);
    _Bool (*permits)(machine *vm, const instruction *in);
    _Bool (*wait)(machine *vm, value *frame, const instruction *in);
    int (*decide)(machine *vm, value *frame, const instruction *in);
    _Bool (*steps[])(machine *vm, value *frame, const instruction *in);
} services;

typedef _Bool builtin(machine *vm, const value *args, size count, value *result);
typedef double of_number(double x);
typedef _Bool getter(machine *vm, char *entity, value *result);

#define INLINE static inline __attribute__((always_inline, unused))
#define COLD static __attribute__((noinline, cold, unused))
#define LIKELY(x) __builtin_expect(!!(x), 1)
#define UNLIKELY(x) __builtin_expect(!!(x), 0)
#define AT(type, base, offset) (*(type *)((char *)(base) + (offset)))

#define NO_SLOT (~(u32)0)
#define ENGINE AT(const services *, vm, vm_services)
#define STEPS AT(i64, vm, vm_steps)
#define SCRIPT AT(char *, vm, vm_script)
#define VARS AT(value *, AT(char *, script, script_vars), table_values)
#define SLOTS AT(u32 *, script, script_slots)
#define VAR(index) (vars + slots[index])
#define KIND(v) ((u32)((v).tail >> 32))
#define OBJECT(v) ((char *)(v).bits)
#define REFERENCES(v) AT(u32, OBJECT(v), object_references)
#define SIZE(v) AT(size, OBJECT(v), object_size)
#define COUNT(v) AT(u32, OBJECT(v), list_count)
#define ITEMS(v) AT(value *, OBJECT(v), list_items)
#define TABLE(type, map, member) AT(type, OBJECT(map), map_table + table_##member)
#define NAME_OF(member) AT(char *, member, member_name)
#define FIRST_MEMBER(path) AT(char *, path, path_steps + path_step_member)

/* Around a call of the engine, which may charge steps, and may move the vars by adding one. */
#define OUTSIDE(call) (STEPS = steps, answer = (call), steps = STEPS, vars = VARS, answer)

/* Values */

INLINE value load(const value *from)
{
    return (value){AT(any_bits, from, 0), AT(any_bits, from, 8)};
}

INLINE void store(value *to, value v)
{
    AT(any_bits, to, 0) = v.bits;
    AT(any_bits, to, 8) = v.tail;
}

INLINE value plain_value(u32 kind, u64 bits)
{
    return (value){bits, (u64)kind << 32};
}

INLINE u64 bits_of(double number)
{
    return (union { double number; u64 bits; }){number}.bits;
}

INLINE value number_value(double number)
{
    return plain_value(NUMBER, bits_of(number));
}

INLINE double number_of_bits(u64 bits)
{
    return (union { u64 bits; double number; }){bits}.number;
}

INLINE double number_of(value v)
{
    return number_of_bits(v.bits);
}

INLINE value retain(value v)
{
    if (KIND(v) & COUNTED)
        REFERENCES(v)++;
    return v;
}

INLINE void release(machine *vm, value v)
{
    if (UNLIKELY(KIND(v) & COUNTED) && --REFERENCES(v) == 0)
        ENGINE->destroy(vm, OBJECT(v), KIND(v));
}

/* Registers: the C variable, and its slot in the frame */

INLINE void hold(value *reg, value *slot, value v)
{
    *reg = v;
    if (KIND(v) & COUNTED)
        store(slot, v);
}

INLINE value take(value *reg, value *slot)
{
    value v = *reg;
    *reg = plain_value(NONE, 0);
    if (KIND(v) & COUNTED)
        store(slot, *reg);
    return v;
}

INLINE void let_go(machine *vm, value *reg, value *slot)
{
    release(vm, take(reg, slot));
}

/* Vars */

INLINE _Bool holds_number(const value *var)
{
    return AT(u32, var, 12) == NUMBER;
}

INLINE void put(machine *vm, value *to, value v)
{
    release(vm, load(to));
    store(to, v);
}

INLINE void put_number(machine *vm, value *to, double number)
{
    if (LIKELY(holds_number(to)))
        AT(double, to, 0) = number;
    else
        put(vm, to, number_value(number));
}

INLINE value reading(const value *var)
{
    value v = load(var);
    if (UNLIKELY(KIND(v) == STORED))
        return load(&AT(value, OBJECT(v), stored_reading));
    return KIND(v) ? v : plain_value(NONE, 0);
}

/* Numbers and vectors */

/* Adding 2^52 leaves a whole number in the low bits. It takes -0 for none. */
INLINE _Bool is_whole_below(double number, u64 limit, u64 *whole)
{
    double shifted = number + 0x1p52;
    *whole = bits_of(shifted) - bits_of(0x1p52);
    return LIKELY(*whole < limit) && LIKELY(bits_of(shifted - 0x1p52) == bits_of(number));
}

INLINE double modulo(double a, double b)
{
    u64 whole_a, whole_b;
    if (LIKELY(is_whole_below(a, 1ull << 32, &whole_a) && is_whole_below(b, 1ull << 32, &whole_b) && whole_b))
        return (u32)whole_a % (u32)whole_b;
    return __builtin_fmod(a, b);
}

INLINE lanes lanes_of(value vector)
{
    return (lanes)(lane_pairs){vector.bits, (u32)vector.tail};
}

INLINE value vector_value(lanes v)
{
    return (value){((lane_pairs)v)[0], (u64)VECTOR << 32 | ((lane_bits)v)[2]};
}

INLINE lanes load_vec3(const char *from)
{
    two_floats first = AT(two_floats, from, 0);
    return (lanes){first[0], first[1], AT(float, from, 8)};
}

INLINE void store_vec3(char *to, lanes v)
{
    AT(two_floats, to, 0) = (two_floats){v[0], v[1]};
    AT(float, to, 8) = v[2];
}

INLINE float dot(lanes a, lanes b)
{
    lanes products = a * b;
    return products[0] + products[1] + products[2];
}

INLINE float length(lanes v)
{
    return __builtin_sqrtf(dot(v, v));
}

INLINE lanes cross(lanes a, lanes b)
{
    return (lanes){a[1], a[2], a[0], a[3]} * (lanes){b[2], b[0], b[1], b[3]} -
           (lanes){a[2], a[0], a[1], a[3]} * (lanes){b[1], b[2], b[0], b[3]};
}

/* Lists and maps. Whatever looks for a place tells whether it has found one. */

INLINE _Bool find_item_at(value list, u64 index, value **place)
{
    if (UNLIKELY(index >= COUNT(list)))
        return 0;
    *place = ITEMS(list) + index;
    return 1;
}

INLINE _Bool find_item(value list, double index, value **place)
{
    u64 whole;
    return is_whole_below(index, COUNT(list), &whole) && find_item_at(list, whole, place);
}

INLINE _Bool find_member(value map, const char *name, value **place)
{
    for (u32 slot = 0, slots = TABLE(u32, map, slots); slot < slots && slot < 8; slot++) {
        if (TABLE(char **, map, keys)[slot] == name) {
            *place = TABLE(value *, map, values) + slot;
            return 1;
        }
    }
    return 0;
}

INLINE _Bool is_free_key(value key)
{
    return SIZE(key) < BYTES_PER_STEP;
}

INLINE _Bool find_key(machine *vm, value map, value key, value **place)
{
    u32 slot = AT(unsigned char, OBJECT(key), object_last_slot);
    if (UNLIKELY(slot >= TABLE(u32, map, slots)) || UNLIKELY(TABLE(char **, map, keys)[slot] != OBJECT(key))) {
        slot = ENGINE->find(OBJECT(map) + map_table, OBJECT(key));
        if (slot == NO_SLOT)
            return 0;
    }
    *place = TABLE(value *, map, values) + slot;
    return 1;
}

/* Moves the cursor on to an entry, if one is left. */
INLINE _Bool find_entry(value map, u64 cursor, u64 *slot)
{
    for (*slot = cursor; *slot < TABLE(u32, map, slots); ++*slot) {
        if (TABLE(char **, map, keys)[*slot])
            return 1;
    }
    return 0;
}

INLINE _Bool is_plain_place(value root, const value *place)
{
    return REFERENCES(root) == 1 && !(AT(u32, place, 12) & COUNTED);
}

INLINE _Bool has_room(value list)
{
    return REFERENCES(list) == 1 && COUNT(list) < AT(u32, OBJECT(list), list_capacity) &&
           SIZE(list) + ITEM_SIZE <= MAX_VALUE_SIZE;
}

INLINE void push(value list, value item)
{
    SIZE(list) += ITEM_SIZE;
    store(ITEMS(list) + COUNT(list)++, item);
}

/* The engine's functions */

INLINE ending ended(int outcome)
{
    return (ending){~(i64)outcome};
}

COLD ending hand_over(machine *vm, value *frame, const instruction *in, size depth, i64 steps)
{
    STEPS = steps;
    return ended(ENGINE->take_over(vm, frame, in, depth));
}

COLD ending fail(machine *vm, value *frame, const instruction *in)
{
    return ended(ENGINE->fail(vm, frame, in));
}

INLINE _Bool step(machine *vm, value *frame, const instruction *in, int op)
{
    AT(const instruction *, vm, vm_at) = in;
    return ENGINE->steps[op](vm, frame, in);
}

/* A fn that `on frame` calls may serve a tick as well, and then has no guard. */
INLINE _Bool is_permitted(machine *vm, const instruction *in)
{
    return !AT(char *, vm, vm_watcher) || ENGINE->permits(vm, in);
}

INLINE _Bool call_builtin(machine *vm, const instruction *in, const value *args, size count, value *result)
{
    store(result, plain_value(NONE, 0));
    AT(const instruction *, vm, vm_at) = in;
    if (LIKELY(AT(builtin *, in->operand, call_site_call)(vm, args, count, result)))
        return 1;
    release(vm, load(result));
    return 0;
}

INLINE _Bool get_property(machine *vm, const instruction *in, value *result)
{
    getter *get = AT(getter *, AT(char *, in->operand, member_property), property_get);
    return get(vm, AT(char *, SCRIPT, script_entity), result);
}

/* What the engine calls: see sky_native_entry and sky_native_line */

INLINE int outcome_of(machine *vm, ending end)
{
    if (UNLIKELY(end.steps < 0))
        return (int)~end.steps;
    STEPS = end.steps;
    return FINISHED;
}

INLINE _Bool is_current(const char *cue, const char *heap)
{
    return LIKELY(AT(u64, cue, cue_epoch) == AT(u64, heap, heap_epoch));
}

INLINE _Bool follows(machine *vm, char *cue, const char *heap)
{
    return LIKELY(AT(char *, cue, cue_script)) && (is_current(cue, heap) || ENGINE->renew(cue));
}

INLINE void prefetch(const char *present, int reach)
{
    const char *cue = present + CUES_AHEAD * cue_size;
    __builtin_prefetch(AT(value *, cue, cue_vars));
    if (reach >= REACHES_SCRIPT)
        __builtin_prefetch(AT(char *, cue, cue_script) + script_dt);
    if (reach >= REACHES_ENTITY)
        __builtin_prefetch(AT(_Bool *, cue, cue_is_active));
}

#define CUED_VARS (is_current(cue, heap) ? AT(value *, cue, cue_vars) : VARS)
#define MACHINE(type, behavior, member) AT(type, machines, behavior * machine_size + machine_##member)

/* Accounts for a run in a line, unless it is one that the engine has to see to. */
INLINE _Bool goes_on(ending end, i64 cost, i64 *tick_steps)
{
    i64 used = RUN_STEPS - end.steps + cost;
    i64 left = *tick_steps - (used > LEAST_RUN_STEPS ? used : LEAST_RUN_STEPS);
    if (UNLIKELY(end.steps < 0) || UNLIKELY(left <= 0))
        return 0;
    *tick_steps = left;
    return 1;
}

INLINE int leave_line(machine *vm, char *line, char *cue, size turns, i64 tick_steps, ending end)
{
    AT(char *, line, line_cue) = cue;
    AT(size, line, line_progress) = turns;
    AT(i64, vm, vm_tick_steps) = tick_steps;
    return outcome_of(vm, end);
}
