#include "client/window/screens/classes/teacher/add_pupils_dialog.h"

#include "client/window/screens/classes/teacher/parts.h"
#include "client/window/session/class_session.h"
#include "common/text/unicode.h"

#include <stdlib.h>
#include <string.h>

enum { WIDTH = 520, ROW_HEIGHT = 56, BAD_ROW_HEIGHT = 96, MIN_HEIGHT_TO_PIN = 340 };

static const char FIELD[] = "pupil names";

void add_pupils_dialog_open(ScreenContext *ctx) {
    ui_focus(ctx->ui, FIELD);
}

void add_pupils_dialog_free(AddPupilsDialog *dialog) {
    free(dialog->names.items);
    *dialog = (AddPupilsDialog){0};
}

/* ---- The list of names ---- */

/* The tabs between a spreadsheet's columns become spaces. A blank line adds nothing. */
static bool list_name(AddPupilsDialog *dialog, Bytes line, Error *err) {
    Buffer clean = {0};
    text_clean_line(&clean, line);
    DraftName name;
    name.is_valid = name_parse(buffer_bytes(&clean), "", &(Name){0}, &(Error){0});
    text_copy(name.text, sizeof name.text, buffer_text(&clean));
    buffer_free(&clean);
    if (!text_is_visible(bytes_of_text(name.text))) return true;
    if (dialog->names.count == MAX_PUPILS)
        return error_set(err, REASON_CLASS_FULL, N_("That is more names than a class can have."));
    return LIST_PUSH(dialog->names, name) || error_out_of_memory(err);
}

/* Lists every line, or else sets the session's error and lists none. */
static bool list_names(AddPupilsDialog *dialog, ScreenContext *ctx, const char *text) {
    size_t old_count = dialog->names.count;
    Error err;
    bool are_listed = true;
    for (size_t size; are_listed && *text; text += size + (text[size] != 0)) {
        size = strcspn(text, "\r\n");
        are_listed = list_name(dialog, (Bytes){(const uint8_t *)text, size}, &err);
    }
    if (!are_listed) dialog->names.count = old_count;
    session_set_error(ctx->session, are_listed ? NULL : &err);
    dialog->name_to_reveal = dialog->names.count;
    return are_listed;
}

static bool list_typed_name(AddPupilsDialog *dialog, ScreenContext *ctx) {
    if (!list_names(dialog, ctx, dialog->field.text)) return false;
    field_set(&dialog->field, "");
    return true;
}

/* Moves a name back into the field, to be corrected. */
static void edit_name(AddPupilsDialog *dialog, ScreenContext *ctx, size_t index) {
    DraftName name = dialog->names.items[index];
    LIST_REMOVE(dialog->names, index);
    list_typed_name(dialog, ctx);
    field_set(&dialog->field, name.text);
    dialog->name_to_reveal = 0;
    ui_focus(ctx->ui, FIELD);
}

/* ---- The request ---- */

static void send_names(AddPupilsDialog *dialog, ScreenContext *ctx) {
    if (!list_typed_name(dialog, ctx)) return;
    Buffer lines = {0};
    Error err = {0};
    if (dialog->names.count == 0) error_set(&err, REASON_BAD_NAME, N_("Type a name first."));
    for (size_t i = 0; i < dialog->names.count && !err.reason[0]; i++) {
        buffer_printf(&lines, "%s\n", dialog->names.items[i].text);
        if (dialog->names.items[i].is_valid) continue;
        dialog->name_to_reveal = i + 1;
        error_set(&err, REASON_BAD_NAME, N_("Correct or remove the names that are marked in red."));
    }
    if (lines.failed) error_out_of_memory(&err);
    if (err.reason[0])
        session_set_error(ctx->session, &err);
    else
        dialog->request =
            request_once(ctx, &(Message){MSG_ADD_PUPILS, .add_pupils = {buffer_bytes(&lines)}});
    dialog->sent_count = dialog->names.count;
    buffer_free(&lines);
}

