/* One run from its input to its outputs, in a window or without: `run`, `replay` and `dump --dma`.
 */
#ifndef APP_SESSION_H
#define APP_SESSION_H

#include "analysis/input.h"
#include "app/commands.h"

/* `presumed` is what the operand is read as, if its content does not tell. */
ExitStatus session_run(const Options *options, InputKind presumed, Error *error);

#endif
