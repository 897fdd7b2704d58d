/* What a teacher's client makes of a class's marks and of its live view. */
#include "client/core/classes/gradebook.h"
#include "client/core/classes/live_order.h"
#include "common/text/csv.h"
#include "tests/unit/support/check.h"

enum { DUE = 1000 };

static const Assignment ROUND = {.id = 1,
                                 .lesson = 1,
                                 .scene = "river",
                                 .has_best_cost = true,
                                 .best_cost = 11,
                                 .stage = STAGE_OVER};

static Mark win(uint32_t pupil, uint32_t assignment, uint32_t cost, uint32_t ticks) {
    return (Mark){pupil,          assignment,        .attempts = 1,
                  .ticks = ticks, .is_solved = true, .cost = cost};
}

static void add_pupil(ClientClass *state, const char *name, bool is_waiting) {
    Pupil pupil = {(uint32_t)state->pupils.count + 1, .is_waiting = is_waiting};
    snprintf(pupil.name, sizeof pupil.name, "%s", name);
    assert_true(LIST_PUSH(state->pupils, pupil));
}

static Assignment *add_round(ClientClass *state, uint32_t lesson) {
    Assignment round = ROUND;
    round.id = (uint32_t)state->assignments.count + 1;
    round.lesson = lesson;
    assert_true(LIST_PUSH(state->assignments, round));
    return &state->assignments.items[round.id - 1];
}

static void put_marks(ClientClass *state, const Mark *marks, size_t count) {
    for (size_t i = 0; i < count; i++) assert_true(client_class_put_mark(state, marks[i]));
}

/* ---- Marks ---- */

TEST(a_win_is_late_after_its_due_second_or_its_round) {
    assert_false(mark_is_late(&(Mark){.is_solved = true, .won_at = DUE}, DUE));
    assert_true(mark_is_late(&(Mark){.is_solved = true, .won_at = DUE + 1}, DUE));
    assert_false(mark_is_late(&(Mark){.is_solved = true, .won_at = DUE + 1}, 0));
    assert_true(mark_is_late(&(Mark){.is_solved = true, .is_after_round = true}, 0));
    assert_false(mark_is_late(&(Mark){.won_at = DUE + 1, .is_after_round = true}, DUE));
}

TEST(unsolved_work_is_missing_after_its_due_second_or_its_round) {
    Mark begun = {.attempts = 3}, solved = win(1, 1, 11, 1);
    assert_false(gradebook_is_missing(&begun, &(Assignment){.due = DUE}, DUE));
    assert_true(gradebook_is_missing(&begun, &(Assignment){.due = DUE}, DUE + 1));
    assert_false(gradebook_is_missing(&solved, &(Assignment){.due = DUE}, DUE + 1));
    assert_false(gradebook_is_missing(&begun, &(Assignment){.due = 0}, DUE));
    assert_false(
        gradebook_is_missing(&begun, &(Assignment){.due = DUE, .is_withdrawn = true}, DUE + 1));
    assert_true(gradebook_is_missing(&begun, &ROUND, 0));
    assert_false(gradebook_is_missing(&begun, &(Assignment){.stage = STAGE_RUNNING}, DUE));
}

static void assert_ranked(const Mark *ranked, size_t count, const Assignment *assignment) {
    for (size_t i = 0; i < count; i++) {
        assert_true(mark_is_better(&ranked[i], &(Mark){.attempts = 1}, assignment));
        for (size_t j = 0; j < count; j++)
            assert_int_equal(mark_is_better(&ranked[i], &ranked[j], assignment), i < j);
    }
}

TEST(being_on_time_counts_before_being_unaided_and_that_before_the_cost) {
    const Mark ranked[] = {
        {.is_solved = true, .cost = 11},
        {.is_solved = true, .cost = 13},
        {.is_solved = true, .cost = 11, .is_assisted = true},
        {.is_solved = true, .cost = 11, .won_at = DUE + 1},
        {.is_solved = true, .cost = 11, .won_at = DUE + 1, .is_assisted = true},
    };
    assert_ranked(ranked, COUNT_OF(ranked), &(Assignment){.due = DUE});
}

TEST(the_win_with_the_most_points_counts_in_a_round) {
    const Mark ranked[] = {
        {.is_solved = true, .cost = 13},
        {.is_solved = true, .cost = 22},
        {.is_solved = true, .cost = 11, .is_assisted = true},
        {.is_solved = true, .cost = 23},
        {.is_solved = true, .cost = 11, .is_after_round = true},
    };
    assert_ranked(ranked, COUNT_OF(ranked), &ROUND);
}

