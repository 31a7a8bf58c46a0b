/* A waiting run as JSON. Its registers are its locals, by name, and the state of the loops around it. */
#include "base/utf8.h"
#include "value/tagged.h"
#include "wander/vm/execute.h"
#include "wander/vm/script_json.h"
#include "wander/vm/waits.h"

static const char *const unit_names[] = {
    [SKY_WAIT_SECONDS] = "seconds", [SKY_WAIT_FRAMES] = "frames", [SKY_WAIT_RETEST] = "until"};

static const sky_statement *statement_of(const sky_script *script, const sky_site *site)
{
    return sky_origin_of(script->program, site->at)->statement;
}

/* A local that others hide has a prime for each of them. */
static sky_str key_of(sky_arena *arena, const sky_statement *statement, const sky_local *local)
{
    sky_str key = local->name;
    for (const sky_local *inner = statement->locals; inner != local; inner = inner->outer) {
        if (sky_str_equal(inner->name, local->name))
            key = sky_str_of(sky_arena_printf(arena, "%.*s'", SKY_STR_ARG(key)));
    }
    return key;
}

static size_t first_register(const sky_site_loop *loop)
{
    return loop->start->a / sizeof(sky_value);
}

/* Writing */

static sky_json *loop_json(sky_arena *arena, const sky_site_loop *loop, const sky_value *state)
{
    sky_json *json = sky_json_object(arena);
    if (loop->start->op == SKY_OP_EACH_START) {
        sky_json_add(json, "over", sky_value_to_tagged_json(arena, state[0]));
        sky_json_add(json, "begun", sky_value_to_tagged_json(arena, state[2]));
    } else {
        sky_json_add(json, "at", sky_value_to_tagged_json(arena, state[0]));
        sky_json_add(json, "before", sky_value_to_tagged_json(arena, state[1]));
        sky_json_add(json, "step", sky_value_to_tagged_json(arena, state[2]));
    }
    return json;
}

sky_json *sky_contact_facts_to_json(sky_arena *arena, const sky_contact_facts *facts)
{
    sky_json *json = sky_json_object(arena);
    sky_json_add(json, "point", sky_value_to_tagged_json(arena, sky_vector(facts->point)));
    sky_json_add(json, "normal", sky_value_to_tagged_json(arena, sky_vector(facts->normal)));
    sky_json_add(json, "impact", sky_value_to_tagged_json(arena, sky_number(facts->impact)));
    return json;
}

sky_json *sky_wait_to_json(sky_arena *arena, const sky_script *script, const sky_wait *wait,
                           const sky_site *site)
{
    const sky_statement *statement = statement_of(script, site);
    sky_json *json = sky_site_to_json(site, arena);
    sky_json_add(json, unit_names[wait->at->b], sky_json_number(arena, wait->remaining));
    if (wait->other.kind == SKY_ENTITY)
        sky_json_add(json, "other", sky_value_to_tagged_json(arena, wait->other));
    if (sky_wait_touch(wait))
        sky_json_add(json, "contact", sky_contact_facts_to_json(arena, sky_wait_touch(wait)));
    sky_json *locals = statement->locals ? sky_json_add(json, "locals", sky_json_object(arena)) : NULL;
    for (const sky_local *local = statement->locals; local; local = local->outer)
        sky_json_add_copy(arena, locals, key_of(arena, statement, local),
                          sky_value_to_tagged_json(arena, wait->registers[local->home]));
    sky_json *loops = site->loop ? sky_json_add(json, "loops", sky_json_array(arena)) : NULL;
    for (const sky_site_loop *loop = site->loop; loop; loop = loop->outer)
        sky_json_push(loops, loop_json(arena, loop, wait->registers + first_register(loop)));
    return json;
}

/* Reading. Compiled code trusts what it has proven of a register, so nothing else may go into one. These give
 * false without memory, and set `misfit` for what does not fit. */

typedef struct reader {
    sky_arena *arena;
    const sky_script *script;
    const sky_site *site;
    sky_value *registers;
    const char *misfit;
} reader;

sky_contact_facts sky_contact_facts_from_json(const sky_json *json)
{
    return (sky_contact_facts){sky_tagged_vector(sky_json_get(json, "point")),
                               sky_tagged_vector(sky_json_get(json, "normal")),
                               (float)sky_tagged_number(sky_json_get(json, "impact"), 0)};
}

static bool read_range(const sky_site_loop *loop, const sky_json *json, sky_value *state)
{
    const double at = sky_tagged_number(sky_json_get(json, "at"), NAN),
                 before = sky_tagged_number(sky_json_get(json, "before"), NAN),
                 step = sky_tagged_number(sky_json_get(json, "step"), NAN);
    const bool must_rise = loop->start[loop->start->jump - 1].op == SKY_OP_RANGE_UP;
    state[0] = state[3] = sky_number(at);
    state[1] = sky_number(before);
    state[2] = sky_number(step);
    return step > 0 ? at < before : !must_rise && step != 0 && at > before;
}

