#include "server/http/server.h"

#include "common/cli/options.h"
#include "common/json/writer.h"
#include "common/net/typed_address.h"
#include "server/base/log.h"
#include "server/base/os_posix.h"
#include "server/fleet/directory.h"
#include "server/lobby/room_list.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>

enum { MAX_CONNECTIONS = 64, STALL_SECONDS = 10 };

/* ---- Routes. Each appends its body, and returns the HTTP status. ---- */

static unsigned write_health(const Gateway *gateway, Buffer *body) {
    const char *trouble = server_storage_trouble(gateway->server);
    bool is_stopping = gateway->stopping || fleet_is_draining(&gateway->server->fleet);
    if (is_stopping)
        buffer_append_text(body, "The server is stopping.\n");
    else if (trouble[0])
        buffer_printf(body, "Nothing can be stored, as %s.\n", trouble);
    else
        buffer_append_text(body, "ok\n");
    return is_stopping || trouble[0] ? MHD_HTTP_SERVICE_UNAVAILABLE : MHD_HTTP_OK;
}

static void add_room(void *list, const RoomListing *room) {
    const Message *listed = &room->listed;
    cJSON *entry = json_add_object(list);
    cJSON_AddStringToObject(entry, "name", listed->listed_room.name);
    cJSON_AddStringToObject(entry, "scene", listed->listed_room.scene);
    cJSON_AddStringToObject(entry, "mode", mode_name(listed->listed_room.mode));
    cJSON_AddNumberToObject(entry, "players", listed->listed_room.players);
    cJSON_AddNumberToObject(entry, "spectators", listed->listed_room.spectators);
    cJSON_AddNumberToObject(entry, "seats", listed->listed_room.seats);
    cJSON_AddBoolToObject(entry, "password", listed->listed_room.has_password);
}

static unsigned write_rooms(const Gateway *gateway, Buffer *body) {
    if (gateway->server->fleet.directories[false].has_failed) {
        buffer_append_text(body, "{\"message\":\"The rooms cannot be read from the database.\"}\n");
        return MHD_HTTP_SERVICE_UNAVAILABLE;
    }
    cJSON *list = cJSON_CreateArray();
    rooms_for_each_listed(gateway->server, add_room, list);
    json_write_compact(body, list);
    buffer_append_byte(body, '\n');
    cJSON_Delete(list);
    return MHD_HTTP_OK;
}

static void write_header(Buffer *out, const char *type, const char *name, const char *help) {
    buffer_printf(out, "# HELP ferry_%s %s\n# TYPE ferry_%s %s\n", name, help, name, type);
}

static void write_number(Buffer *out, const char *type, const char *name, const char *help,
                         uint64_t value) {
    write_header(out, type, name, help);
    buffer_printf(out, "ferry_%s %" PRIu64 "\n", name, value);
}

static void write_histogram(Buffer *out, const char *name, const char *help,
                            const Histogram *histogram) {
    write_header(out, "histogram", name, help);
    uint64_t cumulative = 0;
    for (size_t i = 0; i < BUCKET_COUNT; i++) {
        cumulative += histogram->in_bucket[i];
        buffer_printf(out, "ferry_%s_bucket{le=\"%g\"} %" PRIu64 "\n", name,
                      (double)bucket_nanoseconds[i] / 1e9, cumulative);
    }
    buffer_printf(out, "ferry_%s_bucket{le=\"+Inf\"} %" PRIu64 "\n", name, histogram->count);
    buffer_printf(out, "ferry_%s_sum %.9f\n", name, (double)histogram->nanoseconds / 1e9);
    buffer_printf(out, "ferry_%s_count %" PRIu64 "\n", name, histogram->count);
}

static void write_population(const Gateway *gateway, Buffer *out) {
    uint64_t rooms = rooms_count(gateway->server), players = 0, spectators = 0, on_websocket = 0;
    for (size_t i = 0; i < gateway->connections.count; i++) {
        const Connection *connection = gateway->connections.items[i];
        const Session *session = connection->session;
        on_websocket += session && connection->link.peer->transport == gateway->websocket;
        if (session && session->member && !session->member->away)
            ++*(session_has_seat(session) ? &players : &spectators);
    }
    write_number(out, "gauge", "clients", "Clients that are logged in.",
                 gateway->server->connected);
    write_number(out, "gauge", "websocket_clients", "Those of them that use a WebSocket.",
                 on_websocket);
    write_number(out, "gauge", "players", "Clients that have a seat.", players);
    write_number(out, "gauge", "spectators", "Clients that are in a room without one.", spectators);
    write_number(out, "gauge", "rooms", "Rooms, those that wait for their people included.", rooms);
}

static void write_traffic(const Gateway *gateway, Buffer *out) {
    static const Transport unused;
    const Transport *udp = gateway->udp ? gateway->udp : &unused, *websocket = gateway->websocket;
    write_number(out, "counter", "received_bytes_total", "Bytes received, by UDP and WebSocket.",
                 udp->received.bytes + websocket->received.bytes);
    write_number(out, "counter", "sent_bytes_total", "Bytes sent, by UDP and WebSocket.",
                 udp->sent.bytes + websocket->sent.bytes);
    write_number(out, "counter", "websocket_received_bytes_total", "Bytes received by WebSocket.",
                 websocket->received.bytes);
    write_number(out, "counter", "websocket_sent_bytes_total", "Bytes sent by WebSocket.",
                 websocket->sent.bytes);
    write_number(out, "counter", "received_datagrams_total", "UDP datagrams received.",
                 udp->received.datagrams);
    write_number(out, "counter", "sent_datagrams_total", "UDP datagrams sent.",
                 udp->sent.datagrams);
}

