#include "client/window/screens/game/end_card.h"

#include "client/core/text/events.h"
#include "client/window/screens/game/advice.h"
#include "client/window/screens/game/classwork/mark_text.h"
#include "client/window/screens/game/classwork/pupil_controls.h"
#include "client/window/screens/game/race/race.h"

#include <string.h>

enum { WIDTH = 400, LOW_WIDTH = 624, LOW_COLUMN = 284, STARS = 44, SMALL_STARS = 32 };
enum { MAX_CHOICES = 3, LABEL_SIZE = 64 };

typedef enum {
    DO_RESTART,
    DO_NEXT,
    DO_UNDO,
    DO_REVIEW,
    DO_FOLLOW_HINT,
    DO_END_ROUND,
    DO_NEXT_ASSIGNMENT,
    DO_BACK_TO_CLASS
} Choice;

/* What the card says and offers. The first button is the main one, unless it only explains, or ends
 * the round of the others. */
typedef struct {
    Buffer heading, result, note, advice;
    Button buttons[MAX_CHOICES];
    Choice choices[MAX_CHOICES];
    size_t count;
    char retry_label[LABEL_SIZE];
    SceneChoice next;
    uint32_t next_assignment;
} Ending;

static void offer(Ending *ending, Choice choice, Button spec) {
    spec.primary = ending->count == 0 && choice != DO_REVIEW && choice != DO_END_ROUND;
    spec.look = spec.primary ? LOOK_PLAIN : LOOK_QUIET;
    if (!spec.primary) spec.icon = ICON_NONE;
    ending->choices[ending->count] = choice;
    ending->buttons[ending->count++] = spec;
}

static void offer_restart(Ending *ending, const ScreenContext *ctx, const char *label) {
    if (!room_can_restart(ctx) || (current_race(ctx) && !race_is_in_progress_for_you(ctx))) return;
    offer(ending, DO_RESTART,
          (Button){"restart", label, .key = BIND_RESTART, .icon = ICON_RESTART});
}

static void offer_review(Ending *ending, const AssistState *assist, const ScreenContext *ctx,
                         const char *label) {
    if (assist->shows_review || !assist_is_available(ctx->room, ASSIST_REVIEW)) return;
    Button spec = assist_button(assist, ctx, ASSIST_REVIEW);
    spec.label = label;
    offer(ending, DO_REVIEW, spec);
}

static void offer_next(Ending *ending, const ScreenContext *ctx) {
    if (!ctx->frame->owns_room || !scene_picker_next(ctx->picker, &ending->next)) return;
    offer(ending, DO_NEXT, (Button){"next", _("Next puzzle"), .key = BIND_NEXT});
}

/* A win. */

/* Says why a win that could have been a record is not one, or that it is. */
static void describe_ranking(const ClientRoom *room, Buffer *out) {
    static const char *const unsaid[] = {"no_board", "assisted", "shown", "not_better", "too_low"};
    if (room->ranking.epoch != client_room_game(room)->epoch) return;
    for (size_t i = 0; i < COUNT_OF(unsaid); i++)
        if (strcmp(room->ranking.verdict, unsaid[i]) == 0) return;
    add_sentence(out, "%s", ranking_text(&room->ranking).text);
}

static const char *remark(const Rating *rating, const AssistState *assist,
                          const ScreenContext *ctx) {
    if (!rating->has_best)
        return assist->review_request.number ? _("Looking for the best possible…")
                                             : _("The best result here is not known.");
    if (rating->result > rating->best) return NULL;
    if (rating->was_helped) return _("Do it with no help for the third star.");
    return ctx->room->scene->kind->turn_based ? _("That is the best possible!") : _("Perfect!");
}

