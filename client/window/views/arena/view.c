#include "client/window/views/arena/view.h"

#include "client/window/ui/labels.h"
#include "client/window/views/arena/pointing.h"
#include "client/window/views/arena/signs.h"
#include "client/window/views/arena/walking_view.h"
#include "client/window/views/base/palette.h"

#include <string.h>

/* Steering with the keys, the pointer or the stick. */

/* The pointer's distances from the mover, in metres, at which steering begins and is strongest. */
static const double POINTER_DEAD_ZONE = 0.3, MIN_FULL_PULL = 2, MAX_FULL_PULL = 6;

/* A sphere slows down from its stopping distance, so that it does not overshoot the pointer. */
static double full_pull_distance(const ArenaSpec *spec, const MoverParams *params) {
    if (spec->controller != CONTROLLER_SPHERE) return MIN_FULL_PULL;
    double stopping = params->max_speed * params->max_speed / fmax(2 * params->max_acceleration, 1);
    return clamp(stopping, MIN_FULL_PULL, MAX_FULL_PULL);
}

static Vec3 pull_of_pointer(const Camera *camera, const Actor *own, double full_at, const Ui *ui) {
    Ray line = pointer_ray(camera, ui);
    vec3s centre = actor_centre(own), pointed;
    if (!ray_hits_plane(line, centre, v3(0, 1, 0), &pointed))
        return vec_normalize(vec_xz(vec_from_v3(line.direction)));
    Vec3 away = vec_xz(vec_from_v3(glms_vec3_sub(pointed, centre)));
    return vec_scale(vec_normalize(away),
                     clamp((vec_length(away) - POINTER_DEAD_ZONE) / full_at, 0, 1));
}

/* The vector is scaled to fit the axes, because clamping each axis would change its direction. */
static RawInput input_from_keys(double right, double forward, double yaw) {
    Vec3 direction = vec_rotate_y(vec(right, 0, forward), yaw);
    double longest = fmax(fmax(fabs(direction.x), fabs(direction.z)), 1);
    return (RawInput){direction.x / longest, direction.z / longest, .from_keys = true};
}

static RawInput steer_with_keys_or_pointer(ArenaView *view, const ViewFrame *frame, Ui *ui) {
    InputState *input = &view->input;
    const OrbitCamera *orbit = &view->overhead.orbit;
    const Actor *own = actor_in_seat(&view->actors, frame->render.seat);
    Vec3 keys = read_move_keys(&view->input, frame->seconds, ui);
    PointerDrag drag = ui_world_drag(ui, "steer", POINTER_LEFT);
    bool is_pointing = drag.is_held && !drag.ended && !ui->is_disabled && !ui->is_typing;
    double right = keys.x, forward = keys.z;
    input->pull = VEC_ZERO;
    if (extend_press(&input->pointer, is_pointing, frame->seconds) != 0 && own && right == 0 &&
        forward == 0) {
        double full_at = full_pull_distance(view->spec, mover_params(&frame->render));
        input->pull = pull_of_pointer(&orbit->camera, own, full_at, ui);
        input->keys_were_last = false;
    }
    /* Key smoothing must not carry over from a finished game into the next one. */
    if (frame->game->status > STATUS_PAUSED) input->keys_were_last = false;
    if (right != 0 || forward != 0) input->keys_were_last = true;
    return input->keys_were_last
               ? input_from_keys(right, forward, orbit->home.yaw + orbit->user_yaw)
               : (RawInput){input->pull.x, input->pull.z, .from_keys = false};
}

/* On a touch screen only the stick steers, which leaves a drag to the camera. */
static RawInput read_input(void *self, const ViewFrame *frame, Ui *ui) {
    ArenaView *view = self;
    RawInput stick = touch_controls_show(&view->touch, frame, ui, (Abilities){0});
    if (ui->device != DEVICE_TOUCH) return steer_with_keys_or_pointer(view, frame, ui);
    const OrbitCamera *orbit = &view->overhead.orbit;
    Vec3 pull = vec_rotate_y(vec(stick.x, 0, stick.z), orbit->home.yaw + orbit->user_yaw);
    view->input = (InputState){.pull = pull};
    return (RawInput){pull.x, pull.z, .from_keys = false};
}

static void draw_steering_arrow(const InputState *input, const Actor *own, DrawList *list) {
    if (!own || vec_is_zero(input->pull)) return;
    Vec3 from = vec_mul_add(vec_from_v3(v3_offset(own->foot, 0, 0.05, 0)),
                            vec_normalize(input->pull), 0.85);
    Vec3 to = vec_mul_add(from, vec_normalize(input->pull), 0.3 + 1.2 * vec_length(input->pull));
    draw_list_arrow(list, v3_from_vec(from), v3_from_vec(to),
                    (LineStyle){v3_splat(1), 4, .on_top = true});
}

/* The choice of camera. */

