#include "server/net/lan_discovery.h"

#include "common/net/discovery.h"
#include "common/text/unicode.h"

#include <sodium.h>
#include <uv.h>

/* A laptop that hosts may move to another network. */
enum { NETWORKS_KEPT_MS = 10000 };

static const Rate ANSWERS = {.per_second = 500, .burst = 500};

Beacon beacon_make(const Settings *settings) {
    Beacon beacon = {.instance = randombytes_random()};
    const char *given = settings->server_name;
    char computer[UV_MAXHOSTNAMESIZE] = "Ferry";
    size_t size = sizeof computer;
    if (!given[0]) uv_os_gethostname(computer, &size);
    text_copy(beacon.name, sizeof beacon.name, given[0] ? given : computer);
    return beacon;
}

static bool is_neighbour(Beacon *beacon, uint32_t address, uint64_t now_ms) {
    if (!beacon->networks_read_ms || now_ms - beacon->networks_read_ms > NETWORKS_KEPT_MS) {
        beacon->networks = own_networks();
        beacon->networks_read_ms = now_ms;
    }
    return address_is_local(&beacon->networks, address);
}

void beacon_answer(Beacon *beacon, const ENetHost *host, Bytes datagram, const Lobby *lobby) {
    Message question;
    if (!discovery_read(datagram, MSG_DISCOVER, &question) ||
        !is_neighbour(beacon, host->receivedAddress.host, lobby->now_ms) ||
        !allowance_take(&beacon->answers, ANSWERS, 1, lobby->now_ms))
        return;
    Message here = {MSG_HERE, .here = {
                                  .token = question.discover.token,
                                  .instance = beacon->instance,
                                  .name = beacon->name,
                                  .oldest = PROTOCOL_OLDEST,
                                  .newest = PROTOCOL_NEWEST,
                                  .clients = lobby->connected,
                                  .rooms = (uint32_t)lobby->rooms.count,
                                  .has_password = lobby->settings->password[0] != 0,
                              }};
    Buffer answer = {0};
    if (discovery_write_answer(&answer, &here, datagram.size))
        enet_socket_send(host->socket, &host->receivedAddress,
                         &(ENetBuffer){.data = answer.data, .dataLength = answer.size}, 1);
    buffer_free(&answer);
}
