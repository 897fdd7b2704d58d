#include "server/solver/cache.h"
#include "tests/unit/support/check.h"

#include <sched.h>
#include <stdatomic.h>
#include <uv.h>

/* A fake search. If it is gated, it signals `begun` and then runs until `gate` is posted or it is
 * cancelled. */
typedef struct {
    uint64_t states;
    size_t size;
    uv_sem_t begun, gate;
    atomic_int tries, cancellations, kept;
    atomic_bool is_gated;
    Scene scene;
} Fake;

enum { EASY = 10, HARD = 1000000, IMPOSSIBLE = 1000000000, MIB = 1 << 20 };

static void *solve_fake(const void *spec, const SearchBudget *budget, Error *err) {
    Fake *fake = (Fake *)spec;
    fake->tries++;
    if (fake->states > budget->limit.states) {
        error_set(err, REASON_TOO_HARD, "Too many states.");
        return NULL;
    }
    if (fake->is_gated) uv_sem_post(&fake->begun);
    while (fake->is_gated && uv_sem_trywait(&fake->gate) != 0) {
        sched_yield();
        if (budget->should_continue(budget->context, &(SearchWork){0})) continue;
        fake->cancellations++;
        error_set(err, REASON_CANCELLED, "Cancelled.");
        return NULL;
    }
    fake->kept++;
    return fake;
}

static void free_fake(void *result) {
    ((Fake *)result)->kept--;
}

static size_t size_of_fake(const void *result) {
    return ((const Fake *)result)->size;
}

static const TurnBasedKind turns = {
    .solve = solve_fake, .free_solution = free_fake, .solution_size = size_of_fake};
static const SceneKind kind = {.turn_based = &turns};

static SolverCache cache;
static Fake fakes[12];
static size_t fake_count;

static Fake *fake_of(const char *content, uint64_t states, size_t size) {
    Fake *fake = &fakes[fake_count++];
    *fake = (Fake){states, size, .scene = {.kind = &kind, .spec = fake, .refcount = 1}};
    uv_sem_init(&fake->begun, 0);
    uv_sem_init(&fake->gate, 0);
    buffer_append_text(&fake->scene.canonical, content);
    return fake;
}

static SolveResult *begin(Fake *fake, bool in_catalog) {
    return solver_cache_get(&cache, &fake->scene, in_catalog);
}

static SolveResult *begin_gated(Fake *fake) {
    fake->is_gated = true;
    SolveResult *result = begin(fake, false);
    uv_sem_wait(&fake->begun);
    return result;
}

static SolveStatus status_of(const SolveResult *result) {
    solver_cache_poll(&cache);
    return solve_result_status(result, &(const void *){0}, &(Error){0});
}

/* Waits for the result, and returns "ready" or the reason for its failure. */
static const char *outcome(const SolveResult *result) {
    static Error err;
    while (status_of(result) == SOLVE_PENDING) sched_yield();
    return solve_result_status(result, &(const void *){0}, &err) == SOLVE_READY ? "ready"
                                                                                : err.reason;
}

static void solve_once(Fake *fake, bool in_catalog, const char *expected) {
    SolveResult *result = begin(fake, in_catalog);
    assert_string_equal(outcome(result), expected);
    solve_result_release(result);
}

static int free_cache_and_check_leaks(__attribute__((unused)) void **unused) {
    solver_cache_free(&cache);
    for (; fake_count > 0; fake_count--) {
        Fake *fake = &fakes[fake_count - 1];
        assert_int_equal(fake->kept, 0);
        assert_int_equal(fake->scene.refcount, 1);
        buffer_free(&fake->scene.canonical);
        uv_sem_destroy(&fake->begun);
        uv_sem_destroy(&fake->gate);
    }
    return 0;
}

TEST(scenes_with_the_same_content_are_solved_once) {
    Fake *first = fake_of("a", EASY, 1), *duplicate = fake_of("a", EASY, 1);
    solve_once(first, false, "ready");
    SolveResult *result = begin(duplicate, true);
    const void *solution = NULL;
    assert_int_equal(solve_result_status(result, &solution, &(Error){0}), SOLVE_READY);
    assert_ptr_equal(solution, first);
    assert_int_equal(first->tries + duplicate->tries, 1);
    solve_result_release(result);
}

TEST(a_failure_is_remembered) {
    Fake *fake = fake_of("a", IMPOSSIBLE, 1);
    solve_once(fake, false, "too_hard");
    solve_once(fake, false, "too_hard");
    assert_int_equal(fake->tries, 2);
}

TEST(only_a_hard_upload_waits_for_another_search) {
    Fake *slow = fake_of("slow", HARD, 1), *queued = fake_of("queued", HARD, 1);
    SolveResult *running = begin_gated(slow), *waiting = begin(queued, false);
    solve_once(fake_of("easy", EASY, 1), false, "ready");
    solve_once(fake_of("queued", HARD, 1), true, "ready");
    assert_int_equal(status_of(running), SOLVE_PENDING);
    assert_int_equal(status_of(waiting), SOLVE_PENDING);
    uv_sem_post(&slow->gate);
    assert_string_equal(outcome(waiting), "ready");
    assert_string_equal(outcome(running), "ready");
    solve_result_release(running);
    solve_result_release(waiting);
}

TEST(the_last_release_cancels_and_a_later_request_starts_again) {
    Fake *slow = fake_of("slow", HARD, 1), *queued = fake_of("queued", HARD, 1);
    SolveResult *running = begin_gated(slow), *waiting = begin(queued, false);
    solve_result_release(begin(slow, false));
    solve_once(fake_of("easy", EASY, 1), false, "ready");
    assert_int_equal(slow->cancellations, 0);
    solve_result_release(waiting);
    solve_result_release(running);
    running = begin_gated(slow);
    assert_int_equal(slow->cancellations, 1);
    assert_int_equal(queued->tries, 1);
    solve_result_release(running);
}

TEST(the_oldest_unused_result_is_evicted) {
    size_t size = (SOLVER_CACHE_BYTES - EASY_RESERVE_BYTES) / 2 - MIB;
    Fake *a = fake_of("a", HARD, size), *b = fake_of("b", HARD, size);
    solve_once(a, false, "ready");
    solve_once(b, false, "ready");
    solve_once(a, false, "ready");
    solve_once(fake_of("c", HARD, size), false, "ready");
    assert_int_equal(a->kept, 1);
    assert_int_equal(b->kept, 0);
}

TEST(results_in_use_block_only_hard_uploads) {
    SolveResult *held =
        begin(fake_of("a", HARD, SOLVER_CACHE_BYTES - EASY_RESERVE_BYTES - MIB), false);
    assert_string_equal(outcome(held), "ready");
    Fake *late = fake_of("late", HARD, MIB);
    solve_once(late, false, "solver_full");
    assert_int_equal(late->kept, 0);
    solve_once(fake_of("easy", EASY, MIB), false, "ready");
    solve_once(fake_of("the host's", HARD, MIB), true, "ready");
    solve_result_release(held);
    solve_once(late, false, "ready");
}

#define CASE(name) cmocka_unit_test_teardown(name, free_cache_and_check_leaks)

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(scenes_with_the_same_content_are_solved_once),
        CASE(a_failure_is_remembered),
        CASE(only_a_hard_upload_waits_for_another_search),
        CASE(the_last_release_cancels_and_a_later_request_starts_again),
        CASE(the_oldest_unused_result_is_evicted),
        CASE(results_in_use_block_only_hard_uploads),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
