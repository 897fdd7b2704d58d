/* Pointing: the ways to put a marker in the scene for the others to see, and the pins that show
 * everyone's markers. A Markers is a plain value that starts as all zeroes. */
#pragma once

#include "client/window/screens/shared/context.h"

typedef struct {
    bool is_armed;   /* The next click or tap on the scene puts a marker. */
    uint32_t chosen; /* the subject that the arrow keys have chosen meanwhile, or 0 */
    int button;      /* the mouse button whose release, where it was pressed, will point; or 0 */
    UiPoint pressed;
    Message unsent; /* the newest `point`, while it waits for its turn */
    uint64_t sent_ms;
} Markers;

/* The Point button lies at the top right of `bounds`. Returns its frame, which is empty unless
 * somebody else would see a marker. */
Rect markers_button(Markers *markers, ScreenContext *ctx, Rect bounds);

/* Call the first after the cards and before the view's input, and the second after that. */
void markers_read_input(Markers *markers, ScreenContext *ctx);
void markers_draw(const Markers *markers, ScreenContext *ctx);

/* Says how to choose what to point at, with {names} for keys. It is NULL unless that is awaited. */
const char *markers_prompt(const Markers *markers, const Ui *ui);
