/* The start of every translated program. It includes nothing, so it compiles quickly and on any machine. Each
 * function does what its namesake in vm/fast_paths.h or vm/lanes.h does. */

typedef __UINT32_TYPE__ u32;
typedef __UINT64_TYPE__ u64;
typedef __SIZE_TYPE__ size;
typedef float lanes __attribute__((vector_size(16)));
typedef u32 lane_bits __attribute__((vector_size(16)));
typedef u64 lane_pairs __attribute__((vector_size(16)));
typedef struct machine machine;

typedef struct value {
    union {
        u64 bits;
        _Bool boolean;
        double number;
        char *object;
    };
    union {
        struct {
            u32 third, kind;
        };
        u64 tail;
    };
} value;

typedef struct instruction {
    u64 head;
    const char *operand;
} instruction;

typedef struct services {
    _Bool (*step)(machine *vm, value *frame, const instruction *in);
    int (*decide)(machine *vm, value *frame, const instruction *in);
    int (*take_over)(machine *vm, value *frame, const instruction *in, size depth);
    int (*fail)(machine *vm, value *frame, const instruction *in);
    void (*destroy)(machine *vm, char *object, u32 kind);
} services;

typedef _Bool builtin(machine *vm, const value *args, size count, value *result);
typedef _Bool getter(machine *vm, char *entity, value *result);

#define INLINE static inline __attribute__((always_inline, unused))
#define LIKELY(x) __builtin_expect(!!(x), 1)
#define UNLIKELY(x) __builtin_expect(!!(x), 0)
#define AT(type, base, offset) (*(type *)((char *)(base) + (offset)))

#define ENGINE AT(const services *, vm, vm_services)
#define STEPS AT(__INT64_TYPE__, vm, vm_steps)
#define SCRIPT AT(char *, vm, vm_script)
#define VAR(index) (AT(value *, AT(char *, SCRIPT, script_vars), table_values) + AT(u32 *, SCRIPT, script_slots)[index])
#define REFERENCES(v) AT(u32, (v).object, object_references)
#define COUNT(v) AT(u32, (v).object, list_count)
#define ITEMS(v) AT(value *, (v).object, list_items)
#define NAME_OF(member) AT(char *, member, member_name)
#define FIRST_MEMBER(path) AT(char *, path, path_steps + path_step_member)

/* Values */

INLINE value load(const value *from)
{
    return (value){.bits = from->bits, .tail = from->tail};
}

INLINE void store(value *to, value v)
{
    to->bits = v.bits;
    to->tail = v.tail;
}

INLINE value plain_value(u32 kind, u64 bits)
{
    return (value){.bits = bits, .kind = kind};
}

INLINE value number_value(double number)
{
    return (value){.number = number, .kind = NUMBER};
}

INLINE double number_of_bits(u64 bits)
{
    return (value){.bits = bits}.number;
}

INLINE value retain(value v)
{
    if (v.kind & COUNTED)
        REFERENCES(v)++;
    return v;
}

INLINE void release(machine *vm, value v)
{
    if (UNLIKELY(v.kind & COUNTED) && --REFERENCES(v) == 0)
        ENGINE->destroy(vm, v.object, v.kind);
}

INLINE void let_go(machine *vm, value *place)
{
    if (place->kind & COUNTED) {
        release(vm, load(place));
        store(place, plain_value(NONE, 0));
    }
}

INLINE void put(machine *vm, value *to, value v)
{
    release(vm, load(to));
    store(to, v);
}

INLINE void put_number(machine *vm, value *to, double number)
{
    if (LIKELY(to->kind == NUMBER))
        to->number = number;
    else
        put(vm, to, number_value(number));
}

INLINE value take(value *from)
{
    value v = load(from);
    store(from, plain_value(NONE, 0));
    return v;
}

INLINE value reading(const value *var)
{
    if (UNLIKELY(var->kind == STORED))
        return load(&AT(value, var->object, stored_reading));
    return var->kind ? load(var) : plain_value(NONE, 0);
}

/* Numbers and vectors */

INLINE double modulo(double a, double b)
{
    if (a > 0 && a <= 2147483647 && b >= 1 && b <= 2147483647 && (int)a == a && (int)b == b)
        return (int)a % (int)b;
    return __builtin_fmod(a, b);
}

INLINE lanes lanes_of(value vector)
{
    return (lanes)(lane_pairs){vector.bits, vector.third};
}

INLINE value vector_value(lanes v)
{
    return (value){.bits = ((lane_pairs)v)[0], .third = ((lane_bits)v)[2], .kind = VECTOR};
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

/* Lists and maps */

INLINE value *plain_item(const value *list, double index)
{
    if (list->kind != LIST || !(index >= 0 && index < COUNT(*list)))
        return 0;
    u32 place = (u32)index;
    return place == index ? ITEMS(*list) + place : 0;
}

INLINE value *plain_member(const value *map, const char *name)
{
    if (map->kind != MAP)
        return 0;
    char *table = map->object + map_table;
    u32 slots = AT(u32, table, table_slots);
    for (u32 slot = 0; slot < slots && slot < 8; slot++) {
        if (AT(char **, table, table_keys)[slot] == name)
            return AT(value *, table, table_values) + slot;
    }
    return 0;
}

INLINE value *plain_place(const value *root, value *place)
{
    return place && REFERENCES(*root) == 1 && !(place->kind & COUNTED) ? place : 0;
}

INLINE _Bool has_room(const value *list)
{
    return list->kind == LIST && REFERENCES(*list) == 1 && COUNT(*list) < AT(u32, list->object, list_capacity) &&
           AT(size, list->object, object_size) + ITEM_SIZE <= MAX_VALUE_SIZE;
}

INLINE void push(const value *list, value item)
{
    AT(size, list->object, object_size) += ITEM_SIZE;
    store(ITEMS(*list) + COUNT(*list)++, item);
}

/* The engine's functions */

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
