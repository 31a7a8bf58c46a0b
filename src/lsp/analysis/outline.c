/* Finding the blocks and declarations among tokens that need not make a program. */
#include "lsp/analysis/file.h"
#include "wander/module_path.h"
#include "wander/vocabulary.h"

typedef struct reader {
    sky_arena *arena;
    sky_code_file *file;
    size_t at;     /* the token */
    size_t parsed; /* how far the parser has been */
    sky_code_block *block;
    sky_code_declaration spare; /* handed out when memory runs out */
} reader;

static const sky_token *token(const reader *r)
{
    return &r->file->tokens[r->at];
}

static sky_code_mark *mark(const reader *r)
{
    return &r->file->marks[r->at];
}

static size_t end_of_previous(const reader *r)
{
    return r->at > 0 ? mark(r)[-1].span.end : 0;
}

static void advance(reader *r)
{
    r->at += r->at < r->file->end;
    mark(r)->block = r->block;
}

static bool accept(reader *r, const char *text)
{
    bool found = sky_token_is(token(r), text);
    if (found)
        advance(r);
    return found;
}

/* Blocks */

static void open_block(reader *r, sky_code_declaration *owner)
{
    sky_code_block *block = sky_arena_new(r->arena, sky_code_block);
    if (!block)
        return;
    *block = (sky_code_block){r->block, owner ? owner : r->block->owner};
    mark(r)->block = r->block = block;
    if (owner)
        owner->body = block;
}

static void close_block(reader *r)
{
    sky_code_declaration *owner = r->block->owner;
    if (owner && owner->body == r->block)
        owner->whole.end = end_of_previous(r);
    if (r->block->outer)
        r->block = r->block->outer;
}

static bool may_hold(const sky_code_block *block, sky_code_kind kind)
{
    if (!block->owner)
        return true;
    if (block->owner->kind == SKY_CODE_STATE)
        return kind == SKY_CODE_HANDLER;
    return block->owner->kind == SKY_CODE_BEHAVIOR && kind != SKY_CODE_BEHAVIOR;
}

/* Declarations */

/* Starts one at the token. */
static sky_code_declaration *declare(reader *r, sky_code_kind kind)
{
    sky_code_declaration *declaration = sky_arena_new(r->arena, sky_code_declaration);
    if (!declaration)
        return &r->spare;
    sky_code_block *block = r->block;
    sky_code_span span = mark(r)->span;
    *declaration = (sky_code_declaration){NULL, block->last, kind, sky_str_of(""), span, span, span, block};
    *(block->last ? &block->last->next : &block->first) = declaration;
    return block->last = declaration;
}

/* Starts one at its keyword, which also ends the blocks that lack their `end`. */
static sky_code_declaration *declare_member(reader *r, sky_code_kind kind)
{
    while (!may_hold(r->block, kind))
        close_block(r);
    sky_code_declaration *declaration = declare(r, kind);
    advance(r);
    return declaration;
}

static void end_header(const reader *r, sky_code_declaration *declaration)
{
    declaration->whole.end = declaration->header.end = SKY_MAX(end_of_previous(r), declaration->header.end);
}

static void start_body(const reader *r, sky_code_declaration *declaration)
{
    end_header(r, declaration);
    if (mark(r)->slot == SKY_SLOT_ANY)
        mark(r)->slot = SKY_SLOT_FRESH;
}

static bool read_name(reader *r, sky_code_declaration *declaration, sky_token_kind kind)
{
    mark(r)->slot = SKY_SLOT_NEW_NAME;
    if (token(r)->kind != kind)
        return false;
    declaration->name = token(r)->text;
    declaration->name_span = mark(r)->span;
    mark(r)->declares = declaration;
    advance(r);
    return true;
}

static void read_annotation(reader *r, sky_code_declaration *declaration)
{
    sky_code_span span = {mark(r)->span.start, mark(r)->span.start};
    do {
        mark(r)->slot = SKY_SLOT_TYPE;
        if (token(r)->kind != SKY_TOKEN_NAME && !sky_token_is(token(r), "none"))
            break;
        const sky_type_name *type = sky_type_name_find(token(r)->text);
        declaration->type |= type ? type->kinds : SKY_ANY;
        advance(r);
        declaration->type |= accept(r, "?") ? SKY_NONE : 0;
        span.end = end_of_previous(r);
    } while (accept(r, "|"));
    declaration->annotation = sky_code_text(r->file, span);
}

static sky_code_declaration *read_local(reader *r, sky_code_kind kind)
{
    mark(r)->slot = SKY_SLOT_NEW_NAME;
    if (token(r)->kind != SKY_TOKEN_NAME)
        return &r->spare;
    sky_code_declaration *local = declare(r, kind);
    read_name(r, local, SKY_TOKEN_NAME);
    if (accept(r, ":"))
        read_annotation(r, local);
    end_header(r, local);
    return local;
}

