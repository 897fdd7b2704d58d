#include "server/web/request.h"

#include <microhttpd.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

/* The versions of libmicrohttpd do not agree on a name for this status. */
enum { CONTENT_TOO_LARGE = 413 };

/* ---- Headers ---- */

static const char *const header_names[HEADER_COUNT] = {
    [HEADER_HOST] = "Host",
    [HEADER_ORIGIN] = "Origin",
    [HEADER_FORWARDED_FOR] = "X-Forwarded-For",
    [HEADER_CONTENT_LENGTH] = "Content-Length",
    [HEADER_TRANSFER_ENCODING] = "Transfer-Encoding",
    [HEADER_ACCEPT_ENCODING] = "Accept-Encoding",
    [HEADER_IF_NONE_MATCH] = "If-None-Match",
    [HEADER_CONNECTION] = "Connection",
    [HEADER_UPGRADE] = "Upgrade",
    [HEADER_WEBSOCKET_KEY] = "Sec-WebSocket-Key",
    [HEADER_WEBSOCKET_VERSION] = "Sec-WebSocket-Version",
};

static Bytes trim(Bytes text) {
    while (text.size > 0 && (text.data[0] == ' ' || text.data[0] == '\t'))
        text = bytes_after(text, 1);
    while (text.size > 0 && (text.data[text.size - 1] == ' ' || text.data[text.size - 1] == '\t'))
        text.size--;
    return text;
}

void web_request_add_header(WebRequest *request, const char *name, const char *value) {
    for (size_t i = 0; i < HEADER_COUNT; i++) {
        if (strcasecmp(name, header_names[i]) != 0) continue;
        if (request->has_header[i]) buffer_append_byte(&request->headers[i], ',');
        buffer_append(&request->headers[i], trim(bytes_of_text(value)));
        request->has_header[i] = true;
        request->is_out_of_memory |= request->headers[i].failed;
    }
}

void web_request_free(WebRequest *request) {
    for (size_t i = 0; i < HEADER_COUNT; i++) buffer_free(&request->headers[i]);
}

static const char *header(const WebRequest *request, WebHeader name) {
    return buffer_text(&request->headers[name]);
}

/* Removes and returns what follows the last separator, or all the text if it has none. */
static Bytes take_last(Bytes *text, char separator) {
    size_t start = text->size;
    while (start > 0 && text->data[start - 1] != (uint8_t)separator) start--;
    Bytes last = bytes_after(*text, start);
    text->size = start > 0 ? start - 1 : 0;
    return last;
}

static bool is_word(Bytes text, const char *word) {
    return text.size == strlen(word) && strncasecmp((const char *)text.data, word, text.size) == 0;
}

static bool lists(const WebRequest *request, WebHeader name, const char *word) {
    for (Bytes rest = bytes_of_text(header(request, name)); rest.size > 0;)
        if (is_word(trim(take_last(&rest, ',')), word)) return true;
    return false;
}

/* A coding is refused by a weight of zero, as in "gzip;q=0.0". */
static bool accepts_gzip(const WebRequest *request) {
    bool accepts_any = false;
    for (Bytes rest = bytes_of_text(header(request, HEADER_ACCEPT_ENCODING)); rest.size > 0;) {
        Bytes coding = trim(take_last(&rest, ',')), weight = {0};
        if (coding.size > 0 && memchr(coding.data, ';', coding.size))
            weight = trim(take_last(&coding, ';'));
        bool is_accepted = weight.size == 0;
        for (size_t i = 0; i < weight.size; i++)
            is_accepted |= weight.data[i] >= '1' && weight.data[i] <= '9';
        if (is_word(trim(coding), "gzip")) return is_accepted;
        if (is_word(trim(coding), "*")) accepts_any = is_accepted;
    }
    return accepts_any;
}

static bool refuse(WebAnswer *answer, unsigned status, const char *refusal) {
    answer->action = WEB_REFUSE;
    answer->status = status;
    answer->refusal = refusal;
    return false;
}

