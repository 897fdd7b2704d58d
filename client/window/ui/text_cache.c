#include "client/window/ui/text_cache.h"

#include "common/text/unicode.h"

#include <epoxy/gl.h>
#include <stdlib.h>
#include <utf8proc.h>

enum { KEPT_FOR_FRAMES = 60 };

/* Of prints that are out of use. A server can have other text shown in every frame. */
enum { MOST_IDLE_PIXELS = 4 << 20 };

static const char ELLIPSIS[] = "…";

bool typesetter_open(Typesetter *typesetter, Refusal *why) {
    *typesetter = (Typesetter){0};
    return fonts_open(&typesetter->fonts, why);
}

static void forget(Typesetter *typesetter, size_t index) {
    glDeleteTextures(1, &typesetter->cache.items[index].print.texture);
    buffer_free(&typesetter->cache.items[index].key);
    LIST_REMOVE(typesetter->cache, index);
}

void typesetter_close(Typesetter *typesetter) {
    while (typesetter->cache.count > 0) forget(typesetter, typesetter->cache.count - 1);
    free(typesetter->cache.items);
    fonts_close(&typesetter->fonts);
}

void typesetter_end_frame(Typesetter *typesetter) {
    typesetter->frame++;
    size_t idle_pixels = 0;
    for (size_t i = typesetter->cache.count; i-- > 0;) {
        const CachedPrint *cached = &typesetter->cache.items[i];
        uint64_t age = typesetter->frame - cached->last_frame;
        if (age == 1) continue;
        idle_pixels += (size_t)cached->print.width * (size_t)cached->print.height;
        if (age > KEPT_FOR_FRAMES || idle_pixels > MOST_IDLE_PIXELS) forget(typesetter, i);
    }
}

/* How much of the text fits in a width: at least one cluster, and never part of one. */
static size_t fitting_size(Fonts *fonts, Pen pen, Bytes text, int width) {
    size_t fits = cluster_size(text), too_much = text.size;
    for (;;) {
        size_t middle = fits + cluster_size(bytes_after(text, fits));
        while (middle < (fits + too_much) / 2) middle += cluster_size(bytes_after(text, middle));
        if (middle >= too_much) middle = fits + cluster_size(bytes_after(text, fits));
        if (middle >= too_much) return fits;
        if (line_width(fonts, pen, (Bytes){text.data, middle}) <= width)
            fits = middle;
        else
            too_much = middle;
    }
}

static bool may_begin_a_line(Bytes text) {
    utf8proc_category_t category = utf8proc_category(text_take(&text));
    return category != UTF8PROC_CATEGORY_PO && category != UTF8PROC_CATEGORY_PE &&
           category != UTF8PROC_CATEGORY_PF;
}

/* A line may end at a space, or after a wide character, since Chinese has no spaces. */
static size_t last_break_within(Bytes text, size_t size) {
    size_t found = 0;
    for (size_t at = 0; at < size;) {
        Bytes rest = bytes_after(text, at);
        at += cluster_size(rest);
        bool is_wide = utf8proc_charwidth(text_take(&rest)) == 2;
        if (at < text.size &&
            (text.data[at] == ' ' || (is_wide && may_begin_a_line(bytes_after(text, at)))))
            found = at;
    }
    return found ? found : size;
}

/* Gives true if it had to be shortened. */
static bool take_line(Fonts *fonts, Setting setting, Bytes *text, bool is_last, Buffer *line) {
    size_t size = text->size;
    bool overflows = setting.width > 0 && line_width(fonts, setting.pen, *text) > setting.width;
    if (overflows && is_last) {
        int room = setting.width - line_width(fonts, setting.pen, bytes_of_text(ELLIPSIS));
        size = fitting_size(fonts, setting.pen, *text, room);
    } else if (overflows) {
        size = last_break_within(*text, fitting_size(fonts, setting.pen, *text, setting.width));
    }
    buffer_append(line, (Bytes){text->data, size});
    if (overflows && is_last) buffer_append_text(line, ELLIPSIS);
    *text = bytes_after(*text, size + (size < text->size && text->data[size] == ' '));
    return overflows && is_last;
}

static unsigned upload(const SDL_Surface *surface) {
    GLuint texture;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glPixelStorei(GL_UNPACK_ROW_LENGTH, surface->pitch / 4);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, surface->w, surface->h, 0, GL_BGRA,
                 GL_UNSIGNED_INT_8_8_8_8_REV, surface->pixels);
    return texture;
}

static Print make_print(Fonts *fonts, Bytes text, Setting setting) {
    Buffer lines[MOST_LINES] = {0};
    int widths[MOST_LINES], count = 0, line_height = (int)(setting.pen.pixels * 1.4 + 0.5);
    int most = setting.lines < MOST_LINES ? setting.lines : MOST_LINES;
    Print print = {0};
    for (; text.size > 0 && count < most; count++) {
        print.is_shortened = take_line(fonts, setting, &text, count + 1 == most, &lines[count]);
        widths[count] = line_width(fonts, setting.pen, buffer_bytes(&lines[count]));
        if (widths[count] > print.width) print.width = widths[count];
    }
    print.height = line_height * (count > 0 ? count : 1);
    SDL_Surface *surface = print.width > 0
                               ? SDL_CreateRGBSurfaceWithFormat(0, print.width, print.height, 32,
                                                                SDL_PIXELFORMAT_ARGB8888)
                               : NULL;
    for (int i = 0; i < count; i++) {
        if (surface)
            line_draw(fonts, setting.pen, buffer_bytes(&lines[i]), surface,
                      setting.centred ? (print.width - widths[i]) / 2 : 0,
                      i * line_height + (int)(setting.pen.pixels * 1.06 + 0.5));
        buffer_free(&lines[i]);
    }
    if (surface) print.texture = upload(surface);
    SDL_FreeSurface(surface);
    return print;
}

Print typeset(Typesetter *typesetter, const char *text, Setting setting) {
    CachedPrint entry = {.last_frame = typesetter->frame};
    Pen pen = setting.pen;
    buffer_printf(&entry.key, "%d %d %d %d %d %d %d %d %s", pen.pixels, pen.bold, pen.colour.r,
                  pen.colour.g, pen.colour.b, setting.width, setting.lines, setting.centred, text);
    for (size_t i = 0; i < typesetter->cache.count; i++) {
        CachedPrint *cached = &typesetter->cache.items[i];
        if (!bytes_equal(buffer_bytes(&cached->key), buffer_bytes(&entry.key))) continue;
        buffer_free(&entry.key);
        cached->last_frame = typesetter->frame;
        return cached->print;
    }
    entry.print = make_print(&typesetter->fonts, bytes_of_text(text), setting);
    if (LIST_PUSH(typesetter->cache, entry)) return entry.print;
    glDeleteTextures(1, &entry.print.texture);
    buffer_free(&entry.key);
    return (Print){0};
}
