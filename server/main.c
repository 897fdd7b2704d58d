#include "common/cli/options.h"
#include "common/link/private_file.h"
#include "server/banner.h"
#include "server/beacon.h"
#include "server/log.h"
#include "server/loop.h"
#include "server/system.h"

#include <stdlib.h>

static bool load_keys(const Settings *settings, KeyPair *keys, Refusal *why) {
    Buffer path = {0};
    buffer_append_text(&path, settings->data);
    bool loaded = (path.size > 0 || xdg_folder("XDG_STATE_HOME", ".local/state", &path, why)) &&
                  folder_make(buffer_text(&path), why);
    buffer_append_text(&path, "/server.key");
    loaded = loaded && key_pair_from_file(buffer_text(&path), keys, why);
    buffer_free(&path);
    return loaded;
}

static bool serve(const Settings *settings, Refusal *why) {
    KeyPair keys;
    Lobby lobby;
    if (!wire_initialise(why) || !load_keys(settings, &keys, why) ||
        !lobby_open(&lobby, settings, why))
        return false;
    Gateway gateway;
    Hosted hosted;
    bool served = hosted_open(&hosted, settings->scenes, &lobby.catalog, why) &&
                  gateway_open(&gateway, &lobby, &keys, why);
    if (served) {
        if (settings->discovery) beacon_attach(&gateway);
        served = loop_run(&gateway, &hosted, banner_print, why);
        gateway_close(&gateway);
    }
    hosted_close(&hosted);
    lobby_close(&lobby);
    return served;
}

int main(int argc, char **argv) {
    system_ignore_broken_pipes();
    Settings settings;
    int result = settings_load(&settings, argc, argv);
    if (result != CARRY_ON) return result;
    Refusal why;
    if (!serve(&settings, &why)) return complain("ferryd", "%s", why.message);
    log_line(LOG_INFO, "stopped");
    return EXIT_SUCCESS;
}
