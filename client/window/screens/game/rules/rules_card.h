/* The card with the scene's title and its rules. It is one control, which folds it into a pill and
 * opens it again. It also folds by itself at the first move, and opens at a loss with the broken
 * rule lit up. */
#pragma once

#include "client/window/screens/shared/context.h"

typedef struct {
    uint32_t turns;
    bool is_started, is_busy, is_lost;
} SeenGame;

/* A plain value that starts as all zeroes. The game screen owns it. */
typedef struct {
    bool is_folded;
    bool awaits_move; /* it opened by itself, so the next move folds it */
    bool shows_loss;  /* it opened for a loss, and has not been pressed since */
    SeenGame seen;    /* in the last pass */
    uint64_t scene;   /* the hash of its id */
    bool gave_way;    /* in the last pass */
} RulesCard;

/* Draws it at the top left of `bounds`, no larger than it needs to be, and returns its frame. As a
 * pill it is CONTROL_HEIGHT high, and fits any width from CONTROL_HEIGHT up. It folds when
 * `gives_way` becomes true, and opens again when that ends. */
Rect rules_card(RulesCard *card, ScreenContext *ctx, Rect bounds, bool gives_way);
