#include "client/core/net/url.h"

#include "common/cli/options.h"
#include "common/math/hash.h"
#include "common/text/unicode.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

static bool explain_problem(AddressProblem problem, const char *text, Error *err) {
    if (problem == ADDRESS_HAS_BAD_IPV6)
        return error_set(err, REASON_BAD_ADDRESS,
                         "\"%s\" is not an address. An IPv6 address looks like 2001:db8::20, or "
                         "[2001:db8::20]:7458 with a port, and has no zone such as %%eth0.",
                         text);
    if (problem == ADDRESS_HAS_BAD_NUMBERS)
        return error_set(err, REASON_BAD_ADDRESS,
                         "\"%s\" is not an address. An IPv4 address is four numbers from 0 to 255, "
                         "such as 192.168.1.20, and a port follows a colon.",
                         text);
    return error_set(err, REASON_BAD_ADDRESS,
                     "\"%s\" is not an address. Give a name or an IPv4 address, such as "
                     "192.168.1.20 or example.org:7458, or the server's link.",
                     text);
}

static void write_host(const ServerUrl *url, Buffer *out) {
    buffer_printf(out, url->is_ipv6 ? "[%s]" : "%s", url->host);
}

/* One proxy may have several servers under different paths, each with a key of its own. */
static void set_names(ServerUrl *url) {
    Buffer text = {0};
    if (url->is_http) {
        url_write_link(url, &text);
    } else if (url->port == DEFAULT_PORT) {
        buffer_append_text(&text, url->host);
    } else {
        write_host(url, &text);
        buffer_printf(&text, ":%u", url->port);
    }
    text_copy(url->text, sizeof url->text, buffer_text(&text));
    buffer_free(&text);
    if (url->path.text[0])
        snprintf(url->pin_name, sizeof url->pin_name, "%s+%016" PRIx64, url->host,
                 hash_bytes(bytes_of_text(url->path.text)));
    else
        text_copy(url->pin_name, sizeof url->pin_name, url->host);
}

static bool set_server(const TypedAddress *typed, ServerUrl *url, Error *err) {
    uint32_t port = url->is_https ? HTTPS_PORT : url->is_http ? HTTP_PORT : DEFAULT_PORT;
    if (typed->port[0] && !parse_uint(typed->port, 1, UINT16_MAX, &port))
        return error_set(err, REASON_BAD_ADDRESS,
                         "\"%s\" is not a port. Give a number from 1 to 65535 after the colon.",
                         typed->port);
    url->port = (uint16_t)port;
    url->is_ipv6 = typed->is_ipv6;
    text_copy(url->host, sizeof url->host, typed->host);
    set_names(url);
    return true;
}

static bool read_invitation(const TypedAddress *typed, ServerUrl *url, Error *err) {
    url->is_invitation = true;
    return link_unescape(typed->path, url->link.room) ||
           error_set(err, REASON_BAD_ADDRESS,
                     "The room's name in that invitation is damaged. Ask for it again.");
}

static bool read_link(const TypedAddress *typed, const char *text, ServerUrl *url, Error *err) {
    Buffer path = {0};
    typed_address_write_path(typed, &path);
    bool is_read = link_read(buffer_bytes(&path), &url->path, &url->link, err);
    buffer_free(&path);
    const LinkTarget *link = &url->link;
    /* People leave out the scheme when they copy a link from a screen. Any other text with a slash
     * is more likely the name of a file. */
    bool has_target = link->room[0] || link->scene[0] || link->replay[0] || link->code[0];
    if (typed->scheme == SCHEME_NONE && typed->path.size > 0 && !has_target)
        return explain_problem(ADDRESS_IS_MALFORMED, text, err);
    /* Chat programs turn a bare address into http://HOST/, so that alone is still an address. */
    url->is_http = typed->path.size > 0 || (typed->scheme == SCHEME_HTTP && typed->port[0]);
    url->is_invitation = link->room[0] != 0;
    return is_read;
}

bool url_parse(const char *text, ServerUrl *url, Error *err) {
    TypedAddress typed = typed_address_read(text);
    *url = (ServerUrl){0};
    if (typed.problem) return explain_problem(typed.problem, text, err);
    if (typed.scheme == SCHEME_HTTPS)
        return error_set(err, REASON_BAD_ADDRESS,
                         "Only a browser can open an https link. Open it in one, or give the "
                         "server's own address, which may be %s, or its http link.",
                         typed.host);
    bool is_read = typed.scheme == SCHEME_FERRY ? read_invitation(&typed, url, err)
                                                : read_link(&typed, text, url, err);
    return is_read && set_server(&typed, url, err);
}

bool url_parse_page(const char *root, const char *rest, ServerUrl *url, Error *err) {
    TypedAddress typed = typed_address_read(root);
    *url = (ServerUrl){.is_http = true, .is_https = typed.scheme == SCHEME_HTTPS};
    if (typed.problem) return explain_problem(typed.problem, root, err);
    LinkTarget link;
    if (!link_read_path(typed.path, &url->path, err) || !set_server(&typed, url, err) ||
        !link_read(bytes_of_text(rest), &(LinkPath){0}, &link, err))
        return false;
    url->link = link;
    url->is_invitation = link.room[0] != 0;
    return true;
}

bool url_has_scheme(const char *typed) {
    return typed_address_read(typed).scheme != SCHEME_NONE;
}

bool url_is_loopback(const ServerUrl *url) {
    NetAddress address;
    if (!address_parse(url->host, 0, &address)) return strcmp(url->host, "localhost") == 0;
    return address_is_loopback(address) || address_is_any(address);
}

void url_copy_host(ServerUrl *url, const ServerUrl *other) {
    memcpy(url->host, other->host, sizeof url->host);
    url->is_ipv6 = other->is_ipv6;
    set_names(url);
}

void url_write_invitation(const ServerUrl *server, const char *room, Buffer *out) {
    buffer_append_text(out, "ferry://");
    write_host(server, out);
    buffer_printf(out, ":%u/", server->port);
    link_escape(room, out);
}

void url_write_link(const ServerUrl *server, Buffer *out) {
    link_write_root(server->is_https, server->host, server->port, &server->path, out);
}
