/* Dynamic values: what scripts compute with and what an entity's vars hold.
 *
 * A value is 16 bytes and is passed by value. Strings, lists, maps and colors live in a heap, are counted,
 * and are copied when someone writes to one that is shared. An argument is borrowed unless the function
 * says that it takes it; a result is the caller's to release. */
#pragma once
#include "base/color.h"
#include "base/geometry.h"
#include "value/heap.h"

/* One bit each, so that a set of kinds is a mask. */
typedef enum sky_kind {
    SKY_UNSET = 0, /* no value at all: a var that the entity lacks */
    SKY_NONE = 1 << 0,
    SKY_BOOL = 1 << 1,
    SKY_NUMBER = 1 << 2,
    SKY_VECTOR = 1 << 3,
    SKY_ENTITY = 1 << 4,
    SKY_COLOR = 1 << 5,
    SKY_STRING = 1 << 6,
    SKY_LIST = 1 << 7,
    SKY_MAP = 1 << 8,
    SKY_STORED = 1 << 9, /* only in a var: see value/convert.h */
} sky_kind;

typedef uint32_t sky_kinds;

enum {
    SKY_POINT = SKY_VECTOR | SKY_ENTITY,
    SKY_ANY = SKY_STORED - 1,
    SKY_COUNTED = SKY_COLOR | SKY_STRING | SKY_LIST | SKY_MAP | SKY_STORED,
};

/* An entity's stable id. 0 is no entity. */
typedef uint64_t sky_id;

/* What every counted value starts with. */
typedef struct sky_object {
    uint32_t references;
    uint16_t depth; /* lists and maps inside one another, this one included; may overstate after a removal */
    union {
        struct { /* of a string */
            bool interned;
            uint8_t last_slot; /* where it was last seen as a key: a guess that saves a search */
        };
        bool holds_counted; /* of a list or a map: it may have an item to release */
    };
    size_t size; /* 16 bytes an item plus the bytes of strings and keys, as if nothing were shared */
} sky_object;

typedef struct sky_value {
    union {
        uint64_t bits;
        bool boolean;
        double number;
        struct {
            float x, y;
        };
        sky_id id;
        sky_object *object;
        struct sky_boxed_color *color;
        struct sky_string *string;
        struct sky_list *list;
        struct sky_map *map;
        struct sky_stored *stored;
    };
    union {
        struct {
            union {
                float z;
                uint32_t slot; /* where the entity was last seen: a guess that saves a search by id */
            };
            sky_kind kind;
        };
        uint64_t tail;
    };
} sky_value;

static_assert(sizeof(sky_value) == 16, "a value is two machine words");

typedef struct sky_boxed_color {
    sky_object object;
    sky_color rgba;
} sky_boxed_color;

/* A value made of two whole words stays in registers. Naming `kind` would build it in memory, from narrow
 * stores that stall the wide load after them. */
static inline uint64_t sky_kind_tail(sky_kind kind)
{
    static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "the kind is the upper half of the tail");
    return (uint64_t)kind << 32;
}

/* As two words, since a wide load of a value that was just written would stall. */
static inline void sky_value_store(sky_value *to, sky_value value)
{
    to->bits = value.bits;
    to->tail = value.tail;
}

static inline sky_value sky_none(void)
{
    return (sky_value){.bits = 0, .tail = sky_kind_tail(SKY_NONE)};
}

static inline sky_value sky_bool(bool truth)
{
    return (sky_value){.bits = truth, .tail = sky_kind_tail(SKY_BOOL)};
}

static inline sky_value sky_number(double number)
{
    return (sky_value){.number = number, .tail = sky_kind_tail(SKY_NUMBER)};
}

/* A number, or a bool as 1 or 0. */
static inline double sky_as_number(sky_value value)
{
    return value.kind == SKY_BOOL ? value.boolean : value.number;
}

static inline sky_value sky_vector(sky_vec3 v)
{
    return (sky_value){.x = v.x, .y = v.y, .z = v.z, .kind = SKY_VECTOR};
}

static inline sky_vec3 sky_as_vec3(sky_value vector)
{
    return (sky_vec3){vector.x, vector.y, vector.z};
}

static inline sky_value sky_entity_reference(sky_id id, uint32_t slot)
{
    return (sky_value){.id = id, .tail = sky_kind_tail(SKY_ENTITY) | slot};
}

/* False without memory. */
SKY_MUST_CHECK bool sky_color_new(sky_heap *heap, sky_color color, sky_value *out);

static inline sky_value sky_retain(sky_value value)
{
    if (value.kind & SKY_COUNTED)
        value.object->references++;
    return value;
}

void sky_object_destroy(sky_heap *heap, sky_object *object, sky_kind kind);

static inline void sky_release(sky_heap *heap, sky_value value)
{
    if (value.kind & SKY_COUNTED && --value.object->references == 0)
        sky_object_destroy(heap, value.object, value.kind);
}

/* Puts `value`, which it takes, in a place that owns what it held. */
static inline void sky_replace(sky_heap *heap, sky_value *place, sky_value value)
{
    sky_value old = *place;
    *place = value;
    sky_release(heap, old);
}

static inline size_t sky_value_size(sky_value value)
{
    return value.kind & SKY_COUNTED ? value.object->size : 0;
}

static inline unsigned sky_value_depth(sky_value value)
{
    return value.kind & SKY_COUNTED ? value.object->depth : 0;
}

/* Wander's `==`: deep, blind to the order of a map, and with bools equal to 1 and 0. */
bool sky_value_equal(sky_value a, sky_value b);

/* The name that `type_of` gives. */
const char *sky_kind_name(sky_kind kind);
