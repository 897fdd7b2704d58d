#include "client/window/screens/game/rules/rule_rows.h"

enum { ICON_SIZE = 16, ICON_DISC = 24, HIGHLIGHT_MARGIN = 5 };

#define COLOUR_BROKEN 0xFBE0D8FFU

/* Pictures overlap, so each after the first takes only this part of its width. */
static const double PICTURE_STEP = 0.74;

static const Icon topic_icons[TOPIC_COUNT] = {
    [TOPIC_GOAL] = ICON_FLAG,       [TOPIC_FIGURES] = ICON_PEOPLE, [TOPIC_PEOPLE] = ICON_PEOPLE,
    [TOPIC_WEIGHT] = ICON_WEIGHT,   [TOPIC_TIME] = ICON_CLOCK,     [TOPIC_PLACE] = ICON_POINT,
    [TOPIC_CONTROL] = ICON_SLIDERS, [TOPIC_SIGHT] = ICON_EYE,      [TOPIC_LIGHT] = ICON_HINT,
};

RuleList current_rules(const ScreenContext *ctx) {
    const ClientGame *game = ctx->frame->game;
    return scene_list_rules(ctx->host->scene, game->state, game->clock);
}

static bool is_shown(const RuleItem *item, RuleRowsDef def) {
    if (def.is_only_broken) return item->is_broken;
    return def.has_details || item->topic != TOPIC_DETAIL;
}

static double pictures_width(uint32_t count, double size) {
    return size + (count > 1 ? (count - 1) * size * PICTURE_STEP : 0);
}

/* An exclamation mark, or upside down an "i". */
static void draw_mark(Ui *ui, Rect box, bool is_upside_down, uint32_t colour) {
    const double stroke = 2.6, gap = 1.8, height = 13;
    Rect bar = rect_centred(box, stroke, height);
    Rect dot = (is_upside_down ? rect_cut_top : rect_cut_bottom)(&bar, stroke, gap);
    ui_box(ui, bar, colour, stroke / 2);
    ui_box(ui, dot, colour, stroke / 2);
}

static void draw_symbol(Ui *ui, const RuleItem *item, Rect box) {
    uint32_t colour = item->is_broken ? COLOUR_BAD : COLOUR_ACCENT;
    ui_box(ui, rect_centred(box, ICON_DISC, ICON_DISC),
           item->is_broken ? COLOUR_CARD : COLOUR_CHOSEN, ICON_DISC / 2.0);
    if (topic_icons[item->topic])
        icon_draw(ui, topic_icons[item->topic], rect_centred(box, ICON_SIZE, ICON_SIZE), colour);
    else
        draw_mark(ui, box, item->topic == TOPIC_DETAIL, colour);
}

static void draw_pictures(ScreenContext *ctx, const RuleItem *item, Rect box) {
    const ViewHost *host = ctx->host;
    double size = box.height;
    if (item->role_count == 0 || !host->view->draw_portrait) {
        draw_symbol(ctx->ui, item, box);
        return;
    }
    Rect group = rect_centred(box, pictures_width(item->role_count, size), size);
    /* The first is drawn last, so that nothing covers it. */
    for (uint32_t i = item->role_count; i-- > 0;)
        host->view->draw_portrait(host->self, item->roles[i], ctx->ui,
                                  (Rect){group.x + i * size * PICTURE_STEP, group.y, size, size});
}

static void rule_row(ScreenContext *ctx, Card *card, const RuleItem *item, RuleRowsDef def,
                     double column) {
    Ui *ui = ctx->ui;
    const char *text = buffer_text(&item->text);
    TextStyle style = {def.text_size, item->is_broken ? COLOUR_BAD : COLOUR_TEXT,
                       .bold = item->is_broken, .lines = MAX_LINES};
    double text_height = ui_measure(ui, text, style, card->rest.width - column - GAP).height;
    double height = fmax(text_height, item->role_count > 0 ? def.picture_size : ICON_DISC);
    Rect row = rect_cut_top(&card->rest, height + (item->is_broken ? GAP : 0), def.gap);
    ui_report_area(ui, "rule_rows", row);
    if (item->is_broken) {
        Rect light = rect_centred(row, row.width + 2 * HIGHLIGHT_MARGIN, row.height);
        ui_box(ui, light, COLOUR_BROKEN, CORNER_RADIUS);
        ui_report_area(ui, "broken_rules", light);
    }
    draw_pictures(ctx, item,
                  rect_centred(rect_cut_left(&row, column, GAP), column, def.picture_size));
    ui_label(ui, row, text, style);
}

void rule_rows(ScreenContext *ctx, Card *card, const RuleList *rules, RuleRowsDef def) {
    double column = ICON_DISC;
    for (size_t i = 0; i < rules->items.count; i++) {
        const RuleItem *item = &rules->items.items[i];
        if (is_shown(item, def) && item->role_count > 0)
            column = fmax(column, pictures_width(item->role_count, def.picture_size));
    }
    for (size_t i = 0; i < rules->items.count; i++)
        if (is_shown(&rules->items.items[i], def))
            rule_row(ctx, card, &rules->items.items[i], def, column);
    /* A card expects half a gap after its last row of text. */
    card->rest.y += GAP / 2.0 - def.gap;
}
