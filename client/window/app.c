#include "client/window/app.h"

#include "client/window/apply_settings.h"
#include "client/window/dialogs/leaderboard_dialog.h"
#include "client/window/dialogs/overlays.h"
#include "client/window/dialogs/scene_picker.h"
#include "client/window/platform/files.h"
#include "client/window/screens/replay.h"
#include "client/window/screens/start/connect.h"
#include "client/window/test_report.h"

#include <limits.h>
#include <stdlib.h>

enum { FRAME_MS = 16, SCREENSHOT_AFTER_MS = 1000 };

typedef struct {
    const char *name;
    void (*describe)(App *app);
    double shift; /* of the world behind it */
} ScreenEntry;

static const ScreenEntry replay_entry = {"replay", replay_screen, 0};
static const ScreenEntry screens[] = {
    [SCREEN_START] = {"start", start_screen, 0.3},
    [SCREEN_CONNECTING] = {"connecting", connecting_screen, 0.3},
    [SCREEN_ROOMS] = {"rooms", rooms_screen, 0.3},
    [SCREEN_GAME] = {"game", game_screen, 0},
};

typedef struct {
    AppliedSettings upkeep;
    uint64_t screen_since_ms; /* when the present screen was first drawn; 0 before that */
    TestReport reporter;
    SDL_Cursor *hand;
} Run;

static ScreenId screen_for(const ClientSession *session) {
    if (session->kind == SESSION_NONE) return SCREEN_START;
    if (session->client.in_room) return SCREEN_GAME;
    return session_is_connecting(session) ? SCREEN_CONNECTING : SCREEN_ROOMS;
}

static void follow_visit(App *app, Run *run) {
    ScreenId screen = screen_for(&app->session);
    if (screen == app->screen) return;
    app->screen = screen;
    run->screen_since_ms = 0;
    ui_focus(&app->ui, NULL);
    ui_lock_pointer(&app->ui, false);
    scene_picker_close(app);
    if (screen == SCREEN_START) start_screen_show(app);
    departure_note_arrival(app);
    if (screen == SCREEN_ROOMS) rooms_screen_show(app);
    if (screen == SCREEN_GAME) app->game = (GameScreen){0};
}

static const ScreenEntry *shown_screen(const App *app) {
    return app->player ? &replay_entry : &screens[app->screen];
}

static ViewInput performance_of(App *app) {
    const ReplayPlayer *player = app->player;
    if (player) return (ViewInput){&player->room, player->render_state, player->render_state.alpha};
    if (app->screen != SCREEN_GAME) return (ViewInput){0};
    const ClientRoom *room = &app->session.client.room;
    return (ViewInput){room, client_render_state(&app->session.client),
                       client_room_ticks_since(room, client_room_game(room), os_now_ms())};
}

static unsigned page_number(const App *app) {
    if (overlays_cover(app)) return UINT_MAX - 1 - app->settings.page;
    if (app->player) return UINT_MAX;
    unsigned picker = (app->picker.records.is_open ? 2U : 0U) | (app->picker.is_open ? 1U : 0U);
    return app->game.race.layout << 28 | app->screen << 24 | app->start.page << 16 |
           app->rooms.page << 8 | app->game.dialog << 2 | picker;
}

/* Gives false if there is no world to draw this time. */
static bool run_pass(App *app, Run *run, const SDL_Event *event) {
    follow_visit(app, run);
    const ScreenEntry *screen = shown_screen(app);
    app->host.mouse_motion = ui_take_mouse_motion(&app->ui);
    Error err;
    if (!view_host_draw(&app->host, performance_of(app),
                        (double)app->display.width / app->display.height, screen->shift, &err)) {
        if (app->player)
            replay_screen_close(app);
        else
            session_stop(&app->session);
        session_set_error(&app->session, &err);
        return false;
    }
    ui_begin(&app->ui, &app->display, page_number(app), event);
    app->ui.is_disabled = (app->picker.is_open && !app->player) || overlays_cover(app);
    screen->describe(app);
    overlays_show(app);
    overlays_take_keys(app);
    ui_end(&app->ui);
    return true;
}

