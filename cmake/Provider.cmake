# The provider module and its two tools. They use only the public API of OpenSSL 3.0, and the module
# finds that in whichever libcrypto loads it.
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
target_include_directories(ecjet_provider_objects SYSTEM PRIVATE "${OPENSSL_INCLUDE_DIR}")

add_library(ecjet_provider MODULE)
set_target_properties(ecjet_provider PROPERTIES OUTPUT_NAME ecjet PREFIX "" LINK_DEPENDS "${exports}"
    LIBRARY_OUTPUT_DIRECTORY "${output}/lib/ossl-modules")
target_link_libraries(ecjet_provider PRIVATE ecjet_provider_objects ecjet_static ${CMAKE_DL_LIBS})
# OpenSSL closes a module of its configuration before the last key is freed, hence nodelete.
target_link_options(ecjet_provider PRIVATE ${ECJET_LINK_OPTIONS} "LINKER:--version-script=${exports}"
    LINKER:-z,nodelete,--defsym=OPENSSL_init=ecjet_configure)

include(GNUInstallDirs)
file(RELATIVE_PATH module "${CMAKE_INSTALL_FULL_BINDIR}"
    "${CMAKE_INSTALL_FULL_LIBDIR}/ossl-modules/ecjet.so")
add_library(ecjet_tool_support OBJECT tools/settings.c tools/trial.c)
add_executable(ecjet-check tools/check_provider.c tools/overrides.c)
add_executable(ecjet-config tools/write_configuration.c)
foreach(target ecjet_tool_support ecjet-check ecjet-config)
    target_include_directories(${target} PRIVATE "${PROJECT_SOURCE_DIR}/src")
    target_compile_definitions(${target} PRIVATE _GNU_SOURCE "ECJET_MODULE_PATH=\"${module}\"")
    target_compile_options(${target} PRIVATE ${ECJET_WARNINGS})
    target_link_libraries(${target} PRIVATE OpenSSL::Crypto)
endforeach()
foreach(tool ecjet-check ecjet-config)
    set_target_properties(${tool} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${output}/bin")
    target_link_libraries(${tool} PRIVATE ecjet_tool_support)
endforeach()

add_custom_target(ecjet_provider_and_tools DEPENDS ecjet_provider ecjet-check ecjet-config)
