#include "client/window/app.h"

#include "client/window/apply_settings.h"
#include "client/window/config/user_paths.h"
#include "client/window/screens/overlays.h"
#include "client/window/screens/records/records.h"
#include "client/window/screens/replay/replay.h"
#include "client/window/screens/scene_picker/dialog.h"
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

static const ScreenEntry replay_player = {"replay", replay_screen, 0};
static const ScreenEntry screens[] = {
    [SCREEN_START] = {"start", start_screen, 0.3},
    [SCREEN_CONNECTING] = {"connecting", connecting_screen, 0.3},
    [SCREEN_ROOMS] = {"rooms", rooms_screen, 0.3},
    [SCREEN_GAME] = {"game", game_screen, 0},
};

typedef struct {
    Upkeep upkeep;
    uint64_t screen_since_ms; /* when the present screen was first drawn; 0 before that */
    Reporter reporter;
    SDL_Cursor *hand;
} Run;

static Screen screen_for(const Visit *visit) {
    if (visit->kind == VISIT_NONE) return SCREEN_START;
    if (visit->client.in_room) return SCREEN_GAME;
    return visit_is_getting_in(visit) ? SCREEN_CONNECTING : SCREEN_ROOMS;
}

static void follow_visit(App *app, Run *run) {
    Screen screen = screen_for(&app->visit);
    if (screen == app->screen) return;
    app->screen = screen;
    run->screen_since_ms = 0;
    ui_focus(&app->ui, NULL);
    ui_lock_pointer(&app->ui, false);
    chooser_close(app);
    if (screen == SCREEN_START) start_screen_show(app);
    departure_note_arrival(app);
    if (screen == SCREEN_ROOMS) rooms_screen_show(app);
    if (screen == SCREEN_GAME) app->game = (GameForm){0};
}

static const ScreenEntry *shown_screen(const App *app) {
    return app->screening ? &replay_player : &screens[app->screen];
}

static Performance performance_of(App *app) {
    const Screening *screening = app->screening;
    if (screening)
        return (Performance){&screening->room, screening->picture, screening->picture.share};
    if (app->screen != SCREEN_GAME) return (Performance){0};
    const RoomView *room = &app->visit.client.room;
    return (Performance){room, client_picture(&app->visit.client),
                         room_view_ticks_since(room, room_view_game(room), system_now_ms())};
}

static unsigned page_number(const App *app) {
    if (overlays_cover(app)) return UINT_MAX - 1 - app->settings.page;
    if (app->screening) return UINT_MAX;
    unsigned chooser = (app->chooser.records.is_open ? 2U : 0U) | (app->chooser.is_open ? 1U : 0U);
    return app->game.race.layout << 28 | app->screen << 24 | app->start.page << 16 |
           app->rooms.page << 8 | app->game.dialog << 2 | chooser;
}

/* Gives false if there is no world to draw this time. */
static bool run_pass(App *app, Run *run, const SDL_Event *event) {
    follow_visit(app, run);
    const ScreenEntry *screen = shown_screen(app);
    app->theatre.travel = ui_take_travel(&app->ui);
    Refusal why;
    if (!theatre_compose(&app->theatre, performance_of(app),
                         (double)app->display.width / app->display.height, screen->shift, &why)) {
        if (app->screening)
            replay_screen_close(app);
        else
            visit_end(&app->visit);
        visit_set_problem(&app->visit, &why);
        return false;
    }
    ui_begin(&app->ui, &app->display, page_number(app), event);
    app->ui.is_inert = (app->chooser.is_open && !app->screening) || overlays_cover(app);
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
    app->settings = (SettingsForm){0};
    app->shows_guide = false;
    if (app->screen != SCREEN_CONNECTING) chooser_take_file(app, path);
}

static void take_drop(App *app, const SDL_DropEvent *drop) {
    Refusal why;
    if (!has_replay_suffix(drop->file))
        take_dropped_scene(app, drop->file);
    else
        visit_set_problem(&app->visit,
                          replay_screen_open_file(app, drop->file, &why) ? NULL : &why);
    SDL_free(drop->file);
}

/* A button that is to be bound must come as itself. */
static PadRole pad_role(const App *app) {
    if (app->settings.rebinding) return PAD_STEERING;
    return app->ui.ringed.is_shown ? PAD_IN_MENUS : ui_pad_role(&app->ui);
}

/* The left stick goes on steering while a control is ringed. */
static PadRole role_for(const App *app, const SDL_Event *event) {
    bool leans =
        event->type == SDL_CONTROLLERAXISMOTION && event->caxis.axis <= SDL_CONTROLLER_AXIS_LEFTY;
    return leans && ui_pad_role(&app->ui) == PAD_STEERING ? PAD_STEERING : pad_role(app);
}

static void take_events(App *app, Run *run, bool is_visible) {
    bool pointer_moved = false;
    for (SDL_Event event;
         SDL_PollEvent(&event) || gamepads_repeat(&app->gamepads, pad_role(app), &event);) {
        gamepads_translate(&app->gamepads, role_for(app, &event), &event);
        pointer_moved |= event.type == SDL_MOUSEMOTION && !app->ui.lock.is_on;
        app->wants_to_quit |= event.type == SDL_QUIT;
        if (event.type == SDL_DROPFILE || event.type == SDL_DROPTEXT) take_drop(app, &event.drop);
        if (ui_notice(&app->ui, &event) && is_visible) run_pass(app, run, &event);
    }
    app->ui.sticks = gamepads_sticks(&app->gamepads);
    if (app->ui.sticks.x != 0 || app->ui.sticks.z != 0) app->ui.device = DEVICE_GAMEPAD;
    /* A pass finds what is pointed at only after it has composed the world, so it takes two. */
    if (is_visible && pointer_moved) run_pass(app, run, NULL);
}

