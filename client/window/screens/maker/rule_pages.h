/* The maker's pages about rules: their list, and the menus that build one. Each adds its rows to
 * the maker's form. */
#pragma once

#include "client/window/screens/maker/state.h"

void rules_page_show(Maker *maker);
void rule_page_show(Maker *maker);

/* Makes the rule's page show the draft's rule at the maker's index, or a new rule after the last.
 */
void rule_page_load(Maker *maker);

/* Adds all the rules in words, as players will read them. */
void rules_in_words(Maker *maker, Card *card);
