# Registers runs of the test programs with CTest, which ends by printing what they skipped.
set(skip_log "${CMAKE_CURRENT_BINARY_DIR}/skipped.log")
file(CONFIGURE OUTPUT "${CMAKE_BINARY_DIR}/CTestCustom.cmake" @ONLY CONTENT [=[
file(WRITE "@skip_log@" "")
set(CTEST_CUSTOM_POST_TEST "\"@CMAKE_COMMAND@\" -E cat \"@skip_log@\"")
]=])

# ecjet_run(NAME PROGRAM FILTER [SLOW] [UNDER TOOL-VARIABLE ARGUMENT...] [ENVIRONMENT ENTRY...])
# SLOW takes fewer inputs and, short of full depth, one curve of each family.
function(ecjet_run name program filter)
    cmake_parse_arguments(PARSE_ARGV 3 arg "SLOW" "" "UNDER;ENVIRONMENT")
    list(POP_FRONT arg_UNDER tool)
    if(NOT TARGET ${program})
        set(missing "the compiler for ${program}")
    elseif(tool AND NOT ${tool})
        set(missing "the program for ${tool}")
    endif()
    if(missing)
        add_test(NAME ${name} COMMAND sh -c "echo \"$0\" | tee -a \"$1\"; exit 77"
            "SKIPPED ${name}: ${missing} was not found" "${skip_log}")
        set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77)
        return()
    endif()

    if(arg_SLOW)
        list(APPEND arg_ENVIRONMENT ECJET_TEST_SLOW=1)
    endif()
    list(APPEND arg_ENVIRONMENT "ECJET_SKIP_LOG=${skip_log}" ECJET_TEST_NAME=${name})
    add_test(NAME ${name} COMMAND ${${tool}} ${arg_UNDER} "$<TARGET_FILE:${program}>"
        "--gtest_filter=${filter}" --gtest_brief=1)
    set_tests_properties(${name} PROPERTIES ENVIRONMENT "${arg_ENVIRONMENT}" TIMEOUT 3600)
endfunction()
