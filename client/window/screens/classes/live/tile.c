#include "client/window/screens/classes/live/tile.h"

#include "client/window/screens/classes/shared/page_text.h"
#include "client/window/screens/shared/board_grid.h"
#include "common/base/utf8.h"

#include <stdlib.h>

#define HAND_TILE 0xFFEDB8FFU
#define SOLVED_TILE 0xE4F3E4FFU

enum { MEDIUM_TILE = 220, LARGE_TILE = 360, MIN_PICTURE = 24, MAX_NAME_LINES = 4 };
/* From this long without progress, the time stands out. */
enum { STUCK_SECONDS = 60 };

/* What depends on the size of the tiles. */
typedef struct {
    double padding, name, note;
} TileStyle;

/* ---- Words ---- */

bool live_pupil_has_begun(const LivePupil *pupil) {
    return pupil->assignment && (pupil->presence == PRESENCE_PLAYING || pupil->attempts > 0);
}

static bool is_at_work(const LivePupil *pupil) {
    return pupil->presence == PRESENCE_PLAYING && !pupil->is_solved;
}

static ScoreText distance_text(const ClientClass *state, const LivePupil *pupil) {
    const Assignment *assignment = assignment_list_find(&state->assignments, pupil->assignment);
    bool has_unit = pupil->has_distance && assignment && assignment->unit != UNIT_NONE;
    ScoreText text;
    text_copy(text.text, sizeof text.text,
              FORMAT(_("%s to go"), has_unit ? cost_text(assignment->unit, pupil->distance).text
                                             : FORMAT("%u%%", 100 - pupil->percent)));
    return text;
}

/* Returns NULL for a pupil who is at work. */
static const char *standing_text(const LivePupil *pupil) {
    if (pupil->is_solved) return _("Solved");
    if (pupil->presence == PRESENCE_AWAY) return C_("a pupil", "Away");
    if (pupil->presence == PRESENCE_PLAYING) return NULL;
    return pupil->assignment && pupil->attempts == 0 ? _("Not started") : _("Not playing");
}

void live_pupil_describe(const ClientClass *state, const LivePupil *pupil, Buffer *out) {
    if (pupil->has_raised_hand) add_sentence(out, _("%s."), _("Hand up"));
    if (standing_text(pupil)) add_sentence(out, _("%s."), standing_text(pupil));
    if (!pupil->is_solved && live_pupil_has_begun(pupil))
        add_sentence(out, _("%s."), distance_text(state, pupil).text);
    if (is_at_work(pupil))
        add_sentence(out, _("Time since the last progress: %s."),
                     clock_text(pupil->stalled_seconds).text);
    if (pupil->losses > 0)
        add_sentence(out, ngettext("Lost %u time.", "Lost %u times.", pupil->losses),
                     pupil->losses);
}

/* ---- The picture ---- */

void live_board_draw(ScreenContext *ctx, AssignmentScenes *scenes, Rect box,
                     const LivePupil *pupil) {
    Scene *scene = pupil->view_size > 0
                       ? assignment_scenes_get(scenes, ctx->session, pupil->assignment)
                       : NULL;
    void *state = scene ? calloc(1, scene->kind->state_size) : NULL;
    if (!state) return;
    scene->kind->init_state(scene->spec, state);
    Stream view = stream_reader((Bytes){pupil->view, pupil->view_size});
    scene_stream_view(scene, state, &view);
    if (stream_ok(&view) && view_host_draw_mini(ctx->host, scene, state, ctx->ui, box))
        ui_report_area(ctx->ui, "pictures", box);
    free(state);
}

/* A game that has no small board has its title, and a bar of its progress. */
static void draw_progress(ScreenContext *ctx, Rect box, const LivePupil *pupil, TileStyle sizes) {
    Ui *ui = ctx->ui;
    Rect bar = rect_cut_bottom(&box, sizes.padding + 2, 0);
    ui_box(ui, bar, COLOUR_BORDER, bar.height / 2);
    bar.width *= pupil->is_solved ? 1 : pupil->percent / 100.0;
    if (bar.width > 0) ui_box(ui, bar, COLOUR_ACCENT, fmin(bar.height, bar.width) / 2);
    const Assignment *assignment =
        assignment_list_find(&ctx->session->client.class_state.assignments, pupil->assignment);
    TextStyle style = dim_style(sizes.note, (int)(box.height / (sizes.note * 1.4)));
    if (assignment && style.lines > 0)
        ui_label(ui, box, translate_scene_text(assignment->title), style);
}

/* Cuts its width off the right of the name's row. */
static void draw_hand(Ui *ui, Rect *row, TileStyle sizes) {
    double size = sizes.name * 1.6;
    Rect disc = rect_cut_right(row, size - 2, 2);
    disc.width = disc.height = size;
    ui_box(ui, disc, GOLD, size / 2);
    icon_draw(ui, ICON_HAND, rect_grown(disc, -size / 7), COLOUR_TEXT);
}

