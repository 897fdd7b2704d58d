#include "client/window/screens/classes/teacher/pupils_page.h"

#include "client/core/classes/cards.h"
#include "client/window/platform/files.h"
#include "client/window/screens/shared/invitation.h"
#include "common/classes/nickname.h"

#include <stdlib.h>

enum { MAX_WIDTH = 1200, ROW_HEIGHT = 68, MIN_TILE_WIDTH = 270, MIN_WAITING_WIDTH = 380 };

void pupils_page_free(PupilsPage *page) {
    add_pupils_dialog_free(&page->add);
    buffer_free(&page->cards_path);
    free(page->namesakes.items);
    *page = (PupilsPage){0};
}

void pupils_page_close_dialogs(PupilsPage *page) {
    page->dialog = ROSTER_DIALOG_NONE;
    page->pupil.page = PUPIL_CLOSED;
}

static void open_dialog(PupilsPage *page, ScreenContext *ctx, RosterDialog dialog) {
    page->dialog = dialog;
    session_set_error(ctx->session, NULL);
    ui_focus(ctx->ui, NULL);
    if (dialog == ROSTER_DIALOG_ADD) add_pupils_dialog_open(ctx);
}

/* ---- Namesakes ---- */

static uint64_t hash_roster(const PupilList *pupils) {
    Buffer all = {0};
    for (size_t i = 0; i < pupils->count; i++)
        buffer_printf(&all, "%u %d %s\n", pupils->items[i].id, pupils->items[i].is_waiting,
                      pupils->items[i].name);
    uint64_t hash = hash_bytes(buffer_bytes(&all));
    buffer_free(&all);
    return hash;
}

/* Comparing names is too slow to do in every pass. */
static void update_namesakes(PupilsPage *page, const PupilList *pupils) {
    uint64_t hash = hash_roster(pupils);
    Name *names = hash == page->namesakes_of ? NULL : calloc(pupils->count + 1, sizeof *names);
    if (!names) return;
    page->namesakes_of = hash;
    page->namesakes.count = 0;
    for (size_t i = 0; i < pupils->count; i++) names[i] = name_from_text(pupils->items[i].name);
    for (size_t i = 0; i < pupils->count; i++)
        for (size_t other = 0; pupils->items[i].is_waiting && other < pupils->count; other++)
            if (!pupils->items[other].is_waiting && names_look_alike(&names[i], &names[other]))
                (void)LIST_PUSH(page->namesakes,
                                ((Namesake){pupils->items[i].id, pupils->items[other].id}));
    free(names);
}

static uint32_t namesake_of(const PupilsPage *page, uint32_t waiting) {
    for (size_t i = 0; i < page->namesakes.count; i++)
        if (page->namesakes.items[i].waiting == waiting) return page->namesakes.items[i].approved;
    return 0;
}

/* ---- The cards ---- */

static bool save_cards(ClientSession *session, Buffer *path, Error *err) {
    if (pupil_list_count(&session->client.class_state.pupils, false) == 0)
        return error_set(err, REASON_NO_SUCH_PUPIL, N_("Add pupils first. Each gets a card."));
    Buffer link = {0}, file = {0};
    if (!invitation_write_root(session, &link))
        buffer_append_text(&link, invitation_server(session).text);
    class_cards_write_html(&session->client.class_state, buffer_text(&link), &file);
    buffer_clear(path);
    bool is_saved = ((!link.failed && !file.failed) || error_out_of_memory(err)) &&
                    files_new_user_path(USER_DOCUMENTS, "ferry-cards", "html", path, err) &&
                    os_save_file(buffer_text(path), buffer_bytes(&file), err);
    buffer_free(&link);
    buffer_free(&file);
    return is_saved;
}

static bool cards_dialog(const PupilsPage *page, Ui *ui) {
    Card card = dialog_begin(ui, (DialogDef){_("The cards are ready"), .width = DIALOG_WIDTH});
    menu_notice(ui, &card, FORMAT(_("Saved as %s"), buffer_text(&page->cards_path)), COLOUR_GOOD);
    card_text(ui, &card,
              _("Open that file in a browser, and print it. It has every pupil's code, so keep it "
                "to yourself."),
              plain_style(TEXT_BODY, MAX_LINES));
    return dialog_end(ui, &card);
}

