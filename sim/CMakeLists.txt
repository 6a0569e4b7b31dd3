add_subdirectory(util)
flipsim_layer(sim SEES sim LINKS util SOURCES present_mode.c)
