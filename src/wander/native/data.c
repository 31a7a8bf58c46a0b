/* Moving values, vars, the parts of values, and calls of builtins, as C. */
#include "wander/native/translator.h"

/* For an instruction that has no other case. */
static void give(sky_translator *t, sky_kinds result, sky_code_text value)
{
    t->result = result;
    sky_c_arm(t, "1");
    sky_c_give_value(t, value);
    sky_c_finish(t);
}

static void give_number(sky_translator *t, sky_code_text number)
{
    give(t, SKY_NUMBER, sky_c_text(t, "number_value(%s)", number));
}

/* The register's value, owned. A temporary is moved out of its slot. */
static sky_code_text owned(sky_translator *t, unsigned reg, bool is_spent)
{
    if (!(t->kinds.of[reg] & SKY_COUNTED))
        return sky_c_value(t, reg);
    return sky_c_text(t, is_spent ? "take(f + %u)" : "retain(load(f + %u))", reg);
}

static void copy_register(sky_translator *t)
{
    unsigned a = sky_register_number(t->in->a), b = sky_register_number(t->in->b);
    bool takes = t->in->op == SKY_OP_TAKE;
    t->result = t->kinds.of[b] ? t->kinds.of[b] : SKY_ANY;
    sky_c_arm(t, "1");
    if (t->result == SKY_VECTOR)
        sky_c_give_lanes(t, sky_c_lanes(t, b));
    else
        sky_c_give_value(t, owned(t, b, takes));
    sky_c_finish(t);
    if (takes && a != b)
        t->kinds.of[b] = 0;
}

static void load_constant(sky_translator *t)
{
    const sky_value *constant = t->in->constant;
    if (constant->kind != SKY_VECTOR) {
        give(t, constant->kind,
             sky_c_text(t,
                        constant->kind & SKY_COUNTED ? "retain(load((const value *)code[%zu].operand))"
                                                     : "load((const value *)code[%zu].operand)",
                        t->at));
        return;
    }
    t->result = SKY_VECTOR;
    sky_c_arm(t, "1");
    sky_c_give_lanes(t, sky_c_text(t, "(lanes){%s, %s, %s}", sky_c_literal(t, constant->x),
                                   sky_c_literal(t, constant->y), sky_c_literal(t, constant->z)));
    sky_c_finish(t);
}

/* A var nearly always has the kind that it was declared with, but a tool or another script can give it any.
 */
static void load_var(sky_translator *t)
{
    sky_kinds declared = t->var_kinds[t->in->index];
    bool is_guarded =
        sky_is_variable(declared) || declared == SKY_STRING || declared == SKY_LIST || declared == SKY_MAP;
    sky_c(t, declared == SKY_NUMBER ? "var = load(VAR(%u));" : "var = reading(VAR(%u));", t->in->index);
    if (is_guarded)
        sky_c_leave_if(t, sky_c_text(t, "var.kind != %u", declared), t->at);
    give(t, is_guarded ? declared : SKY_ANY, sky_is_variable(declared) ? "var" : "retain(var)");
}

static void store_var(sky_translator *t)
{
    unsigned a = sky_register_number(t->in->a);
    bool is_spent = t->in->flags & SKY_SPENDS_A;
    if (t->kinds.of[a] == SKY_NUMBER)
        sky_c(t, "put_number(vm, VAR(%u), n%u);", t->in->index, a);
    else
        sky_c(t, "put(vm, VAR(%u), %s);", t->in->index, owned(t, a, is_spent));
    if (is_spent)
        t->kinds.of[a] = 0;
}

static void load_context(sky_translator *t)
{
    uint32_t which = t->in->index;
    if (which == SKY_CONTEXT_TIME || which == SKY_CONTEXT_FRAME) {
        give_number(t,
                    which == SKY_CONTEXT_TIME ? "AT(double, vm, vm_time)" : "(double)AT(u64, vm, vm_frame)");
        return;
    }
    t->result = which == SKY_CONTEXT_STATE_TIME ? SKY_NUMBER : SKY_ANY;
    sky_c_finish(t);
}

void sky_translate_move(sky_translator *t)
{
    const sky_instruction *in = t->in;
    switch (in->op) {
    case SKY_OP_NUMBER:
        give_number(t, sky_c_literal(t, in->number));
        break;
    case SKY_OP_CONSTANT:
        load_constant(t);
        break;
    case SKY_OP_CLEAR:
        for (unsigned reg = sky_register_number(in->a); reg < sky_register_number(in->a) + in->c; reg++) {
            sky_c_let_go(t, reg);
            t->kinds.of[reg] = 0;
        }
        break;
    case SKY_OP_LOAD_VAR:
    case SKY_OP_BUMP_VAR:
        load_var(t);
        break;
    case SKY_OP_STORE_VAR:
        store_var(t);
        break;
    case SKY_OP_SELF:
        give(t, SKY_ENTITY, "load(&AT(value, SCRIPT, script_self))");
        break;
    case SKY_OP_DT:
        give_number(t, "AT(float, SCRIPT, script_dt)");
        break;
    case SKY_OP_CONTEXT:
        load_context(t);
        break;
    default:
        copy_register(t);
    }
}

/* Parts of values */

/* A condition that finds `place`, if the register can be of that kind. */
static sky_code_text finds(sky_translator *t, unsigned reg, sky_kind kind, sky_code_text search)
{
    return t->kinds.of[reg] & kind ? sky_c_text(t, "(place = %s)", search) : "0";
}

