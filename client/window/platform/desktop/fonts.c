/* Fontconfig finds the fonts, FriBidi orders the text, and SDL_ttf shapes and draws. A line is
 * cut into runs that each have one font, one script and one direction. */
#include "client/window/platform/fonts.h"

#include "client/window/platform/gl.h"
#include "client/window/platform/locale.h"
#include "common/text/unicode.h"

#include <SDL_ttf.h>
#include <fontconfig/fontconfig.h>
#include <fribidi.h>
#include <hb.h>
#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

typedef struct {
    const FcPattern *face;
    int pixels;    /* 0 for a face with one fixed size, as colour emoji have */
    TTF_Font *ttf; /* NULL if the file cannot be opened */
} Font;

typedef struct {
    const char *language;
    bool bold;
    FcFontSet *faces;
} HanFaces;

struct Fonts {
    FcFontSet *faces[2];   /* regular and bold, each in fontconfig's order of preference */
    LIST_OF(HanFaces) han; /* the same for Chinese characters, found when they are first needed */
    LIST_OF(Font) open;
};

typedef struct {
    Bytes text;
    Font font;
    hb_script_t script;
    bool is_right_to_left;
} Run;

/* With a NULL `language`, fontconfig uses the locale's. */
static FcFontSet *find_faces(bool bold, const char *language) {
    const char *description = bold ? "Inter,sans\\-serif:semibold" : "Inter,sans\\-serif:regular";
    FcPattern *wanted = FcNameParse((const FcChar8 *)description);
    if (!wanted) return NULL;
    if (language) {
        FcPatternAddString(wanted, FC_LANG, (const FcChar8 *)language);
        /* "und", for undetermined, keeps fontconfig from adding the locale's language. */
        FcPatternAddString(wanted, FC_LANG, (const FcChar8 *)"und");
    }
    FcConfigSubstitute(NULL, wanted, FcMatchPattern);
    FcDefaultSubstitute(wanted);
    FcResult result;
    FcFontSet *faces = FcFontSort(NULL, wanted, FcTrue, NULL, &result);
    FcPatternDestroy(wanted);
    return faces;
}

static const FcPattern *face_with(const FcFontSet *faces, int32_t character) {
    for (int i = 0; i < faces->nfont; i++) {
        FcCharSet *characters;
        if (FcPatternGetCharSet(faces->fonts[i], FC_CHARSET, 0, &characters) == FcResultMatch &&
            FcCharSetHasChar(characters, (FcChar32)character))
            return faces->fonts[i];
    }
    return NULL;
}

/* The punctuation that goes with Chinese characters has regional forms too. */
static bool has_regional_forms(int32_t character) {
    return (character >= 0x3000 && character <= 0x303F) ||
           (character >= 0xFF00 && character <= 0xFF60) ||
           hb_unicode_script(hb_unicode_funcs_get_default(), (uint32_t)character) == HB_SCRIPT_HAN;
}

static const FcFontSet *han_faces(Fonts *fonts, bool bold) {
    HanFaces han = {locale_han_language(), bold, NULL};
    for (size_t i = 0; i < fonts->han.count; i++)
        if (fonts->han.items[i].bold == bold &&
            strcmp(fonts->han.items[i].language, han.language) == 0)
            return fonts->han.items[i].faces;
    han.faces = find_faces(bold, han.language);
    if (han.faces && LIST_PUSH(fonts->han, han)) return han.faces;
    if (han.faces) FcFontSetDestroy(han.faces);
    return fonts->faces[bold];
}

/* Returns the first font that has the character, or else the preferred font. */
static Font font_for(Fonts *fonts, int32_t character, TextPen pen) {
    const FcPattern *face = face_with(has_regional_forms(character) ? han_faces(fonts, pen.bold)
                                                                    : fonts->faces[pen.bold],
                                      character);
    if (!face) face = fonts->faces[pen.bold]->fonts[0];
    FcBool is_scalable = FcTrue;
    FcPatternGetBool(face, FC_OUTLINE, 0, &is_scalable);
    Font font = {face, .pixels = is_scalable ? pen.pixels : 0};
    for (size_t i = 0; i < fonts->open.count; i++)
        if (fonts->open.items[i].face == face && fonts->open.items[i].pixels == font.pixels)
            return fonts->open.items[i];
    FcChar8 *file = NULL;
    int index = 0;
    FcPatternGetString(face, FC_FILE, 0, &file);
    FcPatternGetInteger(face, FC_INDEX, 0, &index);
    if (file) font.ttf = TTF_OpenFontIndex((char *)file, font.pixels, index);
    if (font.ttf) TTF_SetFontHinting(font.ttf, TTF_HINTING_LIGHT_SUBPIXEL);
    if (LIST_PUSH(fonts->open, font)) return font;
    TTF_CloseFont(font.ttf);
    return (Font){0};
}

