/* Which declaration a name means. */
#include "base/hash.h"
#include "wander/check/checker.h"

/* One index holds every symbol of a compilation, under a 64-bit hash of its owner, namespace and name. */
static uint64_t key_of(const void *owner, sky_namespace space, sky_str name)
{
    uint64_t parts[] = {sky_address_key(owner), space, sky_hash_text(name)};
    return sky_hash_text((sky_str){(const char *)parts, sizeof parts}) | 1;
}

void *sky_symbol_find(const sky_checker *c, const void *owner, sky_namespace space, sky_str name)
{
    /* All that a probe declares are the keys of its maps. */
    const sky_program *program = c->probed && space != SKY_KEYS ? c->probed : c->program;
    return owner ? sky_index_get(&program->symbols, key_of(owner, space, name)) : NULL;
}

void *sky_symbol_add(sky_checker *c, const void *owner, sky_namespace space, sky_str name, void *symbol)
{
    void *taken = sky_symbol_find(c, owner, space, name);
    if (!taken && !sky_index_put(&c->program->symbols, key_of(owner, space, name), symbol))
        c->program->arena.failed = true;
    return taken;
}

sky_declaration *sky_symbol_visible(const sky_checker *c, sky_namespace space, sky_str name)
{
    sky_declaration *own = sky_symbol_find(c, c->behavior, space, name);
    return own ? own : sky_symbol_find(c, c->file, space, name);
}

sky_local *sky_local_find(const sky_checker *c, sky_str name)
{
    sky_local *local = c->locals;
    while (local && !sky_str_equal(local->name, name))
        local = local->outer;
    return local;
}

void sky_local_declare(sky_checker *c, sky_local *local)
{
    local->outer = c->locals;
    c->locals = local;
    if (++c->local_count == SKY_MAX_LOCALS + 1) {
        sky_diagnose(c->diagnostics, local->place, "too_complex", "more than %d locals are in scope here",
                     SKY_MAX_LOCALS);
        sky_diagnose_hint(c->diagnostics, "move some of the work into a fn, or keep the values in a list");
    }
}

const sky_declaration *sky_alias_of(const sky_checker *c, const sky_expr *expr)
{
    if (expr->kind != SKY_EXPR_NAME || sky_local_find(c, expr->name) ||
        sky_symbol_visible(c, SKY_VALUES, expr->name))
        return NULL;
    return sky_symbol_find(c, c->file, SKY_ALIASES, expr->name);
}

const sky_builtin *sky_builtin_find(const sky_checker *c, sky_str name, bool method)
{
    for (const sky_builtin_group *const *group = c->host->library; *group; group++) {
        for (size_t i = 0; i < (*group)->count; i++) {
            const sky_builtin *builtin = &(*group)->builtins[i];
            if ((builtin->receiver != 0) == method && sky_str_is(name, builtin->name))
                return builtin;
        }
    }
    return NULL;
}

void sky_offer_members(sky_suggestion *suggestion, const sky_declaration *owner, sky_declaration_kind kind)
{
    SKY_EACH(member, owner ? owner->members : NULL) {
        if (member->kind == kind)
            sky_suggest_offer(suggestion, member->name);
    }
}

bool sky_hint_suggestion(sky_checker *c, const sky_suggestion *suggestion)
{
    sky_error hinted;
    bool found = sky_suggest_hint(suggestion, &hinted);
    if (found)
        sky_diagnose_hint(c->diagnostics, "%s", hinted.hint);
    return found;
}