static size_t commands(const void *self, const ViewFrame *frame, Button *list) {
    const OverheadCamera *overhead = &((const ArenaView *)self)->overhead;
    const OrbitCamera *orbit = &overhead->orbit;
    bool follows = overhead->followed != NO_SEAT;
    size_t count = 0;
    if (frame->may_play)
        list[count++] =
            (Button){"follow", follows ? _("See the whole level") : _("See me close up"),
                     .key = BIND_FOLLOW, .icon = ICON_EYE};
    else if (follows)
        list[count++] =
            (Button){"overview", _("See the whole level"), .key = BIND_OVERVIEW, .icon = ICON_EYE};
    if (orbit->user_yaw != 0 || orbit->user_pitch != 0 || orbit->zoom != 0)
        list[count++] =
            (Button){"camera", _("Reset the camera"), .key = BIND_CAMERA, .icon = ICON_UNDO};
    return count;
}

static void run_command(void *self, const ViewFrame *frame, const char *id) {
    ArenaView *view = self;
    OverheadCamera *overhead = &view->overhead;
    if (strcmp(id, "camera") == 0)
        orbit_camera_reset(&overhead->orbit);
    else if (strcmp(id, "overview") == 0 || (frame->may_play && overhead->followed != NO_SEAT))
        overhead_camera_set_mode(overhead, OVERHEAD_WHOLE_LEVEL, NO_SEAT);
    else
        overhead_camera_set_mode(overhead, OVERHEAD_FOLLOW,
                                 actors_next_player(&view->actors, overhead->followed));
}

/* A spectator's one button does whatever is most useful next. */
static bool buttons(void *self, const ViewFrame *frame, Ui *ui, Rect *bar, Message *action) {
    (void)action;
    const ArenaView *view = self;
    uint32_t players = actors_count_players(&view->actors);
    if (frame->may_play || players == 0) return false;
    Button next = {"follow", _("Follow"), .key = BIND_FOLLOW};
    if (view->overhead.followed != NO_SEAT && players > 1) {
        next.label = _("Next player");
    } else if (view->overhead.followed != NO_SEAT) {
        next.id = "overview";
        next.label = _("Whole level");
        next.key = BIND_OVERVIEW;
    }
    if (arena_view_button(ui, *bar, next)) run_command(self, frame, next.id);
    return false;
}

/* Labels. */

enum { PICK_RADIUS = 24, MAX_PIECE_LABELS = 6 };

/* In metres: the height of a name, and the distance at which a player hides a piece's label. */
static const double NAME_HEIGHT = 1.55, LABEL_CLEARANCE = 1.2;

/* Outlines the viewer's own label, and keeps other labels from covering the mover beneath it. */
static void highlight_own_label(Rect label, vec2s mover, WorldLabels *labels, Ui *ui) {
    ui->draws_beneath = true;
    ui_shape(ui, (Shape2d){rect_grown(label, 2), WHITE, label.height / 2 + 2, .outline = 3});
    ui->draws_beneath = false;
    labels->taken[labels->count - 1].height = 1.4 * (mover.y - label.y);
}

/* Returns the pointer's distance from the player's mover or name. */
static double name_player(const ArenaView *view, const ClientMember *member, bool is_you,
                          WorldLabels *labels, Ui *ui) {
    const Actor *actor = actor_in_seat(&view->actors, member->seat);
    vec2s at, pointer = {{(float)ui->pointer_x, (float)ui->pointer_y}};
    if (!actor || !world_to_screen(&labels->camera, ui, actor_centre(actor), &at)) return INFINITY;
    ui_report_target(ui, FORMAT("mover %s", member->name), at.x, at.y);
    if (is_you && actors_count_players(&view->actors) == 1) return INFINITY;
    Rect label = world_label_add(labels, ui, v3_offset(actor->foot, 0, NAME_HEIGHT, 0),
                                 is_you ? _("You") : member->name, seat_hex(member->seat));
    if (is_you && label.width > 0) highlight_own_label(label, at, labels, ui);
    return rect_contains(label, pointer.x, pointer.y) ? 0 : glms_vec2_distance(pointer, at);
}

/* Returns the seat under the pointer, or NO_SEAT. The viewer's name is placed first. */
static uint32_t name_players(const ArenaView *view, const ClientRoom *room, WorldLabels *labels,
                             Ui *ui) {
    const ClientMember *you = client_room_you(room);
    if (you->part == PART_PLAYER) name_player(view, you, true, labels, ui);
    uint32_t pointed = NO_SEAT;
    double least_gap = PICK_RADIUS;
    for (size_t i = 0; i < room->members.count; i++) {
        const ClientMember *member = &room->members.items[i];
        if (member == you || member->part != PART_PLAYER || member->game != you->game) continue;
        double gap = name_player(view, member, false, labels, ui);
        if (gap < least_gap) least_gap = gap, pointed = member->seat;
    }
    return pointed;
}

