/// jemalloc reads this as it starts, and MALLOC_CONF overrides it. Each step is of another bot, whose pages the
/// processor has long forgotten unless they are huge.
extern "C"
{
    const char* malloc_conf = "thp:always";
}
