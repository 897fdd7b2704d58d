#include "server/room/persist/commit.h"

#include "common/text/unicode.h"
#include "server/base/limits.h"
#include "server/room/members/members.h"
#include "server/room/state/games.h"
#include "server/room/sync/notify.h"
#include "server/store/room_codec.h"

#include <stdlib.h>
#include <string.h>

enum { AUTOSAVE_TICKS = 3 * TICKS_PER_SECOND };

typedef struct CommitState {
    /* What the database holds. `stored` has no scene until a commit has succeeded. */
    EncodedRoom stored;
    uint64_t stored_batch; /* the number of its outbox batch */
    bool last_commit_failed;

    /* What a rollback returns to while nothing is stored. */
    Scene *initial_scene;
    RoomPermissions initial_permissions;
    PublicKey initial_permanent_owner;

    /* What has happened since the last commit began. */
    struct {
        WinList wins;
        WinReplayList win_replays;
        uint32_t old_owner; /* the first member who handed the room over, or 0 */
        bool has_advanced, has_changed_mark;
        uint32_t ticks; /* how long ago has_advanced was set */
    } next;

    /* The commit in progress, which goes with the outbox's sealed batch. */
    struct {
        bool is_writing, must_succeed, has_changed_mark;
        uint32_t old_owner;
    } current;
} CommitState;

bool commit_state_create(Room *room, EncodedRoom *stored) {
    CommitState *state = room->commit_state = malloc(sizeof *state);
    if (!state) return false;
    *state = (CommitState){.stored = *stored,
                           .initial_scene = stored->scene ? NULL : scene_retain(room->saved.scene),
                           .initial_permissions = room->saved.permissions,
                           .initial_permanent_owner = room->saved.permanent_owner};
    *stored = (EncodedRoom){0};
    return true;
}

void commit_state_destroy(CommitState *state) {
    if (!state) return;
    encoded_room_free(&state->stored);
    scene_release(state->initial_scene);
    win_list_free(&state->next.wins);
    win_replays_free(&state->next.win_replays);
    free(state);
}

bool room_is_committing(const Room *room) {
    return room->commit_state->current.is_writing;
}

void room_autosave(Room *room, bool has_advanced) {
    CommitState *state = room->commit_state;
    state->next.has_advanced |= has_advanced;
    if (state->next.has_advanced && ++state->next.ticks >= AUTOSAVE_TICKS)
        room_mark_dirty(room, ROOM_DIRTY);
}

void room_retry_commit(Room *room) {
    if (room->commit_state->last_commit_failed && !room->is_lost) room_mark_dirty(room, ROOM_DIRTY);
}

bool room_commit_add_win(Room *room, const Win *win) {
    return LIST_PUSH(room->commit_state->next.wins, *win);
}

bool room_commit_add_replay(Room *room, const WinReplay *replay) {
    return LIST_PUSH(room->commit_state->next.win_replays, *replay);
}

void room_commit_note_changed_mark(Room *room) {
    room->commit_state->next.has_changed_mark = true;
}

void room_commit_remember_owner(Room *room) {
    CommitState *state = room->commit_state;
    if (!state->next.old_owner) state->next.old_owner = room->owner->id;
}

bool room_batch_is_stored(const Room *room, uint64_t batch) {
    return batch <= room->commit_state->stored_batch;
}

void room_delete_stored(const Room *room) {
    if (room->commit_state->stored.scene)
        commit_queue_delete_room(room->services.commits, room_deletion(room_stored_summary(room)));
}

bool room_is_stored(const Room *room) {
    const CommitState *state = room->commit_state;
    return room->dirty == ROOM_CLEAN && state->stored.scene && !state->current.is_writing &&
           !state->last_commit_failed;
}

const RoomSummary *room_stored_summary(const Room *room) {
    return &room->commit_state->stored.summary;
}

uint64_t room_stored_bytes(const Room *room) {
    const EncodedRoom *stored = &room->commit_state->stored;
    size_t others = stored->scene ? stored->summary.bytes - stored->scene->canonical.size
                                  : STORED_ROOM_OVERHEAD;
    return others + room->saved.scene->canonical.size;
}

/* ---- Rolling back ---- */

static bool restore_stored(Room *room) {
    EncodedRoom *stored = &room->commit_state->stored;
    SavedRoom saved;
    if (!stored->scene || !saved_room_decode(stored, &saved)) return false;
    /* Clients already rely on these, so they are not rolled back. */
    saved.last_member_id = room->saved.last_member_id;
    saved.last_epoch = room->saved.last_epoch;
    saved.is_log_requested = room->saved.is_log_requested;
    saved.was_left = room->saved.was_left;
    PersonList stored_people = saved.people;
    saved.people = room->saved.people;
    room->saved.people = stored_people;
    games_discard(room, saved.scene);
    saved_room_free(&room->saved);
    room->saved = saved;
    room->has_kicked_members = saved.kicked.count > 0;
    games_resume(room);
    /* A race's seats belong to its entrants, and never change hands within a round. */
    if (!saved.race) games_vacate_left_seats(room);
    return true;
}

