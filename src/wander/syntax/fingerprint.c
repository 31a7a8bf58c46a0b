#include "wander/syntax/fingerprint.h"

#include "base/hash.h"
#include "wander/vocabulary.h"

/* Each node goes in after a mark and each list ends in another, so that no two trees give one stream. */
static bool mark(sky_hasher *hasher, const void *node)
{
    sky_hash_uint(hasher, node != NULL);
    return node != NULL;
}

static void hash_annotation(sky_hasher *hasher, const sky_annotation *name)
{
    for (; mark(hasher, name); name = name->next)
        sky_hash_str(hasher, name->name);
}

static void hash_locals(sky_hasher *hasher, const sky_local *local)
{
    for (; mark(hasher, local); local = local->next) {
        sky_hash_str(hasher, local->name);
        sky_hash_uint(hasher, local->constant);
        hash_annotation(hasher, local->annotation);
    }
}

static void hash_expressions(sky_hasher *hasher, const sky_expr *expr)
{
    for (; mark(hasher, expr); expr = expr->next) {
        sky_hash_uint(hasher, (uint64_t)expr->kind << 8 | expr->op);
        if (expr->kind == SKY_EXPR_BOOL || expr->kind == SKY_EXPR_NUMBER) {
            sky_hash_number(hasher, expr->number);
        } else if (expr->kind == SKY_EXPR_COLOR) {
            sky_hash_str(hasher, sky_str_of(sky_color_hex(expr->color).text));
        } else if (expr->kind != SKY_EXPR_NONE) {
            sky_hash_str(hasher, expr->name);
            hash_expressions(hasher, expr->left);
            hash_expressions(hasher, expr->right);
            hash_expressions(hasher, expr->items);
        }
    }
}

/* An `if` may have any number of arms, so they are walked and not recursed into. */
static void hash_statements(sky_hasher *hasher, const sky_stmt *stmt)
{
    for (; mark(hasher, stmt); stmt = stmt->next) {
        sky_hash_uint(hasher, (uint64_t)stmt->kind << 8 | stmt->command);
        sky_hash_uint(hasher, stmt->inclusive || stmt->compound);
        sky_hash_str(hasher, stmt->name);
        sky_hash_str(hasher, stmt->text);
        hash_locals(hasher, stmt->local);
        hash_expressions(hasher, stmt->target);
        hash_expressions(hasher, stmt->limit);
        hash_expressions(hasher, stmt->step);
        for (const sky_stmt *arm = stmt; mark(hasher, arm); arm = arm->otherwise) {
            hash_expressions(hasher, arm->value);
            hash_statements(hasher, arm->body);
        }
    }
}

static void hash_declarations(sky_hasher *hasher, const sky_declaration *declaration)
{
    for (; mark(hasher, declaration); declaration = declaration->next) {
        bool is_handler = declaration->kind == SKY_DECLARE_HANDLER;
        sky_hash_uint(hasher, (uint64_t)declaration->kind << 8 | declaration->is_param);
        sky_hash_str(hasher, is_handler ? sky_usual_trigger_word(declaration->name) : declaration->name);
        sky_hash_str(hasher, declaration->text);
        sky_hash_uint(hasher, is_handler && declaration->text.data);
        hash_annotation(hasher, declaration->annotation);
        hash_locals(hasher, declaration->parameters);
        hash_expressions(hasher, declaration->value);
        hash_expressions(hasher, declaration->low);
        hash_expressions(hasher, declaration->high);
        hash_statements(hasher, declaration->body);
        hash_declarations(hasher, declaration->members);
    }
}

uint64_t sky_tree_fingerprint(const sky_declaration *file)
{
    sky_hasher hasher = {0};
    hash_declarations(&hasher, file->members);
    return sky_hash_finish(&hasher);
}

uint64_t sky_source_fingerprint(sky_str source)
{
    sky_arena arena = {0};
    sky_error ignored;
    const sky_declaration *file = sky_parse_or_fail(source, &arena, &ignored);
    uint64_t fingerprint = file ? file->fingerprint : sky_hash_text(source);
    sky_arena_free(&arena);
    return fingerprint;
}
