#include "client/window/views/transforms/view_state.h"

#include "common/text/i18n.h"

#include <stdio.h>

enum { MATRICES = 3, HEADING_HEIGHT = 17, ROW_HEIGHT = 15, LEAST_ROW_HEIGHT = 11 };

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
    Style style = {fmin(12.5, box.height), rounded == 0 ? INK_SOFT & 0xFFFFFF90 : colour,
                   .bold = rounded != 0};
    rect_cut_right(&box, 0, GAP);
    label_at_right(ui, &box, 0, text, style);
}

/* The first three columns are the node's axes, and have their colours; the last is its origin. */
static void draw_matrix(Ui *ui, Rect box, Affine matrix) {
    ui_box(ui, box, WELL & 0xFFFFFF90, 5);
    double width = box.width / 4, height = (box.height - 4) / 4;
    for (int row = 0; row < 4; row++)
        for (int column = 0; column < 4; column++)
            draw_cell(ui, (Rect){box.x + column * width, box.y + 2 + row * height, width, height},
                      affine_cell(matrix, row, column),
                      column < 3 ? axis_colours[column] << 8 | 255 : INK);
}

/* The chosen node; or, if that has no parent, its first child. */
static uint32_t child_to_show(const Workshop *workshop) {
    const Family *family = &workshop->hierarchy->family;
    if (family->parents[workshop->chosen] != NO_PARENT) return workshop->chosen;
    for (uint32_t node = 0; node < family->count; node++)
        if (family->parents[node] == workshop->chosen) return node;
    return workshop->chosen;
}

void workshop_show_matrices(const Workshop *workshop, Ui *ui, Card *card) {
    const Hierarchy *hierarchy = workshop->hierarchy;
    const Family *family = &hierarchy->family;
    uint32_t child = child_to_show(workshop), parent = family->parents[child];
    bool is_rooted = parent != NO_PARENT && family->parents[parent] == NO_PARENT;
    Factor factors[MATRICES] = {
        {"", is_rooted ? _("local and world") : _("world"), parent,
         hierarchy_world(hierarchy, workshop->shown, parent)},
        {"× ", _("local"), child, affine_of(workshop->shown[child])},
        {"= ", _("world"), child, hierarchy_world(hierarchy, workshop->shown, child)},
    };
    /* In a low window the rows are squeezed, and then the factor that is not being changed goes. */
    double trim = HEADING_HEIGHT + 4 + GAP;
    bool all_fit = card->rest.height + GAP >= MATRICES * (trim + 4 * LEAST_ROW_HEIGHT);
    size_t left_out = all_fit && parent != NO_PARENT ? MATRICES : workshop->chosen == parent;
    double each = (card->rest.height + GAP) / (left_out == MATRICES ? MATRICES : MATRICES - 1);
    double row_height = floor(clamped((each - trim) / 4, LEAST_ROW_HEIGHT, ROW_HEIGHT));
    for (size_t i = 0; i < MATRICES; i++) {
        if (i == left_out) continue;
        char heading[2 * MAX_ID];
        snprintf(heading, sizeof heading, "%s%s: %s", left_out == MATRICES ? factors[i].sign : "",
                 scene_words(family->names[factors[i].node]), factors[i].which);
        Rect box = card_row(card, HEADING_HEIGHT + 4 + 4 * row_height);
        ui_text(ui, rect_cut_top(&box, HEADING_HEIGHT, 0), heading,
                (Style){TEXT_SMALL, INK, .lines = 1});
        draw_matrix(ui, box, factors[i].value);
    }
}
