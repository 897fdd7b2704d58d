/* The few system calls that libuv does not cover. A port to another system replaces os_posix.c. */
#pragma once

#include "common/base/error.h"

#include <stdio.h>

/* Keeps a closed pipe, or a file at its size limit, from killing the server. */
void os_ignore_write_signals(void);

/* Writes the current time in the form "2031-04-05T06:07:08.090Z". */
void os_timestamp(char *text, size_t capacity);

void os_lower_thread_priority(void);

/* Returns the size that the socket got, which the system may have capped. */
size_t os_set_receive_buffer(int socket, int size);

/* Has the system drop a UDP socket's datagrams unless their size is within a range. */
bool os_filter_datagrams(int socket, uint32_t min, uint32_t max);

/* Opens a file for reading. Fails at once on a pipe, a device or a folder. */
FILE *os_open_regular_file(const char *path, Error *err);

/* Fails if another server has locked the folder. The lock is released when the process ends, even
 * in a crash, and leaves no file behind. */
bool os_lock_folder(const char *path, int *lock, Error *err);
void os_unlock_folder(int lock);
