/* From the rows of a node's body to its tree. The blocks that are open are the ancestors of the next
 * statement: an option ends with its indent, and a branch with a command. */
#include "base/hash.h"
#include "systems/dialogue/language/parser.h"

typedef struct builder {
    sky_dialogue_parser *parser;
    sky_talk_step *last_at_top;
    sky_talk_step *block; /* the innermost option or branch; NULL at the top */
    uint32_t counts[SKY_DO_COMMAND + 1];
    size_t depth;
    size_t indents[SKY_DEEPEST_DIALOGUE]; /* of the innermost option at each depth, plus 1; 0 for none */
} builder;

static sky_talk_step *last_in(const builder *b, const sky_talk_step *parent)
{
    return parent ? parent->last_child : b->last_at_top;
}

/* NULL without memory. */
static sky_talk_step *append(builder *b, sky_talk_step *parent, sky_talk_step_kind kind)
{
    sky_dialogue_parser *p = b->parser;
    sky_talk_step *s = sky_arena_new(p->arena, sky_talk_step), *before = last_in(b, parent);
    if (!s)
        return NULL;
    *s = (sky_talk_step){kind,
                         p->row.line,
                         b->counts[kind]++,
                         sky_hash_text(p->row.text),
                         .name = sky_str_of(""),
                         .parent = parent};
    *(p->latest ? &p->latest->later : &p->node->first) = s;
    p->latest = s;
    if (before)
        before->next = s;
    else if (parent)
        parent->first_child = s;
    *(parent ? &parent->last_child : &b->last_at_top) = s;
    return s;
}

static bool fail(builder *b, const char *message, const char *hint)
{
    sky_error_set(&b->parser->fault, SKY_ERR_DIALOGUE, "%s", message);
    return sky_hint(&b->parser->fault, "%s", hint);
}

/* Blocks */

static size_t least_indent(const builder *b)
{
    return b->depth > 0 ? b->indents[b->depth - 1] : 0;
}

static bool has_room(builder *b)
{
    return b->depth < SKY_DEEPEST_DIALOGUE ||
           sky_fail(&b->parser->fault, SKY_ERR_LIMIT_EXCEEDED, "options and ifs nest at most %d deep",
                    SKY_DEEPEST_DIALOGUE);
}

static void open_block(builder *b, sky_talk_step *block)
{
    const size_t indent = block->kind == SKY_DO_OPTION ? b->parser->row.indent + 1 : least_indent(b);
    b->indents[b->depth++] = indent;
    b->block = block;
}

static void close_block(builder *b)
{
    b->block = b->block->parent->parent;
    b->depth--;
}

static void cut_off_block(builder *b)
{
    if (b->block->kind == SKY_DO_BRANCH) {
        fail(b, "this <<if>> is never closed",
             least_indent(b) > 0 ? "add <<endif>>, indented like the rest of its option" : "add <<endif>>");
        sky_rows_complain(b->parser, "unclosed_if", b->block->parent->line);
    }
    close_block(b);
}

/* Options */

static bool read_option(builder *b, sky_scanner *s)
{
    if (!has_room(b))
        return false;
    sky_talk_step *choice = last_in(b, b->block);
    if (!choice || choice->kind != SKY_DO_CHOICE || choice->indent != b->parser->row.indent)
        choice = append(b, b->block, SKY_DO_CHOICE);
    sky_talk_step *option = choice ? append(b, choice, SKY_DO_OPTION) : NULL;
    if (!option)
        return sky_fail_memory(s->err);
    choice->indent = (uint32_t)b->parser->row.indent;
    choice->digest = choice->digest * 31 + option->digest;
    open_block(b, option);
    if (++choice->options == SKY_MOST_OPTIONS + 1)
        return sky_fail(s->err, SKY_ERR_LIMIT_EXCEEDED, "a choice has at most %d options", SKY_MOST_OPTIONS);
    return sky_scan_speech(s, option) &&
           (option->value->kind != SKY_TERM_STRING || option->value->text.size > 0 ||
            fail(b, "this option has no text", "write what the player can choose after the ->"));
}

/* Ifs */

