/* The few system calls that libuv does not cover. A port to another system rewrites this file. */
#pragma once

#include <stddef.h>

/* A closed pipe on stdout or stderr must not end the server. */
void system_ignore_broken_pipes(void);

/* The time as "2031-04-05T06:07:08.090Z". */
void system_timestamp(char *text, size_t capacity);

/* Makes the calling thread give way to the others. */
void system_lower_thread_priority(void);
