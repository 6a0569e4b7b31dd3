foreach(name words formulas values)
  flipsim_test(${name} language)
endforeach()

flipsim_test(verb_tables workloads)

add_library(scenario_runs STATIC runs.c)
target_link_libraries(scenario_runs PUBLIC e2e)

foreach(name applications control drawing expectations header mistakes saved_forms)
  flipsim_test(${name} scenario_runs)
endforeach()

flipsim_fuzzer(scenario workloads)
