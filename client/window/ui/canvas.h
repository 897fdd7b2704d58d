/* The 2D layer over the world: a list of rounded boxes and images, drawn in order. A Canvas owns
 * its shader programs and its list, and borrows the textures. Sizes are in pixels. */
#pragma once

#include "client/window/render/shader.h"

typedef struct {
    double x, y, width, height;
} Rect;

typedef struct {
    Rect box;
    uint32_t colour; /* 0xRRGGBBAA */
    double radius, softness, outline;
    unsigned texture;  /* if it is set, it is drawn unscaled instead of a box */
    Rect clip;         /* ignored if its width is 0 */
    bool is_beneath;   /* drawn before all the other shapes */
    double rotation;   /* clockwise about its centre, in radians */
    bool is_thumbnail; /* the texture is a rendered frame, cropped and scaled to fill the box */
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

/* These cut a strip and a gap off one side of `rest`, and return the strip. */
static inline Rect rect_cut_top(Rect *rest, double height, double gap) {
    Rect strip = {rest->x, rest->y, rest->width, height};
    rest->y += height + gap;
    rest->height -= height + gap;
    return strip;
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
