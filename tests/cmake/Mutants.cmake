# The program ecjet_mutants, for the mutation check: the suites on instrumented kernels.
set(mutable_dir "${CMAKE_CURRENT_BINARY_DIR}/mutable")
file(MAKE_DIRECTORY "${mutable_dir}")
file(GLOB_RECURSE test_modules CONFIGURE_DEPENDS lib/*.pm)

set(originals ${ECJET_SHIPPED_SOURCES})
list(FILTER originals INCLUDE REGEX "(\\.S|_schedule\\.inc)$")
set(mutable_sources)
foreach(original IN LISTS originals)
    cmake_path(GET original FILENAME name)
    set(ECJET_GENERATED_DIR "${mutable_dir}")
    ecjet_capture(mutable_sources ${name}
        COMMAND "${PERL_EXECUTABLE}" "${CMAKE_CURRENT_SOURCE_DIR}/mutation/instrument.pl" "${original}"
        DEPENDS mutation/instrument.pl ${test_modules} "${original}" ecjet_generated)
endforeach()
set(ECJET_GENERATED_DIR "${PROJECT_BINARY_DIR}/generated")

# The probes of the binary fields find the instrumented schedules first.
list(FILTER binary_sources INCLUDE REGEX "pclmul_binary_set\\.c$")
foreach(probe IN LISTS binary_sources)
    cmake_path(GET probe FILENAME name)
    configure_file("${probe}" "${mutable_dir}/${name}" COPYONLY)
    list(APPEND mutable_sources "${mutable_dir}/${name}")
endforeach()

ecjet_add_program(ecjet_mutants EXCLUDE_FROM_ALL mutation/server.cc ${mutable_sources}
    $<TARGET_OBJECTS:ecjet_method> $<TARGET_OBJECTS:ecjet_provider_objects>)
target_include_directories(ecjet_mutants PRIVATE "${mutable_dir}")
ecjet_compile_as_suites(ecjet_mutants)