TEST(only_a_win_within_its_round_earns_points) {
    static const struct {
        Mark mark;
        uint32_t points;
    } cases[] = {
        {{.is_solved = true, .cost = 11}, 100},
        {{.is_solved = true, .cost = 13}, 84},
        {{.is_solved = true, .cost = 13, .is_assisted = true}, 42},
        {{.is_solved = true, .cost = UINT32_MAX}, 1},
        {{.is_solved = true, .cost = 11, .is_after_round = true}, 0},
        {{.attempts = 4}, 0},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_int_equal(mark_points(&cases[i].mark, &ROUND), cases[i].points);
    assert_int_equal(mark_points(&cases[1].mark, &(Assignment){.stage = STAGE_RUNNING}), 100);
    assert_int_equal(mark_points(&cases[0].mark, &(Assignment){.stage = STAGE_HOMEWORK}), 0);
}

/* ---- Totals and the CSV file ---- */

TEST(time_breaks_a_tie_of_points_and_level_pupils_share_a_place) {
    ClientClass state = {0};
    for (int i = 1; i <= 7; i++) add_pupil(&state, "Ann", i == 7);
    add_round(&state, 1);
    add_round(&state, 1);
    add_round(&state, 1)->is_withdrawn = true;
    add_round(&state, 2);
    const Mark counted[] = {win(1, 1, 11, 90), win(2, 1, 11, 50), win(3, 2, 11, 50),
                            win(4, 1, 13, 99), win(4, 2, 22, 99)};
    const Mark ignored[] = {win(1, 3, 11, 1),
                            win(1, 4, 11, 1),
                            {3, 1, .attempts = 1, .ticks = 500},
                            {5, 1, .attempts = 1, .ticks = 5}};
    put_marks(&state, counted, COUNT_OF(counted));
    put_marks(&state, ignored, COUNT_OF(ignored));
    static const struct {
        uint32_t pupil, place, points;
    } expected[] = {{4, 1, 134}, {2, 2, 100}, {3, 2, 100}, {1, 4, 100}, {5, 5, 0}, {6, 5, 0}};
    LessonTotals totals = {0};
    assert_true(gradebook_lesson_totals(&state, 1, &totals));
    assert_int_equal(totals.count, COUNT_OF(expected));
    for (size_t i = 0; i < totals.count; i++) {
        assert_int_equal(totals.items[i].pupil->id, expected[i].pupil);
        assert_int_equal(totals.items[i].place, expected[i].place);
        assert_int_equal(totals.items[i].points, expected[i].points);
    }
    free(totals.items);
    client_class_free(&state);
}

TEST(fewer_shots_break_a_tie_before_time_does) {
    ClientClass state = {0};
    add_pupil(&state, "Hasty", false);
    add_pupil(&state, "Careful", false);
    Assignment *range = add_round(&state, 1);
    range->unit = UNIT_SHOTS;
    range->has_best_cost = false;
    const Mark marks[] = {win(1, 1, 8, 100), win(2, 1, 3, 900)};
    put_marks(&state, marks, COUNT_OF(marks));
    LessonTotals totals = {0};
    assert_true(gradebook_lesson_totals(&state, 1, &totals));
    assert_string_equal(totals.items[0].pupil->name, "Careful");
    assert_int_equal(totals.items[1].place, 2);
    free(totals.items);
    client_class_free(&state);
}

TEST(names_stay_text_in_the_csv_file) {
    static const char *const names[] = {"=1+1", "007", "May 5", "Jo \"JJ\", Jr", "Waiting"};
    ClientClass state = {0};
    for (size_t i = 0; i < COUNT_OF(names); i++) add_pupil(&state, names[i], i == 4);
    Assignment *homework = add_round(&state, 1);
    homework->stage = STAGE_HOMEWORK;
    homework->due = DUE;
    add_round(&state, 2)->is_withdrawn = true;
    const Mark marks[] = {{1, 1, 2, 1, TICKS_PER_SECOND * 3 / 2, true, true, 13, .won_at = DUE + 1},
                          {2, 1, .attempts = 1, .ticks = TICKS_PER_SECOND}};
    put_marks(&state, marks, COUNT_OF(marks));
    Buffer file = {0};
    gradebook_write_csv(&state, &file);
    assert_string_equal(buffer_text(&file), CSV_START
                        "id,name,solved,\"river #1 solved\",\"river #1 cost\","
                        "\"river #1 best_cost\",\"river #1 attempts\",\"river #1 seconds\","
                        "\"river #1 assisted\",\"river #1 late\"\r\n"
                        "1,\"'=1+1\",1,yes,13,11,2,1.50,yes,yes\r\n"
                        "2,\"'007\",0,no,,11,1,1.00,no,no\r\n"
                        "3,\"'May 5\",0,no,,11,0,0.00,no,no\r\n"
                        "4,\"Jo \"\"JJ\"\", Jr\",0,no,,11,0,0.00,no,no\r\n");

    /* Withdrawn work that somebody has begun keeps its columns, and a round has points. */
    assert_true(client_class_put_mark(&state, win(4, 2, 13, 0)));
    buffer_clear(&file);
    gradebook_write_csv(&state, &file);
    assert_contains(buffer_text(&file), "\"river #2 late\",\"river #2 points\"\r\n");
    assert_contains(buffer_text(&file), "no,no,yes,13,11,1,0.00,no,no,84\r\n");
    buffer_free(&file);
    client_class_free(&state);
}

/* ---- The live view ---- */

static void read_live(ClientClass *state, const LivePupil *pupils, size_t count) {
    Buffer rows = {0};
    for (const LivePupil *row = pupils; row < pupils + count; row++)
        assert_true(message_write(
            &rows, &(Message){MSG_LIVE_PUPIL,
                              .live_pupil = {row->pupil, row->presence, row->has_raised_hand, 1,
                                             row->is_solved, .losses = row->losses,
                                             .percent = row->percent,
                                             .stalled_seconds = row->stalled_seconds}}));
    assert_true(client_class_read_live(state, buffer_bytes(&rows)));
    buffer_free(&rows);
}

TEST(those_who_need_help_come_first) {
    const LivePupil last_first[] = {
        {2, PRESENCE_PLAYING, .is_solved = true, .losses = 9, .percent = 100},
        {1, PRESENCE_AWAY, .is_solved = true, .percent = 100},
        {3, PRESENCE_AWAY, .stalled_seconds = 900},
        {4, .presence = PRESENCE_HERE},
        {5, PRESENCE_PLAYING, .percent = 90},
        {6, PRESENCE_PLAYING, .percent = 50},
        {7, PRESENCE_PLAYING, .percent = 50, .losses = 2},
        {8, PRESENCE_PLAYING, .percent = 90, .stalled_seconds = UINT32_MAX},
        {9, PRESENCE_HERE, true, .is_solved = true, .percent = 100},
        {10, PRESENCE_PLAYING, true, .percent = 90},
    };
    ClientClass state = {0};
    read_live(&state, last_first, COUNT_OF(last_first));
    assert_int_equal(state.live.count, COUNT_OF(last_first));
    for (size_t i = 0; i < state.live.count; i++)
        assert_int_equal(state.live.items[i].pupil, last_first[state.live.count - 1 - i].pupil);
    client_class_free(&state);
}

/* Pupil 1 and the next have been stuck for so many seconds, and 0 leaves one out. The digits of the
 * result are the pupils in their order. */
static uint32_t order_after(LiveOrder *order, const uint32_t seconds[4], bool is_held) {
    LivePupil pupils[4];
    size_t count = 0;
    for (uint32_t i = 0; i < 4; i++)
        if (seconds[i])
            pupils[count++] = (LivePupil){i + 1, PRESENCE_PLAYING, .stalled_seconds = seconds[i]};
    ClientClass state = {0};
    read_live(&state, pupils, count);
    live_order_update(order, &state.live, is_held);
    uint32_t digits = 0;
    for (size_t i = 0; i < order->count; i++) digits = 10 * digits + order->rows[i]->pupil;
    client_class_free(&state);
    return digits;
}

TEST(tiles_move_only_for_a_clear_difference_and_not_while_they_are_held) {
    LiveOrder order = {0};
    assert_int_equal(order_after(&order, (uint32_t[]){5, 6, 7, 0}, true), 321);
    assert_int_equal(order_after(&order, (uint32_t[]){9, 8, 7, 0}, false), 321);
    assert_int_equal(order_after(&order, (uint32_t[]){90, 8, 7, 200}, true), 3214);
    assert_int_equal(order_after(&order, (uint32_t[]){90, 0, 7, 200}, true), 314);
    assert_int_equal(order_after(&order, (uint32_t[]){90, 0, 7, 200}, false), 413);
    assert_int_equal(order_after(&order, (uint32_t[]){9, 0, 17, 1}, false), 134);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_win_is_late_after_its_due_second_or_its_round),
        cmocka_unit_test(unsolved_work_is_missing_after_its_due_second_or_its_round),
        cmocka_unit_test(being_on_time_counts_before_being_unaided_and_that_before_the_cost),
        cmocka_unit_test(the_win_with_the_most_points_counts_in_a_round),
        cmocka_unit_test(only_a_win_within_its_round_earns_points),
        cmocka_unit_test(time_breaks_a_tie_of_points_and_level_pupils_share_a_place),
        cmocka_unit_test(fewer_shots_break_a_tie_before_time_does),
        cmocka_unit_test(names_stay_text_in_the_csv_file),
        cmocka_unit_test(those_who_need_help_come_first),
        cmocka_unit_test(tiles_move_only_for_a_clear_difference_and_not_while_they_are_held),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
