/* What an editor asks about Wander source: a text and a place in it go in, and answers come out. The text may
 * be in any state, and nothing here knows of a protocol.
 *
 * Places are offsets in bytes, up to the text's size; lines.h converts them. Everything lives in the arena of
 * the analysis. Without memory the answers are incomplete and that arena has `failed`. */
#pragma once
#include "base/arena.h"
#include "scene/field.h"
#include "wander/host.h"

typedef struct sky_analysis sky_analysis;

/* The engine that the source is meant for. */
typedef struct sky_code_world {
    sky_heap *heap;
    const sky_wander_host *host; /* its read_module gives the modules */
    const sky_component_set *components;
} sky_code_world;

typedef struct sky_code_span {
    size_t start, end;
} sky_code_span;

typedef struct sky_code_location {
    const char *module; /* its path in the project, or NULL for the analyzed text */
    sky_str text;       /* all of that file */
    sky_code_span span;
} sky_code_location;

/* What a name stands for. */
typedef enum sky_code_kind {
    /* Declared in a source */
    SKY_CODE_MODULE,
    SKY_CODE_BEHAVIOR,
    SKY_CODE_STATE,
    SKY_CODE_HANDLER,
    SKY_CODE_TEST,
    SKY_CODE_FN,
    SKY_CODE_VAR, /* a param too */
    SKY_CODE_CONST,
    SKY_CODE_LOCAL,
    SKY_CODE_PARAMETER,

    /* The language's and the engine's */
    SKY_CODE_KEYWORD,
    SKY_CODE_TRIGGER,
    SKY_CODE_TYPE,
    SKY_CODE_VALUE,   /* self, dt */
    SKY_CODE_BUILTIN, /* a function */
    SKY_CODE_METHOD,
    SKY_CODE_PROPERTY, /* of an entity, or a part such as .x */
    SKY_CODE_COMPONENT,
    SKY_CODE_FIELD,
    SKY_CODE_KIND_COUNT,
} sky_code_kind;

typedef struct sky_code_description {
    sky_code_kind kind;
    sky_str name;
    const char *form; /* a line of code: a signature, or the start of a declaration */
    const char *doc;  /* may be "" */
} sky_code_description;

/* The text is borrowed. NULL without memory. */
sky_analysis *sky_analyze(sky_arena *arena, sky_code_world world, sky_str text);

typedef struct sky_code_problem {
    struct sky_code_problem *next;
    bool is_error; /* else a warning */
    const char *code, *message;
    const char *hint;        /* or NULL */
    sky_code_span span;      /* in the text; for an error in a module, the `use` that leads to it */
    sky_code_location cause; /* where that error is; else zero */
} sky_code_problem;

/* The compiler's diagnostics, less the warnings about modules. */
const sky_code_problem *sky_code_check(sky_analysis *analysis);

typedef struct sky_code_completion {
    struct sky_code_completion *next;
    sky_code_description description;
} sky_code_completion;

/* All that could stand in place of the word being typed at `offset`, whatever its first letters. The names
 * that are declared nearest come first. */
const sky_code_completion *sky_code_complete(sky_analysis *analysis, size_t offset);

/* These three are false when they have nothing to say. */

bool sky_code_hover(sky_analysis *analysis, size_t offset, sky_code_description *description,
                    sky_code_span *word);
bool sky_code_find_definition(sky_analysis *analysis, size_t offset, sky_code_location *definition);

typedef struct sky_code_call {
    sky_code_description callee;
    const sky_code_span *parameters; /* in the callee's form */
    size_t parameter_count;
    size_t argument; /* the parameter that takes what is at the offset; past the last when none does */
} sky_code_call;

/* The innermost call whose parentheses are around `offset`. */
bool sky_code_find_call(sky_analysis *analysis, size_t offset, sky_code_call *call);

typedef struct sky_code_symbol {
    struct sky_code_symbol *next, *members;
    sky_code_description description; /* its name is never blank */
    sky_code_span whole, name;
} sky_code_symbol;

/* The declarations outside bodies, as a tree in source order. */
const sky_code_symbol *sky_code_list_symbols(sky_analysis *analysis);
