/* Writes scores and times in the units that a player counts in. A ScoreText is a plain value. */
#pragma once

#include <stdint.h>

/* What a scene's cost counts. With no unit, every win costs nothing, and only its time matters. */
typedef enum { UNIT_NONE, UNIT_CROSSINGS, UNIT_MINUTES, UNIT_SHOTS } CostUnit;

typedef struct {
    char text[96];
} ScoreText;

/* "11 crossings", "17 minutes" or "1 shot". With no unit, the text is empty. */
ScoreText cost_text(CostUnit unit, uint32_t cost);
/* "12.4 seconds", "60 seconds" or "2 minutes 5 seconds". */
ScoreText duration_text(uint32_t ticks);
/* The cost, or the time if there is no unit. */
ScoreText result_text(CostUnit unit, uint32_t cost, uint32_t ticks);
/* A heading for a column or a counter: "Crossings", "Minutes" or "Shots", or else empty. */
const char *cost_heading(CostUnit unit);
