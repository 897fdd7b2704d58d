#include "client/window/ui/text_cache.h"

#include "client/window/platform/gl.h"
#include "common/text/unicode.h"

#include <stdlib.h>
#include <utf8proc.h>

enum { MAX_IDLE_FRAMES = 60 };

/* This limits unused textures, because a server can make the text change in every frame. */
enum { MAX_IDLE_PIXELS = 4 << 20 };

static const char ELLIPSIS[] = "…";

bool text_cache_init(TextCache *cache, Error *err) {
    *cache = (TextCache){.fonts = fonts_open(err)};
    return cache->fonts != NULL;
}

static void evict(TextCache *cache, size_t index) {
    glDeleteTextures(1, &cache->entries.items[index].image.texture);
    buffer_free(&cache->entries.items[index].key);
    LIST_REMOVE(cache->entries, index);
}

void text_cache_clear(TextCache *cache) {
    while (cache->entries.count > 0) evict(cache, cache->entries.count - 1);
}

void text_cache_free(TextCache *cache) {
    text_cache_clear(cache);
    free(cache->entries.items);
    fonts_close(cache->fonts);
}

void text_cache_end_frame(TextCache *cache) {
    cache->frame++;
    size_t idle_pixels = 0;
    for (size_t i = cache->entries.count; i-- > 0;) {
        const CachedText *cached = &cache->entries.items[i];
        uint64_t age = cache->frame - cached->last_frame;
        if (age == 1) continue;
        idle_pixels += (size_t)cached->image.width * (size_t)cached->image.height;
        if (age > MAX_IDLE_FRAMES || idle_pixels > MAX_IDLE_PIXELS) evict(cache, i);
    }
}

/* Returns how many bytes fit in a width. That is at least one grapheme, and never part of one. */
static size_t fitting_size(Fonts *fonts, TextPen pen, Bytes text, int width) {
    size_t fits = text_grapheme_size(text), too_much = text.size;
    for (;;) {
        size_t middle = fits + text_grapheme_size(bytes_after(text, fits));
        while (middle < (fits + too_much) / 2)
            middle += text_grapheme_size(bytes_after(text, middle));
        if (middle >= too_much) middle = fits + text_grapheme_size(bytes_after(text, fits));
        if (middle >= too_much) return fits;
        if (fonts_line_width(fonts, pen, (Bytes){text.data, middle}) <= width)
            fits = middle;
        else
            too_much = middle;
    }
}

static bool may_begin_a_line(Bytes text) {
    utf8proc_category_t category = utf8proc_category(utf8_next(&text));
    return category != UTF8PROC_CATEGORY_PO && category != UTF8PROC_CATEGORY_PE &&
           category != UTF8PROC_CATEGORY_PF;
}

/* A line may end at a space, or after a wide character, since Chinese has no spaces. */
static size_t last_break_within(Bytes text, size_t size) {
    size_t found = 0;
    for (size_t at = 0; at < size;) {
        Bytes rest = bytes_after(text, at);
        at += text_grapheme_size(rest);
        bool is_wide = utf8proc_charwidth(utf8_next(&rest)) == 2;
        if (at < text.size &&
            (text.data[at] == ' ' || (is_wide && may_begin_a_line(bytes_after(text, at)))))
            found = at;
    }
    return found ? found : size;
}

/* Returns true if the line had to be shortened. */
static bool take_line(Fonts *fonts, TextLayout layout, Bytes *text, bool is_last, Buffer *line) {
    size_t size = text->size;
    bool overflows = layout.width > 0 && fonts_line_width(fonts, layout.pen, *text) > layout.width;
    if (overflows && is_last) {
        int room = layout.width - fonts_line_width(fonts, layout.pen, bytes_of_text(ELLIPSIS));
        size = fitting_size(fonts, layout.pen, *text, room);
    } else if (overflows) {
        size = last_break_within(*text, fitting_size(fonts, layout.pen, *text, layout.width));
    }
    buffer_append(line, (Bytes){text->data, size});
    if (overflows && is_last) buffer_append_text(line, ELLIPSIS);
    *text = bytes_after(*text, size + (size < text->size && text->data[size] == ' '));
    return overflows && is_last;
}

static unsigned make_texture(Fonts *fonts, const TextLine *lines, int count, TextImage image) {
    GLuint texture;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    fonts_draw_to_texture(fonts, lines, (size_t)count, image.width, image.height);
    return texture;
}

static TextImage render_text(Fonts *fonts, Bytes text, TextLayout layout) {
    Buffer texts[MAX_LINES] = {0};
    TextLine lines[MAX_LINES];
    int widths[MAX_LINES], count = 0, line_height = (int)(layout.pen.pixels * 1.4 + 0.5);
    int max_lines = layout.lines < MAX_LINES ? layout.lines : MAX_LINES;
    TextImage image = {0};
    for (; text.size > 0 && count < max_lines; count++) {
        size_t size_before = text.size;
        image.is_shortened = take_line(fonts, layout, &text, count + 1 == max_lines, &texts[count]);
        lines[count] =
            (TextLine){layout.pen, buffer_bytes(&texts[count]),
                       .baseline = count * line_height + (int)(layout.pen.pixels * 1.06 + 0.5)};
        widths[count] = fonts_line_width(fonts, layout.pen, lines[count].text);
        if (widths[count] > image.width) image.width = widths[count];
        size_t taken = size_before - text.size;
        layout.pen.message_at -= taken < layout.pen.message_at ? taken : layout.pen.message_at;
    }
    image.height = line_height * (count > 0 ? count : 1);
    for (int i = 0; i < count && layout.centred; i++) lines[i].left = (image.width - widths[i]) / 2;
    if (image.width > 0) image.texture = make_texture(fonts, lines, count, image);
    for (int i = 0; i < count; i++) buffer_free(&texts[i]);
    return image;
}

TextImage text_cache_get(TextCache *cache, const char *text, TextLayout layout) {
    CachedText entry = {.last_frame = cache->frame};
    TextPen pen = layout.pen;
    buffer_printf(&entry.key, "%d %d %x %d %zu %d %d %d %s", pen.pixels, pen.bold, pen.colour,
                  (int)pen.direction, pen.message_at, layout.width, layout.lines, layout.centred,
                  text);
    for (size_t i = 0; i < cache->entries.count; i++) {
        CachedText *cached = &cache->entries.items[i];
        if (!bytes_equal(buffer_bytes(&cached->key), buffer_bytes(&entry.key))) continue;
        buffer_free(&entry.key);
        cached->last_frame = cache->frame;
        return cached->image;
    }
    entry.image = render_text(cache->fonts, bytes_of_text(text), layout);
    if (LIST_PUSH(cache->entries, entry)) return entry.image;
    glDeleteTextures(1, &entry.image.texture);
    buffer_free(&entry.key);
    return (TextImage){0};
}
