/* The frame that most instructions are written in: fast arms, and the engine's slow path for all other cases.
 */
#include "wander/native/translator.h"
#include "wander/vm/execute.h"

bool sky_c_arm(sky_translator *t, sky_code_text condition)
{
    if (t->is_sure || strcmp(condition, "0") == 0)
        return false;
    sky_c(t, "%sif (LIKELY(%s)) {", t->arms++ ? "} else " : "", condition);
    t->is_sure = strcmp(condition, "1") == 0;
    return true;
}

/* Operands */

typedef void operand_visitor(sky_translator *t, unsigned reg);

/* Whether it gathers `c` temporaries from B, and lets go of them. */
static bool gathers(const sky_instruction *in)
{
    return (in->op >= SKY_OP_LIST && in->op <= SKY_OP_TEXT) || in->op == SKY_OP_MUTATE ||
           in->op == SKY_OP_BUILTIN || in->op == SKY_OP_BUILTIN_3;
}

static void visit_run(sky_translator *t, sky_register first, unsigned count, operand_visitor *visit)
{
    for (unsigned i = 0; i < count; i++)
        visit(t, sky_register_number(first) + i);
}

static void visit_spent(sky_translator *t, operand_visitor *visit)
{
    const sky_instruction *in = t->in;
    const sky_register operands[] = {in->a, in->b, in->c, in->d};
    for (unsigned i = 0; i < SKY_COUNT(operands); i++)
        visit_run(t, operands[i], in->flags & SKY_SPENDS_A << i ? 1 : 0, visit);
    visit_run(t, in->b, gathers(in) ? in->c : 0, visit);
}

static bool has_path(const sky_instruction *in)
{
    return in->op >= SKY_OP_STORE_PATH && in->op <= SKY_OP_PUSH;
}

static void spill_path(sky_translator *t, const sky_path *path)
{
    visit_run(t, (sky_register)path->root, !path->from_var, sky_c_spill);
    for (uint32_t i = 0; i < path->step_count; i++)
        visit_run(t, path->steps[i].index, !path->steps[i].member, sky_c_spill);
}

/* The registers that the instruction reads, beside a path and what it gathers: "b", "bc" and so on. */
static const char *letters_read(const sky_instruction *in)
{
    sky_opcode op = in->op;
    if (op == SKY_OP_CONTEXT || op == SKY_OP_PROPERTY || gathers(in))
        return "";
    if (op >= SKY_OP_TEST)
        return op >= SKY_OP_LESS && op <= SKY_OP_IN ? "ad" : "a";
    if (op >= SKY_OP_BUILTIN)
        return in->site->count == 1 ? "b" : "bc";
    if (has_path(in))
        return "a";
    if (op == SKY_OP_VECTOR)
        return "bcd";
    return (op >= SKY_OP_ADD && op <= SKY_OP_MODULO) || op == SKY_OP_MULTIPLY_ADD || op == SKY_OP_INDEX ? "bc"
                                                                                                        : "b";
}

static void spill_operands(sky_translator *t)
{
    const sky_instruction *in = t->in;
    for (const char *letter = letters_read(in); *letter; letter++)
        visit_run(t, (const sky_register[]){in->a, in->b, in->c, in->d}[*letter - 'a'], 1, sky_c_spill);
    visit_run(t, in->b, gathers(in) ? in->c : in->op == SKY_OP_COLOR ? 4 : 0, sky_c_spill);
    if (has_path(in))
        spill_path(t, in->path);
}

static void forget(sky_translator *t, unsigned reg)
{
    t->kinds.of[reg] = 0;
}

/* Results */

static unsigned make_way(sky_translator *t)
{
    unsigned a = sky_register_number(t->in->a);
    visit_spent(t, sky_c_let_go);
    sky_c_let_go(t, a);
    return a;
}

void sky_c_give_number(sky_translator *t, sky_code_text number)
{
    sky_c(t, "double x = %s;", number);
    sky_c(t, t->result == SKY_NUMBER ? "n%u = x;" : "r%u = number_value(x);", make_way(t));
}

void sky_c_give_whole(sky_translator *t, sky_code_text integer)
{
    assert(t->is_sure && t->arms == 1 && t->result == SKY_NUMBER);
    sky_c(t, "i64 x = %s;", integer);
    sky_c_set_whole(t, make_way(t), "x");
    t->gives_whole = true;
}

void sky_c_give_lanes(sky_translator *t, sky_code_text lanes)
{
    sky_c(t, "lanes x = %s;", lanes);
    sky_c(t, t->result == SKY_VECTOR ? "v%u = x;" : "r%u = vector_value(x);", make_way(t));
}

void sky_c_give_value(sky_translator *t, sky_code_text value)
{
    sky_c(t, "value x = %s;", value);
    sky_c_set(t, make_way(t), t->result, "x");
}

/* Tells whether there is a slow path to write. */
static bool open_slow_path(sky_translator *t)
{
    if (t->is_sure)
        return false;
    sky_c(t, t->arms ? "} else {" : "{");
    spill_operands(t);
    return true;
}

static sky_opcode slow_path_of(sky_opcode op)
{
    bool is_arithmetic = op >= SKY_OP_ADD && op <= SKY_OP_BLEND && op != SKY_OP_NEGATE;
    return is_arithmetic ? SKY_OP_ADD : SKY_MIN(op, SKY_OP_BUILTIN);
}

void sky_c_finish(sky_translator *t)
{
    const sky_instruction *in = t->in;
    unsigned a = sky_register_number(in->a);
    bool is_slow = open_slow_path(t);
    if (is_slow)
        sky_c_attempt(t, sky_c_text(t, "step(vm, f, code + %zu, %u)", t->at, slow_path_of(in->op)));
    if (is_slow && has_path(in) && !in->path->from_var)
        sky_c_reload(t, sky_register_number((sky_register)in->path->root));
    visit_spent(t, forget);
    if (t->result) {
        t->kinds.of[a] = (uint16_t)t->result;
        t->kinds.is_whole[a] = t->gives_whole;
    }
    if (t->result && is_slow)
        sky_c_reload(t, a);
    sky_c(t, "}");
}

void sky_c_decide(sky_translator *t)
{
    static_assert(SKY_BRANCH_FAILED == 0, "so that it counts as false");
    sky_c_attempt(t, sky_c_text(t, "ENGINE->decide(vm, f, code + %zu)", t->at));
    sky_c(t, "taken = answer == BRANCH_TAKEN;");
}

void sky_c_finish_branch(sky_translator *t)
{
    if (t->arms && t->in->op == SKY_OP_IN) /* the arms of other tests take nothing counted */
        visit_spent(t, sky_c_let_go);
    if (open_slow_path(t))
        sky_c_decide(t);
    sky_c(t, "}");
    visit_spent(t, forget);
    sky_c(t, "if (taken) {");
    sky_c_jump(t, t->at + (size_t)t->in->jump);
    sky_c(t, "}");
}
