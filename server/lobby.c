#include "server/lobby.h"

#include "server/directory.h"
#include "server/records/questions.h"
#include "server/room/commands.h"
#include "server/room/commit.h"
#include "server/room/moderation.h"
#include "server/room/roster.h"
#include "server/room/steering.h"

#include <stdlib.h>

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
    dismissals_free(&lobby->dismissals);
    free(lobby->sanctions.items);
    free(lobby->rooms.items);
    free(lobby->sessions.items);
    catalog_free(&lobby->catalog);
}

Session *lobby_find_session(const Lobby *lobby, const PublicKey *key) {
    for (size_t i = 0; i < lobby->sessions.count; i++)
        if (keys_equal(&lobby->sessions.items[i]->key, key)) return lobby->sessions.items[i];
    return NULL;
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
    session->metrics = &lobby->metrics;
    return session;
}

Services lobby_services(Lobby *lobby) {
    return (Services){&lobby->store, &lobby->catalog, &lobby->studies};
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
    const char *held_room = session_has_seat(session) ? session->member->room->name.text : "";
    session_send(session, &(Message){MSG_WELCOME,
                                     .welcome = {lobby->settings->tick_rate, resumed, held_room}});
    return session;
}

void lobby_disconnect(Lobby *lobby, Session *session) {
    session->outlet = (Outlet){0};
    buffer_free(&session->upload);
    if (session->member) roster_mark_away(session->member, lobby->now_ms);
}

void lobby_apply_mutes(const Lobby *lobby, Session *session) {
    session->is_muted = sanctions_against(&lobby->sanctions, SANCTION_MUTE, &session->key,
                                          session->address) != NULL;
}

static bool is_in_a_room(const Session *session) {
    return session->member && !session->member->away;
}

/* It goes through the room, so that it follows the greeting that shows what the command did. */
static void answer_again(Session *session, uint32_t number, bool may_be_under_way) {
    Refusal *refusal = session_withdraw_answer(session, number);
    Outbox *outbox = is_in_a_room(session) ? &session->member->room->outbox : NULL;
    OwedAnswer *owed = outbox ? outbox_owe(outbox, session, number) : NULL;
    if (owed) {
        owed->stands_anyway = true;
        owed->until = UNTIL_STILL_OR_PAUSED;
        if (refusal || !may_be_under_way) outbox_settle(outbox, owed, refusal);
    } else {
        session_answer(session, number, refusal);
    }
    free(refusal);
}

static bool take_command(Session *session, const Message *command) {
    Message action;
    Bytes frame = command->command.action;
    if (!message_read(&frame, &action) || frame.size > 0) return false;
    CommandNovelty novelty = session_take_command(session, command->command.number);
    bool is_recovered = novelty == COMMAND_RECOVERED,
         is_answered = is_recovered || novelty == COMMAND_ANSWERED;
    /* What came with a question's answer is not kept, nor how far a wait had got. */
    if ((is_answered && command_is_question(&action)) ||
        (is_recovered && action.type == MSG_WAIT)) {
        free(session_withdraw_answer(session, command->command.number));
        novelty = COMMAND_NEW;
    } else if (is_answered) {
        answer_again(session, command->command.number,
                     is_recovered && message_info(action.type).route == ROUTE_GAME_ACTION);
    }
    if (novelty != COMMAND_NEW) return novelty != COMMAND_OUT_OF_WINDOW;
    if (is_in_a_room(session)) {
        command_run(session->member, command, &action);
    } else {
        Refusal why;
        refuse(&why, REASON_NOT_IN_ROOM, "Join a room first.");
        session_answer(session, command->command.number, &why);
    }
    return true;
}

Message lobby_pong(const Session *session, const Message *ping) {
    Message pong = {MSG_PONG, .pong = {.token = ping->ping.token}};
    if (!session || !is_in_a_room(session)) return pong;
    const RoomGame *entry = &session->member->room->games.items[session->member->game];
    pong.pong.epoch = entry->epoch;
    pong.pong.tick = entry->game.tick;
    return pong;
}

bool lobby_handle(Lobby *lobby, Session *session, const Message *message) {
    bool well_formed = true;
    switch (message->type) {
    case MSG_UPLOAD:
        buffer_clear(&session->upload);
        buffer_append(&session->upload, message->upload.file);
        return !session->upload.failed;
    case MSG_STEER:
        /* It comes by another channel, so it may fall between an upload and its use. */
        return steering_hear(session->member, message);
    case MSG_LIST:
        directory_list(lobby, session);
        break;
    case MSG_ASK_LEADERBOARD:
    case MSG_ASK_BESTS:
    case MSG_ASK_REPLAY:
        questions_ask(lobby, session, message);
        break;
    case MSG_JOIN:
        directory_join(lobby, session, message);
        break;
    case MSG_LEAVE:
        dismissals_forget(&lobby->dismissals, &session->key);
        /* A client that has started afresh may not know yet that a seat is held for it. */
        if (session->member && session->member->run == session->run)
            roster_leave(session->member, lobby->now_ms);
        break;
    case MSG_COMMAND:
        well_formed = take_command(session, message);
        break;
    default:
        well_formed = false;
    }
    buffer_free(&session->upload);
    return well_formed;
}

static void sweep_sessions(Lobby *lobby) {
    uint64_t hold_ms = (uint64_t)lobby->settings->seat_hold * 1000;
    for (size_t i = lobby->sessions.count; i-- > 0;) {
        Session *session = lobby->sessions.items[i];
        Member *member = session->member;
        if (member && member->away && lobby->now_ms - member->away_since_ms >= hold_ms)
            roster_leave(member, member->away_since_ms + hold_ms);
        if (session->outlet.send || session->member || session->holders > 0) continue;
        session_destroy(session);
        LIST_REMOVE(lobby->sessions, i);
    }
}

void lobby_set_time(Lobby *lobby, uint64_t now_ms) {
    lobby->now_ms = now_ms;
    if (now_ms - lobby->swept_ms < SWEEP_EVERY_MS) return;
    lobby->swept_ms = now_ms;
    sweep_sessions(lobby);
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
    for (size_t i = 0; i < lobby->rooms.count; i++) {
        Room *room = lobby->rooms.items[i];
        bool is_timed = lobby->stopwatch && room->present > 0;
        uint64_t began = is_timed ? lobby->stopwatch() : 0;
        moderation_expel(room, &lobby->dismissals, lobby->now_ms);
        room_step(room);
        if (is_timed) room_note_cost(room, lobby->stopwatch() - began);
        room->unstored |= room->missed_a_save && lobby->disk && !is_failing;
        room_commit(room);
    }
    store_flush(&lobby->store);
    dismissals_store(&lobby->dismissals, lobby->disk);
    directory_close_unused(lobby);
}

bool lobby_is_settled(const Lobby *lobby) {
    for (size_t i = 0; i < lobby->rooms.count; i++)
        if (lobby->rooms.items[i]->unstored || lobby->rooms.items[i]->may_hold_barred) return false;
    return !lobby->store.has_news && !lobby->dismissals.unstored &&
           !(lobby->disk && (lobby->disk->unfinished > 0 || lobby->disk->is_failing));
}
