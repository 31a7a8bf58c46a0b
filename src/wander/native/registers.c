/* Registers as C, guards, and what is known of registers where paths meet. */
#include <inttypes.h>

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

/* By its bits, which no locale and no compiler can read differently. */
sky_code_text sky_c_literal(sky_translator *t, double number)
{
    return sky_c_text(t, "number_of_bits(0x%" PRIx64 ")", sky_number(number).bits);
}

sky_code_text sky_c_number(sky_translator *t, unsigned reg)
{
    return t->kinds.of[reg] == SKY_NUMBER ? sky_c_text(t, "n%u", reg) : sky_c_text(t, "f[%u].number", reg);
}

sky_code_text sky_c_lanes(sky_translator *t, unsigned reg)
{
    return t->kinds.of[reg] == SKY_VECTOR ? sky_c_text(t, "v%u", reg)
                                          : sky_c_text(t, "lanes_of(load(f + %u))", reg);
}

sky_code_text sky_c_value(sky_translator *t, unsigned reg)
{
    if (t->kinds.of[reg] == SKY_NUMBER)
        return sky_c_text(t, "number_value(n%u)", reg);
    return t->kinds.of[reg] == SKY_VECTOR ? sky_c_text(t, "vector_value(v%u)", reg)
                                          : sky_c_text(t, "load(f + %u)", reg);
}

sky_code_text sky_c_is(sky_translator *t, unsigned reg, sky_kinds kinds)
{
    sky_kinds possible = t->kinds.of[reg];
    return !(possible & kinds)    ? "0"
           : !(possible & ~kinds) ? "1"
                                  : sky_c_text(t, "(f[%u].kind & %u)", reg, kinds);
}

sky_code_text sky_c_both(sky_translator *t, sky_code_text first, sky_code_text second)
{
    if (strcmp(first, "0") == 0 || strcmp(second, "1") == 0)
        return first;
    return strcmp(second, "0") == 0 || strcmp(first, "1") == 0 ? second
                                                               : sky_c_text(t, "%s && %s", first, second);
}

void sky_c_spill(sky_translator *t, unsigned reg)
{
    if (sky_is_variable(t->kinds.of[reg]))
        sky_c(t, "store(f + %u, %s);", reg, sky_c_value(t, reg));
}

void sky_c_reload(sky_translator *t, unsigned reg)
{
    if (t->kinds.of[reg] == SKY_NUMBER)
        sky_c(t, "n%u = f[%u].number;", reg, reg);
    else if (t->kinds.of[reg] == SKY_VECTOR)
        sky_c(t, "v%u = lanes_of(load(f + %u));", reg, reg);
}

void sky_c_let_go(sky_translator *t, unsigned reg)
{
    if (t->kinds.of[reg] & SKY_COUNTED)
        sky_c(t, "let_go(vm, f + %u);", reg);
}

void sky_c_leave_if(sky_translator *t, sky_code_text condition, size_t at)
{
    sky_c(t, "if (UNLIKELY(%s)) {", condition);
    for (unsigned reg = 0; reg < t->variables; reg++)
        sky_c_spill(t, reg);
    sky_c(t, "return ENGINE->take_over(vm, f, code + %zu, depth); }", at);
    t->goes_on &= strcmp(condition, "1") != 0;
}

void sky_c_expect(sky_translator *t, unsigned reg, sky_kind kind)
{
    if (t->kinds.of[reg] == kind || !(t->kinds.of[reg] & kind))
        return;
    sky_c_leave_if(t, sky_c_text(t, "f[%u].kind != %u", reg, kind), t->at);
    t->kinds.of[reg] = kind;
    sky_c_reload(t, reg);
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
    label->is_reached = true;
    for (unsigned reg = 0; reg < t->variables; reg++) {
        t->has_learned |= (arriving.of[reg] & ~label->kinds.of[reg]) != 0;
        label->kinds.of[reg] |= arriving.of[reg];
    }
}

void sky_c_jump(sky_translator *t, size_t to)
{
    sky_reach_label(t, to);
    const sky_register_kinds *there = &t->labels[to]->kinds;
    for (unsigned reg = 0; reg < t->variables; reg++) {
        if (there->of[reg] && !sky_is_variable(there->of[reg]))
            sky_c_spill(t, reg);
    }
    sky_c(t, "goto at%zu;", to);
}
