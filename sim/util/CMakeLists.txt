flipsim_layer(util SEES sim/util LINKS m SOURCES array.c error.c list.c text.c text_file.c)
