#include "common/text/unicode.h"
#include "server/base/limits.h"
#include "server/base/log.h"
#include "server/net/login.h"
#include "server/net/overload.h"
#include "tests/unit/support/fake_server.h"

#include <stdio.h>
#include <unistd.h>

enum { CLIENTS = 100 };

static Peer peers[3 * CLIENTS + WRONG_PASSWORDS_BURST];
static KeyPair keys;
static Connections all;
static const char *password; /* that the next login sends */

static bool discard_packet(Peer *peer, Channel channel, Bytes packet) {
    (void)peer, (void)channel, (void)packet;
    return true;
}

static void ignore_disconnect(Peer *peer) {
    (void)peer;
}

static void ignore_close(Peer *peer, DisconnectReason reason) {
    (void)peer, (void)reason;
}

static PeerStats never_silent(const Peer *peer) {
    (void)peer;
    return (PeerStats){0};
}

/* A transport with no socket, which is all that logging in needs. */
static Transport transport = {.send = discard_packet,
                              .disconnect = ignore_disconnect,
                              .close = ignore_close,
                              .stats = never_silent};

static Connection *connect_from(uint32_t address, uint8_t key, Error *err) {
    Peer *peer = &peers[all.count];
    *peer = (Peer){&transport, .address.ipv4 = htonl(address)};
    Connection *connection = connection_create(peer, &fake.server, &keys);
    assert_true(connection && LIST_PUSH(all, connection));
    connection->link.remote_key = (PublicKey){{key, 1}};
    login_accept(connection,
                 &(Message){MSG_LOGIN, .login = {.name = bytes_of_text("Eve"),
                                                 .password = bytes_of_text(password)}},
                 &all, err);
    return connection;
}

static int setup(void **unused) {
    if (fake_server_setup(unused) != 0) return 1;
    password = "";
    keys = key_pair_generate();
    return 0;
}

static int teardown(void **unused) {
    for (size_t i = 0; i < all.count; i++) connection_destroy(all.items[i]);
    free(all.items);
    all = (Connections){0};
    return fake_server_teardown(unused);
}

static void send_upload(Connection *connection, size_t size) {
    static const uint8_t file[MAX_SCENE];
    Message upload = {MSG_UPLOAD, .upload = {{file, size}}};
    assert_true(dispatch_message(&fake.server, connection->session, &upload));
}

TEST(when_uploads_fill_the_memory_the_largest_address_is_disconnected) {
    fake.settings.max_per_address = CLIENTS;
    Error err;
    Connection *ann = connect_from(1, 0, &err);
    send_upload(ann, MAX_SCENE);
    for (int i = 1; i < CLIENTS; i++) send_upload(connect_from(2, (uint8_t)i, &err), MAX_SCENE - 1);
    overload_disconnect(&all);
    assert_non_null(ann->session);
    assert_int_equal(fake.server.connected, MAX_UPLOAD_MEMORY / MAX_SCENE);
    assert_int_equal(fake.server.metrics.errors[REASON_UPLOADS_FULL],
                     CLIENTS - fake.server.connected);
}

TEST(keys_that_change_address_are_bound_by_the_address_limit) {
    fake.settings.max_per_address = 1;
    Error err = {0};
    uint8_t moved = 0;
    while (moved < CLIENTS && connect_from(100U + moved, moved, &err)->session &&
           connect_from(1, moved, &err)->session)
        moved++;
    assert_string_equal(err.reason, "address_full");
    assert_int_equal(moved, 1 + MAX_RETURNING_PLAYERS);
}

TEST(a_closing_connection_keeps_its_large_window_unless_it_was_flooding) {
    Error err;
    Connection *closed = connect_from(1, 0, &err), *flooding = connect_from(2, 1, &err);
    connection_close(closed, NULL);
    flooding->session->rate_limit.is_flooding = true;
    overload_disconnect(&all);
    assert_false(closed->link.peer->is_logged_in || flooding->link.peer->is_logged_in);
    assert_true(closed->link.peer->has_large_reorder_buffer);
    assert_false(flooding->link.peer->has_large_reorder_buffer);
}

static const char *reply_to(const char *guess, uint32_t address, uint8_t key) {
    static Error err;
    password = guess;
    return connect_from(address, key, &err)->session ? "welcome" : err.reason;
}

TEST(wrong_passwords_briefly_block_only_new_keys_from_that_address) {
    text_copy(fake.settings.password, sizeof fake.settings.password, "right");
    assert_string_equal(reply_to("right", 1, 0), "welcome");
    assert_string_equal(reply_to("", 1, 1), "wrong_password");
    for (int i = 0; i < WRONG_PASSWORDS_BURST; i++)
        assert_string_equal(reply_to("wrong", 1, 1), "wrong_password");
    assert_string_equal(reply_to("wrong", 1, 1), "rate_limited");
    assert_string_equal(reply_to("right", 1, 1), "rate_limited");
    assert_string_equal(reply_to("right", 1, 0), "welcome");
    assert_string_equal(reply_to("right", 2, 2), "welcome");
    pass_time(1000);
    assert_string_equal(reply_to("right", 1, 1), "welcome");
}

TEST(rate_limited_log_lines_do_not_hide_other_lines) {
    FILE *file = tmpfile();
    int real = dup(STDERR_FILENO);
    dup2(fileno(file), STDERR_FILENO);
    for (int i = 0; i < 2 * LOG_LINES_BURST; i++) log_rate_limited(LOG_INFO, "noise");
    log_line(LOG_INFO, "trouble");
    dup2(real, STDERR_FILENO);
    close(real);
    rewind(file);
    size_t noise = 0, trouble = 0;
    for (char line[200]; fgets(line, sizeof line, file);) {
        noise += strstr(line, "noise") != NULL;
        trouble += strstr(line, "trouble") != NULL;
    }
    fclose(file);
    assert_in_range(noise, LOG_LINES_BURST - 1000, LOG_LINES_BURST * 3 / 2);
    assert_int_equal(trouble, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(
            when_uploads_fill_the_memory_the_largest_address_is_disconnected, setup, teardown),
        cmocka_unit_test_setup_teardown(keys_that_change_address_are_bound_by_the_address_limit,
                                        setup, teardown),
        cmocka_unit_test_setup_teardown(
            wrong_passwords_briefly_block_only_new_keys_from_that_address, setup, teardown),
        cmocka_unit_test_setup_teardown(
            a_closing_connection_keeps_its_large_window_unless_it_was_flooding, setup, teardown),
        cmocka_unit_test(rate_limited_log_lines_do_not_hide_other_lines),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
