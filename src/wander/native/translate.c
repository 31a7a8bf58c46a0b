/* A whole program as C. It is written again and again until a pass learns nothing new of the kinds. */
#include "wander/native/native.h"
#include "wander/native/services.h"
#include "wander/native/translator.h"
#include "wander/vm/cosmetic.h"

/* A C compiler takes minutes over a function much longer than this, so such a body stays with the
 * interpreter. */
enum { MOST_INSTRUCTIONS = 4000 };
static_assert((int64_t)SKY_RUN_STEPS * MOST_INSTRUCTIONS * SKY_LARGEST_COUNTED < (int64_t)1 << 52,
              "see sky_can_count_by");

/* A line holds a second copy of each `on tick`, and the calls that it saves are nothing to longer ones. */
enum { MOST_INSTRUCTIONS_IN_LINE = 200 };

/* Instructions */

static void run_slowly(sky_translator *t, sky_kinds result)
{
    t->result = result;
    sky_c_finish(t);
}

static void translate_value_instruction(sky_translator *t)
{
    switch (t->in->op) {
    case SKY_OP_NEGATE:
        sky_translate_negation(t);
        break;
    case SKY_OP_BUMP_VAR:
        sky_translate_move(t);
        break;
    case SKY_OP_VECTOR:
    case SKY_OP_VECTOR_1:
        sky_translate_vector(t);
        break;
    case SKY_OP_COLOR:
    case SKY_OP_LIST:
    case SKY_OP_MAP:
    case SKY_OP_TEXT:
        run_slowly(t, (const sky_kind[]){SKY_COLOR, SKY_LIST, SKY_MAP, SKY_STRING}[t->in->op - SKY_OP_COLOR]);
        break;
    case SKY_OP_MEMBER:
    case SKY_OP_PROPERTY:
    case SKY_OP_INDEX:
        sky_translate_read(t);
        break;
    case SKY_OP_FIELD:
    case SKY_OP_MUTATE:
        run_slowly(t, SKY_ANY);
        break;
    case SKY_OP_STORE_PATH:
    case SKY_OP_PUSH:
        sky_translate_write(t);
        break;
    default:
        sky_translate_arithmetic(t);
    }
}

static void translate_instruction(sky_translator *t)
{
    sky_opcode op = t->in->op;
    if (t->unit->serves_frames && sky_frame_guard_may_refuse(t->in))
        sky_c_attempt(t, sky_c_text(t, "is_permitted(vm, code + %zu)", t->at));
    if (op <= SKY_OP_CONTEXT) {
        sky_translate_move(t);
    } else if (op < SKY_OP_BUILTIN) {
        translate_value_instruction(t);
    } else if (op < SKY_OP_JUMP) {
        (op < SKY_OP_ABS ? sky_translate_builtin : sky_translate_math)(t);
    } else if (op == SKY_OP_JUMP) {
        sky_c_jump(t, t->at + (size_t)t->in->jump);
        t->goes_on = false;
    } else if (op <= SKY_OP_CHARGE) {
        (op < SKY_OP_RANGE_START ? sky_translate_test : sky_translate_loop)(t);
    } else if (op <= SKY_OP_AFTER) {
        sky_c_finish_branch(t);
    } else {
        (op == SKY_OP_CALL ? sky_translate_call : sky_translate_end)(t);
    }
}

/* Functions */

static bool is_fn(const sky_unit *unit)
{
    return unit->declaration->kind == SKY_DECLARE_FN;
}

static void write_signature(sky_buf *out, const sky_unit *unit)
{
    if (!is_fn(unit)) {
        sky_buf_printf(out,
                       "INLINE ending handler_%zu(machine *vm, char *script, value *vars, const u32 *slots, "
                       "const instruction *code, i64 at)",
                       unit->first);
        return;
    }
    sky_buf_printf(
        out,
        "static inline ending fn_%zu(machine *vm, const instruction *code, value *f, size depth, i64 steps",
        unit->first);
    for (unsigned i = 0; i < unit->declaration->parameter_count; i++) {
        if (sky_is_unboxed(unit->parameters[i]))
            sky_buf_printf(out, ", %s p%u", unit->parameters[i] == SKY_NUMBER ? "double" : "lanes", i);
    }
    sky_buf_put(out, ')');
}

/* The interpreter or the debugger may have run the part before a wait, and left other kinds behind. */
static void write_resumption(sky_translator *t, size_t at)
{
    t->kinds = t->labels[at]->kinds;
    sky_c(t, "if (at == %zu) {", at);
    for (unsigned reg = 0; reg < t->program->code.items[at - 1].c; reg++) {
        if (t->kinds.of[reg] != SKY_ANY)
            sky_c(t, "if (!(KIND(load(f + %u)) & %u)) return hand_over(vm, f, code + at, 0, steps);", reg,
                  t->kinds.of[reg]);
        sky_c_reload(t, reg);
    }
    sky_c(t, "goto at%zu; }", at);
}

