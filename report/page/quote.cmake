# Writes each of the bundled files as a C++ string, for exports/html_report.cpp to include.
foreach(file report.js report.css)
  file(READ ${file} text)
  file(WRITE ${file}.inc "R\"page(${text})page\"\n")
endforeach()
