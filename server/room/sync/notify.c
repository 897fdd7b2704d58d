#include "server/room/sync/notify.h"

#include "server/room/sync/knocks.h"

static void write_state(Room *room, uint32_t index) {
    SavedGame *entry = room_game(room, index);
    Game *game = &entry->game;
    Buffer view = {0};
    Stream stream = stream_writer(&view);
    scene_stream_view(room->saved.scene, game->state, &stream);
    ClockState clock = game_clock(game);
    Message state = {
        MSG_STATE,
        .state = {
            .game = index,
            .epoch = entry->epoch,
            .tick = game->tick,
            .status = room_status(room, entry),
            .busy = game_busy(game),
            .clock = clock == CLOCK_RUNNING && room_is_stopped(room) ? CLOCK_STOPPED : clock,
            .ticks_left = game_ticks_left(game),
            .ticks_played = game->ticks_played,
            .view = buffer_bytes(&view),
            .undos = game_undos(game) + (entry->before_restart.scene && !room->saved.work),
            .redos = game_redos(game),
            .assisted = game->assisted,
            .showing =
                room->live_games[index].is_showing_solution && game_status(game) == STATUS_PLAYING,
        }};
    if (!stream_ok(&stream) || !message_write(&room->outbox.open.frames, &state))
        room->outbox.open.frames.failed = true;
    buffer_free(&view);
}

/* Writes exact poses before a state, for when snapshots would be too coarse or are not sent. */
static void write_poses(Room *room, uint32_t index) {
    const Scene *scene = room->saved.scene;
    const SavedGame *entry = room_game(room, index);
    if (!scene->kind->realtime) return;
    Buffer exact = {0};
    Stream stream = stream_writer(&exact);
    for (size_t i = 0; i < scene->kind->realtime->pose_count(scene->spec); i++) {
        Pose pose = scene->kind->realtime->pose(scene->spec, entry->game.state, i);
        pose_stream(&stream, &pose);
    }
    Message poses = {MSG_POSES,
                     .poses = {index, entry->epoch, entry->game.tick, buffer_bytes(&exact)}};
    if (!stream_ok(&stream) || !message_write(&room->outbox.open.frames, &poses))
        room->outbox.open.frames.failed = true;
    buffer_free(&exact);
}

static Message scene_message(const Room *room) {
    const Scene *scene = room->saved.scene;
    return (Message){MSG_SCENE, .scene = {scene->revision, (uint32_t)room->saved.games.count,
                                          buffer_bytes(&scene->canonical)}};
}

static Message member_message(const Member *member) {
    return (Message){MSG_MEMBER,
                     .member = {member->id, member->name.text, member->part, member->seat,
                                member->game, member->away, member->session->bot, member->team}};
}

static Message room_info_message(const Room *room) {
    const RoomPermissions *allowed = &room->saved.permissions;
    return (Message){MSG_ROOM,
                     .room = {room->owner ? room->owner->id : 0, room_count_spectators(room),
                              allowed->chat, allowed->hints, allowed->undo, allowed->boards,
                              allowed->keep, allowed->locked}};
}

static Message race_message(const Room *room) {
    const Race *race = room->saved.race;
    return (Message){MSG_RACE, .race = {race->phase, race->round, race->ticks, room->saved.paused,
                                        !race->is_time_first}};
}

static void write_message(Room *room, Message message) {
    message_write(&room->outbox.open.frames, &message);
}

static void write_visibility_changes(Room *room, Member *member) {
    uint64_t visible = 0;
    for (uint32_t game = 0; game < MAX_GAMES; game++) {
        bool is_visible = room_can_see(room, member, game);
        visible |= (uint64_t)is_visible << game;
        if (is_visible == member_sees(member, game)) continue;
        if (is_visible) {
            write_poses(room, game);
            write_state(room, game);
        } else {
            write_message(room, (Message){MSG_GAME_HIDDEN, .unseen = {game}});
        }
    }
    member->visible_games = visible;
}

void notify_visibility(Room *room) {
    room->visibility_changed = false;
    for (size_t i = 0; i < room->members.count; i++) {
        Member *member = room->members.items[i];
        uint64_t before = member->visible_games;
        if (!member->away) write_visibility_changes(room, member);
        if (member->visible_games != before) outbox_address(&room->outbox, member->id, false);
    }
}

void notify_unused_games(Room *room) {
    for (size_t i = 0; i < room->members.count; i++) {
        Member *member = room->members.items[i];
        uint64_t before = member->visible_games;
        for (uint32_t game = room->games_in_use; game < MAX_GAMES && member->visible_games >> game;
             game++) {
            if (member_sees(member, game))
                write_message(room, (Message){MSG_GAME_HIDDEN, .unseen = {game}});
            member->visible_games &= ~((uint64_t)1 << game);
        }
        if (member->visible_games != before) outbox_address(&room->outbox, member->id, false);
    }
}

