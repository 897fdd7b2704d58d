/* What a race adds to the game screen: the layout for each phase, the countdown and the controls
 * that its displays share. It also has the queries whose answers differ between a race and another
 * room. */
#pragma once

#include "client/window/screens/shared/hud.h"

typedef enum {
    LAYOUT_GAME,   /* one game, as in any room */
    LAYOUT_LINEUP, /* one game, with the line-up sheet beside it */
    LAYOUT_PODIUM, /* one game, with the podium sheet beside it */
    LAYOUT_BOARDS, /* the overview of all games */
} RaceLayout;

/* A plain value that starts as all zeroes. The game screen owns it. */
typedef struct {
    RaceLayout layout;
    RacePhase phase; /* in the previous pass */
    enum { WATCH_DEFAULT, WATCH_ALL, WATCH_ONE } watching;
    bool is_podium_closed;
    bool are_standings_open;  /* they list every racer */
    bool has_options;         /* the line-up shows the owner's options */
    uint32_t team_size;       /* for the next deal into teams; 0 until it is chosen */
    uint32_t selected_member; /* the id of the racer whom the owner is moving, or 0 */
    uint32_t last_count;      /* the countdown's last number that was sounded, or 0 */
    /* Requests for a dialog, which the game screen opens and then clears. */
    bool wants_room_settings, wants_to_end_round, wants_to_invite;
} RaceUi;

/* The functions of this first group work in any room. */

/* Call first in each pass, to choose the layout. Returns true if the race's phase has changed. */
bool race_update(RaceUi *state, ScreenContext *ctx);
bool race_has_sheet(const RaceUi *state);
void race_countdown(RaceUi *state, ScreenContext *ctx);

/* Whether the owner has paused. The stop between a race's rounds does not count. */
bool room_is_paused(const ScreenContext *ctx);
bool room_can_pause(const ScreenContext *ctx);
/* In a running round a racer restarts their own game. At other times the owner of a race goes back
 * to the line-up. */
bool room_can_restart(const ScreenContext *ctx);

/* Whether you are racing in a running round, and have not won it yet. */
bool race_is_in_progress_for_you(const ScreenContext *ctx);

/* The functions of this second group need a race. */

void race_follow_game(RaceUi *state, ScreenContext *ctx, uint32_t game);

/* The number of games that have neither been won nor left. */
size_t race_count_racing(const ClientRace *race);

/* A note for somebody who is waiting for the next round, or else NULL. */
const char *race_waiting_text(const ScreenContext *ctx);

/* For the end card: may replace its heading, and appends a note. */
void race_describe_finish(const ScreenContext *ctx, Buffer *heading, Buffer *note);

/* A sheet's first row. `corner` may be NULL. Returns true if it was pressed. */
bool race_sheet_heading(Ui *ui, Card *card, const char *title, const Button *corner);
/* A sheet's last row. The owner gets `start`, and the others are told whom they are waiting for. */
void race_start_row(ScreenContext *ctx, Card *card, Button start);

/* Appends a winner's time, or else "lost", "left" or the percentage of progress. */
void describe_progress(const Standing *standing, Buffer *out);
