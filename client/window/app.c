#include "client/window/app.h"

#include "client/window/frame_pacer.h"
#include "client/window/narrator.h"
#include "client/window/platform/events.h"
#include "client/window/platform/files.h"
#include "client/window/platform/window.h"
#include "client/window/screens/class_list.h"
#include "client/window/screens/classes/pupil/pupil_screen.h"
#include "client/window/screens/classes/teacher/teacher_screen.h"
#include "client/window/screens/connecting.h"
#include "client/window/screens/game/game.h"
#include "client/window/screens/maker/maker.h"
#include "client/window/screens/replay.h"
#include "client/window/screens/start.h"
#include "client/window/session/class_session.h"
#include "client/window/test_report.h"
#include "common/base/utf8.h"

#include <stdlib.h>
#include <string.h>

enum { SCREENSHOT_AFTER_MS = 1000, MAX_EXTRA_PASSES = 3, MAX_TRANSLATION_WAIT_MS = 10000 };

/* How far the backdrop is shifted aside to make room for a menu, as a fraction of the window. */
static const double MENU_SHIFT = 0.3;

typedef enum {
    SCREEN_START,
    SCREEN_CONNECTING,
    SCREEN_ROOMS,
    SCREEN_GAME,
    SCREEN_REPLAY,
    SCREEN_CLASSES,
    SCREEN_PUPIL,
    SCREEN_TEACHER,
    SCREEN_MAKER
} ScreenId;

static const char *const screen_names[] = {"start",   "connecting", "rooms",   "game", "replay",
                                           "classes", "pupil",      "teacher", "maker"};

/* What is compared between frames, because a change in it must be shown at once. */
typedef struct {
    unsigned page;
    int width, height;
    Insets insets;
    uint32_t states_received;
} Situation;

struct App {
    AppDef def;
    int exit_code;

    Profile profile;
    UserSettings settings;
    UserSettings saved_settings; /* as they were last loaded or saved */
    Language applied_language;

    Display display;
    Renderer renderer;
    Ui ui;
    Gamepads gamepads;
    ViewHost host;
    Narrator narrator;
    TestReport report;
    FramePacer pacer;
    Situation situation;
    size_t message_count;    /* the client's, in the last frame */
    uint64_t waits_until_ms; /* for a translation, before the first frame; 0 after that */

    ClientSession session;
    LocalLeaderboard local_leaderboard;
    Progress progress;
    SceneWatcher watcher;

    ScreenContext ctx;
    Overlays overlays;
    ScenePicker *picker;
    StartScreen *start;
    RoomsScreen rooms;
    ClassListScreen class_list;
    GameScreen game;
    uint32_t class_games_entered; /* the session's count, when the game screen last began */
    bool asks_to_quit;            /* a teacher who is hosting has asked to close the window */
    PupilScreen *pupil;           /* These two are NULL outside a class. */
    TeacherScreen *teacher;
    Maker *maker;             /* NULL until it is first shown */
    ReplayPlayer *replay;     /* while there is one, it is shown in place of `screen` */
    ScreenId screen;          /* follows the session, and is never a replay or the maker */
    uint64_t screen_since_ms; /* when that screen was first drawn; 0 until then */
};

/* Choosing the screen. */

static ScreenId screen_for(const ClientSession *session) {
    if (session->kind == SESSION_NONE) return SCREEN_START;
    if (session->client.in_room) return SCREEN_GAME;
    if (session_is_connecting(session)) return SCREEN_CONNECTING;
    if (!client_is_in_class(&session->client))
        return session->classes.lobby == LOBBY_ROOMS ? SCREEN_ROOMS : SCREEN_CLASSES;
    return session->client.class_state.status.role == CLASS_TEACHER ? SCREEN_TEACHER : SCREEN_PUPIL;
}

static bool is_home(const App *app) {
    return platform_is_browser() ? app->screen == SCREEN_ROOMS && rooms_screen_is_home(&app->rooms)
                                 : app->screen == SCREEN_START;
}

static ScreenId shown_screen(const App *app) {
    if (app->replay) return SCREEN_REPLAY;
    bool may_make = app->maker && (is_home(app) || app->screen == SCREEN_TEACHER);
    return app->ctx.shows_maker && may_make ? SCREEN_MAKER : app->screen;
}

