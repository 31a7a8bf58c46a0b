/* Web addresses. Only plain forms are read, so that libcurl cannot see another host in one than we do. */
#pragma once
#include "base/error.h"

/* The parts point into the text. */
typedef struct sky_url {
    bool is_secure;    /* https */
    bool is_loopback;  /* localhost, 127.0.0.0/8 or [::1] */
    sky_str authority; /* the host, and the port if it has one */
    sky_str host;
    sky_str rest; /* the path, the query and the fragment */
} sky_url;

/* Fails with invalid_value on all but http and https, and on a user name or a password. The message does not
 * repeat the text, which may hold a secret. */
bool sky_url_parse(sky_str text, sky_url *url, sky_error *err);
