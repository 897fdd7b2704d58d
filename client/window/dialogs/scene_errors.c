#include "client/window/dialogs/scene_errors.h"

#include "client/window/ui/labels.h"
#include "client/window/ui/widgets/widgets.h"
#include "common/base/utf8.h"

#include <string.h>

enum { MAX_SHOWN = MAX_LISTED_ERRORS + 1 };

static const TextStyle ERROR_STYLE = {TEXT_SMALL, COLOUR_TEXT, .lines = 8};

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
    card_text(ui, card, printable, bold_style(TEXT_BODY, COLOUR_BAD));
}

void scene_errors_show(Ui *ui, Card *card, SceneWatcher *watcher, double max_height) {
    Buffer copy = {0};
    buffer_append_text(&copy, buffer_text(&watcher->errors.lines));
    const char *lines[MAX_SHOWN];
    size_t count = copy.size > 0 ? split_lines((char *)copy.data, watcher->path, lines) : 0;
    heading(ui, card, watcher->path, count);
    /* Count the lines of the last page, which is where scrolling stops. */
    size_t last_page = 0;
    double height = 0;
    for (; last_page < count; last_page++) {
        double line_height =
            ui_measure(ui, lines[count - 1 - last_page], ERROR_STYLE, card->rest.width).height;
        if (last_page > 0 && height + line_height > max_height) break;
        height += line_height + GAP;
    }
    Rect area = card_row(card, last_page < count ? fmax(height, max_height) : height - GAP);
    scroll_rows(ui, area, &watcher->first_error_row, last_page, count);
    ui_report_target(ui, "faults", area.x + area.width / 2, area.y + area.height / 2);
    ui->clip = area;
    for (size_t i = watcher->first_error_row; i < count && area.height > 0; i++)
        rect_cut_top(&area, ui_text(ui, area, lines[i], ERROR_STYLE), GAP);
    ui->clip = (Rect){0};
    buffer_free(&copy);
}
