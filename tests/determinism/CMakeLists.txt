add_executable(play_scenes play_scenes.c ../support/random_program.c ../support/grammar.c)
target_include_directories(play_scenes PRIVATE ..)
target_link_libraries(play_scenes PRIVATE sky_sim)
