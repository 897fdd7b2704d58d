/* The window program. The App owns the window, the session and the screens. In each frame it
 * chooses the screen from the state of the session, passes it the input events and draws it. The
 * caller owns the loop, and calls everything from one thread. */
#pragma once

#include "client/core/play_options.h"
#include "client/window/render/display.h"
#include "client/window/screens/rooms.h"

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
 * or for this window's own ferryd. While the scene is still, most frames draw nothing. */
bool app_frame(App *app);

/* Saves the settings and closes the window, and then waits for its own ferryd to exit. Returns the
 * program's exit code. */
int app_destroy(App *app);

/* The rest is for a browser's page. */

/* Handles the waiting events without drawing. A browser allows some things, such as locking the
 * pointer or choosing a file, only while it is delivering a click or a key. */
void app_handle_input(App *app);

/* Call this when a lost graphics context is back. Returns false if the program must end. */
bool app_restore_graphics(App *app);

ScreenContext *app_context(App *app);
/* Returns the replay that is being shown, or NULL. */
const ReplayPlayer *app_replay(const App *app);
RoomsScreen *app_rooms_screen(App *app);
/* Closes any replay, the settings and the scene picker. */
void app_close_overlays(App *app);
/* If leaving the room would lose something, this asks the player and returns true. */
bool app_ask_to_leave(App *app);
