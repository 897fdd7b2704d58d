#include "server/http/routes.h"

#include "common/json/writer.h"
#include "server/lobby/rooms.h"

#include <inttypes.h>
#include <microhttpd.h>
#include <string.h>

static unsigned write_health(const Gateway *gateway, Buffer *body) {
    const DbWorker *disk = gateway->server->db;
    if (gateway->stopping)
        buffer_append_text(body, "The server is stopping.\n");
    else if (disk->is_failing)
        buffer_printf(body, "Nothing can be stored, as %s.\n", disk->last_error.message);
    else
        buffer_append_text(body, "ok\n");
    return gateway->stopping || disk->is_failing ? MHD_HTTP_SERVICE_UNAVAILABLE : MHD_HTTP_OK;
}

static void add_room(void *list, const Message *listed) {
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
    uint64_t so_far = 0;
    for (size_t i = 0; i < BUCKET_COUNT; i++) {
        so_far += histogram->in_bucket[i];
        buffer_printf(out, "ferry_%s_bucket{le=\"%g\"} %" PRIu64 "\n", name,
                      (double)bucket_nanoseconds[i] / 1e9, so_far);
    }
    buffer_printf(out, "ferry_%s_bucket{le=\"+Inf\"} %" PRIu64 "\n", name, histogram->count);
    buffer_printf(out, "ferry_%s_sum %.9f\n", name, (double)histogram->nanoseconds / 1e9);
    buffer_printf(out, "ferry_%s_count %" PRIu64 "\n", name, histogram->count);
}

static void count_room(void *count, const Message *listed) {
    (void)listed;
    ++*(uint64_t *)count;
}

static void write_population(const Gateway *gateway, Buffer *out) {
    uint64_t rooms = 0, players = 0, spectators = 0;
    for (size_t i = 0; i < gateway->connections.count; i++) {
        const Session *session = gateway->connections.items[i]->session;
        if (session && session->member && !session->member->away)
            ++*(session_has_seat(session) ? &players : &spectators);
    }
    rooms_for_each_listed(gateway->server, count_room, &rooms);
    write_number(out, "gauge", "clients", "Clients that are logged in.",
                 gateway->server->connected);
    write_number(out, "gauge", "players", "Clients that have a seat.", players);
    write_number(out, "gauge", "spectators", "Clients that are in a room without one.", spectators);
    write_number(out, "gauge", "rooms", "Rooms, those that wait for their people included.", rooms);
}

static unsigned write_metrics(const Gateway *gateway, Buffer *out) {
    const Metrics *metrics = &gateway->server->metrics;
    const Transport *transport = gateway->transport;
    const DbWorker *disk = gateway->server->db;
    write_header(out, "gauge", "build_info", "Always 1.");
    buffer_append_text(out, "ferry_build_info{version=\"" FERRY_VERSION "\"} 1\n");
    write_population(gateway, out);
    write_number(out, "counter", "received_bytes_total", "UDP payload received.",
                 transport->received.bytes);
    write_number(out, "counter", "sent_bytes_total", "UDP payload sent.", transport->sent.bytes);
    write_number(out, "counter", "received_datagrams_total", "Datagrams received.",
                 transport->received.datagrams);
    write_number(out, "counter", "sent_datagrams_total", "Datagrams sent.",
                 transport->sent.datagrams);
    write_header(out, "counter", "refusals_total",
                 "Commands, joins and connections that were refused.");
    for (Reason reason = 0; reason < REASON_COUNT; reason++)
        buffer_printf(out, "ferry_refusals_total{reason=\"%s\"} %" PRIu64 "\n", reason_name(reason),
                      metrics->errors[reason]);
    write_histogram(out, "tick_duration_seconds", "How long a tick took.", &metrics->tick_time);
    write_histogram(out, "tick_lateness_seconds", "How long after its time a tick began.",
                    &metrics->tick_lateness);
    write_histogram(out, "commit_duration_seconds", "How long a write to the database took.",
                    &disk->commit_time);
    write_number(out, "counter", "failed_commits_total", "Writes to the database that failed.",
                 disk->failures);
    write_number(out, "gauge", "storage_healthy", "1 unless the last write failed.",
                 !disk->is_failing);
    return MHD_HTTP_OK;
}

const HttpRoute *http_find_route(const char *path) {
    static const HttpRoute pages[] = {
        {"/healthz", "text/plain; charset=utf-8", write_health},
        {"/rooms", "application/json", write_rooms},
        {"/metrics", "text/plain; version=0.0.4; charset=utf-8", write_metrics},
    };
    for (size_t i = 0; i < COUNT_OF(pages); i++)
        if (strcmp(pages[i].path, path) == 0) return &pages[i];
    return NULL;
}