static void take_dropped_scene(App *app, const char *path) {
    replay_screen_close(app);
    if (app->screen == SCREEN_START) start_screen_offer_scenes(app);
    if (app->screen == SCREEN_ROOMS) rooms_screen_offer_room(app);
    app->game.dialog = DIALOG_NONE;
    app->settings = (SettingsDialog){0};
    app->shows_guide = false;
    if (app->screen != SCREEN_CONNECTING) scene_picker_open_file(app, path);
}

static void take_drop(App *app, const SDL_DropEvent *drop) {
    Error err;
    if (!has_replay_suffix(drop->file))
        take_dropped_scene(app, drop->file);
    else
        session_set_error(&app->session,
                          replay_screen_open_file(app, drop->file, &err) ? NULL : &err);
    SDL_free(drop->file);
}

/* A button that is to be bound must come as itself. */
static GamepadMode pad_role(const App *app) {
    if (app->settings.rebinding) return GAMEPAD_MODE_MOVE;
    return app->ui.focus_ring.is_shown ? GAMEPAD_MODE_MENU : ui_gamepad_mode(&app->ui);
}

/* The left stick goes on steering while a control is ringed. */
static GamepadMode role_for(const App *app, const SDL_Event *event) {
    bool leans =
        event->type == SDL_CONTROLLERAXISMOTION && event->caxis.axis <= SDL_CONTROLLER_AXIS_LEFTY;
    return leans && ui_gamepad_mode(&app->ui) == GAMEPAD_MODE_MOVE ? GAMEPAD_MODE_MOVE
                                                                   : pad_role(app);
}

static void take_events(App *app, Run *run, bool is_visible) {
    bool pointer_moved = false;
    for (SDL_Event event;
         SDL_PollEvent(&event) || gamepads_repeat(&app->gamepads, pad_role(app), &event);) {
        gamepads_translate(&app->gamepads, role_for(app, &event), &event);
        pointer_moved |= event.type == SDL_MOUSEMOTION && !app->ui.lock.is_on;
        app->wants_to_quit |= event.type == SDL_QUIT;
        if (event.type == SDL_DROPFILE || event.type == SDL_DROPTEXT) take_drop(app, &event.drop);
        if (ui_on_event(&app->ui, &event) && is_visible) run_pass(app, run, &event);
    }
    app->ui.sticks = gamepads_sticks(&app->gamepads);
    if (app->ui.sticks.x != 0 || app->ui.sticks.z != 0) app->ui.device = DEVICE_GAMEPAD;
    /* A pass finds what is pointed at only after it has composed the world, so it takes two. */
    if (is_visible && pointer_moved) run_pass(app, run, NULL);
}

static void save_picture(App *app) {
    Buffer path = {0}, news = {0};
    Error err;
    if (files_new_user_path("Pictures", "ferry", "png", &path, &err) &&
        display_save_png(&app->display, buffer_text(&path), &err))
        buffer_printf(&news, _("Saved as %s"), buffer_text(&path));
    toast(app, news.size > 0 ? buffer_text(&news) : err.message);
    app->wants_a_picture = false;
    buffer_free(&path);
    buffer_free(&news);
}

static void run_frame(App *app, Run *run) {
    session_poll(&app->session);
    records_follow(app);
    Client *client = &app->session.client;
    scene_watcher_poll(&app->watcher,
                       app->session.kind != SESSION_NONE && client->in_room ? client : NULL);
    lan_search_update(&app->start.search);
    bool is_visible = display_prepare(&app->display, app->preferences.scale);
    take_events(app, run, is_visible);
    if (app->player) replay_player_update(app->player);
    if (!is_visible && app->reports) test_report_print_minimised(&run->reporter);
    /* No pass will say that the keys have been let go. */
    if (!is_visible && app->screen == SCREEN_GAME && client->in_room)
        client_set_input(client, (RawInput){0});
    if (!is_visible) return;
    thumbnails_render_next(&app->thumbnails, &app->renderer);
    if (app->wants_a_picture) app->toast.text[0] = 0;
    if (!run_pass(app, run, NULL)) return;
    display_lock_pointer(&app->display, app->ui.lock.is_on && !app->screenshot);
    SDL_Cursor *cursor =
        app->ui.pointer_is_on_target && run->hand ? run->hand : SDL_GetDefaultCursor();
    if (cursor != SDL_GetCursor()) SDL_SetCursor(cursor);
    app->display.captures_frame = app->screenshot || app->wants_a_picture;
    renderer_draw(&app->renderer, &app->display, &app->host.draw_list);
    ui_draw(&app->ui, &app->display);
    display_present(&app->display);
    if (app->wants_a_picture) save_picture(app);
    if (!run->screen_since_ms || (app->player && app->player->is_seeking))
        run->screen_since_ms = os_now_ms();
    if (app->reports) test_report_print(&run->reporter, app, shown_screen(app)->name);
}

