#include "http/fetch.h"

#define CURL_DISABLE_TYPECHECK /* its macros cannot stand for members of a struct */
#include <curl/curl.h>
#include <stdlib.h>

#include "base/library.h"
#include "base/number.h"
#include "http/url.h"

enum {
    DEFAULT_SECONDS = 60,
    MOST_SECONDS = 86400,
    CONNECT_SECONDS = 30,
    POLL_MILLISECONDS = 20,
    DEFAULT_BODY_BYTES = 16 << 20,
    MOST_HEADER_BYTES = 128 << 10,
};

#define CURL_FUNCTIONS(X) \
    X(curl_easy_init) \
    X(curl_easy_setopt) \
    X(curl_easy_getinfo) \
    X(curl_easy_strerror) \
    X(curl_easy_cleanup) \
    X(curl_multi_init) \
    X(curl_multi_add_handle) \
    X(curl_multi_perform) \
    X(curl_multi_timeout) \
    X(curl_multi_info_read) \
    X(curl_multi_remove_handle) \
    X(curl_multi_cleanup) \
    X(curl_slist_append) \
    X(curl_slist_free_all)

/* Bytes of the answer. */
typedef struct intake {
    sky_buf bytes;
    size_t limit;
    bool overflowed;
} intake;

struct sky_fetch {
    struct {
        CURL_FUNCTIONS(SKY_LIBRARY_MEMBER)
    } api;
    CURL *easy;
    CURLM *multi;
    struct curl_slist *sent_headers;
    intake headers, body;
    bool is_over;
    CURLcode outcome;
    char detail[CURL_ERROR_SIZE];
};

/* Receiving */

static size_t take_in(const char *data, size_t size, size_t count, void *context)
{
    intake *in = context;
    sky_str piece = {data, size * count};
    in->overflowed = piece.size > in->limit - in->bytes.size;
    if (in->overflowed)
        return 0;
    sky_buf_append(&in->bytes, piece);
    return in->bytes.failed ? 0 : piece.size;
}

/* The headers of a proxy, or of a 100 Continue, come before those that count. */
static size_t take_header(const char *data, size_t size, size_t count, void *context)
{
    intake *in = context;
    if (sky_str_starts_with((sky_str){data, size * count}, sky_str_of("HTTP/")))
        sky_buf_clear(&in->bytes);
    return take_in(data, size, count, in);
}

/* Starting */

static bool is_token(sky_str text)
{
    for (size_t i = 0; i < text.size; i++)
        if (text.data[i] <= ' ' || text.data[i] >= 0x7f || strchr("\"(),/:;<=>?@[\\]{}", text.data[i]))
            return false;
    return text.size > 0;
}

/* A line break would let a value add headers of its own. */
static bool check_request(const sky_fetch_request *request, sky_error *err)
{
    if (request->method && !is_token(sky_str_of(request->method)))
        return sky_fail(err, SKY_ERR_INVALID_VALUE, "the method must be one word, such as GET");
    for (size_t i = 0; request->headers && request->headers[i]; i++) {
        const char *header = request->headers[i], *colon = strchr(header, ':');
        if (!colon || !is_token((sky_str){header, (size_t)(colon - header)}) || strpbrk(header, "\r\n"))
            return sky_fail(err, SKY_ERR_INVALID_VALUE, "header %zu is not \"Name: value\" on one line",
                            i + 1);
    }
    return true;
}

#define SET(option, value) (fetch->api.curl_easy_setopt(fetch->easy, CURLOPT_##option, value) == CURLE_OK)

static bool add_header(sky_fetch *fetch, const char *header)
{
    struct curl_slist *longer = fetch->api.curl_slist_append(fetch->sent_headers, header);
    if (longer)
        fetch->sent_headers = longer;
    return longer;
}

