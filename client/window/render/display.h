/* The framebuffers that frames are drawn into. The world, and any frame that is to be saved, go
 * into framebuffers of our own, so that antialiasing and screenshots work the same way on every
 * driver. A Display owns them, and opens and closes the window. */
#pragma once

#include "client/window/platform/gpu.h"
#include "client/window/platform/window.h"

typedef enum { QUALITY_AUTOMATIC, QUALITY_LOW, QUALITY_MEDIUM, QUALITY_HIGH } Quality;

/* The list ends with NULL. */
extern const char *const quality_names[];

typedef struct {
    unsigned framebuffer, colour, depth;
} RenderTarget;

/* An unbroken run of frames after each of which the program had to wait long for the next. */
typedef struct {
    uint64_t presented_ms; /* when the last frame ended, or 0 once that has been counted */
    uint64_t waited_ms;
    int count;
} SlowFrames;

typedef struct {
    bool is_open;
    GpuKind gpu;
    Quality quality; /* never QUALITY_AUTOMATIC */
    bool is_automatic;
    Quality resolution; /* the quality of `world`, which falls if automatic quality proves slow */
    SlowFrames slow_frames;
    int width, height;       /* in pixels */
    double pixels_per_point; /* pointer positions are in points */
    double scale;            /* pixels per interface unit */
    Insets insets;
    RenderTarget world; /* multisampled on high quality, else may be smaller; unused off screen */
    int world_width, world_height;
    RenderTarget capture; /* made when a frame is first captured */
    bool captures_frame;  /* keeps the next frame for saving, at the cost of a copy */
} Display;

bool display_open(Display *display, int width, int height, Quality quality, Error *err);
void display_close(Display *display);
/* Call this first when a lost context has been restored. The framebuffers and all meshes come back
 * by themselves. The owners of shaders and textures must free those and make them again. */
void display_restore(Display *display);

/* Adapts to the window's size, and returns false while the window is not visible. `wanted_scale` is
 * reduced if the window is too small for it, and 0 makes the scale grow with the window. */
bool display_prepare(Display *display, double wanted_scale);

/* Returns true if the quality changed, after which the renderer must be recreated. */
bool display_set_quality(Display *display, Quality quality);
/* Enlarges the window to suit a scale, as far as the desktop allows. */
void display_fit_scale(Display *display, double scale);

/* Opens a display with no window, for thumbnails. A real one must already be open. */
Display display_open_offscreen(int width, int height);
void display_close_offscreen(Display *display);
/* Copies the last frame into a new texture, which the caller frees with texture_free. */
unsigned display_to_texture(const Display *display);
void texture_free(unsigned texture);

/* Draw the 3D world between these two calls, and the interface after them. */
void display_begin_world(Display *display);
void display_end_world(const Display *display);
void display_present(Display *display);

/* Saves the last frame, for which `captures_frame` must have been set. */
bool display_save_png(const Display *display, const char *path, Error *err);
