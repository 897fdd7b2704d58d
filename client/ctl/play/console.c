#include "client/ctl/play/console.h"

#include "client/core/net/timeout.h"
#include "client/core/state/race_results.h"
#include "client/ctl/play/state_map.h"
#include "client/ctl/play/state_watcher.h"
#include "client/ctl/play/stdin_reader.h"
#include "client/ctl/play/steer.h"

#include <stdio.h>

typedef struct {
    const Dialect *dialect;
    Client client;
    Lines lines;
    bool arrived, finished, failed, is_leaving;
    Refusal *why;
    Lookout lookout;

    Order order;      /* the latest */
    uint32_t awaited; /* the number of its command, while that is under way; or 0 */
    bool awaits_listing;
    bool wants_state; /* before that command's answer, even if it is like the last */
    bool heard_news;  /* since that command was sent */
    SteerOrder steer;
} Console;

static void await(Console *console, uint32_t number, const Refusal *why) {
    MessageType type = console->order.action.type;
    console->awaited = number;
    console->lookout.printed_state = console->heard_news = false;
    console->wants_state = type == MSG_LOOK || type == MSG_FOLLOW;
    if (number == 0) console->dialect->refused(why);
}

static void send_action(Console *console) {
    Refusal why;
    await(console, client_command(&console->client, &console->order.action, &why), &why);
}

static void set_order(Console *console, Order order) {
    buffer_free(&console->order.text);
    console->order = order;
}

static void follow_up_with(Console *console, MessageType type) {
    set_order(console, (Order){.action = {.type = type}});
    send_action(console);
}

/* These are accepted without any news when things are already as they ask. */
static bool is_switch(MessageType type) {
    return type == MSG_PAUSE || type == MSG_RESUME || type == MSG_SPECTATE || type == MSG_ALLOW ||
           type == MSG_LOCK;
}

static bool save_results(Console *console, Refusal *why) {
    Order *order = &console->order;
    return order->action.type != MSG_TALLY || order->text.size == 0 ||
           results_save_csv(buffer_bytes(&console->client.room.results), buffer_text(&order->text),
                            why);
}

static void take_answer(Console *console, const Refusal *refusal) {
    const Dialect *dialect = console->dialect;
    const RoomView *room = &console->client.room;
    MessageType type = console->order.action.type;
    Refusal why;
    console->awaited = 0;
    if (refusal || !save_results(console, &why)) {
        dialect->refused(refusal ? refusal : &why);
        return;
    }
    lookout_catch_up(&console->lookout, room);
    if (console->wants_state && !console->lookout.printed_state) dialect->state(room);
    if (is_switch(type) && !console->heard_news && dialect->no_change) dialect->no_change();
    dialect->accepted(room, &console->order);
    if (dialect->waits_for_moves && message_info(type).route == ROUTE_GAME_ACTION)
        follow_up_with(console, MSG_WAIT);
}

static void take_entry(Console *console) {
    const RoomView *room = &console->client.room;
    if (console->arrived) {
        lookout_see_all(&console->lookout, room);
        if (room->mode == MODE_RACE) console->dialect->race(room);
    } else {
        lookout_arrive(&console->lookout, room);
    }
    console->arrived = true;
}

static void take_listing(Console *console) {
    console->awaits_listing = false;
    console->dialect->scenes(&console->client.listing);
    console->dialect->accepted(&console->client.room, &console->order);
}

static void take_records(Console *console, const Refusal *refusal) {
    if (refusal)
        console->dialect->refused(refusal);
    else
        console->dialect->records(&console->client.records.leaderboard);
}

static void hear(void *context, const Event *event) {
    Console *console = context;
    const RoomView *room = &console->client.room;
    if (console->is_leaving) {
        /* The only news by now is that the recording could not be saved. */
        if (!console->failed) *console->why = refusal_received(event->name, event->text);
        console->failed = true;
    } else if (event->type == EVENT_ENTERED) {
        take_entry(console);
    } else if (event->type == EVENT_STATE) {
        lookout_see(&console->lookout, room, event->number);
    } else if (event->type == EVENT_RACE) {
        console->dialect->race(room);
        lookout_see_all(&console->lookout, room);
    } else if (event->type == EVENT_SCENE) {
        console->dialect->scene(room);
    } else if (event->type == EVENT_ANSWER) {
        if (event->number == console->awaited) take_answer(console, event->refusal);
    } else if (event->type == EVENT_RECORDS) {
        take_records(console, event->refusal);
    } else if (event->type == EVENT_LISTED) {
        if (console->awaits_listing) take_listing(console);
    } else if (console->arrived) {
        console->heard_news |= event->type != EVENT_CHAT && event->type != EVENT_STANDING;
        if (event->type == EVENT_NEWS) lookout_hear_news(&console->lookout, room, event);
        console->dialect->event(room, event);
    }
    if (event->type == EVENT_RECONNECTED && console->awaits_listing) client_list(&console->client);
    if (event->type == EVENT_NOT_JOINED || event->type == EVENT_ENDED) {
        console->finished = console->failed = true;
        *console->why = *event->refusal;
    }
}

