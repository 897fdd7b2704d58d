#include "server/fleet/advertise.h"

#include "common/base/utf8.h"
#include "common/net/typed_address.h"

/* For a wildcard, the first of this computer's addresses is that of the default route. */
static NetAddress own_address(NetAddress bound) {
    NetAddress own = bound;
    if (address_is_any(bound))
        typed_address_read_numeric(local_addresses(bound).items[0].text, &own);
    own.port = bound.port;
    return own;
}

void advertise_node(const Settings *settings, NetAddress bound, bool has_web, FleetNode *node) {
    Buffer address = {0}, url = {0};
    if (settings->advertise[0])
        buffer_printf(&address, "%s:%u", settings->advertise,
                      settings->advertised_port ? settings->advertised_port : bound.port);
    else
        buffer_append_text(&address, address_with_port(own_address(bound)).text);
    if (settings->public_url[0])
        buffer_append_text(&url, settings->public_url);
    else
        buffer_printf(&url, "http://%s", buffer_text(&address));
    text_copy(node->address, sizeof node->address, buffer_text(&address));
    text_copy(node->url, sizeof node->url, has_web ? buffer_text(&url) : "");
    buffer_free(&address);
    buffer_free(&url);
}
