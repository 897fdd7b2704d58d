#include "client/core/narration.h"
#include "client/window/screens/panels.h"

enum { BAR_HEIGHT = 46, SMALL_BUTTON = 30, PROBLEM_SHOWN_MS = 4000, NARROW_WINDOW = 1000 };
enum { BANNER_WIDTH = 440 };

static void act(App *app, MessageType type) {
    visit_act(&app->visit, &(Message){.type = type});
}

static double buttons_left(const App *app) {
    VisitKind kind = app->visit.kind;
    return app->ui.width - MARGIN - (94 + 82 + 62 + 2 * 6) - (kind != VISIT_PRIVATE ? 68 : 0) -
           (kind == VISIT_HOSTING ? 68 : 0);
}

/* Gives true if the user wants to leave. */
static bool room_buttons(App *app, Rect beneath) {
    Ui *ui = &app->ui;
    const RoomView *room = &app->visit.client.room;
    Status status = room_view_game(room)->status;
    bool owns = room->owner == room->you, watches = room_view_you(room)->part == PART_SPECTATOR;
    bool is_paused = status == STATUS_PAUSED, is_shared = app->visit.kind != VISIT_PRIVATE;
    double left = buttons_left(app);
    Rect row = {left, beneath.y + beneath.height + GAP, ui->width - MARGIN - left, SMALL_BUTTON};

    Button pause = {"pause", is_paused ? "Resume" : "Pause", is_paused,
                    !owns || status > STATUS_PAUSED, SDLK_p};
    if (button(ui, rect_cut_left(&row, 94, 6), pause)) act(app, is_paused ? MSG_RESUME : MSG_PAUSE);
    if (button(ui, rect_cut_left(&row, 82, 6), (Button){"scenes", "Scene", false, !owns, SDLK_l}))
        app->game.dialog = DIALOG_SCENES;
    if (is_shared &&
        button(ui, rect_cut_left(&row, 62, 6), (Button){.id = "part", watches ? "Play" : "Watch"}))
        visit_act(&app->visit, &(Message){MSG_SPECTATE, .spectate = {!watches}});
    if (app->visit.kind == VISIT_HOSTING &&
        button(ui, rect_cut_left(&row, 62, 6), (Button){.id = "invite", "Invite"}))
        app->game.dialog = DIALOG_INVITE;
    return button(ui, row, (Button){.id = "leave", "Leave"});
}

static void action_bar(App *app, Rect bar) {
    Theatre *theatre = &app->theatre;
    const RoomView *room = &app->visit.client.room;
    if (!theatre->view->buttons) rect_cut_right(&bar, (bar.width - 112) / 2, 0);
    Rect restart_box = rect_cut_right(&bar, 112, GAP);
    Message action;
    if (theatre->view->buttons &&
        theatre->view->buttons(theatre->self, &theatre->moment, &app->ui, &bar, &action))
        visit_act(&app->visit, &action);
    Button restart = {"restart", "Restart", theatre->moment.game->status > STATUS_PAUSED,
                      room->owner != room->you, SDLK_r};
    if (button(&app->ui, restart_box, restart)) act(app, MSG_RESTART);
}

static void banner(Ui *ui, Rect place, const char *heading, uint32_t colour, const char *text,
                   const char *aside) {
    Card card = card_begin(ui, place.x, place.y, place.width, PADDING);
    card.rest.y -= 4;
    card_text(ui, &card, heading, (Style){TEXT_LARGE, colour, true, true, 1});
    card_text(ui, &card, text, (Style){TEXT_BODY, INK, .centred = true, .lines = 4});
    if (aside[0]) card_text(ui, &card, aside, (Style){TEXT_SMALL, INK_SOFT, .centred = true});
    card_end(ui, &card);
}

