/* The feed of chat and news: all of it above a field to type in, or only its newest lines for a few
 * seconds. The lines are the session's. */
#pragma once

#include "client/window/screens/shared/context.h"
#include "client/window/ui/widgets/text_field.h"

/* A plain value that starts as all zeroes. */
typedef struct {
    TextField input;
    double scrolled_back; /* how far above its end the feed is read */
    size_t read_count;    /* the session's count of lines when the whole feed was last shown */
    size_t passing_first, passing_end; /* the lines that are shown for a few seconds */
    uint64_t passing_since_ms;
} Chat;

/* Adds the feed and the field to a card, in `height` or less. Returns true if Enter was pressed. */
bool chat_rows(Chat *chat, ScreenContext *ctx, Card *card, double height);

/* Shows the lines that have just arrived at the top right of `bounds`, if there are any. */
void chat_show_newest(Chat *chat, ScreenContext *ctx, Rect bounds);

/* Whether somebody has said something since the whole feed was last shown. */
bool chat_has_unread(const Chat *chat, const ClientSession *session);
