/* The machine behind the C API. */
#ifndef BOARD_API_H
#define BOARD_API_H

#include "board/machine.h"
#include "flipsim/machine.h"

/* fs_machine_create() for a configuration that has been worked out already. */
FsResult api_machine_create(const MachineConfig *config, FsMachine *machine, Error *error);

/* NULL unless the handle is a machine's. */
Machine *api_machine(FsMachine machine);

#endif
