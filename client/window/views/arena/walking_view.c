#include "client/window/views/arena/walking_view.h"

#include "client/window/ui/labels.h"
#include "client/window/views/arena/view_state.h"
#include "client/window/views/base/palette.h"
#include "client/window/views/base/world_labels.h"

/* These are in metres. */
static const double NAME_GAP = 0.12, MAX_LABEL_DISTANCE = 18, MAX_MASS_LABEL_DISTANCE = 7,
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
        if (text && !done[i] && vec_distance(eye, above) < MAX_LABEL_DISTANCE &&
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
    Rect dot = rect_grown((Rect){ui->width / 2, ui->height / 2, 0, 0}, 2);
    ui->draws_beneath = true;
    ui_box(ui, rect_grown(dot, 1.5), COLOUR_DARK & 0xFFFFFF90, 3.5);
    ui_box(ui, dot, WHITE, 2);
    ui->draws_beneath = false;
}

static void draw_labels(const ArenaView *view, const ViewFrame *frame, Ui *ui) {
    const RenderState *render = &frame->render;
    const ArenaProgress *progress = arena_progress(render);
    WorldLabels labels = {.camera = view->walking.camera};
    name_players(view, frame, &labels, ui);
    label_crate_mass(view, render, &labels, ui);
    label_pieces(view, render, PIECE_PAD, progress->pads, &labels, ui);
    label_pieces(view, render, PIECE_PLATE, progress->plates, &labels, ui);
    if (view->walking.mode == WALKING_FIRST_PERSON) draw_crosshair(ui);
}

enum { CHOICE_HEIGHT = 28, FAST_FLIGHT_FACTOR = 3 };

static void draw(void *self, const ViewFrame *frame, DrawList *list) {
    ArenaView *view = self;
    DrawContext ctx = arena_view_begin(view, frame, list);
    walk_effects_update(&view->effects, &ctx);
    walking_camera_update(&view->walking, &view->actors, &view->effects, frame, &ctx);
    walk_effects_play_sounds(&view->effects, &ctx);
    arena_view_draw(view, &ctx);
}

static bool buttons(void *self, const ViewFrame *frame, Ui *ui, Rect *bar, Message *action) {
    (void)action;
    ArenaView *view = self;
    WalkingCamera *walking = &view->walking;
    bool is_behind = walking->mode == WALKING_THIRD_PERSON,
         is_flying = walking->mode == WALKING_FLYING;
    if (frame->may_play) {
        Button other = {"vantage", is_behind ? _("First person") : _("From behind"),
                        .key = BIND_VANTAGE};
        if (button(ui, *bar, other))
            walking->wanted = is_behind ? WALKING_FIRST_PERSON : WALKING_THIRD_PERSON;
        return false;
    }
    uint32_t next = actors_next_player(&view->actors, walking->seat);
    Button follow = {"follow", is_flying ? _("Follow") : _("Next player"), true, next == NO_SEAT,
                     .key = BIND_NEXT_WALKER};
    if (button(ui, *bar, follow)) {
        walking->wanted = is_flying ? WALKING_THIRD_PERSON : walking->mode;
        if (!is_flying) walking->seat = next;
    }
    return false;
}

static void camera_mode_rows(ArenaView *view, const ClientRoom *room, Ui *ui, Card *card) {
    static const Button choices[] = {
        [WALKING_FIRST_PERSON] = {"eyes", N_("Eyes"), .key = BIND_VANTAGE},
        [WALKING_THIRD_PERSON] = {"behind", N_("Behind"), .key = BIND_BEHIND},
        [WALKING_FLYING] = {"fly", N_("Fly"), .key = BIND_OVERVIEW}};
    WalkingCamera *walking = &view->walking;
    bool is_flying = walking->mode == WALKING_FLYING;
    const char *name = client_room_name_in_seat(room, walking->seat);
    const char *heading = FORMAT(_("Following %s"), name ? name : _("a player"));
    card_text(ui, card, is_flying ? _("Flying") : heading, bold_style(TEXT_BODY, COLOUR_TEXT));
    if (is_flying)
        card_text(ui, card, WITH_KEYS(ui, _("{steer} flies, {act} rises and {sink} sinks.")),
                  dim_style(11, 2));
    Rect row = card_row(card, CHOICE_HEIGHT);
    double width = (row.width - GAP) / 3;
    for (WalkingMode mode = 0; mode <= WALKING_FLYING; mode++) {
        Button choice = choices[mode];
        choice.label = _(choice.label);
        choice.primary = mode == walking->mode;
        choice.dimmed = mode != WALKING_FLYING && walking->seat == NO_SEAT;
        if (button(ui, rect_cut_left(&row, width, GAP / 2.0), choice)) walking->wanted = mode;
    }
}

static bool panel(void *self, const ViewFrame *frame, Ui *ui, Card *card, Message *action) {
    if (frame->may_play) return arena_view_panel(self, frame, ui, card, action);
    camera_mode_rows(self, frame->room, ui, card);
    return false;
}

static bool handle(void *self, const ViewFrame *frame, Ui *ui, Message *action) {
    (void)action;
    ArenaView *view = self;
    draw_labels(view, frame, ui);
    Sticks sticks = ui_sticks(ui);
    /* The sticks are squared, for finer aim near the centre. */
    view->walking.turning =
        sticks.look_right * fabs(sticks.look_right) + ui_held_axis(ui, BIND_LESS, BIND_MORE);
    view->walking.tilting =
        sticks.look_up * fabs(sticks.look_up) + ui_held_axis(ui, BIND_LOOK_DOWN, BIND_LOOK_UP);
    if (frame->may_play) return false;
    HeldKeys keys = ui_held_keys(ui);
    Vec3 thrust = vec_normalize(vec(keys.x, keys.jump - ui_held(ui, BIND_SINK), keys.z));
    view->walking.thrust = vec_scale(thrust, keys.run ? FAST_FLIGHT_FACTOR : 1);
    return false;
}

static RawInput read_input(void *self, const ViewFrame *frame, Ui *ui) {
    ArenaView *view = self;
    Vec3 keys = arena_view_move_keys(view, frame->seconds, ui);
    view->effects.own = (RawInput){
        .x = keys.x,
        .z = keys.z,
        .from_keys = true,
        .yaw = view->walking.look.yaw,
        .pitch = view->walking.look.pitch,
        .run = ui_held_keys(ui).run,
        /* A jump after the end of a game would otherwise be applied to the next game. */
        .jump = ui_pressed(ui, BIND_ACT) && frame->game->status <= STATUS_PAUSED,
    };
    return view->effects.own;
}

const View walking_window_view = {
    .kind = "arena",
    .controls = {N_(
        "Look with the mouse, or with {less}, {more}, {look_up} and {look_down}. Walk with "
        "{steer} or the arrows. {run} runs, {act} jumps, and {vantage} shows you from behind.")},
    .tips = (const Tip[]){{"walk",
                           {N_("Walk with {steer}, and look with the mouse"),
                            N_("Walk with the left stick, and look with the right")},
                           .ends_on_movement = true},
                          {"jump", {N_("{act} jumps, and {run} runs")}, .command = BIND_ACT},
                          {0}},
    .create = arena_view_create,
    .destroy = arena_view_destroy,
    .draw = draw,
    .buttons = buttons,
    .panel = panel,
    .handle = handle,
    .panel_width = 280,
    .read_input = read_input,
    .counters = arena_view_counters,
    .shape = arena_view_shape,
    .uses_mouse_look = true,
};
