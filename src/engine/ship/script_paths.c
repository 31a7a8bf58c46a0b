/* The files that Wander names: its modules, its strings, and what fits the fixed parts of a text that it puts
 * together. */
#include <fnmatch.h>

#include "engine/ship/trace.h"
#include "wander/module_path.h"
#include "wander/syntax/lexer.h"

typedef struct reader {
    sky_usage *usage;
    const sky_token *tokens;
    bool *is_taken; /* by a text that has been read */
    sky_buf text;   /* with a `*` for each part that is computed */
    bool is_computed;
} reader;

static bool is_word(const sky_token *token, const char *word)
{
    return token->kind >= SKY_TOKEN_NAME && token->kind <= SKY_TOKEN_SYMBOL && sky_str_is(token->text, word);
}

static bool starts_text(const sky_token *token)
{
    return token->kind == SKY_TOKEN_STRING || token->kind == SKY_TOKEN_TEXT_START;
}

static int depth_change(const sky_token *token)
{
    if (token->kind == SKY_TOKEN_TEXT_START || is_word(token, "(") || is_word(token, "[") ||
        is_word(token, "{"))
        return 1;
    return token->kind == SKY_TOKEN_TEXT_END || is_word(token, ")") || is_word(token, "]") ||
                   is_word(token, "}")
               ? -1
               : 0;
}

/* Putting a text together */

static void add_unknown(reader *r)
{
    if (!sky_str_ends_with(sky_buf_str(&r->text), sky_str_of("*")))
        sky_buf_put(&r->text, '*');
    r->is_computed = true;
}

/* These give the place after what they have read. */
static size_t read_quoted(reader *r, size_t at)
{
    for (int depth = 0; r->tokens[at].kind != SKY_TOKEN_END; at++) {
        const sky_token_kind kind = r->tokens[at].kind;
        depth -= kind == SKY_TOKEN_TEXT_MIDDLE || kind == SKY_TOKEN_TEXT_END;
        const bool is_ours = depth == 0 && kind >= SKY_TOKEN_STRING;
        depth += kind == SKY_TOKEN_TEXT_START || kind == SKY_TOKEN_TEXT_MIDDLE;
        if (!is_ours)
            continue;
        r->is_taken[at] = true;
        sky_buf_append(&r->text, r->tokens[at].text);
        if (depth == 0)
            return at + 1;
        add_unknown(r);
    }
    return at;
}

static size_t read_other_operand(reader *r, size_t at)
{
    add_unknown(r);
    uint32_t line = r->tokens[at].place.line;
    for (int depth = 0; r->tokens[at].kind != SKY_TOKEN_END; line = r->tokens[at++].place.line) {
        const sky_token *token = &r->tokens[at];
        if (depth == 0 && (is_word(token, "+") || is_word(token, ",") || depth_change(token) < 0 ||
                           token->kind == SKY_TOKEN_TEXT_MIDDLE || token->place.line != line))
            break;
        depth += depth_change(token);
    }
    return at;
}

static void read_sum(reader *r, size_t at)
{
    sky_buf_clear(&r->text);
    r->is_computed = false;
    if (at > 0 && is_word(&r->tokens[at - 1], "+"))
        add_unknown(r);
    at = starts_text(&r->tokens[at]) ? read_quoted(r, at) : read_other_operand(r, at);
    while (is_word(&r->tokens[at], "+"))
        at = starts_text(&r->tokens[at + 1]) ? read_quoted(r, at + 1) : read_other_operand(r, at + 1);
    r->usage->arena->failed |= r->text.failed;
}

/* What fits it */

static size_t want_fitting(sky_usage *u, const char *before, sky_str pattern, const char *after)
{
    const char *whole = sky_arena_printf(u->arena, "%s%.*s%s", before, SKY_STR_ARG(pattern), after);
    size_t count = 0;
    for (size_t i = 0; i < u->all.count; i++) {
        const sky_str path = sky_str_of(u->all.items[i]);
        if (!sky_path_has_ending(path, SKY_META_ENDING) && fnmatch(whole, path.data, FNM_NOESCAPE) == 0)
            count += sky_usage_want(u, path);
    }
    return count;
}

