/* Generates a series of puzzles with no repeats. Two puzzles count as the same if their graphs of
 * states are, whatever their figures are called. A seed gives the same series on every machine. The
 * caller owns a PuzzleSeries, and releases it with series_free. */
#pragma once

#include "common/kinds/crossing/generator/generator.h"
#include "common/math/random.h"

/* This many repeats in a row end the series. */
enum { MAX_REPEATS = 300 };

typedef struct {
    Difficulty difficulty;
    uint64_t next_seed;
    Rng rng;
    LIST_OF(uint64_t) shapes; /* a hash of the graph of each puzzle so far */
} PuzzleSeries;

/* The first puzzle is the one that generate() gives for the seed. */
PuzzleSeries series_start(uint64_t seed, Difficulty difficulty);
void series_free(PuzzleSeries *series);

/* Fails when memory or the supply of new puzzles runs out. */
bool series_next(PuzzleSeries *series, Blueprint *blueprint, Error *err);
