# The core library, and the OpenSSL front end as objects for the tests and linters.
set(ECJET_PRIME_CURVES p256)
set(ECJET_BINARY_CURVES k163 b163 k233 b233 k239 k283 b283 k409 b409 k571 b571)

set(ECJET_WARNINGS -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wstrict-prototypes -Wcast-qual
    -Wundef)
if(ECJET_WERROR)
    list(APPEND ECJET_WARNINGS -Werror)
endif()
set(ECJET_INCLUDE_DIRS "${PROJECT_SOURCE_DIR}/src" "${ECJET_GENERATED_DIR}")

file(GLOB_RECURSE ECJET_CORE_SOURCES CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/src/*.c")
file(GLOB ECJET_OPENSSL_SOURCES CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/src/openssl/*.c")
list(REMOVE_ITEM ECJET_CORE_SOURCES ${ECJET_OPENSSL_SOURCES})

set(ECJET_GENERATED_SOURCES)
ecjet_run_perl(ECJET_GENERATED_SOURCES prime_formulas.inc asm/prime_formulas_c.pl)

# What the table printers link: the portable parts of the core that need no table.
add_library(ecjet_table_support STATIC EXCLUDE_FROM_ALL ${ECJET_GENERATED_SOURCES}
    src/base/cpu.c src/fields/divide.c src/kernels/divsteps.c src/kernels/polynomial.c)
target_include_directories(ecjet_table_support PUBLIC ${ECJET_INCLUDE_DIRS})
target_compile_definitions(ecjet_table_support PUBLIC ECJET_PORTABLE)

if(ECJET_HAS_ASSEMBLY)
    ecjet_run_perl(ECJET_GENERATED_SOURCES scan_x86_64.S asm/scan.pl 8)
    ecjet_run_perl(ECJET_GENERATED_SOURCES divsteps_x86_64.S asm/divsteps.pl)
    ecjet_run_perl(ECJET_GENERATED_SOURCES divide_pair_avx2.S asm/divide_pair.pl)
endif()
set(ECJET_BACKENDS)
foreach(id IN LISTS ECJET_PRIME_CURVES)
    ecjet_add_lanes(ECJET_GENERATED_SOURCES ECJET_BACKENDS
                    "${PROJECT_SOURCE_DIR}/tables/curves/${id}.txt")
    ecjet_add_prime_curve(ECJET_GENERATED_SOURCES ECJET_BACKENDS
                          "${PROJECT_SOURCE_DIR}/tables/curves/${id}.txt")
endforeach()
foreach(id IN LISTS ECJET_BINARY_CURVES)
    ecjet_add_binary_curve(ECJET_GENERATED_SOURCES ECJET_BACKENDS
                           "${PROJECT_SOURCE_DIR}/tables/curves/${id}.txt")
endforeach()
ecjet_list_backends(ECJET_GENERATED_SOURCES backends.c ecjet_backends ${ECJET_BACKENDS})
add_custom_target(ecjet_generated DEPENDS ${ECJET_GENERATED_SOURCES})

add_library(ecjet_core STATIC ${ECJET_CORE_SOURCES} ${ECJET_GENERATED_SOURCES})
add_dependencies(ecjet_core ecjet_generated)
target_include_directories(ecjet_core PUBLIC ${ECJET_INCLUDE_DIRS})
target_compile_options(ecjet_core PRIVATE "$<$<COMPILE_LANGUAGE:C>:${ECJET_WARNINGS}>")
set_target_properties(ecjet_core PROPERTIES C_VISIBILITY_PRESET hidden)

if(ECJET_OPENSSL_TREE)
    add_library(ecjet_openssl OBJECT ${ECJET_OPENSSL_SOURCES})
    target_link_libraries(ecjet_openssl PUBLIC ecjet_core)
    target_include_directories(ecjet_openssl SYSTEM PUBLIC
        "${ECJET_OPENSSL_TREE}" "${ECJET_OPENSSL_TREE}/include")
    target_compile_definitions(ecjet_openssl PUBLIC ECJET)
    target_compile_options(ecjet_openssl PRIVATE ${ECJET_WARNINGS})
endif()
