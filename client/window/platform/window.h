/* The program's one window, with its OpenGL context. Positions and window sizes are in points,
 * which a high-density display draws with several pixels each. */
#pragma once

#include "common/base/error.h"

enum { MIN_WINDOW_WIDTH = 360, MIN_WINDOW_HEIGHT = 360 };

/* How far in from each edge a notch, a rounded corner or an on-screen keyboard reaches. */
typedef struct {
    int left, top, right, bottom;
} Insets;

/* Call window_close even if this fails. */
bool window_open(int width, int height, Error *err);
void window_close(void);

/* Returns false, and writes nothing, while the window is minimised or has no area. */
bool window_get_pixel_size(int *width, int *height, double *pixels_per_point);
Insets window_get_insets(void);
/* Enlarges the window to at least this size, as far as the desktop allows. */
void window_grow(int width, int height);
void window_set_full_screen(bool is_full_screen);
/* Brings the window to the front, even if it is minimised. */
void window_raise(void);

/* Hides the pointer and keeps it in the window, or releases it in the middle. */
void window_lock_pointer(bool is_locked);
void window_set_hand_cursor(bool is_hand);

void window_swap_buffers(void);

/* Shows a message box, which works even if the window could not be opened. */
void window_alert(const char *text);
