#include "client/window/app.h"

#include "client/window/report.h"
#include "client/window/screens/chooser.h"
#include "client/window/screens/records/records.h"
#include "client/window/screens/replay/replay.h"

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
    bool is_over;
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
    app->ui.is_inert = app->chooser.is_open && !app->screening;
    screen->describe(app);
    ui_end(&app->ui);
    return true;
}

static void take_dropped_scene(App *app, const char *path) {
    replay_screen_close(app);
    if (app->screen == SCREEN_START) start_screen_offer_scenes(app);
    if (app->screen == SCREEN_ROOMS) rooms_screen_offer_room(app);
    app->game.dialog = DIALOG_NONE;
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

static void run_frame(App *app, Run *run) {
    visit_update(&app->visit);
    records_follow(app);
    Client *client = &app->visit.client;
    draft_update(&app->draft, app->visit.kind != VISIT_NONE && client->in_room ? client : NULL);
    search_update(&app->start.search);
    bool is_visible = display_prepare(&app->display);
    bool pointer_moved = false;
    for (SDL_Event event; SDL_PollEvent(&event);) {
        pointer_moved |= event.type == SDL_MOUSEMOTION && !app->ui.lock.is_on;
        if (event.type == SDL_QUIT) run->is_over = true;
        if (event.type == SDL_DROPFILE || event.type == SDL_DROPTEXT) take_drop(app, &event.drop);
        if (ui_notice(&app->ui, &event) && is_visible) run_pass(app, run, &event);
    }
    /* A pass finds what is pointed at only after it has composed the world, so it takes two. */
    if (is_visible && pointer_moved) run_pass(app, run, NULL);
    if (app->screening) screening_update(app->screening);
    if (!is_visible || !run_pass(app, run, NULL)) return;
    display_hold_pointer(&app->display, app->ui.lock.is_on && !app->screenshot);
    SDL_Cursor *cursor =
        app->ui.pointer_is_on_target && run->hand ? run->hand : SDL_GetDefaultCursor();
    if (cursor != SDL_GetCursor()) SDL_SetCursor(cursor);
    renderer_draw(&app->renderer, &app->display, &app->theatre.stage);
    ui_draw(&app->ui, &app->display);
    display_present(&app->display);
    if (!run->screen_since_ms || (app->screening && app->screening->is_jumping))
        run->screen_since_ms = system_now_ms();
    if (app->reports) reporter_print(&run->reporter, app, shown_screen(app)->name);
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
    while (!run.is_over && !system_interrupted()) {
        uint64_t start = system_now_ms();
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
                   ui_open(&app->ui, &why) &&
                   theatre_open(&app->theatre, &app->preferences.comfort, &why);
    int result = EXIT_FAILURE;
    if (is_open) {
        app->ui.reports = app->reports;
        start_screen_begin(app);
        result = run_frames(app);
    } else {
        complain("ferry", "%s You can still play with 'ferryctl play'.", why.message);
    }
    visit_end(&app->visit);
    chooser_close(app);
    logbook_free(&app->logbook);
    draft_close(&app->draft);
    search_free(&app->start.search);
    listing_free(&app->start.shipped);
    theatre_close(&app->theatre);
    ui_close(&app->ui);
    renderer_close(&app->renderer);
    return result;
}

int app_run(App *app) {
    Refusal why;
    if (!wire_initialise(&why) || !profile_open(&app->profile, app->options.profile, &why))
        return complain("ferry", "%s", why.message);
    if (!preferences_load(&app->preferences, &app->profile, &why))
        complain("ferry", "%s. Settings are not saved until that is mended.", why.message);
    int result =
        display_open(&app->display, app->width, app->height, app->quality, &why)
            ? run_in_window(app)
            : complain("ferry", "%s You can still play with 'ferryctl play'.", why.message);
    display_close(&app->display);
    profile_close(&app->profile);
    return result;
}
