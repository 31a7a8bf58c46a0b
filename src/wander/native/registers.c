/* Registers as C, guards, and what is known of registers where paths meet. */
#include <inttypes.h>
#include <math.h>

#include "wander/native/translator.h"

void sky_c(sky_translator *t, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    sky_buf_puts(t->out, "    ");
    sky_buf_vprintf(t->out, format, arguments);
    sky_buf_put(t->out, '\n');
    va_end(arguments);
}

bool sky_can_count_by(double number)
{
    return fabs(number) <= SKY_LARGEST_COUNTED && sky_number((int)number).bits == sky_number(number).bits;
}

/* By its bits, which no locale and no compiler can read differently. */
sky_code_text sky_c_literal(sky_translator *t, double number)
{
    return sky_c_text(t, "number_of_bits(0x%" PRIx64 ")", sky_number(number).bits);
}

sky_code_text sky_c_number(sky_translator *t, unsigned reg)
{
    return sky_c_text(t, t->kinds.of[reg] == SKY_NUMBER ? "n%u" : "number_of(r%u)", reg);
}

sky_code_text sky_c_lanes(sky_translator *t, unsigned reg)
{
    return sky_c_text(t, t->kinds.of[reg] == SKY_VECTOR ? "v%u" : "lanes_of(r%u)", reg);
}

sky_code_text sky_c_value(sky_translator *t, unsigned reg)
{
    sky_kinds kinds = t->kinds.of[reg];
    if (!kinds)
        return "plain_value(NONE, 0)";
    return sky_c_text(t,
                      kinds == SKY_NUMBER   ? "number_value(n%u)"
                      : kinds == SKY_VECTOR ? "vector_value(v%u)"
                                            : "r%u",
                      reg);
}

sky_code_text sky_c_is(sky_translator *t, unsigned reg, sky_kinds kinds)
{
    sky_kinds possible = t->kinds.of[reg];
    return !(possible & kinds)    ? "0"
           : !(possible & ~kinds) ? "1"
                                  : sky_c_text(t, "(KIND(r%u) & %u)", reg, kinds);
}

sky_code_text sky_c_both(sky_translator *t, sky_code_text first, sky_code_text second)
{
    if (strcmp(first, "0") == 0 || strcmp(second, "1") == 0)
        return first;
    return strcmp(second, "0") == 0 || strcmp(first, "1") == 0 ? second
                                                               : sky_c_text(t, "%s && %s", first, second);
}

void sky_c_lend(sky_translator *t, sky_kinds kinds, sky_code_text value)
{
    unsigned a = sky_register_number(t->in->a);
    sky_c_let_go(t, a);
    sky_c(t, "r%u = %s;", a, value);
    t->kinds.of[a] = (uint16_t)kinds;
    t->borrower = t->in + 1;
}

static bool is_lent(const sky_translator *t, unsigned reg)
{
    return t->borrower == t->in && reg == sky_register_number(t->in[-1].a);
}

void sky_c_spill(sky_translator *t, unsigned reg)
{
    if (is_lent(t, reg))
        sky_c(t, "store(f + %u, retain(r%u));", reg, reg);
    else if (t->kinds.of[reg] & ~SKY_COUNTED)
        sky_c(t, "store(f + %u, %s);", reg, sky_c_value(t, reg));
}

void sky_c_reload(sky_translator *t, unsigned reg)
{
    if (sky_is_unboxed(t->kinds.of[reg]))
        sky_c_set(t, reg, t->kinds.of[reg], sky_c_text(t, "load(f + %u)", reg));
    else if (t->kinds.of[reg])
        sky_c(t, "r%u = load(f + %u);", reg, reg);
}

void sky_c_set(sky_translator *t, unsigned reg, sky_kinds kinds, sky_code_text value)
{
    if (kinds & SKY_COUNTED)
        sky_c(t, "hold(&r%u, f + %u, %s);", reg, reg, value);
    else
        sky_c(t,
              kinds == SKY_NUMBER   ? "n%u = number_of(%s);"
              : kinds == SKY_VECTOR ? "v%u = lanes_of(%s);"
                                    : "r%u = %s;",
              reg, value);
}

void sky_c_set_whole(sky_translator *t, unsigned reg, sky_code_text integer)
{
    sky_c(t, "n%u = i%u = %s;", reg, reg, integer);
}

sky_code_text sky_c_take(sky_translator *t, unsigned reg)
{
    return t->kinds.of[reg] & SKY_COUNTED ? sky_c_text(t, "take(&r%u, f + %u)", reg, reg)
                                          : sky_c_value(t, reg);
}

void sky_c_let_go(sky_translator *t, unsigned reg)
{
    if (t->kinds.of[reg] & SKY_COUNTED && !is_lent(t, reg))
        sky_c(t, "let_go(vm, &r%u, f + %u);", reg, reg);
}

void sky_c_attempt(sky_translator *t, sky_code_text call)
{
    sky_c(t, "if (UNLIKELY(!OUTSIDE(%s))) return fail(vm, f, code + %zu);", call, t->at);
}

void sky_c_leave_if(sky_translator *t, sky_code_text condition, size_t at)
{
    sky_c(t, "if (UNLIKELY(%s)) {", condition);
    for (unsigned reg = 0; reg < t->variables; reg++)
        sky_c_spill(t, reg);
    sky_c(t, "return hand_over(vm, f, code + %zu, depth, steps); }", at);
    t->goes_on &= strcmp(condition, "1") != 0;
}

void sky_c_expect(sky_translator *t, unsigned reg, sky_kind kind)
{
    if (t->kinds.of[reg] == kind || !(t->kinds.of[reg] & kind))
        return;
    sky_c_leave_if(t, sky_c_text(t, "KIND(r%u) != %u", reg, kind), t->at);
    sky_c_set(t, reg, kind, sky_c_value(t, reg));
    t->kinds.of[reg] = kind;
    t->kinds.is_whole[reg] = false;
}

/* Labels */

void sky_forget_unused(const sky_translator *t, size_t at, sky_register_kinds *kinds)
{
    const sky_statement *statement = t->program->origins.items[at].statement;
    for (unsigned reg = statement->registers; statement->entry == at && reg < t->variables; reg++)
        kinds->of[reg] = 0;
}

void sky_reach_label(sky_translator *t, size_t at)
{
    sky_label *label = t->labels[at];
    sky_register_kinds arriving = t->kinds;
    sky_forget_unused(t, at, &arriving);
    t->has_learned |= !label->is_reached;
    for (unsigned reg = 0; reg < t->variables; reg++) {
        t->has_learned |= (arriving.of[reg] & ~label->kinds.of[reg]) != 0;
        label->kinds.of[reg] |= arriving.of[reg];
        bool was_whole = label->kinds.is_whole[reg];
        label->kinds.is_whole[reg] = sky_is_whole(t, reg) && (was_whole || !label->is_reached);
        t->has_learned |= label->kinds.is_whole[reg] != was_whole;
    }
    label->is_reached = true;
}

void sky_c_jump(sky_translator *t, size_t to)
{
    sky_reach_label(t, to);
    const sky_register_kinds *there = &t->labels[to]->kinds;
    for (unsigned reg = 0; reg < t->variables; reg++) {
        bool is_boxed = t->kinds.of[reg] && !sky_is_unboxed(t->kinds.of[reg]);
        if (there->of[reg] && !sky_is_unboxed(there->of[reg]) && !is_boxed)
            sky_c(t, "r%u = %s;", reg, sky_c_value(t, reg));
    }
    sky_c(t, "goto at%zu;", to);
}
