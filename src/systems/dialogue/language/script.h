/* A dialogue as it has been read: nodes, each a tree of statements. It lives in an arena, may point into its
 * text, and never changes. */
#pragma once
#include "base/arena.h"
#include "base/error.h"
#include "wander/wander.h"

enum {
    SKY_LARGEST_DIALOGUE = 4 << 20,       /* bytes */
    SKY_LONGEST_DIALOGUE_TEXT = 16 << 10, /* bytes of a line, and of any string that a talk makes */
    SKY_DEEPEST_DIALOGUE = 100,           /* blocks within blocks, and operators within operators */
    SKY_MOST_OPTIONS = 256,               /* of one choice */
    SKY_LISTED_ERRORS = 50,
    SKY_LISTED_WARNINGS = 50,
};

#define SKY_USUAL_START "Start"

typedef enum sky_term_kind {
    SKY_TERM_NULL,
    SKY_TERM_BOOL,   /* number */
    SKY_TERM_NUMBER, /* number */
    SKY_TERM_STRING, /* text */
    SKY_TERM_VAR,    /* text */
    SKY_TERM_PHRASE, /* its operands, printed one after another */
    SKY_TERM_LIST,

    SKY_TERM_OR,
    SKY_TERM_AND,
    SKY_TERM_XOR,
    SKY_TERM_NOT,
    SKY_TERM_EQUAL,
    SKY_TERM_UNEQUAL,
    SKY_TERM_LESS,
    SKY_TERM_GREATER,
    SKY_TERM_AT_MOST,
    SKY_TERM_AT_LEAST,
    SKY_TERM_ADD,
    SKY_TERM_SUBTRACT,
    SKY_TERM_MULTIPLY,
    SKY_TERM_DIVIDE,
    SKY_TERM_REMAINDER,
    SKY_TERM_NEGATE,

    SKY_TERM_VISITED,
    SKY_TERM_VISITED_COUNT,
    SKY_TERM_RANDOM,
    SKY_TERM_RANDOM_RANGE,
    SKY_TERM_DICE,
    SKY_TERM_ROUND,
    SKY_TERM_FLOOR,
    SKY_TERM_CEIL,
    SKY_TERM_ABS,
    SKY_TERM_MIN,
    SKY_TERM_MAX,
    SKY_TERM_TO_STRING,
    SKY_TERM_TO_NUMBER,
} sky_term_kind;

/* An expression. */
typedef struct sky_term {
    sky_term_kind kind;
    unsigned height; /* 0 without operands */
    double number;
    sky_str text;
    struct sky_term *first, *last, *next; /* its operands, and its sibling */
} sky_term;

typedef struct sky_line_tag {
    sky_str key, value;
    bool is_flag;
    struct sky_line_tag *next;
} sky_line_tag;

typedef enum sky_talk_step_kind {
    SKY_DO_LINE,    /* name: the speaker; value: the text; condition; tags */
    SKY_DO_CHOICE,  /* its children are options */
    SKY_DO_OPTION,  /* value, condition, tags; its children are its body */
    SKY_DO_IF,      /* its children are branches */
    SKY_DO_BRANCH,  /* name: "if" or "else"; condition; its children are its body */
    SKY_DO_SET,     /* name, value */
    SKY_DO_DECLARE, /* name, value */
    SKY_DO_JUMP,    /* value: the node's title */
    SKY_DO_WAIT,    /* value, or none for a second */
    SKY_DO_STOP,
    SKY_DO_COMMAND, /* name; value: the list of arguments */
} sky_talk_step_kind;

typedef struct sky_talk_step {
    sky_talk_step_kind kind;
    uint32_t line;
    uint32_t index;           /* among those of its kind in its node, in the order of the text */
    uint64_t digest;          /* of its text; for a choice, of its options' */
    uint32_t indent, options; /* of a choice */
    sky_str name;
    const sky_term *value, *condition; /* either may be NULL */
    sky_line_tag *tags;
    struct sky_talk_step *parent, *first_child, *last_child, *next;
    struct sky_talk_step *later;            /* the next of its node in the text, at any depth */
    struct sky_talk_step *next_declaration; /* in the whole script */
} sky_talk_step;

typedef struct sky_dialogue_node {
    sky_str title;
    uint32_t line, index;
    sky_talk_step *first;
    struct sky_dialogue_node *next;
} sky_dialogue_node;

/* All are counted, and the first of each kind are listed, by line. */
typedef struct sky_findings {
    size_t errors, warnings, count;
    sky_diagnostic items[SKY_LISTED_ERRORS + SKY_LISTED_WARNINGS];
} sky_findings;

typedef struct sky_dialogue_script {
    sky_dialogue_node *first;
    const sky_dialogue_node **by_title;
    size_t node_count;
    sky_talk_step *first_declaration;
    uint64_t digest;
    sky_findings findings; /* one with errors must not be run */
} sky_dialogue_script;

/* Reads on after a fault, to find the others. NULL only without memory. */
sky_dialogue_script *sky_dialogue_parse(sky_arena *arena, sky_str text);

/* Adds what only a look at the whole shows, such as nodes that nothing leads to from `start`. An empty
 * `start` stands for the usual one, if the script has that. */
void sky_dialogue_review(sky_arena *arena, sky_dialogue_script *script, sky_str start);

/* NULL when there is none. */
const sky_dialogue_node *sky_dialogue_find(const sky_dialogue_script *script, sky_str title);

/* The same, failing with not_found and a hint. */
const sky_dialogue_node *sky_dialogue_require(const sky_dialogue_script *script, sky_str title,
                                              sky_error *err);

/* Fails with dialogue_error and the first of its errors, if it has any. */
bool sky_dialogue_is_sound(const sky_dialogue_script *script, sky_error *err);

/* `code` must be a literal. The fault gives the message and the hint. */
void sky_findings_add(sky_findings *findings, sky_arena *arena, bool is_error, const char *code,
                      uint32_t line, const sky_error *fault);

/* The title that a term stands for whatever the vars are; else empty. */
static inline sky_str sky_term_literal(const sky_term *term)
{
    return term && term->kind == SKY_TERM_STRING ? term->text : sky_str_of("");
}
