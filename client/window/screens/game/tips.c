#include "client/window/screens/game/tips.h"

/* The last tip asks for no action, so it goes away after a while. */
enum { LAST_SHOWN_MS = 8000 };

static const Tip LAST_TIP = {
    "help",
    {N_("Press {help} for help, or {menu} for the menu"),
     [DEVICE_TOUCH] = N_("Help and more puzzles are in the menu at the top")},
    .command = BIND_HELP};

static bool is_learned(const ScreenContext *ctx, const Tip *tip) {
    return recent_list_contains(ctx->settings->learned_tips, MAX_LEARNED_TIPS, tip->id);
}

static void learn(ScreenContext *ctx, const Tip *tip) {
    if (is_learned(ctx, tip)) return;
    recent_list_add(ctx->settings->learned_tips, MAX_LEARNED_TIPS, tip->id);
    ctx->settings->is_dirty = true;
}

static bool is_followed(const ScreenContext *ctx, const Tip *tip, RawInput input) {
    const TurnBasedKind *turn_based = ctx->host->scene->kind->turn_based;
    if (tip->ends_on_turn) return turn_based->turn_count(ctx->frame->game->state) > 0;
    return (tip->action && tip->action == ctx->session->last_action) ||
           (tip->command && (tip->command == ctx->ui->command || ui_held(ctx->ui, tip->command))) ||
           (tip->ends_on_movement && (input.x != 0 || input.z != 0));
}

void tips_update(Tips *tips, ScreenContext *ctx, RawInput input) {
    const Tip *next = NULL, *tip = ctx->host->view->tips;
    bool shows_tips = ctx->settings->shows_tips && ctx->frame->may_play;
    /* A tip that the player follows before its turn is never shown. */
    for (; shows_tips && tip && tip->id; tip++) {
        if (is_followed(ctx, tip, input)) learn(ctx, tip);
        if (!next && !is_learned(ctx, tip)) next = tip;
    }
    if (!tips->was_shown) tips->shown_since_ms = platform_now_ms();
    tips->was_shown = false;
    if (tips->current == &LAST_TIP && (is_followed(ctx, &LAST_TIP, input) ||
                                       platform_now_ms() - tips->shown_since_ms > LAST_SHOWN_MS))
        learn(ctx, &LAST_TIP);
    if (shows_tips && !next && !is_learned(ctx, &LAST_TIP)) next = &LAST_TIP;
    if (ctx->frame->game->status != STATUS_PLAYING) next = NULL;
    if (next != tips->current) tips->shown_since_ms = platform_now_ms();
    tips->current = next;
    ctx->session->last_action = 0;
}

const char *tips_take_text(Tips *tips, const ScreenContext *ctx) {
    const Tip *tip = tips->current;
    InputDevice device = ctx->ui->device;
    if (!tip || ctx->ui->is_disabled || ctx->ui->is_typing) return NULL;
    tips->was_shown = true;
    return _(tip->texts[device] ? tip->texts[device] : tip->texts[DEVICE_KEYBOARD]);
}
