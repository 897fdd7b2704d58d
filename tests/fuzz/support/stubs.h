/* Stubs for files and randomness, so that a fuzz input touches nothing outside the process and has
 * the same effect each time. The linker substitutes them; see tests/fuzz/CMakeLists.txt. */
#pragma once

#include "common/catalog/catalog.h"

/* Declares the function that is called in place of `name`. */
#define STUB(name) __typeof__(name) stub_##name __asm__("__wrap_" #name)

void stubs_init(void);

/* Call this before each input. Until the first call, real files are read. */
void stubs_reset(void);

/* Sets the content of every path until the next input. The bytes are borrowed. */
void stubs_set_file(Bytes content);

/* The shipped scenes are loaded once and never freed. Any number selects one of them. */
size_t shipped_count(void);
Scene *shipped_scene(size_t number);

/* Returns the number of the scene whose id is the file's name up to the dot. */
uint8_t shipped_number(const char *name);
