#include "client/ctl/query.h"

#include <stdlib.h>

/* The timeout restarts after this many bytes, so that a long replay can arrive on a slow link. */
enum { PROGRESS_BYTES = 64 << 10 };

static void on_class_event(Query *query, const Event *event) {
    bool is_reply = event->type == EVENT_CLASS_REPLY && event->number == query->request;
    /* Deleting a class succeeds, and then signs everyone out of it. */
    if (query->is_answered && !query->error.reason[0]) return;
    if (!is_reply && event->type != EVENT_CLASS_LEFT) return;
    query->is_answered = true;
    buffer_append(&query->rows, event->rows);
    if (event->error) query->error = *event->error;
    if (query->rows.failed) error_out_of_memory(&query->error);
}

static void on_event(void *context, const Event *event) {
    Query *query = context;
    on_class_event(query, event);
    if (query->wants_room_list && (event->type == EVENT_ONLINE || event->type == EVENT_RECONNECTED))
        client_request_room_list(&query->client);
    query->is_answered |=
        event->type == (query->wants_room_list ? EVENT_ROOM_LIST : EVENT_QUERY_REPLY);
    if (event->type == EVENT_QUERY_REPLY && event->error) query->error = *event->error;
}

int query_parse(const Usage *usage, int argc, char **argv, Arguments *arguments,
                PlayOptions *options) {
    int result = options_parse(usage, argc, argv, arguments);
    if (result != KEEP_RUNNING) return result;
    return play_options_read(options, arguments, CONNECT_OPTION_COUNT, usage->program);
}

bool query_open(Query *query, const PlayOptions *options, const char *address, Error *err) {
    ClientDef def;
    if (!net_init(err) || !profile_open(&query->profile, options->profile, err) ||
        !play_options_remote_def(options, &query->profile, address, &def, err))
        return false;
    def.identity = (IdentityDef){.is_question = true, .key_number = query->key_number};
    def.code = query->code;
    def.listener = (EventListener){on_event, query};
    query->is_started = client_start(&query->client, &def, err);
    return query->is_started;
}

bool query_wait(Query *query, Error *err) {
    Client *client = &query->client;
    Timeout timeout = {0};
    size_t fetched = 0;
    query->is_answered = false;
    query->error = (Error){0};
    buffer_clear(&query->rows);
    for (client_update(client); !query->is_answered && client->phase != CLIENT_ENDED;
         client_update(client)) {
        if (client->leaderboards.replay.size >= fetched + PROGRESS_BYTES) {
            fetched = client->leaderboards.replay.size;
            timeout = (Timeout){0};
        }
        if (!timeout_check(&timeout, &client->connection, "finished its answer", err)) return false;
        server_connection_wait(&client->connection, false, DEFAULT_POLL_MS);
    }
    *err = query->is_answered ? query->error : client->error;
    return query->is_answered && !err->reason[0];
}

void query_disconnect(Query *query) {
    server_connection_close_now(&query->client.connection);
}

void query_close(Query *query) {
    if (query->is_started) client_stop(&query->client);
    profile_close(&query->profile);
    buffer_free(&query->rows);
}

bool query_each_key(const PlayOptions *options, const char *address,
                    bool (*ask)(Query *query, void *context, Error *err), void *context,
                    Error *err) {
    Profile profile = {0};
    KeyNumbers keys = {0};
    bool succeeded = net_init(err) && profile_open(&profile, options->profile, err) &&
                     profile_list_keys(&profile, &keys, err);
    profile_close(&profile);
    for (size_t i = 0; succeeded && i < keys.count; i++) {
        Query query = {.key_number = keys.items[i]};
        succeeded = query_open(&query, options, address, err) && ask(&query, context, err);
        query_close(&query);
    }
    free(keys.items);
    return succeeded;
}
