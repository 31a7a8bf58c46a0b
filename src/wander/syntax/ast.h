/* The syntax tree. The parser builds it in an arena; the checker resolves its names in place and gives it
 * types; the code generator reads it. */
#pragma once
#include "wander/diagnostics.h"
#include "wander/member.h"
#include "wander/syntax/comments.h"

/* `number|string?` is the names number, string and none. */
typedef struct sky_annotation {
    struct sky_annotation *next;
    sky_place place;
    sky_str name;
} sky_annotation;

/* A `let`, a parameter, a loop's variable or an event's payload. */
typedef struct sky_local {
    struct sky_local *next; /* the next parameter, or a loop's second variable */
    sky_place place;
    sky_str name;
    sky_annotation *annotation;
    bool constant;

    sky_kinds type;          /* what the checker takes it to hold; an annotation is taken on trust */
    sky_kinds proven;        /* all that it can ever hold */
    bool is_used;            /* some expression names it */
    struct sky_local *outer; /* the one declared before it, while it is in scope */
    unsigned home;           /* its register */
} sky_local;

/* The values that a run knows by name. */
typedef enum sky_context_value {
    SKY_CONTEXT_SELF,
    SKY_CONTEXT_OTHER,
    SKY_CONTEXT_DT,
    SKY_CONTEXT_TIME,
    SKY_CONTEXT_FRAME,
    SKY_CONTEXT_STATE,
    SKY_CONTEXT_STATE_TIME,

    /* Of the contact that started the run, and of its latest raycast */
    SKY_CONTEXT_IMPACT,
    SKY_CONTEXT_CONTACT_POINT,
    SKY_CONTEXT_CONTACT_NORMAL,
    SKY_CONTEXT_HIT_POINT,
    SKY_CONTEXT_HIT_NORMAL,
    SKY_CONTEXT_HIT_DISTANCE,
} sky_context_value;

typedef enum sky_expr_kind {
    SKY_EXPR_NONE,
    SKY_EXPR_BOOL,   /* number */
    SKY_EXPR_NUMBER, /* number; name is its spelling */
    SKY_EXPR_COLOR,  /* color; likewise */
    SKY_EXPR_STRING, /* name */
    SKY_EXPR_TEXT,   /* items: the pieces of a string with interpolation */
    SKY_EXPR_TUPLE,  /* items: a vector or a color */
    SKY_EXPR_LIST,   /* items */
    SKY_EXPR_MAP,    /* items: key, value, key, value */
    SKY_EXPR_NAME,   /* name */
    SKY_EXPR_NEGATE, /* -left */
    SKY_EXPR_NOT,    /* not left */
    SKY_EXPR_BINARY, /* left op right */
    SKY_EXPR_MEMBER, /* left.name; member, once checked */
    SKY_EXPR_INDEX,  /* left[right] */
    SKY_EXPR_CALL,   /* name(items); declaration, once checked */
    SKY_EXPR_METHOD, /* left.name(items); builtin, once checked */

    /* The checker turns literals, names and calls into these. */
    SKY_EXPR_CONSTANT, /* constant */
    SKY_EXPR_LOCAL,    /* local */
    SKY_EXPR_VAR,      /* declaration */
    SKY_EXPR_CONTEXT,  /* context */
    SKY_EXPR_BUILTIN,  /* builtin(items) */
} sky_expr_kind;

/* A long chain such as a + b + c + ... nests no brackets, but later passes recurse along it. */
enum { SKY_TALLEST_TREE = 2000 };

typedef struct sky_expr {
    sky_expr_kind kind;
    sky_operator op;
    sky_place place; /* of the operator, a member's dot or a call's name */
    struct sky_expr *next;
    struct sky_expr *left, *right, *items;
    uint32_t count;  /* of items */
    uint32_t height; /* of this subtree */
    sky_str name;
    union {
        double number;
        sky_color color;
        const sky_value *constant;
        sky_local *local;
        struct sky_declaration *declaration;
        sky_context_value context;
        const sky_member *member;
        const sky_builtin *builtin;
    };
    sky_kinds type, proven; /* as for a local */
    bool changes_locals;    /* it holds a call such as `list.pop()` */

    /* How it was written, which changes nothing that it means */
    bool grouped;     /* in parentheses */
    bool is_piece;    /* a string that is the fixed text between a TEXT's braces */
    bool starts_line; /* an item, or a key, that is the first on its line */
    sky_comment *comments;
} sky_expr;

