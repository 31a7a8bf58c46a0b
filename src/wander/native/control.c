/* Loops, calls and the ends of a run, as C. */
#include "wander/native/translator.h"

static size_t target_of(const sky_translator *t)
{
    return t->at + (size_t)t->in->jump;
}

/* It must come before the instruction has changed anything, since the interpreter may have to do it again. */
static void charge(sky_translator *t, uint32_t steps)
{
    sky_c_leave_if(t, sky_c_text(t, "steps < %u", steps), t->at);
    sky_c(t, "steps -= %u;", steps);
}

/* Ranges keep a counter, a limit, a step and the variable, from A on. */

static void set_variable(sky_translator *t, unsigned a)
{
    sky_c_let_go(t, a + 3);
    t->kinds.of[a + 3] = SKY_NUMBER;
    t->kinds.is_whole[a + 3] = sky_is_whole(t, a);
    sky_c(t, "n%u = n%u; i%u = i%u;", a + 3, a, a + 3, a);
}

/* False when it always hands over. */
static bool expect_range(sky_translator *t, unsigned a)
{
    for (unsigned reg = a; reg < a + 3 && t->goes_on; reg++) {
        sky_c_expect(t, reg, SKY_NUMBER);
        if (t->kinds.of[reg] != SKY_NUMBER)
            sky_c_leave_if(t, "1", t->at);
    }
    return t->goes_on;
}

static void start_range(sky_translator *t, unsigned a)
{
    sky_c_leave_if(t, sky_c_text(t, "n%u == 0 || steps < %u", a + 2, t->in->amount), t->at);
    /* Only a constant step is known to be small. */
    t->kinds.is_whole[a] &= sky_is_whole(t, a + 2) && t->in[-1].op == SKY_OP_NUMBER;
    t->kinds.is_whole[a + 1] &= !(t->in->flags & SKY_INCLUSIVE);
    if (t->in->flags & SKY_INCLUSIVE)
        sky_c(t, "n%u = __builtin_nextafter(n%u, n%u > 0 ? __builtin_inf() : -__builtin_inf());", a + 1,
              a + 1, a + 2);
    set_variable(t, a);
    sky_c(t, "if (!(n%u > 0 ? n%u < n%u : n%u > n%u)) {", a + 2, a, a + 1, a, a + 1);
    sky_c_jump(t, target_of(t));
    sky_c(t, "}");
    sky_c(t, "steps -= %u;", t->in->amount);
}

static void continue_range(sky_translator *t, unsigned a)
{
    const sky_register_kinds after_the_loop = t->kinds;
    bool counts = t->kinds.is_whole[a] &= sky_is_whole(t, a + 2);
    sky_code_text limit = sky_c_text(t, counts && sky_is_whole(t, a + 1) ? "i%u" : "n%u", a + 1);
    sky_c(t, counts ? "{ i64 next = i%u + i%u;" : "{ double next = n%u + n%u;", a, a + 2);
    if (t->in->op == SKY_OP_RANGE_UP)
        sky_c(t, "if (LIKELY(next < %s)) {", limit);
    else
        sky_c(t, "if (LIKELY(n%u > 0 ? next < %s : next > %s)) {", a + 2, limit, limit);
    charge(t, t->in->amount);
    if (counts)
        sky_c_set_whole(t, a, "next");
    else
        sky_c(t, "n%u = next;", a);
    set_variable(t, a);
    sky_c_jump(t, target_of(t));
    sky_c(t, "} }");
    t->kinds = after_the_loop;
}

/* The other loops keep a collection, a cursor, a count and one or two variables. */

static void start_each(sky_translator *t, unsigned a)
{
    sky_c_leave_if(t, sky_c_text(t, "!%s", sky_c_is(t, a, SKY_LIST | SKY_MAP | SKY_STRING)), t->at);
    t->goes_on = false;
    t->kinds.of[a] &= SKY_LIST | SKY_MAP | SKY_STRING;
    if (!t->kinds.of[a])
        return;
    for (unsigned reg = a + 1; reg <= a + 2; reg++) {
        t->kinds.of[reg] = SKY_NUMBER;
        t->kinds.is_whole[reg] = true;
        sky_c_set_whole(t, reg, "0");
    }
    sky_c_jump(t, target_of(t));
}

