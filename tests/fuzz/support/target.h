/* A fuzz target is one file of tests/fuzz that ends with FUZZ_TARGET, under the file's own name.
 * It states what must hold with cmocka's assertions, and keeps nothing from one input to the next.
 */
#pragma once

#include "common/math/random.h"
#include "tests/unit/support/check.h"

typedef struct FuzzTarget {
    const char *name;
    void (*run)(Bytes input);
    /* Calls `add_seed` with each input to start from. */
    void (*seeds)(void);
    /* May be NULL. Changes an input in a way that knows its structure, or gives false. */
    bool (*mutate)(Bytes input, Rng *rng, Buffer *out);
    uint32_t max_size;   /* input, in bytes */
    uint32_t quick_runs; /* about three seconds' worth, the seeds included */
    struct FuzzTarget *next;
} FuzzTarget;

#define FUZZ_TARGET(target, ...)                                                                   \
    __attribute__((constructor)) static void register_target(void) {                               \
        static FuzzTarget self = {.name = #target, __VA_ARGS__};                                   \
        fuzz_register(&self);                                                                      \
    }

void fuzz_register(FuzzTarget *target);

void add_seed(Bytes seed);

/* The prefix, and then bytes that depend only on `number`. */
void add_random_seed(Bytes prefix, size_t size, uint64_t number);

/* Visits the files of the repository that match a pattern such as "scenes/?*.json". */
void visit_files(const char *pattern, void (*visit)(const char *name, Bytes content));

/* Appends the input as libFuzzer itself would change it. */
void mutate_bytes(Bytes input, size_t max_size, Buffer *out);
