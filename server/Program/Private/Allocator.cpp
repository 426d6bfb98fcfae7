/// jemalloc reads this as it starts, and MALLOC_CONF overrides it. A session is spread over a dozen ordinary pages, so
/// thousands are far more than the processor keeps translations for.
extern "C"
{
    const char* malloc_conf = "thp:always";
}
