/* The groups of cases, one to a file. */
#ifndef ANALYSIS_CONFORM_CASES_H
#define ANALYSIS_CONFORM_CASES_H

#include "analysis/conform/bench.h"

void case_add(CaseList *list, Case added, const char *name_format, ...) PRINTF_LIKE(3, 4);

void add_adapter_cases(CaseList *list);
void add_gdi_cases(CaseList *list);
void add_paging_cases(CaseList *list);
void add_depth_cases(CaseList *list);
void add_format_cases(CaseList *list);
void add_swap_chain_cases(CaseList *list);
void add_flip_cases(CaseList *list);
void add_recovery_cases(CaseList *list);
void add_pointer_cases(CaseList *list);

#endif
