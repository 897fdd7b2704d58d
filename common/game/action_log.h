/* The log of a game: each accepted action, with its seat and the number of ticks stepped before it.
 * Actions are encoded as on the wire, so players, bots and the log share one format. The caller
 * owns the log, and an entry that has been read points into it. */
#pragma once

#include "common/codec/message.h"

typedef struct {
    uint32_t tick;
    uint32_t seat;
    Message action;
} LogEntry;

void action_log_write(Buffer *log, const LogEntry *entry);

/* Removes the first entry from `log`. Returns false if it is damaged. */
bool action_log_read(Bytes *log, LogEntry *entry);
