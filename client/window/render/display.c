#include "client/window/render/display.h"

#include "client/window/platform/files.h"
#include "client/window/platform/gl.h"
#include "client/window/platform/platform.h"
#include "client/window/render/mesh.h"

#include <math.h>
#include <stdlib.h>

enum { SAMPLES = 4 };
/* A phone that is saving its battery waits 33 ms for each frame, which does not count as slow. */
enum { SLOW_FRAME_MS = 40, MIN_SLOW_FRAMES = 8, MIN_SLOW_RUN_MS = 1500 };
enum { REFERENCE_WIDTH = 1280, REFERENCE_HEIGHT = 720 };
/* In units: the smallest layout that the screens are designed for, and a comfortable one. */
enum { PHONE_LONG_SIDE = 640, PHONE_SHORT_SIDE = 360, ROOMY_WIDTH = 800, ROOMY_HEIGHT = 600 };

/* This is as many pixels as two cores can shade in software 30 times a second. */
static const double LOW_QUALITY_PIXELS = 640 * 360;
/* Phones have up to 4, which costs far more than it shows. */
static const double MEDIUM_QUALITY_PIXELS_PER_POINT = 2;

const char *const quality_names[] = {"automatic", "low", "medium", "high", NULL};

static Quality quality_for(GpuKind gpu) {
    return gpu == GPU_SOFTWARE ? QUALITY_LOW : gpu == GPU_MOBILE ? QUALITY_MEDIUM : QUALITY_HIGH;
}

bool display_open(Display *display, int width, int height, Quality quality, Error *err) {
    *display = (Display){0};
    if (!window_open(width, height, err)) return false;
    display->is_open = true;
    display->gpu = gpu_init();
    display_set_quality(display, quality);
    return true;
}

void display_restore(Display *display) {
    display->gpu = gpu_init();
    display->world = display->capture = (RenderTarget){0};
    display->width = 0;
    mesh_forget_uploads();
}

bool display_set_quality(Display *display, Quality quality) {
    bool is_automatic = quality == QUALITY_AUTOMATIC;
    if (is_automatic) quality = quality_for(display->gpu);
    bool has_changed = quality != display->quality;
    if (!has_changed && is_automatic == display->is_automatic) return false;
    display->quality = display->resolution = quality;
    display->is_automatic = is_automatic;
    display->width = 0; /* display_prepare then recreates the targets. */
    return has_changed;
}

/* The time between frames is the GPU's, since the program does nothing in it. Only the resolution
 * and the antialiasing are lowered, which disturbs nothing in a game. */
static void adapt_resolution(Display *display) {
    SlowFrames *slow = &display->slow_frames;
    if (!display->is_automatic || display->gpu == GPU_DESKTOP ||
        display->resolution == QUALITY_LOW || !slow->presented_ms)
        return;
    uint64_t waited_ms = platform_now_ms() - slow->presented_ms;
    *slow = waited_ms < SLOW_FRAME_MS
                ? (SlowFrames){0}
                : (SlowFrames){0, slow->waited_ms + waited_ms, slow->count + 1};
    if (slow->count < MIN_SLOW_FRAMES || slow->waited_ms < MIN_SLOW_RUN_MS) return;
    *slow = (SlowFrames){0};
    display->resolution--;
    display->width = 0;
}

void display_fit_scale(Display *display, double scale) {
    double points = scale / display->pixels_per_point;
    window_grow((int)(ROOMY_WIDTH * points), (int)(ROOMY_HEIGHT * points));
}

static void free_target(RenderTarget *target) {
    glDeleteFramebuffers(1, &target->framebuffer);
    glDeleteRenderbuffers(1, &target->colour);
    glDeleteRenderbuffers(1, &target->depth);
    *target = (RenderTarget){0};
}

void display_close(Display *display) {
    if (display->is_open) {
        free_target(&display->world);
        free_target(&display->capture);
    }
    window_close();
}

static unsigned attach(int width, int height, int samples, GLenum format, GLenum attachment) {
    GLuint storage;
    glGenRenderbuffers(1, &storage);
    glBindRenderbuffer(GL_RENDERBUFFER, storage);
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, format, width, height);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, storage);
    return storage;
}

