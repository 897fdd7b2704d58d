#include "client/window/session/local_leaderboard.h"

#include "client/core/os/solo_folders.h"
#include "client/core/os/solo_lock.h"
#include "common/text/i18n.h"

#include <stdlib.h>

/* Only another program's use of the folder is worth waiting for. */
static void fail(LocalLeaderboard *local, const Error *err) {
    local->error = *err;
    local_leaderboard_stop(local);
    local->state = LEADERBOARD_FAILED;
    local->is_read |= !error_is(err, REASON_BUSY);
}

static void connect_when_ready(LocalLeaderboard *local) {
    const LocalServer *server = &local->session->server;
    if (server->state == LOCAL_SERVER_STARTING) return;
    Error err = server->error;
    if (server->state == LOCAL_SERVER_READY) {
        ClientDef def =
            play_options_local_def(&(PlayOptions){.patience_s = 5}, local->profile, server);
        if (client_start(&local->client, &def, &err)) local->state = LEADERBOARD_RUNNING;
    }
    if (local->state != LEADERBOARD_RUNNING ||
        !client_ask(&local->client, &(Message){.type = MSG_ASK_BESTS}, &err))
        fail(local, &err);
}

bool local_leaderboard_is_ready(const LocalLeaderboard *local, Error *err) {
    if (local->state == LEADERBOARD_FAILED) *err = local->error;
    return local->state == LEADERBOARD_RUNNING;
}

void local_leaderboard_copy_bests(LocalLeaderboard *local, const ClientLeaderboards *boards) {
    if (!boards->queries[QUERY_BESTS].token || client_leaderboards_is_pending(boards, QUERY_BESTS))
        return;
    local->is_read = true;
    local->bests.count = 0;
    for (size_t i = 0; i < boards->bests.count; i++)
        (void)LIST_PUSH(local->bests, boards->bests.items[i]);
}

/* Unless the records are needed, no server is started for a profile that has none. */
static void begin_reading(LocalLeaderboard *local, bool is_needed) {
    KeyLock lock = {0};
    Error err;
    bool is_locked = solo_lock_for_reading(&lock, local->profile, &err);
    bool has_data = is_locked && solo_folder_has_data(local->profile, lock.number);
    key_lock_close(&lock);
    local->is_read |= is_locked && !has_data;
    if (!is_locked) {
        fail(local, &err);
    } else if (has_data || is_needed) {
        local_server_begin_start(&local->session->server, local->profile, SERVE_RECORDS, NULL);
        local->state = LEADERBOARD_STARTING;
    }
}

static void give_way_to_game(LocalLeaderboard *local) {
    Error err;
    error_set(&err, REASON_BUSY,
              N_("Another program has started a solo game, which now has these records."));
    fail(local, &err);
}

/* The start screen works without the bests, so a failure shows only where they are needed. */
void local_leaderboard_poll(LocalLeaderboard *local, bool is_needed) {
    const LocalServer *server = &local->session->server;
    if (local->state == LEADERBOARD_FAILED && !is_needed) local->state = LEADERBOARD_IDLE;
    /* The last session's server must first release its folder. */
    if (local->state == LEADERBOARD_IDLE && (is_needed || !local->is_read) &&
        local_server_is_idle(server))
        begin_reading(local, is_needed);
    if (local->state != LEADERBOARD_IDLE && local_server_is_in_the_way(server))
        give_way_to_game(local);
    if (local->state == LEADERBOARD_STARTING) connect_when_ready(local);
    if (local->state == LEADERBOARD_RUNNING) {
        client_update(&local->client);
        local_leaderboard_copy_bests(local, &local->client.leaderboards);
        local->is_read |= local->client.phase == CLIENT_ENDED;
    }
    if (local->is_read && !is_needed) local_leaderboard_stop(local);
}

/* The server is about to stop, so the connection needs no goodbye. */
void local_leaderboard_stop(LocalLeaderboard *local) {
    if (local->state == LEADERBOARD_RUNNING) {
        client_begin_stop(&local->client);
        server_connection_close_now(&local->client.connection);
    }
    if (local->state != LEADERBOARD_IDLE) local_server_begin_stop(&local->session->server);
    local->state = LEADERBOARD_IDLE;
}

void local_leaderboard_free(LocalLeaderboard *local) {
    local_leaderboard_stop(local);
    free(local->bests.items);
}

const PersonalBests *local_leaderboard_bests(const LocalLeaderboard *local,
                                             const ClientSession *session) {
    return session->kind == SESSION_NONE ? &local->bests : &session->client.leaderboards.bests;
}
