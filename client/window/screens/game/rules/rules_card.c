#include "client/window/screens/game/rules/rules_card.h"

#include "client/window/screens/game/rules/rule_rows.h"
#include "client/window/screens/game/rules/story.h"

enum { WIDTH = 320, WIDE_WIDTH = 380, LOW_WIDTH = 240, CARD_PADDING = 12, CHEVRON = 16 };
enum { PICTURE = 32, SMALL_PICTURE = 28, ROW_GAP = 6, SMALL_ROW_GAP = 3, MAX_FEW_RULES = 4 };

/* On an upright phone, the card takes no more than this part of the height. */
static const double NARROW_SHARE = 0.35;

static bool is_lost(const ScreenContext *ctx) {
    return ctx->frame->game->status == STATUS_LOST && !view_host_is_acting(ctx->host);
}

static SeenGame seen_game(const ScreenContext *ctx) {
    const ClientGame *game = ctx->frame->game;
    const TurnBasedKind *turn_based = ctx->host->scene->kind->turn_based;
    return (SeenGame){turn_based ? turn_based->turn_count(game->state) : 0, game->ticks_played > 0,
                      game->busy, is_lost(ctx)};
}

/* Filling the boat is not yet a move, so the figures keep their places while they are picked. */
static bool has_moved(const ScreenContext *ctx, SeenGame before, SeenGame now) {
    const SceneKind *kind = ctx->host->scene->kind;
    if (ctx->frame->game->status != STATUS_PLAYING) return false;
    if (before.is_lost) return now.is_started;
    if (kind->turn_based) return now.turns > before.turns;
    if (now.is_started && !before.is_started) return true;
    RawInput input = ctx->session->client.netcode.inputs.raw;
    return kind->realtime ? ctx->frame->may_play && (input.x != 0 || input.z != 0)
                          : now.is_busy && !before.is_busy;
}

static void follow_game(RulesCard *card, const ScreenContext *ctx) {
    SeenGame now = seen_game(ctx);
    uint64_t scene = ui_id(ctx->host->scene->id);
    if (scene != card->scene) {
        *card = (RulesCard){.awaits_move = true, .seen = now, .scene = scene};
        card->seen.is_lost = false;
    }
    if (now.is_lost && !card->seen.is_lost) {
        card->is_folded = false;
        card->awaits_move = card->shows_loss = true;
    } else if (card->awaits_move && has_moved(ctx, card->seen, now)) {
        card->is_folded = true;
        card->awaits_move = false;
    }
    card->shows_loss &= now.is_lost;
    card->seen = now;
}

/* A screen reader has the rules even while they are folded away. */
static void describe_rules(Ui *ui, const char *title, const RuleList *rules, Rect area) {
    ui->section = SECTION_RULES;
    ui_describe(ui, (Widget){WIDGET_HEADING, area, .label = title});
    for (size_t i = 0; i < rules->items.count; i++)
        ui_describe(ui,
                    (Widget){WIDGET_TEXT, area, .label = buffer_text(&rules->items.items[i].text)});
    const RuleItem *broken = rule_list_broken(rules);
    if (!broken) return;
    ui->section = SECTION_NEWS;
    ui_describe(
        ui, (Widget){WIDGET_TEXT, area,
                     .label = FORMAT(_("This rule was broken: %s"), buffer_text(&broken->text))});
}

/* The label is the title if that fits, or else a word, or else nothing. */
static Rect folded_card(Ui *ui, const char *title, Rect bounds) {
    TextStyle style = bold_style(TEXT_BODY, COLOUR_TEXT);
    double around = CONTROL_HEIGHT + PADDING - GAP / 2.0, room = fmin(bounds.width, WIDTH) - around;
    const char *label = ui_measure(ui, title, style, 0).width <= room ? title : _("Rules");
    double width = ui_measure(ui, label, style, 0).width;
    bool has_label = width <= room;
    Card card = card_begin(ui, bounds.x, bounds.y, has_label ? width + around : CONTROL_HEIGHT, 0);
    Rect row = card_row(&card, CONTROL_HEIGHT);
    icon_draw(ui, ICON_LIST, rect_centred(rect_cut_left(&row, CONTROL_HEIGHT, -GAP / 2.0), 20, 20),
              COLOUR_ACCENT);
    if (has_label) ui_label(ui, row, label, style);
    return card_end(ui, &card);
}

