/* The screen that is shown on a server, outside any room. Its pages list the rooms, make a new
 * room, ask for a room's password, wait at a locked room, and confirm closing a room or the end of
 * hosting. */
#pragma once

#include "client/window/screens/shared/context.h"

typedef enum {
    ROOMS_LIST,
    ROOMS_NEW,
    ROOMS_PASSWORD,
    ROOMS_LOCKED,
    ROOMS_CLOSE,
    ROOMS_STOP
} RoomsPage;

/* A plain value that starts as all zeroes. */
typedef struct {
    RoomsPage page;
    bool is_past_home; /* In a browser, ROOMS_LIST shows the start screen until this is set. */
    TextField name, password, class_code;
    char scene[MAX_ID + 1];          /* an id and not an index, because the list may change */
    SceneChoice typed;               /* if it has a name, it takes the place of the listed scene */
    char typed_title[MAX_TITLE + 1]; /* of that, if it is from the maker */
    uint32_t closing_token; /* of the last request to close a room that this screen knows of */
    bool practice, spectate;
    RoomMode mode;
} RoomsScreen;

/* Notes the room of a new session's first join, in case that room's password is asked for. */
void rooms_screen_on_session_start(RoomsScreen *screen, const ClientSession *session);

/* Call when the screen comes into view. It opens the page that suits the session's error. */
void rooms_screen_enter(RoomsScreen *screen, ScreenContext *ctx);

void rooms_screen_show(RoomsScreen *screen, ScreenContext *ctx);

/* Opens the page for a new room, which is the one that shows the scene picker. */
void rooms_screen_open_new_room(RoomsScreen *screen, ScreenContext *ctx);

/* Whether it shows a browser's start screen. */
bool rooms_screen_is_home(const RoomsScreen *screen);
