#include "mcp/hub.h"

#include <errno.h>
#include <sys/socket.h>
#include <unistd.h>

#include "base/real_time.h"

enum { ACCEPT_RETRY_MS = 100 };
enum { MAX_ENDS = SKY_MCP_MAX_CLIENTS * SKY_MCP_CONNECTION_ENDS + 2 + SKY_MCP_MAX_OTHER_DESCRIPTORS };

static void turn_away(int descriptor)
{
    static const char refusal[] = "{\"jsonrpc\":\"2.0\",\"id\":null,\"error\":{\"code\":-32603,"
                                  "\"message\":\"the server has no room for another client\"}}\n";
    send(descriptor, refusal, strlen(refusal), MSG_NOSIGNAL);
    close(descriptor);
}

static void admit(sky_mcp_hub *hub, int descriptor)
{
    sky_mcp_connection *client = hub->count < SKY_MCP_MAX_CLIENTS ? malloc(sizeof *client) : NULL;
    if (!client) {
        turn_away(descriptor);
        return;
    }
    *client = (sky_mcp_connection){{.server = &hub->server, .shares_server = true}, descriptor, descriptor};
    hub->clients[hub->count++] = client;
}

/* One in a round, so that those who have left make room before the next one is counted. */
static bool accept_one(sky_mcp_hub *hub)
{
    int descriptor = accept4(hub->socket.descriptor, NULL, NULL, SOCK_NONBLOCK | SOCK_CLOEXEC);
    if (descriptor < 0 && errno == EAGAIN && hub->second_socket.path)
        descriptor = accept4(hub->second_socket.descriptor, NULL, NULL, SOCK_NONBLOCK | SOCK_CLOEXEC);
    hub->cannot_accept = descriptor < 0 && errno != EAGAIN;
    if (descriptor >= 0)
        admit(hub, descriptor);
    return descriptor >= 0;
}

static void hang_up(sky_mcp_connection *client)
{
    sky_mcp_connection_free(client);
    close(client->input);
    free(client);
}

static void give_turns(sky_mcp_hub *hub)
{
    size_t kept = 0;
    for (size_t i = 0; i < hub->count; i++) {
        sky_mcp_connection *client = hub->clients[i];
        sky_mcp_connection_take_turn(client);
        if (sky_mcp_connection_is_over(client))
            hang_up(client);
        else
            hub->clients[kept++] = client;
    }
    hub->count = kept;
}

static bool has_work(const sky_mcp_hub *hub)
{
    for (size_t i = 0; i < hub->count; i++)
        if (sky_mcp_connection_has_work(hub->clients[i]))
            return true;
    return false;
}

void sky_mcp_hub_serve(sky_mcp_hub *hub, double seconds)
{
    double end = sky_real_time() + seconds;
    bool busy;
    do {
        busy = accept_one(hub);
        give_turns(hub);
    } while ((busy || has_work(hub)) && sky_real_time() < end);
}

/* The shorter of two times for poll, where a negative one is no limit. */
static int sooner(int milliseconds, int limit)
{
    return milliseconds < 0 || milliseconds > limit ? limit : milliseconds;
}

void sky_mcp_hub_wait(const sky_mcp_hub *hub, const struct pollfd *others, size_t other_count,
                      int milliseconds)
{
    assert(other_count <= SKY_MCP_MAX_OTHER_DESCRIPTORS);
    for (size_t i = 0; i < hub->count; i++) {
        double idle = sky_mcp_session_idle_seconds(&hub->clients[i]->session);
        if (idle > 0)
            milliseconds = sooner(milliseconds, (int)(idle * 1000) + 1);
    }
    if (has_work(hub))
        return;
    struct pollfd ends[MAX_ENDS];
    size_t count = 0;
    for (size_t i = 0; i < hub->count; i++, count += SKY_MCP_CONNECTION_ENDS)
        sky_mcp_connection_watch(hub->clients[i], &ends[count]);
    for (size_t i = 0; i < other_count; i++)
        ends[count++] = others[i];

    /* A client that cannot be accepted keeps the socket readable, which would end every sleep at once. */
    if (hub->cannot_accept) {
        milliseconds = sooner(milliseconds, ACCEPT_RETRY_MS);
    } else {
        ends[count++] = (struct pollfd){hub->socket.descriptor, POLLIN, 0};
        ends[count++] =
            (struct pollfd){hub->second_socket.path ? hub->second_socket.descriptor : -1, POLLIN, 0};
    }
    poll(ends, count, milliseconds);
}

void sky_mcp_hub_close(sky_mcp_hub *hub)
{
    sky_socket_close(&hub->socket);
    if (hub->second_socket.path)
        sky_socket_close(&hub->second_socket);
    while (hub->count > 0)
        hang_up(hub->clients[--hub->count]);
    sky_mcp_server_free(&hub->server);
}
