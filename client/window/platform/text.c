#include "client/window/platform/text.h"

#include "common/text/unicode.h"

#include <hb.h>
#include <stdlib.h>
#include <utf8proc.h>

typedef enum { FLOW_NEUTRAL, FLOW_FORWARD, FLOW_BACKWARD } Flow;

typedef struct {
    Bytes text;
    Font font;
    hb_script_t script;
    Flow flow;
} Run;

typedef LIST_OF(Run) Runs;

static Flow flow_of(int32_t character) {
    int class = utf8proc_get_property(character)->bidi_class;
    if (class == UTF8PROC_BIDI_CLASS_R || class == UTF8PROC_BIDI_CLASS_AL) return FLOW_BACKWARD;
    bool is_forward = class == UTF8PROC_BIDI_CLASS_L || class == UTF8PROC_BIDI_CLASS_EN ||
                      class == UTF8PROC_BIDI_CLASS_AN;
    return is_forward ? FLOW_FORWARD : FLOW_NEUTRAL;
}

/* Spaces and punctuation flow backward only between two things that do. */
static Flow settled_flow(int32_t character, Flow before, Bytes after) {
    Flow flow = flow_of(character);
    while (flow == FLOW_NEUTRAL && before == FLOW_BACKWARD && after.size > 0)
        flow = flow_of(utf8_next(&after));
    return flow == FLOW_BACKWARD ? FLOW_BACKWARD : FLOW_FORWARD;
}

static Runs cut_into_runs(Fonts *fonts, TextPen pen, Bytes text) {
    Runs runs = {0};
    int32_t previous = 0, cluster_state = 0;
    while (text.size > 0) {
        Bytes from = text;
        int32_t character = utf8_next(&text);
        from.size -= text.size;
        Run *last = runs.count > 0 ? &runs.items[runs.count - 1] : NULL;
        bool clings =
            last && !utf8proc_grapheme_break_stateful(previous, character, &cluster_state);
        previous = character;
        hb_script_t script = hb_unicode_script(hb_unicode_funcs_get_default(), (uint32_t)character);
        Run run = {from, fonts_get(fonts, character, pen.pixels, pen.bold),
                   last && script == HB_SCRIPT_COMMON ? last->script : script,
                   settled_flow(character, last ? last->flow : FLOW_FORWARD, text)};
        if (last && (clings || (run.font.font == last->font.font && run.script == last->script &&
                                run.flow == last->flow)))
            last->text.size += from.size;
        else if (!LIST_PUSH(runs, run))
            break;
    }
    return runs;
}

static void put_in_visual_order(Runs *runs) {
    for (size_t first = 0, end = 0; first < runs->count; first = end + 1) {
        for (end = first; end < runs->count && runs->items[end].flow == FLOW_BACKWARD;) end++;
        for (size_t i = 0; i < (end - first) / 2; i++) {
            Run swapped = runs->items[first + i];
            runs->items[first + i] = runs->items[end - 1 - i];
            runs->items[end - 1 - i] = swapped;
        }
    }
}

static double scale_of(const Run *run, TextPen pen) {
    return run->font.is_fixed ? 1.2 * pen.pixels / TTF_FontHeight(run->font.font) : 1;
}

/* Halving again and again averages every pixel, which one long stretch would not. */
static SDL_Surface *shrunk(SDL_Surface *surface, int width, int height) {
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

/* Gives the run's width, and draws it too if there is a surface. */
static int set_run(const Run *run, TextPen pen, SDL_Surface *surface, int left, int baseline) {
    TTF_Font *font = run->font.font;
    if (!font) return 0;
    char script[5] = {0};
    hb_tag_to_string(hb_script_to_iso15924_tag(run->script), script);
    TTF_SetFontScriptName(font, script);
    TTF_SetFontDirection(font, run->flow == FLOW_BACKWARD ? TTF_DIRECTION_RTL : TTF_DIRECTION_LTR);
    Buffer text = {0};
    buffer_append(&text, run->text);
    int width = 0, height = 0;
    TTF_SizeUTF8(font, buffer_text(&text), &width, &height);
    double scale = scale_of(run, pen);
    width = (int)(width * scale);
    SDL_Surface *drawn =
        surface && width > 0 ? TTF_RenderUTF8_Blended(font, buffer_text(&text), pen.colour) : NULL;
    if (run->font.is_fixed) drawn = shrunk(drawn, width, (int)(height * scale));
    if (drawn) {
        SDL_SetSurfaceBlendMode(drawn, SDL_BLENDMODE_NONE);
        SDL_BlitSurface(drawn, NULL, surface,
                        &(SDL_Rect){left, baseline - (int)(TTF_FontAscent(font) * scale), 0, 0});
    }
    SDL_FreeSurface(drawn);
    buffer_free(&text);
    return width;
}

static int set_line(Fonts *fonts, TextPen pen, Bytes text, SDL_Surface *surface, int left,
                    int baseline) {
    Runs runs = cut_into_runs(fonts, pen, text);
    put_in_visual_order(&runs);
    int width = 0;
    for (size_t i = 0; i < runs.count; i++)
        width += set_run(&runs.items[i], pen, surface, left + width, baseline);
    free(runs.items);
    return width;
}

int text_line_width(Fonts *fonts, TextPen pen, Bytes text) {
    return set_line(fonts, pen, text, NULL, 0, 0);
}

void text_line_draw(Fonts *fonts, TextPen pen, Bytes text, SDL_Surface *surface, int left,
                    int baseline) {
    set_line(fonts, pen, text, surface, left, baseline);
}