static void remember_server(App *app) {
    const ClientSession *session = &app->session;
    if (session->kind != SESSION_GUEST || !session->has_logged_in || platform_is_browser()) return;
    recent_list_add(app->settings.recent_servers, MAX_RECENT_SERVERS,
                    session->client.connection.def.address.text);
    app->settings.is_dirty = true;
}

static void close_class_screens(App *app) {
    pupil_screen_destroy(app->pupil);
    teacher_screen_destroy(app->teacher);
    app->pupil = NULL;
    app->teacher = NULL;
}

/* A class's screen keeps its state while a game is shown. Returns false if memory runs out. */
static bool prepare_class_screen(App *app, ScreenId screen) {
    if (!app->session.client.class_state.has_status) close_class_screens(app);
    if (screen == SCREEN_PUPIL && !app->pupil) app->pupil = pupil_screen_create();
    if (screen == SCREEN_TEACHER && !app->teacher) app->teacher = teacher_screen_create();
    return (screen != SCREEN_PUPIL || app->pupil) && (screen != SCREEN_TEACHER || app->teacher);
}

static void update_screen(App *app) {
    if (app->ctx.shows_maker && !app->maker) app->maker = maker_create(&app->ctx, &app->profile);
    ScreenId screen = screen_for(&app->session);
    if (!prepare_class_screen(app, screen)) screen = SCREEN_CONNECTING;
    /* A teacher can take a pupil from one game to another while no frame is drawn. */
    bool is_new_class_game = screen == SCREEN_GAME && app->session.client.room.is_class_game &&
                             app->class_games_entered != app->session.classes.games_entered;
    if (screen == app->screen && !is_new_class_game) return;
    app->class_games_entered = app->session.classes.games_entered;
    if (is_new_class_game) overlays_close(&app->overlays);
    if (app->screen == SCREEN_START) rooms_screen_on_session_start(&app->rooms, &app->session);
    app->screen = screen;
    app->screen_since_ms = 0;
    ui_focus(&app->ui, NULL);
    ui_lock_pointer(&app->ui, false);
    scene_picker_close(app->picker);
    remember_server(app);
    if (screen == SCREEN_START) start_screen_enter(app->start, &app->ctx);
    if (screen == SCREEN_ROOMS) rooms_screen_enter(&app->rooms, &app->ctx);
    if (screen == SCREEN_CLASSES) class_list_screen_enter(&app->class_list, &app->ctx);
    if (screen == SCREEN_PUPIL) pupil_screen_enter(app->pupil, &app->ctx);
    if (screen == SCREEN_GAME) game_screen_enter(&app->game, &app->ctx);
}

/* Takes over the replay and shows it, or closes the current one for NULL. */
static void set_replay(App *app, ReplayPlayer *replay) {
    if (app->replay)
        session_stop_showing(&app->session,
                             (ClassGameId){app->replay->assignment, app->replay->pupil}, true);
    replay_player_destroy(app->replay);
    app->replay = replay;
    ui_focus(&app->ui, NULL);
    ui_lock_pointer(&app->ui, false);
    /* The game will not see the release of any key that is held now. */
    if (replay && app->screen == SCREEN_GAME) client_set_input(&app->session.client, (RawInput){0});
}

/* One UI pass. */

static ViewInput view_input(App *app) {
    const ReplayPlayer *replay = app->replay;
    if (replay)
        return (ViewInput){&replay->room, replay->render_state,
                           .ticks_since = replay->render_state.alpha};
    if (shown_screen(app) == SCREEN_MAKER) return (ViewInput){.preview = maker_preview(app->maker)};
    if (app->screen != SCREEN_GAME) return (ViewInput){0};
    const ClientRoom *room = &app->session.client.room;
    return (ViewInput){
        room, client_render_state(&app->session.client),
        .ticks_since = client_room_ticks_since(room, client_room_game(room), platform_now_ms())};
}

/* A number that differs between screens, their pages and their dialogs, as ui_begin requires. */
static unsigned page_number(const App *app) {
    if (overlays_are_open(&app->overlays)) return 1U << 28 | app->overlays.dialog.page;
    if (app->asks_to_quit) return 2U << 28;
    if (app->replay) return SCREEN_REPLAY << 24;
    if (shown_screen(app) == SCREEN_MAKER)
        return SCREEN_MAKER << 24 | maker_page(app->maker) << 2 | scene_picker_page(app->picker);
    if (app->screen == SCREEN_CLASSES)
        return SCREEN_CLASSES << 24 | app->class_list.page << 2 | app->session.classes.lobby;
    unsigned page = app->screen == SCREEN_START     ? start_screen_page(app->start)
                    : app->screen == SCREEN_ROOMS   ? app->rooms.page << 1 | app->rooms.is_past_home
                    : app->screen == SCREEN_PUPIL   ? pupil_screen_page(app->pupil)
                    : app->screen == SCREEN_TEACHER ? teacher_screen_page(app->teacher)
                    : app->screen == SCREEN_GAME    ? game_screen_page(&app->game)
                                                    : 0;
    return app->screen << 24 | page << 2 | scene_picker_page(app->picker);
}

