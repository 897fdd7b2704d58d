/* The screen that is shown while there is no session. Its pages start a solo game, host a server,
 * join an address, search the local network, and list the errors in the file of --scene. */
#pragma once

#include "client/window/screens/shared/context.h"

typedef struct StartScreen StartScreen;

typedef struct {
    PlayOptions options; /* from the command line */
    const char *address; /* the server named on the command line, or NULL */
    bool watches_scene;  /* reload the file of --scene whenever it is saved */
    /* The screen borrows these two. */
    const Profile *profile;
    LocalLeaderboard *local;
} StartScreenDef;

/* Starts a session at once if the command line asks for one. Returns NULL if memory runs out. */
StartScreen *start_screen_create(const StartScreenDef *def, ScreenContext *ctx);
void start_screen_destroy(StartScreen *screen);

/* Call in every frame, on any screen. It polls the LAN search and the local leaderboard. */
void start_screen_poll(StartScreen *screen, ScreenContext *ctx);

/* Call when the screen comes into view. It focuses the field that the session's error is about. */
void start_screen_enter(StartScreen *screen, ScreenContext *ctx);

void start_screen_show(StartScreen *screen, ScreenContext *ctx);

/* Opens the home page, which is the one that shows the scene picker. */
void start_screen_open_home(StartScreen *screen, ScreenContext *ctx);

unsigned start_screen_page(const StartScreen *screen);
