#include "client/window/screens/game/people/markers.h"

#include "client/window/screens/game/people/pins.h"
#include "common/game/marker.h"

/* At this rate, markers leave enough of the server's rate limit for moves. */
enum { MIN_INTERVAL_MS = 350, TARGET_RADIUS = CONTROL_HEIGHT / 2 };

/* A racer's markers reach spectators too, but are offered only for talking to a team. */
static bool is_audience(const ClientRoom *room, const ClientMember *other) {
    const ClientMember *you = client_room_you(room);
    if (other == you || other->away) return false;
    if (room->mode != MODE_RACE) return true;
    if (other->part == PART_PLAYER)
        return other->game == you->game &&
               marker_may_pass(room->race.phase, you->part, other->part);
    return you->part != PART_PLAYER || room->race.phase == PHASE_FINISHED;
}

static bool can_point(const ScreenContext *ctx) {
    const ClientRoom *room = ctx->room;
    if (!ctx->session->client.server_info.has_markers ||
        !client_game_is_visible(ctx->frame->game) ||
        !(room->permissions.chat || ctx->frame->owns_room))
        return false;
    for (size_t i = 0; i < room->members.count; i++)
        if (is_audience(room, &room->members.items[i])) return true;
    return false;
}

static void set_armed(Markers *markers, Ui *ui, bool is_armed) {
    markers->is_armed = is_armed;
    markers->chosen = 0;
    if (is_armed) ui_focus(ui, NULL);
}

Rect markers_button(Markers *markers, ScreenContext *ctx, Rect bounds) {
    if (!can_point(ctx)) return (Rect){0};
    Rect box = {bounds.x + bounds.width - CONTROL_HEIGHT, bounds.y, CONTROL_HEIGHT, CONTROL_HEIGHT};
    LabelWithKey name = label_with_key(ctx->ui, _("Point"), BIND_POINT);
    Button spec = {"point",
                   _("Point"),
                   .is_chosen = markers->is_armed,
                   .icon = ICON_POINT,
                   .look = LOOK_ROUND_ICON,
                   .tooltip = name.text};
    if (button(ctx->ui, box, spec)) set_armed(markers, ctx->ui, !markers->is_armed);
    return box;
}

static void put_marker(Markers *markers, ViewPoint point) {
    Vec3 at = point.at;
    markers->is_armed = false;
    markers->unsent =
        (Message){MSG_POINT, .point = {point.subject, clamp(at.x, -MARKER_REACH, MARKER_REACH),
                                       clamp(at.y, -MARKER_REACH, MARKER_REACH),
                                       clamp(at.z, -MARKER_REACH, MARKER_REACH)}};
}

static void point_at(Markers *markers, const ScreenContext *ctx, UiPoint at) {
    ViewPoint point;
    if (pins_pick(ctx, at, &point)) put_marker(markers, point);
}

static UiPoint middle_of(const Ui *ui) {
    return (UiPoint){ui->width / 2, ui->height / 2};
}

/* While the pointer is locked, the player aims with the middle of the window. */
static UiPoint pointer_of(const Ui *ui) {
    return ui->lock.is_on ? middle_of(ui) : (UiPoint){ui->pointer_x, ui->pointer_y};
}

static bool is_over_scene(const Ui *ui) {
    return ui->lock.is_on || ui_world_is_hovered(ui);
}

/* A drag with the same button turns the camera, so these clicks are watched and not consumed. */
static bool has_clicked_in_place(Markers *markers, const ScreenContext *ctx) {
    const Ui *ui = ctx->ui;
    const InputEvent *event = &ui->event;
    UiPoint at = pointer_of(ui);
    if (event->type == INPUT_POINTER_DOWN) {
        bool left_points = !ctx->frame->may_play && !ctx->host->view->uses_mouse_look;
        bool points =
            event->button == POINTER_MIDDLE || (event->button == POINTER_LEFT && left_points);
        markers->button = points && is_over_scene(ui) ? event->button : 0;
        markers->pressed = at;
    }
    if (hypot(at.x - markers->pressed.x, at.y - markers->pressed.y) > MAX_CLICK_DISTANCE)
        markers->button = 0;
    if (event->type != INPUT_POINTER_UP || event->button != markers->button) return false;
    markers->button = 0;
    return true;
}

static void read_pointer(Markers *markers, ScreenContext *ctx) {
    Ui *ui = ctx->ui;
    UiPoint at = pointer_of(ui);
    bool takes_click = ui_is_alt_held(ui) || markers->is_armed ||
                       (ui->device == DEVICE_TOUCH && !ctx->frame->may_play);
    bool is_clicked = takes_click && is_over_scene(ui) &&
                      (ui_use_event_if(ui, is_left_press(&ui->event)) ||
                       ui_clicked(ui, (Rect){0, 0, ui->width, ui->height}));
    if (is_clicked || has_clicked_in_place(markers, ctx) || ui_world_long_press(ui, &at))
        point_at(markers, ctx, at);
}

