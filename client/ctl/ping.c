/* `ferryctl ping` checks that a server answers, and prints its fingerprint. */
#include "client/core/net/server_connection.h"
#include "client/ctl/output.h"
#include "client/ctl/subcommands.h"

#include <stdio.h>
#include <stdlib.h>

enum { TIMEOUT_MS = 4000 };

/* If this ping is lost, the connection's own keep-alive pings bring a pong. */
static bool await_pong(ServerConnection *connection, Error *err) {
    for (Timeout timeout = {0};; server_connection_wait(connection, false, DEFAULT_POLL_MS)) {
        ConnectionEvent event = server_connection_receive(connection, err);
        if (event == CONNECTION_FAILED) return false;
        SecureLink *link = server_connection_link(connection);
        if (event == CONNECTION_OPENED) secure_link_send(link, &(Message){.type = MSG_PING});
        for (Message message; link && secure_link_next(link, &message);)
            if (message.type == MSG_PONG) return true;
        if (!timeout_check(&timeout, connection, "answered a ping", err)) return false;
        server_connection_flush(connection);
    }
}

static void print_result(const ServerConnection *connection, bool as_json) {
    if (!as_json) {
        printf("%s answers. Its key's fingerprint is %s.\n", connection->def.address.text,
               connection->offered.text);
        return;
    }
    cJSON *result = cJSON_CreateObject();
    cJSON_AddStringToObject(result, "address", connection->def.address.text);
    cJSON_AddStringToObject(result, "fingerprint", connection->offered.text);
    print_json(result);
}

int run_ping(int argc, char **argv) {
    const Usage usage = json_only_usage(
        "ferryctl ping", "HOST[:PORT]",
        "Shakes hands with a server, to see that it is alive. It needs no password or\n"
        "profile, takes no client's place, and remembers nothing.");
    Arguments arguments;
    int result = options_parse(&usage, argc, argv, &arguments);
    if (result != KEEP_RUNNING) return result;
    Error err;
    if (!net_init(&err)) return print_connection_error(usage.program, &err);
    ServerConnectionDef def = {.timeout_ms = TIMEOUT_MS};
    ServerConnection connection;
    if (!url_parse(arguments.operands[0], &def.address, &err) ||
        !server_connection_open(&connection, &def, &err))
        return print_connection_error(usage.program, &err);
    bool answered = await_pong(&connection, &err);
    if (answered) print_result(&connection, arguments.values[0] != NULL);
    server_connection_close(&connection);
    return answered ? EXIT_SUCCESS : print_connection_error(usage.program, &err);
}
