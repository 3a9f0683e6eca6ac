# The provider module and its two tools. They use only the public API of OpenSSL 3.0.
find_package(OpenSSL 3.0 REQUIRED COMPONENTS Crypto)

ecjet_sources_in(ECJET_PROVIDER_SOURCES provider)
set(exports "${PROJECT_SOURCE_DIR}/src/provider/exports.map")
set(output "${PROJECT_BINARY_DIR}")
if(ECJET_OUTPUT_DIR)
    set(output "${ECJET_OUTPUT_DIR}")
endif()

add_library(ecjet_provider_objects OBJECT ${ECJET_PROVIDER_SOURCES})
set_target_properties(ecjet_provider_objects PROPERTIES C_VISIBILITY_PRESET hidden)
target_include_directories(ecjet_provider_objects PRIVATE ${ECJET_INCLUDE_DIRS})
target_compile_definitions(ecjet_provider_objects PRIVATE _GNU_SOURCE)
target_compile_options(ecjet_provider_objects PRIVATE -fno-lto ${ECJET_WARNINGS})
target_link_libraries(ecjet_provider_objects PUBLIC OpenSSL::Crypto)

add_library(ecjet_provider MODULE)
set_target_properties(ecjet_provider PROPERTIES OUTPUT_NAME ecjet PREFIX "" LINK_DEPENDS "${exports}"
    LIBRARY_OUTPUT_DIRECTORY "${output}/lib/ossl-modules")
target_link_libraries(ecjet_provider PRIVATE ecjet_provider_objects ecjet_static)
target_link_options(ecjet_provider PRIVATE ${ECJET_LINK_OPTIONS} "LINKER:--version-script=${exports}")

add_executable(ecjet-check tools/check_provider.c)
add_executable(ecjet-config tools/write_configuration.c)
foreach(tool ecjet-check ecjet-config)
    set_target_properties(${tool} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${output}/bin")
    target_compile_definitions(${tool} PRIVATE _GNU_SOURCE)
    target_compile_options(${tool} PRIVATE ${ECJET_WARNINGS})
    target_link_libraries(${tool} PRIVATE OpenSSL::Crypto)
endforeach()

add_custom_target(ecjet_provider_and_tools DEPENDS ecjet_provider ecjet-check ecjet-config)
