# Tests of the built OpenSSL, ./run and ecjet-bench as a user meets them. Exit status 77 is a skip.
set(environment
  "ECJET_STOCK_PREFIX=${ECJET_STOCK_PREFIX}"
  "ECJET_OPENSSL_PREFIX=${ECJET_OPENSSL_PREFIX}"
  "ECJET_OPENSSL_TREE=${ECJET_OPENSSL_TREE}")

function(add_system_test name timeout)
  add_test(NAME system.${name} COMMAND bash "${CMAKE_CURRENT_SOURCE_DIR}/${name}.sh" ${ARGN})
  set_tests_properties(system.${name} PROPERTIES
    ENVIRONMENT "${environment}" LABELS system SKIP_RETURN_CODE 77 TIMEOUT ${timeout})
endfunction()

add_system_test(upstream-recipes 1800)
add_system_test(standalone-build 1800)
add_system_test(tls 600)
add_system_test(symbols 60)
add_system_test(patch 600)
add_system_test(info 60)
add_system_test(speed 120)
add_system_test(setup 60)
add_system_test(provider-setup 120)
add_system_test(provider-commands 3600)
add_system_test(provider-tls 3600)
add_system_test(provider-vectors 3600)
add_system_test(small-build 600)
add_system_test(packages 3600)
add_system_test(library 60)
add_system_test(verify-folder 120)
set_tests_properties(system.upstream-recipes PROPERTIES PROCESSORS 2 COST 1000)
foreach(series 3.0 3.6 4.0)
  add_test(NAME system.upstream-recipes.${series}
    COMMAND bash "${CMAKE_CURRENT_SOURCE_DIR}/upstream-recipes.sh" ${series})
  set_tests_properties(system.upstream-recipes.${series} PROPERTIES
    LABELS system SKIP_RETURN_CODE 77 TIMEOUT 3600 PROCESSORS 2)
endforeach()

if(ECJET_BENCH)
  add_system_test(bench 300 "$<TARGET_FILE:ecjet-bench>")
  add_system_test(handshake 300 "$<TARGET_FILE:ecjet-handshake-client>")
else()
  add_system_test(bench 300)
  add_system_test(handshake 300)
endif()
