#include "client/window/screens/game/notes.h"

#include "client/window/screens/game/advice.h"

enum { MAX_WIDTH = 560, NOTE_PADDING = 6, TEXT_END = 10 };
enum { UNDO_RESTART_MS = 8000 };

typedef struct {
    const char *text;
    uint32_t background; /* for white text; 0 for an ordinary card */
    Button button;       /* there is none without an id */
    bool was_pressed;
} Note;

static Rect show_note(Ui *ui, Note *note, NotePlace place) {
    bool is_small = ui_is_small(ui);
    TextStyle style = {is_small ? TEXT_SMALL : TEXT_BODY, note->background ? WHITE : COLOUR_TEXT,
                       .centred = !note->button.id, .lines = MAX_LINES};
    double button_space = note->button.id ? button_width(ui, note->button) + GAP : 0;
    double around = 2 * (NOTE_PADDING + TEXT_END) + button_space;
    double max_width = fmin(place.bounds.width, MAX_WIDTH) - around;
    Rect words = ui_measure(ui, note->text, style, max_width);
    double height = fmax(words.height, CONTROL_HEIGHT - (note->button.id ? 0 : 2 * NOTE_PADDING));
    Rect frame = rect_centred(place.bounds, ceil(words.width) + around, height + 2 * NOTE_PADDING);
    frame.y =
        place.bounds.y + (place.anchor == ANCHOR_BOTTOM ? place.bounds.height - frame.height : 0);

    Card card = card_begin(ui, frame.x, frame.y, frame.width, NOTE_PADDING);
    if (note->background) ui_box(ui, frame, note->background, CARD_CORNER);
    Rect row = card_row(&card, height);
    Rect text = {row.x + TEXT_END, row.y, max_width, height};
    if (style.centred) text = rect_centred(row, max_width, height);
    ui_label(ui, text, note->text, style);
    Rect box = rect_centred(rect_cut_right(&row, button_space, 0), button_space, CONTROL_HEIGHT);
    note->was_pressed = note->button.id && button(ui, box, note->button);
    return card_end(ui, &card);
}

Rect error_note(ScreenContext *ctx, NotePlace place) {
    if (!session_has_recent_error(ctx->session) || ctx->ui->is_disabled) return (Rect){0};
    ErrorText error = error_text(&ctx->session->error);
    return show_note(ctx->ui, &(Note){error.text, .background = COLOUR_BAD}, place);
}

void error_over_dialog(ScreenContext *ctx) {
    Ui *ui = ctx->ui;
    if (!session_has_recent_error(ctx->session)) return;
    Rect bounds = ui_bounds(ui);
    ui->section = SECTION_NEWS;
    tooltip(ui, bounds.x + bounds.width / 2, bounds.y + bounds.height,
            error_text(&ctx->session->error).text, COLOUR_BAD, TEXT_BODY);
    ui->section = SECTION_OTHER;
}

Rect tip_note(Ui *ui, const char *text, NotePlace place) {
    if (!text) return (Rect){0};
    return show_note(ui, &(Note){WITH_KEYS(ui, text), .background = COLOUR_TEXT}, place);
}

static Rect hint_note(const AssistState *assist, ScreenContext *ctx, NotePlace place) {
    Buffer text = {0};
    add_hint_source(assist, ctx->room, &text);
    add_hint_text(ctx->room->scene, &ctx->room->hints.hint, &text);
    Note note = {buffer_text(&text), .button = hint_button(ctx)};
    Rect frame = show_note(ctx->ui, &note, place);
    buffer_free(&text);
    if (note.was_pressed) hint_follow(ctx);
    return frame;
}

static Rect showing_note(AssistState *assist, ScreenContext *ctx, NotePlace place) {
    Note note = {.text = _("Watch how it is done.")};
    if (assist_is_offered(ctx->room, ASSIST_SHOW))
        note.button = (Button){"stop", _("Stop"), .key = BIND_SHOW};
    Rect frame = show_note(ctx->ui, &note, place);
    if (note.was_pressed) assist_use(assist, ctx, ASSIST_SHOW);
    return frame;
}

/* If no turn has been made or undone, then all that can be undone is a restart. */
static bool can_undo_restart(const AssistState *assist, const ScreenContext *ctx) {
    const ClientGame *game = client_room_game(ctx->room);
    return assist->follows_unfinished_game && assist_is_available(ctx->room, ASSIST_UNDO) &&
           (ctx->room->mode == MODE_RACE || ctx->room->is_class_game ||
            ctx->room->owner == ctx->room->you) &&
           game->redos == 0 && ctx->room->scene->kind->turn_based->turn_count(game->state) == 0 &&
           platform_now_ms() - assist->started_ms < UNDO_RESTART_MS;
}

bool assist_note_has_button(const ScreenContext *ctx) {
    const ClientGame *game = ctx->frame->game;
    return game->status == STATUS_PLAYING && (game->showing || ctx->room->hints.hint.is_known);
}

Rect assist_note(AssistState *assist, ScreenContext *ctx, NotePlace place) {
    const ClientGame *game = client_room_game(ctx->room);
    if (game->status != STATUS_PLAYING) return (Rect){0};
    if (game->showing) return showing_note(assist, ctx, place);
    if (ctx->room->hints.hint.is_known) return hint_note(assist, ctx, place);
    const char *text = assist_request_is_slow(&assist->hint_request) ? _("Thinking…")
                       : can_undo_restart(assist, ctx) ? _("You started again. Undo takes it back.")
                                                       : NULL;
    return text ? show_note(ctx->ui, &(Note){.text = text}, place) : (Rect){0};
}
