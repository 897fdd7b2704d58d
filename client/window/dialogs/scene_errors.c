#include "client/window/dialogs/scene_errors.h"

#include "client/window/ui/labels.h"
#include "client/window/ui/widgets/widgets.h"
#include "common/base/utf8.h"

#include <string.h>

enum { MAX_SHOWN = MAX_LISTED_ERRORS + 1 };

static const TextStyle ERROR_STYLE = {TEXT_SMALL, COLOUR_TEXT, .lines = MAX_LINES};

/* Splits the text into lines in place, and skips the path that each line begins with. */
static size_t split_lines(char *text, const char *path, const char **lines) {
    size_t count = 0, prefix = strlen(path);
    for (char *end; count < MAX_SHOWN && (end = strchr(text, '\n')); text = end + 1) {
        *end = 0;
        bool has_path = strncmp(text, path, prefix) == 0 && strncmp(text + prefix, ": ", 2) == 0;
        lines[count++] = has_path ? text + prefix + 2 : text;
    }
    return count;
}

static void heading(Ui *ui, Card *card, const char *path, size_t count) {
    const char *slash = strrchr(path, '/');
    const char *text = FORMAT(ngettext("%zu fault in %s", "%zu faults in %s", count), count,
                              slash ? slash + 1 : path);
    char printable[MAX_TITLE];
    text_copy(printable, sizeof printable, text);
    card_text(ui, card, printable, (TextStyle){TEXT_BODY, COLOUR_BAD, true, .lines = MAX_LINES});
}

/* Draws the lines from the top of the area, and returns their height. */
static double draw_lines(Ui *ui, Rect area, const char *const *lines, size_t count) {
    double top = area.y;
    for (size_t i = 0; i < count; i++)
        rect_cut_top(&area, ui_text(ui, area, lines[i], ERROR_STYLE), GAP);
    return fmax(area.y - GAP - top, 0);
}

void scene_errors_show(Ui *ui, Card *card, const SceneWatcher *watcher, double max_height) {
    Buffer copy = {0};
    buffer_append_text(&copy, buffer_text(&watcher->errors.lines));
    const char *lines[MAX_SHOWN];
    size_t count = copy.size > 0 ? split_lines((char *)copy.data, watcher->path, lines) : 0;
    heading(ui, card, watcher->path, count);
    ui_report_target(ui, "faults", card->rest.x + card->rest.width / 2, card->rest.y + GAP);
    if (ui->scrolling) {
        card_row(card, draw_lines(ui, card->rest, lines, count));
    } else {
        ScrollState *state = scroll_state(ui, "faults");
        Rect view = card_row(card, fmin(state->content_height, max_height));
        ScrollArea area = scroll_begin(ui, state, view);
        view.y = scroll_top(&area);
        scroll_end(ui, &area, draw_lines(ui, view, lines, count));
    }
    buffer_free(&copy);
}