static bool open_branch(builder *b, sky_talk_step *owner, sky_scanner *s, bool has_condition)
{
    sky_talk_step *branch = owner ? append(b, owner, SKY_DO_BRANCH) : NULL;
    if (!branch)
        return sky_fail_memory(s->err);
    open_block(b, branch);
    branch->name = sky_str_of(has_condition ? "if" : "else");
    if (!has_condition)
        return sky_str_trim(s->rest).size == 0 ||
               fail(b, "<<else>> takes no condition", "write <<elseif condition>>");
    branch->condition = sky_scan_expression(s);
    return branch->condition && sky_scan_end(s);
}

static bool check_in_if(builder *b, sky_str name)
{
    if (b->block && b->block->kind == SKY_DO_BRANCH)
        return true;
    sky_error_set(&b->parser->fault, SKY_ERR_DIALOGUE, "this <<%.*s>> has no <<if>>", SKY_STR_ARG(name));
    return sky_hint(&b->parser->fault, "%s",
                    b->block
                        ? "it is indented into an option, and an if must lie wholly inside or outside of that"
                        : "remove it, or add the <<if>>");
}

static bool read_else(builder *b, sky_scanner *s, sky_str name)
{
    if (!check_in_if(b, name))
        return false;
    if (sky_str_is(b->block->name, "else"))
        return fail(b, "this branch comes after the <<else>>", "<<else>> must be the last before <<endif>>");
    sky_talk_step *owner = b->block->parent;
    close_block(b);
    return open_branch(b, owner, s, sky_str_is(name, "elseif") || sky_scan_take(s, "if"));
}

/* Other rows */

static bool read_simple_command(builder *b, sky_scanner *s, sky_str name)
{
    sky_dialogue_parser *p = b->parser;
    sky_talk_step *statement = append(b, b->block, SKY_DO_COMMAND);
    if (!(statement ? sky_scan_command(s, name, statement) : sky_fail_memory(s->err)))
        return false;
    if (statement->kind == SKY_DO_DECLARE) {
        *(p->latest_declaration ? &p->latest_declaration->next_declaration : &p->script->first_declaration) =
            statement;
        p->latest_declaration = statement;
    }
    return true;
}

static sky_str take_name(sky_scanner *s)
{
    sky_str name = {s->rest.data, 0};
    while (name.size < s->rest.size && !sky_is_space(name.data[name.size]) &&
           !strchr("($!\"{", name.data[name.size]))
        name.size++;
    sky_scan_skip(s, name.size);
    return name;
}

static bool read_command(builder *b, sky_scanner *s)
{
    const sky_str name = take_name(s);
    if (name.size == 0)
        return fail(b, "this command has no name", "start it with a word, as in <<set $gold = 5>>");
    if (sky_str_is(name, "if"))
        return has_room(b) && open_branch(b, append(b, b->block, SKY_DO_IF), s, true);
    if (sky_str_is(name, "elseif") || sky_str_is(name, "else"))
        return read_else(b, s, name);
    if (!sky_str_is(name, "endif"))
        return read_simple_command(b, s, name);
    if (!check_in_if(b, name))
        return false;
    close_block(b);
    return sky_str_trim(s->rest).size == 0 || sky_scan_fail(s, ">> after endif");
}

static bool read_command_row(builder *b, sky_scanner *s)
{
    sky_scanner inside = *s;
    if (!sky_scan_brackets(s, &inside.rest) || !read_command(b, &inside))
        return false;
    return sky_scan_take(s, "//") || s->rest.size == 0 ||
           fail(b, "there is more after this command", "give each command a line of its own");
}

static bool read_row(builder *b)
{
    sky_dialogue_parser *p = b->parser;
    sky_scanner s = {p->arena, p->row.text, &p->fault};
    if (sky_scan_take(&s, "->"))
        return read_option(b, &s);
    if (sky_str_starts_with(s.rest, sky_str_of("<<")))
        return read_command_row(b, &s);
    if (sky_str_is(s.rest, "---"))
        return fail(b, "this --- is inside a node",
                    "end a node with ===, and start the next with \"title: Name\"");
    sky_talk_step *line = append(b, b->block, SKY_DO_LINE);
    return line ? sky_scan_speech(&s, line) : sky_fail_memory(s.err);
}

void sky_rows_read_body(sky_dialogue_parser *p)
{
    builder b = {p};
    for (p->latest = NULL; p->is_in_body; sky_rows_advance(p)) {
        while (b.block && p->row.indent < least_indent(&b))
            cut_off_block(&b);
        if (!read_row(&b))
            sky_rows_complain(p, "syntax", p->row.line);
    }
    while (b.block)
        cut_off_block(&b);
}
