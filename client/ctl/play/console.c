#include "client/ctl/play/console.h"

#include "client/core/state/results_export.h"
#include "client/ctl/play/input_command.h"
#include "client/ctl/play/state_map.h"
#include "client/ctl/play/state_watcher.h"
#include "client/ctl/play/stdin_reader.h"
#include "common/cli/options.h"

#include <stdio.h>
#include <string.h>

typedef struct {
    const Format *format;
    Client client;
    StdinReader reader;
    bool has_entered, finished, failed, is_leaving;
    Error *err;
    StateWatcher watcher;

    ResultsExport last_export;
    Command command;         /* the latest command */
    cJSON *later_commands;   /* the rest of a line that stands for a list of commands, or NULL */
    uint32_t awaited_number; /* its number while the server has not answered it, or 0 */
    bool awaits_room_list;
    bool wants_state; /* print the state before the answer, even if it is unchanged */
    bool got_news;    /* since the command was sent */
    InputCommand input;

    /* The rest is used only in a class. */
    bool is_in_class;
    Attendance attendance;
    ClassGameId printed_game; /* the game whose arrival was printed, or zeroes once it is left */
    uint32_t awaited_request; /* the latest command's class request, or 0 */
    bool awaits_game;         /* `next` has sent its join */
    bool knows_hint;          /* the room's hint has been printed */
    /* Before it leaves a game, it waits for the last move to end, and then for the mark. */
    enum { NOT_SETTLING, SETTLING_MOVE, SETTLING_MARK } settling;
    bool has_read_all;
} Console;

static void fail(Console *console, const Error *err) {
    console->finished = console->failed = true;
    *console->err = *err;
}

static void drop_later_commands(Console *console) {
    cJSON_Delete(console->later_commands);
    console->later_commands = NULL;
}

