/* Prints what passes through the driver: miniport calls, GDI commands, packets and patch lists. */
#ifndef ANALYSIS_DISASSEMBLY_H
#define ANALYSIS_DISASSEMBLY_H

#include <stdio.h>

#include "sim/probe.h"

struct Machine;

/* Lists a GDI command, a submitted DMA buffer or a bad buffer, and ignores any other event. */
void disassemble_event(FILE *out, const struct Machine *machine, const ProbeEvent *event);

void disassemble_gdi_command(FILE *out, const GdiRecord *record);

/* Lists packets as far as they can be decoded. */
void disassemble_packets(FILE *out, const uint8_t *bytes, uint32_t byte_count);

/* Lists the packets before the bad one, and marks it. Of a GDI buffer it prints only the mark,
 * since RenderKm reports each command as it reads it. */
void disassemble_to_fault(FILE *out, const BadBufferRecord *record);

/* Each prints a phrase, with no newline. */
void describe_gdi_command(FILE *out, const GdiRecord *record);
void describe_miniport_call(FILE *out, const MiniportCallRecord *call);

/* Makes the machine emit PROBE_MINIPORT_CALL, which is one of the detailed events. */
void request_miniport_calls(struct Machine *machine);

#endif