static void set_loop_variable(sky_translator *t, unsigned reg, sky_code_text value)
{
    sky_c(t, "{ value x = retain(%s);", value);
    sky_c_let_go(t, reg);
    sky_c_set(t, reg, SKY_ANY, "x");
    sky_c(t, "}");
}

static void walk_list(sky_translator *t, unsigned a)
{
    sky_c(t, "u64 slot = i%u;", a + 1);
    sky_c(t, "if (LIKELY(taken = slot != COUNT(r%u))) {", a);
    charge(t, t->in->amount);
    if (t->in->flags & SKY_PAIRS)
        set_loop_variable(t, a + 3, sky_c_text(t, "number_value(n%u)", a + 2));
    set_loop_variable(t, a + (t->in->flags & SKY_PAIRS ? 4 : 3), sky_c_text(t, "load(ITEMS(r%u) + slot)", a));
    sky_c(t, "i%u = ++i%u; }", a + 2, a + 1);
}

static void walk_map(sky_translator *t, unsigned a)
{
    sky_c(t, "u64 slot;");
    sky_c(t, "if (LIKELY(taken = find_entry(r%u, i%u, &slot))) {", a, a + 1);
    charge(t, t->in->amount);
    set_loop_variable(t, a + 3,
                      t->in->flags & SKY_IGNORES_KEY
                          ? "plain_value(NONE, 0)"
                          : sky_c_text(t, "plain_value(STRING, TABLE(u64 *, r%u, keys)[slot])", a));
    if (t->in->flags & SKY_PAIRS)
        set_loop_variable(t, a + 4, sky_c_text(t, "load(TABLE(value *, r%u, values) + slot)", a));
    sky_c(t, "i%u = slot + 1; i%u++; }", a + 1, a + 2);
}

/* The variables get their kinds only on the way to the body, since a loop that has ended leaves them be. */
static void continue_each(sky_translator *t, unsigned a)
{
    unsigned end = a + (t->in->flags & SKY_PAIRS ? 5 : 4);
    for (unsigned reg = a + 1; reg <= a + 2; reg++) {
        if (!sky_is_whole(t, reg)) /* as after a wait */
            sky_c(t, "i%u = n%u;", reg, reg);
        t->kinds.is_whole[reg] = true;
    }
    const sky_register_kinds after_the_loop = t->kinds;
    if (sky_c_arm(t, sky_c_is(t, a, SKY_LIST)))
        walk_list(t, a);
    if (sky_c_arm(t, sky_c_is(t, a, SKY_MAP)))
        walk_map(t, a);
    for (unsigned reg = a + 3; reg < end; reg++)
        t->kinds.of[reg] = SKY_ANY;
    if (!t->is_sure) {
        sky_c(t, t->arms ? "} else {" : "{");
        sky_c_spill(t, a + 1);
        sky_c_spill(t, a + 2);
        sky_c_decide(t);
        sky_c(t, "if (taken) {");
        for (unsigned reg = a + 1; reg < end; reg++)
            sky_c_reload(t, reg);
        sky_c(t, "i%u = n%u; i%u = n%u; }", a + 1, a + 1, a + 2, a + 2);
    }
    sky_c(t, "} if (taken) { n%u = i%u; n%u = i%u;", a + 1, a + 1, a + 2, a + 2);
    sky_c_jump(t, target_of(t));
    sky_c(t, "}");
    t->kinds = after_the_loop;
}

void sky_translate_loop(sky_translator *t)
{
    unsigned a = sky_register_number(t->in->a);
    switch (t->in->op) {
    case SKY_OP_CHARGE:
        charge(t, t->in->amount);
        break;
    case SKY_OP_EACH_START:
        start_each(t, a);
        break;
    case SKY_OP_EACH_NEXT:
        continue_each(t, a);
        break;
    default:
        if (expect_range(t, a))
            (t->in->op == SKY_OP_RANGE_START ? start_range : continue_range)(t, a);
    }
}

/* Calls */

/* A parameter that is always a number or always a vector is one of the C function too. */
static sky_code_text pass_arguments(sky_translator *t, sky_unit *callee, unsigned a)
{
    sky_code_text arguments = "";
    t->has_learned |= !callee->is_reached || (t->unit->serves_frames && !callee->serves_frames);
    callee->serves_frames |= t->unit->serves_frames;
    callee->is_reached = true;
    for (unsigned i = 0; i < callee->declaration->parameter_count; i++) {
        t->has_learned |= (t->kinds.of[a + i] & ~callee->parameters[i]) != 0;
        callee->parameters[i] |= t->kinds.of[a + i];
        if (sky_is_unboxed(callee->parameters[i]))
            arguments =
                sky_c_text(t, "%s, %c%u", arguments, callee->parameters[i] == SKY_NUMBER ? 'n' : 'v', a + i);
        else
            sky_c_spill(t, a + i);
    }
    return arguments;
}

