#include "client/core/net/url.h"

#include "common/cli/options.h"
#include "common/text/unicode.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static const char SCHEME[] = "ferry://";

static bool parse_normalized_host(const char *text, ServerUrl *address, Error *err) {
    const char *colon = strchr(text, ':');
    if (text[0] == '[' || (colon && strchr(colon + 1, ':') && !strchr(text, '/')))
        return error_set(err, REASON_BAD_ADDRESS,
                         "%s is an IPv6 address, and Ferry speaks only IPv4. Ask the host for an "
                         "address like 192.168.1.20.",
                         text);
    size_t size = strspn(text, "abcdefghijklmnopqrstuvwxyz0123456789.-_");
    if (size == 0 || size >= sizeof address->host || (text[size] && text[size] != ':') ||
        strchr(text, '/'))
        return error_set(err, REASON_BAD_ADDRESS,
                         "\"%s\" is not an address. Give a name or an IPv4 address, such as "
                         "192.168.1.20 or example.org:7458.",
                         text);
    uint32_t port = DEFAULT_PORT;
    if (colon && !parse_uint(colon + 1, 1, UINT16_MAX, &port))
        return error_set(err, REASON_BAD_ADDRESS,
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

/* Case folding also converts the full-width digits and colon that some keyboards produce. */
static bool parse_host(Bytes typed, ServerUrl *address, Error *err) {
    Buffer folded = {0};
    text_fold(&folded, typed);
    bool parsed = parse_normalized_host(buffer_text(&folded), address, err);
    buffer_free(&folded);
    return parsed;
}

/* A percent sign that begins no escape is kept, since the name may have been typed by hand. */
static bool parse_room(const char *path, ServerUrl *address, Error *err) {
    size_t size = 0, end = strlen(path);
    while (end > 0 && strchr("/ \t\r\n", path[end - 1])) end--;
    for (size_t at = 0; at < end && size < sizeof address->room; at++) {
        bool is_escape = path[at] == '%' && isxdigit((unsigned char)path[at + 1]) &&
                         isxdigit((unsigned char)path[at + 2]);
        char byte = path[at];
        if (is_escape) byte = (char)strtol((char[]){path[at + 1], path[at + 2], 0}, NULL, 16);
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
    return strncasecmp(typed + strspn(typed, " "), SCHEME, strlen(SCHEME)) == 0;
}

bool url_parse(const char *typed, ServerUrl *address, Error *err) {
    *address = (ServerUrl){.is_invitation = url_is_invitation(typed)};
    if (!address->is_invitation) return parse_host(bytes_of_text(typed), address, err);
    const char *host = strstr(typed, "//") + 2, *end = host + strcspn(host, "/");
    return parse_host((Bytes){(const uint8_t *)host, (size_t)(end - host)}, address, err) &&
           parse_room(*end ? end + 1 : end, address, err);
}

void url_write_invitation(const ServerUrl *server, const char *room, Buffer *out) {
    buffer_printf(out, "%s%s:%u/", SCHEME, server->host, server->port);
    for (const unsigned char *at = (const unsigned char *)room; *at; at++)
        buffer_printf(
            out, *at < 0x80 && (isalnum(*at) || *at == '-' || *at == '_') ? "%c" : "%%%02X", *at);
}
