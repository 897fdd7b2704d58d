/* The window is the page's canvas, which the page makes and sizes. */
#include "client/window/platform/window.h"

#include "client/web/platform/linkage.h"

/* Returns the pixels for each point, or 0 while nothing can be drawn. */
WEB_IMPORT(canvas, measure) double canvas_measure(int *width, int *height);
WEB_IMPORT(canvas, get_insets) void canvas_get_insets(Insets *insets);
WEB_IMPORT(canvas, present) void canvas_present(void);
WEB_IMPORT(canvas, set_full_screen) void canvas_set_full_screen(bool is_full_screen);
WEB_IMPORT(canvas, lock_pointer) void canvas_lock_pointer(bool is_locked);
WEB_IMPORT(canvas, set_hand_cursor) void canvas_set_hand_cursor(bool is_hand);
WEB_IMPORT(canvas, alert) void canvas_alert(const char *text);

bool window_open(int width, int height, Error *err) {
    (void)width, (void)height, (void)err;
    return true;
}

void window_close(void) {
}

bool window_get_pixel_size(int *width, int *height, double *pixels_per_point) {
    int across, down;
    double ratio = canvas_measure(&across, &down);
    if (ratio <= 0) return false;
    *width = across;
    *height = down;
    *pixels_per_point = ratio;
    return true;
}

Insets window_get_insets(void) {
    Insets insets;
    canvas_get_insets(&insets);
    return insets;
}

/* A page may not resize or raise the browser's window. */
void window_grow(int width, int height) {
    (void)width, (void)height;
}

void window_raise(void) {
}

void window_set_full_screen(bool is_full_screen) {
    canvas_set_full_screen(is_full_screen);
}

void window_lock_pointer(bool is_locked) {
    canvas_lock_pointer(is_locked);
}

void window_set_hand_cursor(bool is_hand) {
    canvas_set_hand_cursor(is_hand);
}

/* The browser shows the canvas when the frame's call returns. */
void window_swap_buffers(void) {
    canvas_present();
}

void window_alert(const char *text) {
    canvas_alert(text);
}