static void write_entry(sky_translator *t)
{
    const sky_unit *unit = t->unit;
    for (unsigned reg = 0; reg < t->variables; reg++)
        sky_c(t, "double n%u = 0; i64 i%u = 0; lanes v%u = {0}; value r%u = {0};", reg, reg, reg, reg);
    sky_c(t, is_fn(unit)
                 ? "char *script = SCRIPT; value *vars = VARS; const u32 *slots = SLOTS;"
                 : "value *f = AT(value *, vm, vm_stack); const size depth = 0; i64 steps = RUN_STEPS;");
    sky_c(t, "value var, result, args[%d], *place; int taken, answer; ending end;", SKY_MAX_PARAMETERS);
    if (!is_fn(unit)) {
        for (size_t at = unit->first; at < unit->end; at++) {
            if (t->labels[at] && t->labels[at]->follows_wait)
                write_resumption(t, at);
        }
        sky_c(t, "if (UNLIKELY(at != %zu)) return hand_over(vm, f, code + at, 0, steps);", unit->first);
    }
    t->kinds = (sky_register_kinds){0};
    unsigned reg = 0;
    for (const sky_local *parameter = unit->declaration->parameters; parameter;
         parameter = parameter->next, reg++) {
        t->kinds.of[reg] = is_fn(unit) ? unit->parameters[reg] : SKY_ANY;
        if (sky_is_unboxed(t->kinds.of[reg]))
            sky_c(t, "%c%u = p%u;", t->kinds.of[reg] == SKY_NUMBER ? 'n' : 'v', reg, reg);
        else
            sky_c_reload(t, reg);
    }
}

static void enter_label(sky_translator *t, size_t at)
{
    const sky_label *label = t->labels[at];
    if (t->goes_on)
        sky_c_jump(t, at);
    t->goes_on = label->is_reached;
    t->kinds = label->kinds;
    if (!label->is_reached)
        return;
    sky_buf_printf(t->out, "at%zu:;\n", at);
    for (unsigned reg = 0; reg < t->variables; reg++) {
        if (sky_is_whole(t, reg)) /* so that a loop does not carry both */
            sky_c(t, "n%u = i%u;", reg, reg);
    }
}

static void write_export(sky_translator *t, const sky_unit *unit)
{
    sky_buf_printf(t->out, "int " SKY_NATIVE_ENTRY_NAME "(machine *vm, const instruction *code, i64 at)\n{\n",
                   unit->first);
    sky_c(t, "char *script = SCRIPT;");
    sky_c(t, "return outcome_of(vm, handler_%zu(vm, script, VARS, SLOTS, code, at));\n}\n", unit->first);
}

static void write_unit(sky_translator *t, sky_unit *unit)
{
    t->unit = unit;
    t->borrower = NULL;
    t->variables = t->program->origins.items[unit->first].statement->body->registers;
    write_signature(t->out, unit);
    sky_buf_puts(t->out, "\n{\n");
    write_entry(t);
    t->goes_on = true;
    for (t->at = unit->first; t->at < unit->end; t->at++) {
        t->arena.failed |= t->scratch.failed;
        sky_arena_reset(&t->scratch);
        if (t->labels[t->at])
            enter_label(t, t->at);
        if (!t->goes_on)
            continue;
        sky_forget_unused(t, t->at, &t->kinds);
        t->in = &t->program->code.items[t->at];
        t->result = t->arms = 0;
        t->is_sure = t->gives_whole = false;
        translate_instruction(t);
    }
    sky_buf_puts(t->out, "}\n\n");
    if (!is_fn(unit))
        write_export(t, unit);
}

/* The program */

typedef SKY_ARRAY(sky_unit *) unit_list;

static bool jumps(const sky_instruction *in)
{
    return in->op >= SKY_OP_JUMP && in->op <= SKY_OP_AFTER && in->op != SKY_OP_CHARGE;
}

static void add_unit(sky_translator *t, size_t first, size_t end, unit_list *units)
{
    const sky_instruction *code = t->program->code.items;
    const sky_declaration *declaration = t->program->origins.items[first].statement->body->declaration;
    if (declaration->kind == SKY_DECLARE_TEST || end - first > MOST_INSTRUCTIONS)
        return;
    sky_unit *unit = sky_arena_new(&t->arena, sky_unit);
    t->arena.failed |= !unit || !sky_array_push(units, unit) ||
                       !sky_index_put(&t->units, sky_address_key(&code[first]), unit);
    if (unit)
        *unit = (sky_unit){first, end, declaration, .is_reached = declaration->kind != SKY_DECLARE_FN,
                           .serves_frames = declaration->kind == SKY_DECLARE_HANDLER &&
                                            declaration->trigger == SKY_ON_FRAME};
    for (size_t at = first; at < end; at++) {
        sky_label **label = jumps(&code[at])             ? &t->labels[at + (size_t)code[at].jump]
                            : code[at].op == SKY_OP_WAIT ? &t->labels[at + 1]
                                                         : NULL;
        if (label && !*label)
            *label = sky_arena_new(&t->arena, sky_label);
    }
}

