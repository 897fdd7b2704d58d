#include "server/web/response.h"

#include <stdlib.h>
#include <string.h>

enum { BLOCK_SIZE = 32 << 10 };

static const char POLICY[] =
    "default-src 'none'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";
static const char PAGE_POLICY[] =
    "script-src 'self' 'wasm-unsafe-eval'; style-src 'self'; img-src 'self'; connect-src 'self'";

/* ---- The body of a file ---- */

typedef struct {
    HttpDaemon *daemon;
    HttpConnection *connection;
    const SiteFile *file;
    bool must_inflate;
} Body;

static ssize_t read_block(void *context, uint64_t offset, char *out, size_t capacity) {
    const Body *body = context;
    if (!http_daemon_take_turn(body->daemon, body->connection)) return 0;
    Bytes content = body->must_inflate ? gzip_read(body->file->reader, (size_t)offset + capacity)
                                       : buffer_bytes(&body->file->content);
    if (content.size <= offset) return MHD_CONTENT_READER_END_WITH_ERROR;
    Bytes rest = bytes_after(content, (size_t)offset);
    size_t size = rest.size < capacity ? rest.size : capacity;
    memcpy(out, rest.data, size);
    return (ssize_t)size;
}

/* ---- Headers ---- */

/* Older versions of Safari do not count the page's own WebSocket as 'self'. A policy has no way to
 * name an IPv6 address, or a name with an underscore. */
static void allow_websocket(Buffer *policy, const char *scheme, const WebHost *host) {
    if (!host->name[0] || strpbrk(host->name, ":_")) return;
    buffer_printf(policy, " %s://%s", scheme, host->name);
    if (host->port) buffer_printf(policy, ":%u", host->port);
}

static bool confine(struct MHD_Response *response, const char *policy) {
    return MHD_add_response_header(response, "Content-Security-Policy", policy) &&
           MHD_add_response_header(response, "Referrer-Policy", "no-referrer") &&
           MHD_add_response_header(response, "Cross-Origin-Resource-Policy", "same-origin");
}

/* A page's policy is fixed when it loads, so it could not name a node that is added later. */
static bool confine_page(struct MHD_Response *response, const WebAnswer *answer,
                         const WebUrl *public_url) {
    Buffer policy = {0};
    buffer_printf(&policy, "%s; %s", POLICY, PAGE_POLICY);
    if (answer->is_in_fleet) {
        buffer_append_text(&policy, " ws: wss:");
    } else {
        allow_websocket(&policy, "ws", &answer->host);
        allow_websocket(&policy, "wss", &answer->host);
        allow_websocket(&policy, public_url->is_https ? "wss" : "ws", &public_url->host);
    }
    bool is_confined = !policy.failed && confine(response, buffer_text(&policy));
    buffer_free(&policy);
    return is_confined;
}

/* "no-cache" lets a browser keep the file, as long as it asks each time whether it has changed. */
static bool describe_file(struct MHD_Response *response, const WebAnswer *answer) {
    return MHD_add_response_header(response, "Content-Type", answer->file->content_type) &&
           MHD_add_response_header(response, "Cache-Control", "no-cache") &&
           MHD_add_response_header(response, "ETag", answer->etag) &&
           MHD_add_response_header(response, "Vary", "Accept-Encoding") &&
           (!answer->is_gzipped || MHD_add_response_header(response, "Content-Encoding", "gzip"));
}

static struct MHD_Response *keep_if(bool is_whole, struct MHD_Response *response) {
    if (!is_whole && response) MHD_destroy_response(response);
    return is_whole ? response : NULL;
}

/* ---- Responses ---- */

struct MHD_Response *web_file_response(const WebAnswer *answer, const Settings *settings,
                                       HttpDaemon *daemon, HttpConnection *connection) {
    const SiteFile *file = answer->file;
    Body *body = malloc(sizeof *body);
    if (!body) return NULL;
    *body =
        (Body){daemon, connection, file, .must_inflate = file->is_gzipped && !answer->is_gzipped};
    size_t size = body->must_inflate ? file->plain_size : file->content.size;
    struct MHD_Response *response = MHD_create_response_from_callback(
        size, size < BLOCK_SIZE ? size + 1 : BLOCK_SIZE, read_block, body, free);
    if (!response) free(body);
    return keep_if(response && describe_file(response, answer) &&
                       confine_page(response, answer, &settings->parsed_public_url),
                   response);
}

struct MHD_Response *web_refusal_response(unsigned status, const char *text) {
    Buffer body = {0};
    buffer_printf(&body, "%s\n", text);
    struct MHD_Response *response =
        http_response_copy("text/plain; charset=utf-8", buffer_bytes(&body));
    buffer_free(&body);
    if (response && status == MHD_HTTP_UPGRADE_REQUIRED) {
        MHD_add_response_header(response, "Upgrade", "websocket");
        MHD_add_response_header(response, "Sec-WebSocket-Version", "13");
    }
    return keep_if(response && confine(response, POLICY), response);
}

struct MHD_Response *web_add_slash_response(const char *target, const Settings *settings) {
    Buffer location = {0};
    buffer_printf(&location, "%s/%s", settings->parsed_public_url.path,
                  target + strcspn(target, "?"));
    struct MHD_Response *response = web_refusal_response(MHD_HTTP_FOUND, "The page has moved.");
    bool is_whole = response && !location.failed &&
                    MHD_add_response_header(response, "Location", buffer_text(&location));
    buffer_free(&location);
    return keep_if(is_whole, response);
}