/* What only this end can refuse. Asking for a map that cannot be made would still count as help. */
static bool is_feasible(const RoomView *room, const Order *order, Refusal *why) {
    if (order->type == ORDER_STANDINGS && room->mode != MODE_RACE)
        return refuse(why, REASON_BAD_COMMAND, "This room is not a race.");
    if (order->action.type != MSG_MAP) return true;
    Chart chart;
    if (!chart_make(room, &chart, why)) return false;
    chart_free(&chart);
    return true;
}

static void carry_out(Console *console) {
    const Dialect *dialect = console->dialect;
    const RoomView *room = &console->client.room;
    Order *order = &console->order;
    Refusal why;
    switch (order->type) {
    case ORDER_ACTION:
        send_action(console);
        if (order->action.type == MSG_STEP) steer_keep_up(&console->client);
        console->wants_state |= order->action.type == MSG_WAIT && room->scene->kind->bodies;
        return;
    case ORDER_STEER:
        if (!steer_begin(&console->steer, &console->client, order->steering, order->ticks, &why))
            dialect->refused(&why);
        return;
    case ORDER_CHANGE_SCENE:
        await(console, client_change_scene(&console->client, buffer_text(&order->text), &why),
              &why);
        return;
    case ORDER_SCENES:
        console->awaits_listing = true;
        client_list(&console->client);
        return;
    case ORDER_RECORDS:
        if (!client_ask_leaderboard(&console->client, buffer_text(&order->text), &why))
            dialect->refused(&why);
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
    case ORDER_STANDINGS:
        break;
    }
    dialect->accepted(room, order);
}

static void take_line(Console *console, Bytes line, bool too_long) {
    const RoomView *room = &console->client.room;
    Faults faults = {0};
    if (too_long) faults_add(&faults, NULL, "a line has at most %d bytes", LONGEST_LINE);
    cJSON *tree = too_long ? NULL : console->dialect->read(room, line, &faults);
    JsonValue command = json_root(tree, &faults);
    set_order(console, faults.count > 0 ? (Order){0} : order_read(room, &command));
    Refusal why;
    if (faults.count > 0) {
        char fault[MAX_SENTENCE];
        faults_first(&faults, fault, sizeof fault);
        refuse(&why, REASON_BAD_COMMAND, "%s", fault);
    }
    if (faults.count == 0 && is_feasible(room, &console->order, &why))
        carry_out(console);
    else
        console->dialect->refused(&why);
    buffer_free(&faults.lines);
    cJSON_Delete(tree);
}

static bool is_free(const Console *console) {
    return console->client.in_room && !console->awaited && !console->awaits_listing &&
           !records_await(&console->client.records, ABOUT_LEADERBOARD) &&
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
    Console console = {.dialect = dialect, .why = why, .lookout = {.dialect = dialect}};
    ClientPlan heard = *plan;
    heard.listener = (Listener){hear, &console};
    if (!client_start(&console.client, &heard, why)) return false;
    console.finished = console.failed = !client_join(&console.client, join, why);
    Vigil vigil = {0};
    while (!console.finished && !system_interrupted() && !ferror(stdout)) {
        client_update(&console.client);
        if (!console.arrived && !console.finished &&
            !vigil_keep(&vigil, &console.client.uplink, "let you in", why))
            console.finished = console.failed = true;
        if (console.client.in_room) lookout_catch_up(&console.lookout, &console.client.room);
        bool wants_input = take_lines(&console);
        if (steer_advance(&console.steer, &console.client)) follow_up_with(&console, MSG_LOOK);
        fflush(stdout);
        if (console.finished) break;
        uplink_send(&console.client.uplink);
        if (uplink_wait(&console.client.uplink, wants_input, longest_sleep_ms(&console.client)))
            lines_fill(&console.lines);
    }
    console.is_leaving = true;
    client_stop(&console.client);
    lines_free(&console.lines);
    buffer_free(&console.order.text);
    return !console.failed;
}
