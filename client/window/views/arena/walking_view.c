#include "client/window/views/arena/walking_view.h"

#include "client/window/ui/labels.h"
#include "client/window/views/arena/pointing.h"
#include "client/window/views/arena/signs.h"
#include "client/window/views/base/palette.h"

#include <string.h>

/* These are in metres. */
static const double NAME_GAP = 0.12, MAX_PLATE_LABEL_DISTANCE = 18, MAX_MASS_LABEL_DISTANCE = 7,
                    RAY_RADIUS = 0.01;
static const double PAD_LABEL_HEIGHT = 2.75, PLATE_LABEL_HEIGHT = 1.35;

/* Names show through walls, so that friends can find one another. */
static void name_players(const ArenaView *view, const ViewFrame *frame, WorldLabels *labels,
                         Ui *ui) {
    const ClientRoom *room = frame->room;
    const ClientMember *you = client_room_you(room);
    double height = mover_params(&frame->render)->height;
    for (size_t i = 0; i < room->members.count; i++) {
        const ClientMember *member = &room->members.items[i];
        if (member == you || member->part != PART_PLAYER || member->game != you->game) continue;
        const Actor *actor = actor_in_seat(&view->actors, member->seat);
        if (actor &&
            (view->walking.mode != WALKING_FIRST_PERSON || view->walking.seat != member->seat))
            world_label_add(labels, ui, v3_offset(actor->foot, 0, height + NAME_GAP, 0),
                            member->name, seat_hex(member->seat));
    }
}

static void label_pieces(const ArenaView *view, const RenderState *render, PieceType type,
                         const bool *done, WorldLabels *labels, Ui *ui) {
    Vec3 eye = view->walking.eye;
    for (uint32_t i = 0; i < arena_count(view->spec, type); i++) {
        const Piece *piece = &arena_pieces(view->spec, type)[i];
        const char *text = piece_label(view->spec, type, piece);
        Vec3 above = vec_mul_add(piece->at, VEC_UP,
                                 type == PIECE_PAD ? PAD_LABEL_HEIGHT : PLATE_LABEL_HEIGHT);
        bool is_in_range = type == PIECE_PAD || vec_distance(eye, above) < MAX_PLATE_LABEL_DISTANCE;
        if (text && !done[i] && is_in_range &&
            sweep_level(view->spec, render, eye, above, RAY_RADIUS) == 1 &&
            sweep_crates(view->spec, render, eye, vec_mul_add(piece->at, VEC_UP, 1), RAY_RADIUS) ==
                1)
            world_label_add(labels, ui, v3_from_vec(above), _(text), 0);
    }
}

/* Labels the nearest crate that lies straight ahead, whatever the camera's pitch. */
static void label_crate_mass(const ArenaView *view, const RenderState *render, WorldLabels *labels,
                             Ui *ui) {
    const ArenaSpec *spec = view->spec;
    Vec3 eye = view->walking.eye, top = VEC_ZERO;
    const Piece *nearest = NULL;
    double least = MAX_MASS_LABEL_DISTANCE + view->walking.boom;
    for (size_t i = MAX_MOVERS; i < render->pose_count; i++) {
        const Piece *body = loose_body(spec, i);
        Vec3 at = vec_mul_add(render->poses[i].pose.position, VEC_UP, body->size.y);
        Vec3 seen = vec_rotate_y(vec_sub(at, eye), -view->walking.yaw);
        if (body->is_crate && seen.z > 0 && fabs(seen.x) < body->radius &&
            vec_length(seen) < least && sweep_level(spec, render, eye, at, RAY_RADIUS) == 1)
            nearest = body, top = at, least = vec_length(seen);
    }
    if (nearest) world_label_add(labels, ui, v3_from_vec(top), FORMAT("%g kg", nearest->mass), 0);
}

static void draw_crosshair(Ui *ui) {
    Rect dot = rect_of_circle(ui->width / 2, ui->height / 2, 2);
    ui->draws_beneath = true;
    ui_box(ui, rect_grown(dot, 1.5), COLOUR_DARK & 0xFFFFFF90, 3.5);
    ui_box(ui, dot, WHITE, 2);
    ui->draws_beneath = false;
}

