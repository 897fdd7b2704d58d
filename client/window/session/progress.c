#include "client/window/session/progress.h"

#include "client/window/config/shipped_order.h"
#include "client/window/platform/platform.h"
#include "common/kinds/crossing/generator/daily.h"
#include "common/text/i18n.h"
#include "common/text/unicode.h"

#include <stdio.h>
#include <string.h>

/* Another window holds the lock only while it writes a small file. */
enum { LAST_SAVE_MS = 1000 };

/* Reading and saving. */

static void set_error(Progress *progress, const Error *err) {
    if (strcmp(progress->error.message, err->message) != 0)
        cli_error("ferry", "Stars are not saved until this is mended: %s", err->message);
    progress->error = *err;
}

ErrorText progress_error_text(const Progress *progress) {
    ErrorText shown;
    snprintf(shown.text, sizeof shown.text,
             _("Your stars cannot be saved until this is mended: %.700s"),
             error_text(&progress->error).text);
    return shown;
}

void progress_reload(Progress *progress) {
    SavedProgress saved;
    Error err;
    if (!progress_file_load(&saved, progress->profile, &err)) {
        set_error(progress, &err);
        return;
    }
    if (progress->has_new_unfinished) saved.unfinished = progress->known.unfinished;
    (void)solved_list_merge(&saved.solved, &progress->unsaved);
    solved_list_free(&progress->known.solved);
    progress->known = saved;
    progress->wants_to_save = progress->has_new_unfinished || progress->unsaved.count > 0;
    if (!progress->wants_to_save) progress->error = (Error){0};
}

/* If another window is saving, `wants_to_save` stays set. After any other failure, the next change
 * or reload tries again. */
static bool save(Progress *progress) {
    Error err;
    if (progress_file_update(progress->profile, &progress->unsaved,
                             progress->has_new_unfinished ? &progress->known.unfinished : NULL,
                             &err)) {
        solved_list_free(&progress->unsaved);
        progress->has_new_unfinished = progress->wants_to_save = false;
        progress_reload(progress);
        return true;
    }
    if (error_is(&err, REASON_BUSY)) return true;
    progress->wants_to_save = false;
    set_error(progress, &err);
    return false;
}

void progress_open(Progress *progress, const Profile *profile) {
    *progress = (Progress){.profile = profile};
    progress_reload(progress);
}

void progress_close(Progress *progress) {
    progress->wants_to_save = progress->has_new_unfinished || progress->unsaved.count > 0;
    uint64_t end_ms = platform_now_ms() + LAST_SAVE_MS;
    while (progress->wants_to_save && platform_now_ms() < end_ms) save(progress);
    solved_list_free(&progress->known.solved);
    solved_list_free(&progress->unsaved);
}

/* Stars. */

static const char *id_in_file(Progress *progress, const char *listed_id) {
    if (strcmp(listed_id, DAILY_ID) != 0) return listed_id;
    Date today = progress->today;
    if (today == progress->daily_date) return progress->daily_id;
    Scene *scene = daily_scene(today, &(Error){0});
    text_copy(progress->daily_id, sizeof progress->daily_id, scene ? scene->id : DAILY_ID);
    progress->daily_date = today;
    scene_release(scene);
    return progress->daily_id;
}

int progress_stars(Progress *progress, const char *id) {
    const SolvedList *solved = &progress->known.solved;
    return solved->count > 0 ? solved_list_stars(solved, id_in_file(progress, id)) : 0;
}

static void add_stars(Progress *progress, const char *scene, int stars) {
    if (stars <= solved_list_stars(&progress->known.solved, scene)) return;
    progress->wants_to_save |= solved_list_add(&progress->known.solved, scene, stars) &&
                               solved_list_add(&progress->unsaved, scene, stars);
}

/* A server's bests have the wins of earlier releases and of ferryctl, but not how good they were.
 */
static void add_bests(Progress *progress, const PersonalBests *bests) {
    for (size_t i = 0; i < bests->count; i++) {
        const char *id = bests->items[i].scene;
        if (shipped_order_has(id) || strcmp(id, DAILY_ID) == 0)
            add_stars(progress, id_in_file(progress, id), 1);
    }
}

/* Each reply is taken in once, as it arrives, because its `daily` is that day's puzzle. */
static void follow_bests(Progress *progress, const ClientLeaderboards *boards,
                         const LocalLeaderboard *local) {
    uint32_t token = client_leaderboards_is_pending(boards, QUERY_BESTS)
                         ? 0
                         : boards->queries[QUERY_BESTS].token;
    if (token && token != progress->bests_token) add_bests(progress, &boards->bests);
    progress->bests_token = token;
    if (local->is_read && !progress->has_local_bests) add_bests(progress, &local->bests);
    progress->has_local_bests = local->is_read;
}

/* A scene has no leaderboard unless it plays like the server's own scene of that id. */
static void follow_win(Progress *progress, const ClientRoom *room) {
    rating_update(&progress->rating, room);
    if (strcmp(room->ranking.verdict, "no_board") != 0)
        add_stars(progress, room->scene->id, progress->rating.stars);
}

/* The unfinished game. */

/* Continue goes to the page's server in a browser, and to the private one on the desktop. */
static SoloState solo_state_of(const ClientSession *session) {
    SessionKind continued = platform_is_browser() ? SESSION_GUEST : SESSION_PRIVATE;
    if (session->kind != continued || !session->client.in_room || !session->client.room.is_alone)
        return SOLO_NONE;
    const ClientRoom *room = &session->client.room;
    const ClientGame *game = client_room_game(room);
    bool has_begun = game->ticks_played > 0 || game->clock == CLOCK_RUNNING || game->busy;
    if (!scene_has_goal(room->scene) || !has_begun || game->status == STATUS_WON)
        return SOLO_FRESH_OR_WON;
    return game->status == STATUS_LOST ? SOLO_LOST : SOLO_UNFINISHED;
}

static void follow_solo_game(Progress *progress, const ClientSession *session) {
    SoloState state = solo_state_of(session);
    if (state == progress->solo_state) return;
    progress->solo_state = state;
    if (state == SOLO_NONE) {
        progress_reload(progress);
        return;
    }
    const Scene *scene = session->client.room.scene;
    UnfinishedGame game = {0}, *known = &progress->known.unfinished;
    if (state != SOLO_FRESH_OR_WON && scene_opens_by_id(scene))
        text_copy(game.scene, sizeof game.scene, scene->id);
    /* The server does not keep a lost game, so only its id can open it again. */
    if (state == SOLO_UNFINISHED || game.scene[0])
        text_copy(game.title, sizeof game.title, scene->title);
    if (strcmp(game.scene, known->scene) == 0 && strcmp(game.title, known->title) == 0) return;
    *known = game;
    progress->has_new_unfinished = progress->wants_to_save = true;
}

bool progress_poll(Progress *progress, const ClientSession *session,
                   const LocalLeaderboard *local) {
    const Client *client = &session->client;
    progress->today = session_today(session);
    if (session->kind != SESSION_NONE && client->in_room)
        follow_win(progress, &client->room);
    else
        progress->rating = (Rating){0};
    bool has_won = progress->wants_to_save && progress->unsaved.count > 0 && client->in_room;
    follow_bests(progress, &client->leaderboards, local);
    follow_solo_game(progress, session);
    return !progress->wants_to_save || save(progress) || !has_won;
}
