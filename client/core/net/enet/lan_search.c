#include "client/core/net/lan_search.h"

#include "client/core/os/os_posix.h"
#include "common/net/discovery.h"
#include "common/net/enet/udp_transport.h"
#include "common/text/i18n.h"
#include "common/text/unicode.h"

#include <sodium.h>

/* Wi-Fi does not resend lost broadcasts, so a single round would often miss a server. */
enum { ROUNDS = 4, ROUND_MS = 300, SEARCH_MS = 1500, MAX_FOUND = 256, MAX_READS = 512 };

static void stop(LanSearch *search) {
    if (search->is_running) enet_socket_destroy(search->socket);
    search->is_running = false;
}

void lan_search_free(LanSearch *search) {
    stop(search);
    free(search->found.items);
    *search = (LanSearch){0};
}

bool lan_search_start(LanSearch *search, uint16_t port, Error *err) {
    lan_search_free(search);
    *search = (LanSearch){
        .socket = enet_socket_create(ENET_SOCKET_TYPE_DATAGRAM),
        .port = port,
        .token = randombytes_random(),
        .started_ms = os_now_ms(),
    };
    search->is_running = search->socket != ENET_SOCKET_NULL;
    if (search->is_running &&
        enet_socket_set_option(search->socket, ENET_SOCKOPT_NONBLOCK, 1) == 0 &&
        enet_socket_set_option(search->socket, ENET_SOCKOPT_BROADCAST, 1) == 0)
        return true;
    stop(search);
    return error_set(err, REASON_SYSTEM,
                     "This computer does not allow a search. Type the address.");
}

static void broadcast_request(const LanSearch *search) {
    Buffer request = {0};
    discovery_write_request(&request, search->token);
    ENetBuffer data = {.data = request.data, .dataLength = request.size};
    ENetAddress address = {.port = search->port};
    enet_address_set_host_ip(&address, "127.0.0.1");
    enet_socket_send(search->socket, &address, &data, 1);
    LocalNetworks networks = local_networks();
    for (size_t i = 0; i < networks.count; i++) {
        address.host = networks.items[i].address | ~networks.items[i].mask;
        enet_socket_send(search->socket, &address, &data, 1);
    }
    buffer_free(&request);
}

static void add_server(LanSearch *search, NetAddress from, const Message *reply) {
    FoundServer server = {
        .address = address_text(from),
        .instance = reply->here.instance,
        .clients = reply->here.clients,
        .rooms = reply->here.rooms,
        .has_password = reply->here.has_password,
        .is_compatible =
            reply->here.oldest <= PROTOCOL_NEWEST && reply->here.newest >= PROTOCOL_OLDEST,
        .is_loopback = address_is_loopback(from),
    };
    text_copy(server.name, sizeof server.name, reply->here.name);
    for (size_t i = 0; i < search->found.count; i++) {
        FoundServer *known = &search->found.items[i];
        if (known->instance != server.instance) continue;
        /* Prefer an address that is not loopback, since the user can pass it on to others. */
        if (known->is_loopback) *known = server;
        return;
    }
    if (search->found.count < MAX_FOUND) (void)LIST_PUSH(search->found, server);
}

void lan_search_update(LanSearch *search) {
    if (!search->is_running) return;
    for (int reads = 0; reads < MAX_READS; reads++) {
        uint8_t datagram[WIRE_MTU];
        ENetAddress from;
        ENetBuffer into = {.data = datagram, .dataLength = sizeof datagram};
        int size = enet_socket_receive(search->socket, &from, &into, 1);
        if (size == 0) break;
        Message reply;
        if (size > 0 &&
            discovery_read((Bytes){datagram, (size_t)size}, MSG_DISCOVER_REPLY, &reply) &&
            reply.here.token == search->token)
            add_server(search, address_from_enet(from), &reply);
    }
    uint64_t elapsed = os_now_ms() - search->started_ms;
    if (search->rounds < ROUNDS && elapsed >= (uint64_t)search->rounds * ROUND_MS) {
        search->rounds++;
        broadcast_request(search);
    } else if (elapsed >= SEARCH_MS) {
        stop(search);
    }
}

void lan_search_describe(const FoundServer *server, Buffer *out) {
    buffer_printf(out, ngettext("%u connected, %u room", "%u connected, %u rooms", server->rooms),
                  server->clients, server->rooms);
    if (server->has_password) buffer_append_text(out, _(", with a password"));
    if (!server->is_compatible) buffer_append_text(out, _(", another version"));
}
