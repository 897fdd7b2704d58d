#include "client/window/dialogs/leaderboard_dialog.h"

#include <string.h>

void records_follow(App *app) {
    const ClientSession *session = &app->session;
    if (session->kind == SESSION_PRIVATE)
        local_leaderboard_copy_bests(&app->local, &session->client.leaderboards);
    if (session->kind == SESSION_NONE && app->start.page == START_HOME)
        local_leaderboard_poll(&app->local, &app->profile, app->picker.records.is_open);
}

const PersonalBests *records_solved(const App *app) {
    return app->session.kind == SESSION_NONE ? &app->local.bests
                                             : &app->session.client.leaderboards.bests;
}

void records_ranking_row(App *app, Card *card) {
    Ui *ui = &app->ui;
    const ClientRoom *room = &app->session.client.room;
    const Ranking *ranking = &room->ranking;
    if (ranking->epoch != client_room_game(room)->epoch) return;
    if (strcmp(ranking->verdict, "no_board") == 0) {
        card_text(ui, card, ranking_text(ranking).text,
                  (TextStyle){TEXT_SMALL, COLOUR_DIM, .centred = true, .lines = 2});
        return;
    }
    bool is_best = strcmp(ranking->verdict, "ranked") == 0;
    Rect row = card_row(card, 32);
    if (button(ui, rect_cut_right(&row, 100, GAP),
               (Button){"records", _("Records"), .key = BIND_RECORDS}))
        records_open(app, room->scene->id);
    ui_label(
        ui, row, ranking_text(ranking).text,
        (TextStyle){TEXT_SMALL, is_best ? COLOUR_GOOD : COLOUR_DIM, .bold = is_best, .lines = 2});
}
