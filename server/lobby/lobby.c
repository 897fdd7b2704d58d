#include "server/lobby/lobby.h"

#include "common/codec/message_cost.h"
#include "server/base/limits.h"
#include "server/lobby/rooms.h"
#include "server/room/commands/moderation.h"
#include "server/room/cpu_budget.h"
#include "server/room/members.h"
#include "server/room/persist/commit.h"

#include <stdlib.h>
#include <string.h>

enum { SWEEP_EVERY_MS = 250, RETRY_EVERY_MS = 1000 };

bool lobby_open(Lobby *lobby, const Settings *settings, Refusal *why) {
    *lobby = (Lobby){.settings = settings};
    if (!catalog_load_shipped(&lobby->catalog, why)) return false;
    lobby->catalog.refuses_files = !settings->uploads;
    return true;
}

void lobby_close(Lobby *lobby) {
    store_free(&lobby->store);
    for (size_t i = 0; i < lobby->sessions.count; i++) free(lobby->sessions.items[i]->member);
    for (size_t i = 0; i < lobby->rooms.count; i++) room_destroy(lobby->rooms.items[i]);
    for (size_t i = 0; i < lobby->sessions.count; i++) session_destroy(lobby->sessions.items[i]);
    records_close(&lobby->records);
    studies_close(&lobby->studies);
    origins_free(&lobby->origins);
    dismissals_free(&lobby->dismissals);
    free(lobby->sanctions.items);
    free(lobby->rooms.items);
    free(lobby->sessions.items);
    catalog_free(&lobby->catalog);
}

static size_t bucket_of(const PublicKey *key) {
    return (key->bytes[0] | (size_t)key->bytes[1] << 8) % SESSION_BUCKETS;
}

Session *lobby_find_session(const Lobby *lobby, const PublicKey *key) {
    Session *session = lobby->by_key[bucket_of(key)];
    while (session && !keys_equal(&session->key, key)) session = session->next;
    return session;
}

Session *lobby_session_of(Lobby *lobby, const PublicKey *key) {
    Session *session = lobby_find_session(lobby, key);
    if (session) return session;
    session = calloc(1, sizeof *session);
    if (!session || !LIST_PUSH(lobby->sessions, session)) {
        free(session);
        return NULL;
    }
    session->key = *key;
    session->next = lobby->by_key[bucket_of(key)];
    lobby->by_key[bucket_of(key)] = session;
    session->metrics = &lobby->metrics;
    return session;
}

Services lobby_services(Lobby *lobby) {
    return (Services){&lobby->store, &lobby->catalog, &lobby->studies};
}

void lobby_set_origin(Session *session, Origin *origin) {
    if (session->origin) session->origin->sessions--;
    origin->sessions++;
    session->origin = origin;
    memcpy(session->address, origin->address, sizeof session->address);
}

Session *lobby_log_in(Lobby *lobby, const PublicKey *key, const Message *login, const Name *name,
                      Outlet outlet) {
    Session *session = lobby_session_of(lobby, key);
    if (!session) return NULL;
    bool resumed = session->runs_begun > 0 && session->run == login->login.run;
    if (!resumed) session_begin_run(session, login->login.run);
    session->name = *name;
    session->bot = login->login.bot;
    session->outlet = outlet;
    session->throttle = (Throttle){0};
    lobby->connected++;
    if (session->origin) session->origin->connected++;
    const char *held_room = session_has_seat(session) ? session->member->room->name.text : "";
    session_send(session, &(Message){MSG_WELCOME,
                                     .welcome = {lobby->settings->tick_rate, resumed, held_room}});
    return session;
}

void lobby_disconnect(Lobby *lobby, Session *session) {
    session->outlet = (Outlet){0};
    lobby->connected--;
    if (session->origin) {
        session->origin->connected--;
        origin_inherit(session->origin, lobby->settings,
                       throttle_owed_ms(&session->throttle, lobby->pace_ms), lobby->pace_ms);
    }
    buffer_free(&session->upload);
    if (session->member) roster_mark_away(session->member, lobby->now_ms);
}

