/* The window and its OpenGL context. The world is drawn into a framebuffer of our own, and so is
 * any frame that is to be saved, so that edges are smoothed and screenshots read the same way on
 * every driver. The Display owns all of them. */
#pragma once

#include "client/window/platform/window.h"
#include "common/base/error.h"

typedef enum { QUALITY_AUTOMATIC, QUALITY_LOW, QUALITY_MEDIUM, QUALITY_HIGH } Quality;

/* NULL-ended. */
extern const char *const quality_names[];

typedef struct {
    unsigned framebuffer, colour, depth;
} RenderTarget;

typedef struct {
    union {
        bool is_open, context;
    };
    Quality quality;         /* never automatic */
    int width, height;       /* in pixels */
    double pixels_per_point; /* the pointer's position comes in points */
    double scale;            /* the pixels in one of the interface's units */
    RenderTarget world;      /* multisampled, or on low quality smaller; unused off screen */
    int world_width, world_height;
    RenderTarget capture;
    bool captures_frame; /* of the next frame, so that it can be saved; that costs a copy */
} Display;

bool display_open(Display *display, int width, int height, Quality quality, Error *err);
void display_close(Display *display);

/* Follows the window's size. Gives false while there is nothing to be seen. The scale is as wanted,
 * as far as the window has room; for 0, it grows with the window. */
bool display_prepare(Display *display, double wanted_scale);

/* Gives true if that is a change, after which a renderer must be opened again. */
bool display_set_quality(Display *display, Quality quality);
/* Makes the window large enough for a scale, if the desktop is. */
void display_fit_scale(Display *display, double scale);

/* One with no window, to render small pictures into. It needs the context of a real one. */
Display display_open_offscreen(int width, int height);
void display_close_offscreen(Display *display);
/* Gives a new texture of the last frame, which the caller owns. */
unsigned display_to_texture(const Display *display);
void texture_free(unsigned texture);

/* The 3D world goes between these two, and the interface after them. */
void display_begin_world(const Display *display);
void display_end_world(const Display *display);
void display_present(const Display *display);

/* Saves the last frame, which must have been kept. */
bool display_save_png(const Display *display, const char *path, Error *err);

#define display_set_full_screen(display, on) window_set_full_screen(on)
#define display_lock_pointer(display, on) window_lock_pointer(on)