void notify_full_state(Room *room, Member *member) {
    member->has_full_state = false;
    member->inputs = (InputBuffer){0};
    member->log_stream.epoch = 0;
    write_message(room, (Message){MSG_ENTER, .enter = {room->saved.name.text, room_mode(room),
                                                       member->id, member->is_resumed}});
    write_message(room, scene_message(room));
    for (size_t i = 0; i < room->members.count; i++) {
        const Member *other = room->members.items[i];
        if (other->is_announced || other == member) write_message(room, member_message(other));
    }
    write_message(room, room_info_message(room));
    if (room->saved.race) write_message(room, race_message(room));
    for (uint32_t game = 0; room->saved.race && game < room->saved.race->standing_count; game++)
        write_message(room, standing_to_message(&room->saved.race->standings[game], game));
    member->visible_games = 0;
    write_visibility_changes(room, member);
    buffer_append(&room->outbox.open.frames, buffer_bytes(&member->last_ranking));
    write_message(room, (Message){.type = MSG_READY});
    outbox_address(&room->outbox, member->id, true);
    knocks_notify_again(room, member);
}

void notify_ranking(Room *room, Member *member, const Message *ranking) {
    buffer_free(&member->last_ranking);
    if (!message_write(&member->last_ranking, ranking)) buffer_free(&member->last_ranking);
    if (outbox_has_open_full_state(&room->outbox, member->id))
        outbox_post(&room->outbox, member->id, *ranking);
    else
        outbox_append_sealed(&room->outbox, member->id, ranking);
}

void notify_game_state(Room *room, uint32_t game, const Member *to) {
    if (!room_can_see(room, to, game)) return;
    /* Otherwise the client could be sent a game that it is never told to hide. */
    if (room->visibility_changed) notify_visibility(room);
    write_poses(room, game);
    write_state(room, game);
    outbox_address(&room->outbox, to->id, false);
}

void notify_clock(Room *room, uint32_t game) {
    const Game *changed = &room_game(room, game)->game;
    bool is_motion = !room->saved.scene->kind->turn_based && game_status(changed) == STATUS_PLAYING;
    room_mark_dirty(room, is_motion ? ROOM_DIRTY : ROOM_MUST_COMMIT);
    room->live_games[game].notified_tick = changed->tick;
    room->live_games[game].has_progress = false;
    write_state(room, game);
    outbox_address_viewers(&room->outbox, game);
}

void notify_game_changed(Room *room, uint32_t game) {
    const SavedGame *entry = room_game(room, game);
    if (entry->game.tick == 0 || room_status(room, entry) != STATUS_PLAYING) {
        write_poses(room, game);
    } else {
        /* A bot prints the bodies together with the state, so both must be of the same tick. */
        for (size_t i = 0; room->saved.scene->kind->realtime && i < room->members.count; i++) {
            const Member *member = room->members.items[i];
            if (!member->session->bot || !member->is_announced || member->away ||
                !room_can_see(room, member, game))
                continue;
            write_poses(room, game);
            outbox_address(&room->outbox, member->id, false);
        }
    }
    notify_clock(room, game);
}

void notify_games_changed(Room *room) {
    if (room->has_new_rules) notify_scene(room);
    for (uint32_t game = 0; game < room->games_in_use; game++) notify_game_changed(room, game);
    if (room->saved.race) notify_race(room);
}

void notify_race(Room *room) {
    room_mark_dirty(room, ROOM_DIRTY);
    outbox_post(&room->outbox, TO_EVERYONE, race_message(room));
}

void notify_standing(Room *room, uint32_t game) {
    room_mark_dirty(room, ROOM_DIRTY);
    outbox_post(&room->outbox, TO_EVERYONE,
                standing_to_message(&room->saved.race->standings[game], game));
}

void notify_scene(Room *room) {
    room->has_new_rules = false;
    outbox_post(&room->outbox, TO_EVERYONE, scene_message(room));
}

void notify_member_privately(Room *room, const Member *member) {
    outbox_post(&room->outbox, member->id, member_message(member));
}

void notify_member(Room *room, const Member *member) {
    if (member->is_announced) room_mark_dirty(room, ROOM_DIRTY);
    outbox_post(&room->outbox, member->is_announced ? TO_EVERYONE : member->id,
                member_message(member));
}

void notify_room_info(Room *room) {
    room->info_changed = false;
    outbox_post(&room->outbox, TO_EVERYONE, room_info_message(room));
    knocks_notify(room);
}

void notify_notice(Room *room, const Error *notice, const Member *to) {
    outbox_post(&room->outbox, to ? to->id : TO_EVERYONE,
                (Message){MSG_NOTICE, .notice = {notice->reason, notice->message}});
}
