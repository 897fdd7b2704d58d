/* The few system calls that libuv does not cover. A port to another system rewrites this file. */
#pragma once

#include "common/base/error.h"

#include <stdio.h>

/* A closed pipe, or a file that has reached its limit, must not end the server. */
void system_ignore_write_signals(void);

/* The time as "2031-04-05T06:07:08.090Z". */
void system_timestamp(char *text, size_t capacity);

/* Makes the calling thread give way to the others. */
void system_lower_thread_priority(void);

/* Gives the size that the socket then has, which the system may cap. */
size_t system_set_receive_buffer(int socket, int size);

/* Has the system drop a UDP socket's datagrams unless their size is within a range. */
bool system_filter_datagrams(int socket, uint32_t min, uint32_t max);

/* For reading. Refuses a pipe, a device or a folder, without waiting for it. */
FILE *system_open_regular_file(const char *path, Error *err);

/* Refuses a folder that another server has locked. The lock ends with the process, however that
 * ends, and leaves nothing in the folder. */
bool system_lock_folder(const char *path, int *lock, Error *err);
void system_unlock_folder(int lock);
