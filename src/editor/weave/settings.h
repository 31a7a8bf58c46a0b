/* Which model Weave asks, as the environment says. */
#pragma once
#include "base/arena.h"
#include "base/error.h"

typedef enum sky_provider { SKY_PROVIDER_ANTHROPIC, SKY_PROVIDER_OPENAI } sky_provider;

typedef struct sky_weave_settings {
    const char *actor;
    sky_provider provider;
    const char *provider_name, *model;
    const char *url;     /* of the endpoint itself */
    const char *host;    /* with its port, for showing */
    bool is_official;    /* that is the provider's own host */
    const char *key;     /* "" when none is sent */
    unsigned max_tokens; /* of one reply */
} sky_weave_settings;

/* The texts live in the arena. Fails with not_configured, and then those that were not reached are NULL. */
bool sky_weave_settings_read(sky_weave_settings *settings, sky_arena *arena, sky_error *err);

/* A copy of a server's text, without the key. */
sky_str sky_hide_key(const sky_weave_settings *settings, sky_arena *arena, sky_str text);
