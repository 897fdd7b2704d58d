/* The client side of the protocol, shared by the window and ferryctl. It logs in, joins a room and
 * sends commands. After a lost connection it logs in, joins and resends by itself. It decides no
 * rule of the game. Requests are queued so that they stay within the server's rate limit. In a
 * fleet it follows redirects, and stays CLIENT_ONLINE while it does, unless that takes long.
 *
 * A Client is used from one thread, owns everything in it, and must not move between client_start
 * and client_stop. The program calls client_update often and reads the public fields. A listener
 * may call any of the public functions except client_update and client_stop. */
#pragma once

#include "client/core/client_class.h"
#include "client/core/client_commands.h"
#include "client/core/client_join.h"
#include "client/core/client_queries.h"
#include "client/core/client_state.h"

typedef struct {
    ServerConnectionDef connection;
    const char *name, *password;
    const char *code; /* of a class to enter at once, which stands in for the password; or NULL */
    bool bot;
    IdentityDef identity; /* how to choose among the keys of the connection's profile */
    EventListener listener;
} ClientDef;

bool client_start(Client *client, const ClientDef *def, Error *err);

/* Leaves the room, and waits briefly for the server to receive that. */
void client_stop(Client *client);
/* The same without the wait. The caller must then close `connection`. */
void client_begin_stop(Client *client);

/* Receives messages, emits events, and sends what is due. It never blocks. */
void client_update(Client *client);

/* Sets the player's controls, which hold until the next call. */
void client_set_input(Client *client, RawInput raw);

/* Returns the game as it should be drawn now. The client must be in a room. */
RenderState client_render_state(Client *client);
