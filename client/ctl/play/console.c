#include "client/ctl/play/console.h"

#include "client/ctl/play/lines.h"
#include "client/ctl/play/order.h"
#include "client/ctl/play/steer.h"

#include <stdio.h>

typedef struct {
    const Dialect *dialect;
    Client client;
    Lines lines;
    bool arrived, finished, failed, is_leaving;
    Refusal *why;
    Buffer last_gist;

    uint32_t awaited; /* the number of the command that is under way, or 0 */
    MessageType awaited_type;
    bool awaits_listing;
    bool wants_state;   /* before that command's answer, even if it is like the last */
    bool printed_state; /* the newest, since that command was sent */
    bool heard_news;    /* since then */
    SteerOrder steer;
} Console;

static void print_state(Console *console) {
    console->dialect->state(&console->client.room);
    console->printed_state = true;
}

/* Gives true if the state differs from the last one that was worth printing. */
static bool note_gist(Console *console) {
    const RoomView *room = &console->client.room;
    Buffer gist = {0};
    console->dialect->gist(room, &gist);
    if (gist.size > 0) buffer_printf(&gist, " %u", room_view_game(room)->epoch);
    bool is_new =
        gist.size > 0 && !bytes_equal(buffer_bytes(&gist), buffer_bytes(&console->last_gist));
    buffer_free(is_new ? &console->last_gist : &gist);
    if (is_new) console->last_gist = gist;
    return is_new;
}

static void await(Console *console, MessageType type, uint32_t number, const Refusal *why) {
    console->awaited = number;
    console->awaited_type = type;
    console->printed_state = console->heard_news = false;
    console->wants_state = type == MSG_LOOK;
    if (number == 0) console->dialect->answer(why);
}

static void send_action(Console *console, const Message *action) {
    Refusal why;
    await(console, action->type, client_command(&console->client, action, &why), &why);
}

/* These are accepted without any news when things are already as they ask. */
static bool is_switch(MessageType type) {
    return type == MSG_PAUSE || type == MSG_RESUME || type == MSG_SPECTATE;
}

static void take_answer(Console *console, const Refusal *refusal) {
    console->awaited = 0;
    if (!refusal && console->wants_state && !console->printed_state) print_state(console);
    if (!refusal && is_switch(console->awaited_type) && !console->heard_news &&
        console->dialect->no_change)
        console->dialect->no_change();
    console->dialect->answer(refusal);
    if (!refusal && console->dialect->waits_for_moves &&
        message_info(console->awaited_type).route == ROUTE_GAME_ACTION)
        send_action(console, &(Message){.type = MSG_WAIT});
}

static void take_room(Console *console) {
    bool is_new = note_gist(console);
    console->printed_state = false;
    if (!console->arrived)
        console->dialect->arrival(&console->client.room);
    else if (is_new)
        print_state(console);
    console->arrived = true;
}

static void hear(void *context, const Event *event) {
    Console *console = context;
    if (console->is_leaving) {
        /* The only news by now is that the recording could not be saved. */
        if (!console->failed) *console->why = refusal_received(event->name, event->text);
        console->failed = true;
    } else if (event->type == EVENT_ENTERED || event->type == EVENT_STATE) {
        take_room(console);
    } else if (event->type == EVENT_SCENE) {
        console->dialect->scene(&console->client.room);
    } else if (event->type == EVENT_ANSWER) {
        if (event->number == console->awaited) take_answer(console, event->refusal);
    } else if (event->type == EVENT_LISTED) {
        if (!console->awaits_listing) return;
        console->awaits_listing = false;
        console->dialect->scenes(&console->client.listing);
        console->dialect->answer(NULL);
    } else if (console->arrived && event->type != EVENT_RACE && event->type != EVENT_STANDING) {
        console->heard_news |= event->type != EVENT_CHAT;
        console->dialect->event(event);
    }
    if (event->type == EVENT_RECONNECTED && console->awaits_listing) client_list(&console->client);
    if (event->type == EVENT_NOT_JOINED || event->type == EVENT_ENDED) {
        console->finished = console->failed = true;
        *console->why = *event->refusal;
    }
}

