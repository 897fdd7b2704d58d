#include "client/window/ui/focus.h"

#include "client/window/platform/accessibility.h"
#include "client/window/ui/keyboard.h"
#include "client/window/ui/layout_report.h"
#include "client/window/ui/pointer.h"

#include <math.h>
#include <string.h>

/* How much more a sideways offset counts than distance in the arrow's direction. */
static const double SIDEWAYS_WEIGHT = 4;

void ui_focus(Ui *ui, const char *id) {
    ui->focus = id ? ui_id(id) : 0;
}

bool ui_has_focus(const Ui *ui, const char *id) {
    return ui->focus == ui_id(id);
}

void ui_describe(Ui *ui, Widget widget) {
    if (!accessibility_is_available() || ui->is_disabled || ui->is_hidden) return;
    /* What is scrolled out of sight shrinks to the edge of its area, where it can still be read. */
    if (ui->clip.width > 0) widget.area = rect_intersection(widget.area, ui->clip);
    accessible_tree_add(&ui->tree, ui->section, widget, widget.id && ui_has_focus(ui, widget.id));
}

bool ui_control_event(Ui *ui, InputType type, const char *id) {
    return ui_use_event_if(ui, ui->event.type == type && strcmp(ui->event.control, id) == 0);
}

bool ui_focusable(Ui *ui, Widget control) {
    if (ui->is_disabled) return false;
    Rect area = control.area;
    TabStop stop = {ui_id(control.id), area};
    (void)LIST_PUSH(ui->tab_order, stop);
    ui_describe(ui, control);
    ui_report_control(ui, control.id, area);
    if (ui->focus == stop.id && ui->report)
        cJSON_AddStringToObject(ui->report, "focus", control.id);
    if (ui_is_hovered(ui, area)) ui->pointer_is_taken = true;
    return ui->focus == stop.id;
}

/* Returns infinity unless `to` is entirely to the right of `from`. */
static double distance_rightward(Rect from, Rect to) {
    double ahead = to.x - (from.x + from.width),
           aside = fmax(to.y - (from.y + from.height), from.y - (to.y + to.height));
    if (ahead < -1) return INFINITY;
    return ahead + SIDEWAYS_WEIGHT * fmax(aside + 1, 0) + fabs(to.y - from.y) / 100;
}

/* Transforms an area so that the arrow's direction becomes rightward. */
static Rect rotate_for_arrow(KeySymbol arrow, Rect area) {
    if (arrow == KEY_UP || arrow == KEY_DOWN)
        area = (Rect){area.y, area.x, area.height, area.width};
    if (arrow == KEY_UP || arrow == KEY_LEFT) area.x = -area.x - area.width;
    return area;
}

static size_t nearest_towards(const Ui *ui, size_t at, KeySymbol arrow) {
    const TabStop *stops = ui->tab_order.items;
    size_t best = at;
    double least = INFINITY;
    for (size_t i = 0; i < ui->tab_order.count; i++) {
        double distance = distance_rightward(rotate_for_arrow(arrow, stops[at].area),
                                             rotate_for_arrow(arrow, stops[i].area));
        if (distance < least) least = distance, best = i;
    }
    return best;
}

static void move_focus(Ui *ui) {
    static const KeySymbol arrows[] = {KEY_LEFT, KEY_RIGHT, KEY_UP, KEY_DOWN};
    size_t count = ui->tab_order.count, at = 0;
    if (count == 0) return;
    while (at < count && ui->tab_order.items[at].id != ui->focus) at++;
    size_t next = ui_has_shift(ui) ? (at + count - 1) % count : at == count ? 0 : (at + 1) % count;
    if (ui_key(ui, KEY_TAB)) ui->focus = ui->tab_order.items[next].id;
    GamepadMode mode = ui_gamepad_mode(ui);
    if (mode == GAMEPAD_MODE_MOVE || (mode == GAMEPAD_MODE_SELECT && at == count)) return;
    for (size_t i = 0; i < COUNT_OF(arrows); i++)
        if (ui_key(ui, arrows[i]))
            ui->focus =
                ui->tab_order.items[at == count ? 0 : nearest_towards(ui, at, arrows[i])].id;
}

static void update_focus_ring(Ui *ui) {
    FocusRing *ring = &ui->focus_ring;
    ring->is_shown = ring->is_in_a_list = false;
    for (size_t i = 0; i < ui->tab_order.count; i++) {
        Rect area = ui->tab_order.items[i].area;
        if (ui->tab_order.items[i].id == ui->focus)
            *ring =
                (FocusRing){area.x + area.width / 2, area.y + area.height / 2, .is_shown = true};
    }
    for (size_t i = 0; ui->focus && i < ui->list_count; i++)
        ring->is_in_a_list |= rect_contains(ui->lists[i], ring->x, ring->y);
}

bool ui_list_takes_page_keys(Ui *ui, Rect list) {
    if (!ui->is_disabled && ui->list_count < MAX_LISTS) ui->lists[ui->list_count++] = list;
    return !ui->focus_ring.is_in_a_list || rect_contains(list, ui->focus_ring.x, ui->focus_ring.y);
}

void focus_end_pass(Ui *ui) {
    move_focus(ui);
    update_focus_ring(ui);
}
