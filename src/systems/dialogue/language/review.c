/* Warnings: what runs, but is unlikely to be what the writer meant. */
#include "base/hash.h"
#include "base/index.h"
#include "base/suggest.h"
#include "scene/field.h"
#include "systems/dialogue/language/script.h"

enum { MOST_GUESSES = 200, SHORTEST_GUESS = 4 };

typedef struct reviewer {
    sky_arena *arena;
    sky_dialogue_script *script;
    sky_index known_vars; /* by the hash of the name */
    size_t guesses;       /* each takes a look at the whole script */
    sky_error fault;
} reviewer;

#define EACH_STATEMENT(s, script) \
    SKY_EACH(its_node, (script)->first) \
        for (const sky_talk_step *(s) = its_node->first; (s); (s) = (s)->later)

static void warn(reviewer *r, const char *code, uint32_t line)
{
    sky_findings_add(&r->script->findings, r->arena, false, code, line, &r->fault);
}

/* Nodes */

/* Marks those that jumps lead to. False when that cannot be told, as one is to a title that is worked out. */
static bool mark_reached(const reviewer *r, const sky_dialogue_node *start, bool *reached)
{
    const sky_dialogue_node **queue =
        sky_arena_array(r->arena, const sky_dialogue_node *, r->script->node_count);
    if (!queue)
        return false;
    queue[0] = start;
    reached[start->index] = true;
    for (size_t done = 0, count = 1; done < count; done++) {
        for (const sky_talk_step *s = queue[done]->first; s; s = s->later) {
            if (s->kind != SKY_DO_JUMP || !s->value)
                continue;
            if (s->value->kind != SKY_TERM_STRING)
                return false;
            const sky_dialogue_node *target = sky_dialogue_find(r->script, s->value->text);
            if (target && !reached[target->index]) {
                reached[target->index] = true;
                queue[count++] = target;
            }
        }
    }
    return true;
}

static void review_reach(reviewer *r, const sky_dialogue_node *start)
{
    bool *reached = sky_arena_array(r->arena, bool, r->script->node_count);
    if (!reached || !mark_reached(r, start, reached))
        return;
    SKY_EACH(node, r->script->first) {
        if (reached[node->index] || sky_dialogue_find(r->script, node->title) != node)
            continue;
        sky_error_set(&r->fault, SKY_ERR_DIALOGUE, "the node \"%.*s\" is unreachable from \"%.*s\"",
                      SKY_STR_ARG(node->title), SKY_STR_ARG(start->title));
        sky_error_hint(&r->fault, "add <<jump %.*s>>, unless a script starts there",
                       SKY_STR_ARG(node->title));
        warn(r, "unreachable_node", node->line);
    }
}

/* Vars */

static bool writes_a_var(const sky_talk_step *s)
{
    return (s->kind == SKY_DO_SET || s->kind == SKY_DO_DECLARE) && s->name.size > 0;
}

/* Tells whether it is new. */
static bool note_var(reviewer *r, sky_str name)
{
    const uint64_t key = sky_hash_text(name) | 1;
    const bool is_new = !sky_index_get(&r->known_vars, key);
    r->arena->failed |= !sky_index_put(&r->known_vars, key, r);
    return is_new;
}

/* A script may set any var, so only a near miss is suspect, and not one of a numbered row. */
static void review_var(reviewer *r, sky_str name, uint32_t line)
{
    if (name.size < SHORTEST_GUESS || sky_is_digit(name.data[name.size - 1]) || !note_var(r, name) ||
        ++r->guesses > MOST_GUESSES)
        return;
    sky_suggestion suggestion = sky_suggest_start(name, name.size > SHORTEST_GUESS ? 2 : 1);
    EACH_STATEMENT(s, r->script)
    if (writes_a_var(s))
        sky_suggest_offer(&suggestion, s->name);
    sky_error_set(&r->fault, SKY_ERR_DIALOGUE, "$%.*s is never set here", SKY_STR_ARG(name));
    if (sky_suggest_hint(&suggestion, &r->fault))
        warn(r, "unknown_var", line);
}

static void review_term(reviewer *r, const sky_term *term, uint32_t line)
{
    if (term->kind == SKY_TERM_VAR)
        review_var(r, term->text, line);
    const bool is_visit = term->kind == SKY_TERM_VISITED || term->kind == SKY_TERM_VISITED_COUNT;
    const sky_str title = sky_term_literal(is_visit ? term->first : NULL);
    if (title.size > 0 && !sky_dialogue_find(r->script, title) && ++r->guesses <= MOST_GUESSES &&
        !sky_dialogue_require(r->script, title, &r->fault))
        warn(r, "unknown_node", line);
    SKY_EACH(operand, term->first)
        review_term(r, operand, line);
}

