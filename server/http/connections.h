/* The connections of one HTTP port, and their limits. When there are too many, the one that has
 * been still for longest is closed, so that silent ones cannot keep a new request out.
 * HttpConnections owns its records, and borrows the sockets from libmicrohttpd. */
#pragma once

#include "common/base/buffer.h"
#include "server/base/address_ranges.h"

#include <microhttpd.h>

/* A whole request must arrive this soon after the connection, or after the last response. */
enum { HTTP_REQUEST_SECONDS = 10 };

typedef struct HttpConnection {
    struct MHD_Connection *mhd;
    int socket;
    NetAddress peer;
    NetAddress client;  /* for whom a proxy is upgrading it; the daemon's owner sets this */
    AddressText key;    /* under which its address is counted */
    size_t same_key;    /* how many open connections have that key, itself included */
    uint64_t active_ms; /* when it opened, or last made progress with a response */
    bool is_answering;  /* a whole request has arrived, and its response is not yet sent */
    Buffer target;      /* of the latest request, as it was sent */
    /* For http_daemon_take_turn. */
    bool has_turn;
    struct HttpConnection *next_waiting;
} HttpConnection;

/* Its owner sets the first three fields, and the others start as zeroes. */
typedef struct {
    size_t max, max_per_address;
    const AddressRanges *proxies;   /* may be NULL; only `max` limits these addresses */
    LIST_OF(HttpConnection *) open; /* the oldest first, without those that are being closed */
} HttpConnections;

/* Returns NULL, and closes the connection, when memory has run out. */
HttpConnection *http_connections_add(HttpConnections *all, struct MHD_Connection *connection,
                                     uint64_t now_ms);
/* From now on, the connection is not counted, and no limit closes it. */
void http_connections_exempt(HttpConnections *all, const HttpConnection *connection);
/* Frees the record. */
void http_connections_remove(HttpConnections *all, HttpConnection *connection);

/* Closes those whose request is late. Returns the time until the next is, or UINT64_MAX. */
uint64_t http_connections_close_late(HttpConnections *all, uint64_t now_ms);

/* Returns NULL if the connection has no record. */
HttpConnection *http_connection_of(struct MHD_Connection *connection);
