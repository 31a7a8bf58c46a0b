/* Native modules: a project's own builtins and systems, in C or C++. See docs/native-modules.md.
 *
 * A module links with nothing of the engine, and reaches it through SkyModuleApi alone. Later versions only
 * add members at the end of SkyModuleApi, SkyCall and SkyModule. */
#pragma once
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

enum { SKY_MODULE_VERSION = 1 };

/* Values */

/* One bit each, so that `|` makes a type. */
enum {
    SKY_KIND_NONE = 1 << 0,
    SKY_KIND_BOOL = 1 << 1,
    SKY_KIND_NUMBER = 1 << 2,
    SKY_KIND_VECTOR = 1 << 3,
    SKY_KIND_ENTITY = 1 << 4,
    SKY_KIND_COLOR = 1 << 5,
    SKY_KIND_STRING = 1 << 6,
    SKY_KIND_LIST = 1 << 7,
    SKY_KIND_MAP = 1 << 8,
    SKY_KIND_ANY = (1 << 9) - 1,
};

/* A value of Wander. Members that its kind does not use are zero. Only the engine makes a string, a list or a
 * map, and it is valid until the builtin or system returns. */
typedef struct SkyValue {
    unsigned kind;
    double number;      /* a bool is 1 or 0 */
    float x, y, z, w;   /* of a vector; or a color's red, green, blue and alpha */
    uint64_t entity;    /* its id, which may be kept for later ticks */
    const char *text;   /* UTF-8, followed by a NUL */
    size_t size;        /* the bytes of a string, or the items of a list or a map */
    const void *handle; /* the engine's */
} SkyValue;

static inline SkyValue sky_make_color(float red, float green, float blue, float alpha)
{
    SkyValue value = {SKY_KIND_COLOR, 0, red, green, blue, alpha, 0, NULL, 0, NULL};
    return value;
}

static inline SkyValue sky_make_vector(float x, float y, float z)
{
    SkyValue value = {SKY_KIND_VECTOR, 0, x, y, z, 0, 0, NULL, 0, NULL};
    return value;
}

static inline SkyValue sky_make_entity(uint64_t id)
{
    SkyValue value = {SKY_KIND_ENTITY, 0, 0, 0, 0, 0, id, NULL, 0, NULL};
    return value;
}

static inline SkyValue sky_make_number(double number)
{
    SkyValue value = {SKY_KIND_NUMBER, number, 0, 0, 0, 0, 0, NULL, 0, NULL};
    return value;
}

static inline SkyValue sky_make_bool(bool truth)
{
    SkyValue value = {SKY_KIND_BOOL, truth ? 1.0 : 0.0, 0, 0, 0, 0, 0, NULL, 0, NULL};
    return value;
}

static inline SkyValue sky_make_none(void)
{
    SkyValue value = {SKY_KIND_NONE, 0, 0, 0, 0, 0, 0, NULL, 0, NULL};
    return value;
}

/* Calling the engine */

enum { SKY_MODULE_MAX_PARAMETERS = 4 };

/* One call of a builtin, or one tick of a system. */
typedef struct SkyCall {
    SkyValue args[SKY_MODULE_MAX_PARAMETERS]; /* of the declared kinds; none when left out */
    SkyValue self;                            /* the entity of the calling script, or none */
    void *state;                              /* this play's: see SkyModule */
    double dt, time;                          /* game seconds */
    uint64_t frame;

    /* Set by the first function that fails. The rest then do nothing and give none, and the error is reported
     * when the module returns, so there is no need to check each. */
    bool failed;
} SkyCall;

/* Texts are UTF-8, and are copied. */
typedef struct SkyModuleApi {
    /* What follows the dot in a script: a property ("position"), a var ("health") or a component's field
     * ("light.intensity"). `get` also takes a map and its key. */
    SkyValue (*get)(SkyCall *call, SkyValue object, const char *member);
    void (*set)(SkyCall *call, SkyValue entity, const char *member, SkyValue value);

    /* Calls one of the engine's builtins, such as "find_all", "spawn", "random" or "sin". */
    SkyValue (*invoke)(SkyCall *call, const char *builtin, const SkyValue *args, size_t count);

    /* The statements of these names. A `receiver` of none is everyone. */
    void (*emit)(SkyCall *call, const char *event, SkyValue payload, SkyValue receiver);
    void (*destroy)(SkyCall *call, SkyValue entity);
    void (*log)(SkyCall *call, const char *text);

    SkyValue (*string)(SkyCall *call, const char *text);
    SkyValue (*list)(SkyCall *call, const SkyValue *items, size_t count);
    SkyValue (*map)(SkyCall *call, const char *const *keys, const SkyValue *values, size_t count);
    SkyValue (*item)(SkyCall *call, SkyValue list, size_t index);
    SkyValue (*keys)(SkyCall *call, SkyValue map); /* a list of strings */

    /* Makes the call a runtime error. Gives none, for `return sky->fail(call, "...")`. */
    SkyValue (*fail)(SkyCall *call, const char *message);
} SkyModuleApi;

/* Declaring */

typedef struct SkyParameter {
    const char *name;
    unsigned kinds;
    bool optional;
} SkyParameter;

typedef struct SkyBuiltin {
    const char *name;
    SkyValue (*run)(const SkyModuleApi *sky, SkyCall *call);
    SkyParameter parameters[SKY_MODULE_MAX_PARAMETERS];
    unsigned result; /* all the kinds that it can give */
    const char *doc;

    /* It changes nothing, not even `state`, so `on frame`, `until` and the debugger may call it. */
    bool reads_only;
} SkyBuiltin;

/* Runs once in each tick, after the scripts, unless the game is paused. */
typedef struct SkySystem {
    const char *name;
    void (*tick)(const SkyModuleApi *sky, SkyCall *call);
} SkySystem;

typedef void SkyWrite(void *to, const void *bytes, size_t size);

/* Several plays can run at once, also on different threads, so a module keeps nothing that changes in a
 * global or a static variable. It is stateless, or each play has a `state` of one of the two sorts below. */
typedef struct SkyModule {
    unsigned version;           /* SKY_MODULE_VERSION */
    const SkyBuiltin *builtins; /* NULL, or rows up to one without a name */
    const SkySystem *systems;   /* likewise, in the order that they run */

    /* Plain bytes, without pointers or padding. The engine zeroes, copies and hashes them. */
    size_t state_size;

    /* Or an object of the module's. Without `save` and `restore`, a play cannot be rewound. Equal states must
     * write equal bytes in equal pieces. `create` and `restore` make a new object, or give NULL without
     * memory. */
    void *(*create)(void);
    void (*destroy)(void *state);
    void (*save)(const void *state, SkyWrite *write, void *to);
    void *(*restore)(const void *bytes, size_t size);
} SkyModule;

/* One file of the module defines this. All that the result points to must be static. */
__attribute__((visibility("default"))) const SkyModule *sky_module(void);

#ifdef __cplusplus
}
#endif
