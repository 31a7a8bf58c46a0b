add_executable(bench_rewind rewind.c)
target_link_libraries(bench_rewind PRIVATE sky_sim)

add_executable(bench_render render.c)
target_link_libraries(bench_render PRIVATE sky_render)

# bench/run builds this itself. The target is for the compiler's warnings and the linter.
add_executable(bench_peer workloads/core/peer.c)
target_link_libraries(bench_peer PRIVATE m)

add_executable(bench_physics physics.c)
target_link_libraries(bench_physics PRIVATE sky_systems ${ODE_LINK_LIBRARIES})
