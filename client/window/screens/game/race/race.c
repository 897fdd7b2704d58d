#include "client/window/screens/game/race/race.h"

#include "client/core/text/race.h"

enum { START_HEIGHT = 52, COUNTDOWN_RADIUS = 84, DIGIT_SIZE = 104, GO_TICKS = 35 };

static RaceLayout choose_layout(const RaceUi *state, const ScreenContext *ctx,
                                const ClientRace *race) {
    const ViewHost *host = ctx->host;
    if (race->phase == PHASE_GATHERING) return LAYOUT_LINEUP;
    if (race->phase == PHASE_FINISHED && !state->is_podium_closed) return LAYOUT_PODIUM;
    if (host->frame.may_play || race->phase == PHASE_COUNTDOWN) return LAYOUT_GAME;
    bool wants_all = state->watching == WATCH_DEFAULT ? host->scene->kind->turn_based != NULL
                                                      : state->watching == WATCH_ALL;
    return wants_all || !client_game_is_visible(host->frame.game) ? LAYOUT_BOARDS : LAYOUT_GAME;
}

bool race_update(RaceUi *state, ScreenContext *ctx) {
    const ClientRace *race = current_race(ctx);
    if (!race) {
        /* After a reconnect, the room's full state may show that it is no longer a race. */
        *state = (RaceUi){0};
        return false;
    }
    bool has_new_phase = race->phase != state->phase;
    if (has_new_phase)
        *state = (RaceUi){
            .phase = race->phase, .team_size = state->team_size, .last_count = state->last_count};
    state->layout = choose_layout(state, ctx, race);
    return has_new_phase;
}

bool race_has_sheet(const RaceUi *state) {
    return state->layout == LAYOUT_LINEUP || state->layout == LAYOUT_PODIUM;
}

void race_follow_game(RaceUi *state, ScreenContext *ctx, uint32_t game) {
    session_command(ctx->session, &(Message){MSG_FOLLOW, .follow = {game}});
    if (client_game_is_visible(ctx->frame->game)) state->watching = WATCH_ONE;
}

bool room_is_paused(const ScreenContext *ctx) {
    const ClientRace *race = current_race(ctx);
    return race ? race->paused : ctx->frame->game->status == STATUS_PAUSED;
}

bool room_can_pause(const ScreenContext *ctx) {
    const ClientRace *race = current_race(ctx);
    return ctx->frame->owns_room &&
           (race ? race->phase == PHASE_COUNTDOWN || race->phase == PHASE_RUNNING
                 : ctx->frame->game->status <= STATUS_PAUSED);
}

bool room_can_restart(const ScreenContext *ctx) {
    const ClientRace *race = current_race(ctx);
    if (race && race->phase == PHASE_RUNNING)
        return race_is_in_progress_for_you(ctx) && !race->paused;
    return ctx->room->is_class_game ? ctx->frame->may_play : ctx->frame->owns_room;
}

bool race_is_in_progress_for_you(const ScreenContext *ctx) {
    const ClientRace *race = current_race(ctx);
    return race && race->phase == PHASE_RUNNING && ctx->frame->may_play &&
           ctx->frame->game->status != STATUS_WON;
}

size_t race_count_racing(const ClientRace *race) {
    size_t count = 0;
    for (size_t i = 0; i < MAX_GAMES; i++)
        count += race->standings[i].outcome == OUTCOME_RACING ||
                 race->standings[i].outcome == OUTCOME_LOST;
    return count;
}

void describe_progress(const Standing *standing, Buffer *out) {
    if (standing->outcome == OUTCOME_WON)
        describe_race_time(standing->ticks, out);
    else if (standing->outcome == OUTCOME_LOST || standing->outcome == OUTCOME_LEFT)
        buffer_append_text(out, standing->outcome == OUTCOME_LOST ? _("lost") : _("left"));
    else
        buffer_printf(out, "%u%%", standing->percent);
}

bool race_sheet_heading(Ui *ui, Card *card, const char *title, const Button *corner) {
    Rect row = rect_cut_top(&card->rest, CONTROL_HEIGHT, 0);
    row.width += GAP;
    Rect box = rect_cut_right(&row, CONTROL_HEIGHT, 0);
    ui_label(ui, row, title, heading_style(TEXT_HEADING, COLOUR_TEXT));
    return corner && button(ui, box, *corner);
}

