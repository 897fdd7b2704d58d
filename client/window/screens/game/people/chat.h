/* The game screen's chat panel: the feed of chat and news, and the field to type in. */
#pragma once

#include "client/window/screens/shared/context.h"

/* A plain value that starts as all zeroes. */
typedef struct {
    TextField input;
    size_t rows_back;  /* how far the feed is scrolled back */
    size_t lines_seen; /* the session's count of feed lines in the previous pass */
} ChatPanel;

/* Returns the frame that the panel has while nobody is typing. */
Rect chat_panel(ChatPanel *chat, ScreenContext *ctx, double width);
