#include "client/window/screens/maker/verdict_rows.h"

#include "client/window/dialogs/scene_grid.h"

#include <stdlib.h>
#include <string.h>

enum { DISC = 36, INDENT = DISC + 12, MAX_WHOLE_DIGITS = 30, MAX_NAMED_RULES = 6 };

/* The lines of the verdict, any of which but the first may be empty. */
enum { HEADLINE, DETAILS, WARNING, LINE_COUNT };

typedef struct {
    Buffer lines[LINE_COUNT];
    Icon icon;
    uint32_t colour;
} VerdictText;

static VerdictText text_of(Icon icon, uint32_t colour, const char *headline, const char *details) {
    VerdictText text = {.icon = icon, .colour = colour};
    buffer_append_text(&text.lines[HEADLINE], headline);
    buffer_append_text(&text.lines[DETAILS], details);
    return text;
}

static VerdictText solved_text(const Verdict *verdict) {
    const char *ways = verdict->solution.optimal_solutions;
    size_t digits = strlen(ways);
    ScoreText cost = cost_text(scene_cost_unit(verdict->scene), verdict->solution.cost);
    const char *count =
        digits > MAX_WHOLE_DIGITS
            ? FORMAT(_("The number of best ways has %zu digits"), digits)
            : FORMAT(ngettext("%s best way", "%s best ways", strtoull(ways, NULL, 10)), ways);
    if (verdict->solution.cost == 0)
        return text_of(ICON_FLAG, COLOUR_BAD, _("Solved from the start"),
                       _("Everyone begins where they must end."));
    return text_of(ICON_CHECK, COLOUR_GOOD, FORMAT(_("Best: %s"), cost.text),
                   FORMAT("%s · %s", count, difficulty_label(verdict->difficulty)));
}

static VerdictText answer_text(const Verdict *verdict) {
    if (verdict->stage == VERDICT_TOO_LARGE)
        return text_of(ICON_HELP, COLOUR_DIM, _("Too large to solve here"),
                       _("Save it, and try “ferryctl solve”."));
    if (!verdict_has_answer(verdict))
        return text_of(ICON_CLOCK, COLOUR_DIM, _("Solving…"), _("One moment…"));
    if (verdict->solution.solvable) return solved_text(verdict);
    return text_of(ICON_CLOSE, COLOUR_BAD, _("No solution"),
                   verdict->solution.states == 0        ? _("The start already breaks a rule.")
                   : verdict->solution.states == 1      ? _("There is no safe first crossing.")
                   : verdict->solution.is_over_max_cost ? _("Even the best way is over the limit.")
                                                        : _("No way reaches the goal."));
}

static void append_idle_rules(const Verdict *verdict, Buffer *out) {
    Buffer numbers = {0};
    uint32_t count = 0;
    for (uint32_t i = 0; i < MAX_RULES; i++)
        if (verdict->is_idle[i])
            buffer_printf(&numbers, "%s%u", count++ ? C_("in a list", ", ") : "", i + 1);
    if (count > MAX_NAMED_RULES)
        add_sentence(out, _("%u rules change nothing."), count);
    else if (count > 0)
        add_sentence(out, ngettext("Rule %s changes nothing.", "Rules %s change nothing.", count),
                     buffer_text(&numbers));
    buffer_free(&numbers);
    if (verdict->stage == VERDICT_CHECKING_RULES) add_sentence(out, _("Checking the rules…"));
    if (verdict->stage == VERDICT_RULES_UNCHECKED)
        add_sentence(out, _("Too large to check that each rule matters."));
}

static VerdictText verdict_text(const Maker *maker) {
    static const char *const lacks[] = {
        [LACKS_VICTIM] = N_("Choose who is in danger."),
        [LACKS_THREAT] = N_("Choose who is the danger."),
        [LACKS_BOUND] = N_("Give the total a limit."),
        [LACKS_PLACE] = N_("Choose where it holds."),
    };
    if (maker_has_unfinished_rule(maker))
        return text_of(ICON_POINT, COLOUR_ACCENT, _("Finish the rule"),
                       _(lacks[draft_rule_lacks(&maker->draft, &maker->rule)]));
    VerdictText text = answer_text(&maker->verdict);
    append_idle_rules(&maker->verdict, &text.lines[WARNING]);
    if (maker->draft.puzzle.figure_count > MAX_PLAYED_FIGURES)
        add_sentence(&text.lines[WARNING], _("At most %d figures can be played."),
                     MAX_PLAYED_FIGURES);
    return text;
}

/* Draws the lines, or only measures them, and frees them. Returns their height. */
static double lay_out(Ui *ui, VerdictText *text, Rect box, bool draws) {
    const TextStyle styles[] = {{TEXT_BODY, text->colour, true, .lines = MAX_LINES},
                                plain_style(TEXT_SMALL, MAX_LINES),
                                {TEXT_SMALL, COLOUR_BAD, .lines = MAX_LINES}};
    double top = box.y;
    rect_cut_left(&box, INDENT, 0);
    for (size_t i = 0; i < LINE_COUNT; i++) {
        const char *line = buffer_text(&text->lines[i]);
        if (line[0])
            box.y += draws ? ui_text(ui, box, line, styles[i])
                           : ui_measure(ui, line, styles[i], box.width).height;
        buffer_free(&text->lines[i]);
    }
    return fmax(box.y - top, DISC);
}

double verdict_rows_height(const Maker *maker, double width) {
    VerdictText text = verdict_text(maker);
    return lay_out(maker->ctx->ui, &text, (Rect){.width = width}, false) + GAP;
}

void verdict_rows(const Maker *maker, Card *card) {
    Ui *ui = maker->ctx->ui;
    VerdictText text = verdict_text(maker);
    ui->section = SECTION_NEWS;
    Rect row = card_row(card, lay_out(ui, &text, card->rest, true));
    ui->section = SECTION_OTHER;
    Rect disc = rect_centred(rect_cut_left(&row, DISC, 0), DISC, DISC);
    ui_box(ui, disc, text.colour, DISC / 2.0);
    icon_draw(ui, text.icon, rect_grown(disc, -GAP), WHITE);
}