static void write_win(Ending *ending, const Rating *rating, const AssistState *assist,
                      const ScreenContext *ctx) {
    bool can_improve = rating->has_best && rating->result > rating->best;
    if (rating->was_shown) {
        buffer_append_text(&ending->heading, _("That is how it is done"));
        buffer_append_text(&ending->note, _("Solve it yourself to earn stars."));
        offer_restart(ending, ctx, _("Now you try"));
        offer_next(ending, ctx);
        if (can_improve) offer_review(ending, assist, ctx, _("What went wrong?"));
        return;
    }
    buffer_append_text(&ending->heading, _("Solved!"));
    if (rating->is_timed)
        buffer_printf(&ending->result,
                      ngettext("You took %u second.", "You took %u seconds.", rating->result),
                      rating->result);
    else
        describe_ending(ctx->room, ctx->frame->game, &ending->result);
    const char *said = remark(rating, assist, ctx);
    if (said && rating->stars > 0) buffer_append_text(&ending->note, said);
    ScoreText best = rating->is_timed ? duration_text(rating->best * TICKS_PER_SECOND)
                                      : cost_text(scene_cost_unit(ctx->room->scene), rating->best);
    if (can_improve) add_sentence(&ending->note, _("It can be done in %s."), best.text);
    /* On this window's own server there is nobody to be compared with. */
    if (ctx->session->kind != SESSION_PRIVATE) describe_ranking(ctx->room, &ending->note);

    snprintf(ending->retry_label, sizeof ending->retry_label, _("Try for %s"),
             rating->is_timed ? best.text : FORMAT("%u", rating->best));
    if (can_improve) offer_restart(ending, ctx, ending->retry_label);
    offer_next(ending, ctx);
    if (!can_improve) offer_restart(ending, ctx, _("Play again"));
    if (can_improve) offer_review(ending, assist, ctx, _("A clue for next time"));
}

/* A win in a class. */

/* The mark is the stored one, which may be of an earlier and better win. */
static void write_mark(Ending *ending, const ClientClass *state, const Assignment *assignment) {
    Mark mark = client_class_mark(state, state->status.you, assignment->id);
    if (!mark.is_solved) {
        buffer_append_text(&ending->note, _("Saving your mark…"));
        return;
    }
    Buffer text = {0};
    describe_mark(&mark, assignment, &text);
    buffer_printf(&ending->note, _("Your mark is saved: %s."), buffer_text(&text));
    buffer_free(&text);
    if (assignment->has_best_cost && mark.cost > assignment->best_cost)
        add_sentence(&ending->note, _("It can be done in %s."),
                     cost_text(assignment->unit, assignment->best_cost).text);
}

/* While the round runs, the pupil waits in the class for the next one. */
static void write_class_win(Ending *ending, const ScreenContext *ctx) {
    const Client *client = &ctx->session->client;
    const Assignment *assignment = joined_assignment(client),
                     *next = client_class_next_assignment(&client->class_state);
    buffer_append_text(&ending->heading, _("Solved!"));
    describe_ending(ctx->room, ctx->frame->game, &ending->result);
    if (!ctx->frame->may_play || !assignment) return;
    write_mark(ending, &client->class_state, assignment);
    if (next && next != assignment && assignment->stage != STAGE_RUNNING) {
        ending->next_assignment = next->id;
        offer(ending, DO_NEXT_ASSIGNMENT, (Button){"next", _("Next assignment"), .key = BIND_NEXT});
    }
    offer(ending, DO_BACK_TO_CLASS, (Button){.id = "back to class", _("Back to class")});
    offer_restart(ending, ctx, _("Play again"));
}

/* A loss, and the other endings. */

static void write_loss(Ending *ending, const AssistState *assist, const ScreenContext *ctx) {
    const ClientRoom *room = ctx->room;
    describe_ending(room, client_room_game(room), &ending->heading);
    if (room->hints.hint.is_known) {
        add_hint_source(assist, room, &ending->advice);
        add_hint_text(room->scene, &room->hints.hint, &ending->advice);
        offer(ending, DO_FOLLOW_HINT, hint_button(ctx));
    } else if (assist_is_available(room, ASSIST_UNDO)) {
        offer(ending, DO_UNDO,
              (Button){"take back", _("Undo"), .key = BIND_UNDO, .icon = ICON_UNDO});
    }
    offer_restart(ending, ctx, ending->count > 0 ? _("Start over") : _("Try again"));
    offer_review(ending, assist, ctx, _("What went wrong?"));
}

static void write_advice(Ending *ending, const AssistState *assist, const ClientRoom *room) {
    const Review *review = &room->hints.review;
    if (assist->shows_review && review->is_known) {
        add_review_text(room->scene, review, &ending->advice);
    } else if (assist_request_is_slow(&assist->hint_request) ||
               (assist->shows_review && assist_request_is_slow(&assist->review_request))) {
        add_sentence(&ending->advice, "%s", _("Thinking…"));
    } else if (assist->shows_review && assist->review_error.reason[0]) {
        add_sentence(&ending->advice, "%s", error_text(&assist->review_error).text);
    }
}

