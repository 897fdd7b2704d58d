#include "server/room/sync/log_stream.h"

#include "server/room/sync/notify.h"

enum { MAX_LOG_CHUNKS_A_TICK = 4 };

void log_stream_set(Member *member, bool is_wanted) {
    Room *room = member->room;
    member->log_stream = (LogStream){.is_wanted = is_wanted};
    room->is_recorded |= is_wanted;
    Error err;
    error_set(&err, REASON_NOT_RECORDED,
              "This game has no log. Recording begins when it is restarted.");
    if (is_wanted && room->games.items[member->game].game.is_unlogged)
        notify_notice(room, &err, member);
}

static void send_log(Member *member, const RoomGame *entry) {
    LogStream *recording = &member->log_stream;
    if (recording->epoch != entry->epoch) *recording = (LogStream){true, entry->epoch, 0};
    for (int i = 0; i < MAX_LOG_CHUNKS_A_TICK && recording->sent < entry->game.log.size; i++) {
        Bytes entries = bytes_after(buffer_bytes(&entry->game.log), recording->sent);
        if (entries.size > MAX_CHUNK) entries.size = MAX_CHUNK;
        session_send(member->session, &(Message){MSG_LOGGED, .logged = {member->game, entry->epoch,
                                                                        recording->sent, entries}});
        recording->sent += (uint32_t)entries.size;
    }
}

void log_stream_send(Room *room) {
    for (size_t i = 0; room->is_recorded && i < room->members.count; i++) {
        Member *member = room->members.items[i];
        if (member->log_stream.is_wanted && member->has_full_state && !member->away &&
            member_sees(member, member->game))
            send_log(member, &room->games.items[member->game]);
    }
}
