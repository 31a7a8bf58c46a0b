/* Reading the commands that take one line. */
#include "systems/dialogue/language/reading.h"

static size_t find_closer(sky_str text)
{
    bool is_quoted = false;
    for (size_t i = 2; i + 1 < text.size; i++) {
        if (!is_quoted && text.data[i] == '>' && text.data[i + 1] == '>')
            return i;
        is_quoted ^= text.data[i] == '"';
        i += is_quoted && text.data[i] == '\\';
    }
    return sky_str_find(text, sky_str_of(">>"), 2); /* the open quote is then reported */
}

bool sky_scan_brackets(sky_scanner *s, sky_str *inside)
{
    const size_t end = find_closer(s->rest);
    if (end == SKY_NOT_FOUND) {
        sky_error_set(s->err, SKY_ERR_DIALOGUE, "this << is never closed");
        return sky_hint(s->err, "end the command with >> on the same line");
    }
    *inside = sky_str_trim(sky_str_slice(s->rest, 2, end));
    sky_scan_skip(s, end + 2);
    return true;
}

/* The operator of a += or its like. */
static bool take_change(sky_scanner *s, sky_term_kind *kind)
{
    static const char *const tokens[] = {"+=", "-=", "*=", "/=", "%="};
    for (size_t i = 0; i < SKY_COUNT(tokens); i++) {
        *kind = (sky_term_kind)(SKY_TERM_ADD + i);
        if (sky_scan_take(s, tokens[i]))
            return true;
    }
    return false;
}

static bool read_assignment(sky_scanner *s, sky_talk_step *statement)
{
    sky_term *var = sky_scan_var(s);
    if (!var)
        return false;
    sky_term_kind change;
    const bool changes = statement->kind == SKY_DO_SET && take_change(s, &change);
    if (!changes && !sky_scan_take(s, "to") && !sky_scan_take(s, "=")) {
        sky_scan_fail(s, "= and a value");
        return sky_hint(s->err,
                        "write $%.*s = 1; in <<set>> there are also += -= *= and /=", SKY_STR_ARG(var->text));
    }
    sky_term *value = sky_scan_expression(s);
    if (value && changes)
        value = sky_term_add(s, sky_term_add(s, sky_term_new(s, change), var), value);
    statement->name = var->text;
    statement->value = value;
    return value && sky_scan_end(s);
}

static bool read_jump(sky_scanner *s, sky_talk_step *statement)
{
    s->rest = sky_str_trim(s->rest);
    if (s->rest.size == 0) {
        sky_error_set(s->err, SKY_ERR_DIALOGUE, "this jump leads nowhere");
        return sky_hint(s->err, "name a node, as in <<jump Start>>");
    }
    const bool is_expression = s->rest.data[0] == '"' || s->rest.data[0] == '$';
    statement->value = is_expression ? sky_scan_expression(s) : sky_scan_phrase(s);
    return statement->value && sky_scan_end(s);
}

static bool read_wait(sky_scanner *s, sky_talk_step *statement)
{
    if (sky_str_trim(s->rest).size == 0)
        return true;
    statement->value = sky_scan_expression(s);
    return statement->value && sky_scan_end(s);
}

bool sky_scan_command(sky_scanner *s, sky_str name, sky_talk_step *statement)
{
    static const char *const names[] = {"set", "declare", "jump", "wait", "stop"};
    statement->kind = SKY_DO_SET;
    while (statement->kind < SKY_DO_COMMAND && !sky_str_is(name, names[statement->kind - SKY_DO_SET]))
        statement->kind++;
    switch (statement->kind) {
    case SKY_DO_JUMP:
        return read_jump(s, statement);
    case SKY_DO_WAIT:
        return read_wait(s, statement);
    case SKY_DO_STOP:
        return sky_str_trim(s->rest).size == 0 || sky_scan_fail(s, ">> after stop");
    case SKY_DO_COMMAND:
        statement->name = name;
        statement->value = sky_scan_arguments(s);
        return statement->value;
    default:
        return read_assignment(s, statement);
    }
}
