/* How standings are shown, in the live panel, under the podium and on the boards. */
#pragma once

#include "client/window/screens/game/race/race.h"

enum { TABLE_ROW = 20 };

typedef struct {
    uint32_t games[MAX_GAMES]; /* the leader first */
    size_t count;
    size_t still_racing;
    bool has_costs, has_help;
} Table;

Table table_of(const ClientRace *race);

/* As many rows as fit, scrolling over those after the first `skipped`. Your own, or the one that
 * you follow, takes the nearest row if it would be out of sight. */
void table_rows(App *app, const Table *table, size_t skipped, Rect area);

/* Appends a winner's time, or else "lost", "left" or how far it has got. */
void standing_in_brief(const Standing *standing, Buffer *out);
uint32_t standing_colour(const Standing *standing);
/* Gold, silver, bronze, and then one for all. */
uint32_t place_colour(uint32_t place);
void progress_bar(Ui *ui, Rect box, const Standing *standing);
