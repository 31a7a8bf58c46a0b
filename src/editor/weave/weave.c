/* The rounds: ask, review, and either store or ask again. */
#include "editor/weave/weave.h"

#include "base/real_time.h"
#include "base/utf8.h"
#include "editor/weave/inquiry.h"
#include "editor/weave/prompt.h"
#include "editor/weave/review.h"

enum {
    ROUNDS = 6,
    MOST_INTENT_BYTES = 16 << 10,
    MOST_FAULT_BYTES = 16 << 10,
    START_OF_REPLY = 2000,
    REST_SECONDS = 60
};

typedef enum weave_state { WORKING, STORED, DRAFTED, FAILED, CANCELLED } weave_state;

struct sky_weave {
    sky_arena arena;
    sky_weave_settings settings;
    sky_errand errand;
    sky_conversation conversation;
    sky_inquiry inquiry;
    weave_state state;
    unsigned round;
    sky_proposal draft;
    sky_weave_steps steps;
    size_t steps_told; /* all news comes with a step */
};

static void begin_round(sky_weave *weave, sky_str question)
{
    sky_conversation_add(&weave->conversation, &weave->arena, "user", question);
    if (weave->round++ == 0)
        sky_weave_tell(&weave->steps, SKY_WEAVE_NOTE, "Asking %s at %s for rules, code and tests.",
                       weave->settings.model, weave->settings.host);
    else
        sky_weave_tell(&weave->steps, SKY_WEAVE_NOTE, "Asking for a repair, in round %u of %d.", weave->round,
                       ROUNDS);
}

/* Starting */

static bool check_order(const sky_weave_order *order, sky_error *err)
{
    if (order->name.size == 0)
        return sky_fail(err, SKY_ERR_INVALID_VALUE, "the behavior needs a name");
    if (sky_str_trim(order->intent).size == 0) {
        sky_error_set(err, SKY_ERR_INVALID_VALUE, "the intent is empty");
        return sky_hint(err, "say in a sentence or two what the behavior should do");
    }
    if (order->intent.size > MOST_INTENT_BYTES || order->source.size > SKY_DRAFT_MAX_BYTES) {
        sky_error_set(err, SKY_ERR_LIMIT_EXCEEDED,
                      "Weave takes an intent of up to %d KiB and code of up to %d KiB",
                      MOST_INTENT_BYTES >> 10, SKY_DRAFT_MAX_BYTES >> 10);
        return sky_hint(err, "split the behavior into smaller ones");
    }
    return true;
}

static bool prepare(sky_weave *weave, sky_workspace *workspace, const sky_weave_order *order, sky_error *err)
{
    if (!sky_weave_settings_read(&weave->settings, &weave->arena, err) || !check_order(order, err))
        return false;
    weave->errand = sky_errand_begin(workspace, weave->settings.actor, order, &weave->arena);
    weave->inquiry = (sky_inquiry){&weave->settings, &weave->conversation, &weave->steps};
    sky_buf instructions = {0}, task = {0};
    bool ok = sky_put_weave_task(&task, &weave->errand, order->source, err) &&
              sky_put_weave_instructions(&instructions, &weave->errand, err);
    if (ok) {
        weave->conversation =
            sky_conversation_begin(&weave->settings, &weave->arena, sky_buf_str(&instructions));
        begin_round(weave, sky_buf_str(&task));
    }
    sky_buf_free(&instructions);
    sky_buf_free(&task);
    return weave->arena.failed ? sky_fail_memory(err) : ok;
}

sky_weave *sky_weave_start(sky_workspace *workspace, const sky_weave_order *order, sky_error *err)
{
    sky_weave *weave = calloc(1, sizeof *weave);
    if (weave ? prepare(weave, workspace, order, err) : sky_fail_memory(err))
        return weave;
    sky_weave_destroy(weave);
    return NULL;
}

void sky_weave_destroy(sky_weave *weave)
{
    if (!weave)
        return;
    sky_inquiry_hang_up(&weave->inquiry);
    sky_arena_free(&weave->arena);
    free(weave);
}

/* A round */

/* A repair may leave out the half that was right. */
static bool keep_draft(sky_weave *weave, const sky_proposal *fresh, sky_error *err)
{
    sky_proposal draft = weave->draft;
    if (fresh->source.size > 0)
        draft.source = sky_json_str(sky_json_string(&weave->arena, fresh->source));
    if (fresh->spec || fresh->spec_problem) {
        draft.spec = sky_json_copy(&weave->arena, fresh->spec);
        draft.spec_problem =
            fresh->spec ? NULL : sky_arena_text(&weave->arena, sky_str_of(fresh->spec_problem));
    }
    if (weave->arena.failed)
        return sky_fail_memory(err);
    weave->draft = draft;
    return true;
}

/* Why a reply gives nothing to review, or NULL. */
static const char *lack_in(const sky_weave *weave, const sky_reply *reply, const sky_proposal *fresh)
{
    if (reply->text.size > SKY_DRAFT_MAX_BYTES)
        return "The reply is far too long.";
    if (fresh->source.size > 0)
        return NULL;
    if (reply->is_cut)
        return "The reply was cut off at the limit on its length, so it has to be shorter.";
    if (fresh->spec && weave->draft.source.size > 0)
        return NULL;
    return sky_str_trim(reply->text).size ? "The reply has no code in a wander block."
                                          : "The reply is empty.";
}

