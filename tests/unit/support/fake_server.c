#include "tests/unit/support/fake_server.h"

#include "common/net/transport.h"
#include "common/text/unicode.h"
#include "server/lobby/rooms.h"
#include "server/store/room_codec.h"

#include "tests/unit/support/reruns.h"

#include <sched.h>

FakeServer fake;

static void write_group(void *context) {
    (void)context;
    commit_group_finish_images(&fake.server.commits.writing);
    if (fake.disk != DISK_STALLS) finish_write(fake.disk == DISK_WORKS);
}

static size_t stored_index(const Name *name) {
    size_t i = 0;
    while (i < fake.stored.count && strcmp(fake.stored.items[i].bytes.name.text, name->text) != 0)
        i++;
    return i;
}

static void delete_stored(size_t index) {
    encoded_room_free(&fake.stored.items[index].bytes);
    saved_room_free(&fake.stored.items[index].decoded);
    LIST_REMOVE(fake.stored, index);
}

static void write_piece(Buffer *part, size_t at, const Buffer *piece) {
    if (at == 0) buffer_clear(part);
    assert_int_equal(part->size, at);
    buffer_append(part, buffer_bytes(piece));
}

/* Applies a change piece by piece, as the real database does. */
static void store_change(const EncodedRoom *change) {
    size_t index = stored_index(&change->name);
    if (index == fake.stored.count)
        assert_true(LIST_PUSH(fake.stored, (StoredRoom){.bytes.name = change->name}));
    saved_room_free(&fake.stored.items[index].decoded);
    EncodedRoom *room = &fake.stored.items[index].bytes;
    if (change->scene_is_new) {
        scene_release(room->scene);
        room->scene = scene_retain(change->scene);
    }
    write_piece(&room->image, 0, &change->image);
    for (size_t i = 0; i < change->games.count; i++) {
        if (i == room->games.count) assert_true(LIST_PUSH(room->games, (EncodedGame){0}));
        const EncodedGame *from = &change->games.items[i];
        EncodedGame *to = &room->games.items[i];
        write_piece(&to->log.bytes, from->log.from, &from->log.bytes);
        if (!from->is_new) continue;
        write_piece(&to->before_restart_state, 0, &from->before_restart_state);
        write_piece(&to->before_restart_log, 0, &from->before_restart_log);
    }
}

const SavedRoom *stored_room_at(size_t index) {
    StoredRoom *room = &fake.stored.items[index];
    if (!room->decoded.scene) assert_true(saved_room_decode(&room->bytes, &room->decoded));
    return &room->decoded;
}

static bool deletes(const CommitGroup *group, const Name *name) {
    for (size_t i = 0; i < group->deleted.count; i++)
        if (strcmp(group->deleted.items[i].name.text, name->text) == 0) return true;
    return false;
}

const SavedRoom *stored_room(const Room *room) {
    const Name *name = &room->saved.name;
    /* A row that awaits deletion belongs to an earlier room of the same name. */
    if (deletes(&fake.server.commits.waiting, name) || deletes(&fake.server.commits.writing, name))
        return NULL;
    size_t index = stored_index(name);
    return index < fake.stored.count ? stored_room_at(index) : NULL;
}

void assert_log_leads_to_state(const Game *game, bool practice) {
    Game rerun, copy = *game;
    assert_true(game_init(&rerun, game->scene, practice));
    assert_true(rerun_log(&rerun, buffer_bytes(&game->log), game->tick, &(Error){0}));
    assert_int_equal(game_hash(&rerun), game_hash(&copy));
    game_free(&rerun);
}

void finish_write(bool written) {
    assert_true(fake.server.commits.is_writing);
    const CommitGroup *group = &fake.server.commits.writing;
    for (size_t i = 0; written && i < group->deleted.count; i++)
        delete_stored(stored_index(&group->deleted.items[i].name));
    for (size_t i = 0; written && i < group->commits.count; i++) {
        const Commit *commit = &group->commits.items[i];
        if (commit->failure) continue;
        store_change(&commit->change);
        assert_true(round_list_append(&fake.rounds, &commit->rounds));
    }
    commit_queue_finish(&fake.server.commits, written ? NULL : "the disk is full");
}

static void copy_buffer(Buffer *to, const Buffer *from) {
    buffer_append(to, buffer_bytes(from));
}

static void load_room(void *context, RoomLoad *load) {
    (void)context;
    size_t index = stored_index(&load->name);
    assert_true(index < fake.stored.count);
    const EncodedRoom *room = &fake.stored.items[index].bytes;
    copy_buffer(&load->scene_file, &room->scene->canonical);
    copy_buffer(&load->stored.image, &room->image);
    for (size_t i = 0; i < room->games.count; i++) {
        EncodedGame game = {0};
        copy_buffer(&game.log.bytes, &room->games.items[i].log.bytes);
        copy_buffer(&game.before_restart_state, &room->games.items[i].before_restart_state);
        copy_buffer(&game.before_restart_log, &room->games.items[i].before_restart_log);
        assert_true(LIST_PUSH(load->stored.games, game));
    }
    load->status = fake.load_status;
    error_set(&load->err, REASON_STORAGE, "the disk reports an error");
    room_load_decode(load);
    assert_int_equal(load->status, fake.load_status);
    load->finish(load->context, load);
}

