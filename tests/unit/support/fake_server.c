#include "tests/unit/support/fake_server.h"

#include "common/net/enet/transport.h"
#include "common/text/unicode.h"

#include <sched.h>

Stage stage;

static void write_group(void *context) {
    (void)context;
    if (stage.disk != DISK_STALLS) finish_write(stage.disk == DISK_WORKS);
}

void finish_write(bool written) {
    assert_true(stage.lobby.store.is_writing);
    store_finish(&stage.lobby.store, written ? NULL : "the disk is full");
}

int stage_build(void **unused) {
    (void)unused;
    stage = (Stage){.settings = {.uploads = true,
                                 .keep_rooms = true,
                                 .max_clients = 256,
                                 .max_per_address = 64,
                                 .max_rooms = 10,
                                 .seat_hold = 120,
                                 .tick_rate = TICKS_PER_SECOND}};
    Refusal why;
    if (!wire_initialise(&why) || !lobby_open(&stage.lobby, &stage.settings, &why)) return 1;
    stage.lobby.store.write = write_group;
    return 0;
}

int stage_take_down(void **unused) {
    (void)unused;
    lobby_close(&stage.lobby);
    for (size_t i = 0; i < stage.client_count; i++) {
        buffer_free(&stage.clients[i]->heard);
        buffer_free(&stage.clients[i]->view);
        buffer_free(&stage.clients[i]->log);
        room_view_free(&stage.clients[i]->room);
        free(stage.clients[i]);
    }
    stage = (Stage){0};
    return 0;
}

void pass_time(uint64_t ms) {
    lobby_set_time(&stage.lobby, stage.lobby.now_ms + ms);
}

static void await_study(const Room *room) {
    const void *found;
    Refusal why;
    while (room->study && study_poll(room->study, &found, &why) == STUDY_UNDER_WAY) {
        sched_yield();
        studies_tend(&stage.lobby.studies);
    }
}

void tick(uint32_t count) {
    for (; count > 0; count--) {
        for (size_t i = 0; i < stage.lobby.rooms.count; i++)
            await_study(stage.lobby.rooms.items[i]);
        lobby_tick(&stage.lobby);
        pass_time(1000 / TICKS_PER_SECOND);
    }
}

static void note_scene(Client *client, Bytes file) {
    cJSON *tree = cJSON_ParseWithLength((const char *)file.data, file.size);
    text_copy(client->scene, sizeof client->scene, text_at(tree, "id"));
    cJSON_Delete(tree);
}

static void note(Client *client, const Message *message) {
    switch (message->type) {
    case MSG_WELCOME:
        client->resumed = message->welcome.resumed;
        break;
    case MSG_NOT_JOINED:
        text_copy(client->not_joined, sizeof client->not_joined, message->not_joined.reason);
        break;
    case MSG_ENTER:
        client->id = message->enter.you;
        memset(client->knows, 0, sizeof client->knows);
        break;
    case MSG_SCENE:
        note_scene(client, message->scene.file);
        break;
    case MSG_MEMBER:
        assert_true(message->member.id < MOST_IDS);
        client->knows[message->member.id] = true;
        if (message->member.id != client->id) break;
        client->part = (Part)message->member.part;
        text_copy(client->shown_name, sizeof client->shown_name, message->member.name);
        break;
    case MSG_MEMBER_LEFT:
        client->knows[message->member_left.id] = false;
        break;
    case MSG_ROOM:
        client->owner = message->room.owner;
        client->spectators = message->room.spectators;
        break;
    case MSG_STATE:
        client->state = *message;
        client->state.state.view = (Bytes){0};
        buffer_clear(&client->view);
        buffer_append(&client->view, message->state.view);
        break;
    case MSG_NOTICE:
        text_copy(client->notice, sizeof client->notice, message->notice.reason);
        break;
    case MSG_LOGGED:
        if (message->logged.offset == 0) buffer_clear(&client->log);
        assert_int_equal(message->logged.offset, client->log.size);
        buffer_append(&client->log, message->logged.entries);
        break;
    case MSG_ANSWER:
        assert_in_range(message->answer.number, 1, client->last_number);
        client->answers[message->answer.number]++;
        text_copy(client->reasons[message->answer.number], sizeof client->reasons[0],
                  message->answer.reason[0] ? message->answer.reason : "ok");
        break;
    default:
        break;
    }
}

static void update_view(Client *client, const Message *message) {
    Refusal why;
    switch (message->type) {
    case MSG_ENTER:
        room_view_free(&client->room);
        client->room = (RoomView){.mode = message->enter.mode, .you = message->enter.you};
        break;
    case MSG_WELCOME:
    case MSG_GOODBYE:
    case MSG_NOT_JOINED:
    case MSG_NOTICE:
    case MSG_READY:
    case MSG_ANSWER:
    case MSG_LOGGED:
    case MSG_SNAPSHOT:
    case MSG_PONG:
    case MSG_LISTED_ROOM:
    case MSG_LISTED_SCENE:
    case MSG_LIST_END:
        break;
    default:
        if (!room_view_apply(&client->room, message, &(Listener){0}, &why))
            fail_msg("%s: %s", message_info(message->type).name, why.message);
    }
}

