#include "client/window/ui/widgets/button.h"

#include "client/window/ui/labels.h"

#include <math.h>

enum { ICON_SIZE = 22, SIDE = 12, CAP_HEIGHT = 20, MAX_TOOLTIP_WIDTH = 440 };

static void draw_focus_ring(Ui *ui, Rect box, double radius) {
    if (ui->pointer_moved_last) return;
    /* In a scrolling area the ring lies inside the control, or the area's edge would cut it off. */
    double out = ui->scrolling ? 0 : 4;
    ui_shape(ui, (Shape2d){rect_grown(box, out), GOLD, .radius = radius + out, .outline = 2.5});
}

bool focus_ring(Ui *ui, Widget control) {
    bool has_focus = ui_focusable(ui, control);
    if (has_focus) draw_focus_ring(ui, control.area, CORNER_RADIUS);
    return has_focus;
}

static bool is_activated(Ui *ui, const char *id, bool has_focus) {
    return ui_control_event(ui, INPUT_CONTROL_PRESSED, id) ||
           (has_focus && (ui_shortcut(ui, KEY_RETURN) || ui_shortcut(ui, KEY_SPACE)));
}

static bool is_pressed(Ui *ui, Widget control, double radius) {
    bool has_focus = ui_focusable(ui, control);
    if (has_focus) draw_focus_ring(ui, control.area, radius);
    if (ui_is_hovered(ui, control.area)) ui->pointer_is_on_target = true;
    return ui_clicked(ui, control.area) || is_activated(ui, control.id, has_focus);
}

bool control_is_pressed(Ui *ui, Widget control) {
    return is_pressed(ui, control, CORNER_RADIUS);
}

bool pressable(Ui *ui, const char *id, Rect box) {
    return control_is_pressed(ui, (Widget){WIDGET_BUTTON, box, .id = id});
}

bool accessible_button(Ui *ui, const char *id, const char *label, Rect box) {
    ui_describe(ui, (Widget){WIDGET_BUTTON, box, id, .label = label});
    bool has_focus = !ui->is_disabled && ui_has_focus(ui, id);
    if (has_focus) draw_focus_ring(ui, box, CORNER_RADIUS);
    return is_activated(ui, id, has_focus);
}

static bool is_icon_only(Button spec) {
    return spec.look == LOOK_ROUND_ICON || spec.look == LOOK_BARE_ICON;
}

static bool is_over_scene(Button spec) {
    return spec.look == LOOK_RAISED || spec.look == LOOK_ROUND_ICON;
}

static TextStyle label_style(Button spec, uint32_t colour) {
    return (TextStyle){TEXT_BODY, colour, .bold = spec.look != LOOK_MENU_ITEM, .lines = 1};
}

/* A menu teaches the keys. Other buttons show theirs only to someone who is not using a pointer. */
static double cap_width(Ui *ui, Button spec) {
    KeyName name = ui_bind_name(ui, spec.key);
    if (!name.text[0] || (spec.look != LOOK_MENU_ITEM && !ui->shows_keys)) return 0;
    return fmax(CAP_HEIGHT, ui_measure(ui, name.text, dim_style(TEXT_TINY, 1), 0).width + GAP);
}

static void draw_key_cap(Ui *ui, Rect box, Bind key, uint32_t colour) {
    Rect cap = rect_centred(box, box.width, CAP_HEIGHT);
    ui_shape(ui, (Shape2d){cap, colour & 0xFFFFFF70, .radius = 5, .outline = 1});
    ui_label(ui, cap, ui_bind_name(ui, key).text, (TextStyle){TEXT_TINY, colour, .centred = true});
}

double button_width(Ui *ui, Button spec) {
    if (is_icon_only(spec)) return CONTROL_HEIGHT;
    double cap = cap_width(ui, spec);
    return fmax(ui_measure(ui, spec.label, label_style(spec, COLOUR_TEXT), 0).width + 2 * SIDE +
                    (spec.icon ? ICON_SIZE + GAP : 0) + (cap > 0 ? cap + GAP : 0),
                CONTROL_HEIGHT);
}

/* If space is short, the key is left out, then the text shrinks, and then it takes two lines. */
static void draw_caption(Ui *ui, Rect box, Button spec, uint32_t colour) {
    bool is_item = spec.look == LOOK_MENU_ITEM;
    TextStyle style = label_style(spec, colour);
    Rect rest = rect_centred(box, box.width - (is_item ? 2 * SIDE : GAP), box.height);
    double icon = spec.icon ? ICON_SIZE + (is_item ? SIDE : GAP) : 0, cap = cap_width(ui, spec);
    double width = ui_measure(ui, spec.label, style, 0).width;
    if (icon + width + GAP + cap > rest.width) cap = 0;
    if (icon + width > rest.width) style.size = TEXT_SMALL, style.lines = 2;
    style.centred = !is_item && !spec.icon;
    double space = rest.width - icon - (cap > 0 ? GAP + cap : 0);
    double spare = is_item ? 0 : (space - ui_measure(ui, spec.label, style, space).width) / 2;
    Rect text = {rest.x + icon + (style.centred ? 0 : spare), rest.y, space, rest.height};
    icon_draw(ui, spec.icon, (Rect){rest.x + spare, rest.y, ICON_SIZE, rest.height},
              is_item && colour == COLOUR_TEXT ? COLOUR_ACCENT : colour);
    ui_label(ui, text, spec.label, style);
    if (cap > 0)
        draw_key_cap(ui, (Rect){rest.x + rest.width - spare - cap, rest.y, cap, rest.height},
                     spec.key, colour == WHITE ? WHITE : COLOUR_DIM);
}