/* Reads all the rounds of one room in one page. The real database is tested on who may read what.
 */
static void request_results(void *context, ResultRequest *request) {
    (void)context;
    for (size_t i = 0; request->type == RESULTS_READ && i < fake.rounds.count; i++)
        if (fake.rounds.items[i].room_uid == request->room_uid)
            round_write_rows(&fake.rounds.items[i], (uint32_t)i + 1, &request->rows);
    for (size_t i = 0; request->type != RESULTS_READ && i < fake.rounds.count; i++)
        result_usage_add(&request->usage, &fake.rounds.items[i]);
    request->finish(request);
}

int fake_server_setup(void **unused) {
    (void)unused;
    fake = (FakeServer){.settings = {.uploads = true,
                                     .keep_rooms = true,
                                     .max_clients = 256,
                                     .max_per_address = 64,
                                     .max_rooms = 10,
                                     .max_stored = 1024,
                                     .seat_hold = 120,
                                     .tick_rate = TICKS_PER_SECOND}};
    Error err;
    if (!net_init(&err) || !server_init(&fake.server, &fake.settings, &err)) return 1;
    fake.server.commits.write = write_group;
    fake.server.store = (Store){load_room, request_results, NULL};
    return 0;
}

int fake_server_teardown(void **unused) {
    (void)unused;
    server_free(&fake.server);
    while (fake.stored.count > 0) delete_stored(0);
    free(fake.stored.items);
    round_list_free(&fake.rounds);
    for (size_t i = 0; i < fake.client_count; i++) {
        buffer_free(&fake.clients[i]->received);
        buffer_free(&fake.clients[i]->view);
        buffer_free(&fake.clients[i]->log);
        client_room_free(&fake.clients[i]->room);
        free(fake.clients[i]);
    }
    fake = (FakeServer){0};
    return 0;
}

void pass_time(uint64_t ms) {
    server_set_time(&fake.server, fake.server.now_ms + ms);
}

static void await_solver(const Room *room) {
    const void *solution;
    Error err;
    while (room->solve_result &&
           solve_result_status(room->solve_result, &solution, &err) == SOLVE_PENDING) {
        sched_yield();
        solver_cache_poll(&fake.server.solver);
    }
}

void tick(uint32_t count) {
    for (; count > 0; count--) {
        for (size_t i = 0; i < fake.server.rooms.count; i++)
            await_solver(fake.server.rooms.items[i]);
        server_tick(&fake.server);
        pass_time(1000 / TICKS_PER_SECOND);
    }
}

static void remember_scene(Client *client, Bytes file) {
    cJSON *tree = cJSON_ParseWithLength((const char *)file.data, file.size);
    text_copy(client->scene, sizeof client->scene, text_at(tree, "id"));
    cJSON_Delete(tree);
}

static void remember(Client *client, const Message *message) {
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
        remember_scene(client, message->scene.file);
        break;
    case MSG_MEMBER:
        assert_true(message->member.id < MAX_IDS);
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
        assert_in_range(message->answer.number, 1, client->last_command_number);
        client->answers[message->answer.number]++;
        text_copy(client->reasons[message->answer.number], sizeof client->reasons[0],
                  message->answer.reason[0] ? message->answer.reason : "ok");
        break;
    default:
        break;
    }
}

static void update_view(Client *client, const Message *message) {
    Error err;
    switch (message->type) {
    case MSG_ENTER:
        client_room_free(&client->room);
        client->room = (ClientRoom){.mode = message->enter.mode, .you = message->enter.you};
        break;
    case MSG_WELCOME:
    case MSG_GOODBYE:
    case MSG_CLASS_STATUS:
    case MSG_MARK:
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
    case MSG_RESULT_PAGE:
    case MSG_RESULTS_DELETED:
    case MSG_CLOSE_REPLY:
    case MSG_DECLINED:
        break;
    default:
        if (!client_room_apply(&client->room, message, &(RoomChange){0}, &err))
            fail_msg("%s: %s", message_info(message->type).name, err.message);
    }
}

static uint64_t games_mentioned(const Message *message) {
    Bytes frame = message->did.action;
    Message action;
    bool is_move = message->type == MSG_ACTION_EVENT && message_read(&frame, &action) &&
                   message_info(action.type).route == ROUTE_GAME_ACTION;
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
        buffer_printf(&client->received, "%s%s", client->received.size ? " " : "", info.name);
        remember(client, &message);
        update_view(client, &message);
        client->games_received |= games_mentioned(&message);
    }
}