/* ---- The tile ---- */

static void draw_notes(ScreenContext *ctx, Rect *rest, const LivePupil *pupil, TileStyle sizes) {
    Ui *ui = ctx->ui;
    double height = ceil(sizes.note * 1.3);
    Rect second = rect_cut_bottom(rest, height, 0), first = rect_cut_bottom(rest, height, 2);
    ScoreText distance = distance_text(&ctx->session->client.class_state, pupil);
    const char *standing = standing_text(pupil);
    uint32_t colour = pupil->is_solved ? COLOUR_GOOD : standing ? COLOUR_DIM : COLOUR_TEXT;
    icon_label(ui, &first, pupil->is_solved ? ICON_CHECK : ICON_NONE,
               standing ? standing : distance.text,
               (TextStyle){sizes.note, colour, .bold = pupil->is_solved});
    if (is_at_work(pupil))
        icon_label(ui, &second, ICON_CLOCK, clock_text(pupil->stalled_seconds).text,
                   pupil->stalled_seconds >= STUCK_SECONDS ? bold_style(sizes.note, COLOUR_BAD)
                                                           : dim_style(sizes.note, 1));
    if (pupil->losses > 0)
        icon_label(ui, &second, ICON_NONE,
                   FORMAT(ngettext("%u loss", "%u losses", pupil->losses), pupil->losses),
                   (TextStyle){sizes.note, .colour = pupil->is_solved ? COLOUR_DIM : COLOUR_BAD});
    else if (standing && !pupil->is_solved && live_pupil_has_begun(pupil))
        ui_label(ui, second, distance.text, dim_style(sizes.note, 1));
}

static void draw_background(Ui *ui, Rect box, const LivePupil *pupil) {
    uint32_t colour = pupil->has_raised_hand                ? HAND_TILE
                      : pupil->is_solved                    ? SOLVED_TILE
                      : pupil->presence == PRESENCE_PLAYING ? WHITE
                      : pupil->presence == PRESENCE_HERE    ? COLOUR_CARD
                                                            : COLOUR_BUTTON;
    bool is_hovered = ui_is_hovered(ui, box) && ui->device != DEVICE_TOUCH;
    ui_box(ui, box, colour, CORNER_RADIUS);
    ui_shape(ui, (Shape2d){box,
                           is_hovered               ? COLOUR_ACCENT
                           : pupil->has_raised_hand ? GOLD
                                                    : COLOUR_BORDER,
                           CORNER_RADIUS, .outline = is_hovered || pupil->has_raised_hand ? 2 : 1});
}

static void draw_tile(ScreenContext *ctx, AssignmentScenes *scenes, Rect box,
                      const LivePupil *pupil, const char *name) {
    Ui *ui = ctx->ui;
    double width = fmin(box.width, box.height * WIDEST_BOARD);
    TileStyle sizes = width >= LARGE_TILE    ? (TileStyle){12, TEXT_HEADING, TEXT_BODY}
                      : width >= MEDIUM_TILE ? (TileStyle){8, TEXT_BODY, TEXT_SMALL}
                                             : (TileStyle){6, TEXT_SMALL, TEXT_TINY};
    draw_background(ui, box, pupil);
    Rect rest = rect_centred(box, box.width - 2 * sizes.padding, box.height - sizes.padding);
    draw_notes(ctx, &rest, pupil, sizes);
    Rect row = rest;
    if (pupil->has_raised_hand) draw_hand(ui, &row, sizes);
    TextStyle style = fitted_style(ui, name, bold_style(sizes.name, COLOUR_TEXT), row.width,
                                   (int)fmin(rest.height / (TEXT_TINY * 1.4), MAX_NAME_LINES));
    rect_cut_top(&rest, fmax(ui_text(ui, row, name, style), sizes.name * 1.4), 2);
    if (rest.height < MIN_PICTURE || !live_pupil_has_begun(pupil)) return;
    if (pupil->view_size > 0)
        live_board_draw(ctx, scenes, rest, pupil);
    else
        draw_progress(ctx, rest, pupil, sizes);
}

bool live_tile(ScreenContext *ctx, AssignmentScenes *scenes, Rect box, const LivePupil *pupil) {
    Ui *ui = ctx->ui;
    const ClientClass *state = &ctx->session->client.class_state;
    Nickname name = projected_name(state, pupil->pupil);
    if (scroll_is_near_view(ui, box)) draw_tile(ctx, scenes, box, pupil, name.text);
    Buffer spoken = {0};
    add_sentence(&spoken, _("%s."), name.text);
    live_pupil_describe(state, pupil, &spoken);
    bool is_pressed =
        control_is_pressed(ui, (Widget){WIDGET_BUTTON, box, FORMAT("tile %u", pupil->pupil),
                                        .label = buffer_text(&spoken)});
    buffer_free(&spoken);
    return is_pressed;
}
