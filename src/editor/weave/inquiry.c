#include "editor/weave/inquiry.h"

#include <math.h>

#include "base/utf8.h"

enum { FIRST_PAUSE_SECONDS = 2, LONGEST_PAUSE_SECONDS = 120, LONGEST_REFUSAL = 300 };

/* `err` says what went wrong this time. */
static sky_fetch_state try_later(sky_inquiry *inquiry, double now, sky_error *err)
{
    double pause;
    if (!sky_fetch_retry_after(inquiry->fetch, &pause))
        pause = FIRST_PAUSE_SECONDS << inquiry->retries;
    if (pause > LONGEST_PAUSE_SECONDS) {
        sky_error_hint(err, "the server asks for a pause of more than %d seconds, so weave again later",
                       LONGEST_PAUSE_SECONDS);
        return SKY_FETCH_FAILED;
    }
    if (inquiry->retries == SKY_MOST_RETRIES) {
        sky_error_prefix(err, "after %d tries, ", SKY_MOST_RETRIES + 1);
        return SKY_FETCH_FAILED;
    }
    inquiry->retries++;
    inquiry->resumes_at = now + pause;
    sky_weave_tell(inquiry->steps, SKY_WEAVE_NOTE, "Trying again in %d s, because %s", (int)ceil(pause),
                   err->message);
    return SKY_FETCH_WORKING;
}

static sky_fetch_state take_silence(sky_inquiry *inquiry, double now, sky_arena *arena, sky_error *err)
{
    if (err->code == SKY_ERR_OUT_OF_MEMORY)
        return SKY_FETCH_FAILED;
    sky_str detail = sky_hide_key(inquiry->settings, arena, sky_str_of(err->message));
    sky_error_set(err, err->code, "the request to %s failed: %s", inquiry->settings->host, detail.data);
    sky_error_hint(err, "check the network, SKYWALKER_WEAVE_URL and that the server runs");
    return err->code == SKY_ERR_NETWORK ? try_later(inquiry, now, err) : SKY_FETCH_FAILED;
}

static bool may_pass(const sky_complaint *complaint)
{
    int status = complaint->status;
    return !complaint->is_about_credit &&
           (status == 408 || status == 429 || (status >= 500 && status != 501));
}

static const char *hint_for(const sky_weave_settings *settings, const sky_complaint *complaint)
{
    int status = complaint->status;
    if (complaint->is_about_credit)
        return "check the account's credit with the provider";
    if (may_pass(complaint))
        return "weave again later";
    if (status == 401 || status == 403)
        return *settings->key ? "check that the key is right, and may use this model"
                              : "no key was sent; set SKYWALKER_WEAVE_KEY";
    if (status >= 300 && status < 400)
        return "redirects are not followed, so set SKYWALKER_WEAVE_URL to the final address";
    if (status == 404)
        return "check SKYWALKER_WEAVE_MODEL and SKYWALKER_WEAVE_URL";
    if (status == 400 || status == 413 || status == 422)
        return "check SKYWALKER_WEAVE_MODEL, its context size and SKYWALKER_WEAVE_MAX_TOKENS";
    return "check that SKYWALKER_WEAVE_URL is a server of the API that SKYWALKER_WEAVE_PROVIDER names";
}

static const char *meaning_of(int status)
{
    if (status == 429)
        return " (rate limit)";
    if (status == 503 || status == 529)
        return " (overloaded)";
    return status < 300 ? " without a model's reply" : "";
}

static sky_fetch_state take_complaint(sky_inquiry *inquiry, double now, const sky_complaint *complaint,
                                      sky_error *err)
{
    if (sky_conversation_adapt(inquiry->conversation, inquiry->settings, complaint))
        return SKY_FETCH_WORKING;
    sky_error_set(err, SKY_ERR_MODEL_FAILED, "%s answered %d%s%s%.*s", inquiry->settings->host,
                  complaint->status, complaint->is_about_credit ? "" : meaning_of(complaint->status),
                  complaint->message.size ? ": " : "", SKY_STR_ARG(complaint->message));
    sky_error_hint(err, "%s", hint_for(inquiry->settings, complaint));
    bool is_empty = complaint->status == 200 && sky_str_trim(sky_fetch_body(inquiry->fetch)).size == 0;
    return is_empty || may_pass(complaint) ? try_later(inquiry, now, err) : SKY_FETCH_FAILED;
}

static sky_fetch_state take_answer(sky_inquiry *inquiry, double now, sky_arena *arena, sky_reply *reply,
                                   sky_error *err)
{
    const sky_json *json = sky_dialect_parse(arena, sky_fetch_body(inquiry->fetch));
    if (sky_fetch_status(inquiry->fetch) != 200 ||
        !sky_dialect_read_reply(inquiry->settings, arena, json, reply)) {
        sky_complaint complaint = sky_dialect_read_complaint(inquiry->settings, arena, inquiry->fetch, json);
        return arena->failed ? SKY_FETCH_FAILED : take_complaint(inquiry, now, &complaint, err);
    }
    if (!reply->declines)
        return SKY_FETCH_ANSWERED;
    sky_str reason = sky_utf8_truncate(sky_str_trim(reply->text), LONGEST_REFUSAL);
    sky_error_set(err, SKY_ERR_MODEL_FAILED, "the model declined%s%.*s", reason.size ? ": " : "",
                  SKY_STR_ARG(reason));
    sky_error_hint(err, "put the intent in other words");
    return SKY_FETCH_FAILED;
}

sky_fetch_state sky_inquiry_work(sky_inquiry *inquiry, double now, sky_arena *arena, sky_reply *reply,
                                 sky_error *err)
{
    if (now < inquiry->resumes_at)
        return SKY_FETCH_WORKING;
    if (!inquiry->fetch)
        inquiry->fetch = sky_dialect_send(inquiry->settings, inquiry->conversation, err);
    if (!inquiry->fetch)
        return SKY_FETCH_FAILED;
    sky_fetch_state state = sky_fetch_work(inquiry->fetch, err);
    if (state == SKY_FETCH_WORKING)
        return state;

    state = state == SKY_FETCH_ANSWERED ? take_answer(inquiry, now, arena, reply, err)
                                        : take_silence(inquiry, now, arena, err);
    sky_inquiry_hang_up(inquiry);
    if (state != SKY_FETCH_WORKING)
        inquiry->retries = 0;
    return !arena->failed || sky_fail_memory(err) ? state : SKY_FETCH_FAILED;
}

double sky_inquiry_idle_seconds(const sky_inquiry *inquiry, double now)
{
    return inquiry->fetch ? sky_fetch_idle_seconds(inquiry->fetch) : SKY_MAX(inquiry->resumes_at - now, 0);
}

void sky_inquiry_hang_up(sky_inquiry *inquiry)
{
    sky_fetch_destroy(inquiry->fetch);
    inquiry->fetch = NULL;
}
