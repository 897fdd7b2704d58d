/* The few system calls that libuv does not cover. A port to another system replaces os_posix.c. */
#pragma once

#include "common/base/error.h"
#include "common/net/address.h"

#include <stdio.h>

struct sockaddr;

/* Keeps a closed pipe, or a file at its size limit, from killing the server. */
void os_ignore_write_signals(void);

/* Writes the current time in the form "2031-04-05T06:07:08.090Z". */
void os_timestamp(char *text, size_t capacity);

void os_lower_thread_priority(void);

/* Gives the heap's free pages back to the system, where the C library can. */
void os_release_free_memory(void);

/* Returns the size that the socket got, which the system may have capped. */
size_t os_set_receive_buffer(int socket, int size);

/* Has the system drop a UDP socket's datagrams unless their size is within a range. */
bool os_filter_datagrams(int socket, uint32_t min, uint32_t max);

/* Returns a non-blocking TCP socket that listens at the address, or -1 with errno set. A port of 0
 * is replaced by the one that the system chose. A socket at :: takes IPv4 too. */
int os_listen_tcp(NetAddress *address);

/* An IPv4 address in IPv6's form becomes IPv4. */
NetAddress os_address_of(const struct sockaddr *address);

/* Limits what a TCP socket, and any that it accepts, takes before it can be transmitted. */
void os_limit_unsent_bytes(int socket, int size);

/* Returns another descriptor for the socket, or -1. */
int os_duplicate_socket(int socket);
/* Ends the connection, and leaves the descriptor open. */
void os_shut_down_socket(int socket);
void os_close_socket(int socket);

/* Raises the limit on open files as far towards `wanted` as is allowed, and returns the limit. */
size_t os_raise_descriptor_limit(size_t wanted);
/* Makes Linux enlarge its table of descriptors now. Each time that it does so later, the thread
 * that opens one waits for 10 ms or more. */
void os_reserve_descriptors(int open_descriptor, size_t count);

/* Opens a file for reading. Fails at once on a pipe, a device or a folder. */
FILE *os_open_regular_file(const char *path, Error *err);

/* Fails if another server has locked the folder. The lock is released when the process ends, even
 * in a crash, and leaves no file behind. */
bool os_lock_folder(const char *path, int *lock, Error *err);
void os_unlock_folder(int lock);
bool os_folder_is_locked(const char *path);

/* From now on, only this user can read the files that the process makes. */
void os_make_new_files_private(void);

bool os_is_same_file(const char *a, const char *b);

/* As root, gives a file or a folder the owner and the group of `folder`. It leaves a missing file,
 * or a link to a file elsewhere, alone. Other users cannot give files away, so for them it does
 * nothing. */
bool os_give_to_owner_of(const char *folder, const char *path, Error *err);
