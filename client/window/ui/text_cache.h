/* Turns text into textures: wrapped, shortened with an ellipsis, and kept while they are in use.
 * The Typesetter owns its fonts and every texture. Sizes are in pixels, and text is valid UTF-8. */
#pragma once

#include "client/window/ui/text_shaping.h"

/* Enough for the longest chat line in the narrowest feed. */
enum { MOST_LINES = 100 };

typedef struct {
    Pen pen;
    int width; /* the most that a line may take; 0 for no limit */
    int lines; /* the most that there may be */
    bool centred;
} Setting;

typedef struct {
    unsigned texture;
    int width, height;
    bool is_shortened;
} Print;

typedef struct {
    Buffer key;
    Print print;
    uint64_t last_frame;
} CachedPrint;

typedef struct {
    Fonts fonts;
    LIST_OF(CachedPrint) cache;
    uint64_t frame;
} Typesetter;

bool typesetter_open(Typesetter *typesetter, Refusal *why);
void typesetter_close(Typesetter *typesetter);

/* The texture lasts at least until the end of the frame. */
Print typeset(Typesetter *typesetter, const char *text, Setting setting);
void typesetter_end_frame(Typesetter *typesetter);