void lobby_apply_mutes(const Lobby *lobby, Session *session) {
    session->is_muted = sanctions_against(&lobby->sanctions, SANCTION_MUTE, &session->key,
                                          session->address) != NULL;
}

static void forget_session(Lobby *lobby, Session *session) {
    Session **link = &lobby->by_key[bucket_of(&session->key)];
    while (*link != session) link = &(*link)->next;
    *link = session->next;
    if (session->origin) session->origin->sessions--;
    session_destroy(session);
}

/* Gives true if the place is still held. `held` is how many older sessions' places are. */
static bool hold_place(const Lobby *lobby, Member *member, size_t held) {
    const Settings *settings = lobby->settings;
    Origin *origin = member->session->origin;
    uint64_t until_ms = member->away_since_ms + (uint64_t)settings->seat_hold * 1000;
    bool fits = held < (size_t)AWAY_PER_CLIENT * share_of(settings->max_clients) &&
                (!origin || origin->away < AWAY_PER_SHARE * share_of(settings->max_per_address));
    if (lobby->now_ms >= until_ms || !fits) {
        roster_leave(member, lobby->now_ms < until_ms ? lobby->now_ms : until_ms);
        return false;
    }
    if (origin) origin->away++;
    return true;
}

/* The oldest come first, so that a run of new keys takes nobody's place but their own. */
static void sweep_sessions(Lobby *lobby) {
    size_t kept = 0, held = 0;
    for (size_t i = 0; i < lobby->sessions.count; i++) {
        Session *session = lobby->sessions.items[i];
        if (session->member && session->member->away)
            held += hold_place(lobby, session->member, held);
        if (session->outlet.send || session->member || session->holders > 0)
            lobby->sessions.items[kept++] = session;
        else
            forget_session(lobby, session);
    }
    lobby->sessions.count = kept;
}

void lobby_set_time(Lobby *lobby, uint64_t now_ms) {
    lobby->now_ms = now_ms;
    lobby->pace_ms = pace_time_ms(now_ms, lobby->settings->tick_rate);
    if (now_ms - lobby->swept_ms < SWEEP_EVERY_MS) return;
    lobby->swept_ms = now_ms;
    origins_sweep(&lobby->origins, lobby->settings, lobby->pace_ms);
    sweep_sessions(lobby);
    directory_close_excess(lobby);
}

/* So that its recovery is noticed, and what could not be saved is, with nobody playing. */
static void retry_failing_disk(Lobby *lobby) {
    if (lobby->now_ms - lobby->retried_ms < RETRY_EVERY_MS) return;
    lobby->retried_ms = lobby->now_ms;
    lobby->store.has_news = true;
}

void lobby_tick(Lobby *lobby) {
    if (lobby->disk) disk_collect(lobby->disk);
    bool is_failing = lobby->disk && lobby->disk->is_failing;
    if (is_failing) retry_failing_disk(lobby);
    if (lobby->disk) records_tend(&lobby->records, lobby->disk, &lobby->catalog);
    studies_tend(&lobby->studies);
    Timeshare timeshare = timeshare_begin(lobby->rooms.items, lobby->rooms.count);
    for (size_t i = 0; i < lobby->rooms.count; i++) {
        Room *room = lobby->rooms.items[i];
        moderation_expel(room, &lobby->dismissals, lobby->now_ms);
        room->pace_ms = lobby->pace_ms;
        if (lobby->stopwatch && room->present > 0)
            timeshare_step(&timeshare, room, lobby->stopwatch);
        else
            room_step(room);
        room->unstored |= room->missed_a_save && lobby->disk && !is_failing;
        room_commit(room);
    }
    store_flush(&lobby->store);
    dismissals_store(&lobby->dismissals, lobby->disk);
    directory_close_unused(lobby);
}

bool lobby_is_settled(const Lobby *lobby) {
    for (size_t i = 0; i < lobby->rooms.count; i++) {
        const Room *room = lobby->rooms.items[i];
        if (room->unstored || room->may_hold_barred || directory_finds_unused(lobby, room))
            return false;
    }
    return !lobby->store.has_news && !lobby->dismissals.unstored &&
           !(lobby->disk && (lobby->disk->unfinished > 0 || lobby->disk->is_failing));
}