static void write_fleet(const Fleet *fleet, Buffer *out) {
    write_number(out, "gauge", "fleet_nodes", "Nodes that had a lease at this one's last renewal.",
                 fleet->nodes.count);
    write_number(out, "counter", "redirects_total", "Clients that were sent to another node.",
                 fleet->redirects);
    write_number(out, "counter", "takeovers_total",
                 "Rooms and classes that were taken over from a node without a lease.",
                 fleet->takeovers);
    write_number(out, "counter", "lost_claims_total",
                 "Rooms and classes that another node has taken from this one.",
                 fleet->lost_claims);
}

static unsigned write_metrics(const Gateway *gateway, Buffer *out) {
    const Metrics *metrics = &gateway->server->metrics;
    const DbWorker *db = gateway->server->db;
    write_header(out, "gauge", "build_info", "Always 1.");
    buffer_append_text(out, "ferry_build_info{version=\"" FERRY_VERSION "\"} 1\n");
    write_population(gateway, out);
    write_traffic(gateway, out);
    write_header(out, "counter", "refusals_total",
                 "Commands, joins and connections that were refused.");
    for (Reason reason = 0; reason < REASON_COUNT; reason++)
        buffer_printf(out, "ferry_refusals_total{reason=\"%s\"} %" PRIu64 "\n", reason_name(reason),
                      metrics->errors[reason]);
    write_number(out, "counter", "dropped_log_lines_total", "Lines that were left out of the log.",
                 log_dropped_lines());
    write_histogram(out, "tick_duration_seconds", "How long a tick took.", &metrics->tick_time);
    write_histogram(out, "tick_lateness_seconds", "How long after its time a tick began.",
                    &metrics->tick_lateness);
    write_histogram(out, "commit_duration_seconds", "How long a write to the database took.",
                    &db->commit_time);
    write_number(out, "counter", "failed_commits_total", "Writes to the database that failed.",
                 db->failures);
    write_number(out, "gauge", "storage_healthy", "1 unless the last write failed.",
                 !server_storage_trouble(gateway->server)[0]);
    if (fleet_is_on(&gateway->server->fleet)) write_fleet(&gateway->server->fleet, out);
    return MHD_HTTP_OK;
}

static const struct HttpRoute {
    const char *path, *content_type;
    unsigned (*write)(const Gateway *gateway, Buffer *body);
} routes[] = {
    {"/healthz", "text/plain; charset=utf-8", write_health},
    {"/rooms", "application/json", write_rooms},
    {"/metrics", "text/plain; version=0.0.4; charset=utf-8", write_metrics},
};

/* ---- Serving ---- */

static enum MHD_Result on_request(void *context, struct MHD_Connection *connection,
                                  const HttpRequest *request) {
    HttpServer *http = context;
    const struct HttpRoute *route = routes, *end = routes + COUNT_OF(routes);
    while (route < end && strcmp(route->path, request->path) != 0) route++;
    if (route == end)
        return http_respond(
            connection, MHD_HTTP_NOT_FOUND,
            http_response_copy("text/plain",
                               bytes_of_text("There are /healthz, /rooms and /metrics.\n")));
    if (strcmp(request->method, "GET") != 0 && strcmp(request->method, "HEAD") != 0)
        return http_respond(connection, MHD_HTTP_METHOD_NOT_ALLOWED,
                            http_response_copy("text/plain", bytes_of_text("Use GET.\n")));
    http->refresh(http->daemon.poll.loop);
    if (route->write == write_rooms && !directory_is_fresh(&http->gateway->server->fleet, false)) {
        if (request->is_complete)
            http_daemon_postpone(&http->daemon, http_connection_of(connection));
        return MHD_YES;
    }
    Buffer body = {0};
    unsigned status = route->write(http->gateway, &body);
    struct MHD_Response *response =
        body.failed ? NULL : http_response_copy(route->content_type, buffer_bytes(&body));
    buffer_free(&body);
    return http_respond(connection, status, response);
}

static bool parse_address(const char *text, NetAddress *address, Error *err) {
    TypedAddress typed = typed_address_read(text);
    const char *host = strcmp(typed.host, "localhost") ? typed.host : "127.0.0.1";
    uint32_t port;
    if (!typed.problem && !typed.is_invitation && parse_uint(typed.port, 0, UINT16_MAX, &port) &&
        address_parse(host, (uint16_t)port, address) && !address->is_ipv6)
        return true;
    return error_set(
        err, REASON_BAD_ADDRESS,
        "--http is '%s', and must be an IPv4 address and a port, such as 127.0.0.1:9458.", text);
}

bool http_open(HttpServer *http, const char *address, uv_loop_t *uv, Error *err) {
    NetAddress bound = {0};
    if (!address[0]) return true;
    if (!parse_address(address, &bound, err)) return false;
    int listener = os_listen_tcp(&bound);
    if (listener < 0)
        return error_set(err, REASON_SYSTEM,
                         "HTTP cannot be served on %s: %s. Choose another address with --http.",
                         address, strerror(errno));
    http->daemon =
        (HttpDaemon){on_request, .context = http, .stall_seconds = STALL_SECONDS,
                     .connections = {.max = MAX_CONNECTIONS, .max_per_address = MAX_CONNECTIONS}};
    if (!http_daemon_start(&http->daemon, listener, uv, err)) return false;
    log_line(LOG_INFO, "serving HTTP on %s", address_with_port(bound).text);
    return true;
}

void http_close(HttpServer *http) {
    http_daemon_stop(&http->daemon);
}
