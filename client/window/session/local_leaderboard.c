#include "client/window/session/local_leaderboard.h"

#include <stdlib.h>

Client *logbook_open(Logbook *logbook, const Profile *profile, Refusal *why) {
    if (logbook->is_running) return &logbook->client;
    if (!local_server_start(&logbook->server, profile, SERVE_PRIVATELY, NULL, why)) return NULL;
    ClientPlan plan = plan_local(&(PlayOptions){.patience_s = 5}, profile, &logbook->server);
    logbook->is_running = client_start(&logbook->client, &plan, why);
    if (logbook->is_running && client_ask(&logbook->client, &(Message){.type = MSG_ASK_BESTS}, why))
        return &logbook->client;
    logbook_shut(logbook);
    return NULL;
}

void logbook_note(Logbook *logbook, const Records *records) {
    if (!records->inquiries[ABOUT_BESTS].token || records_await(records, ABOUT_BESTS)) return;
    logbook->is_read = true;
    logbook->bests.count = 0;
    for (size_t i = 0; i < records->bests.count; i++)
        (void)LIST_PUSH(logbook->bests, records->bests.items[i]);
}

void logbook_update(Logbook *logbook, const Profile *profile, bool is_wanted) {
    /* Without its marks the start screen still works, and playing will say what is wrong. */
    Refusal ignored;
    if (!logbook->is_read && !logbook->is_running)
        logbook->is_read =
            !private_server_has_run(profile) || !logbook_open(logbook, profile, &ignored);
    if (!logbook->is_running) return;
    client_update(&logbook->client);
    logbook_note(logbook, &logbook->client.records);
    logbook->is_read |= logbook->client.phase == CLIENT_ENDED;
    if (logbook->is_read && !is_wanted) logbook_shut(logbook);
}

void logbook_shut(Logbook *logbook) {
    if (logbook->is_running) client_stop(&logbook->client);
    local_server_stop(&logbook->server);
    logbook->is_running = false;
}

void logbook_free(Logbook *logbook) {
    logbook_shut(logbook);
    free(logbook->bests.items);
    *logbook = (Logbook){0};
}
