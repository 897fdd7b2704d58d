/* The browser chooses the fonts, shapes the text and orders it. Canvas2D takes only a string and
 * its direction, so anything else is written into the text as invisible marks. */
#include "client/window/platform/fonts.h"

#include "client/web/platform/linkage.h"
#include "client/window/platform/locale.h"
#include "common/base/utf8.h"

#include <math.h>
#include <stdlib.h>
#include <utf8proc.h>

WEB_IMPORT(fonts, set_language) void page_set_text_language(const char *tag);
WEB_IMPORT(fonts, can_draw) bool page_can_draw(int32_t character);
WEB_IMPORT(fonts, measure) double page_measure_text(const char *text, int pixels, bool bold);
WEB_IMPORT(fonts, begin_image) void page_begin_text_image(int width, int height);
WEB_IMPORT(fonts, draw)
void page_draw_text(const char *text, int pixels, bool bold, uint32_t colour, bool is_right_to_left,
                    int left, int baseline);
WEB_IMPORT(fonts, upload_image) void page_upload_text_image(void);

enum {
    LEFT_TO_RIGHT_MARK = 0x200E,
    TEXT_PRESENTATION = 0xFE0E,
    PLAY_TRIANGLE = 0x25B6,
};

struct Fonts {
    Buffer marked;        /* the text that is being measured or drawn */
    const char *language; /* the one that the page was last given */
};

Fonts *fonts_open(Error *err) {
    Fonts *fonts = calloc(1, sizeof *fonts);
    if (!fonts) error_out_of_memory(err);
    return fonts;
}

void fonts_close(Fonts *fonts) {
    if (fonts) buffer_free(&fonts->marked);
    free(fonts);
}

bool fonts_can_draw(const Fonts *fonts, int32_t character) {
    (void)fonts;
    return character < 0x80 || page_can_draw(character);
}

/* Returns NO_MESSAGE for a character that is not a letter. */
static MessageDirection letter_direction(int32_t character) {
    int type = utf8proc_get_property(character)->bidi_class;
    if (type == UTF8PROC_BIDI_CLASS_L) return MESSAGE_LEFT_TO_RIGHT;
    bool is_right_to_left = type == UTF8PROC_BIDI_CLASS_R || type == UTF8PROC_BIDI_CLASS_AL;
    return is_right_to_left ? MESSAGE_RIGHT_TO_LEFT : NO_MESSAGE;
}

static bool is_digit(int32_t character) {
    int type = utf8proc_get_property(character)->bidi_class;
    return type == UTF8PROC_BIDI_CLASS_EN || type == UTF8PROC_BIDI_CLASS_AN;
}

MessageDirection fonts_message_direction(Bytes message) {
    while (message.size > 0) {
        MessageDirection direction = letter_direction(utf8_next(&message));
        if (direction != NO_MESSAGE) return direction;
    }
    return MESSAGE_LEFT_TO_RIGHT;
}

/* A number in one of the interface's sentences must not change places with a name before it. So a
 * left-to-right mark goes before it, unless it lies between two right-to-left words. */
static void mark_sentence(Buffer *out, Bytes text) {
    MessageDirection last_letter = MESSAGE_LEFT_TO_RIGHT;
    while (text.size > 0) {
        int32_t character = character_printable(utf8_next(&text));
        if (is_digit(character) && last_letter == MESSAGE_RIGHT_TO_LEFT) {
            if (fonts_message_direction(text) == MESSAGE_LEFT_TO_RIGHT)
                utf8_append(out, LEFT_TO_RIGHT_MARK);
            last_letter = NO_MESSAGE;
        }
        if (letter_direction(character) != NO_MESSAGE) last_letter = letter_direction(character);
        utf8_append(out, character);
        /* Phones would draw this symbol as an emoji. */
        if (character == PLAY_TRIANGLE) utf8_append(out, TEXT_PRESENTATION);
    }
}

/* Lays out text that is either all message or has none. Returns its width. */
static int lay_out_part(Fonts *fonts, TextLine part, bool draws) {
    if (part.text.size == 0) return 0;
    TextPen pen = part.pen;
    buffer_clear(&fonts->marked);
    if (pen.direction == NO_MESSAGE)
        mark_sentence(&fonts->marked, part.text);
    else
        while (part.text.size > 0)
            utf8_append(&fonts->marked, character_printable(utf8_next(&part.text)));
    const char *text = buffer_text(&fonts->marked);
    if (draws)
        page_draw_text(text, pen.pixels, pen.bold, pen.colour,
                       pen.direction == MESSAGE_RIGHT_TO_LEFT, part.left, part.baseline);
    return (int)ceil(page_measure_text(text, pen.pixels, pen.bold));
}

/* A message is laid out apart from the sentence before it, so that neither reorders the other. */
static int lay_out_line(Fonts *fonts, TextLine line, bool draws) {
    const char *language = locale_han_language();
    if (language != fonts->language) page_set_text_language(language);
    fonts->language = language;
    TextLine sentence = line, message = line;
    if (line.pen.direction != NO_MESSAGE && line.pen.message_at < line.text.size)
        sentence.text.size = line.pen.message_at;
    sentence.pen.direction = NO_MESSAGE;
    int width = lay_out_part(fonts, sentence, draws);
    message.text = bytes_after(line.text, sentence.text.size);
    message.left += width;
    return width + lay_out_part(fonts, message, draws);
}

int fonts_line_width(Fonts *fonts, TextPen pen, Bytes text) {
    return lay_out_line(fonts, (TextLine){pen, .text = text}, false);
}

void fonts_draw_to_texture(Fonts *fonts, const TextLine *lines, size_t count, int width,
                           int height) {
    page_begin_text_image(width, height);
    for (size_t i = 0; i < count; i++) lay_out_line(fonts, lines[i], true);
    page_upload_text_image();
}
