/* Buttons, and other things that can be pressed. They keep no state of their own. An `id` names a
 * control for the keyboard focus and for the report. Every control must be at least CONTROL_HEIGHT
 * in both directions, so that a finger can hit it. */
#pragma once

#include "client/window/ui/widgets/icons.h"

typedef enum {
    LOOK_PLAIN,      /* on a card: the label, after the icon if it has one */
    LOOK_RAISED,     /* the same over the scene, with round ends */
    LOOK_ROUND_ICON, /* over the scene: only the icon, with the label as a tooltip */
    LOOK_BARE_ICON,  /* on a card: only the icon, with no background */
    LOOK_QUIET,      /* on a card: a lesser choice, with no background */
    LOOK_MENU_ITEM,  /* a row of a menu: the icon and label at the left, and the key at the right */
} ButtonLook;

typedef struct {
    const char *id, *label;
    bool primary;
    bool dimmed;        /* It can still be pressed, so that the server can explain its refusal. */
    bool is_chosen;     /* among several that exclude each other, or switched on */
    Bind key;           /* a shortcut that is shown on the button, or 0 */
    const char *spoken; /* what a screen reader says in place of the label, or NULL */
    Icon icon;
    ButtonLook look;
    const char *tooltip; /* shown while it is pointed at or has the focus, or NULL */
} Button;

bool button(Ui *ui, Rect box, Button spec);
/* Returns the width that its icon, label and key need. */
double button_width(Ui *ui, Button spec);

/* Like ui_focusable, but it also draws a ring while the widget has the focus. */
bool focus_ring(Ui *ui, Widget control);
/* These two behave like a button, but draw only the focus ring. */
bool control_is_pressed(Ui *ui, Widget control);
bool pressable(Ui *ui, const char *id, Rect box);
/* Offers a screen reader something that others click, such as a figure. It leaves clicks to the
 * caller. Without a label, it is named by the texts that lie on it. */
bool accessible_button(Ui *ui, const char *id, const char *label, Rect box);

/* Draws a rounded label whose bottom centre is at the point, kept inside the window. It may cover
 * other things, so it is only for what is pointed at or soon goes away. */
void tooltip(Ui *ui, double x, double y, const char *text, uint32_t colour, double size);
/* Call this last in a pass. It draws the tooltip of the button that is pointed at. */
void button_tooltip_show(Ui *ui);

/* A tooltip such as "Undo (U)". It is only the label if the action has no key. */
typedef struct {
    char text[128];
} LabelWithKey;

LabelWithKey label_with_key(const Ui *ui, const char *label, Bind key);
