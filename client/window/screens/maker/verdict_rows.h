/* Puts the solver's verdict on the maker's draft into words. It keeps no state. */
#pragma once

#include "client/window/screens/maker/state.h"

/* The height that verdict_rows needs in a card whose rows are that wide. */
double verdict_rows_height(const Maker *maker, double width);
void verdict_rows(const Maker *maker, Card *card);
