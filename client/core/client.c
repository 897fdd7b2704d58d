#include "client/core/client.h"

#include "client/core/commands.h"
#include "client/core/predict/smoothing.h"
#include "common/text/name.h"
#include "common/text/unicode.h"

#include <sodium.h>
#include <stdlib.h>
#include <string.h>

static void tell(Client *client, Event event) {
    listener_tell(&client->listener, event);
}

bool client_start(Client *client, const ClientPlan *plan, Refusal *why) {
    *client = (Client){.listener = plan->listener};
    Name name;
    if (!name_parse(bytes_of_text(plan->name), "Your name", &name, why)) return false;
    Message login = {MSG_LOGIN, .login = {randombytes_random(), bytes_of_text(name.text),
                                          bytes_of_text(plan->password), plan->bot}};
    bool started = (message_write(&client->login, &login) || refuse_long_password(why)) &&
                   uplink_start(&client->uplink, &plan->uplink, why);
    if (!started) buffer_free(&client->login);
    return started;
}

void client_stop(Client *client) {
    recorder_stop(&client->recorder, &client->listener);
    client->listener = (Listener){0};
    requests_stop(client);
    uplink_stop(&client->uplink);
    listing_free(&client->listing);
    listing_free(&client->next_listing);
    records_free(&client->records);
    buffer_free(&client->login);
    free(client->unanswered.items);
}

static void end(Client *client, const Refusal *why) {
    client->phase = CLIENT_ENDED;
    client->trouble = *why;
    client->in_room = client->welcomed = false;
    tell(client, (Event){EVENT_ENDED, .refusal = &client->trouble});
}

static void begin_reconnecting(Client *client, const Refusal *why) {
    if (client->phase != CLIENT_RECONNECTING)
        client->troubled_since_ms = system_now_ms();
    else if (strcmp(client->trouble.reason, why->reason) == 0)
        return;
    client->phase = CLIENT_RECONNECTING;
    client->trouble = *why;
    tell(client, (Event){EVENT_RECONNECTING, .refusal = &client->trouble});
}

static void take_welcome(Client *client, const Message *welcome) {
    client->tick_rate = welcome->welcome.tick_rate;
    /* A server that has forgotten this run cannot say whether those were applied. */
    if (!welcome->welcome.resumed)
        requests_abandon(client, REASON_INTERRUPTED,
                         "The connection was lost, and that may not have been done.");
    client->welcomed = true;
    requests_send_again(client);
    if (client->phase != CLIENT_CONNECTING) return;
    client->phase = CLIENT_ONLINE;
    tell(client, (Event){EVENT_ONLINE, .name = welcome->welcome.held_room});
}

static void take_goodbye(Client *client, const Message *goodbye) {
    Refusal why = refusal_received(goodbye->goodbye.reason, goodbye->goodbye.message);
    bool may_pass = refusal_is(&why, REASON_SHUTDOWN) || refusal_is(&why, REASON_SERVER_FULL) ||
                    refusal_is(&why, REASON_ADDRESS_FULL) ||
                    refusal_is(&why, REASON_RATE_LIMITED) || refusal_is(&why, REASON_UPLOADS_FULL);
    client->welcomed = false;
    uplink_part(&client->uplink);
    if (may_pass && client->phase != CLIENT_CONNECTING)
        begin_reconnecting(client, &why);
    else
        end(client, &why);
}

static void take_listing(Client *client) {
    listing_free(&client->listing);
    client->listing = client->next_listing;
    client->next_listing = (Listing){0};
    client->awaits_listing = false;
    tell(client, (Event){.type = EVENT_LISTED});
}

static void take_not_joined(Client *client, const Message *message) {
    Refusal why = refusal_received(message->not_joined.reason, message->not_joined.message);
    client_leave(client);
    tell(client, (Event){EVENT_NOT_JOINED, .refusal = &why});
}

/* The greeting is built aside, so that the program goes on showing the old room until it is whole.
 */
static void begin_greeting(Client *client, const Message *enter) {
    RoomView *room = &client->next_room;
    room_view_free(room);
    *room = (RoomView){.mode = enter->enter.mode, .you = enter->enter.you};
    room->tick_rate = client->tick_rate;
    text_copy(room->name, sizeof room->name, enter->enter.room);
    client->greeting = true;
}

static bool finish_greeting(Client *client, Refusal *why) {
    if (!room_view_is_whole(&client->next_room))
        return refuse(why, REASON_MALFORMED, "The server described only part of the room.");
    room_view_free(&client->room);
    client->room = client->next_room;
    client->next_room = (RoomView){0};
    client->greeting = false;
    client->in_room = true;
    requests_note_entry(client);
    tell(client, (Event){.type = EVENT_ENTERED});
    return true;
}

static bool refuse_motion(Refusal *why) {
    return refuse(why, REASON_MALFORMED, "The server sent a snapshot that makes no sense.");
}

