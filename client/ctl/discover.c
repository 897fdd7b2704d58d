/* `ferryctl discover` lists the servers on the local network. */
#include "client/core/net/lan_search.h"
#include "client/core/os/os_posix.h"
#include "client/ctl/output.h"
#include "client/ctl/subcommands.h"
#include "common/json/writer.h"
#include "common/net/transport.h"

#include <stdio.h>
#include <stdlib.h>

enum { OPTION_PORT, OPTION_JSON, OPTION_COUNT, MAX_SLEEP_MS = 50 };

static void print_as_json(const LanSearch *search) {
    cJSON *list = cJSON_CreateArray();
    for (size_t i = 0; i < search->found.count; i++) {
        const FoundServer *server = &search->found.items[i];
        cJSON *entry = json_add_object(list);
        cJSON_AddStringToObject(entry, "address", server->address.text);
        cJSON_AddStringToObject(entry, "name", server->name);
        cJSON_AddNumberToObject(entry, "clients", server->clients);
        cJSON_AddNumberToObject(entry, "rooms", server->rooms);
        cJSON_AddBoolToObject(entry, "password", server->has_password);
        cJSON_AddBoolToObject(entry, "compatible", server->is_compatible);
    }
    print_json(list);
}

static void print_as_text(const LanSearch *search) {
    if (search->found.count == 0)
        printf("No server answered on UDP port %u of this network. A firewall on this computer or "
               "the host's may be blocking the search. Ask the host for the address.\n",
               search->port);
    for (size_t i = 0; i < search->found.count; i++) {
        const FoundServer *server = &search->found.items[i];
        Buffer details = {0};
        lan_search_describe(server, &details);
        printf("%s: %s, %s.\n", server->address.text, server->name, buffer_text(&details));
        buffer_free(&details);
    }
}

int run_discover(int argc, char **argv) {
    const Option rows[OPTION_COUNT] = {
        [OPTION_PORT] = {"port", "N", "The UDP port to ask on (default: 7458)"},
        [OPTION_JSON] = json_option,
    };
    const Usage usage = {"ferryctl discover",
                         "",
                         "Finds servers on the local network, by broadcast.",
                         rows,
                         OPTION_COUNT,
                         0,
                         0};
    Arguments arguments;
    int result = options_parse(&usage, argc, argv, &arguments);
    if (result != KEEP_RUNNING) return result;
    uint32_t port = DEFAULT_PORT;
    const char *given = arguments.values[OPTION_PORT];
    if (given && !parse_uint(given, 1, UINT16_MAX, &port))
        return cli_usage_error(usage.program, "--port is '%s', and must be from 1 to 65535.",
                               given);

    LanSearch search = {0};
    Error err;
    if (!net_init(&err) || !lan_search_start(&search, (uint16_t)port, &err))
        return print_connection_error(usage.program, &err);
    for (lan_search_update(&search); search.is_running; lan_search_update(&search))
        os_poll(&search.socket, 1, false, MAX_SLEEP_MS);
    (arguments.values[OPTION_JSON] ? print_as_json : print_as_text)(&search);
    lan_search_free(&search);
    return EXIT_SUCCESS;
}
