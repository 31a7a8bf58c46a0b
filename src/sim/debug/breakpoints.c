/* The list of breakpoints, and what each one means. */
#include "base/number.h"
#include "sim/debug/debugger.h"
#include "wander/module_path.h"

static bool parse_rule(const char *text, sky_hit_rule *rule, sky_error *err)
{
    static const struct {
        const char *prefix;
        sky_hit_rule rule; /* its count is added to the one in the text */
    } forms[] = {{">=", {SKY_HITS_FROM}},
                 {">", {SKY_HITS_FROM, 1}},
                 {"==", {SKY_HITS_EXACTLY}},
                 {"%", {SKY_HITS_EVERY}},
                 {"", {SKY_HITS_EXACTLY}}};
    sky_str rest = sky_str_trim(sky_str_of(text));
    *rule = (sky_hit_rule){0};
    if (rest.size == 0)
        return true;
    size_t i = 0;
    while (!sky_str_starts_with(rest, sky_str_of(forms[i].prefix)))
        i++;
    uint64_t count = 0;
    bool is_number =
        sky_parse_uint64(sky_str_trim(sky_str_slice(rest, strlen(forms[i].prefix), rest.size)), &count);
    *rule = (sky_hit_rule){forms[i].rule.kind, forms[i].rule.count + count};
    if (is_number && rule->count > 0)
        return true;
    sky_error_set(err, SKY_ERR_INVALID_ARGUMENT, "\"%s\" is no hit count", text);
    return sky_hint(err,
                    "write 5 or ==5 for the fifth hit, >5 or >=5 for later ones, or %%5 for every fifth");
}

bool sky_breakpoint_hit(sky_breakpoint *breakpoint)
{
    const sky_hit_rule *rule = &breakpoint->rule;
    uint64_t hits = ++breakpoint->hits;
    return rule->kind == SKY_HITS_FROM      ? hits >= rule->count
           : rule->kind == SKY_HITS_EXACTLY ? hits == rule->count
                                            : hits % rule->count == 0;
}

static bool are_alike(const sky_breakpoint *a, const sky_breakpoint *b)
{
    return a->line == b->line && a->entity == b->entity && strcmp(a->script, b->script) == 0 &&
           strcmp(a->condition, b->condition) == 0 && strcmp(a->hit_count, b->hit_count) == 0 &&
           strcmp(a->log, b->log) == 0;
}

static bool own_texts(sky_breakpoint *breakpoint)
{
    const char **texts[] = {&breakpoint->script, &breakpoint->condition, &breakpoint->hit_count,
                            &breakpoint->log};
    size_t size = 0;
    for (size_t i = 0; i < SKY_COUNT(texts); i++)
        size += strlen(*texts[i]) + 1;
    char *at = breakpoint->storage = malloc(size);
    for (size_t i = 0; at && i < SKY_COUNT(texts); i++) {
        size = strlen(*texts[i]) + 1;
        *texts[i] = memcpy(at, *texts[i], size);
        at += size;
    }
    return at != NULL;
}

const sky_breakpoint *sky_breakpoint_add(sky_debugger *debugger, const sky_breakpoint *wanted, sky_error *err)
{
    sky_breakpoint added = *wanted;
    size_t count = debugger->breakpoints.count;
    if (!parse_rule(added.hit_count, &added.rule, err))
        return NULL;
    for (size_t i = 0; i < count; i++) {
        if (are_alike(&debugger->breakpoints.items[i], wanted))
            return &debugger->breakpoints.items[i];
    }
    if (count == SKY_MAX_BREAKPOINTS) {
        sky_error_set(err, SKY_ERR_LIMIT_EXCEEDED, "there are %d breakpoints already", SKY_MAX_BREAKPOINTS);
        sky_error_hint(err, "wander_break_clear removes them");
        return NULL;
    }
    if (!sky_array_reserve(&debugger->breakpoints, count + 1) || !own_texts(&added)) {
        (void)sky_fail_memory(err);
        return NULL;
    }
    added.id = ++debugger->last_id;
    debugger->breakpoints.items[debugger->breakpoints.count++] = added;
    return &debugger->breakpoints.items[count];
}

void sky_breakpoint_remove(sky_debugger *debugger, size_t index)
{
    sky_breakpoint *removed = &debugger->breakpoints.items[index];
    free(removed->storage);
    memmove(removed, removed + 1, (--debugger->breakpoints.count - index) * sizeof *removed);
}

bool sky_names_script(sky_str name, const sky_behavior *behavior, const char *module)
{
    if (module)
        return sky_module_paths_agree(name, sky_str_of(module));
    const sky_string *file = sky_behavior_file(behavior);
    return sky_str_equal(name, sky_string_str(behavior->name)) ||
           (file && sky_module_paths_agree(name, sky_string_str(file)));
}

bool sky_breakpoint_covers(const sky_breakpoint *breakpoint, const sky_behavior *behavior,
                           const sky_statement *stop)
{
    return breakpoint->line >= stop->from_line && breakpoint->line <= stop->place.line &&
           (!*breakpoint->script ||
            sky_names_script(sky_str_of(breakpoint->script), behavior, sky_statement_file(stop)));
}
