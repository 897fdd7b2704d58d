#include "client/window/platform/accessibility.h"

bool accessibility_is_available(void) {
    return false;
}

void accessibility_publish(const char *json) {
    (void)json;
}

void accessibility_announce(const char *text) {
    (void)text;
}
