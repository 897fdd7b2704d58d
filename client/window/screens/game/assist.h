/* The controls for undo, redo, hints, the review, "Show me" and the map of states. These functions
 * show nothing unless the scene is played in turns. */
#pragma once

#include "client/window/screens/shared/context.h"

/* A command whose answer is awaited. */
typedef struct {
    uint32_t number; /* 0 if there is none */
    uint64_t sent_ms;
} AssistRequest;

/* A plain value that starts as all zeroes, and is reset for each new game. */
typedef struct {
    unsigned view_serial; /* these three identify the game */
    uint32_t game, epoch;
    uint64_t started_ms;
    AssistRequest hint_request, review_request, map_request;
    AssistRequest outdated_request; /* for the review of the previous game */
    Error review_error;             /* why the server refused a review, if it did */
    bool shows_map;
    bool is_map_allowed; /* the server has answered the request for the open map */
} AssistState;

/* Call first in each pass. It handles the server's answers and keeps an open map up to date.
 * `is_covered` says that a race's sheet or overview has taken the place of the game. */
void assist_update(AssistState *state, ScreenContext *ctx, bool is_covered);

/* Shows the buttons above `bar`, no further left than `left`. Returns their top. */
double assist_buttons(AssistState *state, ScreenContext *ctx, Rect bar, double left);

/* Shows a badge on the edge of the score panel if the game is assisted. */
void assist_badge(ScreenContext *ctx, Rect score);

/* Shows a hint or another message about a game that has not been won or lost. Returns the height at
 * which the next banner can go, or 0 if it showed nothing. */
double assist_banner(AssistState *state, ScreenContext *ctx, Rect place);

/* Adds the review and the undo button to the banner of a game that has ended. */
void assist_ending_rows(AssistState *state, ScreenContext *ctx, Card *card);

/* Shows the map at the top left, and returns its frame. Call it while `shows_map` is set. */
Rect assist_map(AssistState *state, ScreenContext *ctx, double width);
