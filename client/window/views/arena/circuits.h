/* The letter and the colour that a door shares with its plates and keys. Circuits count from 1. */
#pragma once

#include "client/window/render/mesh.h"

vec3s circuit_colour(uint32_t circuit);

/* A flat, pale disc of radius 1 with the letter on it; digits follow Z. The caller owns it. */
Mesh circuit_badge_build(uint32_t circuit);
