#include "client/window/screens/classes/teacher/lesson_draft.h"

#include "client/core/text/typed_number.h"
#include "client/window/screens/classes/teacher/due_date_field.h"
#include "client/window/screens/classes/teacher/parts.h"
#include "client/window/session/class_session.h"
#include "common/base/utf8.h"
#include "common/catalog/scene_open.h"

#include <stdlib.h>
#include <string.h>

enum { WIDTH = 640, ROW_HEIGHT = 56, MAX_READY_SCENES = 3, MAX_MINUTES_BYTES = 16 };

static const char MINUTES_FIELD[] = "minutes", USUAL_MINUTES[] = "5";

/* These are the live rounds of the lessons in docs/lessons. */
static const struct {
    const char *id, *title, *minutes;
    const char *scenes[MAX_READY_SCENES];
} READY_LESSONS[] = {
    {"ready rivers",
     N_("River crossings"),
     "7",
     {"wolf-goat-cabbage", "heavy-family", "soldiers-and-boys"}},
    {"ready search",
     N_("Searching for solutions"),
     "8",
     {"priests-and-devils", "four-priests", "bridge-and-torch"}},
    {"ready projectiles", N_("Projectile motion"), "15", {"over-the-wall", "castle-siege"}},
};

void lesson_draft_open(LessonDraft *draft, ScreenContext *ctx) {
    draft->is_open = true;
    if (!draft->minutes.text[0]) field_set(&draft->minutes, USUAL_MINUTES);
    session_set_error(ctx->session, NULL);
}

void lesson_draft_free(LessonDraft *draft) {
    free(draft->scenes.items);
    *draft = (LessonDraft){0};
}

static bool is_sending(const ScreenContext *ctx) {
    return client_class_is_asking(&ctx->session->client, MSG_ASSIGN);
}

/* ---- The scenes ---- */

static void find_title(const RoomList *listed, DraftScene *entry) {
    const SceneChoice *choice = &entry->choice;
    size_t index = room_list_scene_index(listed, choice->name);
    if (!choice->is_file && index < listed->scenes.count) {
        text_copy(entry->title, sizeof entry->title, listed->scenes.items[index].title);
        return;
    }
    ErrorList errors = {0};
    Scene *scene = scene_open(choice->name, &errors);
    text_copy(entry->title, sizeof entry->title, scene ? scene->title : choice->name);
    scene_release(scene);
    buffer_free(&errors.lines);
}

void lesson_draft_add(LessonDraft *draft, ScreenContext *ctx, const SceneChoice *choice) {
    DraftScene entry = {.choice = *choice};
    find_title(&ctx->session->client.room_list, &entry);
    Error err;
    bool is_added = LIST_PUSH(draft->scenes, entry) || error_out_of_memory(&err);
    session_set_error(ctx->session, is_added ? NULL : &err);
}

void lesson_draft_offer_ready(LessonDraft *draft, ScreenContext *ctx, Card *card) {
    Button buttons[COUNT_OF(READY_LESSONS)];
    for (size_t i = 0; i < COUNT_OF(buttons); i++)
        buttons[i] = (Button){READY_LESSONS[i].id, .label = _(READY_LESSONS[i].title)};
    card_text(ctx->ui, card, _("Or begin with a ready lesson:"), dim_style(TEXT_SMALL, 2));
    int pressed = card_buttons(ctx->ui, card, buttons, COUNT_OF(buttons));
    if (pressed < 0) return;
    lesson_draft_open(draft, ctx);
    draft->is_live = true;
    field_set(&draft->minutes, READY_LESSONS[pressed].minutes);
    draft->has_shifted = !draft->has_shifted;
    for (size_t i = 0; i < MAX_READY_SCENES && READY_LESSONS[pressed].scenes[i]; i++) {
        SceneChoice choice = {0};
        text_copy(choice.name, sizeof choice.name, READY_LESSONS[pressed].scenes[i]);
        lesson_draft_add(draft, ctx, &choice);
    }
}

