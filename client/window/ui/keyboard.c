#include "client/window/ui/keyboard.h"

#include "common/text/unicode.h"

#include <string.h>

enum { DIGITS = 10 };

/* Ctrl with a non-Latin letter still sends text. Ctrl with Alt may be AltGr, which should. */
static bool is_control_key(const InputEvent *event) {
    return event->type == INPUT_KEY_DOWN && (event->modifiers & MODIFIER_CTRL) &&
           !(event->modifiers & MODIFIER_ALT);
}

static void track_composition(Ui *ui, const InputEvent *event) {
    Composition *composition = &ui->composition;
    if (event->type == INPUT_TEXT) *composition = (Composition){0};
    if (event->type != INPUT_COMPOSITION) return;
    text_copy(composition->text, sizeof composition->text, event->text);
    composition->caret = event->caret;
}

bool keyboard_on_event(Ui *ui, const InputEvent *event) {
    track_composition(ui, event);
    if (event->type == INPUT_FOCUS_LOST) ui->keys = (Keyboard){0};
    if (event->type == INPUT_KEY_DOWN || event->type == INPUT_KEY_UP) {
        bool is_alt = event->scancode == SCANCODE_LALT || event->scancode == SCANCODE_RALT;
        ui->keys.are_down[event->scancode] =
            event->type == INPUT_KEY_DOWN &&
            (is_alt || !(event->modifiers & (MODIFIER_CTRL | MODIFIER_ALT | MODIFIER_GUI)));
        ui->key_repeats = event->is_repeat;
        if (!ui->key_repeats) ui->key_was_shortcut = is_control_key(event);
    }
    return event->type == INPUT_FOCUS_LOST || event->type == INPUT_KEY_DOWN ||
           event->type == INPUT_TEXT || (event->type == INPUT_KEY_UP && event->key == KEY_ESCAPE);
}

bool ui_is_alt_held(const Ui *ui) {
    return ui->keys.are_down[SCANCODE_LALT] || ui->keys.are_down[SCANCODE_RALT];
}

GamepadMode ui_gamepad_mode(const Ui *ui) {
    if (ui->has_dialog || !ui->keys_are_commands) return GAMEPAD_MODE_MENU;
    return ui->reads_move_keys ? GAMEPAD_MODE_MOVE : GAMEPAD_MODE_SELECT;
}

static bool use_key_if(Ui *ui, bool condition) {
    bool used = ui_use_event_if(ui, ui->event.type == INPUT_KEY_DOWN && condition);
    if (used) ui->keys.are_down[ui->event.scancode] = false;
    return used;
}

static bool has_modifier(const Ui *ui, unsigned modifiers) {
    return ui->event.type == INPUT_KEY_DOWN && ui->event.modifiers & modifiers;
}

bool ui_has_shift(const Ui *ui) {
    return has_modifier(ui, MODIFIER_SHIFT);
}

/* If the layout lacks a Latin letter, as Cyrillic ones do, its position on a US keyboard counts. */
static bool key_matches(const InputEvent *pressed, KeySymbol key) {
    if (pressed->key == key || (key == KEY_RETURN && pressed->key == KEY_KP_ENTER)) return true;
    return key >= 'a' && key <= 'z' && pressed->scancode == SCANCODE_A + (key - 'a') &&
           !keyboard_has_key(key);
}

bool ui_key(Ui *ui, KeySymbol key) {
    if (ui->key_repeats && (key == KEY_RETURN || key == KEY_ESCAPE)) return false;
    return use_key_if(ui, key_matches(&ui->event, key));
}

static bool has_no_modifier(const Ui *ui) {
    return !has_modifier(ui, MODIFIER_CTRL | MODIFIER_ALT | MODIFIER_GUI);
}

/* Repeats are consumed too, or the key would count as held for the action that is bound to it. */
bool ui_shortcut(Ui *ui, KeySymbol key) {
    bool used = !ui->is_typing && has_no_modifier(ui) && ui_key(ui, key) && !ui->key_repeats;
    if (used && key != KEY_RETURN) ui->key_was_shortcut = true;
    return used;
}

/* Ctrl with Alt may be AltGr, so it does not count. */
bool ui_ctrl_key(Ui *ui, KeySymbol letter) {
    return has_modifier(ui, MODIFIER_CTRL | MODIFIER_GUI) && !has_modifier(ui, MODIFIER_ALT) &&
           ui_key(ui, letter);
}

bool ui_event_is(const Ui *ui, Bind bind) {
    KeyCode code = ui->event.type == INPUT_KEY_DOWN ? ui->event.scancode : 0;
    return code && code == ui->bindings->keys[code >= PAD_A][bind];
}

bool ui_repeated_command(Ui *ui, Bind bind) {
    if (!ui_event_is(ui, bind) || !has_no_modifier(ui)) return false;
    KeyCode code = ui->event.scancode;
    bool types = (code < SCANCODE_F1 || code > SCANCODE_F12) && code < PAD_A;
    if (!use_key_if(ui, !(types && ui->is_typing))) return false;
    ui->key_was_shortcut |= types;
    ui->command = bind;
    return true;
}

