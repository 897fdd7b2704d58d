/* The lines of one player in a script, first written and then read once, in order. All but a few
 * wait in a temporary file, so a long script needs no more memory than a short one. A ScriptQueue
 * starts as all zeroes, and owns its memory and its file until script_queue_free. */
#pragma once

#include "common/motion/input.h"

#include <stdio.h>

typedef enum {
    LINE_INPUT,     /* holds an input for `ticks` */
    LINE_WAIT,      /* waits for `ticks`, with the keys still held */
    LINE_WAIT_IDLE, /* waits until the game is not busy */
    LINE_ACTION,    /* applies an action, and takes no time */
} LineType;

typedef struct {
    LineType type;
    uint32_t ticks;
    PlayerInput input;
    Bytes action;    /* encoded */
    uint32_t order;  /* its place among the lines of all players */
    uint32_t number; /* its line number in the file */
} ScriptLine;

typedef struct {
    FILE *file;      /* the earlier lines, in blocks; or NULL */
    uint32_t blocks; /* how many of those have yet to be read */
    Buffer newest;   /* the lines after those */
    Buffer block;    /* the lines that are being read */
    Bytes unread;    /* the rest of `block` */
    bool has_failed; /* memory ran out, or the file could not be written or read */
} ScriptQueue;

void script_queue_push(ScriptQueue *queue, const ScriptLine *line);

/* Returns false if no line is left or the queue has failed. The line's action stays valid until the
 * next call. */
bool script_queue_pop(ScriptQueue *queue, ScriptLine *line);

void script_queue_free(ScriptQueue *queue);
