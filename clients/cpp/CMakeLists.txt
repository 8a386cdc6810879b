cmake_minimum_required(VERSION 3.16)
set(CMAKE_BUILD_TYPE Release CACHE STRING "Release or Debug")
project(bot C CXX)
set(CMAKE_CXX_STANDARD 17)

include(facedown/facedown.cmake)

add_executable(bot bot.cc)
target_link_libraries(bot PRIVATE facedown)
