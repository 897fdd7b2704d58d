/* Prints the processor time that generating a puzzle takes, for docs/performance.md. */
#include "common/kinds/crossing/generator/generator.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { SEEDS = 500 };

static int by_size(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

int main(void) {
    for (Difficulty difficulty = 0; difficulty < DIFFICULTY_COUNT; difficulty++) {
        double ms[SEEDS];
        for (uint32_t seed = 0; seed < SEEDS; seed++) {
            clock_t began = clock();
            if (!generate(seed, difficulty, &(Blueprint){0}, &(Error){0})) return EXIT_FAILURE;
            ms[seed] = (double)(clock() - began) * 1000 / CLOCKS_PER_SEC;
        }
        qsort(ms, SEEDS, sizeof *ms, by_size);
        printf("%-6s median %.1f ms, worst %.0f ms\n", difficulty_names[difficulty], ms[SEEDS / 2],
               ms[SEEDS - 1]);
    }
    return EXIT_SUCCESS;
}
