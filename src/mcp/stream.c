/* A server with one client, on a pair of file descriptors. */
#include "mcp/connection.h"

static void wait_for_work(const sky_mcp_connection *connection, const sky_studio *studio)
{
    struct pollfd ends[SKY_MCP_CONNECTION_ENDS];
    sky_mcp_connection_watch(connection, ends);
    if (!sky_mcp_connection_has_work(connection) && !sky_studio_is_busy(studio))
        poll(ends, SKY_COUNT(ends), -1);
}

bool sky_mcp_serve(sky_mcp_server *server, sky_mcp_options options, int input, int output, sky_error *err)
{
    if (input < 0 || output < 0)
        return sky_fail(err, SKY_ERR_INVALID_ARGUMENTS, "a file descriptor cannot be negative");
    sky_mcp_connection connection = {{.server = server, .client.options = options}, input, output};
    while (!sky_mcp_connection_is_over(&connection)) {
        sky_studio_work(&server->workspace->studio);
        wait_for_work(&connection, &server->workspace->studio);
        sky_mcp_connection_take_turn(&connection);
    }
    sky_mcp_connection_free(&connection);

    if (connection.failure)
        return sky_fail(err, SKY_ERR_IO, "the connection to the client failed: %s",
                        strerror(connection.failure));
    return true;
}
