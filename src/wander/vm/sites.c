#include "wander/vm/sites.h"

#include "base/hash.h"
#include "base/utf8.h"

enum { LONGEST_LINE = 100 };

/* Names */

static bool are_namesakes(const sky_declaration *a, const sky_declaration *b)
{
    return a->kind == b->kind && sky_str_equal(a->name, b->name) && sky_str_equal(a->text, b->text);
}

static const char *step_to(sky_arena *arena, const sky_declaration *owner)
{
    return owner && owner->name.size ? sky_arena_printf(arena, "%.*s / ", SKY_STR_ARG(owner->name)) : "";
}

static sky_str name_body(sky_arena *arena, const sky_body *body)
{
    assert(body->file);
    const sky_declaration *owner = body->state ? body->state : body->behavior ? body->behavior : body->file;
    unsigned nth = 1;
    for (const sky_declaration *member = owner->members; member && member != body->declaration;
         member = member->next)
        nth += are_namesakes(member, body->declaration);
    return sky_str_of(sky_arena_printf(arena, "%s%s%s%s%s", step_to(arena, body->file),
                                       step_to(arena, body->behavior), step_to(arena, body->state),
                                       sky_title_of(arena, body->declaration),
                                       nth > 1 ? sky_arena_printf(arena, " (%u)", nth) : ""));
}

/* A survey goes through the code in order, which keeps to one file for long. */
typedef struct survey {
    sky_sites *sites;
    sky_arena *arena;
    const sky_declaration *file;
    SKY_ARRAY(size_t) line_starts;
} survey;

static bool find_lines(survey *s, const sky_declaration *file)
{
    s->file = file;
    s->line_starts.count = 0;
    for (size_t at = 0; at <= file->text.size; at++) {
        if ((at == 0 || file->text.data[at - 1] == '\n') && !sky_array_push(&s->line_starts, at))
            return false;
    }
    return true;
}

/* From the statement to the end of its line. */
static sky_str line_at(const survey *s, sky_place place)
{
    assert(s->file);
    const sky_str source = s->file->text;
    size_t start = place.line - 1 < s->line_starts.count
                       ? SKY_MIN(s->line_starts.items[place.line - 1] + place.column - 1, source.size)
                       : source.size;
    sky_str rest = sky_utf8_truncate(sky_str_slice(source, start, source.size), LONGEST_LINE);
    return sky_str_trim(sky_str_split(&rest, "\n"));
}

/* A body's first site goes by the body alone, and the latest of some twins by a `twin` of 0. */
static uint64_t key_of(sky_str body, sky_str line, uint64_t twin)
{
    return (sky_hash_text(body) ^ sky_hash_text(line) * 31 ^ twin * 0x9e3779b97f4a7c15) | 1;
}

static bool index_site(sky_index *index, sky_site *site)
{
    const uint64_t twins = key_of(site->body, site->line, 0);
    const sky_site *twin = sky_index_get(index, twins);
    site->twins_before = twin ? twin->twins_before + 1 : 0;
    return sky_index_put(index, twins, site) &&
           sky_index_put(index, key_of(site->body, site->line, site->twins_before + 1), site) &&
           (site->place > 0 || sky_index_put(index, sky_hash_text(site->body) | 1, site));
}

static bool add_site(survey *s, const sky_program *program, const sky_instruction *in,
                     const sky_site_loop *loop)
{
    const sky_statement *statement = sky_origin_of(program, in)->statement;
    sky_site *site = &s->sites->items[in->amount];
    const bool is_first =
        in->amount == 0 || sky_origin_of(program, site[-1].at)->statement->body != statement->body;
    if (s->file != statement->body->file && !find_lines(s, statement->body->file))
        return false;
    *site = (sky_site){in, loop, is_first ? name_body(s->arena, statement->body) : site[-1].body,
                       line_at(s, statement->place), .place = is_first ? 0 : site[-1].place + 1};
    (site - site->place)->count++;
    return index_site(&s->sites->by_name, site);
}

