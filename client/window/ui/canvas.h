/* The 2D layer over the world: a list of rounded boxes and images, drawn in order. A Canvas owns
 * its shader programs and its list, and borrows the textures. Sizes are in pixels. */
#pragma once

#include "client/window/render/shader.h"

typedef struct {
    double x, y, width, height;
} Rect;

typedef enum {
    FORM_BOX,
    FORM_STAR, /* The next three need a square box, and point up. */
    FORM_TRIANGLE,
    FORM_ARC,
    FORM_PICTURE, /* a rendered frame in `texture`, cropped and scaled to fill the rounded box */
    FORM_CUT_OUT, /* the same, for a frame that has no background */
} Form;

typedef struct {
    Rect box;
    uint32_t colour; /* 0xRRGGBBAA */
    double radius, softness, outline;
    unsigned texture; /* if it is set, it is drawn unscaled instead of a box */
    Rect clip;        /* ignored if its width is 0 */
    bool is_beneath;  /* drawn before all the other shapes */
    double rotation;  /* clockwise about its centre, in radians */
    Form form;
    double arc; /* the angle that an arc spans, in radians; `outline` is its thickness */
} Shape2d;

typedef struct {
    Shader shader, thumbnail_shader;
    unsigned empty_vertex_array;
    unsigned blank_texture; /* Browsers warn of a sampler that has no texture. */
    LIST_OF(Shape2d) shapes;
} Canvas;

bool canvas_init(Canvas *canvas, Error *err);
void canvas_free(Canvas *canvas);
/* Call this when a lost context has been restored. */
bool canvas_restore(Canvas *canvas, Error *err);
void canvas_draw(const Canvas *canvas, int width, int height);

static inline bool rect_contains(Rect rect, double x, double y) {
    return x >= rect.x && x < rect.x + rect.width && y >= rect.y && y < rect.y + rect.height;
}

static inline bool rects_overlap(Rect a, Rect b) {
    return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height &&
           b.y < a.y + a.height;
}

static inline Rect rect_grown(Rect rect, double by) {
    return (Rect){rect.x - by, rect.y - by, rect.width + 2 * by, rect.height + 2 * by};
}

/* The smallest that holds both. `a` is ignored if it has no width. */
static inline Rect rect_union(Rect a, Rect b) {
    if (a.width == 0) return b;
    double x = fmin(a.x, b.x), y = fmin(a.y, b.y);
    return (Rect){x, y, fmax(a.x + a.width, b.x + b.width) - x,
                  fmax(a.y + a.height, b.y + b.height) - y};
}

/* The square that holds a circle. */
static inline Rect rect_of_circle(double x, double y, double radius) {
    return (Rect){x - radius, y - radius, 2 * radius, 2 * radius};
}

static inline Rect rect_centred(Rect in, double width, double height) {
    return (Rect){in.x + (in.width - width) / 2, in.y + (in.height - height) / 2, width, height};
}

/* If the two do not overlap, the result has no area and lies on the edge of `limit`. */
static inline Rect rect_intersection(Rect rect, Rect limit) {
    double left = fmin(fmax(rect.x, limit.x), limit.x + limit.width),
           top = fmin(fmax(rect.y, limit.y), limit.y + limit.height);
    return (Rect){left, top, fmax(fmin(rect.x + rect.width, limit.x + limit.width) - left, 0),
                  fmax(fmin(rect.y + rect.height, limit.y + limit.height) - top, 0)};
}

/* These cut a strip and a gap off one side of `rest`, and return the strip. */
static inline Rect rect_cut_top(Rect *rest, double height, double gap) {
    Rect strip = {rest->x, rest->y, rest->width, height};
    rest->y += height + gap;
    rest->height -= height + gap;
    return strip;
}

static inline Rect rect_cut_bottom(Rect *rest, double height, double gap) {
    rest->height -= height + gap;
    return (Rect){rest->x, rest->y + rest->height + gap, rest->width, height};
}

static inline Rect rect_cut_left(Rect *rest, double width, double gap) {
    Rect strip = {rest->x, rest->y, width, rest->height};
    rest->x += width + gap;
    rest->width -= width + gap;
    return strip;
}

static inline Rect rect_cut_right(Rect *rest, double width, double gap) {
    rest->width -= width + gap;
    return (Rect){rest->x + rest->width + gap, rest->y, width, rest->height};
}