static void save_picture(App *app) {
    Buffer path = {0}, news = {0};
    Refusal why;
    if (keepsake_path("Pictures", "ferry", "png", &path, &why) &&
        display_save_png(&app->display, buffer_text(&path), &why))
        buffer_printf(&news, _("Saved as %s"), buffer_text(&path));
    toast(app, news.size > 0 ? buffer_text(&news) : why.message);
    app->wants_a_picture = false;
    buffer_free(&path);
    buffer_free(&news);
}

static void run_frame(App *app, Run *run) {
    visit_update(&app->visit);
    records_follow(app);
    Client *client = &app->visit.client;
    draft_update(&app->draft, app->visit.kind != VISIT_NONE && client->in_room ? client : NULL);
    search_update(&app->start.search);
    bool is_visible = display_prepare(&app->display, app->preferences.scale);
    take_events(app, run, is_visible);
    if (app->screening) screening_update(app->screening);
    if (!is_visible && app->reports) reporter_print_unseen(&run->reporter);
    /* No pass will say that the keys have been let go. */
    if (!is_visible && app->screen == SCREEN_GAME && client->in_room)
        client_wish(client, (Wish){0});
    if (!is_visible) return;
    album_develop(&app->album, &app->renderer);
    if (app->wants_a_picture) app->toast.text[0] = 0;
    if (!run_pass(app, run, NULL)) return;
    display_hold_pointer(&app->display, app->ui.lock.is_on && !app->screenshot);
    SDL_Cursor *cursor =
        app->ui.pointer_is_on_target && run->hand ? run->hand : SDL_GetDefaultCursor();
    if (cursor != SDL_GetCursor()) SDL_SetCursor(cursor);
    app->display.keeps_picture = app->screenshot || app->wants_a_picture;
    renderer_draw(&app->renderer, &app->display, &app->theatre.stage);
    ui_draw(&app->ui, &app->display);
    display_present(&app->display);
    if (app->wants_a_picture) save_picture(app);
    if (!run->screen_since_ms || (app->screening && app->screening->is_jumping))
        run->screen_since_ms = system_now_ms();
    if (app->reports) reporter_print(&run->reporter, app, shown_screen(app)->name);
}

/* Nobody reads the errors of a program that was started from the desktop. */
static int give_up(const App *app, const Refusal *why) {
    Buffer text = {0};
    buffer_printf(&text, "%s You can still play with 'ferryctl play'.", why->message);
    int result = complain("ferry", "%s", buffer_text(&text));
    if (app->alerts)
        SDL_ShowSimpleMessageBox(SDL_MESSAGEBOX_ERROR, "Ferry", buffer_text(&text), NULL);
    buffer_free(&text);
    return result;
}

static int take_screenshot(const App *app) {
    Refusal why;
    if (!display_save_png(&app->display, app->screenshot, &why))
        return complain("ferry", "%s", why.message);
    return visit_has_problem(&app->visit) ? EXIT_FAILURE : EXIT_SUCCESS;
}

static int run_frames(App *app) {
    Run run = {.hand = SDL_CreateSystemCursor(SDL_SYSTEM_CURSOR_HAND)};
    int result = EXIT_SUCCESS;
    while (!app->wants_to_quit && !system_interrupted()) {
        uint64_t start = system_now_ms();
        Refusal why;
        if (!upkeep_apply(&run.upkeep, app, &why)) {
            result = give_up(app, &why);
            break;
        }
        run_frame(app, &run);
        if (app->screenshot && app->screen != SCREEN_CONNECTING && run.screen_since_ms &&
            start >= run.screen_since_ms + SCREENSHOT_AFTER_MS) {
            result = take_screenshot(app);
            break;
        }
        /* Not every display makes a swap wait. */
        uint64_t spent = system_now_ms() - start;
        if (spent < FRAME_MS) SDL_Delay((Uint32)(FRAME_MS - 1 - spent));
    }
    SDL_FreeCursor(run.hand);
    reporter_free(&run.reporter);
    return result;
}

static int run_in_window(App *app) {
    Refusal why;
    bool is_open = renderer_open(&app->renderer, app->display.quality, &why) &&
                   ui_open(&app->ui, &app->preferences.bindings, &why) &&
                   theatre_open(&app->theatre, &app->preferences.comfort, &why);
    int result = EXIT_FAILURE;
    if (is_open) {
        app->ui.reports = app->reports;
        gamepads_open(&app->gamepads);
        start_screen_begin(app);
        result = run_frames(app);
        upkeep_save(app);
    } else {
        give_up(app, &why);
    }
    visit_end(&app->visit);
    chooser_close(app);
    logbook_free(&app->logbook);
    draft_close(&app->draft);
    search_free(&app->start.search);
    listing_free(&app->start.shipped);
    album_close(&app->album);
    gamepads_close(&app->gamepads);
    theatre_close(&app->theatre);
    ui_close(&app->ui);
    renderer_close(&app->renderer);
    return result;
}

int app_run(App *app) {
    Refusal why;
    if (!wire_initialise(&why) || !profile_open(&app->profile, app->options.profile, &why))
        return complain("ferry", "%s", why.message);
    if (!preferences_load(&app->preferences, &app->profile, &why)) {
        complain("ferry", "%s. Settings are not saved until that is mended.", why.message);
        toast(app, why.message);
    }
    app->stored = app->preferences;
    tongue_choose(app->preferences.tongue);
    Quality quality = app->quality ? app->quality : app->preferences.quality;
    int result = display_open(&app->display, app->width, app->height, quality, &why)
                     ? run_in_window(app)
                     : give_up(app, &why);
    display_close(&app->display);
    profile_close(&app->profile);
    return result;
}
