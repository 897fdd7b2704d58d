/* Prints a line for each shipped scene at each revision of its rules: its id, the revision, and one
 * hash of every state in 10,000 ticks of seeded play. pins.txt holds what every build must print.
 */
#include "common/catalog/catalog.h"
#include "common/math/hash.h"
#include "tests/hashes/random_players.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum { TICKS = 10000 };

/* A game that ends is started again, so that every tick counts. */
static bool print_hash(Scene *scene) {
    Rng rng = {hash_bytes(bytes_of_text(scene->id))};
    Buffer hashes = {0};
    for (uint32_t tick = 0; tick < TICKS;) {
        Game game;
        if (!game_init(&game, scene, false)) return false;
        do {
            random_players_act(&game, &rng);
            game_step(&game);
            buffer_printf(&hashes, "%016" PRIx64, game_hash(&game));
        } while (++tick < TICKS && game_status(&game) == STATUS_PLAYING);
        game_free(&game);
    }
    printf("%-24s %u %016" PRIx64 "\n", scene->id, scene->revision,
           hash_bytes(buffer_bytes(&hashes)));
    bool ok = !hashes.failed;
    buffer_free(&hashes);
    return ok;
}

static bool print_each_revision(Scene *newest) {
    bool ok = true;
    for (uint32_t revision = 1; ok && revision <= newest->revision; revision++) {
        Scene *scene = scene_at_revision(newest, revision);
        ok = scene && print_hash(scene);
        scene_release(scene);
    }
    return ok;
}

int main(void) {
    Catalog catalog;
    Error err;
    bool ok = catalog_load_shipped(&catalog, &err);
    for (size_t i = 0; ok && i < catalog.scenes.count; i++)
        ok = print_each_revision(catalog.scenes.items[i]) || error_out_of_memory(&err);
    if (!ok) fprintf(stderr, "%s\n", err.message);
    catalog_free(&catalog);
    return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}