static bool has_player_near(const Actors *actors, const Piece *piece) {
    for (const Actor *actor = actors->all; actor < actors->all + MAX_MOVERS; actor++)
        if (actor->is_present &&
            vec_distance(vec_from_v3(actor->foot), piece->at) < piece->radius + LABEL_CLEARANCE)
            return true;
    return false;
}

static void label_pieces(const ArenaView *view, PieceType type, const bool *done,
                         WorldLabels *labels, Ui *ui) {
    size_t shown = 0;
    double yaw = view->overhead.orbit.current.yaw;
    for (uint32_t i = 0; i < arena_count(view->spec, type) && shown < MAX_PIECE_LABELS; i++) {
        const Piece *piece = &arena_pieces(view->spec, type)[i];
        const char *text = piece_label(view->spec, type, piece);
        if (!text || done[i] || has_player_near(&view->actors, piece)) continue;
        Vec3 far_edge = vec_add(piece->at, vec_rotate_y(vec(0, 0, piece->radius), yaw));
        shown += world_label_add(labels, ui, v3_from_vec(far_edge), _(text), 0).width > 0;
    }
}

static bool handle(void *self, const ViewFrame *frame, Ui *ui, Message *action) {
    (void)action;
    ArenaView *view = self;
    const ArenaProgress *progress = arena_progress(&frame->render);
    OrbitCamera *orbit = &view->overhead.orbit;
    signs_show_mishap(view, frame, ui);
    WorldLabels labels = signs_begin_labels(view, frame, ui);
    signs_point_to_goal(view, frame, &labels, ui);
    uint32_t pointed = name_players(view, frame->room, &labels, ui);
    label_pieces(view, PIECE_PAD, progress->pads, &labels, ui);
    label_pieces(view, PIECE_PLATE, progress->plates, &labels, ui);
    if (ui_command(ui, BIND_FOLLOW)) run_command(view, frame, "follow");
    if (!frame->may_play && ui_command(ui, BIND_OVERVIEW)) run_command(view, frame, "overview");

    /* Movers move during a click, so keep the one that was under the pointer at the press. */
    if (!ui->drag.id)
        view->pointed_at =
            frame->may_play || ui->pointer_is_taken || ui->is_disabled ? NO_SEAT : pointed;
    if (view->pointed_at != NO_SEAT) ui->pointer_is_on_target = true;
    if (orbit_camera_handle(orbit, ui) && view->pointed_at != NO_SEAT)
        overhead_camera_set_mode(&view->overhead, OVERHEAD_FOLLOW, view->pointed_at);
    (frame->may_play ? orbit_camera_zoom_keys : orbit_camera_move_keys)(orbit, ui);
    orbit_camera_turn_keys(orbit, ui);
    return false;
}

static void draw(void *self, const ViewFrame *frame, DrawList *list) {
    ArenaView *view = self;
    DrawContext ctx = arena_view_begin(view, frame, list);
    ViewFrame framed = *frame;
    if (frame->may_play)
        framed.open = touch_controls_open_space(&view->touch, frame->open, list->camera.aspect);
    /* Beside a card in an upright window, the level would be squeezed against the edge. */
    if (list->camera.aspect < 1) framed.open.tall = framed.open.wide;
    overhead_camera_update(&view->overhead, view->scenery.bounds, &view->actors, &framed, list);
    if (frame->may_play && !ctx.is_over)
        draw_steering_arrow(&view->input, actor_in_seat(&view->actors, frame->render.seat), list);
    arena_view_draw(view, &ctx);
}

static const View *variant(const Scene *scene) {
    return is_walking_arena(scene->spec) ? &walking_window_view : &arena_window_view;
}

const View arena_window_view = {
    .kind = "arena",
    .heading = N_("Roll, steer and walk"),
    .controls = {N_("Steer with {steer} or the arrows, or hold the left mouse button where you "
                    "want to go. Drag with the right button, or press {look_up} and {look_down}, "
                    "to turn the picture. The wheel, {less} and {more} zoom. {camera} puts the "
                    "picture back."),
                 N_("Steer with the left stick. The right stick turns the picture, and {less} and "
                    "{more} zoom. {camera} puts the picture back."),
                 N_("Steer with the stick in the corner. Drag anywhere else to turn the picture, "
                    "and pinch to zoom.")},
    .tips = (const Tip[]){{"steer",
                           {N_("Steer with {steer}, or hold the mouse button"),
                            N_("Steer with the left stick"), N_("Push the stick to steer")},
                           .ends_on_movement = true},
                          {0}},
    .camera_offset = offsetof(ArenaView, overhead.orbit),
    .create = arena_view_create,
    .destroy = arena_view_destroy,
    .draw = draw,
    .buttons = buttons,
    .panel = arena_view_panel,
    .handle = handle,
    .read_input = read_input,
    .counters = arena_view_counters,
    .commands = commands,
    .run_command = run_command,
    .is_acting = arena_view_is_acting,
    .point_at = arena_point_at,
    .locate = arena_locate,
    .shape = arena_view_shape,
    .variant = variant,
};
