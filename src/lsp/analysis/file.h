/* A source as the analysis sees it: its tokens, and the blocks and declarations among them.
 *
 * The parser gives no tree for code with an error, which is what code being typed is. So the outline reads
 * only the words that declare, open and close, and leaves single expressions to the parser. */
#pragma once
#include "lsp/analysis/analysis.h"
#include "lsp/analysis/lines.h"
#include "wander/syntax/parser.h"

typedef struct sky_code_block sky_code_block;

typedef struct sky_code_declaration {
    struct sky_code_declaration *next, *previous; /* in its block */
    sky_code_kind kind;
    sky_str name;
    sky_code_span name_span, header, whole; /* the header is all but the body */
    const sky_code_block *block, *body;
    size_t visible_from; /* a local is not known in its own initializer */

    sky_str annotation;    /* as written; may be empty */
    sky_kinds type;        /* 0 when only the value can tell */
    const sky_expr *value; /* NULL when there is none, or none that parses */
    sky_str text;          /* a module's path, a param's description or a behavior's intent */
} sky_code_declaration;

struct sky_code_block {
    sky_code_block *outer;       /* NULL for the file */
    sky_code_declaration *owner; /* the innermost behavior, state, handler, fn or test, or NULL */
    sky_code_declaration *first, *last;
};

/* What the words before a token want in its place. */
typedef enum sky_code_slot {
    SKY_SLOT_ANY,
    SKY_SLOT_FRESH, /* the first statement or member of a block */
    SKY_SLOT_NEW_NAME,
    SKY_SLOT_KEY, /* of a map */
    SKY_SLOT_MEMBER,
    SKY_SLOT_TRIGGER,
    SKY_SLOT_STATE,
    SKY_SLOT_TYPE,
} sky_code_slot;

/* What is known of a token. `block` and `slot` hold for the gap before it too. */
typedef struct sky_code_mark {
    sky_code_span span;
    const sky_code_block *block;
    sky_code_slot slot;
    const sky_code_declaration *declares;
} sky_code_mark;

typedef struct sky_code_file {
    struct sky_code_file *next; /* among the modules that have been read */
    const char *module;         /* its path, or NULL */
    sky_lines lines;
    sky_token *tokens;
    sky_code_mark *marks; /* one for each token */
    size_t end;           /* the index of SKY_TOKEN_END */
    sky_code_block top;
    bool has_behaviors;
    const char *searched_for; /* the module that sky_code_check last looked for through this one */
} sky_code_file;

struct sky_analysis {
    sky_arena *arena;
    sky_code_world world;
    sky_code_file *file, *modules;
    unsigned lookups_left; /* for working out one type: declarations may depend on each other without end */
};

/* `path` is what follows `use`. NULL for a module that cannot be read. */
sky_code_file *sky_code_open_module(sky_analysis *analysis, sky_str path);

/* Fills in the blocks, the declarations and the marks' share of them. */
void sky_code_outline(sky_arena *arena, sky_code_file *file);

/* Parses the expression at `*index`, which stops before `limit` and before an `in`, and moves the index past
 * it. NULL when it has an error. */
const sky_expr *sky_code_parse(sky_arena *arena, const sky_code_file *file, size_t *index, size_t limit);

static inline sky_str sky_code_text(const sky_code_file *file, sky_code_span span)
{
    return sky_str_slice(file->lines.text, span.start, span.end);
}

static inline bool sky_code_in_body(const sky_code_block *block)
{
    return block->owner && block->owner->kind != SKY_CODE_BEHAVIOR && block->owner->kind != SKY_CODE_STATE;
}

/* Tokens, by their index */

/* The first that ends after `offset`, or else the end. */
size_t sky_code_token_from(const sky_code_file *file, size_t offset);

/* Whether a line break lies between a token and an offset after it. */
bool sky_code_line_breaks(const sky_code_file *file, size_t index, size_t offset);
bool sky_code_starts_line(const sky_code_file *file, size_t index);

/* Whether a word is a member or a key, and so means nothing as a keyword. */
bool sky_code_is_label(const sky_code_file *file, size_t index);

/* Whether a value has to follow, as after `+`, `(` or `if`. */
bool sky_code_wants_value(const sky_code_file *file, size_t index);

/* +1 for a token that opens a bracket or an interpolated string, -1 for one that closes it, else 0. */
int sky_code_nesting(const sky_token *token);

/* Whether an offset between tokens lies in a comment, or in what the lexer gave up on, such as an open
 * string. */
bool sky_code_is_in_prose(const sky_code_file *file, size_t offset);
