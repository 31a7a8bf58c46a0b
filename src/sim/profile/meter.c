/* The profiler's watcher. Whenever a run comes to another line, it books what the last one took. */
#include "sim/play.h"

typedef struct meter {
    sky_watcher watcher;
    sky_profile *profile;

    /* The run */
    uint64_t run;
    const sky_body *entry;
    sky_profile_row *handler; /* NULL between runs */
    int64_t run_steps;        /* booked so far */

    /* The line */
    sky_profile_row *row;
    const sky_body *body;
    uint32_t line;
    int64_t steps_left;
    double began;
} meter;

/* Rows */

/* NULL for a behavior's own source. */
static const char *path_of(const sky_role *role, const sky_declaration *file)
{
    return file->name.data || !role->code->file ? file->name.data : sky_string_text(role->code->file);
}

/* The row for a place in a text, whichever program has compiled it. A column of 0 means the whole line. */
static sky_profile_row *row_at(sky_profile *profile, const sky_vm *vm, const sky_body *body, sky_place place)
{
    const sky_role *role = sky_sim_of(vm)->role;
    const char *path = path_of(role, body->file), *name = path ? path : sky_string_text(role->name);
    sky_hasher hasher = {0};
    sky_hash_uint(&hasher, sky_hash_text(sky_str_of(name)));
    sky_hash_uint(&hasher, body->file->fingerprint);
    sky_hash_uint(&hasher, (uint64_t)place.line << 32 | place.column);
    uint64_t key = sky_hash_finish(&hasher) | 1;
    sky_profile_row *row = sky_index_get(&profile->by_content, key);
    if (row)
        return row;

    sky_profile_row fresh = {.name = sky_arena_text(&profile->arena, sky_str_of(name)),
                             .entity = path ? 0 : role->entity,
                             .source = body->file->text,
                             .line = place.line};
    if (place.column > 0)
        fresh.title = sky_title_of(&profile->arena, body->declaration);
    if (place.column > 0 && body->state)
        fresh.title =
            sky_arena_printf(&profile->arena, "%s in %.*s", fresh.title, SKY_STR_ARG(body->state->name));
    row = sky_profile_add_row(profile, place.column > 0 ? &profile->handlers : &profile->lines, fresh);
    profile->arena.failed |= !sky_index_put(&profile->by_content, key, row);
    return row;
}

/* The same, remembered by an address that stands for the place. NULL without memory. */
static sky_profile_row *row_for(sky_profile *profile, const void *address, const sky_vm *vm,
                                const sky_body *body, sky_place place)
{
    sky_profile_row *row = sky_index_get(&profile->by_address, sky_address_key(address));
    if (!row) {
        row = row_at(profile, vm, body, place);
        profile->arena.failed |= !sky_index_put(&profile->by_address, sky_address_key(address), row);
    }
    return row;
}

/* Booking */

static void book_steps(meter *m, sky_profile_row *line, int64_t steps)
{
    m->run_steps += steps;
    m->handler->steps += (uint64_t)steps;
    line->steps += (uint64_t)steps;
}

static void leave_line(meter *m, const sky_vm *vm)
{
    double now = m->profile->clock();
    if (m->row) {
        book_steps(m, m->row, m->steps_left - vm->steps);
        m->handler->seconds += now - m->began;
        m->row->seconds += now - m->began;
    }
    m->steps_left = vm->steps;
    m->began = now;
}

static void begin_run(meter *m, const sky_vm *vm, const sky_body *body)
{
    *m = (meter){m->watcher, m->profile, vm->watched_runs, .entry = body};
    m->handler = row_for(m->profile, body, vm, body, body->declaration->place);
    if (m->handler)
        m->handler->runs++;
}

/* The handler's first line takes what the tick pays for the run itself. */
static void end_run(meter *m, const sky_vm *vm)
{
    leave_line(m, vm);
    const sky_declaration *declaration = m->entry->declaration;
    sky_profile_row *heading =
        row_for(m->profile, declaration, vm, m->entry, (sky_place){declaration->place.line, 0});
    if (heading)
        book_steps(m, heading, SKY_MAX((int64_t)declaration->cost, SKY_LEAST_RUN_STEPS - m->run_steps));
    m->handler = NULL;
}

static sky_verdict before(sky_watcher *watcher, sky_vm *vm)
{
    meter *m = (meter *)watcher;
    const sky_origin *origin = sky_origin_of(vm->script->program, vm->at);
    const sky_body *body = origin->statement->body;
    if (m->run != vm->watched_runs)
        begin_run(m, vm, body);
    if (!m->handler)
        return SKY_PROCEED;
    if (origin->place.line != m->line || body != m->body) {
        leave_line(m, vm);
        m->line = origin->place.line;
        m->body = body;
        m->row = row_for(m->profile, origin, vm, body, (sky_place){m->line, 0});
    }
    if (vm->at->op == SKY_OP_END || vm->at->op == SKY_OP_WAIT || vm->at->op == SKY_OP_GO_TO)
        end_run(m, vm);
    return SKY_PROCEED;
}

static bool holds_failure(sky_watcher *watcher, sky_vm *vm)
{
    meter *m = (meter *)watcher;
    if (m->handler)
        end_run(m, vm);
    return false;
}

sky_watcher *sky_script_meter_create(sky_profile *profile)
{
    const meter fresh = {{before, holds_failure}, profile};
    return sky_arena_copy(&profile->arena, &fresh, sizeof fresh);
}
