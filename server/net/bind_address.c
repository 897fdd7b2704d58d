#include "server/net/bind_address.h"

#include "common/net/typed_address.h"

#include <string.h>

bool bind_address_resolve(const Settings *settings, AddressList *found, Error *err) {
    /* "0" is the usual short way to ask for every address. */
    TypedAddress typed =
        typed_address_read(strcmp(settings->bind, "0") ? settings->bind : "0.0.0.0");
    if (typed.port[0])
        return error_set(err, REASON_BAD_ADDRESS,
                         "--bind takes an address alone. Give the port with --port.");
    *found = (AddressList){0};
    if (!typed.problem && !typed.is_invitation)
        *found = address_lookup(typed.host, (uint16_t)settings->port);
    return found->count > 0 ||
           error_set(err, REASON_BAD_ADDRESS,
                     "\"%s\" is not an address. Bind one such as 0.0.0.0, or :: for IPv6 as well.",
                     settings->bind);
}
