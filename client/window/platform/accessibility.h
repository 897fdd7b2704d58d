/* Tells the system what the window shows, for screen readers and on-screen keyboards. The browser
 * lays real elements over the picture, and reports their use as INPUT_CONTROL events. The desktop
 * has no such layer. The platform copies all text. */
#pragma once

#include <stdbool.h>

/* If this is true, the platform also draws and edits the text in text fields. */
bool accessibility_is_available(void);

/* Replaces the elements. accessible_tree_write in client/window/ui makes the JSON. */
void accessibility_publish(const char *json);

/* Has a screen reader say the text, after whatever it is saying now. */
void accessibility_announce(const char *text);
