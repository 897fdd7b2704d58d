#include "client/ctl/play/console.h"

#include "client/core/state/results_export.h"
#include "client/ctl/play/input_command.h"
#include "client/ctl/play/state_map.h"
#include "client/ctl/play/state_watcher.h"
#include "client/ctl/play/stdin_reader.h"

#include <stdio.h>

typedef struct {
    const Format *format;
    Client client;
    StdinReader reader;
    bool has_entered, finished, failed, is_leaving;
    Error *err;
    StateWatcher watcher;

    ResultsExport last_export;
    Command command;         /* the latest command */
    uint32_t awaited_number; /* its number while the server has not answered it, or 0 */
    bool awaits_room_list;
    bool wants_state; /* print the state before the answer, even if it is unchanged */
    bool got_news;    /* since the command was sent */
    InputCommand input;
} Console;

static void await_answer(Console *console, uint32_t number, const Error *err) {
    MessageType type = console->command.action.type;
    console->awaited_number = number;
    console->watcher.printed_state = console->got_news = false;
    console->wants_state = type == MSG_LOOK || type == MSG_FOLLOW;
    if (number == 0) console->format->refused(err);
}

static void send_action(Console *console) {
    Error err;
    await_answer(console, client_command(&console->client, &console->command.action, &err), &err);
}

static void set_command(Console *console, Command command) {
    buffer_free(&console->command.text);
    console->command = command;
}

static void follow_up_with(Console *console, MessageType type) {
    set_command(console, (Command){.action = {.type = type}});
    send_action(console);
}

/* The server accepts these without sending any news when they change nothing. */
static bool is_switch(MessageType type) {
    return type == MSG_PAUSE || type == MSG_RESUME || type == MSG_SPECTATE || type == MSG_ALLOW ||
           type == MSG_LOCK || type == MSG_ORDER;
}

static bool save_results(Console *console, Error *err) {
    const Command *command = &console->command;
    if (command->action.type != MSG_ASK_RESULTS || command->text.size == 0) return true;
    Error notice = {0};
    bool saved =
        results_export_save(&console->last_export, buffer_bytes(&console->client.room.results),
                            buffer_text(&command->text), &notice, err);
    if (notice.message[0]) event_emit_notice(&console->client.listener, &notice);
    return saved;
}

static void on_answer(Console *console, const Error *error) {
    const Format *format = console->format;
    const ClientRoom *room = &console->client.room;
    MessageType type = console->command.action.type;
    Error err;
    console->awaited_number = 0;
    if (error || !save_results(console, &err)) {
        format->refused(error ? error : &err);
        return;
    }
    state_watcher_flush(&console->watcher, room);
    if (console->wants_state && !console->watcher.printed_state) format->state(room);
    if (is_switch(type) && !console->got_news && format->no_change) format->no_change();
    format->accepted(room, &console->command);
    if (format->waits_for_moves && message_info(type).route == ROUTE_GAME_ACTION)
        follow_up_with(console, MSG_WAIT);
}

static void on_entered(Console *console) {
    const ClientRoom *room = &console->client.room;
    if (console->has_entered) {
        state_watcher_check_all(&console->watcher, room);
        if (room->mode == MODE_RACE) console->format->race(room);
    } else {
        state_watcher_on_arrival(&console->watcher, room);
    }
    console->has_entered = true;
}

static void on_room_list(Console *console) {
    console->awaits_room_list = false;
    console->format->scenes(&console->client.room_list);
    console->format->accepted(&console->client.room, &console->command);
}

static void on_leaderboard(Console *console, const Error *error) {
    if (error)
        console->format->refused(error);
    else
        console->format->records(&console->client.leaderboards.leaderboard);
}

/* While the client stops, the only possible events are notices about saving the recording. */
static void on_last_notice(Console *console, const Event *event) {
    Error notice = error_from_wire(event->name, event->text);
    if (error_is(&notice, REASON_OLD_COPY)) {
        console->format->event(&console->client.room, event);
    } else if (!console->failed) {
        *console->err = notice;
        console->failed = true;
    }
}

static void on_event(void *context, const Event *event) {
    Console *console = context;
    const ClientRoom *room = &console->client.room;
    if (console->is_leaving) {
        on_last_notice(console, event);
    } else if (event->type == EVENT_ENTERED) {
        on_entered(console);
    } else if (event->type == EVENT_STATE) {
        state_watcher_check_game(&console->watcher, room, event->number);
    } else if (event->type == EVENT_RACE) {
        console->format->race(room);
        state_watcher_check_all(&console->watcher, room);
    } else if (event->type == EVENT_SCENE) {
        console->format->scene(room);
    } else if (event->type == EVENT_ANSWER) {
        if (event->number == console->awaited_number) on_answer(console, event->error);
    } else if (event->type == EVENT_QUERY_REPLY) {
        on_leaderboard(console, event->error);
    } else if (event->type == EVENT_ROOM_LIST) {
        if (console->awaits_room_list) on_room_list(console);
    } else if (console->has_entered) {
        console->got_news |= event->type != EVENT_CHAT && event->type != EVENT_MARKER &&
                             event->type != EVENT_STANDING;
        if (event->type == EVENT_NEWS) state_watcher_on_news(&console->watcher, room, event);
        console->format->event(room, event);
    }
    if (event->type == EVENT_RECONNECTED && console->awaits_room_list)
        client_request_room_list(&console->client);
    if (event->type == EVENT_NOT_JOINED || event->type == EVENT_ENDED) {
        console->finished = console->failed = true;
        *console->err = *event->error;
    }
}

