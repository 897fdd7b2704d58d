#include "client/window/platform/accessibility.h"

#include "client/web/platform/linkage.h"

WEB_IMPORT(accessibility, publish) void page_publish(const char *json);
WEB_IMPORT(accessibility, announce) void page_announce(const char *text);

bool accessibility_is_available(void) {
    return true;
}

void accessibility_publish(const char *json) {
    page_publish(json);
}

void accessibility_announce(const char *text) {
    page_announce(text);
}