static void read_member(sky_translator *t)
{
    const sky_member *member = t->in->member;
    const sky_part *part = member->part;
    unsigned b = sky_register_number(t->in->b);
    sky_kinds result = member->component.exists ? 0 : sky_member_result(member, t->kinds.of[b]);
    t->result = result ? result : SKY_ANY;
    if (part && part->owners & SKY_VECTOR && sky_c_arm(t, sky_c_is(t, b, SKY_VECTOR)))
        sky_c_give_number(t, part->index < 0 ? sky_c_text(t, "length(%s)", sky_c_lanes(t, b))
                                             : sky_c_text(t, "%s[%d]", sky_c_lanes(t, b), part->index));
    if (part && part->owners & SKY_LIST && sky_c_arm(t, sky_c_is(t, b, SKY_LIST)))
        sky_c_give_number(t, sky_c_text(t, "COUNT(f[%u])", b));
    if (sky_c_arm(t, finds(t, b, SKY_MAP,
                           sky_c_text(t, "plain_member(f + %u, NAME_OF(code[%zu].operand))", b, t->at))))
        sky_c_give_value(t, "retain(load(place))");
}

static void read_index(sky_translator *t)
{
    unsigned b = sky_register_number(t->in->b), c = sky_register_number(t->in->c);
    if (t->kinds.of[b] == SKY_LIST)
        sky_c_expect(t, c, SKY_NUMBER);
    t->result = SKY_ANY;
    sky_code_text item =
        finds(t, b, SKY_LIST, sky_c_text(t, "plain_item(f + %u, %s)", b, sky_c_number(t, c)));
    if (sky_c_arm(t, sky_c_both(t, sky_c_is(t, c, SKY_NUMBER), item)))
        sky_c_give_value(t, "retain(load(place))");
}

void sky_translate_read(sky_translator *t)
{
    if (t->in->op == SKY_OP_PROPERTY) {
        sky_c(t,
              "if (UNLIKELY(!get_property(vm, code + %zu, &result))) return ENGINE->fail(vm, f, code + %zu);",
              t->at, t->at);
        give(t, t->in->member->property->reads, "load(&result)");
        return;
    }
    (t->in->op == SKY_OP_MEMBER ? read_member : read_index)(t);
    sky_c_finish(t);
}

void sky_translate_write(sky_translator *t)
{
    const sky_path *path = t->in->path;
    unsigned a = sky_register_number(t->in->a),
             reg = path->from_var ? 0 : sky_register_number((sky_register)path->root);
    sky_code_text root = path->from_var ? sky_c_text(t, "VAR(%u)", path->root) : sky_c_text(t, "f + %u", reg);
    sky_code_text is_plain = path->from_var || t->kinds.of[reg] & (SKY_LIST | SKY_MAP)
                                 ? sky_c_is(t, a, SKY_ANY & ~SKY_COUNTED)
                                 : "0";
    if (t->in->op == SKY_OP_PUSH) {
        if (sky_c_arm(t, sky_c_both(t, is_plain, sky_c_text(t, "has_room(%s)", root))))
            sky_c(t, "push(%s, %s);", root, sky_c_value(t, a));
    } else if (path->step_count == 1) {
        unsigned index = sky_register_number(path->steps->index);
        sky_code_text place =
            path->steps->member
                ? sky_c_text(t, "plain_member(%s, NAME_OF(FIRST_MEMBER(code[%zu].operand)))", root, t->at)
                : sky_c_text(t, "plain_item(%s, %s)", root, sky_c_number(t, index));
        if (!path->steps->member)
            is_plain = sky_c_both(t, is_plain, sky_c_is(t, index, SKY_NUMBER));
        if (sky_c_arm(t,
                      sky_c_both(t, is_plain, sky_c_text(t, "(place = plain_place(%s, %s))", root, place))))
            sky_c(t, "store(place, %s);", sky_c_value(t, a));
    }
    sky_c_finish(t);
}

/* Builtins */

static unsigned argument_register(const sky_instruction *in, unsigned index)
{
    bool is_in_a_row = in->op == SKY_OP_BUILTIN || in->op == SKY_OP_BUILTIN_3;
    return is_in_a_row ? sky_register_number(in->b) + index : sky_register_number(index == 0 ? in->b : in->c);
}

void sky_translate_builtin(sky_translator *t)
{
    const sky_call_site *site = t->in->site;
    sky_code_text accepts = site->count <= SKY_COUNT(site->accepts) ? "1" : "0";
    for (unsigned i = 0; i < SKY_MIN(site->count, SKY_COUNT(site->accepts)); i++)
        accepts = sky_c_both(t, accepts, sky_c_is(t, argument_register(t->in, i), site->accepts[i]));
    t->result = site->builtin->result;
    if (sky_c_arm(t, accepts)) {
        for (unsigned i = 0; i < site->count; i++)
            sky_c(t, "store(args + %u, %s);", i, sky_c_value(t, argument_register(t->in, i)));
        sky_c(t,
              "if (UNLIKELY(!call_builtin(vm, code + %zu, args, %u, &result))) return ENGINE->fail(vm, f, "
              "code + %zu);",
              t->at, site->count, t->at);
        sky_c_give_value(t, "load(&result)");
    }
    sky_c_finish(t);
}
