/* The screen that is shown while there is no session. Its pages start a solo game, host a server,
 * join an address, search the local network, and list the errors in the file of --scene. */
#pragma once

#include "client/core/net/lan_search.h"
#include "client/window/screens/shared/context.h"

typedef enum { START_HOME, START_HOST, START_JOIN, START_LAN, START_SCENE_ERRORS } StartPage;

/* Its owner sets the first three fields, and the others start as zeroes. */
typedef struct {
    PlayOptions options;       /* from the command line */
    const char *first_address; /* from the command line, or NULL */
    LocalLeaderboard *local;   /* borrowed */

    StartPage page;
    TextField address, password;
    SessionKind tried_kind; /* the kind and address of the last session that was started */
    TextField tried_address;
    LanSearch search;
    size_t first_row;
} StartScreen;

/* Call once. It starts a session if the command line asks for one. With `watches_scene`, the file
 * of --scene is reloaded whenever it is saved. */
void start_screen_begin(StartScreen *screen, ScreenContext *ctx, bool watches_scene);
void start_screen_free(StartScreen *screen);

/* Call in every frame, on any screen. It polls the LAN search and the local leaderboard. */
void start_screen_poll(StartScreen *screen, ScreenContext *ctx);

/* Call when the screen comes into view. It focuses the field that the session's error is about. */
void start_screen_enter(StartScreen *screen, ScreenContext *ctx);

void start_screen_show(StartScreen *screen, ScreenContext *ctx);

/* Opens the home page, which is the one that shows the scene picker. */
void start_screen_open_home(StartScreen *screen, ScreenContext *ctx);
