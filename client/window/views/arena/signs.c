#include "client/window/views/arena/signs.h"

#include "client/window/ui/labels.h"
#include "common/kinds/arena/text.h"

WorldLabels signs_begin_labels(const ArenaView *view, const ViewFrame *frame, const Ui *ui) {
    WorldLabels labels = {.camera = view->camera};
    if (!touch_controls_are_shown(frame, ui)) return labels;
    double top = touch_controls_top(ui), size = ui->height - top;
    labels.taken[labels.count++] = (Rect){ui->safe.x, top, size, size};
    if (arena_view_abilities(view, frame).can_jump)
        labels.taken[labels.count++] = (Rect){ui->safe.x + ui->safe.width - size, top, size, size};
    return labels;
}

const char *piece_label(const ArenaSpec *spec, PieceType type, const Piece *piece) {
    static const char *const for_players[] = {
        [PAD_STAY] = N_("Finish"), [PAD_STOP] = N_("Stop here")};
    static const char *const for_bodies[][BALLS_AND_CRATES + 1] = {
        [PAD_STAY] = {N_("Ball here"), N_("Crate here"), N_("Ball or crate here")},
        [PAD_TOUCH] = {N_("Roll a ball through"), N_("Push a crate through"),
                       N_("Push a ball or crate through")},
        [PAD_STOP] = {N_("Stop a ball here"), N_("Stop a crate here"),
                      N_("Stop a ball or crate here")},
    };
    static const char *const for_plates[] = {N_("Balls only"), N_("Crates only"),
                                             N_("Balls and crates only")};
    static const char *const for_any[] = {N_("Ball or player"), N_("Crate or player"),
                                          N_("Put anything here")};
    if (type == PIECE_PLATE && piece->by == BY_BODY) return for_plates[arena_body_kinds(spec)];
    if (type == PIECE_PLATE) return piece->by == BY_PLAYER ? N_("Players only") : NULL;
    if (piece->by == BY_BODY) return for_bodies[piece->needs][arena_body_kinds(spec)];
    if (piece->by == BY_ANY && piece->needs == PAD_STAY) return for_any[arena_body_kinds(spec)];
    return for_players[piece->needs];
}

/* The arrow towards a goal. */

enum { BADGE_SIZE = 32, ARROW_SIZE = 16 };

/* A player who is within this many metres of a goal's edge has found it. */
static const double FOUND_DISTANCE = 2;

static bool is_on_screen(const Camera *camera, const Ui *ui, Vec3 point) {
    vec2s at;
    return world_to_screen(camera, ui, v3_from_vec(point), &at) &&
           rect_contains(ui->safe, at.x, at.y);
}

/* Returns the nearest gem or pad that is still to do, or NULL if one of them needs no arrow. A pad
 * counts only once the gems have been found, since a gem may be the key to its door. */
static const Piece *off_screen_goal(const ArenaView *view, const ArenaProgress *progress,
                                    Vec3 player, const Ui *ui) {
    const Piece *nearest = NULL;
    uint32_t gems = arena_count(view->spec, PIECE_GEM);
    PieceType type = count_true(progress->gems, gems) < gems ? PIECE_GEM : PIECE_PAD;
    const bool *done = type == PIECE_PAD ? progress->pads : progress->gems;
    for (uint32_t i = 0; i < arena_count(view->spec, type); i++) {
        const Piece *goal = &arena_pieces(view->spec, type)[i];
        double distance = vec_distance(player, goal->at);
        if (done[i]) continue;
        if (distance < goal->radius + FOUND_DISTANCE || is_on_screen(&view->camera, ui, goal->at))
            return NULL;
        if (!nearest || distance < vec_distance(player, nearest->at)) nearest = goal;
    }
    return nearest;
}

/* Returns the way from the middle of the screen, with x to the right and z up. A walker turns round
 * to see what is behind them, so that is to the left or the right. */
static Vec3 way_on_screen(const ArenaView *view, Vec3 goal) {
    Vec3 eye = vec_from_v3(view->camera.eye), away = vec_sub(goal, eye);
    Vec3 ahead = vec_normalize(vec_sub(vec_from_v3(view->camera.target), eye));
    Vec3 right = vec_normalize(vec_cross(VEC_UP, ahead)), up = vec_cross(ahead, right);
    if (is_walking_arena(view->spec) && vec_dot(vec_xz(away), ahead) < 0)
        return vec(vec_dot(away, right) < 0 ? -1 : 1, 0, 0);
    return vec_normalize(vec(vec_dot(away, right), 0, vec_dot(away, up)));
}