static bool follow_room(Client *client, Refusal *why) {
    if (!client->in_room) return true;
    if (!pilot_follow(&client->pilot, &client->room, system_seconds())) {
        client->in_room = false;
        return refuse_for_memory(why);
    }
    recorder_follow(&client->recorder, &client->room, client->pilot.server_tick, &client->listener);
    return true;
}

static bool take_motion(Client *client, const Message *message, Refusal *why) {
    return !client->in_room ||
           pilot_hear(&client->pilot, &client->room, message, system_seconds()) ||
           refuse_motion(why);
}

static bool take_room_message(Client *client, const Message *message, Refusal *why) {
    /* The room's last messages may still be on their way after leaving it. */
    if (client->join.size == 0) return true;
    if (message->type == MSG_ENTER)
        begin_greeting(client, message);
    else if (message->type == MSG_NOT_JOINED)
        take_not_joined(client, message);
    else if (message->type == MSG_SNAPSHOT || message->type == MSG_PONG)
        return take_motion(client, message, why);
    else if (message->type == MSG_LOGGED)
        recorder_take(&client->recorder, message, &client->listener);
    else if (message->type == MSG_READY)
        return !client->greeting || finish_greeting(client, why);
    else if (client->greeting)
        return room_view_apply(&client->next_room, message, &(Listener){0}, why);
    else if (client->in_room)
        return room_view_apply(&client->room, message, &client->listener, why);
    return true;
}

static void take_message(Client *client, const Message *message) {
    Refusal why;
    if (message->type == MSG_WELCOME)
        take_welcome(client, message);
    else if (message->type == MSG_GOODBYE)
        take_goodbye(client, message);
    else if (!client->welcomed)
        return;
    else if (message->type == MSG_LISTED_ROOM || message->type == MSG_LISTED_SCENE)
        listing_add(&client->next_listing, message);
    else if (message->type == MSG_LIST_END)
        take_listing(client);
    else if (records_is_answer(message))
        requests_take_records(client, message);
    else if (message->type == MSG_NOTICE)
        tell(client, (Event){EVENT_NEWS, .topic = "notice", .name = message->notice.reason,
                             .text = message->notice.message});
    else if (message->type == MSG_ANSWER)
        requests_take_answer(client, message);
    else if (!take_room_message(client, message, &why) || !follow_room(client, &why))
        end(client, &why);
}

static void follow_link(Client *client, const Link *link) {
    Refusal why;
    bool works = client->welcomed && !uplink_is_silent(&client->uplink);
    if (client->phase != CLIENT_ENDED && link && link->broken_by == BREAK_MALFORMED) {
        refuse(&why, REASON_MALFORMED, "The server sent a message that breaks the protocol.");
        end(client, &why);
    } else if (client->phase == CLIENT_ONLINE && !works) {
        refuse(&why, REASON_NO_SERVER, "The server is not answering.");
        begin_reconnecting(client, &why);
    } else if (client->phase == CLIENT_RECONNECTING && works) {
        client->phase = CLIENT_ONLINE;
        tell(client, (Event){.type = EVENT_RECONNECTED});
    } else if (client->phase == CLIENT_RECONNECTING &&
               system_now_ms() - client->troubled_since_ms > client->uplink.plan.patience_ms) {
        /* A server that answers only to say that it is full is never silent for long. */
        end(client, &client->trouble);
    }
}

static void send_motion(Client *client, Link *link) {
    if (!client->in_room) return;
    double now = system_seconds();
    Buffer frames = {0};
    Refusal why;
    if (!pilot_update(&client->pilot, &client->room, now, &frames) && !refuse_motion(&why))
        end(client, &why);
    if (link && client->welcomed) {
        const ENetHost *host = client->uplink.current->host;
        meter_traffic(&client->pilot.meter, host->totalReceivedData, host->totalSentData, now);
        link_send_frames(link, buffer_bytes(&frames));
    }
    buffer_free(&frames);
}

void client_update(Client *client) {
    if (client->phase == CLIENT_ENDED) return;
    Refusal why;
    UplinkNews news = uplink_receive(&client->uplink, &why);
    if (news == UPLINK_FAILED) {
        end(client, &why);
        return;
    }
    Link *link = uplink_link(&client->uplink);
    if (news == UPLINK_FRESH) {
        client->welcomed = client->greeting = false;
        listing_free(&client->next_listing);
        link_send_frames(link, buffer_bytes(&client->login));
    }
    for (Message message; link && client->phase != CLIENT_ENDED && link_next(link, &message);)
        take_message(client, &message);
    follow_link(client, link);
    requests_send_due(client);
    send_motion(client, link);
    uplink_send(&client->uplink);
}

void client_wish(Client *client, Wish wish) {
    pilot_wish(&client->pilot, wish, system_seconds());
}

Picture client_picture(Client *client) {
    return portrait_draw(&client->pilot, &client->room, system_seconds());
}
