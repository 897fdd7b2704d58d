#include "client/window/input/bindings.h"

#include "common/text/i18n.h"
#include "common/text/unicode.h"

#include <ctype.h>
#include <utf8proc.h>

enum {
    IN_MENU = 1 << 0,
    IN_RIVER = 1 << 1,
    IN_ISLAND = 1 << 2,
    IN_WON_CROSSING = 1 << 3,
    IN_ARENA = 1 << 4,
    IN_WALK = 1 << 5,
    IN_RANGE = 1 << 6,
    IN_ORRERY = 1 << 7,
    IN_TRANSFORMS = 1 << 8,
    IN_CROSSING = IN_RIVER | IN_ISLAND | IN_WON_CROSSING,
    IN_MOTION = IN_ARENA | IN_WALK | IN_RANGE | IN_ORRERY | IN_TRANSFORMS,
    IN_GAME = IN_CROSSING | IN_MOTION,
};

static const struct {
    const char *name, *label;
    KeyCode defaults[DEVICES_WITH_KEYS];
    int contexts;
} binds[BIND_COUNT] = {
#define BIND(constant, name, key, button, contexts, label)                                         \
    [BIND_##constant] = {#name, label, {SCANCODE_##key, PAD_##button}, contexts},
#include "client/window/input/binds.def"
#undef BIND
};

static const char *const button_names[] = {"A", "X", "Y", "Back", "L3", "R3", "LT", "RT", "Start"};

static KeyCode default_key(Bind bind, InputDevice device) {
    KeyCode code = binds[bind].defaults[device];
    return device == DEVICE_KEYBOARD ? keyboard_usable_key(code) : code;
}

Bindings bindings_default(void) {
    Bindings bindings;
    for (InputDevice device = 0; device < DEVICE_TOUCH; device++)
        for (Bind bind = 0; bind < BIND_COUNT; bind++)
            bindings.keys[device][bind] = default_key(bind, device);
    return bindings;
}

const char *bind_label(Bind bind) {
    return _(binds[bind].label);
}

const char *bind_name(Bind bind) {
    return binds[bind].name;
}

static bool can_be_bound(Bind bind, KeyCode code) {
    /* In a crossing and in the orrery, the digits choose a figure or a planet. */
    if (code >= SCANCODE_1 && code <= SCANCODE_0 &&
        binds[bind].contexts & (IN_CROSSING | IN_ORRERY))
        return false;
    static const KeyCode reserved[] = {
        SCANCODE_ESCAPE, SCANCODE_RETURN,   SCANCODE_KP_ENTER, SCANCODE_TAB,
        SCANCODE_UP,     SCANCODE_DOWN,     SCANCODE_LEFT,     SCANCODE_RIGHT,
        SCANCODE_PAGEUP, SCANCODE_PAGEDOWN, SCANCODE_LCTRL,    SCANCODE_RCTRL,
        SCANCODE_LALT,   SCANCODE_RALT,     SCANCODE_LGUI,     SCANCODE_RGUI};
    for (size_t i = 0; i < COUNT_OF(reserved); i++)
        if (code == reserved[i]) return false;
    return code > 0 && code < PAD_START;
}

/* Returns another bind that has this key in one of the same contexts, or BIND_NONE. */
static Bind find_conflict(const KeyCode *codes, Bind bind, KeyCode code) {
    for (Bind other = BIND_NONE + 1; other < BIND_COUNT; other++)
        if (other != bind && codes[other] == code && binds[other].contexts & binds[bind].contexts)
            return other;
    return BIND_NONE;
}

bool bindings_set(Bindings *bindings, Bind bind, KeyCode code) {
    if (!can_be_bound(bind, code)) return false;
    KeyCode *codes = bindings->keys[code >= PAD_A], old = codes[bind];
    codes[bind] = code;
    for (Bind conflict; (conflict = find_conflict(codes, bind, code));)
        codes[conflict] =
            old == code || !can_be_bound(conflict, old) || find_conflict(codes, conflict, old)
                ? 0
                : old;
    return true;
}

static const char *us_layout_name(KeyCode code) {
    return code >= PAD_A ? button_names[code - PAD_A] : keyboard_us_name(code);
}

KeyName key_name(KeyCode code) {
    KeyName name;
    text_copy(name.text, sizeof name.text, us_layout_name(code));
    if (code == SCANCODE_SPACE) text_copy(name.text, sizeof name.text, _("Space"));
    if (code == SCANCODE_LSHIFT) text_copy(name.text, sizeof name.text, _("Left Shift"));
    /* Some layouts need Shift for digits, but those keys are still labelled with them. */
    if (code >= PAD_A || (code >= SCANCODE_1 && code <= SCANCODE_0)) return name;
    KeySymbol character = keyboard_key_at(code);
    if (character > ' ' && character != KEY_DELETE && !(character & KEY_NO_CHARACTER))
        name.text[utf8proc_encode_char(utf8proc_toupper(character), (uint8_t *)name.text)] = 0;
    return name;
}

static bool equal_ignoring_case(const char *a, const char *b) {
    while (*a && tolower((unsigned char)*a) == tolower((unsigned char)*b)) a++, b++;
    return !*a && !*b;
}

static KeyCode key_from_name(const char *name, InputDevice device) {
    for (KeyCode code = device == DEVICE_GAMEPAD ? PAD_A : 1;
         code < (device == DEVICE_GAMEPAD ? PAD_START : PAD_A); code++)
        if (equal_ignoring_case(name, us_layout_name(code))) return code;
    return 0;
}

static KeyCode read_key(const JsonValue *value, InputDevice device, Bind bind) {
    char name[sizeof(KeyName)];
    KeyCode defaults = default_key(bind, device), code;
    if (cJSON_IsNumber(value->node) && device == DEVICE_KEYBOARD)
        code = (KeyCode)json_uint(value, 1, PAD_A - 1, (uint32_t)defaults);
    else if (!json_text(value, name, sizeof name))
        return defaults;
    else if (!name[0])
        return 0;
    else
        code = key_from_name(name, device);
    if (can_be_bound(bind, code)) return code;
    json_unexpected(value, device == DEVICE_GAMEPAD ? "A, X, Y, Back, L3, R3, LT or RT"
                                                    : "a key that can be bound, such as \"W\"");
    return defaults;
}

void bindings_read(Bindings *bindings, InputDevice device, const JsonValue *object) {
    const char *names[BIND_COUNT] = {0};
    for (Bind bind = BIND_NONE + 1; bind < BIND_COUNT; bind++) names[bind - 1] = binds[bind].name;
    if (!json_present(object) || !json_object(object, names)) return;
    for (Bind bind = BIND_NONE + 1; bind < BIND_COUNT; bind++) {
        JsonValue value = json_field(object, binds[bind].name);
        bindings->keys[device][bind] = read_key(&value, device, bind);
    }
    /* A default binding is dropped if it conflicts with one that the file names. */
    KeyCode *codes = bindings->keys[device];
    for (Bind bind = BIND_NONE + 1; bind < BIND_COUNT; bind++) {
        JsonValue value = json_field(object, binds[bind].name);
        if (!json_present(&value) && find_conflict(codes, bind, codes[bind])) codes[bind] = 0;
    }
}

void bindings_write(const Bindings *bindings, InputDevice device, cJSON *object) {
    for (Bind bind = BIND_NONE + 1; bind < BIND_COUNT; bind++) {
        KeyCode code = bindings->keys[device][bind];
        if (code == default_key(bind, device)) continue;
        /* A few keys have no name or share one, so they are written as numbers. */
        if (code && key_from_name(us_layout_name(code), device) != code)
            cJSON_AddNumberToObject(object, binds[bind].name, code);
        else
            cJSON_AddStringToObject(object, binds[bind].name, us_layout_name(code));
    }
}
