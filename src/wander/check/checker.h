/* What the parts of the checker share.
 *
 * A type is a set of kinds, and a use is an error only when no kind in the set could work. An expression with
 * an error gets the type `any`, so that one mistake is reported once. */
#pragma once
#include "base/index.h"
#include "base/suggest.h"
#include "wander/bounds.h"
#include "wander/program.h"

enum { SKY_NAME_DISTANCE = 2 }; /* for did-you-mean */

typedef struct sky_checker {
    sky_program *program;
    const sky_wander_host *host;
    sky_diagnostics *diagnostics;

    /* For a probe */
    const sky_program *probed; /* whose names it sees, or NULL */
    const sky_table *own_vars; /* of its entity, which it may name though nothing declares them; or NULL */
    bool lacks_self;

    size_t folded_bytes, param_bytes;
    size_t faulty_uses; /* of consts whose own error has been reported */

    /* Where we are */
    const sky_declaration *file, *behavior;
    const sky_declaration *body; /* the handler, fn or test; NULL in the value of a var or a const */
    sky_local *locals;           /* the newest in scope */
    sky_local *block_start;      /* the newest that belongs to an outer block */
    const sky_expr *target;      /* of the assignment whose left side is being checked, or NULL */
    unsigned local_count, loop_depth;
} sky_checker;

/* Symbols: scope.c */

typedef enum sky_namespace {
    SKY_VALUES, /* vars and consts */
    SKY_FUNCTIONS,
    SKY_STATES,
    SKY_BEHAVIORS,
    SKY_ALIASES,
    SKY_TESTS,
    SKY_KEYS, /* of one map literal */
} sky_namespace;

/* `owner` may be NULL, which finds nothing. */
void *sky_symbol_find(const sky_checker *c, const void *owner, sky_namespace space, sky_str name);

/* Adds a symbol, unless the name is taken: then it returns the symbol that has it. */
void *sky_symbol_add(sky_checker *c, const void *owner, sky_namespace space, sky_str name, void *symbol);

/* The behavior's symbol, else the file's. */
sky_declaration *sky_symbol_visible(const sky_checker *c, sky_namespace space, sky_str name);

sky_local *sky_local_find(const sky_checker *c, sky_str name);
void sky_local_declare(sky_checker *c, sky_local *local);

/* The `use` that an unchecked expression names, unless a local, var or const hides it. */
const sky_declaration *sky_alias_of(const sky_checker *c, const sky_expr *expr);

/* The builtin function, or with `method` the method, of this name. */
const sky_builtin *sky_builtin_find(const sky_checker *c, sky_str name, bool method);

void sky_offer_members(sky_suggestion *suggestion, const sky_declaration *owner, sky_declaration_kind kind);

/* Gives the latest diagnostic the hint `did you mean "X"?` when there is an X, and tells whether there was.
 */
bool sky_hint_suggestion(sky_checker *c, const sky_suggestion *suggestion);

/* The passes over each sort of node */

void sky_check_file(sky_checker *c, sky_declaration *file);
void sky_check_use(sky_checker *c, sky_declaration *use);
void sky_check_handler(sky_checker *c, sky_declaration *handler, const sky_declaration *owner);
void sky_check_body(sky_checker *c, sky_declaration *declaration);
void sky_check_test_statement(sky_checker *c, sky_stmt *stmt);
void sky_check_expr(sky_checker *c, sky_expr *expr);
void sky_check_items(sky_checker *c, sky_expr *expr);
void sky_check_pair(sky_checker *c, sky_expr *expr); /* a binary operator or an index, left unfolded */
void sky_check_name(sky_checker *c, sky_expr *expr);
void sky_check_member(sky_checker *c, sky_expr *expr);
void sky_check_call(sky_checker *c, sky_expr *call);
void sky_check_method(sky_checker *c, sky_expr *call);
void sky_check_builtin_call(sky_checker *c, sky_expr *call, const sky_builtin *builtin);
void sky_check_assignment(sky_checker *c, sky_expr *target, const sky_expr *value);

/* The receiver of a method that changes it. */
void sky_check_mutation(sky_checker *c, const sky_expr *receiver, sky_place place);

/* The kinds that an annotation names, or `otherwise` when there is none. */
sky_kinds sky_check_annotation(sky_checker *c, const sky_annotation *annotation, sky_kinds otherwise);

/* Reports a checked expression that cannot be of a wanted kind. `what` is the subject of the message. */
void sky_require(sky_checker *c, const sky_expr *expr, sky_kinds wanted, const char *what);

/* The same for the value of something with a name, such as a var. */
void sky_require_for(sky_checker *c, const sky_expr *expr, sky_kinds wanted, sky_str name);

bool sky_in_frame_handler(const sky_checker *c);

/* Reports that `action` changes the simulation, if we are in `on frame`. */
void sky_forbid_in_frame(sky_checker *c, sky_place place, const char *action);

/* Constants: fold.c */

/* Turns an expression into a constant when it is a literal, or a constant operation on constants. */
void sky_fold(sky_checker *c, sky_expr *expr);
void sky_become_constant(sky_expr *expr, const sky_value *constant);
