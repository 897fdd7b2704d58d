#include "client/window/views/transforms/view_state.h"

#include "common/text/i18n.h"

#include <stdio.h>

enum { MATRICES = 3, HEADING_HEIGHT = 17, ROW_HEIGHT = 15, MIN_ROW_HEIGHT = 11 };

typedef struct {
    const char *sign, *which;
    uint32_t node;
    Affine value;
} Factor;

static void draw_cell(Ui *ui, Rect box, double number, uint32_t colour) {
    char text[32];
    double rounded = round(number * 100) / 100;
    snprintf(text, sizeof text, "%s%.*f", rounded < 0 ? "−" : "", fabs(rounded) < 100 ? 2 : 0,
             fabs(rounded));
    TextStyle style = {fmin(12.5, box.height), rounded == 0 ? COLOUR_DIM & 0xFFFFFF90 : colour,
                       .bold = rounded != 0};
    rect_cut_right(&box, 0, GAP);
    label_at_right(ui, &box, 0, text, style);
}

/* The first three columns are the node's axes, and have their colours; the last is its origin. */
static void draw_matrix(Ui *ui, Rect box, Affine matrix) {
    ui_box(ui, box, COLOUR_BUTTON & 0xFFFFFF90, 5);
    double width = box.width / 4, height = (box.height - 4) / 4;
    for (int row = 0; row < 4; row++)
        for (int column = 0; column < 4; column++)
            draw_cell(ui, (Rect){box.x + column * width, box.y + 2 + row * height, width, height},
                      affine_cell(matrix, row, column),
                      column < 3 ? axis_colours[column] << 8 | 255 : COLOUR_TEXT);
}

/* The chosen node; or, if that has no parent, its first child. */
static uint32_t child_to_show(const TransformsView *view) {
    const ParentLinks *family = &view->hierarchy->family;
    if (family->parents[view->chosen] != NO_PARENT) return view->chosen;
    for (uint32_t node = 0; node < family->count; node++)
        if (family->parents[node] == view->chosen) return node;
    return view->chosen;
}

void transforms_view_show_matrices(const TransformsView *view, Ui *ui, Card *card) {
    const TransformsSpec *hierarchy = view->hierarchy;
    const ParentLinks *family = &hierarchy->family;
    uint32_t child = child_to_show(view), parent = family->parents[child];
    bool is_rooted = parent != NO_PARENT && family->parents[parent] == NO_PARENT;
    Factor factors[MATRICES] = {
        {"", is_rooted ? _("local and world") : _("world"), parent,
         transforms_world(hierarchy, view->shown, parent)},
        {"× ", _("local"), child, affine_from_transform(view->shown[child])},
        {"= ", _("world"), child, transforms_world(hierarchy, view->shown, child)},
    };
    /* In a low window the rows are squeezed, and then the factor that is not being changed goes. */
    double trim = HEADING_HEIGHT + 4 + GAP;
    bool all_fit = card->rest.height + GAP >= MATRICES * (trim + 4 * MIN_ROW_HEIGHT);
    size_t left_out = all_fit && parent != NO_PARENT ? MATRICES : view->chosen == parent;
    double each = (card->rest.height + GAP) / (left_out == MATRICES ? MATRICES : MATRICES - 1);
    double row_height = floor(clamp((each - trim) / 4, MIN_ROW_HEIGHT, ROW_HEIGHT));
    for (size_t i = 0; i < MATRICES; i++) {
        if (i == left_out) continue;
        char heading[2 * MAX_ID];
        snprintf(heading, sizeof heading, "%s%s: %s", left_out == MATRICES ? factors[i].sign : "",
                 translate_scene_text(family->names[factors[i].node]), factors[i].which);
        Rect box = card_row(card, HEADING_HEIGHT + 4 + 4 * row_height);
        ui_text(ui, rect_cut_top(&box, HEADING_HEIGHT, 0), heading,
                (TextStyle){TEXT_SMALL, COLOUR_TEXT, .lines = 1});
        draw_matrix(ui, box, factors[i].value);
    }
}
