#include "engine/sweep/plan.h"

#include <inttypes.h>

#include "base/number.h"
#include "base/suggest.h"
#include "base/utf8.h"

enum { DEFAULT_TICKS = 600, MAX_COLUMNS = 1000, QUOTED_BYTES = 120 };

/* A run's number has to survive a reader that makes a double of it. */
#define MAX_RUNS ((uint64_t)1 << 53)

typedef struct setting {
    const char *name;
    bool repeats;
    bool (*read)(sky_sweep_plan *plan, const struct setting *setting, sky_str text, sky_error *err);
    sky_question_role role;
} setting;

static bool read_seeds(sky_sweep_plan *plan, const setting *unused, sky_str text, sky_error *err)
{
    (void)unused;
    uint64_t count;
    if (sky_parse_uint64(text, &count)) {
        if (count == 0)
            return sky_fail(err, SKY_ERR_INVALID_ARGUMENTS, "that leaves nothing to run") ||
                   sky_hint(err, "one number is a count of seeds; the seed 0 alone is 0..0");
        text = sky_str_of(sky_arena_printf(&plan->arena, "1..%" PRIu64, count));
    }
    if (!sky_sweep_values_parse(&plan->seeds, &plan->arena, text, err))
        return false;
    if (sky_sweep_values_are_seeds(&plan->seeds))
        return true;
    sky_error_set(err, SKY_ERR_INVALID_ARGUMENTS, "a seed is a whole number from 0");
    return sky_hint(err, "write a count such as 100, a range such as 5..20, or a list such as 3,7,11");
}

static bool read_ticks(sky_sweep_plan *plan, const setting *unused, sky_str text, sky_error *err)
{
    (void)unused;
    return (sky_parse_uint64(text, &plan->ticks) && plan->ticks > 0 && plan->ticks <= INT32_MAX) ||
           sky_fail(err, SKY_ERR_INVALID_ARGUMENTS, "it must be a whole number from 1 to %d", INT32_MAX);
}

static bool read_param(sky_sweep_plan *plan, const setting *unused, sky_str text, sky_error *err)
{
    (void)unused;
    bool has_values = memchr(text.data, '=', text.size);
    sky_str column = sky_str_trim(sky_str_split(&text, "="));
    const char *dot = memrchr(column.data, '.', column.size);
    size_t entity_size = dot ? (size_t)(dot - column.data) : 0;
    if (!has_values || entity_size == 0 || entity_size + 1 == column.size) {
        sky_error_set(err, SKY_ERR_INVALID_ARGUMENTS, "it must be ENTITY.NAME=VALUES");
        return sky_hint(err, "as in Hero.speed=2,4,8 or Hero.speed=1..4:0.5");
    }
    sky_sweep_param param = {sky_arena_text(&plan->arena, column), sky_str_slice(column, 0, entity_size),
                             sky_str_slice(column, entity_size + 1, column.size)};
    if (!sky_array_push(&plan->params, param))
        return sky_fail_memory(err);
    return sky_sweep_values_parse(&plan->params.items[plan->params.count - 1].values, &plan->arena, text,
                                  err);
}

/* Takes `NAME =` off the front. No expression starts so, since Wander compares with two of them. */
static sky_str take_column_name(sky_str *text)
{
    size_t end = 0;
    while (end < text->size && !strchr("=<>!\"'({[", text->data[end]))
        end++;
    if (end == 0 || end + 1 >= text->size || text->data[end] != '=' || text->data[end + 1] == '=')
        return *text;
    sky_str name = sky_str_trim(sky_str_split(text, "="));
    *text = sky_str_trim(*text);
    return name;
}

static bool read_question(sky_sweep_plan *plan, const setting *from, sky_str text, sky_error *err)
{
    sky_sweep_question question = {from->role, from->name};
    if (from->role == SKY_ASK_COLLECT)
        question.column = sky_arena_text(&plan->arena, take_column_name(&text));
    question.expression = sky_arena_text(&plan->arena, text);
    return sky_array_push(&plan->questions, question) || sky_fail_memory(err);
}