static bool set_headers(sky_fetch *fetch, const char *const *headers)
{
    for (; headers && *headers; headers++)
        if (!add_header(fetch, *headers))
            return false;
    /* Or a long body would wait a second for a 100 Continue that few servers send. */
    return add_header(fetch, "Expect:") && SET(HTTPHEADER, fetch->sent_headers) &&
           SET(USERAGENT, "skywalker/" SKY_VERSION) && SET(ACCEPT_ENCODING, "");
}

static bool set_method(sky_fetch *fetch, const char *method, sky_str body)
{
    sky_str name = sky_str_of(method);
    if (sky_str_is(name, "HEAD"))
        return SET(NOBODY, 1L);
    bool has_body =
        body.size > 0 || sky_str_is(name, "POST") || sky_str_is(name, "PUT") || sky_str_is(name, "PATCH");
    return SET(CUSTOMREQUEST, method) && (!has_body || (SET(POSTFIELDSIZE_LARGE, (curl_off_t)body.size) &&
                                                        SET(COPYPOSTFIELDS, body.size ? body.data : "")));
}

static bool set_route(sky_fetch *fetch, const sky_fetch_request *request, const sky_url *url)
{
    double seconds = request->timeout_seconds > 0 ? request->timeout_seconds : DEFAULT_SECONDS;
#if CURL_AT_LEAST_VERSION(7, 87, 0)
    (void)SET(QUICK_EXIT, 1L); /* hanging up does not wait for a slow name server */
#endif
    return SET(URL, request->url) && SET(FOLLOWLOCATION, 0L) && (!url->is_loopback || SET(PROXY, "")) &&
           SET(NOSIGNAL, 1L) && SET(TCP_KEEPALIVE, 1L) && SET(CONNECTTIMEOUT, (long)CONNECT_SECONDS) &&
           SET(TIMEOUT_MS, (long)SKY_CLAMP(seconds * 1000, 1, MOST_SECONDS * 1000.0));
}

static bool set_receivers(sky_fetch *fetch)
{
    return SET(ERRORBUFFER, fetch->detail) && SET(HEADERFUNCTION, take_header) &&
           SET(HEADERDATA, &fetch->headers) && SET(WRITEFUNCTION, take_in) && SET(WRITEDATA, &fetch->body);
}

static bool prepare(sky_fetch *fetch, const sky_fetch_request *request, const sky_url *url, sky_error *err)
{
    static const char *const names[] = {CURL_FUNCTIONS(SKY_LIBRARY_NAME) NULL};
    if (!sky_library_load("libcurl.so.4", "libcurl4", names, &fetch->api, err))
        return false;
    fetch->headers.limit = MOST_HEADER_BYTES;
    fetch->body.limit = request->max_body_bytes ? request->max_body_bytes : DEFAULT_BODY_BYTES;
    fetch->easy = fetch->api.curl_easy_init(); /* first, because it also starts the library */
    fetch->multi = fetch->easy ? fetch->api.curl_multi_init() : NULL;
    return (fetch->multi && set_route(fetch, request, url) && set_headers(fetch, request->headers) &&
            set_method(fetch, request->method, request->body) && set_receivers(fetch) &&
            fetch->api.curl_multi_add_handle(fetch->multi, fetch->easy) == CURLM_OK) ||
           sky_fail_memory(err);
}

sky_fetch *sky_fetch_start(const sky_fetch_request *request, sky_error *err)
{
    sky_url url;
    if (!sky_url_parse(sky_str_of(request->url), &url, err) || !check_request(request, err))
        return NULL;
    sky_fetch *fetch = calloc(1, sizeof *fetch);
    if (fetch ? prepare(fetch, request, &url, err) : sky_fail_memory(err))
        return fetch;
    sky_fetch_destroy(fetch);
    return NULL;
}

void sky_fetch_destroy(sky_fetch *fetch)
{
    if (!fetch)
        return;
    if (fetch->multi) {
        fetch->api.curl_multi_remove_handle(fetch->multi, fetch->easy);
        fetch->api.curl_multi_cleanup(fetch->multi);
    }
    if (fetch->easy) {
        fetch->api.curl_easy_cleanup(fetch->easy);
        fetch->api.curl_slist_free_all(fetch->sent_headers);
    }
    sky_buf_free(&fetch->headers.bytes);
    sky_buf_free(&fetch->body.bytes);
    free(fetch);
}

