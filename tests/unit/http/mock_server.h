/* A web server on 127.0.0.1 with a thread of its own, which gives prepared answers and keeps the requests. */
#pragma once
#include "support/test.h"

typedef struct mock_server mock_server;

mock_server *mock_start(void);
void mock_stop(mock_server *server);

/* "http://127.0.0.1:PORT" */
const char *mock_url(const mock_server *server);

/* Each of these queues the answer to one request. The last is given again and again. `headers` are lines that
 * end in CRLF. */
void mock_answer(mock_server *server, int status, const char *headers, sky_str body);
void mock_send_bytes(mock_server *server, const char *bytes); /* and then hang up */
void mock_stay_silent(mock_server *server);                   /* until the client hangs up */

/* Forgets the answers and the requests. */
void mock_reset(mock_server *server);

size_t mock_request_count(mock_server *server);

/* A whole request, counting from 0, and the part after its headers. They last until the next reset. */
const char *mock_request(mock_server *server, size_t index);
const char *mock_request_body(mock_server *server, size_t index);

/* Returns when the client of a silent answer has hung up. */
void mock_await_hang_up(mock_server *server);

/* Gives the server's thread a turn, for at most this long. */
void mock_pause(double seconds);
