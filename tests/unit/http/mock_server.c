#include "mock_server.h"

#include <arpa/inet.h>
#include <pthread.h>
#include <semaphore.h>
#include <stdio.h>
#include <unistd.h>

#include "base/array.h"

typedef struct answer {
    sky_buf bytes;
    bool is_silent;
} answer;

struct mock_server {
    int listener;
    char url[32];
    pthread_t thread;
    sem_t hang_ups;
    pthread_mutex_t lock; /* for the two lists */
    SKY_ARRAY(answer) answers;
    SKY_ARRAY(char *) requests;
};

static bool is_whole(const sky_buf *request)
{
    const char *text = sky_buf_str(request).data, *end = strstr(text, "\r\n\r\n");
    const char *length = strstr(text, "\r\nContent-Length: ");
    size_t body = end && length && length < end ? strtoul(strchr(length, ' '), NULL, 10) : 0;
    return end && request->size >= (size_t)(end + 4 - text) + body;
}

static bool receive(int client, sky_buf *request)
{
    char piece[16384];
    ssize_t size = recv(client, piece, sizeof piece, 0);
    if (size > 0)
        sky_buf_append(request, (sky_str){piece, (size_t)size});
    return size > 0;
}

/* A connection counts as a request, however little came through it. */
static void serve(mock_server *server, int client)
{
    sky_buf request = {0};
    while (!is_whole(&request) && receive(client, &request))
        continue;
    answer next = {0};
    pthread_mutex_lock(&server->lock);
    if (server->answers.count > 0) {
        const answer *queued =
            &server->answers.items[SKY_MIN(server->requests.count, server->answers.count - 1)];
        sky_buf_append(&next.bytes, sky_buf_str(&queued->bytes));
        next.is_silent = queued->is_silent;
    }
    if (!sky_array_reserve(&server->requests, server->requests.count + 1))
        abort();
    server->requests.items[server->requests.count++] = sky_str_copy(sky_buf_str(&request));
    pthread_mutex_unlock(&server->lock);

    send(client, sky_buf_str(&next.bytes).data, next.bytes.size, MSG_NOSIGNAL);
    while (next.is_silent && receive(client, &request))
        continue;
    if (next.is_silent)
        sem_post(&server->hang_ups);
    sky_buf_free(&next.bytes);
    sky_buf_free(&request);
}

static void *run(void *context)
{
    mock_server *server = context;
    for (int client; (client = accept(server->listener, NULL, NULL)) >= 0; close(client)) {
        /* Or a test that fails with a request open would hang in its teardown. */
        setsockopt(client, SOL_SOCKET, SO_RCVTIMEO, &(struct timeval){.tv_sec = 60}, sizeof(struct timeval));
        serve(server, client);
    }
    return NULL;
}

mock_server *mock_start(void)
{
    mock_server *server = calloc(1, sizeof *server);
    if (!server)
        abort();
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    socklen_t size = sizeof address;
    server->listener = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    assert_int_equal(bind(server->listener, (struct sockaddr *)&address, size), 0);
    assert_int_equal(listen(server->listener, 16), 0);
    assert_int_equal(getsockname(server->listener, (struct sockaddr *)&address, &size), 0);
    snprintf(server->url, sizeof server->url, "http://127.0.0.1:%d", ntohs(address.sin_port));
    sem_init(&server->hang_ups, 0, 0);
    pthread_mutex_init(&server->lock, NULL);
    assert_int_equal(pthread_create(&server->thread, NULL, run, server), 0);
    return server;
}

void mock_stop(mock_server *server)
{
    shutdown(server->listener, SHUT_RDWR);
    pthread_join(server->thread, NULL);
    close(server->listener);
    mock_reset(server);
    sem_destroy(&server->hang_ups);
    pthread_mutex_destroy(&server->lock);
    free(server);
}

const char *mock_url(const mock_server *server)
{
    return server->url;
}

static void queue(mock_server *server, answer next)
{
    pthread_mutex_lock(&server->lock);
    if (!sky_array_push(&server->answers, next))
        abort();
    pthread_mutex_unlock(&server->lock);
}

void mock_answer(mock_server *server, int status, const char *headers, sky_str body)
{
    answer next = {0};
    sky_buf_printf(&next.bytes, "HTTP/1.1 %d Mock\r\n%sContent-Length: %zu\r\nConnection: close\r\n\r\n",
                   status, headers, body.size);
    sky_buf_append(&next.bytes, body);
    queue(server, next);
}

void mock_send_bytes(mock_server *server, const char *bytes)
{
    answer next = {0};
    sky_buf_puts(&next.bytes, bytes);
    queue(server, next);
}

void mock_stay_silent(mock_server *server)
{
    queue(server, (answer){.is_silent = true});
}

void mock_reset(mock_server *server)
{
    pthread_mutex_lock(&server->lock);
    for (size_t i = 0; i < server->answers.count; i++)
        sky_buf_free(&server->answers.items[i].bytes);
    for (size_t i = 0; i < server->requests.count; i++)
        free(server->requests.items[i]);
    sky_array_free(&server->answers);
    sky_array_free(&server->requests);
    pthread_mutex_unlock(&server->lock);
}

size_t mock_request_count(mock_server *server)
{
    pthread_mutex_lock(&server->lock);
    size_t count = server->requests.count;
    pthread_mutex_unlock(&server->lock);
    return count;
}

const char *mock_request(mock_server *server, size_t index)
{
    assert_true(index < mock_request_count(server));
    pthread_mutex_lock(&server->lock);
    const char *request = server->requests.items[index];
    pthread_mutex_unlock(&server->lock);
    return request;
}

const char *mock_request_body(mock_server *server, size_t index)
{
    sky_str rest = sky_str_of(mock_request(server, index));
    sky_str_split(&rest, "\r\n\r\n");
    return rest.data;
}

void mock_await_hang_up(mock_server *server)
{
    assert_int_equal(sem_wait(&server->hang_ups), 0);
}

void mock_pause(double seconds)
{
    usleep((useconds_t)SKY_MIN(seconds * 1e6, 100));
}