/* ---- Who is asking ---- */

/* Some proxies add the client's port, and then put an IPv6 address in brackets. */
static bool read_hop(Bytes text, NetAddress *address) {
    WebHost host;
    if (text.size == 0) return false;
    if (!web_host_read(text, &host))
        snprintf(host.name, sizeof host.name, "%.*s", (int)text.size, (const char *)text.data);
    return address_parse(host.name, host.port, address);
}

/* Each proxy appends the address that it heard from. So the list is believed from the right, up to
 * the first address that is not a trusted proxy's. The client may have made up the rest. */
static bool find_client(const WebRequest *request, const Settings *settings, WebAnswer *answer) {
    Bytes hops = bytes_of_text(header(request, HEADER_FORWARDED_FOR));
    while (hops.size > 0 && address_ranges_have(&settings->proxies, answer->client))
        if (!read_hop(trim(take_last(&hops, ',')), &answer->client))
            return refuse(answer, MHD_HTTP_BAD_REQUEST,
                          "The proxy's X-Forwarded-For does not end with an IP address.");
    return true;
}

/* Nobody on the internet can make such a name stand for an address of their choice. */
static bool is_local_name(const WebHost *host) {
    static const char *const domains[] = {".local", ".lan", ".test", ".internal", ".home.arpa"};
    size_t size = strlen(host->name);
    for (size_t i = 0; i < COUNT_OF(domains); i++) {
        size_t ending = strlen(domains[i]);
        if (size > ending && strcmp(host->name + size - ending, domains[i]) == 0) return true;
    }
    return host->is_address || !strchr(host->name, '.');
}

static bool is_private(NetAddress address) {
    static const LocalNetworks none;
    return address_is_local(&none, address);
}

static bool is_advertised(const WebHost *host, const Fleet *fleet) {
    WebHost advertised;
    return web_host_read(bytes_of_text(fleet->self.address), &advertised) &&
           strcmp(host->name, advertised.name) == 0;
}

/* In DNS rebinding, a foreign page reaches a private server by having its own name stand for the
 * server's address. Such a page can also write X-Forwarded-For, so the peer counts too. */
static bool check_host(const WebRequest *request, const Settings *settings, const Fleet *fleet,
                       WebAnswer *answer) {
    if (!web_host_read(bytes_of_text(header(request, HEADER_HOST)), &answer->host))
        return refuse(answer, MHD_HTTP_BAD_REQUEST, "The request must name one valid Host.");
    if ((!is_private(request->peer) && !is_private(answer->client)) ||
        is_local_name(&answer->host) || is_advertised(&answer->host, fleet) ||
        strcmp(answer->host.name, settings->parsed_public_url.host.name) == 0)
        return true;
    return refuse(answer, MHD_HTTP_FORBIDDEN,
                  "This server does not answer to that name. Use its IP address, or ask its host "
                  "to set public_url to a link with that name.");
}

static bool has_origin(const WebUrl *origin, const WebHost *host, uint16_t port) {
    return strcmp(origin->host.name, host->name) == 0 && origin->host.port == port;
}

/* No site on the internet can have such an origin. */
static bool is_local_origin(const WebUrl *origin) {
    NetAddress address;
    return address_parse(origin->host.name, 0, &address) ? is_private(address)
                                                         : is_local_name(&origin->host);
}

/* A node's page is at its URL and on its own port. That port may have been opened by a name that
 * the node does not advertise: by a local one such as localhost, or by the one that this request
 * uses. */
static bool is_page_of(const FleetNode *node, const WebUrl *origin, const WebHost *asked) {
    WebUrl url;
    WebHost own;
    if (web_url_read(node->url, &url)) return false;
    if (origin->is_https == url.is_https && has_origin(origin, &url.host, url.host.port))
        return true;
    return !origin->is_https && web_host_read(bytes_of_text(node->address), &own) &&
           (has_origin(origin, &own, own.port) || has_origin(origin, asked, own.port) ||
            (is_local_origin(origin) && origin->host.port == own.port));
}

