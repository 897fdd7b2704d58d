#include "client/window/app.h"
#include "client/window/platform/files.h"
#include "client/window/platform/platform.h"
#include "client/window/platform/window.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    OPTION_SCREENSHOT = PLAY_OPTION_COUNT,
    OPTION_SIZE,
    OPTION_QUALITY,
    OPTION_REPORT,
    OPTION_ALERTS,
    OPTION_COUNT
};

enum { WINDOW_RECONNECT_S = 130 };

static bool read_size(const char *text, AppDef *def) {
    char width[8], height[8], more;
    uint32_t across, down;
    if (sscanf(text, "%7[0-9]x%7[0-9]%c", width, height, &more) != 2 ||
        !parse_uint(width, MIN_WINDOW_WIDTH, 8192, &across) ||
        !parse_uint(height, MIN_WINDOW_HEIGHT, 8192, &down))
        return false;
    def->width = (int)across;
    def->height = (int)down;
    return true;
}

static int read_window_options(AppDef *def, const Arguments *arguments) {
    const char *size = arguments->values[OPTION_SIZE], *quality = arguments->values[OPTION_QUALITY];

    def->screenshot = arguments->values[OPTION_SCREENSHOT];
    def->reports = arguments->values[OPTION_REPORT] != NULL;
    def->alerts = arguments->values[OPTION_ALERTS] != NULL;
    if (!read_size(size ? size : "1280x720", def))
        return cli_usage_error("ferry", "--size is '%s', and must be from 360x360 to 8192x8192.",
                               size);
    for (Quality named = QUALITY_LOW; quality && quality_names[named]; named++)
        if (strcmp(quality, quality_names[named]) == 0) def->quality = named;
    if (quality && !def->quality)
        return cli_usage_error("ferry", "--quality is '%s', and must be low, medium or high.",
                               quality);
    /* By default, the window keeps reconnecting for as long as the server holds the seat. */
    if (!arguments->values[OPTION_PATIENCE]) def->options.patience_s = WINDOW_RECONNECT_S;
    /* A screenshot does not need a high frame rate. */
    if (!quality && def->screenshot) def->quality = QUALITY_HIGH;
    return KEEP_RUNNING;
}

static bool is_file_operand(const char *operand) {
    if (url_has_scheme(operand)) return false;
    FileKind kind = files_get_kind(operand);
    if (has_replay_suffix(operand) || kind == FILE_REGULAR) return true;
    /* A pasted address may have slashes too. */
    return strchr(operand, '/') &&
           (kind != FILE_MISSING || !url_parse(operand, &(ServerUrl){0}, &(Error){0}));
}

static int open_replay(AppDef *def, const char *path) {
    if (def->options.join.room || def->options.join.scene)
        return cli_usage_error("ferry", "'%s' is a file, and a replay takes no --room or --scene.",
                               path);
    Error err;
    def->replay = replay_player_load(path, &err);
    if (def->replay) return KEEP_RUNNING;
    const char *suffix = strrchr(path, '.');
    bool is_scene = suffix && strcmp(suffix, ".json") == 0;
    return cli_error("ferry", "%s%s", err.message,
                     is_scene ? " To play a scene, use --scene." : "");
}

static bool run_frame(void *app) {
    return app_frame(app);
}

int main(int argc, char **argv) {
    Option rows[OPTION_COUNT] = {
        [OPTION_SCREENSHOT] = {"screenshot", "FILE.png",
                               "Save the window after a second, and exit"},
        [OPTION_SIZE] = {"size", "WIDTHxHEIGHT", "The window's first size (default: 1280x720)"},
        [OPTION_QUALITY] = {"quality", "low|medium|high",
                            "How finely to draw (default: as in the settings)"},
        [OPTION_REPORT] = {"report", NULL, "Print what is shown, and where, as JSON lines"},
        [OPTION_ALERTS] = {"alerts", NULL, "Also show a box if the window cannot open"},
    };
    play_options_describe(rows, PLAY_OPTION_COUNT);
    const Usage usage = {
        .program = "ferry",
        .operands = "[HOST[:PORT] | LINK | FILE]",
        .summary =
            "Plays or watches Ferry's puzzles in a window. With a host it shows that server's\n"
            "rooms, or joins --room. With --scene and no host it plays on a private server.\n"
            "A link, such as http://HOST:PORT/r/ROOM or ferry://HOST:PORT/ROOM, joins that room.\n"
            "With a file it plays that replay.",
        .options = rows,
        .option_count = OPTION_COUNT,
        .max_operands = 1,
    };
    AppDef def = {0};
    Arguments arguments;
    int result = options_parse(&usage, argc, argv, &arguments);
    if (result == KEEP_RUNNING)
        result = play_options_read(&def.options, &arguments, PLAY_OPTION_COUNT, usage.program);
    if (result == KEEP_RUNNING) result = read_window_options(&def, &arguments);
    if (result != KEEP_RUNNING) return result;
    const char *operand = arguments.operand_count > 0 ? arguments.operands[0] : NULL;
    if (operand && is_file_operand(operand))
        result = open_replay(&def, operand);
    else
        def.address = operand;
    if (result != KEEP_RUNNING) return result;
    platform_init();
    App *app = app_create(&def);
    if (!app) return EXIT_FAILURE;
    platform_run(run_frame, app);
    return app_destroy(app);
}
