#include "dmaengine/registers.h"

static const RegisterRow rows[] = {CP_REGISTERS(REGISTER_ROW, FIELD_ROW)};
const RegisterTable cp_register_table = {
    "Command processor (graphics node; the copy node's is 0x100 higher)", CP_BASE, rows,
    COUNT_OF(rows)};

const FaultInfo *fault_info(uint32_t code)
{
    static const FaultInfo faults[FAULT_COUNT] = {{"NONE", "no fault"},
#define X(name, meaning) {#name, meaning},
                                                  CP_FAULTS(X)
#undef X
    };
    return &faults[code < FAULT_COUNT ? code : FAULT_NONE];
}
