/* Who may reach the editor. Any web page can make a browser send requests to this machine, and any user of
 * the machine can send their own, so a request has to know the token and come from our own page. */
#pragma once
#include "base/error.h"

enum { SKY_SECRET_DIGITS = 32 };

typedef struct sky_secret {
    char text[SKY_SECRET_DIGITS + 1];
} sky_secret;

bool sky_secret_make(sky_secret *secret, sky_error *err);

/* What follows "/SECRET" in a path, or NULL. Its time does not depend on how much of the secret is right. */
const char *sky_path_behind(const sky_secret *secret, const char *path);

/* Whether a Host header names this machine, which a name that an attacker has pointed here does not. Any port
 * will do, since a tunnel may end on another. */
bool sky_host_is_loopback(const char *host);

/* Whether an Origin header is that of a page from this Host. */
bool sky_origin_is_own(const char *origin, const char *host);
