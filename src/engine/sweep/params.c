#include "engine/sweep/params.h"

#include "base/suggest.h"
#include "base/utf8.h"
#include "scene/kept.h"
#include "scene/record.h"

enum { QUOTED_BYTES = 80 };

/* What an entity has that a sweep can set. */
typedef struct survey {
    sky_str wanted;
    bool found;
    sky_str type; /* of a param; empty for a var */
    sky_suggestion suggestion;
    sky_buf params; /* the names of all, for a hint */
    sky_arena arena;
} survey;

static void offer(survey *s, sky_str name)
{
    s->found |= sky_str_equal(name, s->wanted);
    sky_suggest_offer(&s->suggestion, name);
}

static void survey_report(survey *s, const sky_json *report)
{
    SKY_JSON_EACH(behavior, sky_json_get(report, "behaviors")) {
        SKY_JSON_EACH(var, sky_json_get(behavior, "vars"))
            offer(s, sky_json_str(var));
        SKY_JSON_EACH(param, sky_json_get(behavior, "params")) {
            sky_str name = sky_json_str(sky_json_get(param, "name"));
            sky_buf_printf(&s->params, "%s%s", s->params.size ? ", " : "", name.data);
            if (sky_str_equal(name, s->wanted))
                s->type = sky_json_str(sky_json_get(param, "type"));
        }
    }
}

static void survey_entity(survey *s, const sky_entity *entity, sky_sim *sim)
{
    for (size_t i = 0; i < entity->behaviors.count; i++) {
        sky_behavior_text code = sky_behavior_text_of(&entity->behaviors.items[i]);
        sky_program *program = sky_sim_compile_behavior(sim, &code);
        s->arena.failed |= !program;
        survey_report(s, program ? sky_program_report(program, &s->arena) : NULL);
        sky_program_free(program);
    }
    SKY_TABLE_EACH(slot, &entity->vars)
        offer(s, sky_string_str(entity->vars.keys[slot]));
}

static bool refuse_name(const survey *s, const sky_entity *entity, sky_error *err)
{
    sky_error_set(err, SKY_ERR_INVALID_ARGUMENTS, "%s has no param or var \"%.*s\"",
                  sky_string_text(entity->name), SKY_STR_ARG(s->wanted));
    if (!sky_suggest_hint(&s->suggestion, err) && s->params.size > 0)
        sky_error_hint(err, "its params are %s", s->params.data);
    return false;
}

static bool suits(sky_str type, sky_json_kind kind)
{
    static const struct {
        const char *type;
        sky_json_kind kind;
    } forms[] = {{"number", SKY_JSON_NUMBER}, {"bool", SKY_JSON_BOOL},  {"string", SKY_JSON_STRING},
                 {"vec", SKY_JSON_ARRAY},     {"list", SKY_JSON_ARRAY}, {"map", SKY_JSON_OBJECT}};
    for (size_t i = 0; i < SKY_COUNT(forms); i++)
        if (sky_str_is(type, forms[i].type))
            return kind == forms[i].kind;
    return true;
}

static bool check_value(survey *s, const sky_json *value, sky_error *err)
{
    if (!value)
        return sky_fail_memory(err);
    if (suits(s->type, value->kind))
        return sky_check_savable(value, "a value", err);
    sky_buf text = {0};
    sky_json_write(&text, value);
    sky_error_set(err, SKY_ERR_INVALID_ARGUMENTS, "the param is a %s, and %.*s is not", s->type.data,
                  SKY_STR_ARG(sky_utf8_truncate(sky_buf_str(&text), QUOTED_BYTES)));
    sky_buf_free(&text);
    return sky_hint(err, "values are written as 1,2,5 or 1..4:0.5 or easy,\"7\" or [0,1,0],[0,2,0]");
}

static bool check_param(const sky_sweep_param *param, const sky_entity *entity, sky_sim *sim, sky_error *err)
{
    survey s = {param->name, .suggestion = sky_suggest_start(param->name, SKY_SUGGEST_DISTANCE)};
    survey_entity(&s, entity, sim);
    bool ok = s.found || refuse_name(&s, entity, err);
    for (size_t i = 0; ok && i < param->values.spans.count; i++)
        ok = check_value(
            &s, sky_sweep_values_at(&param->values, param->values.spans.items[i].start, &s.arena), err);
    if (s.arena.failed || s.params.failed)
        ok = sky_fail_memory(err);
    sky_buf_free(&s.params);
    sky_arena_free(&s.arena);
    return ok;
}

/* Two spellings of one entity would make two columns, of which one lies. */
static bool check_unique(const sky_sweep_plan *plan, const sky_sweep_param *param, sky_scene *scene,
                         sky_error *err)
{
    for (const sky_sweep_param *earlier = plan->params.items; earlier < param; earlier++)
        if (sky_str_equal(earlier->name, param->name) &&
            sky_scene_find(scene, earlier->entity) == sky_scene_find(scene, param->entity))
            return sky_fail(err, SKY_ERR_INVALID_ARGUMENTS, "it is the same as %s", earlier->column);
    return true;
}

bool sky_sweep_params_check(const sky_sweep_plan *plan, sky_scene *scene, sky_sim *sim,
                            sky_warnings *warnings, sky_error *err)
{
    for (size_t i = 0; i < plan->params.count; i++) {
        const sky_sweep_param *param = &plan->params.items[i];
        const sky_json *name = sky_json_string(warnings->arena, param->entity);
        if (!name)
            return sky_fail_memory(err);
        const sky_entity *entity = sky_scene_find_json(scene, name, warnings, err);
        if (entity && check_unique(plan, param, scene, err) && check_param(param, entity, sim, err))
            continue;
        if (err->code != SKY_ERR_OUT_OF_MEMORY)
            err->code = SKY_ERR_INVALID_ARGUMENTS;
        sky_error_prefix(err, "param %s: ", param->column);
        return false;
    }
    return true;
}

bool sky_sweep_params_apply(const sky_sweep_plan *plan, const sky_json *row, sky_scene *scene, sky_error *err)
{
    uint64_t seed = 0;
    const sky_json *cell = sky_json_get(row, SKY_COLUMN_SEED);
    sky_json_to_uint64(cell, &seed);
    sky_scene_set_seed(scene, seed);
    for (size_t i = 0; i < plan->params.count; i++) {
        const sky_sweep_param *param = &plan->params.items[i];
        cell = cell->next;
        if (!sky_entity_set_var(scene, sky_scene_find(scene, param->entity), param->name, cell, err))
            return false;
    }
    return true;
}
