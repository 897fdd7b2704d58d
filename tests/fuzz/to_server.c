/* Fuzzes dispatch_message with frames from three clients. A frame that breaks the protocol drops
 * its client, and frames that no client can send control the test (see run_directive). The output
 * must parse, the rooms must stay consistent, and at the end the server must hold nothing. */
#include "server/classes/sign_in.h"
#include "server/lobby/dispatch.h"
#include "tests/fuzz/support/mutators.h"
#include "tests/fuzz/support/properties.h"
#include "tests/fuzz/support/rooms.h"
#include "tests/fuzz/support/stubs.h"
#include "tests/fuzz/support/target.h"

enum { CLIENTS = 3, MAX_FRAMES = 150, HOST = 1 };

static Session *sessions[CLIENTS];
static uint8_t current_client;

static void check_output(void *context, Bytes frames) {
    (void)context;
    for (Message message; frames.size > 0;) {
        assert_true(message_read(&frames, &message));
        assert_int_equal(message_info(message.type).route, ROUTE_TO_CLIENT);
    }
}

static void disconnect(size_t client) {
    if (sessions[client]) server_disconnect(&fake.server, sessions[client]);
    sessions[client] = NULL;
}

static void log_in_with(const Message *login) {
    Name name;
    Error err;
    disconnect(current_client);
    if (!name_parse(login->login.name, "Your name", &name, &err)) return;
    assert_safe_to_print(bytes_of_text(name.text));
    sessions[current_client] = server_log_in(&fake.server, &(PublicKey){{current_client}}, login,
                                             &name, (Sender){check_output, NULL});
    if (session_is_for_class(sessions[current_client]))
        sign_in_begin(&fake.server.classes, sessions[current_client]);
}

/* `follow` selects the client, `wait` lets ticks pass, and `finish` drops the connection. */
static void run_directive(const Message *message) {
    if (message->type == MSG_FOLLOW) current_client = (uint8_t)(message->follow.game % CLIENTS);
    if (message->type == MSG_FINISH) disconnect(current_client);
    if (message->type != MSG_WAIT) return;
    cut_countdowns_short();
    tick(1 + message->wait.ticks % 8);
    pass_time((uint64_t)message->wait.phase * 1000);
}

static void handle(const Message *message) {
    Session *session = sessions[current_client];
    if (message_info(message->type).route != ROUTE_TO_SERVER)
        run_directive(message);
    else if (message->type == MSG_LOGIN)
        log_in_with(message);
    else if (message->type == MSG_PING)
        assert_message_round_trips((Message[]){dispatch_make_pong(session, message)});
    else if (session && !dispatch_message(&fake.server, session, message))
        disconnect(current_client);
}

static void run(Bytes input) {
    assert_int_equal(fake_server_setup(NULL), 0);
    Fingerprint host = key_fingerprint(&(PublicKey){{HOST}});
    fake.settings.host_keys = host.text;
    current_client = 0;
    Message message;
    for (int count = 0; count < MAX_FRAMES && message_read(&input, &message); count++) {
        assert_message_round_trips(&message);
        handle(&message);
    }
    tick(2);
    assert_rooms_are_consistent();
    for (size_t client = 0; client < CLIENTS; client++) disconnect(client);
    assert_server_empties();
    fake_server_teardown(NULL);
}

static void append(Buffer *seed, Message message) {
    assert_true(message_write(seed, &message));
}

static void append_setup(Buffer *seed, const Scene *scene, RoomMode mode, bool uploads) {
    for (uint32_t client = CLIENTS; client-- > 0;) {
        append(seed, (Message){MSG_FOLLOW, .follow = {(client + 1) % CLIENTS}});
        append(seed, (Message){MSG_LOGIN, .login = {1, bytes_of_text("Ann"), .bot = client == 0}});
        if (uploads && client == CLIENTS - 1)
            append(seed, (Message){MSG_UPLOAD, .upload = {buffer_bytes(&scene->canonical)}});
        append(seed,
               (Message){MSG_JOIN, .join = {bytes_of_text("main"), .spectate = client == 0,
                                            .create = true, .mode = mode, .record = uploads,
                                            .scene = bytes_of_text(uploads ? "" : scene->id)}});
    }
    append(seed, (Message){MSG_FOLLOW, .follow = {0}});
    append(seed, (Message){MSG_WAIT, .wait = {0}});
}