static void show_screen(App *app) {
    ScreenId screen = shown_screen(app);
    if (screen == SCREEN_START) start_screen_show(app->start, &app->ctx);
    if (screen == SCREEN_CONNECTING) connecting_screen_show(&app->ctx);
    if (screen == SCREEN_ROOMS) rooms_screen_show(&app->rooms, &app->ctx);
    if (screen == SCREEN_CLASSES) class_list_screen_show(&app->class_list, &app->ctx);
    if (screen == SCREEN_GAME) game_screen_show(&app->game, &app->ctx);
    if (screen == SCREEN_PUPIL) pupil_screen_show(app->pupil, &app->ctx);
    if (screen == SCREEN_TEACHER) teacher_screen_show(app->teacher, &app->ctx);
    if (screen == SCREEN_MAKER) maker_show(app->maker);
    if (screen == SCREEN_REPLAY && replay_screen_show(app->replay, &app->ctx))
        set_replay(app, NULL);
    ReplayPlayer *requested = scene_picker_take_replay(app->picker);
    if (requested) set_replay(app, requested);
}

static void confirm_quit(App *app) {
    Answer answer =
        confirmation_dialog(&app->ui, (Question){_("Stop hosting?"), stop_teaching_warning(),
                                                 _("Stop hosting and quit")});
    app->asks_to_quit = answer == ANSWER_NONE;
    app->ctx.wants_to_quit |= answer == ANSWER_YES;
}

/* Has the view fill the draw list. Returns false if the scene cannot be drawn. */
static bool describe_world(App *app) {
    update_screen(app);
    app->host.decor_seconds = app->pacer.decor_seconds;
    app->host.mouse_motion = ui_take_mouse_motion(&app->ui);
    double aspect = (double)app->display.width / app->display.height;
    double shift = app->replay || app->screen == SCREEN_GAME ? 0 : MENU_SHIFT;
    Error err;
    if (!view_host_draw(&app->host, view_input(app), aspect, shift, &err)) {
        if (app->replay)
            set_replay(app, NULL);
        else
            session_stop(&app->session);
        session_set_error(&app->session, &err);
        return false;
    }
    frame_pacer_watch(&app->pacer, &app->host.draw_list);
    return true;
}

static bool run_one_pass(App *app, const InputEvent *event) {
    if (!describe_world(app)) return false;
    ui_begin(&app->ui, &app->display, page_number(app), event);
    app->ui.is_disabled = (scene_picker_page(app->picker) != PICKER_CLOSED && !app->replay) ||
                          overlays_are_open(&app->overlays) || app->asks_to_quit;
    show_screen(app);
    if (app->asks_to_quit) confirm_quit(app);
    overlays_show(&app->overlays);
    /* The settings replace any dialog of the game. */
    if (app->overlays.dialog.page != SETTINGS_CLOSED) game_screen_close_dialog(&app->game);
    button_tooltip_show(&app->ui);
    ui_end(&app->ui);
    if (app->ui.is_animating) frame_pacer_wake(&app->pacer);
    return true;
}

/* `event` is NULL for a pass that only draws. Returns false if the scene cannot be drawn. */
static bool run_pass(App *app, const InputEvent *event) {
    bool can_draw = run_one_pass(app, event);
    for (int extra = 0; can_draw && app->ui.is_unsettled && extra < MAX_EXTRA_PASSES; extra++)
        can_draw = run_one_pass(app, NULL);
    return can_draw;
}

/* Input events. */

void app_close_overlays(App *app) {
    set_replay(app, NULL);
    overlays_close(&app->overlays);
    scene_picker_close(app->picker);
}

/* In a class, only a teacher chooses scenes, for a lesson. */
static bool takes_dropped_scene(const App *app) {
    if (app->screen == SCREEN_TEACHER) return true;
    return app->screen != SCREEN_CLASSES && !client_is_in_class(&app->session.client);
}

