# ecjet-bench loads each libcrypto at run time, so it needs no OpenSSL headers or libraries.
add_executable(ecjet-bench
  main.c options.c report.c support.c
  race.c lifetime.c batch.c kernel_times.c kernels.c
  worker.c operations.c keys.c libcrypto.c)
target_compile_definitions(ecjet-bench PRIVATE _GNU_SOURCE)
target_compile_options(ecjet-bench PRIVATE -Wall -Wextra)
target_link_libraries(ecjet-bench PRIVATE ecjet_core ${CMAKE_DL_LIBS})

# The load of ./run handshake. Its RPATH outranks LD_LIBRARY_PATH, so it always runs on stock.
if(ECJET_STOCK_PREFIX)
  add_executable(ecjet-handshake-client handshake_client.c)
  target_compile_definitions(ecjet-handshake-client PRIVATE _GNU_SOURCE)
  target_compile_options(ecjet-handshake-client PRIVATE -Wall -Wextra)
  target_include_directories(ecjet-handshake-client SYSTEM PRIVATE "${ECJET_STOCK_PREFIX}/include")
  target_link_options(ecjet-handshake-client PRIVATE LINKER:--disable-new-dtags)
  target_link_libraries(ecjet-handshake-client PRIVATE
    "${ECJET_STOCK_PREFIX}/lib/libssl.so" "${ECJET_STOCK_PREFIX}/lib/libcrypto.so")
endif()
