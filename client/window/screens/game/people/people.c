#include "client/window/screens/game/people/people.h"

#include "client/window/views/base/palette.h"

enum { CARD_WIDTH = 320, DIALOG_WIDTH = 480, MIN_WIDTH_FOR_CARD = 1000 };
enum { MEMBER_ROW = 30, DOT = 12, MAX_LIST_HEIGHT = 420 };

/* A large room does not list all its spectators. */
static size_t people_count(const ClientRoom *room) {
    size_t counted = client_room_player_count(room) + room->spectators;
    return counted > room->members.count ? counted : room->members.count;
}

/* Who is watching a pupil's game is not listed. */
static bool has_other_people(const ClientRoom *room) {
    return people_count(room) > 1 && !room->is_class_game;
}

static const char *member_note(const ClientRoom *room, const ClientMember *member) {
    bool plays = member->part == PART_PLAYER;
    if (member->away) return _("away");
    if (member->id == room->owner) return plays ? _("owner") : _("owner, watching");
    return !plays ? _("watching") : member->bot ? _("bot") : "";
}

static void member_row(People *people, ScreenContext *ctx, Card *card, const ClientMember *member) {
    Ui *ui = ctx->ui;
    const ClientRoom *room = ctx->room;
    bool is_owner = room->owner == room->you, plays = member->part == PART_PLAYER;
    TextStyle name = {TEXT_BODY, member->away ? COLOUR_DIM : COLOUR_TEXT, member->id == room->you,
                      .lines = 3},
              note = dim_style(TEXT_TINY, 1);
    double name_width =
        card->rest.width - DOT - 3 * GAP - ui_measure(ui, member_note(room, member), note, 0).width;
    double height = fmax(ui_measure(ui, member->name, name, name_width).height,
                         is_owner ? CONTROL_HEIGHT : MEMBER_ROW);
    Rect row = rect_cut_top(&card->rest, height, 0);
    if (is_owner && member->id != room->you) {
        if (ui_is_hovered(ui, row)) ui_box(ui, row, COLOUR_BUTTON_HOVER, CORNER_RADIUS);
        if (pressable(ui, FORMAT("person %s", member->name), row))
            people->picked_member = member->id;
    }
    if (!scroll_is_near_view(ui, row)) return;
    label_at_right(ui, &row, 0, member_note(room, member), note);
    uint32_t colour =
        plays && room->scene->kind->realtime ? seat_hex(member->seat) << 8 | 0xFF : COLOUR_ACCENT;
    ui_shape(ui,
             (Shape2d){rect_centred(rect_cut_left(&row, DOT + GAP, GAP), DOT, DOT),
                       member->away ? COLOUR_BORDER : colour, DOT / 2.0, .outline = plays ? 0 : 2});
    row.width = name_width;
    ui_label(ui, row, member->name, name);
}

/* The players come first, and then the spectators. */
static void list_rows(People *people, ScreenContext *ctx, Card *card) {
    Ui *ui = ctx->ui;
    const ClientRoom *room = ctx->room;
    card_text(ui, card,
              FORMAT(_("%zu playing, %u watching · %s"), client_room_player_count(room),
                     room->spectators, room->name),
              dim_style(TEXT_SMALL, 3));
    card_scroll_begin(ui, card);
    for (int plays = 1; plays >= 0; plays--)
        for (size_t i = 0; i < room->members.count; i++)
            if ((room->members.items[i].part == PART_PLAYER) == plays)
                member_row(people, ctx, card, &room->members.items[i]);
    card_row(card, 0);
    card_scroll_end(ui, card);
}

static void set_page(People *people, Ui *ui, PeoplePage page) {
    people->page = page;
    people->closes_on_enter = false;
    people->chat.scrolled_back = 0;
    if (page == PEOPLE_CHAT && ui->device == DEVICE_KEYBOARD)
        ui_focus(ui, "chat");
    else if (ui_has_focus(ui, "chat"))
        ui_focus(ui, NULL);
}

void people_start_typing(People *people, Ui *ui) {
    bool was_closed = people->page == PEOPLE_CLOSED;
    set_page(people, ui, PEOPLE_CHAT);
    people->closes_on_enter = was_closed;
    ui_focus(ui, "chat");
}

static void page_rows(People *people, ScreenContext *ctx, Card *card, double height) {
    if (people->page == PEOPLE_LIST) {
        list_rows(people, ctx, card);
    } else if (chat_rows(&people->chat, ctx, card, height)) {
        ui_focus(ctx->ui, NULL);
        if (people->closes_on_enter) people->page = PEOPLE_CLOSED;
    }
    if (people->picked_member) people->page = PEOPLE_CLOSED;
}