static void write_ending(Ending *ending, const EndCard *end, const AssistState *assist,
                         const ScreenContext *ctx) {
    const ClientRoom *room = ctx->room;
    const ClientMember *owner = client_room_find_member(room, room->owner);
    Status status = ctx->frame->game->status;
    if (status == STATUS_LOST) {
        write_loss(ending, assist, ctx);
    } else if (room->is_class_game) {
        write_class_win(ending, ctx);
    } else if (!current_race(ctx)) {
        write_win(ending, &end->rating, assist, ctx);
    } else {
        buffer_append_text(&ending->heading,
                           status == STATUS_WON ? _("Solved!") : _("Not finished"));
        offer_review(ending, assist, ctx, _("How did it go?"));
        if (ctx->frame->owns_room && ctx->frame->may_play && room->race.phase == PHASE_RUNNING)
            offer(ending, DO_END_ROUND, (Button){.id = "end round", _("End the round")});
    }
    if (current_race(ctx)) {
        race_describe_finish(ctx, &ending->heading, &ending->note);
        describe_ranking(room, &ending->note);
    } else if (owner && !ctx->frame->owns_room) {
        add_sentence(&ending->note, _("%s can restart the game."), owner->name);
    }
    if (ending->count > 0 && ending->choices[0] == DO_UNDO && !ctx->frame->game->assisted)
        add_sentence(&ending->note, "%s", _("Undo counts as help."));
    write_advice(ending, assist, room);
}

/* The card. */

static void text_rows(Ui *ui, Card *card, const Ending *ending, int stars, bool is_lost) {
    bool is_small = ui_is_small(ui);
    if (stars > 0) {
        Rect row = rect_cut_top(&card->rest, is_small ? SMALL_STARS : STARS, GAP / 2.0);
        stars_draw(ui, row, stars, MAX_STARS);
        ui_report_target(ui, FORMAT("stars %d", stars), row.x + row.width / 2,
                         row.y + row.height / 2);
    }
    card_text(ui, card, buffer_text(&ending->heading),
              (TextStyle){is_lost ? TEXT_BODY : TEXT_HEADING, COLOUR_TEXT, true, true,
                          .lines = MAX_LINES});
    if (ending->result.size > 0)
        card_long_text(
            ui, card, buffer_text(&ending->result),
            (TextStyle){is_small ? TEXT_SMALL : TEXT_BODY, COLOUR_TEXT, .centred = true});
    if (ending->note.size > 0)
        card_long_text(ui, card, buffer_text(&ending->note),
                       (TextStyle){TEXT_SMALL, COLOUR_DIM, .centred = true});
    if (ending->advice.size > 0)
        card_long_text(ui, card, buffer_text(&ending->advice),
                       (TextStyle){TEXT_SMALL, COLOUR_ACCENT, .centred = true});
}

static double label_width(Ui *ui, Button spec) {
    spec.key = BIND_NONE;
    return button_width(ui, spec);
}

/* The main button has a row, and the others share one. Returns the index of the one that was
 * pressed, or -1. */
static int button_rows(Ui *ui, Card *card, const Ending *ending) {
    int pressed = -1;
    double total = 0;
    for (size_t i = 1; i < ending->count; i++) total += label_width(ui, ending->buttons[i]);
    Rect row = {0};
    for (size_t i = 0; i < ending->count; i++) {
        if (i < 2) row = rect_cut_top(&card->rest, CONTROL_HEIGHT, GAP / 2.0);
        double share = i == 0 ? 1 : label_width(ui, ending->buttons[i]) / total;
        if (button(ui, rect_cut_left(&row, card->rest.width * share, 0), ending->buttons[i]))
            pressed = (int)i;
    }
    /* A quiet button has space of its own beneath its label. */
    card->rest.y += ending->count > 1 ? -GAP / 2.0 : GAP / 2.0;
    return pressed;
}

