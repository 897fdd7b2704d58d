/* What a race adds to the game screen, with a file for each part. Their state is the App's race
 * form. */
#pragma once

#include "client/window/screens/screens.h"

/* NULL in a room that is no race. */
static inline const ClientRace *race_of(const App *app) {
    const ClientRoom *room = app->host.frame.room;
    return room && room->mode == MODE_RACE ? &room->race : NULL;
}

static inline bool race_has_sheet(const App *app) {
    return app->game.race.layout == LAYOUT_LINEUP || app->game.race.layout == LAYOUT_PODIUM;
}

/* These five are for any room. The first begins each pass, and settles the layout. */
void race_follow(App *app);
/* By its owner: a race's games also stand still between rounds. */
bool race_or_game_is_paused(const App *app);
bool race_or_game_can_pause(const App *app);
Button race_or_game_restart(const App *app);
void race_countdown(App *app);

/* Each gives the frame that it took. A sheet takes what it needs, from the top of its place. */
Rect lineup_sheet(App *app, Rect place);
Rect podium_sheet(App *app, Rect place);
Rect standings_panel(App *app, double width);

/* Whether you are in a round that runs, and have not won it yet. */
bool race_is_yours_to_lose(const App *app);
/* Whether one of the two dialogs below, or the question before leaving, is open. */
bool race_asks_first(const App *app);
/* The caller ends the card. */
Card end_round_dialog(App *app);
Card give_up_dialog(App *app);
Card leave_dialog(App *app);

/* It hides the world, and goes beneath the cards, which must have been described already. */
void boards_grid(App *app, Rect place);
/* It goes upward from the top of its place. */
void boards_advice(App *app, Rect place);
void race_follow_copy(App *app, uint32_t game);

/* For the stack of banners: whom a spectator follows, and what a racer waits for. Gives false if
 * there is nothing to say. Otherwise the caller ends the card. */
bool race_note(App *app, Rect place, Card *card);
/* For a copy that is won or lost: it may replace the heading, and appends what comes next. */
void race_describe_finish(const App *app, Buffer *heading, Buffer *aside);
/* Adds a line that says who is to start "the race", or whatever is named. */
void race_wait_for_owner(App *app, Card *card, const char *to_start);
