#include "client/window/dialogs/leaderboard_dialog.h"
#include "client/core/text/leaderboard.h"
#include "client/window/dialogs/scene_picker.h"
#include "client/window/screens/replay.h"
#include "common/text/unicode.h"

#include <string.h>

enum { WIDTH = 680, BESIDE_ROWS = 218, MAX_VISIBLE_ROWS = 16 };

static void turn_to(LeaderboardDialog *form, const char *id) {
    *form = (LeaderboardDialog){.is_open = true, .is_alone = form->is_alone};
    text_copy(form->scene, sizeof form->scene, id);
}

void records_open(App *app, const char *id) {
    bool is_alone = !app->picker.is_open;
    if (is_alone) scene_picker_open(app, id);
    app->picker.records.is_alone = is_alone;
    turn_to(&app->picker.records, id);
    ui_focus(&app->ui, NULL);
}

/* The entries for new puzzles stand for no one scene. */
static bool may_have_board(const RoomList *listing, size_t index) {
    return difficulty_named(listing->scenes.items[index].id) == DIFFICULTY_COUNT;
}

static void step_scene(LeaderboardDialog *form, const RoomList *listing, bool is_forward) {
    size_t count = listing->scenes.count, at = listed_index(listing, form->scene);
    if (at == count && is_forward) at--;
    for (size_t tries = 0; tries < count; tries++) {
        at = (at + (is_forward ? 1 : count - 1)) % count;
        if (!may_have_board(listing, at)) continue;
        turn_to(form, listing->scenes.items[at].id);
        return;
    }
}

/* Gives NULL for the room's scene, which may be an upload or an edited file with a listed id. */
static const ListedScene *scene_on_show(App *app, const RoomList *listing) {
    LeaderboardDialog *form = &app->picker.records;
    size_t at = listed_index(listing, form->scene);
    if (at < listing->scenes.count && !may_have_board(listing, at))
        step_scene(form, listing, false);
    if (at == listing->scenes.count && app->screen != SCREEN_GAME) step_scene(form, listing, true);
    at = listed_index(listing, form->scene);
    bool is_rooms =
        app->screen == SCREEN_GAME && strcmp(form->scene, app->session.client.room.scene->id) == 0;
    return at < listing->scenes.count && !is_rooms ? &listing->scenes.items[at] : NULL;
}

/* Gives NULL until the board has come, and if it cannot. */
static Client *ask(App *app, const char *id) {
    LeaderboardDialog *form = &app->picker.records;
    bool is_solo = app->session.kind == SESSION_NONE;
    Client *client = is_solo ? &app->local.client : &app->session.client;
    if (!form->is_asked) {
        form->is_asked = true;
        Message question = {MSG_ASK_LEADERBOARD, .ask_leaderboard = {.scene = bytes_of_text(id)}};
        Error err;
        if ((is_solo && !local_leaderboard_start(&app->local, &app->profile, &err)) ||
            !client_ask(client, &question, &err))
            form->problem = err;
    }
    const LeaderboardQuery *inquiry = &client->leaderboards.queries[QUERY_LEADERBOARD];
    if (inquiry->error.reason[0]) form->problem = inquiry->error;
    if (client->phase == CLIENT_ENDED) form->problem = client->error;
    bool has_come =
        inquiry->token && !client_leaderboards_is_pending(&client->leaderboards, QUERY_LEADERBOARD);
    return has_come && !inquiry->error.reason[0] ? client : NULL;
}

static void watch(App *app, Client *client, const Record *pressed) {
    LeaderboardDialog *form = &app->picker.records;
    const ClientLeaderboards *records = &client->leaderboards;
    Error err = {0};
    if (pressed) {
        Message question = {MSG_ASK_REPLAY, .ask_replay = {.id = bytes_of_text(pressed->replay)}};
        form->awaits_replay = client_ask(client, &question, &err);
        form->problem = form->awaits_replay ? (Error){0} : err;
    }
    if (!form->awaits_replay || client_leaderboards_is_pending(records, QUERY_REPLAY)) return;
    form->awaits_replay = false;
    err = records->queries[QUERY_REPLAY].error;
    if (err.reason[0] || !replay_screen_open(app, buffer_bytes(&records->replay), &err))
        form->problem = err;
}

