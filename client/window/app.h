/* The whole window program. Which screen shows follows from the visit, so the two cannot disagree.
 * main owns the App; the screens borrow it for a pass. */
#pragma once

#include "client/window/config/user_settings.h"
#include "client/window/dialogs/thumbnails.h"
#include "client/window/render/renderer.h"
#include "client/window/screens/screen_state.h"
#include "client/window/session/local_leaderboard.h"
#include "client/window/session/replay_player.h"
#include "client/window/views/host.h"
#include "common/kinds/crossing/generator/generator.h"

typedef enum { SCREEN_START, SCREEN_CONNECTING, SCREEN_ROOMS, SCREEN_GAME } ScreenId;

typedef struct {
    PlayOptions options;
    const char *address;    /* from the command line, or NULL */
    const char *screenshot; /* NULL unless one is wanted */
    Quality quality;        /* from the command line, until the settings overrule it */
    int width, height;
    bool reports, alerts;
    bool wants_to_quit, wants_a_picture;
    bool has_unsaved_preferences, shows_guide;

    Profile profile;
    UserSettings preferences, stored; /* the second as they were last loaded or saved */
    Display display;
    Renderer renderer;
    Ui ui;
    Gamepads gamepads;
    Thumbnails thumbnails;
    ViewHost host;
    ClientSession session;
    LocalLeaderboard local;
    ReplayPlayer *player; /* the replay that is shown in place of the screen, or NULL */
    SceneWatcher watcher;
    SceneChoice own_file;  /* the draft borrows its path, if the chooser opened it */
    Difficulty difficulty; /* of the last new puzzle */

    ScreenId screen;
    StartScreen start;
    RoomsScreen rooms;
    GameScreen game;
    ScenePicker picker;
    SettingsDialog settings;
    Toast toast;
} App;

/* Runs until the window is closed, and gives the exit code. */
int app_run(App *app);
