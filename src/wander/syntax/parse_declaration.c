/* Files, behaviors, states and their members. */
#include "wander/syntax/fingerprint.h"
#include "wander/syntax/parser.h"
#include "wander/vocabulary.h"

/* Each is called with the declaration's first word, `keyword`, already consumed. */
typedef void declaration_parser(sky_parser *p, sky_declaration *declaration, const sky_token *keyword);

static void parse_members(sky_parser *p, sky_declaration *owner, const sky_token *opener);

static void parse_own_name(sky_parser *p, sky_declaration *declaration, const char *what)
{
    declaration->place = p->token->place;
    declaration->name = sky_parse_name(p, what);
}

static void parse_own_body(sky_parser *p, sky_declaration *declaration, const sky_token *keyword)
{
    declaration->body = sky_parse_body(p, keyword, p->cost, &declaration->cost, &declaration->remarks);
}

static bool at_string(const sky_parser *p)
{
    return !p->lost && (p->token->kind == SKY_TOKEN_STRING || p->token->kind == SKY_TOKEN_TEXT_START);
}

static void parse_use(sky_parser *p, sky_declaration *use, const sky_token *keyword)
{
    (void)keyword;
    use->text = sky_parse_string(p, "a module's path");
    if (sky_parser_accept(p, "as"))
        use->name = sky_parse_name(p, "a name for the module");
}

static void parse_group(sky_parser *p, sky_declaration *group, const sky_token *keyword)
{
    bool is_behavior = group->kind == SKY_DECLARE_BEHAVIOR;
    if (is_behavior && at_string(p))
        group->name = sky_parse_string(p, "the behavior's name");
    else
        parse_own_name(p, group, is_behavior ? "the behavior's name" : "the state's name");
    group->remarks.beside = sky_comments_take_trailing(&p->comments);
    parse_members(p, group, keyword);
    sky_parser_close(p, keyword, "missing_end", &group->remarks);
}

static void parse_intent(sky_parser *p, sky_declaration *intent, const sky_token *keyword)
{
    (void)keyword;
    intent->text = sky_parse_string(p, "the intent");
}

static void parse_variable(sky_parser *p, sky_declaration *variable, const sky_token *keyword)
{
    variable->is_param = sky_token_is(keyword, "param");
    parse_own_name(p, variable, "a name");
    if (sky_parser_accept(p, ":"))
        variable->annotation = sky_parse_annotation(p);
    sky_parser_expect(p, "=");
    uint32_t cost_before = p->cost;
    variable->value = variable->is_param ? sky_parse_expression_before_in(p) : sky_parse_expression(p);
    variable->cost = p->cost - cost_before;
    if (variable->is_param && sky_parser_accept(p, "in")) {
        variable->low = sky_parse_expression(p);
        if (!sky_parser_accept(p, "..="))
            sky_parser_expect(p, "..");
        variable->high = sky_parse_expression(p);
    }
    if (variable->is_param && at_string(p))
        variable->text = sky_parse_string(p, "the param's description");
}

static void parse_fn(sky_parser *p, sky_declaration *fn, const sky_token *keyword)
{
    parse_own_name(p, fn, "the fn's name");
    sky_parser_expect(p, "(");
    sky_local **link = &fn->parameters;
    for (bool more = !sky_parser_at(p, ")"); more; more = sky_parser_accept(p, ",")) {
        sky_local *parameter = sky_parse_local(p, "a parameter's name", true);
        *link = parameter;
        link = &parameter->next;
        fn->parameter_count++;
    }
    sky_parser_expect(p, ")");
    if (sky_parser_accept(p, "->") || sky_parser_accept(p, ":"))
        fn->annotation = sky_parse_annotation(p);
    parse_own_body(p, fn, keyword);
}

static void parse_handler(sky_parser *p, sky_declaration *handler, const sky_token *keyword)
{
    if (sky_token_is_word(p->token)) {
        const sky_token *word = sky_parser_advance(p);
        handler->name = word->text;
        const sky_trigger_word *trigger = sky_trigger_word_find(word->text);
        sky_trigger_argument argument = trigger ? trigger->argument : SKY_NO_ARGUMENT;
        if (argument == SKY_NAME_ARGUMENT || (argument == SKY_FILTER_ARGUMENT && at_string(p)))
            handler->text = sky_parse_string(p, "a name in quotes");
    } else {
        sky_parser_fail_expected(p, "expected_name", "a trigger", "for example: on tick, on event \"name\"");
    }
    if (sky_parser_accept(p, "with"))
        handler->parameters = sky_parse_local(p, "a name for the payload", false);
    parse_own_body(p, handler, keyword);
}

static void parse_test(sky_parser *p, sky_declaration *test, const sky_token *keyword)
{
    test->name = sky_parse_string(p, "the test's name");
    parse_own_body(p, test, keyword);
}

typedef struct declaration_form {
    const char *word;
    sky_declaration_kind kind;
    declaration_parser *parse;
} declaration_form;

static const declaration_form forms[] = {
    {"use", SKY_DECLARE_USE, parse_use},          {"behavior", SKY_DECLARE_BEHAVIOR, parse_group},
    {"state", SKY_DECLARE_STATE, parse_group},    {"intent", SKY_DECLARE_INTENT, parse_intent},
    {"var", SKY_DECLARE_VAR, parse_variable},     {"param", SKY_DECLARE_VAR, parse_variable},
    {"const", SKY_DECLARE_CONST, parse_variable}, {"fn", SKY_DECLARE_FN, parse_fn},
    {"on", SKY_DECLARE_HANDLER, parse_handler},   {"test", SKY_DECLARE_TEST, parse_test},
};

