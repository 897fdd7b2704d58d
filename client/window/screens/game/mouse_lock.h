/* Locks and frees the pointer in a game that uses mouse look, and tells the player how to. */
#pragma once

#include "client/window/screens/shared/context.h"

/* What the rest of the game screen is doing in this pass. */
typedef struct {
    bool is_covered;   /* a race's sheet or overview has taken the place of the game */
    bool is_in_menu;   /* any dialog is open */
    bool chose_resume; /* the menu's "Back to the game" was pressed */
    unsigned panel;    /* identifies the open tool panel; 0 for none */
} MouseLockInput;

/* A plain value that starts as all zeroes. */
typedef struct {
    bool is_pressed; /* a mouse button went down over the scene */
    bool has_moved;  /* the player has moved since the game began */
    /* These are from the previous pass. */
    unsigned view_serial, panel;
    uint32_t epoch;
    bool was_over;
} MouseLock;

/* Call last in each pass, when it is known what else needs the pointer. */
void mouse_lock_update(MouseLock *lock, ScreenContext *ctx, MouseLockInput input);

/* Whether the cards should be hidden to show the whole scene. Their keys still work. */
bool mouse_lock_hides_hud(const MouseLock *lock, const ScreenContext *ctx);

/* Says how to free the pointer or lock it again, just above a point. */
void mouse_lock_prompt(MouseLock *lock, ScreenContext *ctx, double x, double y);