static uint32_t background_of(Button spec, bool is_hovered) {
    if (spec.primary && !spec.dimmed) return is_hovered ? COLOUR_ACCENT_HOVER : COLOUR_ACCENT;
    if (spec.is_chosen) return COLOUR_CHOSEN;
    if (is_hovered) return COLOUR_BUTTON_HOVER;
    return is_over_scene(spec) ? COLOUR_CARD : spec.look == LOOK_PLAIN ? COLOUR_BUTTON : 0;
}

static uint32_t foreground_of(Button spec) {
    if (spec.dimmed) return is_icon_only(spec) ? COLOUR_SCROLL_BAR : COLOUR_DIM;
    return spec.primary ? WHITE : spec.look == LOOK_QUIET ? COLOUR_ACCENT : COLOUR_TEXT;
}

LabelWithKey label_with_key(const Ui *ui, const char *label, Bind key) {
    LabelWithKey named;
    KeyName name = ui_bind_name(ui, key);
    snprintf(named.text, sizeof named.text, name.text[0] ? "%s (%s)" : "%s%s", label, name.text);
    return named;
}

/* button_tooltip_show draws it later, over all the other widgets. */
static void request_tooltip(Ui *ui, Rect box, Button spec) {
    bool is_wanted = ui->pointer_moved_last ? ui_is_hovered(ui, box) && ui->last_click.width == 0
                                            : !ui->is_disabled && ui_has_focus(ui, spec.id);
    const char *text = spec.tooltip ? spec.tooltip : is_icon_only(spec) ? spec.label : NULL;
    if (!is_wanted || !text || ui->is_hidden || ui->device == DEVICE_TOUCH) return;
    snprintf(ui->tooltip.text, sizeof ui->tooltip.text, "%s",
             spec.tooltip ? text : label_with_key(ui, text, spec.key).text);
    ui->tooltip.about = box;
}

bool button(Ui *ui, Rect box, Button spec) {
    double radius = is_over_scene(spec) || is_icon_only(spec) ? box.height / 2 : CORNER_RADIUS;
    Rect shadow = {box.x, box.y + 2, box.width, box.height};
    if (is_over_scene(spec)) ui_shape(ui, (Shape2d){shadow, COLOUR_SHADOW, radius, .softness = 6});
    bool is_hovered = ui_is_hovered(ui, box) && ui->device != DEVICE_TOUCH;
    uint32_t background = background_of(spec, is_hovered);
    if (background) ui_box(ui, box, background, radius);
    if (is_icon_only(spec))
        icon_draw(ui, spec.icon, rect_centred(box, ICON_SIZE, ICON_SIZE), foreground_of(spec));
    else
        draw_caption(ui, box, spec, foreground_of(spec));
    request_tooltip(ui, box, spec);
    Widget control = {WIDGET_BUTTON, box,
                      spec.id,       spec.spoken ? spec.spoken : spec.label,
                      spec.dimmed,   .is_on = spec.is_chosen};
    bool was_pressed = is_pressed(ui, control, radius) || ui_command(ui, spec.key);
    if (was_pressed) ui->command = spec.key;
    return was_pressed;
}

void tooltip(Ui *ui, double x, double y, const char *text, uint32_t colour, double size) {
    TextStyle style = {size, WHITE, true, true, .lines = 8};
    Rect bounds = ui_bounds(ui);
    double max_width = fmin(MAX_TOOLTIP_WIDTH, bounds.width - 2 * SIDE);
    Rect words = ui_measure(ui, text, style, max_width);
    Rect pill = {0, 0, words.width + size * 1.4, words.height + 10};
    pill.x = fmin(fmax(x - pill.width / 2, bounds.x), bounds.x + bounds.width - pill.width);
    pill.y = fmax(y - pill.height, bounds.y);
    ui->is_floating = true;
    ui_box(ui, pill, colour, fmin(pill.height / 2, CORNER_RADIUS));
    ui_label(ui, rect_centred(pill, max_width, pill.height), text, style);
    ui->is_floating = false;
}

void button_tooltip_show(Ui *ui) {
    Rect about = ui->tooltip.about;
    if (!ui->tooltip.text[0]) return;
    bool is_near_top = about.y < ui->safe.y + 2 * CONTROL_HEIGHT;
    /* A screen reader has the button's own label. */
    ui->section = SECTION_SCENE;
    tooltip(ui, about.x + about.width / 2,
            is_near_top ? about.y + about.height + CONTROL_HEIGHT - GAP : about.y - GAP,
            ui->tooltip.text, COLOUR_DARK, TEXT_SMALL);
    ui->tooltip.text[0] = 0;
}
