#include "server/net/enet/lan_discovery.h"

#include "common/net/discovery.h"
#include "common/text/unicode.h"

#include <sodium.h>
#include <uv.h>

/* The networks are read again after this long, because a laptop may move to another one. */
enum { NETWORKS_KEPT_MS = 10000 };

static const Rate reply_rate = {.per_second = 500, .burst = 500};

LanDiscovery lan_discovery_init(const Settings *settings) {
    LanDiscovery discovery = {.instance = randombytes_random()};
    const char *given = settings->server_name;
    char computer[UV_MAXHOSTNAMESIZE] = "Ferry";
    size_t size = sizeof computer;
    if (!given[0]) uv_os_gethostname(computer, &size);
    text_copy(discovery.name, sizeof discovery.name, given[0] ? given : computer);
    return discovery;
}

static bool is_on_lan(LanDiscovery *discovery, NetAddress address, uint64_t now_ms) {
    if (!discovery->networks_read_ms || now_ms - discovery->networks_read_ms > NETWORKS_KEPT_MS) {
        discovery->networks = local_networks();
        discovery->networks_read_ms = now_ms;
    }
    return address_is_local(&discovery->networks, address);
}

void lan_discovery_reply(LanDiscovery *discovery, const ENetHost *host, Bytes datagram,
                         const Server *server) {
    Message request;
    if (!discovery_read(datagram, MSG_DISCOVER, &request) ||
        !is_on_lan(discovery, address_from_enet(host->receivedAddress), server->now_ms) ||
        !token_bucket_take(&discovery->replies, reply_rate, 1, server->now_ms))
        return;
    Message here = {MSG_DISCOVER_REPLY,
                    .here = {.token = request.discover.token,
                             .instance = discovery->instance,
                             .name = discovery->name,
                             .oldest = PROTOCOL_OLDEST,
                             .newest = PROTOCOL_NEWEST,
                             .clients = server->connected,
                             .rooms = (uint32_t)server->rooms.count,
                             .has_password = server->settings->password[0] != 0}};
    Buffer reply = {0};
    if (discovery_write_reply(&reply, &here, datagram.size))
        enet_socket_send(host->socket, &host->receivedAddress,
                         &(ENetBuffer){.data = reply.data, .dataLength = reply.size}, 1);
    buffer_free(&reply);
}
