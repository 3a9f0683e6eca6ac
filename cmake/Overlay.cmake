# The target `overlay` stages the folder that becomes crypto/ec/ecjet/ in an OpenSSL tree.
add_custom_target(overlay
    COMMAND "${CMAKE_COMMAND}" "-DSOURCE=${PROJECT_SOURCE_DIR}"
            "-DGENERATED=${ECJET_SHIPPED_SOURCES}" "-DOVERLAY=${PROJECT_BINARY_DIR}/overlay"
            -P "${PROJECT_SOURCE_DIR}/cmake/StageOverlay.cmake"
    COMMENT "Staging the OpenSSL overlay" VERBATIM)
add_dependencies(overlay ecjet_generated)
