#include "server/web/server.h"

#include "common/net/websocket/handshake.h"
#include "server/base/limits.h"
#include "server/base/log.h"
#include "server/base/os_posix.h"
#include "server/net/websocket/websocket_server.h"
#include "server/web/response.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_PORT_TRIES = 50,
    /* For the database, the UDP sockets, the admin socket and the monitoring port. */
    RESERVED_DESCRIPTORS = 320,
    MIN_SHARED_DESCRIPTORS = 64,
    /* What the system holds for a connection that does not read. */
    MAX_UNSENT_BYTES = 32 << 10,
};

/* ---- Upgrading ---- */

typedef struct {
    WebServer *web;
    int socket;
} LentSocket;

static void release_socket(void *context) {
    LentSocket *lent = context;
    os_close_socket(lent->socket);
    lent->web->sockets--;
    free(lent);
}

/* The transport gets a descriptor of its own, so libmicrohttpd keeps no memory for a player. */
static void on_upgraded(void *context, struct MHD_Connection *connection, void *request,
                        const char *early, size_t early_size, MHD_socket socket,
                        struct MHD_UpgradeResponseHandle *upgrade) {
    (void)request;
    WebServer *web = context;
    LentSocket *lent = malloc(sizeof *lent);
    int own = lent ? os_duplicate_socket(socket) : -1;
    if (own >= 0) {
        *lent = (LentSocket){web, own};
        web->sockets++;
        websocket_server_adopt(web->gateway->websocket,
                               &(UpgradedSocket){own, http_connection_of(connection)->client,
                                                 (Bytes){(const uint8_t *)early, early_size},
                                                 release_socket, lent});
        web->wake(web->daemon.poll.loop);
    } else {
        free(lent);
    }
    http_daemon_end_upgrade(&web->daemon, connection, upgrade);
}

static struct MHD_Response *upgrade_response(WebServer *web, const WebRequest *request) {
    struct MHD_Response *response = MHD_create_response_for_upgrade(on_upgraded, web);
    if (!response) return NULL;
    const char *key = buffer_text(&request->headers[HEADER_WEBSOCKET_KEY]);
    MHD_add_response_header(response, "Upgrade", "websocket");
    MHD_add_response_header(response, "Sec-WebSocket-Accept", websocket_accept(key).text);
    return response;
}

/* ---- Answering ---- */

static enum MHD_Result refuse(struct MHD_Connection *connection, unsigned status,
                              const char *text) {
    return http_respond(connection, status, web_refusal_response(status, text));
}

/* A banned address may still open the WebSocket, through which its program is told of the ban. */
static enum MHD_Result grant(WebServer *web, struct MHD_Connection *connection,
                             const WebRequest *request, const WebAnswer *answer) {
    const Server *server = web->gateway->server;
    HttpConnection *record = http_connection_of(connection);
    if (answer->action == WEB_UPGRADE) {
        if (web->gateway->stopping)
            return refuse(connection, MHD_HTTP_SERVICE_UNAVAILABLE, "The server is stopping.");
        if (web->sockets >= web->max_sockets)
            return refuse(connection, MHD_HTTP_SERVICE_UNAVAILABLE, "The server is full.");
        record->client = answer->client;
        return http_respond(connection, answer->status, upgrade_response(web, request));
    }
    const Ban *ban = bans_find(&server->bans, BAN_LOGIN, ip_limits_key(answer->client).text);
    Error err;
    if (ban && !ban_error(ban, &err)) return refuse(connection, MHD_HTTP_FORBIDDEN, err.message);
    return http_respond(connection, answer->status,
                        answer->action == WEB_ADD_SLASH
                            ? web_add_slash_response(request->target, server->settings)
                            : web_file_response(answer, server->settings, &web->daemon, record));
}

/* These are the requests that may mean that the host has a setting to add. */
static void log_advice(WebServer *web, const WebRequest *request, const WebAnswer *answer) {
    const Settings *settings = web->gateway->server->settings;
    if (answer->status == MHD_HTTP_FORBIDDEN)
        log_rate_limited(LOG_WARNING, "%s: refused Host \"%s\" with Origin \"%.100s\": %s",
                         address_host(answer->client).text, answer->host.name,
                         buffer_text(&request->headers[HEADER_ORIGIN]), answer->refusal);
    if (web->has_warned_of_proxy || !request->has_header[HEADER_FORWARDED_FOR] ||
        !address_is_local(&(LocalNetworks){0}, request->peer) ||
        address_ranges_have(&settings->proxies, request->peer))
        return;
    web->has_warned_of_proxy = true;
    log_line(LOG_WARNING,
             "%s sends X-Forwarded-For, which is ignored; if that is your proxy, name it in "
             "trusted_proxies, or all its players share one address for limits and bans",
             address_host(request->peer).text);
}

static enum MHD_Result add_header(void *request, enum MHD_ValueKind kind, const char *name,
                                  const char *value) {
    (void)kind;
    web_request_add_header(request, name, value ? value : "");
    return MHD_YES;
}

