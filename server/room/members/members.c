#include "server/room/members/members.h"

#include "server/base/log.h"
#include "server/room/members/teams.h"
#include "server/room/state/games.h"
#include "server/room/sync/notify.h"

#include <stdlib.h>

enum { NUMBERS_TRIED_IN_TURN = 4 };

uint32_t members_count_players(const Room *room) {
    uint32_t count = 0;
    for (size_t i = 0; i < room->members.count; i++)
        count += room->members.items[i]->part == PART_PLAYER;
    return count;
}

uint32_t members_count_spectators(const Room *room) {
    uint32_t count = 0;
    for (size_t i = 0; i < room->members.count; i++)
        count += room->members.items[i]->part != PART_PLAYER && !room->members.items[i]->away;
    return count;
}

Member *members_find(const Room *room, uint32_t id) {
    return member_list_find(&room->members, id);
}

bool members_make_space(Room *room, bool spectate, uint64_t now_ms) {
    if (room->members.count < MAX_SPECTATORS) return true;
    uint32_t players = members_count_players(room),
             seats = room->race ? MAX_SEATS : room->scene->players;
    if (room->members.count < MAX_SPECTATORS + (spectate ? players : seats)) return true;
    for (size_t i = 0; i < room->members.count; i++) {
        Member *member = room->members.items[i];
        if (!member->away || member->part == PART_PLAYER || member == room->owner) continue;
        members_leave(member, now_ms);
        return true;
    }
    return false;
}

static bool name_is_taken(const Member *asker, const Name *name) {
    for (size_t i = 0; i < asker->room->members.count; i++) {
        const Member *other = asker->room->members.items[i];
        if (other != asker && other->name.folded_hash == name->folded_hash) return true;
    }
    return false;
}

static void give_name(Member *member) {
    const Name *wanted = &member->session->name;
    /* Counting the namesakes first keeps a crowd of them from trying every number in turn. */
    uint32_t number = 0;
    bool is_taken = false;
    member->wanted_likeness = wanted->folded_hash;
    for (size_t i = 0; i < member->room->members.count; i++) {
        const Member *other = member->room->members.items[i];
        number += other->wanted_likeness == wanted->folded_hash;
        is_taken |= other != member && other->name.folded_hash == wanted->folded_hash;
    }
    if (number < 2) number = 2;
    member->name = *wanted;
    for (uint32_t tries = 1; is_taken; tries++) {
        member->name = name_with_suffix(wanted, number);
        is_taken = name_is_taken(member, &member->name);
        number += tries < NUMBERS_TRIED_IN_TURN ? 1 : member->id;
    }
}

static bool may_list_a_spectator(const Room *room) {
    size_t listed = 0;
    for (size_t i = 0; i < room->members.count && listed < MAX_LISTED_SPECTATORS; i++)
        listed += room->members.items[i]->listed && room->members.items[i]->part != PART_PLAYER;
    return listed < MAX_LISTED_SPECTATORS;
}

/* Seats a waiting member if there is room. */
static bool find_seat(Member *member) {
    const Room *room = member->room;
    bool taken[MAX_SEATS + 1] = {0};
    uint32_t filled = 0;
    for (size_t i = 0; i < room->members.count && filled < room->scene->players; i++) {
        const Member *other = room->members.items[i];
        if (other->part != PART_PLAYER) continue;
        taken[other->seat] = true;
        filled += other->seat < room->scene->players;
    }
    uint32_t seat = 0;
    while (taken[seat]) seat++;
    if (seat >= room->scene->players) return false;
    member->part = PART_PLAYER;
    member->seat = seat;
    member->listed = true;
    return true;
}

static void assign_shared_seats(Room *room) {
    for (size_t i = 0; i < room->members.count; i++) {
        Member *member = room->members.items[i];
        if (member->part != PART_PLAYER || member->seat < room->scene->players) continue;
        member->part = PART_WAITING;
        find_seat(member);
        notify_member(room, member);
    }
    for (size_t i = 0; i < room->members.count; i++) {
        Member *member = room->members.items[i];
        if (member->part != PART_WAITING || member->away) continue;
        if (!find_seat(member)) break;
        notify_member(room, member);
    }
}

void members_assign_seats(Room *room) {
    /* The log must show that a seat changed hands, or its next player would be credited with it. */
    uint64_t changed = room->race ? 0 : games_sync_seats(room);
    if (room->race)
        teams_assign(room, NULL);
    else
        assign_shared_seats(room);
    /* A seat may come with a body. Snapshots tell of it only in a steered game that is running. */
    changed |= games_sync_seats(room);
    for (uint32_t i = 0; room->scene->kind->bodies && i < room->games.count; i++)
        if (changed >> i & 1 && (!room->scene->kind->realtime ||
                                 room_status(room, &room->games.items[i]) != STATUS_PLAYING))
            notify_game_changed(room, i);
    room->info_changed = true;
}

