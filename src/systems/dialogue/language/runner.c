#include "systems/dialogue/language/runner.h"

#include "value/collection.h"

/* The data of beats. After a failure, the caller still releases what has been made. */

static bool new_map(sky_runner *r, sky_value *map)
{
    return sky_map_new(r->scene->heap, 0, map) || sky_fail_memory(r->err);
}

/* Takes the value. */
static bool put(sky_runner *r, sky_value map, sky_str name, sky_value value)
{
    sky_heap *heap = r->scene->heap;
    sky_string *key = sky_string_intern(heap, name);
    const bool ok = key && sky_map_set(heap, map.map, key, value);
    sky_string_release(heap, key);
    sky_release(heap, value);
    return ok || sky_fail_memory(r->err);
}

static bool put_text(sky_runner *r, sky_value map, sky_str name, sky_str text)
{
    sky_value string;
    return sky_runner_make_string(r, text, &string) && put(r, map, name, string);
}

static bool begin_beat(sky_runner *r, sky_beat *beat, sky_beat_kind kind)
{
    beat->kind = kind;
    return new_map(r, &beat->data);
}

static bool put_node(sky_runner *r, sky_beat *beat)
{
    return put_text(r, beat->data, sky_str_of("node"), r->talk->node->title);
}

static bool make_tags(sky_runner *r, const sky_talk_step *s, sky_value *tags)
{
    if (!new_map(r, tags))
        return false;
    SKY_EACH(tag, s->tags) {
        r->work++;
        if (!(tag->is_flag ? put(r, *tags, tag->key, sky_bool(true))
                           : put_text(r, *tags, tag->key, tag->value))) {
            sky_release(r->scene->heap, *tags);
            return false;
        }
    }
    return true;
}

sky_value sky_beat_get(const sky_heap *heap, sky_beat beat, const char *key)
{
    return sky_named_value(heap, &beat.data.map->table, sky_str_of(key));
}

/* Statements. Each leaves the beat's data none, or gives a beat. */

/* After the last statement of an option or a branch comes what follows its choice or its if. */
static const sky_talk_step *following(const sky_talk_step *s)
{
    while (!s->next && s->parent)
        s = s->parent->parent;
    return s->next;
}

static void enter_block(sky_runner *r, const sky_talk_step *block)
{
    r->next = block->first_child ? block->first_child : following(block->parent);
}

static bool stand_at(sky_runner *r, const sky_talk_step *s, sky_beat *beat, sky_beat_kind kind)
{
    r->talk->at = s;
    r->steps = 0;
    return begin_beat(r, beat, kind);
}

static bool say(sky_runner *r, const sky_talk_step *s, sky_beat *beat)
{
    sky_value part;
    bool holds;
    if (!sky_term_test(r, s->condition, &holds))
        return false;
    return !holds ||
           (stand_at(r, s, beat, SKY_BEAT_LINE) && put_text(r, beat->data, sky_str_of("speaker"), s->name) &&
            sky_term_text(r, s->value, &part) && put(r, beat->data, sky_str_of("text"), part) &&
            make_tags(r, s, &part) && put(r, beat->data, sky_str_of("tags"), part) && put_node(r, beat));
}

static bool list_option(sky_runner *r, const sky_talk_step *option, sky_list *texts, sky_list *tags)
{
    sky_value part;
    if (!sky_term_text(r, option->value, &part))
        return false;
    sky_list_append(texts, part);
    if (!make_tags(r, option, &part))
        return false;
    sky_list_append(tags, part);
    return true;
}

static bool list_options(sky_runner *r, const sky_talk_step *choice, sky_list *texts, sky_list *tags)
{
    uint8_t place = 0;
    for (const sky_talk_step *option = choice->first_child; option; option = option->next, place++) {
        bool holds;
        if (!sky_term_test(r, option->condition, &holds) || (holds && !list_option(r, option, texts, tags))) {
            r->err->line = option->line;
            return false;
        }
        if (holds)
            r->talk->offered[r->talk->offered_count++] = place;
    }
    return true;
}

