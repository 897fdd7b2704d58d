#include "client/window/session/local_leaderboard.h"

#include <stdlib.h>

bool local_leaderboard_start(LocalLeaderboard *local, Error *err) {
    const Profile *profile = local->profile;
    if (local->is_running) return true;
    if (!local_server_start(&local->server, profile, SERVE_PRIVATELY, NULL, err)) return false;
    ClientDef def =
        play_options_local_def(&(PlayOptions){.patience_s = 5}, profile, &local->server);
    local->is_running = client_start(&local->client, &def, err);
    if (local->is_running && client_ask(&local->client, &(Message){.type = MSG_ASK_BESTS}, err))
        return true;
    local_leaderboard_stop(local);
    return false;
}

void local_leaderboard_copy_bests(LocalLeaderboard *local, const ClientLeaderboards *boards) {
    if (!boards->queries[QUERY_BESTS].token || client_leaderboards_is_pending(boards, QUERY_BESTS))
        return;
    local->is_read = true;
    local->bests.count = 0;
    for (size_t i = 0; i < boards->bests.count; i++)
        (void)LIST_PUSH(local->bests, boards->bests.items[i]);
}

void local_leaderboard_poll(LocalLeaderboard *local, bool is_needed) {
    /* The start screen works without the bests, and starting a game will report what is wrong. */
    Error ignored;
    if (!local->is_read && !local->is_running)
        local->is_read = !local_server_has_private_data(local->profile) ||
                         !local_leaderboard_start(local, &ignored);
    if (!local->is_running) return;
    client_update(&local->client);
    local_leaderboard_copy_bests(local, &local->client.leaderboards);
    local->is_read |= local->client.phase == CLIENT_ENDED;
    if (local->is_read && !is_needed) local_leaderboard_stop(local);
}

void local_leaderboard_stop(LocalLeaderboard *local) {
    if (local->is_running) client_stop(&local->client);
    local_server_stop(&local->server);
    local->is_running = false;
}

void local_leaderboard_free(LocalLeaderboard *local) {
    local_leaderboard_stop(local);
    free(local->bests.items);
}

const PersonalBests *local_leaderboard_bests(const LocalLeaderboard *local,
                                             const ClientSession *session) {
    return session->kind == SESSION_NONE ? &local->bests : &session->client.leaderboards.bests;
}