static void carry_out(Console *console, const Order *order) {
    const Dialect *dialect = console->dialect;
    const RoomView *room = &console->client.room;
    Refusal why;
    switch (order->type) {
    case ORDER_ACTION:
        send_action(console, &order->action);
        if (order->action.type == MSG_STEP) steer_keep_up(&console->client);
        console->wants_state |= order->action.type == MSG_WAIT && room->scene->kind->bodies;
        return;
    case ORDER_STEER:
        if (!steer_begin(&console->steer, &console->client, order->steering, order->ticks, &why))
            dialect->answer(&why);
        return;
    case ORDER_CHANGE_SCENE:
        await(console, MSG_CHANGE_SCENE,
              client_change_scene(&console->client, buffer_text(&order->text), &why), &why);
        return;
    case ORDER_SCENES:
        console->awaits_listing = true;
        client_list(&console->client);
        return;
    case ORDER_SCENE:
        dialect->scene(room);
        break;
    case ORDER_WHO:
        dialect->people(room);
        break;
    case ORDER_HELP:
        dialect->help(room);
        break;
    case ORDER_QUIT:
        console->finished = true;
        break;
    }
    dialect->answer(NULL);
}

static void take_line(Console *console, Bytes line, bool too_long) {
    const RoomView *room = &console->client.room;
    Faults faults = {0};
    if (too_long) faults_add(&faults, NULL, "a line has at most %d bytes", LONGEST_LINE);
    cJSON *tree = too_long ? NULL : console->dialect->read(room, line, &faults);
    JsonValue command = json_root(tree, &faults);
    Order order = faults.count > 0 ? (Order){0} : order_read(room->scene, &command);
    if (faults.count > 0) {
        char fault[MAX_SENTENCE];
        Refusal why;
        faults_first(&faults, fault, sizeof fault);
        refuse(&why, REASON_BAD_COMMAND, "%s", fault);
        console->dialect->answer(&why);
    } else {
        carry_out(console, &order);
    }
    buffer_free(&order.text);
    buffer_free(&faults.lines);
    cJSON_Delete(tree);
}

static bool is_free(const Console *console) {
    return console->client.in_room && !console->awaited && !console->awaits_listing &&
           console->steer.phase == STEER_NONE && !console->finished;
}

/* Gives true if it ran out of lines. */
static bool take_lines(Console *console) {
    while (is_free(console)) {
        Bytes line;
        LineResult result = lines_next(&console->lines, &line);
        if (result == LINE_NOT_YET) return true;
        if (result == LINE_NO_MORE)
            console->finished = true;
        else
            take_line(console, line, result == LINE_TOO_LONG);
    }
    return false;
}

/* A player must be awake to send each tick's input, however fast the server ticks. */
static int longest_sleep_ms(const Client *client) {
    bool steers = client->in_room && pilot_can_steer(&client->pilot);
    int tick_ms = steers ? (int)(1000 / client->room.tick_rate) : USUAL_SLEEP_MS;
    return tick_ms < USUAL_SLEEP_MS ? tick_ms : USUAL_SLEEP_MS;
}

bool console_run(const ClientPlan *plan, const JoinPlan *join, const Dialect *dialect,
                 Refusal *why) {
    Console console = {.dialect = dialect, .why = why};
    ClientPlan heard = *plan;
    heard.listener = (Listener){hear, &console};
    if (!client_start(&console.client, &heard, why)) return false;
    console.finished = console.failed = !client_join(&console.client, join, why);
    while (!console.finished && !system_interrupted() && !ferror(stdout)) {
        client_update(&console.client);
        bool wants_input = take_lines(&console);
        if (steer_advance(&console.steer, &console.client))
            send_action(&console, &(Message){.type = MSG_LOOK});
        fflush(stdout);
        if (console.finished) break;
        uplink_send(&console.client.uplink);
        if (uplink_wait(&console.client.uplink, wants_input, longest_sleep_ms(&console.client)))
            lines_fill(&console.lines);
    }
    console.is_leaving = true;
    client_stop(&console.client);
    lines_free(&console.lines);
    buffer_free(&console.last_gist);
    return !console.failed;
}
