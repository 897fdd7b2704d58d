#include "client/ctl/load/bot_pool.h"

#include <stdio.h>
#include <stdlib.h>

static const double MAX_JOIN_SECONDS = 60, MAX_LEAVE_SECONDS = 5;

typedef void BotStep(Bot *bot, double now);

bool bot_pool_init(BotPool *pool, const BotPoolDef *def, Error *err) {
    *pool = (BotPool){.shared.rng = {def->seed}, .bots = calloc(def->clients, sizeof(Bot))};
    if (!pool->bots) return error_out_of_memory(err);
    for (; pool->count < def->clients; pool->count++) {
        char name[MAX_NAME], room[2 * MAX_TYPED];
        snprintf(name, sizeof name, "Bot %u", pool->count + 1);
        snprintf(room, sizeof room, "%s-%u", def->join.room, pool->count / def->room_size + 1);
        ClientDef client = def->client;
        JoinDef join = def->join;
        client.name = name;
        join.room = room;
        if (!bot_start(&pool->bots[pool->count], &pool->shared, client, &join, err)) return false;
    }
    return true;
}

/* Bots that await an answer are updated out of turn, so that waiting for a turn is not measured as
 * latency. */
static void wait_until(BotPool *pool, double due) {
    while (os_now_seconds() < due) {
        for (size_t i = pool->awaiting_answer.count; i-- > 0;) {
            Bot *bot = pool->awaiting_answer.items[i];
            if (bot->command_sent_at > 0) bot_update(bot, os_now_seconds());
            if (bot->command_sent_at == 0 || bot->has_given_up)
                LIST_REMOVE(pool->awaiting_answer, i);
        }
        os_poll(NULL, 0, false, 1);
    }
}

static void run_round(BotPool *pool, BotStep *step) {
    uint32_t rate = pool->bots[0].client.tick_rate;
    double length = (double)TICKS_PER_SNAPSHOT / (rate ? rate : TICKS_PER_SECOND);
    /* A pool that has fallen behind does not try to catch up. */
    if (os_now_seconds() - pool->round_began > length) pool->round_began = os_now_seconds();
    for (uint32_t i = 0; i < pool->count; i++) {
        Bot *bot = &pool->bots[i];
        wait_until(pool, pool->round_began + length * i / pool->count);
        bool was_awaiting = bot->command_sent_at > 0;
        step(bot, os_now_seconds());
        if (bot->command_sent_at > 0 && !was_awaiting) (void)LIST_PUSH(pool->awaiting_answer, bot);
    }
    pool->round_began += length;
}

static void play(Bot *bot, double now) {
    bot_play(bot, now);
    bot_update(bot, now);
}

static uint32_t count_bots(const BotPool *pool, bool (*counts)(const Bot *bot)) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < pool->count; i++) count += counts(&pool->bots[i]);
    return count;
}

static bool is_joining(const Bot *bot) {
    return !bot->has_given_up && !bot_is_ready(bot);
}

static bool is_connected(const Bot *bot) {
    return bot->client.in_room && bot->client.phase == CLIENT_ONLINE;
}

static bool check_all_connected(BotPool *pool, Error *err) {
    uint32_t connected = pool->shared.stats.connected = count_bots(pool, is_connected);
    const Error *first_error = &pool->shared.first_error;
    if (connected == pool->count) return true;
    error_set(err, REASON_NO_SERVER, "Only %u of the %u clients are in their rooms. %s", connected,
              pool->count,
              first_error->reason[0] ? first_error->message : "The rest have had no answer.");
    if (first_error->reason[0])
        snprintf(err->reason, sizeof err->reason, "%s", first_error->reason);
    return false;
}

bool bot_pool_join(BotPool *pool, Error *err) {
    double began = os_now_seconds();
    while (count_bots(pool, is_joining) > 0 && os_now_seconds() - began < MAX_JOIN_SECONDS &&
           !os_was_interrupted())
        run_round(pool, play);
    pool->shared.stats.seconds_to_join = os_now_seconds() - began;
    return check_all_connected(pool, err);
}

bool bot_pool_run(BotPool *pool, uint32_t seconds, Error *err) {
    LoadStats *stats = &pool->shared.stats;
    double began = os_now_seconds();
    free(stats->latencies.items);
    *stats = (LoadStats){.seconds_to_join = stats->seconds_to_join};
    while (os_now_seconds() - began < seconds && !os_was_interrupted()) run_round(pool, play);
    return check_all_connected(pool, err);
}

static void leave(Bot *bot, double now) {
    (void)now;
    if (!bot->has_left) bot->has_left = bot_leave_step(bot);
}

static bool has_left(const Bot *bot) {
    return bot->has_left;
}

void bot_pool_free(BotPool *pool) {
    for (double began = os_now_seconds();
         count_bots(pool, has_left) < pool->count && os_now_seconds() - began < MAX_LEAVE_SECONDS;)
        run_round(pool, leave);
    for (uint32_t i = 0; i < pool->count; i++) {
        server_connection_on_goodbye(&pool->bots[i].client.connection);
        client_stop(&pool->bots[i].client);
    }
    solution_free(&pool->shared.solution);
    scene_release(pool->shared.solved_scene);
    free(pool->shared.stats.latencies.items);
    free(pool->awaiting_answer.items);
    free(pool->bots);
}