static void title_row(Ui *ui, Card *card, const char *title) {
    TextStyle style = {TEXT_BODY, COLOUR_TEXT, true, .lines = MAX_LINES};
    double width = card->rest.width - CHEVRON - 2 * GAP;
    Rect row = rect_cut_top(&card->rest, ui_measure(ui, title, style, width).height, ROW_GAP);
    ui_text(ui, (Rect){row.x + GAP / 2.0, row.y, width, row.height}, title, style);
    icon_draw(ui, ICON_UP, rect_cut_right(&row, CHEVRON, 0), COLOUR_DIM);
}

static double open_width(const Ui *ui, const RuleList *rules, RuleRowsDef rows) {
    if (rows.is_only_broken) return WIDTH;
    if (ui_is_low(ui)) return LOW_WIDTH;
    return rules->items.count > MAX_FEW_RULES ? WIDE_WIDTH : WIDTH;
}

static Rect open_card(const RulesCard *state, ScreenContext *ctx, const char *title,
                      const RuleList *rules, Rect bounds) {
    Ui *ui = ctx->ui;
    RuleRowsDef rows = {TEXT_SMALL, ui_is_small(ui) ? SMALL_PICTURE : PICTURE,
                        ui_is_small(ui) ? SMALL_ROW_GAP : ROW_GAP,
                        .is_only_broken =
                            ui_is_small(ui) && state->shows_loss && rule_list_broken(rules)};
    if (ui_is_narrow(ui))
        bounds.height = fmin(bounds.height, floor(ui->safe.height * NARROW_SHARE));
    else
        bounds.width = fmin(bounds.width, open_width(ui, rules, rows));
    Card card = panel_begin(ui, "rules", bounds, ANCHOR_TOP, CARD_PADDING);
    card_scroll_begin(ui, &card);
    if (!rows.is_only_broken) title_row(ui, &card, title);
    rule_rows(ctx, &card, rules, rows);
    card_scroll_end(ui, &card);
    card.rest.y += GAP / 2.0;
    return card_end(ui, &card);
}

Rect rules_card(RulesCard *card, ScreenContext *ctx, Rect bounds, bool gives_way) {
    Ui *ui = ctx->ui;
    follow_game(card, ctx);
    if (gives_way != card->gave_way) card->is_folded = card->gave_way = gives_way;
    Buffer words = scene_title(ctx->host->scene);
    const char *title = buffer_text(&words);
    RuleList rules = current_rules(ctx);
    Section section = ui->section;
    size_t described = ui->tree.nodes.count;
    ui->section = SECTION_RULES;
    Rect frame = card->is_folded ? folded_card(ui, title, bounds)
                                 : open_card(card, ctx, title, &rules, bounds);
    /* An empty label removes a text from the tree, and the whole list then takes its place. */
    for (size_t i = described; i < ui->tree.nodes.count; i++)
        buffer_clear(&ui->tree.nodes.items[i].label);
    describe_rules(ui, title, &rules, frame);
    rule_list_free(&rules);
    buffer_free(&words);

    ui->section = SECTION_OTHER;
    const char *label = card->is_folded ? _("Show the rules") : _("Hide the rules");
    if (control_is_pressed(ui, (Widget){WIDGET_BUTTON, frame, "rules", .label = label})) {
        card->is_folded = !card->is_folded;
        card->shows_loss = card->awaits_move = false;
    }
    ui->section = section;
    return frame;
}
