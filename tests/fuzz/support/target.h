/* A fuzz target is one file of tests/fuzz that ends with FUZZ_TARGET and the file's own name. It
 * checks its properties with cmocka's assertions, and keeps no state between inputs. */
#pragma once

#include "common/math/random.h"
#include "tests/unit/support/check.h"

typedef struct FuzzTarget {
    const char *name;
    void (*run)(Bytes input);
    /* Calls `add_seed` with each initial input. */
    void (*seeds)(void);
    /* Makes a structure-aware mutation, or returns false. May be NULL. */
    bool (*mutate)(Bytes input, Rng *rng, Buffer *out);
    uint32_t max_size;   /* of an input, in bytes */
    uint32_t quick_runs; /* enough for about three seconds, including the seeds */
    struct FuzzTarget *next;
} FuzzTarget;

#define FUZZ_TARGET(target, ...)                                                                   \
    __attribute__((constructor)) static void register_target(void) {                               \
        static FuzzTarget self = {.name = #target, __VA_ARGS__};                                   \
        fuzz_register(&self);                                                                      \
    }

void fuzz_register(FuzzTarget *target);

void add_seed(Bytes seed);

/* Adds a seed made of the prefix and `size` bytes that depend only on `number`. */
void add_random_seed(Bytes prefix, size_t size, uint64_t number);

/* Visits the files of the repository that match a pattern such as "scenes/?*.json". */
void visit_files(const char *pattern, void (*visit)(const char *name, Bytes content));

/* Appends the input after one of libFuzzer's own mutations. */
void mutate_bytes(Bytes input, size_t max_size, Buffer *out);
