flipsim_test(text_file)
