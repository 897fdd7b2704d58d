/* Parses and writes the ways to name a server: HOST[:PORT] as a user types it, an invitation,
 * ferry://HOST[:PORT]/ROOM, or a link of the server's page. common/net/typed_address.h says which
 * forms are read, and common/net/link.h what a link can open. A ServerUrl is a plain value. */
#pragma once

#include "common/base/error.h"
#include "common/net/link.h"

typedef struct {
    char host[254]; /* lower case; an IPv6 address has no brackets */
    uint16_t port;
    bool is_ipv6;
    bool is_http;  /* it is a link, so only the WebSocket is used */
    bool is_https; /* only a browser's own page can be; `is_http` is then set too */
    LinkPath path; /* a proxy's path; the WebSocket is at this followed by "/ws" */
    /* The server alone, for display. It parses to the same server, and omits the default port. */
    char text[480];
    /* What the server's key is pinned under, with the port. It is safe in a file's name. */
    char pin_name[272];
    bool is_invitation; /* it is ferry:// or a room's link, neither of which makes a room */
    LinkTarget link;
} ServerUrl;

bool url_parse(const char *text, ServerUrl *url, Error *err);

/* Parses a browser's own location. `root` is the whole URL of the site's root, which may be https,
 * and `rest` is what follows it, such as "r/main?spectate". If only `rest` is at fault, this
 * returns false with the server filled in and an empty `link`. */
bool url_parse_page(const char *root, const char *rest, ServerUrl *url, Error *err);

/* Whether the text begins ferry://, http:// or https://. */
bool url_has_scheme(const char *typed);

/* Whether the host is `localhost` or a loopback address. */
bool url_is_loopback(const ServerUrl *url);

/* Changes the host to that of `other`, and keeps the rest. */
void url_copy_host(ServerUrl *url, const ServerUrl *other);

void url_write_invitation(const ServerUrl *server, const char *room, Buffer *out);

/* Appends the link of the server's page, which ends in a slash. */
void url_write_link(const ServerUrl *server, Buffer *out);