static void restore_initial(Room *room) {
    const CommitState *state = room->commit_state;
    SavedRoom *saved = &room->saved;
    saved->permissions = state->initial_permissions;
    saved->permanent_owner = state->initial_permanent_owner;
    saved->kicked.count = saved->admitted.count = saved->helped.count = 0;
    saved->has_results = false;
    if (saved->race) *saved->race = (Race){0};
    saved_room_decode_work(&state->stored, saved);
    games_start(room, state->initial_scene ? state->initial_scene : saved->scene, NULL);
}

static void restore_owner(Room *room) {
    CommitState *state = room->commit_state;
    Member *owner = room_find_member(room, state->current.old_owner);
    if (!owner) owner = room_find_member(room, state->next.old_owner);
    if (!owner) owner = room->owner;
    state->current.old_owner = state->next.old_owner = 0;
    if (room->saved.permissions.keep) owner = NULL;
    for (size_t i = 0; i < room->members.count; i++)
        if (is_permanent_owner(room, room->members.items[i]->session))
            owner = room->members.items[i];
    members_set_owner(room, owner);
}

/* Counts the full states against the output rate limits of those whose commands were pending.
 * Otherwise, while the disk fails, any move would send the scene to every member without limit. */
static void charge_for_full_states(Room *room) {
    const Outbox *outbox = &room->outbox;
    size_t bytes = outbox_count_bytes(outbox, 0, &room->members);
    for (size_t i = 0; i < outbox->replies.count; i++)
        rate_limit_charge_output(&outbox->replies.items[i].session->rate_limit,
                                 bytes / outbox->replies.count, room->rate_clock_ms);
}

static void roll_back(Room *room, const char *failure) {
    Error err;
    error_set(&err, REASON_STORAGE, "That was not done. The server could not store it, as %s.",
              failure);
    outbox_roll_back(&room->outbox, &err);
    win_list_free(&room->commit_state->next.wins);
    win_replays_free(&room->commit_state->next.win_replays);
    round_list_free(&room->unstored_rounds);
    if (!restore_stored(room)) restore_initial(room);
    restore_owner(room);
    /* The dropped messages also reported changes of members, so everyone gets the full state. */
    for (size_t i = 0; i < room->members.count; i++) room->members.items[i]->has_full_state = false;
    members_assign_seats(room);
    room->dirty = ROOM_CLEAN;
    for (size_t i = 0; i < room->members.count; i++)
        if (!room->members.items[i]->away) notify_full_state(room, room->members.items[i]);
    /* A member who sent no command would not otherwise know why the game has gone back. */
    error_set(&err, REASON_STORAGE, "The game went back to what the server last stored, as %s.",
              failure);
    notify_notice(room, &err, NULL);
    charge_for_full_states(room);
    outbox_seal(&room->outbox);
}

/* ---- Saving the members ---- */

/* True if the command's effect is in the sealed batch. A move takes effect when it is received,
 * long before its reply. A command that waits for the solver takes effect with its reply. */
static bool takes_effect_now(const Outbox *outbox, const PendingReply *reply) {
    uint64_t batch = reply->until == UNTIL_SOLVED ? reply->resolved_batch : reply->received_batch;
    return !reply->keeps_result_on_rollback && batch == outbox->sealed.number;
}

/* A receipt is a command's number and result. It is stored with the command's effect, so that a
 * command that is resent after a crash is answered without being run again. */
static void add_receipts(const Member *member, SavedMember *saved) {
    const SavedMemberList *stored = &member->room->saved.members;
    for (size_t i = 0; i < stored->count; i++) {
        const SavedMember *old = &stored->items[i];
        if (old->id == saved->id && old->client_instance == saved->client_instance)
            memcpy(saved->receipts, old->receipts, sizeof saved->receipts);
    }
    const Outbox *outbox = &member->room->outbox;
    for (size_t i = 0; i < outbox->replies.count; i++) {
        const PendingReply *reply = &outbox->replies.items[i];
        if (reply->session != member->session || reply->client_instance != saved->client_instance ||
            !takes_effect_now(outbox, reply))
            continue;
        CommandReceipt *receipt = &saved->receipts[reply->number % COMMAND_WINDOW];
        receipt->number = reply->number;
        text_copy(receipt->reason, sizeof receipt->reason,
                  reply->has_failed ? reply->error.reason : "");
    }
}

static bool save_members(const Room *room, SavedMemberList *members) {
    for (size_t i = 0; i < room->members.count; i++) {
        const Member *member = room->members.items[i];
        if (!member->is_announced) continue;
        SavedMember saved = {.key = member->session->key,
                             .client_instance = member->client_instance,
                             .id = member->id,
                             .name = member->name,
                             .wanted_name = member->wanted_name,
                             .bot = member->session->bot,
                             .part = member->part,
                             .game = member->game,
                             .seat = member->seat,
                             .team = member->team};
        add_receipts(member, &saved);
        if (!LIST_PUSH(*members, saved)) return false;
    }
    return true;
}

