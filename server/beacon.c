#include "server/beacon.h"

#include "common/link/addresses.h"
#include "common/link/discovery.h"
#include "common/text/unicode.h"

#include <sodium.h>
#include <uv.h>

/* A laptop that hosts may move to another network. */
enum { NETWORKS_KEPT_MS = 10000 };

static struct {
    const Gateway *gateway;
    char name[MAX_NAME + 1];
    uint32_t instance;
    Networks networks;
    uint64_t networks_read_ms;
} beacon;

static bool is_neighbour(uint32_t address) {
    uint64_t now_ms = beacon.gateway->lobby->now_ms;
    if (!beacon.networks_read_ms || now_ms - beacon.networks_read_ms > NETWORKS_KEPT_MS) {
        beacon.networks = own_networks();
        beacon.networks_read_ms = now_ms;
    }
    return address_is_local(&beacon.networks, address);
}

static Message describe_server(uint32_t token) {
    const Gateway *gateway = beacon.gateway;
    uint32_t clients = 0;
    for (size_t i = 0; i < gateway->connections.count; i++)
        clients += gateway->connections.items[i]->session != NULL;
    return (Message){MSG_HERE, .here = {
                                   .token = token,
                                   .instance = beacon.instance,
                                   .name = beacon.name,
                                   .oldest = PROTOCOL_OLDEST,
                                   .newest = PROTOCOL_NEWEST,
                                   .clients = clients,
                                   .rooms = (uint32_t)gateway->lobby->rooms.count,
                                   .has_password = gateway->lobby->settings->password[0] != 0,
                               }};
}

/* Giving 1 keeps the datagram from ENet. */
static int intercept(ENetHost *host, ENetEvent *event) {
    (void)event;
    Bytes datagram = {host->receivedData, host->receivedDataLength};
    Message question;
    if (!discovery_read(datagram, MSG_DISCOVER, &question)) return 0;
    if (beacon.gateway->stopping || !is_neighbour(host->receivedAddress.host)) return 1;
    Message here = describe_server(question.discover.token);
    Buffer answer = {0};
    if (discovery_write_answer(&answer, &here, datagram.size))
        enet_socket_send(host->socket, &host->receivedAddress,
                         &(ENetBuffer){.data = answer.data, .dataLength = answer.size}, 1);
    buffer_free(&answer);
    return 1;
}

void beacon_attach(Gateway *gateway) {
    const char *given = gateway->lobby->settings->server_name;
    char computer[UV_MAXHOSTNAMESIZE] = "Ferry";
    size_t size = sizeof computer;
    if (!given[0]) uv_os_gethostname(computer, &size);
    text_copy(beacon.name, sizeof beacon.name, given[0] ? given : computer);
    beacon.gateway = gateway;
    beacon.instance = randombytes_random();
    gateway->host->intercept = intercept;
}
