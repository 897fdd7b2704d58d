/* Hazards, as glowing beds of spikes inside a striped border. Hazards own their meshes. */
#pragma once

#include "client/window/views/arena/draw_context.h"

typedef struct {
    Mesh beds, trim;
} Hazards;

Hazards hazards_build(const ArenaSpec *spec);
void hazards_free(Hazards *hazards);
void hazards_draw(const Hazards *hazards, const DrawContext *context);
