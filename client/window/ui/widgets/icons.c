#include "client/window/ui/widgets/icons.h"

#include "client/window/ui/labels.h"

#include <math.h>

enum { GRID = 24, MAX_STROKES = 9 };

static const double THICKNESS = 2.2;

typedef struct {
    enum { STROKE_END, STROKE_LINE, STROKE_ARC, STROKE_DISC, STROKE_TRIANGLE } type;
    float x, y;       /* the start of a line, or the centre of anything else */
    float to_x, to_y; /* the end of a line */
    float radius;
    float angle, to_angle; /* in degrees, clockwise from the top */
} Stroke;

// clang-format off
#define LINE(x, y, end_x, end_y) {STROKE_LINE, x, y, .to_x = (end_x), .to_y = (end_y)}
#define ARC(x, y, r, from, to) {STROKE_ARC, x, y, .radius = (r), .angle = (from), .to_angle = (to)}
#define DISC(x, y, r) {STROKE_DISC, x, y, .radius = (r)}
#define TRIANGLE(x, y, r, towards) {STROKE_TRIANGLE, x, y, .radius = (r), .angle = (towards)}
// clang-format on

static const Stroke icons[ICON_COUNT][MAX_STROKES] = {
    [ICON_BACK] = {LINE(15, 5, 8, 12), LINE(8, 12, 15, 19)},
    [ICON_BOARDS] = {DISC(7, 7, 3.6F), DISC(17, 7, 3.6F), DISC(7, 17, 3.6F), DISC(17, 17, 3.6F)},
    [ICON_CALENDAR] = {LINE(4, 6, 20, 6), LINE(20, 6, 20, 20), LINE(20, 20, 4, 20),
                       LINE(4, 20, 4, 6), LINE(8, 3, 8, 8), LINE(16, 3, 16, 8), DISC(12, 14, 2.4F)},
    [ICON_CHAT] = {ARC(12, 11.5F, 8.5F, 245, 565), LINE(8.4F, 19.2F, 3, 21),
                   LINE(3, 21, 4.3F, 15.1F)},
    [ICON_CHECK] = {LINE(5, 13, 10, 18), LINE(10, 18, 19, 7)},
    [ICON_CLOCK] = {ARC(12, 12, 9, 0, 360), LINE(12, 7, 12, 12), LINE(12, 12, 15.5F, 14)},
    [ICON_CLOSE] = {LINE(6, 6, 18, 18), LINE(18, 6, 6, 18)},
    [ICON_DOWN] = {LINE(5, 9, 12, 16), LINE(12, 16, 19, 9)},
    [ICON_EYE] = {ARC(12, 17, 11.2F, -63, 63), ARC(12, 7, 11.2F, 117, 243), DISC(12, 12, 3)},
    [ICON_FLAG] = {LINE(6, 3, 6, 21), TRIANGLE(10.5F, 9, 8, 90)},
    [ICON_FORWARD] = {LINE(9, 5, 16, 12), LINE(16, 12, 9, 19)},
    [ICON_HAND] = {LINE(8.2F, 5.5F, 8.2F, 14), LINE(12, 3, 12, 11.5F), LINE(15.8F, 4, 15.8F, 11.5F),
                   LINE(19.6F, 7, 19.6F, 15), ARC(13.4F, 15, 6.2F, 90, 225),
                   LINE(9, 19.4F, 3.5F, 12.5F)},
    [ICON_HELP] = {ARC(12, 8, 4.5F, -80, 150), LINE(14.2F, 11.9F, 12, 13.4F),
                   LINE(12, 13.4F, 12, 15), DISC(12, 20, 1.6F)},
    [ICON_HINT] = {ARC(12, 9, 6.5F, -145, 145), LINE(8.3F, 14.3F, 9.3F, 17),
                   LINE(15.7F, 14.3F, 14.7F, 17), LINE(9.3F, 17, 14.7F, 17), LINE(10, 21, 14, 21)},
    [ICON_HOME] = {LINE(3, 11, 12, 3), LINE(12, 3, 21, 11), LINE(6, 10, 6, 20), LINE(6, 20, 18, 20),
                   LINE(18, 20, 18, 10)},
    [ICON_LEAVE] = {LINE(10, 4, 4, 4), LINE(4, 4, 4, 20), LINE(4, 20, 10, 20), LINE(10, 12, 21, 12),
                    LINE(17, 8, 21, 12), LINE(17, 16, 21, 12)},
    [ICON_LINK] = {ARC(7, 12, 5, 180, 360), ARC(17, 12, 5, 0, 180), LINE(7, 7, 9.5F, 7),
                   LINE(7, 17, 9.5F, 17), LINE(14.5F, 7, 17, 7), LINE(14.5F, 17, 17, 17),
                   LINE(8, 12, 16, 12)},
    [ICON_LIST] = {DISC(4.5F, 6, 1.7F), DISC(4.5F, 12, 1.7F), DISC(4.5F, 18, 1.7F),
                   LINE(9.5F, 6, 20, 6), LINE(9.5F, 12, 20, 12), LINE(9.5F, 18, 20, 18)},
    [ICON_LOCK] = {ARC(12, 8, 4.5F, -115, 115), LINE(5, 11, 19, 11), LINE(19, 11, 19, 21),
                   LINE(19, 21, 5, 21), LINE(5, 21, 5, 11), DISC(12, 16, 1.7F)},
    [ICON_MAP] = {LINE(5, 12, 19, 5), LINE(5, 12, 19, 19), DISC(5, 12, 3.2F), DISC(19, 5, 3.2F),
                  DISC(19, 19, 3.2F)},
    [ICON_MENU] = {LINE(4, 6, 20, 6), LINE(4, 12, 20, 12), LINE(4, 18, 20, 18)},
    [ICON_MINUS] = {LINE(5, 12, 19, 12)},
    [ICON_PAUSE] = {LINE(8, 5, 8, 19), LINE(9, 5, 9, 19), LINE(15, 5, 15, 19), LINE(16, 5, 16, 19)},
    [ICON_PENCIL] = {LINE(4, 20, 5, 15), LINE(5, 15, 16.5F, 3.5F), LINE(16.5F, 3.5F, 20.5F, 7.5F),
                     LINE(20.5F, 7.5F, 9, 19), LINE(9, 19, 4, 20), LINE(13.5F, 6.5F, 17.5F, 10.5F)},
    [ICON_PEOPLE] = {ARC(9, 7.5F, 3.5F, 0, 360), ARC(9, 21, 6.5F, -85, 85),
                     ARC(15, 7.5F, 3.5F, 20, 160), ARC(15.5F, 21, 6.5F, 20, 85)},
    [ICON_PLAY] = {TRIANGLE(11, 12, 9.5F, 90)},
    [ICON_PLUS] = {LINE(5, 12, 19, 12), LINE(12, 5, 12, 19)},
    [ICON_POINT] = {ARC(12, 9.5F, 7, -127, 127), LINE(6.4F, 13.7F, 12, 21.5F),
                    LINE(17.6F, 13.7F, 12, 21.5F), DISC(12, 9.5F, 2.4F)},
    [ICON_RECORDS] = {ARC(12, 8, 6, 90, 270), LINE(6, 8, 6, 3.5F), LINE(6, 3.5F, 18, 3.5F),
                      LINE(18, 3.5F, 18, 8), LINE(12, 14, 12, 20), LINE(7.5F, 20.5F, 16.5F, 20.5F),
                      ARC(6, 6, 3.6F, 180, 290), ARC(18, 6, 3.6F, 70, 180)},
    [ICON_REDO] = {ARC(10, 14.5F, 5.5F, 180, 360), LINE(10, 9, 20, 9), LINE(10, 20, 15, 20),
                   LINE(15.5F, 4.5F, 20, 9), LINE(15.5F, 13.5F, 20, 9)},
    [ICON_RESTART] = {ARC(12, 12, 8, -60, 255), LINE(4, 3.5F, 4, 9), LINE(4, 9, 9.5F, 9)},
    [ICON_SAVE] = {LINE(12, 3, 12, 15), LINE(7, 10, 12, 15), LINE(12, 15, 17, 10),
                   LINE(4, 20, 20, 20)},
    [ICON_SETTINGS] = {ARC(12, 12, 5.6F, 0, 360), ARC(12, 12, 6.4F, 0, 360), DISC(12, 3.6F, 2.3F),
                       DISC(12, 20.4F, 2.3F), DISC(19.3F, 7.8F, 2.3F), DISC(19.3F, 16.2F, 2.3F),
                       DISC(4.7F, 7.8F, 2.3F), DISC(4.7F, 16.2F, 2.3F)},
    [ICON_SLIDERS] = {LINE(3, 7.5F, 21, 7.5F), LINE(3, 16.5F, 21, 16.5F), DISC(15, 7.5F, 3.4F),
                      DISC(9, 16.5F, 3.4F)},
    [ICON_STEP] = {TRIANGLE(9, 12, 8, 90), LINE(18.5F, 5.5F, 18.5F, 18.5F)},
    [ICON_STEP_BACK] = {TRIANGLE(15, 12, 8, -90), LINE(5.5F, 5.5F, 5.5F, 18.5F)},
    [ICON_UNDO] = {ARC(14, 14.5F, 5.5F, 0, 180), LINE(14, 9, 4, 9), LINE(14, 20, 9, 20),
                   LINE(8.5F, 4.5F, 4, 9), LINE(8.5F, 13.5F, 4, 9)},
    [ICON_UP] = {LINE(5, 15, 12, 8), LINE(12, 8, 19, 15)},
    [ICON_WEIGHT] = {ARC(12, 6.5F, 3.6F, 0, 360), DISC(12, 15.5F, 7)},
};

