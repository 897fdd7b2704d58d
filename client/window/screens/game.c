#include "client/core/narration.h"
#include "client/window/screens/panels.h"

enum { BAR_HEIGHT = 46, SMALL_BUTTON = 30, PROBLEM_SHOWN_MS = 4000, NARROW_WINDOW = 1000 };

static void act(App *app, MessageType type) {
    visit_act(&app->visit, &(Message){.type = type});
}

/* Gives true if the user wants to leave. */
static bool room_buttons(App *app, Rect beneath) {
    Ui *ui = &app->ui;
    const RoomView *room = &app->visit.client.room;
    Status status = room_view_game(room)->status;
    bool owns = room->owner == room->you, watches = room_view_you(room)->part == PART_SPECTATOR;
    bool is_paused = status == STATUS_PAUSED, is_shared = app->visit.kind != VISIT_PRIVATE;
    double width =
        94 + 82 + 62 + 2 * 6 + (is_shared ? 68 : 0) + (app->visit.kind == VISIT_HOSTING ? 68 : 0);
    Rect row = {ui->width - MARGIN - width, beneath.y + beneath.height + GAP, width, SMALL_BUTTON};

    Button pause = {"pause", is_paused ? "Resume" : "Pause", is_paused,
                    !owns || status > STATUS_PAUSED, SDLK_p};
    if (button(ui, rect_cut_left(&row, 94, 6), pause)) act(app, is_paused ? MSG_RESUME : MSG_PAUSE);
    if (button(ui, rect_cut_left(&row, 82, 6), (Button){"scenes", "Scene", false, !owns, SDLK_s}))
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
    Rect restart_box = rect_cut_right(&bar, 112, GAP);
    Message action;
    if (theatre->view->buttons(theatre->self, &theatre->moment, &app->ui, &bar, &action))
        visit_act(&app->visit, &action);
    Button restart = {"restart", "Restart", theatre->moment.game->status > STATUS_PAUSED,
                      room->owner != room->you, SDLK_r};
    if (button(&app->ui, restart_box, restart)) act(app, MSG_RESTART);
}

static void banner(Ui *ui, double top, const char *heading, uint32_t colour, const char *text,
                   const char *aside) {
    double width = 440;
    Card card = card_begin(ui, (ui->width - width) / 2, top, width, PADDING);
    card.rest.y -= 4;
    card_text(ui, &card, heading, (Style){TEXT_LARGE, colour, true, true, 1});
    card_text(ui, &card, text, (Style){TEXT_BODY, INK, .centred = true, .lines = 4});
    if (aside[0]) card_text(ui, &card, aside, (Style){TEXT_SMALL, INK_SOFT, .centred = true});
    card_end(ui, &card);
}

static void status_banner(App *app, double top) {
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
        banner(&app->ui, top, "Reconnecting…", INK, client->trouble.message, "");
    } else if (is_paused) {
        banner(&app->ui, top, "Paused", INK, buffer_text(&next), "");
    } else if (game->status != STATUS_PLAYING) {
        describe_ending(room, game, &ending);
        banner(&app->ui, top,
               is_won                         ? "Solved!"
               : game->clock == CLOCK_EXPIRED ? "Out of time"
                                              : "Lost",
               is_won ? GOOD : BAD, buffer_text(&ending), buffer_text(&next));
    }
    buffer_free(&ending);
    buffer_free(&next);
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
    chat_panel(app, chat_width);
    double bar_width = is_narrow ? 290 : 330,
           bar_left = fmax((ui->width - bar_width) / 2, chat_width + 2 * MARGIN);
    Rect bar = {bar_left, ui->height - MARGIN - BAR_HEIGHT, bar_width, BAR_HEIGHT};
    action_bar(app, bar);
    people_panel(app, people_width);
    Rect rules = rules_panel(app, 380), score = score_panel(app);
    bool leaves = room_buttons(app, score);
    bool fits_between = ui->width >= 2 * (rules.x + rules.width + GAP) + 440;
    status_banner(app, fits_between ? MARGIN : fmax(rules.y + rules.height, 124) + GAP);

    Message action;
    if (theatre->view->handle(theatre->self, &theatre->moment, ui, &action))
        visit_act(visit, &action);
    if (visit_has_problem(visit) && system_now_ms() - visit->problem_ms < PROBLEM_SHOWN_MS)
        bubble(ui, ui->width / 2, is_narrow ? ui->height - 156 : bar.y - 12, visit->problem.message,
               BAD, TEXT_BODY);
    if (ui_shortcut(ui, SDLK_RETURN)) ui_focus(ui, "chat");
    if (ui_key(ui, SDLK_ESCAPE)) ui_focus(ui, NULL);
    game_dialog(app);
    if (leaves) visit_leave_room(visit);
}