static inline bool sky_is_self(const sky_expr *expr)
{
    return expr->kind == SKY_EXPR_CONTEXT && expr->context == SKY_CONTEXT_SELF;
}

/* A path is a root and any number of steps: `a[0].k`. */
static inline bool sky_is_step(const sky_expr *expr)
{
    return expr->kind == SKY_EXPR_MEMBER || expr->kind == SKY_EXPR_INDEX;
}

static inline const sky_expr *sky_path_root(const sky_expr *path)
{
    while (sky_is_step(path))
        path = path->left;
    return path;
}

/* Whether a method that changes this checked receiver changes the original, and not a temporary. */
static inline bool sky_writes_back(const sky_expr *receiver)
{
    const sky_expr *root = sky_path_root(receiver);
    return root->kind == SKY_EXPR_LOCAL || root->kind == SKY_EXPR_VAR || sky_is_self(root) ||
           (root->kind == SKY_EXPR_CONTEXT && root->context == SKY_CONTEXT_OTHER);
}

/* Whether a checked expression is the `x.light` of `x.light.range`. The second `mesh` of `x.mesh.mesh` is
 * not. */
static inline bool sky_names_component(const sky_expr *expr)
{
    return expr->kind == SKY_EXPR_MEMBER && expr->member && expr->member->component.exists &&
           !expr->member->field.field;
}

typedef enum sky_stmt_kind {
    SKY_STMT_LET,     /* local = value */
    SKY_STMT_ASSIGN,  /* target = value; a compound `x += v` is `x = x + v`, with x parsed twice */
    SKY_STMT_CALL,    /* value */
    SKY_STMT_COMMAND, /* value: a call with the command's operands as its items */
    SKY_STMT_IF,      /* value, body, then `otherwise`: an `elif` is an IF, an `else` one without a value */
    SKY_STMT_WHILE,   /* value, body */
    SKY_STMT_RANGE,   /* local in value..limit step step, body; `repeat` has only a limit */
    SKY_STMT_EACH,    /* local in value, body */
    SKY_STMT_EVERY,   /* value, body */
    SKY_STMT_AFTER,   /* value, body */
    SKY_STMT_WAIT_SECONDS,
    SKY_STMT_WAIT_FRAMES,
    SKY_STMT_WAIT_UNTIL,
    SKY_STMT_BREAK,
    SKY_STMT_CONTINUE,
    SKY_STMT_STOP,
    SKY_STMT_RETURN, /* value, if any */
    SKY_STMT_GO_TO,  /* name; state, once checked */
    SKY_STMT_TEST,   /* name is `expect`, `press`, `hold`, `release` or `click`; value; text, if any */
} sky_stmt_kind;

typedef struct sky_stmt {
    sky_stmt_kind kind;
    sky_command command;
    sky_place place;
    struct sky_stmt *next;
    struct sky_stmt *body, *otherwise;
    sky_expr *target, *value, *limit, *step;
    sky_local *local;
    sky_str name;
    sky_str text; /* the message of an `expect`; `data` is NULL when there is none */
    sky_place name_place;
    const struct sky_declaration *state;
    uint32_t cost; /* of one round of a loop */
    bool inclusive, compound;
    sky_remarks remarks;
} sky_stmt;

/* Whether a statement has an `end`. */
static inline bool sky_opens_block(const sky_stmt *stmt)
{
    return stmt->kind >= SKY_STMT_IF && stmt->kind <= SKY_STMT_AFTER;
}

