#include "server/room/sync/log_stream.h"

#include "server/room/sync/notify.h"

enum { MAX_CHUNKS_PER_TICK = 4 };

void log_stream_set(Member *member, bool is_wanted) {
    Room *room = member->room;
    member->log_stream = (LogStream){.is_wanted = is_wanted};
    room->saved.is_log_requested |= is_wanted;
    Error err;
    error_set(&err, REASON_NOT_RECORDED,
              "This game has no log. Recording begins when it is restarted.");
    if (is_wanted && room_game(room, member->game)->game.is_unlogged)
        notify_notice(room, &err, member);
}

static void send_log(Member *member, const SavedGame *entry) {
    LogStream *stream = &member->log_stream;
    if (stream->epoch != entry->epoch) *stream = (LogStream){true, entry->epoch, 0};
    for (int i = 0; i < MAX_CHUNKS_PER_TICK && stream->sent < entry->game.log.size; i++) {
        Bytes entries = bytes_after(buffer_bytes(&entry->game.log), stream->sent);
        if (entries.size > MAX_CHUNK) entries.size = MAX_CHUNK;
        session_send(member->session, &(Message){MSG_LOGGED, .logged = {member->game, entry->epoch,
                                                                        stream->sent, entries}});
        stream->sent += (uint32_t)entries.size;
    }
}

void log_stream_send(Room *room) {
    for (size_t i = 0; room->saved.is_log_requested && i < room->members.count; i++) {
        Member *member = room->members.items[i];
        if (member->log_stream.is_wanted && member->has_full_state && !member->away &&
            member_sees(member, member->game))
            send_log(member, room_game(room, member->game));
    }
}