static void survey(sky_translator *t, unit_list *units)
{
    const sky_program *program = t->program;
    t->labels = sky_arena_array(&t->arena, sky_label *, program->code.count + 1);
    t->var_kinds = sky_arena_array(&t->arena, sky_kinds, program->var_names.count + 1);
    if (!t->labels || !t->var_kinds)
        return;
    for (size_t i = 0; i < program->initializers.count; i++)
        t->var_kinds[program->initializers.items[i].var] |=
            program->initializers.items[i].handler.declaration->type;
    const sky_origin *origins = program->origins.items;
    for (size_t first = 0, end = 0; first < program->code.count; first = end) {
        while (end < program->code.count && origins[end].statement->body == origins[first].statement->body)
            end++;
        add_unit(t, first, end, units);
    }
}

static void write_units(sky_translator *t, const unit_list *units)
{
    for (size_t i = 0; i < units->count; i++) {
        if (units->items[i]->is_reached && is_fn(units->items[i])) {
            write_signature(t->out, units->items[i]);
            sky_buf_puts(t->out, ";\n");
        }
    }
    /* From the last, so that a pass has seen the handlers before the fns that they call. */
    for (size_t i = units->count; i-- > 0;) {
        if (units->items[i]->is_reached)
            write_unit(t, units->items[i]);
    }
}

static bool fits_in_line(const sky_translator *t, const sky_handlers *ticks)
{
    size_t length = 0;
    for (size_t i = 0; i < ticks->count; i++) {
        const sky_unit *unit = sky_index_get(&t->units, sky_address_key(ticks->items[i].function.code));
        length += unit ? unit->end - unit->first : MOST_INSTRUCTIONS;
    }
    return length > 0 && length <= MOST_INSTRUCTIONS_IN_LINE;
}

static void write_line(sky_translator *t, const sky_handlers *ticks)
{
    sky_buf_puts(t->out,
                 "int " SKY_NATIVE_LINE_NAME "(machine *vm, const instruction *code, char *line)\n{\n");
    sky_c(t, "char *cue = AT(char *, line, line_cue); const char *heap = AT(char *, vm, vm_heap);");
    sky_c(t, "char *script = AT(char *, cue, cue_script); const u32 *slots = SLOTS;");
    sky_c(t, "const double dt = AT(float, script, script_dt);");
    sky_c(t, "i64 tick_steps = AT(i64, vm, vm_tick_steps); ending end;");
    sky_c(t, "do { script = SCRIPT = AT(char *, cue, cue_script); prefetch(cue, %d);",
          t->program->tick_reach);
    sky_c(t, "char *machines = %s;",
          t->program->behaviors.count == 1 ? "cue + cue_machine" : "AT(char *, script, script_machines)");
    for (size_t i = 0; i < ticks->count; i++) {
        const sky_handler *handler = &ticks->items[i];
        if (handler->state != SKY_NO_STATE)
            sky_c(t, "if (MACHINE(int, %u, state) == %d)", handler->behavior, handler->state);
        sky_c(t, "{ AT(u32, vm, vm_behavior) = %u;", handler->behavior);
        sky_c(t, "end = handler_%zu(vm, script, CUED_VARS, slots, code, %zu);", handler->function.entry,
              handler->function.entry);
        sky_c(t,
              "if (!goes_on(end, %u, &tick_steps)) return leave_line(vm, line, cue, %zu, tick_steps, end); }",
              handler->function.cost, i + 1);
    }
    for (size_t i = 0; i < t->program->behaviors.count; i++)
        sky_c(t, "MACHINE(double, %zu, state_time) += dt;", i);
    sky_c(t, "} while (follows(vm, cue += cue_size, heap));");
    sky_c(t, "return leave_line(vm, line, cue - cue_size, 0, tick_steps, (ending){0});\n}");
}

void sky_translate_program(const sky_program *program, sky_buf *out)
{
    sky_translator t = {program, .out = out, .has_learned = true};
    unit_list units = {0};
    survey(&t, &units);
    sky_put_native_prelude(out);
    if (program->host->put_shortcuts)
        program->host->put_shortcuts(out);
    for (size_t start = out->size; t.has_learned && !t.arena.failed && !out->failed;) {
        t.has_learned = false;
        sky_buf_truncate(out, start);
        write_units(&t, &units);
    }
    if (fits_in_line(&t, &program->handlers[SKY_ON_TICK]))
        write_line(&t, &program->handlers[SKY_ON_TICK]);
    out->failed |= t.arena.failed || t.scratch.failed;
    sky_array_free(&units);
    sky_index_free(&t.units);
    sky_arena_free(&t.scratch);
    sky_arena_free(&t.arena);
}
