/* Completion: of all that can be named at a place, what makes sense after the word before it. */
#include "base/hash.h"
#include "base/index.h"
#include "lsp/analysis/names.h"

typedef enum position {
    IN_SLOT, /* after a dot, `on` and their like, where every name on offer fits */
    AT_DECLARATION,
    AT_STATEMENT,
    AT_VALUE,
    AFTER_VALUE,
    AFTER_GO,
    AFTER_TRIGGER,
} position;

typedef struct completion {
    sky_arena *arena;
    position position;
    const sky_token *before; /* the token before the word, or NULL */
    const sky_code_block *block;
    sky_index offered; /* by the hash of the name, since the first of a name hides the others */
    sky_code_completion *first, **link;
} completion;

static bool is_among(const char *word, const char *const *words)
{
    return sky_name_index(words, sky_str_of(word)) != SKY_NOT_FOUND;
}

static bool is_owned_by(const sky_code_block *block, sky_code_kind kind)
{
    return block->owner && block->owner->kind == kind;
}

static bool declaration_fits(const completion *c, const sky_keyword *keyword)
{
    static const char *const in_state[] = {"on", "end", NULL}, *const only_in_file[] = {"use", "behavior",
                                                                                        NULL};
    if (is_owned_by(c->block, SKY_CODE_STATE))
        return is_among(keyword->name, in_state);
    if (strcmp(keyword->name, "end") == 0)
        return c->block->owner;
    return keyword->roles & SKY_STARTS_DECLARATION &&
           !(c->block->owner && is_among(keyword->name, only_in_file));
}

static bool statement_fits(const completion *c, const sky_keyword *keyword)
{
    static const char *const only_in_tests[] = {"expect", "press", "hold", "release", "click", NULL};
    static const char *const closers[] = {"end", "else", "elif", NULL};
    if (is_among(keyword->name, only_in_tests))
        return is_owned_by(c->block, SKY_CODE_TEST);
    return keyword->roles & SKY_STARTS_STATEMENT || is_among(keyword->name, closers);
}

static bool keyword_fits(const completion *c, const sky_keyword *keyword)
{
    static const char *const infix[] = {"and", "or", "in", NULL}, *const after_wait[] = {"until", "frames",
                                                                                         NULL};
    bool is_infix = is_among(keyword->name, infix);
    switch (c->position) {
    case AT_DECLARATION:
        return declaration_fits(c, keyword);
    case AT_STATEMENT:
        return statement_fits(c, keyword);
    case AT_VALUE:
        return (keyword->roles & SKY_IN_EXPRESSION && !is_infix) ||
               (sky_token_is(c->before, "not") && strcmp(keyword->name, "in") == 0) ||
               (sky_token_is(c->before, "wait") && is_among(keyword->name, after_wait));
    case AFTER_TRIGGER:
        return strcmp(keyword->name, "with") == 0;
    case AFTER_GO:
        return strcmp(keyword->name, "to") == 0;
    default:
        return is_infix || strcmp(keyword->name, "not") == 0 || keyword->roles & SKY_IN_CLAUSE;
    }
}

static bool trigger_fits(const completion *c, sky_trigger trigger)
{
    bool in_state = is_owned_by(c->block->outer, SKY_CODE_STATE);
    return in_state ? trigger != SKY_ON_START : trigger != SKY_ON_ENTER && trigger != SKY_ON_EXIT;
}

static bool fits(const completion *c, const sky_code_name *name)
{
    if (name->kind == SKY_CODE_KEYWORD)
        return keyword_fits(c, name->keyword);
    if (name->kind == SKY_CODE_TRIGGER)
        return trigger_fits(c, name->trigger->trigger);
    return c->position == IN_SLOT || c->position == AT_STATEMENT || c->position == AT_VALUE;
}

static void collect(void *context, const sky_code_name *name)
{
    completion *c = context;
    uint64_t key = sky_hash_text(name->text) << 2 | (sky_code_is_callable(name->kind) ? 2 : 1);
    if (name->is_synonym || !fits(c, name) || sky_index_get(&c->offered, key))
        return;
    sky_code_completion *item = sky_arena_new(c->arena, sky_code_completion);
    if (!item || !sky_index_put(&c->offered, key, item)) {
        c->arena->failed = true;
        return;
    }
    item->description = sky_code_describe(c->arena, name, 0);
    *c->link = item;
    c->link = &item->next;
}

static position start_of(const sky_code_block *block)
{
    return sky_code_in_body(block) ? AT_STATEMENT : AT_DECLARATION;
}

static position position_at(const sky_code_file *file, size_t index, size_t offset)
{
    static const char *const before_statement[] = {"then", "do", "times", "else", "end", NULL};
    static const char *const before_value[] = {"step", "is", "click", NULL}; /* though they can be names */
    static const char *const joiners[] = {"and", "or", "not", "in", NULL};
    sky_code_slot slot = sky_code_slot_at(file, index, offset);
    const sky_code_block *block = file->marks[index].block;
    position fresh = start_of(block);
    if (slot == SKY_SLOT_FRESH && is_owned_by(block, SKY_CODE_HANDLER) &&
        block->owner->name_span.end == file->marks[index - 1].span.end &&
        !sky_code_line_breaks(file, index - 1, offset))
        return AFTER_TRIGGER;
    if (slot != SKY_SLOT_ANY || index == 0)
        return slot == SKY_SLOT_FRESH || index == 0 ? fresh : IN_SLOT;

    const sky_token *before = &file->tokens[index - 1];
    bool new_line = sky_code_line_breaks(file, index - 1, offset);
    bool wants_value = sky_code_wants_value(file, index - 1);
    if (wants_value && sky_token_is(before, "go"))
        return AFTER_GO;
    if (wants_value && !(new_line && sky_token_is_word(before) && !sky_token_among(before, joiners)))
        return AT_VALUE;
    if (new_line || (sky_token_among(before, before_statement) && !sky_code_is_label(file, index - 1)))
        return fresh;
    return sky_token_among(before, before_value) ? AT_VALUE : AFTER_VALUE;
}

const sky_code_completion *sky_code_complete(sky_analysis *analysis, size_t offset)
{
    const sky_code_file *file = analysis->file;
    size_t index = sky_code_token_from(file, offset > 0 ? offset - 1 : 0);
    const sky_token *token = &file->tokens[index];
    sky_code_span span = file->marks[index].span;
    if (span.start < offset && sky_token_is_word(token))
        offset = span.start;
    else if (span.start < offset && offset == span.end && token->kind != SKY_TOKEN_NUMBER &&
             token->kind != SKY_TOKEN_COLOR)
        index++;
    else if (span.start < offset || sky_code_is_in_prose(file, offset))
        return NULL;

    completion c = {analysis->arena, position_at(file, index, offset),
                    index > 0 ? &file->tokens[index - 1] : NULL, file->marks[index].block};
    c.link = &c.first;
    sky_code_visit_names(analysis, index, offset, (sky_code_visitor){collect, &c});
    /* It is less likely, but a statement may also start in the middle of a line. */
    if (c.position == AFTER_VALUE || c.position == AFTER_TRIGGER ||
        (c.position == AT_VALUE && sky_token_is(c.before, "return"))) {
        c.position = start_of(c.block);
        sky_code_visit_names(analysis, index, offset, (sky_code_visitor){collect, &c});
    }
    sky_index_free(&c.offered);
    return c.first;
}
