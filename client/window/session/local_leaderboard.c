#include "client/window/session/local_leaderboard.h"

#include "client/core/os/solo_lock.h"
#include "common/text/i18n.h"

#include <stdlib.h>

bool local_leaderboard_start(LocalLeaderboard *local, Error *err) {
    const Profile *profile = local->profile;
    if (local->is_running) return true;
    if (!local_server_start(&local->server, profile, SERVE_RECORDS, NULL, err)) return false;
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

/* The start screen works without the bests, and starting a game will report what is wrong. Only
 * another window's reading is worth waiting for. */
static void begin_reading(LocalLeaderboard *local) {
    KeyLock lock;
    Error err = {0};
    bool has_data = solo_lock_for_reading(&lock, local->profile, &err) &&
                    local_server_has_private_data(local->profile, lock.number);
    key_lock_close(&lock);
    if (!has_data || !local_leaderboard_start(local, &err))
        local->is_read = !error_is(&err, REASON_BUSY);
}

/* The dialog that shows a leaderboard reads the client's error. */
static void give_way_to_game(LocalLeaderboard *local) {
    local_leaderboard_stop(local);
    local->client.phase = CLIENT_ENDED;
    error_set(&local->client.error, REASON_BUSY,
              N_("Another program has started a solo game, which now has these records."));
}

void local_leaderboard_poll(LocalLeaderboard *local, bool is_needed) {
    if (!local->is_read && !local->is_running) begin_reading(local);
    if (local->is_running && solo_lock_is_wanted(&local->server.lock)) give_way_to_game(local);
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
