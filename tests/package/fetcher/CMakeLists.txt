# Gets esslc from the git URL in URL, and builds the projects in USERS with it, as they are.
cmake_minimum_required(VERSION 3.25)
project(fetcher C CXX)

include(FetchContent)
FetchContent_Declare(esslc GIT_REPOSITORY "${URL}" GIT_TAG main OVERRIDE_FIND_PACKAGE)
FetchContent_MakeAvailable(esslc)

foreach(user IN LISTS USERS)
  add_subdirectory(../${user} ${user})
endforeach()
