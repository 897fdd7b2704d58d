#include "client/window/screens/maker/state.h"

#include "common/base/utf8.h"

enum { ITEM_PICTURE = 44 };

void maker_open_page(Maker *maker, MakerPage page, uint32_t index, const char *focus) {
    Ui *ui = maker->ctx->ui;
    maker->page = page;
    maker->index = index;
    maker->notice[0] = 0;
    session_set_error(maker->ctx->session, NULL);
    form_forget_typing(&maker->form);
    ui_focus(ui, ui->pointer_moved_last ? NULL : focus);
    ui->is_unsettled = true;
}

void maker_note_edit(Maker *maker) {
    maker->form.is_changed = true;
    maker->form.series = 0;
}

void maker_notify(Maker *maker, const char *text) {
    text_copy(maker->notice, sizeof maker->notice, text);
    maker->is_notice_bad = false;
    maker->ctx->ui->is_unsettled = true;
}

void maker_notify_error(Maker *maker, const Error *err) {
    maker_notify(maker, error_text(err).text);
    maker->is_notice_bad = true;
}

void maker_note_lost_rules(Maker *maker, uint32_t count) {
    maker_note_edit(maker);
    if (count > 0)
        overlays_toast(maker->ctx->overlays,
                       FORMAT(ngettext("%u rule went with it. Undo brings it back.",
                                       "%u rules went with it. Undo brings them back.", count),
                              count));
}

bool maker_has_bridge(const Maker *maker) {
    return maker->draft.puzzle.setting == SETTING_BRIDGE;
}

bool maker_has_unfinished_rule(const Maker *maker) {
    return maker->page == PAGE_RULE && draft_rule_lacks(&maker->draft, &maker->rule);
}

void maker_draw_portrait(const Maker *maker, uint32_t role, Rect box) {
    const ViewHost *host = maker->ctx->host;
    if (host->view->draw_portrait && scroll_is_near_view(maker->ctx->ui, box))
        host->view->draw_portrait(host->self, role, maker->ctx->ui, box);
}

void maker_route_rows(Maker *maker, Landing *start, uint32_t *goal) {
    static const char *const labels[] = {N_("Near bank"), N_("Island"), N_("Far bank"),
                                         N_("Anywhere")};
    uint32_t hidden = maker->draft.puzzle.island ? 0 : 1 << LANDING_ISLAND, landing = *start;
    form_choice(&maker->form, (ChoiceDef){"start", _("Begins at"), landing_names, labels, hidden},
                &landing);
    *start = landing;
    form_choice(&maker->form, (ChoiceDef){"goal", _("Must end at"), goal_names, labels, hidden},
                goal);
}

ItemAction maker_item_row(Maker *maker, ItemDef def, Rect *picture) {
    Ui *ui = maker->ctx->ui;
    Card *card = &maker->form.card;
    TextStyle title = plain_style(TEXT_BODY, MAX_LINES),
              details = {TEXT_SMALL, def.details_colour, .lines = MAX_LINES};
    double indent = ITEM_PICTURE + GAP * 1.5, width = card->rest.width - indent - CONTROL_HEIGHT;
    double words = ui_measure(ui, def.title, title, width).height +
                   (def.details[0] ? ui_measure(ui, def.details, details, width).height : 0);
    Rect row = rect_cut_top(&card->rest, fmax(words + GAP, CONTROL_HEIGHT) + GAP, GAP * 0.75);
    bool is_hovered = ui_is_hovered(ui, row) && ui->device != DEVICE_TOUCH;
    ui_box(ui, row, WHITE, CORNER_RADIUS);
    ui_shape(ui, (Shape2d){row, is_hovered ? COLOUR_ACCENT : COLOUR_BORDER, CORNER_RADIUS,
                           .outline = 1});
    *picture = rect_centred((Rect){row.x, row.y, indent, row.height}, ITEM_PICTURE, ITEM_PICTURE);
    Rect text = {row.x + indent, row.y + (row.height - words) / 2, width, words};
    text.y += ui_text(ui, text, def.title, title);
    if (def.details[0]) ui_text(ui, text, def.details, details);
    Rect end =
        rect_centred(rect_cut_right(&row, CONTROL_HEIGHT, 0), CONTROL_HEIGHT, CONTROL_HEIGHT);
    const char *spoken = FORMAT(def.details[0] ? "%s: %s" : "%s%s", def.title, def.details);
    bool is_opened = control_is_pressed(ui, (Widget){WIDGET_BUTTON, row, def.id, .label = spoken});
    Button remove = {FORMAT("remove %s", def.id), def.remove, .icon = ICON_CLOSE,
                     .look = LOOK_BARE_ICON};
    if (def.remove && button(ui, end, remove)) return ITEM_REMOVED;
    return is_opened ? ITEM_OPENED : ITEM_UNTOUCHED;
}
