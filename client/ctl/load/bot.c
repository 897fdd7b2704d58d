#include "client/ctl/load/bot.h"

static const double SHORTEST_PRESS = 0.2, LONGEST_PRESS = 1, LONGEST_THOUGHT = 0.2;

static void give_up(Bot *bot, const Refusal *why) {
    bot->has_given_up = true;
    if (!bot->company->trouble.reason[0]) bot->company->trouble = *why;
}

static void take_answer(Bot *bot, const Refusal *refusal) {
    Tally *tally = &bot->company->tally;
    double now = system_seconds();
    if (bot->asked_at > 0) (void)LIST_PUSH(tally->confirmations, now - bot->asked_at);
    tally->refused += refusal != NULL;
    bot->asked_at = 0;
}

static void hear(void *context, const Event *event) {
    Bot *bot = context;
    if (event->type == EVENT_ENDED || event->type == EVENT_NOT_JOINED) give_up(bot, event->refusal);
    if (event->type == EVENT_RECONNECTING) bot->company->tally.reconnections++;
    if (event->type == EVENT_ANSWER) take_answer(bot, event->refusal);
}

bool bot_start(Bot *bot, Company *company, ClientPlan plan, const JoinPlan *join, Refusal *why) {
    bot->company = company;
    bot->profile.keys = key_pair_generate();
    plan.uplink.profile = &bot->profile;
    plan.listener = (Listener){hear, bot};
    if (!client_start(&bot->client, &plan, why)) return false;
    if (client_join(&bot->client, join, why)) return true;
    client_stop(&bot->client);
    return false;
}

static bool has_a_mover(const Bot *bot) {
    return bot->client.room.scene->kind->steered && bot->client.pilot.seat != NO_SEAT;
}

bool bot_is_in(const Bot *bot) {
    return bot->client.in_room && (!has_a_mover(bot) || pilot_can_steer(&bot->client.pilot));
}

/* Some keys are always down, so that there is always something to send. */
static void press_other_keys(Bot *bot, double now) {
    Dice *dice = &bot->company->dice;
    Wish wish = {.from_keys = true};
    while (wish.x == 0 && wish.z == 0) {
        wish.x = dice_roll(dice, 3) - 1.0;
        wish.z = dice_roll(dice, 3) - 1.0;
    }
    client_wish(&bot->client, wish);
    bot->next_move_at = now + dice_between(dice, SHORTEST_PRESS, LONGEST_PRESS);
}

static void direct_the_game(Bot *bot, double now) {
    const RoomView *room = &bot->client.room;
    Status status = room_view_game(room)->status;
    Message action = {.type = MSG_RESTART};
    if (status <= STATUS_PAUSED && !ferryman_choose(&bot->company->ferryman, room, &action)) return;
    Refusal why;
    if (!client_command(&bot->client, &action, &why)) return;
    bot->company->tally.wins += status == STATUS_WON;
    bot->asked_at = system_seconds();
    bot->next_move_at = now + dice_between(&bot->company->dice, 0, LONGEST_THOUGHT);
}

void bot_play(Bot *bot, double now) {
    if (now < bot->next_move_at || !bot->client.in_room) return;
    if (has_a_mover(bot)) press_other_keys(bot, now);
    if (bot->asked_at == 0 && bot->client.room.owner == bot->client.room.you)
        direct_the_game(bot, now);
}

static void count_snapshots(Bot *bot, double now) {
    const Pilot *pilot = &bot->client.pilot;
    Tally *tally = &bot->company->tally;
    if (!pilot->tracks.parts) return;
    if (pilot->games_followed != bot->games_followed) bot->frames_counted = 0;
    bot->games_followed = pilot->games_followed;
    tally->snapshots_received += pilot->tracks.parts[0].added - bot->frames_counted;
    bot->frames_counted = pilot->tracks.parts[0].added;
    if (bot->counted_until > 0)
        tally->snapshots_expected +=
            (now - bot->counted_until) * bot->client.tick_rate / TICKS_PER_SNAPSHOT;
    bot->counted_until = now;
}

void bot_listen(Bot *bot, double now) {
    client_update(&bot->client);
    count_snapshots(bot, now);
}

bool bot_tidy_up(Bot *bot) {
    Client *client = &bot->client;
    const RoomView *room = &client->room;
    if (client->in_room && client->phase == CLIENT_ONLINE && room->owner == room->you) {
        client_wish(client, (Wish){0});
        Refusal why;
        bool is_alone = room->people.count == 1 && room->spectators == 0;
        if (is_alone && !bot->has_restarted)
            bot->has_restarted = client_command(client, &(Message){.type = MSG_RESTART}, &why);
        client_update(client);
        if (!bot->has_restarted || client_awaits(client, client->last_number)) return false;
    }
    client_leave(client);
    return uplink_bow_out(&client->uplink);
}
