#include "client/window/ui/fingers.h"

#include "client/window/platform/platform.h"

#include <math.h>

/* In units. A finger that has moved further is not tapping, and a pinch is never narrower. */
enum { TAP_RADIUS = 10, MIN_PINCH_SPAN = 20 };

/* The time constant, in seconds, with which a finger's speed is smoothed. */
static const double SPEED_EASE = 0.03;

static bool is_down(const Finger *finger) {
    return finger->role != FINGER_ABSENT && !finger->is_lifted;
}

static Finger *find_finger(Touch *touch, int64_t id) {
    for (Finger *finger = touch->fingers; finger < touch->fingers + MAX_FINGERS; finger++)
        if (is_down(finger) && finger->id == id) return finger;
    return NULL;
}

static Finger *add_finger(Touch *touch, const InputEvent *event, UiPoint at) {
    for (Finger *finger = touch->fingers; finger < touch->fingers + MAX_FINGERS; finger++) {
        if (finger->role != FINGER_ABSENT) continue;
        *finger = (Finger){FINGER_FREE,
                           event->finger,
                           .start = at,
                           .at = at,
                           .seen = at,
                           .seconds = event->seconds,
                           .landed_ms = platform_now_ms()};
        return finger;
    }
    return NULL;
}

static void move_finger(Finger *finger, UiPoint to, double seconds) {
    double elapsed = seconds - finger->seconds;
    if (elapsed > 0)
        finger->speed_down += ((to.y - finger->at.y) / elapsed - finger->speed_down) *
                              (1 - exp(-elapsed / SPEED_EASE));
    finger->at = to;
    finger->seconds = seconds;
    finger->has_moved |= hypot(to.x - finger->start.x, to.y - finger->start.y) > TAP_RADIUS;
}

static void cancel_finger(Finger *finger) {
    finger->is_lifted = finger->is_cancelled = true;
}

bool fingers_on_event(Ui *ui, const InputEvent *event) {
    Touch *touch = &ui->touch;
    touch->changed = NULL;
    for (size_t i = 0; event->type == INPUT_FOCUS_LOST && i < MAX_FINGERS; i++)
        cancel_finger(&touch->fingers[i]);
    if (event->type < INPUT_FINGER_DOWN || event->type > INPUT_FINGER_CANCELLED) return false;
    UiPoint at = {event->x / ui->points_per_unit, event->y / ui->points_per_unit};
    Finger *finger = find_finger(touch, event->finger);
    if (event->type == INPUT_FINGER_DOWN) {
        if (finger) cancel_finger(finger);
        finger = add_finger(touch, event, at);
    }
    if (!finger) return false;
    bool had_moved = finger->has_moved;
    if (event->type == INPUT_FINGER_CANCELLED)
        cancel_finger(finger);
    else
        move_finger(finger, at, event->seconds);
    if (event->type == INPUT_FINGER_MOVED && finger->has_moved == had_moved) return false;
    finger->is_lifted |= event->type == INPUT_FINGER_UP;
    touch->changed = finger;
    return true;
}

/* Returns the distance between the two pinching fingers, or 0 if there are not two. */
static double pinch_span(const Touch *touch) {
    const Finger *first = NULL;
    for (const Finger *finger = touch->fingers; finger < touch->fingers + MAX_FINGERS; finger++) {
        if (finger->role != FINGER_PINCHING) continue;
        if (first)
            return fmax(hypot(finger->at.x - first->at.x, finger->at.y - first->at.y),
                        MIN_PINCH_SPAN);
        first = finger;
    }
    return 0;
}

void fingers_begin_pass(Ui *ui, bool has_page_changed) {
    Touch *touch = &ui->touch;
    for (Finger *finger = touch->fingers; finger < touch->fingers + MAX_FINGERS; finger++) {
        if (ui->is_draw_only && is_down(finger)) finger->passes++;
        /* A finger must not press what has appeared under it. */
        if (has_page_changed && finger->passes > 0) finger->is_spent = true;
    }
    double span = pinch_span(touch);
    touch->zoom = span > 0 && touch->span > 0 ? span / touch->span : 1;
    touch->span = span;
}

/* The finger that is left from one pinch can begin another. */
static bool begin_pinch(Touch *touch, Finger *second) {
    if (!second->is_on_world || pinch_span(touch) > 0) return false;
    for (Finger *first = touch->fingers; first < touch->fingers + MAX_FINGERS; first++) {
        if (first == second || !is_down(first) || !first->is_on_world) continue;
        first->role = second->role = FINGER_PINCHING;
        first->is_spent = second->is_spent = true;
        return true;
    }
    return false;
}

bool fingers_end_pass(Ui *ui) {
    Touch *touch = &ui->touch;
    Finger *landed = fingers_changed(ui, INPUT_FINGER_DOWN);
    if (landed) landed->is_on_world = !ui->pointer_is_taken && !ui->has_dialog;
    bool has_begun_pinch = landed && begin_pinch(touch, landed);
    for (Finger *finger = touch->fingers; finger < touch->fingers + MAX_FINGERS; finger++)
        if (finger->is_lifted) *finger = (Finger){0};
    touch->span = pinch_span(touch);
    touch->changed = NULL;
    return has_begun_pinch;
}

const Finger *fingers_pointing(const Ui *ui) {
    const Touch *touch = &ui->touch;
    if (ui->drag.finger) return ui->drag.finger;
    if (touch->changed && touch->changed->role == FINGER_FREE) return touch->changed;
    for (const Finger *finger = touch->fingers; finger < touch->fingers + MAX_FINGERS; finger++)
        if (finger->role == FINGER_FREE && !finger->has_moved) return finger;
    return NULL;
}

Finger *fingers_changed(const Ui *ui, InputType type) {
    Finger *finger = ui->touch.changed;
    return ui->event.type == type && finger && finger->role == FINGER_FREE ? finger : NULL;
}

bool fingers_have_tapped(const Ui *ui) {
    const Finger *finger = ui->touch.changed;
    return ui->event.type == INPUT_FINGER_UP && finger && finger == fingers_pointing(ui) &&
           !finger->has_moved && !finger->is_spent;
}

size_t fingers_count(const Ui *ui) {
    size_t count = 0;
    for (size_t i = 0; i < MAX_FINGERS; i++) count += is_down(&ui->touch.fingers[i]);
    return count;
}