/* ---- The rows ---- */

/* A namesake is not let in at one press, because that would make a second pupil of them. */
static void waiting_row(PupilsPage *page, ScreenContext *ctx, Rect box, const Pupil *pupil) {
    Ui *ui = ctx->ui;
    uint32_t namesake = namesake_of(page, pupil->id);
    Button approve = {FORMAT("approve %u", pupil->id), namesake ? _("Check…") : _("Let in"), true,
                      .spoken = FORMAT(_("Let in %s"), pupil->name)};
    Button refuse = {FORMAT("turn away %u", pupil->id), _("Turn away"),
                     .spoken = FORMAT(_("Turn away %s"), pupil->name), .icon = ICON_CLOSE,
                     .look = LOOK_BARE_ICON};
    Rect end;
    ListRow row = {FORMAT("pupil %u", pupil->id), pupil->name,
                   namesake ? _("A pupil has this name") : "",
                   .buttons_width = button_width(ui, approve) + CONTROL_HEIGHT};
    bool opens = list_row(ui, box, row, &end);
    bool lets_in = button(ui, rect_cut_left(&end, end.width - CONTROL_HEIGHT, 0), approve);
    bool refuses = button(ui, end, refuse);
    if (opens || (lets_in && namesake)) {
        pupil_dialog_open(&page->pupil, ctx, pupil->id, namesake);
    } else if (lets_in || refuses) {
        answer_waiting_pupil(ctx, pupil->id, lets_in);
        page->has_shifted = !page->has_shifted;
    }
}

static void approved_row(PupilsPage *page, ScreenContext *ctx, Rect box, const Pupil *pupil) {
    Nickname nickname = nickname_translate(pupil->nickname);
    if (list_row(ctx->ui, box,
                 (ListRow){FORMAT("pupil %u", pupil->id), pupil->name, .details = nickname.text},
                 NULL))
        pupil_dialog_open(&page->pupil, ctx, pupil->id, 0);
}

static void pupil_grid(PupilsPage *page, ScreenContext *ctx, Card *card, bool are_waiting) {
    const PupilList *pupils = &ctx->session->client.class_state.pupils;
    double least = are_waiting ? MIN_WAITING_WIDTH : MIN_TILE_WIDTH;
    size_t columns = (size_t)fmax(1, floor((card->rest.width + GAP) / (least + GAP))), placed = 0;
    double width = (card->rest.width + GAP) / (double)columns - GAP;
    Rect row = {0};
    for (size_t i = 0; i < pupils->count; i++) {
        const Pupil *pupil = &pupils->items[i];
        if (pupil->is_waiting != are_waiting) continue;
        if (placed++ % columns == 0) row = card_row(card, ROW_HEIGHT);
        Rect box = rect_cut_left(&row, width, GAP);
        if (scroll_is_near_view(ctx->ui, box))
            (are_waiting ? waiting_row : approved_row)(page, ctx, box, pupil);
    }
}

/* A heading with two buttons, which lie beside it if there is room. Returns the index of the one
 * that was pressed, or -1. */
static int heading_with_buttons(Ui *ui, Card *card, const char *text, const Button buttons[2]) {
    if (ui_is_narrow(ui)) {
        section_heading(ui, card, text);
        return card_buttons(ui, card, buttons, 2);
    }
    Rect row = card_row(card, CONTROL_HEIGHT);
    Rect second = rect_cut_right(&row, button_width(ui, buttons[1]) + GAP, GAP);
    Rect first = rect_cut_right(&row, button_width(ui, buttons[0]) + GAP, GAP);
    ui_label(ui, row, text, heading_style(TEXT_BODY, COLOUR_ACCENT));
    int pressed = button(ui, first, buttons[0]) ? 0 : -1;
    return button(ui, second, buttons[1]) ? 1 : pressed;
}

