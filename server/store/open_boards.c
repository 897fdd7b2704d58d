#include "server/store/open_boards.h"

#include "common/kinds/crossing/generator/daily.h"
#include "common/kinds/crossing/generator/id.h"
#include "common/text/unicode.h"

#include <stdlib.h>

static OpenBoard board_of_scene(const Scene *scene, Date daily) {
    OpenBoard board = {.leaderboard_id = leaderboard_id_of(scene),
                       .daily = daily,
                       .has_goal = scene_has_goal(scene)};
    text_copy(board.id, sizeof board.id, scene->id);
    return board;
}

bool open_boards_set(OpenBoards *boards, const SceneList *listed, Date today) {
    OpenBoards updated = {.today = today};
    for (size_t i = 0; i < listed->count; i++) {
        if (LIST_PUSH(updated.listed, board_of_scene(listed->items[i], 0))) continue;
        open_boards_free(&updated);
        return false;
    }
    open_boards_free(boards);
    *boards = updated;
    return true;
}

void open_boards_free(OpenBoards *boards) {
    free(boards->listed.items);
    *boards = (OpenBoards){0};
}

const OpenBoard *open_boards_find_listed(const OpenBoards *boards, Bytes leaderboard_id) {
    for (size_t i = 0; i < boards->listed.count; i++)
        if (bytes_equal(leaderboard_id_bytes(&boards->listed.items[i].leaderboard_id),
                        leaderboard_id))
            return &boards->listed.items[i];
    return NULL;
}

static const OpenBoard *daily_of_age(OpenBoards *boards, uint32_t age) {
    OpenBoard *daily = &boards->dailies[age];
    if (daily->daily || !boards->today) return daily->daily ? daily : NULL;
    Date date = date_before(boards->today, age);
    Error err;
    Scene *scene = daily_scene(date, &err);
    if (!scene) return NULL;
    *daily = board_of_scene(scene, date);
    scene_release(scene);
    return daily;
}

bool open_boards_is_recent_daily(const OpenBoards *boards, Date date) {
    return date && date <= boards->today && date > date_before(boards->today, DAILY_OPEN_DAYS);
}

const OpenBoard *open_boards_find_daily(OpenBoards *boards, Date date) {
    for (uint32_t age = 0; boards->today && age < DAILY_OPEN_DAYS; age++)
        if (date_before(boards->today, age) == date) return daily_of_age(boards, age);
    return NULL;
}

const OpenBoard *open_boards_find(OpenBoards *boards, const char *id, Bytes leaderboard_id) {
    const OpenBoard *found = open_boards_find_listed(boards, leaderboard_id);
    if (found || (*id && !looks_like_puzzle_id(id))) return found;
    for (uint32_t age = 0; age < DAILY_OPEN_DAYS; age++) {
        found = daily_of_age(boards, age);
        if (found && bytes_equal(leaderboard_id_bytes(&found->leaderboard_id), leaderboard_id))
            return found;
    }
    return NULL;
}