static bool judge(sky_weave *weave, const sky_reply *reply, sky_arena *scratch, sky_buf *faults,
                  sky_error *err)
{
    sky_proposal fresh = {0};
    if (reply->text.size <= SKY_DRAFT_MAX_BYTES)
        fresh = sky_proposal_read(scratch, reply->text, reply->is_cut);
    if (scratch->failed)
        return sky_fail_memory(err);
    if (!keep_draft(weave, &fresh, err))
        return false;
    const char *lack = lack_in(weave, reply, &fresh);
    if (!lack)
        return sky_review_draft(&weave->errand, &weave->draft, &weave->steps, faults, err);
    sky_weave_tell(&weave->steps, SKY_WEAVE_FAIL, "%s", lack);
    sky_buf_printf(faults, "%s\n", lack);
    return !faults->failed || sky_fail_memory(err);
}

/* In the same call as the tests, so that what is stored has passed on the entity as it is. */
static bool finish(sky_weave *weave, sky_arena *scratch, sky_error *err)
{
    const char *obstacle = sky_errand_obstacle(&weave->errand, scratch);
    if (scratch->failed)
        return sky_fail_memory(err);
    if (!obstacle && !sky_errand_store(&weave->errand, weave->draft.source, weave->draft.spec, scratch, err))
        return false;
    weave->state = obstacle ? DRAFTED : STORED;
    if (obstacle)
        sky_weave_tell(&weave->steps, SKY_WEAVE_NOTE, "Not stored, because %s.", obstacle);
    else
        sky_weave_tell(&weave->steps, SKY_WEAVE_PASS, "Stored the behavior, as one step in the history.");
    return true;
}

static bool ask_again(sky_weave *weave, const sky_reply *reply, sky_buf *faults, sky_error *err)
{
    const char *loss = sky_errand_loss(&weave->errand);
    if (loss)
        return sky_fail(err, SKY_ERR_NOT_FOUND, "%s", loss);
    if (weave->round == ROUNDS) {
        sky_error_set(err, SKY_ERR_MODEL_FAILED, "no code passed in %d rounds, and nothing was changed",
                      ROUNDS);
        return sky_hint(err, "%s",
                        reply->is_cut ? "raise SKYWALKER_WEAVE_MAX_TOKENS"
                                      : "make the intent smaller or more exact, or mend the draft");
    }
    sky_str said = reply->text;
    sky_conversation_add(&weave->conversation, &weave->arena, "assistant",
                         said.size > SKY_DRAFT_MAX_BYTES ? sky_utf8_truncate(said, START_OF_REPLY) : said);
    sky_buf_truncate(faults, sky_utf8_truncate(sky_buf_str(faults), MOST_FAULT_BYTES).size);
    sky_buf_puts(faults,
                 "\nMend this, and reply with both blocks in full: the spec as json and the code as wander.");
    begin_round(weave, sky_buf_str(faults));
    return (!faults->failed && !weave->arena.failed) || sky_fail_memory(err);
}

static bool advance(sky_weave *weave, sky_arena *scratch, sky_error *err)
{
    sky_reply reply;
    sky_fetch_state state = sky_inquiry_work(&weave->inquiry, sky_real_time(), scratch, &reply, err);
    if (state != SKY_FETCH_ANSWERED)
        return state == SKY_FETCH_WORKING;
    sky_buf faults = {0};
    bool ok = judge(weave, &reply, scratch, &faults, err) &&
              (faults.size == 0 ? finish(weave, scratch, err) : ask_again(weave, &reply, &faults, err));
    sky_buf_free(&faults);
    return ok;
}

bool sky_weave_work(sky_weave *weave)
{
    sky_arena scratch = {0};
    sky_error err;
    if (weave->state == WORKING && !advance(weave, &scratch, &err)) {
        weave->state = FAILED;
        sky_weave_tell_error(&weave->steps, &err);
    }
    sky_arena_free(&scratch);
    bool has_news = weave->steps_told != weave->steps.count;
    weave->steps_told = weave->steps.count;
    return has_news;
}

double sky_weave_idle_seconds(const sky_weave *weave)
{
    return weave->state == WORKING ? sky_inquiry_idle_seconds(&weave->inquiry, sky_real_time())
                                   : REST_SECONDS;
}

bool sky_weave_is_over(const sky_weave *weave)
{
    return weave->state != WORKING;
}

void sky_weave_cancel(sky_weave *weave)
{
    if (weave->state != WORKING)
        return;
    sky_inquiry_hang_up(&weave->inquiry);
    weave->state = CANCELLED;
    sky_weave_tell(&weave->steps, SKY_WEAVE_NOTE, "Cancelled, and nothing was changed.");
}

sky_json *sky_weave_json(const sky_weave *weave, sky_arena *arena)
{
    static const char *const states[] = {[WORKING] = "working",
                                         [STORED] = "stored",
                                         [DRAFTED] = "drafted",
                                         [FAILED] = "failed",
                                         [CANCELLED] = "cancelled"};
    sky_json *json = sky_json_object(arena);
    sky_json_add(json, "entity", sky_json_uint(arena, weave->errand.entity));
    sky_json_add(json, "name", sky_json_string(arena, weave->errand.name));
    sky_json_add(json, "actor", sky_json_text(arena, weave->settings.actor));
    sky_json_add(json, "state", sky_json_text(arena, states[weave->state]));
    sky_json_add(json, "round", sky_json_uint(arena, weave->round));
    sky_json_add(json, "rounds", sky_json_uint(arena, ROUNDS));
    sky_json_add(json, "steps", sky_weave_steps_json(&weave->steps, arena));
    if (weave->state == STORED || weave->draft.source.size == 0)
        return json;
    sky_json *draft = sky_json_add(json, "draft", sky_json_object(arena));
    sky_json_add(draft, "source", sky_json_string(arena, weave->draft.source));
    sky_json_add(draft, "spec",
                 weave->draft.spec ? sky_json_copy(arena, weave->draft.spec) : sky_json_object(arena));
    return json;
}
