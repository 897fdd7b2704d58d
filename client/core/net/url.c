#include "client/core/net/url.h"

#include "common/cli/options.h"
#include "common/net/typed_address.h"
#include "common/text/unicode.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool explain_problem(const TypedAddress *typed, const char *text, Error *err) {
    if (typed->problem == ADDRESS_IS_IPV6)
        return error_set(err, REASON_BAD_ADDRESS,
                         "%s is an IPv6 address, and Ferry speaks only IPv4. Ask the host for an "
                         "address like 192.168.1.20.",
                         text);
    if (typed->problem == ADDRESS_HAS_BAD_NUMBERS)
        return error_set(err, REASON_BAD_ADDRESS,
                         "\"%s\" is not an address. An IPv4 address is four numbers from 0 to 255, "
                         "such as 192.168.1.20, and a port follows a colon.",
                         text);
    return error_set(err, REASON_BAD_ADDRESS,
                     "\"%s\" is not an address. Give a name or an IPv4 address, such as "
                     "192.168.1.20 or example.org:7458.",
                     text);
}

static bool set_host_and_port(const TypedAddress *typed, ServerUrl *address, Error *err) {
    uint32_t port = DEFAULT_PORT;
    if (typed->port[0] && !parse_uint(typed->port, 1, UINT16_MAX, &port))
        return error_set(err, REASON_BAD_ADDRESS,
                         "\"%s\" is not a port. Give a number from 1 to 65535 after the colon.",
                         typed->port);
    address->port = (uint16_t)port;
    text_copy(address->host, sizeof address->host, typed->host);
    if (port == DEFAULT_PORT)
        snprintf(address->text, sizeof address->text, "%s", address->host);
    else
        snprintf(address->text, sizeof address->text, "%s:%u", address->host, address->port);
    return true;
}

/* A percent sign that begins no escape is kept, since the name may have been typed by hand. */
static bool parse_room(Bytes path, ServerUrl *address, Error *err) {
    size_t size = 0;
    for (size_t at = 0; at < path.size && size < sizeof address->room; at++) {
        const uint8_t *next = path.data + at;
        bool is_escape =
            next[0] == '%' && at + 2 < path.size && isxdigit(next[1]) && isxdigit(next[2]);
        char byte = (char)next[0];
        if (is_escape) byte = (char)strtol((char[]){(char)next[1], (char)next[2], 0}, NULL, 16);
        address->room[size++] = byte;
        at += is_escape ? 2 : 0;
    }
    if (size < sizeof address->room &&
        text_is_printable((Bytes){(const uint8_t *)address->room, size}))
        return true;
    return error_set(err, REASON_BAD_ADDRESS,
                     "The room's name in that invitation is damaged. Ask for it again.");
}

bool url_is_invitation(const char *typed) {
    return typed_address_read(typed).is_invitation;
}

bool url_parse(const char *text, ServerUrl *address, Error *err) {
    TypedAddress typed = typed_address_read(text);
    *address = (ServerUrl){.is_invitation = typed.is_invitation};
    if (typed.problem) return explain_problem(&typed, text, err);
    return set_host_and_port(&typed, address, err) && parse_room(typed.room, address, err);
}

void url_write_invitation(const ServerUrl *server, const char *room, Buffer *out) {
    buffer_printf(out, "ferry://%s:%u/", server->host, server->port);
    for (const unsigned char *at = (const unsigned char *)room; *at; at++)
        buffer_printf(
            out, *at < 0x80 && (isalnum(*at) || *at == '-' || *at == '_') ? "%c" : "%%%02X", *at);
}
