/* Undo, redo, hints, the review, "Show me" and the map of states: who may use each, their buttons
 * and the requests to the server. None is offered unless the scene is played in turns. */
#pragma once

#include "client/window/screens/shared/context.h"

typedef enum {
    ASSIST_UNDO,
    ASSIST_REDO,
    ASSIST_HINT,
    ASSIST_SHOW,
    ASSIST_MAP,
    ASSIST_REVIEW
} Assist;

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
    bool is_unfinished, follows_unfinished_game;
    bool has_asked_for_hint; /* Any other hint is from the teacher. */
    bool shows_review;       /* the player has asked for it */
    bool shows_map;
    bool is_map_allowed; /* the server has answered the request for the open map */
} AssistState;

/* Call first in each pass. It handles the server's answers and keeps an open map up to date.
 * `is_covered` says that a race's sheet or overview has taken the place of the game. */
void assist_update(AssistState *state, ScreenContext *ctx, bool is_covered);

/* Whether a member with your part, in this kind of room, gets the assist at all. */
bool assist_is_offered(const ClientRoom *room, Assist assist);
/* Whether it is offered, and can be used now. */
bool assist_is_available(const ClientRoom *room, Assist assist);
/* Requests the assist, or turns it off if it is on. */
void assist_use(AssistState *state, ScreenContext *ctx, Assist assist);

/* Whether the answer has taken long enough to tell the user that it is coming. */
bool assist_request_is_slow(const AssistRequest *request);

/* The tooltip says why the assist cannot be used, or else what using it would cost. */
Button assist_button(const AssistState *state, const ScreenContext *ctx, Assist assist);
/* Handles Ctrl+Z and Ctrl+Y. */
void assist_handle_keys(AssistState *state, ScreenContext *ctx);

/* Says that the room's hint is from the teacher, if it is. */
void add_hint_source(const AssistState *state, const ClientRoom *room, Buffer *out);

/* The button that does what the room's hint says, and its action. */
Button hint_button(const ScreenContext *ctx);
void hint_follow(ScreenContext *ctx);

/* Shows the map in a card that fills `frame`. Call it while `shows_map` is set. */
Rect assist_map(AssistState *state, ScreenContext *ctx, Rect frame);