static Rect open_area(const ViewFrame *frame, const Ui *ui) {
    Rect open = frame->open.wide;
    open = (Rect){open.x * ui->width, open.y * ui->height, open.width * ui->width,
                  open.height * ui->height};
    if (touch_controls_are_shown(frame, ui))
        open.height = fmin(open.height, touch_controls_top(ui) - open.y);
    return rect_intersection(open, ui_bounds(ui));
}

void signs_point_to_goal(const ArenaView *view, const ViewFrame *frame, WorldLabels *labels,
                         Ui *ui) {
    const Actor *own = actor_in_seat(&view->actors, frame->render.seat);
    if (!own || !frame->may_play || frame->game->status != STATUS_PLAYING) return;
    const Piece *goal =
        off_screen_goal(view, arena_progress(&frame->render), vec_from_v3(own->foot), ui);
    Rect track = rect_grown(open_area(frame, ui), -BADGE_SIZE / 2.0 - ARROW_SIZE);
    if (!goal || track.width <= 0 || track.height <= 0) return;
    Vec3 way = way_on_screen(view, goal->at);
    if (vec_is_zero(way)) return;
    double out = fmin(track.width / fabs(way.x), track.height / fabs(way.z)) / 2;
    Rect middle = rect_centred(track, 0, 0);
    Rect at = {middle.x + way.x * out, middle.y - way.z * out, 0, 0};
    double tip = BADGE_SIZE / 2.0 + ARROW_SIZE / 3.0;
    Rect arrow = rect_of_circle(at.x + way.x * tip, at.y - way.z * tip, ARROW_SIZE / 2.0),
         badge = rect_grown(at, BADGE_SIZE / 2.0);
    ui->draws_beneath = true;
    ui_shape(ui,
             (Shape2d){arrow, COLOUR_DARK, .rotation = atan2(way.x, way.z), .form = FORM_TRIANGLE});
    ui_box(ui, badge, COLOUR_DARK, BADGE_SIZE / 2.0);
    ui_shape(ui, (Shape2d){rect_grown(badge, -6), GOLD, .form = FORM_STAR});
    ui->draws_beneath = false;
    ui_report_target(ui, "goal arrow", at.x, at.y);
    labels->taken[labels->count++] = rect_grown(badge, ARROW_SIZE);
}

/* Mishaps and captions. */

static const double SENT_BACK_SECONDS = 1.5, FLASH_SECONDS = 0.6, FLASH_WIDTH = 40;

static void flash_edges(Ui *ui, double strength) {
    uint32_t colour = (COLOUR_BAD & 0xFFFFFF00) | (uint32_t)(0xC0 * strength);
    Rect window = rect_grown((Rect){0, 0, ui->width, ui->height}, FLASH_WIDTH);
    ui->draws_beneath = true;
    ui_shape(ui, (Shape2d){window, colour, .softness = FLASH_WIDTH, .outline = 1.5 * FLASH_WIDTH});
    ui->draws_beneath = false;
}

void signs_show_mishap(const ArenaView *view, const ViewFrame *frame, Ui *ui) {
    const Actor *own = actor_in_seat(&view->actors, frame->render.seat);
    double age = own ? frame->seconds - own->sent_back_at : INFINITY;
    bool is_late = frame->game->status == STATUS_LOST && arena_view_is_acting(view, frame);
    bool was_sent_back = frame->game->status == STATUS_PLAYING && age < SENT_BACK_SECONDS;
    if (ui->is_disabled || !(is_late || was_sent_back)) return;
    ui_animate(ui);
    if (was_sent_back && age < FLASH_SECONDS && !frame->settings->reduces_motion)
        flash_edges(ui, 1 - age / FLASH_SECONDS);
    Rect open = open_area(frame, ui);
    Section section = ui->section;
    ui->section = SECTION_NEWS;
    tooltip(ui, ui->width / 2, open.y + fmax(0.2 * open.height, CONTROL_HEIGHT),
            is_late ? _("Time is up!") : _("Oops! Back to the start."), COLOUR_BAD, TEXT_HEADING);
    ui->section = section;
}

void signs_show_caption(const ViewFrame *frame, Ui *ui, const char *text) {
    Rect open = open_area(frame, ui);
    if (!ui->is_disabled)
        tooltip(ui, open.x + open.width / 2, open.y + open.height, text, COLOUR_DARK, TEXT_SMALL);
}
