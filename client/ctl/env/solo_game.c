#include "client/ctl/env/solo_game.h"

#include "client/core/scene_aliases.h"
#include "common/catalog/scene_open.h"
#include "common/game/hints.h"
#include "common/kinds/crossing/solver/solver.h"

/* This keeps a game's 32-bit counts of ticks far from overflowing. */
enum { MAX_GAME_TICKS = 2000000000 };

/* ---- Starting ---- */

static bool start_game(Game *game, Scene *scene, bool practice, Error *err) {
    /* Turns take no time here, so a time limit would mean nothing. */
    if (!game_init(game, scene, practice || scene->kind->turn_based))
        return error_out_of_memory(err);
    game->is_unlogged = true;
    game_apply(game, 0, &(Message){.type = MSG_SIT}, err);
    return true;
}

static Scene *open_playable_scene(const char *given, Error *err) {
    ErrorList errors = {0};
    Scene *scene = scene_alias_open(given, &errors);
    if (!scene) {
        char message[MAX_SENTENCE];
        error_list_first(&errors, message, sizeof message);
        error_set(err, scene_is_path(given) ? REASON_BAD_SCENE : REASON_UNKNOWN_SCENE, "%s",
                  message);
    }
    buffer_free(&errors.lines);
    if (!scene || scene->kind->check_playable(scene->spec, err)) return scene;
    scene_release(scene);
    return NULL;
}

static void forget_solution(SoloGame *solo) {
    if (solo->solution) solo->game.scene->kind->turn_based->free_solution(solo->solution);
    solo->solution = NULL;
    solo->solve_error = (Error){0};
}

bool solo_game_reset(SoloGame *solo, const char *scene, Error *err) {
    Scene *next = scene ? open_playable_scene(scene, err) : scene_retain(solo->game.scene);
    Game started;
    bool is_started = next && start_game(&started, next, solo->practice, err);
    scene_release(next);
    if (!is_started) return false;
    if (scene) forget_solution(solo);
    game_free(&solo->game);
    game_free(&solo->before_restart);
    solo->game = started;
    solo->room.scene = started.scene;
    return true;
}

void solo_game_free(SoloGame *solo) {
    forget_solution(solo);
    game_free(&solo->game);
    game_free(&solo->before_restart);
    client_hints_clear(&solo->room.hints);
    *solo = (SoloGame){0};
}

static bool restart(SoloGame *solo, Error *err) {
    Game started;
    if (!start_game(&started, solo->game.scene, solo->practice, err)) return false;
    game_copy_tuning(&started, &solo->game);
    if (game_turns(&solo->game) > 0) {
        game_free(&solo->before_restart);
        solo->before_restart = solo->game;
    } else {
        game_free(&solo->game);
    }
    solo->game = started;
    return true;
}

/* ---- Passing time ---- */

static bool check_ticks(const Game *game, uint32_t ticks, Error *err) {
    return game->tick + ticks <= MAX_GAME_TICKS ||
           error_set(err, REASON_BAD_COMMAND, "A game lasts at most %d ticks. Reset it to go on.",
                     MAX_GAME_TICKS);
}

static void run_ticks(Game *game, uint32_t ticks) {
    for (; ticks > 0 && game_status(game) == STATUS_PLAYING; ticks--) game_step(game);
}

static void run_until_still(Game *game) {
    for (uint32_t tick = 0; tick < MAX_WAIT_TICKS && game_busy(game); tick++) game_step(game);
}

bool solo_game_steer(SoloGame *solo, PlayerInput input, uint32_t ticks, Error *err) {
    Message action = input_to_action(input);
    if (!check_ticks(&solo->game, ticks, err) ||
        game_apply(&solo->game, 0, &action, err) == ACTION_REFUSED)
        return false;
    run_ticks(&solo->game, ticks);
    return true;
}

bool solo_game_wait(SoloGame *solo, uint32_t ticks, Error *err) {
    Game *game = &solo->game;
    const SceneKind *kind = game->scene->kind;
    if (kind->turn_based) return true;
    if (!check_ticks(game, ticks ? ticks : MAX_WAIT_TICKS, err)) return false;
    if (kind->realtime)
        game_set_input(game, 0, input_released(kind->realtime->current_input(game->state, 0)));
    if (ticks > 0)
        run_ticks(game, ticks);
    else
        run_until_still(game);
    return true;
}

