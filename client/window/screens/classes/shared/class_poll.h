/* Repeats a class request for as long as a page is shown, never with two in progress. A ClassPoll
 * is a plain value that starts as all zeroes. */
#pragma once

#include "client/window/screens/shared/context.h"

typedef struct {
    bool is_fresh;    /* A request that was sent since the last restart has succeeded. */
    bool has_failed;  /* The latest one has failed, which set the session's error. */
    uint32_t answers; /* counts the requests that have succeeded */
    /* The rest is private. */
    uint32_t request;
    uint64_t asked_ms, due_ms, pass;
} ClassPoll;

/* Call this in each pass that shows the page. It restarts by itself when the page comes back. */
void class_poll(ClassPoll *poll, ScreenContext *ctx, const Message *action, uint64_t interval_ms);

/* Asks again as soon as it can. */
void class_poll_restart(ClassPoll *poll);