/* In a low window the buttons go beside the text, so that the card leaves the scene in sight. */
static Rect show_card(Ui *ui, const Ending *ending, int stars, bool is_lost, Rect bounds,
                      int *pressed) {
    bool is_split = ui_is_low(ui) && ending->count > 0 && bounds.width >= 2 * LOW_COLUMN;
    bounds = rect_centred(bounds, fmin(is_split ? LOW_WIDTH : WIDTH, bounds.width), bounds.height);
    Card card = panel_begin(ui, "end", bounds, ANCHOR_BOTTOM, is_split ? CORNER_RADIUS : PADDING);
    Card column = card;
    if (is_split) column.rest = rect_cut_right(&card.rest, LOW_COLUMN, PADDING);
    ui->section = SECTION_NEWS;
    card_scroll_begin(ui, &card);
    text_rows(ui, &card, ending, stars, is_lost);
    card_scroll_end(ui, &card);
    card.rest.y += is_split || ending->count == 0 ? 0 : GAP;
    ui->section = SECTION_ACTIONS;
    *pressed = button_rows(ui, is_split ? &column : &card, ending);
    card.rest.y = fmax(card.rest.y, column.rest.y);
    ui->section = SECTION_OTHER;
    return card_end(ui, &card);
}

/* A race's round may end before the game does. */
static bool is_over(const ScreenContext *ctx) {
    const ClientRace *race = current_race(ctx);
    return ctx->frame->game->status > STATUS_PAUSED ||
           (race && race->phase == PHASE_FINISHED && assist_is_offered(ctx->room, ASSIST_REVIEW));
}

void end_card_update(EndCard *end, const AssistState *assist, ScreenContext *ctx) {
    rating_update(&end->rating, ctx->room);
    /* The card waits a moment for the best result, so that its stars do not change at once. */
    bool is_waiting = !end->is_shown && assist->review_request.number &&
                      !assist_request_is_slow(&assist->review_request);
    end->is_shown = is_over(ctx) && !view_host_is_acting(ctx->host) && !is_waiting;
    if (end->is_shown) return;
    if (end->focus && ctx->ui->focus == end->focus) ui_focus(ctx->ui, NULL);
    end->focus = 0;
}

static void choose(const Ending *ending, Choice choice, AssistState *assist, GameDialogs *dialogs,
                   ScreenContext *ctx) {
    if (choice == DO_RESTART) game_dialogs_request_exit(dialogs, ctx, EXIT_RESTART);
    if (choice == DO_NEXT) scene_picker_play(ctx->picker, &ending->next);
    if (choice == DO_UNDO) assist_use(assist, ctx, ASSIST_UNDO);
    if (choice == DO_REVIEW) assist_use(assist, ctx, ASSIST_REVIEW);
    if (choice == DO_FOLLOW_HINT) hint_follow(ctx);
    if (choice == DO_END_ROUND) dialogs->open = DIALOG_END_ROUND;
    if (choice == DO_NEXT_ASSIGNMENT) dialogs->next_assignment = ending->next_assignment;
    if (choice == DO_NEXT_ASSIGNMENT || choice == DO_BACK_TO_CLASS)
        game_dialogs_request_exit(dialogs, ctx, EXIT_LEAVE);
}

Rect end_card_show(EndCard *end, AssistState *assist, GameDialogs *dialogs, ScreenContext *ctx,
                   Rect bounds) {
    Ui *ui = ctx->ui;
    if (!is_over(ctx)) return (Rect){0};
    Ending ending = {0};
    write_ending(&ending, end, assist, ctx);
    /* A gamepad has no pointer, so its A button gets the main choice. */
    if (end->is_shown && !end->focus && ending.buttons[0].primary && !ui->is_disabled &&
        ui->device == DEVICE_GAMEPAD)
        end->focus = ui->focus = ui_id(ending.buttons[0].id);
    int pressed;
    HiddenWidgets hidden = hide_widgets_if(ui, !end->is_shown);
    Rect frame = show_card(ui, &ending, current_race(ctx) ? 0 : end->rating.stars,
                           ctx->frame->game->status == STATUS_LOST, bounds, &pressed);
    show_widgets_again(ui, hidden);
    if (pressed >= 0) choose(&ending, ending.choices[pressed], assist, dialogs, ctx);
    buffer_free(&ending.heading);
    buffer_free(&ending.result);
    buffer_free(&ending.note);
    buffer_free(&ending.advice);
    return end->is_shown ? frame : (Rect){0};
}