void sky_translate_call(sky_translator *t)
{
    const sky_function *function = t->in->function;
    sky_unit *callee = sky_index_get(&t->units, sky_address_key(function->code));
    unsigned a = sky_register_number(t->in->a);
    sky_c_leave_if(t, callee ? sky_c_text(t, "steps < %u || depth == MAX_CALL_DEPTH", function->cost) : "1",
                   t->at);
    if (!callee)
        return;
    sky_code_text arguments = pass_arguments(t, callee, a);
    sky_c(t, "end = fn_%zu(vm, code, f + %u, depth + 1, steps - %u%s); vars = VARS;", callee->first, a,
          function->cost, arguments);
    for (unsigned reg = a; reg < t->variables; reg++)
        t->kinds.of[reg] = 0;

    /* The interpreter may have finished the call, and given anything. */
    sky_c(t, "if (UNLIKELY(end.steps < 0)) {");
    sky_c(t, "if (~end.steps != RETURNED) return end;");
    sky_c(t, "steps = STEPS;");
    if (callee->result != SKY_ANY)
        sky_c_leave_if(t,
                       callee->result ? sky_c_text(t, "!(KIND(load(f + %u)) & %u)", a, callee->result) : "1",
                       t->at + 1);
    sky_c(t, "end = (ending){steps, number_of(load(f + %u))}; }", a);
    sky_c(t, "steps = end.steps;");
    t->kinds.of[a] = (uint16_t)callee->result;
    t->kinds.is_whole[a] = false;
    if (callee->result == SKY_NUMBER)
        sky_c(t, "n%u = end.number;", a);
    else
        sky_c_reload(t, a);
}

/* Ends */

static void let_go_of_locals(sky_translator *t)
{
    for (unsigned reg = 0; reg < t->in->c; reg++)
        sky_c_let_go(t, reg);
}

static void write_return(sky_translator *t)
{
    unsigned a = sky_register_number(t->in->a);
    t->has_learned |= (t->kinds.of[a] & ~t->unit->result) != 0;
    t->unit->result |= t->kinds.of[a];
    sky_c(t, "{ value x = %s;", sky_c_take(t, a));
    let_go_of_locals(t);
    sky_c(t, t->unit->result == SKY_NUMBER ? "return (ending){steps, number_of(x)}; }"
                                           : "store(f, x); return (ending){steps}; }");
}

static void write_wait(sky_translator *t)
{
    for (unsigned reg = 0; reg < t->variables; reg++)
        sky_c_spill(t, reg);
    sky_c_attempt(t, sky_c_text(t, "ENGINE->wait(vm, f, code + %zu)", t->at));
    sky_c(t, "AT(const void *, vm, vm_at) = code + %zu; return ended(WAITING);", t->at);
    for (unsigned reg = t->in->c; reg < t->variables; reg++)
        t->kinds.of[reg] = 0;
    memset(t->kinds.is_whole, 0, sizeof t->kinds.is_whole); /* it comes back as a double, with new steps */
    sky_reach_label(t, t->at + 1);
    t->has_learned |= !t->labels[t->at + 1]->follows_wait;
    t->labels[t->at + 1]->follows_wait = true;
}

void sky_translate_end(sky_translator *t)
{
    const sky_instruction *in = t->in;
    if (in->op == SKY_OP_RETURN) {
        write_return(t);
    } else if (in->op == SKY_OP_WAIT) {
        write_wait(t);
    } else if (t->unit->declaration->kind != SKY_DECLARE_FN) {
        let_go_of_locals(t);
        if (in->op == SKY_OP_END)
            sky_c(t, "return (ending){steps};");
        else
            sky_c(t, "STEPS = steps; AT(const void *, vm, vm_at) = code + %zu; return ended(CHANGING_STATE);",
                  t->at);
    } else {
        sky_c_leave_if(t, "1", t->at);
    }
    t->goes_on = false;
}
