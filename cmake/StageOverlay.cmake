# A script: fills OVERLAY with its layers of SOURCE's src/, the GENERATED files and a build.info for them.
cmake_minimum_required(VERSION 3.20)

file(REMOVE_RECURSE "${OVERLAY}")
include("${CMAKE_CURRENT_LIST_DIR}/Layers.cmake")
list(TRANSFORM ECJET_OVERLAY_LAYERS PREPEND "${SOURCE}/src/" OUTPUT_VARIABLE layers)
file(COPY ${layers} "${SOURCE}/LICENSE" DESTINATION "${OVERLAY}")
list(FILTER GENERATED EXCLUDE REGEX "(_batch_[a-z0-9]+\\.S|/sha2_constants\\.h)$")
file(COPY ${GENERATED} DESTINATION "${OVERLAY}/generated")

file(GLOB_RECURSE compiled RELATIVE "${OVERLAY}" "${OVERLAY}/*.c" "${OVERLAY}/*.S")
if(NOT compiled MATCHES "\\.S")
    message(FATAL_ERROR "The OpenSSL overlay must be staged on x86-64 Linux.")
endif()
set(RULES "")
foreach(original IN LISTS compiled)
    # OpenSSL refuses two sources with one name in a library, whatever their folders.
    string(REGEX REPLACE "([^/]+)/([^/]+)$" "\\1/ecjet_\\1_\\2" file "${original}")
    file(RENAME "${OVERLAY}/${original}" "${OVERLAY}/${file}")
    cmake_path(REPLACE_EXTENSION file .o OUTPUT_VARIABLE object)
    string(APPEND RULES "  SOURCE[../../../libcrypto]=${file}\n"
                        "  INCLUDE[${object}]=. generated ../../..\n")
endforeach()
configure_file("${SOURCE}/patches/build.info.in" "${OVERLAY}/build.info" @ONLY)
