#include "server/room/bulletin.h"

#include "server/room/roster.h"

static void write_state(Room *room, uint32_t index) {
    RoomGame *entry = &room->games.items[index];
    Game *game = &entry->game;
    Buffer view = {0};
    Stream stream = stream_writer(&view);
    scene_view(room->scene, game->state, &stream);
    ClockState clock = game_clock(game);
    Message state = {MSG_STATE,
                     .state = {
                         .game = index,
                         .epoch = entry->epoch,
                         .tick = game->tick,
                         .status = room_status(room, entry),
                         .busy = game_busy(game),
                         .clock = clock == CLOCK_RUNNING && room->paused ? CLOCK_STOPPED : clock,
                         .ticks_left = game_ticks_left(game),
                         .ticks_played = game->ticks_played,
                         .view = buffer_bytes(&view),
                     }};
    if (!stream_ok(&stream) || !message_write(&room->outbox.open.frames, &state))
        room->outbox.open.frames.failed = true;
    buffer_free(&view);
}

/* Goes before a state, where snapshots would be too coarse or would not come. */
static void write_poses(Room *room, uint32_t index) {
    const Scene *scene = room->scene;
    const RoomGame *entry = &room->games.items[index];
    if (!scene->kind->steered) return;
    Buffer exact = {0};
    Stream stream = stream_writer(&exact);
    for (size_t i = 0; i < scene->kind->steered->pose_count(scene->spec); i++) {
        Pose pose = scene->kind->steered->pose(scene->spec, entry->game.state, i);
        pose_stream(&stream, &pose);
    }
    Message poses = {MSG_POSES,
                     .poses = {index, entry->epoch, entry->game.tick, buffer_bytes(&exact)}};
    if (!stream_ok(&stream) || !message_write(&room->outbox.open.frames, &poses))
        room->outbox.open.frames.failed = true;
    buffer_free(&exact);
}

static Message scene_message(const Room *room) {
    return (Message){MSG_SCENE, .scene = {room->scene->kind->revision, (uint32_t)room->games.count,
                                          buffer_bytes(&room->scene->canonical)}};
}

static Message member_message(const Member *member) {
    return (Message){MSG_MEMBER,
                     .member = {member->id, member->name.text, member->part, member->seat,
                                member->game, member->away, member->session->bot}};
}

static Message heading_message(const Room *room) {
    return (Message){MSG_ROOM,
                     .room = {room->owner ? room->owner->id : 0, roster_spectators(room)}};
}

static void write_message(Room *room, Message message) {
    message_write(&room->outbox.open.frames, &message);
}

void bulletin_greet(Room *room, Member *member) {
    member->listening = false;
    member->helm = (Helm){0};
    member->recording.epoch = 0;
    write_message(room, (Message){MSG_ENTER, .enter = {room->name.text, room->mode, member->id}});
    write_message(room, scene_message(room));
    for (size_t i = 0; i < room->members.count; i++) {
        const Member *other = room->members.items[i];
        if (other->listed || other == member) write_message(room, member_message(other));
    }
    write_message(room, heading_message(room));
    for (uint32_t game = 0; game < room->games.count; game++) {
        write_poses(room, game);
        write_state(room, game);
    }
    write_message(room, (Message){.type = MSG_READY});
    outbox_address(&room->outbox, member->id, true);
}

void bulletin_look(Room *room, uint32_t game, const Member *to) {
    write_poses(room, game);
    write_state(room, game);
    outbox_address(&room->outbox, to->id, false);
}

void bulletin_clock(Room *room, uint32_t game) {
    room->unstored = true;
    room->games.items[game].posted_tick = room->games.items[game].game.tick;
    write_state(room, game);
    outbox_address(&room->outbox, TO_EVERYONE, false);
}

void bulletin_game_changed(Room *room, uint32_t game) {
    const RoomGame *entry = &room->games.items[game];
    if (entry->game.tick == 0 || room_status(room, entry) != STATUS_PLAYING) {
        write_poses(room, game);
    } else {
        /* A bot prints the bodies with the state, so they must be of the same tick. */
        for (size_t i = 0; room->scene->kind->steered && i < room->members.count; i++) {
            const Member *member = room->members.items[i];
            if (!member->session->bot || !member->listed || member->away) continue;
            write_poses(room, game);
            outbox_address(&room->outbox, member->id, false);
        }
    }
    bulletin_clock(room, game);
}

void bulletin_games_changed(Room *room) {
    for (uint32_t game = 0; game < room->games.count; game++) bulletin_game_changed(room, game);
}

void bulletin_scene_changed(Room *room) {
    write_message(room, scene_message(room));
    outbox_address(&room->outbox, TO_EVERYONE, false);
    bulletin_games_changed(room);
}

void bulletin_member(Room *room, const Member *member) {
    write_message(room, member_message(member));
    outbox_address(&room->outbox, member->listed ? TO_EVERYONE : member->id, false);
}

void bulletin_heading(Room *room) {
    room->heading_is_old = false;
    write_message(room, heading_message(room));
    outbox_address(&room->outbox, TO_EVERYONE, false);
}

void bulletin_deed(Room *room, const Member *member, uint32_t game, const Message *action) {
    Buffer frame = {0};
    if (message_write(&frame, action))
        outbox_post(&room->outbox, TO_EVERYONE,
                    &(Message){MSG_DID,
                               .did = {member->id, member->name.text, game, buffer_bytes(&frame)}});
    buffer_free(&frame);
}

void bulletin_notice(Room *room, const Refusal *notice, const Member *to) {
    outbox_post(&room->outbox, to ? to->id : TO_EVERYONE,
                &(Message){MSG_NOTICE, .notice = {notice->reason, notice->message}});
}
