/* Loops, calls and the ends of a run, as C. */
#include "wander/native/translator.h"

static size_t target_of(const sky_translator *t)
{
    return t->at + (size_t)t->in->jump;
}

/* It must come before the instruction has changed anything, since the interpreter may have to do it again. */
static void charge(sky_translator *t, uint32_t steps)
{
    sky_c_leave_if(t, sky_c_text(t, "STEPS < %u", steps), t->at);
    sky_c(t, "STEPS -= %u;", steps);
}

/* Ranges keep a counter, a limit, a step and the variable, from A on. */

static void set_variable(sky_translator *t, unsigned a)
{
    sky_c_let_go(t, a + 3);
    t->kinds.of[a + 3] = SKY_NUMBER;
    sky_c(t, "n%u = n%u;", a + 3, a);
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
    sky_c_leave_if(t, sky_c_text(t, "n%u == 0 || STEPS < %u", a + 2, t->in->amount), t->at);
    if (t->in->flags & SKY_INCLUSIVE)
        sky_c(t, "n%u = __builtin_nextafter(n%u, n%u > 0 ? __builtin_inf() : -__builtin_inf());", a + 1,
              a + 1, a + 2);
    set_variable(t, a);
    sky_c(t, "if (!(n%u > 0 ? n%u < n%u : n%u > n%u)) {", a + 2, a, a + 1, a, a + 1);
    sky_c_jump(t, target_of(t));
    sky_c(t, "}");
    sky_c(t, "STEPS -= %u;", t->in->amount);
}

static void continue_range(sky_translator *t, unsigned a)
{
    const sky_register_kinds after_the_loop = t->kinds;
    sky_c(t, "{ double next = n%u + n%u;", a, a + 2);
    if (t->in->op == SKY_OP_RANGE_UP)
        sky_c(t, "if (LIKELY(next < n%u)) {", a + 1);
    else
        sky_c(t, "if (LIKELY(n%u > 0 ? next < n%u : next > n%u)) {", a + 2, a + 1, a + 1);
    charge(t, t->in->amount);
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
    t->kinds.of[a + 1] = t->kinds.of[a + 2] = SKY_NUMBER;
    sky_c(t, "n%u = n%u = 0;", a + 1, a + 2);
    sky_c_jump(t, target_of(t));
}

static void continue_each(sky_translator *t, unsigned a)
{
    bool has_pairs = t->in->flags & SKY_PAIRS;
    if (!has_pairs && sky_c_arm(t, sky_c_is(t, a, SKY_LIST))) {
        sky_c(t, "if ((taken = (u32)n%u != COUNT(f[%u]))) {", a + 1, a);
        charge(t, t->in->amount);
        sky_c(t, "value item = retain(load(ITEMS(f[%u]) + (u32)n%u));", a, a + 1);
        sky_c(t, "n%u = ++n%u;", a + 2, a + 1);
        sky_c_let_go(t, a + 3);
        sky_c(t, "store(f + %u, item); }", a + 3);
    }
    if (!t->is_sure) {
        sky_c(t, t->arms ? "} else {" : "{");
        sky_c_spill(t, a + 1);
        sky_c_spill(t, a + 2);
        sky_c(t, "int branch = ENGINE->decide(vm, f, code + %zu);", t->at);
        sky_c(t, "if (UNLIKELY(branch == BRANCH_FAILED)) return ENGINE->fail(vm, f, code + %zu);", t->at);
        sky_c(t, "taken = branch == BRANCH_TAKEN;");
        sky_c_reload(t, a + 1);
        sky_c_reload(t, a + 2);
    }
    t->kinds.of[a + 3] = SKY_ANY;
    if (has_pairs)
        t->kinds.of[a + 4] = SKY_ANY;
    sky_c(t, "} if (taken) {");
    sky_c_jump(t, target_of(t));
    sky_c(t, "}");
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
    t->has_learned |= !callee->is_reached;
    callee->is_reached = true;
    for (unsigned i = 0; i < callee->declaration->parameter_count; i++) {
        t->has_learned |= (t->kinds.of[a + i] & ~callee->parameters[i]) != 0;
        callee->parameters[i] |= t->kinds.of[a + i];
        if (sky_is_variable(callee->parameters[i]))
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
    sky_c_leave_if(t, callee ? sky_c_text(t, "STEPS < %u || depth == MAX_CALL_DEPTH", function->cost) : "1",
                   t->at);
    if (!callee)
        return;
    sky_c(t, "STEPS -= %u;", function->cost);
    sky_code_text arguments = pass_arguments(t, callee, a);
    sky_c(t, "{ int outcome = fn_%zu(vm, code, f + %u, depth + 1%s);", callee->first, a, arguments);
    sky_c(t, "if (UNLIKELY(outcome != RETURNED)) return outcome; }");

    /* The interpreter may have finished the call, and given anything. */
    for (unsigned reg = a; reg < t->variables; reg++)
        t->kinds.of[reg] = 0;
    if (callee->result != SKY_ANY)
        sky_c_leave_if(t, callee->result ? sky_c_text(t, "!(f[%u].kind & %u)", a, callee->result) : "1",
                       t->at + 1);
    t->kinds.of[a] = (uint16_t)callee->result;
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
    sky_c(t, "{ value x = %s;",
          t->kinds.of[a] & SKY_COUNTED ? sky_c_text(t, "take(f + %u)", a) : sky_c_value(t, a));
    let_go_of_locals(t);
    sky_c(t, "store(f, x); return RETURNED; }");
}

void sky_translate_end(sky_translator *t)
{
    const sky_instruction *in = t->in;
    if (in->op == SKY_OP_RETURN) {
        write_return(t);
    } else if (in->op == SKY_OP_END && t->unit->declaration->kind != SKY_DECLARE_FN) {
        let_go_of_locals(t);
        sky_c(t, "return FINISHED;");
    } else {
        sky_c_leave_if(t, "1", t->at);
    }
    if (in->op == SKY_OP_WAIT) {
        for (unsigned reg = in->c; reg < t->variables; reg++)
            t->kinds.of[reg] = 0;
        sky_reach_label(t, t->at + 1);
        t->labels[t->at + 1]->follows_wait = true;
    }
    t->goes_on = false;
}
