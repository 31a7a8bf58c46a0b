/* The behaviors that Weave is writing, or has written. Every page hears of them. */
#include "base/real_time.h"
#include "editor/asks/ask.h"
#include "editor/weave/weave.h"

enum { MOST_AT_WORK = 4 };

static void tell(const sky_weave *weave, sky_page *page)
{
    sky_arena arena = {0};
    sky_json *news = sky_news(&arena, "weave");
    sky_json_add(news, "weave", sky_weave_json(weave, &arena));
    sky_page_send(page, news, &arena);
    sky_arena_free(&arena);
}

static void tell_all(const sky_editor *editor, const sky_weave *weave)
{
    SKY_EACH(page, editor->pages)
        tell(weave, page);
}

void sky_weavings_tell(sky_editor *editor, sky_page *page)
{
    for (size_t i = 0; i < editor->weavings.count; i++)
        tell(editor->weavings.items[i].weave, page);
}

static sky_weaving named_by(const sky_ask *ask)
{
    return (sky_weaving){NULL, sky_ask_whole(ask, "entity"), sky_hash_text(sky_ask_text(ask, "name"))};
}

/* Cancels and forgets the one for the behavior that the page names. */
static void drop_named(sky_ask *ask)
{
    const sky_weaving named = named_by(ask);
    __auto_type weavings = &ask->editor->weavings;
    for (size_t i = 0; i < weavings->count; i++) {
        sky_weaving *weaving = &weavings->items[i];
        if (weaving->entity != named.entity || weaving->name_hash != named.name_hash)
            continue;
        if (!sky_weave_is_over(weaving->weave)) {
            sky_weave_cancel(weaving->weave);
            tell_all(ask->editor, weaving->weave);
        }
        sky_weave_destroy(weaving->weave);
        *weaving = weavings->items[--weavings->count];
        return;
    }
}

static size_t count_at_work(const sky_editor *editor)
{
    size_t count = 0;
    for (size_t i = 0; i < editor->weavings.count; i++)
        count += !sky_weave_is_over(editor->weavings.items[i].weave);
    return count;
}

bool sky_ask_weave(sky_ask *ask, sky_error *err)
{
    drop_named(ask);
    if (count_at_work(ask->editor) >= MOST_AT_WORK) {
        sky_error_set(err, SKY_ERR_LIMIT_EXCEEDED, "Weave is at work on %d behaviors already", MOST_AT_WORK);
        return sky_hint(err, "wait for one, or stop it");
    }
    sky_weaving weaving = named_by(ask);
    const sky_weave_order order = {weaving.entity, sky_ask_text(ask, "name"), sky_ask_text(ask, "intent"),
                                   sky_ask_text(ask, "source")};
    weaving.weave = sky_weave_start(ask->workspace, &order, err);
    if (!weaving.weave)
        return false;
    if (!sky_array_push(&ask->editor->weavings, weaving)) {
        sky_weave_destroy(weaving.weave);
        return sky_fail_memory(err);
    }
    tell_all(ask->editor, weaving.weave);
    return true;
}

bool sky_ask_stop_weaving(sky_ask *ask, sky_error *err)
{
    (void)err;
    drop_named(ask);
    return true;
}

/* Weave is an agent, and so waits for the end of a gesture. */
void sky_weavings_work(sky_editor *editor)
{
    for (size_t i = 0; i < editor->weavings.count && !sky_editor_is_in_gesture(editor); i++) {
        sky_weave *weave = editor->weavings.items[i].weave;
        if (!sky_weave_is_over(weave) && sky_weave_work(weave))
            tell_all(editor, weave);
        if (!sky_weave_is_over(weave))
            sky_editor_wake_by(editor, sky_real_time() + sky_weave_idle_seconds(weave));
    }
}

void sky_weavings_drop(sky_editor *editor)
{
    for (size_t i = 0; i < editor->weavings.count; i++)
        sky_weave_destroy(editor->weavings.items[i].weave);
    sky_array_free(&editor->weavings);
}
