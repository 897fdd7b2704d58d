/* A short call on a server, for the subcommands that ask one thing and leave. A Query starts as all
 * zeroes, stays at one address, and is closed whether or not it opened. */
#pragma once

#include "client/core/play_options.h"

typedef struct {
    Profile profile;
    Client client;
    bool is_started, is_answered, wants_room_list;
    Error error;
} Query;

/* As options_parse, for a usage that begins with the options for connecting. */
int query_parse(const Usage *usage, int argc, char **argv, Arguments *arguments,
                PlayOptions *options);

/* Then ask with client_ask and its like, or set `wants_room_list`. */
bool query_open(Query *query, const PlayOptions *options, const char *address, Error *err);

/* Waits until the answer is in the client, or patience has run out. */
bool query_wait(Query *query, Error *err);
void query_close(Query *query);
