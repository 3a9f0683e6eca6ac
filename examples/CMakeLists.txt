# These build within ecjet's own project, or on their own against an installed ecjet.
cmake_minimum_required(VERSION 3.20)
project(ecjet_examples LANGUAGES C)
if(NOT TARGET ecjet::ecjet)
    find_package(ecjet REQUIRED)
endif()

add_executable(sign-and-verify sign_and_verify.c)
add_executable(verify-folder verify_folder/main.c verify_folder/pem.c verify_folder/sha2.c)
foreach(example sign-and-verify verify-folder)
    target_link_libraries(${example} PRIVATE ecjet::ecjet)
    target_compile_options(${example} PRIVATE ${ECJET_WARNINGS})
endforeach()
