/* What the product gets in place of files and randomness, so that an input can touch nothing
 * outside the process, and does the same each time. The linker makes the exchange; see
 * CMakeLists.txt. */
#pragma once

#include "common/catalog/catalog.h"

/* Declares the function that is called in place of `name`. */
#define STUB(name) __typeof__(name) stub_##name __asm__("__wrap_" #name)

void stubs_init(void);

/* Call before each input. Until the first, files are real. */
void stubs_reset(void);

/* What every path holds, until the next input. It is borrowed. */
void stubs_set_file(Bytes content);

/* These are loaded once, and last for good. Any number names one. */
size_t shipped_count(void);
Scene *shipped_scene(size_t number);

/* That of the scene whose id is a file's name, up to the dot. */
uint8_t shipped_number(const char *name);