bool add_pupils_dialog_poll(AddPupilsDialog *dialog, const ScreenContext *ctx) {
    if (!request_has_succeeded(ctx, &dialog->request)) return false;
    while (dialog->sent_count > 0) LIST_REMOVE(dialog->names, --dialog->sent_count);
    return dialog->names.count == 0 && !dialog->field.text[0];
}

/* ---- The dialog ---- */

static bool is_sending(const ScreenContext *ctx) {
    return client_class_is_asking(&ctx->session->client, MSG_ADD_PUPILS);
}

/* Returns true if Enter is pressed in the empty field. */
static bool field_row(AddPupilsDialog *dialog, ScreenContext *ctx, Card *card) {
    Buffer pasted = {0};
    bool is_entered =
        menu_field(ctx->ui, card, _("Type a name and press Enter, or paste a column of names"),
                   &dialog->field, (TextFieldDef){FIELD, "", MAX_TYPED, .pasted_lines = &pasted});
    if (pasted.size > 0) list_names(dialog, ctx, buffer_text(&pasted));
    buffer_free(&pasted);
    if (!is_entered || !dialog->field.text[0]) return is_entered;
    list_typed_name(dialog, ctx);
    return false;
}

static void name_row(AddPupilsDialog *dialog, ScreenContext *ctx, Rect box, size_t index) {
    const DraftName *name = &dialog->names.items[index];
    const char *fault =
        FORMAT(_("A name needs 1 to %d letters. Press it to correct it."), MAX_NAME_CHARACTERS);
    Rect end;
    bool edits = list_row(ctx->ui, box,
                          (ListRow){FORMAT("edit name %zu", index + 1), name->text,
                                    name->is_valid ? "" : fault, COLOUR_BAD, CONTROL_HEIGHT},
                          &end);
    bool removes = button(ctx->ui, end,
                          (Button){FORMAT("remove name %zu", index + 1), _("Remove"),
                                   .spoken = FORMAT(_("Remove %s"), name->text), .icon = ICON_CLOSE,
                                   .look = LOOK_BARE_ICON});
    if (is_sending(ctx)) return;
    if (edits) edit_name(dialog, ctx, index);
    if (removes) LIST_REMOVE(dialog->names, index);
}

static void name_rows(AddPupilsDialog *dialog, ScreenContext *ctx, Card *card, bool may_scroll) {
    Ui *ui = ctx->ui;
    for (size_t i = 0; i < dialog->names.count; i++) {
        Rect box = rect_cut_top(
            &card->rest, dialog->names.items[i].is_valid ? ROW_HEIGHT : BAD_ROW_HEIGHT, GAP / 2.0);
        if (may_scroll && i + 1 == dialog->name_to_reveal) scroll_reveal(ui, &card->scroll, box);
        if (scroll_is_near_view(ui, box)) name_row(dialog, ctx, box, i);
    }
    /* The dialog's height follows its rows a pass later. */
    if (!ui->is_unsettled && ui->is_draw_only) dialog->name_to_reveal = 0;
}

bool add_pupils_dialog_show(AddPupilsDialog *dialog, ScreenContext *ctx) {
    Ui *ui = ctx->ui;
    /* Above an on-screen keyboard there is no room for rows that stay put. */
    bool is_pinned = ui->safe.height >= MIN_HEIGHT_TO_PIN;
    Card card = dialog_begin(ui, (DialogDef){_("Add pupils"), WIDTH, .has_fixed_rows = is_pinned,
                                             .keeps_its_top = true});
    bool sends = field_row(dialog, ctx, &card);
    menu_error(ctx, &card);
    if (is_pinned) card_scroll_begin(ui, &card);
    name_rows(dialog, ctx, &card, is_pinned);
    if (is_pinned) card_scroll_end(ui, &card);
    size_t count = dialog->names.count + (dialog->field.text[0] != 0);
    const char *label = FORMAT(ngettext("Add %zu pupil", "Add %zu pupils", count), count);
    sends |= button(ui, card_row(&card, CONTROL_HEIGHT),
                    (Button){"add names", count > 0 ? label : _("Add pupils"), true,
                             .dimmed = count == 0 || is_sending(ctx)});
    if (sends && !is_sending(ctx)) send_names(dialog, ctx);
    return dialog_end(ui, &card);
}
