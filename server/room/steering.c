#include "server/room/steering.h"

#include "server/room/bulletin.h"

enum { MOST_LOG_CHUNKS_A_TICK = 4 };

bool steering_hear(Member *member, const Message *steer) {
    if (!member || member->away || member->game != steer->steer.game)
        return helm_hear(&(Helm){0}, steer, 0);
    const RoomGame *entry = &member->room->games.items[member->game];
    helm_follow(&member->helm, entry->epoch);
    return helm_hear(&member->helm, steer, entry->game.tick);
}

void steering_apply(Room *room, uint32_t game) {
    const SteeredKind *steered = room->scene->kind->steered;
    RoomGame *entry = &room->games.items[game];
    for (size_t i = 0; steered && i < room->members.count; i++) {
        Member *member = room->members.items[i];
        if (member->part != PART_PLAYER || member->game != game) continue;
        helm_follow(&member->helm, entry->epoch);
        Steering held = steered->held(entry->game.state, member->seat);
        game_steer(&entry->game, member->seat,
                   helm_take(&member->helm, entry->game.tick + 1, held));
    }
}

void steering_forget(Room *room) {
    for (size_t i = 0; i < room->members.count; i++)
        helm_drop_inputs(&room->members.items[i]->helm);
}

void steering_set_recording(Member *member, bool is_wanted) {
    Room *room = member->room;
    member->recording = (Recording){.is_wanted = is_wanted};
    room->is_recorded |= is_wanted;
    Refusal why;
    refuse(&why, REASON_NOT_RECORDED,
           "This game has no log. Recording begins when it is restarted.");
    if (is_wanted && room->games.items[member->game].game.is_unlogged)
        bulletin_notice(room, &why, member);
}

static void send_log(Member *member, const RoomGame *entry) {
    Recording *recording = &member->recording;
    if (recording->epoch != entry->epoch) *recording = (Recording){true, entry->epoch, 0};
    for (int i = 0; i < MOST_LOG_CHUNKS_A_TICK && recording->sent < entry->game.log.size; i++) {
        Bytes entries = bytes_after(buffer_bytes(&entry->game.log), recording->sent);
        if (entries.size > MAX_CHUNK) entries.size = MAX_CHUNK;
        session_send(member->session, &(Message){MSG_LOGGED, .logged = {member->game, entry->epoch,
                                                                        recording->sent, entries}});
        recording->sent += (uint32_t)entries.size;
    }
}

void steering_send_logs(Room *room) {
    for (size_t i = 0; room->is_recorded && i < room->members.count; i++) {
        Member *member = room->members.items[i];
        if (member->recording.is_wanted && member->listening && !member->away &&
            member_sees(member, member->game))
            send_log(member, &room->games.items[member->game]);
    }
}
