/* What can be named at a place. Completion lists these names, and every other question picks one of them. */
#pragma once
#include "lsp/analysis/file.h"
#include "wander/vocabulary.h"

typedef struct sky_code_name {
    sky_code_kind kind;
    sky_str text;
    sky_kinds type; /* of its value, or of its result */
    const char *doc;
    bool is_synonym;           /* it is understood, but not suggested */
    const sky_code_file *file; /* that declares it, or NULL */
    union {
        const sky_code_declaration *declaration;
        const sky_keyword *keyword;
        const sky_trigger_word *trigger;
        const sky_builtin *builtin;
        const sky_component_def *component; /* of a field too */
    };
} sky_code_name;

/* Gets names in the order in which they hide one another. */
typedef struct sky_code_visitor {
    void (*visit)(void *context, const sky_code_name *name);
    void *context;
} sky_code_visitor;

typedef struct sky_code_place {
    const sky_code_file *file;
    const sky_code_block *block;
    size_t offset;
} sky_code_place;

/* What stands before a dot. Zero has no members. */
typedef struct sky_code_subject {
    sky_kinds kinds;
    bool is_self;
    const sky_code_file *module;
    const sky_component_def *component;
} sky_code_subject;

/* names.c */

sky_code_name sky_code_name_declared(const sky_code_file *file, const sky_code_declaration *declaration);

static inline bool sky_code_is_callable(sky_code_kind kind)
{
    return kind == SKY_CODE_FN || kind == SKY_CODE_BUILTIN || kind == SKY_CODE_METHOD;
}

/* The slot of a word at `offset`, which is the token `index` or would go before it. */
sky_code_slot sky_code_slot_at(const sky_code_file *file, size_t index, size_t offset);

/* All that such a word could mean. */
void sky_code_visit_names(sky_analysis *analysis, size_t index, size_t offset, sky_code_visitor visitor);

/* What the token `index` means. False when it is no name, or an unknown one. */
bool sky_code_resolve(sky_analysis *analysis, size_t index, sky_code_name *name);

/* The same for a name in an expression: a member of `subject`, unless that is NULL. */
bool sky_code_look_up(const sky_analysis *analysis, sky_code_place place, const sky_code_subject *subject,
                      sky_str text, bool called, sky_code_name *name);

/* types.c */

sky_code_subject sky_code_subject_before(sky_analysis *analysis, size_t dot);
sky_kinds sky_code_type_of(sky_analysis *analysis, const sky_code_name *name);

/* describe.c */

/* With a `type`, the form of a variable that has no annotation gets one. */
sky_code_description sky_code_describe(sky_arena *arena, const sky_code_name *name, sky_kinds type);
