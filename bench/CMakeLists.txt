# ecjet-bench loads each libcrypto at run time, so it needs no OpenSSL headers or libraries.
if(NOT ECJET_BIN_DIR)
  get_filename_component(ECJET_BIN_DIR "${CMAKE_BINARY_DIR}/../bin" ABSOLUTE)
endif()

add_executable(ecjet-bench
  main.c options.c report.c support.c
  race.c lifetime.c kernel_times.c kernels.c
  worker.c operations.c keys.c libcrypto.c)
set_target_properties(ecjet-bench PROPERTIES
  C_STANDARD 11
  RUNTIME_OUTPUT_DIRECTORY "${ECJET_BIN_DIR}")
target_compile_definitions(ecjet-bench PRIVATE _GNU_SOURCE)
target_compile_options(ecjet-bench PRIVATE -Wall -Wextra)
target_link_libraries(ecjet-bench PRIVATE ecjet_core ${CMAKE_DL_LIBS})