/* Whether an operand of a command is the `none` that an `emit` has when it is given no payload. */
static inline bool sky_is_absent_payload(const sky_stmt *command, const sky_expr *operand)
{
    return command->command == SKY_EMIT && operand == command->value->items->next &&
           operand->kind == SKY_EXPR_NONE && !operand->grouped;
}

/* Whether control never reaches the statement after this one. */
static inline bool sky_leaves_block(const sky_stmt *stmt)
{
    return stmt->kind >= SKY_STMT_BREAK && stmt->kind <= SKY_STMT_GO_TO;
}

typedef enum sky_trigger {
    SKY_ON_START,
    SKY_ON_TICK,
    SKY_ON_FRAME,
    SKY_ON_EVENT,
    SKY_ON_KEY,
    SKY_ON_ACTION,
    SKY_ON_CLICK,
    SKY_ON_COLLIDE,
    SKY_ON_TRIGGER_ENTER,
    SKY_ON_TRIGGER_EXIT,
    SKY_ON_ENTER,
    SKY_ON_EXIT,
    SKY_TRIGGER_COUNT,
} sky_trigger;

static inline bool sky_trigger_is_contact(sky_trigger trigger)
{
    return trigger >= SKY_ON_COLLIDE && trigger <= SKY_ON_TRIGGER_EXIT;
}

typedef enum sky_declaration_kind {
    SKY_DECLARE_FILE,     /* members; name is a module's path, text the source */
    SKY_DECLARE_USE,      /* text is the path, name the alias; module, once checked */
    SKY_DECLARE_BEHAVIOR, /* members */
    SKY_DECLARE_STATE,    /* members */
    SKY_DECLARE_INTENT,   /* text */
    SKY_DECLARE_VAR,      /* value; a `param` may have low, high and text */
    SKY_DECLARE_CONST,    /* value */
    SKY_DECLARE_FN,       /* parameters, body; the annotation is the result's */
    SKY_DECLARE_HANDLER, /* name is the word after `on`, text its argument; parameters is the payload; body */
    SKY_DECLARE_TEST,    /* body */
} sky_declaration_kind;

/* Whether a declaration of this kind has an `end`. */
static inline bool sky_declares_block(sky_declaration_kind kind)
{
    return kind == SKY_DECLARE_BEHAVIOR || kind == SKY_DECLARE_STATE || kind >= SKY_DECLARE_FN;
}

typedef struct sky_declaration {
    sky_declaration_kind kind;
    sky_place place;
    struct sky_declaration *next;
    struct sky_declaration *members;
    sky_str name, text; /* `text.data` is NULL when there is none */
    sky_annotation *annotation;
    sky_expr *value, *low, *high;
    sky_local *parameters;
    sky_stmt *body;
    uint32_t parameter_count;
    uint32_t cost; /* of one call */
    bool is_param;
    sky_remarks remarks;
    uint64_t fingerprint; /* of a file: see fingerprint.h */

    /* Set by the checker */
    struct sky_declaration *module;
    sky_kinds type; /* of a var, or of a fn's result */
    bool checked;   /* a const has its value; a `use` has its module */
    uint32_t index; /* of a var in the program, or of a state in its behavior */
    sky_trigger trigger;
    sky_string *argument; /* the event, key or action that a handler waits for */

    struct sky_function *function; /* set by the code generator */
} sky_declaration;

/* Parses a file into declarations, which point into the source. NULL after a syntax error. */
sky_declaration *sky_parse(sky_str source, sky_diagnostics *diagnostics);

/* The same for a caller with no use for more than the first error, which comes as a compile_error. */
sky_declaration *sky_parse_or_fail(sky_str source, sky_arena *arena, sky_error *err);

/* Likewise for a text that holds one expression, or one type, and nothing else. */
sky_expr *sky_parse_lone_expression(sky_str text, sky_arena *arena, sky_error *err);
sky_annotation *sky_parse_lone_annotation(sky_str text, sky_arena *arena, sky_error *err);

/* A lone expression that is never written out again, so that comments may stand around it. */
sky_expr *sky_parse_to_evaluate(sky_str text, sky_arena *arena, sky_error *err);
