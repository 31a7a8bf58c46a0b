add_executable(bench_rewind rewind.c)
target_link_libraries(bench_rewind PRIVATE sky_sim)