static void on_scene_dropped(App *app, const char *path) {
    if (!takes_dropped_scene(app)) return;
    app_close_overlays(app);
    if (shown_screen(app) == SCREEN_MAKER) {
        scene_picker_open_for_maker(app->picker);
        scene_picker_enter_path(app->picker, path);
        return;
    }
    game_screen_close_dialog(&app->game);
    if (app->screen == SCREEN_CONNECTING ||
        (app->screen == SCREEN_START && !start_screen_open_home(app->start, &app->ctx)))
        return;
    if (app->screen == SCREEN_ROOMS && !rooms_screen_is_home(&app->rooms))
        rooms_screen_open_new_room(&app->rooms, &app->ctx);
    scene_picker_open(app->picker, app->screen == SCREEN_GAME ? app->host.scene->id : "");
    scene_picker_enter_path(app->picker, path);
}

static void on_file_dropped(App *app, const char *path) {
    app->overlays.dialog.awaits_import &= path[0] != 0;
    if (!path[0]) return;
    if (app->overlays.dialog.awaits_import) {
        overlays_import_profile(&app->overlays, path);
        return;
    }
    if (!has_replay_suffix(path)) {
        on_scene_dropped(app, path);
        return;
    }
    Error err;
    ReplayPlayer *replay = replay_player_load(path, &err);
    if (replay) set_replay(app, replay);
    session_set_error(&app->session, replay ? NULL : &err);
}

/* Returns true if the player is asked first, because something would be lost. */
static bool ask_to_exit(App *app, GameExit exit) {
    update_screen(app);
    if (app->screen != SCREEN_GAME || !game_screen_ask_to_exit(&app->game, &app->ctx, exit))
        return false;
    app_close_overlays(app);
    window_raise();
    return true;
}

/* A second request while the question is shown closes the window. */
static bool ask_to_quit(App *app) {
    bool is_teaching = app->session.kind == SESSION_HOSTING && app->session.classes.teaches;
    if (!is_teaching) return ask_to_exit(app, EXIT_QUIT);
    if (app->asks_to_quit) return false;
    overlays_close(&app->overlays);
    ui_focus(&app->ui, NULL);
    window_raise();
    app->asks_to_quit = true;
    return true;
}

bool app_ask_to_leave(App *app) {
    return ask_to_exit(app, EXIT_LEAVE);
}

/* While a button is being bound, it must not be translated into a menu key. */
static GamepadMode gamepad_mode(const App *app) {
    if (app->overlays.dialog.rebinding) return GAMEPAD_MODE_MOVE;
    return app->ui.focus_ring.is_shown ? GAMEPAD_MODE_MENU : ui_gamepad_mode(&app->ui);
}

/* The left stick keeps steering even while a control has the focus ring. */
static GamepadMode gamepad_mode_for(const App *app, const InputEvent *event) {
    bool is_left_stick = event->type == INPUT_GAMEPAD_AXIS && event->axis <= GAMEPAD_LEFT_Y;
    return is_left_stick && ui_gamepad_mode(&app->ui) == GAMEPAD_MODE_MOVE ? GAMEPAD_MODE_MOVE
                                                                           : gamepad_mode(app);
}

static void handle_events(App *app, bool is_visible) {
    bool pointer_moved = false;
    for (InputEvent event;
         events_poll(&event) || gamepads_repeat(&app->gamepads, gamepad_mode(app), &event);) {
        gamepads_translate(&app->gamepads, gamepad_mode_for(app, &event), &event);
        /* A stick that is left alone may still tremble. */
        if (event.type != INPUT_NONE && event.type != INPUT_GAMEPAD_AXIS)
            frame_pacer_wake(&app->pacer);
        pointer_moved |= event.type == INPUT_POINTER_MOVED && !app->ui.lock.is_on;
        if (event.type == INPUT_QUIT && !ask_to_quit(app)) app->ctx.wants_to_quit = true;
        if (event.type == INPUT_FULL_SCREEN_ENDED) app->settings.is_full_screen = false;
        if (event.type == INPUT_DROP) on_file_dropped(app, event.text);
        if (ui_on_event(&app->ui, &event) && is_visible) run_pass(app, &event);
    }
    app->ui.sticks = gamepads_read_sticks();
    if (app->ui.sticks.x != 0 || app->ui.sticks.z != 0) app->ui.device = DEVICE_GAMEPAD;
    /* A pass draws the world before it finds what is hovered, so a highlight takes two passes. */
    if (is_visible && pointer_moved) run_pass(app, NULL);
}

