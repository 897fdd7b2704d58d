/* The web client's entry points. The page owns the loop, and calls these from its one thread. */
#include "client/web/navigation.h"
#include "client/web/platform/linkage.h"

#include <string.h>

/* Appends the value of a parameter of the page's query, and returns whether it has one. */
WEB_IMPORT(navigation, parameter) bool page_parameter(const char *name, Buffer *value);
/* Appends what the page has to tell the player as it starts, if anything. */
WEB_IMPORT(navigation, take_notice) void page_take_notice(Buffer *text);

/* Each returns false if the program cannot go on, after telling the user why. */
WEB_EXPORT(start) bool web_start(void);
WEB_EXPORT(frame) bool web_frame(void);
WEB_EXPORT(restore_graphics) bool web_restore_graphics(void);

WEB_EXPORT(handle_input) void web_handle_input(void);
WEB_EXPORT(follow_address) void web_follow_address(void);

static App *app;

bool web_start(void) {
    AppDef def = {.options = {.name = navigation_init()}, .alerts = true};
    Buffer value = {0};
    page_parameter("quality", &value);
    for (Quality named = QUALITY_LOW; quality_names[named]; named++)
        if (strcmp(buffer_text(&value), quality_names[named]) == 0) def.quality = named;
    def.reports = page_parameter("report", &value);
    app = app_create(&def);
    buffer_clear(&value);
    if (app) page_take_notice(&value);
    if (value.size > 0) overlays_toast(app_context(app)->overlays, buffer_text(&value));
    buffer_free(&value);
    return app != NULL;
}

bool web_frame(void) {
    bool goes_on = app_frame(app);
    navigation_update(app);
    return goes_on;
}

bool web_restore_graphics(void) {
    return app_restore_graphics(app);
}

void web_handle_input(void) {
    app_handle_input(app);
}

void web_follow_address(void) {
    navigation_follow_address(app);
}