/* Working */

static void explain_failure(const sky_fetch *fetch, sky_error *err)
{
    const char *detail = *fetch->detail ? fetch->detail : fetch->api.curl_easy_strerror(fetch->outcome);
    if (fetch->headers.bytes.failed || fetch->body.bytes.failed || fetch->outcome == CURLE_OUT_OF_MEMORY)
        (void)sky_fail_memory(err);
    else if (fetch->body.overflowed)
        sky_error_set(err, SKY_ERR_LIMIT_EXCEEDED, "the answer is longer than %zu bytes", fetch->body.limit);
    else if (fetch->headers.overflowed)
        sky_error_set(err, SKY_ERR_LIMIT_EXCEEDED, "the answer's headers are longer than %zu bytes",
                      fetch->headers.limit);
    else if (fetch->outcome == CURLE_OPERATION_TIMEDOUT)
        sky_error_set(err, SKY_ERR_TIMED_OUT, "%s", detail);
    else if (fetch->outcome == CURLE_PEER_FAILED_VERIFICATION)
        sky_error_set(err, SKY_ERR_UNTRUSTED_SERVER, "%s", detail);
    else
        sky_error_set(err, SKY_ERR_NETWORK, "%s", detail);
}

static void exchange(sky_fetch *fetch)
{
    int running, waiting;
    CURLMcode code = fetch->api.curl_multi_perform(fetch->multi, &running);
    const CURLMsg *ending = fetch->api.curl_multi_info_read(fetch->multi, &waiting);
    fetch->is_over = ending || code != CURLM_OK;
    if (ending)
        fetch->outcome = ending->data.result;
    else if (fetch->is_over)
        fetch->outcome = code == CURLM_OUT_OF_MEMORY ? CURLE_OUT_OF_MEMORY : CURLE_RECV_ERROR;
}

sky_fetch_state sky_fetch_work(sky_fetch *fetch, sky_error *err)
{
    if (!fetch->is_over)
        exchange(fetch);
    if (fetch->outcome == CURLE_OK)
        return fetch->is_over ? SKY_FETCH_ANSWERED : SKY_FETCH_WORKING;
    explain_failure(fetch, err);
    return SKY_FETCH_FAILED;
}

double sky_fetch_idle_seconds(const sky_fetch *fetch)
{
    long milliseconds = 0;
    if (!fetch->is_over)
        fetch->api.curl_multi_timeout(fetch->multi, &milliseconds);
    return (double)(milliseconds < 0 ? POLL_MILLISECONDS : SKY_MIN(milliseconds, POLL_MILLISECONDS)) / 1000;
}

/* The answer */

int sky_fetch_status(const sky_fetch *fetch)
{
    long status = 0;
    fetch->api.curl_easy_getinfo(fetch->easy, CURLINFO_RESPONSE_CODE, &status);
    return (int)status;
}

sky_str sky_fetch_body(const sky_fetch *fetch)
{
    return sky_buf_str(&fetch->body.bytes);
}

sky_str sky_fetch_header(const sky_fetch *fetch, const char *name)
{
    for (sky_str rest = sky_buf_str(&fetch->headers.bytes); rest.size > 0;) {
        sky_str line = sky_str_split(&rest, "\n");
        if (sky_str_equal_ignoring_case(sky_str_split(&line, ":"), sky_str_of(name)))
            return sky_str_trim(line);
    }
    return sky_str_of("");
}

bool sky_fetch_retry_after(const sky_fetch *fetch, double *seconds)
{
    if (sky_parse_double(sky_fetch_header(fetch, "Retry-After"), seconds))
        return *seconds >= 0;
    curl_off_t until_date = 0;
    fetch->api.curl_easy_getinfo(fetch->easy, CURLINFO_RETRY_AFTER, &until_date);
    *seconds = (double)until_date;
    return until_date > 0;
}