static void draw_labels(const ArenaView *view, const ViewFrame *frame, Ui *ui) {
    const RenderState *render = &frame->render;
    const ArenaProgress *progress = arena_progress(render);
    WorldLabels labels = signs_begin_labels(view, frame, ui);
    signs_point_to_goal(view, frame, &labels, ui);
    name_players(view, frame, &labels, ui);
    /* Masses are for experiments, which a scene without a goal is about. */
    if (!arena_has_goal(view->spec)) label_crate_mass(view, render, &labels, ui);
    label_pieces(view, render, PIECE_PAD, progress->pads, &labels, ui);
    label_pieces(view, render, PIECE_PLATE, progress->plates, &labels, ui);
    if (view->walking.mode == WALKING_FIRST_PERSON && ui->lock.is_on) draw_crosshair(ui);
}

static void draw(void *self, const ViewFrame *frame, DrawList *list) {
    ArenaView *view = self;
    DrawContext ctx = arena_view_begin(view, frame, list);
    walk_effects_update(&view->effects, &ctx);
    walking_camera_update(&view->walking, &view->actors, &view->effects, frame, &ctx);
    walk_effects_play_sounds(&view->effects, &ctx);
    arena_view_draw(view, &ctx);
}

/* The choice of camera. */

static const Button CAMERAS[] = {
    [WALKING_FIRST_PERSON] = {"eyes", N_("See through their eyes"), .key = BIND_VANTAGE,
                              .icon = ICON_EYE},
    [WALKING_THIRD_PERSON] = {"behind", N_("Watch from behind"), .key = BIND_BEHIND,
                              .icon = ICON_PEOPLE},
    [WALKING_FLYING] = {"fly", N_("Fly around"), .key = BIND_OVERVIEW, .icon = ICON_UP},
};

static size_t commands(const void *self, const ViewFrame *frame, Button *list) {
    const WalkingCamera *walking = &((const ArenaView *)self)->walking;
    if (frame->may_play) {
        bool is_behind = walking->mode == WALKING_THIRD_PERSON;
        list[0] = (Button){"vantage", is_behind ? _("See through my eyes") : _("See myself"),
                           .key = BIND_VANTAGE, .icon = ICON_EYE};
        return 1;
    }
    for (WalkingMode mode = 0; mode < COUNT_OF(CAMERAS); mode++) {
        list[mode] = CAMERAS[mode];
        list[mode].label = _(CAMERAS[mode].label);
        list[mode].is_chosen = mode == walking->mode;
        list[mode].dimmed = mode != WALKING_FLYING && walking->seat == NO_SEAT;
    }
    return COUNT_OF(CAMERAS);
}

static void run_command(void *self, const ViewFrame *frame, const char *id) {
    (void)frame;
    WalkingCamera *walking = &((ArenaView *)self)->walking;
    if (strcmp(id, "vantage") == 0)
        walking->wanted =
            walking->mode == WALKING_THIRD_PERSON ? WALKING_FIRST_PERSON : WALKING_THIRD_PERSON;
    for (WalkingMode mode = 0; mode < COUNT_OF(CAMERAS); mode++)
        if (strcmp(id, CAMERAS[mode].id) == 0) walking->wanted = mode;
}

static void follow_next(ArenaView *view) {
    WalkingCamera *walking = &view->walking;
    bool is_flying = walking->mode == WALKING_FLYING;
    walking->wanted = is_flying ? WALKING_THIRD_PERSON : walking->mode;
    if (!is_flying) walking->seat = actors_next_player(&view->actors, walking->seat);
}

/* A spectator has a button only if there is somebody else to follow. */
static bool buttons(void *self, const ViewFrame *frame, Ui *ui, Rect *bar, Message *action) {
    (void)action;
    ArenaView *view = self;
    bool is_flying = view->walking.mode == WALKING_FLYING;
    if (frame->may_play || actors_count_players(&view->actors) < (is_flying ? 1 : 2)) return false;
    Button follow = {"follow", is_flying ? _("Follow") : _("Next player"), .key = BIND_NEXT_WALKER};
    if (arena_view_button(ui, *bar, follow)) follow_next(view);
    return false;
}

static void handle_camera_keys(ArenaView *view, const ViewFrame *frame, Ui *ui) {
    Button list[MAX_VIEW_COMMANDS];
    size_t count = commands(view, frame, list);
    for (size_t i = 0; i < count; i++)
        if (ui_command(ui, list[i].key)) run_command(view, frame, list[i].id);
    if (!frame->may_play && ui_command(ui, BIND_NEXT_WALKER)) follow_next(view);
}

static void caption_for_spectator(const WalkingCamera *walking, const ViewFrame *frame, Ui *ui) {
    static const char *const flying[DEVICE_COUNT] = {
        N_("Fly with {steer}. {act} goes up and {sink} goes down."),
        N_("Fly with the left stick. {act} goes up."), N_("Drag to look, and pinch to fly")};
    const char *name = client_room_name_in_seat(frame->room, walking->seat);
    if (walking->mode == WALKING_FLYING)
        signs_show_caption(frame, ui, WITH_KEYS(ui, _(flying[ui->device])));
    else
        signs_show_caption(frame, ui, FORMAT(_("Following %s"), name ? name : _("a player")));
}

