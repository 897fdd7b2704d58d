#include "client/core/client_receive.h"

#include "client/core/client_class.h"
#include "client/core/client_commands.h"
#include "client/core/client_join.h"
#include "client/core/client_phase.h"
#include "client/core/client_queries.h"
#include "client/core/client_send.h"
#include "client/core/text/events.h"
#include "common/base/utf8.h"

#include <string.h>

static void on_held_seat(Client *client, const Message *held_seat) {
    if (!client->held_room[0] && identity_can_take_seat(&client->identity, held_seat))
        text_copy(client->held_room, sizeof client->held_room, held_seat->held_seat.room);
}

static void on_room_policy(ServerInfo *info, const Message *policy) {
    info->host_makes_rooms = policy->room_policy.host_makes_rooms;
    info->is_host = policy->room_policy.host;
}

static void on_not_joined(Client *client, const Message *message) {
    Error err = error_from_wire(message->not_joined.reason, message->not_joined.message);
    if ((!client->in_room || client->awaits_room) && client_try_other_nodes(client, &err)) return;
    /* This answers an earlier join, of a board that the teacher had just stopped showing. */
    if (error_is(&err, REASON_NOT_TEACHER) && client->class_game.assignment &&
        !client->class_game.pupil)
        return;
    if (client->is_join_alone && error_is(&err, REASON_BAD_NAME))
        error_set(&err, REASON_VERSION,
                  "The server's version of Ferry is too old for playing alone on it. Join a room, "
                  "or ask the host to upgrade.");
    client_leave(client);
    client_finish_reconnecting(client);
    client_emit(client,
                (Event){EVENT_NOT_JOINED, .error = &err, .number = message->not_joined.knock});
}

/* The room is built in `next_room`, so that the program shows the old one until `ready`. */
static void on_enter(Client *client, const Message *enter) {
    if (client->holds_commands) {
        if (!enter->enter.resumed) client_interrupt_commands(client);
        if (!client->holds_commands) return; /* The listener has left the room. */
        client_resend_commands(client);
    }
    ClientRoom *room = &client->next_room;
    client_room_free(room);
    *room = (ClientRoom){.mode = enter->enter.mode, .you = enter->enter.you};
    room->is_alone = client->is_join_alone;
    room->tick_rate = client->tick_rate;
    room->is_class_game = client->class_game.assignment != 0;
    text_copy(room->name, sizeof room->name,
              room->is_class_game ? client->class_state.status.name : enter->enter.room);
    client->is_receiving_room = true;
}

/* A program that has only just started is told of a ranking only if the game is still there. */
static bool repeats_missed_ranking(const Client *client) {
    const Ranking *ranking = &client->next_room.ranking, *known = &client->room.ranking;
    if (!client->in_room)
        return ranking->epoch != 0 && ranking->epoch == client_room_game(&client->next_room)->epoch;
    return ranking->epoch != 0 &&
           (ranking->epoch != known->epoch || strcmp(ranking->replay, known->replay) != 0);
}

static bool on_ready(Client *client, Error *err) {
    if (!client_room_is_complete(&client->next_room))
        return error_set(err, REASON_MALFORMED, "The server described only part of the room.");
    bool has_missed_ranking = repeats_missed_ranking(client);
    client_room_free(&client->room);
    client->room = client->next_room;
    client->next_room = (ClientRoom){0};
    client->is_receiving_room = client->awaits_room = false;
    client->in_room = true;
    client_allow_rejoin(client);
    Error warning;
    bool is_remembered =
        client->room.is_class_game ||
        identity_remember_room(&client->identity, client->room.owner == client->room.you, &warning);
    client_finish_reconnecting(client);
    client_emit(client, (Event){.type = EVENT_ENTERED});
    if (has_missed_ranking) emit_ranking_news(&client->room, &client->listener);
    if (!is_remembered) event_emit_notice(&client->listener, &warning);
    return true;
}

bool client_error_bad_snapshot(Error *err) {
    return error_set(err, REASON_MALFORMED, "The server sent a snapshot that makes no sense.");
}

static bool apply_room_changes(Client *client, Error *err) {
    if (!client->in_room) return true;
    if (!netcode_sync_room(&client->netcode, &client->room, os_now_seconds())) {
        client->in_room = false;
        return error_out_of_memory(err);
    }
    recorder_update(&client->recorder, &client->room, client->netcode.server_tick,
                    &client->listener);
    return true;
}

static bool on_netcode_message(Client *client, const Message *message, Error *err) {
    return !client->in_room ||
           netcode_receive(&client->netcode, &client->room, message, os_now_seconds()) ||
           client_error_bad_snapshot(err);
}

static bool on_room_update(Client *client, const Message *message, Error *err) {
    RoomChange change;
    if (!client_room_apply(&client->room, message, &change, err)) return false;
    emit_room_events(&client->room, message, &change, &client->listener);
    return true;
}

static bool on_room_message(Client *client, const Message *message, Error *err) {
    /* The room's last messages may still arrive after the client has left it. */
    if (client->join.size == 0) return true;
    if (message->type == MSG_ENTER)
        on_enter(client, message);
    else if (message->type == MSG_NOT_JOINED)
        on_not_joined(client, message);
    else if (message->type == MSG_USE_KEY)
        return client_on_use_key(client, message, err);
    else if (message->type == MSG_SNAPSHOT || message->type == MSG_PONG)
        return on_netcode_message(client, message, err);
    else if (message->type == MSG_LOGGED)
        recorder_receive(&client->recorder, message, &client->listener);
    else if (message->type == MSG_READY)
        return !client->is_receiving_room || on_ready(client, err);
    else if (client->is_receiving_room)
        return client_room_apply(&client->next_room, message, &(RoomChange){0}, err);
    else if (client->in_room)
        return on_room_update(client, message, err);
    return true;
}

void client_on_message(Client *client, const Message *message) {
    Error err;
    if (client->is_link_closing) return;
    client->message_count += message->type != MSG_SNAPSHOT && message->type != MSG_PONG;
    if (message->type == MSG_WELCOME)
        client_on_welcome(client, message);
    else if (message->type == MSG_GOODBYE)
        client_on_goodbye(client, message);
    else if (message->type == MSG_NODES)
        client_on_nodes(client, message);
    else if (message->type == MSG_REDIRECT)
        client_on_redirect(client, message);
    else if (message->type == MSG_HELD_SEAT)
        on_held_seat(client, message);
    else if (!client->is_logged_in || client_on_class_message(client, message))
        return;
    else if (message->type == MSG_LISTED_ROOM || message->type == MSG_LISTED_SCENE)
        room_list_add(&client->next_room_list, message);
    else if (message->type == MSG_LIST_END)
        client_on_list_end(client);
    else if (client_leaderboards_reply_token(message))
        client_on_query_reply(client, message);
    else if (message->type == MSG_ROOM_POLICY)
        on_room_policy(&client->server_info, message);
    else if (message->type == MSG_NOTICE)
        client_emit(client, (Event){EVENT_NEWS, .topic = "notice", .name = message->notice.reason,
                                    .text = message->notice.message});
    else if (message->type == MSG_ANSWER)
        client_on_answer(client, message);
    else if (!on_room_message(client, message, &err) || !apply_room_changes(client, &err))
        client_end_with_error(client, &err);
}