static bool locate_subject(const ScreenContext *ctx, uint32_t subject, UiPoint *at) {
    Buffer name = {0};
    bool has_name = marker_describe_subject(ctx->room->scene, subject, &name);
    buffer_free(&name);
    return has_name && pins_locate(ctx, (ViewPoint){.subject = subject}, at);
}

/* Returns 0 if there is none. */
static uint32_t next_subject(const ScreenContext *ctx, uint32_t subject, int direction) {
    for (int i = 0; i < MAX_SUBJECT + 1; i++) {
        subject = (subject + (direction > 0 ? 1 : MAX_SUBJECT)) % (MAX_SUBJECT + 1);
        if (locate_subject(ctx, subject, &(UiPoint){0})) return subject;
    }
    return 0;
}

static void offer_subjects_to_screen_reader(Markers *markers, ScreenContext *ctx) {
    for (uint32_t subject = 1; subject <= MAX_SUBJECT; subject++) {
        Buffer name = {0};
        UiPoint at;
        if (marker_describe_subject(ctx->room->scene, subject, &name) &&
            pins_locate(ctx, (ViewPoint){.subject = subject}, &at) &&
            accessible_button(ctx->ui, FORMAT("point at %u", subject),
                              FORMAT(_("Point at %s"), buffer_text(&name)),
                              rect_of_circle(at.x, at.y, TARGET_RADIUS)))
            put_marker(markers, (ViewPoint){.subject = subject});
        buffer_free(&name);
    }
}

/* Without a pointer, the arrows choose a figure. A scene that has none is marked in the middle. */
static void choose_by_keys(Markers *markers, ScreenContext *ctx) {
    Ui *ui = ctx->ui;
    int direction = ui_key(ui, KEY_RIGHT) ? 1 : ui_key(ui, KEY_LEFT) ? -1 : 0;
    if (direction != 0 || (markers->chosen == 0 && ui->shows_keys))
        markers->chosen = next_subject(ctx, markers->chosen, direction < 0 ? -1 : 1);
    if (ui_key(ui, KEY_ESCAPE)) markers->is_armed = false;
    if (!ui_command(ui, BIND_POINT) && !ui_command(ui, BIND_ACT) && !ui_shortcut(ui, KEY_RETURN))
        return;
    if (markers->chosen)
        put_marker(markers, (ViewPoint){.subject = markers->chosen});
    else
        point_at(markers, ctx, middle_of(ui));
}

static void send_when_due(Markers *markers, ScreenContext *ctx) {
    if (markers->unsent.type != MSG_POINT) return;
    ui_animate(ctx->ui);
    if (platform_now_ms() - markers->sent_ms < MIN_INTERVAL_MS) return;
    session_command(ctx->session, &markers->unsent);
    markers->unsent = (Message){0};
    markers->sent_ms = platform_now_ms();
}

void markers_read_input(Markers *markers, ScreenContext *ctx) {
    Ui *ui = ctx->ui;
    if (!can_point(ctx)) {
        *markers = (Markers){0};
        return;
    }
    /* The view must not take the finger, or it would pick up the figure that is to be marked. */
    if (markers->is_armed && ui->device == DEVICE_TOUCH) {
        UiPoint at = pointer_of(ui);
        if (ui_world_drag(ui, "pointing", POINTER_LEFT).was_click) point_at(markers, ctx, at);
    } else {
        read_pointer(markers, ctx);
    }
    if (markers->is_armed) {
        offer_subjects_to_screen_reader(markers, ctx);
        choose_by_keys(markers, ctx);
        ui->pointer_is_on_target |= is_over_scene(ui);
    } else if (ui_command(ui, BIND_POINT)) {
        if (is_over_scene(ui))
            point_at(markers, ctx, pointer_of(ui));
        else
            set_armed(markers, ui, true);
    }
    send_when_due(markers, ctx);
}

const char *markers_prompt(const Markers *markers, const Ui *ui) {
    if (!markers->is_armed) return NULL;
    if (ui->device == DEVICE_TOUCH) return _("Tap what you want to show.");
    if (!ui->shows_keys) return _("Click what you want to show.");
    return markers->chosen ? _("Choose with ← and →, then press {act}.")
                           : _("Press {act} to point at the ring.");
}

void markers_draw(const Markers *markers, ScreenContext *ctx) {
    Ui *ui = ctx->ui;
    pins_draw(ctx);
    if (!markers->is_armed) return;
    UiPoint at = middle_of(ui);
    if (ui->shows_keys && (markers->chosen == 0 || locate_subject(ctx, markers->chosen, &at)))
        ui_shape(ui, (Shape2d){rect_of_circle(at.x, at.y, TARGET_RADIUS), GOLD, TARGET_RADIUS,
                               .outline = 4});
}
