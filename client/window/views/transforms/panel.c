#include "client/window/views/transforms/panel.h"

#include "client/window/ui/labels.h"
#include "client/window/ui/widgets/slider.h"
#include "client/window/views/base/button_bar.h"
#include "client/window/views/base/panel_rows.h"

/* The product of matrices that the chosen node takes part in. */

enum { ROW_HEIGHT = 20 };

typedef struct {
    const char *sign, *which;
    uint32_t node;
    Affine value;
} Factor;

static void draw_cell(Ui *ui, Rect box, double number, uint32_t colour) {
    double rounded = round(number * 100) / 100;
    const char *text =
        FORMAT("%s%.*f", rounded < 0 ? "−" : "", fabs(rounded) < 100 ? 2 : 0, fabs(rounded));
    rect_cut_right(&box, 0, GAP);
    label_at_right(
        ui, &box, 0, text,
        (TextStyle){TEXT_SMALL, rounded == 0 ? COLOUR_DIM : colour, .bold = rounded != 0});
}

/* Turns an axis's 0xRRGGBB into a text colour of three quarters its brightness. */
static uint32_t darkened(uint32_t colour) {
    return (colour >> 2 & 0x3F3F3F) * 3 << 8 | 0xFF;
}

/* The first three columns are the node's axes, and have their colours; the last is its origin. */
static void draw_matrix(Ui *ui, Rect box, Affine matrix) {
    ui_box(ui, box, COLOUR_BUTTON, GAP);
    double width = box.width / 4, height = (box.height - 4) / 4;
    for (int row = 0; row < 4; row++)
        for (int column = 0; column < 4; column++)
            draw_cell(ui, (Rect){box.x + column * width, box.y + 2 + row * height, width, height},
                      affine_cell(matrix, row, column),
                      column < 3 ? darkened(axis_colour((size_t)column)) : COLOUR_TEXT);
}

/* Returns the chosen node or, if that has no parent, its first child. */
static uint32_t child_to_show(const TransformsView *view) {
    const ParentLinks *links = &view->spec->links;
    if (links->parents[view->chosen] != NO_PARENT) return view->chosen;
    for (uint32_t node = 0; node < links->count; node++)
        if (links->parents[node] == view->chosen) return node;
    return view->chosen;
}

static void show_matrices(const TransformsView *view, Ui *ui, Card *card) {
    const TransformsSpec *spec = view->spec;
    const ParentLinks *links = &spec->links;
    uint32_t child = child_to_show(view), parent = links->parents[child];
    bool is_rooted = parent != NO_PARENT && links->parents[parent] == NO_PARENT;
    Factor factors[] = {
        {"", is_rooted ? _("local and world") : _("world"), parent,
         transforms_world(spec, view->shown, parent)},
        {"× ", _("local"), child, affine_from_transform(view->shown[child])},
        {"= ", _("world"), child, transforms_world(spec, view->shown, child)},
    };
    for (size_t i = parent == NO_PARENT; i < COUNT_OF(factors); i++) {
        const char *name = translate_scene_text(links->names[factors[i].node]);
        card_text(
            ui, card,
            FORMAT("%s%s: %s", parent == NO_PARENT ? "" : factors[i].sign, name, factors[i].which),
            plain_style(TEXT_SMALL, 3));
        draw_matrix(ui, card_row(card, 4 * ROW_HEIGHT + 4), factors[i].value);
    }
}

/* The buttons and the sliders. */

static const struct {
    const char *label, *unit;
    double step;
    const char *axes[EVERY_AXIS];
} part_controls[PART_COUNT] = {
    [PART_POSITION] = {N_("Move"),
                       " m",
                       0.1,
                       {N_("Left and right"), N_("Down and up"), N_("Back and forward")}},
    [PART_TURN] = {N_("Turn"), "°", 1, {N_("Tip"), N_("Spin"), N_("Roll")}},
    [PART_SCALE] = {N_("Scale"), "×", 0.05, {N_("Width"), N_("Height"), N_("Length")}},
};

void transforms_choose(TransformsView *view, uint32_t node) {
    view->chosen = node % view->spec->links.count;
    view->shows_panel = true;
}

Message transforms_reset_action(const TransformsView *view) {
    return transform_action(view->chosen, PART_RESET, EVERY_AXIS, false, 0);
}

bool transforms_buttons(void *self, const ViewFrame *frame, Ui *ui, Rect *bar, Message *action) {
    (void)frame, (void)action;
    TransformsView *view = self;
    Button row[PART_COUNT];
    for (TransformPart part = 0; part < PART_COUNT; part++)
        row[part] =
            (Button){transform_parts[part].verb, _(part_controls[part].label), part == view->part,
                     .is_chosen = part == view->part && view->shows_panel,
                     .key = BIND_MOVE + (unsigned)part};
    int pressed = button_bar(ui, *bar, row, PART_COUNT);
    if (pressed < 0) return false;
    view->part = (TransformPart)pressed;
    view->shows_panel = true;
    return false;
}

static bool axis_slider(const TransformsView *view, const ViewFrame *frame, uint32_t axis, Ui *ui,
                        Rect box, Message *action) {
    uint32_t node = view->chosen;
    TransformPart part = view->part;
    const TransformPartInfo *info = &transform_parts[part];
    Transform local = ((const TransformsState *)frame->game->state)->locals[node];
    Transform start = view->spec->nodes[node].start;
    Slider spec = {
        .id = FORMAT("%s %s %s", view->spec->links.names[node], info->name, axis_names[axis]),
        .label = FORMAT("%s (%s)", _(part_controls[part].axes[axis]), axis_names[axis]),
        .unit = part_controls[part].unit,
        .min = info->min,
        .max = info->max,
        .default_value = *transform_number(&start, part, axis),
        .step = part_controls[part].step,
        .read_only = !frame->may_play};
    double *value = transform_number(&local, part, axis);
    if (!slider(ui, box, spec, value)) return false;
    *action = transform_action(node, part, axis, false, *value);
    return true;
}

bool transforms_panel(void *self, const ViewFrame *frame, Ui *ui, Card *card, Message *action) {
    enum { NEXT, RESET };
    TransformsView *view = self;
    if (!view->shows_panel) return false;
    const char *name = translate_scene_text(view->spec->links.names[view->chosen]);
    const char *title = FORMAT(view->part == PART_POSITION ? _("Move the %s")
                               : view->part == PART_TURN   ? _("Turn the %s")
                                                           : _("Scale the %s"),
                               name);
    panel_heading(ui, card, title, &view->shows_panel);
    bool has_action = false;
    for (uint32_t axis = 0; axis < EVERY_AXIS; axis++)
        has_action |=
            axis_slider(view, frame, axis, ui, rect_cut_top(&card->rest, SLIDER_HEIGHT, 0), action);
    card_row(card, 0);
    const Button row[] = {[NEXT] = {"next node", _("Next shape"), .key = BIND_NODE},
                          [RESET] = {"reset", _("Put back"), .key = BIND_RESET}};
    int pressed = card_buttons(ui, card, row, frame->may_play ? 2 : 1);
    if (pressed == NEXT) transforms_choose(view, view->chosen + 1);
    if (pressed == RESET) *action = transforms_reset_action(view);
    checkbox(ui, card_row(card, CONTROL_HEIGHT), "matrices", _("Show the maths"),
             &view->shows_matrices);
    if (view->shows_matrices) show_matrices(view, ui, card);
    return has_action || pressed == RESET;
}