static void await_answer(Console *console, uint32_t number, const Error *err) {
    MessageType type = console->command.action.type;
    console->awaited_number = number;
    console->watcher.printed_state = console->got_news = false;
    console->wants_state = type == MSG_LOOK || type == MSG_FOLLOW;
    if (number > 0) return;
    drop_later_commands(console);
    console->format->refused(err);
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

/* ---- Leaving a class's game ---- */

static void on_settled(Console *console) {
    const Command *command = &console->command;
    Error err;
    console->settling = NOT_SETTLING;
    if (console->has_read_all || command->type == COMMAND_QUIT) {
        console->finished = true;
        if (!console->has_read_all) console->format->accepted(&console->client.room, command);
    } else if (attendance_play_next(&console->attendance, buffer_text(&command->text), &err)) {
        console->awaits_game = true;
    } else {
        console->format->refused(&err);
    }
}

/* Takes the next step towards `next`, `quit` or the end of the input. The answer to a `look` comes
 * after the commit of all that went before, and so after the mark. */
static void settle(Console *console) {
    const Client *client = &console->client;
    if (console->is_in_class && client->in_room && console->settling != SETTLING_MARK) {
        /* A steered game may never come to rest. */
        bool waits = console->settling == NOT_SETTLING && !client->room.scene->kind->realtime;
        console->settling = waits ? SETTLING_MOVE : SETTLING_MARK;
        console->awaited_number = client_command(
            &console->client, &(Message){.type = waits ? MSG_WAIT : MSG_LOOK}, &(Error){0});
    }
    if (!console->awaited_number) on_settled(console);
}

/* ---- Events ---- */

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
    console->knows_hint |= type == MSG_HINT && !error;
    if (error || !save_results(console, &err)) {
        drop_later_commands(console);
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
    ClassGameId game = console->client.class_game, printed = console->printed_game;
    if (game.assignment != printed.assignment || game.pupil != printed.pupil ||
        console->awaits_game) {
        console->printed_game = game;
        console->watcher = (StateWatcher){.format = console->format};
        state_watcher_on_arrival(&console->watcher, room);
        attendance_on_arrival(&console->attendance);
        if (console->awaits_game) console->format->accepted(room, &console->command);
        console->awaits_game = false;
    } else if (console->has_entered) {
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

static bool has_begun(const Console *console) {
    return console->has_entered || console->attendance.has_spoken;
}

/* The teacher's best move arrives as a hint that nobody here has asked for. */
static void check_for_hint(Console *console) {
    const ClientRoom *room = &console->client.room;
    if (console->awaited_number && console->command.action.type == MSG_HINT) return;
    if (room->is_class_game && room->hints.hint.is_known && !console->knows_hint)
        console->format->teacher_hint(room, NULL);
    console->knows_hint = room->hints.hint.is_known;
}

/* A pupil who follows the teacher stays in the class when a game is taken away. */
static bool survives_losing_game(Console *console, const Error *error) {
    if (console->awaits_game) {
        console->awaits_game = false;
        console->format->refused(error);
    } else if (console->client.follows_teacher && has_begun(console) &&
               !error_is(error, REASON_REPLACED)) {
        event_emit_notice(&console->client.listener, error);
    } else {
        return false;
    }
    return true;
}

static void update_attendance(Console *console, const Event *event) {
    Error err;
    if (!console->finished && !attendance_on_event(&console->attendance, event, &err))
        fail(console, &err);
    console->finished |= console->attendance.is_finished;
    /* The teacher's round may have ended while `next` was joining it. */
    if (console->awaits_game && !console->client.class_game.assignment &&
        !error_set_reason(&err, REASON_NOT_IN_ROOM))
        survives_losing_game(console, &err);
}

/* Returns whether the event has been dealt with. */
static bool on_class_event(Console *console, const Event *event) {
    const ClientRoom *room = &console->client.room;
    check_for_hint(console);
    if (!console->client.in_room) console->printed_game = (ClassGameId){0};
    if (event->type == EVENT_CLASS_REPLY && event->number == console->awaited_request) {
        console->awaited_request = 0;
        if (event->error)
            console->format->refused(event->error);
        else
            console->format->accepted(room, &console->command);
    } else if (event->type == EVENT_NEWS && strcmp(event->topic, "notice") == 0 &&
               strcmp(event->name, reason_name(REASON_TEACHER_HINT)) == 0) {
        console->format->teacher_hint(room, event->text);
    } else if (event->type == EVENT_NOT_JOINED && survives_losing_game(console, event->error)) {
        update_attendance(console, &(Event){.type = EVENT_CLASS});
    } else if (event->type == EVENT_CLASS || event->type == EVENT_CLASS_REPLY ||
               event->type == EVENT_MARK) {
        update_attendance(console, event);
    } else {
        return event->type == EVENT_ONLINE;
    }
    return true;
}

static void on_event(void *context, const Event *event) {
    Console *console = context;
    const ClientRoom *room = &console->client.room;
    if (console->is_leaving) {
        on_last_notice(console, event);
    } else if (console->is_in_class && on_class_event(console, event)) {
        return;
    } else if (event->type == EVENT_ENTERED) {
        on_entered(console);
    } else if (event->type == EVENT_STATE) {
        state_watcher_check_game(&console->watcher, room, event->number);
        attendance_print_new_mark(&console->attendance);
    } else if (event->type == EVENT_RACE) {
        console->format->race(room);
        state_watcher_check_all(&console->watcher, room);
    } else if (event->type == EVENT_SCENE) {
        drop_later_commands(console);
        console->format->scene(room);
    } else if (event->type == EVENT_ANSWER) {
        if (event->number == console->awaited_number && console->settling)
            console->awaited_number = 0;
        else if (event->number == console->awaited_number)
            on_answer(console, event->error);
    } else if (event->type == EVENT_QUERY_REPLY) {
        on_leaderboard(console, event->error);
    } else if (event->type == EVENT_ROOM_LIST) {
        if (console->awaits_room_list) on_room_list(console);
    } else if (has_begun(console)) {
        console->got_news |= event->type != EVENT_CHAT && event->type != EVENT_MARKER &&
                             event->type != EVENT_STANDING;
        if (event->type == EVENT_NEWS) state_watcher_on_news(&console->watcher, room, event);
        console->format->event(room, event);
    }
    if (event->type == EVENT_RECONNECTED && console->awaits_room_list)
        client_request_room_list(&console->client);
    if (event->type == EVENT_NOT_JOINED || event->type == EVENT_ENDED) fail(console, event->error);
}

/* ---- Commands ---- */

/* Makes the checks that the server cannot. Asking for a map that is too large to build would still
 * mark the game as assisted. */
static bool check_locally(const ClientRoom *room, const Command *command, Error *err) {
    if (command->type == COMMAND_STANDINGS && room->mode != MODE_RACE)
        return error_set(err, REASON_BAD_COMMAND, "This room is not a race.");
    if (!command_is_for_pupil(room) &&
        (command->type == COMMAND_NEXT || command->type == COMMAND_ASSIGNMENTS ||
         command->type == COMMAND_HAND))
        return error_set(err, REASON_NOT_IN_CLASS, "That is for a pupil who has given --code.");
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
    case COMMAND_HAND:
        console->awaited_request = client_class_request(&console->client, &command->action, &err);
        if (!console->awaited_request) format->refused(&err);
        return;
    case COMMAND_NEXT:
    case COMMAND_QUIT:
        settle(console);
        return;
    case COMMAND_ASSIGNMENTS:
        attendance_print_assignments(&console->attendance);
        break;
    case COMMAND_SCENE:
        format->scene(room);
        break;
    case COMMAND_WHO:
        format->members(room);
        break;
    case COMMAND_HELP:
        format->help(room);
        break;
    case COMMAND_STANDINGS:
        break;
    }
    format->accepted(room, command);
}

/* Replaces the latest command. */
static bool read_line(Console *console, Bytes line, bool too_long, Error *err) {
    const ClientRoom *room = &console->client.room;
    ErrorList errors = {0};
    if (too_long) error_list_add(&errors, NULL, "a line has at most %d bytes", MAX_LINE);
    cJSON *tree = too_long ? NULL : console->format->read(room, line, &errors);
    /* A typed line such as "board 2 devils" stands for a list of commands. */
    if (console->format == &text_format && cJSON_IsArray(tree)) {
        drop_later_commands(console);
        console->later_commands = tree;
        tree = cJSON_DetachItemFromArray(tree, 0);
    }
    JsonValue json = json_root(tree, &errors);
    set_command(console, errors.count > 0 ? (Command){0} : command_read(room, &json));
    if (errors.count > 0 && !room->scene) {
        error_set(err, REASON_NOT_IN_ROOM,
                  "You are not in a game. The commands now are assignments, next, raise_hand, help "
                  "and quit.");
    } else if (errors.count > 0) {
        command_error_from_list(&errors, err);
    }
    buffer_free(&errors.lines);
    cJSON_Delete(tree);
    return errors.count == 0;
}

static void run_line(Console *console, Bytes line, bool too_long) {
    Error err;
    if (read_line(console, line, too_long, &err) &&
        check_locally(&console->client.room, &console->command, &err))
        run_command(console);
    else
        console->format->refused(&err);
}

/* Returns false if the latest line has no commands left. */
static bool run_later_command(Console *console) {
    cJSON *tree = cJSON_DetachItemFromArray(console->later_commands, 0);
    if (!tree) return false;
    ErrorList errors = {0};
    JsonValue json = json_root(tree, &errors);
    set_command(console, command_read(&console->client.room, &json));
    if (errors.count == 0) run_command(console);
    buffer_free(&errors.lines);
    cJSON_Delete(tree);
    return true;
}

/* Until a pupil has their first game, their commands are kept for it. Only `quit` and the end of
 * the input take effect. Returns true if it needs more input. */
static bool hold_lines(Console *console) {
    StdinReader *reader = &console->reader;
    Bytes line;
    LineResult result = stdin_reader_peek(reader, &line);
    if (result == LINE_READ && read_line(console, line, false, &(Error){0}) &&
        console->command.type == COMMAND_QUIT) {
        on_settled(console);
    } else if (result == LINE_NO_MORE ||
               (reader->ended && attendance_is_waiting(&console->attendance))) {
        console->finished = true;
        if (result != LINE_NO_MORE)
            cli_error("ferryctl play", "Your commands were not played. Run this again once the "
                                       "teacher has let you in.");
    }
    return !reader->ended && (result == LINE_NOT_YET || !stdin_reader_is_full(reader));
}

static bool is_idle(const Console *console) {
    const Client *client = &console->client;
    bool is_between_games = console->attendance.has_started && !client->class_game.assignment;
    return (client->in_room || is_between_games) && !console->awaited_number &&
           !console->awaits_room_list && !console->awaited_request &&
           !client_leaderboards_is_pending(&client->leaderboards, QUERY_LEADERBOARD) &&
           console->input.phase == INPUT_COMMAND_NONE && !console->finished;
}

/* Returns true if it needs more input. */
static bool run_lines(Console *console) {
    if (console->is_in_class && !console->attendance.has_started)
        return has_begun(console) && !console->finished && hold_lines(console);
    if (console->settling && !console->awaited_number && !console->finished) settle(console);
    while (is_idle(console)) {
        if (run_later_command(console)) continue;
        Bytes line;
        LineResult result = stdin_reader_next(&console->reader, &line);
        if (result == LINE_NOT_YET) return true;
        console->has_read_all = result == LINE_NO_MORE;
        if (console->has_read_all)
            settle(console);
        else
            run_line(console, line, result == LINE_TOO_LONG);
    }
    return false;
}

/* ---- The main loop ---- */

/* A player must wake up to send each tick's input, however fast the server ticks. */
static int poll_timeout_ms(const Client *client) {
    bool sends_inputs = client->in_room && netcode_can_send_input(&client->netcode);
    int tick_ms = sends_inputs ? (int)(1000 / client->room.tick_rate) : DEFAULT_POLL_MS;
    return tick_ms < DEFAULT_POLL_MS ? tick_ms : DEFAULT_POLL_MS;
}

bool console_run(const ClientDef *def, const JoinDef *join, const AttendanceDef *pupil,
                 const Format *format, Error *err) {
    Console console = {.format = format,
                       .err = err,
                       .watcher = {.format = format},
                       .is_in_class = def->code != NULL};
    console.attendance = (Attendance){pupil, format, .client = &console.client};
    ClientDef with_listener = *def;
    with_listener.listener = (EventListener){on_event, &console};
    if (!client_start(&console.client, &with_listener, err)) return false;
    /* A recording is of one game, so it must not be cut short. */
    console.client.follows_teacher = console.is_in_class && !pupil->scene && !pupil->record;
    console.finished = console.failed =
        !console.is_in_class && !client_join(&console.client, join, err);
    Timeout timeout = {0};
    while (!console.finished && !os_was_interrupted() && !ferror(stdout)) {
        client_update(&console.client);
        if (!has_begun(&console) && !console.finished &&
            !timeout_check(&timeout, &console.client.connection, "let you in", err))
            console.finished = console.failed = true;
        if (console.client.in_room) state_watcher_flush(&console.watcher, &console.client.room);
        attendance_print_new_mark(&console.attendance);
        check_for_hint(&console);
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
    drop_later_commands(&console);
    buffer_free(&console.command.text);
    return !console.failed;
}