static void status_banner(App *app, Rect place) {
    const Client *client = &app->visit.client;
    const RoomView *room = &client->room;
    const GameView *game = room_view_game(room);
    const Person *owner = room_view_person(room, room->owner);
    bool is_paused = game->status == STATUS_PAUSED, is_won = game->status == STATUS_WON;
    Buffer ending = {0}, next = {0};
    if (room->owner == room->you)
        buffer_append_text(&next, is_paused ? "Press P to go on." : "Press R to play again.");
    else if (owner)
        buffer_printf(&next, "%s can %s the game.", owner->name, is_paused ? "resume" : "restart");

    if (client->phase == CLIENT_RECONNECTING) {
        banner(&app->ui, place, "Reconnecting…", INK, client->trouble.message, "");
    } else if (is_paused) {
        banner(&app->ui, place, "Paused", INK, buffer_text(&next), "");
    } else if (game->status != STATUS_PLAYING) {
        describe_ending(room, game, &ending);
        banner(&app->ui, place,
               is_won                         ? "Solved!"
               : game->clock == CLOCK_EXPIRED ? "Out of time"
                                              : "Lost",
               is_won ? GOOD : BAD, buffer_text(&ending), buffer_text(&next));
    }
    buffer_free(&ending);
    buffer_free(&next);
}

static Rect open_between(const Ui *ui, double left, double top, double right, double bottom) {
    Rect open = rect_grown((Rect){left, top, right - left, bottom - top}, -MARGIN);
    return (Rect){open.x / ui->width, open.y / ui->height, open.width / ui->width,
                  open.height / ui->height};
}

void game_screen(App *app) {
    Ui *ui = &app->ui;
    Visit *visit = &app->visit;
    Theatre *theatre = &app->theatre;
    bool is_narrow = ui->width < NARROW_WINDOW;
    ui->is_inert = app->game.dialog != DIALOG_NONE;
    ui->keys_are_commands = true;

    /* The chat comes first, so that what is typed into it is not taken for shortcuts. */
    double chat_width = is_narrow ? 250 : 330, people_width = is_narrow ? 186 : 230;
    Rect chat = chat_panel(app, chat_width);
    double bar_width = is_narrow ? 290 : 330,
           bar_left = fmax((ui->width - bar_width) / 2, chat_width + 2 * MARGIN);
    Rect bar = {bar_left, ui->height - MARGIN - BAR_HEIGHT, bar_width, BAR_HEIGHT};
    action_bar(app, bar);
    Rect people = people_panel(app, people_width);
    Rect rules = rules_panel(app, 380), score = score_panel(app);
    bool leaves = room_buttons(app, score);
    double buttons_end = score.y + score.height + GAP + SMALL_BUTTON;
    Rect panel = view_panel(app, buttons_end + GAP, people.y - GAP);
    double top = fmax(rules.y + rules.height, buttons_end), left = rules.x + rules.width;
    theatre->open = (OpenSpace){
        .wide = open_between(ui, 0, top, panel.x, fmin(chat.y, people.y)),
        .tall = open_between(ui, left, 0, fmin(panel.x, fmin(buttons_left(app), score.x)), bar.y)};
    bool fits_between =
        ui->width >= 2 * (left + GAP) + BANNER_WIDTH && score.x >= (ui->width + BANNER_WIDTH) / 2;
    status_banner(app, (Rect){fmin((ui->width - BANNER_WIDTH) / 2, panel.x - GAP - BANNER_WIDTH),
                              fits_between ? MARGIN : top + GAP, BANNER_WIDTH, 0});

    Message action;
    ui->adjusted = 0;
    if (theatre->view->wish && theatre->moment.may_play)
        client_wish(&visit->client, theatre->view->wish(theatre->self, &theatre->moment, ui));
    if (theatre->view->handle &&
        theatre->view->handle(theatre->self, &theatre->moment, ui, &action))
        visit_act_latest(visit, ui->adjusted, &action);
    if (visit_has_problem(visit) && system_now_ms() - visit->problem_ms < PROBLEM_SHOWN_MS)
        bubble(ui, ui->width / 2, is_narrow ? ui->height - 156 : bar.y - 12, visit->problem.message,
               BAD, TEXT_BODY);
    if (ui_shortcut(ui, SDLK_RETURN)) ui_focus(ui, "chat");
    if (ui_key(ui, SDLK_ESCAPE)) ui_focus(ui, NULL);
    game_dialog(app);
    if (leaves) visit_leave_room(visit);
}
