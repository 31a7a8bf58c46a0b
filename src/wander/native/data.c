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
    return is_spent || !(t->kinds.of[reg] & SKY_COUNTED) ? sky_c_take(t, reg)
                                                         : sky_c_text(t, "retain(r%u)", reg);
}

static void copy_register(sky_translator *t)
{
    unsigned a = sky_register_number(t->in->a), b = sky_register_number(t->in->b);
    bool takes = t->in->op == SKY_OP_TAKE;
    t->result = t->kinds.of[b] ? t->kinds.of[b] : SKY_ANY;
    sky_c_arm(t, "1");
    if (t->result == SKY_VECTOR)
        sky_c_give_lanes(t, sky_c_lanes(t, b));
    else if (sky_is_whole(t, b))
        sky_c_give_whole(t, sky_c_text(t, "i%u", b));
    else
        sky_c_give_value(t, owned(t, b, takes));
    sky_c_finish(t);
    if (takes && a != b)
        t->kinds.of[b] = 0;
}

static void load_number(sky_translator *t)
{
    if (!sky_can_count_by(t->in->number)) {
        give_number(t, sky_c_literal(t, t->in->number));
        return;
    }
    t->result = SKY_NUMBER;
    sky_c_arm(t, "1");
    sky_c_give_whole(t, sky_c_text(t, "%d", (int)t->in->number));
    sky_c_finish(t);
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
        sky_is_unboxed(declared) || declared == SKY_STRING || declared == SKY_LIST || declared == SKY_MAP;
    if (declared == SKY_NUMBER) {
        sky_c_leave_if(t, sky_c_text(t, "!holds_number(VAR(%u))", t->in->index), t->at);
        give_number(t, sky_c_text(t, "AT(double, VAR(%u), 0)", t->in->index));
        return;
    }
    sky_c(t, "var = reading(VAR(%u));", t->in->index);
    if (is_guarded)
        sky_c_leave_if(t, sky_c_text(t, "KIND(var) != %u", declared), t->at);
    if (is_guarded && declared & SKY_COUNTED && t->in->flags & SKY_FEEDS_NEXT && !t->labels[t->at + 1])
        sky_c_lend(t, declared, "var");
    else
        give(t, is_guarded ? declared : SKY_ANY, sky_is_unboxed(declared) ? "var" : "retain(var)");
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
        give_number(t, which == SKY_CONTEXT_TIME
                           ? "AT(double, vm, vm_time)"
                           : "(double)(AT(i64, vm, vm_frame) + AT(i64, vm, vm_frame_shift))");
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
        load_number(t);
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
        give(t, SKY_ENTITY,
             "(value){AT(u64, script, script_self), (u64)ENTITY << 32 | AT(u32, script, script_self + 8)}");
        break;
    case SKY_OP_DT:
        give_number(t, "AT(float, script, script_dt)");
        break;
    case SKY_OP_CONTEXT:
        load_context(t);
        break;
    default:
        copy_register(t);
    }
}

/* Parts of values */

/* These are conditions. Those that `find` leave the place in `place`. */

sky_code_text sky_c_can_look_up(sky_translator *t, sky_code_text is_map, unsigned key)
{
    return sky_c_both(t, sky_c_both(t, is_map, sky_c_is(t, key, SKY_STRING)),
                      sky_c_text(t, "is_free_key(r%u)", key));
}

static sky_code_text find_item(sky_translator *t, sky_code_text is_list, sky_code_text list, unsigned index)
{
    return sky_c_both(t, sky_c_both(t, is_list, sky_c_is(t, index, SKY_NUMBER)),
                      sky_is_whole(t, index)
                          ? sky_c_text(t, "find_item_at(%s, i%u, &place)", list, index)
                          : sky_c_text(t, "find_item(%s, %s, &place)", list, sky_c_number(t, index)));
}

static sky_code_text find_member(sky_translator *t, sky_code_text is_map, sky_code_text map,
                                 const char *member)
{
    return sky_c_both(
        t, is_map,
        sky_c_text(t, "find_member(%s, NAME_OF(%s(code[%zu].operand)), &place)", map, member, t->at));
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
        (t->is_sure && t->result == SKY_NUMBER ? sky_c_give_whole
                                               : sky_c_give_number)(t, sky_c_text(t, "COUNT(r%u)", b));
    if (sky_c_arm(t, find_member(t, sky_c_is(t, b, SKY_MAP), sky_c_value(t, b), "")))
        sky_c_give_value(t, "retain(load(place))");
}

static void read_index(sky_translator *t)
{
    unsigned b = sky_register_number(t->in->b), c = sky_register_number(t->in->c);
    if (t->kinds.of[b] == SKY_LIST)
        sky_c_expect(t, c, SKY_NUMBER);
    t->result = SKY_ANY;
    if (sky_c_arm(t, find_item(t, sky_c_is(t, b, SKY_LIST), sky_c_value(t, b), c)))
        sky_c_give_value(t, "retain(load(place))");
    if (sky_c_arm(t, sky_c_can_look_up(t, sky_c_is(t, b, SKY_MAP), c)))
        sky_c_give_value(
            t, sky_c_text(t, "find_key(vm, r%u, r%u, &place) ? retain(load(place)) : plain_value(NONE, 0)", b,
                          c));
}

