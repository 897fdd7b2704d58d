#include "server/store/open_leaderboards.h"

#include "common/kinds/crossing/generator/daily.h"
#include "common/kinds/crossing/generator/id.h"
#include "common/text/unicode.h"

#include <stdlib.h>
#include <string.h>

static OpenLeaderboard leaderboard_of_scene(const Scene *scene, Date daily) {
    OpenLeaderboard leaderboard = {
        .id = leaderboard_id_of(scene), .daily = daily, .has_goal = scene_has_goal(scene)};
    leaderboard.newest_file =
        scene->revision == 1 ? leaderboard.id.file : scene_file_digest(scene, scene->revision);
    text_copy(leaderboard.scene, sizeof leaderboard.scene, scene->id);
    return leaderboard;
}

bool open_leaderboards_set(OpenLeaderboards *open, const SceneList *listed, Date today) {
    OpenLeaderboard *items = calloc(listed->count + 1, sizeof *items);
    if (!items) return false;
    for (size_t i = 0; i < listed->count; i++) items[i] = leaderboard_of_scene(listed->items[i], 0);
    open_leaderboards_free(open);
    open->listed.items = items;
    open->listed.count = open->listed.capacity = listed->count;
    open->today = today;
    return true;
}

void open_leaderboards_free(OpenLeaderboards *open) {
    free(open->listed.items);
    memset(&open->listed, 0, sizeof open->listed);
    memset(open->dailies, 0, sizeof open->dailies);
    open->today = 0;
}

const OpenLeaderboard *open_leaderboards_find_listed(const OpenLeaderboards *open,
                                                     const char *scene) {
    for (size_t i = 0; i < open->listed.count; i++)
        if (strcmp(open->listed.items[i].scene, scene) == 0) return &open->listed.items[i];
    return NULL;
}

static const OpenLeaderboard *daily_of_age(OpenLeaderboards *open, uint32_t age) {
    OpenLeaderboard *daily = &open->dailies[age];
    if (daily->daily || !open->today) return daily->daily ? daily : NULL;
    Date date = date_before(open->today, age);
    Error err;
    Scene *scene = daily_scene(date, &err);
    if (!scene) return NULL;
    *daily = leaderboard_of_scene(scene, date);
    scene_release(scene);
    return daily;
}

const OpenLeaderboard *open_leaderboards_find_daily(OpenLeaderboards *open, Date date) {
    for (uint32_t age = 0; open->today && age < DAILY_OPEN_DAYS; age++)
        if (date_before(open->today, age) == date) return daily_of_age(open, age);
    return NULL;
}

static bool matches(const OpenLeaderboard *leaderboard, const LeaderboardId *id) {
    return scene_digests_equal(&leaderboard->id.play, &id->play) ||
           scene_digests_equal(&leaderboard->id.file, &id->file) ||
           scene_digests_equal(&leaderboard->newest_file, &id->file);
}

const OpenLeaderboard *open_leaderboards_find(OpenLeaderboards *open, const char *scene,
                                              const LeaderboardId *id) {
    for (size_t i = 0; i < open->listed.count; i++)
        if (matches(&open->listed.items[i], id)) return &open->listed.items[i];
    if (*scene && !looks_like_puzzle_id(scene)) return NULL;
    for (uint32_t age = 0; age < DAILY_OPEN_DAYS; age++) {
        const OpenLeaderboard *daily = daily_of_age(open, age);
        if (daily && matches(daily, id)) return daily;
    }
    return NULL;
}
