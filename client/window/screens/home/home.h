/* The first page that a player sees, in the window and in a browser: the title, the puzzle to go on
 * with, and the ways to play with others. It keeps no state, and the caller acts on the choice. */
#pragma once

#include "client/window/screens/shared/context.h"

/* The id of its main button. */
#define HOME_PLAY_ID "play here"

typedef enum { HOME_NOTHING, HOME_PLAY, HOME_JOIN, HOME_HOST, HOME_TEACH } HomeAction;

typedef struct {
    HomeAction action;
    SceneChoice scene; /* to play alone */
    bool resumes;      /* A game that waits on the server comes before that scene. */
} HomeChoice;

/* Also shows the scene picker. `bests` says whether there are any records to offer. */
HomeChoice home_show(ScreenContext *ctx, const PersonalBests *bests);