static void show_board(App *app, Card *card, Client *client, double height) {
    Ui *ui = &app->ui;
    LeaderboardDialog *form = &app->picker.records;
    const Leaderboard *board = client ? &client->leaderboards.leaderboard : NULL;
    Rect area = card_row(card, height), foot = card_row(card, 34);
    TextStyle aside = {TEXT_BODY, COLOUR_DIM, .centred = true, .lines = 3};
    if (board && board->records.count > 0)
        watch(app, client, record_rows(ui, area, board, &form->first_row));
    else if (board || !form->problem.reason[0])
        ui_label(ui, rect_grown(area, -40),
                 board ? empty_leaderboard_text(board) : _("One moment…"), aside);
    Buffer best = {0};
    if (board && (board->is_open || board->yours.scene[0])) describe_your_best(board, &best);
    if (form->problem.reason[0])
        ui_label(ui, foot, error_text(&form->problem).text,
                 (TextStyle){TEXT_SMALL, COLOUR_BAD, .lines = 2});
    else
        ui_label(ui, foot, form->awaits_replay ? _("Fetching the replay…") : buffer_text(&best),
                 (TextStyle){TEXT_BODY, COLOUR_TEXT, .bold = true});
    buffer_free(&best);
}

bool leaderboard_dialog_show(App *app, const RoomList *listing, SceneChoice *choice) {
    Ui *ui = &app->ui;
    LeaderboardDialog *form = &app->picker.records;
    const ListedScene *listed = scene_on_show(app, listing);
    double rows =
        clamp(floor((ui->height - 2 * MARGIN - BESIDE_ROWS) / RECORD_ROW), 3, MAX_VISIBLE_ROWS);
    Card card = dialog_begin(
        ui, fmin(WIDTH, ui->width - 2 * MARGIN), BESIDE_ROWS + rows * RECORD_ROW,
        app->session.kind <= SESSION_PRIVATE ? _("Records of solo play") : _("Records"));
    Rect row = card_row(&card, 32);
    bool goes_back =
        button(ui, rect_cut_left(&row, 44, GAP), (Button){.id = "previous board", "←"}) ||
        ui_shortcut(ui, SDLK_LEFT);
    bool goes_on = button(ui, rect_cut_right(&row, 44, GAP), (Button){.id = "next board", "→"}) ||
                   ui_shortcut(ui, SDLK_RIGHT);
    ui_label(ui, row, translate_scene_text(listed ? listed->title : app->host.scene->title),
             (TextStyle){TEXT_HEADING, COLOUR_ACCENT, true, true, 1});
    show_board(app, &card, ask(app, listed ? listed->id : ""), rows * RECORD_ROW);

    row = card_row(&card, CONTROL_HEIGHT);
    bool closes = button(ui, rect_cut_right(&row, 110, GAP), (Button){.id = "close", _("Close")}) ||
                  ui_key(ui, SDLK_ESCAPE) || ui_command(ui, BIND_RECORDS);
    bool plays = listed && button(ui, rect_cut_right(&row, 150, GAP),
                                  (Button){"play it", _("Play this scene"), .primary = true});
    ui_label(ui, row, _("By cost, then time. Click a record to watch it."),
             (TextStyle){TEXT_SMALL, COLOUR_DIM, .lines = 2});
    card_end(ui, &card);

    if (goes_back || goes_on) step_scene(form, listing, goes_on);
    if (plays) *choice = choice_of_id(listed->id);
    if (closes) form->is_open = false, app->picker.is_fresh = true;
    if (plays || (closes && form->is_alone)) {
        scene_picker_close(app);
        ui_focus(ui, NULL);
    }
    return plays;
}
