flipsim_layer(util SEES sim/util LINKS m SOURCES array.c error.c huge_pages.c list.c rect_order.c region.c text.c
  text_buffer.c text_file.c)
