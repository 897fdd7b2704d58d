#include "server/room/sync/inputs.h"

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