/* Settings. */

/* Falls back to English if the fonts cannot draw the language. */
static void apply_language(App *app) {
    app->applied_language = app->settings.language;
    locale_set_language(app->settings.language);
    text_cache_clear(&app->ui.text_cache);
    frame_pacer_request(&app->pacer);
    Bytes sample = bytes_of_text(_("Settings"));
    if (fonts_can_draw(app->ui.text_cache.fonts, utf8_next(&sample))) return;
    locale_set_language(LANGUAGE_ENGLISH);
    overlays_toast(&app->overlays,
                   _("No font has that language. Install one, such as fonts-wqy-microhei."));
}

static void save_settings(App *app) {
    if (!app->settings.is_dirty) return;
    app->settings.is_dirty = false;
    Error err;
    if (user_settings_save(&app->settings, &app->saved_settings, &app->profile, &err)) {
        app->saved_settings = app->settings;
    } else {
        cli_error("ferry", "%s", err.message);
        overlays_toast(&app->overlays, err.message);
    }
}

/* Fails if the renderer cannot be opened again at a new quality. */
static bool apply_settings(App *app, Error *err) {
    const UserSettings *settings = &app->settings;
    if (locale_poll_download() || app->applied_language != settings->language) apply_language(app);
    window_set_full_screen(settings->is_full_screen && !app->def.screenshot);
    /* The value of a slider is saved when the drag ends. */
    if (!app->ui.drag.id) save_settings(app);
    if (!display_set_quality(&app->display, user_settings_quality(settings))) return true;
    app->host.is_stale = true;
    renderer_free(&app->renderer);
    return renderer_init(&app->renderer, app->display.quality, err);
}

/* One frame. */

static void save_screenshot(App *app) {
    Buffer path = {0};
    Error err;
    bool is_saved = files_new_user_path(USER_PICTURES, "ferry", "png", &path, &err) &&
                    display_save_png(&app->display, buffer_text(&path), &err);
    overlays_toast(&app->overlays,
                   is_saved ? FORMAT(_("Saved as %s"), buffer_text(&path)) : err.message);
    app->overlays.wants_screenshot = false;
    buffer_free(&path);
}

/* Tells the platform what the last pass needs of it. */
static void publish_pass(App *app) {
    window_lock_pointer(app->ui.lock.is_on && !app->def.screenshot);
    window_set_hand_cursor(app->ui.pointer_is_on_target);
    narrator_update(&app->narrator, &app->ctx);
}

static const char *reported_screen(const App *app) {
    ScreenId screen = shown_screen(app);
    return screen_names[screen == SCREEN_ROOMS && is_home(app) ? SCREEN_START : screen];
}

static void draw(App *app) {
    bool wants_screenshot = app->overlays.wants_screenshot;
    publish_pass(app);
    app->display.captures_frame = app->def.screenshot || wants_screenshot;
    if (shown_screen(app) == SCREEN_TEACHER) {
        /* Its pages cover the whole window, so the world would not be seen. */
        display_begin_world(&app->display);
        display_end_world(&app->display);
    } else {
        renderer_draw(&app->renderer, &app->display, &app->host.draw_list);
    }
    ui_draw(&app->ui, &app->display);
    display_present(&app->display);
    if (wants_screenshot) save_screenshot(app);
    if (!app->screen_since_ms || (app->replay && app->replay->is_seeking))
        app->screen_since_ms = platform_now_ms();
    if (!app->def.reports) return;
    cJSON_AddBoolToObject(app->ui.report, "resting", frame_pacer_is_resting(&app->pacer));
    test_report_print(&app->report, reported_screen(app), &app->ctx, app->replay);
}

static Situation current_situation(const App *app) {
    const Client *client = &app->session.client;
    Situation situation = {page_number(app), app->display.width, app->display.height,
                           .insets = app->display.insets};
    for (size_t i = 0; app->screen == SCREEN_GAME && i < client->room.games.count; i++)
        situation.states_received += client->room.games.items[i].states_received;
    return situation;
}

static bool is_in_motion(App *app) {
    const ViewHost *host = &app->host;
    if (app->replay && (app->replay->is_playing || app->replay->is_seeking)) return true;
    return host->frame.game->busy || view_host_is_acting(host);
}

