#include "client/window/screens/classes/teacher/join_page.h"

#include "client/window/platform/events.h"
#include "client/window/screens/classes/teacher/parts.h"
#include "client/window/screens/shared/invitation.h"
#include "client/window/session/class_session.h"

enum { MIN_COLUMN = 320, MAX_COLUMN = 720, MAX_CODE_SIZE = 150, MIN_QR_SIZE = 160 };

/* What pupils are given. Without a page, the link is the server's address and there is no QR code.
 */
typedef struct {
    bool has_page;
    Buffer link;
    QrCode qr;
} JoinLink;

static JoinLink join_link(ClientSession *session) {
    JoinLink join = {0};
    join.has_page = invitation_write_root(session, &join.link);
    if (join.has_page) {
        buffer_printf(&join.link, "c/%s", session->client.class_state.status.class_code.text);
        qr_encode(buffer_text(&join.link), &join.qr);
    } else {
        buffer_append_text(&join.link, invitation_server(session).text);
    }
    return join;
}

static void warning_rows(ScreenContext *ctx, Card *card) {
    ClientSession *session = ctx->session;
    if (session->kind == SESSION_HOSTING && session->server.lan_addresses.only_loopback)
        menu_notice(ctx->ui, card, _("This computer is on no network, so pupils cannot reach it."),
                    COLOUR_BAD);
    if (session->client.class_state.status.settings.joining) return;
    menu_notice(ctx->ui, card, _("The class takes no new pupils, so this code lets nobody new in."),
                COLOUR_BAD);
    if (button(ctx->ui, card_row(card, CONTROL_HEIGHT),
               (Button){"allow joining", .label = _("Take new pupils")}))
        session_class_request(
            session, &(Message){MSG_CONFIGURE_CLASS, .configure_class.joining = SWITCH_ON});
}

static TextStyle caption_style(const Ui *ui) {
    return (TextStyle){ui_is_small(ui) ? TEXT_SMALL : TEXT_HEADING, COLOUR_DIM, .centred = true,
                       .lines = 3};
}

static void class_code_rows(Ui *ui, Card *card, const ClassCode *code) {
    TextStyle style = code_style(ui, code, card->rest.width - PADDING,
                                 ui_is_small(ui) ? TEXT_TITLE : MAX_CODE_SIZE);
    card_text(ui, card, _("The class's code"), caption_style(ui));
    card_text(ui, card, code->text, style);
}

/* Returns true if the roster's button was pressed. */
static bool link_rows(JoinPage *page, ScreenContext *ctx, Card *card, const JoinLink *join) {
    Ui *ui = ctx->ui;
    const char *link = buffer_text(&join->link);
    card_text(ui, card,
              join->has_page ? _("Scan the square, or open this link in a browser:")
                             : _("Open Ferry, and give the code and this address:"),
              caption_style(ui));
    card_text(ui, card, link, invitation_link_style(ui, link, card->rest.width));
    card_row(card, ui_is_small(ui) ? 0 : PADDING);

    const PupilList *pupils = &ctx->session->client.class_state.pupils;
    size_t waiting = pupil_list_count(pupils, true), approved = pupils->count - waiting;
    bool is_copied = page->copied_link == ui_id(link);
    const char *label = join->has_page ? _("Copy the link") : _("Copy the address");
    const Button buttons[] = {
        {"show pupils", FORMAT(_("%zu in, %zu waiting"), approved, waiting), waiting > 0,
         .icon = ICON_PEOPLE},
        {"copy link", is_copied ? _("Copied") : label, .icon = is_copied ? ICON_CHECK : ICON_LINK}};
    int pressed = card_buttons(ui, card, buttons, COUNT_OF(buttons));
    if ((pressed == 1 || ui_ctrl_key(ui, 'c')) && clipboard_set(link))
        page->copied_link = ui_id(link);
    return pressed == 0;
}

/* In a wide window the QR code lies beside the rows. Returns the area that is left for those. */
static Rect place_qr_beside(Ui *ui, Rect area, const QrCode *qr) {
    double gap = ui_is_small(ui) ? GAP : 2 * MARGIN;
    double side = floor(fmin(area.height, fmin(area.width - MIN_COLUMN - gap, area.width * 0.45)));
    area = column_of(area, side + gap + MAX_COLUMN);
    invitation_draw_qr(ui, qr, rect_centred(rect_cut_left(&area, side, gap), side, side));
    return area;
}

bool join_page_show(JoinPage *page, ScreenContext *ctx, Rect area) {
    Ui *ui = ctx->ui;
    JoinLink join = join_link(ctx->session);
    bool has_qr = join.qr.size > 0, is_qr_between = has_qr && ui_is_upright(ui);
    area = has_qr && !is_qr_between ? place_qr_beside(ui, area, &join.qr)
                                    : column_of(area, MAX_COLUMN);
    /* The QR code takes what the rows left in the last pass, and then they are centred. */
    ScrollState *state = scroll_state(ui, "join");
    double rows = state->fixed_height, spare = floor(area.height - rows);
    double side = is_qr_between ? clamp(spare, MIN_QR_SIZE, area.width) : 0;
    rect_cut_top(&area, floor(fmax(spare - side, 0) / 2), 0);

    Card card = scrolling_rows_begin(ui, "join", area);
    warning_rows(ctx, &card);
    class_code_rows(ui, &card, &ctx->session->client.class_state.status.class_code);
    Rect square = rect_centred(rect_cut_top(&card.rest, side, ui_is_low(ui) ? 0 : GAP), side, side);
    if (is_qr_between) invitation_draw_qr(ui, &join.qr, square);
    bool wants_roster = link_rows(page, ctx, &card, &join);
    state->fixed_height = round(card.rest.y - card.scroll_top - side);
    ui->is_unsettled |= state->fixed_height != rows;
    scrolling_rows_end(ui, &card);
    qr_free(&join.qr);
    buffer_free(&join.link);
    return wants_roster;
}
