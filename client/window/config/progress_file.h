/* The profile's progress.json, which has the best stars for each solved puzzle and names the solo
 * game that is unfinished. Several programs may use it at once. A file that has an error or a later
 * format is never overwritten. The caller owns the lists, which start as all zeroes. */
#pragma once

#include "client/core/os/os_posix.h"
#include "client/core/os/profile.h"
#include "common/json/reader.h"
#include "protocol/protocol.h"

enum { MAX_STARS = 3 };

/* This holds every shipped puzzle, and the daily puzzles of five years. */
enum { MAX_SOLVED = 2000 };

typedef struct {
    char scene[MAX_ID + 1]; /* A daily puzzle is under its generated id. */
    int stars;
} SolvedPuzzle;

typedef LIST_OF(SolvedPuzzle) SolvedList; /* oldest first */

typedef struct {
    char scene[MAX_ID + 1];    /* empty if no id opens its scene, as for a player's own file */
    char title[MAX_TITLE + 1]; /* empty if there is no such game */
} UnfinishedGame;

typedef struct {
    SolvedList solved;
    UnfinishedGame unfinished;
} SavedProgress;

/* Returns 0 if the scene is not in the list. */
int solved_list_stars(const SolvedList *list, const char *scene);
/* Each puzzle keeps its best stars. A full list drops its oldest puzzle that is not a shipped one.
 * Both return false if memory runs out. */
bool solved_list_add(SolvedList *list, const char *scene, int stars);
bool solved_list_merge(SolvedList *list, const SolvedList *other);
void solved_list_free(SolvedList *list);

/* The caller deletes the tree. Reading adds any errors to the value's list. */
cJSON *solved_list_to_json(const SolvedList *list);
void solved_list_from_json(SolvedList *list, const JsonValue *value);

/* A missing file is an empty one. After an error, `saved` is empty. */
bool progress_file_load(SavedProgress *saved, const Profile *profile, Error *err);

/* Adds to what the file holds at this moment, and replaces its unfinished game unless that is NULL.
 * The error is REASON_BUSY while another program is doing the same. */
bool progress_file_update(const Profile *profile, const SolvedList *solved,
                          const UnfinishedGame *unfinished, Error *err);
