#include "client/window/platform/window.h"

#include "client/window/platform/events.h"

#include <SDL.h>

static struct {
    SDL_Window *handle;
    SDL_GLContext context;
    SDL_Cursor *hand;
    bool is_full_screen, is_pointer_locked;
} window;

static bool start_video(Error *err) {
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    SDL_SetHint(SDL_HINT_IME_SUPPORT_EXTENDED_TEXT, "1");
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    SDL_SetHint(SDL_HINT_TOUCH_MOUSE_EVENTS, "0");
    SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    if (SDL_Init(SDL_INIT_VIDEO) != 0)
        return error_set(err, REASON_SYSTEM, "No window can be opened: %s.", SDL_GetError());
    /* With no display, SDL silently falls back on a driver that shows nothing. */
    const char *driver = SDL_GetCurrentVideoDriver();
    bool is_headless = strcmp(driver, "offscreen") == 0 || strcmp(driver, "dummy") == 0;
    return !is_headless || SDL_getenv("SDL_VIDEODRIVER") ||
           error_set(err, REASON_SYSTEM, "There is no display to open a window on.");
}

bool window_open(int width, int height, Error *err) {
    if (!start_video(err)) return false;
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);
    window.handle =
        SDL_CreateWindow("Ferry", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, width, height,
                         SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    if (window.handle) window.context = SDL_GL_CreateContext(window.handle);
    if (!window.context)
        return error_set(err, REASON_SYSTEM,
                         "The window needs OpenGL 3.3, which is not to be had (%s).",
                         SDL_GetError());
    SDL_SetWindowMinimumSize(window.handle, MIN_WINDOW_WIDTH, MIN_WINDOW_HEIGHT);
    SDL_GL_SetSwapInterval(1);
    window.hand = SDL_CreateSystemCursor(SDL_SYSTEM_CURSOR_HAND);
    SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER); /* If this fails, there are no gamepads. */
    return true;
}

void window_close(void) {
    events_free();
    SDL_FreeCursor(window.hand);
    if (window.context) SDL_GL_DeleteContext(window.context);
    if (window.handle) SDL_DestroyWindow(window.handle);
    SDL_Quit();
    SDL_zero(window);
}

bool window_get_pixel_size(int *width, int *height, double *pixels_per_point) {
    int across, down, points;
    SDL_GL_GetDrawableSize(window.handle, &across, &down);
    SDL_GetWindowSize(window.handle, &points, NULL);
    if (across <= 0 || down <= 0 || SDL_GetWindowFlags(window.handle) & SDL_WINDOW_MINIMIZED)
        return false;
    *width = across;
    *height = down;
    *pixels_per_point = (double)across / points;
    return true;
}

Insets window_get_insets(void) {
    return (Insets){0};
}

void window_grow(int width, int height) {
    SDL_Rect desktop;
    int old_width, old_height;
    SDL_GetWindowSize(window.handle, &old_width, &old_height);
    if (window.is_full_screen ||
        SDL_GetDisplayUsableBounds(SDL_GetWindowDisplayIndex(window.handle), &desktop) != 0)
        return;
    SDL_SetWindowSize(window.handle, SDL_max(old_width, SDL_min(width, desktop.w)),
                      SDL_max(old_height, SDL_min(height, desktop.h)));
}

void window_set_full_screen(bool is_full_screen) {
    if (is_full_screen == window.is_full_screen) return;
    window.is_full_screen = is_full_screen;
    SDL_SetWindowFullscreen(window.handle, is_full_screen ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
}

void window_raise(void) {
    if (SDL_GetWindowFlags(window.handle) & SDL_WINDOW_MINIMIZED) SDL_RestoreWindow(window.handle);
    SDL_RaiseWindow(window.handle);
}

void window_lock_pointer(bool is_locked) {
    if (is_locked == window.is_pointer_locked) return;
    window.is_pointer_locked = is_locked;
    int width, height;
    SDL_GetWindowSize(window.handle, &width, &height);
    if (!is_locked) SDL_WarpMouseInWindow(window.handle, width / 2, height / 2);
    SDL_SetRelativeMouseMode(is_locked);
}

void window_set_hand_cursor(bool is_hand) {
    SDL_Cursor *cursor = is_hand && window.hand ? window.hand : SDL_GetDefaultCursor();
    if (cursor != SDL_GetCursor()) SDL_SetCursor(cursor);
}

void window_swap_buffers(void) {
    SDL_GL_SwapWindow(window.handle);
}

void window_alert(const char *text) {
    SDL_ShowSimpleMessageBox(SDL_MESSAGEBOX_ERROR, "Ferry", text, NULL);
}