/* Statements */

/* One letter off is not enough: <<shop>> is no slip for <<stop>>. */
static bool is_slip_for(sky_str typed, sky_str word)
{
    if (typed.size != word.size)
        return false;
    size_t at = 0;
    while (at < word.size && sky_lower(typed.data[at]) == word.data[at])
        at++;
    return at == word.size || (at + 1 < word.size && typed.data[at] == word.data[at + 1] &&
                               typed.data[at + 1] == word.data[at] &&
                               memcmp(typed.data + at + 2, word.data + at + 2, word.size - at - 2) == 0);
}

static const char *keyword_meant(sky_str name)
{
    static const char *const words[][2] = {{"set"},
                                           {"declare"},
                                           {"jump"},
                                           {"wait"},
                                           {"stop"},
                                           {"if"},
                                           {"else"},
                                           {"elseif"},
                                           {"endif"},
                                           {"goto", "jump"},
                                           {"elif", "elseif"},
                                           {"elsif", "elseif"},
                                           {"end_if", "endif"}};
    for (size_t i = 0; i < SKY_COUNT(words); i++)
        if (is_slip_for(name, sky_str_of(words[i][0])))
            return words[i][words[i][1] != NULL];
    return NULL;
}

static void review_command(reviewer *r, const sky_talk_step *s)
{
    static const char *const events[] = {"start", "line", "choice", "end", NULL};
    const char *meant = keyword_meant(s->name);
    if (!meant && sky_name_index(events, s->name) == SKY_NOT_FOUND)
        return;
    sky_error_set(&r->fault, SKY_ERR_DIALOGUE, "<<%.*s>> only sends the event dialogue:%.*s",
                  SKY_STR_ARG(s->name), SKY_STR_ARG(s->name));
    if (meant)
        sky_error_hint(&r->fault, "did you mean \"%s\"?", meant);
    else
        sky_error_hint(&r->fault, "a talk sends that itself; <<stop>> ends a talk, and <<endif>> an if");
    warn(r, "odd_command", s->line);
}

static void review_speech(reviewer *r, const sky_talk_step *s)
{
    const sky_str ending = sky_term_literal(s->value->last ? s->value->last : s->value);
    if (!sky_str_ends_with(ending, sky_str_of(">>")))
        return;
    sky_error_set(&r->fault, SKY_ERR_DIALOGUE, "a command after text is shown, and not run");
    sky_error_hint(&r->fault, "give it a line of its own, which under an option is indented");
    warn(r, "odd_command", s->line);
}

static void review_statement(reviewer *r, const sky_talk_step *s)
{
    if (s->value)
        review_term(r, s->value, s->line);
    if (s->condition)
        review_term(r, s->condition, s->line);
    if (s->kind == SKY_DO_COMMAND)
        review_command(r, s);
    if (s->value && (s->kind == SKY_DO_LINE || s->kind == SKY_DO_OPTION))
        review_speech(r, s);
    if ((s->kind == SKY_DO_JUMP || s->kind == SKY_DO_STOP) && s->next && s->next->kind != SKY_DO_DECLARE) {
        sky_error_set(&r->fault, SKY_ERR_DIALOGUE, "this line is never reached");
        sky_error_hint(&r->fault, "the talk does not come back from the <<%s>> in line %u",
                       s->kind == SKY_DO_JUMP ? "jump" : "stop", (unsigned)s->line);
        warn(r, "unreachable_line", s->next->line);
    }
}

void sky_dialogue_review(sky_arena *arena, sky_dialogue_script *script, sky_str start)
{
    reviewer r = {arena, script};
    const sky_dialogue_node *first =
        sky_dialogue_require(script, start.size ? start : sky_str_of(SKY_USUAL_START), &r.fault);
    if (first) {
        review_reach(&r, first);
    } else if (start.size > 0 && script->first) {
        sky_error_prefix(&r.fault, "the talk cannot start: ");
        sky_findings_add(&script->findings, arena, true, "unknown_node", script->first->line, &r.fault);
    }
    EACH_STATEMENT(s, script)
    if (writes_a_var(s))
        note_var(&r, s->name);
    EACH_STATEMENT(s, script)
    review_statement(&r, s);
    sky_index_free(&r.known_vars);
}
