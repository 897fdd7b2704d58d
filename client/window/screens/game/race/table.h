/* The parts from which the displays of a race's standings are made. A RaceTable is a plain value
 * that lasts for one pass. */
#pragma once

#include "client/window/screens/game/race/race.h"

typedef struct {
    uint32_t games[MAX_GAMES]; /* the leader first */
    size_t count;
} RaceTable;

RaceTable race_table(const ClientRace *race);

/* Whether it is the game that you play, or the one game that you are watching. */
bool race_is_own_game(const RaceUi *state, const ScreenContext *ctx, uint32_t game);

/* "3 of 5 racing", or else what the phase is. */
void describe_round(const ClientRace *race, Buffer *out);
/* Appends a winner's score, time and any help, with `separator` between them. */
void describe_result(const Scene *scene, const Standing *standing, const char *separator,
                     Buffer *out);

void draw_progress_bar(Ui *ui, Rect box, const Standing *standing);
/* Draws a game's rank on a disc, which is a medal once the game is won. */
void draw_rank(const ScreenContext *ctx, Rect box, uint32_t game);

/* Adds a game's row to a card. A spectator can press it to follow that game. */
void race_table_row(RaceUi *state, ScreenContext *ctx, Card *card, uint32_t game);
