#include "client/window/platform/fonts.h"

#include <stdlib.h>

static FcFontSet *sorted_faces(const char *description) {
    FcPattern *wanted = FcNameParse((const FcChar8 *)description);
    if (!wanted) return NULL;
    FcConfigSubstitute(NULL, wanted, FcMatchPattern);
    FcDefaultSubstitute(wanted);
    FcResult result;
    FcFontSet *faces = FcFontSort(NULL, wanted, FcTrue, NULL, &result);
    FcPatternDestroy(wanted);
    return faces;
}

bool fonts_open(Fonts *fonts, Error *err) {
    *fonts = (Fonts){0};
    if (TTF_Init() == 0 && FcInit()) {
        fonts->faces[0] = sorted_faces("Inter,sans\\-serif:regular");
        fonts->faces[1] = sorted_faces("Inter,sans\\-serif:semibold");
    }
    return (fonts->faces[0] && fonts->faces[0]->nfont > 0 && fonts->faces[1] &&
            fonts->faces[1]->nfont > 0 && fonts_get(fonts, 'a', 16, false).font) ||
           error_set(err, REASON_SYSTEM, "No font was found. Install one, such as fonts-inter.");
}

void fonts_close(Fonts *fonts) {
    for (size_t i = 0; i < fonts->open.count; i++) TTF_CloseFont(fonts->open.items[i].font);
    free(fonts->open.items);
    for (size_t i = 0; i < COUNT_OF(fonts->faces); i++)
        if (fonts->faces[i]) FcFontSetDestroy(fonts->faces[i]);
    TTF_Quit();
    FcFini();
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

bool fonts_has_character(const Fonts *fonts, int32_t character) {
    return face_with(fonts->faces[0], character) != NULL;
}

static TTF_Font *open_face(Fonts *fonts, const FcPattern *face, int pixels) {
    for (size_t i = 0; i < fonts->open.count; i++)
        if (fonts->open.items[i].face == face && fonts->open.items[i].pixels == pixels)
            return fonts->open.items[i].font;
    FcChar8 *file = NULL;
    int index = 0;
    FcPatternGetString(face, FC_FILE, 0, &file);
    FcPatternGetInteger(face, FC_INDEX, 0, &index);
    OpenFont opened = {face, pixels, file ? TTF_OpenFontIndex((char *)file, pixels, index) : NULL};
    if (opened.font) TTF_SetFontHinting(opened.font, TTF_HINTING_LIGHT_SUBPIXEL);
    if (LIST_PUSH(fonts->open, opened)) return opened.font;
    TTF_CloseFont(opened.font);
    return NULL;
}

Font fonts_get(Fonts *fonts, int32_t character, int pixels, bool bold) {
    const FcPattern *face = face_with(fonts->faces[bold], character);
    if (!face) face = fonts->faces[bold]->fonts[0];
    FcBool has_outlines = FcTrue;
    FcPatternGetBool(face, FC_OUTLINE, 0, &has_outlines);
    return (Font){open_face(fonts, face, has_outlines ? pixels : 0), !has_outlines};
}
