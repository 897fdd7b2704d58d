#include "client/window/render/display.h"

#include <epoxy/gl.h>
#include <math.h>
#include <png.h>
#include <stdlib.h>

enum { SAMPLES = 4, MIN_WIDTH = 800, MIN_HEIGHT = 600 };
enum { REFERENCE_WIDTH = 1280, REFERENCE_HEIGHT = 720 };

/* As many as two cores can shade in software, thirty times a second. */
static const double LOW_QUALITY_PIXELS = 640 * 360;

const char *const quality_names[] = {"automatic", "low", "medium", "high", NULL};

static bool start_video(Error *err) {
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    SDL_SetHint(SDL_HINT_IME_SUPPORT_EXTENDED_TEXT, "1");
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    if (SDL_Init(SDL_INIT_VIDEO) != 0)
        return error_set(err, REASON_SYSTEM, "No window can be opened: %s.", SDL_GetError());
    /* With no display, SDL falls back on one that nobody can see. */
    const char *driver = SDL_GetCurrentVideoDriver();
    bool is_unseen = strcmp(driver, "offscreen") == 0 || strcmp(driver, "dummy") == 0;
    return !is_unseen || SDL_getenv("SDL_VIDEODRIVER") ||
           error_set(err, REASON_SYSTEM, "There is no display to open a window on.");
}

static bool is_software_renderer(void) {
    const char *renderer = (const char *)glGetString(GL_RENDERER);
    return renderer && (strstr(renderer, "llvmpipe") || strstr(renderer, "softpipe"));
}

bool display_open(Display *display, int width, int height, Quality quality, Error *err) {
    *display = (Display){0};
    if (!start_video(err)) return false;
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);
    display->window =
        SDL_CreateWindow("Ferry", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, width, height,
                         SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    if (display->window) display->context = SDL_GL_CreateContext(display->window);
    if (!display->context)
        return error_set(err, REASON_SYSTEM,
                         "The window needs OpenGL 3.3, which is not to be had (%s).",
                         SDL_GetError());
    SDL_SetWindowMinimumSize(display->window, MIN_WIDTH, MIN_HEIGHT);
    SDL_GL_SetSwapInterval(1);
    display_set_quality(display, quality);
    return true;
}

bool display_set_quality(Display *display, Quality quality) {
    if (quality == QUALITY_AUTOMATIC) quality = is_software_renderer() ? QUALITY_LOW : QUALITY_HIGH;
    if (quality == display->quality) return false;
    display->quality = quality;
    display->width = 0; /* so that the targets are made again */
    return true;
}

void display_set_full_screen(Display *display, bool is_full_screen) {
    if (is_full_screen == display->is_full_screen) return;
    display->is_full_screen = is_full_screen;
    SDL_SetWindowFullscreen(display->window, is_full_screen ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
}

void display_fit_scale(Display *display, double scale) {
    SDL_Rect desktop;
    int width, height;
    SDL_GetWindowSize(display->window, &width, &height);
    if (display->is_full_screen ||
        SDL_GetDisplayUsableBounds(SDL_GetWindowDisplayIndex(display->window), &desktop) != 0)
        return;
    double points = scale / display->pixels_per_point;
    SDL_SetWindowSize(display->window,
                      SDL_max(width, SDL_min((int)(MIN_WIDTH * points), desktop.w)),
                      SDL_max(height, SDL_min((int)(MIN_HEIGHT * points), desktop.h)));
}

static void free_target(RenderTarget *target) {
    glDeleteFramebuffers(1, &target->framebuffer);
    glDeleteRenderbuffers(1, &target->colour);
    glDeleteRenderbuffers(1, &target->depth);
    *target = (RenderTarget){0};
}

void display_close(Display *display) {
    if (display->context) {
        free_target(&display->world);
        free_target(&display->capture);
        SDL_GL_DeleteContext(display->context);
    }
    if (display->window) SDL_DestroyWindow(display->window);
    SDL_Quit();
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

static double scale_for(int width, int height, double pixels_per_point, double wanted) {
    double fit = fmin((double)width / REFERENCE_WIDTH, (double)height / REFERENCE_HEIGHT);
    double most = fmin((double)width / MIN_WIDTH, (double)height / MIN_HEIGHT);
    return wanted > 0 ? fmax(fmin(wanted, most), 1) : fmax(pixels_per_point, floor(fit * 4) / 4);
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
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, display->capture.framebuffer);
    glCopyTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, 0, 0, display->width, display->height, 0);
    return texture;
}

