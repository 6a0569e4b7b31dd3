/* The groups of verbs, one to a file. */
#ifndef WORKLOADS_SCENARIO_VERBS_VERBS_H
#define WORKLOADS_SCENARIO_VERBS_VERBS_H

#include "workloads/scenario/script.h"
#include "workloads/scenario/verbs/arguments.h"

extern const Choice fault_choices[];
extern const ValueType type_range; /* RefreshRange */

extern const Verb gdi_verbs[];
extern const Verb dma_verbs[];
extern const Verb register_verbs[];
extern const Verb content_verbs[];
extern const Verb expect_verbs[];
extern const Verb machine_call_verbs[];
extern const Verb d3d9_verbs[];
extern const Verb kmt_verbs[];
extern const Verb dxgi_verbs[];

#endif
