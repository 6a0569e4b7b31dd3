/* Writes the reference of scenario statements, for `flipsim reference statements`. */
#ifndef APP_STATEMENT_REFERENCE_H
#define APP_STATEMENT_REFERENCE_H

#include "app/options.h"

void print_statement_reference(const Options *options);

#endif