static void read_property(sky_translator *t)
{
    const sky_property *property = t->in->member->property;
    if (!property->vector_offset) {
        sky_c_attempt(t, sky_c_text(t, "get_property(vm, code + %zu, &result)", t->at));
        give(t, property->reads, "load(&result)");
        return;
    }
    t->result = SKY_VECTOR;
    sky_c_arm(t, "1");
    sky_c_give_lanes(
        t, sky_c_text(t, "load_vec3(AT(char *, script, script_entity) + %zu)", property->vector_offset));
    sky_c_finish(t);
}

void sky_translate_read(sky_translator *t)
{
    if (t->in->op == SKY_OP_PROPERTY) {
        read_property(t);
        return;
    }
    (t->in->op == SKY_OP_MEMBER ? read_member : read_index)(t);
    sky_c_finish(t);
}

static void write_plain_place(sky_translator *t, sky_code_text finds, sky_code_text root)
{
    if (sky_c_arm(t, sky_c_both(t, finds, sky_c_text(t, "is_plain_place(%s, place)", root))))
        sky_c(t, "store(place, %s);", sky_c_value(t, sky_register_number(t->in->a)));
}

/* The fast arms put a value that is not counted straight into a local or a var that no one shares. */
void sky_translate_write(sky_translator *t)
{
    const sky_path *path = t->in->path;
    unsigned a = sky_register_number(t->in->a),
             reg = path->from_var ? 0 : sky_register_number((sky_register)path->root);
    if (path->from_var)
        sky_c(t, "var = load(VAR(%u));", path->root);
    sky_code_text root = path->from_var ? "var" : sky_c_value(t, reg),
                  is_plain = sky_c_is(t, a, SKY_ANY & ~SKY_COUNTED);
    sky_code_text to_list =
        sky_c_both(t, is_plain, path->from_var ? "KIND(var) == LIST" : sky_c_is(t, reg, SKY_LIST));
    sky_code_text to_map =
        sky_c_both(t, is_plain, path->from_var ? "KIND(var) == MAP" : sky_c_is(t, reg, SKY_MAP));
    if (t->in->op == SKY_OP_PUSH) {
        if (sky_c_arm(t, sky_c_both(t, to_list, sky_c_text(t, "has_room(%s)", root))))
            sky_c(t, "push(%s, %s);", root, sky_c_value(t, a));
    } else if (path->step_count == 1 && path->steps->member) {
        write_plain_place(t, find_member(t, to_map, root, "FIRST_MEMBER"), root);
    } else if (path->step_count == 1) {
        unsigned index = sky_register_number(path->steps->index);
        write_plain_place(t, find_item(t, to_list, root, index), root);
        write_plain_place(t,
                          sky_c_both(t, sky_c_can_look_up(t, to_map, index),
                                     sky_c_text(t, "find_key(vm, %s, r%u, &place)", root, index)),
                          root);
    }
    sky_c_finish(t);
}

/* Builtins */

static unsigned argument_register(const sky_instruction *in, unsigned index)
{
    bool is_in_a_row = in->op == SKY_OP_BUILTIN || in->op == SKY_OP_BUILTIN_3;
    return is_in_a_row ? sky_register_number(in->b) + index : sky_register_number(index == 0 ? in->b : in->c);
}

static sky_code_text call_shortcut(sky_translator *t)
{
    sky_code_text call = sky_c_text(t, "%s(vm, script", t->in->site->builtin->shortcut);
    for (unsigned i = 0; i < t->in->site->count; i++)
        call = sky_c_text(t, "%s, %s", call, sky_c_value(t, argument_register(t->in, i)));
    return sky_c_text(t, "%s)", call);
}

void sky_translate_builtin(sky_translator *t)
{
    const sky_call_site *site = t->in->site;
    sky_code_text accepts = site->count <= SKY_COUNT(site->accepts) ? "1" : "0";
    for (unsigned i = 0; i < SKY_MIN(site->count, SKY_COUNT(site->accepts)); i++)
        accepts = sky_c_both(t, accepts, sky_c_is(t, argument_register(t->in, i), site->accepts[i]));
    t->result = site->builtin->result;
    unsigned b = argument_register(t->in, 0);
    if (site->of_number && sky_c_arm(t, sky_c_is(t, b, SKY_NUMBER)))
        sky_c_give_number(t, sky_c_text(t, "AT(of_number *, code[%zu].operand, call_site_of_number)(%s)",
                                        t->at, sky_c_number(t, b)));
    if (site->builtin->shortcut && sky_c_arm(t, call_shortcut(t)))
        sky_c_give_value(t, "plain_value(NONE, 0)");
    if (sky_c_arm(t, accepts)) {
        for (unsigned i = 0; i < site->count; i++)
            sky_c(t, "store(args + %u, %s);", i, sky_c_value(t, argument_register(t->in, i)));
        sky_c_attempt(t,
                      sky_c_text(t, "call_builtin(vm, code + %zu, args, %u, &result)", t->at, site->count));
        sky_c_give_value(t, "load(&result)");
    }
    sky_c_finish(t);
}