/* A page outlives the node that served it. */
static bool is_page_of_fleet(const Fleet *fleet, const WebUrl *origin, const WebHost *asked) {
    const FleetNodeList *lists[] = {&fleet->nodes, &fleet->past_nodes};
    for (size_t list = 0; list < COUNT_OF(lists); list++)
        for (size_t i = 0; i < lists[list]->count; i++)
            if (is_page_of(&lists[list]->items[i], origin, asked)) return true;
    return false;
}

/* A browser lets any page open a WebSocket anywhere, but says which page it is. */
static bool check_origin(const WebRequest *request, const Settings *settings, const Fleet *fleet,
                         WebAnswer *answer) {
    if (!request->has_header[HEADER_ORIGIN]) return true;
    const WebUrl *public_url = &settings->parsed_public_url;
    const WebHost *host = &answer->host;
    WebUrl origin;
    if (!web_url_read(header(request, HEADER_ORIGIN), &origin) && !origin.path[0] &&
        (has_origin(&origin, host, host->port ? host->port : web_url_default_port(&origin)) ||
         (origin.is_https == public_url->is_https &&
          has_origin(&origin, &public_url->host, public_url->host.port)) ||
         is_page_of_fleet(fleet, &origin, host)))
        return true;
    return refuse(answer, MHD_HTTP_FORBIDDEN,
                  "The Origin is not this server's own page. Behind a proxy, set public_url.");
}

/* ---- What is asked for ---- */

static bool check_form(const WebRequest *request, WebAnswer *answer) {
    if (strcmp(request->method, "GET") != 0 && strcmp(request->method, "HEAD") != 0)
        return refuse(answer, MHD_HTTP_METHOD_NOT_ALLOWED, "Use GET.");
    const char *length = header(request, HEADER_CONTENT_LENGTH);
    if (length[strspn(length, "0")] || request->has_header[HEADER_TRANSFER_ENCODING])
        return refuse(answer, CONTENT_TOO_LARGE, "A request may not have a body.");
    bool is_path = request->target[0] == '/';
    for (const char *at = request->target; *at; at++)
        is_path &= (uint8_t)*at > ' ' && *at != '\x7F';
    return is_path || refuse(answer, MHD_HTTP_BAD_REQUEST, "The request must name a path.");
}

static bool skip_prefix(Bytes *text, const char *prefix) {
    size_t size = strlen(prefix);
    if (text->size < size || memcmp(text->data, prefix, size) != 0) return false;
    *text = bytes_after(*text, size);
    return true;
}

static bool is_dot_segment(Bytes segment) {
    size_t dots = 0;
    while (skip_prefix(&segment, ".") || skip_prefix(&segment, "%2e") ||
           skip_prefix(&segment, "%2E"))
        dots++;
    return segment.size == 0 && (dots == 1 || dots == 2);
}

/* Escapes are left as they are, so a slash in a room's name is not taken for a separator. But a
 * proxy that removes its path may also decode them, while the browser still shows them. */
static const SiteFile *find_file(const Site *site, Bytes path, bool may_be_decoded) {
    if (!skip_prefix(&path, "/")) return NULL;
    if (path.size == 0) return &site->pages[0];
    if (!skip_prefix(&path, "r/") && !skip_prefix(&path, "c/") && !skip_prefix(&path, "s/") &&
        !skip_prefix(&path, "replay/"))
        return site_find(site, path);
    bool ends_in_slash = path.size > 0 && path.data[path.size - 1] == '/';
    path.size -= ends_in_slash;
    if (path.size == 0 || (!may_be_decoded && memchr(path.data, '/', path.size))) return NULL;
    while (path.size > 0)
        if (is_dot_segment(take_last(&path, '/'))) return NULL;
    return &site->pages[ends_in_slash ? 2 : 1];
}