void log_in(Client *client) {
    PublicKey key = {.bytes[KEY_SIZE - 1] = 1}; /* A key of all zeroes stands for nobody. */
    while (fake.clients[key.bytes[0]] != client) key.bytes[0]++;
    Name name;
    Error err;
    assert_true(name_parse(bytes_of_text(client->name), "Your name", &name, &err));
    Message login = {MSG_LOGIN, .login = {.run = client->run}};
    client->session = server_log_in(&fake.server, &key, &login, &name, (Sender){receive, client});
    assert_non_null(client->session);
}

Client *new_client(const char *name) {
    assert_true(fake.client_count < MAX_CLIENTS);
    Client *client = fake.clients[fake.client_count++] = calloc(1, sizeof *client);
    text_copy(client->name, sizeof client->name, name);
    client->run = 7;
    log_in(client);
    return client;
}

void disconnect_client(Client *client) {
    server_disconnect(&fake.server, client->session);
    client->session = NULL;
}

void send_to_server(Client *client, Message message) {
    if (message.type == MSG_JOIN) rooms_prepare_join(&fake.server, client->session, &message);
    assert_true(dispatch_message(&fake.server, client->session, &message));
}

void join(Client *client, const char *room, bool spectate) {
    send_to_server(client, (Message){MSG_JOIN, .join = {.room = bytes_of_text(room),
                                                        .spectate = spectate,
                                                        .create = true}});
}

void join_race(Client *client, const char *room, const char *scene, bool spectate) {
    send_to_server(client, (Message){MSG_JOIN, .join = {.room = bytes_of_text(room),
                                                        .spectate = spectate,
                                                        .create = true,
                                                        .scene = bytes_of_text(scene),
                                                        .mode = MODE_RACE}});
}

void upload(Client *client, const char *keys) {
    Buffer file = crossing_file(keys);
    send_to_server(client, (Message){MSG_UPLOAD, .upload = {buffer_bytes(&file)}});
    buffer_free(&file);
}

Client *enter(const char *name, bool spectate) {
    Client *client = new_client(name);
    join(client, "main", spectate);
    tick(1);
    for (size_t i = 0; i < fake.client_count; i++) take_received(fake.clients[i]);
    return client;
}

void send_numbered(Client *client, uint32_t number, Message action) {
    Buffer frame = {0};
    assert_true(message_write(&frame, &action));
    uint32_t epoch =
        client_room_is_complete(&client->room) ? client_room_game(&client->room)->epoch : 0;
    send_to_server(client,
                   (Message){MSG_COMMAND, .command = {number, 0, epoch, buffer_bytes(&frame)}});
    buffer_free(&frame);
}

uint32_t command(Client *client, Message action) {
    assert_true(++client->last_command_number < MAX_COMMANDS);
    send_numbered(client, client->last_command_number, action);
    return client->last_command_number;
}

uint32_t command_of_type(Client *client, MessageType type) {
    Message action;
    memset(&action, 0, sizeof action);
    action.type = type;
    return command(client, action);
}

uint32_t move(Client *client, const char *words) {
    return command(client, move_from_words(room_of(client)->saved.scene, words));
}

const char *outcome(const Client *client, uint32_t number) {
    return client->answers[number] ? client->reasons[number] : "unanswered";
}

const char *outcome_after_tick(const Client *client, uint32_t number) {
    tick(1);
    return outcome(client, number);
}

const char *await_outcome(const Client *client, uint32_t number) {
    for (int left = 60 * TICKS_PER_SECOND; left > 0 && !client->answers[number]; left--) tick(1);
    return outcome(client, number);
}

const char *run_action_of_type(Client *client, MessageType type) {
    return await_outcome(client, command_of_type(client, type));
}

const char *run_action(Client *client, Message action) {
    return await_outcome(client, command(client, action));
}

size_t bytes_charged_for(Client *client, Message action) {
    TokenBucket *output = &client->session->rate_limit.output;
    *output = (TokenBucket){0};
    uint32_t number = command(client, action);
    size_t bytes = output->spent / 1000;
    assert_string_equal(await_outcome(client, number), "ok");
    return bytes;
}

void make_moves(Client *client, const char *moves) {
    while (*moves) {
        char words[80];
        size_t size = strcspn(moves, ";");
        text_copy(words, size + 1, moves);
        assert_string_equal(await_outcome(client, move(client, words)), "ok");
        moves += size + (moves[size] == ';');
    }
}

const char *take_received(Client *client) {
    static char names[2048];
    text_copy(names, sizeof names, buffer_text(&client->received));
    buffer_clear(&client->received);
    return names;
}

Room *room_of(const Client *client) {
    assert_non_null(client->session->member);
    return client->session->member->room;
}

Game *game_of(const Client *client) {
    return &room_of(client)->saved.games.items[client->session->member->game].game;
}