static uint64_t games_told_of(const Message *message) {
    Bytes frame = message->did.action;
    Message deed;
    bool is_move = message->type == MSG_DID && message_read(&frame, &deed) &&
                   message_info(deed.type).route == ROUTE_GAME_ACTION;
    return is_move                         ? (uint64_t)1 << message->did.game
           : message->type == MSG_STATE    ? (uint64_t)1 << message->state.game
           : message->type == MSG_POSES    ? (uint64_t)1 << message->poses.game
           : message->type == MSG_SNAPSHOT ? (uint64_t)1 << message->snapshot.game
                                           : 0;
}

static void receive(void *context, Bytes frames) {
    Client *client = context;
    while (frames.size > 0) {
        Message message;
        assert_true(message_read(&frames, &message));
        MessageInfo info = message_info(message.type);
        assert_int_equal(info.route, ROUTE_TO_CLIENT);
        buffer_printf(&client->heard, "%s%s", client->heard.size ? " " : "", info.name);
        note(client, &message);
        update_view(client, &message);
        client->games_heard_of |= games_told_of(&message);
    }
}

void log_in(Client *client) {
    PublicKey key = {0};
    while (stage.clients[key.bytes[0]] != client) key.bytes[0]++;
    Name name;
    Refusal why;
    assert_true(name_parse(bytes_of_text(client->name), "Your name", &name, &why));
    Message login = {MSG_LOGIN, .login = {.run = client->run}};
    client->session = lobby_log_in(&stage.lobby, &key, &login, &name, (Outlet){receive, client});
    assert_non_null(client->session);
}

Client *arrive(const char *name) {
    assert_true(stage.client_count < MOST_CLIENTS);
    Client *client = stage.clients[stage.client_count++] = calloc(1, sizeof *client);
    text_copy(client->name, sizeof client->name, name);
    client->run = 7;
    log_in(client);
    return client;
}

void drop(Client *client) {
    lobby_disconnect(&stage.lobby, client->session);
    client->session = NULL;
}

void tell(Client *client, Message message) {
    assert_true(lobby_handle(&stage.lobby, client->session, &message));
}

void join(Client *client, const char *room, bool spectate) {
    tell(client,
         (Message){MSG_JOIN,
                   .join = {.room = bytes_of_text(room), .spectate = spectate, .create = true}});
}

void join_race(Client *client, const char *room, const char *scene, bool spectate) {
    tell(client, (Message){MSG_JOIN, .join = {.room = bytes_of_text(room),
                                              .spectate = spectate,
                                              .create = true,
                                              .scene = bytes_of_text(scene),
                                              .mode = MODE_RACE}});
}

void upload(Client *client, const char *keys) {
    Buffer file = crossing_file(keys);
    tell(client, (Message){MSG_UPLOAD, .upload = {buffer_bytes(&file)}});
    buffer_free(&file);
}

Client *enter(const char *name, bool spectate) {
    Client *client = arrive(name);
    join(client, "main", spectate);
    tick(1);
    for (size_t i = 0; i < stage.client_count; i++) heard(stage.clients[i]);
    return client;
}

void send_numbered(Client *client, uint32_t number, Message action) {
    Buffer frame = {0};
    assert_true(message_write(&frame, &action));
    uint32_t epoch = room_view_is_whole(&client->room) ? room_view_game(&client->room)->epoch : 0;
    tell(client, (Message){MSG_COMMAND, .command = {number, 0, epoch, buffer_bytes(&frame)}});
    buffer_free(&frame);
}

uint32_t command(Client *client, Message action) {
    assert_true(++client->last_number < MOST_COMMANDS);
    send_numbered(client, client->last_number, action);
    return client->last_number;
}

uint32_t order(Client *client, MessageType type) {
    Message action;
    memset(&action, 0, sizeof action);
    action.type = type;
    return command(client, action);
}

uint32_t move(Client *client, const char *words) {
    return command(client, move_from_words(room_of(client)->scene, words));
}

const char *outcome(const Client *client, uint32_t number) {
    return client->answers[number] ? client->reasons[number] : "unanswered";
}

const char *answer_to(const Client *client, uint32_t number) {
    tick(1);
    return outcome(client, number);
}

const char *finished(const Client *client, uint32_t number) {
    for (int left = 60 * TICKS_PER_SECOND; left > 0 && !client->answers[number]; left--) tick(1);
    return outcome(client, number);
}

const char *ask(Client *client, MessageType type) {
    return finished(client, order(client, type));
}

const char *ask_for(Client *client, Message action) {
    return finished(client, command(client, action));
}

size_t output_for(Client *client, Message action) {
    Allowance *output = &client->session->throttle.output;
    *output = (Allowance){0};
    uint32_t number = command(client, action);
    size_t bytes = output->spent / 1000;
    assert_string_equal(finished(client, number), "ok");
    return bytes;
}

void make_moves(Client *client, const char *moves) {
    while (*moves) {
        char words[80];
        size_t size = strcspn(moves, ";");
        text_copy(words, size + 1, moves);
        assert_string_equal(finished(client, move(client, words)), "ok");
        moves += size + (moves[size] == ';');
    }
}

const char *heard(Client *client) {
    static char names[2048];
    text_copy(names, sizeof names, buffer_text(&client->heard));
    buffer_clear(&client->heard);
    return names;
}

Room *room_of(const Client *client) {
    assert_non_null(client->session->member);
    return client->session->member->room;
}

Game *game_of(const Client *client) {
    return &room_of(client)->games.items[client->session->member->game].game;
}
