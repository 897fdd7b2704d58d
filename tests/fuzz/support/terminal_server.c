#include "server/lobby/dispatch.h"
#include "tests/fuzz/support/rooms.h"
#include "tests/fuzz/support/stubs.h"
#include "tests/fuzz/support/target.h"
#include "tests/fuzz/support/terminal.h"

enum { MAX_TICKS = 300 };

static struct Host {
    Bytes lines;
    Buffer *transcript;
    SecureLink *link;
    Session *session;
    uint32_t ticks;
} host;

static void send_to_client(void *context, Bytes frames) {
    (void)context;
    buffer_append(host.transcript, frames);
    secure_link_send_frames(host.link, frames);
}

static void on_message(const Message *message) {
    Name name;
    Error err;
    if (message->type == MSG_LOGIN) {
        assert_true(name_parse(message->login.name, "Your name", &name, &err));
        if (host.session) server_disconnect(&fake.server, host.session);
        host.session = server_log_in(&fake.server, &(PublicKey){{UINT8_MAX}}, message, &name,
                                     (Sender){send_to_client, NULL});
    } else if (message->type == MSG_PING) {
        session_send(host.session, (Message[]){dispatch_make_pong(host.session, message)});
    } else {
        /* Whatever is typed, the client must keep to the protocol. */
        assert_true(dispatch_message(&fake.server, host.session, message));
    }
}

static bool serve(SecureLink *link) {
    host.link = link;
    for (Message message; secure_link_next(link, &message);) on_message(&message);
    assert_int_equal(link->phase, LINK_OPEN);
    if (host.ticks == TICKS_BEFORE_TYPING) {
        join(new_client("Bob"), "main", false);
        terminal_type(host.lines);
        terminal_end_input();
    }
    cut_countdowns_short();
    tick(1);
    buffer_append(host.transcript, (Bytes){(uint8_t[]){MSG_UNKNOWN, 0}, 2});
    return ++host.ticks < MAX_TICKS;
}

bool terminal_play(Bytes header_and_lines, Buffer *printed, Buffer *transcript) {
    host = (struct Host){bytes_after(header_and_lines, HEADER_SIZE), .transcript = transcript};
    assert_int_equal(fake_server_setup(NULL), 0);
    bool succeeded = terminal_run(header_and_lines, serve, printed);
    if (host.session) server_disconnect(&fake.server, host.session);
    fake_server_teardown(NULL);
    return succeeded;
}

static void (*visitor)(Bytes header_and_lines);

/* The file's name is the scene's id, followed by any of the suffixes below. */
static void visit_example(const char *name, Bytes content) {
    unsigned flags =
        (strstr(name, ".jsonl") ? AS_JSON : 0) | (strstr(name, ".race") ? AS_RACE : 0) |
        (strstr(name, ".watch") ? AS_SPECTATOR : 0) | (strstr(name, ".record") ? AS_RECORDER : 0);
    Buffer input = {0};
    buffer_printf(&input, "%c%c\n", shipped_number(name), '@' | flags);
    buffer_append(&input, content);
    visitor(buffer_bytes(&input));
    buffer_free(&input);
}

void terminal_visit_examples(void (*visit)(Bytes header_and_lines)) {
    visitor = visit;
    visit_files("tests/fuzz/seeds/play_commands/*", visit_example);
}