/* A map that has just been read has no gaps, so its cursor is a count as a list's is. */
static bool place_cursor(const sky_json *json, sky_value *state)
{
    const sky_value over = state[0];
    const size_t length = over.kind == SKY_LIST     ? over.list->count
                          : over.kind == SKY_MAP    ? over.map->table.slots
                          : over.kind == SKY_STRING ? over.string->length
                                                    : 0;
    uint64_t begun;
    if (!sky_json_to_uint64(sky_json_get(json, "begun"), &begun) || begun == 0 || begun > length)
        return false;
    state[1] = sky_number(
        (double)(over.kind == SKY_STRING ? sky_utf8_offset(sky_string_str(over.string), begun) : begun));
    state[2] = sky_number((double)begun);
    return true;
}

static bool read_loops(reader *r, const sky_json *list)
{
    const sky_json *json = sky_json_first(list);
    bool fits = true;
    for (const sky_site_loop *loop = r->site->loop; fits && loop; loop = loop->outer) {
        sky_value *state = r->registers + first_register(loop);
        const bool is_range = loop->start->op == SKY_OP_RANGE_START;
        if (!is_range &&
            !sky_value_from_tagged_json(r->script->program->heap, sky_json_get(json, "over"), state))
            return false;
        fits = json && (is_range ? read_range(loop, json, state) : place_cursor(json, state));
        json = json ? json->next : NULL;
    }
    if (!fits)
        r->misfit = "the loops around it are not those that it was in";
    return true;
}

static bool read_locals(reader *r, const sky_json *object)
{
    const sky_program *program = r->script->program;
    const sky_statement *statement = statement_of(r->script, r->site);
    for (const sky_local *local = statement->locals; local && !r->misfit; local = local->outer) {
        const sky_json *json = sky_json_find(object, key_of(r->arena, statement, local));
        sky_value value = {0};
        if (json && !sky_value_from_tagged_json(program->heap, json, &value))
            return false;
        if (value.kind & local->proven) {
            r->registers[local->home] = value;
            continue;
        }
        sky_release(program->heap, value);
        if (r->registers[local->home].kind == SKY_NONE && sky_site_needs(program, r->site, local))
            r->misfit = sky_arena_printf(r->arena, "the save has no fitting value for '%.*s'",
                                         SKY_STR_ARG(local->name));
    }
    return true;
}

/* NULL for a wait in a test, and for one in a state that its behavior is not in. */
static const sky_handler *handler_of(const sky_script *script, const sky_site *site)
{
    const sky_declaration *declaration = statement_of(script, site)->body->declaration;
    const sky_handlers *handlers = &script->program->handlers[declaration->trigger];
    for (size_t i = 0; i < handlers->count; i++) {
        const sky_handler *handler = &handlers->items[i];
        if (handler->declaration == declaration &&
            (handler->state == SKY_NO_STATE || handler->state == script->machines[handler->behavior].state))
            return handler;
    }
    return NULL;
}

bool sky_wait_from_json(sky_arena *arena, const sky_script *script, const sky_site *site,
                        const sky_json *json, sky_wait **wait, const char **misfit)
{
    sky_heap *heap = script->program->heap;
    const sky_handler *handler = site ? handler_of(script, site) : NULL;
    const sky_json *remaining = handler ? sky_json_get(json, unit_names[site->at->b]) : NULL;
    *wait = NULL;
    *misfit = "the code no longer has this wait";
    if (!sky_json_is(remaining, SKY_JSON_NUMBER))
        return true;

    sky_value registers[SKY_MAX_REGISTERS];
    const size_t count = site->at->c;
    for (size_t i = 0; i < count; i++)
        registers[i] = sky_none();
    reader r = {arena, script, site, registers};
    bool ok = read_loops(&r, sky_json_get(json, "loops")) && read_locals(&r, sky_json_get(json, "locals")) &&
              (r.misfit || (*wait = sky_wait_create(heap, handler, site->at)));
    *misfit = r.misfit;
    if (!*wait) {
        sky_let_go(heap, registers, count);
        return ok;
    }
    memcpy((*wait)->registers, registers, count * sizeof *registers);
    (*wait)->remaining = site->at->b == SKY_WAIT_RETEST ? 0 : remaining->number;
    (*wait)->other = sky_tagged_entity(sky_json_get(json, "other"));
    if (sky_wait_touch(*wait))
        *sky_wait_touch(*wait) = sky_contact_facts_from_json(sky_json_get(json, "contact"));
    return true;
}
