#include "server/db/open_boards.h"

#include "common/kinds/crossing/generator/id.h"
#include "common/text/unicode.h"

#include <stdlib.h>

static ServedScene describe(const Scene *scene, Date daily) {
    ServedScene described = {
        .digest = board_digest(scene), .daily = daily, .has_goal = scene_has_goal(scene)};
    text_copy(described.id, sizeof described.id, scene->id);
    return described;
}

bool served_set(Served *served, const SceneList *listed, Date today) {
    Served fresh = {.today = today};
    for (size_t i = 0; i < listed->count; i++) {
        if (LIST_PUSH(fresh.listed, describe(listed->items[i], 0))) continue;
        served_free(&fresh);
        return false;
    }
    served_free(served);
    *served = fresh;
    return true;
}

void served_free(Served *served) {
    free(served->listed.items);
    *served = (Served){0};
}

const ServedScene *served_listed(const Served *served, Bytes digest) {
    for (size_t i = 0; i < served->listed.count; i++)
        if (bytes_equal(digest_bytes(&served->listed.items[i].digest), digest))
            return &served->listed.items[i];
    return NULL;
}

static const ServedScene *daily_of_age(Served *served, uint32_t age) {
    ServedScene *daily = &served->dailies[age];
    if (daily->daily || !served->today) return daily->daily ? daily : NULL;
    Date date = date_before(served->today, age);
    Refusal why;
    Scene *scene = daily_scene(date, &why);
    if (!scene) return NULL;
    *daily = describe(scene, date);
    scene_release(scene);
    return daily;
}

bool served_is_recent(const Served *served, Date date) {
    return date && date <= served->today && date > date_before(served->today, DAYS_OF_DAILIES);
}

const ServedScene *served_daily(Served *served, Date date) {
    for (uint32_t age = 0; served->today && age < DAYS_OF_DAILIES; age++)
        if (date_before(served->today, age) == date) return daily_of_age(served, age);
    return NULL;
}

const ServedScene *served_find(Served *served, const char *id, Bytes digest) {
    const ServedScene *found = served_listed(served, digest);
    if (found || (*id && !is_like_puzzle_id(id))) return found;
    for (uint32_t age = 0; age < DAYS_OF_DAILIES; age++) {
        found = daily_of_age(served, age);
        if (found && bytes_equal(digest_bytes(&found->digest), digest)) return found;
    }
    return NULL;
}
