/* The clients' system calls, where libuv and SDL have none that fit. A port to another system
 * rewrites this file. */
#pragma once

#include "common/base/buffer.h"

/* A clock that never jumps. */
uint64_t system_now_ms(void);
double system_seconds(void);

/* From now on a closed pipe is only an error. */
void system_ignore_closed_pipes(void);

/* From now on SIGINT and SIGTERM only raise a flag, and a closed pipe is only an error. */
void system_catch_signals(void);
bool system_interrupted(void);

typedef enum { LOCK_TAKEN, LOCK_BUSY, LOCK_FAILED } LockResult;

/* The lock lasts until system_unlock or the end of the program. LOCK_FAILED sets errno. */
LockResult system_lock(const char *path, int *lock);
void system_unlock(int lock);

/* Raises the limit on open files towards that number, and gives the limit. */
size_t system_allow_open_files(size_t wanted);

/* Sleeps until a socket, or standard input if `with_input`, can be read. Says if the input can. */
bool system_wait(const int *sockets, size_t count, bool with_input, int timeout_ms);

/* Appends what standard input has ready. Gives false at its end. */
bool system_read_input(Buffer *into);

/* Sends all that it has to say on a stream socket, appends all that comes back, and closes it. */
void system_converse(int socket, Bytes said, Buffer *heard);

/* A host name being looked up, on a thread that may outlive whoever asked. */
typedef struct Lookup Lookup;
typedef enum { LOOKUP_RUNNING, LOOKUP_FOUND, LOOKUP_FAILED } LookupState;

Lookup *system_look_up(const char *host);
LookupState system_lookup_state(Lookup *lookup, uint32_t *address);
void system_lookup_release(Lookup *lookup);
