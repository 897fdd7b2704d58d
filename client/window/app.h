/* The window program. The App owns the window, the session and the screens. In each frame it
 * chooses the screen from the state of the session, passes it the input events and draws it. The
 * caller owns the loop, and calls everything from one thread. */
#pragma once

#include "client/core/play_options.h"
#include "client/window/render/display.h"
#include "client/window/session/replay_player.h"

typedef struct App App;

/* What the command line asks for. Its strings must outlive the App. */
typedef struct {
    PlayOptions options;
    const char *address;    /* the server to connect to, or NULL */
    const char *screenshot; /* the path to save the window to before ending, or NULL */
    ReplayPlayer *replay;   /* a replay to show first, or NULL; app_create takes it over */
    Quality quality;        /* overrides the setting, unless it is QUALITY_AUTOMATIC */
    int width, height;
    bool reports; /* print what is shown as JSON lines */
    bool alerts;  /* also show a fatal error in a message box */
} AppDef;

/* Opens the window. Returns NULL after printing the reason if it cannot. */
App *app_create(const AppDef *def);

/* Runs one frame, and returns false when the program should end. It never waits for the network,
 * or for this window's own ferryd. */
bool app_frame(App *app);

/* Saves the settings and closes the window, and then waits for its own ferryd to exit. Returns the
 * program's exit code. */
int app_destroy(App *app);
