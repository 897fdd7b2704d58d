#include "server/banner.h"

#include "common/net/address.h"
#include "server/base/log.h"

#include <stdio.h>

void banner_print(const Gateway *gateway) {
    const ENetAddress *address = &gateway->host->address;
    char host[16] = "";
    enet_address_get_host_ip(address, host, sizeof host);
    printf("listening on %s:%u\n", host, address->port);
    printf("key fingerprint: %s\n", key_fingerprint(&gateway->keys->public_key).text);

    LocalAddresses own = local_addresses(address->host, address->port);
    printf("\n%s can join with:\n", own.only_loopback ? "People on this computer" : "Others");
    for (size_t i = 0; i < own.count; i++) printf("  ferry %s\n", own.items[i].text);
    printf("  ferryctl play %s    (in a terminal)\n", own.items[0].text);
    if (gateway->server->settings->password[0]) printf("They will need the password.\n");
    if (!own.only_loopback)
        printf(
            "From the internet, they need UDP port %u forwarded here, and your public address.\n",
            address->port);
    printf("Press Ctrl-C to stop.\n");
    fflush(stdout);
    log_line(LOG_INFO, "ferryd %s is listening on %s:%u", FERRY_VERSION, host, address->port);
}
