#include "common/game/action_log.h"

#include "common/codec/stream.h"

static void stream_tick_and_seat(Stream *stream, LogEntry *entry) {
    stream_uint(stream, &entry->tick, 0, UINT32_MAX);
    stream_uint(stream, &entry->seat, 0, MAX_SEATS - 1);
}

void action_log_write(Buffer *log, const LogEntry *entry) {
    LogEntry copy = *entry;
    Stream stream = stream_writer(log);
    stream_tick_and_seat(&stream, &copy);
    if (!stream_ok(&stream) || !message_write(log, &entry->action)) log->failed = true;
}

bool action_log_read(Bytes *log, LogEntry *entry) {
    *entry = (LogEntry){0};
    Stream stream = stream_reader(*log);
    stream_tick_and_seat(&stream, entry);
    *log = stream.input;
    return stream_ok(&stream) && message_read(log, &entry->action);
}