/* Appends a third of the vectors' room actions, and the game actions that the scene understands. */
static void append_examples(Buffer *seed, const cJSON *rows, const Scene *scene, size_t turn) {
    uint32_t number = 0;
    for (const cJSON *row = rows->child; row; row = row->next) {
        Bytes frame = hex(text_at(row, "frame"));
        Message message;
        Error err;
        assert_true(message_read(&(Bytes){frame.data, frame.size}, &message));
        Route route = message_info(message.type).route;
        bool is_due = route == ROUTE_GAME_ACTION
                          ? scene->kind->check_action(scene->spec, &message, &err)
                          : turn++ % 3 == 0;
        if (!is_due || (route != ROUTE_ROOM_ACTION && route != ROUTE_GAME_ACTION)) continue;
        append(seed, (Message){MSG_COMMAND, .command = {++number, 0, 1, frame}});
        append(seed, (Message){MSG_WAIT, .wait = {1, 0}});
    }
}

static void append_command(Buffer *seed, uint32_t number, Message action) {
    Buffer frame = {0};
    append(&frame, action);
    append(seed, (Message){MSG_COMMAND, .command = {number, 0, 1, buffer_bytes(&frame)}});
    append(seed, (Message){MSG_WAIT, .wait = {1, 0}});
    buffer_free(&frame);
}

/* A newcomer knocks and is admitted, and then the host closes the room. */
static void sow_locked_room(void) {
    Message join = {MSG_JOIN, .join = {bytes_of_text("main"), .create = true}};
    Buffer seed = {0};
    for (uint32_t client = HOST; client < CLIENTS; client++) {
        append(&seed, (Message){MSG_FOLLOW, .follow = {client}});
        append(&seed, (Message){MSG_LOGIN, .login = {1, .name = bytes_of_text("Ann")}});
        append(&seed, join);
        if (client == HOST) append_command(&seed, 1, (Message){MSG_LOCK, .lock = {true}});
    }
    append(&seed, (Message){MSG_FOLLOW, .follow = {HOST}});
    append_command(&seed, 2, (Message){MSG_ADMIT, .admit = {bytes_of_text("Ann")}});
    append(&seed, (Message){MSG_CLOSE_ROOM, .close_room = {1, bytes_of_text("main")}});
    add_seed(buffer_bytes(&seed));
    buffer_free(&seed);
}

/* Each client makes every class request: one without a code, one after `enter_class`, and one after
 * a login with a code. This server has no database, so no code is ever accepted. */
static void sow_classes(const cJSON *rows) {
    Bytes code = bytes_of_text("KM7-4XRT");
    for (uint32_t client = 0; client < CLIENTS; client++) {
        Buffer seed = {0};
        append_setup(&seed, shipped_scene(0), MODE_COOP, false);
        if (client == 1) append(&seed, (Message){MSG_ENTER_CLASS, .enter_class = {code}});
        if (client == 2)
            append(&seed, (Message){MSG_LOGIN, .login = {1, bytes_of_text("Ann"), .code = code}});
        for (const cJSON *row = rows->child; row; row = row->next) {
            Bytes frame = hex(text_at(row, "frame"));
            if (route_of(frame) == ROUTE_CLASS_ACTION)
                append(&seed, (Message){MSG_CLASS_REQUEST, .class_request = {1, 0, frame}});
        }
        append(&seed, (Message){MSG_JOIN, .join = {.assignment = 1}});
        add_seed(buffer_bytes(&seed));
        buffer_free(&seed);
    }
}

static void seeds(void) {
    cJSON *vectors = source_json("protocol/vectors.json");
    const cJSON *rows = item_at(vectors, "messages");
    for (size_t i = 0; i < shipped_count(); i++) {
        const Scene *scene = shipped_scene(i);
        Buffer seed = {0};
        append_setup(&seed, scene, scene_has_goal(scene) && i % 2 ? MODE_RACE : MODE_COOP,
                     i % 4 == 0);
        append(&seed,
               (Message){MSG_INPUTS, .steer = {0, 1, 1, hex("00"), 2, hex("03 01 02 20 00")}});
        append_examples(&seed, rows, scene, i);
        Bytes frame = hex(text_at(cJSON_GetArrayItem(rows, (int)i % 16), "frame"));
        buffer_append(&seed, frame);
        add_seed(buffer_bytes(&seed));
        buffer_free(&seed);
    }
    sow_locked_room();
    sow_classes(rows);
    cJSON_Delete(vectors);
}

FUZZ_TARGET(to_server, .run = run, .seeds = seeds, .mutate = mutate_frames, .max_size = 16384,
            .quick_runs = 400)
