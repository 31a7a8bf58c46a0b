/* The type of an expression, by the checker's rules, from declarations alone: assignments do not widen it. */
#include "lsp/analysis/names.h"

enum { MAX_LOOKUPS = 64 };

static sky_code_subject subject_of(sky_analysis *analysis, sky_code_place place, const sky_expr *expr);

static sky_code_subject of_kinds(sky_kinds kinds)
{
    return (sky_code_subject){kinds & ~(sky_kinds)SKY_NONE ? kinds : SKY_ANY};
}

static sky_code_subject subject_named(sky_analysis *analysis, const sky_code_name *name)
{
    const sky_code_declaration *declaration = name->file ? name->declaration : NULL;
    if (name->kind == SKY_CODE_COMPONENT)
        return (sky_code_subject){.component = name->component};
    if (declaration && name->kind == SKY_CODE_MODULE)
        return (sky_code_subject){.module = sky_code_open_module(analysis, declaration->text)};
    if (declaration && declaration->value && !declaration->type) {
        sky_code_place place = {name->file, declaration->block, declaration->header.start};
        return of_kinds(subject_of(analysis, place, declaration->value).kinds);
    }
    sky_code_subject subject = of_kinds(name->type);
    subject.is_self = name->kind == SKY_CODE_VALUE && sky_str_is(name->text, "self");
    return subject;
}

static sky_code_subject subject_of_reference(sky_analysis *analysis, sky_code_place place,
                                             const sky_expr *expr)
{
    if (analysis->lookups_left == 0)
        return of_kinds(SKY_ANY);
    analysis->lookups_left--;

    bool is_member = expr->kind == SKY_EXPR_MEMBER || expr->kind == SKY_EXPR_METHOD;
    bool called = expr->kind == SKY_EXPR_CALL || expr->kind == SKY_EXPR_METHOD;
    sky_code_subject owner = is_member ? subject_of(analysis, place, expr->left) : (sky_code_subject){0};
    sky_code_name name;
    if (sky_code_look_up(analysis, place, is_member ? &owner : NULL, expr->name, called, &name))
        return subject_named(analysis, &name);
    return of_kinds(sky_str_is(expr->name, "pi") && !is_member ? SKY_NUMBER : SKY_ANY);
}

static sky_kinds kinds_of(sky_analysis *analysis, sky_code_place place, const sky_expr *expr)
{
    return subject_of(analysis, place, expr).kinds;
}

static sky_code_subject subject_of(sky_analysis *analysis, sky_code_place place, const sky_expr *expr)
{
    switch (expr->kind) {
    case SKY_EXPR_NAME:
    case SKY_EXPR_MEMBER:
    case SKY_EXPR_CALL:
    case SKY_EXPR_METHOD:
        return subject_of_reference(analysis, place, expr);
    case SKY_EXPR_BOOL:
    case SKY_EXPR_NOT:
        return of_kinds(SKY_BOOL);
    case SKY_EXPR_NUMBER:
        return of_kinds(SKY_NUMBER);
    case SKY_EXPR_COLOR:
        return of_kinds(SKY_COLOR);
    case SKY_EXPR_STRING:
    case SKY_EXPR_TEXT:
        return of_kinds(SKY_STRING);
    case SKY_EXPR_TUPLE:
        return of_kinds(expr->count == 4 ? SKY_COLOR : SKY_VECTOR);
    case SKY_EXPR_LIST:
        return of_kinds(SKY_LIST);
    case SKY_EXPR_MAP:
        return of_kinds(SKY_MAP);
    case SKY_EXPR_NEGATE:
        return of_kinds(sky_negation_result(kinds_of(analysis, place, expr->left)));
    case SKY_EXPR_INDEX:
        return of_kinds(sky_index_result(kinds_of(analysis, place, expr->left), SKY_ANY));
    case SKY_EXPR_BINARY: {
        sky_kinds left = kinds_of(analysis, place, expr->left);
        return of_kinds(sky_operator_result(expr->op, left, kinds_of(analysis, place, expr->right)));
    }
    default:
        return of_kinds(SKY_ANY);
    }
}

sky_kinds sky_code_type_of(sky_analysis *analysis, const sky_code_name *name)
{
    analysis->lookups_left = MAX_LOOKUPS;
    return subject_named(analysis, name).kinds;
}

/* The bracket that the token `last` closes, or that token itself when it closes none. */
static size_t start_of_brackets(const sky_code_file *file, size_t last)
{
    int depth = sky_code_nesting(&file->tokens[last]);
    while (depth < 0 && last > 0)
        depth += sky_code_nesting(&file->tokens[--last]);
    return last;
}

/* Walks back over `a.b(c)[d]` from its last token. */
static size_t start_of_path(const sky_code_file *file, size_t last)
{
    for (size_t at = start_of_brackets(file, last);; at = start_of_brackets(file, at)) {
        const sky_token *token = &file->tokens[at];
        bool follows = !sky_code_starts_line(file, at) && !sky_code_wants_value(file, at - 1);
        bool is_call = follows && sky_token_is(token, "(") &&
                       (token[-1].kind == SKY_TOKEN_NAME || sky_code_is_label(file, at - 1));
        if (is_call || (follows && sky_token_is(token, "[")))
            at--;
        else if (at >= 2 && file->marks[at].slot == SKY_SLOT_MEMBER && sky_code_is_label(file, at))
            at -= 2;
        else
            return at;
    }
}

sky_code_subject sky_code_subject_before(sky_analysis *analysis, size_t dot)
{
    const sky_code_file *file = analysis->file;
    size_t start = dot > 0 ? start_of_path(file, dot - 1) : 0;
    const sky_expr *path = sky_code_parse(analysis->arena, file, &start, dot);
    if (!path || start != dot)
        return (sky_code_subject){0};
    analysis->lookups_left = MAX_LOOKUPS;
    const sky_code_mark *mark = &file->marks[dot];
    return subject_of(analysis, (sky_code_place){file, mark->block, mark->span.start}, path);
}
