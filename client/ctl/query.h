/* A short connection to a server, for the subcommands that ask one thing and leave. It disturbs no
 * player of the profile. A Query starts zeroed, owns its profile and client, and must not move.
 * Close it even if it failed to open. */
#pragma once

#include "client/core/play_options.h"

typedef struct {
    Profile profile;
    Client client;
    bool is_started, is_answered, wants_room_list;
    unsigned key_number; /* set only by query_each_key */
    const char *code;    /* of a class to log in to, or NULL; a code in the address is ignored */
    uint32_t request;    /* the class request to wait for */
    Buffer rows;         /* of the reply to that request */
    Error error;
} Query;

/* Parses options whose table begins with the connection options. Returns as options_parse does. */
int query_parse(const Usage *usage, int argc, char **argv, Arguments *arguments,
                PlayOptions *options);

/* Afterwards call client_ask or the like, unless `wants_room_list` is set. */
bool query_open(Query *query, const PlayOptions *options, const char *address, Error *err);

/* Blocks until the next reply is in the client. Returns false on an error or a timeout. */
bool query_wait(Query *query, Error *err);

/* Ends the connection after the last reply, without waiting for the server to confirm that. */
void query_disconnect(Query *query);
void query_close(Query *query);

/* Asks about what belongs to the profile, by opening a query with each of its keys in turn. `ask`
 * sends requests with the query's client and waits for them. This stops at the first failure. If
 * the server is too old to tell a question from a player, the error's reason is `version`. */
bool query_each_key(const PlayOptions *options, const char *address,
                    bool (*ask)(Query *query, void *context, Error *err), void *context,
                    Error *err);
