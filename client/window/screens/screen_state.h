/* What each screen remembers from one pass to the next. The App owns them. */
#pragma once

#include "client/core/net/lan_search.h"
#include "client/window/screens/assist/state.h"
#include "client/window/screens/game/race/state.h"
#include "client/window/screens/records/state.h"
#include "client/window/session/scene_watcher.h"
#include "client/window/session/session.h"
#include "client/window/ui/text_field.h"
#include "client/window/views/base/view.h"

typedef struct {
    char name[MAX_CHAT + 1]; /* an id or a path; empty for none */
    bool is_file;
} SceneChoice;

typedef struct {
    enum { START_HOME, START_HOST, START_JOIN, START_NEARBY, START_FAULTS } page;
    RoomList shipped; /* the scenes that a private server will have */
    LanSearch search;
    size_t first_row;
    TextField name, address, password;
    SessionKind tried_kind; /* of the last visit that was begun */
    TextField tried_address;
} StartScreen;

typedef struct {
    enum { ROOMS_LIST, ROOMS_NEW, ROOMS_PASSWORD, ROOMS_STOP } page;
    size_t first_row;
    char scene[MAX_ID + 1]; /* by id, since the list may change */
    SceneChoice typed;      /* in place of the listed scene */
    TextField name, password;
    bool practice, spectate;
    RoomMode mode;
} RoomsScreen;

typedef struct {
    bool is_open, is_fresh;
    char current[MAX_ID + 1];
    size_t first_row;
    bool is_copied;
    TextField typed;
    bool is_entered;
    /* What was last entered, and what is wrong with it as an id or as a file. */
    SceneChoice tried;
    Error fault;
    SceneWatcher trial;
    LeaderboardDialog records;
} ScenePicker;

typedef struct {
    enum { PANEL_NONE, PANEL_TUNING, PANEL_NETWORK } panel;
    bool shows_vectors, shows_grid;
    size_t first_parameter;
    NetStats readings; /* as shown */
    uint64_t read_ms;
} ToolsState;

typedef struct {
    bool is_pressed; /* a button went down over the scene */
    bool has_moved;  /* since the game began */
    bool is_wanted;  /* the lock, by the menu */
    /* As of the last pass. */
    unsigned showing, panel;
    uint32_t epoch;
    bool was_over;
} MouseLock;

typedef struct {
    size_t first_row;
    uint32_t picked; /* a member's id, or 0 */
    enum { ASKING_NOTHING, ASKING_TO_KICK, ASKING_TO_HAND_OVER } asking;
} ModerationDialog;

typedef struct {
    enum {
        DIALOG_NONE,
        DIALOG_INVITE,
        DIALOG_RULES,
        DIALOG_MENU,
        DIALOG_ROOM,
        DIALOG_PEOPLE,
        DIALOG_END_ROUND,
        DIALOG_GIVE_UP,
        DIALOG_LEAVE
    } dialog;
    bool is_copied, wants_to_leave;
    uint32_t paused_epoch; /* of the game that the menu has paused, or 0 */
    const Tip *lesson;     /* that is shown, and since when */
    uint64_t lesson_ms;
    bool lesson_is_seen; /* in this pass */
    MouseLock cursor;
    ToolsState tools;
    AssistState help;
    RaceScreenState race;
    ModerationDialog people;
    uint64_t next_step_ms; /* when a step that is held repeats; 0 if none is */
    size_t first_person, first_rule_row, first_help_row;
    size_t feed_rows_back, feed_lines_seen;
    TextField chat;
} GameScreen;

typedef struct {
    enum { SETTINGS_CLOSED, SETTINGS_GENERAL, SETTINGS_KEYS } page;
    size_t first_row;
    Bind rebinding; /* the one that waits for a key, or BIND_NONE */
} SettingsDialog;

/* A line over any screen, for a few seconds. */
typedef struct {
    char text[MAX_SENTENCE + 1];
    uint64_t shown_ms;
} Toast;
