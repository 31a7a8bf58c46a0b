/* The two APIs: Anthropic's Messages and OpenAI's chat completions. No text that is read here holds the key.
 */
#pragma once
#include "base/json.h"
#include "editor/weave/settings.h"
#include "http/fetch.h"

typedef struct sky_conversation {
    sky_str system;
    sky_json *turns;         /* {role, content}, as both APIs take them */
    const char *limit_field; /* what this server calls the limit on a reply's tokens */
} sky_conversation;

typedef struct sky_reply {
    sky_str text;  /* without the model's thinking */
    bool is_cut;   /* by the limit on tokens */
    bool declines; /* the model or a filter refused, and the text may say why */
} sky_reply;

/* An answer that says what went wrong. */
typedef struct sky_complaint {
    int status; /* the answer's, unless a gateway has put another in the body */
    sky_str message;
    bool is_about_credit; /* which waiting does not mend */
} sky_complaint;

sky_conversation sky_conversation_begin(const sky_weave_settings *settings, sky_arena *arena, sky_str system);
void sky_conversation_add(sky_conversation *conversation, sky_arena *arena, const char *role, sky_str text);

/* OpenAI's API has two names for the limit, and most servers know only the older. Takes the newer when the
 * complaint asks for it, and tells whether it did. */
bool sky_conversation_adapt(sky_conversation *conversation, const sky_weave_settings *settings,
                            const sky_complaint *complaint);

/* NULL on failure. */
sky_fetch *sky_dialect_send(const sky_weave_settings *settings, const sky_conversation *conversation,
                            sky_error *err);

/* An answer's body, or NULL when it is no JSON. Bytes that are not UTF-8 become question marks. */
const sky_json *sky_dialect_parse(sky_arena *arena, sky_str body);

/* False when `json` is not a reply of this API. */
bool sky_dialect_read_reply(const sky_weave_settings *settings, sky_arena *arena, const sky_json *json,
                            sky_reply *reply);

sky_complaint sky_dialect_read_complaint(const sky_weave_settings *settings, sky_arena *arena,
                                         const sky_fetch *fetch, const sky_json *json);
