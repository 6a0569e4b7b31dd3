/*
 * The energy that a machine has used, from what its blocks have counted.
 *
 * Modelled: DRAM's core, from its currents and states. Each other part is a rate from the `power`
 * settings, times a time or a count of bytes.
 * Approximated: clocks and voltages do not scale with load, the processor is part of the constant
 * base, and a link is priced at the mode that is set now.
 */
#ifndef BOARD_ENERGY_H
#define BOARD_ENERGY_H

#include "board/machine.h"
#include "sim/power.h"

Energy machine_energy(const Machine *machine);

#endif
