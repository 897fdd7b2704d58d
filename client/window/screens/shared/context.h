/* What every screen works with. The App owns all of it, and passes it to the current screen in each
 * UI pass. A screen keeps its own state elsewhere, and never names another screen: the App chooses
 * the screen from the state of the session, so a screen causes a change by starting or stopping the
 * session, or by joining or leaving a room. */
#pragma once

#include "client/window/dialogs/overlays.h"
#include "client/window/dialogs/scene_picker.h"
#include "client/window/platform/platform.h"
#include "client/window/ui/labels.h"
#include "client/window/ui/widgets/widgets.h"

typedef enum { MADE_FOR_NOTHING, MADE_FOR_PLAY, MADE_FOR_ROOM, MADE_FOR_CLASS } MadeUse;

/* A puzzle on its way from the maker. The home page sends it on, and a new room's page or a lesson
 * takes it. If the home page is shown again while it is still here, the maker comes back. */
typedef struct {
    MadeUse use;
    bool has_left_home;
    SceneChoice choice;
} MadePuzzle;

typedef struct {
    Ui *ui;
    ViewHost *host;         /* the view of the game, or of the backdrop behind a menu */
    const ViewFrame *frame; /* the host's current frame */
    ClientSession *session;
    const ClientRoom *room; /* the session's room, which is valid only on the game screen */
    UserSettings *settings;
    Progress *progress;
    SceneWatcher *watcher;
    Overlays *overlays;
    ScenePicker *picker;
    MadePuzzle made;
    bool shows_maker;   /* in place of the home page or a teacher's pages */
    bool wants_to_quit; /* a screen sets this to close the window */
} ScreenContext;
