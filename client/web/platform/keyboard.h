/* Turns a browser's names for keys into those of platform/keys.h, and remembers what it has seen of
 * the user's layout. */
#pragma once

#include "client/window/platform/keys.h"

/* These take the `code` and the `key` of a KeyboardEvent. An unknown position is 0. */
Scancode keyboard_scancode_of(const char *code);
KeySymbol keyboard_symbol_of(const char *key);

/* Call this for a key that was pressed with no Shift or Alt. */
void keyboard_learn(Scancode scancode, KeySymbol key);
