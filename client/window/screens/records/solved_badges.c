#include "client/window/screens/records/records.h"

#include <string.h>

void records_follow(App *app) {
    const Visit *visit = &app->visit;
    if (visit->kind == VISIT_PRIVATE) logbook_note(&app->logbook, &visit->client.records);
    if (visit->kind == VISIT_NONE && app->start.page == START_HOME)
        logbook_update(&app->logbook, &app->profile, app->chooser.records.is_open);
}

const Bests *records_solved(const App *app) {
    return app->visit.kind == VISIT_NONE ? &app->logbook.bests : &app->visit.client.records.bests;
}

void records_ranking_row(App *app, Card *card) {
    Ui *ui = &app->ui;
    const RoomView *room = &app->visit.client.room;
    const Ranking *ranking = &room->ranking;
    if (ranking->epoch != room_view_game(room)->epoch) return;
    if (strcmp(ranking->verdict, "no_board") == 0) {
        card_text(ui, card, retell_ranking(ranking).text,
                  (Style){TEXT_SMALL, INK_SOFT, .centred = true, .lines = 2});
        return;
    }
    bool is_best = strcmp(ranking->verdict, "ranked") == 0;
    Rect row = card_row(card, 32);
    if (button(ui, rect_cut_right(&row, 100, GAP),
               (Button){"records", _("Records"), .key = BIND_RECORDS}))
        records_open(app, room->scene->id);
    ui_label(ui, row, retell_ranking(ranking).text,
             (Style){TEXT_SMALL, is_best ? GOOD : INK_SOFT, .bold = is_best, .lines = 2});
}
