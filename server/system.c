#include "server/system.h"

#include <signal.h>
#include <stdio.h>
#include <sys/resource.h>
#include <time.h>

void system_ignore_broken_pipes(void) {
    signal(SIGPIPE, SIG_IGN);
}

void system_timestamp(char *text, size_t capacity) {
    struct timespec now;
    struct tm utc;
    timespec_get(&now, TIME_UTC);
    size_t size = strftime(text, capacity, "%Y-%m-%dT%H:%M:%S", gmtime_r(&now.tv_sec, &utc));
    snprintf(text + size, capacity - size, ".%03dZ", (int)(now.tv_nsec / 1000000));
}

void system_lower_thread_priority(void) {
    /* On Linux each thread has a niceness of its own, and 0 names the caller. */
    setpriority(PRIO_PROCESS, 0, getpriority(PRIO_PROCESS, 0) + 10);
}
