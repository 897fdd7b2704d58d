#include "client/ctl/load/bot_pool.h"

#include <stdio.h>
#include <stdlib.h>

static const double LONGEST_GATHERING = 60, LONGEST_PARTING = 5;

typedef void Turn(Bot *bot, double now);

bool crowd_open(Crowd *crowd, const CrowdPlan *plan, Refusal *why) {
    *crowd = (Crowd){.company.dice = {plan->seed}, .bots = calloc(plan->clients, sizeof(Bot))};
    if (!crowd->bots) return refuse_for_memory(why);
    for (; crowd->count < plan->clients; crowd->count++) {
        char name[MAX_NAME], room[2 * MAX_TYPED];
        snprintf(name, sizeof name, "Bot %u", crowd->count + 1);
        snprintf(room, sizeof room, "%s-%u", plan->join.room, crowd->count / plan->room_size + 1);
        ClientPlan client = plan->client;
        JoinPlan join = plan->join;
        client.name = name;
        join.room = room;
        if (!bot_start(&crowd->bots[crowd->count], &crowd->company, client, &join, why))
            return false;
    }
    return true;
}

/* A bot that waits for an answer listens out of turn, so that its timing is not of the turns. */
static void wait_until(Crowd *crowd, double due) {
    while (system_seconds() < due) {
        for (size_t i = crowd->askers.count; i-- > 0;) {
            Bot *bot = crowd->askers.items[i];
            if (bot->asked_at > 0) bot_listen(bot, system_seconds());
            if (bot->asked_at == 0 || bot->has_given_up) LIST_REMOVE(crowd->askers, i);
        }
        system_wait(NULL, 0, false, 1);
    }
}

static void run_round(Crowd *crowd, Turn *take_turn) {
    uint32_t rate = crowd->bots[0].client.tick_rate;
    double length = (double)TICKS_PER_SNAPSHOT / (rate ? rate : TICKS_PER_SECOND);
    /* A crowd that has fallen behind does not hurry to make up for it. */
    if (system_seconds() - crowd->round_began > length) crowd->round_began = system_seconds();
    for (uint32_t i = 0; i < crowd->count; i++) {
        Bot *bot = &crowd->bots[i];
        wait_until(crowd, crowd->round_began + length * i / crowd->count);
        bool was_asking = bot->asked_at > 0;
        take_turn(bot, system_seconds());
        if (bot->asked_at > 0 && !was_asking) (void)LIST_PUSH(crowd->askers, bot);
    }
    crowd->round_began += length;
}

static void play(Bot *bot, double now) {
    bot_play(bot, now);
    bot_listen(bot, now);
}

static uint32_t count_bots(const Crowd *crowd, bool (*counts)(const Bot *bot)) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < crowd->count; i++) count += counts(&crowd->bots[i]);
    return count;
}

static bool is_arriving(const Bot *bot) {
    return !bot->has_given_up && !bot_is_in(bot);
}

static bool is_connected(const Bot *bot) {
    return bot->client.in_room && bot->client.phase == CLIENT_ONLINE;
}

static bool check_that_all_are_in(Crowd *crowd, Refusal *why) {
    uint32_t connected = crowd->company.tally.connected = count_bots(crowd, is_connected);
    const Refusal *trouble = &crowd->company.trouble;
    if (connected == crowd->count) return true;
    refuse(why, REASON_NO_SERVER, "Only %u of the %u clients are in their rooms. %s", connected,
           crowd->count, trouble->reason[0] ? trouble->message : "The rest have had no answer.");
    if (trouble->reason[0]) snprintf(why->reason, sizeof why->reason, "%s", trouble->reason);
    return false;
}

bool crowd_gather(Crowd *crowd, Refusal *why) {
    double began = system_seconds();
    while (count_bots(crowd, is_arriving) > 0 && system_seconds() - began < LONGEST_GATHERING &&
           !system_interrupted())
        run_round(crowd, play);
    crowd->company.tally.seconds_to_join = system_seconds() - began;
    return check_that_all_are_in(crowd, why);
}

bool crowd_run(Crowd *crowd, uint32_t seconds, Refusal *why) {
    Tally *tally = &crowd->company.tally;
    double seconds_to_join = tally->seconds_to_join, began = system_seconds();
    tally_free(tally);
    tally->seconds_to_join = seconds_to_join;
    while (system_seconds() - began < seconds && !system_interrupted()) run_round(crowd, play);
    return check_that_all_are_in(crowd, why);
}

static void part(Bot *bot, double now) {
    (void)now;
    if (!bot->has_left) bot->has_left = bot_tidy_up(bot);
}

static bool has_left(const Bot *bot) {
    return bot->has_left;
}

void crowd_close(Crowd *crowd) {
    for (double began = system_seconds();
         count_bots(crowd, has_left) < crowd->count && system_seconds() - began < LONGEST_PARTING;)
        run_round(crowd, part);
    for (uint32_t i = 0; i < crowd->count; i++) {
        uplink_part(&crowd->bots[i].client.uplink);
        client_stop(&crowd->bots[i].client);
    }
    ferryman_free(&crowd->company.ferryman);
    tally_free(&crowd->company.tally);
    free(crowd->askers.items);
    free(crowd->bots);
}
