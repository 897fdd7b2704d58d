/* The card that a view draws its map in. */
#include "client/window/screens/assist/requests.h"
#include "client/window/screens/game/hud.h"

enum { WIDEST_MAP = 760 };

static const double SHARE_OF_HEIGHT = 0.36;

Rect assist_map(App *app, double width) {
    Ui *ui = &app->ui;
    const ViewHost *host = &app->host;
    width = fmin(width, WIDEST_MAP);
    hidden_rules_panel(app, width);
    Card card = card_begin(ui, MARGIN, MARGIN, width, 12);
    Rect heading = rect_cut_top(&card.rest, 24, 4);
    bool closes = button(ui, rect_cut_right(&heading, 80, GAP),
                         (Button){"close map", _("Close"), .key = BIND_MAP});
    ui_label(ui, heading, translate_scene_text(host->scene->title),
             (TextStyle){TEXT_BODY, COLOUR_TEXT, .bold = true});
    Rect area = card_row(&card, round(ui->height * SHARE_OF_HEIGHT) - 44);
    if (app->game.help.has_trail) host->view->draw_map(host->self, &host->frame, ui, area);
    if (closes || (!ui->focus && ui_key(ui, SDLK_ESCAPE))) aid_use(app, ASSIST_MAP);
    return card_end(ui, &card);
}
