#include "server/store/open_leaderboards.h"

#include "common/kinds/crossing/generator/daily.h"
#include "common/kinds/crossing/generator/id.h"
#include "common/text/unicode.h"

#include <stdlib.h>

static OpenLeaderboard board_of_scene(const Scene *scene, Date daily) {
    OpenLeaderboard board = {.leaderboard_id = leaderboard_id_of(scene),
                             .daily = daily,
                             .has_goal = scene_has_goal(scene)};
    text_copy(board.id, sizeof board.id, scene->id);
    return board;
}

bool open_leaderboards_set(OpenLeaderboards *boards, const SceneList *listed, Date today) {
    OpenLeaderboards updated = {.today = today};
    for (size_t i = 0; i < listed->count; i++) {
        if (LIST_PUSH(updated.listed, board_of_scene(listed->items[i], 0))) continue;
        open_leaderboards_free(&updated);
        return false;
    }
    open_leaderboards_free(boards);
    *boards = updated;
    return true;
}

void open_leaderboards_free(OpenLeaderboards *boards) {
    free(boards->listed.items);
    *boards = (OpenLeaderboards){0};
}

const OpenLeaderboard *open_leaderboards_find_listed(const OpenLeaderboards *boards,
                                                     Bytes leaderboard_id) {
    for (size_t i = 0; i < boards->listed.count; i++)
        if (bytes_equal(leaderboard_id_bytes(&boards->listed.items[i].leaderboard_id),
                        leaderboard_id))
            return &boards->listed.items[i];
    return NULL;
}

static const OpenLeaderboard *daily_of_age(OpenLeaderboards *boards, uint32_t age) {
    OpenLeaderboard *daily = &boards->dailies[age];
    if (daily->daily || !boards->today) return daily->daily ? daily : NULL;
    Date date = date_before(boards->today, age);
    Error err;
    Scene *scene = daily_scene(date, &err);
    if (!scene) return NULL;
    *daily = board_of_scene(scene, date);
    scene_release(scene);
    return daily;
}

bool open_leaderboards_is_recent_daily(const OpenLeaderboards *boards, Date date) {
    return date && date <= boards->today && date > date_before(boards->today, DAILY_OPEN_DAYS);
}

const OpenLeaderboard *open_leaderboards_find_daily(OpenLeaderboards *boards, Date date) {
    for (uint32_t age = 0; boards->today && age < DAILY_OPEN_DAYS; age++)
        if (date_before(boards->today, age) == date) return daily_of_age(boards, age);
    return NULL;
}

const OpenLeaderboard *open_leaderboards_find(OpenLeaderboards *boards, const char *id,
                                              Bytes leaderboard_id) {
    const OpenLeaderboard *found = open_leaderboards_find_listed(boards, leaderboard_id);
    if (found || (*id && !looks_like_puzzle_id(id))) return found;
    for (uint32_t age = 0; age < DAILY_OPEN_DAYS; age++) {
        found = daily_of_age(boards, age);
        if (found && bytes_equal(leaderboard_id_bytes(&found->leaderboard_id), leaderboard_id))
            return found;
    }
    return NULL;
}
