/* The clients' system calls, where libuv and SDL have none that fit. A port to another system
 * rewrites this file. */
#pragma once

#include "common/base/buffer.h"
#include "common/base/error.h"
#include "common/net/address.h"

/* A clock that never jumps. */
uint64_t os_now_ms(void);
double os_now_seconds(void);

/* The result is not fit for keys: it falls back on the clock. */
uint32_t os_random(void);

/* From now on a closed pipe is only an error. */
void os_ignore_sigpipe(void);

/* From now on SIGINT and SIGTERM only raise a flag, and a closed pipe is only an error. */
void os_catch_signals(void);
bool os_was_interrupted(void);

typedef enum { LOCK_TAKEN, LOCK_BUSY, LOCK_FAILED } LockResult;

/* The lock lasts until os_unlock_file or the end of the program. LOCK_FAILED sets errno. */
LockResult os_lock_file(const char *path, int *lock);
void os_unlock_file(int lock);

/* Saves a file that the user named. A regular file is replaced atomically and keeps its mode, and a
 * new one is readable only by its owner. */
bool os_save_file(const char *path, Bytes content, Error *err);

/* Raises the limit on open files towards that number, and gives the limit. */
size_t os_raise_file_limit(size_t wanted);

/* Sleeps until a socket, or standard input if `with_input`, can be read. Says if the input can. */
bool os_poll(const int *sockets, size_t count, bool with_stdin, int timeout_ms);

/* Appends what standard input has ready. Gives false at its end. */
bool os_read_stdin(Buffer *into);

/* Sends all that it has to say on a stream socket, appends all that comes back, and closes it. */
void os_socket_request(int socket, Bytes request, Buffer *response);

/* A host name being looked up, on a thread that may outlive whoever asked. */
typedef struct DnsLookup DnsLookup;
typedef enum { DNS_LOOKUP_RUNNING, DNS_LOOKUP_FOUND, DNS_LOOKUP_FAILED } DnsLookupState;

DnsLookup *dns_lookup_start(const char *host);
DnsLookupState dns_lookup_poll(DnsLookup *lookup, NetAddress *address);
void dns_lookup_release(DnsLookup *lookup);
