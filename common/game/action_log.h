/* The log of a game: each accepted action, with its seat and the number of ticks that had been
 * stepped before it. Actions are kept as the frames that the protocol uses, so players, bots and
 * the log share one format for moves. An entry that was read points into the log. */
#pragma once

#include "common/codec/message.h"

typedef struct {
    uint32_t tick;
    uint32_t seat;
    Message action;
} LogEntry;

void action_log_write(Buffer *log, const LogEntry *entry);

/* Takes one entry from the front. Gives false if it is damaged. */
bool action_log_read(Bytes *log, LogEntry *entry);
