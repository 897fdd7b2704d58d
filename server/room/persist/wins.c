#include "server/room/persist/wins.h"

#include "common/game/action_log.h"
#include "common/replay/replay.h"
#include "common/text/unicode.h"

#include <sodium.h>
#include <time.h>

/* What a game's log tells. The masks have a bit for each seat. */
typedef struct {
    uint64_t ever_acted;
    uint64_t has_acted; /* since it was last taken */
    bool is_tuned, is_shown;
} LogSummary;

static bool is_play(const Message *action) {
    if (action->type == MSG_INPUT) return !input_is_idle(input_from_action(action));
    return message_info(action->type).route == ROUTE_GAME_ACTION;
}

static LogSummary summarise_log(const RoomGame *entry) {
    LogSummary summary = {.is_shown = entry->is_showing};
    Bytes log = buffer_bytes(&entry->game.log);
    for (LogEntry line; log.size > 0 && action_log_read(&log, &line);) {
        const Message *action = &line.action;
        uint64_t seat = (uint64_t)1 << line.seat;
        if (is_play(action)) summary.has_acted |= seat;
        if (action->type == MSG_STAND) summary.has_acted &= ~seat;
        summary.ever_acted |= summary.has_acted;
        summary.is_tuned |= action->type == MSG_TUNE;
        /* Only "show me" gives such help as ends the clock. */
        summary.is_shown |= action->type == MSG_ASSIST && action->assist.ends_clock;
    }
    if (entry->game.is_unlogged) summary.has_acted = UINT64_MAX;
    return summary;
}

static Rank rank_at_best(const Game *game, const LogSummary *summary) {
    if (summary->is_shown) return RANK_SHOWN;
    if (game->assisted) return RANK_ASSISTED;
    if (summary->is_tuned) return RANK_TUNED;
    if (game->was_stepped) return RANK_STEPPED;
    return game->is_unlogged || !replay_within_limits(game) ? RANK_TOO_LONG : RANK_ENTERED;
}

static bool add_winners(const Room *room, const LogSummary *summary, Win *win,
                        ReplayHeader *heading) {
    for (size_t i = 0; i < room->members.count; i++) {
        const Member *member = room->members.items[i];
        if (member->part != PART_PLAYER || member->game != win->game) continue;
        Winner winner = {member->id, member->session->key, member->session->name,
                         .is_credited = summary->has_acted >> member->seat & 1};
        if (!LIST_PUSH(win->winners, winner)) return false;
        win->bot |= winner.is_credited && member->session->bot;
        text_copy(heading->names[member->seat], sizeof heading->names[0], member->name.text);
    }
    return true;
}

static bool describe_win(Room *room, uint32_t index, Win *win) {
    RoomGame *entry = &room->games.items[index];
    Game *game = &entry->game;
    LogSummary summary = summarise_log(entry);
    *win = (Win){.digest = *room_digest(room),
                 .game = index,
                 .epoch = entry->epoch,
                 .cost = game_score(game).cost,
                 .ticks = game->ticks_played,
                 .players =
                     summary.ever_acted ? (uint32_t)__builtin_popcountll(summary.ever_acted) : 1,
                 .won_at = (uint64_t)time(NULL),
                 .best_rank = rank_at_best(game, &summary)};
    text_copy(win->scene, sizeof win->scene, room->scene->id);
    /* It cannot be guessed, since a win in a locked room is only its players' to pass on. */
    uint8_t chance[WIN_CODE_DIGITS / 2];
    randombytes_buf(chance, sizeof chance);
    sodium_bin2hex(win->code, sizeof win->code, chance, sizeof chance);
    ReplayHeader heading = {.ended = win->won_at};
    return add_winners(room, &summary, win, &heading) &&
           (game->is_unlogged || !replay_within_limits(game) ||
            replay_write(game, &heading, &win->replay));
}

/* The owner pays too, since it is they who can bring the next win about by a restart. */
static void charge_for_replay(Room *room, const Win *win) {
    for (size_t i = 0; i < room->members.count; i++) {
        Member *member = room->members.items[i];
        if (member == room->owner || (member->part == PART_PLAYER && member->game == win->game))
            rate_limit_charge_output(&member->session->rate_limit, win->replay.size,
                                     room->limit_ms);
    }
}

void wins_check(Room *room, uint32_t game) {
    if (game_status(&room->games.items[game].game) != STATUS_WON) return;
    room->dirty = room->must_commit = true;
    Win win;
    if (describe_win(room, game, &win) && LIST_PUSH(room->wins, win)) {
        charge_for_replay(room, &win);
        return;
    }
    win_free(&win);
    room->outbox.open.frames.failed = true; /* so the game goes back, for want of memory */
}

void wins_announce(Room *room) {
    const SavedRoom *stored = store_find(room->store, &room->name);
    for (size_t i = 0; stored && i < stored->wins.count; i++) {
        const Win *win = &stored->wins.items[i];
        for (size_t j = 0; win->is_ranked && j < win->winners.count; j++) {
            char sentence[MAX_SENTENCE];
            Message ranking = win_ranking_message(win, &win->winners.items[j], sentence);
            outbox_append_sealed(&room->outbox, win->winners.items[j].member, &ranking);
        }
    }
}
