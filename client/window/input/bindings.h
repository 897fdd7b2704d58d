/* Which key and which gamepad button does what. A key is known by its place on the keyboard, and
 * named by what the present layout has there. Bindings are a plain value. */
#pragma once

#include "client/window/platform/events.h"
#include "common/json/reader.h"

typedef enum {
    BIND_NONE,
#define BIND(constant, name, key, button, codes, label) BIND_##constant,
#include "client/window/input/binds.def"
#undef BIND
    BIND_COUNT
} Bind;

/* An SDL scancode, or one of the gamepad's buttons, which follow those. 0 is none. */
typedef int KeyCode;

enum {
    PAD_NONE = 0,
    PAD_A = 400,
    PAD_X,
    PAD_Y,
    PAD_BACK,
    PAD_L3,
    PAD_R3,
    PAD_LT,
    PAD_RT,
    PAD_START, /* it opens the menu, and cannot be bound */
};

typedef enum { DEVICE_KEYBOARD, DEVICE_GAMEPAD, DEVICE_COUNT } InputDevice;

typedef struct {
    KeyCode keys[DEVICE_COUNT][BIND_COUNT];
} Bindings;

typedef struct {
    char text[48];
} KeyName;

Bindings bindings_default(void);

/* In the reader's language. */
const char *bind_label(Bind bind);
const char *bind_name(Bind bind);

/* Whatever had that place gets the old one in exchange, or none if that is taken too.
 * Gives false for a key that the interface itself needs. */
bool bindings_set(Bindings *bindings, Bind bind, KeyCode code);

/* Empty for none. */
KeyName key_name(KeyCode code);

/* Each is about one device's object in settings.json, which holds only what has been changed. */
void bindings_read(Bindings *bindings, InputDevice device, const JsonValue *object);
void bindings_write(const Bindings *bindings, InputDevice device, cJSON *object);
