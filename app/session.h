/* One run from its input to its outputs, in a window or without: `run`, `replay`, `launch`
 * and `dump --dma`.
 */
#ifndef APP_SESSION_H
#define APP_SESSION_H

#include "analysis/input.h"
#include "app/commands.h"

/* `presumed` is what the operand is read as, if its content does not tell. */
ExitStatus session_run(const Options *options, InputKind presumed, Error *error);

/* The same for an input that is open already, which it takes over. */
ExitStatus session_run_input(const Options *options, Input *input, Error *error);

#endif
