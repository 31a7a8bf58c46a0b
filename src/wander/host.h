/* All that the language knows of the world it runs in. */
#pragma once
#include "value/table.h"
#include "wander/builtin.h"
#include "wander/kinds.h"

/* These are the host's, and opaque here. */
struct sky_entity;
struct sky_component_def;
struct sky_field;

/* Something that every entity has, such as `position`. */
typedef struct sky_property {
    const char *name;
    const char *doc;
    sky_kinds reads; /* the compiler relies on this: it must cover all that `get` can give */
    bool (*get)(sky_vm *vm, struct sky_entity *entity, sky_value *out);
    sky_kinds writes; /* 0 when it is read-only */
    bool (*set)(sky_vm *vm, struct sky_entity *entity, sky_value value);
    bool cosmetic;        /* `on frame` may write it */
    size_t vector_offset; /* in the entity, of a sky_vec3 that is all that `get` reads; or 0 */
} sky_property;

typedef struct sky_component_info {
    bool exists;                         /* the name is a component's, so it cannot be a var's */
    const struct sky_component_def *def; /* NULL for one that the engine does not act on */
    bool cosmetic;
} sky_component_info;

typedef struct sky_field_info {
    const struct sky_field *field;
    const char *name;
    sky_kind kind;
} sky_field_info;

/* Statements that act on the world. Each compiles to a call of one of the host's builtins. */
typedef enum sky_command {
    SKY_MOVE_BY,
    SKY_MOVE_TOWARD,
    SKY_ROTATE,
    SKY_LOOK,
    SKY_EMIT,
    SKY_DESTROY,
    SKY_LOG,

    /* Only in tests */
    SKY_EXPECT, /* message, value; or for a comparison: message, left, sky_operator, right */
    SKY_PRESS,
    SKY_HOLD,
    SKY_RELEASE,
    SKY_CLICK,
    SKY_COMMAND_COUNT,
} sky_command;

typedef struct sky_wander_host {
    void *context;

    /* For the compiler */
    const sky_builtin_group *const *library; /* ends in NULL */
    const sky_builtin *commands;             /* one for each sky_command */
    const sky_property *properties;          /* ends in one without a name */
    sky_component_info (*find_component)(void *context, sky_str name);
    sky_field_info (*field_at)(const struct sky_component_def *def, size_t index); /* zero past the last */
    bool (*read_module)(void *context, sky_str path, sky_buf *source, sky_error *err); /* may be NULL */

    /* For native code: appends the C of every builtin's `shortcut`. May be NULL. */
    void (*put_shortcuts)(sky_buf *out);

    /* For the VM */
    struct sky_entity *(*resolve)(void *context, sky_value reference); /* NULL when it is gone */
    const sky_string *(*name_of)(void *context, sky_value reference);  /* likewise */
    sky_table *(*vars_of)(struct sky_entity *entity);
    sky_vec3 (*position_of)(struct sky_entity *entity); /* in the world */
    bool (*answers_to)(const struct sky_entity *entity, sky_str name_or_tag);
    bool (*get_field)(sky_vm *vm, struct sky_entity *entity, const struct sky_component_def *def,
                      const struct sky_field *field, sky_value *out);
    bool (*set_field)(sky_vm *vm, struct sky_entity *entity, const struct sky_component_def *def,
                      const struct sky_field *field, sky_value value);

    /* A run of the script whose turn it is has failed. `file` is a module's path, or NULL. */
    void (*report)(void *context, const char *file, const sky_error *error);
} sky_wander_host;