static bool find_sites(sky_sites *sites, const sky_program *program, sky_arena *arena, bool of_waits)
{
    const size_t count = of_waits ? program->wait_count : program->timer_count;
    survey s = {sites, arena};
    const sky_site_loop *loop = NULL;
    bool ok = (sites->items = sky_arena_array(arena, sky_site, count + 1));
    for (size_t i = 0; ok && count > 0 && i < program->code.count; i++) {
        const sky_instruction *in = &program->code.items[i];
        while (loop && in >= loop->start + loop->start->jump)
            loop = loop->outer;
        if (of_waits && (in->op == SKY_OP_RANGE_START || in->op == SKY_OP_EACH_START))
            loop = sky_arena_copy(arena, &(sky_site_loop){in, loop}, sizeof *loop);
        else if (of_waits ? in->op == SKY_OP_WAIT : in->op == SKY_OP_EVERY || in->op == SKY_OP_AFTER)
            ok = add_site(&s, program, in, loop);
    }
    for (size_t i = 0; ok && i < count; i++)
        sites->items[i].count = sites->items[i - sites->items[i].place].count;
    sky_array_free(&s.line_starts);
    return ok && !arena->failed;
}

bool sky_sites_of_waits(sky_sites *sites, const sky_program *program, sky_arena *arena)
{
    return find_sites(sites, program, arena, true);
}

bool sky_sites_of_timers(sky_sites *sites, const sky_program *program, sky_arena *arena)
{
    return find_sites(sites, program, arena, false);
}

sky_json *sky_site_to_json(const sky_site *site, sky_arena *arena)
{
    sky_json *json = sky_json_object(arena);
    sky_json_add(json, "in", sky_json_string(arena, site->body));
    sky_json_add(json, "line", sky_json_string(arena, site->line));
    if (site->twins_before > 0)
        sky_json_add(json, "twin", sky_json_uint(arena, site->twins_before));
    sky_json *place = sky_json_add(json, "place", sky_json_array(arena));
    sky_json_push(place, sky_json_uint(arena, site->place + 1));
    sky_json_push(place, sky_json_uint(arena, site->count));
    return json;
}

static uint64_t whole_of(const sky_json *json)
{
    uint64_t whole;
    return sky_json_to_uint64(json, &whole) ? whole : 0;
}

const sky_site *sky_site_find(const sky_sites *sites, const sky_json *name)
{
    const sky_str body = sky_json_str(sky_json_get(name, "in")),
                  line = sky_json_str(sky_json_get(name, "line"));
    const sky_site *site =
        sky_index_get(&sites->by_name, key_of(body, line, whole_of(sky_json_get(name, "twin")) + 1));
    if (site)
        return site;
    const sky_json *place = sky_json_get(name, "place");
    const uint64_t nth = whole_of(sky_json_at(place, 0)), count = whole_of(sky_json_at(place, 1));
    const sky_site *first = sky_index_get(&sites->by_name, sky_hash_text(body) | 1);
    return first && first->place == 0 && first->count == count && nth - 1 < count ? first + (nth - 1) : NULL;
}

/* Locals that are still needed */

typedef struct search {
    const sky_local *local;
    sky_place wait;
    bool is_ahead; /* what the search has come to may run after the wait */
} search;

static bool precedes(sky_place a, sky_place b)
{
    return a.line != b.line ? a.line < b.line : a.column < b.column;
}

static bool names(const sky_expr *expr, const sky_local *local)
{
    if (!expr)
        return false;
    SKY_EACH(item, expr->items) {
        if (names(item, local))
            return true;
    }
    return (expr->kind == SKY_EXPR_LOCAL && expr->local == local) || names(expr->left, local) ||
           names(expr->right, local);
}

/* A loop within the local's scope may hold the wait, and so come round again. */
static bool is_named_ahead(search *s, const sky_stmt *first)
{
    SKY_EACH(stmt, first) {
        for (const sky_stmt *arm = stmt; arm; arm = arm->otherwise) {
            const bool is_loop = arm->kind >= SKY_STMT_WHILE && arm->kind <= SKY_STMT_EACH;
            s->is_ahead |=
                !precedes(arm->place, s->wait) || (is_loop && precedes(s->local->place, arm->place));
            if ((s->is_ahead && (names(arm->value, s->local) || names(arm->target, s->local) ||
                                 names(arm->limit, s->local) || names(arm->step, s->local))) ||
                is_named_ahead(s, arm->body))
                return true;
        }
    }
    return false;
}

bool sky_site_needs(const sky_program *program, const sky_site *wait, const sky_local *local)
{
    const sky_statement *statement = sky_origin_of(program, wait->at)->statement;
    return is_named_ahead(&(search){local, statement->place}, statement->body->declaration->body);
}
