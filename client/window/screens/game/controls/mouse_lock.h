/* Locks and frees the pointer in a game that uses mouse look, and tells the player how to. */
#pragma once

#include "client/window/screens/game/dialogs/dialogs.h"

/* A plain value that starts as all zeroes. */
typedef struct {
    bool is_pressed; /* a mouse button went down over the scene */
    bool has_moved;  /* the player has moved since the game began */
    /* These are from the previous pass. */
    unsigned view_serial, panel;
    uint32_t epoch;
    bool was_over;
} MouseLock;

/* Call last in each pass, when it is known what else needs the pointer. `is_covered` says that a
 * race's sheet or overview hides the game, and `panel` is the open tool panel, or 0. While the
 * buttons are hidden, it draws the key that brings them back. */
void mouse_lock_update(MouseLock *lock, ScreenContext *ctx, const GameDialogs *dialogs,
                       bool is_covered, unsigned panel);

/* Whether the buttons should be hidden, as the player has no pointer to press them with.
 * Their keys still work. */
bool mouse_lock_hides_hud(const MouseLock *lock, const ScreenContext *ctx);

/* Says how to free the pointer or lock it again, just above a point. */
void mouse_lock_prompt(MouseLock *lock, ScreenContext *ctx, double x, double y);
