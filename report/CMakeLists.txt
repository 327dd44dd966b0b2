pkg_check_modules(FILM REQUIRED IMPORTED_TARGET libavformat libavcodec libavutil)
vedette_opencv_modules(opencv core imgproc imgcodecs)
vedette_stage(report PUBLIC vedette::store vedette::overlay ${opencv} PRIVATE PkgConfig::FILM)

# The report's script and style are bundled and put into the program.
find_program(ESBUILD esbuild REQUIRED)
set(page ${CMAKE_CURRENT_SOURCE_DIR}/page)
file(GLOB page_sources CONFIGURE_DEPENDS ${page}/*)
add_custom_command(
  OUTPUT report.js.inc report.css.inc
  COMMAND ${ESBUILD} ${page}/report.ts ${page}/report.css --bundle --minify --target=es2020 --log-level=warning
          --outdir=.
  COMMAND ${CMAKE_COMMAND} -P ${page}/quote.cmake
  DEPENDS ${page_sources}
  COMMENT "Bundling the report's script and style"
  VERBATIM)
add_custom_target(report_page DEPENDS report.js.inc report.css.inc)
add_dependencies(vedette_report report_page)
target_include_directories(vedette_report PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
