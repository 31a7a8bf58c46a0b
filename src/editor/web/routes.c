/* What each HTTP request gets. */
#include <stdio.h>

#include "editor/web/shared.h"

#ifdef SKY_WITHOUT_PAGE
static const char sky_html_editor[] = "", sky_js_editor[] = "", sky_css_editor[] = "";
#else
#include "page_css.h"
#include "page_html.h"
#include "page_js.h"
#endif

/* The page loads nothing from elsewhere, and the browser refuses to parse a string as HTML or to run one.
 * CodeMirror writes its own style sheet. */
#define HEADERS \
    "Content-Security-Policy: default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline'; " \
    "img-src data:; connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; " \
    "require-trusted-types-for 'script'\r\n" \
    "Referrer-Policy: no-referrer\r\n" \
    "X-Content-Type-Options: nosniff\r\n" \
    "Cross-Origin-Resource-Policy: same-origin\r\n" \
    "Cross-Origin-Opener-Policy: same-origin\r\n" \
    "Cache-Control: no-store\r\n" \
    "Connection: close\r\n"

enum { GO_ON = 0, OK = 200, SEE_OTHER = 303, FORBIDDEN = 403, NOT_FOUND = 404, WRONG_METHOD = 405 };

static const struct {
    const char *path, *type, *text;
} files[] = {
    {"/", "text/html", sky_html_editor},
    {"/editor.js", "text/javascript", sky_js_editor},
    {"/editor.css", "text/css", sky_css_editor},
};

bool sky_web_check_page(sky_error *err)
{
    if (files[0].text[0])
        return true;
    sky_error_set(err, SKY_ERR_UNSUPPORTED, "this Skywalker was built without the editor");
    return sky_hint(err, "build it with -DSKY_EDITOR=ON, which needs npm");
}

static int answer(struct mg_connection *connection, int status, const char *type, const char *text)
{
    mg_printf(connection,
              "HTTP/1.1 %d %s\r\nContent-Type: %s; charset=utf-8\r\nContent-Length: %zu\r\n" HEADERS "\r\n",
              status, mg_get_response_code_text(connection, status), type, strlen(text));
    mg_write(connection, text, strlen(text));
    return status;
}

static int refuse(struct mg_connection *connection, int status, const char *why)
{
    return answer(connection, status, "text/plain", why);
}

static int lead_to_page(struct mg_connection *connection, const sky_web_server *server)
{
    mg_printf(connection, "HTTP/1.1 303 See Other\r\nLocation: /%s/\r\nContent-Length: 0\r\n" HEADERS "\r\n",
              server->token.text);
    return SEE_OTHER;
}

int sky_web_route(struct mg_connection *connection)
{
    const struct mg_request_info *request = mg_get_request_info(connection);
    sky_web_server *server = request->user_data;
    const char *host = mg_get_header(connection, "Host"), *origin = mg_get_header(connection, "Origin");
    if (!sky_host_is_loopback(host))
        return refuse(connection, FORBIDDEN, "The editor answers only as 127.0.0.1 or localhost.\n");
    if (origin && !sky_origin_is_own(origin, host))
        return refuse(connection, FORBIDDEN, "The editor answers only its own page.\n");
    if (strcmp(request->request_method, "GET") != 0)
        return refuse(connection, WRONG_METHOD, "The editor takes only GET.\n");
    if (sky_path_behind(&server->ticket, request->local_uri) &&
        !atomic_exchange(&server->ticket_is_used, true))
        return lead_to_page(connection, server);

    const char *path = sky_path_behind(&server->token, request->local_uri);
    if (!path)
        return refuse(connection, FORBIDDEN,
                      "The token in this address is missing or out of date. "
                      "Open the address that \"skywalker edit\" printed.\n");
    if (!*path)
        return lead_to_page(connection, server);
    if (strcmp(path, "/socket") == 0)
        return origin ? GO_ON : refuse(connection, FORBIDDEN, "The socket needs an Origin.\n");
    for (size_t i = 0; i < SKY_COUNT(files); i++)
        if (strcmp(path, files[i].path) == 0)
            return answer(connection, OK, files[i].type, files[i].text);
    return refuse(connection, NOT_FOUND, "There is no such file.\n");
}
