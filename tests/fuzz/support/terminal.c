#include "tests/fuzz/support/terminal.h"

#include "client/core/classes/gradebook.h"
#include "client/ctl/play/console.h"
#include "tests/fuzz/support/choices.h"
#include "tests/fuzz/support/properties.h"
#include "tests/fuzz/support/stubs.h"
#include "tests/unit/support/check.h"

#include <math.h>

STUB(server_connection_open);
STUB(server_connection_close);
STUB(server_connection_receive);
STUB(server_connection_flush);
STUB(server_connection_wait);
STUB(os_now_ms);
STUB(os_now_seconds);
STUB(os_was_interrupted);
STUB(os_read_stdin);

static struct Terminal {
    ServerTurn *turn;
    Client *client;
    Peer peers[2]; /* by LinkSide; each is owned by the link at its other end */
    ConnectAttempt attempt;
    SecureLink server;
    Buffer typed;
    uint64_t now_ms;
    bool is_fresh, is_stopped, input_has_ended;
} terminal;

static bool deliver(Peer *peer, Channel channel, Bytes packet) {
    secure_link_receive(peer->owner, channel, packet);
    return true;
}

static Transport transport = {.send = deliver};

/* Both ends have a key of zeroes. */
static SecureLink open_link(LinkSide end, SecureLink *other_end) {
    terminal.peers[end] = (Peer){&transport, .owner = other_end};
    return (SecureLink){
        .side = end,
        .phase = LINK_OPEN,
        .peer = &terminal.peers[end],
        .incoming = {.route = end == SIDE_CLIENT ? ROUTE_TO_CLIENT : ROUTE_TO_SERVER,
                     .max_bulk_bytes = MAX_BULK}};
}

bool stub_server_connection_open(ServerConnection *connection, const ServerConnectionDef *def,
                                 Error *err) {
    (void)err;
    terminal.client = (Client *)((char *)connection - offsetof(Client, connection));
    terminal.attempt = (ConnectAttempt){.transport = &transport};
    terminal.attempt.link = open_link(SIDE_CLIENT, &terminal.server);
    terminal.server = open_link(SIDE_SERVER, &terminal.attempt.link);
    *connection = (ServerConnection){.def = *def, .current = &terminal.attempt};
    connection->fleet.home = &connection->home;
    return true;
}

void stub_server_connection_close(ServerConnection *connection) {
    secure_link_free(&terminal.server);
    secure_link_free(&terminal.attempt.link);
    node_search_free(&connection->fleet);
    connection->current = NULL;
}

ConnectionEvent stub_server_connection_receive(ServerConnection *connection, Error *err) {
    (void)err;
    bool is_fresh = terminal.is_fresh || connection->current->ended;
    terminal.is_fresh = connection->current->ended = false;
    return is_fresh ? CONNECTION_OPENED : CONNECTION_UNCHANGED;
}

void stub_server_connection_flush(ServerConnection *connection) {
    secure_link_flush(server_connection_link(connection));
}

static void draw(Client *client) {
    RenderState render = client_render_state(client);
    assert_true(isfinite(render.tick) && render.alpha >= 0 && render.alpha <= 1);
    assert_in_range(render.pose_count, 0, MAX_POSES);
    for (const RenderPose *pose = render.poses; pose < render.poses + render.pose_count; pose++) {
        Vec3 at = pose->pose.position;
        assert_true(isfinite(at.x + at.y + at.z + pose->pose.yaw + pose->pose.pitch));
    }
}

bool stub_server_connection_wait(const ServerConnection *connection, bool with_input,
                                 int timeout_ms) {
    (void)connection;
    assert_in_range(timeout_ms, 0, 1000);
    if (terminal.client->in_room) draw(terminal.client);
    terminal.now_ms += 1000 / TICKS_PER_SECOND;
    terminal.is_stopped = !terminal.turn(&terminal.server);
    secure_link_flush(&terminal.server);
    return with_input && (terminal.typed.size > 0 || terminal.input_has_ended);
}

uint64_t stub_os_now_ms(void) {
    return terminal.now_ms;
}

double stub_os_now_seconds(void) {
    return (double)terminal.now_ms / 1000;
}

bool stub_os_was_interrupted(void) {
    return terminal.is_stopped;
}

/* Input arrives in pieces of an odd size, which split lines and characters. */
bool stub_os_read_stdin(Buffer *into) {
    size_t size = terminal.typed.size < 301 ? terminal.typed.size : 301;
    buffer_append(into, (Bytes){terminal.typed.data, size});
    buffer_drop_front(&terminal.typed, size);
    return size > 0;
}

void terminal_type(Bytes text) {
    buffer_append(&terminal.typed, text);
}

void terminal_end_input(void) {
    terminal.input_has_ended = true;
}

void terminal_pass_time(uint32_t ms) {
    terminal.now_ms += ms;
}

static const char *temporary_path(void) {
    static char path[32];
    if (!path[0]) snprintf(path, sizeof path, "/proc/self/fd/%d", fileno(tmpfile()));
    return path;
}

bool terminal_run(Bytes header, ServerTurn *turn, Buffer *printed) {
    terminal = (struct Terminal){.turn = turn, .now_ms = 1000, .is_fresh = true};
    JoinDef join = {.room = "main", .password = "", .create = true};
    join.scene = shipped_scene(choose(&header, 256))->id;
    uint32_t flags = choose(&header, 256);
    join.mode = flags & AS_RACE ? MODE_RACE : MODE_COOP;
    join.spectate = flags & AS_SPECTATOR;
    join.record = flags & AS_RECORDER ? temporary_path() : NULL;
    ClientDef def = {{.timeout_ms = 60000}, .name = "Ann", .password = "", .bot = flags & AS_JSON};

    char *text = NULL;
    size_t size = 0;
    FILE *real_output = stdout;
    stdout = open_memstream(&text, &size);
    Error err;
    bool succeeded =
        console_run(&def, &join, &(AttendanceDef){0}, def.bot ? &json_format : &text_format, &err);
    fclose(stdout);
    stdout = real_output;

    buffer_append(printed, (Bytes){(uint8_t *)text, size});
    assert_safe_to_print(buffer_bytes(printed));
    if (!succeeded) assert_safe_to_print(bytes_of_text(err.message));
    free(text);
    buffer_free(&terminal.typed);
    return succeeded && !terminal.is_stopped;
}

bool terminal_run_in_class(ServerTurn *turn) {
    static const Message requests[] = {
        {.type = MSG_ASK_CLASSES}, {.type = MSG_ASK_MARKS}, {.type = MSG_ASK_LIVE}};
    static Client client;
    terminal = (struct Terminal){.turn = turn, .now_ms = 1000, .is_fresh = true};
    ClientDef def = {{.timeout_ms = 60000}, .name = "Ann", .password = "", .code = "KM7-4XRT"};
    Error err;
    assert_true(client_start(&client, &def, &err));
    client.follows_teacher = true;
    for (size_t i = 0; i < COUNT_OF(requests); i++)
        assert_int_equal(client_class_request(&client, &requests[i], &err), i + 1);
    while (!terminal.is_stopped && client.phase != CLIENT_ENDED) {
        client_update(&client);
        server_connection_flush(&client.connection);
        server_connection_wait(&client.connection, false, 0);
    }
    bool has_overview = client.class_state.has_overview;
    if (has_overview) {
        Buffer csv = {0};
        gradebook_write_csv(&client.class_state, &csv);
        buffer_free(&csv);
    }
    client_stop(&client);
    buffer_free(&terminal.typed);
    return has_overview;
}
