/* Keeps an encrypted link to one server up: finds its address, checks its key, notices silence, and
 * dials afresh until it answers. It owns its dials, and borrows the profile. */
#pragma once

#include "client/core/net/connect_attempt.h"
#include "client/core/os/os_posix.h"
#include "client/core/os/profile.h"

enum { MAX_CONNECT_ATTEMPTS = 4, DEFAULT_POLL_MS = 20 };

typedef struct {
    ServerUrl address;
    const Profile *profile;
    Fingerprint
        trusted;     /* the only key to accept; if empty, the pinned one or else the first seen */
    bool should_pin; /* false for a private server, whose port means nothing tomorrow */
    uint32_t timeout_ms;
} ServerConnectionDef;

typedef enum {
    CONNECTION_UNCHANGED,
    CONNECTION_OPENED, /* a new link is open, and waits for a login */
    CONNECTION_FAILED,
} ConnectionEvent;

typedef struct {
    ServerConnectionDef def;
    DnsLookup *lookup; /* NULL once the address is known */
    ENetAddress server;
    Fingerprint offered; /* the key that the server last showed */
    bool pinned;
    ConnectAttempt *current;
    ConnectAttempt *attempts[MAX_CONNECT_ATTEMPTS];
    bool ever_answered, ever_open, ever_corrupt, server_was_busy, is_closing;
    uint64_t started_ms, attempted_ms, received_ms, pinged_ms;
    uint64_t unanswered_since_ms; /* when the first unanswered ping went; 0 if there is none */
} ServerConnection;

bool server_connection_open(ServerConnection *connection, const ServerConnectionDef *def,
                            Error *err);

/* Waits up to a second for what was sent to arrive. */
void server_connection_close(ServerConnection *connection);

/* The same wait in steps, for a program with many uplinks. Gives true once it is over. */
bool server_connection_close_step(ServerConnection *connection);

/* Receive, handle the link's messages, then send. Neither waits. */
ConnectionEvent server_connection_receive(ServerConnection *connection, Error *err);
void server_connection_flush(ServerConnection *connection);

/* The server has said goodbye on the present link, so nothing more is to be waited for on it. */
void server_connection_on_goodbye(ServerConnection *connection);

/* NULL while there is none. A silent link is kept until another takes its place. */
SecureLink *server_connection_link(const ServerConnection *connection);
bool server_connection_is_silent(const ServerConnection *connection);

/* Sleeps until there may be something to receive. Says whether standard input can be read. */
bool server_connection_wait(const ServerConnection *connection, bool with_input, int longest_ms);
