/* The values of options: from the text that a user types, and back to a command that repeats a run.
 */
#ifndef APP_OPTION_VALUES_H
#define APP_OPTION_VALUES_H

#include "app/option_table.h"

/*
 * `target` is the Options or, for an option that describes the run, any RunDesc. The text outlives
 * it. A machine file or an EDID is read here, once.
 */
bool option_store(const Option *option, const char *text, void *target, Error *error);

/* Writes the options that reproduce a description, each after a space and quoted for a shell. */
void options_write(TextBuffer *out, const RunDesc *desc);

/* Writes a space and then the word, in quotes if a shell needs them. */
void write_shell_word(TextBuffer *out, const char *word);

#endif