static bool is_frame_due(App *app) {
    FramePacer *pacer = &app->pacer;
    update_screen(app);
    Situation situation = current_situation(app);
    if (memcmp(&situation, &app->situation, sizeof situation) != 0 || ui_is_held(&app->ui))
        frame_pacer_wake(pacer);
    app->situation = situation;
    if (app->message_count != app->session.client.message_count) frame_pacer_request(pacer);
    app->message_count = app->session.client.message_count;
    if (frame_pacer_needs_world(pacer) && (!describe_world(app) || is_in_motion(app)))
        frame_pacer_wake(pacer);
    return frame_pacer_decide(pacer);
}

static void run_frame(App *app) {
    Client *client = &app->session.client;
    session_poll(&app->session);
    ReplayPlayer *fetched = session_take_replay(&app->session);
    if (fetched) set_replay(app, fetched);
    if (app->replay && session_is_replay_withdrawn(&app->session, app->replay))
        set_replay(app, NULL);
    start_screen_poll(app->start, &app->ctx);
    if (!progress_poll(&app->progress, &app->session, &app->local_leaderboard))
        overlays_toast(&app->overlays, progress_error_text(&app->progress).text);
    scene_watcher_poll(&app->watcher, screen_for(&app->session) == SCREEN_GAME ? client : NULL);
    bool is_visible = display_prepare(&app->display, app->settings.scale);
    handle_events(app, is_visible);
    if (app->replay) replay_player_update(app->replay);
    if (!is_visible) {
        frame_pacer_wake(&app->pacer);
        if (app->def.reports) test_report_print_minimised(&app->report);
        /* No pass runs, so none would tell the game that the keys have been released. */
        if (app->screen == SCREEN_GAME && client->in_room) client_set_input(client, (RawInput){0});
        return;
    }
    if (shown_screen(app) == SCREEN_MAKER && maker_update(app->maker, &app->renderer))
        frame_pacer_request(&app->pacer);
    if (!is_frame_due(app)) return;
    scene_picker_render_thumbnails(app->picker, &app->renderer);
    view_host_render_portraits(&app->host, &app->renderer);
    if (app->overlays.wants_screenshot) app->overlays.toast[0] = 0;
    if (run_pass(app, NULL)) draw(app);
}

/* The message box is for a program started from the desktop, whose stderr nobody reads. */
static int report_fatal_error(const App *app, const Error *err) {
    const char *text = platform_is_browser()
                           ? err->message
                           : FORMAT("%s You can still play with 'ferryctl play'.", err->message);
    int exit_code = cli_error("ferry", "%s", text);
    if (app->def.alerts) window_alert(text);
    return exit_code;
}

/* For --screenshot. Returns the exit code. */
static int save_final_screenshot(const App *app) {
    Error err;
    if (!display_save_png(&app->display, app->def.screenshot, &err))
        return cli_error("ferry", "%s", err.message);
    return session_has_error(&app->session) ? EXIT_FAILURE : EXIT_SUCCESS;
}

/* The first frame waits for the translation, so that it is not in the wrong language. */
static bool awaits_translation(App *app) {
    if (!locale_is_downloading() || platform_now_ms() >= app->waits_until_ms)
        app->waits_until_ms = 0;
    return app->waits_until_ms > 0;
}

bool app_frame(App *app) {
    uint64_t start_ms = platform_now_ms();
    frame_pacer_begin(&app->pacer, platform_now_seconds());
    Error err;
    if (!apply_settings(app, &err)) {
        app->exit_code = report_fatal_error(app, &err);
        return false;
    }
    if (!awaits_translation(app)) run_frame(app);
    if (app->def.screenshot && app->screen != SCREEN_CONNECTING && app->screen_since_ms &&
        start_ms >= app->screen_since_ms + SCREENSHOT_AFTER_MS) {
        app->exit_code = save_final_screenshot(app);
        return false;
    }
    return !app->ctx.wants_to_quit;
}

void app_handle_input(App *app) {
    if (awaits_translation(app) || !display_prepare(&app->display, app->settings.scale)) return;
    handle_events(app, true);
    window_set_full_screen(app->settings.is_full_screen);
    if (run_pass(app, NULL)) publish_pass(app);
}