static const setting known_settings[] = {
    {"seeds", false, read_seeds},
    {"param", true, read_param},
    {"ticks", false, read_ticks},
    {"until", false, read_question, SKY_ASK_UNTIL},
    {"fail-if", true, read_question, SKY_ASK_FAIL_IF},
    {"expect", true, read_question, SKY_ASK_EXPECT},
    {"collect", true, read_question, SKY_ASK_COLLECT},
};

static const setting *find_setting(sky_str name, sky_error *err)
{
    sky_suggestion suggestion = sky_suggest_start(name, SKY_SUGGEST_DISTANCE);
    for (size_t i = 0; i < SKY_COUNT(known_settings); i++) {
        if (sky_str_is(name, known_settings[i].name))
            return &known_settings[i];
        sky_suggest_offer(&suggestion, sky_str_of(known_settings[i].name));
    }
    sky_error_set(err, SKY_ERR_INVALID_ARGUMENTS, "a sweep has no setting \"%.*s\"", SKY_STR_ARG(name));
    sky_suggest_hint(&suggestion, err);
    return NULL;
}

static bool read_settings(sky_sweep_plan *plan, const sky_json *settings, sky_error *err)
{
    bool seen[SKY_COUNT(known_settings)] = {0};
    SKY_JSON_EACH(pair, settings) {
        const setting *found = find_setting(sky_json_str(sky_json_at(pair, 0)), err);
        if (!found)
            return false;
        sky_str text = sky_str_trim(sky_json_str(sky_json_at(pair, 1)));
        if (sky_utf8_valid_size(text) < text.size)
            return sky_fail(err, SKY_ERR_INVALID_ARGUMENTS, "the value of %s is not UTF-8", found->name);
        if (seen[found - known_settings] && !found->repeats)
            return sky_fail(err, SKY_ERR_INVALID_ARGUMENTS, "%s is given twice", found->name);
        seen[found - known_settings] = true;
        if (!found->read(plan, found, text, err)) {
            sky_error_prefix(err, "%s %.*s: ", found->name,
                             SKY_STR_ARG(sky_utf8_truncate(text, QUOTED_BYTES)));
            return false;
        }
    }
    return true;
}

static bool count_runs(sky_sweep_plan *plan, sky_error *err)
{
    bool overflows = false;
    plan->grid_size = 1;
    for (size_t i = 0; i < plan->params.count; i++)
        overflows |=
            __builtin_mul_overflow(plan->grid_size, plan->params.items[i].values.count, &plan->grid_size);
    overflows |= __builtin_mul_overflow(plan->grid_size, plan->seeds.count, &plan->runs);
    return (!overflows && plan->runs <= MAX_RUNS) ||
           sky_fail(err, SKY_ERR_INVALID_ARGUMENTS, "that makes more than %" PRIu64 " runs", MAX_RUNS);
}

static bool add_column(sky_sweep_plan *plan, const char *name, sky_error *err)
{
    if (plan->columns.count == MAX_COLUMNS)
        return sky_fail(err, SKY_ERR_INVALID_ARGUMENTS, "a row has at most %d columns", MAX_COLUMNS);
    for (size_t i = 0; i < plan->columns.count; i++)
        if (strcmp(plan->columns.items[i], name) == 0)
            return sky_fail(err, SKY_ERR_INVALID_ARGUMENTS, "two columns would be called \"%s\"", name) ||
                   sky_hint(err, "give a param once, and name what you collect, as in hp=find('Hero').hp");
    return sky_array_push(&plan->columns, name) || sky_fail_memory(err);
}