/* ---- Committing ---- */

static void finish_batch(Room *room, const char *failure) {
    if (failure && room->commit_state->current.must_succeed) roll_back(room, failure);
    outbox_deliver(&room->outbox, &room->members);
}

static void announce_ranks(Room *room, const Win *win) {
    for (size_t i = 0; win->has_ranks && i < win->winners.count; i++) {
        char sentence[MAX_SENTENCE];
        Message ranking = win_ranking_message(win, &win->winners.items[i], sentence);
        Member *member = room_find_member(room, win->winners.items[i].member);
        if (member) notify_ranking(room, member, &ranking);
    }
}

static void forget_stored_rounds(RoundList *rounds, size_t count) {
    for (; count > 0; count--) {
        free(rounds->items[0].racers.items);
        LIST_REMOVE(*rounds, 0);
    }
}

static void finish_commit(void *context, Commit *commit) {
    Room *room = context;
    CommitState *state = room->commit_state;
    state->current.is_writing = false;
    state->last_commit_failed = commit->failure != NULL;
    if (!commit->failure) {
        free(room->saved.members.items);
        room->saved.members = commit->change.members;
        commit->change.members = (SavedMemberList){0};
        encoded_room_apply(&state->stored, &commit->change);
        scene_release(state->initial_scene);
        state->initial_scene = NULL;
        forget_stored_rounds(&room->unstored_rounds, commit->rounds.count);
        state->stored_batch = room->outbox.sealed.number;
        for (size_t i = 0; i < commit->wins.count; i++)
            announce_ranks(room, &commit->wins.items[i]);
        MarkListener marks = room->services.marks;
        if (state->current.has_changed_mark) marks.on_stored(marks.context, room);
    }
    finish_batch(room, commit->failure);
}

static void begin_commit(Room *room) {
    CommitState *state = room->commit_state;
    Commit commit = {.wins = state->next.wins,
                     .win_replays = state->next.win_replays,
                     .fence = {.claim = saved_room_claim(&room->saved)},
                     .finish = finish_commit,
                     .context = room};
    state->current.has_changed_mark = state->next.has_changed_mark;
    memset(&state->next, 0, sizeof state->next);
    state->current.is_writing = true;
    room->dirty = ROOM_CLEAN;
    room->saved.owner = room->owner ? room->owner->id : 0;
    uint64_t uptime_s = room->services.commits->uptime_s;
    if (!saved_room_encode(&room->saved, &state->stored, uptime_s, &commit.change) ||
        !round_list_append(&commit.rounds, &room->unstored_rounds) ||
        !save_members(room, &commit.change.members))
        commit.failure = OUT_OF_MEMORY;
    Occupancy *occupancy = &commit.change.occupancy;
    *occupancy = (Occupancy){room_count_players(room), room_count_spectators(room), ""};
    if (room->owner) text_copy(occupancy->owner, sizeof occupancy->owner, room->owner->name.text);
    commit.change.has_similar_summary =
        encoded_room_has_similar_summary(&commit.change, &state->stored);
    commit_queue_push(room->services.commits, &commit);
}

/* A hint, review or map must not be sent about a game that the same batch has replaced. */
static void fail_outdated_replies(Room *room) {
    for (size_t i = 0; i < room->outbox.replies.count; i++) {
        PendingReply *reply = &room->outbox.replies.items[i];
        const Member *member = reply->session->member;
        bool is_about_game =
            reply->payload.size > 0 && reply->type != MSG_ASK_RESULTS && !reply->has_failed;
        if (is_about_game && member && member->room == room &&
            reply->epoch != room_game(room, member->game)->epoch)
            outbox_fail_reply(&room->outbox, reply, REASON_STALE,
                              "The game was started afresh just after that.");
    }
}

void room_commit(Room *room) {
    CommitState *state = room->commit_state;
    if (state->current.is_writing) return;
    if (room->info_changed) notify_room_info(room);
    if (room->visibility_changed) notify_visibility(room);
    if (room->dirty == ROOM_CLEAN && !outbox_has_output(&room->outbox)) return;
    fail_outdated_replies(room);
    outbox_seal(&room->outbox);
    bool is_out_of_memory = room->outbox.sealed.frames.failed;
    state->current.must_succeed = room->dirty == ROOM_MUST_COMMIT || is_out_of_memory;
    state->current.old_owner = state->next.old_owner;
    state->next.old_owner = 0;
    if (is_out_of_memory || room->dirty == ROOM_CLEAN)
        finish_batch(room, is_out_of_memory ? OUT_OF_MEMORY : NULL);
    else
        begin_commit(room);
}
