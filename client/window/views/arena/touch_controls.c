#include "client/window/views/arena/touch_controls.h"

#include "client/window/ui/labels.h"

enum { STICK_SIZE = 120, KNOB_SIZE = 52, JUMP_SIZE = 84, JUMP_ICON = 30, ARROW_SIZE = 12 };

/* The finger's distances from the stick's centre at which it starts to steer, steers with all its
 * strength, and runs. */
enum { DEAD_ZONE = 6, FULL_TILT = 40, RUNNING_TILT = 56 };

bool touch_controls_are_shown(const ViewFrame *frame, const Ui *ui) {
    const ClientRoom *room = frame->room;
    bool is_about_to_start = room->mode == MODE_RACE && room->race.phase == PHASE_COUNTDOWN;
    return ui->device == DEVICE_TOUCH && frame->may_play &&
           (frame->game->status == STATUS_PLAYING || is_about_to_start);
}

double touch_controls_top(const Ui *ui) {
    Rect bounds = ui_bounds(ui);
    return bounds.y + bounds.height - STICK_SIZE;
}

static Rect stick_box(const Ui *ui) {
    return (Rect){ui_bounds(ui).x, touch_controls_top(ui), STICK_SIZE, STICK_SIZE};
}

static Rect jump_box(const Ui *ui) {
    Rect bounds = ui_bounds(ui), corner = stick_box(ui);
    corner.x = bounds.x + bounds.width - STICK_SIZE;
    return rect_centred(corner, JUMP_SIZE, JUMP_SIZE);
}

/* A thumb finds a control without looking, so a near miss counts. A control that a dialog has made
 * let go needs a new press. */
static TouchDrag track_finger(Ui *ui, const char *id, Rect box, bool *is_held) {
    ui_report_control(ui, id, box);
    TouchDrag drag = ui_touch_drag(ui, id, rect_grown(box, MARGIN));
    *is_held = (*is_held || drag.began) && drag.is_held && !drag.ended && !ui->is_disabled;
    return drag;
}

static void draw_disc(Ui *ui, Rect box, uint32_t colour) {
    Rect shadow = {box.x, box.y + 2, box.width, box.height};
    ui_shape(ui, (Shape2d){shadow, COLOUR_SHADOW, box.width / 2, .softness = 6});
    ui_box(ui, box, colour, box.width / 2);
}

/* `tilt` is the finger's offset from the centre, with z upwards. */
static void draw_stick(Ui *ui, Rect box, Vec3 tilt, bool runs) {
    ui_box(ui, box, COLOUR_OVERLAY, STICK_SIZE / 2.0);
    ui_shape(ui, (Shape2d){box, runs ? GOLD : WHITE & 0xFFFFFFB0, STICK_SIZE / 2.0,
                           .outline = runs ? 4 : 2});
    Rect arrow = rect_centred(box, ARROW_SIZE, ARROW_SIZE);
    double out = (STICK_SIZE + KNOB_SIZE) / 4.0;
    for (int side = 0; side < 4; side++) {
        double angle = side * PI / 2;
        Rect at = {arrow.x + out * sin(angle), arrow.y - out * cos(angle), ARROW_SIZE, ARROW_SIZE};
        ui_shape(ui, (Shape2d){at, WHITE & 0xFFFFFFD0, .rotation = angle, .form = FORM_TRIANGLE});
    }
    Vec3 offset = vec_limit(tilt, FULL_TILT);
    Rect knob = rect_centred(box, KNOB_SIZE, KNOB_SIZE);
    draw_disc(ui, (Rect){knob.x + offset.x, knob.y - offset.z, KNOB_SIZE, KNOB_SIZE},
              runs ? GOLD : COLOUR_CARD);
}

static RawInput show_stick(TouchControls *touch, Ui *ui, bool can_run) {
    Rect box = stick_box(ui), centre = rect_centred(box, 0, 0);
    TouchDrag drag = track_finger(ui, "stick", box, &touch->is_stick_held);
    Vec3 tilt =
        touch->is_stick_held ? vec(drag.at.x - centre.x, 0, centre.y - drag.at.y) : VEC_ZERO;
    bool runs = can_run && vec_length(tilt) >= RUNNING_TILT;
    draw_stick(ui, box, tilt, runs);
    double strength = clamp((vec_length(tilt) - DEAD_ZONE) / (FULL_TILT - DEAD_ZONE), 0, 1);
    Vec3 wanted = vec_scale(vec_normalize(tilt), strength);
    return (RawInput){wanted.x, wanted.z, .run = runs};
}

/* It jumps as the finger comes down, because waiting for it to lift would be too late. */
static bool show_jump_button(TouchControls *touch, Ui *ui) {
    Rect box = jump_box(ui);
    bool is_pressed = track_finger(ui, "jump", box, &touch->is_jump_held).began;
    is_pressed |= accessible_button(ui, "jump", _("Jump"), box);
    draw_disc(ui, box, touch->is_jump_held ? GOLD : COLOUR_CARD);
    Rect face = rect_centred(box, JUMP_SIZE, JUMP_ICON + TEXT_LARGE);
    icon_draw(ui, ICON_UP, rect_cut_top(&face, JUMP_ICON, -GAP / 2.0), COLOUR_TEXT);
    ui_text(ui, face, _("Jump"), bold_centred(TEXT_BODY, COLOUR_TEXT));
    if (is_pressed) ui->command = BIND_ACT;
    return is_pressed;
}

RawInput touch_controls_show(TouchControls *touch, const ViewFrame *frame, Ui *ui, Abilities can) {
    Rect box = rect_grown(stick_box(ui), GAP);
    touch->corner = ui->device == DEVICE_TOUCH
                        ? (Rect){box.x / ui->width, box.y / ui->height, box.width / ui->width,
                                 box.height / ui->height}
                        : (Rect){0};
    if (!touch_controls_are_shown(frame, ui)) {
        touch->is_stick_held = touch->is_jump_held = false;
        return (RawInput){0};
    }
    RawInput input = show_stick(touch, ui, can.can_run);
    input.jump = can.can_jump && show_jump_button(touch, ui);
    return input;
}

OpenSpace touch_controls_open_space(const TouchControls *touch, OpenSpace open, double aspect) {
    Rect corner = touch->corner;
    if (corner.width == 0) return open;
    double right = corner.x + corner.width;
    Rect rest = aspect < 1 ? (Rect){0, 0, 1, corner.y} : (Rect){right, 0, 1 - right, 1};
    return (OpenSpace){rect_intersection(open.wide, rest), rect_intersection(open.tall, rest)};
}