/* These only look ahead, so that every token of an expression still gets its mark. */

/* No token is parsed twice, or a broken expression that swallows the next would take quadratic time. */
static const sky_expr *parse(reader *r, size_t *index)
{
    if (*index < r->parsed)
        return NULL;
    const sky_expr *value = sky_code_parse(r->arena, r->file, index, r->file->end);
    r->parsed = *index;
    return value;
}

/* Moves past a word or a symbol and the expression after it, if that is what is there. */
static bool skip_clause(reader *r, size_t *index, const char *word)
{
    if (!sky_token_is(&r->file->tokens[*index], word))
        return false;
    ++*index;
    parse(r, index);
    return true;
}

static bool skip_range_end(reader *r, size_t *index)
{
    return skip_clause(r, index, "..") || skip_clause(r, index, "..=");
}

/* Where what follows a value begins. The rest of the value's line may yet become a part of it. */
static size_t start_of_sequel(const reader *r, size_t index)
{
    const sky_code_file *file = r->file;
    size_t line = sky_line_at(&file->lines, file->marks[index - 1].span.end);
    size_t next_line = line + 1 < file->lines.count ? file->lines.starts[line + 1] : SIZE_MAX;
    return index == file->end ? next_line : SKY_MIN(next_line, file->marks[index].span.start);
}

/* The forms. Each is called at its first word. */

static void read_variable(reader *r)
{
    bool is_param = sky_token_is(token(r), "param"), is_local = sky_code_in_body(r->block) && !is_param;
    sky_code_kind kind = sky_token_is(token(r), "const") ? SKY_CODE_CONST : SKY_CODE_VAR;
    if (!is_local && sky_token_is(token(r), "let")) {
        advance(r);
        return;
    }
    sky_code_declaration *variable = is_local ? declare(r, SKY_CODE_LOCAL) : declare_member(r, kind);
    if (is_local)
        advance(r);
    if (read_name(r, variable, SKY_TOKEN_NAME) && accept(r, ":"))
        read_annotation(r, variable);

    bool has_value = accept(r, "=");
    size_t after = r->at;
    variable->value = has_value ? parse(r, &after) : NULL;
    if (skip_clause(r, &after, "in") && !skip_range_end(r, &after))
        variable->value = NULL; /* it was only the left side of a test */
    if (is_param && r->file->tokens[after].kind == SKY_TOKEN_STRING)
        variable->text = r->file->tokens[after].text;
    variable->header.end = r->file->marks[after - 1].span.end;
    variable->whole.end = variable->text.data ? r->file->marks[after].span.end : variable->header.end;
    variable->visible_from = is_local ? start_of_sequel(r, after) : 0;
}

static void read_use(reader *r)
{
    sky_code_declaration *use = declare_member(r, SKY_CODE_MODULE);
    if (read_name(r, use, SKY_TOKEN_STRING)) {
        use->text = use->name;
        use->name = sky_module_alias(use->text);
    }
    if (accept(r, "as"))
        read_name(r, use, SKY_TOKEN_NAME);
    end_header(r, use);
}

static void read_named_block(reader *r, sky_code_kind kind, sky_token_kind name)
{
    sky_code_declaration *declaration = declare_member(r, kind);
    open_block(r, declaration);
    read_name(r, declaration, name);
    start_body(r, declaration);
}

static void read_behavior(reader *r)
{
    r->file->has_behaviors = true;
    bool quoted = token(r)[1].kind == SKY_TOKEN_STRING;
    read_named_block(r, SKY_CODE_BEHAVIOR, quoted ? SKY_TOKEN_STRING : SKY_TOKEN_NAME);
}

static void read_test(reader *r)
{
    read_named_block(r, SKY_CODE_TEST, SKY_TOKEN_STRING);
}

/* The word is also a value: `if state is "Idle"`. */
static void read_state(reader *r)
{
    const sky_token *next = token(r) + 1;
    bool named = next->kind == SKY_TOKEN_NAME && !sky_token_is(next, "is") &&
                 !sky_code_starts_line(r->file, r->at + 1);
    bool among_members =
        !sky_code_in_body(r->block) && (r->at == 0 || !sky_code_wants_value(r->file, r->at - 1));
    if (among_members || (named && sky_code_starts_line(r->file, r->at)))
        read_named_block(r, SKY_CODE_STATE, SKY_TOKEN_NAME);
    else
        advance(r);
}

static void read_intent(reader *r)
{
    advance(r);
    sky_code_declaration *owner = r->block->owner;
    if (token(r)->kind == SKY_TOKEN_STRING && owner && owner->kind == SKY_CODE_BEHAVIOR)
        owner->text = token(r)->text;
}