static void recreate_target(RenderTarget *target, int width, int height, int samples) {
    free_target(target);
    glGenFramebuffers(1, &target->framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
    target->colour = attach(width, height, samples, GL_RGBA8, GL_COLOR_ATTACHMENT0);
    target->depth = attach(width, height, samples, GL_DEPTH_COMPONENT24, GL_DEPTH_ATTACHMENT);
}

/* The sizes are compared whichever way up the window is. */
static double scale_for(int width, int height, double pixels_per_point, double wanted) {
    double long_side = fmax(width, height), short_side = fmin(width, height);
    double fit = fmin(long_side / REFERENCE_WIDTH, short_side / REFERENCE_HEIGHT);
    double most = fmin(long_side / PHONE_LONG_SIDE, short_side / PHONE_SHORT_SIDE);
    /* In a browser, sizes are always in points, or 1 would be tiny on a phone. */
    double least = platform_is_browser() ? pixels_per_point : 1;
    return wanted > 0 ? fmax(fmin(wanted * least, most), least)
                      : fmax(pixels_per_point, floor(fit * 4) / 4);
}

Display display_open_offscreen(int width, int height) {
    Display display = {.width = width,
                       .height = height,
                       .world_width = width,
                       .world_height = height,
                       .pixels_per_point = 1,
                       .scale = 1};
    recreate_target(&display.capture, width, height, 0);
    return display;
}

void display_close_offscreen(Display *display) {
    free_target(&display->capture);
}

unsigned display_to_texture(const Display *display) {
    GLuint texture;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, display->capture.framebuffer);
    glCopyTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, 0, 0, display->width, display->height, 0);
    glGenerateMipmap(GL_TEXTURE_2D);
    return texture;
}

void texture_free(unsigned texture) {
    glDeleteTextures(1, &texture);
}

/* Returns the world's resolution as a fraction of the window's. */
static double world_fraction(const Display *display) {
    if (display->resolution == QUALITY_HIGH) return 1;
    double medium = fmin(MEDIUM_QUALITY_PIXELS_PER_POINT / display->pixels_per_point, 1);
    if (display->resolution == QUALITY_MEDIUM) return medium;
    double low = sqrt(LOW_QUALITY_PIXELS / display->width / display->height);
    return fmin(fmax(low, medium / 2), medium);
}

bool display_prepare(Display *display, double wanted_scale) {
    int width, height;
    if (!window_get_pixel_size(&width, &height, &display->pixels_per_point)) return false;
    display->insets = window_get_insets();
    adapt_resolution(display);
    display->scale = scale_for(width, height, display->pixels_per_point, wanted_scale);
    if (width == display->width && height == display->height) return true;
    display->width = width;
    display->height = height;
    free_target(&display->capture);
    double fraction = world_fraction(display);
    display->world_width = (int)ceil(width * fraction);
    display->world_height = (int)ceil(height * fraction);
    recreate_target(&display->world, display->world_width, display->world_height,
                    display->resolution == QUALITY_HIGH ? SAMPLES : 0);
    return true;
}

static void blit_frame(const Display *display, unsigned from, int width, int height, unsigned to) {
    glBindFramebuffer(GL_READ_FRAMEBUFFER, from);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, to);
    glBlitFramebuffer(0, 0, width, height, 0, 0, display->width, display->height,
                      GL_COLOR_BUFFER_BIT, width == display->width ? GL_NEAREST : GL_LINEAR);
}

void display_begin_world(Display *display) {
    if (display->captures_frame && !display->capture.framebuffer)
        recreate_target(&display->capture, display->width, display->height, 0);
    const RenderTarget *target = display->world.framebuffer ? &display->world : &display->capture;
    glBindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
    glViewport(0, 0, display->world_width, display->world_height);
    glClearColor(0.012F, 0.016F, 0.035F, 1); /* This is the night sky behind the stars. */
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
}

void display_end_world(const Display *display) {
    if (display->world.framebuffer)
        blit_frame(display, display->world.framebuffer, display->world_width, display->world_height,
                   display->captures_frame ? display->capture.framebuffer : 0);
    glViewport(0, 0, display->width, display->height);
}

void display_present(Display *display) {
    if (display->captures_frame)
        blit_frame(display, display->capture.framebuffer, display->width, display->height, 0);
    window_swap_buffers();
    display->slow_frames.presented_ms = platform_now_ms();
}

bool display_save_png(const Display *display, const char *path, Error *err) {
    uint8_t *pixels = calloc((size_t)display->width * (size_t)display->height, 4);
    if (!pixels) return error_out_of_memory(err);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, display->capture.framebuffer);
    glReadPixels(0, 0, display->width, display->height, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    bool saved = files_write_png(path, pixels, display->width, display->height, err);
    free(pixels);
    return saved;
}
