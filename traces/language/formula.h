/* Arithmetic in a scenario, with C's operators on doubles. Truth is 1, and % takes the divisor's
 * sign. */
#ifndef TRACES_LANGUAGE_FORMULA_H
#define TRACES_LANGUAGE_FORMULA_H

#include "traces/language/scope.h"

#define FORMULA_FUNCTIONS "floor, ceil, round, abs, sqrt, sin, cos, min, max and rgb"

/*
 * Works out the formula at `*text`, which is left at the first character that cannot continue it,
 * such as a comma. The result is finite.
 */
bool formula_read(const char **text, Scope *scope, double *result, Error *error);

/* Works out a formula that must be the whole text. */
bool formula_value(const char *text, Scope *scope, double *result, Error *error);

/* The length of the run of letters, digits and _ that a text starts with. */
size_t formula_name_length(const char *text);

/* Replaces each {formula} with its value, and {{ with {. The result lasts until the next call. */
const char *formula_fill_in(const char *text, Scope *scope, Error *error);

#endif
