#include "server/room/sync/inputs.h"

bool on_inputs(Member *member, const Message *steer) {
    if (!member || member->away || member->game != steer->steer.game)
        return input_buffer_receive(&(InputBuffer){0}, steer, 0);
    const RoomGame *entry = &member->room->games.items[member->game];
    input_buffer_set_epoch(&member->inputs, entry->epoch);
    return input_buffer_receive(&member->inputs, steer, entry->game.tick);
}

void inputs_apply(Room *room, uint32_t game) {
    const RealtimeKind *steered = room->scene->kind->realtime;
    RoomGame *entry = &room->games.items[game];
    for (size_t i = 0; steered && i < room->members.count; i++) {
        Member *member = room->members.items[i];
        if (member->part != PART_PLAYER || member->game != game) continue;
        input_buffer_set_epoch(&member->inputs, entry->epoch);
        PlayerInput held = steered->current_input(entry->game.state, member->seat);
        game_set_input(&entry->game, member->seat,
                       input_buffer_take(&member->inputs, entry->game.tick + 1, held));
    }
}

void inputs_clear(Room *room) {
    for (size_t i = 0; i < room->members.count; i++)
        input_buffer_clear(&room->members.items[i]->inputs);
}