bool display_prepare(Display *display, double wanted_scale) {
    int width, height, points;
    SDL_GL_GetDrawableSize(display->window, &width, &height);
    SDL_GetWindowSize(display->window, &points, NULL);
    if (width <= 0 || height <= 0 || SDL_GetWindowFlags(display->window) & SDL_WINDOW_MINIMIZED)
        return false;
    display->pixels_per_point = (double)width / points;
    display->scale = scale_for(width, height, display->pixels_per_point, wanted_scale);
    if (width == display->width && height == display->height) return true;
    display->width = width;
    display->height = height;
    recreate_target(&display->capture, width, height, 0);
    double share =
        display->quality == QUALITY_LOW ? fmax(sqrt(LOW_QUALITY_PIXELS / width / height), 0.5) : 1;
    display->world_width = (int)ceil(width * share);
    display->world_height = (int)ceil(height * share);
    recreate_target(&display->world, display->world_width, display->world_height,
                    display->quality == QUALITY_HIGH ? SAMPLES : 0);
    return true;
}

void display_lock_pointer(Display *display, bool holds) {
    if (holds == display->is_pointer_locked) return;
    display->is_pointer_locked = holds;
    if (!holds)
        SDL_WarpMouseInWindow(display->window,
                              (int)(display->width / display->pixels_per_point / 2),
                              (int)(display->height / display->pixels_per_point / 2));
    SDL_SetRelativeMouseMode(holds);
}

static void blit_frame(const Display *display, unsigned from, int width, int height, unsigned to) {
    glBindFramebuffer(GL_READ_FRAMEBUFFER, from);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, to);
    glBlitFramebuffer(0, 0, width, height, 0, 0, display->width, display->height,
                      GL_COLOR_BUFFER_BIT, width == display->width ? GL_NEAREST : GL_LINEAR);
}

void display_begin_world(const Display *display) {
    const RenderTarget *target = display->world.framebuffer ? &display->world : &display->capture;
    glBindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
    glViewport(0, 0, display->world_width, display->world_height);
    glClearColor(0.012F, 0.016F, 0.035F, 1); /* the night that stars are drawn on */
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
}

void display_end_world(const Display *display) {
    if (display->world.framebuffer)
        blit_frame(display, display->world.framebuffer, display->world_width, display->world_height,
                   display->captures_frame ? display->capture.framebuffer : 0);
    glViewport(0, 0, display->width, display->height);
}

void display_present(const Display *display) {
    if (display->captures_frame)
        blit_frame(display, display->capture.framebuffer, display->width, display->height, 0);
    SDL_GL_SwapWindow(display->window);
}

bool display_save_png(const Display *display, const char *path, Error *err) {
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = (png_uint_32)display->width,
                       .height = (png_uint_32)display->height,
                       .format = PNG_FORMAT_RGB};
    uint8_t *pixels = calloc((size_t)image.width * image.height, 3);
    if (!pixels) return error_out_of_memory(err);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, display->capture.framebuffer);
    glPixelStorei(GL_PACK_ALIGNMENT, 1);
    glReadPixels(0, 0, display->width, display->height, GL_RGB, GL_UNSIGNED_BYTE, pixels);
    /* A negative stride says that the bottom row comes first. */
    bool saved = png_image_write_to_file(&image, path, 0, pixels, -3 * display->width, NULL);
    free(pixels);
    return saved || error_set(err, REASON_SYSTEM, "%s cannot be written: %s.", path, image.message);
}