static bool icon_is_pressed(Ui *ui, Rect *row, Button spec, const char *title) {
    spec.spoken = FORMAT("%s: %s", spec.label, title);
    spec.look = LOOK_BARE_ICON;
    return button(ui, rect_cut_left(row, CONTROL_HEIGHT, 0), spec) && !spec.dimmed;
}

/* The keyboard focus goes with the scene, so that a key can move it several places. */
static void move_scene(LessonDraft *draft, Ui *ui, size_t from, size_t to) {
    DraftScene moved = draft->scenes.items[from];
    draft->scenes.items[from] = draft->scenes.items[to];
    draft->scenes.items[to] = moved;
    if (ui->focus) ui_focus(ui, FORMAT("%s %zu", to < from ? "earlier" : "later", to + 1));
}

static void scene_row(LessonDraft *draft, ScreenContext *ctx, Rect box, size_t index) {
    Ui *ui = ctx->ui;
    size_t number = index + 1;
    const char *title = translate_scene_text(draft->scenes.items[index].title);
    Rect end;
    list_row(
        ui, box,
        (ListRow){NULL, FORMAT("%zu. %s", number, title), "", .buttons_width = 3 * CONTROL_HEIGHT},
        &end);
    Button earlier = {FORMAT("earlier %zu", number), _("Move up"), .dimmed = index == 0,
                      .icon = ICON_UP},
           later = {FORMAT("later %zu", number), _("Move down"),
                    .dimmed = number == draft->scenes.count, .icon = ICON_DOWN},
           drop = {FORMAT("remove scene %zu", number), _("Remove"), .icon = ICON_CLOSE};
    bool goes_up = icon_is_pressed(ui, &end, earlier, title);
    bool goes_down = icon_is_pressed(ui, &end, later, title);
    bool is_removed = icon_is_pressed(ui, &end, drop, title);
    if (is_sending(ctx) || !(goes_up || goes_down || is_removed)) return;
    if (is_removed)
        LIST_REMOVE(draft->scenes, index);
    else
        move_scene(draft, ui, index, goes_up ? index - 1 : index + 1);
    draft->has_shifted = !draft->has_shifted;
    ui->is_unsettled = true;
}

static void scene_rows(LessonDraft *draft, ScreenContext *ctx, Card *card) {
    Ui *ui = ctx->ui;
    for (size_t i = 0; i < draft->scenes.count; i++) {
        Rect box = card_row(card, ROW_HEIGHT);
        if (scroll_is_near_view(ui, box)) scene_row(draft, ctx, box, i);
    }
    size_t count = draft->scenes.count;
    const SceneChoice *last = count > 0 ? &draft->scenes.items[count - 1].choice : NULL;
    if (button(ui, card_row(card, CONTROL_HEIGHT),
               (Button){"add scene", _("Add a puzzle"), count == 0, .icon = ICON_PLUS}) &&
        !is_sending(ctx))
        scene_picker_open(ctx->picker, last && !last->is_file ? last->name : "");
    ctx->shows_maker |= button(ui, card_row(card, CONTROL_HEIGHT),
                               (Button){"make", _("Make a puzzle"), .icon = ICON_PENCIL}) &&
                        !is_sending(ctx);
    if (count == 0) lesson_draft_offer_ready(draft, ctx, card);
}

/* ---- Homework or rounds ---- */

/* Returns true when Enter is pressed in a field. */
static bool kind_rows(LessonDraft *draft, Ui *ui, Card *card) {
    Rect row = rect_cut_top(&card->rest, CONTROL_HEIGHT, GAP / 2.0);
    if (button(ui, rect_cut_left(&row, (row.width - GAP) / 2, GAP),
               (Button){"homework", _("Homework"), .is_chosen = !draft->is_live,
                        .icon = draft->is_live ? ICON_HOME : ICON_CHECK}))
        draft->is_live = false;
    if (button(ui, row,
               (Button){"live rounds", _("Live rounds"), .is_chosen = draft->is_live,
                        .icon = draft->is_live ? ICON_CHECK : ICON_FLAG}))
        draft->is_live = true;
    card_text(ui, card,
              draft->is_live ? _("You start each round, and everyone plays it at once.")
                             : _("Pupils see it now, and each does it in their own time."),
              dim_style(TEXT_SMALL, 2));
    card_row(card, 0);
    if (!draft->is_live) return due_date_rows(ui, card, &draft->due);
    return menu_field(ui, card, _("Minutes for each round"), &draft->minutes,
                      (TextFieldDef){MINUTES_FIELD, "", MAX_MINUTES_BYTES, .is_number = true});
}

