/* The words of the language. The compiler, the reference and the language server all read these tables, each
 * of which ends in a row without a name. Builtins and the properties of entities are the host's: see host.h.
 */
#pragma once
#include "wander/syntax/ast.h"

/* Where a keyword can stand. */
typedef enum sky_keyword_role {
    SKY_STARTS_DECLARATION = 1 << 0,
    SKY_STARTS_STATEMENT = 1 << 1,
    SKY_IN_EXPRESSION = 1 << 2, /* a literal or an operator */
    SKY_IN_CLAUSE = 1 << 3,     /* inside a statement or a declaration: `then`, `by`, `end` */
} sky_keyword_role;

typedef struct sky_keyword {
    const char *name;
    unsigned roles;
    const char *form; /* how it is written: "repeat COUNT times ... end" */
    const char *doc;
    bool contextual;     /* not reserved, so it is a legal name too */
    const char *same_as; /* the usual spelling, when this is another */
} sky_keyword;

typedef enum sky_trigger_argument {
    SKY_NO_ARGUMENT,
    SKY_NAME_ARGUMENT,   /* on key "space" */
    SKY_FILTER_ARGUMENT, /* on collide, or on collide "enemy" */
} sky_trigger_argument;

/* What follows `on`. */
typedef struct sky_trigger_word {
    const char *name;
    sky_trigger trigger;
    sky_trigger_argument argument;
    const char *doc;
    const char *event_prefix; /* goes before the handler's argument to make the event's name */
    const char *same_as;
} sky_trigger_word;

/* A value that every body can read, such as `self`. */
typedef struct sky_named_value {
    const char *name;
    sky_context_value value;
    sky_kinds type;
    const char *doc;
    bool contextual; /* a local, a var or a const may hide it */
} sky_named_value;

typedef struct sky_type_name {
    const char *name;
    sky_kinds kinds;
    const char *doc;
    const char *same_as;
} sky_type_name;

extern const sky_keyword sky_keywords[]; /* in alphabetical order */
extern const sky_trigger_word sky_trigger_words[];
extern const sky_named_value sky_named_values[];
extern const sky_type_name sky_type_names[];

/* These give NULL when there is no such word. */
const sky_keyword *sky_keyword_find(sky_str name);
const sky_trigger_word *sky_trigger_word_find(sky_str name);
const sky_named_value *sky_named_value_find(sky_str name);
const sky_type_name *sky_type_name_find(sky_str name);

/* `tick` for `update`, and any other word as it is. */
sky_str sky_usual_trigger_word(sky_str word);

/* Whether a word cannot be declared as a name. */
bool sky_is_reserved_word(sky_str word);

/* Appends `on tick`, `on key "name"` or `on collide ["name or tag"]`. A builtin has sky_builtin_signature. */
void sky_trigger_signature(sky_buf *out, const sky_trigger_word *trigger);
