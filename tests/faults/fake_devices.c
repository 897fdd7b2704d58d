/* Preloaded into the window to provide what Xvfb lacks: a gamepad, a touch screen, an input method,
 * dropped files, text that another program copies, a close button and a slow display. It reads one
 * command each frame from the pipe that FAKE_DEVICES names:
 *
 *   plug, unplug, button NAME 0|1, axis NAME FRACTION, compose TEXT, commit TEXT, drop PATH,
 *   copy PATH, close, slow MILLISECONDS, finger down|move|up NUMBER X Y
 *
 * The gamepad is SDL's virtual one, so it is attached and detached like a real one. */
#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier)
#include <SDL.h>
#include <dlfcn.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static int command_pipe = -1, pad_index = -1;
static SDL_Joystick *pad;
static Uint32 frame_delay_ms;

__attribute__((constructor)) static void begin(void) {
    const char *path = getenv("FAKE_DEVICES");
    if (path) command_pipe = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    unsetenv("LD_PRELOAD"); /* The server that the window starts does not need it. */
}

static void run_gamepad_command(const char *verb, char *name) {
    char *space = strchr(name, ' ');
    double value = space ? strtod(space, NULL) : 0;
    if (space) *space = 0;
    if (strcmp(verb, "plug") == 0) {
        pad_index =
            SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER, SDL_CONTROLLER_AXIS_MAX,
                                      SDL_CONTROLLER_BUTTON_MAX, 0);
        pad = SDL_JoystickOpen(pad_index);
    } else if (strcmp(verb, "unplug") == 0) {
        SDL_JoystickDetachVirtual(pad_index);
        SDL_JoystickClose(pad);
    } else if (strcmp(verb, "button") == 0) {
        SDL_JoystickSetVirtualButton(pad, SDL_GameControllerGetButtonFromString(name),
                                     (Uint8)value);
    } else {
        SDL_JoystickSetVirtualAxis(pad, SDL_GameControllerGetAxisFromString(name),
                                   (Sint16)(value * SDL_JOYSTICK_AXIS_MAX));
    }
}

/* The place is in points, and SDL gives it as a fraction of the window. */
static SDL_TouchFingerEvent finger_event(SDL_Window *window, char *words) {
    int width, height;
    SDL_GetWindowSize(window, &width, &height);
    SDL_TouchFingerEvent finger = {words[0] == 'd'   ? SDL_FINGERDOWN
                                   : words[0] == 'm' ? SDL_FINGERMOTION
                                                     : SDL_FINGERUP,
                                   .windowID = SDL_GetWindowID(window)};
    words += strcspn(words, " ");
    finger.fingerId = strtol(words, &words, 10);
    finger.x = strtof(words, &words) / (float)width;
    finger.y = strtof(words, &words) / (float)height;
    return finger;
}

static void run_command(SDL_Window *window, const char *verb, char *rest) {
    SDL_Event event = {0};
    if (strcmp(verb, "compose") == 0) {
        event.editExt = (SDL_TextEditingExtEvent){SDL_TEXTEDITING_EXT, .text = SDL_strdup(rest),
                                                  .start = (Sint32)SDL_utf8strlen(rest)};
    } else if (strcmp(verb, "commit") == 0) {
        event.type = SDL_TEXTINPUT;
        SDL_strlcpy(event.text.text, rest, sizeof event.text.text);
    } else if (strcmp(verb, "drop") == 0) {
        event.drop = (SDL_DropEvent){SDL_DROPFILE, .file = SDL_strdup(rest)};
    } else if (strcmp(verb, "finger") == 0) {
        event.tfinger = finger_event(window, rest);
    } else if (strcmp(verb, "close") == 0) {
        event.type = SDL_QUIT;
    } else if (strcmp(verb, "copy") == 0) {
        char *text = SDL_LoadFile(rest, NULL);
        SDL_SetClipboardText(text);
        SDL_free(text);
        return;
    } else if (strcmp(verb, "slow") == 0) {
        frame_delay_ms = (Uint32)strtoul(rest, NULL, 10);
        return;
    } else {
        run_gamepad_command(verb, rest);
        return;
    }
    SDL_PushEvent(&event);
}

void SDL_GL_SwapWindow(SDL_Window *window) {
    void (*swap)(SDL_Window *) = (void (*)(SDL_Window *))dlsym(RTLD_NEXT, "SDL_GL_SwapWindow");
    swap(window);
    if (frame_delay_ms > 0) SDL_Delay(frame_delay_ms);
    char line[1024] = {0};
    size_t size = 0;
    while (size + 2 < sizeof line && read(command_pipe, line + size, 1) == 1 && line[size] != '\n')
        size++;
    line[size] = 0;
    size_t verb_size = strcspn(line, " ");
    line[verb_size] = 0;
    if (size > 0) run_command(window, line, line + verb_size + 1);
}
