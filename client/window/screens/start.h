/* The screen that is shown while there is no session, which differs between the platforms. On the
 * desktop (desktop/start.c) it starts a solo game, hosts a server or finds one. In a browser
 * (client/web/start.c) it connects to the page's own server. The App owns it. */
#pragma once

#include "client/window/screens/shared/context.h"

typedef struct StartScreen StartScreen;

typedef struct {
    PlayOptions options;     /* from the command line */
    const char *address;     /* from the command line, or NULL */
    bool watches_scene;      /* The file of --scene is reloaded whenever it is saved. */
    LocalLeaderboard *local; /* borrowed, as is its profile */
} StartDef;

/* Starts a session if the command line asks for one. Returns NULL if memory runs out. */
StartScreen *start_screen_create(const StartDef *def, ScreenContext *ctx);
void start_screen_destroy(StartScreen *screen);

/* Call in every frame, on any screen. */
void start_screen_poll(StartScreen *screen, ScreenContext *ctx);

/* Call when the screen comes into view. It focuses the field that the session's error is about. */
void start_screen_enter(StartScreen *screen, ScreenContext *ctx);

void start_screen_show(StartScreen *screen, ScreenContext *ctx);

/* Returns a number that differs between its pages. */
unsigned start_screen_page(const StartScreen *screen);

/* Opens the page that shows the scene picker. Returns false if it has none. */
bool start_screen_open_home(StartScreen *screen, ScreenContext *ctx);
