/* The operating-system calls of the client programs. This header shows no POSIX or libuv types, so
 * a port to another system replaces only os_posix.c. */
#pragma once

#include "common/base/buffer.h"
#include "common/base/error.h"
#include "common/net/address.h"

/* These read a monotonic clock. */
uint64_t os_now_ms(void);
double os_now_seconds(void);

/* The result is not fit for keys: it falls back on the clock. */
uint32_t os_random(void);

/* Makes a write to a closed pipe an ordinary error. */
void os_ignore_sigpipe(void);

/* Makes SIGINT and SIGTERM only set the flag below, and also ignores SIGPIPE. */
void os_catch_signals(void);
bool os_was_interrupted(void);

typedef enum { LOCK_TAKEN, LOCK_BUSY, LOCK_FAILED } LockResult;
typedef enum { LOCK_SHARED, LOCK_EXCLUSIVE } LockMode;

/* Locks belong to the open file, and last until it is closed or the program ends. No call waits.
 * Opening creates the file, and returns -1 on a failure. That and LOCK_FAILED set errno. */
int os_open_lock_file(const char *path);
void os_close_lock_file(int file);
LockResult os_share_lock_file(int file);

/* The byte may lie beyond the end of the file. The last function sees only others' locks. */
LockResult os_lock_byte(int file, uint64_t offset, LockMode mode);
void os_unlock_byte(int file, uint64_t offset);
bool os_byte_is_locked(int file, uint64_t offset);

/* Saves a file that the user named. A regular file is replaced atomically and keeps its mode, and a
 * new one is readable only by its owner. */
bool os_save_file(const char *path, Bytes content, Error *err);

/* Appends the path of another of Ferry's programs if it lies beside this one. Otherwise it appends
 * only the name, which is left to the PATH. */
void os_find_program(const char *name, Buffer *path);

/* Replaces this process with that of Ferry's programs which `words[0]` names. The list ends with
 * NULL. Returns only on failure. */
void os_exec_program(const char *const *words, Error *err);

/* Raises the limit on open files towards `wanted`, and returns the resulting limit. */
size_t os_raise_file_limit(size_t wanted);

/* Sleeps until a socket, or standard input if asked, is readable. Returns whether the latter is. */
bool os_poll(const int *sockets, size_t count, bool with_stdin, int timeout_ms);

/* Appends what standard input has ready. Returns false at the end of the input. */
bool os_read_stdin(Buffer *into);

/* Sends the request on a stream socket, appends the whole response, and closes the socket. */
void os_socket_request(int socket, Bytes request, Buffer *response);

/* A DNS lookup on a thread of its own. The caller may release it even while it runs. */
typedef struct DnsLookup DnsLookup;

DnsLookup *dns_lookup_start(const char *host, uint16_t port);
/* Returns whether the lookup has finished, and then sets `found`, which is empty if it failed. */
bool dns_lookup_poll(DnsLookup *lookup, AddressList *found);
void dns_lookup_release(DnsLookup *lookup);
