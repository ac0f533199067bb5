add_executable(jounce_bench main.c machine.c plain_loop.c scene.c timing.c section_classic.c section_scaling.c)
jounce_strict(jounce_bench)
target_compile_definitions(jounce_bench PRIVATE _POSIX_C_SOURCE=200809L)
target_link_libraries(jounce_bench PRIVATE jounce::jounce ${JOUNCE_LIBM})

# The baseline is built as a game would build it.
set_source_files_properties(plain_loop.c PROPERTIES COMPILE_OPTIONS "-O2;-ffp-contract=fast")
