#include "server/store/win.h"

#include <stdio.h>
#include <stdlib.h>

static const struct {
    const char *name, *sentence;
} rank_texts[] = {
    [RANK_NEW_RECORD] = {"ranked", "Your best yet: you are number"},
    [RANK_NOT_BETTER] = {"not_better", "Your earlier best stands: you are number"},
    [RANK_TOO_LOW] = {"too_low", "Not ranked: the board is full of better results."},
    [RANK_MADE_NO_MOVE] = {"no_part", "Not ranked for you: you made no move in this game."},
    [RANK_NO_LEADERBOARD] = {"no_board",
                             "Not ranked: only this server's own scenes and recent daily "
                             "puzzles have boards."},
    [RANK_SOLUTION_SHOWN] = {"shown", "Not ranked: the solution was shown."},
    [RANK_ASSISTED] = {"assisted", "Not ranked: an undo, a hint or other help was used."},
    [RANK_TUNED] = {"tuned", "Not ranked: the scene was tuned."},
    [RANK_STEPPED] = {"stepped", "Not ranked: the game was stepped tick by tick."},
    [RANK_PAUSED] = {"paused", "Not ranked: the game was paused too often."},
    [RANK_TOO_LONG] = {"too_long", "Not ranked: the game was too long to keep a replay of."},
    [RANK_SLOWED] = {"slowed", "Not ranked: the game ran at less than full speed."},
    [RANK_PRIVATE] = {"private", "Solved, but not ranked: wins in a locked room, or in one with a "
                                 "password, stay private."},
    [RANK_EARLIER] = {"earlier",
                      "Won in an earlier version of the scene or its rules. It is ranked "
                      "if it plays out the same in the current one."},
};

Message win_ranking_message(const Win *win, const Winner *winner, char sentence[MAX_SENTENCE]) {
    char place[32] = "";
    if (winner->rank <= RANK_NOT_BETTER)
        snprintf(place, sizeof place, " %u on the board.", (uint32_t)winner->place);
    snprintf(sentence, MAX_SENTENCE, "%s%s%s%s%s", rank_texts[winner->rank].sentence, place,
             winner->is_held ? " The board shows it when the round ends." : "",
             win->is_refused ? " The server has no space left for the replay." : "",
             winner->is_unmarked ? " The server has no space left to mark the scene as solved."
                                 : "");
    return (Message){MSG_RANKING, .ranking = {win->game, win->epoch, rank_texts[winner->rank].name,
                                              (uint32_t)winner->place, win->cost, win->ticks,
                                              win->has_replay ? win->replay_id : "", sentence,
                                              .held = winner->is_held}};
}

void win_free(Win *win) {
    free(win->winners.items);
    buffer_free(&win->replay);
    *win = (Win){0};
}

void win_list_free(WinList *wins) {
    for (size_t i = 0; i < wins->count; i++) win_free(&wins->items[i]);
    free(wins->items);
    *wins = (WinList){0};
}
