# For a cross build, as system/aarch64.sh makes: the suites of the core and the C API, emulated.
set(INSTALL_GTEST OFF)
set(BUILD_GMOCK OFF)
add_subdirectory(/usr/src/googletest googletest EXCLUDE_FROM_ALL)

file(GLOB_RECURSE suite_sources CONFIGURE_DEPENDS *.cc)
list(FILTER suite_sources EXCLUDE REGEX "/tests/(abi|method|mutation|provider|secrets)/[^/]*$")
list(FILTER suite_sources EXCLUDE REGEX "/(lane_[a-z]+|[a-z_]*lanes)_test\\.cc$")
add_executable(ecjet_tests ${suite_sources})
ecjet_compile_as_suites(ecjet_tests)
target_link_libraries(ecjet_tests PUBLIC ecjet_test_curves ecjet_core
    "${ECJET_OPENSSL_TREE}/libcrypto.a")

foreach(shard 0 1)
    ecjet_run(core.${shard} ecjet_tests "*" SLOW UNDER CMAKE_CROSSCOMPILING_EMULATOR
        ENVIRONMENT GTEST_TOTAL_SHARDS=2 GTEST_SHARD_INDEX=${shard})
endforeach()