void members_set_spectating(Member *member, bool spectating) {
    Room *room = member->room;
    bool was_player = member->part == PART_PLAYER;
    if (spectating)
        member->part = PART_SPECTATOR;
    else if (member->part == PART_SPECTATOR)
        member->part = PART_WAITING;
    if (!room->race && member->part == PART_WAITING) find_seat(member);
    /* An audience comes and goes without the seats being dealt again. */
    bool touches_seats = was_player || (room->race ? !spectating : member->part == PART_PLAYER);
    if (room->race && touches_seats)
        teams_assign(room, member);
    else
        notify_member(room, member);
    if (touches_seats) members_assign_seats(room);
    room->info_changed = true;
}

static Member *add_member(Room *room, Session *session) {
    Member *member = malloc(sizeof *member);
    if (!member) return NULL;
    *member = (Member){
        .room = room,
        .session = session,
        .id = ++room->last_member_id,
        .part = PART_SPECTATOR,
        .listed = may_list_a_spectator(room),
        .away = true,
    };
    if (LIST_PUSH(room->members, member)) return member;
    free(member);
    return NULL;
}

bool members_join(Room *room, Session *session, bool spectate) {
    bool is_new = !session->member;
    if (is_new) session->member = add_member(room, session);
    Member *member = session->member;
    if (!member) return false;
    room->present += member->away;
    member->away = member->has_full_state = false;
    if (room->policy.keep ? keys_equal(&session->key, &room->keeper) : !room->owner) {
        room->owner = member;
        member->listed = room->visibility_changed = true;
    }
    /* A mere reconnection keeps the part that it had, which a command may since have changed. */
    if (is_new || member->client_instance != session->client_instance) {
        give_name(member);
        member->client_instance = session->client_instance;
    } else {
        spectate = member->part == PART_SPECTATOR;
    }
    members_set_spectating(member, spectate);
    notify_full_state(room, member);
    log_rate_limited(LOG_INFO, "room \"%s\": \"%s\" %s (%s)", room->name.text, member->name.text,
                     is_new ? "joined" : "is back", part_name(member->part));
    return true;
}

bool members_recover(Room *room, Session *session, const SavedMember *record, uint64_t now_ms) {
    Member *member = malloc(sizeof *member);
    if (!member) return false;
    *member = (Member){.room = room,
                       .session = session,
                       .id = record->id,
                       .client_instance = record->client_instance,
                       .name = record->name,
                       .wanted_likeness = record->wanted_name.folded_hash,
                       .part = record->part,
                       .game = record->game,
                       .seat = record->seat,
                       .team = record->team,
                       .listed = true,
                       .away = true,
                       .away_since_ms = now_ms};
    session->member = LIST_PUSH(room->members, member) ? member : NULL;
    if (!session->member) free(member);
    return session->member;
}

void members_mark_away(Member *member, uint64_t now_ms) {
    if (member->away) return;
    member->away = true;
    member->away_since_ms = now_ms;
    member->room->present--;
    member->room->info_changed = true;
    notify_member(member->room, member);
}

/* Players come before spectators and those present before those away; then the earliest. */
void members_choose_owner(Room *room) {
    room->owner = NULL;
    room->visibility_changed = true;
    if (room->policy.keep) return;
    for (size_t i = 0, best = 0; i < room->members.count; i++) {
        Member *member = room->members.items[i];
        size_t rank = (member->away ? 1U : 3U) + (member->part == PART_PLAYER);
        if (rank <= best) continue;
        best = rank;
        room->owner = member;
    }
    if (!room->owner || room->owner->listed) return;
    room->owner->listed = true;
    notify_member(room, room->owner);
}

void members_leave(Member *member, uint64_t now_ms) {
    Room *room = member->room;
    log_rate_limited(LOG_INFO, "room \"%s\": \"%s\" %s", room->name.text, member->name.text,
                     member->away ? "did not come back" : "left");
    size_t index = 0;
    while (room->members.items[index] != member) index++;
    LIST_REMOVE(room->members, index);
    room->present -= !member->away;
    room->emptied_ms = now_ms;
    room->dirty |= member->listed;
    if (member->listed)
        outbox_post(&room->outbox, TO_EVERYONE,
                    &(Message){MSG_MEMBER_LEFT, .member_left = {member->id}});
    if (member->part == PART_PLAYER) members_assign_seats(room);
    room->info_changed = true;
    if (room->owner == member) members_choose_owner(room);
    member->session->member = NULL;
    free(member);
}
