vedette_opencv_modules(opencv core imgproc imgcodecs)
vedette_stage(sim PUBLIC vedette::files ${opencv})

# The demo's game file is compiled in, so that the program runs from anywhere.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/datasets/games/the-ford.json)
file(READ ${PROJECT_SOURCE_DIR}/datasets/games/the-ford.json demo_game)
file(CONFIGURE OUTPUT generated/demo_game.inc CONTENT "R\"json(@demo_game@)json\"\n" @ONLY)
target_include_directories(vedette_sim PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)