static bool offer(sky_runner *r, const sky_talk_step *choice, sky_beat *beat)
{
    sky_heap *heap = r->scene->heap;
    sky_value texts = sky_none(), tags = sky_none();
    bool ok = sky_list_new(heap, choice->options, &texts) && sky_list_new(heap, choice->options, &tags)
                  ? list_options(r, choice, texts.list, tags.list)
                  : sky_fail_memory(r->err);
    if (ok && r->talk->offered_count > 0)
        ok = stand_at(r, choice, beat, SKY_BEAT_CHOICES) &&
             put(r, beat->data, sky_str_of("choices"), sky_retain(texts)) &&
             put(r, beat->data, sky_str_of("tags"), sky_retain(tags));
    sky_release(heap, texts);
    sky_release(heap, tags);
    return ok;
}

static bool branch(sky_runner *r, const sky_talk_step *s)
{
    SKY_EACH(arm, s->first_child) {
        bool holds;
        if (!sky_term_test(r, arm->condition, &holds)) {
            r->err->line = arm->line;
            return false;
        }
        if (holds) {
            enter_block(r, arm);
            break;
        }
    }
    return true;
}

static bool set_var(sky_runner *r, sky_str name, sky_value value)
{
    return sky_set_named_value(r->scene->heap, r->vars, name, value) || sky_fail_memory(r->err);
}

static bool assign(sky_runner *r, const sky_talk_step *s)
{
    sky_value value;
    const bool ok = sky_term_evaluate(r, s->value, &value) && set_var(r, s->name, value);
    sky_release(r->scene->heap, value);
    return ok;
}

static bool jump(sky_runner *r, const sky_talk_step *s)
{
    sky_value title;
    if (!sky_term_text(r, s->value, &title))
        return false;
    const sky_dialogue_node *node =
        sky_dialogue_require(r->talk->script, sky_string_str(title.string), r->err);
    sky_release(r->scene->heap, title);
    if (!node) {
        r->err->code = SKY_ERR_DIALOGUE;
        return false;
    }
    r->talk->node = node;
    r->enters = true;
    return true;
}

static bool hold(sky_runner *r, const sky_talk_step *s, sky_beat *beat)
{
    double seconds = 1;
    return (!s->value || sky_term_number(r, s->value, &seconds)) && stand_at(r, s, beat, SKY_BEAT_WAIT) &&
           put(r, beat->data, sky_str_of("seconds"), sky_number(seconds > 0 ? seconds : 0));
}

static bool put_first_argument(sky_runner *r, sky_beat *beat, const sky_list *args)
{
    return args->count > 0 ? put(r, beat->data, sky_str_of("arg"), sky_retain(args->items[0]))
                           : put_text(r, beat->data, sky_str_of("arg"), sky_str_of(""));
}

static bool command(sky_runner *r, const sky_talk_step *s, sky_beat *beat)
{
    const sky_heap *heap = r->scene->heap;
    sky_value args;
    return begin_beat(r, beat, SKY_BEAT_COMMAND) && put_text(r, beat->data, sky_str_of("name"), s->name) &&
           sky_term_evaluate(r, s->value, &args) && put(r, beat->data, sky_str_of("args"), args) &&
           put_first_argument(r, beat, args.list) &&
           set_var(r, sky_str_of("dialogue_command"), sky_beat_get(heap, *beat, "name")) &&
           set_var(r, sky_str_of("dialogue_args"), args) &&
           set_var(r, sky_str_of("dialogue_arg"), sky_beat_get(heap, *beat, "arg"));
}