static void waiting_rows(PupilsPage *page, ScreenContext *ctx, Card *card, size_t count) {
    const Button buttons[] = {{"approve all", _("Let all in"), .primary = true},
                              {"turn away all", .label = _("Turn all away")}};
    int pressed = heading_with_buttons(ctx->ui, card, FORMAT(_("Waiting: %zu"), count), buttons);
    if (pressed == 0 && page->namesakes.count == 0) {
        request_once(ctx, &(Message){.type = MSG_APPROVE});
        page->has_shifted = !page->has_shifted;
    } else if (pressed >= 0) {
        open_dialog(page, ctx, pressed ? ROSTER_DIALOG_TURN_AWAY_ALL : ROSTER_DIALOG_APPROVE_ALL);
    }
    pupil_grid(page, ctx, card, true);
    card_row(card, GAP);
}

static void approved_rows(PupilsPage *page, ScreenContext *ctx, Card *card, size_t count) {
    const Button buttons[] = {{"add pupils", _("Add pupils"), count == 0, .icon = ICON_PLUS},
                              {"print cards", _("Print cards"), .dimmed = count == 0}};
    int pressed =
        heading_with_buttons(ctx->ui, card, FORMAT(_("In the class: %zu"), count), buttons);
    Error err;
    if (pressed == 0 || (pressed == 1 && save_cards(ctx->session, &page->cards_path, &err)))
        open_dialog(page, ctx, pressed ? ROSTER_DIALOG_CARDS : ROSTER_DIALOG_ADD);
    else if (pressed == 1)
        session_set_error(ctx->session, &err);
    pupil_grid(page, ctx, card, false);
    if (count == 0)
        menu_empty_row(ctx->ui, card,
                       _("Pupils who give the class's code appear here. You can also add them "
                         "yourself, and print a card for each."));
}

/* ---- The page ---- */

/* Returns true when it closes. */
static bool show_dialog(PupilsPage *page, ScreenContext *ctx) {
    switch (page->dialog) {
    case ROSTER_DIALOG_ADD:
        return add_pupils_dialog_show(&page->add, ctx);
    case ROSTER_DIALOG_APPROVE_ALL:
        return confirm_request(
            ctx,
            (Question){_("Let them all in as new pupils?"),
                       _("Some have the name of a pupil in the class, and would be listed twice. "
                         "If it is the same pupil, cancel and press “Check…” beside the name."),
                       _("Let all in")},
            &(Message){.type = MSG_APPROVE});
    case ROSTER_DIALOG_TURN_AWAY_ALL:
        return confirm_request(ctx,
                               (Question){_("Turn away all who are waiting?"),
                                          _("They can ask again with the class's code."),
                                          _("Turn all away")},
                               &(Message){.type = MSG_REMOVE_PUPIL});
    case ROSTER_DIALOG_CARDS:
        return cards_dialog(page, ctx->ui);
    default:
        return false;
    }
}

void pupils_page_poll(PupilsPage *page, const ScreenContext *ctx) {
    if (add_pupils_dialog_poll(&page->add, ctx) && page->dialog == ROSTER_DIALOG_ADD)
        page->dialog = ROSTER_DIALOG_NONE;
}

void pupils_page_show(PupilsPage *page, ScreenContext *ctx, Rect area) {
    const PupilList *pupils = &ctx->session->client.class_state.pupils;
    size_t waiting = pupil_list_count(pupils, true);
    if (waiting > 0) update_namesakes(page, pupils);
    Card card = scrolling_rows_begin(ctx->ui, "roster", column_of(area, MAX_WIDTH));
    if (waiting > 0) waiting_rows(page, ctx, &card, waiting);
    approved_rows(page, ctx, &card, pupils->count - waiting);
    scrolling_rows_end(ctx->ui, &card);
    if (show_dialog(page, ctx)) page->dialog = ROSTER_DIALOG_NONE;
    pupil_dialog_show(&page->pupil, ctx);
}

bool pupils_page_shows_error(const PupilsPage *page) {
    return page->dialog == ROSTER_DIALOG_ADD || page->pupil.page == PUPIL_RENAME;
}

unsigned pupils_page_number(const PupilsPage *page) {
    return (unsigned)page->has_shifted << 7 | page->dialog << 4 | page->pupil.page;
}
