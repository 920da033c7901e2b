# A project of its own, which knows Pith only as it is installed.
cmake_minimum_required(VERSION 4.4)
project(summarize CXX)
find_package(pith REQUIRED)
add_executable(summarize main.cpp)
target_link_libraries(summarize PRIVATE pith::pith)