/* Nobody reads the errors of a program that was started from the desktop. */
static int give_up(const App *app, const Error *err) {
    Buffer text = {0};
    buffer_printf(&text, "%s You can still play with 'ferryctl play'.", err->message);
    int result = cli_error("ferry", "%s", buffer_text(&text));
    if (app->alerts)
        SDL_ShowSimpleMessageBox(SDL_MESSAGEBOX_ERROR, "Ferry", buffer_text(&text), NULL);
    buffer_free(&text);
    return result;
}

static int take_screenshot(const App *app) {
    Error err;
    if (!display_save_png(&app->display, app->screenshot, &err))
        return cli_error("ferry", "%s", err.message);
    return session_has_error(&app->session) ? EXIT_FAILURE : EXIT_SUCCESS;
}

static int run_frames(App *app) {
    Run run = {.hand = SDL_CreateSystemCursor(SDL_SYSTEM_CURSOR_HAND)};
    int result = EXIT_SUCCESS;
    while (!app->wants_to_quit && !os_was_interrupted()) {
        uint64_t start = os_now_ms();
        Error err;
        if (!apply_settings(&run.upkeep, app, &err)) {
            result = give_up(app, &err);
            break;
        }
        run_frame(app, &run);
        if (app->screenshot && app->screen != SCREEN_CONNECTING && run.screen_since_ms &&
            start >= run.screen_since_ms + SCREENSHOT_AFTER_MS) {
            result = take_screenshot(app);
            break;
        }
        /* Not every display makes a swap wait. */
        uint64_t spent = os_now_ms() - start;
        if (spent < FRAME_MS) SDL_Delay((Uint32)(FRAME_MS - 1 - spent));
    }
    SDL_FreeCursor(run.hand);
    test_report_free(&run.reporter);
    return result;
}

static int run_in_window(App *app) {
    Error err;
    bool is_open = renderer_open(&app->renderer, app->display.quality, &err) &&
                   ui_open(&app->ui, &app->preferences.bindings, &err) &&
                   view_host_open(&app->host, &app->preferences.view, &err);
    int result = EXIT_FAILURE;
    if (is_open) {
        app->ui.reports = app->reports;
        gamepads_open(&app->gamepads);
        start_screen_begin(app);
        result = run_frames(app);
        save_settings(app);
    } else {
        give_up(app, &err);
    }
    session_stop(&app->session);
    scene_picker_close(app);
    local_leaderboard_free(&app->local);
    scene_watcher_close(&app->watcher);
    lan_search_free(&app->start.search);
    room_list_free(&app->start.shipped);
    thumbnails_close(&app->thumbnails);
    gamepads_close(&app->gamepads);
    view_host_close(&app->host);
    ui_close(&app->ui);
    renderer_close(&app->renderer);
    return result;
}

int app_run(App *app) {
    Error err;
    if (!net_init(&err) || !profile_open(&app->profile, app->options.profile, &err))
        return cli_error("ferry", "%s", err.message);
    if (!user_settings_load(&app->preferences, &app->profile, &err)) {
        cli_error("ferry", "%s. Settings are not saved until that is mended.", err.message);
        toast(app, err.message);
    }
    app->stored = app->preferences;
    locale_set_language(app->preferences.language);
    Quality quality = app->quality ? app->quality : app->preferences.quality;
    int result = display_open(&app->display, app->width, app->height, quality, &err)
                     ? run_in_window(app)
                     : give_up(app, &err);
    display_close(&app->display);
    profile_close(&app->profile);
    return result;
}
