/* What follows `on`. */
#include "wander/check/checker.h"
#include "wander/vocabulary.h"

static const sky_trigger_word *find_trigger(sky_checker *c, const sky_declaration *handler)
{
    const sky_trigger_word *word = sky_trigger_word_find(handler->name);
    if (word)
        return word;
    sky_suggestion suggestion = sky_suggest_start(handler->name, SKY_NAME_DISTANCE);
    for (word = sky_trigger_words; word->name; word++)
        sky_suggest_offer(&suggestion, sky_str_of(word->name));
    sky_diagnose(c->diagnostics, handler->place, "unknown_trigger", "unknown trigger '%.*s'",
                 SKY_STR_ARG(handler->name));
    if (!sky_hint_suggestion(c, &suggestion))
        sky_diagnose_hint(c->diagnostics,
                          "for an event of your own, write on event \"%.*s\"; the usual others are start, "
                          "tick, key \"name\" and click",
                          SKY_STR_ARG(handler->name));
    return NULL;
}

static sky_string *argument_of(sky_checker *c, const sky_declaration *handler, const sky_trigger_word *word)
{
    sky_buf name = {0};
    sky_buf_puts(&name, word->event_prefix);
    for (size_t i = 0; i < handler->text.size; i++)
        sky_buf_put(&name,
                    word->trigger == SKY_ON_KEY ? sky_lower(handler->text.data[i]) : handler->text.data[i]);
    c->program->arena.failed |= name.failed;
    sky_string *argument = sky_program_intern(c->program, sky_buf_str(&name));
    sky_buf_free(&name);
    return argument;
}

static void check_place(sky_checker *c, sky_declaration *handler, const sky_declaration *owner)
{
    if (handler->trigger != SKY_ON_ENTER && handler->trigger != SKY_ON_EXIT)
        return;
    if (owner->kind != SKY_DECLARE_STATE) {
        sky_diagnose(c->diagnostics, handler->place, "enter_outside_state",
                     "'on %.*s' belongs inside a state", SKY_STR_ARG(handler->name));
        sky_diagnose_hint(c->diagnostics, "for the behavior's first tick, write 'on start'");
    } else if (sky_symbol_add(c, owner, SKY_FUNCTIONS, handler->name, handler)) {
        sky_diagnose(c->diagnostics, handler->place, "duplicate_handler",
                     "this state already has an 'on %.*s'", SKY_STR_ARG(handler->name));
        sky_diagnose_hint(c->diagnostics, "join the two");
    }
}

/* An event's payload is `data` unless `with` names it. Other triggers have none. */
static sky_local *payload_of(sky_checker *c, const sky_declaration *handler)
{
    if (handler->trigger != SKY_ON_EVENT)
        return NULL;
    sky_local *payload = handler->parameters;
    if (!payload && (payload = sky_arena_new(&c->program->arena, sky_local)))
        payload->name = sky_str_of("data");
    if (payload)
        payload->type = SKY_ANY;
    return payload;
}

void sky_check_handler(sky_checker *c, sky_declaration *handler, const sky_declaration *owner)
{
    const sky_trigger_word *word = find_trigger(c, handler);
    handler->trigger = word ? word->trigger : SKY_ON_EVENT;
    if (word && (word->event_prefix || handler->text.data))
        handler->argument = argument_of(c, handler, word);
    handler->parameters = payload_of(c, handler);
    check_place(c, handler, owner);
    sky_check_body(c, handler);
}
