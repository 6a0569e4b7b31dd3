/* SystemC's library refers to this, and will not load without it. Nothing calls it. */
__attribute__((visibility("default"))) int sc_main(void);

int sc_main(void)
{
    return 1;
}
