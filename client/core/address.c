#include "client/core/address.h"

#include "common/cli/options.h"
#include "common/text/unicode.h"

#include <stdio.h>
#include <string.h>

static bool parse_folded(const char *text, Address *address, Refusal *why) {
    const char *colon = strchr(text, ':');
    if (text[0] == '[' || (colon && strchr(colon + 1, ':') && !strchr(text, '/')))
        return refuse(why, REASON_BAD_ADDRESS,
                      "%s is an IPv6 address, and Ferry speaks only IPv4. Ask the host for an "
                      "address like 192.168.1.20.",
                      text);
    size_t size = strspn(text, "abcdefghijklmnopqrstuvwxyz0123456789.-_");
    if (size == 0 || size >= sizeof address->host || (text[size] && text[size] != ':') ||
        strchr(text, '/'))
        return refuse(why, REASON_BAD_ADDRESS,
                      "\"%s\" is not an address. Give a name or an IPv4 address, such as "
                      "192.168.1.20 or example.org:7458.",
                      text);
    uint32_t port = DEFAULT_PORT;
    if (colon && !parse_uint(colon + 1, 1, UINT16_MAX, &port))
        return refuse(why, REASON_BAD_ADDRESS,
                      "\"%s\" is not a port. Give a number from 1 to 65535 after the colon.",
                      colon + 1);
    address->port = (uint16_t)port;
    text_copy(address->host, size + 1, text);
    if (port == DEFAULT_PORT)
        snprintf(address->text, sizeof address->text, "%s", address->host);
    else
        snprintf(address->text, sizeof address->text, "%s:%u", address->host, address->port);
    return true;
}

bool address_parse(const char *typed, Address *address, Refusal *why) {
    /* Folding also mends the full-width digits and colon that some keyboards give. */
    Buffer folded = {0};
    text_fold(&folded, bytes_of_text(typed));
    bool parsed = parse_folded(buffer_text(&folded), address, why);
    buffer_free(&folded);
    return parsed;
}