static void send_file(const WebRequest *request, const SiteFile *file, WebAnswer *answer) {
    answer->action = WEB_SEND_FILE;
    answer->file = file;
    answer->is_gzipped = file->is_gzipped && accepts_gzip(request);
    snprintf(answer->etag, sizeof answer->etag, "\"%s%s\"", file->hash,
             answer->is_gzipped ? "-gzip" : "");
    /* A tag is in quotes, so a search finds it in a list, and also where a proxy has added W/. */
    const char *known = header(request, HEADER_IF_NONE_MATCH);
    bool is_known = strstr(known, answer->etag) || strcmp(known, "*") == 0;
    answer->status = is_known ? MHD_HTTP_NOT_MODIFIED : MHD_HTTP_OK;
}

/* The key is 16 bytes in base 64. */
static bool is_websocket_key(const char *key) {
    size_t digits = strspn(key, "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/");
    return digits == 22 && strcmp(key + digits, "==") == 0;
}

static bool check_handshake(const WebRequest *request, WebAnswer *answer) {
    if (strcmp(request->method, "GET") != 0 || strcmp(request->version, "HTTP/1.1") != 0 ||
        !lists(request, HEADER_CONNECTION, "upgrade") ||
        !lists(request, HEADER_UPGRADE, "websocket"))
        return refuse(answer, MHD_HTTP_UPGRADE_REQUIRED,
                      "This is Ferry's WebSocket. A proxy must use HTTP/1.1 for it, and pass on "
                      "the headers Upgrade and Connection.");
    if (strcmp(header(request, HEADER_WEBSOCKET_VERSION), "13") != 0)
        return refuse(answer, MHD_HTTP_UPGRADE_REQUIRED, "Sec-WebSocket-Version must be 13.");
    return is_websocket_key(header(request, HEADER_WEBSOCKET_KEY)) ||
           refuse(answer, MHD_HTTP_BAD_REQUEST, "Sec-WebSocket-Key must be 16 bytes in base 64.");
}

/* Returns false if there is nothing at the path, which starts at the site's root. */
static bool route(const WebRequest *request, const Settings *settings, const Site *site, Bytes path,
                  WebAnswer *answer) {
    bool lacks_prefix =
        settings->parsed_public_url.path[0] && path.data == (const uint8_t *)request->target;
    const SiteFile *file = find_file(site, path, lacks_prefix);
    if (path.size == 0) {
        answer->action = WEB_ADD_SLASH;
        answer->status = MHD_HTTP_FOUND;
    } else if (bytes_equal(path, bytes_of_text("/ws"))) {
        answer->action = WEB_UPGRADE;
        answer->status = MHD_HTTP_SWITCHING_PROTOCOLS;
    } else if (file) {
        send_file(request, file, answer);
    }
    return answer->status != 0;
}

WebAnswer web_request_answer(const WebRequest *request, const Settings *settings,
                             const Fleet *fleet, const Site *site) {
    WebAnswer answer = {.client = request->peer, .is_in_fleet = fleet_is_on(fleet)};
    if (!check_form(request, &answer) || !find_client(request, settings, &answer) ||
        !check_host(request, settings, fleet, &answer))
        return answer;
    /* A proxy may or may not remove the path of public_url. */
    Bytes path = {(const uint8_t *)request->target, strcspn(request->target, "?")}, rest = path;
    bool has_prefix = skip_prefix(&rest, settings->parsed_public_url.path);
    if (!(has_prefix && route(request, settings, site, rest, &answer)) &&
        !route(request, settings, site, path, &answer))
        refuse(&answer, MHD_HTTP_NOT_FOUND, "There is no such page. Check the link.");
    if (answer.action == WEB_UPGRADE && check_origin(request, settings, fleet, &answer))
        check_handshake(request, &answer);
    return answer;
}
