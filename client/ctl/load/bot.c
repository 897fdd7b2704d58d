#include "client/ctl/load/bot.h"

#include "common/kinds/crossing/kind.h"

static const double MIN_PRESS = 0.2, MAX_PRESS = 1, MAX_THINK_TIME = 0.2;

static void give_up(Bot *bot, const Error *err) {
    bot->has_given_up = true;
    if (!bot->shared->first_error.reason[0]) bot->shared->first_error = *err;
}

static void on_answer(Bot *bot, const Error *error) {
    LoadStats *stats = &bot->shared->stats;
    double now = os_now_seconds();
    if (bot->command_sent_at > 0) (void)LIST_PUSH(stats->latencies, now - bot->command_sent_at);
    stats->refused += error != NULL;
    bot->command_sent_at = 0;
}

static void on_event(void *context, const Event *event) {
    Bot *bot = context;
    if (event->type == EVENT_ENDED || event->type == EVENT_NOT_JOINED) give_up(bot, event->error);
    if (event->type == EVENT_RECONNECTING) bot->shared->stats.reconnections++;
    if (event->type == EVENT_ANSWER) on_answer(bot, event->error);
}

bool bot_start(Bot *bot, BotShared *shared, ClientDef def, const JoinDef *join, Error *err) {
    bot->shared = shared;
    def.connection.profile = NULL; /* Each bot has a throwaway key. */
    def.listener = (EventListener){on_event, bot};
    if (!client_start(&bot->client, &def, err)) return false;
    if (client_join(&bot->client, join, err)) return true;
    client_stop(&bot->client);
    return false;
}

static bool has_a_mover(const Bot *bot) {
    return bot->client.room.scene->kind->realtime && bot->client.netcode.seat != NO_SEAT;
}

bool bot_is_ready(const Bot *bot) {
    return bot->client.in_room &&
           (!has_a_mover(bot) || netcode_can_send_input(&bot->client.netcode));
}

/* Some keys are always down, so that there is always something to send. */
static void press_other_keys(Bot *bot, double now) {
    Rng *rng = &bot->shared->rng;
    RawInput raw = {.from_keys = true};
    while (raw.x == 0 && raw.z == 0) {
        raw.x = rng_below(rng, 3) - 1.0;
        raw.z = rng_below(rng, 3) - 1.0;
    }
    client_set_input(&bot->client, raw);
    bot->next_move_at = now + rng_between(rng, MIN_PRESS, MAX_PRESS);
}

static bool has_solution(BotShared *shared, Scene *scene) {
    if (!shared->solved_scene) {
        shared->solved_scene = scene_retain(scene);
        Error err;
        crossing_solve(scene->spec, &(SearchBudget){.limit = solver_default_budget},
                       &shared->solution, &err);
    }
    return shared->solution.solvable && bytes_equal(buffer_bytes(&shared->solved_scene->canonical),
                                                    buffer_bytes(&scene->canonical));
}

static Message step_towards(const CrossingSpec *puzzle, const CrossingState *crossing,
                            const Move *move) {
    Group aboard = crossing_group(puzzle, crossing, ABOARD);
    for (uint32_t role = 0; role < puzzle->role_count; role++)
        if (aboard.of[role] > move->load.of[role])
            return (Message){MSG_LAND, .land = {.role = role}};
    for (uint32_t role = 0; role < puzzle->role_count; role++)
        if (aboard.of[role] < move->load.of[role])
            return (Message){MSG_BOARD, .board = {.role = role}};
    return (Message){MSG_SAIL, .sail = {move->to + 1}};
}

/* Plays a river crossing one click at a time. Returns false if there is nothing to do now. */
static bool next_crossing_action(BotShared *shared, const ClientRoom *room, Message *action) {
    const ClientGame *game = client_room_game(room);
    if (room->scene->kind != &crossing_kind || game->busy || game->status != STATUS_PLAYING ||
        !has_solution(shared, room->scene))
        return false;
    /* Asking for the map marks the game as assisted, which keeps the win off the leaderboard. */
    if (!game->assisted && room->permissions.hints) {
        *action = (Message){.type = MSG_MAP};
        return true;
    }
    const CrossingState *crossing = game->state;
    const Solution *solution = &shared->solution;
    const Move all_ashore = {0};
    bool has_trips_left = crossing->crossings < solution->crossings;
    *action = step_towards(room->scene->spec, crossing,
                           has_trips_left ? &solution->moves[crossing->crossings] : &all_ashore);
    return true;
}

static void send_owner_command(Bot *bot, double now) {
    const ClientRoom *room = &bot->client.room;
    Status status = client_room_game(room)->status;
    Message action = {.type = MSG_RESTART};
    if (status <= STATUS_PAUSED && !next_crossing_action(bot->shared, room, &action)) return;
    Error err;
    if (!client_command(&bot->client, &action, &err)) return;
    bot->shared->stats.wins += status == STATUS_WON;
    bot->command_sent_at = os_now_seconds();
    bot->next_move_at = now + rng_between(&bot->shared->rng, 0, MAX_THINK_TIME);
}

void bot_play(Bot *bot, double now) {
    if (now < bot->next_move_at || !bot->client.in_room) return;
    if (has_a_mover(bot)) press_other_keys(bot, now);
    if (bot->command_sent_at == 0 && bot->client.room.owner == bot->client.room.you)
        send_owner_command(bot, now);
}

static void count_snapshots(Bot *bot, double now) {
    const Netcode *netcode = &bot->client.netcode;
    LoadStats *stats = &bot->shared->stats;
    if (!netcode->snapshots.parts) return;
    if (netcode->game_serial != bot->game_serial) bot->snapshots_counted = 0;
    bot->game_serial = netcode->game_serial;
    stats->snapshots_received += netcode->snapshots.parts[0].added_count - bot->snapshots_counted;
    bot->snapshots_counted = netcode->snapshots.parts[0].added_count;
    if (bot->counted_until > 0)
        stats->snapshots_expected +=
            (now - bot->counted_until) * bot->client.tick_rate / TICKS_PER_SNAPSHOT;
    bot->counted_until = now;
}

void bot_update(Bot *bot, double now) {
    client_update(&bot->client);
    count_snapshots(bot, now);
}

bool bot_leave_step(Bot *bot) {
    Client *client = &bot->client;
    const ClientRoom *room = &client->room;
    if (client->in_room && client->phase == CLIENT_ONLINE && room->owner == room->you) {
        client_set_input(client, (RawInput){0});
        Error err;
        bool is_alone = room->members.count == 1 && room->spectators == 0;
        if (is_alone && !bot->has_restarted)
            bot->has_restarted = client_command(client, &(Message){.type = MSG_RESTART}, &err);
        client_update(client);
        if (!bot->has_restarted || client_command_is_pending(client, client->last_command_number))
            return false;
    }
    client_leave(client);
    return server_connection_close_step(&client->connection);
}
