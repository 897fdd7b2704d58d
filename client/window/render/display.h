/* The window and its OpenGL context. A frame is drawn into framebuffers of our own, so that edges
 * are smoothed, and screenshots read, the same way on every driver. The Display owns all of them.
 */
#pragma once

#include "common/base/refusal.h"

#include <SDL.h>

typedef enum { QUALITY_AUTOMATIC, QUALITY_LOW, QUALITY_HIGH } Quality;

typedef struct {
    unsigned framebuffer, colour, depth;
} Target;

typedef struct {
    SDL_Window *window;
    SDL_GLContext context;
    Quality quality;         /* never automatic */
    int width, height;       /* in pixels */
    double pixels_per_point; /* the pointer's position comes in points */
    bool holds_pointer;
    Target smooth; /* multisampled; unused on low quality */
    Target picture;
} Display;

bool display_open(Display *display, int width, int height, Quality quality, Refusal *why);
void display_close(Display *display);

/* Follows the window's size. Gives false while there is nothing to be seen. */
bool display_prepare(Display *display);

/* Hides the pointer and keeps it in the window, or lets it go in the middle. */
void display_hold_pointer(Display *display, bool holds);

/* The pixels in one of the interface's units, which grow with the window. */
double display_scale(const Display *display);

/* The 3D world goes between these two, and the interface after them. */
void display_begin_world(const Display *display);
void display_end_world(const Display *display);
void display_present(const Display *display);

/* Saves the last frame. */
bool display_save_png(const Display *display, const char *path, Refusal *why);
