/* The whole window program. Which screen shows follows from the visit, so the two cannot disagree.
 * main owns the App; the screens borrow it for a pass. */
#pragma once

#include "client/core/search.h"
#include "client/window/preferences.h"
#include "client/window/render/renderer.h"
#include "client/window/theatre.h"
#include "client/window/ui/field.h"
#include "client/window/visit.h"

typedef enum { SCREEN_START, SCREEN_CONNECTING, SCREEN_ROOMS, SCREEN_GAME } Screen;

typedef struct {
    enum { START_HOME, START_HOST, START_JOIN, START_NEARBY } page;
    Search search;
    size_t first_row;
    Field name, address, password;
    VisitKind tried_kind; /* of the last visit that was begun */
    Field tried_address;
} StartForm;

typedef struct {
    enum { ROOMS_LIST, ROOMS_NEW, ROOMS_PASSWORD, ROOMS_STOP } page;
    size_t first_row, scene;
    Field name, password;
    bool practice, spectate;
} RoomsForm;

typedef struct {
    enum { DIALOG_NONE, DIALOG_SCENES, DIALOG_INVITE, DIALOG_RULES } dialog;
    size_t first_person, first_scene;
    size_t feed_rows_back, feed_lines_seen;
    Field chat;
} GameForm;

typedef struct {
    PlayOptions options;
    const char *host;       /* from the command line, or NULL */
    const char *screenshot; /* NULL unless one is wanted */
    Quality quality;
    int width, height;
    bool reports;

    Profile profile;
    Preferences preferences;
    Display display;
    Renderer renderer;
    Ui ui;
    Theatre theatre;
    Visit visit;

    Screen screen;
    StartForm start;
    RoomsForm rooms;
    GameForm game;
} App;

/* Runs until the window is closed, and gives the exit code. */
int app_run(App *app);