Fonts *fonts_open(Error *err) {
    Fonts *fonts = calloc(1, sizeof *fonts);
    if (fonts && TTF_Init() == 0 && FcInit()) {
        FcFontSet *regular = fonts->faces[0] = find_faces(false, NULL);
        FcFontSet *bold = fonts->faces[1] = find_faces(true, NULL);
        if (regular && regular->nfont > 0 && bold && bold->nfont > 0 &&
            font_for(fonts, 'a', (TextPen){.pixels = 16}).ttf)
            return fonts;
    }
    fonts_close(fonts);
    error_set(err, REASON_SYSTEM, "No font was found. Install one, such as fonts-inter.");
    return NULL;
}

void fonts_close(Fonts *fonts) {
    if (!fonts) return;
    for (size_t i = 0; i < fonts->open.count; i++) TTF_CloseFont(fonts->open.items[i].ttf);
    free(fonts->open.items);
    for (size_t i = 0; i < COUNT_OF(fonts->faces); i++)
        if (fonts->faces[i]) FcFontSetDestroy(fonts->faces[i]);
    for (size_t i = 0; i < fonts->han.count; i++) FcFontSetDestroy(fonts->han.items[i].faces);
    free(fonts->han.items);
    free(fonts);
    TTF_Quit();
    FcFini();
}

bool fonts_can_draw(const Fonts *fonts, int32_t character) {
    return face_with(fonts->faces[0], character) != NULL;
}

/* utf8proc decides what is neutral, because FriBidi 1.0.8 takes emoji newer than Unicode 10 for
 * letters. Direction overrides count as punctuation. */
static FriBidiCharType bidi_type(int32_t character) {
    FriBidiCharType type = fribidi_get_bidi_type((FriBidiChar)character);
    bool is_neutral = utf8proc_get_property(character)->bidi_class == UTF8PROC_BIDI_CLASS_ON;
    return is_neutral || character_is_control(character) ? FRIBIDI_TYPE_ON : type;
}

MessageDirection fonts_message_direction(Bytes message) {
    FriBidiCharType type = FRIBIDI_TYPE_ON;
    while (message.size > 0 && !FRIBIDI_IS_LETTER(type)) type = bidi_type(utf8_next(&message));
    return FRIBIDI_IS_RTL(type) ? MESSAGE_RIGHT_TO_LEFT : MESSAGE_LEFT_TO_RIGHT;
}

/* A number in one of the interface's sentences must not change places with a name before it. So
 * digits count as left-to-right letters, unless they lie between two right-to-left words. */
static void pin_numbers(FriBidiCharType *types, FriBidiStrIndex count) {
    bool follows_right_to_left = false;
    for (FriBidiStrIndex start = 0, end = 0; end <= count; end++) {
        if (end < count && !FRIBIDI_IS_LETTER(types[end])) continue;
        bool is_right_to_left = end < count && FRIBIDI_IS_RTL(types[end]);
        for (; start < end; start++)
            if (FRIBIDI_IS_NUMBER(types[start]) && !(follows_right_to_left && is_right_to_left))
                types[start] = FRIBIDI_TYPE_LTR;
        follows_right_to_left = is_right_to_left;
    }
}

/* Stores each run at the index of its first character, and leaves the other entries alone. A
 * grapheme cluster is never split between two runs. */
static void cut_into_runs(Fonts *fonts, TextPen pen, Bytes text, const FriBidiLevel *levels,
                          Run *runs) {
    Run *last = NULL;
    int32_t previous = 0, cluster_state = 0;
    for (size_t i = 0; text.size > 0; i++) {
        Bytes from = text;
        int32_t character = utf8_next(&text);
        from.size -= text.size;
        bool continues_cluster =
            last && !utf8proc_grapheme_break_stateful(previous, character, &cluster_state);
        previous = character;
        hb_script_t script = hb_unicode_script(hb_unicode_funcs_get_default(), (uint32_t)character);
        Run run = {from, font_for(fonts, character, pen),
                   last && script == HB_SCRIPT_COMMON ? last->script : script,
                   FRIBIDI_LEVEL_IS_RTL(levels[i])};
        if (last &&
            (continues_cluster || (run.font.ttf == last->font.ttf && run.script == last->script &&
                                   run.is_right_to_left == last->is_right_to_left))) {
            last->text.size += from.size;
        } else {
            runs[i] = run;
            last = &runs[i];
        }
    }
}

/* Shrinks by halves, which averages every pixel. One long step would skip most of them. */
static SDL_Surface *shrink(SDL_Surface *surface, int width, int height) {
    while (surface && surface->w != width) {
        bool is_last = surface->w <= 2 * width;
        SDL_Surface *smaller = SDL_CreateRGBSurfaceWithFormat(0, is_last ? width : surface->w / 2,
                                                              is_last ? height : surface->h / 2, 32,
                                                              surface->format->format);
        if (smaller) SDL_SoftStretchLinear(surface, NULL, smaller, NULL);
        SDL_FreeSurface(surface);
        surface = smaller;
    }
    return surface;
}

