/* Maps keys and gamepad buttons to actions. A key is identified by its physical position, and named
 * after what the current layout has there. Bindings is a plain value. */
#pragma once

#include "client/window/platform/events.h"
#include "common/json/reader.h"

typedef enum {
    BIND_NONE,
#define BIND(constant, name, key, button, contexts, label) BIND_##constant,
#include "client/window/input/binds.def"
#undef BIND
    BIND_COUNT
} Bind;

/* A Scancode or a PAD_* button. 0 means no key. */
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
    PAD_START, /* opens the menu, and cannot be bound */
};

/* The mouse counts as the keyboard. A touch screen has no keys to bind. */
typedef enum { DEVICE_KEYBOARD, DEVICE_GAMEPAD, DEVICE_TOUCH, DEVICE_COUNT } InputDevice;
enum { DEVICES_WITH_KEYS = DEVICE_TOUCH };

typedef struct {
    KeyCode keys[DEVICES_WITH_KEYS][BIND_COUNT];
} Bindings;

typedef struct {
    char text[48];
} KeyName;

Bindings bindings_default(void);

/* The label is translated. */
const char *bind_label(Bind bind);
const char *bind_name(Bind bind);

/* A bind that had this key gets the old key in exchange, or none if that conflicts too. Returns
 * false for a key that the interface reserves. */
bool bindings_set(Bindings *bindings, Bind bind, KeyCode code);

/* The name is empty for no key. */
KeyName key_name(KeyCode code);

/* These read and write one device's object in settings.json, which omits default bindings. */
void bindings_read(Bindings *bindings, InputDevice device, const JsonValue *object);
void bindings_write(const Bindings *bindings, InputDevice device, cJSON *object);