static const declaration_form *form_at(const sky_parser *p)
{
    for (const declaration_form *form = forms; form < forms + SKY_COUNT(forms); form++) {
        if (sky_token_is(p->token, form->word))
            return form;
    }
    return NULL;
}

bool sky_parser_at_declaration(const sky_parser *p)
{
    if (sky_token_is(p->token, "state"))
        return sky_parser_lookahead(p)->kind == SKY_TOKEN_NAME;
    return form_at(p) && !sky_token_is(p->token, "const");
}

static bool may_hold(const sky_declaration *owner, sky_declaration_kind kind)
{
    return owner->kind == SKY_DECLARE_STATE ? kind == SKY_DECLARE_HANDLER : kind != SKY_DECLARE_BEHAVIOR;
}

/* Tells a member that was put into a state from one that follows a state whose `end` is missing. */
static bool is_meant_inside(const sky_parser *p, const sky_token *opener, sky_declaration_kind kind)
{
    sky_place place = p->token->place;
    if (kind == SKY_DECLARE_BEHAVIOR || (kind == SKY_DECLARE_STATE && place.line == opener->place.line))
        return false;
    return !sky_declares_block(kind) || place.column > opener->place.column;
}

static void reject_state_member(sky_parser *p)
{
    sky_parser_fail(p, p->token->place, "unexpected_token",
                    "move it out of the state, or close the state with 'end' before it",
                    "a state holds only handlers, so '%.*s' cannot stand here", SKY_STR_ARG(p->token->text));
    p->lost = p->stopped; /* the member itself still makes sense */
}

static bool can_resume(const sky_parser *p)
{
    return sky_parser_at_declaration(p) && !sky_token_is(&p->token[-1], ".");
}

static void reject_member(sky_parser *p, const sky_declaration *owner)
{
    const char *hint = "a behavior holds intent, var, param, const, fn, on, state and test; statements go "
                       "inside a handler such as 'on start'";
    if (owner->kind == SKY_DECLARE_STATE)
        hint = "a state holds only handlers, such as 'on enter' and 'on tick'";
    else if (sky_parser_at(p, "end"))
        hint = "this 'end' has nothing to close";
    else if (sky_parser_at(p, "let"))
        hint = "outside a handler, declare a var or a const";
    else if (sky_parser_at(p, "use"))
        hint = "'use' goes at the top of the file, outside any behavior";
    sky_parser_fail_expected(p, "unexpected_token", "a declaration", hint);
}

/* `opener` is the owner's first word, or NULL for a file. */
static void parse_members(sky_parser *p, sky_declaration *owner, const sky_token *opener)
{
    bool in_file = !opener;
    sky_declaration **link = &owner->members;
    sky_parser_recover(p, NULL, can_resume);
    while (p->token->kind != SKY_TOKEN_END && (in_file || !sky_parser_at(p, "end"))) {
        const sky_token *start = p->token;
        const declaration_form *form = form_at(p);
        if (form && !in_file && !may_hold(owner, form->kind)) {
            if (!is_meant_inside(p, opener, form->kind))
                return; /* the owner's `end` is missing */
            reject_state_member(p);
        }
        if (form && (in_file || form->kind != SKY_DECLARE_USE)) {
            sky_declaration *member = sky_parser_new(p, sky_declaration);
            *member = (sky_declaration){.kind = form->kind, .place = start->place};
            *link = member;
            link = &member->next;
            member->remarks.above = sky_comments_take_all(&p->comments);
            if (!p->stopped)
                form->parse(p, member, sky_parser_advance(p));
            if (!sky_declares_block(form->kind))
                member->remarks.beside = sky_comments_take_trailing(&p->comments);
        } else {
            reject_member(p, owner);
        }
        sky_parser_recover(p, start, can_resume);
    }
    owner->remarks.closing = sky_comments_take_all(&p->comments);
}

sky_declaration *sky_parse(sky_str source, sky_diagnostics *diagnostics)
{
    if (source.size > SKY_MAX_SOURCE_SIZE) {
        sky_diagnose(diagnostics, (sky_place){1, 1}, "too_large",
                     "the source has %zu bytes, and the limit is 512 KiB", source.size);
        sky_diagnose_hint(diagnostics, "move fns and consts into modules");
        return NULL;
    }
    sky_tokens tokens = {0};
    sky_declaration *file = sky_arena_new(diagnostics->arena, sky_declaration);
    bool ok = file && sky_tokenize(source, diagnostics, &tokens);
    if (ok) {
        sky_parser p = sky_parser_start(&tokens, diagnostics);
        file->text = source;
        parse_members(&p, file, NULL);
        ok = p.errors == 0 && !p.stopped;
    }
    if (ok)
        file->fingerprint = sky_tree_fingerprint(file);
    sky_array_free(&tokens);
    return ok ? file : NULL;
}

sky_declaration *sky_parse_or_fail(sky_str source, sky_arena *arena, sky_error *err)
{
    sky_diagnostics diagnostics = {.arena = arena};
    sky_declaration *file = sky_parse(source, &diagnostics);
    return sky_diagnostics_finish(&diagnostics, err) ? file : NULL;
}
