#include "wander/builtin.h"

#include "wander/kinds.h"

static size_t parameter_count(const sky_builtin *builtin)
{
    size_t count = 0;
    while (count < SKY_MAX_PARAMETERS && builtin->parameters[count].name)
        count++;
    return count;
}

size_t sky_builtin_least(const sky_builtin *builtin)
{
    size_t count = parameter_count(builtin);
    while (count > 0 && builtin->parameters[count - 1].optional)
        count--;
    return count;
}

size_t sky_builtin_most(const sky_builtin *builtin)
{
    return builtin->flags & SKY_VARIADIC ? SIZE_MAX : parameter_count(builtin);
}

const sky_parameter *sky_builtin_parameter(const sky_builtin *builtin, size_t index)
{
    size_t count = parameter_count(builtin);
    assert(count > 0 && index < sky_builtin_most(builtin));
    return &builtin->parameters[SKY_MIN(index, count - 1)];
}

void sky_builtin_signature(sky_buf *out, const sky_builtin *builtin)
{
    if (builtin->receiver)
        sky_buf_printf(out, "%s.", sky_kinds_annotation(builtin->receiver).text);
    sky_buf_printf(out, "%s(", builtin->name);
    for (size_t i = 0; i < parameter_count(builtin); i++) {
        const sky_parameter *parameter = &builtin->parameters[i];
        sky_buf_printf(out, "%s%s%s: %s", i ? ", " : "", parameter->name, parameter->optional ? "?" : "",
                       sky_kinds_annotation(parameter->kinds).text);
    }
    sky_buf_puts(out, builtin->flags & SKY_VARIADIC ? ", ...)" : ")");
    if (builtin->result != SKY_NONE)
        sky_buf_printf(out, " -> %s", sky_kinds_annotation(builtin->result).text);
}

static bool hint_signature(const sky_builtin *builtin, sky_error *err)
{
    sky_buf signature = {0};
    sky_builtin_signature(&signature, builtin);
    sky_error_hint(err, "%s", sky_buf_str(&signature).data);
    sky_buf_free(&signature);
    return false;
}

bool sky_builtin_fail_arity(const sky_builtin *builtin, size_t count, sky_error *err)
{
    size_t least = sky_builtin_least(builtin), most = sky_builtin_most(builtin);
    size_t wanted = count < least ? least : most;
    const char *bound = least == most ? "" : count < least ? "at least " : "at most ";
    sky_error_set(err, SKY_ERR_WRONG_ARITY, "%s takes %s%zu argument%s, not %zu", builtin->name, bound,
                  wanted, wanted == 1 ? "" : "s", count);
    return hint_signature(builtin, err);
}

bool sky_builtin_fail_argument(const sky_builtin *builtin, size_t index, sky_kinds given, sky_error *err)
{
    const sky_parameter *parameter = sky_builtin_parameter(builtin, index);
    sky_error_set(err, SKY_ERR_TYPE_MISMATCH, "%s needs %s for '%s', not %s", builtin->name,
                  sky_kinds_phrase(parameter->kinds).text, parameter->name, sky_kinds_phrase(given).text);
    if (builtin->flags & SKY_STATEMENT)
        return sky_hint(err, "%s", builtin->doc);
    return hint_signature(builtin, err);
}