static bool count_step(sky_runner *r)
{
    if (++r->steps <= SKY_MOST_SILENT_STEPS && ++r->work <= SKY_MOST_DIALOGUE_WORK)
        return true;
    sky_error_set(r->err, SKY_ERR_DIALOGUE_LOOP, "the talk has run %zu steps without a line", r->steps - 1);
    return sky_hint(r->err, "look for jumps that lead in a circle");
}

static bool execute(sky_runner *r, const sky_talk_step *s, sky_beat *beat)
{
    r->next = s->kind == SKY_DO_STOP ? NULL : following(s);
    switch (s->kind) {
    case SKY_DO_LINE:
        return say(r, s, beat);
    case SKY_DO_CHOICE:
        return offer(r, s, beat);
    case SKY_DO_IF:
        return branch(r, s);
    case SKY_DO_SET:
        return assign(r, s);
    case SKY_DO_JUMP:
        return jump(r, s);
    case SKY_DO_WAIT:
        return hold(r, s, beat);
    case SKY_DO_COMMAND:
        return command(r, s, beat);
    default:
        return true;
    }
}

static bool enter_node(sky_runner *r, sky_beat *beat)
{
    sky_talk *talk = r->talk;
    const sky_value visits = sky_named_value(r->scene->heap, &talk->visits, talk->node->title);
    r->enters = false;
    r->next = talk->node->first;
    return (sky_set_named_value(r->scene->heap, &talk->visits, talk->node->title,
                                sky_number(visits.number + 1)) ||
            sky_fail_memory(r->err)) &&
           begin_beat(r, beat, SKY_BEAT_NODE) && put_node(r, beat);
}

/* Runners */

static bool fail_in(sky_runner *r, uint32_t line, sky_beat *beat)
{
    r->err->line = r->err->line ? r->err->line : line;
    if (beat)
        sky_replace(r->scene->heap, &beat->data, sky_none());
    return false;
}

bool sky_runner_declare(sky_runner *r)
{
    for (const sky_talk_step *s = r->talk->script->first_declaration; s; s = s->next_declaration, r->work++)
        if (sky_named_value(r->scene->heap, r->vars, s->name).kind <= SKY_NONE && !assign(r, s))
            return fail_in(r, s->line, NULL);
    return true;
}

bool sky_runner_start(sky_runner *r, const sky_dialogue_script *script, const sky_dialogue_node *node)
{
    r->talk->script = script;
    r->talk->node = node;
    r->talk->at = NULL;
    sky_runner_go_on(r);
    return sky_runner_declare(r);
}

void sky_runner_go_on(sky_runner *r)
{
    const sky_talk_step *at = r->talk->at;
    r->enters = !at;
    r->next = !at || at->kind == SKY_DO_CHOICE ? at : following(at);
    r->talk->offered_count = 0;
}

void sky_runner_choose(sky_runner *r, size_t index)
{
    assert(index < r->talk->offered_count);
    const sky_talk_step *option = r->talk->at->first_child;
    for (unsigned place = r->talk->offered[index]; place > 0; place--)
        option = option->next;
    r->talk->offered_count = 0;
    enter_block(r, option);
}

bool sky_runner_next(sky_runner *r, sky_beat *beat)
{
    beat->data = sky_none();
    while (beat->data.kind == SKY_NONE) {
        const sky_talk_step *s = r->enters ? NULL : r->next;
        const bool ok = s           ? count_step(r) && execute(r, s, beat)
                        : r->enters ? enter_node(r, beat)
                                    : begin_beat(r, beat, SKY_BEAT_END) && put_node(r, beat);
        if (!ok)
            return fail_in(r, s ? s->line : r->talk->node->line, beat);
    }
    return true;
}

bool sky_runner_look_ahead(sky_runner *r, sky_beat *beat)
{
    const sky_talk_step *at = r->talk->at, *next = at && at->kind == SKY_DO_LINE ? following(at) : NULL;
    beat->data = sky_none();
    return !next || next->kind != SKY_DO_CHOICE || offer(r, next, beat) || fail_in(r, next->line, beat);
}
