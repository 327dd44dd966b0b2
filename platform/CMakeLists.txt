if(WIN32)
  # Media Foundation is loaded when it is wanted, since not every Windows has it: mfuuid holds only constants.
  set(system_libraries iphlpapi mfuuid ole32 oleaut32 shell32 strmiids uuid ws2_32)
else()
  pkg_check_modules(VEDETTE_PLATFORM REQUIRED IMPORTED_TARGET gio-2.0)
  set(system_libraries PkgConfig::VEDETTE_PLATFORM)
endif()
vedette_stage(platform PUBLIC vedette::model PRIVATE ${system_libraries} Threads::Threads)
