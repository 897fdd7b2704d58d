#include "server/solver/cache.h"
#include "tests/unit/support/check.h"

#include <sched.h>
#include <stdatomic.h>
#include <uv.h>

/* A pretended search. A gated one says when it has begun in earnest, and goes on until it is let
 * through or cancelled. */
typedef struct {
    uint64_t states;
    size_t size;
    uv_sem_t begun, gate;
    atomic_int tries, cancellations, kept;
    atomic_bool is_gated;
    Scene scene;
} Fake;

enum { EASY = 10, HARD = 1000000, IMPOSSIBLE = 1000000000, MIB = 1 << 20 };

static void *study_fake(const void *spec, const SearchBudget *effort, Error *err) {
    Fake *fake = (Fake *)spec;
    fake->tries++;
    if (fake->states > effort->limit.states) {
        error_set(err, REASON_TOO_HARD, "Too many states.");
        return NULL;
    }
    if (fake->is_gated) uv_sem_post(&fake->begun);
    while (fake->is_gated && uv_sem_trywait(&fake->gate) != 0) {
        sched_yield();
        if (effort->should_continue(effort->context, &(SearchWork){0})) continue;
        fake->cancellations++;
        error_set(err, REASON_CANCELLED, "Cancelled.");
        return NULL;
    }
    fake->kept++;
    return fake;
}

static void forget_fake(void *study) {
    ((Fake *)study)->kept--;
}

static size_t size_of_fake(const void *study) {
    return ((const Fake *)study)->size;
}

static const TurnBasedKind turns = {
    .solve = study_fake, .free_solution = forget_fake, .solution_size = size_of_fake};
static const SceneKind kind = {.turn_based = &turns};

static SolverCache studies;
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

static SolveResult *begin(Fake *fake, bool is_hosts) {
    return solver_cache_get(&studies, &fake->scene, is_hosts);
}

static SolveResult *begin_gated(Fake *fake) {
    fake->is_gated = true;
    SolveResult *study = begin(fake, false);
    uv_sem_wait(&fake->begun);
    return study;
}

static SolveStatus phase_of(const SolveResult *study) {
    solver_cache_poll(&studies);
    return solve_result_status(study, &(const void *){0}, &(Error){0});
}

/* The name of its refusal, or "ready". */
static const char *outcome(const SolveResult *study) {
    static Error err;
    while (phase_of(study) == SOLVE_PENDING) sched_yield();
    return solve_result_status(study, &(const void *){0}, &err) == SOLVE_READY ? "ready"
                                                                               : err.reason;
}

static void study_once(Fake *fake, bool is_hosts, const char *expected) {
    SolveResult *study = begin(fake, is_hosts);
    assert_string_equal(outcome(study), expected);
    solve_result_release(study);
}

static int close_and_find_nothing_left(__attribute__((unused)) void **unused) {
    solver_cache_free(&studies);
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

TEST(the_same_content_is_studied_once) {
    Fake *first = fake_of("a", EASY, 1), *twin = fake_of("a", EASY, 1);
    study_once(first, false, "ready");
    SolveResult *study = begin(twin, true);
    const void *found = NULL;
    assert_int_equal(solve_result_status(study, &found, &(Error){0}), SOLVE_READY);
    assert_ptr_equal(found, first);
    assert_int_equal(first->tries + twin->tries, 1);
    solve_result_release(study);
}

TEST(a_failure_is_remembered) {
    Fake *fake = fake_of("a", IMPOSSIBLE, 1);
    study_once(fake, false, "too_hard");
    study_once(fake, false, "too_hard");
    assert_int_equal(fake->tries, 2);
}

TEST(only_a_players_hard_puzzle_waits_for_another) {
    Fake *slow = fake_of("slow", HARD, 1), *queued = fake_of("queued", HARD, 1);
    SolveResult *running = begin_gated(slow), *waiting = begin(queued, false);
    study_once(fake_of("easy", EASY, 1), false, "ready");
    study_once(fake_of("queued", HARD, 1), true, "ready");
    assert_int_equal(phase_of(running), SOLVE_PENDING);
    assert_int_equal(phase_of(waiting), SOLVE_PENDING);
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
    study_once(fake_of("easy", EASY, 1), false, "ready");
    assert_int_equal(slow->cancellations, 0);
    solve_result_release(waiting);
    solve_result_release(running);
    running = begin_gated(slow);
    assert_int_equal(slow->cancellations, 1);
    assert_int_equal(queued->tries, 1);
    solve_result_release(running);
}

TEST(the_oldest_spare_study_gives_way) {
    size_t size = (SOLVER_CACHE_BYTES - EASY_RESERVE_BYTES) / 2 - MIB;
    Fake *a = fake_of("a", HARD, size), *b = fake_of("b", HARD, size);
    study_once(a, false, "ready");
    study_once(b, false, "ready");
    study_once(a, false, "ready");
    study_once(fake_of("c", HARD, size), false, "ready");
    assert_int_equal(a->kept, 1);
    assert_int_equal(b->kept, 0);
}

TEST(held_studies_crowd_out_only_players_hard_puzzles) {
    SolveResult *held =
        begin(fake_of("a", HARD, SOLVER_CACHE_BYTES - EASY_RESERVE_BYTES - MIB), false);
    assert_string_equal(outcome(held), "ready");
    Fake *late = fake_of("late", HARD, MIB);
    study_once(late, false, "solver_full");
    assert_int_equal(late->kept, 0);
    study_once(fake_of("easy", EASY, MIB), false, "ready");
    study_once(fake_of("the host's", HARD, MIB), true, "ready");
    solve_result_release(held);
    study_once(late, false, "ready");
}

#define CASE(name) cmocka_unit_test_teardown(name, close_and_find_nothing_left)

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(the_same_content_is_studied_once),
        CASE(a_failure_is_remembered),
        CASE(only_a_players_hard_puzzle_waits_for_another),
        CASE(the_last_release_cancels_and_a_later_request_starts_again),
        CASE(the_oldest_spare_study_gives_way),
        CASE(held_studies_crowd_out_only_players_hard_puzzles),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
