#include "client/window/narrator.h"

#include "client/window/platform/accessibility.h"

#include <string.h>

/* Moves `text` into `kept`, and returns whether it differs from what was there. */
static bool replace_text(Buffer *kept, Buffer text) {
    bool is_new = !bytes_equal(buffer_bytes(kept), buffer_bytes(&text));
    buffer_free(kept);
    *kept = text;
    return is_new;
}

static void announce_feed(Narrator *narrator, const ClientSession *session) {
    /* The feed starts again in each room. */
    if (session->feed_count < narrator->feed_count) narrator->feed_count = 0;
    for (size_t age = session->feed_count - narrator->feed_count; age-- > 0;) {
        const FeedLine *line = session_feed_line(session, age);
        if (line) accessibility_announce(line->text);
    }
    narrator->feed_count = session->feed_count;
}

static void announce_news(Narrator *narrator, const AccessibleTree *tree) {
    Buffer news = {0};
    for (size_t i = 0; i < tree->nodes.count; i++) {
        const AccessibleNode *node = &tree->nodes.items[i];
        WidgetRole role = node->widget.role;
        if (role != WIDGET_HEADING && !(role == WIDGET_TEXT && node->section == SECTION_NEWS))
            continue;
        size_t start = news.size;
        buffer_printf(&news, "\n%s\n", buffer_text(&node->label));
        if (!news.failed && !strstr(buffer_text(&narrator->news), buffer_text(&news) + start))
            accessibility_announce(buffer_text(&node->label));
    }
    replace_text(&narrator->news, news);
}

/* The feed already tells of each passenger, so this waits for a turn to be taken or undone. */
static void announce_position(Narrator *narrator, const ScreenContext *ctx) {
    const ClientGame *game = ctx->frame->game;
    const Scene *scene = ctx->host->scene;
    if (!ctx->session->client.in_room || ctx->frame->room != ctx->room ||
        !scene->kind->turn_based || game->busy || game->status != STATUS_PLAYING)
        return;
    Buffer turn = {0}, position = {0};
    buffer_printf(&turn, "%u %u", game->epoch, scene->kind->score(scene->spec, game->state).cost);
    if (!replace_text(&narrator->turn, turn)) return;
    scene->kind->text->describe_state(scene->spec, game->state, &position);
    accessibility_announce(buffer_text(&position));
    buffer_free(&position);
}

void narrator_update(Narrator *narrator, const ScreenContext *ctx) {
    if (!accessibility_is_available()) return;
    Buffer json = {0};
    accessible_tree_write(&ctx->ui->tree, ctx->ui->points_per_unit, &json);
    if (replace_text(&narrator->published, json) && !json.failed)
        accessibility_publish(buffer_text(&narrator->published));
    announce_feed(narrator, ctx->session);
    announce_news(narrator, &ctx->ui->tree);
    announce_position(narrator, ctx);
}

void narrator_free(Narrator *narrator) {
    buffer_free(&narrator->published);
    buffer_free(&narrator->news);
    buffer_free(&narrator->turn);
}
