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
} Story;

static bool is_a_deed(const Message *action) {
    if (action->type == MSG_INPUT) return !steering_is_idle(steering_of_action(action));
    return message_info(action->type).route == ROUTE_GAME_ACTION;
}

static Story read_story(const RoomGame *entry) {
    Story story = {.is_shown = entry->is_showing};
    Bytes log = buffer_bytes(&entry->game.log);
    for (LogEntry line; log.size > 0 && log_read(&log, &line);) {
        const Message *action = &line.action;
        uint64_t seat = (uint64_t)1 << line.seat;
        if (is_a_deed(action)) story.has_acted |= seat;
        if (action->type == MSG_STAND) story.has_acted &= ~seat;
        story.ever_acted |= story.has_acted;
        story.is_tuned |= action->type == MSG_TUNE;
        /* Only "show me" gives such help as ends the clock. */
        story.is_shown |= action->type == MSG_ASSIST && action->assist.ends_clock;
    }
    if (entry->game.is_unlogged) story.has_acted = UINT64_MAX;
    return story;
}

static Rank rank_at_best(const Game *game, const Story *story) {
    if (story->is_shown) return RANK_SHOWN;
    if (game->assisted) return RANK_ASSISTED;
    if (story->is_tuned) return RANK_TUNED;
    if (game->was_stepped) return RANK_STEPPED;
    return game->is_unlogged || !replay_has_room_for(game) ? RANK_TOO_LONG : RANK_ENTERED;
}

static bool add_winners(const Room *room, const Story *story, Win *win, ReplayHeading *heading) {
    for (size_t i = 0; i < room->members.count; i++) {
        const Member *member = room->members.items[i];
        if (member->part != PART_PLAYER || member->game != win->game) continue;
        Winner winner = {member->id, member->session->key, member->session->name,
                         .is_credited = story->has_acted >> member->seat & 1};
        if (!LIST_PUSH(win->winners, winner)) return false;
        win->bot |= winner.is_credited && member->session->bot;
        text_copy(heading->names[member->seat], sizeof heading->names[0], member->name.text);
    }
    return true;
}

static bool describe_win(Room *room, uint32_t index, Win *win) {
    RoomGame *entry = &room->games.items[index];
    Game *game = &entry->game;
    Story story = read_story(entry);
    *win = (Win){.digest = *room_digest(room),
                 .game = index,
                 .epoch = entry->epoch,
                 .cost = game_score(game).cost,
                 .ticks = game->ticks_played,
                 .players = story.ever_acted ? (uint32_t)__builtin_popcountll(story.ever_acted) : 1,
                 .won_at = (uint64_t)time(NULL),
                 .at_best = rank_at_best(game, &story)};
    text_copy(win->scene, sizeof win->scene, room->scene->id);
    /* It cannot be guessed, since a win in a locked room is only its players' to pass on. */
    uint8_t chance[WIN_CODE_DIGITS / 2];
    randombytes_buf(chance, sizeof chance);
    sodium_bin2hex(win->code, sizeof win->code, chance, sizeof chance);
    ReplayHeading heading = {.ended = win->won_at};
    return add_winners(room, &story, win, &heading) &&
           (game->is_unlogged || !replay_has_room_for(game) ||
            replay_write(game, &heading, &win->replay));
}

/* The owner pays too, since it is they who can bring the next win about by a restart. */
static void charge_for_replay(Room *room, const Win *win) {
    for (size_t i = 0; i < room->members.count; i++) {
        Member *member = room->members.items[i];
        if (member == room->owner || (member->part == PART_PLAYER && member->game == win->game))
            throttle_note_output(&member->session->throttle, win->replay.size, room->pace_ms);
    }
}

void wins_note(Room *room, uint32_t game) {
    if (game_status(&room->games.items[game].game) != STATUS_WON) return;
    room->unstored = room->at_stake = true;
    Win win;
    if (describe_win(room, game, &win) && LIST_PUSH(room->wins, win)) {
        charge_for_replay(room, &win);
        return;
    }
    win_free(&win);
    room->outbox.open.frames.failed = true; /* so the game goes back, for want of memory */
}

void wins_announce(Room *room) {
    const RoomRecord *stored = store_find(room->store, &room->name);
    for (size_t i = 0; stored && i < stored->wins.count; i++) {
        const Win *win = &stored->wins.items[i];
        for (size_t j = 0; win->is_judged && j < win->winners.count; j++) {
            char sentence[MAX_SENTENCE];
            Message ranking = win_ranking(win, &win->winners.items[j], sentence);
            outbox_add_postscript(&room->outbox, win->winners.items[j].member, &ranking);
        }
    }
}
