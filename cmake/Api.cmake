# libecjet, shared and static. Both have the core's objects, and export only the public header.
add_library(ecjet SHARED $<TARGET_OBJECTS:ecjet_objects>)
set_target_properties(ecjet PROPERTIES VERSION 1.0.0 SOVERSION 1 LINKER_LANGUAGE C
    LINK_DEPENDS "${PROJECT_SOURCE_DIR}/src/api/exports.map")
target_link_options(ecjet PRIVATE ${ECJET_LINK_OPTIONS}
    "LINKER:--version-script=${PROJECT_SOURCE_DIR}/src/api/exports.map")

add_library(ecjet_static STATIC $<TARGET_OBJECTS:ecjet_objects>)
set_target_properties(ecjet_static PROPERTIES OUTPUT_NAME ecjet EXPORT_NAME static LINKER_LANGUAGE C)

foreach(library ecjet ecjet_static)
    target_link_libraries(${library} PRIVATE Threads::Threads)
    target_include_directories(${library} INTERFACE
        "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>" $<INSTALL_INTERFACE:include>)
    if(ECJET_OUTPUT_DIR)
        set_target_properties(${library} PROPERTIES
            LIBRARY_OUTPUT_DIRECTORY "${ECJET_OUTPUT_DIR}/lib"
            ARCHIVE_OUTPUT_DIRECTORY "${ECJET_OUTPUT_DIR}/lib")
    endif()
endforeach()
add_library(ecjet::ecjet ALIAS ecjet)
add_library(ecjet::static ALIAS ecjet_static)
