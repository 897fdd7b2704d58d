/* The client's connection to one server. It resolves the address, checks and pins the server's key,
 * notices when the server goes silent, and reconnects. It owns its connect attempts, borrows the
 * profile, and is used from one thread.
 *
 * A link and an IPv6 address are reached only by WebSocket. Any other address is tried by UDP, and
 * by WebSocket too if UDP does not answer. Each reconnection prefers UDP again.
 *
 * If the server is a fleet, the link may be to any of its nodes, which must all have the one key.
 * `def.address` stays the address that the user gave, and only its key is pinned. A link to a node
 * that is cut off from its database is kept until a node that is not has answered. */
#pragma once

#include "client/core/net/node_search.h"
#include "client/core/net/url.h"
#include "client/core/os/os_posix.h"
#include "client/core/os/profile.h"
#include "common/net/secure_link.h"

enum {
    ATTEMPTS_PER_TRANSPORT = 4,
    MAX_CONNECT_ATTEMPTS = 2 * ATTEMPTS_PER_TRANSPORT,
    DEFAULT_POLL_MS = 20,
};

typedef struct {
    ServerUrl address;
    NetAddress resolved;    /* If its port is set, the address's host is not looked up. */
    const Profile *profile; /* may be NULL unless `should_pin` is set */
    /* The only key to accept. If empty, the pinned key is used, or else the first one seen. */
    Fingerprint trusted;
    bool should_pin;     /* false for a private server, whose port changes at each start */
    uint32_t timeout_ms; /* how long to keep reconnecting to a silent server */
    /* Sets the client's keys in each handshake, once the server is trusted. If this is NULL, the
     * client has a throwaway key. */
    bool (*choose_keys)(void *context, const SecureLink *link, KeyPair *keys, Error *err);
    void *context;
    /* Only a browser sets this. It opens a WebSocket to a node other than the page's own. */
    Transport *(*connect_to_node)(const ServerUrl *node);
} ServerConnectionDef;

typedef enum {
    CONNECTION_UNCHANGED,
    CONNECTION_OPENED, /* a new link is open, and waits for a login */
    CONNECTION_FAILED,
} ConnectionEvent;

/* One attempt to connect, and the link that results. Each attempt has a socket of its own, so that
 * it works even if this computer's address has changed since the last one. */
typedef struct {
    Transport *transport;
    const KeyPair *keys;
    NetAddress address;
    Endpoint *endpoint;   /* NULL once a link to a node other than `home` is open */
    SecureLink link;      /* its `peer` is NULL until the transport has connected */
    bool server_was_busy; /* the server had too many handshakes in progress */
    bool ended;           /* the transport timed out, or the server disconnected */
    bool has_received;    /* an authentic packet has arrived; the owner clears this */
    bool may_fall_back;   /* it is by UDP, and no WebSocket has been tried in its place yet */
    uint64_t last_event_ms, connected_ms;
} ConnectAttempt;

typedef struct {
    ServerConnectionDef def;
    Endpoint home; /* the address that the user gave */
    NodeSearch fleet;
    Error rejection; /* why a server at one of the addresses is not the right one, if any is not */
    Fingerprint offered; /* the key that the server last presented */
    bool pinned;
    KeyPair keys;
    ConnectAttempt *current;
    ConnectAttempt *attempts[MAX_CONNECT_ATTEMPTS]; /* first those by UDP, then the others */
    Error refusal; /* why the last WebSocket was refused; its message is empty if it was not */
    bool ever_answered, ever_open, ever_corrupt, server_was_busy, is_closing;
    bool expects_udp; /* The client is leaving a node whose link is by UDP, and still works. */
    uint64_t started_ms, polled_ms, received_ms, pinged_ms;
    uint64_t udp_answered_ms;     /* when an attempt by UDP was last connected, or 0 */
    uint64_t unanswered_since_ms; /* when the first unanswered ping was sent, or 0 */
} ServerConnection;

bool server_connection_open(ServerConnection *connection, const ServerConnectionDef *def,
                            Error *err);

enum { CLOSE_TIMEOUT_MS = 1000 };

/* Waits up to CLOSE_TIMEOUT_MS for what was sent to arrive, and closes the connection. */
void server_connection_close(ServerConnection *connection);

/* The two parts of that, for a program that must not block. A step returns true when the wait is
 * over. Closing a connection a second time does nothing. */
bool server_connection_close_step(ServerConnection *connection);
void server_connection_close_now(ServerConnection *connection);

/* In each update: receive, handle the link's messages, and flush. Neither function blocks. */
ConnectionEvent server_connection_receive(ServerConnection *connection, Error *err);
void server_connection_flush(ServerConnection *connection);

/* Ends the link once all that was sent has arrived, and then opens a new one. */
void server_connection_reopen(ServerConnection *connection);

/* Call this when the server has sent `goodbye`, so that closing does not wait for it. */
void server_connection_on_goodbye(ServerConnection *connection);

/* Ends the link, and connects to that node, or to any if `address` is empty. Returns false if this
 * client has no way to reach it. */
bool server_connection_redirect(ServerConnection *connection, const char *address, const char *url,
                                Error *err);

/* Whether the link is to the address that the user gave. */
bool server_connection_is_at_home(const ServerConnection *connection);

/* Returns NULL while there is no link. A silent link is kept until a new one replaces it. */
SecureLink *server_connection_link(const ServerConnection *connection);
bool server_connection_is_silent(const ServerConnection *connection);

/* Call this only while there is a link. */
PeerStats server_connection_stats(const ServerConnection *connection);

/* Sleeps until there may be something to receive. Returns whether standard input is readable. */
bool server_connection_wait(const ServerConnection *connection, bool with_input, int timeout_ms);

/* A deadline for one answer, which catches a server that keeps the link alive but never answers.
 * Set it to all zeroes to begin waiting. */
typedef struct {
    uint64_t started_ms; /* 0 until a link has been open */
} Timeout;

/* Call this after each update while the answer is awaited. Returns false once the connection's
 * timeout has passed. `awaited` completes "The server is there, but has not ...". */
bool timeout_check(Timeout *timeout, const ServerConnection *connection, const char *awaited,
                   Error *err);