/* Makes the checks that the server cannot. Asking for a map that is too large to build would still
 * mark the game as assisted. */
static bool check_locally(const ClientRoom *room, const Command *command, Error *err) {
    if (command->type == COMMAND_STANDINGS && room->mode != MODE_RACE)
        return error_set(err, REASON_BAD_COMMAND, "This room is not a race.");
    if (command->action.type != MSG_MAP) return true;
    StateMap map;
    if (!state_map_for_room(room, &map, err)) return false;
    state_map_free(&map);
    return true;
}

static void run_command(Console *console) {
    const Format *format = console->format;
    const ClientRoom *room = &console->client.room;
    Command *command = &console->command;
    Error err;
    switch (command->type) {
    case COMMAND_ACTION:
        send_action(console);
        if (command->action.type == MSG_STEP) input_command_send_now(&console->client);
        console->wants_state |= command->action.type == MSG_WAIT && room->scene->kind->bodies;
        return;
    case COMMAND_INPUT:
        if (!input_command_start(&console->input, &console->client, command->input, command->ticks,
                                 &err))
            format->refused(&err);
        return;
    case COMMAND_CHANGE_SCENE:
        await_answer(console,
                     client_change_scene(&console->client, buffer_text(&command->text), &err),
                     &err);
        return;
    case COMMAND_SCENES:
        console->awaits_room_list = true;
        client_request_room_list(&console->client);
        return;
    case COMMAND_RECORDS:
        if (!client_ask_leaderboard(&console->client, buffer_text(&command->text), 0, &err))
            format->refused(&err);
        return;
    case COMMAND_SCENE:
        format->scene(room);
        break;
    case COMMAND_WHO:
        format->members(room);
        break;
    case COMMAND_HELP:
        format->help(room);
        break;
    case COMMAND_QUIT:
        console->finished = true;
        break;
    case COMMAND_STANDINGS:
        break;
    }
    format->accepted(room, command);
}

static void run_line(Console *console, Bytes line, bool too_long) {
    const ClientRoom *room = &console->client.room;
    ErrorList errors = {0};
    if (too_long) error_list_add(&errors, NULL, "a line has at most %d bytes", MAX_LINE);
    cJSON *tree = too_long ? NULL : console->format->read(room, line, &errors);
    JsonValue json = json_root(tree, &errors);
    set_command(console, errors.count > 0 ? (Command){0} : command_read(room, &json));
    Error err;
    if (errors.count > 0) {
        char message[MAX_SENTENCE];
        error_list_first(&errors, message, sizeof message);
        error_set(&err, REASON_BAD_COMMAND, "%s", message);
    }
    if (errors.count == 0 && check_locally(room, &console->command, &err))
        run_command(console);
    else
        console->format->refused(&err);
    buffer_free(&errors.lines);
    cJSON_Delete(tree);
}

static bool is_idle(const Console *console) {
    return console->client.in_room && !console->awaited_number && !console->awaits_room_list &&
           !client_leaderboards_is_pending(&console->client.leaderboards, QUERY_LEADERBOARD) &&
           console->input.phase == INPUT_COMMAND_NONE && !console->finished;
}

/* Returns true if it needs more input. */
static bool run_lines(Console *console) {
    while (is_idle(console)) {
        Bytes line;
        LineResult result = stdin_reader_next(&console->reader, &line);
        if (result == LINE_NOT_YET) return true;
        if (result == LINE_NO_MORE)
            console->finished = true;
        else
            run_line(console, line, result == LINE_TOO_LONG);
    }
    return false;
}

/* A player must wake up to send each tick's input, however fast the server ticks. */
static int poll_timeout_ms(const Client *client) {
    bool sends_inputs = client->in_room && netcode_can_send_input(&client->netcode);
    int tick_ms = sends_inputs ? (int)(1000 / client->room.tick_rate) : DEFAULT_POLL_MS;
    return tick_ms < DEFAULT_POLL_MS ? tick_ms : DEFAULT_POLL_MS;
}

bool console_run(const ClientDef *def, const JoinDef *join, const Format *format, Error *err) {
    Console console = {.format = format, .err = err, .watcher = {.format = format}};
    ClientDef with_listener = *def;
    with_listener.listener = (EventListener){on_event, &console};
    if (!client_start(&console.client, &with_listener, err)) return false;
    console.finished = console.failed = !client_join(&console.client, join, err);
    Timeout timeout = {0};
    while (!console.finished && !os_was_interrupted() && !ferror(stdout)) {
        client_update(&console.client);
        if (!console.has_entered && !console.finished &&
            !timeout_check(&timeout, &console.client.connection, "let you in", err))
            console.finished = console.failed = true;
        if (console.client.in_room) state_watcher_flush(&console.watcher, &console.client.room);
        bool wants_input = run_lines(&console);
        if (input_command_update(&console.input, &console.client))
            follow_up_with(&console, MSG_LOOK);
        fflush(stdout);
        if (console.finished) break;
        server_connection_flush(&console.client.connection);
        if (server_connection_wait(&console.client.connection, wants_input,
                                   poll_timeout_ms(&console.client)))
            stdin_reader_fill(&console.reader);
    }
    console.is_leaving = true;
    client_stop(&console.client);
    stdin_reader_free(&console.reader);
    buffer_free(&console.command.text);
    return !console.failed;
}