static void read_fn(reader *r)
{
    sky_code_declaration *fn = declare_member(r, SKY_CODE_FN);
    open_block(r, fn);
    read_name(r, fn, SKY_TOKEN_NAME);
    for (bool more = accept(r, "("); more; more = accept(r, ","))
        read_local(r, SKY_CODE_PARAMETER);
    if (accept(r, ")") && (accept(r, "->") || accept(r, ":")))
        read_annotation(r, fn);
    start_body(r, fn);
}

static void read_handler(reader *r)
{
    sky_code_declaration *handler = declare_member(r, SKY_CODE_HANDLER);
    open_block(r, handler);
    mark(r)->slot = SKY_SLOT_TRIGGER;
    const sky_trigger_word *trigger =
        sky_token_is_word(token(r)) ? sky_trigger_word_find(token(r)->text) : NULL;
    if (trigger || token(r)->kind == SKY_TOKEN_NAME)
        advance(r);
    if (token(r)->kind == SKY_TOKEN_STRING)
        advance(r);
    handler->name_span.end = end_of_previous(r);
    handler->name = sky_code_text(r->file, handler->name_span);

    sky_code_declaration *payload = &r->spare;
    if (accept(r, "with")) {
        payload = read_local(r, SKY_CODE_PARAMETER);
    } else if (trigger && trigger->trigger == SKY_ON_EVENT) {
        payload = declare(r, SKY_CODE_PARAMETER);
        payload->name = sky_str_of("data");
        payload->name_span = payload->header = payload->whole = handler->name_span;
    }
    payload->text = sky_str_of("The payload of the event.");
    start_body(r, handler);
}

static void read_block(reader *r)
{
    advance(r);
    if (sky_code_in_body(r->block))
        open_block(r, NULL);
}

static void read_for(reader *r)
{
    size_t start = mark(r)->span.start;
    read_block(r);
    if (!sky_code_in_body(r->block))
        return;
    sky_code_declaration *variables[] = {read_local(r, SKY_CODE_LOCAL), &r->spare};
    if (accept(r, ","))
        variables[1] = read_local(r, SKY_CODE_LOCAL);
    size_t after = r->at;
    bool counts = skip_clause(r, &after, "in") && skip_range_end(r, &after);
    for (size_t i = 0; i < SKY_COUNT(variables); i++) {
        variables[i]->header = variables[i]->whole =
            (sky_code_span){start, r->file->marks[after - 1].span.end};
        variables[i]->visible_from = start_of_sequel(r, after);
        variables[i]->type = counts ? SKY_NUMBER : SKY_ANY;
    }
}

static void read_branch(reader *r)
{
    bool is_else = sky_token_is(token(r), "else");
    advance(r);
    if (is_else && !sky_code_starts_line(r->file, r->at))
        accept(r, "if");
    if (r->block->owner && r->block->owner->body != r->block) {
        close_block(r);
        open_block(r, NULL);
    }
}

static void read_end(reader *r)
{
    advance(r);
    close_block(r);
    mark(r)->block = r->block;
}

static void read_go_to(reader *r)
{
    if (accept(r, "goto") || (accept(r, "go") && accept(r, "to")))
        mark(r)->slot = SKY_SLOT_STATE;
}

static void read_dot(reader *r)
{
    advance(r);
    mark(r)->slot = SKY_SLOT_MEMBER;
}

static void read_separator(reader *r)
{
    advance(r);
    if (sky_token_is_word(token(r)) && sky_token_is(token(r) + 1, ":"))
        mark(r)->slot = SKY_SLOT_KEY;
}

static const struct {
    const char *word;
    void (*read)(reader *r);
} forms[] = {
    {"use", read_use},        {"behavior", read_behavior}, {"state", read_state},  {"intent", read_intent},
    {"fn", read_fn},          {"on", read_handler},        {"test", read_test},    {"var", read_variable},
    {"param", read_variable}, {"const", read_variable},    {"let", read_variable}, {"for", read_for},
    {"if", read_block},       {"while", read_block},       {"repeat", read_block}, {"every", read_block},
    {"after", read_block},    {"elif", read_branch},       {"else", read_branch},  {"end", read_end},
    {"go", read_go_to},       {"goto", read_go_to},        {".", read_dot},        {"{", read_separator},
    {",", read_separator},
};

static void read_token(reader *r)
{
    size_t form = 0;
    while (form < SKY_COUNT(forms) && !sky_token_is(token(r), forms[form].word))
        form++;
    if (form < SKY_COUNT(forms) && !sky_code_is_label(r->file, r->at))
        forms[form].read(r);
    else
        advance(r);
}

void sky_code_outline(sky_arena *arena, sky_code_file *file)
{
    reader r = {arena, file, .block = &file->top};
    mark(&r)->block = r.block;
    while (r.at < file->end && !arena->failed)
        read_token(&r);
    while (r.block->outer)
        close_block(&r);
}
