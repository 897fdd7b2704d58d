#include "client/window/screens/game/classwork/pupil_controls.h"

#include "client/window/screens/game/classwork/mark_text.h"
#include "client/window/session/class_session.h"

enum { HURRY_SECONDS = 10, PILL_END = 16 };

bool is_own_class_game(const ClientRoom *room) {
    return room->is_class_game && client_room_you(room)->part == PART_PLAYER;
}

const Assignment *joined_assignment(const Client *client) {
    return assignment_list_find(&client->class_state.assignments, client->class_game.assignment);
}

Button hand_button(const ClientSession *session) {
    bool is_raised = session->client.class_state.status.has_raised_hand;
    return (Button){"hand", is_raised ? _("Lower my hand") : _("Raise my hand"),
                    .primary = is_raised, .is_chosen = is_raised, .icon = ICON_HAND};
}

void toggle_hand(ClientSession *session) {
    bool is_raised = session->client.class_state.status.has_raised_hand;
    session_class_request(session, &(Message){MSG_RAISE_HAND, .raise_hand = {.on = !is_raised}});
}

/* It is as wide as if it were all zeroes, so that it keeps still while it counts. */
static Rect round_clock(Ui *ui, Rect row, const ClassStatus *status, bool is_running) {
    bool hurries = class_status_seconds_left(status, platform_now_ms()) <= HURRY_SECONDS;
    TextStyle name = {TEXT_TINY, COLOUR_DIM, .centred = true},
              value = bold_centred(TEXT_BODY, is_running && hurries ? COLOUR_BAD : COLOUR_TEXT);
    const char *label = C_("clock", "Round"), *over = C_("round", "Over");
    double width =
        2 * PILL_END + ceil(fmax(ui_measure(ui, is_running ? "00:00" : over, value, 0).width,
                                 ui_measure(ui, label, name, 0).width));
    Card card = card_begin(ui, row.x + row.width - width, row.y, width, 0);
    Rect box = card_row(&card, CONTROL_HEIGHT);
    ui_label(ui, (Rect){box.x, box.y + 5, box.width, 14}, label, name);
    ui_label(ui, (Rect){box.x, box.y + 20, box.width, 20},
             is_running ? round_time_text(status).text : over, value);
    return card_end(ui, &card);
}

Rect pupil_controls(ScreenContext *ctx, Rect bounds) {
    if (!is_own_class_game(ctx->room)) return (Rect){0};
    const Client *client = &ctx->session->client;
    const ClassStatus *status = &client->class_state.status;
    const Assignment *assignment = joined_assignment(client);
    Rect row = rect_cut_top(&bounds, CONTROL_HEIGHT, 0),
         box = rect_cut_right(&row, CONTROL_HEIGHT, GAP);
    Button hand = hand_button(ctx->session);
    hand.look = LOOK_ROUND_ICON;
    if (button(ctx->ui, box, hand)) toggle_hand(ctx->session);
    if (!assignment || assignment->stage == STAGE_HOMEWORK) return box;
    bool is_running = status->is_round_running && status->round == assignment->id;
    return rect_union(box, round_clock(ctx->ui, row, status, is_running));
}
