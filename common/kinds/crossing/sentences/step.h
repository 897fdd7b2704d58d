/* Works out what a sentence means at one point of a game: who exactly goes, and where to. It never
 * guesses, and it leaves the rules of the puzzle to others. Its types are plain values. */
#pragma once

#include "common/kinds/crossing/model/state.h"
#include "common/kinds/crossing/sentences/sentence.h"

typedef struct {
    Landing boat;
    Group present; /* at the boat's landing, with those in the boat */
    Group aboard;
} Situation;

typedef struct {
    StepType type;
    Group figures; /* none for a `sail` */
    uint32_t to;   /* a Landing, or NO_LANDING if it is not a trip or does not say */
} Step;

typedef enum {
    MEANING_CLEAR,
    MEANING_AMBIGUOUS,  /* the error gives the choices */
    MEANING_IMPOSSIBLE, /* an unknown role, or a trip from where the boat is not */
} Meaning;

/* A boat that is under way counts as having arrived. */
Situation situation_of(const CrossingSpec *puzzle, const CrossingState *crossing);

Meaning step_from_sentence(const CrossingSpec *puzzle, const Situation *situation,
                           const Sentence *sentence, Step *step, Error *err);

/* Checks that the step's figures are where it takes them from, and that a hop moves someone. */
bool step_finds_figures(const CrossingSpec *puzzle, const Situation *situation, const Step *step,
                        Error *err);

/* Fills in `to` if it is NO_LANDING and the boat has only one way to go. Otherwise the error lists
 * the ways. */
bool choose_only_way(const CrossingSpec *puzzle, Landing boat, uint32_t *to, Error *err);

/* Adds the step's fields to a JSON command. A hop gives the command for one figure of the first
 * role in the step. */
void step_to_json(const CrossingSpec *puzzle, const Step *step, cJSON *command);