/* A refusal comes before any body is read, and so closes the connection. */
static enum MHD_Result on_request(void *context, struct MHD_Connection *connection,
                                  const HttpRequest *head) {
    WebServer *web = context;
    const HttpConnection *record = http_connection_of(connection);
    WebRequest request = {record->peer, head->method, buffer_text(&record->target),
                          .version = head->version};
    web->has_served = true;
    MHD_get_connection_values(connection, MHD_HEADER_KIND, add_header, &request);
    enum MHD_Result result = MHD_NO;
    if (!request.is_out_of_memory) {
        const Server *server = web->gateway->server;
        WebAnswer answer =
            web_request_answer(&request, server->settings, &server->fleet, &web->site);
        log_advice(web, &request, &answer);
        if (answer.action == WEB_REFUSE)
            result = refuse(connection, answer.status, answer.refusal);
        else
            result = head->is_complete ? grant(web, connection, &request, &answer) : MHD_YES;
    }
    web_request_free(&request);
    return result;
}

/* ---- Opening and closing ---- */

void web_rest(WebServer *web) {
    if (!web->has_served || web->daemon.connections.open.count > 0) return;
    web->has_served = false;
    site_trim(&web->site);
    os_release_free_memory();
}

static void on_last_closed(void *context) {
    WebServer *web = context;
    web->has_served = true;
    if (gateway_is_idle(web->gateway)) web_rest(web);
}

/* Connections must never take the descriptors that the database needs. */
static void share_descriptors(WebServer *web, int listener, const Settings *settings) {
    size_t sockets = websocket_server_max_sockets(settings) + MAX_CLOSING_CONNECTIONS;
    size_t reserved = RESERVED_DESCRIPTORS + MAX_CLOSING_CONNECTIONS;
    size_t wanted = reserved + MAX_WEB_CONNECTIONS + sockets,
           limit = os_raise_descriptor_limit(wanted);
    os_reserve_descriptors(listener, limit < wanted ? limit : wanted);
    size_t connections = MAX_WEB_CONNECTIONS;
    if (limit < wanted) {
        size_t shared =
            limit > reserved + MIN_SHARED_DESCRIPTORS ? limit - reserved : MIN_SHARED_DESCRIPTORS;
        if (sockets > shared * 2 / 3) sockets = shared * 2 / 3;
        if (connections > shared - sockets) connections = shared - sockets;
        sockets = shared - connections;
    }
    if (sockets < settings->max_clients)
        log_line(LOG_WARNING,
                 "the system allows %zu open files, which is enough for %zu browsers; for more, "
                 "raise the limit (ulimit -n) to %zu",
                 limit, sockets, wanted);
    web->max_sockets = sockets;
    web->daemon.connections = (HttpConnections){connections, MAX_WEB_CONNECTIONS_PER_ADDRESS,
                                                .proxies = &settings->proxies};
}

static void explain_listen_failure(WebServer *web, int error) {
    uint16_t port = web->gateway->address.port;
    if (error == EADDRINUSE)
        error_set(&web->problem, REASON_SYSTEM,
                  "TCP port %u is already in use, by another program or by --http. Free it, or "
                  "choose another port with --port.",
                  port);
    else if (error == EADDRNOTAVAIL)
        error_set(&web->problem, REASON_SYSTEM,
                  "%s is not an address of this computer. Bind one that is, or :: for all.",
                  address_host(web->gateway->address).text);
    else
        error_set(&web->problem, REASON_SYSTEM, "TCP cannot be served at %s: %s.",
                  address_with_port(web->gateway->address).text, strerror(error));
}

/* Leaves `listener` at -1 if only TCP has failed. */
static bool listen_beside_udp(WebServer *web, int *listener, Error *err) {
    Gateway *gateway = web->gateway;
    for (int tries = 1; (*listener = os_listen_tcp(&gateway->address)) < 0; tries++) {
        if (errno != EADDRINUSE || gateway->server->settings->port != 0 ||
            tries == MAX_PORT_TRIES) {
            explain_listen_failure(web, errno);
            *err = web->problem;
            return gateway->udp != NULL;
        }
        gateway_free(gateway);
        if (!gateway_open(gateway, err)) return false;
    }
    return true;
}

bool web_open(WebServer *web, uv_loop_t *uv, Error *err) {
    Server *server = web->gateway->server;
    int listener = -1;
    if (!server->settings->web) return true;
    if (!listen_beside_udp(web, &listener, err)) return false;
    if (listener < 0) {
        log_line(LOG_WARNING, "serving UDP alone, so browsers cannot join: %s",
                 web->problem.message);
        web->gateway->address = web->gateway->udp->address;
        return true;
    }
    os_limit_unsent_bytes(listener, MAX_UNSENT_BYTES);
    web->daemon = (HttpDaemon){on_request, on_last_closed, web, .stall_seconds = WEB_STALL_SECONDS};
    share_descriptors(web, listener, server->settings);
    Buffer folder = {0};
    site_default_folder(&folder);
    web->is_listening = http_daemon_start(&web->daemon, listener, uv, err) &&
                        site_load(&web->site, buffer_text(&folder), err);
    buffer_free(&folder);
    server->has_web = web->is_listening && web->site.has_client;
    server->web_addresses = local_addresses(web->gateway->address);
    return web->is_listening;
}

void web_close(WebServer *web) {
    gateway_free(web->gateway);
    http_daemon_stop(&web->daemon);
    site_free(&web->site);
}
