#include "client/web/platform/keyboard.h"

#include "client/window/platform/events.h"
#include "common/base/utf8.h"

#include <string.h>
#include <utf8proc.h>

/* By scancode: a browser's name for the position, and the name in settings.json. */
// clang-format off
static const struct {
    const char *code, *us_name;
} keys[] = {
    [SCANCODE_A] = {"KeyA", "A"}, {"KeyB", "B"}, {"KeyC", "C"}, {"KeyD", "D"}, {"KeyE", "E"},
    {"KeyF", "F"}, {"KeyG", "G"}, {"KeyH", "H"}, {"KeyI", "I"}, {"KeyJ", "J"}, {"KeyK", "K"},
    {"KeyL", "L"}, {"KeyM", "M"}, {"KeyN", "N"}, {"KeyO", "O"}, {"KeyP", "P"}, {"KeyQ", "Q"},
    {"KeyR", "R"}, {"KeyS", "S"}, {"KeyT", "T"}, {"KeyU", "U"}, {"KeyV", "V"}, {"KeyW", "W"},
    {"KeyX", "X"}, {"KeyY", "Y"}, {"KeyZ", "Z"}, {"Digit1", "1"}, {"Digit2", "2"}, {"Digit3", "3"},
    {"Digit4", "4"}, {"Digit5", "5"}, {"Digit6", "6"}, {"Digit7", "7"}, {"Digit8", "8"},
    {"Digit9", "9"}, {"Digit0", "0"}, {"Enter", "Return"}, {"Escape", "Escape"},
    {"Backspace", "Backspace"}, {"Tab", "Tab"}, {"Space", "Space"}, {"Minus", "-"}, {"Equal", "="},
    {"BracketLeft", "["}, {"BracketRight", "]"}, {"Backslash", "\\"}, {"IntlHash", "#"},
    {"Semicolon", ";"}, {"Quote", "'"}, {"Backquote", "`"}, {"Comma", ","}, {"Period", "."},
    {"Slash", "/"}, {"CapsLock", "CapsLock"}, {"F1", "F1"}, {"F2", "F2"}, {"F3", "F3"},
    {"F4", "F4"}, {"F5", "F5"}, {"F6", "F6"}, {"F7", "F7"}, {"F8", "F8"}, {"F9", "F9"},
    {"F10", "F10"}, {"F11", "F11"}, {"F12", "F12"}, {"PrintScreen", "PrintScreen"},
    {"ScrollLock", "ScrollLock"}, {"Pause", "Pause"}, {"Insert", "Insert"}, {"Home", "Home"},
    {"PageUp", "PageUp"}, {"Delete", "Delete"}, {"End", "End"}, {"PageDown", "PageDown"},
    {"ArrowRight", "Right"}, {"ArrowLeft", "Left"}, {"ArrowDown", "Down"}, {"ArrowUp", "Up"},
    {"NumLock", "Numlock"}, {"NumpadDivide", "Keypad /"}, {"NumpadMultiply", "Keypad *"},
    {"NumpadSubtract", "Keypad -"}, {"NumpadAdd", "Keypad +"}, {"NumpadEnter", "Keypad Enter"},
    {"Numpad1", "Keypad 1"}, {"Numpad2", "Keypad 2"}, {"Numpad3", "Keypad 3"},
    {"Numpad4", "Keypad 4"}, {"Numpad5", "Keypad 5"}, {"Numpad6", "Keypad 6"},
    {"Numpad7", "Keypad 7"}, {"Numpad8", "Keypad 8"}, {"Numpad9", "Keypad 9"},
    {"Numpad0", "Keypad 0"}, {"NumpadDecimal", "Keypad ."}, {"IntlBackslash", ""},
    {"ContextMenu", "Application"}, [SCANCODE_LCTRL] = {"ControlLeft", "Left Ctrl"},
    {"ShiftLeft", "Left Shift"}, {"AltLeft", "Left Alt"}, {"MetaLeft", "Left GUI"},
    {"ControlRight", "Right Ctrl"}, {"ShiftRight", "Right Shift"}, {"AltRight", "Right Alt"},
    {"MetaRight", "Right GUI"},
};
// clang-format on

enum { END_OF_LATIN = 0x250 };

/* A page on plain http may not ask for the layout, so it is learned from the keys that are used. */
static KeySymbol layout[COUNT_OF(keys)];

static bool is_known(Scancode scancode) {
    return scancode > 0 && (size_t)scancode < COUNT_OF(keys) && keys[scancode].code;
}

Scancode keyboard_scancode_of(const char *code) {
    for (Scancode scancode = 1; (size_t)scancode < COUNT_OF(keys); scancode++)
        if (is_known(scancode) && strcmp(keys[scancode].code, code) == 0) return scancode;
    return 0;
}

KeySymbol keyboard_symbol_of(const char *key) {
    Bytes rest = bytes_of_text(key);
    int32_t first = rest.size > 0 ? utf8_next(&rest) : 0;
    if (rest.size == 0) return utf8proc_tolower(first);
    /* A key that types nothing has the same name as its usual position. */
    Scancode usual = keyboard_scancode_of(key);
    switch (usual) {
    case SCANCODE_RETURN:
        return KEY_RETURN;
    case SCANCODE_ESCAPE:
        return KEY_ESCAPE;
    case SCANCODE_BACKSPACE:
        return KEY_BACKSPACE;
    case SCANCODE_TAB:
        return KEY_TAB;
    case SCANCODE_DELETE:
        return KEY_DELETE;
    default:
        return KEY_NO_CHARACTER + usual;
    }
}

void keyboard_learn(Scancode scancode, KeySymbol key) {
    if (is_known(scancode) && scancode < SCANCODE_F1) layout[scancode] = key;
}

const char *keyboard_us_name(Scancode scancode) {
    return is_known(scancode) ? keys[scancode].us_name : "";
}

KeySymbol keyboard_key_at(Scancode scancode) {
    return is_known(scancode) ? layout[scancode] : 0;
}

/* A layout that has a Latin letter in this letter's usual place has all of them somewhere. */
bool keyboard_has_key(KeySymbol key) {
    return key < 'a' || key > 'z' || layout[SCANCODE_A + (key - 'a')] < END_OF_LATIN;
}

/* F5 reloads the page, and F12 opens the browser's tools. */
Scancode keyboard_usable_key(Scancode wanted) {
    return wanted == SCANCODE_F5 ? SCANCODE_F9 : wanted == SCANCODE_F12 ? SCANCODE_F10 : wanted;
}
