#include "client/window/views/crossing/portraits.h"

#include "client/window/ui/labels.h"

enum { SIZE = 160, MAX_PER_FRAME = 8, MIN_SIZE_FOR_BADGE = 20 };

static unsigned render_portrait(const Figure *figure, Renderer *renderer) {
    DrawList list = {.camera = {v3(0, 1.7, -6), v3(0, 0.86, 0), .field_of_view = 18.5, .aspect = 1},
                     .is_cut_out = true};
    mat4s pose = matrix_trs(v3_splat(0), v3(0, 12, 0), v3_splat(1));
    figure_draw(figure, (FigurePose){pose, .eyes_open = 1}, &list);
    Display target = display_open_offscreen(SIZE, SIZE);
    renderer_draw(renderer, &target, &list);
    unsigned texture = display_to_texture(&target);
    display_close_offscreen(&target);
    draw_list_free(&list);
    return texture;
}

void portraits_render(Portraits *portraits, const CrossingSpec *puzzle, const Figure *figures,
                      Renderer *renderer) {
    for (int i = 0; i < MAX_PER_FRAME && portraits->count < puzzle->role_count; i++) {
        uint32_t role = portraits->count++;
        portraits->textures[role] = render_portrait(&figures[role], renderer);
    }
}

void portraits_free(Portraits *portraits) {
    while (portraits->count > 0) texture_free(portraits->textures[--portraits->count]);
}

static void draw_badge(Ui *ui, const char *badge, Rect square) {
    TextStyle style = bold_centred(fmax(round(square.height * 0.3), 9), COLOUR_TEXT);
    double height = style.size + 3, width = fmax(height, ui_measure(ui, badge, style, 0).width + 3);
    Rect disc = {square.x, square.y + square.height - height, width, height};
    Section section = ui->section;
    ui->section = SECTION_SCENE;
    ui_box(ui, rect_grown(disc, 1), COLOUR_TEXT, height / 2 + 1);
    ui_box(ui, disc, WHITE, height / 2);
    ui_label(ui, rect_grown(disc, 4), badge, style);
    ui->section = section;
}

void portraits_draw(const Portraits *portraits, const CrossingSpec *puzzle, uint32_t role, Ui *ui,
                    Rect box) {
    if (role >= portraits->count) return;
    double size = fmin(box.width, box.height);
    Rect square = rect_centred(box, size, size);
    ui_shape(ui,
             (Shape2d){square, WHITE, .texture = portraits->textures[role], .form = FORM_CUT_OUT});
    ui_report_area(ui, "portraits", square);
    const char *badge = puzzle->roles[role].looks.badge;
    if (badge[0] && size >= MIN_SIZE_FOR_BADGE) draw_badge(ui, badge, square);
}
