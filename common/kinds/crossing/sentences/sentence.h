/* Reads a move that is written in plain words, such as "2. Take the goat across." It records what
 * the words say, and step.h then works out what that means in a game. A Sentence is a plain value.
 * docs/grading.md lists the forms. */
#pragma once

#include "common/kinds/crossing/model/rules.h"
#include "common/kinds/crossing/sentences/tokens.h"
#include "common/text/suggestion.h"

typedef enum { STEP_CROSS, STEP_SAIL, STEP_BOARD, STEP_LAND } StepType;

/* This is enough to name every role of the largest cast. */
enum { MAX_SENTENCE_BYTES = 8192 };

typedef struct {
    StepType type; /* STEP_CROSS for any trip, since only the game can tell which is a `sail` */
    MoveVerb verb;

    bool names_figures;
    Group counted;
    RoleSet all_of;    /* "all the devils" */
    RoleSet uncounted; /* "devils", with no number */
    bool says_everyone, says_both, says_alone, says_he_or_she;
    bool implies_rower;               /* "take the goat" says that someone else goes too */
    bool has_no_verb;                 /* "1. goat" does not say whether someone else goes too */
    char unknown_role[MAX_LABEL + 1]; /* a name that no role has, or empty */

    uint32_t from; /* a Landing, or NO_LANDING */
    uint32_t to;   /* a Landing, OTHER_BANK or NO_LANDING */
    bool says_across, says_back;
    Arrow arrow; /* one that does not lead to a place, as in "2 devils ->" */
} Sentence;

/* Returns false if the line is not one move, or has a word that fits several roles. `verb` and
 * `names_figures` then tell how much it looked like a move. An unknown role is not a failure. */
bool sentence_read(const Vocabulary *vocabulary, Bytes line, Sentence *sentence, Error *err);

/* Lists the names of some roles as choices, for a message. */
Suggestion list_role_names(const CrossingSpec *puzzle, RoleSet roles);

/* Returns a sentence that names no figure and no place. */
Sentence sentence_of_type(StepType type, MoveVerb verb);
