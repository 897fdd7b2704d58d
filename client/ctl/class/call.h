/* One run of a `ferryctl class` command: its arguments, its connection, and what the commands
 * share. A ClassCall owns its query and its buffer. Each function that returns false or NULL has
 * set `err`. */
#pragma once

#include "client/ctl/query.h"

#include <cJSON.h>

enum {
    OPTION_TEACHER_CODE = CONNECT_OPTION_COUNT,
    OPTION_DUE,
    OPTION_LIVE,
    OPTION_TIME,
    OPTION_ALL,
    OPTION_AS,
    OPTION_WAITING,
    OPTION_CLASS,
    OPTION_TEACHERS,
    OPTION_RESTORE,
    OPTION_YES,
    OPTION_CHAT,
    OPTION_HINTS,
    OPTION_UNDO,
    OPTION_REAL_NAMES,
    OPTION_JOINING,
    OPTION_OUT,
    OPTION_CSV,
    OPTION_JSON,
    OPTION_COUNT,
};

typedef struct {
    const char *program;       /* "ferryctl class add" */
    const char *const *values; /* of the options */
    char **operands;           /* those after HOST and CLASS */
    size_t operand_count;
    uint32_t due, seconds; /* from the options, or 0 */
    Buffer names;          /* for `add`, with one on each line */
    Query query;
    const ClientClass *state;
    Error err;
} ClassCall;

/* Enters the class that is named by its name or its code, and waits for its overview. With a
 * teacher's code, `name` may be NULL. With `wants_marks`, the state then has the marks too. */
bool call_enter_class(ClassCall *call, const char *name, bool wants_marks);

/* Each waits for the reply, whose rows are then in `query.rows`. */
bool call_request(ClassCall *call, Message action);
bool call_await(ClassCall *call, uint32_t request);

typedef enum { AMONG_APPROVED = 1, AMONG_WAITING = 2, AMONG_ALL = 3 } PupilGroup;

/* A pupil is named by name, nickname or id, and "#12" is always an id. An assignment is named by
 * its id or its scene's. The results are copies, since each reply may replace the state's lists. */
bool call_find_pupil(ClassCall *call, const char *typed, PupilGroup group, Pupil *found);
bool call_find_assignment(ClassCall *call, const char *typed, Assignment *found);

/* Prints the result with --json, and otherwise the text and a line break. It deletes the result,
 * and returns true. */
bool call_print(const ClassCall *call, cJSON *result, const char *format, ...) PRINTF_LIKE(3, 4);

/* The same for a list, which people see as a table of the keys that `columns` names. */
bool call_print_list(const ClassCall *call, cJSON *list, const char *columns, const char *if_empty);
