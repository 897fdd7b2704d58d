#include "client/ctl/query.h"

#include "client/core/net/timeout.h"

/* A long replay on a slow link earns a fresh wait with each of these. */
enum { PROGRESS_BYTES = 64 << 10 };

static void hear(void *context, const Event *event) {
    Query *query = context;
    if (query->wants_listing && (event->type == EVENT_ONLINE || event->type == EVENT_RECONNECTED))
        client_list(&query->client);
    query->is_answered |= event->type == (query->wants_listing ? EVENT_LISTED : EVENT_RECORDS);
    if (event->type == EVENT_RECORDS && event->refusal) query->declined = *event->refusal;
}

int query_parse(const Usage *usage, int argc, char **argv, Arguments *arguments,
                PlayOptions *options) {
    int result = options_parse(usage, argc, argv, arguments);
    if (result != CARRY_ON) return result;
    return play_options_read(options, arguments, CONNECT_OPTION_COUNT, usage->program);
}

bool query_open(Query *query, const PlayOptions *options, const char *address, Refusal *why) {
    ClientPlan plan;
    if (!wire_initialise(why) || !profile_open(&query->profile, options->profile, why) ||
        !plan_remote(options, &query->profile, address, &plan, why))
        return false;
    plan.listener = (Listener){hear, query};
    query->is_started = client_start(&query->client, &plan, why);
    return query->is_started;
}

bool query_wait(Query *query, Refusal *why) {
    Client *client = &query->client;
    Vigil vigil = {0};
    size_t fetched = 0;
    for (client_update(client); !query->is_answered && client->phase != CLIENT_ENDED;
         client_update(client)) {
        if (client->records.replay.size >= fetched + PROGRESS_BYTES) {
            fetched = client->records.replay.size;
            vigil = (Vigil){0};
        }
        if (!vigil_keep(&vigil, &client->uplink, "finished its answer", why)) return false;
        uplink_wait(&client->uplink, false, USUAL_SLEEP_MS);
    }
    *why = query->is_answered ? query->declined : client->trouble;
    return query->is_answered && !why->reason[0];
}

void query_close(Query *query) {
    if (query->is_started) client_stop(&query->client);
    profile_close(&query->profile);
}
