/* Renders text into textures, wrapped and shortened with an ellipsis, and keeps them while they are
 * in use. A TextCache owns its fonts and textures. Sizes are in pixels, and text is valid UTF-8. */
#pragma once

#include "client/window/platform/fonts.h"

/* This is enough for the longest chat message in the narrowest chat panel. */
enum { MAX_LINES = 100 };

typedef struct {
    TextPen pen;
    int width; /* the maximum width of a line; 0 for no limit */
    int lines; /* the maximum number of lines */
    bool centred;
} TextLayout;

typedef struct {
    unsigned texture;
    int width, height;
    bool is_shortened;
} TextImage;

typedef struct {
    Buffer key;
    TextImage image;
    uint64_t last_frame;
} CachedText;

typedef struct {
    Fonts *fonts;
    LIST_OF(CachedText) entries;
    uint64_t frame;
} TextCache;

bool text_cache_init(TextCache *cache, Error *err);
void text_cache_free(TextCache *cache);
/* Call this between frames, when the language has changed or a lost context has been restored. */
void text_cache_clear(TextCache *cache);

/* The texture lasts at least until the end of the frame. */
TextImage text_cache_get(TextCache *cache, const char *text, TextLayout layout);
void text_cache_end_frame(TextCache *cache);
