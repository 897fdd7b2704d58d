/* The texts and controls of one interface pass, as a screen reader needs them. An AccessibleTree
 * starts as all zeroes, and owns copies of all the text in it. */
#pragma once

#include "client/window/ui/canvas.h"
#include "common/base/buffer.h"

typedef enum {
    WIDGET_TEXT,
    WIDGET_HEADING,
    WIDGET_BUTTON,
    WIDGET_CHECKBOX,
    WIDGET_SLIDER,
    WIDGET_FIELD,
    WIDGET_PASSWORD,
} WidgetRole;

/* The parts of a screen, in the order in which they are read and reached with Tab. */
typedef enum {
    SECTION_RULES = -4,
    SECTION_NEWS, /* A text that appears here is also spoken at once. */
    SECTION_SCENE,
    SECTION_ACTIONS,
    SECTION_OTHER = 0,
    SECTION_CHAT,
} Section;

typedef struct {
    WidgetRole role;
    Rect area;
    const char *id;    /* NULL for a text or a heading */
    const char *label; /* If a control has none, it is named by the texts that lie on it. */
    bool is_dimmed;
    bool is_on; /* A checkbox is checked, or a button is the chosen one of several. */
    /* A field's contents, or a slider's value in words. */
    const char *text, *placeholder;
    double text_size;
    bool is_number, is_signed; /* These choose the on-screen keyboard. */
    bool keeps_line_breaks;    /* of text that is pasted into a field */
    double value, min, max, step;
} Widget;

typedef struct {
    Widget widget; /* Its strings are NULL. */
    Section section;
    bool has_focus;
    Buffer id, label, text, placeholder;
} AccessibleNode;

typedef struct {
    LIST_OF(AccessibleNode) nodes;
} AccessibleTree;

void accessible_tree_clear(AccessibleTree *tree);
void accessible_tree_free(AccessibleTree *tree);

void accessible_tree_add(AccessibleTree *tree, Section section, Widget widget, bool has_focus);

/* Call this after the last node has been added. It removes the texts that lie on a control. */
void accessible_tree_finish(AccessibleTree *tree);

/* Appends a JSON array of the nodes in reading order, with their areas in points. */
void accessible_tree_write(const AccessibleTree *tree, double points_per_unit, Buffer *out);