static bool list_columns(sky_sweep_plan *plan, sky_error *err)
{
    bool ok = add_column(plan, SKY_COLUMN_RUN, err) && add_column(plan, SKY_COLUMN_SEED, err);
    for (size_t i = 0; ok && i < plan->params.count; i++)
        ok = add_column(plan, plan->params.items[i].column, err);
    ok = ok && add_column(plan, SKY_COLUMN_STATUS, err);

    plan->first_measure = plan->columns.count;
    ok = ok && (!sky_sweep_plan_asks(plan, SKY_ASK_UNTIL) || add_column(plan, SKY_COLUMN_REACHED, err)) &&
         add_column(plan, SKY_COLUMN_TICKS, err);
    for (size_t i = 0; ok && i < plan->questions.count; i++)
        ok = !plan->questions.items[i].column || add_column(plan, plan->questions.items[i].column, err);
    plan->measure_count = plan->columns.count - plan->first_measure;

    return ok && add_column(plan, SKY_COLUMN_HASH, err) && add_column(plan, SKY_COLUMN_PROBLEM, err);
}

bool sky_sweep_plan_read(sky_sweep_plan *plan, const sky_json *settings, uint64_t scene_seed, sky_error *err)
{
    plan->ticks = DEFAULT_TICKS;
    sky_str own_seed = sky_str_of(sky_arena_printf(&plan->arena, "%" PRIu64, scene_seed));
    bool ok = read_settings(plan, settings, err) &&
              (plan->seeds.count > 0 || sky_sweep_values_parse(&plan->seeds, &plan->arena, own_seed, err)) &&
              count_runs(plan, err) && list_columns(plan, err);
    return plan->arena.failed ? sky_fail_memory(err) : ok;
}

void sky_sweep_plan_free(sky_sweep_plan *plan)
{
    sky_sweep_values_free(&plan->seeds);
    for (size_t i = 0; i < plan->params.count; i++)
        sky_sweep_values_free(&plan->params.items[i].values);
    sky_array_free(&plan->params);
    sky_array_free(&plan->questions);
    sky_array_free(&plan->columns);
    sky_arena_free(&plan->arena);
}

bool sky_sweep_plan_asks(const sky_sweep_plan *plan, sky_question_role role)
{
    for (size_t i = 0; i < plan->questions.count; i++)
        if (plan->questions.items[i].role == role)
            return true;
    return false;
}

sky_json *sky_sweep_plan_row(const sky_sweep_plan *plan, uint64_t run, sky_arena *arena)
{
    assert(run >= 1 && run <= plan->runs);
    uint64_t stride = plan->grid_size;
    sky_json *row = sky_json_object(arena);
    sky_json_add(row, SKY_COLUMN_RUN, sky_json_uint(arena, run));
    sky_json_add(row, SKY_COLUMN_SEED, sky_sweep_values_at(&plan->seeds, (run - 1) / stride, arena));
    for (size_t i = 0; i < plan->params.count; i++) {
        const sky_sweep_param *param = &plan->params.items[i];
        stride /= param->values.count;
        sky_json_add(row, param->column,
                     sky_sweep_values_at(&param->values, (run - 1) / stride % param->values.count, arena));
    }
    return row;
}

bool sky_sweep_plan_owns(const sky_sweep_plan *plan, uint64_t run, const sky_json *row, sky_arena *arena)
{
    if (run > plan->runs || !sky_json_is(row, SKY_JSON_OBJECT) || row->size != plan->columns.count)
        return false;
    const sky_json *planned = sky_json_first(sky_sweep_plan_row(plan, run, arena));
    const char *const *column = plan->columns.items;
    SKY_JSON_EACH(cell, row) {
        if (!sky_str_is(sky_json_key(cell), *column++) || (planned && !sky_json_equal(cell, planned)))
            return false;
        planned = planned ? planned->next : NULL;
    }
    sky_str status = sky_json_str(sky_json_get(row, SKY_COLUMN_STATUS));
    return sky_str_is(status, SKY_STATUS_PASSED) || sky_str_is(status, SKY_STATUS_FAILED) ||
           sky_str_is(status, SKY_STATUS_ERROR);
}