/* Looking and walking. */

enum { FAST_FLIGHT_FACTOR = 3 };

static void look_around(WalkingCamera *walking, Ui *ui) {
    Sticks sticks = ui_sticks(ui);
    /* The sticks are squared, for finer aim near the centre. */
    walking->turning =
        sticks.look_right * fabs(sticks.look_right) + ui_held_axis(ui, BIND_LESS, BIND_MORE);
    walking->tilting =
        sticks.look_up * fabs(sticks.look_up) + ui_held_axis(ui, BIND_LOOK_DOWN, BIND_LOOK_UP);
    /* A mouse looks around once its click has locked the pointer. */
    if (ui->device != DEVICE_TOUCH) return;
    PointerDrag drag = ui_world_drag(ui, "look", POINTER_LEFT);
    if (ui->is_disabled) return;
    walking->dragged.right += drag.dx;
    walking->dragged.up -= drag.dy;
    walking->pinched += log(ui_world_pinch(ui));
}

static bool handle(void *self, const ViewFrame *frame, Ui *ui, Message *action) {
    (void)action;
    ArenaView *view = self;
    signs_show_mishap(view, frame, ui);
    if (!frame->may_play) caption_for_spectator(&view->walking, frame, ui);
    draw_labels(view, frame, ui);
    handle_camera_keys(view, frame, ui);
    look_around(&view->walking, ui);
    if (frame->may_play) return false;
    HeldKeys keys = ui_held_keys(ui);
    Vec3 thrust = vec_normalize(vec(keys.x, keys.jump - ui_held(ui, BIND_SINK), keys.z));
    view->walking.thrust = vec_scale(thrust, keys.run ? FAST_FLIGHT_FACTOR : 1);
    return false;
}

static RawInput walk_with_keys(ArenaView *view, const ViewFrame *frame, Ui *ui) {
    Vec3 keys = read_move_keys(&view->input, frame->seconds, ui);
    /* A jump after the end of a game would otherwise be applied to the next game. */
    bool jumps = ui_pressed(ui, BIND_ACT) && frame->game->status <= STATUS_PAUSED;
    return (RawInput){keys.x, keys.z, .from_keys = true, .run = ui_held_keys(ui).run,
                      .jump = jumps};
}

static RawInput read_input(void *self, const ViewFrame *frame, Ui *ui) {
    ArenaView *view = self;
    RawInput input =
        touch_controls_show(&view->touch, frame, ui, arena_view_abilities(view, frame));
    if (ui->device != DEVICE_TOUCH) input = walk_with_keys(view, frame, ui);
    input.yaw = view->walking.look.yaw;
    input.pitch = view->walking.look.pitch;
    return view->effects.own = input;
}

static const Tip TIPS[] = {
    {"walk",
     {N_("Walk with {steer}, and look with the mouse"),
      N_("Walk with the left stick, and look with the right"),
      N_("Push the stick to walk, and drag to look around")},
     .ends_on_movement = true},
    {"jump",
     {N_("{act} jumps, and {run} runs"), NULL,
      N_("Tap Jump to jump. Push the stick to its edge to run.")},
     .command = BIND_ACT},
    {0},
};

const View walking_window_view = {
    .kind = "arena",
    .controls = {N_("Walk with {steer} or the arrows. Look with the mouse, or with {less}, {more}, "
                    "{look_up} and {look_down}. {act} jumps, {run} runs, and {vantage} shows you "
                    "from behind."),
                 N_("Walk with the left stick, and look with the right. {act} jumps, {run} runs, "
                    "and {vantage} shows you from behind."),
                 N_("Walk with the stick in the corner, and push it to its edge to run. Tap Jump "
                    "to jump. Drag anywhere else to look around, and pinch to zoom.")},
    .tips = TIPS,
    .create = arena_view_create,
    .destroy = arena_view_destroy,
    .draw = draw,
    .buttons = buttons,
    .panel = arena_view_panel,
    .handle = handle,
    .commands = commands,
    .run_command = run_command,
    .read_input = read_input,
    .counters = arena_view_counters,
    .is_acting = arena_view_is_acting,
    .point_at = arena_point_at,
    .locate = arena_locate,
    .shape = arena_view_shape,
    .uses_mouse_look = true,
};
