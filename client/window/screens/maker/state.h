/* The state of the maker, which the modules of this folder share, and what its pages have in
 * common. A page changes the draft's editable copy, and maker.c commits that at the end of the
 * pass. The Maker owns everything in it but the context. */
#pragma once

#include "client/window/config/draft_file.h"
#include "client/window/screens/maker/form.h"
#include "client/window/screens/maker/model/draft.h"
#include "client/window/screens/maker/model/ready_figures.h"
#include "client/window/screens/maker/model/verdict.h"
#include "client/window/views/crossing/portraits.h"

/* The first four are tabs. */
typedef enum {
    PAGE_CAST,
    PAGE_BOAT,
    PAGE_RULES,
    PAGE_STORY,
    PAGE_ADD_FIGURES,
    PAGE_FIGURE,
    PAGE_RULE,
    PAGE_SHARE,
} MakerPage;

typedef struct Maker {
    ScreenContext *ctx;
    Draft draft;
    DraftFile file;
    DraftFile earlier; /* so that starting again can be undone even after a crash */
    Verdict verdict;   /* always of the draft's current version */
    Scene *preview;    /* that version, or as much of it as can be drawn */
    uint64_t edited_ms, file_read_ms;
    Error save_error;              /* why the draft is not in its file */
    char notice[MAX_SENTENCE + 1]; /* what the last action did, or empty */
    bool is_notice_bad;

    MakerPage page;
    uint32_t index; /* of the role or the rule that the page is about */
    Rule rule;      /* as its page shows it; the draft gets it whenever it lacks nothing */
    MakerForm form;

    Role ready[MAX_READY_FIGURES];
    Portraits ready_portraits[MAX_READY_FIGURES];
    size_t ready_count;
} Maker;

/* Someone who uses the keyboard goes on at the control `focus`. */
void maker_open_page(Maker *maker, MakerPage page, uint32_t index, const char *focus);

/* Call this after changing the editable copy, unless a row of the form has done so. */
void maker_note_edit(Maker *maker);
void maker_notify(Maker *maker, const char *text);
void maker_notify_error(Maker *maker, const Error *err);
/* Says so if an edit has taken rules with it. */
void maker_note_lost_rules(Maker *maker, uint32_t count);

bool maker_has_bridge(const Maker *maker);
/* Whether the page shows a rule that the draft cannot have yet. */
bool maker_has_unfinished_rule(const Maker *maker);

void maker_draw_portrait(const Maker *maker, uint32_t role, Rect box);

/* Adds the choices of where a role or the boat begins and ends. */
void maker_route_rows(Maker *maker, Landing *start, uint32_t *goal);

typedef struct {
    const char *id, *title, *details;
    uint32_t details_colour;
    const char *remove; /* the label of the button that removes the item, or NULL for none */
} ItemDef;

typedef enum { ITEM_UNTOUCHED, ITEM_OPENED, ITEM_REMOVED } ItemAction;

/* Adds a figure or a rule to a list, and sets `picture` to a square that it leaves free. */
ItemAction maker_item_row(Maker *maker, ItemDef def, Rect *picture);