/* Most such texts are for people, so one counts as a path only with a sign of it. */
static void want_computed(sky_usage *u, sky_str text, bool is_path)
{
    sky_str rest = sky_asset_reference_parse(text).target;
    const sky_str pattern = sky_str_split(&rest, "#");
    rest = pattern;
    const sky_str start = sky_str_split(&rest, "*");
    const bool is_file = sky_looks_like_a_file(text) && !memchr(text.data, ' ', text.size);
    size_t count = 0;
    if (pattern.size > 1 && (is_file || memchr(start.data, '/', start.size)))
        count += want_fitting(u, "", pattern, "");
    if (pattern.size > 1 && count == 0 && (is_path || is_file || start.size > 0)) {
        const char *ending = sky_asset_type_of(pattern) == SKY_ASSET_SCENE ? "" : ".sky.json";
        count = want_fitting(u, "scenes/", pattern, ending);
        count = count ? count : want_fitting(u, "", pattern, ending);
    }
    if (count > 0)
        sky_warn(u->warnings, sky_usage_place(u),
                 "the path \"%s\" is computed, so all that fits it ships: %zu %s", text.data, count,
                 count == 1 ? "file" : "files");
    else if (is_path || is_file)
        sky_warn(
            u->warnings, sky_usage_place(u),
            "the path \"%s\" is computed and cannot be traced: list its files under `include` in game.json",
            text.data);
}

/* Tokens */

static bool is_path_argument(const reader *r, size_t at)
{
    static const char *const takers[] = {"spawn", "play_sound", "music", "change_scene", "load_additive"};
    for (size_t i = 0; at > 1 && is_word(&r->tokens[at - 1], "(") && i < SKY_COUNT(takers); i++)
        if (is_word(&r->tokens[at - 2], takers[i]))
            return true;
    return false;
}

/* A var or an item of a list only hands on a text that is found elsewhere. */
static bool argument_makes_text(const reader *r, size_t at)
{
    for (int depth = 0; r->tokens[at].kind != SKY_TOKEN_END; at++) {
        const sky_token *token = &r->tokens[at];
        depth += depth_change(token);
        if (depth < 0 || (depth == 0 && is_word(token, ",")))
            break;
        if (depth == 0 && (is_word(token, "+") || is_word(token, "join") || is_word(token, "replace")))
            return true;
    }
    return false;
}

static void read_token(reader *r, size_t at)
{
    sky_usage *u = r->usage;
    const sky_token *token = &r->tokens[at];
    const bool is_path = is_path_argument(r, at);
    if (token->kind == SKY_TOKEN_STRING && at > 0 && is_word(token - 1, "use")) {
        sky_usage_read_string(u, sky_str_of(sky_module_file(u->arena, token->text)));
        return;
    }
    if (token->kind == SKY_TOKEN_STRING && at > 1 && is_word(token - 2, "portraits"))
        sky_usage_add_portrait_folder(u, token->text);
    if (r->is_taken[at] || !(starts_text(token) || (is_path && argument_makes_text(r, at))))
        return;
    read_sum(r, at);
    const sky_str text = sky_buf_str(&r->text);
    if (!r->is_computed) {
        sky_usage_read_string(u, text);
        return;
    }
    sky_usage_read_prose(u, text);
    want_computed(u, text, is_path);
}

bool sky_usage_read_script(sky_usage *u, sky_str source, bool is_inline)
{
    sky_arena scratch = {0};
    sky_diagnostics diagnostics = {&scratch};
    sky_tokens tokens = {0};
    const bool ok = sky_tokenize(source, &diagnostics, &tokens);
    reader r = {u, tokens.items, sky_arena_array(&scratch, bool, tokens.count + 1)};
    for (size_t at = 0; !scratch.failed && at < tokens.count; at++) {
        u->line = is_inline ? u->line : tokens.items[at].place.line;
        read_token(&r, at);
    }
    u->arena->failed |= scratch.failed;
    sky_buf_free(&r.text);
    sky_array_free(&tokens);
    sky_array_free(&diagnostics.list);
    sky_arena_free(&scratch);
    return ok;
}
