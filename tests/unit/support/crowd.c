#include "tests/unit/support/crowd.h"

#include <stdio.h>

void come_from(const Client *client, const char *address) {
    lobby_set_origin(client->session, origins_get(&stage.lobby.origins, address));
    client->session->origin->connected++;
}

static void discard(void *context, Bytes frames) {
    (void)context;
    (void)frames;
}

Session *extra(uint32_t number, const char *address, const char *room, bool spectate) {
    PublicKey key = {{(uint8_t)number, (uint8_t)(number >> 8), 1}};
    Name name;
    Refusal why;
    char typed[16];
    snprintf(typed, sizeof typed, "Extra%u", number);
    assert_true(name_parse(bytes_of_text(typed), "", &name, &why));
    Session *session = lobby_session_of(&stage.lobby, &key);
    lobby_set_origin(session, origins_get(&stage.lobby.origins, address));
    lobby_log_in(&stage.lobby, &key, &(Message){.type = MSG_LOGIN}, &name, (Outlet){discard, NULL});
    Message join = {MSG_JOIN,
                    .join = {.room = bytes_of_text(room), .spectate = spectate, .create = true}};
    assert_true(lobby_handle(&stage.lobby, session, &join));
    return session;
}