static bool play_action(Game *game, Message *action, Error *err) {
    if (game_apply(game, 0, action, err) == ACTION_REFUSED) return false;
    if (game->scene->kind->turn_based) run_until_still(game);
    return true;
}

/* ---- Undo and hints ---- */

static bool undo_restart(SoloGame *solo) {
    if (game_undos(&solo->game) > 0 || !solo->before_restart.scene) return false;
    game_free(&solo->game);
    solo->game = solo->before_restart;
    solo->before_restart = (Game){0};
    solo->game.assisted = true;
    return true;
}

static bool solve(SoloGame *solo, Error *err) {
    const Scene *scene = solo->game.scene;
    if (!solo->solution && !solo->solve_error.reason[0])
        solo->solution = scene->kind->turn_based->solve(
            scene->spec, &(SearchBudget){.limit = solver_default_budget}, &solo->solve_error);
    if (!solo->solution) *err = solo->solve_error;
    return solo->solution != NULL;
}

static bool write_reply(SoloGame *solo, MessageType question, Buffer *reply, Error *err) {
    const Game *game = &solo->game;
    if (question == MSG_HINT)
        return game_status(game) == STATUS_WON
                   ? error_set(err, REASON_GAME_OVER, "The game is won already.")
                   : solve(solo, err) && hints_write_hint(game, solo->solution, reply, err);
    if (question == MSG_MAP) {
        hints_write_map(game, reply);
        return true;
    }
    if (game_status(game) == STATUS_PLAYING)
        return error_set(err, REASON_NOT_OVER, "A game is reviewed once it is over.");
    if (!solve(solo, err)) return false;
    hints_write_review(game, solo->solution, reply);
    return true;
}

bool solo_game_ask(SoloGame *solo, MessageType question, Error *err) {
    Buffer reply = {0};
    bool is_answered = write_reply(solo, question, &reply, err);
    Bytes frame = buffer_bytes(&reply);
    Message message;
    is_answered = is_answered && ((!reply.failed && message_read(&frame, &message) &&
                                   client_hints_apply(&solo->room.hints, &message)) ||
                                  error_out_of_memory(err));
    buffer_free(&reply);
    solo->game.assisted |= is_answered && game_status(&solo->game) != STATUS_WON;
    return is_answered;
}

/* Returns false if the game is won, or cannot be. */
static bool play_best_action(Game *game, const void *solution) {
    const Scene *scene = game->scene;
    Buffer best = {0};
    scene->kind->turn_based->best_action(scene->spec, solution, game->state, &(uint32_t){0}, &best);
    Bytes frame = buffer_bytes(&best);
    Message action;
    bool is_played =
        frame.size > 0 && message_read(&frame, &action) && play_action(game, &action, &(Error){0});
    buffer_free(&best);
    return is_played;
}

/* Takes back what cannot lead to a win, and plays a best solution from there. A finished game is
 * shown from its start. */
static bool show_solution(SoloGame *solo, Error *err) {
    Game *game = &solo->game;
    bool was_over = game_status(game) != STATUS_PLAYING;
    if (game_status(game) != STATUS_WON && !solo_game_ask(solo, MSG_HINT, err)) return false;
    if (!solve(solo, err)) return false;
    for (uint32_t undos = was_over ? game_undos(game) : solo->room.hints.hint.undos; undos > 0;
         undos--)
        play_action(game, &(Message){.type = MSG_UNDO}, err);
    while (play_best_action(game, solo->solution)) continue;
    game->assisted = true;
    return true;
}

bool solo_game_apply(SoloGame *solo, Message *action, Error *err) {
    if (action->type == MSG_RESTART) return restart(solo, err);
    if (action->type == MSG_SHOW) return !action->show.on || show_solution(solo, err);
    if (action->type == MSG_UNDO && undo_restart(solo)) return true;
    return play_action(&solo->game, action, err);
}

ClientGame solo_game_view(const SoloGame *solo) {
    const Game *game = &solo->game;
    return (ClientGame){
        .tick = game->tick,
        .status = game_status(game),
        .busy = game_busy(game),
        .clock = game_clock(game),
        .ticks_left = game_ticks_left(game),
        .undos = game_undos(game) + (solo->before_restart.scene != NULL),
        .redos = game_redos(game),
        .assisted = game->assisted,
        .state = game->state,
    };
}