void race_start_row(ScreenContext *ctx, Card *card, Button start) {
    rect_cut_top(&card->rest, 0, GAP / 2.0);
    if (ctx->frame->owns_room) {
        start = (Button){"start",      start.label,       true,
                         start.dimmed, .key = BIND_START, .icon = ICON_FLAG};
        if (button(ctx->ui, card_row(card, ui_is_low(ctx->ui) ? CONTROL_HEIGHT : START_HEIGHT),
                   start))
            session_command_type(ctx->session, MSG_START);
        return;
    }
    const ClientMember *owner = client_room_find_member(ctx->room, ctx->room->owner);
    const char *text =
        FORMAT(!owner || owner->away ? _("Waiting for %s to come back and start %s.")
                                     : _("Waiting for %s to start %s."),
               owner ? owner->name : _("the owner"),
               current_race(ctx)->phase == PHASE_FINISHED ? _("a rematch") : _("the race"));
    card_text(ctx->ui, card, text,
              (TextStyle){ui_is_low(ctx->ui) ? TEXT_SMALL : TEXT_BODY, COLOUR_ACCENT, true, true,
                          .lines = 5});
    rect_cut_top(&card->rest, 0, GAP / 2.0);
}

void race_describe_finish(const ScreenContext *ctx, Buffer *heading, Buffer *note) {
    const ClientRace *race = current_race(ctx);
    const Standing *own = &race->standings[client_room_you(ctx->room)->game];
    if (own->place) {
        buffer_clear(heading);
        describe_place(own->place, heading);
        buffer_append_text(heading, _(", in "));
        describe_race_time(own->ticks, heading);
    }
    if (race->phase != PHASE_RUNNING)
        buffer_append_text(note, _("The round is over."));
    else if (ctx->frame->game->status == STATUS_WON)
        buffer_printf(note, _("Still racing: %zu. The places can change."),
                      race_count_racing(race));
    else if (ctx->frame->may_play)
        buffer_append_text(note, _("The race goes on, so you can try again."));
}

const char *race_waiting_text(const ScreenContext *ctx) {
    if (client_room_you(ctx->room)->part != PART_WAITING) return NULL;
    return _("You will race in the next round.");
}

static void play_count_sound(RaceUi *state, ScreenContext *ctx, uint32_t number) {
    bool is_go = number == 0 && current_race(ctx)->phase == PHASE_RUNNING;
    if (number != state->last_count && (number > 0 || is_go))
        view_settings_play(&ctx->settings->view, &ctx->host->sound,
                           (SoundCue){is_go ? SOUND_GEM : SOUND_PLATE, .gain = 1});
    state->last_count = number;
}

/* Draws text on a disc. A ring spreads from the disc as `age` goes from 0 to 1. */
static void draw_disc(Ui *ui, const char *text, double size, uint32_t colour, double age) {
    Rect box = rect_centred(ui->safe, 2 * COUNTDOWN_RADIUS, 2 * COUNTDOWN_RADIUS);
    ui_animate(ui);
    ui->is_floating = true;
    double spread = 6 + 26 * age;
    ui_shape(ui,
             (Shape2d){rect_grown(box, spread), (GOLD & 0xFFFFFF00) | (uint8_t)(255 * (1 - age)),
                       COUNTDOWN_RADIUS + spread, .outline = 5});
    ui_box(ui, box, colour, COUNTDOWN_RADIUS);
    ui_label(ui, box, text, bold_centred(size, WHITE));
    ui->is_floating = false;
}

void race_countdown(RaceUi *state, ScreenContext *ctx) {
    const ClientRace *race = current_race(ctx);
    if (!race) return;
    double ticks = client_race_ticks(race, ctx->room->tick_rate, platform_now_ms()),
           seconds = ticks / TICKS_PER_SECOND;
    uint32_t number = race->phase == PHASE_COUNTDOWN ? (uint32_t)fmax(ceil(seconds), 1) : 0;
    play_count_sound(state, ctx, number);
    const char *text = FORMAT("%u", number);
    bool is_still = ctx->settings->view.reduces_motion;
    if (number > 0)
        draw_disc(ctx->ui, text, DIGIT_SIZE, COLOUR_TEXT, is_still ? 0 : number - seconds);
    if (race->phase == PHASE_RUNNING && !race->paused && ticks < GO_TICKS)
        draw_disc(ctx->ui, _("Go!"), TEXT_TITLE, COLOUR_GOOD, is_still ? 0 : ticks / GO_TICKS);
}