static Rect chat_button(People *people, ScreenContext *ctx, Rect row) {
    Ui *ui = ctx->ui;
    Button spec = {"open chat", _("Chat"), .is_chosen = people->page == PEOPLE_CHAT,
                   .icon = ICON_CHAT, .look = LOOK_ROUND_ICON};
    Rect box = rect_cut_right(&row, CONTROL_HEIGHT, 0);
    if (button(ui, box, spec)) set_page(people, ui, spec.is_chosen ? PEOPLE_CLOSED : PEOPLE_CHAT);
    if (!spec.is_chosen && chat_has_unread(&people->chat, ctx->session))
        ui_box(ui, (Rect){box.x + CONTROL_HEIGHT - DOT, box.y, DOT, DOT}, COLOUR_BAD, DOT / 2.0);
    return box;
}

static Rect both_buttons(People *people, ScreenContext *ctx, Rect row) {
    Ui *ui = ctx->ui;
    size_t count = people_count(ctx->room);
    Button list = {"open people",
                   FORMAT("%zu", count),
                   .is_chosen = people->page == PEOPLE_LIST,
                   .spoken = FORMAT(_("%zu people are here"), count),
                   .icon = ICON_PEOPLE,
                   .look = LOOK_RAISED};
    Rect corner = rect_cut_right(&row, CONTROL_HEIGHT, GAP),
         box = rect_cut_right(&row, button_width(ui, list), 0);
    if (button(ui, box, list)) set_page(people, ui, list.is_chosen ? PEOPLE_CLOSED : PEOPLE_LIST);
    return rect_union(box, chat_button(people, ctx, corner));
}

static Rect open_card(People *people, ScreenContext *ctx, Rect bounds) {
    Ui *ui = ctx->ui;
    Rect place = rect_cut_right(&bounds, fmin(CARD_WIDTH, bounds.width), 0);
    place.height = fmin(place.height, MAX_LIST_HEIGHT);
    Card card = panel_begin(ui, FORMAT("people %u", people->page), place, ANCHOR_TOP, PADDING);
    page_rows(people, ctx, &card, place.height - 2 * PADDING);
    if (ui_has_focus(ui, "chat") && ui_key(ui, KEY_ESCAPE)) set_page(people, ui, PEOPLE_CLOSED);
    return card_end(ui, &card);
}

/* Somebody who has just made a room to share is offered the next step, until they play alone. */
static Rect invite_button(People *people, ScreenContext *ctx, Rect row) {
    if (session_is_solo(ctx->session) || !ctx->frame->owns_room || ctx->room->mode == MODE_RACE ||
        !scene_has_goal(ctx->room->scene) || ctx->frame->game->ticks_played > 0)
        return (Rect){0};
    Button spec = {"invite friends", _("Invite"), .icon = ICON_LINK, .look = LOOK_RAISED};
    Rect box = rect_cut_right(&row, button_width(ctx->ui, spec), 0);
    people->wants_to_invite |= button(ctx->ui, box, spec);
    return box;
}

PeopleFrames people_show(People *people, ScreenContext *ctx, Rect bounds) {
    PeopleFrames frames = {0};
    bool has_others = has_other_people(ctx->room);
    if (!has_others && people->page == PEOPLE_LIST) people->page = PEOPLE_CLOSED;
    bool has_card = people->page != PEOPLE_CLOSED && !people_have_dialog(people, ctx->ui);
    /* The chat's button outlasts a friend who has left, until their last words have been read. */
    bool has_chat = has_card || chat_has_unread(&people->chat, ctx->session) ||
                    (ctx->room->is_class_game && ctx->room->permissions.chat);
    Rect row = rect_cut_top(&bounds, CONTROL_HEIGHT, GAP);
    frames.buttons = has_others ? both_buttons(people, ctx, row)
                     : has_chat ? chat_button(people, ctx, row)
                                : invite_button(people, ctx, row);
    if (has_card && people->page != PEOPLE_CLOSED) frames.card = open_card(people, ctx, bounds);
    return frames;
}

void people_show_newest(People *people, ScreenContext *ctx, Rect bounds) {
    if (people->page == PEOPLE_CLOSED) chat_show_newest(&people->chat, ctx, bounds);
}

bool people_have_dialog(const People *people, const Ui *ui) {
    return people->page != PEOPLE_CLOSED && (ui->safe.width < MIN_WIDTH_FOR_CARD || ui_is_low(ui));
}

void people_dialog(People *people, ScreenContext *ctx) {
    Ui *ui = ctx->ui;
    if (!people_have_dialog(people, ui)) return;
    bool is_chat = people->page == PEOPLE_CHAT;
    Card card = dialog_begin(
        ui, (DialogDef){is_chat ? _("Chat") : _("People"), DIALOG_WIDTH, .has_fixed_rows = true});
    page_rows(people, ctx, &card, card.max_height - (card.rest.y - card.frame.y) - card.padding);
    if (dialog_end(ui, &card)) set_page(people, ui, PEOPLE_CLOSED);
}