/* `square` is the icon's place, and `unit` the size of one step of its grid. */
static Shape2d shape_of(Stroke stroke, Rect square, double unit) {
    double x = square.x + stroke.x * unit, y = square.y + stroke.y * unit;
    double half = THICKNESS * unit / 2, radius = stroke.radius * unit;
    Rect centre = {x, y, 0, 0};
    if (stroke.type == STROKE_DISC) return (Shape2d){rect_grown(centre, radius), .radius = radius};
    if (stroke.type == STROKE_TRIANGLE)
        return (Shape2d){rect_grown(centre, radius), .rotation = stroke.angle * PI / 180,
                         .form = FORM_TRIANGLE};
    if (stroke.type == STROKE_ARC)
        return (Shape2d){rect_grown(centre, radius + half), .outline = 2 * half,
                         .rotation = (stroke.angle + stroke.to_angle) * PI / 360, .form = FORM_ARC,
                         .arc = (stroke.to_angle - stroke.angle) * PI / 180};
    double dx = (stroke.to_x - stroke.x) * unit, dy = (stroke.to_y - stroke.y) * unit;
    Rect line = rect_centred((Rect){x, y, dx, dy}, hypot(dx, dy) + 2 * half, 2 * half);
    return (Shape2d){line, .radius = half, .rotation = atan2(dy, dx)};
}

void icon_draw(Ui *ui, Icon icon, Rect box, uint32_t colour) {
    double size = fmin(box.width, box.height);
    Rect square = rect_centred(box, size, size);
    for (size_t i = 0; i < MAX_STROKES && icons[icon][i].type != STROKE_END; i++) {
        Shape2d shape = shape_of(icons[icon][i], square, size / GRID);
        shape.colour = colour;
        /* A whole turn keeps the canvas from moving the stroke to the nearest pixel. */
        shape.rotation += 4 * PI;
        ui_shape(ui, shape);
    }
}

void stars_draw(Ui *ui, Rect box, int earned, int count) {
    double size = box.height, gap = size / 8;
    Rect row = rect_centred(box, count * (size + gap) - gap, size);
    const char *label = FORMAT(_("%d of %d stars"), earned, count);
    ui_describe(ui, (Widget){WIDGET_TEXT, row, .label = label});
    for (int star = 0; star < count; star++)
        ui_shape(ui, (Shape2d){rect_cut_left(&row, size, gap), star < earned ? GOLD : COLOUR_BORDER,
                               .form = FORM_STAR});
}
