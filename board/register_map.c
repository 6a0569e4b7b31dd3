#include "board/register_map.h"

#include "display/registers.h"
#include "dmaengine/registers.h"
#include "sim/control_registers.h"
#include "sim/stall_registers.h"

const RegisterTable *const card_register_tables[] = {&control_register_table, &stall_register_table,
                                                     &cp_register_table,      &head_register_table,
                                                     &plane_register_table,   NULL};

const char *register_access_name(RegisterAccess access)
{
    static const char *const names[] = {
        [REGISTER_RW] = "RW", [REGISTER_RO] = "RO", [REGISTER_WO] = "WO", [REGISTER_W1C] = "W1C"};
    return names[access];
}
