#include "tests/unit/support/crowd.h"

#include <stdio.h>

static IpState *ip_state_of(const char *host) {
    NetAddress parsed;
    assert_true(address_parse(host, 0, &parsed));
    return ip_limits_get(&fake.server.ip_table, parsed);
}

void set_client_address(const Client *client, const char *address) {
    server_set_session_ip(client->session, ip_state_of(address));
    client->session->ip->connected++;
}

static void discard(void *context, Bytes frames) {
    (void)context;
    (void)frames;
}

Session *add_crowd_member(uint32_t number, const char *address, const char *room, bool spectate) {
    PublicKey key = {{(uint8_t)number, (uint8_t)(number >> 8), 1}};
    Name name;
    Error err;
    char typed[16];
    snprintf(typed, sizeof typed, "Extra%u", number);
    assert_true(name_parse(bytes_of_text(typed), "", &name, &err));
    Message login = {.type = MSG_LOGIN};
    Session *session = server_get_session(&fake.server, &key, &login);
    server_set_session_ip(session, ip_state_of(address));
    server_log_in(&fake.server, &key, &login, &name, (Sender){discard, NULL});
    Message join = {MSG_JOIN, .join = {.room = bytes_of_text(room),
                                       .spectate = spectate,
                                       .create = true,
                                       .alone = !room}};
    assert_true(dispatch_message(&fake.server, session, &join));
    return session;
}
