#include "server/room/persist/wins.h"

#include "common/game/action_log.h"
#include "common/math/hash.h"
#include "common/replay/replay.h"
#include "common/text/unicode.h"
#include "server/room/members/help.h"
#include "server/room/members/pauses.h"
#include "server/room/persist/commit.h"
#include "server/room/persist/marks.h"

#include <sodium.h>
#include <time.h>

/* What a game's log shows about how it was won. The masks have a bit for each seat. */
typedef struct {
    uint64_t ever_acted;
    uint64_t has_acted; /* since the seat was last taken */
    bool is_tuned, was_solution_shown;
} LogSummary;

static bool is_play(const Message *action) {
    if (action->type == MSG_INPUT) return !input_is_idle(input_from_action(action));
    return message_info(action->type).route == ROUTE_GAME_ACTION;
}

static LogSummary summarise_log(const Game *game, bool is_showing_solution) {
    LogSummary summary = {.was_solution_shown = is_showing_solution};
    /* Windows put the last passengers ashore unasked, so a landing counts only if play goes on. */
    uint64_t has_landed = 0;
    Bytes log = buffer_bytes(&game->log);
    for (LogEntry logged; log.size > 0 && action_log_read(&log, &logged);) {
        const Message *action = &logged.action;
        uint64_t seat = (uint64_t)1 << logged.seat;
        if (action->type == MSG_LAND)
            has_landed |= seat;
        else if (is_play(action))
            summary.has_acted |= seat | has_landed;
        if (action->type == MSG_STAND) summary.has_acted &= ~seat, has_landed &= ~seat;
        summary.ever_acted |= summary.has_acted;
        summary.is_tuned |= action->type == MSG_TUNE;
        /* Showing the solution is the only kind of help that ends the clock. */
        summary.was_solution_shown |= action->type == MSG_ASSIST && action->assist.ends_clock;
    }
    if (game->is_unlogged) summary.has_acted = UINT64_MAX;
    return summary;
}

/* Returns why the win cannot be ranked, or RANK_NEW_RECORD if the database is to decide. */
static Rank best_possible_rank(const SavedRoom *room, const SavedGame *entry,
                               const LogSummary *summary) {
    const Game *game = &entry->game;
    if (summary->was_solution_shown) return RANK_SOLUTION_SHOWN;
    if (game->assisted) return RANK_ASSISTED;
    if (summary->is_tuned) return RANK_TUNED;
    if (game->was_stepped) return RANK_STEPPED;
    if (pauses_are_too_many(entry)) return RANK_PAUSED;
    if (game->is_unlogged || !replay_within_limits(game)) return RANK_TOO_LONG;
    if (game->was_slowed) return RANK_SLOWED;
    return room->permissions.locked || room->has_password ? RANK_PRIVATE : RANK_NEW_RECORD;
}

static bool add_winners(const Room *room, const LogSummary *summary, Win *win,
                        ReplayHeader *header) {
    for (size_t i = 0; i < room->members.count; i++) {
        const Member *member = room->members.items[i];
        if (member->part != PART_PLAYER || member->game != win->game) continue;
        Winner winner = {member->id, member->session->key, member->session->name,
                         .address =
                             (int64_t)(hash_bytes(bytes_of_text(member->session->address)) >> 1),
                         .is_credited = summary->has_acted >> member->seat & 1};
        if (!LIST_PUSH(win->winners, winner)) return false;
        win->bot |= winner.is_credited && member->session->bot;
        text_copy(header->names[member->seat], sizeof header->names[0], member->name.text);
    }
    return true;
}

static bool make_win(Room *room, uint32_t index, Win *win) {
    SavedGame *entry = room_game(room, index);
    Game *game = &entry->game;
    LogSummary summary = summarise_log(game, room->live_games[index].is_showing_solution);
    *win = (Win){.leaderboard_id = *room_leaderboard_id(room),
                 .game = index,
                 .epoch = entry->epoch,
                 .cost = game_score(game).cost,
                 .ticks = game->ticks_played,
                 .players =
                     summary.ever_acted ? (uint32_t)__builtin_popcountll(summary.ever_acted) : 1,
                 .won_at = (uint64_t)time(NULL),
                 .best_rank = best_possible_rank(&room->saved, entry, &summary)};
    text_copy(win->scene, sizeof win->scene, room->saved.scene->id);
    /* The replay id is random, so that only the players can share a win that is on no leaderboard.
     */
    uint8_t random[REPLAY_ID_DIGITS / 2];
    randombytes_buf(random, sizeof random);
    sodium_bin2hex(win->replay_id, sizeof win->replay_id, random, sizeof random);
    ReplayHeader header = {.ended = win->won_at};
    return add_winners(room, &summary, win, &header) &&
           (game->is_unlogged || !replay_within_limits(game) ||
            replay_write(game, &header, &win->replay));
}

/* Counts the replay's bytes against the output rate limit of each winner. They also count against
 * the room's owner, who could otherwise cause replay after replay by restarting. */
static void charge_for_replay(Room *room, const Win *win) {
    for (size_t i = 0; i < room->members.count; i++) {
        Member *member = room->members.items[i];
        if (member == room->owner || (member->part == PART_PLAYER && member->game == win->game))
            rate_limit_charge_output(&member->session->rate_limit, win->replay.size,
                                     room->rate_clock_ms);
    }
}

void room_check_win(Room *room, uint32_t game) {
    if (room->saved.work) marks_update(room);
    if (room->saved.work || game_status(&room_game(room, game)->game) != STATUS_WON) return;
    room_mark_dirty(room, ROOM_MUST_COMMIT);
    if (room->saved.race) help_forget_players(room, game);
    Win win;
    if (make_win(room, game, &win) && room_commit_add_win(room, &win)) {
        charge_for_replay(room, &win);
        return;
    }
    win_free(&win);
    room->outbox.open.frames.failed = true; /* This makes the next commit roll back. */
}