bool ui_command(Ui *ui, Bind bind) {
    return !ui->key_repeats && ui_repeated_command(ui, bind);
}

/* This goes by position, because some layouts need Shift for digits. */
int ui_digit(Ui *ui, size_t count, int first_digit) {
    if (ui->event.type != INPUT_KEY_DOWN) return -1;
    Scancode code = ui->event.scancode;
    int from_one = code - (code >= SCANCODE_KP_1 ? SCANCODE_KP_1 : SCANCODE_1);
    if (from_one < 0 || from_one >= DIGITS) return -1;
    int index = (from_one + 1 - first_digit) % DIGITS;
    return (size_t)index < count && ui_shortcut(ui, ui->event.key) ? index : -1;
}

KeyName ui_bind_name(const Ui *ui, Bind bind) {
    return key_name(ui->device == DEVICE_TOUCH ? 0 : ui->bindings->keys[ui->device][bind]);
}

static Bind bind_named(Bytes name) {
    Bind bind = BIND_COUNT - 1;
    while (bind && !bytes_equal(name, bytes_of_text(bind_name(bind)))) bind--;
    return bind;
}

/* A touch screen has buttons in place of keys. */
static const char *button_name(Bytes name) {
    if (bytes_equal(name, bytes_of_text("menu"))) return _("Menu");
    if (bytes_equal(name, bytes_of_text("steer"))) return _("the stick");
    Bind bind = bind_named(name);
    return bind ? bind_label(bind) : _("(no key)");
}

static void append_key_name(const Ui *ui, InputDevice device, Bytes name, Buffer *out) {
    const KeyCode *keys = ui->bindings->keys[DEVICE_KEYBOARD];
    if (device == DEVICE_TOUCH) {
        buffer_append_text(out, button_name(name));
    } else if (bytes_equal(name, bytes_of_text("menu"))) {
        buffer_append_text(out, device == DEVICE_GAMEPAD ? "Start" : "Esc");
    } else if (!bytes_equal(name, bytes_of_text("steer"))) {
        Bind bind = bind_named(name);
        KeyCode code =
            ui->bindings->keys[device][bind] ? ui->bindings->keys[device][bind] : keys[bind];
        buffer_append_text(out, code ? key_name(code).text : _("(no key)"));
    } else if (device == DEVICE_GAMEPAD) {
        buffer_append_text(out, _("the left stick"));
    } else {
        for (Bind bind = BIND_FORWARD; bind <= BIND_RIGHT; bind++)
            buffer_append_text(out, key_name(keys[bind]).text);
    }
}

KeyText ui_expand_keys(const Ui *ui, InputDevice device, const char *text) {
    Buffer words = {0};
    for (const char *start, *end; (start = strchr(text, '{')) && (end = strchr(start, '}'));
         text = end + 1) {
        buffer_append(&words, (Bytes){(const uint8_t *)text, (size_t)(start - text)});
        append_key_name(ui, device, (Bytes){(const uint8_t *)start + 1, (size_t)(end - start - 1)},
                        &words);
    }
    buffer_append_text(&words, text);
    KeyText result;
    text_copy(result.text, sizeof result.text, buffer_text(&words));
    buffer_free(&words);
    return result;
}

static bool is_down(const Ui *ui, KeyCode code) {
    return code && ui->keys.are_down[code] && !ui->is_typing && !ui->is_disabled;
}

bool ui_held(const Ui *ui, Bind bind) {
    return is_down(ui, ui->bindings->keys[DEVICE_KEYBOARD][bind]) ||
           is_down(ui, ui->bindings->keys[DEVICE_GAMEPAD][bind]);
}

bool ui_pressed(const Ui *ui, Bind bind) {
    return ui_event_is(ui, bind) && !ui->key_repeats && ui_held(ui, bind);
}

int ui_held_axis(const Ui *ui, Bind less, Bind more) {
    return ui_held(ui, more) - ui_held(ui, less);
}

Sticks ui_sticks(const Ui *ui) {
    return ui->is_typing || ui->is_disabled ? (Sticks){0} : ui->sticks;
}

static int either_held(const Ui *ui, Bind bind, KeyCode arrow) {
    return ui_held(ui, bind) || is_down(ui, arrow);
}

HeldKeys ui_held_keys(Ui *ui) {
    ui->reads_move_keys = true;
    int x = either_held(ui, BIND_RIGHT, SCANCODE_RIGHT) - either_held(ui, BIND_LEFT, SCANCODE_LEFT),
        z = either_held(ui, BIND_FORWARD, SCANCODE_UP) - either_held(ui, BIND_BACK, SCANCODE_DOWN);
    return (HeldKeys){x ? x : ui_sticks(ui).x, z ? z : ui_sticks(ui).z, ui_held(ui, BIND_RUN),
                      ui_held(ui, BIND_ACT)};
}