/* Returns the run's width, and also draws it if there is a surface. */
static int lay_out_run(const Run *run, TextPen pen, SDL_Surface *surface, int left, int baseline) {
    TTF_Font *font = run->font.ttf;
    if (!font) return 0;
    char script[5] = {0};
    hb_tag_to_string(hb_script_to_iso15924_tag(run->script), script);
    TTF_SetFontScriptName(font, script);
    TTF_SetFontDirection(font, run->is_right_to_left ? TTF_DIRECTION_RTL : TTF_DIRECTION_LTR);
    Buffer text = {0};
    buffer_append(&text, run->text);
    int width = 0, height = 0;
    TTF_SizeUTF8(font, buffer_text(&text), &width, &height);
    bool is_fixed = run->font.pixels == 0;
    double scale = is_fixed ? 1.2 * pen.pixels / TTF_FontHeight(font) : 1;
    width = (int)(width * scale);
    SDL_Color colour = {(Uint8)(pen.colour >> 16), (Uint8)(pen.colour >> 8), (Uint8)pen.colour,
                        255};
    SDL_Surface *drawn =
        surface && width > 0 ? TTF_RenderUTF8_Blended(font, buffer_text(&text), colour) : NULL;
    if (is_fixed) drawn = shrink(drawn, width, (int)(height * scale));
    if (drawn) {
        SDL_SetSurfaceBlendMode(drawn, SDL_BLENDMODE_NONE);
        SDL_BlitSurface(drawn, NULL, surface,
                        &(SDL_Rect){left, baseline - (int)(TTF_FontAscent(font) * scale), 0, 0});
    }
    SDL_FreeSurface(drawn);
    buffer_free(&text);
    return width;
}

/* Lays out text that is either all message or has none. */
static int lay_out_part(Fonts *fonts, TextPen pen, Bytes text, SDL_Surface *surface, int left,
                        int baseline) {
    FriBidiCharType *types = calloc(text.size + 1, sizeof *types);
    FriBidiLevel *levels = calloc(text.size + 1, sizeof *levels);
    FriBidiStrIndex *order = calloc(text.size + 1, sizeof *order), count = 0;
    Run *runs = calloc(text.size + 1, sizeof *runs);
    FriBidiBracketType *brackets = calloc(text.size + 1, sizeof *brackets);
    bool has_memory = brackets && types && levels && order && runs;
    for (Bytes rest = text; has_memory && rest.size > 0; count++) {
        int32_t character = utf8_next(&rest);
        types[count] = bidi_type(character);
        brackets[count] = fribidi_get_bracket((FriBidiChar)character);
        order[count] = count;
    }
    if (pen.direction == NO_MESSAGE) pin_numbers(types, count);
    FriBidiParType direction =
        pen.direction == MESSAGE_RIGHT_TO_LEFT ? FRIBIDI_PAR_RTL : FRIBIDI_PAR_LTR;
    int width = 0;
    if (has_memory &&
        fribidi_get_par_embedding_levels_ex(types, brackets, count, &direction, levels) &&
        fribidi_reorder_line(0, types, count, 0, direction, levels, NULL, order)) {
        cut_into_runs(fonts, pen, text, levels, runs);
        for (FriBidiStrIndex i = 0; i < count; i++)
            width += lay_out_run(&runs[order[i]], pen, surface, left + width, baseline);
    }
    free(types);
    free(levels);
    free(order);
    free(runs);
    free(brackets);
    return width;
}

static int lay_out_line(Fonts *fonts, TextPen pen, Bytes text, SDL_Surface *surface, int left,
                        int baseline) {
    size_t start = pen.direction == NO_MESSAGE ? text.size : SDL_min(pen.message_at, text.size);
    TextPen plain = pen;
    plain.direction = NO_MESSAGE;
    int width = start > 0
                    ? lay_out_part(fonts, plain, (Bytes){text.data, start}, surface, left, baseline)
                    : 0;
    if (start == text.size) return width;
    return width +
           lay_out_part(fonts, pen, bytes_after(text, start), surface, left + width, baseline);
}

int fonts_line_width(Fonts *fonts, TextPen pen, Bytes text) {
    return lay_out_line(fonts, pen, text, NULL, 0, 0);
}

void fonts_draw_to_texture(Fonts *fonts, const TextLine *lines, size_t count, int width,
                           int height) {
    SDL_Surface *surface =
        SDL_CreateRGBSurfaceWithFormat(0, width, height, 32, SDL_PIXELFORMAT_ARGB8888);
    if (!surface) return;
    for (size_t i = 0; i < count; i++)
        lay_out_line(fonts, lines[i].pen, lines[i].text, surface, lines[i].left, lines[i].baseline);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, width, height, 0, GL_BGRA, GL_UNSIGNED_INT_8_8_8_8_REV,
                 surface->pixels);
    SDL_FreeSurface(surface);
}