bool app_restore_graphics(App *app) {
    display_restore(&app->display);
    frame_pacer_wake(&app->pacer);
    scene_picker_drop_thumbnails(app->picker);
    if (app->maker) maker_drop_pictures(app->maker);
    app->host.has_lost_portraits = true;
    text_cache_clear(&app->ui.text_cache);
    renderer_free(&app->renderer);
    Error err;
    if (renderer_init(&app->renderer, app->display.quality, &err) &&
        canvas_restore(&app->ui.canvas, &err))
        return true;
    report_fatal_error(app, &err);
    return false;
}

ScreenContext *app_context(App *app) {
    return &app->ctx;
}

RoomsScreen *app_rooms_screen(App *app) {
    return &app->rooms;
}

const ReplayPlayer *app_replay(const App *app) {
    return app->replay;
}

/* Starting and ending. */

static void load_settings(App *app) {
    Error err;
    if (!user_settings_load(&app->settings, &app->profile, &err)) {
        cli_error("ferry", "%s. Settings are not saved until that is mended.", err.message);
        overlays_toast(&app->overlays, err.message);
    }
    app->settings.forced_name = app->def.options.name;
    app->settings.forced_quality = app->def.quality;
    app->saved_settings = app->settings;
    locale_set_language(app->settings.language);
}

static bool open_window(App *app, Error *err) {
    if (!display_open(&app->display, app->def.width, app->def.height,
                      user_settings_quality(&app->settings), err) ||
        !renderer_init(&app->renderer, app->display.quality, err) ||
        !ui_init(&app->ui, &app->settings.bindings, err) ||
        !view_host_init(&app->host, &app->settings.view, err))
        return false;
    app->ui.reports = app->def.reports;
    return true;
}

static bool init_screens(App *app, Error *err) {
    const AppDef *def = &app->def;
    app->local_leaderboard = (LocalLeaderboard){&app->profile, .session = &app->session};
    progress_open(&app->progress, &app->profile);
    app->overlays.profile = &app->profile;
    settings_dialog_init(&app->overlays.dialog, &app->ui, &app->settings, &app->display,
                         &app->session);
    app->picker = scene_picker_create(&app->ui, &app->host, &app->session, &app->watcher,
                                      &app->local_leaderboard, &app->progress);
    app->ctx = (ScreenContext){.ui = &app->ui,
                               .host = &app->host,
                               .frame = &app->host.frame,
                               .session = &app->session,
                               .room = &app->session.client.room,
                               .settings = &app->settings,
                               .progress = &app->progress,
                               .watcher = &app->watcher,
                               .overlays = &app->overlays,
                               .picker = app->picker};
    StartDef start = {def->options, def->address, !def->screenshot, &app->local_leaderboard};
    if (app->picker) app->start = start_screen_create(&start, &app->ctx);
    return app->start || error_out_of_memory(err);
}

App *app_create(const AppDef *def) {
    App *app = calloc(1, sizeof *app);
    Error err;
    if (!app) error_out_of_memory(&err);
    if (!app || !net_init(&err) || !profile_open(&app->profile, def->options.profile, &err)) {
        cli_error("ferry", "%s", err.message);
        if (platform_is_browser()) window_alert(err.message);
        replay_player_destroy(def->replay);
        free(app);
        return NULL;
    }
    app->def = *def;
    app->replay = def->replay;
    load_settings(app);
    if (!open_window(app, &err) || !init_screens(app, &err)) {
        report_fatal_error(app, &err);
        app_destroy(app);
        return NULL;
    }
    apply_language(app);
    app->waits_until_ms = platform_now_ms() + MAX_TRANSLATION_WAIT_MS;
    return app;
}

int app_destroy(App *app) {
    int exit_code = app->exit_code;
    save_settings(app);
    progress_close(&app->progress);
    session_stop(&app->session);
    local_leaderboard_free(&app->local_leaderboard);
    scene_watcher_close(&app->watcher);
    replay_player_destroy(app->replay);
    close_class_screens(app);
    maker_destroy(app->maker);
    start_screen_destroy(app->start);
    scene_picker_destroy(app->picker);
    narrator_free(&app->narrator);
    test_report_free(&app->report);
    /* These hold OpenGL objects, so they need the context even to be closed. */
    if (app->display.is_open) {
        view_host_free(&app->host);
        ui_free(&app->ui);
        renderer_free(&app->renderer);
    }
    display_close(&app->display);
    session_free(&app->session);
    profile_close(&app->profile);
    free(app);
    return exit_code;
}
