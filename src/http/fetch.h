/* Requests to web servers, through libcurl, which is loaded on first use. Nothing here waits.
 *
 * A redirect is an answer like any other: following it could take a key to another host. The environment's
 * proxies apply, except to loopback addresses. */
#pragma once
#include "base/error.h"

typedef struct sky_fetch sky_fetch;

/* All of it is copied. Zero is the default. */
typedef struct sky_fetch_request {
    const char *url;            /* as http/url.h reads it */
    const char *method;         /* GET, or POST with a body */
    const char *const *headers; /* "Name: value", ending in NULL */
    sky_str body;
    double timeout_seconds; /* for the whole exchange; 60 */
    size_t max_body_bytes;  /* of the answer, once it is unpacked; 16 MiB */
} sky_fetch_request;

typedef enum sky_fetch_state {
    SKY_FETCH_WORKING,
    SKY_FETCH_ANSWERED, /* with any status */
    SKY_FETCH_FAILED,
} sky_fetch_state;

/* NULL on failure. Nothing is sent before sky_fetch_work. */
sky_fetch *sky_fetch_start(const sky_fetch_request *request, sky_error *err);

/* Sends and receives what it can. A failure fills `err` with timed_out, limit_exceeded, untrusted_server,
 * out_of_memory or network_error. Later calls give the same ending again. */
sky_fetch_state sky_fetch_work(sky_fetch *fetch, sky_error *err);

/* How long the caller may sleep before it calls that again. */
double sky_fetch_idle_seconds(const sky_fetch *fetch);

/* Of the answer. The texts last as long as the fetch, and may hold any bytes. */
int sky_fetch_status(const sky_fetch *fetch);
sky_str sky_fetch_body(const sky_fetch *fetch);

/* The first header of this name, in any case. Empty when there is none. */
sky_str sky_fetch_header(const sky_fetch *fetch, const char *name);

/* The seconds that Retry-After asks for, as a number or as a date. False when it asks for none. */
bool sky_fetch_retry_after(const sky_fetch *fetch, double *seconds);

/* Hangs up, if it is still working. */
void sky_fetch_destroy(sky_fetch *fetch);