static bool read_seconds(const LessonDraft *draft, ScreenContext *ctx, uint32_t *seconds) {
    _Static_assert(MAX_ROUND_SECONDS == 240 * 60, "the error names the limit");
    double minutes = 0;
    typed_number_read(draft->minutes.text, &(NumberWord){0}, &minutes);
    if (minutes >= 0.5 && minutes * 60 <= MAX_ROUND_SECONDS) {
        *seconds = (uint32_t)lround(minutes * 60);
        return true;
    }
    Error err;
    error_set(&err, REASON_BAD_COMMAND, N_("A round lasts from 0.5 to 240 minutes."));
    session_set_error(ctx->session, &err);
    ui_focus(ctx->ui, MINUTES_FIELD);
    return false;
}

/* ---- The request ---- */

static void send_draft(LessonDraft *draft, ScreenContext *ctx) {
    uint32_t due = 0, seconds = 0;
    if (draft->is_live ? !read_seconds(draft, ctx, &seconds)
                       : !due_date_field_read(ctx, &draft->due, false, &due))
        return;
    size_t count = draft->scenes.count;
    LessonSceneDef *defs = count > 0 ? calloc(count, sizeof *defs) : NULL;
    Error err = {0};
    if (count == 0)
        error_set(&err, REASON_BAD_COMMAND, N_("Add a puzzle first."));
    else if (!defs)
        error_out_of_memory(&err);
    session_set_error(ctx->session, &err);
    if (!defs) return;
    for (size_t i = 0; i < count; i++) {
        const SceneChoice *choice = &draft->scenes.items[i].choice;
        defs[i] = (LessonSceneDef){choice->name, !choice->is_file};
    }
    draft->request = session_assign(ctx->session, defs, count, due, seconds);
    free(defs);
}

void lesson_draft_poll(LessonDraft *draft, const ScreenContext *ctx) {
    if (request_has_succeeded(ctx, &draft->request)) lesson_draft_free(draft);
}

/* ---- The page ---- */

/* The button that gives the lesson stays in sight, beside the title. Returns true if it is pressed.
 */
static bool title_row(LessonDraft *draft, ScreenContext *ctx, Rect row) {
    Ui *ui = ctx->ui;
    Button back = {"back", _("Back to the lessons"), .icon = ICON_CLOSE, .look = LOOK_BARE_ICON};
    Button give = {"assign", is_sending(ctx) ? _("One moment…") : _("Assign"), true,
                   .dimmed = draft->scenes.count == 0 || is_sending(ctx)};
    if (button(ui, rect_cut_left(&row, CONTROL_HEIGHT, 0), back)) draft->is_open = false;
    Rect end = rect_cut_right(&row, button_width(ui, give) + 2 * GAP, GAP);
    ui_label(ui, row, _("New lesson"), heading_style(TEXT_BODY, COLOUR_TEXT));
    return button(ui, end, give);
}

void lesson_draft_show(LessonDraft *draft, ScreenContext *ctx, Rect area) {
    Ui *ui = ctx->ui;
    area = column_of(area, WIDTH);
    bool sends = title_row(draft, ctx, rect_cut_top(&area, CONTROL_HEIGHT, GAP));
    Card card = scrolling_rows_begin(ui, "lesson draft", area);
    scene_rows(draft, ctx, &card);
    card_row(&card, GAP);
    sends |= kind_rows(draft, ui, &card);
    scrolling_rows_end(ui, &card);
    if (sends && !is_sending(ctx)) send_draft(draft, ctx);
    if (ui_key(ui, KEY_ESCAPE)) draft->is_open = false;
    SceneChoice choice;
    if (scene_picker_show(ctx->picker, &choice)) lesson_draft_add(draft, ctx, &choice);
}
