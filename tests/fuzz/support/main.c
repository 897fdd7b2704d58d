/* Runs the target that FERRY_FUZZ_TARGET names under libFuzzer. With FERRY_FUZZ_SEEDS it instead
 * writes the target's seeds to that folder, and prints its max_size and quick_runs. */
#include "common/base/file.h"
#include "tests/fuzz/support/stubs.h"
#include "tests/fuzz/support/target.h"

#include <glob.h>

int LLVMFuzzerInitialize(int *argc, char ***argv);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t max_size, unsigned seed);
size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t max_size);

static FuzzTarget *targets, *chosen;

void fuzz_register(FuzzTarget *target) {
    target->next = targets;
    targets = target;
}

void add_seed(Bytes seed) {
    static unsigned seed_count;
    Buffer path = {0};
    Error err;
    buffer_printf(&path, "%s/%04u", getenv("FERRY_FUZZ_SEEDS"), seed_count++);
    if (!file_write(buffer_text(&path), seed, &err)) fail_msg("%s", err.message);
    buffer_free(&path);
}

void add_random_seed(Bytes prefix, size_t size, uint64_t number) {
    Buffer seed = {0};
    buffer_append(&seed, prefix);
    while (size-- > 0) buffer_append_byte(&seed, (uint8_t)random_below(&number, 256));
    add_seed(buffer_bytes(&seed));
    buffer_free(&seed);
}

void visit_files(const char *pattern, void (*visit)(const char *name, Bytes content)) {
    Buffer whole = {0};
    glob_t found;
    buffer_printf(&whole, "%s/%s", FERRY_SOURCE_DIR, pattern);
    assert_int_equal(glob(buffer_text(&whole), 0, NULL, &found), 0);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        Buffer content = source_file(found.gl_pathv[i] + sizeof FERRY_SOURCE_DIR);
        visit(strrchr(found.gl_pathv[i], '/') + 1, buffer_bytes(&content));
        buffer_free(&content);
    }
    globfree(&found);
    buffer_free(&whole);
}

void mutate_bytes(Bytes input, size_t max_size, Buffer *out) {
    size_t capacity = input.size + 64 < max_size ? input.size + 64 : max_size;
    size_t size = input.size < capacity ? input.size : capacity;
    uint8_t *copy = malloc(capacity);
    if (size > 0) memcpy(copy, input.data, size);
    buffer_append(out, (Bytes){copy, LLVMFuzzerMutate(copy, size, capacity)});
    free(copy);
}

// NOLINTNEXTLINE(readability-non-const-parameter): libFuzzer's signature
int LLVMFuzzerInitialize(int *argc, char ***argv) {
    (void)argc;
    (void)argv;
    const char *name = getenv("FERRY_FUZZ_TARGET");
    for (chosen = targets; chosen && !(name && strcmp(chosen->name, name) == 0);)
        chosen = chosen->next;
    if (!chosen) {
        fputs("FERRY_FUZZ_TARGET must name a file of tests/fuzz, without its .c.\n", stderr);
        exit(2);
    }
    setenv("CMOCKA_TEST_ABORT", "1", 1);
    stubs_init();
    if (!getenv("FERRY_FUZZ_SEEDS")) return 0;
    chosen->seeds();
    printf("%u %u\n", chosen->max_size, chosen->quick_runs);
    exit(0);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    stubs_reset();
    chosen->run((Bytes){data, size});
    return 0;
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t max_size, unsigned seed) {
    Rng rng = {seed};
    Buffer out = {0};
    bool is_changed = chosen->mutate && rng_below(&rng, 5) > 0 &&
                      chosen->mutate((Bytes){data, size}, &rng, &out) && out.size > 0 &&
                      out.size <= max_size;
    if (is_changed) memcpy(data, out.data, out.size);
    size = is_changed ? out.size : LLVMFuzzerMutate(data, size, max_size);
    buffer_free(&out);
    return size;
}
