/* The part of ui.h that reads presses of keys, and names them. */
#include "client/window/ui/ui.h"
#include "common/text/unicode.h"

#include <string.h>

enum { DIGITS = 10 };

static bool use_key_if(Ui *ui, bool condition) {
    bool used = ui_use_event_if(ui, ui->event.type == SDL_KEYDOWN && condition);
    if (used) ui->keys.are_down[ui->event.key.keysym.scancode] = false;
    return used;
}

static bool has_modifier(const Ui *ui, Uint16 modifiers) {
    return ui->event.type == SDL_KEYDOWN && ui->event.key.keysym.mod & modifiers;
}

bool ui_has_shift(const Ui *ui) {
    return has_modifier(ui, KMOD_SHIFT);
}

/* A letter that the layout lacks, as a Cyrillic one does, is where a US keyboard has it. */
static bool key_matches(SDL_Keysym pressed, SDL_Keycode key) {
    if (pressed.sym == key || (key == SDLK_RETURN && pressed.sym == SDLK_KP_ENTER)) return true;
    return key >= SDLK_a && key <= SDLK_z &&
           (int)pressed.scancode == SDL_SCANCODE_A + (key - SDLK_a) && !keyboard_has_key(key);
}

bool ui_key(Ui *ui, SDL_Keycode key) {
    if (ui->key_repeats && (key == SDLK_RETURN || key == SDLK_ESCAPE)) return false;
    return use_key_if(ui, key_matches(ui->event.key.keysym, key));
}

static bool has_no_modifier(const Ui *ui) {
    return !has_modifier(ui, KMOD_CTRL | KMOD_ALT | KMOD_GUI);
}

/* Its repeats are used up too, or the key would count as held for whatever is bound to its place.
 */
bool ui_shortcut(Ui *ui, SDL_Keycode key) {
    bool used = !ui->is_typing && has_no_modifier(ui) && ui_key(ui, key) && !ui->key_repeats;
    if (used && key != SDLK_RETURN) ui->key_was_shortcut = true;
    return used;
}

/* With Alt too, it may be AltGr. */
bool ui_ctrl_key(Ui *ui, SDL_Keycode letter) {
    return has_modifier(ui, KMOD_CTRL | KMOD_GUI) && !has_modifier(ui, KMOD_ALT) &&
           ui_key(ui, letter);
}

bool ui_event_is(const Ui *ui, Bind bind) {
    KeyCode code = ui->event.type == SDL_KEYDOWN ? (KeyCode)ui->event.key.keysym.scancode : 0;
    return code && code == ui->bindings->keys[code >= PAD_A][bind];
}

bool ui_repeated_command(Ui *ui, Bind bind) {
    if (!ui_event_is(ui, bind) || !has_no_modifier(ui)) return false;
    KeyCode code = (KeyCode)ui->event.key.keysym.scancode;
    bool types = (code < SDL_SCANCODE_F1 || code > SDL_SCANCODE_F12) && code < PAD_A;
    if (!use_key_if(ui, !(types && ui->is_typing))) return false;
    ui->key_was_shortcut |= types;
    ui->command = bind;
    return true;
}

bool ui_command(Ui *ui, Bind bind) {
    return !ui->key_repeats && ui_repeated_command(ui, bind);
}

/* By place, since some layouts have their digits behind Shift. */
int ui_digit(Ui *ui, size_t count, int first_digit) {
    if (ui->event.type != SDL_KEYDOWN) return -1;
    SDL_Keysym key = ui->event.key.keysym;
    int from_one = (int)key.scancode -
                   (key.scancode >= SDL_SCANCODE_KP_1 ? SDL_SCANCODE_KP_1 : SDL_SCANCODE_1);
    if (from_one < 0 || from_one >= DIGITS) return -1;
    int index = (from_one + 1 - first_digit) % DIGITS;
    return (size_t)index < count && ui_shortcut(ui, key.sym) ? index : -1;
}

KeyName ui_bind_name(const Ui *ui, Bind bind) {
    return key_name(ui->bindings->keys[ui->device][bind]);
}

static void append_key_name(const Ui *ui, InputDevice device, Bytes name, Buffer *out) {
    const KeyCode *keys = ui->bindings->keys[DEVICE_KEYBOARD];
    if (bytes_equal(name, bytes_of_text("menu"))) {
        buffer_append_text(out, device == DEVICE_GAMEPAD ? "Start" : "Esc");
    } else if (!bytes_equal(name, bytes_of_text("steer"))) {
        Bind bind = BIND_COUNT - 1;
        while (bind && !bytes_equal(name, bytes_of_text(bind_name(bind)))) bind--;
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
    KeyText keyed;
    text_copy(keyed.text, sizeof keyed.text, buffer_text(&words));
    buffer_free(&words);
    return keyed;
}
